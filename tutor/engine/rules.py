"""The named rules that make the steps of a working. A rule's name is also the name of a skill."""

from enum import Enum

_PRIOR = (
    "The prior is what we believe before this evidence. A rare hypothesis has far to climb, "
    "however well it explains the data."
)
_LIKELIHOOD = (
    "A likelihood supposes that one hypothesis is true and asks how expected the data would be. "
    "Each row supposes something different, so the column need not add up to 1."
)
_PRODUCT = (
    "For a hypothesis to be behind the data, two things must happen: it is true (the prior), and "
    "the data then follows (the likelihood). The chance of both is their product."
)
_TOTAL = (
    "The data can come about under any hypothesis, and those ways exclude each other, so their "
    "chances add. This is the law of total probability."
)
_BAYES = (
    "Once we have seen the data, only the cases that produce it remain. Dividing by their total "
    "asks what share of those cases belongs to this hypothesis."
)
_CONDITIONING = (
    "Being given something shrinks the world to the cases where it holds. We then ask what share "
    "of those cases also has the event."
)
_ODDS = (
    "Odds compare the chance for with the chance against. They say the same as a probability, on "
    "a scale where evidence simply multiplies."
)
_FACTOR = (
    "Evidence favours the hypothesis that expected it more. The ratio of the likelihoods says by "
    "how much: above 1 is for, below 1 is against."
)
_FACTORS = (
    "Each piece of evidence scales the odds that the one before it left, so their Bayes factors "
    "multiply."
)
_ADDITION = "These cases exclude each other, so the chance that one of them holds is their sum."
_INDEPENDENCE = (
    "Once a hypothesis is fixed, the results are independent, so their chances multiply."
)
_PREDICTIVE = (
    "We do not know the unknown, so each of its values makes a prediction and counts by its "
    "density. For a conjugate prior that integral has a short formula."
)


class Rule(Enum):
    """`how` completes "To find this, …", and `why` answers a student who asks."""

    def __init__(self, how: str, why: str) -> None:
        self.how, self.why = how, why

    @property
    def skill(self) -> str:
        return self.name.lower().replace("_", "-")

    READ_PRIOR = "read the prior from the story", _PRIOR
    READ_LIKELIHOOD = "read the likelihood from the story", _LIKELIHOOD
    READ_JOINT = (
        "read the joint probability from the story",
        "A joint probability is the chance that two things both hold, out of all the cases.",
    )
    READ_TOTAL = "read the total from the story", _TOTAL
    READ_STAGE = "read the second stage from the story", _CONDITIONING
    READ_ODDS = "read the odds from the story", _ODDS
    READ_FACTOR = "read the Bayes factor from the story", _FACTOR

    COUNT = (
        "add the cells that fit",
        "Each case falls in exactly one cell, so any event is a matter of adding cells.",
    )
    SHARE_OF_ALL = (
        "put the cases that fit over all the cases",
        "Every case is as likely to be picked as any other, so a probability is a share of them.",
    )
    SHARE_OF_GIVEN = "put the cases that fit over the cases that are given", _CONDITIONING
    ADDITION = "add the cases that make it true", _ADDITION
    CONDITIONING = "take its share of the cases that are given", _CONDITIONING
    CHAIN = (
        "multiply along the two stages",
        "The first stage must come out this way, and then the second. The chance of both is "
        "their product.",
    )

    INDEPENDENCE = "multiply the chances of the single results", _INDEPENDENCE
    ORDERS = (
        "multiply the chances of the single results, and by the number of orders they can come in",
        "Every order of the same results has the same chance, so we find the chance of one "
        "order and count the orders.",
    )
    ADD_COUNTS = "add the chances of the counts that qualify", _ADDITION
    DRAWING = (
        "count what is left to draw from",
        "A draw stays out, so each chance is what is left of its kind over what is left in all.",
    )
    MISSING_LIKELIHOOD = (
        "take the other numerators from the total, and divide by its prior",
        "The numerators add up to the total, so the missing one is what the others leave. It is "
        "a prior times this likelihood.",
    )

    PRODUCT = "multiply the chance of the one by the chance that the other follows", _PRODUCT
    TOTAL_PROBABILITY = "add the products", _TOTAL
    BAYES = "take its numerator's share of the total", _BAYES
    ADD_POSTERIORS = "add the posteriors of the rows that make it true", _ADDITION
    ELIMINATION = (
        "see what is ruled out",
        "What is ruled out has probability 0, and whatever is left alone is certain.",
    )
    PREDICTION = (
        "add the products",
        "We still do not know which hypothesis is true, so each one makes its own prediction and "
        "counts as much as we now believe in it.",
    )

    ODDS = "divide the chance for by the chance against", _ODDS
    FROM_ODDS = (
        "turn the odds into a probability, with odds ÷ (1 + odds)",
        "Odds of a to b mean a cases for and b against, out of a + b in all. So the probability "
        "is odds ÷ (1 + odds).",
    )
    ODDS_UPDATE = (
        "multiply the odds so far by the Bayes factor",
        "Both posteriors are divided by the same total, so it cancels in their ratio. What is "
        "left is the ratio of the priors times the ratio of the likelihoods.",
    )
    ODDS_OF_NUMERATORS = (
        "divide one numerator by the other",
        "Both posteriors are divided by the same total, so their ratio is that of the numerators.",
    )
    LIKELIHOOD_RATIO = "divide one likelihood by the other", _FACTOR
    FACTORS_MULTIPLY = "multiply the factors of the separate observations", _FACTORS
    REPEATED_FACTOR = "multiply by the same factor each time", _FACTORS

    MEAN = (
        "add the products",
        "The mean is the balance point: each value pulls as hard as its probability.",
    )
    MEAN_SQUARE = (
        "add the products",
        "The mean of the squares is found like any other mean: each counts by its probability.",
    )
    VARIANCE = (
        "take the square of the mean from the mean square",
        "The variance is the average squared distance from the mean. Multiplied out, that is the "
        "mean of the squares less the square of the mean.",
    )
    SQUARE_ROOT = (
        "take the square root of the variance",
        "The variance is in squared units. Its square root is a typical distance from the mean.",
    )
    EXPECTED_LOSS = (
        "add the products",
        "We must act before we know the truth, so each possible loss counts as much as its "
        "probability. The best action has the smallest such average.",
    )
    QUANTILE = (
        "add up from the smallest value",
        "The running total is the probability of this value or a smaller one. The first value at "
        "which it reaches a level has that much probability at or below it.",
    )
    MODE = (
        "look for the largest probability",
        "The mode is the single value with the most probability. Dividing by the total keeps the "
        "order, so it also has the largest numerator.",
    )

    # Events, and networks of variables
    NO_BEARING = (
        "leave out what has no bearing on it",
        "Once the rest is known, that tells us nothing more about this, so the answer is the same "
        "without it.",
    )
    COMPLEMENT = (
        "take the chance of its opposite from 1",
        "Either it happens or it does not, so the two chances add up to 1. The opposite is often "
        "far easier to find.",
    )
    ADDITION_LAW = (
        "add the two chances, and take off the chance of both",
        "Adding the two counts the cases where both hold twice, so they come off once.",
    )
    MULTIPLICATION = (
        "multiply the separate chances",
        "They are independent: one tells us nothing about another. Only then do chances simply "
        "multiply.",
    )
    CHAIN_RULE = (
        "multiply the chance of each, given what comes before it",
        "For all of them to hold, the first must, then the second given the first, and so on. "
        "Each depends only on its direct causes. This is the chain rule.",
    )
    FACTOR_FROM_ODDS = (
        "divide the posterior odds by the prior odds",
        "The Bayes factor is what the data multiplies the odds by, so it is the odds after over "
        "the odds before.",
    )
    ALL_OUTCOMES = (
        "multiply the numbers of values that each can take",
        "Each value of one goes with every value of another, and all those outcomes are equally "
        "likely.",
    )
    LIST_OUTCOMES = (
        "go through the outcomes, and count those that fit",
        "Outcomes in a different order are different outcomes. Counted that way they are equally "
        "likely.",
    )
    COUNT_BY_CASES = (
        "count the outcomes for each value of the first, and add",
        "No outcome falls under two of those values, so none is counted twice.",
    )

    # Facts about events
    READ_FACT = (
        "read it from the story",
        "Write down each probability that is given, and mind which of them have a condition.",
    )
    USE_FACT = (
        "use what the story says about it and the others",
        "The story gives an equation, and everything else in it is known.",
    )
    DE_MORGAN = (
        "find its opposite by De Morgan's laws, and take the chance of that from 1",
        '"Neither" is the opposite of "at least one", and "at least one fails" is the opposite of '
        '"all happen". When `not` goes inside a bracket, `and` and `or` change places.',
    )
    OVERLAP = (
        "turn the addition law round: add the two chances, and take off that of at least one",
        "Adding the two counts the cases where both hold twice. So the overlap is the amount by "
        "which their sum passes the chance of at least one.",
    )
    FROM_UNION = (
        "write out the addition law, and solve it for this term",
        "The addition law ties the events, their overlap and their union together, so any one of "
        "them follows from the rest.",
    )
    INCLUSION_EXCLUSION = (
        "add the single chances, take off those of the pairs, add back those of three, and so on",
        "Adding counts each overlap too often, and taking the pairs off goes too far. Going back "
        "and forth counts every case once. This is inclusion and exclusion.",
    )
    SPLIT = "split it into parts that cannot happen together, and add their chances", _ADDITION
    OTHER_PART = (
        "take the other part from the whole that the two make up",
        "The two parts cannot happen together, so their chances add up to that of the whole.",
    )
    NEVER_BOTH = (
        "note that they are disjoint",
        "Disjoint events never happen together, so the chance of both is 0.",
    )
    DISJOINT = (
        "add the two chances, as they are disjoint",
        "Disjoint events have no overlap, so the addition law has nothing to take off.",
    )
    MULTIPLICATION_RULE = (
        "multiply the chance of one by the chance of the other, given the first",
        "For both to hold, one must, and then the other must among those cases. This is the "
        "multiplication rule, and it needs no independence.",
    )
    OTHER_FACTOR = (
        "divide the chance of both by the factor that is known",
        "The chance of both is a product of two chances, so dividing by one leaves the other.",
    )
    SAME_IF_GIVEN = (
        "use its chance given the other, as they are independent",
        "Independence means that knowing one leaves the chance of the other as it was.",
    )
    TURN_ROUND = "turn the condition round with Bayes' theorem", _BAYES
    SOLVE_CELLS = (
        "write the facts as equations in the cells of a Venn diagram, and solve them",
        "The cells do not overlap, so the chance of any event is a sum of cells. That makes each "
        "fact an equation, and no cell can be negative.",
    )

    # Named distributions and areas
    EQUAL_SHARES = (
        "divide 1 by the number of values that it could take",
        "Its values are equally likely, so they share the whole probability equally.",
    )
    BINOMIAL = (
        "use the binomial formula",
        "Each order of the successes and failures has the same chance, and C(n, k) counts the "
        "orders.",
    )
    POISSON = (
        "use the Poisson formula",
        "Events that come independently at a steady rate give k of them with chance exp(−mean) × "
        "mean^k ÷ k!.",
    )
    GEOMETRIC = (
        "multiply the chances of the failures and of the one success",
        "The first success comes on a given try only if every try before it fails.",
    )
    BETA_BINOMIAL = (
        "count the orders, and multiply the chances of one order, updating after each trial: each "
        "success has a ÷ (a + b) and adds 1 to a, and each failure likewise with b",
        _PREDICTIVE,
    )
    EVEN_COUNTS = (
        "share 1 out equally among all the possible counts, from 0 up, as the prior is flat",
        "Each count is likely under some values of the chance. A flat prior favours none of them, "
        "and averaged over it every count comes out as likely as any other.",
    )
    NO_EVENTS = (
        "raise rate ÷ (rate + the new exposure) to the power of the shape",
        _PREDICTIVE,
    )
    BETA_GEOMETRIC = (
        "multiply the chances of the failures and then the success, updating after each: a "
        "failure has b ÷ (a + b) and adds 1 to b",
        _PREDICTIVE,
    )
    NEGATIVE_BINOMIAL = (
        "use the negative binomial formula, with p = rate ÷ (rate + the new exposure): for k "
        "events it is shape × … × (shape + k − 1) ÷ k! × p^shape × (1 − p)^k",
        _PREDICTIVE,
    )
    NEXT_TRIAL = (
        "use the mean of the unknown chance",
        "If the chance were known, it would be the answer. It is not, so we average it over all "
        "that we believe, and that average is its mean.",
    )
    DENSITY = (
        "put the value into the formula for the density",
        "A density is a height, not a probability, so it may pass 1. Probabilities are areas "
        "under it. As a likelihood it serves just as a probability does.",
    )
    TAIL = (
        "use the formula for the tail",
        "For this family, the chance of passing a point has a short formula. The chance of not "
        "passing it is what is left.",
    )
    AREA = (
        "take the area under the curve, from a table or from software's cumulative distribution "
        "function",
        "For a continuous unknown, a probability is the area under its density. The cumulative "
        "distribution function gives the area to the left of a point, and the whole area is 1.",
    )
    BETWEEN = (
        "take the probability up to the lower end from that up to the upper end",
        "What lies below the upper end, but not below the lower one, lies between them.",
    )
    STANDARDISE = (
        "subtract the mean, and divide by the standard deviation",
        "All normal curves have one shape. Measured in standard deviations from the mean, one "
        "table serves them all.",
    )
    NORMAL_AREA = (
        "look the standard score up in a normal table",
        "Φ(z) is the area under the standard normal curve to the left of z. The area to the right "
        "is 1 − Φ(z).",
    )
    AREA_UNDER = (
        "integrate the density over those values",
        "A probability is the area under the density, and an integral adds that area up in thin "
        "strips.",
    )
    INTEGRATE = (
        "weigh its chance at each value of the unknown by the density there, and integrate",
        "This is the law of total probability with endlessly many hypotheses: the sum over the "
        "rows becomes an integral.",
    )

    # Conjugate updates
    READ_PARAMETER = (
        "read it from the story",
        "The parameters pick one curve out of a family, and so say what we believe.",
    )
    RATE_FROM_SCALE = (
        "divide 1 by the scale",
        "Books give this family by a rate, or by a scale or mean, and each is 1 over the other. "
        "The update works on the rate.",
    )
    COUNT_SUCCESSES = (
        "count the successes",
        "Each success multiplies the likelihood by the unknown chance, and so raises its power by "
        "1.",
    )
    COUNT_FAILURES = (
        "take the successes from the number of trials",
        "Each failure multiplies the likelihood by 1 minus the unknown chance, and so raises the "
        "power of that by 1.",
    )
    COUNT_EVENTS = (
        "count the events that happened",
        "Each event multiplies the likelihood by the unknown rate, and so raises its power by 1.",
    )
    ADD_EXPOSURE = (
        "add up how long, or how much, was watched",
        "The longer we watch, the more a high rate is penalised for the events that did not come.",
    )
    DATA_MEAN = (
        "average the observations",
        "When the spread is known, the observations bear on the unknown only through their "
        "average.",
    )
    DATA_PRECISION = (
        "divide the number of observations by the variance of one",
        "The average of n observations has the variance of one, divided by n. Precision is 1 over "
        "that.",
    )
    BETA_UPDATE = (
        "add the successes to the first parameter, and the failures to the second",
        "Prior × likelihood has the same form as the prior, with its two powers raised by the "
        "successes and the failures. So the posterior is a beta too, and no integral is needed.",
    )
    GAMMA_UPDATE = (
        "add the events to the shape, and the exposure to the rate",
        "Prior × likelihood has the same form as the prior, with a higher power and a faster "
        "decay. So the posterior is a gamma too, and no integral is needed.",
    )
    SQUARE = (
        "square the standard deviation",
        "The standard deviation is the square root of the variance, and the update works on "
        "variances.",
    )
    PRECISION = (
        "divide 1 by the variance",
        "Precision says how much we know: the smaller the variance, the more precise.",
    )
    FROM_PRECISION = (
        "divide 1 by the precision",
        "Variance and precision are each 1 over the other.",
    )
    PRECISIONS_ADD = (
        "add the data's precision to the prior's",
        "Multiplying two normal curves gives a narrower normal curve. Information adds, and "
        "precision measures it.",
    )
    WEIGHTED_MEAN = (
        "average the prior's mean and the data's, each weighed by its precision",
        "The posterior mean lies between the two, nearer to whichever is more precise.",
    )
    NEXT_MEAN = (
        "use the unknown's mean",
        "A new value is the unknown plus noise, and the noise averages 0.",
    )
    NEXT_VARIANCE = (
        "add the variance of one observation to the unknown's",
        "A new value is uncertain twice over: we are unsure of the unknown, and the value "
        "scatters round it.",
    )

    # Summaries of a variable
    FAMILY_MEAN = (
        "use its family's formula for the mean",
        "The mean is the balance point of the distribution, and for a named family it follows "
        "from the parameters.",
    )
    MEAN_COUNT = (
        "multiply the unknown's mean by the number of new trials, or by the new exposure",
        "If the chance or the rate were known, the mean count would be that many times it. It is "
        "not, so we use its mean.",
    )
    FAMILY_VARIANCE = (
        "use its family's formula for the variance",
        "The variance is the average squared distance from the mean, and for a named family it "
        "follows from the parameters.",
    )
    FAMILY_MODE = (
        "use its family's formula for the mode",
        "The mode is where the density is highest, which is where its slope is 0. It differs from "
        "the mean unless the curve is symmetric.",
    )
    FROM_VARIANCE = (
        "add the square of the mean to the variance",
        "The variance is the mean square less the square of the mean, and this turns that round.",
    )
    MEANS_ADD = (
        "add or subtract the means of its parts",
        "Means add, whether or not the parts are independent.",
    )
    VARIANCES_ADD = (
        "add the variances of its parts",
        "For independent parts the variances add, even in a difference, and a multiplier counts "
        "by its square. Standard deviations do not add.",
    )
    TOTAL_EXPECTATION = (
        "weigh each case's own average by the probability of that case",
        "We do not know which case holds, so each counts as much as we now believe in it.",
    )
    MEAN_BY_AREA = (
        "weigh it by the density, and integrate",
        "This is a weighted average with endlessly many values: the sum becomes an integral.",
    )
    VARIANCE_BY_AREA = (
        "weigh the squared distance from the mean by the density, and integrate",
        "The variance is the average squared distance from the mean, and for a density an average "
        "is an integral.",
    )
    FIXED_LOSS = (
        "read it from the story",
        "This action costs the same whatever is true, so there is nothing to weigh.",
    )
    AVERAGE_LOSS = (
        "average the loss over what we believe",
        "We must act before we know the truth, so each possible loss counts as much as we believe "
        "in it.",
    )
    PEAK = (
        "find where the density is highest: where its slope is 0, or at an end",
        "The mode is the top of the curve. Dividing by the total does not move it, so prior × "
        "likelihood is enough.",
    )
    CUT_OFF = (
        "find the point that has that much of the area to its left",
        "A quantile undoes the cumulative distribution function: it starts from an area and gives "
        "the point. Software's quantile function finds it.",
    )
    SOLVE_AREA = (
        "set the cumulative function equal to that share of the area, and solve for the point",
        "The cumulative function gives the area to the left of a point. Here it has a short "
        "formula, which can be turned round.",
    )
    PEAK_AT_END = (
        "see at which end of its range the density is highest",
        "The shortest interval takes the highest densities first, so it starts from the peak.",
    )
    ONE_TAIL = (
        "leave out one tail only, where the density is low, and find the point that cuts it off",
        "The density is highest at one end of its range, so the shortest interval keeps that end. "
        "All that it leaves out lies at the other.",
    )
    NORMAL_POINT = (
        "go out from the mean by the number of standard deviations that a normal table gives",
        "All normal curves have one shape, so a given area always ends the same number of "
        "standard deviations from the mean.",
    )
    SYMMETRY = (
        "use the symmetry of the normal curve",
        "The curve is the same on both sides of its peak. So its mean, median and mode agree, and "
        "its shortest interval has equal tails.",
    )
    SHORTEST = (
        "lower a level line across the density until the part above it holds that much area",
        "Every value inside then has a higher density than any outside, so no interval with that "
        "area is shorter. Its ends have equal heights, and its tails need not be equal.",
    )
