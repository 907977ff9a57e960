id: bayes-tutor
title: Glossary
glossary:
  hypothesis, hypotheses: >
    A hypothesis is one of the things that could be true. The hypotheses of a problem exclude
    each other, and exactly one of them holds.
  data, evidence, observation, outcome: >
    The data is what we have seen. It is evidence as far as some hypotheses expected it more
    than others did.
  prior, priors, prior probability, base rate, prevalence: >
    The prior is how likely a hypothesis is before we see the data. When it comes from how
    common something is, it is also called the base rate.
  likelihood, likelihoods: >
    A likelihood is how likely the data would be if one hypothesis were true: P(data | hypothesis).
    It is not how likely the hypothesis is.
  numerator, numerators, Bayes numerator, top: >
    The Bayes numerator is prior × likelihood: the chance that a hypothesis is true and that
    the data then turns up.
  joint probability, joint, intersection: >
    A joint probability is the chance that two things both happen, written P(A and B) or P(A ∩ B).
  total probability, total, law of total probability, marginal, denominator, bottom, divide by, normalising constant, normalizing constant: >
    The total probability of the data is its chance over all the hypotheses together: the sum
    of prior × likelihood down the table.
  posterior, posteriors, posterior probability: >
    The posterior is how likely a hypothesis is once we have seen the data: P(hypothesis | data).
    It is that hypothesis's share of the total.
  conditional probability, conditional, given, bar, |, line, vertical line, conditioning: >
    P(A | B), read "A given B", looks only at the cases where B happens and asks what share of
    them also have A.
  complement, opposite: >
    The complement of an event is that it does not happen. The two probabilities add up to 1.
  Bayes' theorem, Bayes' rule, Bayes, Bayes formula: >
    Bayes' theorem turns P(data | hypothesis) round into P(hypothesis | data):
    posterior = prior × likelihood ÷ total.
  update table, table, Bayes table, update: >
    An update table has a row for each hypothesis. Multiply prior by likelihood to get the
    numerators, add them for the total, and divide each by it for the posteriors.
  probability, chance, P: >
    A probability is a number from 0 (cannot happen) to 1 (must happen). Think of it as the share
    of many similar cases in which the thing happens.
  odds, odds for, odds against, O: >
    Odds are the chance for divided by the chance against. A probability p gives odds of
    p ÷ (1 − p), and odds give back a probability of odds ÷ (1 + odds). The odds of H are
    written O(H).
  prior odds: >
    The prior odds compare a hypothesis with its rival before the data: one prior over the other.
  posterior odds: >
    The posterior odds compare a hypothesis with its rival after the data. They are the prior
    odds times the Bayes factor.
  Bayes factor, factor, BF: >
    The Bayes factor is one likelihood over the other: how many times more the data was expected
    under a hypothesis than under its rival. Above 1 it is evidence for; below 1, against.
  likelihood ratio, LR, positive likelihood ratio, negative likelihood ratio: >
    A likelihood ratio is a Bayes factor: one likelihood over the other. For a positive test it is
    sensitivity ÷ (1 − specificity), and for a negative one (1 − sensitivity) ÷ specificity. It
    multiplies the odds, and not the probability.
  pre-test probability, pretest probability, pre-test odds: >
    The pre-test probability is the prior: how likely this patient is to have the condition before
    the test. It starts from the prevalence, and takes in their symptoms.
  post-test probability, posttest probability, post-test odds: >
    The post-test probability is the posterior: how likely the condition is, given the result.
    Post-test odds are the pre-test odds times the likelihood ratio.
  prior predictive, prior predictive probability, prediction, predictive: >
    A prior predictive probability is the chance of an outcome before any data. Each hypothesis
    predicts, and counts as much as its prior.
  posterior predictive, posterior predictive probability: >
    A posterior predictive probability is the chance of a new outcome after the data. Each
    hypothesis predicts, and counts as much as its posterior.
  partition: >
    A partition splits all the possibilities into cases that do not overlap and leave nothing out.
  independence, independent: >
    Two events are independent if learning one does not change the chance of the other.
    Then P(A and B) = P(A) × P(B).
  conditional independence, conditionally independent: >
    Two observations are conditionally independent if, once the hypothesis is known, one says
    nothing more about the other. That is what lets us multiply their likelihoods.
  sensitivity, true positive rate, detection rate: >
    Sensitivity is how often a test is positive when the condition is there.
  specificity, true negative rate: >
    Specificity is how often a test is negative when the condition is absent. It is 1 minus the
    false positive rate.
  false positive, false positive rate, false alarm: >
    A false positive is a positive result when the condition is absent. Its rate is
    P(positive | absent), which is not the share of positives that are false.
  false negative, false negative rate, miss rate: >
    A false negative is a negative result when the condition is there. Its rate is 1 minus the
    sensitivity.
  true positive, true negative: >
    A true positive is a positive result when the condition is there, and a true negative is a
    negative result when it is absent.
  predictive value: >
    A predictive value is the chance that a test's result is right, given that result. There is a
    positive one and a negative one. Unlike sensitivity and specificity, both depend on the base rate.
  positive predictive value, PPV: >
    The positive predictive value (PPV) is the share of positive results that are right:
    P(condition | positive). It is a posterior, so it depends on the base rate.
  negative predictive value, NPV: >
    The negative predictive value (NPV) is the share of negative results that are right:
    P(no condition | negative).
  Brier score, Brier, Brier penalty, penalty: >
    A forecast's Brier penalty is its distance from what happened (1 or 0), squared. The Brier
    score is the average penalty: 0 is perfect, and always saying 0.5 scores 0.25.
  normalise, normalize, normalising, normalizing: >
    To normalise is to divide some numbers by their total, so that they add up to 1.
  event: >
    An event is something that either happens or does not, such as "the test is positive".
  mutually exclusive, disjoint, exclusive: >
    Events are mutually exclusive if no two of them can happen together. Their chances then add.
  union: >
    The union of two events is that at least one of them happens, written P(A or B) or P(A ∪ B).
  sample space: >
    The sample space is the list of all the ways that things could turn out.
  variance, standard deviation, sd: >
    The variance is the average squared distance from the mean. Its square root, the standard
    deviation, is a typical distance from the mean.
  binomial coefficient, binomial, choose: >
    The binomial coefficient C(n, k) counts the orders in which k hits can come in n tries. It is
    the same in every row of a table, so it cancels out of the posterior.
  natural frequencies, frequencies: >
    Natural frequencies tell a problem in counts: of 10,000 people, so many are sick, and of those
    so many test positive. Type `people` to see them.
  tree, probability tree: >
    A probability tree branches first on the hypotheses and then on the data. Multiply along a
    path, and add across paths. Type `tree` to see one.
  grid: >
    A grid is a list of the values that an unknown number might take. Each value is a hypothesis.
  flat prior, flat, uniform prior, uniform: >
    A flat, or uniform, prior makes every hypothesis equally likely.
  proportional, proportional to, weight, weights: >
    Probabilities are proportional to some weights when each is its own weight ÷ the total of the
    weights. Weights of 1 and 3 give probabilities of 1/4 and 3/4.
  distribution, posterior distribution: >
    A distribution lists every possibility with its probability. The probabilities add up to 1.
  running total, cumulative probability: >
    The running total at a value adds up the probabilities of that value and of all smaller ones.
  positive, negative, positive result, negative result: >
    A test is positive when it says that the condition is there, and negative when it says that it
    is not. Either result can be wrong.
  mean, posterior mean, expected value, expectation: >
    The mean weighs each possible value by its probability and adds them up.
  median: >
    The median is the smallest value at which the running total of probability reaches one half.
    Under a density, it has half of the area on each side.
  mode, MAP: >
    The mode is the single most probable value. For a density, it is where the curve is highest.
  credible interval, interval: >
    A 90% credible interval holds at least 90% of the posterior probability. The equal-tailed one
    runs from where the running total reaches 5% to where it reaches 95%.
  expected loss, loss: >
    An action's expected loss weighs what it would cost under each hypothesis by that hypothesis's
    probability. The best action has the smallest.
  parameter: >
    A parameter is a number that describes a whole population, or the process behind the data.
  statistic: >
    A statistic is a number worked out from a sample.
  addition rule, addition law, inclusion-exclusion: >
    P(A or B) = P(A) + P(B) − P(A and B). Adding the two counts their overlap twice, so it comes
    off once.
  chain rule, multiplication rule: >
    The chain rule finds the chance of several things together: the first, times the second given
    the first, times the third given both, and so on.
  network, Bayesian network, Bayes net: >
    A network draws an arrow from each cause to what it directly affects, and gives the chance of
    each event for every state of its direct causes.
  explaining away, explain away: >
    Once an effect is seen, finding one of its causes makes its other causes less likely, even if
    they were independent before.
  random variable: >
    A random variable is a quantity whose value we do not know, with a distribution over the
    values that it might take.
  Poisson, Poisson distribution: >
    A Poisson count is of events that come independently at a steady rate. With mean m, the chance
    of exactly k is exp(−m) × m^k ÷ k!.
  exponential, exponential distribution: >
    An exponential wait is the time to the next of some events that come at a steady rate. It
    passes t with chance exp(−rate × t), and its mean is 1 ÷ rate.
  normal distribution, bell curve, Gaussian: >
    A normal distribution is a symmetric bell, set by its mean and its standard deviation. About 68%
    of it is within one standard deviation of the mean, and 95% within two.
  standard score, z score, Phi, Φ: >
    A standard score, z, is how many standard deviations a value lies above the mean. Φ(z) is the
    area to its left under a normal curve, and Φ(−z) = 1 − Φ(z).
  density, probability density, pdf: >
    A density is a curve whose areas are probabilities. Its whole area is 1. Its height is not a
    probability, and may pass 1.
  cumulative function, cumulative distribution function, cdf: >
    The cumulative function F(t) is the probability of t or less: the area under the density to
    the left of t.
  quantile, percentile: >
    A quantile is the point with a given share of the probability at or below it. The 50% point is
    the median.
  conjugate, conjugate prior: >
    A prior is conjugate to some data if the posterior is of the same family. An update then only
    changes its parameters.
  beta distribution, beta prior, beta: >
    Beta(a, b) is a distribution for a chance, with mean a ÷ (a + b). Data adds its successes to a,
    and its failures to b. Beta(1, 1) is flat.
  gamma distribution, gamma prior, gamma: >
    A gamma is a distribution for a rate, with mean shape ÷ rate. Data adds its events to the shape,
    and its exposure to the rate. Some books give a scale, which is 1 ÷ rate.
  exposure: >
    The exposure is how long, or how much, was watched for events: hours, pages or miles of road.
  precision: >
    Precision is 1 ÷ variance. In a normal update, the prior's precision and the data's add.
  shortest interval, HPD, highest posterior density, highest density interval: >
    The shortest interval takes the values of highest density until it holds enough probability.
    Its two tails need not be equal.
  prediction interval: >
    A prediction interval is for a new result. It is wider than the interval for the unknown mean,
    as a result also scatters round that mean.
  marginal posterior, marginal distribution: >
    With two unknowns, the marginal posterior of one adds up the pairs that share each of its values.
  marginal likelihood: >
    A model's marginal likelihood is the chance that it gave the data, averaged over its own prior.
    The ratio of two is a Bayes factor.
  mixture, mixture prior: >
    A mixture is a weighted blend of distributions. Data updates each of them, and also the weights.
