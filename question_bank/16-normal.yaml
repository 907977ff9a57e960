id: bayes-tutor
title: Normal priors
topics:
  normal:
    title: Normal priors, for a mean
    lesson: |
      Give an unknown a normal prior, and measure it with normal noise of known size. The posterior
      is then normal too. The sums are easiest in **precision**, which is 1 ÷ variance, or 1 ÷ sd².

      1. The data's precision is n ÷ (the variance of one reading), for n readings.
      2. The posterior's precision is the prior's plus the data's.
      3. The posterior's mean averages the prior's mean and the data's, each weighed by its precision.

      Take a prior with mean 10 and sd 2, and one reading of 15 with sd 1. The precisions are 0.25
      and 1, which add to 1.25. The mean is (0.25 × 10 + 1 × 15) ÷ 1.25 = 14, and the variance is
      1 ÷ 1.25 = 0.8. Type that as Normal(14, var=0.8).

      For the chance of being below a point, find z = (point − mean) ÷ sd, and look up Φ(z), the area
      to its left. The area to its right is 1 − Φ(z), which is also Φ(−z).

questions:
  - id: luggage-scale
    topic: normal
    source: Original; the figures are invented
    story: |
      By its feel, your prior for the weight of a suitcase is normal, with mean {felt} kg and sd
      {unsure} kg. A cheap scale shows the true weight plus normal noise, with mean 0 and sd {noise} kg.
      It shows {shown} kg.
    values:
      felt: [15, 17, 16]
      sds:
        - {unsure: 4, noise: 2}
        - {unsure: 2, noise: 0.5}
        - {unsure: 5, noise: 2}
      shown: [23, 24, 22]
    model:
      variables:
        weight: Normal(felt, sd=unsure)
        reading: Normal(weight, sd=noise)
    labels:
      weight: the weight
      reading: {name: the reading, is: "the scale shows {reading} kg"}
    parts:
      - ask: What is the posterior variance of the weight?
        answer: var(weight | reading = shown)
        explanation: It is smaller than the prior's variance and the scale's. Two rough sources together beat either alone.
      - ask: What is the posterior mean of the weight, in kg?
        answer: mean(weight | reading = shown)
        explanation: The scale is more precise than your arm, so the mean lands nearer to the reading.

  - id: blood-pressure
    topic: normal
    source: Original; the figures are invented
    story: |
      A doctor's prior for a patient's true blood pressure is normal, with mean {usual} and sd 10.
      Each reading is normal round the true value with sd {noise}, independently. The patient's
      {n} readings average {average}.
    values:
      usual: [120, 125]
      visit:
        - {n: 4, noise: 8}
        - {n: 9, noise: 12}
        - {n: 4, noise: 12}
        - {n: 5, noise: 15}
      average: [149, 145, 154]
    model:
      variables:
        pressure: Normal(usual, sd=10)
        reading: Normal(pressure, sd=noise)
    data:
      readings: {reading: {n: n, mean: average}}
    labels:
      pressure: the true pressure
      reading: the reading
      readings: {is: "the {n} readings average {average}"}
    parts:
      - ask: What is the posterior distribution of the true pressure?
        answer: distribution(pressure | readings)
        explanation: The average of {n} readings is {n} times as precise as one.

  - id: over-the-limit
    topic: normal
    source: Original; the figures are invented
    story: |
      On a road with a limit of 50, drivers' speeds are normal with mean {typical} and sd 4. A radar
      shows a car's speed plus normal noise, with mean 0 and sd 3. It shows {shown} for one car.

      | z    | 0.25   | 0.5    | 0.75   | 1      | 1.25   | 1.5    |
      |------|--------|--------|--------|--------|--------|--------|
      | Φ(z) | 0.5987 | 0.6915 | 0.7734 | 0.8413 | 0.8944 | 0.9332 |
    values:
      car:
        - {typical: 36, shown: 56}
        - {typical: 41, shown: 56}
        - {typical: 47, shown: 54.5}
        - {typical: 46, shown: 56}
    model:
      variables:
        speed: Normal(typical, sd=4)
        radar: Normal(speed, sd=3)
    labels:
      speed: the car's speed
      radar: {name: the radar's reading, is: "the radar shows {radar}"}
    parts:
      - ask: What is the posterior mean of the car's speed?
        answer: mean(speed | radar = shown)
      - ask: What is the posterior standard deviation?
        answer: sd(speed | radar = shown)
      - ask: What is the probability that the car was over the limit?
        answer: P(speed > 50 | radar = shown)
        guess: true
        explanation: Most cars are slower than this reading, so part of a high reading is probably noise.

  - id: top-of-the-class
    kind: concept
    topic: normal
    skills: weighted-mean
    source: Original; the figures are invented
    story: |
      Pupils' true levels are normal, with mean 60 and sd {spread}. A short quiz gives a pupil's
      level plus normal noise, with mean 0 and sd {noise}. Mina scores 90.
    values:
      sds:
        - {spread: 6, noise: 12}
        - {spread: 12, noise: 6}
        - {spread: 8, noise: 10}
        - {spread: 15, noise: 10}
    parts:
      - ask: Where is the posterior mean of her level?
        choices:
          - text: Between 60 and 75
            correct: noise > spread
            feedback: The mean is nearer to 60 when the prior is more precise than the quiz.
          - text: At exactly 75
            feedback: The plain average is right only if the prior and the quiz are equally precise.
          - text: Between 75 and 90
            correct: noise < spread
            feedback: The mean is nearer to 90 when the quiz is more precise than the prior.
          - text: At exactly 90
            feedback: That trusts the quiz completely. A very high score is partly luck, more often than not.
        hints:
          - The smaller sd has the larger precision, and pulls harder. Which is it?
        explanation: An extreme score is pulled back towards the mean, and the noisier the quiz, the further.
      - ask: Which of these would have made the posterior's sd smaller?
        select: all
        shuffle: true
        choices:
          - text: Averaging two such quizzes
            correct: true
            feedback: That doubles the data's precision.
          - text: A class whose levels vary less
            correct: true
            feedback: That raises the prior's precision.
          - text: A score nearer to the mean of 60
            feedback: The score moves the posterior's mean. It has no part in the precision.
        hints:
          - Write down the posterior's precision. Which numbers are in it?
        explanation: With noise of known size, you can tell how precise you will be before you see the data.
