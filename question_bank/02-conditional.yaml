id: bayes-tutor
title: Conditional probability
topics:
  conditional:
    title: Conditional probability
    lesson: |
      News narrows down what can have happened. Once you know that B happened, set every other
      case aside, and ask what share of the rest also have A. That share is P(A | B), read
      "A given B".

          P(A | B) = P(A and B) ÷ P(B)

      Say 20 of 50 students cycle, and 5 of those cyclists are late. Then P(late | cycles) = 5/20.
      The other 30 play no part.

      The order matters: P(cycles | late) is a share of the late students, a different group.

      If news of B leaves the chance of A as it was, the two are independent.

      Books write "A and B" as A ∩ B, and "not A", the complement of A, as Aᶜ.

questions:
  - id: animal-shelter
    topic: conditional
    source: Original; the figures are invented
    story: |
      A shelter has {young_cats + old_cats} cats and {young_dogs + old_dogs} dogs. Of the cats,
      {young_cats} are young, and so are {young_dogs} of the dogs. You meet one animal at random.
    values:
      animals:
        - {young_cats: 14, old_cats: 6, young_dogs: 2, old_dogs: 28}
        - {young_cats: 12, old_cats: 3, young_dogs: 4, old_dogs: 31}
        - {young_cats: 18, old_cats: 12, young_dogs: 6, old_dogs: 64}
        - {young_cats: 14, old_cats: 26, young_dogs: 6, old_dogs: 54}
        - {young_cats: 9, old_cats: 3, young_dogs: 6, old_dogs: 22}
    model:
      counts:
        young: {cat: young_cats, dog: young_dogs}
        old: {cat: old_cats, dog: old_dogs}
    labels:
      all: {who: animals}
      cat: {is: the animal is a cat, who: cats, does: are cats}
      dog: {is: the animal is a dog, who: dogs, does: are dogs}
      young: {is: the animal is young, who: young animals, does: are young}
      old: {is: the animal is old, who: old animals, does: are old}
      cat and young: {name: young cat, is: the animal is a young cat}
      cat and old: {name: old cat, is: the animal is an old cat}
    parts:
      - ask: What is the probability that it is a cat?
        answer: P(cat)
        hints:
          - Every animal is as likely as any other. How many are there, and how many are cats?
        explanation: Cats are {young_cats + old_cats} of the {young_cats + old_cats + young_dogs + old_dogs} animals.
      - ask: It is a cat. What is the probability that it is young?
        answer: P(young | cat)
        hints:
          - The dogs no longer matter. Of the cats, what share are young?
        explanation: That is {young_cats} of the {young_cats + old_cats} cats. It is written P(young | cat).
      - ask: |
          Start again, and this time learn only that the animal is young. What is the probability
          that it is a cat?
        answer: P(cat | young)
        hints:
          - Count the young animals of both kinds. What share of those are cats?
        explanation: |
          That is {young_cats} of the {young_cats + young_dogs} young animals. The same young cats are on
          top both times. What changed is the group you were told about, which goes underneath.

  - id: reading-notation
    kind: concept
    topic: conditional
    skills: notation
    source: Original
    story: |
      A flight is picked at random. F is the event that there is fog at the airport, and D is the
      event that the flight is delayed.
    parts:
      - ask: Which is the share of all flights that meet fog and are delayed?
        choices:
          - text: P(D | F)
            feedback: That is a share of the foggy flights only. We want a share of all flights.
          - text: P(D) + P(F)
            feedback: That also counts flights with fog and no delay, or a delay and no fog.
          - text: P(D ∩ F)
            correct: true
          - text: P(F | D)
            feedback: That is a share of the delayed flights only. We want a share of all flights.
        hints:
          - Nothing is known about this flight yet, and two things must both happen.
        explanation: The sign ∩ means "and". With no bar, nothing is given, so it is a share of all flights.
      - ask: '"When there is fog, 60% of flights are delayed." Which probability is 60%?'
        choices:
          - text: P(D | F)
            correct: true
          - text: P(F | D)
            feedback: That would read "when a flight is delayed, there is fog 60% of the time".
          - text: P(D ∩ F)
            feedback: That would say that 60% of all flights meet both fog and a delay.
          - text: P(D)
            feedback: That would say that 60% of flights are delayed, whatever the weather.
        hints:
          - The 60% is a share of which flights? That group is what is given.
        explanation: What is given goes after the bar. Words such as "when", "if" and "of those" point to it.
      - ask: It follows that one of these is 40%. Which?
        choices:
          - text: P(D | Fᶜ)
            feedback: That is about flights with no fog, and we have been told nothing about those.
          - text: P(Dᶜ | F)
            correct: true
          - text: P(Dᶜ ∩ F)
            feedback: That is a share of all flights, so it depends on how common fog is.
          - text: P(Fᶜ | D)
            feedback: That is a share of the delayed flights. The 60% was a share of another group.
        hints:
          - The small c means "not". The 60% and the 40% must be two parts of one group.
        explanation: |
          Flights in fog are either delayed or not, so those two shares add up to 1. The rule for
          complements works only while the condition after the bar stays the same.

  - id: two-dice
    kind: board
    topic: conditional
    skills: share-of-given
    source: The dice example in the slides "Bayes' Theorem, an extension of conditional probability"
    story: You roll a red die and then a blue one. Both are fair, with six sides.
    values:
      roll:
        - {red: 6, total: 8}
        - {red: 5, total: 9}
        - {red: 2, total: 4}
        - {red: 4, total: 10}
        - {red: 1, total: 6}
        - {red: 3, total: 5}
      ways: 6 - abs(total - 7)
    parts:
      - ask: Before you roll, what is the probability of a total of {total}?
        answer: ways / 36
        as: probability
        hints:
          - There are 36 equally likely pairs of a red number and a blue one.
          - List the pairs that add up to {total}. Red 1 with blue 2 is not the same pair as red 2 with blue 1.
        steps:
          - ask: In how many equally likely ways can the two dice land?
            answer: 36
          - ask: How many of those ways have a total of {total}?
            answer: ways
        explanation: Of the 36 pairs, {ways} add up to {total}.
        mistakes:
          - id: totals-taken-as-equally-likely
            answer: 1/11
            feedback: That matches treating the 11 totals as equally likely. Some can be made in more ways than others.
      - ask: The red die shows {red}. Now what is the probability of a total of {total}?
        answer: 1/6
        as: probability
        expect: 1/6
        hints:
          - Only the blue die is still unknown. What must it show?
        steps:
          - ask: What must the blue die show, for a total of {total}?
            answer: total - red
          - ask: How many equally likely numbers can the blue die show?
            answer: 6
        explanation: Six pairs have a red {red}, and just one of them, with a blue {total - red}, makes {total}.
        mistakes:
          - id: joint
            answer: 1/36
            feedback: That matches the chance of this exact pair before any roll. The red die has already landed.
          - id: inverse
            answer: 1 / ways
            feedback: That matches the chance of a red {red}, given the total. Here it is the red die that we know.
      - ask: |
          On another go, a friend looks and tells you only that the total is {total}. What is the
          probability that the red die shows {red}?
        answer: 1 / ways
        as: probability
        hints:
          - Keep only the pairs that add up to {total}. They are still equally likely.
        steps:
          - ask: How many equally likely pairs have a total of {total}?
            answer: ways
          - ask: In how many of those does the red die show {red}?
            answer: 1
        explanation: That leaves {ways} pairs, and one of them has a red {red}.
        mistakes:
          - id: prior
            answer: 1/6
            feedback: That matches the chance of a red {red} with no news. The total rules some pairs out.

  - id: short-trips
    kind: concept
    topic: conditional
    skills: share-of-given
    source: Original; the figures are invented
    story: |
      An insurer finds that 70% of its customers' crashes happen on short trips. A headline says:
      "A short trip is more likely to end in a crash than a long one."
    parts:
      - ask: What else would you need to know to check the headline?
        choices:
          - text: Nothing, since 70% is more than half
            feedback: The 70% is a share of crashes. The headline is about a share of trips.
          - text: What share of all trips are short
            correct: true
          - text: What share of crashes are on long trips
            feedback: You know that already, as it is the other 30%. It is still a share of crashes.
          - text: How many crashes there were in all
            feedback: That would turn the 70% into a count, but says nothing of the trips that ended safely.
        hints:
          - The insurer found P(short | crash). Which conditional probabilities does the headline compare?
          - Imagine customers who hardly ever make a long trip. Where would their crashes happen?
        explanation: |
          The headline swaps P(short | crash) for P(crash | short). If 90% of trips are short and
          they bring only 70% of the crashes, a short trip is the safer kind.

  - id: music-and-film
    kind: board
    topic: conditional
    skills: [share-of-given, notation]
    source: Original; the figures are invented
    story: |
      In one city, M is the event that a home pays for a music service, and F that it pays for a
      film service. P(M) = {music}, P(F) = {film} and P(M ∩ F) = {both}.
    values:
      music: [0.4, 0.25, 0.3]
      film: [0.6, 0.55, 0.65]
      both: [0.18, 0.12, 0.21]
    parts:
      - ask: What is the probability P(F | M)?
        answer: both / music
        as: probability
        hints:
          - Keep only the homes that pay for music. What share of them pay for films too?
        steps:
          - ask: You are given M. What share of all homes does that keep?
            answer: music
          - ask: What share of all homes is in both M and F?
            answer: both
        explanation: P(F | M) = P(M ∩ F) ÷ P(M). What is given goes underneath.
        mistakes:
          - id: inverse
            answer: both / film
            feedback: That matches P(M | F). Divide by the probability of what comes after the bar.
          - id: joint
            answer: both
            feedback: That matches a share of all homes. We want a share of the homes with music.
      - ask: What is the probability P(F | Mᶜ)?
        answer: (film - both) / (1 - music)
        as: probability
        hints:
          - Now keep only the homes with no music service. What share of all homes is that?
          - The homes with films and no music are the film homes, less those that have both.
        steps:
          - ask: What share of all homes has no music service?
            answer: 1 - music
          - ask: What share of all homes has films but no music?
            answer: film - both
        explanation: |
          P(F ∩ Mᶜ) = {film - both} and P(Mᶜ) = {1 - music}. Divide the first by the second.
        mistakes:
          - id: complement-of-the-condition
            answer: 1 - both / music
            feedback: That matches P(Fᶜ | M). Here the "not" is on the condition, so the group itself changes.
          - id: joint
            answer: film - both
            feedback: That matches P(F ∩ Mᶜ), a share of all homes. Make it a share of those with no music.

  - id: home-and-away
    topic: conditional
    source: Original; the figures are invented
    story: |
      Here are a hockey team's results. One match is picked at random to be shown again.

                won  drawn  lost
          home  {home_won}   {home_drawn}     {home_lost}
          away  {away_won}   {away_drawn}     {away_lost}
    values:
      home_won: [32, 36, 42]
      home_drawn: [12, 15]
      home_lost: [16, 11]
      away_won: [14, 18, 10]
      away_drawn: [10, 13]
      away_lost: [26, 29]
    model:
      counts:
        won: {home: home_won, away: away_won}
        drawn: {home: home_drawn, away: away_drawn}
        lost: {home: home_lost, away: away_lost}
    labels:
      all: {who: matches}
      home: {is: the match was at home, who: home matches, does: are at home}
      away: {is: the match was away, who: away matches, does: are away}
      won: {is: the team won, who: wins, does: are won}
      drawn: {is: the team drew, who: draws, does: are drawn}
      lost: {is: the team lost, who: defeats, does: are lost}
      away and won: {name: away win, is: the match is an away win}
      not lost: {name: not lost, is: the team did not lose, who: wins and draws, does: are not lost}
    parts:
      - ask: What is the probability that it is an away win?
        answer: P(away and won)
        hints:
          - Nothing is given, so this is one cell's share of the whole table.
        explanation: That is {away_won} of all {home_won + home_drawn + home_lost + away_won + away_drawn + away_lost} matches.
      - ask: You hear that the team did not lose it. What is the probability that it was at home?
        answer: P(home | not lost)
        hints:
          - Cover up the column of defeats. What share of the remaining matches are in the home row?
        explanation: That is {home_won + home_drawn} of the {home_won + home_drawn + away_won + away_drawn} wins and draws.

  - id: socks-in-the-dark
    kind: board
    topic: conditional
    skills: share-of-given
    source: A traditional puzzle; the figures are invented
    story: A drawer holds {black} black socks and {grey} grey ones. In the dark you take one, and then another.
    values:
      black: [6, 5, 7, 8]
      grey: [4, 3]
      socks: black + grey
    parts:
      - ask: The first is black. What is the probability that the second is black too?
        answer: (black - 1) / (socks - 1)
        as: probability
        hints:
          - Picture the drawer with one black sock gone. What is left in it?
        steps:
          - ask: How many socks are left after the first is taken?
            answer: socks - 1
          - ask: How many of those are black?
            answer: black - 1
        explanation: Of the {socks - 1} socks left, {black - 1} are black.
        mistakes:
          - id: with-replacement
            answer: black / socks
            feedback: That matches the full drawer. The first sock is in your hand now.
          - id: total-not-reduced
            answer: (black - 1) / socks
            feedback: That matches one black sock fewer, but as many socks in all. The total drops too.
      - ask: Before you take any, what is the probability that both will be black?
        answer: (black / socks) * ((black - 1) / (socks - 1))
        as: probability
        hints:
          - The first must be black, and then the second must be black given that the first was.
        steps:
          - ask: What is the probability that the first is black?
            answer: black / socks
          - ask: If it is, what is the probability that the second is black too?
            answer: (black - 1) / (socks - 1)
        explanation: |
          This is the multiplication rule: P(A and B) = P(A) × P(B | A). It is the definition of
          conditional probability, rearranged.
        mistakes:
          - id: with-replacement
            answer: (black / socks)^2
            feedback: That matches putting the first sock back. It stays out, which changes the second draw.

  - id: loyalty-card
    kind: board
    topic: conditional
    skills: independent-events
    source: Original; the figures are invented
    story: |
      At a café, {card:%} of customers have a loyalty card, {cake:%} buy cake, and {both:%} do both.
    values:
      shares:
        - {card: 0.4, cake: 0.3, both: 0.12}
        - {card: 0.4, cake: 0.3, both: 0.2}
        - {card: 0.6, cake: 0.25, both: 0.09}
        - {card: 0.6, cake: 0.25, both: 0.15}
        - {card: 0.2, cake: 0.45, both: 0.14}
        - {card: 0.5, cake: 0.4, both: 0.15}
    parts:
      - ask: The next customer shows a card. What does that do to the chance that they buy cake?
        choices:
          - text: It raises it
            correct: both / card > cake
            feedback: A rise means that more than {cake:%} of the card holders buy cake.
          - text: It lowers it
            correct: both / card < cake
            feedback: A fall means that fewer than {cake:%} of the card holders buy cake.
          - text: Nothing
            correct: both / card = cake
            feedback: No change means that exactly {cake:%} of the card holders buy cake.
        hints:
          - Work out P(cake | card), and compare it with P(cake).
        explanation: |
          P(cake | card) = {both} ÷ {card} = {both / card}, against P(cake) = {cake}. Two events are
          called independent when those are equal, so that one is no news about the other.
