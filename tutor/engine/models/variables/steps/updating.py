"""Conjugate updates: what the data says, the new parameters, and the distribution they name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tutor.engine.approximate import square_root
from tutor.engine.expressions import Expression, Op, free, head, put_in
from tutor.engine.families import FAMILIES, Family
from tutor.engine.formulas import Formula, Found, Term, as_term, product_of, quotient, sum_of
from tutor.engine.measures import (
    NEXT,
    Condition,
    Conditions,
    Feature,
    Parameter,
    Sample,
    Statistic,
    StatisticKind,
    setting_of,
)
from tutor.engine.models.variables.conjugates import STATISTICS, Link, as_conjugate, link
from tutor.engine.models.variables.steps.shapes import one_row
from tutor.engine.rules import Rule
from tutor.engine.steps import After, AnyRoute, Route, Step
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel

_MOST_ADDED = 8  # values of a sample that are written out in its total
_RULES: dict[StatisticKind, Rule] = {
    "successes": Rule.COUNT_SUCCESSES,
    "failures": Rule.COUNT_FAILURES,
    "events": Rule.COUNT_EVENTS,
    "exposure": Rule.ADD_EXPOSURE,
    "estimate": Rule.DATA_MEAN,
    "precision": Rule.DATA_PRECISION,
}


class _Observed(NamedTuple):
    variable: str
    how: Link
    size: int
    total: Fraction
    values: Sequence[object]


class Conjugacy(NamedTuple):
    prior: Op
    data: dict[Condition, _Observed]  # in order


class Described(NamedTuple):
    """A named distribution, with its parameters as a working would reach them."""

    family: Family
    terms: tuple[Term, ...]

    @property
    def by_name(self) -> dict[str, Term]:
        return dict(zip(self.family.parameters, self.terms, strict=True))


def conjugacy(model: VariablesModel, unknown: str, given: Conditions) -> Conjugacy | None:
    """None unless all that bears on the unknown is data that is conjugate to its prior."""
    network = model.knowing(given)
    if unknown in network.known or not (prior := as_conjugate(network.laws.get(unknown, unknown))):
        return None
    data = {}
    for condition in model.ordered(c for c in given if unknown in network.behind([c])):
        if isinstance(condition, Sample):
            name, _, size, total, values, *_ = condition
        elif (found := setting_of(condition)) and isinstance(found[1], Fraction):
            name, size, total, values = found[0], 1, found[1], (found[1],)
        else:
            return None
        if name not in network.laws or not (how := link(prior, network.laws[name], unknown)):
            return None
        data[condition] = _Observed(name, how, size, total, values)
    return Conjugacy(prior, data)


def described(model: VariablesModel, target: Expression, given: Conditions) -> Described | None:
    network = model.knowing(given)
    if not (isinstance(target, str) and target in network.laws):
        is_normal = head(model.after(given).law(target)) == "Normal"
        return _normal(model, target, given) if is_normal else None
    law = network.laws[target]
    if not isinstance(law, Op) or law.operator not in FAMILIES:
        return None
    if (found := conjugacy(model, target, given)) and (found.data or found.prior == law):
        return _by_parameters(model, target, found.prior, given)
    if any(target in network.behind([c]) for c in given):
        return None
    if not law.names:
        *first, last = (x for x in law.operands if isinstance(x, Fraction))
        return Described(FAMILIES[law.operator], (*first, as_written(model, target, last)))
    if law.operator == "Normal" and prediction_terms(model, target, given):
        return _normal(model, target, given)
    return prediction_terms(model, target, given)


def prediction_terms(model: VariablesModel, target: str, given: Conditions) -> Described | None:
    """For a variable that is conjugate to the one unknown that it uses."""
    law = model.knowing(given).laws[target]
    if len(free(law)) != 1 or not (found := conjugacy(model, unknown := min(free(law)), given)):
        return None
    if not (how := link(found.prior, law, unknown)) or not how.prediction:
        return None
    terms = _by_parameters(model, unknown, found.prior, given).terms
    named: Mapping[str, Term] = dict(zip(("first", "second"), terms, strict=True))
    predicted = tuple(as_term(each, named) for each in how.prediction.operands)
    return Described(FAMILIES[how.prediction.operator], predicted)


def _by_parameters(model: VariablesModel, unknown: str, prior: Op, given: Conditions) -> Described:
    if prior.operator == "Normal":
        return _normal(model, unknown, given)
    family, given = FAMILIES[prior.operator], model.bearing_on(unknown, given)
    return Described(family, tuple(Parameter(name, unknown, given) for name in family.parameters))


def _normal(model: VariablesModel, target: Expression, given: Conditions) -> Described:
    given = model.bearing_on(target, given)
    return Described(
        FAMILIES["Normal"], (Feature("mean", target, given), Feature("var", target, given))
    )


def as_written(model: VariablesModel, variable: str, last: Fraction) -> Term:
    """A law's last parameter, from the number that the story gives for it."""
    match model.spellings.get(variable.removeprefix(NEXT)):
        case "sd":
            return Formula("^", (square_root(last), 2))
        case "scale" | "mean":
            return quotient(1, 1 / last)
    return last


def _last_update(found: Conjugacy, route: AnyRoute) -> Conditions:
    """The data that the last table takes in. Two sets of data are taken one after the other."""
    if isinstance(route, After):
        return route.rest_of(frozenset(found.data))
    in_turn = route is Route.TABLES or (route is not Route.ONE_TABLE and len(found.data) <= 2)
    return frozenset(list(found.data)[-1:] if in_turn else found.data)


def parameter_step(model: VariablesModel, q: Parameter, route: AnyRoute) -> Step:
    if not (found := conjugacy(model, q.of, q.given)):
        return Step(q, Rule.READ_PARAMETER, model.value(q))
    place = FAMILIES[found.prior.operator].parameters.index(q.name)
    if not found.data:
        x = as_written(model, q.of, model.value(q)) if place else model.value(q)
        if isinstance(x, Formula):
            return Step(q, Rule.RATE_FROM_SCALE, x)
        return Step(q, Rule.READ_PARAMETER, model.value(q))
    data = _last_update(found, route)
    before = model.bearing_on(q.of, q.given - data)
    gain = _statistic(model, STATISTICS[found.prior.operator][place], q.of, data, q.given)
    rule = Rule.BETA_UPDATE if found.prior.operator == "Beta" else Rule.GAMMA_UPDATE
    formula = sum_of([Parameter(q.name, q.of, before), gain])
    return Step(q, rule, formula, one_row(model, q.of, data, q.given - data))


def normal_step(model: VariablesModel, q: Feature, found: Conjugacy, route: AnyRoute) -> Step:
    """The mean, variance or precision of a normal unknown."""
    unknown = str(q.of)
    variance, precision = Feature("var", unknown, q.given), Feature("precision", unknown, q.given)
    if not found.data:
        if q.kind == "precision":
            return Step(q, Rule.PRECISION, quotient(1, variance))
        if q.kind == "var" and model.spellings.get(unknown.removeprefix(NEXT)) == "sd":
            return Step(q, Rule.SQUARE, Formula("^", (Feature("sd", unknown, q.given), 2)))
        return Step(q, Rule.READ_PARAMETER, model.value(q))
    if q.kind == "var":
        return Step(q, Rule.FROM_PRECISION, quotient(1, precision))
    data = _last_update(found, route)
    before = model.bearing_on(unknown, q.given - data)
    estimate, gain = (_statistic(model, k, unknown, data, q.given) for k in STATISTICS["Normal"])
    earlier = Feature("precision", unknown, before)
    if q.kind == "precision":
        row = one_row(model, unknown, data, q.given - data)
        return Step(q, Rule.PRECISIONS_ADD, sum_of([earlier, gain]), row)
    weighed = [
        product_of([earlier, Feature("mean", unknown, before)]),
        product_of([gain, estimate]),
    ]
    row = one_row(model, unknown, data, q.given - data)
    if route is Route.VARIANCES:
        weighed[0] = quotient(Feature("mean", unknown, before), Feature("var", unknown, before))
        return Step(q, Rule.WEIGHTED_MEAN, product_of([variance, sum_of(weighed)]), row)
    return Step(q, Rule.WEIGHTED_MEAN, quotient(sum_of(weighed), precision), row)


def _statistic(
    model: VariablesModel, kind: StatisticKind, unknown: str, data: Conditions, given: Conditions
) -> Statistic:
    """With only those other values that the data's own laws, or the prior, use."""
    network = model.network
    used = network.above([unknown, *(x for c in data for x in network.touches(c))])
    others = frozenset(c for c in given - data if network.settings([c]).keys() & used)
    return Statistic(kind, unknown, data, others)


def statistic_step(model: VariablesModel, q: Statistic) -> Step:
    found = conjugacy(model, q.about, q.data | q.given)
    if not found or q.kind not in STATISTICS[found.prior.operator]:
        raise Unanswerable(f"that data is not conjugate to the prior of '{q.about}'")
    place = STATISTICS[found.prior.operator].index(q.kind)
    each = [observed for condition, observed in found.data.items() if condition in q.data]
    if len(each) == 1:
        term = _gain(model, each[0], q.kind, place)
        return Step(q, _RULES[q.kind], term if isinstance(term, Formula) else _number(term))
    gains = [observed.how.gains(observed.size, observed.total) for observed in each]
    if q.kind == "estimate":
        weighed = sum(x * weight for x, weight in gains) / sum(weight for _, weight in gains)
        return Step(q, Rule.DATA_MEAN, Found(Fraction(weighed)))
    return Step(q, _RULES[q.kind], sum_of([gain[place] for gain in gains]))


def _number(term: Term) -> Fraction:
    assert isinstance(term, Fraction)
    return term


def _gain(model: VariablesModel, observed: _Observed, kind: StatisticKind, place: int) -> Term:
    size, formula = Fraction(observed.size), observed.how.statistics[place].written
    match formula:
        case Op("/", ("size", Fraction() as variance)) if kind == "precision":
            return quotient(size, as_written(model, observed.variable, variance))
    values = [x for x in observed.values if isinstance(x, Fraction)]
    estimate = observed.how.gains(observed.size, observed.total)[0]
    if kind == "estimate" and not values and estimate == observed.total / size:
        return estimate  # a summary gives its own mean
    total = sum_of(values) if 1 < len(values) <= _MOST_ADDED else observed.total
    formula = put_in(formula, {"size": size}) if size == 1 else formula
    return as_term(formula, {"size": size, "total": total})
