id: bayes-tutor
title: Two unknowns
topics:
  two-unknowns:
    title: Two unknowns at once
    lesson: |
      With two unknowns, each *pair* of values is a hypothesis. Update the pairs as usual. For one
      unknown alone, add up the pairs that share its value: that is its **marginal** posterior.

      If the two have independent priors and each has its own data, update them separately. To
      compare them, look at their difference, A − B:

      - Its mean is the mean of A less the mean of B.
      - Its variance is the variance of A **plus** that of B. Doubts add, even in a difference.
      - If both are normal, so is the difference. A is the larger when the difference is above 0.

      Say A has mean 10 and sd 3, and B has mean 5 and sd 4. The difference has mean 5 and sd
      √(9 + 16) = 5. So 0 lies one sd below its mean, and P(A > B) = Φ(1) ≈ 0.84.

      To be sure which is better on average is not to be sure which will do better next time.

questions:
  - id: dormice-on-camera
    topic: two-unknowns
    source: Original; the figures are invented
    story: |
      A nest box holds 1, 2 or 3 dormice, each equally likely. Independently, your camera is a good
      one with probability {trust:%}, and otherwise a poor one. In a night, a good camera catches each
      dormouse with probability {sharp}, and a poor one with probability {dull}, independently. Tonight it catches none.
    values:
      trust: [0.6, 0.7, 0.8]
      sharp: [0.8, 0.7]
      dull: [0.2, 0.4]
    model:
      variables:
        dormice: [1, 2, 3]
        camera: {good: trust, poor: rest}
        caught: Binomial(dormice, sharp if camera = good else dull)
    labels:
      dormice: {name: the number of dormice, is: "the number of dormice is {dormice}"}
      camera: the kind of camera
      camera = good: {name: good, is: the camera is good}
      camera = poor: {name: poor, is: the camera is poor}
      caught: {is: "the camera catches {caught}"}
      caught = 0: {name: none caught, is: the camera catches none}
    parts:
      - ask: Before tonight, what was the probability of one dormouse, a good camera, and nothing caught?
        answer: P(dormice = 1 and good and caught = 0)
      - ask: Given that it caught none, what is the probability that the camera is good?
        answer: P(good | caught = 0)
        explanation: You did not need to know the number of dormice. You added over it.

  - id: two-headlines
    topic: two-unknowns
    source: Original; the figures are invented
    story: |
      An editor tries two headlines, each on {readers} readers. Headline A gets {clicks_a} clicks, and
      headline B gets {clicks_b}. The two chances of a click have independent flat priors, Beta(1, 1).
    values:
      readers: [8, 7, 9]
      clicks_a: [5, 6]
      clicks_b: [3, 2]
    model:
      variables:
        A: Beta(1, 1)
        B: Beta(1, 1)
        on_a: Binomial(readers, A)
        on_b: Binomial(readers, B)
    data:
      trial: {on_a: clicks_a, on_b: clicks_b}
    labels:
      A: A's chance of a click
      B: B's chance of a click
      on_a: {is: "A gets {on_a} clicks"}
      on_b: {is: "B gets {on_b} clicks"}
    parts:
      - ask: What is the posterior mean of the difference between the two chances, A − B?
        answer: mean(A - B | trial)
      - ask: What is the posterior standard deviation of that difference?
        answer: sd(A - B | trial)

  - id: two-routes-home
    topic: two-unknowns
    source: Original; the figures are invented
    story: |
      Your posteriors for the average times of two routes home are independent and normal. The ring
      road has mean {slow} minutes and sd {sd_ring}. The bridge has mean {slow - gap} and sd {sd_bridge}.

      | z    | 0.5    | 0.8    | 1      | 1.2    | 1.5    | 2      |
      |------|--------|--------|--------|--------|--------|--------|
      | Φ(z) | 0.6915 | 0.7881 | 0.8413 | 0.8849 | 0.9332 | 0.9772 |
    values:
      slow: [34, 28, 41]
      routes:
        - {sd_ring: 2, sd_bridge: 1.5, gap: 3}
        - {sd_ring: 3, sd_bridge: 4, gap: 4}
        - {sd_ring: 1.2, sd_bridge: 1.6, gap: 3}
        - {sd_ring: 3.2, sd_bridge: 2.4, gap: 2}
    model:
      variables:
        ring: Normal(slow, sd=sd_ring)
        bridge: Normal(slow - gap, sd=sd_bridge)
    labels:
      ring: the ring road's average
      bridge: the bridge's average
    parts:
      - ask: What is the standard deviation of the difference between the two averages?
        answer: sd(ring - bridge)
      - ask: What is the probability that the ring road is the slower on average?
        answer: P(ring - bridge > 0)

  - id: better-team-or-winner
    kind: concept
    topic: two-unknowns
    skills: variances-add
    source: Original; the figures are invented
    story: |
      After many seasons, you are 99% sure that the Rovers score at a higher rate than the Wanderers:
      about 1.6 goals a match against 1.3. Given the rates, their goals are independent Poisson counts.
    parts:
      - ask: About how likely are the Rovers to score more than the Wanderers in their next match?
        shuffle: true
        choices:
          - text: Under a half, as luck and draws loom large
            correct: true
          - text: About 99%, as that is how sure you are
            feedback: The 99% compares the two rates. One match compares two counts, which scatter widely round them.
          - text: About 90%, as one match adds a little doubt
            feedback: A count with mean 1.6 has an sd of about 1.3. Set that beside the gap between the rates.
          - text: Just 1%, as that is all the doubt that is left
            feedback: That is the chance that the Wanderers have the higher rate.
        hints:
          - Suppose that you knew both rates exactly. Would you know the score?
        explanation: With rates of 1.6 and 1.3, the Rovers win about 44% of matches and draw about 24%. More data would not change that.
