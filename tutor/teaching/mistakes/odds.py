"""Mistakes with odds and Bayes factors."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.bank.question import Key
from tutor.engine.events import Data, Event, Hypotheses, results
from tutor.engine.model import Model
from tutor.engine.quantities import Factor, Odds, Quantity, Role, belief, factor, likelihood, odds
from tutor.engine.update import MOST_ROWS
from tutor.teaching.mistakes.record import Case, KnownMistake, Led, asking


def as_odds_instead(key: Key) -> list[Led]:
    is_uncertain = key.form == "probability" and 0 < key.value < 1
    return [Led(key.value / (1 - key.value))] if is_uncertain else []


def as_probability_instead(key: Key) -> list[Led]:
    return [Led(key.value / (1 + key.value))] if key.form == "odds" and key.value else []


ODDS_FOR_PROBABILITY = KnownMistake(
    "odds-for-probability",
    "odds for a probability",
    "Turn odds into a probability with odds ÷ (1 + odds).",
    lambda _, key: as_odds_instead(key),
    "That matches the odds, which divide the cases for by the cases against. A probability "
    "divides them by all the cases.",
)

PROBABILITY_FOR_ODDS = KnownMistake(
    "probability-for-odds",
    "a probability for odds",
    "Turn a probability p into odds with p ÷ (1 − p).",
    lambda _, key: as_probability_instead(key),
    "That matches the probability. Odds compare the chance for with the chance against, not with "
    "the whole.",
)


def _prior_matters(model: Model, rows: Hypotheses, others: Hypotheses) -> bool:
    return model.has_prior and (not model.uniform or len(rows) != len(others))


def _inverted_ratio(model: Model, key: Key) -> Iterator[Led]:
    if key.value and (key.form == "odds" or isinstance(key.quantity, Odds | Factor)):
        yield Led(1 / key.value)
    for rows, others, data, _ in asking(model, key, Role.POSTERIOR_ODDS):
        if key.value and _prior_matters(model, rows, others):
            before, strength = odds(rows, others), factor(model, rows, others, data)
            yield Led(model.value(before) / model.value(strength), strength)
            yield Led(model.value(strength) / model.value(before), before)


def _inverted_reply(case: Case) -> str:
    asked, given = case.mistake.asked, case.mistake.given
    top = ""
    if isinstance(asked, Odds | Factor):
        top = case.names.clause(Event(asked.of) if isinstance(asked, Factor) else asked.of)
    which = "prior odds" if isinstance(given, Odds) else "Bayes factor"
    return about_an_inverted_ratio(top, which if given else "")


def about_an_inverted_ratio(top: str, which: str) -> str:
    """`which` is empty if it is the whole answer, and `top` if that is plain arithmetic."""
    if not top:
        return (
            "That matches the odds against. Odds in favour put the chance that it happens on top."
        )
    if not which:
        return f"That matches the ratio upside down. The case that {top} goes on top."
    return (
        f"That matches having the {which} upside down. In both ratios, the case that {top} goes "
        "on top."
    )


INVERTED_RATIO = KnownMistake(
    "inverted-ratio",
    "a ratio upside down",
    "Put the hypothesis asked about on top.",
    _inverted_ratio,
    _inverted_reply,
)

FACTOR_FOR_ODDS = KnownMistake(
    "factor-for-odds",
    "the Bayes factor for the posterior odds",
    "Multiply by the prior odds.",
    lambda model, key: [
        factor(model, rows, others, data)
        for rows, others, data, _ in asking(model, key, Role.POSTERIOR_ODDS)
        if _prior_matters(model, rows, others)
    ],
    "That matches the Bayes factor, the strength of the evidence alone. The odds also depend on "
    "where they started: bring in the prior odds.",
)


def _odds_for_factor(model: Model, key: Key) -> Iterator[Quantity]:
    asked = key.quantity
    if isinstance(asked, Factor) and _prior_matters(model, asked.of, asked.against):
        yield odds(asked.of, asked.against, asked.after + asked.data)


ODDS_FOR_FACTOR = KnownMistake(
    "odds-for-factor",
    "the posterior odds for the Bayes factor",
    "Leave the prior out of the factor.",
    _odds_for_factor,
    "That matches the posterior odds. The Bayes factor is the evidence alone: one likelihood over "
    "the other, with no prior in it.",
)


def _likelihood_for_factor(model: Model, key: Key) -> Iterator[Quantity]:
    if isinstance(asked := key.quantity, Factor):
        yield likelihood(model, asked.data, asked.of, asked.after)


LIKELIHOOD_FOR_FACTOR = KnownMistake(
    "likelihood-for-factor",
    "one likelihood for the Bayes factor",
    "Divide it by the other likelihood.",
    _likelihood_for_factor,
    lambda case: (
        f"{case.match} That is the top of the Bayes factor. Compare it with the same chance under "
        "the other hypothesis."
    ),
)


def _added_factors(model: Model, key: Key) -> Iterator[Led]:
    if isinstance(asked := key.quantity, Factor) and results(asked.data).total() > 1:
        yield Led(_sum_of_factors(model, asked.of, asked.against, asked.data))
    for rows, others, data, _ in asking(model, key, Role.POSTERIOR, Role.POSTERIOR_ODDS):
        if others and results(data).total() > 1:
            x = model.value(odds(rows, others)) * _sum_of_factors(model, rows, others, data)
            yield Led(x if isinstance(asked, Odds) else x / (1 + x))


def _sum_of_factors(model: Model, rows: Hypotheses, others: Hypotheses, data: Data) -> Fraction:
    each = results(data).items()
    return sum(
        (n * model.value(factor(model, rows, others, (one,))) for one, n in each), Fraction()
    )


ADDED_FACTORS = KnownMistake(
    "added-factors",
    "Bayes factors added",
    "Multiply the factors.",
    _added_factors,
    "That matches adding the Bayes factors. Each piece of evidence scales the odds that the one "
    "before left, so factors multiply.",
)


def _with_probability_as_odds(model: Model, key: Key, *roles: Role) -> Iterator[Fraction]:
    """The prior probability times the Bayes factor."""
    for rows, others, data, _ in asking(model, key, *roles):
        if others and rows | others == model.everything and len(model.hypotheses) <= MOST_ROWS:
            yield model.value(belief(rows)) * model.value(factor(model, rows, others, data))


PRIOR_AS_ODDS = KnownMistake(
    "prior-as-odds",
    "the prior probability used as the prior odds",
    "Turn the prior into odds first, with p ÷ (1 − p).",
    lambda model, key: [
        Led(x if isinstance(key.quantity, Odds) else x / (1 + x))
        for x in _with_probability_as_odds(model, key, Role.POSTERIOR, Role.POSTERIOR_ODDS)
    ],
    "That matches leaving out the other side's prior probability, as if the prior were already "
    "odds. Each side has a prior, and must be weighed by it.",
    is_fair_if_rare=True,
)

PROBABILITY_TIMES_FACTOR = KnownMistake(
    "probability-times-factor",
    "a probability multiplied by the Bayes factor",
    "A factor multiplies odds: convert, multiply, and convert back.",
    lambda model, key: map(Led, _with_probability_as_odds(model, key, Role.POSTERIOR)),
    "That matches the prior probability times the likelihood ratio. That ratio multiplies odds, "
    "so turn the probability into odds first, and back again at the end.",
    is_fair_if_rare=True,
)
