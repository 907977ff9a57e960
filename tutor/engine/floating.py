"""The numbers in a column: whole ones, or in their place decimals with a fixed number of digits.

Weights are never negative and never subtracted, so rounding them loses few digits.
"""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from math import inf, lcm

from tutor.effort import multiplying, reducing, spend
from tutor.engine.bounded import (
    PRIME,
    Bounded,
    TooClose,
    bits_before_point,
    bounded,
    remainder_of,
    settled,
)

LOST_DIGITS = 12  # more than the longest working can lose by rounding
BITS_IN_A_DIGIT = 3.32
LONGEST_POWER = 50_000  # bits


def _keeping(digits: int) -> Context:
    return Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)


ENOUGH_FOR_KEYS = _keeping(57)
ENOUGH_TO_RECOVER = _keeping(2050)  # any fraction of 1,000 digits a side


class Floating:
    """A rounded weight, with the true one's remainder (see `bounded`), by which ties are found."""

    __slots__ = ("digits", "remainder", "size")

    def __init__(self, size: Decimal, remainder: int, digits: Context) -> None:
        self.size, self.remainder, self.digits = size, remainder % PRIME, digits

    def __add__(self, other: "Weight") -> "Floating":
        digits = self.digits
        x = other if isinstance(other, Floating) else floating(other, digits)
        return Floating(digits.add(self.size, x.size), self.remainder + x.remainder, digits)

    def __mul__(self, other: "Weight") -> "Floating":
        digits = self.digits
        x = other if isinstance(other, Floating) else floating(other, digits)
        return Floating(digits.multiply(self.size, x.size), self.remainder * x.remainder, digits)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, n: int) -> "Floating":
        return Floating(self.digits.power(self.size, n), pow(self.remainder, n, PRIME), self.digits)

    def __truediv__(self, other: "Weight") -> float:
        return float(self.digits.divide(self.size, self._like(other).size))

    def __rtruediv__(self, other: int) -> float:
        return self._like(other) / self

    def __bool__(self) -> bool:
        return bool(self.size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Floating | int) and self.remainder == self._like(other).remainder

    def __hash__(self) -> int:
        return self.remainder

    def __lt__(self, other: "Weight") -> bool:
        x = self._like(other)
        return self.size < x.size and self.remainder != x.remainder

    def __gt__(self, other: "Weight") -> bool:
        return self._like(other) < self

    def over(self, other: "Weight") -> "Floating":
        x = self._like(other)
        remainder = self.remainder * pow(x.remainder, -1, PRIME)
        return Floating(self.digits.divide(self.size, x.size), remainder, self.digits)

    def as_fraction(self) -> Fraction:
        size = abs(self.size.adjusted()) * BITS_IN_A_DIGIT
        spend(10 + multiplying(size, size) / 3 + reducing(size, 4 * self.digits.prec))
        if not (x := Fraction(self.size)):
            return x
        sure = (self.digits.prec - LOST_DIGITS) * BITS_IN_A_DIGIT
        return bounded(x, bits_before_point(x) - sure, self.remainder)

    def _like(self, other: "Weight") -> "Floating":
        return other if isinstance(other, Floating) else floating(other, self.digits)


Weight = int | Floating


def weight_bits(weight: Weight) -> int:
    """The length of a whole number that is as slow to multiply."""
    return weight.bit_length() if isinstance(weight, int) else 700 + 5 * weight.digits.prec


def floating(x: Fraction | int, digits: Context = ENOUGH_FOR_KEYS) -> Floating:
    if isinstance(x, int):
        return Floating(_decimal(x, digits), x, digits)
    size = digits.divide(_decimal(x.numerator, digits), _decimal(x.denominator, digits))
    return Floating(size, remainder_of(x), digits)


def _decimal(n: int, digits: Context) -> Decimal:
    """From its leading bits alone, since converting them all takes quadratic time."""
    if (spare := n.bit_length() - 4 * digits.prec) < 500:
        return Decimal(n)
    return digits.multiply(n >> spare, digits.power(2, spare))


def ratio(top: Weight, bottom: Weight) -> Fraction:
    if isinstance(top, Floating):
        return settled(top.over(bottom).as_fraction())
    if isinstance(bottom, Floating):
        return ratio(floating(top, bottom.digits), bottom)
    spend(reducing(top.bit_length(), 2 * bottom.bit_length()))
    return Fraction(top, bottom)


def rounded_power(base: Fraction, n: int) -> Fraction:
    """Of a positive number."""
    spend(15)
    return (floating(base if n > 0 else 1 / base) ** abs(n)).as_fraction()


def power_of(chance: Fraction, n: int) -> Fraction:
    """Rounded, if it would be too long to work with."""
    is_long = chance.denominator.bit_length() * n > LONGEST_POWER
    return rounded_power(chance, n) if is_long and 0 < chance < 1 else chance**n


def share_of(part: Iterable[Weight], rest: Iterable[Weight], whole: Weight) -> Fraction:
    """A rounded share that is nearly 1 comes from the rest, so that 1 minus it is right too."""
    top = sum(part)
    if isinstance(whole, Floating) and top * 2 > whole:
        return 1 - ratio(sum(rest), whole)
    return ratio(top, whole)


def check_apart(a: Weight, b: Weight) -> None:
    """Raises `TooClose` if they differ, but rounding may have changed which is the greater."""
    if isinstance(a, Floating) and a != b and isinstance(b, Floating) and b:
        digits = a.digits
        gap = digits.subtract(digits.divide(a.size, b.size), 1)
        if not gap or gap.adjusted() < LOST_DIGITS - digits.prec:
            raise TooClose


def denominator_bits(values: Sequence[Fraction], most: float) -> float:
    """The length of their common denominator; infinite past `most`, or if any is rounded."""
    if Bounded in map(type, values):
        return inf
    common = 1
    for denominator in {x.denominator for x in values}:
        if common % denominator:
            spend(reducing(common.bit_length(), denominator.bit_length()))
            if (common := lcm(common, denominator)).bit_length() > most:
                return inf
    return common.bit_length()
