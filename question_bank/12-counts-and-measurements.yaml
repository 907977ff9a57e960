id: bayes-tutor
title: Counts and measurements
topics:
  counts-and-measurements:
    title: Counts and measurements as data
    lesson: |
      The update table works for any data. Only the likelihood column needs a new formula.

      **A count** of events that come independently, at a steady rate, is Poisson. If the mean
      count is $m$, the chance of exactly $k$ is
      $$e^{-m} m^k / k!$$
      With a mean of 2, the chance of 3 is $e^{-2}$ × 8 ÷ 6 ≈ 0.18. Twice the time has twice the mean.

      **A measurement** often follows a normal curve, with a mean $m$ and a standard deviation (sd).
      No exact value has any probability, so the likelihood of $x$ is the curve's height there, its density:
      $$e^{-(x - m)^2/(2v)} / \sqrt{2 \pi v}$$
      Here $v$ is the variance, which is the square of the sd.

      For several independent observations, multiply their likelihoods. A factor that is the same in
      every row, such as $k!$, cancels from the posterior.

questions:
  - id: meteor-watch
    topic: counts-and-measurements
    source: Original; the figures are invented
    story: |
      There is a {chance:%} chance that a meteor shower peaks tonight. The number of meteors that
      you see in an hour is Poisson, with mean {busy} in a shower and {calm} on an ordinary night.
    values:
      chance: [0.3, 0.2, 0.4]
      busy: [5, 6]
      calm: [2, 1.5]
      seen: [4, 3]
    model:
      variables:
        night: {shower: chance, ordinary: rest}
        meteors: Poisson(busy if night = shower else calm)
    labels:
      night: the kind of night
      night = shower: {name: shower, is: there is a shower}
      night = ordinary: {name: ordinary, is: it is an ordinary night}
      meteors: {is: "the hour's count is {meteors}"}
    parts:
      - ask: If there is a shower, what is the probability of exactly {seen} meteors in an hour?
        answer: P(meteors = seen | shower)
      - ask: You watch for an hour and see {seen}. What is the probability that there is a shower?
        answer: P(shower | meteors = seen)

  - id: who-typed-it
    topic: counts-and-measurements
    source: Original; the figures are invented
    story: |
      A trainee types {share:%} of an office's reports, and a clerk types the rest. The typos on
      a page are Poisson, with mean {sloppy} for the trainee and {careful} for the clerk. Pages are
      independent, given the typist. A report's three pages have {one}, {two} and {three} typos.
    values:
      share: [0.2, 0.25, 0.1]
      means:
        - {sloppy: 3, careful: 1.5}
        - {sloppy: 4, careful: 2}
      pages:
        - {one: 4, two: 2, three: 3}
        - {one: 3, two: 5, three: 2}
        - {one: 2, two: 0, three: 6}
    model:
      variables:
        typist: {trainee: share, clerk: rest}
        typos: Poisson(sloppy if typist = trainee else careful)
    data:
      report: {typos: [one, two, three]}
    labels:
      typist: the typist
      typist = trainee: {name: trainee, is: the trainee typed it}
      typist = clerk: {name: clerk, is: the clerk typed it}
      typos: page's count
      report: {is: "the pages have {one}, {two} and {three} typos"}
    parts:
      - ask: What is the Bayes factor of these pages, for the trainee against the clerk?
        answer: BF(trainee vs clerk | report)
        explanation: The factorials cancel, so only the number of pages and the total of {one + two + three} typos matter.
      - ask: What is the probability that the trainee typed the report?
        answer: P(trainee | report)

  - id: whose-egg
    topic: counts-and-measurements
    source: Original; the figures are invented
    story: |
      On a farm, {ducks:%} of the eggs are duck eggs, and the rest are hen eggs. Weights are normal
      with sd {spread} g. The mean is 70 g for a duck egg and 60 g for a hen egg. You pick an
      egg at random, and it weighs {grams} g.
    values:
      ducks: [0.2, 0.3, 0.15]
      spread: [5, 4]
      grams: [67, 66, 68]
    model:
      variables:
        bird: {duck: ducks, hen: rest}
        weight: Normal(70 if bird = duck else 60, sd=spread)
    labels:
      bird: the kind of egg
      bird = duck: {name: duck, is: it is a duck egg}
      bird = hen: {name: hen, is: it is a hen egg}
      weight: {name: the weight, is: "the weight is {weight} g"}
    parts:
      - ask: What is the likelihood for a duck egg, that is, the height of its normal curve at {grams} g?
        answer: density(weight = grams | duck)
      - ask: What is the probability that it is a duck egg?
        answer: P(duck | weight = grams)
        explanation: The weight is nearer to a duck's mean, but hen eggs are more common. Both count.

  - id: dead-on-the-mark
    kind: concept
    topic: counts-and-measurements
    skills: density
    source: Original; the figures are invented
    story: |
      Two machines fill equal numbers of jars. Both give normal weights with mean 500 g. The new
      one has an sd of 1 g, and the old one an sd of {wide} g. A jar weighs 500.0 g.
    values:
      wide: [4, 3, 5]
    parts:
      - ask: Which machine does that weight point to?
        shuffle: true
        choices:
          - text: The new one, as its curve is higher there
            correct: true
          - text: The old one, as its curve covers more weights
            feedback: Both curves have an area of 1. What does spreading out do to a curve's height?
          - text: Neither, as the weight is at both of the means
            feedback: The top of the formula is 1 for both. But it also has the spread underneath, and here that does not cancel.
          - text: Neither, as an exact weight has probability 0
            feedback: Any scale rounds, so a reading is a thin strip. Its chance is in proportion to the curve's height.
        hints:
          - Sketch both curves with the same area. Which is taller in the middle?
        explanation: At the mean the density is 1 ÷ (sd × √(2π)), so the Bayes factor is {wide} for the new machine.
