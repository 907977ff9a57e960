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
