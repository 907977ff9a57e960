"""A density as a formula, and the heights of any formula where that density is tried."""

import operator as op
from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from tutor.engine.expressions import Expression, Op
from tutor.engine.layouts import OneRow
from tutor.engine.measures import Conditions
from tutor.engine.operations import ON_FLOATS, ORDERINGS, WIDE, as_decimal
from tutor.engine.quantities import Quantity
from tutor.frozen import frozen

# Uneven, so that no symmetry makes two formulas agree. The first is the middle.
_LEVELS = [Fraction(n, 1000) for n in (523, 17, 109, 293, 709, 887, 981)]
_ACROSS = [Fraction(n, 1000) for n in (211, 547, 823)]
_BY_AN_EDGE = Fraction(1, 97)
_ON_DECIMALS: dict[str, Callable[..., Any]] = ORDERINGS | {
    "+": op.add,
    "-": op.sub,
    "*": op.mul,
    "/": op.truediv,
    "^": op.pow,
    "negative": op.neg,
    "not": op.not_,
    "and": lambda *conditions: all(conditions),
    "or": lambda *conditions: any(conditions),
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": Decimal.sqrt,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log10": Decimal.log10,
    "log2": lambda x: x.ln() / Decimal(2).ln(),
}


class SmoothPiece(NamedTuple):
    """Where one smooth formula gives a density."""

    low: Any  # a fraction, unless it is infinite
    high: Any
    constant: Fraction
    kernel: Expression


@frozen
class DensityFormula:
    unknown: str
    given: Conditions
    stretches: Sequence[SmoothPiece]  # in order; it is 0 everywhere else
    ends: tuple[Any, Any]  # of the unknown's range before any data
    row: OneRow | None  # whose product it is, if it is a posterior
    quantile: Callable[[Fraction], Fraction]
    needs: Sequence[Quantity] = ()  # its parameters, or else what it takes from `averaged_over`
    averaged_over: str = ""  # for a prediction or a mixture

    @property
    def fills_its_range(self) -> bool:
        edges = [edge for stretch in self.stretches for edge in stretch[:2]]
        return (edges[0], edges[-1]) == self.ends and edges[1:-1:2] == edges[2::2]

    def height(self, x: Fraction) -> Decimal:
        for low, high, constant, kernel in self.stretches:
            if low < x < high:
                return height_at(Op("*", (constant, kernel)), x)
        return Decimal(0)

    @cached_property
    def points(self) -> list[Fraction]:
        """Where the mass is, the middle first; then across each stretch, and by its edges."""
        found = list(self._mass)
        for low, high, _, _ in self.stretches:
            if sum(low < x < high for x in self._mass) < len(_ACROSS):
                start = high - self._spread if low == -inf else low
                width = self._spread if high - low == inf else high - low
                found += (start + share * width for share in _ACROSS)
        return [x for x in dict.fromkeys([*found, *self._by_edges]) if self.height(x)]

    @cached_property
    def zeros(self) -> list[Fraction]:
        """Just past where the data has cut it off."""
        low, high = self.ends
        return [x for x in self._by_edges if low < x < high and not self.height(x)]

    @cached_property
    def _mass(self) -> list[Fraction]:
        return list(map(self.quantile, _LEVELS))

    @property
    def _spread(self) -> Fraction:
        return self._mass[4] - self._mass[3]

    @property
    def _by_edges(self) -> list[Fraction]:
        return [
            edge + side * min(self._spread, high - low) * _BY_AN_EDGE
            for low, high, _, _ in self.stretches
            for edge in (low, high)
            for side in (-1, 1)
            if edge not in self.ends and abs(edge) != inf
        ]


def height_at(formula: Expression, x: Fraction) -> Decimal:
    """Of a formula in one variable. In decimals θ^5000 neither vanishes nor takes long.

    Raises `ArithmeticError` where it has no value.
    """
    point = as_decimal(x)

    def value(part: Expression) -> Decimal:
        if not isinstance(part, Op):
            return point if isinstance(part, str) else as_decimal(part)
        if part.operator == "if":
            return value(part.operands[1 if value(part.operands[0]) else 2])
        operands = map(value, part.operands)
        if function := _ON_DECIMALS.get(part.operator):
            return Decimal(function(*operands))
        try:
            return Decimal(ON_FLOATS[part.operator](*map(float, operands)))
        except ValueError:
            raise ArithmeticError from None

    with localcontext(WIDE):
        return value(formula)
