"""The factors of a joint probability, as formulas in the variables that are still open.

A factor is a condition, or one of these:

    seen(law, value)        the probability of a value, or the density at it
    sample(law, draws)      the same for many draws, each value followed by its count
    within(law, condition)  the probability that a draw meets a condition on `OWN`
    amount(formula)         what is being averaged
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import inf, log
from typing import Any, cast

from tutor.effort import spend
from tutor.engine.algebra import coefficients, is_no_polynomial, piece_at
from tutor.engine.expressions import (
    FALSE,
    OWN,
    TRUE,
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
    kept_in_formula,
    made,
    put_in,
    size_of,
)
from tutor.engine.families import FAMILIES
from tutor.engine.laws import (
    Law,
    Named,
    Real,
    Shaped,
    compiled_law,
    is_drawn,
    law_of,
)
from tutor.engine.measures import Sample, total_of
from tutor.engine.models.variables.stretches import Region, point_between, turns_of
from tutor.engine.weights import (
    Mass,
    from_log,
    weight_power,
    weight_product,
    weight_ratio,
)

MOST_MULTIPLIED = 200  # distinct values of a sample whose chances are multiplied exactly
_NEVER_EXACT = ("Normal", "Exponential", "Gamma", "Poisson")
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
    if not free(formula.written):
        return formula.written
    names = FAMILIES[law.operator].parameters
    return put_in(formula.written, dict(zip(names, law.operands, strict=True)) | {OWN: value})


def sample_factor(sample: Sample, law: Expression) -> Op:
    if sample.values:
        spend(len(sample.counts))
        draws = Op("draws", tuple(x for value, n in sample.counts for x in (value, Fraction(n))))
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
    while isinstance(definition, Op) and definition.operator == "if":
        yield from cases_of(definition.operands[1])
        definition = definition.operands[2]
    yield definition


def observations(factor: Op) -> list[tuple[Any, int]]:
    """Each value in `seen` or `sample`, and how often it came."""
    data = factor.operands[1]
    if factor.operator == "seen" or not isinstance(data, Op):
        return [(data, 1)]
    return _counted(data)


@kept_in_formula
def _counted(draws: Op) -> list[tuple[Any, int]]:
    counts = (n.numerator for n in draws.operands[1::2] if isinstance(n, Fraction))
    return list(zip(draws.operands[::2], counts, strict=True))


@kept_in_formula
def _in_floats(draws: Op) -> list[tuple[Any, int]]:
    return [(x if isinstance(x, Word) else float(x), n) for x, n in _counted(draws)]


def size_and_total(factor: Op) -> tuple[int, Fraction]:
    """Of the numbers in `seen` or `sample`."""
    data = factor.operands[1]
    return (1, data) if isinstance(data, Fraction) else _summed(cast(Op, data))


@kept_in_formula
def _summed(draws: Op) -> tuple[int, Fraction]:
    return sum(n for _, n in _counted(draws)), total_of(_counted(draws))


@kept_in_formula
def _mean_and_squares(draws: Op) -> tuple[float, float]:
    size, total = _summed(draws)
    mean = float(total / size)
    return mean, sum(n * (x - mean) ** 2 for x, n in _in_floats(draws))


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
        if len(draws) > MOST_MULTIPLIED or head(factor.operands[0]) in _NEVER_EXACT:
            spend(effort_in_floats(factor))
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


def effort_in_floats(factor: Expression) -> float:
    """The steps that one call of its `compiled_log_weight` takes."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample", "within"):
        return size_of(factor) / 3
    is_summed = factor.operator == "within" or head(factor.operands[0]) == "Normal"
    draws = 1 if is_summed else len(observations(factor))
    return (10 if factor.operator == "within" else 2) + size_of(factor) / 3 + 1.3 * draws


def bare(factor: Expression) -> Expression:
    return factor.operands[0] if isinstance(factor, Op) and factor.operator == "amount" else factor


def _law_at(definition: Expression, exactly: bool) -> Callable[[_Values], Law]:
    if free(definition):
        return compiled_law(definition, exactly)
    known = law_of(definition) if exactly else compiled_law(definition, exactly)({})
    return lambda _: known


def _log_sample(factor: Op) -> Callable[[Law], float]:
    data = cast(Op, factor.operands[1])
    if head(factor.operands[0]) != "Normal":
        draws = _in_floats(data)
        return lambda law: sum(n * law.log_height(x) for x, n in draws)
    (size, _), (mean, squares) = _summed(data), _mean_and_squares(data)

    def by_its_summary(law: Law) -> float:
        assert isinstance(law, Named)
        return size * law.log_height(mean) - squares / (2 * float(law.parameters[1]))

    return by_its_summary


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
    if type(exact) is Fraction:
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
        (a, b, all_multiplied(piece_at(each, x, point_between(a, b)) for each in formulas))
        for a, b in pairwise(sorted(points))
    )
    return [piece for piece in pieces if piece[2] != FALSE]


def exact_integral(
    formulas: Sequence[Expression], x: str, low: Fraction, high: Fraction
) -> Fraction | None:
    """Of their product, if that is made of short polynomials."""
    if any(is_no_polynomial(formula, x) for formula in formulas):
        return None
    if (pieces := smooth_pieces(formulas, x, low, high)) is None:
        return None
    total = FALSE
    for a, b, piece in pieces:
        terms = coefficients(piece, x)
        if terms is None or not all(isinstance(c, Fraction) for c in terms):
            return None
        spend(15 * len(terms))
        at_a = at_b = FALSE
        for n, c in reversed([*enumerate(cast(list[Fraction], terms), 1)]):  # Horner's rule
            at_a, at_b = (at_a + (share := c / n)) * a, (at_b + share) * b
        total += at_b - at_a
    return total
