"""The stretches of a variable's range in which a condition holds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import exp, floor, inf, log
from typing import Any

from tutor.effort import spend
from tutor.engine.algebra import differences, zeros_of
from tutor.engine.expressions import (
    FALSE,
    OWN,
    Compiled,
    Expression,
    compiled,
    free,
    size_of,
)
from tutor.engine.laws import (
    Law,
    Listed,
    Real,
    log_share,
)
from tutor.engine.operations import NoValue
from tutor.engine.weights import (
    Mass,
    weight_sum,
)

_Values = Mapping[str, Any]


def turns_of(condition: Expression, x: str) -> list[Expression] | None:
    """Every x at which it could turn true or false; None unless those follow by simple algebra."""
    spend(30)
    found = [zeros_of(each, x) for each in differences(condition) if x in free(each)]
    return None if None in found else [zero for zeros in found for zero in zeros or ()]


class Region:
    """The values of a draw that meet a condition."""

    def __init__(self, condition: Expression, exactly: bool) -> None:
        self._holds, self._number = compiled(condition, exactly), Fraction if exactly else float
        self._steps = 1 + size_of(condition) * (2 if exactly else 0.3)
        self._turns: list[Compiled] = [
            compiled(point, exactly) for point in turns_of(condition, OWN) or ()
        ]

    def share(self, law: Law, values: _Values) -> Mass:
        if isinstance(law, Listed):
            return weight_sum(self._listed(law, values))
        return weight_sum(law.share(*each) for each in self.stretches(law.is_discrete, values))

    def log_share(self, law: Law, values: _Values) -> float:
        if isinstance(law, Listed):
            share: float = sum(self._listed(law, values))
        else:
            stretches = self.stretches(law.is_discrete, values)
            share = sum(exp(log_share(law, *each)) for each in stretches)
        return log(share) if share else -inf

    def _listed(self, law: Listed, values: _Values) -> Iterator[Real]:
        spend(self._steps * len(law.chances))
        return (chance for x, chance in law.chances.items() if self._holds({**values, OWN: x}))

    def stretches(self, is_discrete: bool, values: _Values) -> list[tuple[Real, Real]]:
        """Each from just above its first number, up to and with its second."""
        spend(self._steps * 4 * len(self._turns))
        points: set[Real] = set()
        for turn in self._turns:
            with suppress(NoValue, ArithmeticError):  # a flat line has no zero
                x = turn(values)
                points |= {self._number(floor(x) + i) for i in (-1, 0, 1)} if is_discrete else {x}
        found: list[tuple[Real, Real]] = []
        for low, high in pairwise([-inf, *sorted(points or [self._number(0)]), inf]):
            inside = high if is_discrete and high != inf else point_between(low, high)
            if self._holds({**values, OWN: inside}):
                start = found.pop()[0] if found and found[-1][1] == low else low
                found.append((start, high))
        return found


def point_between(low: Real, high: Real) -> Real:
    if high == inf:
        return FALSE if low == -inf else low + abs(low) + 1
    return high - abs(high) - 1 if low == -inf else (low + high) / 2
