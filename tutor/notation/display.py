"""Numbers as text. Whatever is shown here can be typed back and marked correct."""

import re
from collections.abc import Callable
from fractions import Fraction
from math import inf, log, log10

from tutor.engine.approximate import Approximate
from tutor.notation.syntax import Apply, Node

_JSON_LIMIT = 10**1000
_LONGEST_EXACT = 40
_SIGNS = {"*": "×", "·": "×", "/": "÷", "-": "−", "<=": "≤", ">=": "≥", "chain": "and"}


def as_float(x: Fraction) -> float:
    top, bottom = x.as_integer_ratio()
    try:
        return top / bottom
    except OverflowError:
        return inf if x > 0 else -inf


def magnitude(x: Fraction) -> int:
    """The power of ten of the leading digit."""
    top, bottom = x.as_integer_ratio()
    estimate = log10(top := abs(top)) - log10(bottom)
    if abs(estimate - (power := round(estimate))) > 1e-6:
        return power - (estimate < power)
    return power - bool(top * 10 ** max(-power, 0) < bottom * 10 ** max(power, 0))


def last_place(x: Fraction) -> int | None:
    """The power of ten of the last digit that is not 0; None if the decimal never ends."""
    n, bottom = x.as_integer_ratio()
    if bottom == 1:
        return _final_zeros(n)
    twos = (bottom & -bottom).bit_length() - 1
    odd = bottom >> twos
    if odd > 1 and odd % 5:
        return None
    fives = round(log(odd, 5))
    return -max(twos, fives) if 5**fives == odd else None


def _final_zeros(n: int) -> int:
    """Taken off in ever longer runs, since 1e9999 may be typed."""
    zeros = 0
    while n and n % 10 == 0:
        run = 1
        while n % 10 ** (2 * run) == 0:
            run *= 2
        zeros, n = zeros + run, n // 10**run
    return zeros


def rounded(x: Fraction, digits: int) -> Fraction:
    """To this many significant digits, halves away from zero."""
    if not x:
        return x
    mantissa, place = _digits(x, digits)
    return at_place(mantissa if x.numerator > 0 else -mantissa, place)


def at_place(steps: int, place: int) -> Fraction:
    """So many times 10^place."""
    return Fraction(steps, 10**-place) if place < 0 else Fraction(steps * 10**place)


def decimal(x: Fraction, digits: int = 4) -> str:
    """A decimal that never passes off a nearly certain event as certain."""
    if not x:
        return "0"
    if _is_short(x, max(digits, 6)) or (x.denominator == 1 and abs(x) < 10**15):
        return _written(x, 20 + digits)
    if 0.99 <= as_float(x) <= 1 and x < 1:
        if (nines := -magnitude(1 - x)) > 8:
            return f"1 − {decimal(1 - x, digits)}"
        digits = max(digits, nines + 1)
    return _written(x, magnitude(x) + 1 if digits <= magnitude(x) < 12 else digits, keep_zeros=True)


def shown(x: Fraction) -> str:
    """Compact, for a table's cell: 1/3, 1/15000, 0.25, 0.08966."""
    simple = x.denominator <= 12 or (x.numerator == 1 and x.denominator < 10**7)
    return str(x) if simple and abs(x) < 10 and not _is_short(x, 6) else decimal(x)


def stated(x: Fraction, digits: int = 4) -> str:
    """In full, for a result: 98/1093 ≈ 0.08966."""
    if x.denominator == 1 or _is_short(x, 6) or max(abs(x.numerator), x.denominator) >= 10**6:
        return decimal(x, digits)
    return f"{x} ≈ {decimal(x, digits)}"


def equals(x: Fraction) -> str:
    """What follows a sum: `= 0.25`, `= 1/3 ≈ 0.3333` or `≈ 0.6692`."""
    if isinstance(x, Approximate):
        return f"≈ {decimal(x)}"
    text = stated(x)
    return f"= {text}" if "≈" in text or _is_short(x, 6) or x.denominator == 1 else f"≈ {text}"


def percent(x: Fraction) -> str:
    """For prose, so three digits will do."""
    if not x or x == 1 or Fraction(1, 10**6) < x < Fraction(99, 100):
        return _written(100 * x, 4 if _is_short(x, 4) else 3) + "%" if x else "0%"
    near_one = Fraction(1, 2) < x < 1 - Fraction(1, 10**7)
    return _written(100 * x, 1 - magnitude(1 - x)) + "%" if near_one else decimal(x, 3)


def exact(x: Fraction) -> str:
    """With no rounding at all: a decimal if it ends, or else a fraction."""
    if not x or _is_short(x, _LONGEST_EXACT):
        return _written(x, _LONGEST_EXACT) if x else "0"
    return lowest_terms(x) or decimal(x, _LONGEST_EXACT)


def lowest_terms(x: Fraction) -> str | None:
    """`98/1093`; None past 1,000 digits, or for a number that is only approximate."""
    if isinstance(x, Approximate):
        return None
    return str(x) if max(abs(x.numerator), x.denominator) < _JSON_LIMIT else None


def spelt(node: Node, leaf: Callable[[Node], str]) -> str:
    """Arithmetic as it is printed, with `leaf` to write its numbers, names and queries."""
    if not isinstance(node, Apply):
        return leaf(node)
    sign, parts = node.operator, [spelt(operand, leaf) for operand in node.operands]
    if sign == "/" and re.search(r"(?:^|[×+−] )\d+$", parts[0]) and parts[1].isdigit():
        return "/".join(parts)
    if sign in ("/", "^"):  # a name's value may itself be a fraction
        pairs = zip(node.operands, parts, strict=True)
        parts = [f"({p})" if "/" in p and not isinstance(o, Apply) else p for o, p in pairs]
    match sign, parts:
        case "()", [inner]:
            return f"({inner})"
        case "%" | "!", [inner]:
            return inner + sign
        case "negative", [inner]:
            return "−" + inner
        case "if", [condition, then, otherwise]:
            return f"{then} if {condition} else {otherwise}"
        case "^" | ":", _:
            return sign.join(parts)
        case _, [left, right] if not sign.isalpha() or sign in ("in", "and", "or", "chain"):
            return f"{left} {_SIGNS.get(sign, sign)} {right}"
    return f"{sign}({', '.join(parts)})" if parts else sign


def _is_short(x: Fraction, digits: int) -> bool:
    if x.denominator.bit_length() > 4000 or x.numerator.bit_length() > 4000:
        return False
    return not x or ((place := last_place(x)) is not None and magnitude(x) - place < digits)


def _digits(x: Fraction, digits: int) -> tuple[int, int]:
    place = magnitude(x) - digits + 1
    top, bottom = abs(x.numerator) * 10 ** max(-place, 0), x.denominator * 10 ** max(place, 0)
    return (2 * top + bottom) // (2 * bottom), place


def _written(x: Fraction, digits: int, keep_zeros: bool = False) -> str:
    """Final zeros say that a number was rounded: 0.069995 is 0.07000, not 0.07."""
    mantissa, place = _digits(x, digits)
    text = str(mantissa)[:digits] if keep_zeros else str(mantissa).rstrip("0")
    point = len(str(mantissa)) + place  # digits before the decimal point
    if point > 15 or point < -6:
        text = f"{text[0]}.{text[1:]}".rstrip(".") + f"e{point - 1}"
    elif point <= 0:
        text = "0." + "0" * -point + text
    else:
        text = f"{text[:point].ljust(point, '0')}.{text[point:]}".rstrip(".")
    return "-" + text if x < 0 else text
