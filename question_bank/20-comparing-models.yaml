id: bayes-tutor
title: Comparing models
topics:
  comparing-models:
    title: Comparing models, and mixtures
    lesson: |
      A whole model can be a hypothesis: "the coin is fair" against "its bias could be anything".
      A model's likelihood is the chance that it gave the data beforehand, *averaged over its own
      prior*. This is its **marginal likelihood**. The ratio of two is a Bayes factor.

      With a flat prior on a chance, each count from 0 to n successes has probability 1 ÷ (n + 1).
      For 2 heads in 4 tosses that is 1/5, while a fair coin gives 6/16. The Bayes factor for fair is
      15/8. A model that allows anything spreads its bets, and loses to a sharp one that fits.

      A **mixture** prior is a weighted blend of models. Data changes two things:

      1. Each model's own unknown is updated, as if that model were true.
      2. The weights are updated in an ordinary table, with the marginal likelihoods.

      To predict, average the models' predictions by the *new* weights.

questions:
  - id: tea-taster
    topic: comparing-models
    source: After Fisher's lady tasting tea; the figures are invented
    story: |
      A friend says that she can tell two teas apart. Either she is guessing, and gets each cup right
      with chance 1/2, or she is sensing something, and her chance has a flat prior from 0 to 1. You
      are {doubt:%} sure that she is guessing. She gets {right} of {cups} cups right.
    values:
      doubt: [0.8, 0.9, 0.7]
      test:
        - {cups: 8, right: 7}
        - {cups: 10, right: 9}
        - {cups: 10, right: 8}
        - {cups: 7, right: 6}
    model:
      variables:
        friend: {guessing: doubt, sensing: rest}
        chance:
          when:
            friend = guessing: 0.5
            else: Uniform(0, 1)
        score: Binomial(cups, chance)
    labels:
      friend: the model
      friend = guessing: {name: guessing, is: she is guessing}
      friend = sensing: {name: sensing, is: she is sensing something}
      chance: her chance of being right
      score: {is: "she gets {score} right"}
    parts:
      - ask: If she is guessing, what is the probability of exactly that score?
        answer: P(score = right | guessing)
      - ask: If she is sensing something, what is the probability of exactly that score?
        answer: P(score = right | sensing)
      - ask: What is the posterior probability that she is guessing?
        answer: P(guessing | score = right)

  - id: spun-penny
    topic: comparing-models
    source: After the Belgian euro in David MacKay's "Information Theory, Inference, and Learning Algorithms"; the figures are invented
    story: |
      You spin a penny {spins} times, and get {seen} heads. One model says that it is fair. Another
      says that it is biased, with a flat prior from 0 to 1 for its chance of heads.
    values:
      run:
        - {spins: 20, seen: 13}
        - {spins: 30, seen: 19}
        - {spins: 16, seen: 10}
        - {spins: 24, seen: 15}
    model:
      variables:
        penny: [fair, biased]
        chance:
          when:
            penny = fair: 0.5
            else: Uniform(0, 1)
        heads: Binomial(spins, chance)
    labels:
      penny: the model
      penny = fair: {name: fair, is: the penny is fair}
      penny = biased: {name: biased, is: the penny is biased}
      chance: the chance of heads
      heads: {is: "you get {heads} heads"}
    parts:
      - ask: What is the Bayes factor for fair against biased?
        answer: BF(fair vs biased | heads = seen)
        guess: true
        explanation: |
          It is above 1, so this excess of heads is slight evidence that the penny is *fair*. The other
          model spent much of its prior on extreme biases, which fit far worse.

  - id: a-model-for-anything
    kind: concept
    topic: comparing-models
    skills: marginal-likelihood
    source: Original
    story: |
      One model says that a drug has no effect. Its rival says that the effect has a normal prior
      round 0, with sd 10. A trial estimates the effect as 3, with noise of sd 2.
    parts:
      - ask: What is the rival's likelihood, in the Bayes factor?
        shuffle: true
        choices:
          - text: The fit of the data, averaged over its prior
            correct: true
          - text: The fit of the data at its best effect, which is 3
            feedback: That picks the effect after seeing the data. A flexible model could then never lose.
          - text: The fit of the data, averaged over its posterior
            feedback: The posterior has already seen the data, so that uses the data twice.
          - text: The fit of the data at its prior mean of 0
            feedback: That would make the two models the same.
        hints:
          - A likelihood is the chance that a hypothesis gave the data before the data was seen.
        explanation: A model is judged by what it predicted, with each of its values counting as much as its prior said.
      - ask: To be open-minded, you widen the rival's prior to an sd of 1,000. Which of these follow?
        select: all
        shuffle: true
        choices:
          - text: The Bayes factor swings towards no effect
            correct: true
            feedback: The rival's prediction is spread about 100 times as thinly, so its height at 3 falls nearly as much.
          - text: The rival's posterior for the effect hardly moves
            correct: true
            feedback: The trial was already far more precise than the prior.
          - text: The rival's marginal likelihood goes up
            feedback: It now bets on huge effects as well, which leaves less for the one that was seen.
        hints:
          - The rival's prediction for the estimate has an area of 1. What happens to its height as it widens?
        explanation: A vague prior is harmless for an estimate, but not for a comparison of models.

  - id: two-kinds-of-email
    topic: comparing-models
    source: Original; the figures are invented
    story: |
      Of a charity's new supporters, {share:%} are keen and the rest are casual. A supporter's chance of
      opening an email has a Beta({lean}, 1) prior if they are keen, and a Beta(1, {lean}) prior if they are
      casual. Emails are independent, given that chance. Sam opens both of the first two.
    values:
      share: [0.3, 0.4, 0.1]
      lean: [3, 2, 4]
    model:
      variables:
        kind: {keen: share, casual: rest}
        chance: Beta(lean, 1) if kind = keen else Beta(1, lean)
        opened: Binomial(2, chance)
        opens: Bernoulli(chance)
    labels:
      kind: the kind of supporter
      kind = keen: {name: keen, is: Sam is keen}
      kind = casual: {name: casual, is: Sam is casual}
      chance: Sam's chance of opening one
      opened: {is: "Sam opens {opened} of the first two"}
      opened = 2: {name: both opened, is: Sam opens both}
      opens: {is: Sam opens the third}
      not opens: {is: Sam leaves the third}
    parts:
      - ask: What is the probability that Sam is keen?
        answer: P(keen | opened = 2)
      - ask: If Sam is casual, what is the posterior distribution of Sam's chance of opening an email?
        answer: distribution(chance | opened = 2, casual)
      - ask: Not knowing which kind Sam is, what is the probability that Sam opens the third email?
        answer: P(opens | opened = 2)
        explanation: Both things moved. Each kind's beta was updated, and so were the weights of the two kinds.

  - id: weights-move-too
    kind: concept
    topic: comparing-models
    skills: marginal-likelihood
    source: Original; the figures are invented
    story: |
      A trick coin is weighted to one side, but you do not know which. Your prior for its chance of
      heads is an even mixture of Beta(8, 2) and Beta(2, 8). It then lands heads {run} times running.
    values:
      run: [4, 3, 5]
    parts:
      - ask: What is the posterior?
        shuffle: true
        choices:
          - text: Beta({8 + run}, 2) and Beta({2 + run}, 8), with more weight on the first
            correct: true
          - text: Beta({8 + run}, 2) and Beta({2 + run}, 8), still with equal weight on each
            feedback: Did the two parts expect a run of heads equally? The weights are beliefs too.
          - text: Beta(8, 2) and Beta(2, 8), with more weight on the first
            feedback: The weights do move. But within each part the chance is still unknown, and the data bears on it.
          - text: Beta({8 + run}, 2) alone, as it fits the data far better
            feedback: The other part makes this run unlikely, but not impossible. It keeps some weight.
        hints:
          - There are two unknowns, the side that it leans to and its exact chance. Which does the data bear on?
        explanation: Each part is updated by its own rule, and its weight by how well it predicted the data.
