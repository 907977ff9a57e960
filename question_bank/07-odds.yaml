id: bayes-tutor
title: Odds and Bayes factors
topics:
  odds:
    title: Odds and Bayes factors
    lesson: |
      Odds compare the chance for with the chance against. A probability of 1/5 is one case for and
      four against: odds of 1:4, or 0.25.

          odds = p ÷ (1 − p)      p = odds ÷ (1 + odds)

      In odds, Bayes' theorem is one multiplication:

          posterior odds = prior odds × Bayes factor
          Bayes factor = P(D | H) ÷ P(D | not H)

      The Bayes factor, or likelihood ratio, is the strength of the evidence. Above 1 the data
      favours H, below 1 it counts against H, and at 1 it says nothing. A factor of 8 takes odds of
      1:4 to 2:1, a probability of 2/3.

      Odds against put the cases against first: 4 to 1 against is 1:4 in favour. The odds of A
      against B are P(A) ÷ P(B).

      For short, we write O(H) for the odds of H, and BF for a Bayes factor.

questions:
  - id: die-odds
    kind: concept
    topic: odds
    skills: odds
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: You have a fair coin, and a fair die with its sides numbered 1 to {sides}.
    values:
      sides: [6, 8, 10, 12, 20]
    parts:
      - ask: What are the odds in favour of heads?
        answer: (1/2) / (1/2)
        as: odds
        expect: 1
        hints:
          - Compare the number of ways to get heads with the number of ways not to.
        steps:
          - ask: How many sides of the coin give heads?
            answer: 1
          - ask: How many do not?
            answer: 1
        explanation: The two chances are equal, which people call evens, or fifty-fifty.
      - ask: What are the odds in favour of rolling a 4?
        answer: (1 / sides) / (1 - 1 / sides)
        as: odds
        expect: 1/5
        hints:
          - How many sides show a 4, and how many do not?
        steps:
          - ask: How many sides show a 4?
            answer: 1
          - ask: How many do not?
            answer: sides - 1
        explanation: One side is for, and {sides - 1} are against.
      - ask: Which is another way to say that?
        choices:
          - text: "{sides} to 1 against"
            feedback: That would take {sides} losing sides as well as the winning one.
          - text: "{sides - 1} to 1 against"
            correct: true
          - text: "{sides - 1} to 1 in favour"
            feedback: That would make a 4 far more likely to come up than not.
          - text: 1 chance in {sides - 1}
            feedback: The word "in" compares with all the sides, not just the losing ones.
        hints:
          - Odds against put the ways to lose first, and the ways to win second.
        explanation: Odds against are the odds in favour turned upside down.

  - id: race-day
    kind: board
    topic: odds
    skills: [odds, from-odds]
    source: Original; the figures are invented
    story: |
      A tipster puts the odds at {losses} to {wins} against a horse called Thistle winning its race.
      She gives a horse in another race, Juniper, a winning chance of {chance:%}.
    values:
      price:
        - {losses: 7, wins: 2}
        - {losses: 5, wins: 3}
        - {losses: 9, wins: 4}
        - {losses: 3, wins: 2}
        - {losses: 11, wins: 4}
      chance: [0.6, 0.75, 0.8, 0.35]
    parts:
      - ask: What probability does she give to Thistle winning?
        answer: wins / (wins + losses)
        as: probability
        hints:
          - Think of {losses} races lost for every {wins} won. How many races is that in all?
        steps:
          - ask: Take {losses} races lost for every {wins} won. How many races is that in all?
            answer: wins + losses
        explanation: Thistle would win {wins} of every {wins + losses} such races.
        mistakes:
          - id: odds-for-probability
            answer: wins / losses
            feedback: That matches the odds in favour. A probability compares the wins with all the races.
          - id: complement
            answer: losses / (wins + losses)
            feedback: That matches the chance that Thistle loses. Odds against name the losses first.
      - ask: What are her odds in favour of Juniper winning?
        answer: chance / (1 - chance)
        as: odds
        hints:
          - In 100 such races, how many would Juniper win, and how many lose?
        steps:
          - ask: What is the probability that Juniper does not win?
            answer: 1 - chance
        explanation: Divide the chance for, {chance:%}, by the chance against, {1 - chance:%}.

  - id: three-candidates
    kind: board
    topic: odds
    skills: odds
    source: Original; the figures are invented
    story: |
      Three people are standing for mayor. A forecast gives Diaz a {diaz:%} chance of winning, Evans
      {evans:%} and Fox {1 - diaz - evans:%}.
    values:
      diaz: [0.45, 0.6, 0.4]
      evans: [0.3, 0.25, 0.15]
    parts:
      - ask: What are the odds of a win for Diaz against a win for Evans?
        answer: diaz / evans
        as: odds
        hints:
          - Odds of A against B compare just those two probabilities.
        steps:
          - ask: The odds compare two probabilities. Which one goes first?
            answer: diaz
          - ask: Which probability is it set against?
            answer: evans
        explanation: Odds of A against B are P(A) ÷ P(B). The two need not cover every possibility.
        mistakes:
          - id: against-everyone
            answer: diaz / (1 - diaz)
            feedback: That matches Diaz against both rivals together. Here Fox is left out.
      - ask: What are the odds in favour of Evans winning?
        answer: evans / (1 - evans)
        as: odds
        hints:
          - No rival is named, so the other side is every way in which Evans can lose.
        steps:
          - ask: What is the probability that Evans does not win?
            answer: 1 - evans
        explanation: Diaz and Fox count as one group, "not Evans", with a chance of {1 - evans:%}.
        mistakes:
          - id: against-one-rival
            answer: evans / diaz
            feedback: That matches Evans against Diaz alone. Evans also loses if Fox wins.

  - id: rare-event-odds
    kind: concept
    topic: odds
    skills: odds
    source: An idea from MIT 18.05 (Spring 2017), "Prediction and Odds"; the figures are invented
    story: A hurried reporter writes down each probability as if it were the odds in favour.
    parts:
      - ask: For which event is she most nearly right?
        choices:
          - text: A lost suitcase, with probability 0.004
            correct: true
          - text: A full flight, with probability 0.5
            feedback: An even chance has odds of 1, which is twice what she wrote.
          - text: A safe landing, with probability 0.999
            feedback: The chance against is tiny here, and dividing by it makes the odds huge.
          - text: A late take-off, with probability 0.25
            feedback: Those odds are 1:3, a third more than she wrote. She does better on another.
        hints:
          - Odds are p ÷ (1 − p). When does that division change almost nothing?
        explanation: For a rare event 1 − p is nearly 1, so the odds and the probability almost agree. Here they are 0.004016 and 0.004.

  - id: stolen-card
    topic: odds
    source: Original; the figures are invented
    story: |
      After an unusual payment, a bank puts the odds that a card has been stolen at 1 to {against}.
      Within the hour, the card is used to buy gift vouchers. That happens with {stolen_rate:%} of
      stolen cards, and with {safe_rate:%} of cards that are safe with their owners.
    values:
      against: [4, 9, 5]
      stolen_rate: [0.6, 0.45, 0.3]
      safe_rate: [0.05, 0.03]
    model:
      prior: {stolen: 1:against, safe: rest}
      likelihood:
        vouchers: {stolen: stolen_rate, safe: safe_rate}
        no_vouchers: rest
    labels:
      all: {who: such cards}
      stolen: {is: the card is stolen, who: stolen cards, does: are stolen}
      safe: {is: the card is safe, who: safe cards, does: are safe}
      vouchers: {is: the card buys vouchers, who: cards that buy vouchers, does: buy vouchers}
      no_vouchers: {is: the card buys no vouchers, who: cards that buy no vouchers, does: buy no vouchers}
    parts:
      - ask: What is the Bayes factor of the vouchers, in favour of a stolen card?
        answer: BF(stolen | vouchers)
      - ask: What are the odds now that the card is stolen?
        answer: O(stolen | vouchers)
        mistakes:
          - id: prior-odds-misread
            answer: BF(stolen | vouchers) / (against + 1)
            feedback: That matches multiplying the prior probability by the factor. The factor multiplies the prior odds.
      - ask: What is that as a probability?
        answer: P(stolen | vouchers)

  - id: what-a-factor-says
    kind: concept
    topic: odds
    skills: likelihood-ratio
    source: Original; the figures are invented
    story: |
      A geologist is weighing up whether there is copper under a hill. Each of four findings has a
      Bayes factor in favour of copper.
    parts:
      - ask: Which finding is the strongest evidence, whether for or against?
        choices:
          - text: The rock type, with a factor of 8
            feedback: That is the strongest in favour. Could one of the others move the odds further, downwards?
          - text: The soil, with a factor of 1
            feedback: A factor of 1 is not certainty. It leaves the odds just where they were.
          - text: The plants, with a factor of 0.9
            feedback: That is not a 90% chance. Multiplying by 0.9 barely changes the odds.
          - text: The drill core, with a factor of 0.02
            correct: true
        hints:
          - A factor of 1/3 is as strong against as a factor of 3 is for.
        explanation: A factor of 0.02 divides the odds by 50, which moves them further than multiplying by 8.
      - ask: What does the rock type's factor of 8 tell her?
        choices:
          - text: Copper is 8 times as likely as no copper, given this rock
            feedback: Those would be the posterior odds, which depend on the prior odds too.
          - text: This rock is 8 times as likely with copper as without
            correct: true
          - text: This rock makes the probability of copper 8 times as big
            feedback: A probability of 0.5 would then become 4. It is something else that gets multiplied.
        hints:
          - A Bayes factor is one likelihood divided by another. What is a likelihood the probability of?
        explanation: The factor compares how well two hypotheses predict the data. It multiplies the odds, whatever they were.

  - id: screening
    topic: odds
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: |
      A clinic screens for a disease that {prevalence:%} of people have. Its test has a false
      positive rate of {false_alarm:%} and a false negative rate of {misses:%}.
    values:
      prevalence: [0.005, 0.01, 0.02, 0.002]
      false_alarm: [0.05, 0.04, 0.08]
      misses: [0.02, 0.1, 0.06]
    model:
      prior: {sick: prevalence, healthy: rest}
      likelihood:
        positive: {sick: 1 - misses, healthy: false_alarm}
        negative: rest
    labels:
      all: {who: people}
      sick: {is: the patient has the disease, who: people with the disease, does: have the disease}
      healthy: {is: the patient is healthy, who: healthy people, does: are healthy}
      positive: {is: the test is positive, who: people who test positive, does: test positive}
      negative: {is: the test is negative, who: people who test negative, does: test negative}
    parts:
      - ask: What are the prior odds that a patient has the disease?
        answer: O(sick)
        expect: 1/199
      - ask: The patient tests positive. What is the Bayes factor in favour of the disease?
        answer: BF(sick | positive)
        expect: 98/5
        hints:
          - A false negative is a sick person who tests negative. A false positive is a healthy person who tests positive.
      - ask: What are the posterior odds that the patient has the disease?
        answer: O(sick | positive)
        expect: 98/995
      - ask: Now check that with a table. What is the total probability of a positive test?
        answer: P(positive)
        expect: 1093/20000
      - ask: What is the probability that the patient has the disease, given the positive test?
        answer: P(sick | positive)
        expect: 98/1093
      - ask: How would you sum up the positive result?
        choices:
          - text: Strong evidence, so the disease is probable
            correct: BF(sick | positive) > 10 and O(sick | positive) > 1
            feedback: For the disease to be probable, the posterior odds would have to be above 1.
          - text: Weak evidence, as the disease is improbable
            correct: BF(sick | positive) < 3 and O(sick | positive) < 1
            feedback: The strength of evidence is how far it moves the odds, not where they end up.
          - text: Strong evidence, but the disease is improbable
            correct: BF(sick | positive) > 10 and O(sick | positive) < 1
        hints:
          - The Bayes factor measures the evidence. The posterior odds say how probable the disease is.
        explanation: The result multiplies the odds by {BF(sick | positive)}. They are still small because they began so very small.

  - id: dog-that-did-not-bark
    topic: odds
    source: Original; the figures are invented
    story: |
      At a port, a customs officer thinks that a crate holds contraband with probability {hunch}. A
      sniffer dog barks at {barks_guilty:%} of crates that do, and at {barks_clean:%} of clean ones.
      It sniffs this crate, and stays quiet.
    values:
      hunch: [0.75, 0.6, 0.8]
      barks_guilty: [0.8, 0.85, 0.7]
      barks_clean: [0.1, 0.25]
    model:
      prior: {contraband: hunch, clean: rest}
      likelihood:
        barks: {contraband: barks_guilty, clean: barks_clean}
        quiet: rest
    labels:
      all: {who: such crates}
      contraband: {is: the crate holds contraband, who: crates with contraband, does: hold contraband}
      clean: {is: the crate is clean, who: clean crates, does: are clean}
      barks: {is: the dog barks, who: crates it barks at, does: make the dog bark}
      quiet: {is: the dog stays quiet, who: crates that leave it quiet, does: leave the dog quiet}
    parts:
      - ask: What is the Bayes factor of its silence, in favour of contraband?
        answer: BF(contraband | quiet)
        explanation: A factor below 1 is evidence against. Silence has likelihoods of its own, so its factor is not just that of a bark turned over.
        mistakes:
          - id: reciprocal-for-absence
            answer: barks_clean / barks_guilty
            feedback: That matches the factor for a bark, upside down. Find the chance of silence under each hypothesis.
      - ask: What are the odds of contraband now?
        answer: O(contraband | quiet)

  - id: marfan
    topic: odds
    source: MIT 18.05 (Spring 2017), "Prediction and Odds"
    story: |
      Marfan syndrome is an inherited disorder. Take it that it affects 1 person in 15,000, and that
      70% of people with it have certain eye signs, as do 7% of everyone else. The wrist sign, a
      thumb and little finger that overlap round the other wrist, shows in 90% of people with it and
      10% of everyone else. Within each group, treat the two signs as independent.
    model:
      prior: {marfan: 1/15000, other: rest}
      tests:
        eyes:
          eye_signs: {marfan: 0.7, other: 0.07}
        wrist:
          wrist_sign: {marfan: 0.9, other: 0.1}
    labels:
      all: {who: people}
      marfan: {name: Marfan, is: the patient has the syndrome, who: people with the syndrome, does: have the syndrome}
      other: {name: no Marfan, is: the patient does not have the syndrome, who: people without the syndrome, does: do not have the syndrome}
      eye_signs: {is: the patient has the eye signs, who: people with the eye signs, does: have the eye signs}
      not eye_signs: {name: no eye signs, is: the patient lacks the eye signs, who: people without the eye signs, does: lack the eye signs}
      wrist_sign: {is: the patient has the wrist sign, who: people with the wrist sign, does: have the wrist sign}
      not wrist_sign: {name: no wrist sign, is: the patient lacks the wrist sign, who: people without the wrist sign, does: lack the wrist sign}
      "eye_signs, wrist_sign": {name: both signs, is: the patient has both signs, who: people with both signs, does: have both signs}
    parts:
      - ask: What are the prior odds that a patient has the syndrome?
        answer: O(marfan)
        expect: 1/14999
      - ask: The patient has the eye signs. What is their Bayes factor in favour of the syndrome?
        answer: BF(marfan | eye_signs)
        expect: 10
      - ask: What are the odds of the syndrome now?
        answer: O(marfan | eye_signs)
        expect: 10/14999
      - ask: What is that as a probability?
        answer: P(marfan | eye_signs)
        expect: 10/15009
        explanation: For something this rare, the probability and the odds are almost the same.
      - ask: The patient has the wrist sign as well. What are the odds of the syndrome, given both signs?
        answer: O(marfan | eye_signs, wrist_sign)
        expect: 90/14999
      - ask: What is the probability of the syndrome, given both signs?
        answer: P(marfan | eye_signs, wrist_sign)
        expect: 90/15089
        explanation: The two signs multiply the odds by 90, and the syndrome is still far less likely than not.

  - id: blood-types
    topic: odds
    source: David MacKay, "Information Theory, Inference, and Learning Algorithms", by way of MIT 18.05 (Spring 2017)
    story: |
      Two burglars cut themselves on a window. One left blood of type O, and the other of type AB.
      Take it that {o:%} of people are type O and {ab:%} are type AB. There are two suspects,
      considered one at a time: Oliver is type O, and Alberto is type AB. Each is weighed against
      the idea that two unknown people did it.
    values:
      o: [0.6, 0.4, 0.3, 0.75]
      ab: [0.01, 0.04, 0.05, 0.02]
    model:
      likelihood:
        traces: {oliver: ab, alberto: o, strangers: 2 * o * ab}
    labels:
      all: {who: burglaries}
      oliver: {name: Oliver, is: Oliver and one unknown person did it}
      alberto: {name: Alberto, is: Alberto and one unknown person did it}
      strangers: {name: two unknowns, is: two unknown people did it}
      traces: {name: O and AB, is: the stains are one O and one AB}
    parts:
      - ask: What is the Bayes factor of the stains for "Oliver and one unknown person" against "two unknown people"?
        answer: BF(oliver vs strangers | traces)
        expect: 5/6
        explanation: With Oliver there, the other burglar must be AB, which has chance {ab}. Two unknown people have chance 2 × {o} × {ab}.
        hints:
          - If Oliver was there, he explains the O stain. What must be true of the other burglar?
          - Two unknown people can leave one stain of each type in two ways, as either could be the O.
        mistakes:
          - id: one-order
            answer: 1 / o
            feedback: That matches counting only one way for two unknown people to leave these stains. Either of them could be the type O.
      - ask: What do the stains do to the odds that Oliver was there?
        choices:
          - text: They raise them
            correct: BF(oliver vs strangers | traces) > 1
            feedback: The odds rise when the Bayes factor is above 1. A matching type alone does not settle that.
          - text: They lower them
            correct: BF(oliver vs strangers | traces) < 1
            feedback: The odds fall when the Bayes factor is below 1, so that two unknown people explain the stains better.
          - text: Nothing at all
            correct: BF(oliver vs strangers | traces) = 1
            feedback: A common type can still be evidence. Only a Bayes factor of exactly 1 changes nothing.
        hints:
          - Whatever the prior odds were, they are multiplied by the Bayes factor.
        explanation: |
          The posterior odds are {BF(oliver vs strangers | traces)} times the prior odds, which is weak
          evidence. Here a match counts in a suspect's favour if more than half of people share his type.
      - ask: By what factor do the stains multiply the odds of "Alberto and one unknown person" against "two unknown people"?
        answer: BF(alberto vs strangers | traces)
        expect: 50
        hints:
          - If Alberto was there, he explains the AB stain. What must be true of the other burglar?
        explanation: Matching the rare stain is strong evidence. But with no prior odds, we cannot say how likely it is that he was there.
        mistakes:
          - id: one-order
            answer: 1 / ab
            feedback: That matches counting only one way for two unknown people to leave these stains. Either of them could be the type AB.

  - id: expert-witness
    kind: concept
    topic: odds
    skills: likelihood-ratio
    source: After David MacKay's view of a jury's task, in MIT 18.05 (Spring 2017); the case is invented
    story: |
      A forensic scientist has compared glass from a suspect's coat with a broken shop window. She
      knows nothing else about the case.
    parts:
      - ask: Which of these can her work alone support?
        choices:
          - text: Such glass is 200 times as likely if he broke it as if he did not
            correct: true
          - text: It is 200 times as likely that he broke the window as that he did not
            feedback: Those are posterior odds. They depend on the rest of the case, which she has not heard.
          - text: There is only 1 chance in 200 that he is innocent of breaking it
            feedback: That is a probability of a hypothesis, so it needs a prior. Does she have one?
        hints:
          - Of prior odds, Bayes factor and posterior odds, which can be measured in a laboratory?
        explanation: An expert can report a likelihood ratio. The prior odds, and so the verdict, are for the jury.
      - ask: |
          An unrelated piece of evidence has a likelihood ratio of 5, and is independent of the glass
          whether or not he is guilty. How should a juror use the 200 and the 5?
        choices:
          - text: Add them, and multiply the prior odds by that
            feedback: Then two useless findings, each with a ratio of 1, would double the odds.
          - text: Multiply the prior odds by each of them
            correct: true
          - text: Multiply them, and take that as the odds
            feedback: That starts every defendant at even odds, however many others could have done it.
          - text: Multiply the prior odds by the larger
            feedback: The weaker finding is still news. Why throw it away?
        hints:
          - Take the findings one at a time. The odds after the first are the starting point for the second.
        explanation: Each independent finding multiplies the odds by its own ratio, so together these multiply the prior odds by 1,000.

  - id: prosecutors-fallacy
    topic: odds
    skills: base-rates
    source: The prosecutor's fallacy; the case and figures are invented
    story: |
      A thief is one of the {others + 1:,} adults on an island, and nothing points to any of them. A
      partial DNA trace is sure to match the thief, and matches an innocent person with probability
      1 in {rarity:,}. One islander is picked at random and tested, and he matches.
    values:
      others: [20000, 50000, 30000]
      rarity: [5000, 2000, 10000]
    model:
      weights: {guilty: 1, innocent: others}
      likelihood:
        match: {guilty: 1, innocent: 1 / rarity}
        no_match: rest
    labels:
      all: {who: islanders}
      guilty: {is: he is the thief, who: guilty islanders, does: are guilty}
      innocent: {is: he is innocent, who: innocent islanders, does: are innocent}
      match: {is: his DNA matches, who: islanders who match, does: match}
      no_match: {is: his DNA does not match, who: islanders who do not match, does: do not match}
    parts:
      - ask: The prosecutor says, "So there is just 1 chance in {rarity:,} that he is innocent." What has she done?
        choices:
          - text: Taken P(match | innocent) for P(innocent | match)
            correct: true
          - text: Taken P(match | guilty) for P(match | innocent)
            feedback: The thief is sure to match. Her figure is not that one.
          - text: Taken the prior P(innocent) for the posterior
            feedback: Before the test he was almost surely innocent. Her figure is not that one.
          - text: Nothing wrong, provided that the test is sound
            feedback: Even with a sound test, how many innocent islanders would you expect to match?
        hints:
          - The 1 in {rarity:,} is a share of which group of people?
        explanation: This swap is the prosecutor's fallacy. It leaves out how many innocent people there are who might match.
      - ask: What are the odds that he is the thief, given the match?
        answer: O(guilty | match)
        hints:
          - Before the test, there is one way for him to be the thief and {others:,} ways for it to be someone else.
        explanation: Besides the thief, about {others / rarity} innocent islanders would match, and he could be any of these people.
      - ask: The defence says, "He is probably innocent even now, so the match is worthless as evidence." Is that fair?
        choices:
          - text: Yes, as his odds of guilt are still below 1
            feedback: That is where the odds ended up. Where did they start?
          - text: No, as it makes his guilt all but certain
            feedback: That is the prosecutor's claim again. Look at the odds you found.
          - text: No, as it has raised his odds a great deal
            correct: true
        hints:
          - Compare the odds before the test with the odds after it.
        explanation: The match multiplied the odds by {rarity:,}. It cannot convict alone, but with other evidence it could well decide the case.

  - id: extraordinary-claim
    kind: board
    topic: odds
    skills: working-backwards
    source: Original; the figures are invented
    story: |
      An astronomer puts the odds that a faint signal comes from a new planet at 1 to {against}. She
      will announce it only when its probability reaches {standard:%}.
    values:
      against: [50, 200, 20, 500]
      standard: [0.95, 0.9, 0.8, 0.99]
    parts:
      - ask: What Bayes factor must her next observations have, to just get her there?
        answer: standard / (1 - standard) * against
        hints:
          - First turn {standard:%} into odds.
          - The prior odds times the factor must equal those odds.
        steps:
          - ask: What are her prior odds of a planet?
            answer: 1 / against
          - ask: What is {standard:%} as odds?
            answer: standard / (1 - standard)
        explanation: |
          She needs odds of {standard / (1 - standard)} to 1, starting from 1 to {against}. The less
          plausible a claim, the stronger the evidence it takes.
        mistakes:
          - id: probability-for-odds
            answer: standard * against
            feedback: That matches aiming for odds of {standard}. The {standard:%} is a probability, so turn it into odds first.
          - id: base-rate-neglect
            answer: standard / (1 - standard)
            feedback: That matches the odds she must reach. It would be the factor only if she began at even odds.
