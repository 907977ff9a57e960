"""The mark for a density typed as a formula: its shape, and then its constant.

The two are compared at points, in logarithms. They may differ only by as much as the rounding of
the numbers that were typed can explain.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf, isfinite
from typing import NamedTuple

from tutor.bank.question import FormulaPart
from tutor.engine.approximate import Approximate
from tutor.engine.densities import DensityFormula, height_at
from tutor.engine.expressions import Expression, Op, is_condition
from tutor.engine.operations import WIDE
from tutor.notation.display import last_place, magnitude
from tutor.notation.typed_formulas import TypedFormula, read_formula
from tutor.teaching.marking.marks import Ground, Mark, as_read
from tutor.teaching.mistakes.record import Mistake

_NOISE = 1e-8  # an integrated constant is good to ten digits
_MOST_SLACK = 0.05  # for rounding, where the mass is
_ALONE: tuple[tuple[Ground, str], ...] = (
    ("prior-alone", "prior"),
    ("likelihood-alone", "inverse"),
)


class _Slack(NamedTuple):
    """How far rounding may have moved a formula's logarithm."""

    shape: list[float]  # at each point, against the middle one
    size: float  # at the middle one


def mark_formula(part: FormulaPart, text: str) -> Mark:
    typed = read_formula(text, part.prompt.variable)
    return as_read(_judged(typed, part.density), typed.text(part.prompt.variable), text)


def has_shape_of(typed: TypedFormula, kernel: Expression, points: Sequence[Fraction]) -> bool:
    logs, true = (_logs(partial(height_at, each), points) for each in (typed.formula, kernel))
    return _has_shape(logs, true, _slack(typed.formula, points, logs))


def _judged(typed: TypedFormula, density: DensityFormula) -> Mark:
    points = density.points
    logs, true = _logs(partial(height_at, typed.formula), points), _logs(density.height, points)
    slack = _slack(typed.formula, points, logs)
    if _has_shape(logs, true, slack):
        zeros = density.zeros if typed.states_a_range else ()
        if any(map(isfinite, _logs(partial(height_at, typed.formula), zeros))):
            return Mark("wrong", "range")
        if abs(logs[0] - true[0]) <= _NOISE + slack.size and not typed.is_proportional:
            return Mark("correct")
        return Mark("close", "constant")
    kept = [i for i, y in enumerate(logs) if isfinite(y)]
    if typed.states_a_range and kept[2:]:
        inside = _Slack([slack.shape[i] for i in kept], 0)
        if _has_shape([logs[i] for i in kept], [true[i] for i in kept], inside):
            return Mark("wrong", "range")
    for (ground, id), shape in zip(
        _ALONE, density.row.shapes() if density.row else (), strict=False
    ):
        if shape and _has_shape(logs, _logs(partial(height_at, shape.kernel), points), slack):
            return Mark("wrong", ground, matched=(Mistake(id, Fraction(0)),))
    return Mark("wrong", "shape")


def _logs(height: Callable[[Fraction], Decimal], points: Sequence[Fraction]) -> list[float]:
    def log_at(x: Fraction) -> float:
        with suppress(ArithmeticError):
            return float(WIDE.ln(height(x)))
        return -inf

    return list(map(log_at, points))


def _has_shape(logs: Sequence[float], true: Sequence[float], slack: _Slack) -> bool:
    def fits(y: float, wanted: float, room: float) -> bool:
        fall = wanted - true[0]
        allowed = min(room, _MOST_SLACK * max(1, abs(fall)))
        return isfinite(fall) and abs(y - logs[0] - fall) <= _NOISE + allowed

    return all(map(fits, logs, true, slack.shape))


def _slack(formula: Expression, points: Sequence[Fraction], logs: Sequence[float]) -> _Slack:
    """A number that sets only the size may have two digits. One that sets the shape needs three."""
    shape, size, factors = [0.0] * len(points), 0.0, list[tuple[Fraction, float]]()
    for number, changed in _numbers(formula) if isfinite(logs[0]) else ():
        moved = _logs(partial(height_at, changed(number + _half_unit(number, 3))), points)
        shifts = [y - was if isfinite(y - was) else 0 for y, was in zip(moved, logs, strict=True)]
        if max(shifts) - min(shifts) < _NOISE / 10:
            digits = 3 if number % 1 == 0 and number >= 100 else 2
            scale = float(_half_unit(number, digits) / _half_unit(number, 3))
            factors.append((number, abs(shifts[0]) * scale))
        elif not _is_small_and_whole(number):
            shape = [
                room + 1.05 * abs(y - shifts[0]) for room, y in zip(shape, shifts, strict=True)
            ]
            size += abs(shifts[0])
    for number, shift in factors:  # 12 may be a rounding, but the 15 of 15/16 is not
        if not _is_small_and_whole(number) or (len(factors) == 1 and number >= 10):
            size += shift
    return _Slack(shape, min(1.05 * size, _MOST_SLACK))


def _is_small_and_whole(number: Fraction) -> bool:
    return number % 1 == 0 and number < 100


def _half_unit(number: Fraction, digits: int) -> Fraction:
    """In its last place, taking it to have at least so many digits."""
    return Fraction(10) ** min(last_place(number) or 0, magnitude(number) - digits + 1) / 2


def _numbers(formula: Expression) -> Iterator[tuple[Fraction, Callable[[Fraction], Expression]]]:
    """Each that may be rounded, with the formula that has another in its place."""
    if isinstance(formula, Fraction) and formula and not isinstance(formula, Approximate):
        yield formula, lambda other: other
    if isinstance(formula, Op) and not is_condition(formula):
        for i, operand in enumerate(formula.operands):
            for number, changed in _numbers(operand):
                if not (formula.operator == "^" and i and number % 1 == 0):
                    yield number, partial(_with_operand, formula, i, changed)


def _with_operand(
    formula: Op, i: int, changed: Callable[[Fraction], Expression], other: Fraction
) -> Expression:
    return Op(formula.operator, (*formula.operands[:i], changed(other), *formula.operands[i + 1 :]))
