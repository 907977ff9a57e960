"""The values that a variable, or a formula in variables, might take."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import inf, prod
from typing import Any

from tutor.engine.event_model import Nature, Support
from tutor.engine.expressions import (
    FALSE,
    TRUE,
    Constant,
    Expression,
    Op,
    Word,
    is_condition,
    made,
)
from tutor.engine.families import FAMILIES
from tutor.engine.laws import Real, is_drawn
from tutor.engine.models.variables.factors import cases_of, ends_of
from tutor.engine.operations import ON_FLOATS

MAX_LISTED = 100_001
_MOST_PAIRS = 20_000


def listed_values(law: Expression) -> Sequence[Constant] | None:
    """If the law has only these, whatever the variables that it uses."""
    return support(law, lambda _: Support("continuous")).listed()


def support(expression: Expression, of_name: Callable[[str], Support]) -> Support:
    if isinstance(expression, Constant):
        return _among([expression])
    if isinstance(expression, str):
        return of_name(expression)
    operator, operands = expression.operator, expression.operands
    if is_condition(expression):
        return _among([FALSE, TRUE])
    if operator == "if":
        return _either([support(case, of_name) for case in cases_of(expression)])
    if operator in ("equally", "table"):
        values = operands if operator == "equally" else operands[::2]
        return _among([x for x in values if isinstance(x, Constant)])
    if not is_drawn(expression):
        return _operated(operator, [support(operand, of_name) for operand in operands])
    first, last = ends_of(expression)
    low = -inf if first is None else support(first, of_name).low
    high = inf if last is None else support(last, of_name).high
    if operator not in FAMILIES or not FAMILIES[operator].is_discrete:
        return Support("continuous", low, high)
    if operator == "Bernoulli":
        return Support("discrete", low, high, lambda: (TRUE, FALSE))  # as a textbook lists them
    return Support("discrete", low, high, lambda: _whole_numbers(low, high))


def _whole_numbers(low: Real, high: Real) -> list[Constant] | None:
    return [*map(Fraction, range(int(low), int(high) + 1))] if high - low < MAX_LISTED else None


def _among(values: Sequence[Constant]) -> Support:
    numbers = [x for x in values if not isinstance(x, Word)]
    if len(numbers) < len(values):
        return Support("words", listed=lambda: list(dict.fromkeys(values)))
    return Support("discrete", min(numbers), max(numbers), lambda: list(dict.fromkeys(values)))


def _either(cases: Sequence[Support]) -> Support:
    def listed() -> list[Constant] | None:
        each = [case.listed() for case in cases]
        return None if None in each else [*dict.fromkeys(x for xs in each for x in xs or ())]

    natures = {case.nature for case in cases}
    nature: Nature = "words" if "words" in natures else "mixed"
    low, high = min(case.low for case in cases), max(case.high for case in cases)
    return Support(cases[0].nature if len(natures) == 1 else nature, low, high, listed)


def _operated(operator: str, operands: Sequence[Support]) -> Support:
    def listed() -> list[Constant] | None:
        each = [operand.listed() or () for operand in operands]
        if not all(each) or prod(map(len, each)) > max(_MOST_PAIRS, *map(len, each)):
            is_sum = operator in ("+", "-") and all(each)
            is_whole = is_sum and all(
                isinstance(x, Fraction) and x % 1 == 0 for e in each for x in e
            )
            return _whole_numbers(low, high) if is_whole else None
        results = (made(operator, *values) for values in product(*each))
        return sorted({x for x in results if isinstance(x, Fraction)})

    low, high = _range(operator, operands)
    natures = {operand.nature for operand in operands}
    if natures <= {"discrete"} or operator in ("floor", "ceil", "round"):
        return Support("discrete", low, high, listed)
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
