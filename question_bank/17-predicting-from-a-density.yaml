id: bayes-tutor
title: Predicting from a density
topics:
  continuous-prediction:
    title: Predicting from a continuous posterior
    lesson: |
      To predict, let every value of the unknown make its own prediction, and average them by the
      posterior. The conjugate families have short cuts.

      - **Beta(a, b).** The next try succeeds with chance a ÷ (a + b), the mean. For a run of tries, update after each and multiply. From Beta(2, 3), two successes have chance 2/5 × 3/6.
      - **Gamma, with shape a and rate b.** The mean count in a further time t is t × a ÷ b. The chance of no event in that time is (b ÷ (b + t))^a.
      - **Normal.** The next reading is normal, round the posterior's mean. Its variance is the posterior's variance plus that of one reading.

      A new result is uncertain twice over: we do not know the unknown, and the result would
      scatter even if we did. To plug in one best estimate forgets the first of these, and makes a
      prediction too sure of itself.

questions:
  - id: sourdough
    topic: continuous-prediction
    source: Original; the figures are invented
    story: |
      A baker's prior for the chance that a loaf rises well is Beta({a}, {b}). Loaves are
      independent, given that chance. Of her first {baked} loaves, {good} rise well.
    values:
      a: [2, 1]
      b: [2, 3]
      batch:
        - {baked: 5, good: 4}
        - {baked: 4, good: 3}
        - {baked: 6, good: 2}
    model:
      variables:
        chance: Beta(a, b)
        risen: Binomial(baked, chance)
        rises: Bernoulli(chance)
        pair: Binomial(2, chance)
    data:
      so_far: {risen: good}
    labels:
      chance: the chance of rising well
      risen: {is: "{risen} loaves rise well"}
      so_far: {name: "{good} of {baked}", is: "{good} of the first {baked} loaves rise well"}
      rises: {is: the next loaf rises well}
      not rises: {is: the next loaf does not rise well}
      pair: {is: "{pair} of the next two loaves rise well"}
      pair = 2: {name: both rise, is: the next two loaves both rise well}
    parts:
      - ask: What is the probability that her next loaf rises well?
        answer: P(rises | so_far)
      - ask: What is the probability that her next two loaves both rise well?
        answer: P(pair = 2 | so_far)
        explanation: It is more than the square of the last answer. If the first rises, that is good news about the second.

  - id: night-shift
    topic: continuous-prediction
    source: Original; the figures are invented
    story: |
      A vet's emergency calls are Poisson, at an unknown rate a night. Her prior for that rate is a
      gamma with shape 2 and rate {b}. Her first {nights} nights bring {total} calls in all. She is now on
      call for a weekend of two nights.
    values:
      b: [1, 2]
      nights: [7, 6, 9]
      total: [4, 3, 5]
    model:
      variables:
        nightly: Gamma(2, rate=b)
        calls: Poisson(nightly)
        weekend: Poisson(2 * nightly)
    data:
      so_far: {calls: {n: nights, total: total}}
    labels:
      nightly: the nightly rate of calls
      calls: the number of calls in a night
      weekend: {name: the weekend's count of calls, is: "the weekend brings {weekend} calls"}
      weekend = 0: {name: no calls, is: the weekend brings no calls}
      so_far: {name: data, is: "{nights} nights bring {total} calls"}
    parts:
      - ask: What is the mean number of calls that she should predict for the weekend?
        answer: mean(weekend | so_far)
      - ask: What is the probability that the weekend brings no calls?
        answer: P(weekend = 0 | so_far)

  - id: next-lap
    topic: continuous-prediction
    source: Original; the figures are invented
    story: |
      After some trials, a coach's posterior for a runner's true average lap is normal, with mean
      {average} seconds and sd {unsure}. Single laps are normal round that true average, with sd
      {scatter}.

      | z    | 0.5    | 1      | 1.5    | 2      | 2.5    |
      |------|--------|--------|--------|--------|--------|
      | Φ(z) | 0.6915 | 0.8413 | 0.9332 | 0.9772 | 0.9938 |
    values:
      average: [72, 68, 75]
      sds:
        - {unsure: 1.2, scatter: 1.6, faster: 3}
        - {unsure: 1.5, scatter: 2, faster: 2.5}
        - {unsure: 2.4, scatter: 3.2, faster: 2}
        - {unsure: 1.8, scatter: 2.4, faster: 4.5}
    model:
      variables:
        pace: Normal(average, sd=unsure)
        lap: Normal(pace, sd=scatter)
    labels:
      pace: her true average
      lap: {name: her next lap, is: "her next lap is {lap} seconds"}
    parts:
      - ask: What is the standard deviation of his prediction for her next lap?
        answer: sd(lap)
      - ask: What is the probability that her next lap takes under {average - faster} seconds?
        answer: P(lap < average - faster)

  - id: more-data-same-scatter
    kind: concept
    topic: continuous-prediction
    skills: next-variance
    source: Original; the figures are invented
    story: |
      A dairy's cheeses have normal weights, with an unknown mean and a known sd of {scatter} g.
      The dairy starts from a normal prior for the mean, and weighs ten thousand of them.
    values:
      scatter: [20, 30, 50]
    parts:
      - ask: About what is the sd of its prediction for the next cheese?
        shuffle: true
        choices:
          - text: A little over {scatter} g
            correct: true
          - text: A little under {scatter} g
            feedback: Even with the mean known exactly, cheeses would scatter by {scatter} g. Can doubt reduce that?
          - text: About {scatter / 100} g
            feedback: That is the posterior's sd, which is about the mean of all cheeses. One cheese has its own scatter too.
          - text: About {2 * scatter} g
            feedback: There are two sources of doubt, but they are far from equal after so much data.
        hints:
          - The prediction's variance has two parts. Which of them does data shrink?
        explanation: Data removes doubt about the mean. It does nothing to the differences between cheeses.

  - id: every-day-so-far
    topic: continuous-prediction
    source: Laplace's rule of succession; the story is invented
    story: |
      A heron has come to your pond on each of the {days} days since you dug it. Before that, your
      prior for its daily chance of coming was flat, Beta(1, 1). Days are independent, given that chance.
    values:
      days: [5, 4, 6, 3]
    model:
      variables:
        chance: Beta(1, 1)
        visits: Binomial(days, chance)
        comes: Bernoulli(chance)
        more: Binomial(days + 2, chance)
    data:
      so_far: {visits: days}
    labels:
      chance: the heron's daily chance
      visits: {is: "it comes on {visits} days"}
      so_far: {name: "{days} of {days}", is: "it comes on all of the first {days} days"}
      comes: {is: it comes tomorrow}
      not comes: {is: it stays away tomorrow}
      more: {name: the number of visits, is: "it comes on {more} of the next {days + 2} days"}
    parts:
      - ask: What is the probability that it comes tomorrow?
        answer: P(comes | so_far)
      - ask: What is the probability that it comes on every one of the next {days + 2} days?
        answer: P(more = days + 2 | so_far)
        guess: true
        explanation: Nearly all of the product cancels. However long a perfect run is, the chance of about as long a run again is only about a half.
