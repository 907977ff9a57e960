"""The exact value of a syntax tree."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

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
from tutor.notation.syntax import Apply, Node, NotationError, Query, Search

# Signs that are only other ways to write an operation.
SPELLINGS = {"·": "*", ":": "/", "in": "/"}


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
    if node.operator in ("()", "%"):
        return number(node.operands[0], context) / (100 if node.operator == "%" else 1)
    if not (function := ON_FRACTIONS.get(SPELLINGS.get(node.operator, node.operator))):
        raise NotationError("this is true or false, but a number is needed; remove the comparison")
    operands = [number(operand, context) for operand in node.operands]
    if context.rounds_powers and node.operator == "^" and _is_long_power(*operands):
        return rounded_power(operands[0], int(operands[1]))
    try:
        result: Fraction = function(*operands)
    except NoValue as error:
        raise NotationError(str(error)) from None
    if bits(result) > context.max_bits:
        raise NotationError(TOO_LARGE)
    return settled(result) if node.operator in ("+", "-") or not context.rounds_powers else result


def truth(node: Node, context: Context) -> bool:
    sign, operands = node if isinstance(node, Apply) else ("", ())
    if sign in ORDERINGS:
        left, right = operands
        words = [context.values.get(x) if isinstance(x, str) else None for x in operands]
        if sign in ("=", "!=") and all(isinstance(word, str) for word in words):
            return ORDERINGS[sign](*words)
        return ORDERINGS[sign](*comparable(number(left, context), number(right, context)))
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
