id: bayes-tutor
title: Continuous priors
topics:
  densities:
    title: Continuous priors and densities
    lesson: |
      An unknown such as a chance θ can take any value in a range. Our belief is then a curve, the
      **density** f(θ). A probability is an *area* under it, and the whole area is 1. A height
      is not a probability, and may pass 1.

      Areas are integrals. The area under $\theta^n$ from 0 to $t$ is $t^{n+1}/(n+1)$. For the mean,
      integrate θ × f(θ).

      The update table now has one row, for every θ at once. With a flat prior and one success:

          prior   likelihood   numerator   total   posterior
          1       θ            θ           1/2     2θ

      The total is the area under the numerator, and is the chance of the data. Dividing by it
      gives the posterior an area of 1. A failure would have the likelihood 1 − θ.

      Type a formula as on a calculator: `6 theta (1 - theta)`, or `3 theta^2`.

questions:
  - id: charge-left
    topic: densities
    source: Original
    story: |
      You cannot remember how much charge is left in a torch. Your belief about the share $x$ that
      is left has the density $f(x) = \var{power + 1} x^{\var{power}}$, for $x$ from 0 to 1.
    values:
      power: [2, 3, 4]
      point: [0.8, 0.9, 0.7]
    model:
      variables:
        x: {density: x^power, from: 0, to: 1}
    labels:
      x: the share left
    parts:
      - ask: What is the height of the density at $x = {point}$?
        answer: (power + 1) * point^power
        skills: density
        hints:
          - A height needs no integral. Put {point} in the place of $x$.
        explanation: A height above 1 is no trouble. Only areas are probabilities.
      - ask: What is the probability that the share left is below {point}?
        answer: P(x < point)
        steps:
          - ask: Integrating raises the power of $x$ by 1. What is the new power?
            answer: power + 1
          - ask: It also divides by the new power. What number is then left in front?
            answer: 1
      - ask: What is the mean of the share left?
        answer: mean(x)
        steps:
          - ask: Multiply the density by $x$. What is the power of $x$ now?
            answer: power + 1
          - ask: Integrate that. What do you divide by?
            answer: power + 2

  - id: height-is-not-chance
    kind: concept
    topic: densities
    skills: density
    source: Original; the figures are invented
    story: |
      A posterior density for the share θ of a lake's fish that are trout peaks at θ = 0.3, where
      its height is 4. At θ = 0.4 its height is 2.
    parts:
      - ask: Which of these follow?
        select: all
        shuffle: true
        choices:
          - text: The chance that θ is from 0.295 to 0.305 is about 0.04
            correct: true
            feedback: A thin strip's area is about its height times its width, 4 × 0.01.
          - text: θ is about twice as likely to be near 0.3 as near 0.4
            correct: true
            feedback: Thin strips of one width have areas in proportion to their heights.
          - text: There is a slip somewhere, as a height cannot pass 1
            feedback: A narrow curve has to be tall, to have an area of 1.
          - text: The chance that θ is exactly 0.3 is 4 in 100
            feedback: A single point is a strip with no width, so its probability is 0.
        hints:
          - For each one, draw the strip under the curve that it speaks of. What is that strip's area?
        explanation: A density is probability per unit of θ. It becomes a probability only when multiplied by a width.

  - id: new-goalkeeper
    topic: densities
    source: Original
    story: |
      A goalkeeper saves each penalty with an unknown chance θ, independently given θ. Your prior is
      flat from 0 to 1. She faces {faced} penalties, and saves them all.
    values:
      faced: [3, 2, 4]
      level: [0.6, 0.7, 0.8]
    model:
      variables:
        theta: {density: 1, from: 0, to: 1}
        saves: Binomial(faced, theta)
    data:
      trial: {saves: faced}
    labels:
      theta: her chance of a save
      saves: {is: "she saves {saves}"}
      trial: {is: "she saves all {faced}"}
    parts:
      - ask: Before she began, what was the probability that she would save all {faced}?
        answer: P(trial)
        steps:
          - ask: In prior × likelihood, what is the power of θ?
            answer: faced
          - ask: Integrate that. What do you divide by?
            answer: faced + 1
        explanation: This is the total of the update table, the area under prior × likelihood.
      - ask: What is the posterior density of θ?
        answer: density(theta | trial)
        steps:
          - ask: In prior × likelihood, what is the power of θ?
            answer: faced
          - ask: What is the area under prior × likelihood, which you must divide it by?
            answer: 1 / (faced + 1)
        skills: posterior-density
      - ask: What is the posterior probability that θ is above {level}?
        answer: P(theta > level | trial)

  - id: grafting-apples
    topic: densities
    source: Original
    story: |
      A gardener's grafts take with an unknown chance θ, independently given θ. She is hopeful, so
      her prior density is $f(\theta) = \var{power + 1} \theta^{\var{power}}$, from 0 to 1. Her first
      graft fails.
    values:
      power: [2, 3, 4]
      level: [0.5, 0.6]
    model:
      variables:
        theta: {density: theta^power, from: 0, to: 1}
        takes: Bernoulli(theta)
    labels:
      theta: the chance that a graft takes
      takes: {is: the graft takes}
      not takes: {is: the graft fails}
    parts:
      - ask: What is the posterior density of θ?
        answer: density(theta | not takes)
        steps:
          - ask: Multiply out prior × likelihood. What is the area under its first term, from 0 to 1?
            answer: 1
          - ask: What area does its second term take away?
            answer: (power + 1) / (power + 2)
          - ask: So what is the total, which you must divide by?
            answer: 1 / (power + 2)
        skills: posterior-density
      - ask: What is the posterior probability that θ is below {level}?
        answer: P(theta < level | not takes)
        explanation: Before the failure it was {P(theta < level):%}.

  - id: ferry-gap
    topic: densities
    source: Original; the figures are invented
    story: |
      A ferry leaves every θ minutes, and your prior for θ is flat from 10 to {longest}. You turn up
      at a random moment, so your wait is uniform from 0 to θ: its density is 1/θ in that range, and 0
      outside it. You wait {waited} minutes.

      The area under 1/θ from $a$ to $b$ is $\ln(b/a)$.
    values:
      longest: [60, 50, 80]
      waited: [20, 15, 25]
      asked: [30, 40]
    model:
      variables:
        theta: Uniform(10, longest)
        wait: Uniform(0, theta)
    labels:
      theta: the gap between ferries
      wait: {name: the wait, is: "you wait {wait} minutes"}
    parts:
      - ask: What shape is the posterior density of θ?
        skills: posterior-density
        shuffle: true
        choices:
          - text: Zero up to {waited}, and falling after that
            correct: true
          - text: Zero up to {waited}, and flat after that
            feedback: The longer gaps are all possible. But does each make this very wait equally likely?
          - text: Rising to a peak at {2 * waited}, and then falling
            feedback: Your wait would be the average one for that gap. But the likelihood is 1/θ, which has no peak there.
          - text: Falling all the way from 10 to {longest}
            feedback: Could you have waited {waited} minutes if the ferries were 10 minutes apart?
        hints:
          - Multiply the flat prior by the likelihood of your wait. For which gaps is that likelihood 0?
        explanation: A gap shorter than your wait is ruled out. A long one spreads its chance over more waits, so it fits less well.
      - ask: What is the posterior probability that θ is below {asked}?
        answer: P(theta < asked | wait = waited)
