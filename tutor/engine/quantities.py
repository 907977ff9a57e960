"""What can be asked of a model. Equal meanings make equal quantities."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, assert_never

from tutor.engine.events import CERTAIN, Data, Event, Hypotheses
from tutor.engine.measures import (
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Feature,
    Measure,
    Parameter,
    Score,
    Statistic,
    Ways,
)
from tutor.frozen import by_value

if TYPE_CHECKING:
    from tutor.engine.model import Model


@by_value
class Probability:
    """P(of | given)."""

    of: Event
    given: Event = CERTAIN


@by_value
class SameDraw:
    """P(of | given), where the one draw in `of` is a draw that `given` says something about."""

    of: Event
    given: Event


@by_value
class Odds:
    """O(of vs against | given). With no `against`, it is against `of` not happening."""

    of: Event
    against: Event | None
    given: Event = CERTAIN


@by_value
class Factor:
    """The Bayes factor of `data`, when it comes after other data."""

    of: Hypotheses
    against: Hypotheses
    data: Data
    after: Data = ()


@by_value
class Count:
    """How many cases in a table of counts make up an event."""

    of: Event


@by_value
class Loss:
    """An action's expected loss, given the data."""

    data: Data
    action: str


@by_value
class Summary:
    """One number that sums up the distribution of a numeric unknown, given the data."""

    data: Data
    noun: ClassVar[str]
    symbol: ClassVar[str]


class Mean(Summary):
    noun = symbol = "mean"


class MeanSquare(Summary):
    noun = symbol = "mean square"


class Variance(Summary):
    noun, symbol = "variance", "var"


class StandardDeviation(Summary):
    noun, symbol = "standard deviation", "sd"


class Mode(Summary):
    noun = symbol = "mode"


@by_value
class Quantile(Summary):
    """The smallest value whose running total reaches the level."""

    level: Fraction
    noun = symbol = "quantile"


Spread = MeanSquare | Variance | StandardDeviation
InTable = Probability | SameDraw | Odds | Factor | Count | Loss | Mean | Spread | Mode | Quantile
Quantity = InTable | Measure

# The summaries that a query can ask for, as in `mean(bias | D)`.
SUMMARIES: dict[str, Callable[[Data], Quantity]] = {
    "mean": Mean,
    "median": lambda data: Quantile(data, Fraction(1, 2)),
    "mode": Mode,
    "var": Variance,
    "sd": StandardDeviation,
}


class Role(Enum):
    """The textbook's name for a quantity."""

    PRIOR = "prior"
    LIKELIHOOD = "likelihood"
    NUMERATOR = "numerator"
    TOTAL = "total"
    POSTERIOR = "posterior"
    PREDICTION = "prediction"
    CONDITIONAL = "conditional probability"
    PRIOR_ODDS = "prior odds"
    POSTERIOR_ODDS = "posterior odds"
    FACTOR = "Bayes factor"
    COUNT = "count"
    LOSS = "expected loss"
    SUMMARY = "summary"
    PROBABILITY = "probability"
    DENSITY = "density"
    ODDS = "odds"
    PARAMETER = "parameter"
    STATISTIC = "number"


def role(quantity: Quantity) -> Role:
    match quantity:
        case Probability():
            return _probability_role(quantity.of, quantity.given)
        case SameDraw():
            return Role.CONDITIONAL
        case Odds():
            return Role.POSTERIOR_ODDS if quantity.given.data else Role.PRIOR_ODDS
        case Factor() | ChanceFactor():
            return Role.FACTOR
        case Count() | Ways():
            return Role.COUNT
        case Loss() | ActionLoss():
            return Role.LOSS
        case Summary() | Feature():
            return Role.SUMMARY
        case Chance():
            return Role.DENSITY if quantity.is_density else Role.PROBABILITY
        case ChanceOdds():
            return Role.ODDS
        case Parameter():
            return Role.PARAMETER
        case Statistic() | Score():
            return Role.STATISTIC
    assert_never(quantity)


def _probability_role(of: Event, given: Event) -> Role:
    if given.hypotheses is not None:
        return Role.LIKELIHOOD if of.hypotheses is None else Role.CONDITIONAL
    if of.hypotheses is None:
        return Role.PREDICTION if given.data else Role.TOTAL
    if of.data:
        return Role.NUMERATOR
    return Role.POSTERIOR if given.data else Role.PRIOR


def noun(quantity: Quantity) -> str:
    return quantity.noun if isinstance(quantity, Summary) else role(quantity).value


def evidence(quantity: Quantity) -> Data:
    """The observations in a table model that are already known when this is asked."""
    if isinstance(quantity, Measure):
        return ()
    match quantity:
        case Probability() | Odds():
            return quantity.given.data
        case Factor():
            return quantity.after
        case Count() | SameDraw():
            return ()
        case Loss() | Summary():
            return quantity.data
    assert_never(quantity)


def with_evidence(quantity: Quantity, data: Data) -> Quantity:
    """The same question, asked when this data is known."""
    if isinstance(quantity, Measure):
        return quantity
    match quantity:
        case Probability() | Odds():
            return replace(quantity, given=Event(quantity.given.hypotheses, data))
        case Factor():
            return replace(quantity, after=data)
        case Count() | SameDraw():
            return quantity
        case Loss() | Summary():
            return replace(quantity, data=data)
    assert_never(quantity)


# The working, the mistakes and every variant name the same few cells over and over.
_kept = lru_cache(1024)


@_kept
def belief(hypotheses: Hypotheses, data: Data = ()) -> Probability:
    """The prior, or with data the posterior."""
    return Probability(Event(hypotheses), Event(None, data))


@_kept
def numerator(hypotheses: Hypotheses, data: Data, after: Data = ()) -> Probability:
    return Probability(Event(hypotheses, data), Event(None, after))


@_kept
def total(data: Data, after: Data = ()) -> Probability:
    """The total probability of the data, which is also its predictive probability."""
    return Probability(Event(None, data), Event(None, after))


def likelihood(model: Model, data: Data, hypotheses: Hypotheses, after: Data = ()) -> Probability:
    return _likelihood(data, hypotheses, _relevant(model, after, data, hypotheses))


@_kept
def _likelihood(data: Data, hypotheses: Hypotheses, after: Data) -> Probability:
    return Probability(Event(None, data), Event(hypotheses, after))


@_kept
def odds(of: Hypotheses, against: Hypotheses, data: Data = ()) -> Odds:
    return Odds(Event(of), Event(against), Event(None, data))


def factor(
    model: Model, of: Hypotheses, against: Hypotheses, data: Data, after: Data = ()
) -> Factor:
    return Factor(of, against, data, _relevant(model, after, data, of, against))


def _relevant(model: Model, earlier: Data, data: Data, *conditions: Hypotheses) -> Data:
    """Given a single hypothesis, earlier data matters only if it changed the same urn."""
    if not earlier or any(len(hypotheses) > 1 for hypotheses in conditions):
        return earlier
    urns = {o.test for o in data if model.tests[o.test].kind == "urn"}
    return tuple(o for o in earlier if o.test in urns)
