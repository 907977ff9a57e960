id: bayes-tutor
title: Beta priors
topics:
  beta:
    title: Beta priors, for a chance
    lesson: |
      For an unknown chance θ, a handy prior is **Beta(a, b)**, whose density is in proportion to
      $$\theta^{a-1} (1-\theta)^{b-1}$$
      Beta(1, 1) is flat. A larger $a$ leans it towards 1, and a larger $b$ towards 0.

      Each success multiplies this by θ, and each failure by 1 − θ. So the posterior is a beta too,
      and needs no integral: **add the successes to a, and the failures to b**. A prior that keeps its
      family like this is called conjugate.

      Beta(2, 3), after 4 successes in 5 tries, becomes Beta(6, 4). Type it just so.

          mean       a ÷ (a + b)
          mode       (a − 1) ÷ (a + b − 2), if both are above 1
          variance   a × b ÷ ((a + b)² × (a + b + 1))

      The prior counts as much as a + b tries. The posterior mean lies between the prior's mean and
      the data's share, nearer to whichever has more tries behind it.

questions:
  - id: tortoise-eggs
    topic: beta
    source: Original; the figures are invented
    story: |
      A zoo's prior for the chance that a tortoise egg hatches is Beta({a}, {b}). Eggs hatch
      independently, given that chance. Of {eggs} eggs, {young} hatch.
    values:
      a: [3, 2, 4]
      b: [5, 6, 7]
      clutch:
        - {eggs: 12, young: 9}
        - {eggs: 15, young: 11}
        - {eggs: 10, young: 8}
    model:
      variables:
        chance: Beta(a, b)
        hatched: Binomial(eggs, chance)
    data:
      clutch_seen: {hatched: young}
    labels:
      chance: the chance of hatching
      hatched: {is: "{hatched} eggs hatch"}
      clutch_seen: {name: "{young} of {eggs}", is: "{young} of the {eggs} eggs hatch"}
    parts:
      - ask: What is the prior mean of the chance of hatching?
        answer: mean(chance)
      - ask: What is the posterior distribution of that chance?
        answer: distribution(chance | clutch_seen)
      - ask: What is its posterior mean?
        answer: mean(chance | clutch_seen)
        explanation: It lies between the prior mean and the share that hatched, {young} of {eggs}.

  - id: reading-the-powers
    kind: concept
    topic: beta
    skills: beta-update
    source: Original
    story: |
      After some data, prior × likelihood for a chance θ is in proportion to
      $\theta^{\var{s}} (1-\theta)^{\var{f}}$.
    values:
      s: [6, 7, 9]
      f: [2, 3, 4]
    parts:
      - ask: Which distribution is the posterior?
        shuffle: true
        choices:
          - text: Beta({s + 1}, {f + 1})
            correct: true
          - text: Beta({s}, {f})
            feedback: Those are the powers. Write out the density of that beta, and compare.
          - text: Beta({s - 1}, {f - 1})
            feedback: It is the powers that are 1 less than the parameters, and not the other way round.
          - text: Beta({s + 1}, {s + f + 1})
            feedback: The second parameter goes with the power of 1 − θ alone, and not with both powers together.
        hints:
          - The flat prior is Beta(1, 1). What powers of θ and of 1 − θ does it have?
        explanation: Each parameter is 1 more than its power. The shape settles the distribution, as only one constant gives an area of 1.
      - ask: Which of these would lead to that posterior?
        select: all
        shuffle: true
        choices:
          - text: A flat prior, and {s} successes in {s + f} tries
            correct: true
            feedback: Beta(1, 1) gains {s} successes and {f} failures.
          - text: A Beta(3, 2) prior, and {s - 2} successes in {s + f - 3} tries
            correct: true
            feedback: Beta(3, 2) gains {s - 2} on its first parameter and {f - 1} on its second.
          - text: A flat prior, and {f} successes in {s + f} tries
            feedback: That exchanges the successes and the failures.
          - text: A Beta({s}, {f}) prior, and 1 success in 1 try
            feedback: The second parameter grows only with failures, and there were none.
        hints:
          - Update each prior in turn. The failures are the tries less the successes.
        explanation: A posterior keeps only the totals. It cannot tell which part came from the prior and which from the data.

  - id: faulty-chargers
    topic: beta
    source: Original; the figures are invented
    story: |
      A buyer's prior for the share of a factory's chargers that are faulty is Beta(2, {b}). Faults
      are independent, given that share. On Monday she tests {first} and finds {bad_first} faulty.
      On Tuesday she tests {second} more and finds {bad_second} faulty.
    values:
      b: [18, 14, 23]
      first: [20, 25]
      bad_first: [3, 4]
      second: [10, 15]
      bad_second: [2, 0]
    model:
      variables:
        share: Beta(2, b)
        monday: Binomial(first, share)
        tuesday: Binomial(second, share)
    labels:
      share: the share that is faulty
      monday: {is: "{monday} of Monday's chargers are faulty"}
      tuesday: {is: "{tuesday} of Tuesday's chargers are faulty"}
    parts:
      - ask: What is her posterior for the faulty share after both days?
        answer: distribution(share | monday = bad_first, tuesday = bad_second)
        explanation: One day at a time, or both at once, the same faults and passes are added.
      - ask: What is the posterior mode?
        answer: mode(share | monday = bad_first, tuesday = bad_second)
      - ask: What is the posterior standard deviation?
        answer: sd(share | monday = bad_first, tuesday = bad_second)

  - id: five-star-seller
    topic: beta
    source: After John D. Cook's comparison of two booksellers; the figures are invented
    story: |
      A new seller has {few} reviews, all good. An old one has {good} good reviews out of 100.
      For each, your prior for the chance of a good review is flat, Beta(1, 1), and reviews are
      independent given that chance.
    values:
      few: [3, 2, 4]
      good: [90, 88, 93]
    model:
      variables:
        new: Beta(1, 1)
        old: Beta(1, 1)
        new_good: Binomial(few, new)
        old_good: Binomial(100, old)
    labels:
      new: the new seller's chance
      old: the old seller's chance
      new_good: {is: "the new seller has {new_good} good reviews"}
      old_good: {is: "the old seller has {old_good} good reviews"}
    parts:
      - ask: What is the posterior mean of the new seller's chance of a good review?
        answer: mean(new | new_good = few)
        guess: true
      - ask: What is it for the old seller?
        answer: mean(old | old_good = good)
        explanation: The old seller comes out ahead. A perfect record of {few} is too short to move a prior far.

  - id: how-firm-a-prior
    kind: concept
    topic: beta
    skills: beta-update
    source: Original; the figures are invented
    story: |
      Two scouts judge the chance that a young archer hits the gold. Ida's prior is Beta(2, 2), and
      Joe's is Beta({firm}, {firm}). Both then watch her hit it with {hits} of 10 arrows.
    values:
      firm: [40, 25, 50]
      hits: [9, 8]
    parts:
      - ask: Which of these are true?
        select: all
        shuffle: true
        choices:
          - text: Their prior means are equal
            correct: true
            feedback: Both priors have a = b, so both means are 1/2.
          - text: Ida's posterior mean is the higher
            correct: true
            feedback: Hers is {2 + hits}/14, and his is {firm + hits}/{2 * firm + 10}.
          - text: Ida's posterior is the narrower
            feedback: Width goes by a + b. Hers is 14, and his is {2 * firm + 10}.
          - text: Ida's posterior mean is {hits / 10}
            feedback: That is the data's share alone. Even a weak prior pulls it a little towards 1/2.
        hints:
          - Write down both posteriors. How many tries is each prior worth?
        explanation: The ratio of a to b says where a prior is centred. Their sum says how much data it takes to move it.
