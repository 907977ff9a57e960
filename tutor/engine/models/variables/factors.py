"""The factors of a joint probability, as formulas in the variables that are still open.

A factor is a condition, or one of these:

    seen(law, value)        the probability of a value, or the density at it
    sample(law, draws)      the same for many draws, each value followed by its count
    within(law, condition)  the probability that a draw meets a condition on `OWN`
    amount(formula)         what is being averaged
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import exp, floor, inf, log
from typing import Any

from tutor.engine.algebra import antiderivative, differences, piece_at, zeros_of
from tutor.engine.expressions import (
    FALSE,
    OWN,
    TRUE,
    Compiled,
    Constant,
    Expression,
    Op,
    Symbol,
    Word,
    all_added,
    all_multiplied,
    compiled,
    free,
    head,
    made,
    put_in,
)
from tutor.engine.families import FAMILIES
from tutor.engine.laws import (
    Law,
    Listed,
    Named,
    Real,
    Shaped,
    compiled_law,
    is_drawn,
    law_of,
    log_share,
)
from tutor.engine.measures import Sample
from tutor.engine.operations import NoValue
from tutor.engine.weights import (
    Mass,
    from_log,
    weight_power,
    weight_product,
    weight_ratio,
    weight_sum,
)

MOST_MULTIPLIED = 200  # distinct values of a sample whose chances are multiplied exactly
_Values = Mapping[str, Any]


def seen_as(law: Expression, value: Expression) -> Op:
    return Op("seen", (law, value))


def by_cases(law: Expression, each: Callable[[Expression], Expression | None]) -> Expression | None:
    """A formula for a law that may go by cases; None if some case has none."""
    if not (isinstance(law, Op) and law.operator == "if" and is_drawn(law)):
        return each(law)
    then, otherwise = (by_cases(case, each) for case in law.operands[1:])
    if then is None or otherwise is None:
        return None
    return made("if", law.operands[0], then, otherwise)


def filled(formula: Symbol, law: Op, value: Expression = OWN) -> Expression:
    """One of a family's formulas, with a law's parameters in it."""
    names = FAMILIES[law.operator].parameters
    return put_in(formula.written, dict(zip(names, law.operands, strict=True)) | {OWN: value})


def sample_factor(sample: Sample, law: Expression) -> Op:
    if sample.values:
        pairs = Counter(sample.values).items()
        draws = Op("draws", tuple(x for value, n in pairs for x in (value, Fraction(n))))
        return Op("sample", (law, draws))
    size = Fraction(sample.size)

    def of_summary(one: Expression) -> Expression:
        assert isinstance(one, Op)
        if one.operator == "Poisson":
            return Op("Poisson", (made("*", size, one.operands[0]),))
        if one.operator == "Exponential":
            return Op("Gamma", (size, *one.operands))
        return Op("Normal", (one.operands[0], made("/", one.operands[1], size)))

    summary = by_cases(law, of_summary)
    assert summary is not None
    is_mean = all(head(case) == "Normal" for case in cases_of(law))
    return seen_as(summary, sample.total / size if is_mean else sample.total)


def cases_of(definition: Expression) -> Iterator[Expression]:
    if isinstance(definition, Op) and definition.operator == "if":
        for case in definition.operands[1:]:
            yield from cases_of(case)
    else:
        yield definition


def observations(factor: Op) -> list[tuple[Any, int]]:
    """Each value in `seen` or `sample`, and how often it came."""
    data = factor.operands[1]
    if factor.operator == "seen" or not isinstance(data, Op):
        return [(data, 1)]
    counts = (int(n) for n in data.operands[1::2] if isinstance(n, Fraction))
    return list(zip(data.operands[::2], counts, strict=True))


def compiled_weight(factor: Expression) -> Callable[[_Values], Mass]:
    """For values that are fractions or words."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample", "within"):
        return compiled(bare(factor), exactly=True)
    law = _law_at(factor.operands[0], exactly=True)
    if factor.operator == "seen":
        value = compiled(factor.operands[1], exactly=True)
        return lambda values: law(values).height(value(values))
    if factor.operator == "within":
        region = Region(factor.operands[1], exactly=True)
        return lambda values: region.share(law(values), values)
    draws, log_sample = observations(factor), _log_sample(factor)

    def of_sample(values: _Values) -> Mass:
        one = law(values)
        if len(draws) > MOST_MULTIPLIED or head(factor.operands[0]) == "Normal":
            return from_log(log_sample(one))
        return reduce(weight_product, (weight_power(one.height(x), n) for x, n in draws))

    return of_sample


def compiled_log_weight(factor: Expression) -> Callable[[_Values], float]:
    """For values that are floats."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample", "within"):
        size = compiled(factor, exactly=False)
        return lambda values: log(x) if (x := size(values)) else -inf
    law = _law_at(factor.operands[0], exactly=False)
    if factor.operator == "seen":
        value = compiled(factor.operands[1], exactly=False)
        return lambda values: law(values).log_height(value(values))
    if factor.operator == "within":
        region = Region(factor.operands[1], exactly=False)
        return lambda values: region.log_share(law(values), values)
    log_sample = _log_sample(factor)
    return lambda values: log_sample(law(values))


def bare(factor: Expression) -> Expression:
    return factor.operands[0] if isinstance(factor, Op) and factor.operator == "amount" else factor


def _law_at(definition: Expression, exactly: bool) -> Callable[[_Values], Law]:
    if free(definition):
        return compiled_law(definition, exactly)
    known = law_of(definition) if exactly else compiled_law(definition, exactly)({})
    return lambda _: known


def _log_sample(factor: Op) -> Callable[[Law], float]:
    draws: list[tuple[Any, int]] = [
        (x if isinstance(x, Word) else float(x), n) for x, n in observations(factor)
    ]
    if head(factor.operands[0]) != "Normal":
        return lambda law: sum(n * law.log_height(x) for x, n in draws)
    size = sum(n for _, n in draws)
    mean = float(sum(x * n for x, n in observations(factor)) / size)
    squares = sum(n * (x - mean) ** 2 for x, n in draws)

    def by_its_summary(law: Law) -> float:
        assert isinstance(law, Named)
        return size * law.log_height(mean) - squares / (2 * float(law.parameters[1]))

    return by_its_summary


def turns_of(condition: Expression, x: str) -> list[Expression] | None:
    """Every x at which it could turn true or false; None unless those follow by simple algebra."""
    found = [zeros_of(each, x) for each in differences(condition) if x in free(each)]
    return None if None in found else [zero for zeros in found for zero in zeros or ()]


class Region:
    """The values of a draw that meet a condition."""

    def __init__(self, condition: Expression, exactly: bool) -> None:
        self._holds, self._number = compiled(condition, exactly), Fraction if exactly else float
        self._turns: list[Compiled] = [
            compiled(point, exactly) for point in turns_of(condition, OWN) or ()
        ]

    def share(self, law: Law, values: _Values) -> Mass:
        if isinstance(law, Listed):
            return weight_sum(self._listed(law, values))
        return weight_sum(law.share(*each) for each in self.stretches(law.is_discrete, values))

    def log_share(self, law: Law, values: _Values) -> float:
        if isinstance(law, Listed):
            share: float = sum(self._listed(law, values))
        else:
            stretches = self.stretches(law.is_discrete, values)
            share = sum(exp(log_share(law, *each)) for each in stretches)
        return log(share) if share else -inf

    def _listed(self, law: Listed, values: _Values) -> Iterator[Real]:
        return (chance for x, chance in law.chances.items() if self._holds({**values, OWN: x}))

    def stretches(self, is_discrete: bool, values: _Values) -> list[tuple[Real, Real]]:
        """Each from just above its first number, up to and with its second."""
        points: set[Real] = set()
        for turn in self._turns:
            with suppress(NoValue, ArithmeticError):  # a flat line has no zero
                x = turn(values)
                points |= {self._number(floor(x) + i) for i in (-1, 0, 1)} if is_discrete else {x}
        found: list[tuple[Real, Real]] = []
        for low, high in pairwise([-inf, *sorted(points or [self._number(0)]), inf]):
            inside = high if is_discrete and high != inf else _between(low, high)
            if self._holds({**values, OWN: inside}):
                start = found.pop()[0] if found and found[-1][1] == low else low
                found.append((start, high))
        return found


def _between(low: Real, high: Real) -> Real:
    if high == inf:
        return FALSE if low == -inf else low + abs(low) + 1
    return high - abs(high) - 1 if low == -inf else (low + high) / 2


def ends_of(law: Expression) -> tuple[Expression | None, Expression | None]:
    """Of one case. None where it goes on for ever, or is only a list of values."""
    if isinstance(law, Op) and law.operator == "density":
        low, high = (None if isinstance(end, Word) else end for end in law.operands[1:3])
    elif isinstance(law, Op) and law.operator in FAMILIES:
        low, high = (filled(end, law) if end else None for end in FAMILIES[law.operator].ends)
    else:
        return None, None
    return low, high


def in_range(law: Expression, value: Expression) -> Expression:
    """The condition that a value lies between a law's ends."""

    def of_case(case: Expression) -> Expression:
        limits = zip((">=", "<="), ends_of(case), strict=True)
        return made("and", *(made(sign, value, end) for sign, end in limits if end is not None))

    found = by_cases(law, of_case)
    assert found is not None
    return found


def height_formula(law: Expression, value: Expression) -> Expression | None:
    """Between its ends. None for a density whose constant is not simply a number."""

    def of_case(case: Expression) -> Expression | None:
        if not isinstance(case, Op) or not is_drawn(case):
            return made("=", case, value)
        if case.operator in FAMILIES:
            return filled(FAMILIES[case.operator].height, case, value)
        if case.operator == "density":
            area = None if case.names else _area(case)
            return None if area is None else made("/", put_in(case.operands[0], {OWN: value}), area)
        if case.operator == "equally":
            return _chance_of(law_of(case), value)
        cells = zip(case.operands[::2], case.operands[1::2], strict=True)
        return all_added(made("*", made("=", x, value), chance) for x, chance in cells)

    return by_cases(law, of_case)


def _chance_of(law: Law, value: Expression) -> Fraction | None:
    height = law.height(value) if isinstance(value, Constant) else None
    return height if isinstance(height, Fraction) else None


def _area(density: Op) -> Fraction | None:
    formula, low, high, is_improper = density.operands
    if is_improper:
        return TRUE
    exact = None
    if isinstance(low, Fraction) and isinstance(high, Fraction):
        exact = exact_integral([formula], OWN, low, high)
    if exact is not None:
        return exact
    law = law_of(density)
    assert isinstance(law, Shaped)
    return weight_ratio(from_log(law.curve.log_area)) if abs(law.curve.log_area) < 700 else None


def formula_for(factor: Expression) -> Expression | None:
    """A factor written out, without the conditions under which it is not 0."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample", "within"):
        return bare(factor)
    if factor.operator == "within":
        return None
    draws = observations(factor)
    if len(draws) > MOST_MULTIPLIED:
        return None
    heights = [(height_formula(factor.operands[0], x), n) for x, n in draws]
    if any(height is None for height, _ in heights):
        return None
    return all_multiplied(made("^", h, Fraction(n)) for h, n in heights if h is not None)


def range_for(factor: Expression) -> Expression:
    """Those conditions."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample"):
        return TRUE
    draws = [x for x, _ in observations(factor) if not isinstance(x, Word)]
    extremes = draws if len(draws) < 2 else [min(draws), max(draws)]
    return made("and", *(made("=", in_range(factor.operands[0], x), TRUE) for x in extremes))


def smooth_pieces(
    formulas: Iterable[Expression], x: str, low: Real, high: Real
) -> list[tuple[Real, Real, Expression]] | None:
    """Their product in smooth pieces, each with its ends; None if those ends need a search."""
    formulas, points = list(formulas), {low, high}
    for formula in formulas:
        if (turns := turns_of(formula, x)) is None:
            return None
        points.update(t for t in turns if isinstance(t, Fraction) and low < t < high)
    pieces = (
        (a, b, all_multiplied(piece_at(each, x, _between(a, b)) for each in formulas))
        for a, b in pairwise(sorted(points))
    )
    return [piece for piece in pieces if piece[2] != FALSE]


def exact_integral(
    formulas: Iterable[Expression], x: str, low: Fraction, high: Fraction
) -> Fraction | None:
    """Of their product, if that is made of short polynomials."""
    if (pieces := smooth_pieces(formulas, x, low, high)) is None:
        return None
    total: Expression = FALSE
    for a, b, piece in pieces:
        if (area := antiderivative(piece, x)) is None:
            return None
        total = made("+", total, made("-", put_in(area, {x: b}), put_in(area, {x: a})))
    return total if type(total) is Fraction else None
