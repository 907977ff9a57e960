"""A probability for each hypothesis, and what can be read off them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, chain
from math import lcm
from operator import mul

from tutor.effort import length_of, multiplying, reducing, spend
from tutor.engine.bounded import settled
from tutor.engine.floating import (
    Floating,
    Weight,
    check_apart,
    floating,
    ratio,
    share_of,
    weight_bits,
)


def over_one_denominator(values: Sequence[Fraction]) -> tuple[list[int], int]:
    denominator = 1
    for below in {value.denominator for value in values}:
        if denominator % below:
            spend(reducing(denominator.bit_length(), 2 * below.bit_length()))
            denominator = lcm(denominator, below)
    spend(len(values) * (0.3 + denominator.bit_length() / 1000))
    return [v.numerator * (denominator // v.denominator) for v in values], denominator


def exact_sum(values: Sequence[Fraction]) -> Fraction:
    """Plain fractions are put in lowest terms once, at the end."""
    if len(values) < 3 or set(map(type, values)) != {Fraction}:
        return reduce(_plus, values) if values else Fraction(0)
    top, bottom = 0, 1
    for x in values:
        top, bottom = added_to(top, bottom, x)
    size = bottom.bit_length()
    spend(len(values) * (0.5 + size / 2000) + reducing(size, 2 * size))
    return Fraction(top, bottom)


def added_to(top: int, bottom: int, x: Fraction) -> tuple[int, int]:
    """A running sum, over the least common denominator so far."""
    above, below = x.as_integer_ratio()
    if bottom % below:
        spend(reducing(bottom.bit_length(), 3 * below.bit_length()))
        common = lcm(bottom, below)
        top, bottom = top * (common // bottom), common
    return top + above * (bottom // below), bottom


def _plus(a: Fraction, b: Fraction) -> Fraction:
    spend(reducing(length_of(a), length_of(b)))
    return a + b


class Distribution:
    """Held as weights out of a whole, so that a long one is never reduced to lowest terms."""

    def __init__(self, weights: Sequence[Weight], whole: Weight) -> None:
        self._weights, self._whole = weights, whole

    def at(self, row: int) -> Fraction:
        weights = self._weights
        others = (weights[other] for other in chain(range(row), range(row + 1, len(weights))))
        return share_of([weights[row]], others, self._whole)

    def up_to(self, row: int) -> Fraction:
        """The running total."""
        return share_of(self._weights[: row + 1], self._weights[row + 1 :], self._whole)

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

    def likeliest(self, for_a_key: bool = False) -> list[int]:
        """For a key, it raises `TooClose` where rounding could have changed the answer."""
        self._spend(3)
        top = max(self._weights)
        for weight in self._weights if for_a_key else ():
            check_apart(weight, top)
        return [row for row, weight in enumerate(self._weights) if weight == top]

    def reaching(self, level: Fraction, for_a_key: bool = False) -> int | None:
        """The first row whose running total is at least the level."""
        self._spend(2, level.denominator)
        needed, before = self._whole * level.numerator, self._whole * 0
        for row, running in enumerate(accumulate(self._weights)):
            if running and not (scaled := running * level.denominator) < needed:
                for total in (before * level.denominator, scaled) if for_a_key else ():
                    check_apart(total, needed)
                return row
            before = running
        return None

    def average(self, amounts: Sequence[Fraction]) -> Fraction:
        if isinstance(whole := self._whole, Floating):
            return self._about_the_peak(amounts, whole)
        scaled, denominator = over_one_denominator(amounts)
        self._spend(2, denominator)
        return ratio(sum(map(mul, self._weights, scaled)), whole * denominator)

    def _spend(self, passes: int, factor: int = 1) -> None:
        size = weight_bits(self._whole)
        other = size if isinstance(self._whole, Floating) else factor.bit_length()
        spend(passes * len(self._weights) * multiplying(size, other))

    def _about_the_peak(self, amounts: Sequence[Fraction], whole: Floating) -> Fraction:
        """Only the distances from it are rounded, so that a tiny variance keeps its digits."""
        spend(len(amounts) * (5 + reducing(size := length_of(amounts[-1]), size)))
        self._spend(2)
        peak = amounts[self.likeliest()[0]]
        above = below = whole * 0
        for weight, amount in zip(self._weights, amounts, strict=True):
            if weight:
                distance = amount - peak
                moment = weight * floating(abs(distance), whole.digits)
                above, below = (above + moment, below) if distance > 0 else (above, below + moment)
        return settled(peak + ratio(above, whole) - ratio(below, whole))
