"""The values that a variable, or a formula in variables, might take."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product, starmap
from math import inf, prod
from typing import Any

from tutor.effort import spend
from tutor.engine.event_model import Nature, Support
from tutor.engine.expressions import (
    FALSE,
    TRUE,
    Constant,
    Expression,
    Op,
    Word,
    is_condition,
    kept_in_formula,
    made,
)
from tutor.engine.families import FAMILIES
from tutor.engine.laws import Real, is_drawn
from tutor.engine.models.variables.factors import cases_of, ends_of
from tutor.engine.operations import KEEPING_WHOLE, ON_FLOATS, ON_FRACTIONS

MAX_LISTED = 100_001
_MOST_PAIRS = 20_000
_CONDITION = Support("discrete", FALSE, TRUE, lambda: (FALSE, TRUE))
_TRIAL = Support("discrete", FALSE, TRUE, lambda: (TRUE, FALSE))  # as a textbook lists them
_Values = Sequence[Constant] | None


def listed_values(law: Expression) -> Sequence[Constant] | None:
    """If the law has only these, whatever the variables that it uses."""
    return _listed_values(law) if isinstance(law, Op) else _whatever_is_used(law).listed()


@kept_in_formula
def _listed_values(law: Op) -> Sequence[Constant] | None:
    return _whatever_is_used(law).listed()


def _whatever_is_used(law: Expression) -> Support:
    return support(law, lambda _: Support("continuous"))


def support(expression: Expression, of_name: Callable[[str], Support]) -> Support:
    if not isinstance(expression, Op):
        return of_name(expression) if type(expression) is str else _among([expression])
    operator, operands = expression.operator, expression.operands
    if is_condition(expression):
        return _CONDITION
    if operator == "Bernoulli":
        return _TRIAL
    if operator == "if":
        return _either([support(case, of_name) for case in cases_of(expression)])
    if operator in ("equally", "table"):
        return _of_a_list(expression)
    if not is_drawn(expression):
        return _operated(operator, [support(operand, of_name) for operand in operands])
    first, last = ends_of(expression)
    low = -inf if first is None else support(first, of_name).low
    high = inf if last is None else support(last, of_name).high
    if operator not in FAMILIES or not FAMILIES[operator].is_discrete:
        return Support("continuous", low, high)
    return Support("discrete", low, high, _once(lambda: _whole_numbers(low, high)))


@kept_in_formula
def _of_a_list(law: Op) -> Support:
    return _among(law.operands[:: 1 if law.operator == "equally" else 2])


def _once(listed: Callable[[], _Values]) -> Callable[[], _Values]:
    """`functools.cache` takes longer to set up than most lists do to make."""
    kept: list[_Values] = []

    def once() -> _Values:
        if not kept:
            kept.append(listed())
        return kept[0]

    return once


def _whole_numbers(low: Real, high: Real) -> list[Constant] | None:
    if not high - low < MAX_LISTED:
        return None
    spend(int(high - low))
    return [*map(Fraction, range(int(low), int(high) + 1))]


def _among(values: Sequence[Any]) -> Support:
    spend(2 * len(values))
    listed = _once(lambda: list(dict.fromkeys(values)))
    if Word in map(type, values):
        return Support("words", listed=listed)
    return Support("discrete", min(values), max(values), listed)


def _either(cases: Sequence[Support]) -> Support:
    if all(case is cases[0] for case in cases):
        return cases[0]

    def listed() -> list[Constant] | None:
        each = [case.listed() for case in cases]
        spend(sum(len(values or ()) for values in each))
        return None if None in each else [*dict.fromkeys(x for xs in each for x in xs or ())]

    natures = {case.nature for case in cases}
    nature: Nature = "words" if "words" in natures else "mixed"
    low, high = min(case.low for case in cases), max(case.high for case in cases)
    return Support(cases[0].nature if len(natures) == 1 else nature, low, high, _once(listed))


def _operated(operator: str, operands: Sequence[Support]) -> Support:
    def listed() -> list[Constant] | None:
        each = [operand.listed() or () for operand in operands]
        spend(sum(map(len, each)))
        is_whole = all(each) and all(
            isinstance(x, Fraction) and x.denominator == 1 for values in each for x in values
        )
        if not all(each) or (pairs := prod(map(len, each))) > max(_MOST_PAIRS, *map(len, each)):
            return _whole_numbers(low, high) if is_whole and operator in ("+", "-") else None
        if is_whole and operator in KEEPING_WHOLE:  # which is thirty times as quick in integers
            spend(pairs / 5)
            wholes = ([int(x) for x in values] for values in each)
            return [*map(Fraction, sorted({*starmap(ON_FRACTIONS[operator], product(*wholes))}))]
        results = (made(operator, *values) for values in product(*each))
        return sorted({x for x in results if isinstance(x, Fraction)})

    spend(20)
    low, high = _range(operator, operands)
    natures = {operand.nature for operand in operands}
    if natures <= {"discrete"} or operator in ("floor", "ceil", "round"):
        return Support("discrete", low, high, _once(listed))
    may_be_zero = any(o.nature == "discrete" and o.low <= 0 <= o.high for o in operands)
    flattens = (
        "discrete" in natures if operator in ("min", "max") else operator in "*/^" and may_be_zero
    )
    is_smoothed = operator in ("+", "-") and "continuous" in natures
    is_mixed = flattens or ("mixed" in natures and not is_smoothed)
    return Support("mixed" if is_mixed else "continuous", low, high)


def _range(operator: str, operands: Sequence[Support]) -> tuple[Real, Real]:
    """From the corners, for operations that keep to one direction on each side of 0."""
    if operator == "/" and operands[1].low < 0 < operands[1].high:
        return -inf, inf
    corners = [[o.low, o.high, *([FALSE] if o.low < 0 < o.high else [])] for o in operands]
    results: list[Real] = []
    for values in product(*corners):
        result: Any = made(operator, *values) if all(abs(x) != inf for x in values) else None
        if not isinstance(result, Fraction):
            with suppress(ArithmeticError, ValueError):
                result = ON_FLOATS[operator](*(float(x) or 1e-300 for x in values))
        if isinstance(result, Op) or result is None or result != result or operator == "C":
            return -inf, inf
        results.append(result if isinstance(result, Fraction) else _neat(result))
    return (min(results), max(results)) if results else (-inf, inf)


def _neat(x: float) -> Real:
    return x * inf if abs(x) > 1e290 else Fraction(x if abs(x) > 1e-290 else 0)
