title: One of each form
questions:
  - id: dice
    story: A die of 4, 6, 8, 12 or 20 sides is picked at random, and shows a 5.
    model:
      hypotheses: {sides: [4, 6, 8, 12, 20]}
      prior: uniform
      outcomes: {roll: {from: 1, to: 20}}
      likelihood:
        roll: 1/sides if roll <= sides else 0
    labels:
      sides: {is: "the die has {sides} sides"}
      roll: {is: "the roll is {roll}"}
    parts:
      - ask: How likely is it that the die has 6 sides?
        answer: P(sides = 6 | roll = 5)
        expect: 20/51
      - ask: Give the whole posterior.
        answer: distribution(sides | roll = 5)

  - id: grid
    story: A coin's bias is one of 0, 0.01, … 1, all equally likely. It lands heads 3 times in 3.
    model:
      hypotheses: {bias: {from: 0, to: 1, step: 0.01}}
      prior: uniform            # or, say, weights: bias * (1 - bias)
      likelihood: {heads: bias, tails: rest}
    data:
      D: {heads: 3}
    parts:
      - ask: How likely is it that the bias is above a half?
        answer: P(bias > 0.5 | D)
        expect: 0.93626
      - ask: What is the posterior mean?
        answer: mean(bias | D)
        expect: 0.80397
      - ask: Give the equal-tailed 90% credible interval.
        answer: interval(bias, 90% | D)
        expect: [0.48, 0.99]

  - id: urns
    story: One urn holds 3 red and 1 blue, the other 2 and 2. You pick one and take out two reds.
    model:
      prior: [first, second]
      without_replacement:
        red: {first: 3, second: 2}
        blue: {first: 1, second: 2}
    parts:
      - ask: How likely is it that you picked the first urn?
        answer: P(first | red, red)
        expect: 3/4
        allow: added-factors

  - id: factors
    story: The odds of guilt start at 1 to 4. Fibres have a Bayes factor of 3, and a witness 4.
    model:
      prior: {guilty: 1:4, innocent: rest}
      factors: {fibres: 3, witness: 4}
    parts:
      - ask: How likely is guilt now?
        answer: P(guilty | fibres, witness)
        expect: 3/4

  - id: total-given
    story: It rains on 10% of days. Dawn is grey on 60% of rainy days, and on 15% of all days.
    model:
      prior: {rain: 10%, dry: rest}
      likelihood:
        grey: {rain: 60%}
      total: {grey: 15%}
    parts:
      - ask: Dawn is grey. How likely is rain?
        answer: P(rain | grey)
        expect: 2/5

  - id: several-draws
    story: Three coins land heads with probability 0.5, 0.6 and 0.9. You pick one and toss a head.
    model:
      prior: [A, B, C]
      likelihood:
        heads: {A: 0.5, B: 0.6, C: 0.9}
        tails: rest
    parts:
      - ask: Fill in the update table.
        table: heads
      - ask: How likely are two more heads?
        answer: P(2 heads | heads)
        expect: 107/200
      - ask: How likely are at least 2 heads in the next 3 tosses?
        answer: P(at least 2 heads in 3 | heads)
      - ask: Give the distribution of the number of heads in the next 2 tosses.
        answer: distribution(heads in 2 | heads)

  - id: two-stages
    story: |
      A tin holds two fair coins and a bent one; a jar holds one fair and three bent. A bent coin
      lands heads 90% of the time. You pick a container, then a coin, and toss a head.
    model:
      prior: [tin, jar]
      then:
        tin: [fair, fair, bent]
        jar: {fair: 1/4, bent: rest}
      likelihood:
        heads: {fair: 0.5, bent: 0.9}
        tails: rest
    parts:
      - ask: How likely is it that you picked the tin?
        answer: P(tin | heads)
      - ask: How likely is it that the coin is bent?
        answer: P(bent | heads)

  - id: backwards-and-decisions
    story: |
      A disease affects {prevalence:%} of people. A test flags 98% of the sick and 5% of the
      healthy. Treating a healthy person loses 1; leaving a sick one untreated loses 20.
    values: {prevalence: 0.005}
    model:
      prior: {sick: prevalence, healthy: rest}
      likelihood:
        positive: {sick: 98%, healthy: 5%}
      losses:
        treat: {sick: 0, healthy: 1}
        wait: {sick: 20, healthy: 0}
    parts:
      - ask: How many positives in a row make the disease 95% likely?
        answer: smallest n where P(sick | n positive) >= 95%
        expect: 3
      - ask: At what prevalence would one positive make it 50% likely?
        answer: prevalence where P(sick | positive) = 50%
        as: probability
      - ask: After one positive, what is the expected loss of waiting?
        answer: loss(wait | positive)
      - ask: Which action is best then?
        answer: best(action | positive)
