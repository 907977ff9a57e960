id: bayes-tutor
title: Total probability
topics:
  total-probability:
    title: Trees and total probability
    lesson: |
      When something can happen in several ways, split the problem into cases that do not overlap
      and leave nothing out: a partition. A tree shows the cases, then what follows in each.

          bus  0.3 ── late 0.2     0.3 × 0.2 = 0.06
          walk 0.7 ── late 0.1     0.7 × 0.1 = 0.07

      Multiply along a path. Then add the paths that end the way you want: P(late) = 0.13.
      This is the law of total probability:

          P(D) = P(A) × P(D | A) + P(B) × P(D | B) + …

      It is an average of the rates, in which common cases count for more.

      In a table, each case is called a hypothesis. Its own probability is its prior, and the chance
      of D in that case is its likelihood.

questions:
  - id: links-in-email
    topic: total-probability
    source: Original; the figures are invented
    story: |
      Of the email that reaches an office, {spam_share:%} is spam. There is a link in
      {spam_links:%} of the spam, and in {genuine_links:%} of the genuine messages.
    values:
      spam_share: [0.3, 0.2, 0.4]
      spam_links: [0.8, 0.9, 0.7]
      genuine_links: [0.1, 0.2, 0.25]
    model:
      prior: {spam: spam_share, genuine: rest}
      likelihood:
        link: {spam: spam_links, genuine: genuine_links}
        no_link: rest
    labels:
      all: {who: messages}
      spam: {is: the message is spam, who: spam messages, does: are spam}
      genuine: {is: the message is genuine, who: genuine messages, does: are genuine}
      link: {is: the message has a link, who: messages with a link, does: have a link}
      no_link: {is: the message has no link, who: messages with no link, does: have no link}
      spam and link: {is: the message is spam with a link}
      genuine and link: {is: the message is genuine and has a link}
    parts:
      - ask: What is the probability that the next message is spam and has a link?
        answer: P(spam and link)
      - ask: What is the probability that it is genuine and has a link?
        answer: P(genuine and link)
      - ask: So what is the probability that it has a link?
        answer: P(link)

  - id: reading-a-tree
    kind: concept
    topic: total-probability
    skills: product
    source: Original
    story: |
      A tree for a driving test branches first on whether the learner took lessons. Each of those
      branches then splits into pass and fail.
    parts:
      - ask: Which probability is written on the branch from "lessons" to "pass"?
        choices:
          - text: P(lessons and pass)
            feedback: That belongs to the whole path from the root, not to its second step.
          - text: P(lessons | pass)
            feedback: At this fork we do not yet know the result. What do we know?
          - text: P(pass)
            feedback: Then both "pass" branches would carry the same number, lessons or not.
          - text: P(pass | lessons)
            correct: true
        hints:
          - To stand at that fork, you have already come along one branch.
        explanation: Each branch is conditional on the path that leads to it. The product along the path is P(lessons and pass).
      - ask: Which numbers on the tree must add up to 1?
        choices:
          - text: The branches that leave one fork
            correct: true
          - text: The two branches that say "pass"
            feedback: Those are shares of two different groups. Both could be 0.9.
          - text: The branches along any one path
            feedback: Those are steps that happen one after the other, so they multiply.
        hints:
          - Probabilities add up to 1 when exactly one of the events must happen.
        explanation: From any fork exactly one branch is taken, so its branches share out all the probability.

  - id: choosing-a-partition
    kind: concept
    topic: total-probability
    skills: total-probability
    source: Original
    story: A library wants the probability that a loan comes back late, and plans to work case by case.
    parts:
      - ask: Which way of splitting the loans is a partition?
        choices:
          - text: Novels; hardbacks; everything else
            feedback: Where would a hardback novel go? It would be counted twice.
          - text: One renewal; two renewals; three or more
            feedback: Where would a loan that was never renewed go?
          - text: Up to 200 pages; 100 to 400; over 400
            feedback: Try a book of 150 pages. How many of the cases does it fit?
          - text: Borrower under 18; 18 to 64; 65 or over
            correct: true
        hints:
          - Every loan must fit one case, and only one. Try to think of a loan that breaks each list.
        explanation: |
          The cases of a partition do not overlap and leave nothing out. Then adding over them counts
          each late loan exactly once.

  - id: weighted-not-plain
    kind: concept
    topic: total-probability
    skills: total-probability
    source: Original; the figures are invented
    story: |
      A railway runs many more local trains than expresses. Of the locals {local:%} are on time,
      and of the expresses {express:%}. It runs no other trains.
    values:
      rates:
        - {local: 0.9, express: 0.6}
        - {local: 0.7, express: 0.9}
        - {local: 0.85, express: 0.55}
        - {local: 0.6, express: 0.8}
      middle: (local + express) / 2
    parts:
      - ask: What share of all its trains are on time?
        choices:
          - text: Between {min(local, express):%} and {middle:%}
            correct: local < express
            feedback: In that range, the less punctual kind of train counts for more.
          - text: Exactly {middle:%}
            correct: false
            feedback: That is the plain average, which would need as many expresses as locals.
          - text: Between {middle:%} and {max(local, express):%}
            correct: local > express
            feedback: In that range, the more punctual kind of train counts for more.
          - text: Exactly {local * express:%}
            correct: false
            feedback: That multiplies the two rates, but no train is both a local and an express.
        hints:
          - Imagine 99 locals and one express. Where would the overall share be?
        explanation: A total probability lies between the separate rates, nearer to that of the commoner case, here the locals.

  - id: meadow-seed
    topic: total-probability
    source: Original; the figures are invented
    story: |
      By count, a packet of meadow seed is {poppies:%} poppy, {daisies:%} daisy and
      {1 - poppies - daisies:%} clover. A poppy seed sprouts with probability {poppy_rate}, a daisy
      seed with probability {daisy_rate} and a clover seed with probability {clover_rate}.
    values:
      poppies: [0.5, 0.6, 0.45]
      daisies: [0.3, 0.25]
      poppy_rate: [0.4, 0.3, 0.2]
      daisy_rate: [0.7, 0.6]
      clover_rate: [0.9, 0.8]
    model:
      prior: {poppy: poppies, daisy: daisies, clover: rest}
      likelihood:
        sprouts: {poppy: poppy_rate, daisy: daisy_rate, clover: clover_rate}
        fails: rest
    labels:
      all: {who: seeds}
      poppy: {is: it is a poppy seed, who: poppy seeds, does: are poppies}
      daisy: {is: it is a daisy seed, who: daisy seeds, does: are daisies}
      clover: {is: it is a clover seed, who: clover seeds, does: are clover}
      sprouts: {is: the seed sprouts, who: seeds that sprout, does: sprout}
      fails: {is: the seed fails, who: seeds that fail, does: fail}
    parts:
      - ask: You sow one seed, picked at random. What is the probability that it sprouts?
        answer: P(sprouts)
        explanation: Three cases work just as two do. There is one product for each kind of seed.

  - id: second-serve
    kind: board
    topic: total-probability
    skills: total-probability
    source: Original; the figures are invented
    story: |
      A tennis player gets {first_in:%} of her first serves in, and wins {first_wins:%} of those
      points. If the first serve is out she has a second, which goes in {second_in:%} of the time;
      she wins {second_wins:%} of those points. If both are out, she loses the point.
    values:
      first_in: [0.6, 0.55, 0.7]
      first_wins: [0.75, 0.8, 0.7]
      second_in: [0.8, 0.75]
      second_wins: [0.5, 0.6]
    parts:
      - ask: She steps up to serve. What is the probability that both serves are out?
        answer: (1 - first_in) * (1 - second_in)
        as: probability
        hints:
          - Draw a tree. Only the branch "first serve out" leads to a second serve.
        steps:
          - ask: What is the probability that the first serve is out?
            answer: 1 - first_in
          - ask: If it is, what is the probability that the second is out too?
            answer: 1 - second_in
        explanation: Multiply along the path, first serve out and then second serve out.
        mistakes:
          - id: likelihood-for-joint
            answer: 1 - second_in
            feedback: That matches the share of second serves that are out. On many points she never needs one.
      - ask: What is the probability that she wins the point?
        answer: first_in * first_wins + (1 - first_in) * second_in * second_wins
        as: probability
        hints:
          - Two paths end in a win. One has two steps, and the other has three.
          - The longer path is first serve out, second serve in, point won.
        steps:
          - ask: What is the probability that the first serve is in and she wins?
            answer: first_in * first_wins
          - ask: What is the probability that the first is out, the second is in and she wins?
            answer: (1 - first_in) * second_in * second_wins
        explanation: |
          She wins {first_in * first_wins:%} of points on her first serve, and
          {(1 - first_in) * second_in * second_wins:%} on her second. Paths need not be equally long.
        mistakes:
          - id: one-branch
            answer: first_in * first_wins
            feedback: That matches the points she wins on her first serve. She can win on the second too.
          - id: skipped-step
            answer: first_in * first_wins + (1 - first_in) * second_wins
            feedback: That matches a second serve that always goes in. That path has one more step.

  - id: two-days-ahead
    topic: total-probability
    source: Original; the figures are invented
    story: |
      On an island, a wet day is followed by another wet day {after_wet:%} of the time, and a dry
      day is followed by a wet one {after_dry:%} of the time. Earlier days make no further
      difference. Monday is wet.
    values:
      after_wet: [0.7, 0.6, 0.8, 0.65]
      after_dry: [0.2, 0.25, 0.3]
    model:
      prior: {wet_tuesday: after_wet, dry_tuesday: rest}
      likelihood:
        wet_wednesday: {wet_tuesday: after_wet, dry_tuesday: after_dry}
        dry_wednesday: rest
    labels:
      all: {who: such weeks}
      wet_tuesday: {name: wet Tue, is: Tuesday is wet, who: weeks with a wet Tuesday, does: have a wet Tuesday}
      dry_tuesday: {name: dry Tue, is: Tuesday is dry, who: weeks with a dry Tuesday, does: have a dry Tuesday}
      wet_wednesday: {name: wet Wed, is: Wednesday is wet, who: weeks with a wet Wednesday, does: have a wet Wednesday}
      dry_wednesday: {name: dry Wed, is: Wednesday is dry, who: weeks with a dry Wednesday, does: have a dry Wednesday}
    parts:
      - ask: What is the probability that Wednesday is wet?
        answer: P(wet_wednesday)
        hints:
          - It would be easy if you knew about Tuesday. So split into cases by Tuesday's weather.

  - id: second-in-line
    kind: board
    topic: total-probability
    skills: total-probability
    source: A traditional puzzle; the figures are invented
    story: |
      A hat holds {tickets} tickets, of which {prizes} win a prize. Omar draws one and keeps it,
      unopened. Then you draw one.
    values:
      tickets: [10, 8, 12]
      prizes: [3, 2, 5]
    parts:
      - ask: If Omar's ticket is a loser, what is the probability that yours wins?
        answer: prizes / (tickets - 1)
        as: probability
        hints:
          - With one losing ticket gone, how many tickets are left, and how many of them win?
        steps:
          - ask: How many tickets are left after Omar's?
            answer: tickets - 1
          - ask: If his is a loser, how many of those win?
            answer: prizes
        explanation: The {prizes} winners are still among the {tickets - 1} tickets left.
      - ask: Nobody has seen Omar's ticket. What is the probability that yours wins?
        answer: (prizes / tickets) * ((prizes - 1) / (tickets - 1)) + (1 - prizes / tickets) * (prizes / (tickets - 1))
        guess: true
        as: probability
        hints:
          - Split into two cases, by whether Omar's ticket wins.
          - Multiply your chance in each case by the chance of that case, and add.
        steps:
          - ask: What is the probability that Omar's ticket wins and yours does too?
            answer: (prizes / tickets) * ((prizes - 1) / (tickets - 1))
          - ask: What is the probability that his loses and yours wins?
            answer: (1 - prizes / tickets) * (prizes / (tickets - 1))
        explanation: |
          It comes to {prizes} in {tickets}, the same as Omar's chance. A draw that you know nothing
          about does not change yours, so going second is no handicap.
        mistakes:
          - id: first-draw-lost
            answer: prizes / (tickets - 1)
            feedback: That matches being sure that Omar's ticket loses. It might win.
          - id: first-draw-won
            answer: (prizes - 1) / (tickets - 1)
            feedback: That matches being sure that Omar's ticket wins. It might lose.

  - id: private-survey
    kind: board
    topic: total-probability
    skills: total-probability
    source: The randomised response method; the story and figures are invented
    story: |
      A survey asks passengers whether they have ever dodged a fare. To protect them, each rolls a
      die in private. On a 1 or a 2 they must say yes, and otherwise they tell the truth.
    values:
      supposed: [0.1, 0.25, 0.55]
      said_yes: [0.44, 0.48, 0.6, 0.42]
    parts:
      - ask: If {supposed:%} of passengers have dodged a fare, what is the probability that a passenger says yes?
        answer: 1/3 + 2/3 * supposed
        as: probability
        hints:
          - Split by the die. How likely is a yes after a 1 or a 2, and how likely after any other roll?
        steps:
          - ask: What is the probability that the die forces a yes?
            answer: 1/3
          - ask: What is the probability that a passenger must tell the truth and has dodged a fare?
            answer: 2/3 * supposed
        explanation: A third say yes because of the die. Of the other two thirds, {supposed:%} say yes because it is true.
        mistakes:
          - id: counted-twice
            answer: 1/3 + supposed
            feedback: That matches counting twice the dodgers who roll a 1 or a 2. The cases must not overlap.
          - id: one-branch
            answer: 2/3 * supposed
            feedback: That matches the truthful yeses alone. The die forces some more.
      - ask: |
          In fact the probability of a yes turns out to be {said_yes:%}. What is the probability that
          a passenger has dodged a fare?
        answer: (said_yes - 1/3) / (2/3)
        as: probability
        hints:
          - Write the same sum as before, with an unknown x for the share of dodgers, and set it equal to {said_yes}.
          - Take away the forced yeses. What is left comes from only two thirds of the passengers.
        steps:
          - ask: What share of all passengers says yes without being forced to?
            answer: said_yes - 1/3
          - ask: What share of all passengers must tell the truth?
            answer: 2/3
        explanation: |
          Solve 1/3 + 2/3 × x = {said_yes}. The survey learns the overall share, though no single
          yes gives anyone away.
        mistakes:
          - id: joint
            answer: said_yes - 1/3
            feedback: That matches the truthful yeses as a share of everyone. Not everyone was asked for the truth.
