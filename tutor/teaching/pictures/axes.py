"""An axis that frames a distribution, with round numbers along it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

from tutor.bank.condition_phrases import value_text
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Expression, free
from tutor.engine.measures import Conditions, Feature
from tutor.errors import Unanswerable
from tutor.notation.display import magnitude
from tutor.teaching.pictures.topic import mentioned_in, with_ancestors

SLICES, FEW_SLICES = 120, 40
FEW_VALUES = 30  # are all shown, however unlikely
MOST_TICKS = 8
_LEAST_SLICES = 30  # that the main curve keeps
_Ends = tuple[Fraction, Fraction]


class Axis(NamedTuple):
    points: list[Fraction]  # at the middle of each slice
    ticks: list[tuple[float, str]]
    ends: _Ends
    is_discrete: bool

    def place(self, x: Fraction) -> float:
        return float((x - self.ends[0]) / (self.ends[1] - self.ends[0]))


def bulk_of(model: EventModel, target: Expression, given: Conditions, sds: int) -> _Ends:
    """Where nearly all of it lies; by its quartiles, if it has no standard deviation."""
    support = model.support(target, given)
    values = [x for x in support.listed() or () if isinstance(x, Fraction)]
    if 0 < len(values) <= SLICES:
        logs = model.log_heights(target, given, values)
        seen = [x for x, y in zip(values, logs, strict=True) if y >= max(logs) - sds**2 / 2]
        return min(seen), max(seen)
    try:
        low = high = model.value(Feature("mean", target, given))
        spread = model.value(Feature("sd", target, given))
    except Unanswerable:
        low, high = (
            model.value(Feature("quantile", target, given, Fraction(n, 4))) for n in (1, 3)
        )
        spread = high - low
    return max(low - sds * spread, support.low), min(high + sds * spread, support.high)


def axis_for(
    model: EventModel,
    target: Expression,
    given: Conditions,
    before: Conditions,
    marks: Iterable[Fraction],
) -> Axis:
    """It takes in the marks, the prior and all possible values too, while there is room."""
    support = model.support(target, before)
    low, high = bulk_of(model, target, given, 4)
    wishes: list[_Ends] = [(x - (high - low) / 10, x + (high - low) / 10) for x in marks]
    with suppress(Unanswerable):  # an improper prior has no bulk
        wishes.append(bulk_of(model, target, before, 3))
    if -inf < support.low and support.high < inf:
        wishes.append((support.low, support.high))
    size = FEW_SLICES if _needs_integrals(model, target, given) else SLICES
    room = (high - low) * size / _LEAST_SLICES
    for start, end in wishes:
        start, end = max(min(start, low), support.low), min(max(end, high), support.high)
        low, high = (start, end) if end - start <= room else (low, high)
    if support.nature == "discrete":
        return _of_values([x for x in support.listed() or () if isinstance(x, Fraction)], low, high)
    if not low < high:
        raise Unanswerable("it has no spread")
    # Round ends, so that the middle of the axis is not the mean.
    step = _round_step((high - low) / (MOST_TICKS - 1))
    low = max(floor(low / step) * step, support.low)
    high = min(ceil(high / step) * step, support.high)
    points = [low + (high - low) * Fraction(2 * i + 1, 2 * size) for i in range(size)]
    axis = Axis(points, [], (low, high), False)
    marked = (step * i for i in range(ceil(low / step), floor(high / step) + 1))
    return axis._replace(ticks=[(axis.place(x), value_text(x)) for x in marked])


def _needs_integrals(model: EventModel, target: Expression, given: Conditions) -> bool:
    """One for every height, over another continuous variable."""
    names = set(with_ancestors(model, free(target) | mentioned_in(given)))
    unknown = names - (mentioned_in(given) - free(target))
    drawn = (x for x in unknown if model.plain(x) == x)
    has_two = sum(model.support(x).nature == "continuous" for x in drawn) > 1
    return has_two and not model.named(target, given)


def _of_values(listed: list[Fraction], low: Fraction, high: Fraction) -> Axis:
    """A slice for each value; or for evenly spaced ones, if there are very many."""
    if listed:
        values = sorted(x for x in listed if len(listed) <= FEW_VALUES or low <= x <= high)
        values = values[:: ceil(len(values) / SLICES) or 1]
    else:
        stride = ceil(_round_step(max(high - low, Fraction(1)) / SLICES))
        values = list(map(Fraction, range(floor(low / stride) * stride, ceil(high) + 1, stride)))
    if len(values) < 2:
        raise Unanswerable("it has no spread")
    named = list(enumerate(values))
    if len(values) > 2 * MOST_TICKS:
        step = _round_step((values[-1] - values[0]) / MOST_TICKS)
        rounder = [(i, x) for i, x in named if not x % step]
        named = rounder if len(rounder) > 2 else named[:: ceil(len(values) / MOST_TICKS)]
    ticks = [((i + 0.5) / len(values), value_text(x)) for i, x in named]
    return Axis(values, ticks, (values[0], values[-1]), True)


def _round_step(least: Fraction) -> Fraction:
    unit = Fraction(10) ** magnitude(least)
    return next(unit * n for n in (1, 2, 5, 10) if unit * n >= least)
