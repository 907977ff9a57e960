"""Arithmetic with an x in it, so that a working can be run on a value that is yet to be found."""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from tutor.effort import length_of, reducing, spend
from tutor.errors import Unanswerable

MAX_DEGREE = 12
Polynomial = tuple[Fraction, ...]  # the constant term first, and no zero last
Ratio = tuple[Polynomial, Polynomial]
_ONE: Polynomial = (Fraction(1),)


class InTermsOfX(Fraction):
    """A ratio of polynomials in x. It compares as its value at the x that the author wrote."""

    ratio: Ratio

    def __neg__(self) -> Fraction:
        return 0 - self

    def __abs__(self) -> Fraction:
        return self if self >= 0 else -self

    def __pow__(self, power: Any) -> Any:
        result = Fraction(1)
        for _ in range(abs(int(power))):
            result *= self
        return result if power >= 0 else 1 / result


def unknown(as_written: Fraction) -> Fraction:
    """x itself."""
    return _number(as_written, ((Fraction(0), Fraction(1)), _ONE))


def ratio_of(number: Fraction | int) -> Ratio:
    if isinstance(number, InTermsOfX):
        return number.ratio
    return _trimmed([Fraction(number)]), _ONE


def only_root(number: Fraction) -> Fraction | None:
    """The x that makes this 0, if solving for it is a linear equation."""
    top, _ = ratio_of(number)
    return -top[0] / top[1] if len(top) == 2 else None


def _number(value: Fraction, ratio: Ratio) -> Fraction:
    """In lowest terms; a plain fraction if x has cancelled."""
    common, rest = ratio
    while rest:
        common, rest = rest, _divided(common, rest)[1]
    top, bottom = (_divided(side, common)[0] for side in ratio)
    if (size := max(len(top), len(bottom))) <= 1:
        return value
    if size > MAX_DEGREE:
        raise Unanswerable("the unknown enters too many times; solve for one observation")
    scale = (1 / bottom[-1],)
    number = InTermsOfX(value)
    number.ratio = _times(top, scale), _times(bottom, scale)
    return number


def _trimmed(terms: list[Fraction]) -> Polynomial:
    while terms and not terms[-1]:
        terms.pop()
    return tuple(terms)


def _plus(a: Polynomial, b: Polynomial, sign: int = 1) -> Polynomial:
    return _trimmed([x + sign * y for x, y in zip_longest(a, b, fillvalue=Fraction(0))])


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    terms = [Fraction(0)] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            spend(4 + 2 * reducing(size := length_of(x) + length_of(y), size))
            terms[i + j] += x * y
    return _trimmed(terms)


def _divided(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    quotient: Polynomial = ()
    while len(a) >= len(b):
        term = (*[Fraction(0)] * (len(a) - len(b)), a[-1] / b[-1])
        quotient, a = _plus(quotient, term), _plus(a, _times(term, b), -1)
    return quotient, a


# Each for a/b and c/d.
_OPERATIONS: dict[str, Callable[[Polynomial, Polynomial, Polynomial, Polynomial], Ratio]] = {
    "add": lambda a, b, c, d: (_plus(_times(a, d), _times(c, b)), _times(b, d)),
    "sub": lambda a, b, c, d: (_plus(_times(a, d), _times(c, b), -1), _times(b, d)),
    "mul": lambda a, b, c, d: (_times(a, c), _times(b, d)),
    "truediv": lambda a, b, c, d: (_times(a, d), _times(b, c)),
}


def _define(name: str) -> None:
    def method(left: Fraction, right: Fraction) -> Fraction:
        value = getattr(operator, name)(Fraction(left), Fraction(right))
        return _number(value, _OPERATIONS[name](*ratio_of(left), *ratio_of(right)))

    setattr(InTermsOfX, f"__{name}__", method)
    setattr(InTermsOfX, f"__r{name}__", lambda right, left: method(left, right))


for _name in _OPERATIONS:
    _define(_name)
