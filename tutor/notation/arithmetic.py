"""The exact value of a syntax tree."""

import operator as op
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import comb, factorial, floor
from typing import NamedTuple

from tutor.engine.bounded import SHORT_BITS, Bounded, comparable, settled
from tutor.engine.floating import rounded_power
from tutor.errors import suggestion
from tutor.notation.syntax import Apply, Node, NotationError, Query, Search

MAX_BITS = 70_000  # of a power, and of any step in what a student types
MAX_FACTORIAL = 5000
MAX_CHOOSE = 20_000
TOO_LARGE = "that number is too large or too fine to work with; use a smaller one"


def _no_queries(query: Query | Search) -> Fraction:
    raise NotationError("a query such as P(...) cannot go here; use a number or arithmetic")


class Context(NamedTuple):
    """What names and queries mean. A name's value is a `str` when it stands for words."""

    values: Mapping[str, Fraction | str] = {}
    answer: Callable[[Query | Search], Fraction] = _no_queries
    max_bits: int = MAX_BITS
    rounds_powers: bool = False  # those of over 1,000 digits, for the cells of a long table


def number(node: Node, context: Context) -> Fraction:
    if isinstance(node, str):
        return _named(node, context.values)
    if isinstance(node, Query | Search):
        return context.answer(node)
    if not isinstance(node, Apply):
        return node
    if node.operator == "if":
        condition, then, otherwise = node.operands
        return number(then if truth(condition, context) else otherwise, context)
    if not (function := _ARITHMETIC.get(node.operator)):
        raise NotationError("this is true or false, but a number is needed; remove the comparison")
    try:
        operands = [number(operand, context) for operand in node.operands]
        if context.rounds_powers and node.operator == "^" and _is_long_power(*operands):
            return rounded_power(operands[0], int(operands[1]))
        result = function(*operands)
    except ZeroDivisionError:
        raise NotationError("this divides by zero; check the denominator") from None
    if _bits(result) > context.max_bits:
        raise NotationError(TOO_LARGE)
    return settled(result) if node.operator in ("+", "-") or not context.rounds_powers else result


def truth(node: Node, context: Context) -> bool:
    sign, operands = node if isinstance(node, Apply) else ("", ())
    if sign in _COMPARISONS:
        left, right = operands
        words = [context.values.get(x) if isinstance(x, str) else None for x in operands]
        if sign in ("=", "!=") and all(isinstance(word, str) for word in words):
            return _COMPARISONS[sign](*words)
        return _COMPARISONS[sign](*comparable(number(left, context), number(right, context)))
    match sign:
        case "true" | "false":
            return sign == "true"
        case "not":
            return not truth(operands[0], context)
        case "and" | "chain" | "()":
            return all(truth(operand, context) for operand in operands)
        case "or":
            return any(truth(operand, context) for operand in operands)
    raise NotationError("this is neither true nor false; write true, false or a comparison")


def whole(x: Fraction, what: str) -> int:
    if x.denominator != 1 or x < 0:
        raise NotationError(f"{what} must be a whole number, 0 or more; change it")
    return x.numerator


def _named(name: str, values: Mapping[str, Fraction | str]) -> Fraction:
    found = values.get(name)
    if found is None:
        mend = suggestion(name, values, "use a number, or define it under `values`")
        raise NotationError(f"there is no value called '{name}'; {mend}")
    if isinstance(found, str):
        raise NotationError(
            f"'{name}' is the words '{found}'; give it a number, a [list] or {{from, to, step}}"
        )
    return found


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise NotationError("a power that is not whole has no exact value; use a decimal instead")
    if max(_bits(base) - 1, 1) * abs(exponent) > MAX_BITS:
        raise NotationError(TOO_LARGE)
    return base**exponent.numerator


def _is_long_power(base: Fraction, exponent: Fraction) -> bool:
    if exponent.denominator != 1 or type(base) is not Fraction or base.numerator <= 0:
        return False
    return SHORT_BITS < (_bits(base) - 1) * abs(exponent.numerator) <= 2 * MAX_BITS


def _choose(n: Fraction, k: Fraction) -> Fraction:
    if n > MAX_CHOOSE:
        raise NotationError(TOO_LARGE)
    return Fraction(comb(whole(n, "n in C(n, k)"), whole(k, "k in C(n, k)")))


def _factorial(n: Fraction) -> Fraction:
    if n > MAX_FACTORIAL:
        raise NotationError(TOO_LARGE)
    return Fraction(factorial(whole(n, "n in n!")))


def _floor(x: Fraction) -> Fraction:
    if isinstance(x, Bounded):
        nearest = Fraction(round(x))
        return nearest - 1 if settled(x - nearest) < 0 else nearest
    return Fraction(floor(x))


def _round(x: Fraction, places: Fraction) -> Fraction:
    scale = _power(Fraction(10), places)
    return _floor(x * scale + Fraction(1, 2)) / scale


_ARITHMETIC: dict[str, Callable[..., Fraction]] = {
    "+": op.add,
    "-": op.sub,
    "*": op.mul,
    "·": op.mul,
    "/": op.truediv,
    ":": op.truediv,
    "in": op.truediv,
    "^": _power,
    "%": lambda x: x / 100,
    "!": _factorial,
    "()": lambda x: x,
    "negative": op.neg,
    "C": _choose,
    "min": min,
    "max": max,
    "abs": abs,
    "round": _round,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
}
_COMPARISONS: dict[str, Callable[..., bool]] = {
    "<": op.lt,
    "<=": op.le,
    ">": op.gt,
    ">=": op.ge,
    "=": op.eq,
    "!=": op.ne,
}
