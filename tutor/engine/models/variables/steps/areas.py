"""A probability from a named distribution: by its formula, by a short sum, or as an area."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from tutor.engine.approximate import Approximate
from tutor.engine.curves import Curve
from tutor.engine.expressions import FALSE, OWN, TRUE, Expression, free, made, put_in
from tutor.engine.families import FAMILIES, WHOLE_NUMBERS, Family
from tutor.engine.formulas import Formula, Found, Special, Term, as_term, compute, quotient, sum_of
from tutor.engine.laws import Real, named
from tutor.engine.measures import Chance, Conditions, Feature, Score, all_of, taking
from tutor.engine.models.variables.steps.updating import Described
from tutor.engine.models.variables.stretches import Region, turns_of
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.weights import weight_ratio
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel

MOST_SUMMED = 8
_STANDARD = Described(FAMILIES["Normal"], (FALSE, TRUE))
_FORMULA_RULES = {
    WHOLE_NUMBERS: Rule.EQUAL_SHARES,
    "Binomial": Rule.BINOMIAL,
    "Poisson": Rule.POISSON,
    "Geometric": Rule.GEOMETRIC,
    "Beta-binomial": Rule.BETA_BINOMIAL,
    "Beta-geometric": Rule.BETA_GEOMETRIC,
    "Negative binomial": Rule.NEGATIVE_BINOMIAL,
}


def height_step(model: VariablesModel, q: Chance, law: Described, x: Fraction) -> Step:
    """The probability of one value, or the density at it."""
    family = law.family
    low, high = named(family, values := parameter_values(model, law)).ends
    if not low <= x <= high or (family.is_discrete and x % 1):
        return Step(q, Rule.ELIMINATION, FALSE)
    if family.name == "Beta-binomial" and values[1] == values[2] == 1:
        return Step(q, Rule.EVEN_COUNTS, quotient(1, sum_of([values[0], 1])))
    if family.name == "Negative binomial" and not x:
        return Step(q, Rule.NO_EVENTS, by_formula(model, law, family.height.written, x))
    rule = _FORMULA_RULES.get(
        family.name, Rule.READ_LIKELIHOOD if family.is_discrete else Rule.DENSITY
    )
    return Step(q, rule, by_formula(model, law, family.height.written, x))


def parameter_values(model: VariablesModel, law: Described) -> tuple[Fraction, ...]:
    return tuple(compute(term, model.value) for term in law.terms)


def by_formula(
    model: VariablesModel, law: Described, formula: Expression, x: Fraction = FALSE
) -> Formula:
    """One of the family's formulas, without the factors that a value of 0 or 1 makes idle."""
    numbers = dict(zip(law.family.parameters, parameter_values(model, law), strict=True)) | {OWN: x}
    if OWN in free(formula) and "n" in numbers and x in (0, numbers["n"]):  # a run has one order
        formula = put_in(formula, {OWN: x, "n": numbers["n"]})
    term = as_term(
        put_in(formula, {OWN: x}) if x in (0, 1) else formula, law.by_name | {OWN: x}, numbers
    )
    return term if isinstance(term, Formula) else sum_of([term])


def region_step(
    model: VariablesModel, q: Chance, law: Described, target: Expression, condition: Expression
) -> Step | None:
    """`condition` has `OWN` for the target. None if its ends would need a search."""
    if free(condition) != {OWN} or turns_of(condition, OWN) is None:
        return None
    family = law.family
    first, last = named(family, parameter_values(model, law)).ends
    step = 1 if family.is_discrete else 0
    stretches = [
        (low if low + step > first else -inf, high if high < last else inf)
        for low, high in Region(condition, exactly=True).stretches(family.is_discrete, {})
        if high + step > first and low < last
    ]
    if not stretches or stretches == [(-inf, inf)]:
        return Step(q, Rule.ELIMINATION, Fraction(bool(stretches)))
    is_a_tail = len(stretches) == 1 and inf in map(abs, stretches[0])
    if family.is_discrete and not (is_a_tail and family.above):
        inside = sum(min(high, last) - max(low, first - 1) for low, high in stretches)
        outside = last - first + 1 - inside if last < inf else _left_out(stretches, first)
        if inside <= min(outside, MOST_SUMMED):
            values = (
                x for low, high in stretches for x in _counts(max(low, first - 1), min(high, last))
            )
            each = [model.chance(taking(target, x), q.given) for x in values]
            return Step(q, Rule.ADD_COUNTS, sum_of(each))
        if outside <= MOST_SUMMED and (other := model.negation(q.of)):
            return Step(q, Rule.COMPLEMENT, Formula("−", (1, model.chance(other, q.given))))
    if is_a_tail:
        return _tail(model, q, law, target, *stretches[0])
    areas = [_area(model, target, q.given, low, high, family) for low, high in stretches]
    if len(areas) == 1 and isinstance(areas[0], Formula):
        return Step(q, Rule.BETWEEN, areas[0])
    return Step(q, Rule.ADDITION, sum_of(areas))


def _left_out(stretches: Sequence[tuple[Real, Real]], first: Real) -> Real:
    *bounded, (start, end) = stretches
    taken = sum(high - max(low, first - 1) for low, high in bounded)
    return start - first + 1 - taken if end == inf else inf


def _counts(low: Real, high: Real) -> list[Fraction]:
    return [Fraction(k) for k in range(int(low) + 1, int(high) + 1)]


def _area(
    model: VariablesModel,
    target: Expression,
    given: Conditions,
    low: Real,
    high: Real,
    family: Family,
) -> Term:
    def up_to(x: Fraction) -> Chance:
        return Chance(all_of(made("<=" if family.is_discrete else "<", target, x)), given)

    if high == inf:
        return Chance(all_of(made(">", target, low)), given)
    return up_to(high) if low == -inf else Formula("−", (up_to(high), up_to(low)))


def _tail(
    model: VariablesModel, q: Chance, law: Described, target: Expression, low: Real, high: Real
) -> Step:
    family, side, x = law.family, "above" if high == inf else "below", low if high == inf else high
    if family.above:
        upper = by_formula(model, law, family.above.written, x)
        return Step(q, Rule.TAIL, upper if side == "above" else Formula("−", (1, upper)))
    if family.name == "Normal":
        area = Special(side, partial(_standard_area, side))
        return Step(q, Rule.NORMAL_AREA, Formula(area, (Score(target, x, q.given),)))
    area = Special(side, partial(_area_under, family, side), family.name)
    return Step(
        q, Rule.ADD_COUNTS if family.is_discrete else Rule.AREA, Formula(area, (x, *law.terms))
    )


def _area_under(family: Family, side: str, x: Real, *parameters: Real) -> Real:
    law = named(family, parameters)
    if isinstance(x, float):
        return law.tails(x)[side == "above"]
    return weight_ratio(law.share(x, inf) if side == "above" else law.share(-inf, x))


def _standard_area(side: str, z: Real) -> Real:
    return _area_under(_STANDARD.family, side, z, type(z)(0), type(z)(1))


def score_step(model: VariablesModel, q: Score) -> Step:
    given = model.bearing_on(q.of, q.given)
    distance = Formula("−", (q.point, Feature("mean", q.of, given)))
    return Step(q, Rule.STANDARDISE, quotient(distance, Feature("sd", q.of, given)))


def quantile_step(model: VariablesModel, q: Feature, law: Described, level: Fraction) -> Step:
    """Of a continuous family."""
    family = law.family
    if family.quantile:
        return Step(q, Rule.SOLVE_AREA, by_formula(model, law, family.quantile.written, level))
    if family.name == "Beta" and 1 in (values := parameter_values(model, law)):
        # Its cumulative function is x^a, or 1 − (1 − x)^b.
        a, b = law.terms
        rising = Formula("^", (level, quotient(1, a)))
        falling = Formula("−", (1, Formula("^", (1 - level, quotient(1, b)))))
        return Step(q, Rule.SOLVE_AREA, rising if values[1] == 1 else falling)
    if family.name != "Normal":
        point = Special("quantile", partial(_point, family), family.name)
        return Step(q, Rule.CUT_OFF, Formula(point, (level, *law.terms)))
    mean, sd = Feature("mean", q.of, q.given), Feature("sd", q.of, q.given)
    if 2 * level == 1:
        return Step(q, Rule.SYMMETRY, sum_of([mean]))
    z = abs(_point(family, level, FALSE, TRUE))
    return Step(
        q, Rule.NORMAL_POINT, Formula("+" if 2 * level > 1 else "−", (mean, Formula("×", (z, sd))))
    )


def _point(family: Family, level: Real, *parameters: Real) -> Real:
    x = named(family, tuple(map(Fraction, parameters))).quantile(Fraction(level))
    return float(x) if isinstance(level, float) else x


def shortest_step(model: VariablesModel, q: Feature, law: Described, level: Fraction) -> Step:
    if law.family.name == "Normal":
        tail = (1 + level) / 2 if q.kind == "hpd upper" else (1 - level) / 2
        return quantile_step(model, q, law, tail)  # by symmetry its tails are equal
    ends = named(law.family, parameter_values(model, law)).ends
    is_upper = q.kind == "hpd upper"
    if model.value(q) == ends[is_upper]:
        return Step(q, Rule.PEAK_AT_END, Found(model.value(q)))
    if model.value(replace(q, kind="hpd lower" if is_upper else "hpd upper")) == ends[not is_upper]:
        cut = quantile_step(model, q, law, level if is_upper else 1 - level)
        return cut._replace(rule=Rule.ONE_TAIL)
    end = Special(q.kind, partial(_shortest_end, law.family, q.kind), law.family.name)
    return Step(q, Rule.SHORTEST, Formula(end, (level, *law.terms)))


def _shortest_end(family: Family, kind: str, level: Real, *parameters: Real) -> Real:
    if isinstance(level, float):
        raise Unanswerable("this is too slow to find again for every slip")
    law = named(family, parameters)
    curve = Curve(law.log_height, *law.ends, (), law.landmarks())
    return Approximate(curve.shortest(float(level))[kind == "hpd upper"])
