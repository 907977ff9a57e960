id: bayes-tutor
title: Gamma priors
topics:
  gamma:
    title: Gamma priors, for a rate
    lesson: |
      For an unknown rate θ, such as calls an hour, the conjugate prior is a **gamma**. It has two
      parameters, a shape $a$ and a rate $b$, and its density is in proportion to
      $$\theta^{a-1} e^{-b\theta}$$
      Think of it as having seen $a$ events in $b$ hours.

      To update, **add the events to the shape, and the time watched to the rate**. That time is
      called the exposure. The rule serves for Poisson counts, and also for exponential waits,
      where each wait ends in one event.

      Gamma(3, rate=2), after 10 calls in 4 hours, becomes Gamma(13, rate=6). Type it just so.

          mean       a ÷ b
          mode       (a − 1) ÷ b, if a is at least 1
          variance   a ÷ b²

      Some books give a *scale* in place of $b$. It is 1 ÷ $b$, so turn it over before you update.

questions:
  - id: otter-camera
    topic: gamma
    source: Original; the figures are invented
    story: |
      The number of otters that pass a camera in a night is Poisson, with an unknown mean. Your prior
      for that mean is a gamma with shape {a} and rate {b}. Three nights bring {one}, {two} and
      {three} otters.
    values:
      a: [6, 5, 7]
      b: [2, 4]
      nights:
        - {one: 5, two: 2, three: 7}
        - {one: 4, two: 6, three: 6}
        - {one: 8, two: 0, three: 5}
    model:
      variables:
        nightly: Gamma(a, rate=b)
        otters: Poisson(nightly)
    data:
      counts: {otters: [one, two, three]}
    labels:
      nightly: the nightly rate of otters
      otters: {is: "{otters} otters pass"}
      counts: {is: "the three nights bring {one}, {two} and {three} otters"}
    parts:
      - ask: What is the prior mean of the nightly rate?
        answer: mean(nightly)
      - ask: What is the posterior distribution of the nightly rate?
        answer: distribution(nightly | counts)
      - ask: What is its posterior mean?
        answer: mean(nightly | counts)

  - id: potholes
    topic: gamma
    source: Original; the figures are invented
    story: |
      Potholes occur along a road as Poisson counts, at an unknown rate per km. An engineer's prior
      for that rate is a gamma with shape {a} and **scale** {scale}. She surveys {km} km, and finds
      {found} potholes.
    values:
      a: [3, 4, 2]
      scale: [0.5, 0.25]
      km: [6, 8, 5]
      found: [21, 17, 26]
    model:
      variables:
        frequency: Gamma(a, scale=scale)
        holes: Poisson(km * frequency)
    data:
      survey: {holes: found}
    labels:
      frequency: the rate of potholes
      holes: {is: "she finds {holes} potholes"}
      survey: {is: "she finds {found} potholes in {km} km"}
    parts:
      - ask: What is the posterior distribution of the rate per km?
        answer: distribution(frequency | survey)
        explanation: The exposure need not be a time. Here it is the length of road.
      - ask: What is the posterior standard deviation of the rate?
        answer: sd(frequency | survey)

  - id: pump-breakdowns
    topic: gamma
    source: Original; the figures are invented
    story: |
      The time that a pump runs before it breaks down is exponential, with an unknown rate of
      breakdowns a year. Your prior for that rate is a gamma with shape {a} and rate {b}. Three
      pumps run for {one}, {two} and {three} years before they break down.
    values:
      a: [2, 4, 5]
      b: [4, 6]
      lives:
        - {one: 1.5, two: 4, three: 2.5}
        - {one: 3, two: 0.5, three: 6.5}
        - {one: 5, two: 2.5, three: 4.5}
    model:
      variables:
        yearly: Gamma(a, rate=b)
        life: Exponential(rate=yearly)
    data:
      runs: {life: [one, two, three]}
    labels:
      yearly: the rate of breakdowns
      life: {name: the running time, is: "a pump runs for {life} years"}
      runs: {is: "the pumps run for {one}, {two} and {three} years"}
    parts:
      - ask: What is the posterior distribution of the rate of breakdowns?
        answer: distribution(yearly | runs)
        explanation: With waits, the number of observations goes to the shape and their total to the rate. With counts it is the reverse.
      - ask: What is the posterior mode of that rate?
        answer: mode(yearly | runs)

  - id: quiet-junction
    kind: concept
    topic: gamma
    skills: gamma-update
    source: Original; the figures are invented
    story: |
      Crashes at a junction are Poisson, at an unknown rate a year. The council's prior for that rate
      is a gamma with shape {a} and rate {b}. Then {years} years pass with no crash at all.
    values:
      a: [6, 8, 9]
      b: [2, 5]
      years: [3, 4]
    parts:
      - ask: What is the posterior?
        shuffle: true
        choices:
          - text: Shape {a} and rate {b + years}
            correct: true
          - text: Shape {a + years} and rate {b}
            feedback: The shape counts events. The years are the exposure.
          - text: Shape {a} and rate {b}, as before
            feedback: Quiet years are data too. Would a high rate have expected them?
          - text: Shape {a} and rate {b + 1}
            feedback: That adds one observation. What is added is its length, in the rate's own unit.
        hints:
          - How many events were there, and how long was the junction watched?
        explanation: Nothing is added to the shape, but the exposure grows. So the mean falls from {a / b} to {a}/{b + years}.
