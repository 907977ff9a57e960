"""A probability for each hypothesis, and what can be read off them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm
from operator import mul


def over_one_denominator(values: Sequence[Fraction]) -> tuple[list[int], int]:
    denominator = lcm(*(value.denominator for value in values))
    return [v.numerator * (denominator // v.denominator) for v in values], denominator


class Distribution:
    """Held as whole numbers out of a whole, so that a long one is never reduced to lowest terms."""

    def __init__(self, weights: Sequence[int], whole: int) -> None:
        self._weights, self._whole = weights, whole

    def at(self, row: int) -> Fraction:
        return Fraction(self._weights[row], self._whole)

    def up_to(self, row: int) -> Fraction:
        """The running total."""
        return Fraction(sum(self._weights[: row + 1]), self._whole)

    def shares(self) -> list[float]:
        return [weight / self._whole for weight in self._weights]

    def heights(self) -> list[float]:
        """With the highest at 1."""
        top = max(self._weights)
        return [weight / top for weight in self._weights]

    def possible(self) -> list[int]:
        return [row for row, weight in enumerate(self._weights) if weight]

    def ranked(self) -> list[int]:
        """The likeliest first."""
        return sorted(range(len(self._weights)), key=self._weights.__getitem__, reverse=True)

    def rarest(self) -> int:
        return self._weights.index(min(self._weights))

    def likeliest(self) -> list[int]:
        top = max(self._weights)
        return [row for row, weight in enumerate(self._weights) if weight == top]

    def reaching(self, level: Fraction) -> int | None:
        """The first row whose running total is at least the level."""
        needed = level.numerator * self._whole
        for row, running in enumerate(accumulate(self._weights)):
            if running and running * level.denominator >= needed:
                return row
        return None

    def average(self, amounts: Sequence[Fraction]) -> Fraction:
        scaled, denominator = over_one_denominator(amounts)
        return Fraction(sum(map(mul, self._weights, scaled)), self._whole * denominator)
