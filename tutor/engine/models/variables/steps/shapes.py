"""The formulas in a continuous unknown that a working writes down."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING

from tutor.engine.algebra import collected
from tutor.engine.approximate import Approximate
from tutor.engine.expressions import (
    OWN,
    TRUE,
    Expression,
    Op,
    all_multiplied,
    free,
    head,
    is_condition,
    made,
    put_in,
)
from tutor.engine.layouts import Integration, OneRow, Portion, Shape
from tutor.engine.measures import (
    Chance,
    Condition,
    Conditions,
    Feature,
    Measure,
    Parameter,
    Sample,
    setting_of,
)
from tutor.engine.models.variables.factors import (
    formula_for,
    range_for,
    sample_factor,
    seen_as,
    smooth_pieces,
)
from tutor.engine.models.variables.simplifying import is_improper
from tutor.engine.models.variables.stretches import Region, turns_of

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel


def evidence_for(model: VariablesModel, unknown: str, given: Conditions) -> Conditions:
    network = model.knowing(given)
    return frozenset(c for c in given if unknown in network.behind([c]))


def one_row(model: VariablesModel, unknown: str, data: Conditions, before: Conditions) -> OneRow:
    def shapes() -> tuple[Shape | None, Shape | None, Shape | None]:
        prior = density_factors(model, unknown, before)
        likelihood = _factors(model, unknown, data, before, in_full=False)
        both = prior and likelihood and [*prior, *likelihood]
        return _shape(prior, unknown), _shape(likelihood, unknown), _shape(both, unknown)

    def summarised() -> tuple[Shape | None, Shape | None, Shape | None]:
        prior, *rest = shapes()
        if not any(_is_normal_sample(model, c, before | data) for c in data):
            return prior, rest[0], rest[1]
        likelihood, both = (shape and shape._replace(constant=None) for shape in rest)
        return prior, likelihood, both

    return OneRow(unknown, data, before, bool(evidence_for(model, unknown, before)), summarised)


def integral(
    model: VariablesModel,
    unknown: str,
    given: Conditions,
    of: Conditions,
    amount: Expression | None = None,
) -> Integration:
    def spans() -> list[Portion] | None:
        density, network = density_factors(model, unknown, given), model.knowing(given)
        rest = _factors(model, unknown, of, given, in_full=True)
        weighed = TRUE if amount is None else network.plain(amount)
        if density is None or rest is None or not free(weighed) <= {unknown}:
            return None
        formulas = [formula_for(factor) for factor in (*density, *rest)]
        known = [formula for formula in formulas if formula is not None]
        if len(known) < len(formulas):
            return None
        ranges = map(range_for, (*density, *rest))
        pieces = smooth_pieces([*ranges, *known, weighed], unknown, -inf, inf)
        scale = _scale(model, unknown, given)
        return (
            None
            if pieces is None
            else [Portion(a, b, _collected(piece, unknown, scale)) for a, b, piece in pieces]
        )

    def strip(x: Fraction) -> Fraction:
        there = given | {Op("is", (unknown, x))}
        return model.value(Chance(of, there) if amount is None else Feature("mean", amount, there))

    network, needs = model.knowing(given), list[Measure]()
    behind = network.behind(of) | network.above(free(network.plain(amount or unknown)))
    for name in network.in_order(behind & network.continuous):
        needs += _made_from(model, name, given)
    data = frozenset(c for c in of if unknown not in network.inside(c) and _is_observed(c))
    before = given
    is_named = model.named(unknown, given) is not None
    if is_improper(network.laws[unknown]) or not (data or is_named or free(network.laws[unknown])):
        before = given - (data := evidence_for(model, unknown, given))
    row = one_row(model, unknown, data, before) if data else None
    return Integration(unknown, given, of, amount, spans, strip, tuple(needs), row)


def _is_observed(condition: Condition) -> bool:
    return isinstance(condition, Sample) or setting_of(condition) is not None


def _made_from(model: VariablesModel, unknown: str, given: Conditions) -> list[Measure]:
    """What its posterior density is made from: its parameters, or else the total."""
    given = model.bearing_on(unknown, given)
    data, law = evidence_for(model, unknown, given), model.knowing(given).laws[unknown]
    if not data or free(law) or is_improper(law):
        return []
    if not (posterior := model.named(unknown, given)):
        return [model.chance(data, given - data)]
    if posterior.family.name == "Normal":
        return [Feature("mean", unknown, given), Feature("var", unknown, given)]
    return [Parameter(name, unknown, given) for name in posterior.family.parameters]


def density_factors(
    model: VariablesModel, unknown: str, given: Conditions
) -> list[Expression] | None:
    """Factors that make up its density after what is given, but for `_scale`."""
    law = model.knowing(given).laws[unknown]
    data = evidence_for(model, unknown, given)
    if data and (posterior := model.after(given).law(unknown)) is not None:
        return [seen_as(posterior, unknown)]
    likelihood = _factors(model, unknown, data, given - data, in_full=True)
    return None if free(law) or likelihood is None else [seen_as(law, unknown), *likelihood]


def _scale(model: VariablesModel, unknown: str, given: Conditions) -> Fraction | None:
    data = evidence_for(model, unknown, given)
    if not data or model.after(given).law(unknown) is not None:
        return TRUE
    if is_improper(model.network.laws[unknown]):
        return None
    return 1 / total if (total := model.value(Chance(data, given - data))) else None


def _is_normal_sample(model: VariablesModel, condition: Condition, given: Conditions) -> bool:
    if not isinstance(condition, Sample) or condition.size == 1:
        return False
    law = model.knowing(given).laws[condition.variable]
    return isinstance(law, Op) and law.operator == "Normal" and not free(law.operands[1])


def _factors(
    model: VariablesModel, unknown: str, data: Conditions, before: Conditions, in_full: bool
) -> list[Expression] | None:
    """None if one of them needs another open variable. A normal sample may go by its mean."""
    own = frozenset(c for c in data if (setting_of(c) or ("",))[0] != unknown)
    network, found = model.knowing(own | before), list[Expression]()
    for condition in model.ordered(data):
        if isinstance(condition, Sample):
            is_brief = not in_full and _is_normal_sample(model, condition, own | before)
            sample = condition._replace(values=()) if is_brief else condition
            found.append(sample_factor(sample, network.laws[condition.variable]))
        elif (setting := setting_of(condition)) and setting[0] in network.known:
            found.append(seen_as(network.laws[setting[0]], setting[1]))
        else:
            found.append(network.plain(condition))
    is_plain = all(free(f) <= {unknown} and head(f) != "is" for f in found)
    return found if is_plain else None


def _shape(factors: Iterable[Expression] | None, unknown: str) -> Shape | None:
    formulas, limits = list[Expression](), list[Expression]()
    for factor in factors or ():
        if (formula := formula_for(factor)) is None:
            return None
        (limits if is_condition(formula) else formulas).append(formula)
        is_data = isinstance(factor, Op) and factor.operands[-1:] != (unknown,)
        limits.append(range_for(factor) if is_data else TRUE)
    if factors is None:
        return None
    constant, kernel = _collected(all_multiplied(formulas), unknown, TRUE)
    return Shape(constant, made("if", _tidy(made("and", *limits), unknown), kernel, Fraction(0)))


def _tidy(condition: Expression, unknown: str) -> Expression:
    """Several limits as one range, where they come to that."""
    own = put_in(condition, {unknown: OWN})
    if free(own) != {OWN} or turns_of(own, OWN) is None:
        return condition
    match Region(own, exactly=True).stretches(False, {}):
        case [(low, high)]:
            ends = zip((">=", "<="), (low, high), strict=True)
            return made("and", *(made(sign, unknown, end) for sign, end in ends if abs(end) != inf))
    return condition


def _collected(formula: Expression, unknown: str, scale: Fraction | None) -> Shape:
    constant, kernel = collected(formula, unknown)
    if scale is None or not isinstance(constant, Fraction):
        return Shape(None, kernel)
    size = constant * scale
    is_useful = 1e-9 < abs(size) < (1e7 if isinstance(size, Approximate) else 1e9)
    return Shape(size if is_useful else None, kernel)
