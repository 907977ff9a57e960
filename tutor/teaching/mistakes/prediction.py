"""Mistakes in a total or a prediction, which should weigh every hypothesis."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from tutor.bank.question import Key
from tutor.engine.events import Data, coefficient, results, single_draw
from tutor.engine.floating import power_of
from tutor.engine.formulas import Average
from tutor.engine.model import Model, involves
from tutor.engine.quantities import Loss, Mean, Quantity, Role, belief, likelihood, numerator, total
from tutor.engine.steps import Route
from tutor.engine.update import MOST_ROWS
from tutor.teaching.mistakes.record import Asked, KnownMistake, Led, as_probability, asking
from tutor.teaching.wording import observed


def predicting(model: Model, key: Key, *roles: Role) -> list[Asked]:
    """A table of joint probabilities has no likelihoods to weigh."""
    found = asking(model, key, *(roles or (Role.TOTAL, Role.PREDICTION)))
    return [asked for asked in found if not involves(model, "joint", asked.data)]


PRIOR_PREDICTIVE = KnownMistake(
    "prior-predictive",
    "a prediction that ignores the data",
    "Weigh the predictions by the posteriors.",
    lambda model, key: [total(asked.data) for asked in predicting(model, key, Role.PREDICTION)],
    lambda case: (
        "That matches the prediction before any data. Knowing that "
        f"{observed(case.names, as_probability(case.asked).given.data)} changes how much to trust "
        "each hypothesis, so weigh them by their posteriors."
    ),
)


def _sample_proportion(model: Model, key: Key) -> Iterator[Led]:
    for _, _, data, earlier in predicting(model, key, Role.PREDICTION):
        test, wanted = single_draw(data) or ("", frozenset())
        if past := {one: n for one, n in results(earlier).items() if one.test == test}:
            hits = sum(n for one, n in past.items() if (one.outcomes or frozenset()) <= wanted)
            yield Led(Fraction(hits, sum(past.values())))


SAMPLE_PROPORTION = KnownMistake(
    "sample-proportion",
    "the share seen so far",
    "Predict from the hypotheses, weighed by their posteriors.",
    _sample_proportion,
    "That matches the share seen so far. The data tells us which hypotheses to trust; they are "
    "what predict the next result.",
)

ADDED_LIKELIHOODS = KnownMistake(
    "added-likelihoods",
    "likelihoods added with no weights",
    "Multiply each by its prior before adding.",
    lambda model, key: [
        Led(
            sum((model.value(likelihood(model, asked.data, row)) for row in model.rows), Fraction())
        )
        for asked in predicting(model, key, Role.TOTAL)
        if len(model.hypotheses) <= MOST_ROWS
    ],
    "That matches the likelihoods simply added up. Each counts only as often as its hypothesis is "
    "true, so weigh it by its prior.",
)


def _one_branch(model: Model, key: Key) -> Iterator[Quantity]:
    for asked in predicting(model, key, Role.TOTAL) if len(model.hypotheses) == 2 else ():
        paths = (numerator(row, asked.data) for row in model.rows)
        yield from (path for path in paths if model.value(path) != key.value)


ONE_BRANCH = KnownMistake(
    "one-branch",
    "one branch of the total",
    "Add every way the data can happen.",
    _one_branch,
    lambda case: (
        f"{case._replace(quoted=False).match} That is one way for it to happen. "
        "Add the other way too."
    ),
)


def _best_hypothesis(model: Model, key: Key) -> Iterator[Led]:
    for _, _, data, earlier in predicting(model, key):
        for row in _favourites(model, earlier):
            chance = likelihood(model, data, model.rows[row], earlier)
            yield Led(model.value(chance), belief(model.rows[row], earlier))
    if isinstance(asked := key.quantity, Mean | Loss) and asked.data:
        average = model.step(asked, Route.TABLES).formula
        assert isinstance(average, Average)
        for row in _favourites(model, asked.data):
            yield Led(average.amounts[row], belief(model.rows[row], asked.data))


def _favourites(model: Model, data: Data) -> list[int]:
    """The likeliest hypothesis, or two that tie; none if one is certain."""
    beliefs = model.distribution(data)
    best = beliefs.likeliest()
    stands_out = len(best) <= 2 and len(best) < len(model.hypotheses)
    return best if stands_out and len(beliefs.possible()) > 1 else []


def about_the_likeliest(hypothesis: str) -> str:
    return (
        f"That matches being sure that {hypothesis}. It is the best single guess, but the others "
        "still count, each by its own probability."
    )


BEST_HYPOTHESIS = KnownMistake(
    "best-hypothesis",
    "the likeliest hypothesis alone",
    "Average over every hypothesis.",
    _best_hypothesis,
    lambda case: about_the_likeliest(case.names.clause(as_probability(case.given).of)),
)


def _independent_draws(model: Model, key: Key) -> Iterator[Led]:
    for _, _, data, earlier in predicting(model, key):
        if results(data).total() > 1 and not involves(model, "urn", data):
            each = (
                power_of(model.value(total((one,), earlier)), n) for one, n in results(data).items()
            )
            yield Led(prod(each, start=Fraction(coefficient(data))))


INDEPENDENT_DRAWS = KnownMistake(
    "independent-draws",
    "draws treated as independent",
    "Work out all the draws under each hypothesis, then average.",
    _independent_draws,
    "That matches multiplying the predictions for single draws. The draws share one unknown, so "
    "they are independent only within a hypothesis: combine them row by row, then average.",
)
