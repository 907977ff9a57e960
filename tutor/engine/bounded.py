"""Approximate values of exact fractions that are too long to work with.

Each knows how far out it can be, and the true fraction's remainder on division by a large prime.
Remainders add and multiply as the fractions do. So two values that no digits tell apart are equal
if their remainders are, but for a chance of 1 in 10^17.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any

from tutor.effort import length_of, reducing, spend
from tutor.engine.approximate import Approximate
from tutor.errors import Unanswerable

PRIME = 314_159_265_358_980_527  # half of one less is prime too, so no small number's powers repeat
SURE_BITS = 40  # twelve digits
SHORT_BITS = 3325  # 1,000 digits


class TooClose(Unanswerable):
    """The digits that are kept do not settle it."""

    def __init__(self) -> None:
        super().__init__(
            "this turns on two numbers that agree to over 30 digits, which is too close to call "
            "with so much data; ask for something less finely balanced, or use less data"
        )


class Bounded(Approximate):
    """Within 2^doubt of the true fraction."""

    doubt: float
    remainder: int

    def __neg__(self) -> Fraction:
        return 0 - self

    def __abs__(self) -> Fraction:
        return self if self >= 0 else -self

    def __pow__(self, power: Any) -> Any:
        n = int(power)
        x = Fraction(self) ** n
        doubt = bits_before_point(x) + self.doubt - bits_before_point(self) + n.bit_length() + 3
        return bounded(x, doubt, pow(self.remainder, n, PRIME))


def bounded(x: Fraction, doubt: float, remainder: int) -> Fraction:
    number = Bounded(x)
    number.doubt, number.remainder = doubt, remainder % PRIME
    return number


def remainder_of(x: Fraction | int) -> int:
    if isinstance(x, Bounded):
        return x.remainder
    return x.numerator * pow(x.denominator, -1, PRIME) % PRIME


def bits_before_point(x: Fraction | int) -> float:
    """x is under 2 to this power, and over a quarter of that."""
    return x.numerator.bit_length() - x.denominator.bit_length() + 1 if x else -inf


def settled(x: Fraction) -> Fraction:
    """Exact, if the true fraction is short. Raises `TooClose` if its digits have cancelled."""
    if not isinstance(x, Bounded):
        return x
    if bits_before_point(x) < x.doubt + SURE_BITS:
        if x.remainder:
            raise TooClose
        return Fraction(0)
    places = int(min(-x.doubt, 2 * SHORT_BITS + 4))
    if places < 4 or bits_before_point(x) < -SHORT_BITS:
        return x
    spend(places / 4 + reducing(places, 2 * places))
    near = Fraction((x.numerator << places) // x.denominator, 1 << places)
    short = near.limit_denominator(1 << (places // 2 - 2))
    return short if remainder_of(short) == x.remainder else x


def comparable(a: Fraction, b: Fraction) -> tuple[Fraction, Fraction]:
    """Two numbers that compare as the true ones do. Raises `TooClose`."""
    if isinstance(a, Bounded) or isinstance(b, Bounded):
        return settled(a - b), Fraction(0)
    if Approximate in (type(a), type(b)) and abs(a - b) <= (abs(a) + abs(b)) / 10**10:
        return a, a  # as an integral has only ten digits
    return a, b


# For each operation, the result's doubt from the doubts and sizes of a and b.
_DOUBTS: dict[str, Callable[[float, float, float, float], float]] = {
    "add": lambda da, db, a, b: max(da, db) + 1,
    "sub": lambda da, db, a, b: max(da, db) + 1,
    "mul": lambda da, db, a, b: max(da + b, db + a, da + db) + 2,
    "truediv": lambda da, db, a, b: max(da - b, db + a - 2 * b) + 6,
}


def _define(name: str) -> None:
    operation = getattr(operator, name)

    def method(a: Any, b: Any) -> Any:
        if not isinstance(a, Fraction | int) or not isinstance(b, Fraction | int):
            return operation(float(a), float(b))
        exactly = Fraction(a), Fraction(b)
        spend(12 + reducing(*map(length_of, exactly)))
        x = operation(*exactly)
        if Approximate in (type(a), type(b)):
            return Approximate(x)
        da, db = (side.doubt if isinstance(side, Bounded) else -inf for side in (a, b))
        doubt = _DOUBTS[name](da, db, bits_before_point(a), bits_before_point(b))
        left, right = remainder_of(a), remainder_of(b)
        if name == "truediv" and not right:
            raise ZeroDivisionError
        remainder = left * pow(right, -1, PRIME) if name == "truediv" else operation(left, right)
        return x if doubt == -inf else bounded(x, doubt, remainder)

    setattr(Bounded, f"__{name}__", method)
    setattr(Bounded, f"__r{name}__", lambda right, left: method(left, right))


for _name in _DOUBTS:
    _define(_name)
