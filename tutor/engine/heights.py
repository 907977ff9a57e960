"""What integration needs of a formula: its logarithm, and the points at which it changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import inf, isfinite, log, nan
from typing import Any, NamedTuple

from tutor.effort import spend
from tutor.engine.algebra import differences, zero_of, zeros_of
from tutor.engine.expressions import Expression, Op, compiled, free, pieces_of, size_of
from tutor.errors import Unanswerable

_SCAN = 256  # even steps across a finite range
_LADDER = [2 ** (k / 4) for k in range(-160, 161)]  # distances from an end, or from a centre
_Signed = Callable[[Mapping[str, Any]], tuple[float, float]]  # a sign, and the log of the size


def compiled_log(density: Expression) -> Callable[[Mapping[str, Any]], float]:
    """Products and powers are taken as sums, so that x^5000 does not vanish."""
    signed, steps = _signed_log(density), size_of(density) / 2

    def log_height(values: Mapping[str, Any]) -> float:
        spend(steps)
        try:
            sign, size = signed(values)
        except (ArithmeticError, ValueError):
            sign, size = 1, nan
        if sign < 0 < size + inf or size != size:
            at = ", ".join(f"{x:.4g}" for x in values.values())
            raise Unanswerable(
                f"this density {'is negative' if sign < 0 else 'has no value'} at {at}; "
                "mend its formula, or narrow `from` and `to`"
            )
        return size

    return log_height


def _signed_log(formula: Expression) -> _Signed:
    match formula:
        case Op("*" | "/" as operator, (left, right)):
            a, b, way = _signed_log(left), _signed_log(right), 1 if operator == "*" else -1

            def joined(values: Mapping[str, Any]) -> tuple[float, float]:
                (sign, size), (other_sign, other) = a(values), b(values)
                return sign * other_sign, size + way * other

            return joined
        case Op("^", (base, exponent)):
            a, power = _signed_log(base), compiled(exponent, exactly=False)

            def raised(values: Mapping[str, Any]) -> tuple[float, float]:
                (sign, size), n = a(values), power(values)
                if sign < 0 and n % 1:
                    raise ValueError
                return sign if n % 2 else 1, size * n if n else 0

            return raised
        case Op("exp", (inner,)):
            power = compiled(inner, exactly=False)
            return lambda values: (1, power(values))
        case Op("if", (condition, then, otherwise)):
            holds, a, b = compiled(condition, False), _signed_log(then), _signed_log(otherwise)
            return lambda values: a(values) if holds(values) else b(values)
    plain = compiled(formula, exactly=False)

    def split(values: Mapping[str, Any]) -> tuple[float, float]:
        x = plain(values)
        return -1 if x < 0 else 1, log(abs(x)) if x else -inf

    return split


class Breaks(NamedTuple):
    jumps: list[float]  # where a condition turns, or a curve bends
    centres: list[float]  # where some straight piece of a formula is 0, which may be a peak


def breaks_in(
    formulas: Iterable[Expression], x: str, low: float, high: float, near: Iterable[float] = ()
) -> Breaks:
    """Of whatever in these formulas uses x alone. `near` are places to look closely."""
    jumps, centres, curved = list[float](), list[float](), list[Expression]()
    for formula in formulas:
        lines = (piece for piece in pieces_of(formula) if free(piece) == {x})
        centres += _numbers(zero_of(line, x) for line in lines)
        for difference in (d for d in differences(formula) if free(d) == {x}):
            zeros = zeros_of(difference, x)
            jumps += _numbers(zeros or ())
            curved += [difference] if zeros is None else []
    if curved:
        grid = _grid(low, high, [*jumps, *centres, *near])
        jumps += (point for difference in curved for point in _sign_changes(difference, x, grid))
    jumps, centres = (sorted({p for p in each if low < p < high}) for each in (jumps, centres))
    return Breaks(jumps, centres)


def _numbers(found: Iterable[Expression | None]) -> Iterator[float]:
    return (float(x) for x in found if isinstance(x, Fraction))


def _grid(low: float, high: float, centres: list[float]) -> list[float]:
    points = {*centres}
    for start in filter(isfinite, {low, high, 0.0, *centres[:8]}):
        points.update(start + way * step for step in _LADDER for way in (1, -1))
    if isfinite(high - low):
        points.update(low + (high - low) * i / _SCAN for i in range(_SCAN))
    return sorted(point for point in points if low < point < high)


def _sign_changes(difference: Expression, x: str, grid: list[float]) -> Iterator[float]:
    function = compiled(difference, exactly=False)

    def sign(point: float) -> int | None:
        spend(2 + size_of(difference) / 3)
        with suppress(ArithmeticError, ValueError):
            y = function({x: point})
            return int(y > 0) - int(y < 0)
        return None

    for (start, before), (stop, after) in pairwise((point, sign(point)) for point in grid):
        for _ in range(2):  # it may rest at 0 on its way
            if before == after:
                break
            end = stop
            while start < (middle := (start + end) / 2) < end:
                start, end = (middle, end) if sign(middle) == before else (start, middle)
            yield end
            start, before = end, sign(end)
