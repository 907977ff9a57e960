"""Numbers that are known to be approximate, such as most square roots."""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt

ROOT_DIGITS = 30


class Approximate(Fraction):
    """A fraction very near the true value. Whatever is worked out from one is approximate too."""


def _staying_approximate(method: Callable[..., object]) -> Callable[..., object]:
    def wrapped(*operands: object) -> object:
        result = method(*operands)
        return Approximate(result) if isinstance(result, Fraction) else result

    return wrapped


for _name in "add radd sub rsub mul rmul truediv rtruediv pow neg abs".split():  # noqa: SIM905
    setattr(Approximate, f"__{_name}__", _staying_approximate(getattr(Fraction, f"__{_name}__")))


def without_noise(gap: Fraction) -> Fraction:
    """Between two numbers near 1. It is 0 if it lies only in digits that were rounded."""
    is_noise = isinstance(gap, Approximate) and abs(float(gap)) < 10.0 ** (5 - ROOT_DIGITS)
    return Fraction(0) if is_noise else gap


def square_root(x: Fraction) -> Fraction:
    """Exact where it can be."""
    scale = 10**ROOT_DIGITS
    square = x.numerator * x.denominator * scale**2
    root = Fraction(whole := isqrt(square), x.denominator * scale)
    return root if whole**2 == square and not isinstance(x, Approximate) else Approximate(root)
