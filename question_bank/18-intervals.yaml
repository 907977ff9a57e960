id: bayes-tutor
title: Credible intervals
topics:
  intervals:
    title: Credible intervals from a density
    lesson: |
      A 90% credible interval holds 90% of the posterior's area. The **equal-tailed** one leaves 5%
      on each side, so it runs from the 5% point to the 95% point.

      The cumulative function F(t) is the area to the left of t. The area between two points is the
      difference of their F. For the 5% point, solve F(t) = 0.05. If F(t) = t², that is √0.05 ≈ 0.224.

      For a normal posterior, the interval is mean ± z × sd:

          level   80%     90%     95%     99%
          z       1.282   1.645   1.960   2.576

      The **shortest** interval takes the values of highest density first, so it is also called the
      highest posterior density (HPD) interval. For one symmetric peak the two are the same. For
      a lopsided posterior the shortest one shifts towards the peak, and if the peak is at an end of
      the range, it starts from that end.

questions:
  - id: depth-of-a-well
    topic: intervals
    source: Original; the figures are invented
    story: |
      After a survey, a driller's posterior for the depth of water is normal, with mean {centre} m and
      variance {spread^2}. For a standard normal, 80% of the area lies within 1.282 of 0, 90% within
      1.645, and 95% within 1.960.
    values:
      centre: [42, 35, 58]
      spread: [3, 4, 5]
      level: [0.95, 0.9, 0.8]
    model:
      variables:
        depth: Normal(centre, var=spread^2)
    labels:
      depth: the depth
    parts:
      - ask: Give the two ends of the equal-tailed {level:%} credible interval, in metres.
        answer: interval(depth, level)

  - id: reading-the-cumulative
    topic: intervals
    source: Original; the figures are invented
    story: |
      After a poll, the posterior for the share of a town that wants a car-free square is
      Beta({a}, {b}). Software gives its cumulative function F.

      | t    | 0.4 | 0.5 | 0.6 | 0.7 |
      |------|-----|-----|-----|-----|
      | F(t) | {up_to_4:.4f} | {up_to_5:.4f} | {up_to_6:.4f} | {up_to_7:.4f} |
    values:
      poll:
        - {a: 14, b: 10, up_to_4: 0.0349, up_to_5: 0.2024, up_to_6: 0.5562, up_to_7: 0.8799}
        - {a: 12, b: 11, up_to_4: 0.1207, up_to_5: 0.4159, up_to_6: 0.7720, up_to_7: 0.9613}
        - {a: 9, b: 7, up_to_4: 0.0950, up_to_5: 0.3036, up_to_6: 0.6098, up_to_7: 0.8689}
        - {a: 16, b: 13, up_to_4: 0.0499, up_to_5: 0.2858, up_to_6: 0.6950, up_to_7: 0.9509}
      low: [0.4, 0.5]
    model:
      variables:
        share: Beta(a, b)
    labels:
      share: the share in favour
    parts:
      - ask: What is the probability that more than half of the town is in favour?
        answer: P(share > 0.5)
      - ask: What probability does the interval from {low} to 0.7 hold?
        answer: P(low < share < 0.7)

  - id: every-seal-held
    topic: intervals
    source: Original; the figures are invented
    story: |
      All {tested} seals in a pressure test hold. From a flat prior, the posterior for the chance θ that
      a seal holds is Beta({tested + 1}, 1). Its density rises all the way to θ = 1, and its cumulative
      function is $F(t) = t^{\var{tested + 1}}$.
    values:
      tested: [5, 4, 7, 9]
      level: [0.9, 0.8]
    model:
      variables:
        theta: Beta(tested + 1, 1)
    labels:
      theta: the chance that a seal holds
    parts:
      - ask: What is the posterior median of θ?
        answer: median(theta)
      - ask: Give the two ends of the equal-tailed {level:%} credible interval.
        answer: interval(theta, level)
      - ask: Give the two ends of the shortest {level:%} credible interval.
        answer: hpd(theta, level)
        explanation: The equal-tailed interval left out the values next to 1, which have the highest density of all.

  - id: two-kinds-of-interval
    kind: concept
    topic: intervals
    skills: shortest
    source: Original
    story: |
      A posterior for the size of an insurance claim rises steeply from 0 to one peak, and then falls
      slowly in a long tail to the right. You work out both its equal-tailed 90% interval and its
      shortest 90% interval.
    parts:
      - ask: Which of these are true of the shortest one?
        select: all
        shuffle: true
        choices:
          - text: The density is equally high at its two ends
            correct: true
            feedback: If one end were higher, sliding the interval that way would let it shrink.
          - text: It lies to the left of the equal-tailed one
            correct: true
            feedback: It gives up a long, low stretch on the right for a short, high one on the left.
          - text: It leaves 5% of the area on each side
            feedback: That is the equal-tailed one. The shortest leaves more in the long tail.
          - text: It holds less probability than the other
            feedback: Both hold 90%. They differ in where they take it from.
        hints:
          - Sketch the curve, and lower a level line across it until 90% of the area lies between the crossings.
        explanation: The shortest interval keeps the highest densities. Equal tails are easier to work out, but take in more of the long tail.

  - id: mean-or-next-tree
    topic: intervals
    source: Original; the figures are invented
    story: |
      A forester's posterior for the mean height of a plantation's trees is normal, with mean
      {centre} m and sd {unsure} m. Single trees are normal round that mean, with sd {scatter} m. For a
      standard normal, 95% of the area lies within 1.960 of 0.
    values:
      centre: [18, 22, 15]
      sds:
        - {unsure: 1, scatter: 2.4}
        - {unsure: 0.7, scatter: 2.4}
        - {unsure: 0.8, scatter: 1.5}
    model:
      variables:
        average: Normal(centre, sd=unsure)
        height: Normal(average, sd=scatter)
    labels:
      average: the mean height
      height: the height of one tree
    parts:
      - ask: Give the two ends of the equal-tailed 95% interval for the mean height.
        answer: interval(average, 95%)
      - ask: Give the two ends of the equal-tailed 95% interval for the height of one tree, picked at random.
        answer: interval(height, 95%)
        explanation: This is a prediction interval. The first interval is about the mean, and holds far fewer than 95% of the trees.
