"""Honest rounding: what the right working gives when its steps are rounded as people round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import floor, isfinite, log10

from tutor.engine.calculation import Calculation, Operation
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.notation.display import last_place

Habit = Callable[[float], float]
_CONVERSIONS = (Rule.ODDS, Rule.FROM_ODDS)


@dataclass
class Rounded:
    value: float
    calculation: Calculation
    places: Sequence[int]  # of the operations that were rounded
    habit: Habit
    is_throughout: bool  # as opposed to only some kinds of step

    @cached_property
    def costliest_step(self) -> Quantity | None:
        """The one whose rounding moves the answer most; None if that is part of a plain sum."""
        true, again = self.calculation.values[-1], self.calculation.again
        place = max(self.places, key=lambda at: abs(again(written={at: self.habit}) - true))
        operation = self.calculation.operations[place]
        return operation.quantity


def to_decimals(places: int, x: float) -> float:
    """A half goes up. Nobody writes 0 or 1 for what is neither: they keep another place."""
    if not x or x == 1 or not isfinite(x):
        return x
    while places < 300:
        scale = 10.0**places
        if (written := floor(abs(x) * scale * (1 + 1e-12) + 0.5) / scale) and written != 1:
            return written if x > 0 else -written
        places += 1
    return x


def to_digits(digits: int, x: float) -> float:
    return to_decimals(digits - 1 - floor(log10(abs(x))), x) if x else x


HABITS: tuple[Habit, ...] = (
    partial(to_decimals, 4),
    partial(to_digits, 3),
    partial(to_decimals, 3),
    partial(to_digits, 2),
)


def honest_values(ways: Sequence[Calculation], every_step: bool) -> list[Rounded]:
    """Of those who round every step, or of those who round only some kinds."""
    found: dict[float, Rounded] = {}
    for calculation in ways:
        true, kinds = calculation.values[-1], _kinds_of_step(calculation)
        everything = [place for places in kinds for place in places]
        for habit in HABITS:
            choices = [everything] if every_step else _some_steps(calculation, habit, kinds)
            for places in dict.fromkeys(map(tuple, filter(None, choices))):
                x = calculation.again(written=dict.fromkeys(places, habit))
                if x not in found and isfinite(x) and abs(x - true) > 1e-9 * abs(true):
                    found[x] = Rounded(x, calculation, places, habit, every_step)
    return list(found.values())


def _kinds_of_step(calculation: Calculation) -> list[list[int]]:
    kinds: dict[object, list[int]] = {}
    for place, operation in enumerate(calculation.operations[:-1]):
        if _is_written_down(operation):
            kind = operation.step and operation.step.rule, operation.is_result, operation.operator
            kinds.setdefault(kind, []).append(place)
    return list(kinds.values())


def _some_steps(
    calculation: Calculation, habit: Habit, kinds: Sequence[list[int]]
) -> Iterator[list[int]]:
    """The last step's inputs, each kind of step, and all but that kind."""
    last = calculation.operations[-1].operands
    yield [place for places in kinds for place in places if place in last]
    for places in kinds:
        if any(habit(x) != x for x in map(calculation.values.__getitem__, places)):
            yield places
        yield [place for others in kinds if others is not places for place in others]


def _is_written_down(operation: Operation) -> bool:
    """Counts and a story's decimals stay whole, and `1 + odds` is done with its division."""
    if operation.step and operation.step.rule is Rule.COUNT:
        return False
    if operation.exact is not None:
        return _never_ends(operation.exact)
    return operation.is_result or not (operation.step and operation.step.rule in _CONVERSIONS)


def _never_ends(x: Fraction) -> bool:
    return last_place(x) is None
