"""Every operation of arithmetic: on fractions, where it is exact if it can be, and on floats."""

import math
import operator as op
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from tutor.effort import reducing, spend
from tutor.engine.approximate import Approximate, square_root
from tutor.engine.bounded import comparable
from tutor.errors import Unanswerable

MAX_BITS = 70_000  # of a power, and of any step in what a student types
MAX_FACTORIAL = 5000
MAX_CHOOSE = 20_000
TOO_LARGE = "that number is too large or too fine to work with; use a smaller one"
CONSTANTS = {
    "e": Approximate("2.71828182845904523536028747135"),
    "pi": Approximate("3.14159265358979323846264338328"),
}
WIDE = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)  # nothing overflows in it


class NoValue(Unanswerable):
    """An operation has no result for these numbers."""


def bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def cost_of_reducing(size: int) -> float:
    """The effort of putting a fraction in them, with so many bits above the line and below."""
    return reducing(size, 3 * size)


def whole(x: Fraction, what: str) -> int:
    if x.denominator != 1 or x < 0:
        raise NoValue(f"{what} must be a whole number, 0 or more; change it")
    return x.numerator


def as_decimal(x: Fraction) -> Decimal:
    """Only the leading bits are converted, since a long integer takes quadratic time."""
    up, down = (max(n.bit_length() - 128, 0) for n in (x.numerator, x.denominator))
    leading = WIDE.divide(x.numerator >> up, x.denominator >> down)
    return leading if up == down else WIDE.multiply(leading, WIDE.power(2, up - down))


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    try:
        return top / bottom
    except ZeroDivisionError:
        raise NoValue("this divides by zero; check the denominator") from None


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and exponent:
        return base if exponent > 0 else _divide(exponent, base)
    is_whole = exponent.denominator == 1
    if is_whole and type(base) is not Approximate:
        if max(bits(base) - 1, 1) * abs(exponent.numerator) > MAX_BITS:
            raise NoValue(TOO_LARGE)
        return base**exponent.numerator
    if base < 0 and not is_whole:
        raise NoValue("a negative number has only whole powers; check the signs")
    size = _exp(exponent * _ln(abs(base))) if base else Fraction(1)
    if is_whole:
        return -size if base < 0 and exponent % 2 else size
    if isinstance(base, Approximate) or bits(exponent) > 7 or bits(base) * bits(size) > 10**6:
        return size
    neat = Fraction(size).limit_denominator(10**9)
    return neat if neat**exponent.denominator == base**exponent.numerator else size


def _exp(x: Fraction) -> Fraction:
    if 2 * abs(x) > MAX_BITS:
        raise NoValue(TOO_LARGE)
    spend(25)
    return Approximate(WIDE.exp(as_decimal(x))) if x else Fraction(1)


def _ln(x: Fraction) -> Fraction:
    if x <= 0:
        raise NoValue("only a positive number has a logarithm; check what is inside it")
    spend(45)
    return Approximate(WIDE.ln(as_decimal(x))) if x != 1 else Fraction(0)


def _log(base: Fraction, x: Fraction) -> Fraction:
    found = _ln(x) / _ln(base)
    return Fraction(round(found)) if base ** round(found) == x else found


def _sqrt(x: Fraction) -> Fraction:
    if x < 0:
        raise NoValue("a negative number has no square root; check the signs")
    return square_root(x)


def _choose(n: Fraction, k: Fraction) -> Fraction:
    if n > MAX_CHOOSE:
        raise NoValue(TOO_LARGE)
    ways = math.comb(whole(n, "n in C(n, k)"), whole(k, "k in C(n, k)"))
    spend(2 + 2e-5 * ways.bit_length() ** 2)
    return Fraction(ways)


def _factorial(n: Fraction) -> Fraction:
    if n > MAX_FACTORIAL:
        raise NoValue(TOO_LARGE)
    orders = math.factorial(whole(n, "n in n!"))
    spend(2 + 4e-7 * orders.bit_length() ** 2)
    return Fraction(orders)


def _rising(start: Fraction, count: Fraction) -> Fraction:
    """start × (start + 1) × …, with so many factors."""
    if bits(start + count) * count > MAX_BITS:
        raise NoValue(TOO_LARGE)
    top, step, size = start.numerator, start.denominator, whole(count, "a count")
    spend(5 + size / 6)
    spend(cost_of_reducing(size * bits(start + count)))
    product = Fraction(math.prod(range(top, top + size * step, step)), step**size)
    return Approximate(product) if isinstance(start, Approximate) else product


def _gamma(x: Fraction) -> Fraction:
    return _factorial(x - 1) if x.denominator == 1 else _exp(Fraction(math.lgamma(x)))


def _floor(x: Fraction) -> Fraction:
    nearest = Fraction(round(x))
    return nearest - 1 if op.lt(*comparable(x, nearest)) else nearest


def _round(x: Fraction, places: Fraction) -> Fraction:
    whole(abs(places), "the number of places")
    scale = _power(Fraction(10), places)
    return _floor(x * scale + Fraction(1, 2)) / scale


def _infinite() -> Fraction:
    raise NoValue("that average is infinite in this model; ask for a median or a probability")


def _float_exp(x: float) -> float:
    return math.inf if x > 709 else math.exp(x)


def _float_gamma(x: float) -> float:
    return _float_exp(math.lgamma(x))


ORDERINGS: dict[str, Callable[..., bool]] = {
    "<": op.lt,
    "<=": op.le,
    ">": op.gt,
    ">=": op.ge,
    "=": op.eq,
    "!=": op.ne,
}
KEEPING_WHOLE = ("+", "-", "*", "min", "max")  # two integers give a third
_ALIKE: dict[str, Callable[..., Any]] = {
    "+": op.add,
    "-": op.sub,
    "*": op.mul,
    "negative": op.neg,
    "min": min,
    "max": max,
    "abs": abs,
    "infinite": _infinite,
}
ON_FRACTIONS: dict[str, Callable[..., Any]] = _ALIKE | {
    "/": _divide,
    "^": _power,
    "!": _factorial,
    "C": _choose,
    "round": _round,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "sqrt": _sqrt,
    "exp": _exp,
    "ln": _ln,
    "log10": partial(_log, Fraction(10)),
    "log2": partial(_log, Fraction(2)),
    "rising": _rising,
    "Γ": _gamma,
    "B": lambda a, b: _gamma(a) * _gamma(b) / _gamma(a + b),
}
ON_FLOATS: dict[str, Callable[..., Any]] = _ALIKE | {
    "/": op.truediv,
    "^": math.pow,
    "!": lambda n: _float_gamma(n + 1),
    "C": lambda n, k: float(math.comb(round(n), round(k))),
    "round": lambda x, places: math.floor(x * 10**places + 0.5) / 10**places,
    "floor": lambda x: float(math.floor(x)),
    "ceil": lambda x: float(math.ceil(x)),
    "sqrt": math.sqrt,
    "exp": _float_exp,
    "ln": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "rising": lambda start, count: _float_exp(math.lgamma(start + count) - math.lgamma(start)),
    "Γ": _float_gamma,
    "B": lambda a, b: _float_exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)),
}
