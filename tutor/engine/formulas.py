"""How a step is made from earlier ones, and what it comes to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from math import sqrt
from operator import add, mul, sub
from typing import Any, Literal, NamedTuple, TypeVar, assert_never

from tutor.engine.approximate import Approximate, square_root
from tutor.engine.distribution import Distribution, over_one_denominator
from tutor.engine.events import Data, Hypotheses
from tutor.engine.expressions import Expression, Op, evaluated
from tutor.engine.operations import ON_FLOATS, ON_FRACTIONS
from tutor.engine.quantities import Quantity, belief
from tutor.errors import Unanswerable

Operator = Literal["+", "−", "×", "÷", "^", "√"]
Number = TypeVar("Number", Fraction, float)


class Special(NamedTuple):
    """Any other function of a step's terms, such as `exp`, or the area under a family's curve."""

    name: str
    function: Callable[..., Any]  # of fractions, or of floats
    family: str = ""


class Formula(NamedTuple):
    operator: Operator | Special
    terms: tuple["Term", ...]


Term = Quantity | Formula | Fraction | int


class Average(NamedTuple):
    """Each row's amount, weighed by our belief in it after the data."""

    rows: Sequence[Hypotheses]
    data: Data
    amounts: Sequence[Fraction]
    title: str = ""  # of the amounts, unless they are the rows' own values


class Peak(NamedTuple):
    """The amount of the likeliest row."""

    rows: Sequence[Hypotheses]
    data: Data
    amounts: Sequence[Fraction]


class RunningTotal(NamedTuple):
    """The amount of the first row at which the beliefs add up to the level."""

    rows: Sequence[Hypotheses]
    data: Data
    amounts: Sequence[Fraction]
    level: Fraction


class Found(NamedTuple):
    """Worked out by the model in a way that is too long for a formula, such as an integral."""

    value: Fraction


OverRows = Average | Peak | RunningTotal
Lookup = Callable[[Quantity], Fraction]


def sum_of(terms: Sequence[Term]) -> Formula:
    return Formula("+", tuple(terms) or (0,))


def product_of(terms: Sequence[Term]) -> Formula:
    return Formula("×", tuple(terms))


def quotient(top: Term, bottom: Term) -> Formula:
    return Formula("÷", (top, bottom))


def as_term(
    formula: Expression, terms: Mapping[str, Term], numbers: Mapping[str, Fraction] = {}
) -> Term:
    """With these terms for its names. Where it goes by cases, their `numbers` decide which."""
    if not isinstance(formula, Op):
        return terms[formula] if isinstance(formula, str) else formula
    name, operands = formula.operator, formula.operands
    if name == "if":
        return as_term(operands[1 if evaluated(operands[0], numbers) else 2], terms, numbers)
    parts = [as_term(operand, terms, numbers) for operand in operands]
    if name in ("+", "*") and isinstance(first := parts[0], Formula):
        is_chain = first.operator == _SIGNS[name] and isinstance(operands[0], Op)
        parts[:1] = first.terms if is_chain else [first]
    return Formula(_SIGNS.get(name) or Special(name, partial(_on_either, name)), tuple(parts))


_SIGNS: dict[str, Operator] = {"+": "+", "-": "−", "*": "×", "/": "÷", "^": "^", "sqrt": "√"}


def _on_either(name: str, *values: Any) -> Any:
    return (ON_FLOATS if values and isinstance(values[0], float) else ON_FRACTIONS)[name](*values)


def written_out(average: Average) -> Formula:
    pairs = zip(average.rows, average.amounts, strict=True)
    return sum_of([product_of([belief(row, average.data), amount]) for row, amount in pairs])


def inputs(term: Term | OverRows | Found) -> Iterator[Quantity]:
    if isinstance(term, Formula):
        for part in term.terms:
            yield from inputs(part)
    elif isinstance(term, OverRows):
        yield from (belief(row, term.data) for row in term.rows)
    elif isinstance(term, Quantity):
        yield term


def compute(term: Term | OverRows | Found, lookup: Lookup) -> Fraction:
    """Raises `ZeroDivisionError`, which holds what was above the line."""
    if isinstance(term, Formula):
        return operate(term.operator, [compute(part, lookup) for part in term.terms])
    if isinstance(term, Quantity):
        return lookup(term)
    if isinstance(term, Found):
        return term.value
    if isinstance(term, Average):
        return compute(written_out(term), lookup)
    if isinstance(term, Peak | RunningTotal):
        beliefs = [lookup(quantity) for quantity in inputs(term)]
        return read_off(term, Distribution(*over_one_denominator(beliefs)))
    return Fraction(term) if isinstance(term, int) else term


def read_off(wanted: OverRows, beliefs: Distribution) -> Fraction:
    match wanted:
        case Average():
            return beliefs.average(wanted.amounts)
        case Peak():
            best, *tied = beliefs.likeliest(for_a_key=True)
            if tied:
                raise Unanswerable("several values tie for the mode; change the data or the prior")
            return wanted.amounts[best]
        case RunningTotal():
            if (row := beliefs.reaching(wanted.level, for_a_key=True)) is None:
                raise Unanswerable("the probabilities never add up to that level")
            return wanted.amounts[row]
    assert_never(wanted)


def operate(operator: Operator | Special, values: list[Number]) -> Number:
    if isinstance(operator, Special):
        return operator.function(*values)  # type: ignore[no-any-return]
    first, *rest = values
    match operator:
        case "+":
            return reduce(add, rest, first)
        case "×":
            return reduce(mul, rest, first)
        case "−":
            return reduce(sub, rest, first)
        case "^":
            is_plain = rest[0] % 1 == 0 <= rest[0] and not isinstance(first, Approximate)
            return first ** int(rest[0]) if is_plain else _on_either("^", first, rest[0])
        case "÷":
            if not rest[0]:
                raise ZeroDivisionError(first)
            return first / rest[0]
        case "√":
            if first < 0:
                raise Unanswerable("a negative number has no square root")
            return square_root(first) if isinstance(first, Fraction) else sqrt(first)
    assert_never(operator)
