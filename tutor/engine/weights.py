"""Probabilities and densities on their way to a ratio, however small they get.

One is a fraction while it is exact and of a useful length. Otherwise it is a decimal. Unlike
the weights in `floating`, it may be negative or come from a float, and so has no true remainder.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from math import exp, inf, log
from typing import TypeGuard

from tutor.effort import spend
from tutor.engine.approximate import Approximate
from tutor.engine.distribution import added_to
from tutor.engine.operations import WIDE, as_decimal, bits, cost_of_reducing
from tutor.errors import Unanswerable

Mass = Fraction | Decimal
EXACT_BITS = 12_000  # well past the 1,000 digits to which a key is given exactly
_SMALLEST, _LARGEST = -300_000, 9000  # powers of ten
_LN_10 = log(10)


def _inexact(x: Mass) -> Decimal:
    return x if isinstance(x, Decimal) else as_decimal(x)


def _is_exact(x: Mass) -> TypeGuard[Fraction]:
    return type(x) is Fraction


def from_log(y: float) -> Mass:
    if y == inf:
        raise Unanswerable("the density is infinite at that point; use a value inside the range")
    if abs(y) < 700:
        spend(3)
        return WIDE.create_decimal_from_float(exp(y))
    spend(30)
    return Fraction(0) if y < -1e17 else WIDE.exp(Decimal(y))


def log_of(x: Mass) -> float:
    """Of its size."""
    if not x:
        return -inf
    size = _inexact(x).copy_abs()
    return log(WIDE.scaleb(size, -size.adjusted())) + size.adjusted() * _LN_10


def weight_product(a: Mass, b: Mass) -> Mass:
    if _is_exact(a) and _is_exact(b) and (size := bits(a) + bits(b)) <= 2 * EXACT_BITS:
        spend(cost_of_reducing(size // 2))
        return a * b
    spend(4)
    return WIDE.multiply(_inexact(a), _inexact(b)) if a and b else Fraction(0)


def weight_power(x: Mass, n: int) -> Mass:
    if _is_exact(x) and (bits(x) - 1) * n <= EXACT_BITS:
        return x**n
    spend(10)
    return WIDE.power(_inexact(x), n)


def weight_sum(terms: Iterable[Mass]) -> Mass:
    """Fractions are put in lowest terms once, at the end."""
    top, bottom, rough = 0, 1, list[Decimal]()
    for x in terms:
        spend(1 + bottom.bit_length() / 1000)
        if not _is_exact(x) or bottom.bit_length() > 2 * EXACT_BITS:
            rough.append(_inexact(x))
        else:
            top, bottom = added_to(top, bottom, x)
    spend(cost_of_reducing(bottom.bit_length()))
    exact = Fraction(top, bottom)
    return reduce(WIDE.add, rough, as_decimal(exact)) if rough else exact


def weight_ratio(top: Mass, bottom: Mass = Fraction(1)) -> Fraction:
    if isinstance(top, Fraction) and isinstance(bottom, Fraction):
        spend(cost_of_reducing(bits(top) + bits(bottom)))
        return top / bottom
    spend(10)
    x = WIDE.divide(_inexact(top), _inexact(bottom))
    if x and x.adjusted() > _LARGEST:
        raise Unanswerable("that comes to more than can be written down; ask for less")
    return Approximate(x if x.adjusted() > _SMALLEST else 0) if x else Fraction(0)
