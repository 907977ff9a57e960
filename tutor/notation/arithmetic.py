"""The exact value of a syntax tree."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tutor.effort import length_of, reducing, spend
from tutor.engine.bounded import SHORT_BITS, comparable, settled
from tutor.engine.floating import rounded_power
from tutor.engine.operations import (
    CONSTANTS,
    MAX_BITS,
    ON_FRACTIONS,
    ORDERINGS,
    TOO_LARGE,
    NoValue,
    bits,
)
from tutor.errors import suggestion
from tutor.notation.syntax import Apply, Node, NotationError, Query, Search, names_in

# Signs that are only other ways to write an operation.
SPELLINGS = {"·": "*", ":": "/", "in": "/"}
# The cost of a slow operation: a fixed part, and a part for each square bit of its result.
# `engine/operations.py` counts for itself those that the named distributions use.
_COSTS = {"^": (0, 3e-8), "sqrt": (4, 1e-6), "round": (12, 0)}
_ROOT_COST = 100  # of a power that is not whole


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
    if not isinstance(node, Apply):
        return context.answer(node) if isinstance(node, (Query, Search)) else node
    sign, operands = node
    if sign == "if":
        condition, then, otherwise = operands
        return number(then if truth(condition, context) else otherwise, context)
    if sign == "()":
        return number(operands[0], context)
    if sign == "%":
        return number(operands[0], context) / 100
    spend(2)
    return _operation(sign, context)(*[number(operand, context) for operand in operands])


def numbers_along(
    node: Node,
    context: Context,
    name: str,
    xs: Sequence[Fraction],
    kept: dict[Node, Sequence[Fraction]],
    changing: set[str],
) -> Sequence[Fraction]:
    """Its value when `name` is each of `xs`. No piece is worked out more often than it changes.

    From one call to the next only the `changing` values differ, so the other pieces are `kept`.
    """
    if name not in (names := names_in(node)):
        return [number(node, context)] * len(xs)
    if node == name or node in kept:
        return kept.get(node, xs)
    if not isinstance(node, Apply) or node.operator in ("if", "%"):
        spend(3 * len(xs))
        found = [number(node, context._replace(values={**context.values, name: x})) for x in xs]
    else:
        sides = [numbers_along(side, context, name, xs, kept, changing) for side in node.operands]
        if node.operator == "()":
            return sides[0]
        found = list(map(_operation(node.operator, context), *sides))
    if names.isdisjoint(changing):
        kept[node] = found
    return found


def _operation(sign: str, context: Context) -> Callable[..., Fraction]:
    if not (function := ON_FRACTIONS.get(SPELLINGS.get(sign, sign))):
        raise NotationError("this is true or false, but a number is needed; remove the comparison")
    return partial(_applied, sign, function, context)


def _applied(
    sign: str, function: Callable[..., Fraction], context: Context, *operands: Fraction
) -> Fraction:
    if sign == "^" and context.rounds_powers and _is_long_power(*operands):
        return rounded_power(operands[0], int(operands[1]))
    try:
        result = function(*operands)
    except NoValue as error:
        raise NotationError(str(error)) from None
    size = length_of(result)
    if size > context.max_bits and bits(result) > context.max_bits:
        raise NotationError(TOO_LARGE)
    spend(_cost(sign, operands, size))
    if type(result) is Fraction:
        return result
    spend(_ROOT_COST if sign == "^" else 2)
    return settled(result) if sign in ("+", "-") or not context.rounds_powers else result


def _cost(sign: str, operands: Sequence[Fraction], size: int) -> float:
    if sign not in _COSTS:
        return 2 + reducing(length_of(operands[0]), length_of(operands[-1]))
    fixed, growing = _COSTS[sign]
    return 4 + fixed + size * (0.002 + growing * size)


def truth(node: Node, context: Context) -> bool:
    sign, operands = node if isinstance(node, Apply) else ("", ())
    if sign in ORDERINGS:
        left, right = operands
        words = [context.values.get(x) if isinstance(x, str) else None for x in operands]
        if sign in ("=", "!=") and all(isinstance(word, str) for word in words):
            return ORDERINGS[sign](*words)
        a, b = number(left, context), number(right, context)
        spend(1 + reducing(length_of(a), length_of(b)))
        return ORDERINGS[sign](*comparable(a, b))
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


def _named(name: str, values: Mapping[str, Fraction | str]) -> Fraction:
    found = values.get(name, CONSTANTS.get(name))
    if found is None:
        mend = suggestion(name, values, "use a number, or define it under `values`")
        raise NotationError(f"there is no value called '{name}'; {mend}")
    if isinstance(found, str):
        raise NotationError(
            f"'{name}' is the words '{found}'; give it a number, a [list] or {{from, to, step}}"
        )
    return found


def _is_long_power(base: Fraction, exponent: Fraction) -> bool:
    if exponent.denominator != 1 or type(base) is not Fraction or base.numerator <= 0:
        return False
    return SHORT_BITS < (bits(base) - 1) * abs(exponent.numerator) <= 2 * MAX_BITS
