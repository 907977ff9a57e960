"""Honest rounding: what the right working gives when its steps are rounded as people round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import chain, repeat
from math import floor, inf, isfinite, log10

from tutor.engine.calculation import Calculation, Operation
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.notation.display import last_place

Habit = Callable[[float], float]
_CONVERSIONS = (Rule.ODDS, Rule.FROM_ODDS)
_FROM_A_TABLE = (Rule.STANDARDISE, Rule.NORMAL_AREA, Rule.NORMAL_POINT)


@dataclass
class Rounded:
    value: float
    calculation: Calculation
    places: Sequence[int]  # of the operations that were rounded
    habit: Habit
    is_throughout: bool  # as opposed to only some kinds of step
    is_by_the_book: bool = False  # nothing is rounded but what a normal table rounds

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


# The same steps are rounded for many choices of which to round, and in every part.
HABITS: tuple[Habit, ...] = tuple(
    lru_cache(1024)(partial(how, size))
    for how, size in [(to_decimals, 4), (to_digits, 3), (to_decimals, 3), (to_digits, 2)]
)


def honest_values(ways: Sequence[Calculation], every_step: bool) -> list[Rounded]:
    """Of those who round every step, or of those who round only some kinds."""
    found: dict[float, Rounded] = {}
    for calculation in ways:
        true, kinds = calculation.values[-1], _kinds_of_step(calculation)
        everything = [place for places in kinds for place in places]
        for table in _normal_tables(calculation) if every_step else ():
            for habit in (float, *HABITS):
                x = calculation.again(written=dict.fromkeys(everything, habit) | table)
                if x not in found and isfinite(x):
                    found[x] = Rounded(x, calculation, everything, habit, True, habit is float)
        each = repeat([everything]) if every_step else _some_steps(calculation, kinds)
        for habit, choices in zip(HABITS, each, strict=False):
            for places in dict.fromkeys(map(tuple, filter(None, choices))):
                x = calculation.again(written=dict.fromkeys(places, habit))
                if x not in found and isfinite(x) and abs(x - true) > 1e-9 * abs(true):
                    found[x] = Rounded(x, calculation, places, habit, every_step)
    return list(found.values())


def rounding_reach(ways: Sequence[Calculation]) -> tuple[float, float]:
    """The least and the most that right work gives, whichever steps it rounds to three digits.

    A score takes a mean from a nearby point, which magnifies every rounding before it. There are
    then too many results to list.
    """
    least, most = inf, -inf
    for calculation in ways:
        true, places = calculation.values[-1], list(chain(*_kinds_of_step(calculation)))
        tables = [calculation.again(written=table) - true for table in _normal_tables(calculation)]
        for habit in HABITS[:3]:
            shifts = [calculation.again(written={place: habit}) - true for place in places]
            everywhere = calculation.again(written=dict.fromkeys(places, habit)) - true
            down = min(sum(x for x in shifts if x < 0), everywhere) + min([0, *tables])
            up = max(sum(x for x in shifts if x > 0), everywhere) + max([0, *tables])
            least, most = min(least, true + down), max(most, true + up)
    return least, most


def _normal_tables(calculation: Calculation) -> Iterator[dict[int, Habit]]:
    """z to two decimals and its area to four; or 1.645, 1.65, 1.96 or 2 standard deviations."""
    by_rule: dict[Rule, list[int]] = {}
    for place, operation in enumerate(calculation.operations):
        if (step := operation.step) and step.rule in _FROM_A_TABLE:
            is_z = operation.operator is None
            if is_z if step.rule is Rule.NORMAL_POINT else operation.is_result:
                by_rule.setdefault(step.rule, []).append(place)
    scores, areas, points = (by_rule.get(rule, []) for rule in _FROM_A_TABLE)
    if areas:
        yield dict.fromkeys(scores, _to_hundredths) | dict.fromkeys(areas, HABITS[0])
    for habit in (_to_hundredths, _by_thousandths, _to_a_whole) if points else ():
        yield dict.fromkeys(points, habit)


def _to_hundredths(z: float) -> float:
    return round(z, 2)


def _by_thousandths(z: float) -> float:
    return to_decimals(2, round(z, 3))


def _to_a_whole(z: float) -> float:
    """As in the 68-95-99.7 rule."""
    return round(z) if abs(z - round(z)) < 0.05 else z


def _kinds_of_step(calculation: Calculation) -> list[list[int]]:
    kinds: dict[object, list[int]] = {}
    for place, operation in enumerate(calculation.operations[:-1]):
        if _is_written_down(operation):
            kind = operation.step and operation.step.rule, operation.is_result, operation.operator
            kinds.setdefault(kind, []).append(place)
    return list(kinds.values())


def _some_steps(calculation: Calculation, kinds: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    """For each habit: the last step's inputs, each kind of step, and all but that kind."""
    last, values = calculation.operations[-1].operands, calculation.values
    inputs = [place for places in kinds for place in places if place in last]
    rests = [
        [place for others in kinds if others is not places for place in others] for places in kinds
    ]
    sizes = [[values[place] for place in places] for places in kinds]
    for habit in HABITS:
        choices = [inputs]
        for places, true, rest in zip(kinds, sizes, rests, strict=True):
            choices += [places, rest] if list(map(habit, true)) != true else [rest]
        yield choices


def _is_written_down(operation: Operation) -> bool:
    """Counts and a story's decimals stay whole, and `1 + odds` is done with its division."""
    if operation.step and operation.step.rule is Rule.COUNT:
        return False
    if operation.exact is not None:
        return _never_ends(operation.exact)
    return operation.is_result or not (operation.step and operation.step.rule in _CONVERSIONS)


def _never_ends(x: Fraction) -> bool:
    return last_place(x) is None
