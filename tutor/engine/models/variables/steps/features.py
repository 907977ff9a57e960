"""The last step to a mean, a spread, a mode, a quantile or an expected loss."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from tutor.engine.algebra import straight_line
from tutor.engine.expressions import Expression, Op, evaluated, free, made, put_in
from tutor.engine.formulas import Formula, Found, Special, Term, product_of, quotient, sum_of
from tutor.engine.laws import Real, named
from tutor.engine.layouts import Weighing
from tutor.engine.measures import NEXT, ActionLoss, Feature, FeatureKind, taking
from tutor.engine.models.variables.posterior import interior_mode
from tutor.engine.models.variables.steps.areas import (
    by_formula,
    parameter_values,
    quantile_step,
    shortest_step,
)
from tutor.engine.models.variables.steps.shapes import integral
from tutor.engine.models.variables.steps.updating import (
    Described,
    as_written,
    conjugacy,
    described,
    normal_step,
    prediction_terms,
)
from tutor.engine.rules import Rule
from tutor.engine.steps import AnyRoute, Step
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import MOST_INPUTS
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel

_FOUND_BY: dict[FeatureKind, Rule] = {
    "mean": Rule.MEAN_BY_AREA,
    "mean square": Rule.MEAN_BY_AREA,
    "var": Rule.VARIANCE_BY_AREA,
    "mode": Rule.PEAK,
    "quantile": Rule.CUT_OFF,
    "hpd lower": Rule.SHORTEST,
    "hpd upper": Rule.SHORTEST,
}


def feature_step(model: VariablesModel, q: Feature, route: AnyRoute) -> Step:
    if (given := model.bearing_on(q.of, q.given)) != q.given:
        return Step(q, Rule.NO_BEARING, sum_of([replace(q, given=given)]))
    if not free(model.knowing(given).plain(q.of)):
        return Step(q, Rule.ELIMINATION, model.value(q))
    found = conjugacy(model, q.of, given) if isinstance(q.of, str) else None
    if found and found.prior.operator == "Normal":
        has_sd = model.spellings.get(str(q.of).removeprefix(NEXT)) == "sd"
        if q.kind == "sd" and has_sd and not found.data:
            return Step(q, Rule.READ_PARAMETER, model.value(q))
        if q.kind in ("mean", "var", "precision"):
            return normal_step(model, q, found, route)
    if q.kind == "sd":
        return Step(q, Rule.SQUARE_ROOT, Formula("√", (replace(q, kind="var"),)))
    if q.kind == "precision":
        return Step(q, Rule.PRECISION, quotient(1, replace(q, kind="var")))
    law = described(model, q.of, given)
    return (
        _of_a_sum(model, q)
        or (law and _of_a_family(model, q, law))
        or _of_a_list(model, q)
        or _of_a_mixture(model, q)
        or _of_a_curve(model, q)
    )


def _of_a_family(model: VariablesModel, q: Feature, law: Described) -> Step | None:
    family, level = law.family, q.level or Fraction(0)
    if family.name == "Normal" and q.kind in ("mean", "var"):
        return _normal_prediction(model, q)
    match q.kind:
        case "mean" if step := _of_a_count(model, q):
            return step
        case "mean":
            return Step(q, Rule.FAMILY_MEAN, by_formula(model, law, family.mean.written))
        case "var":
            return Step(q, Rule.FAMILY_VARIANCE, by_formula(model, law, family.variance.written))
        case "mean square":
            square = Formula("^", (replace(q, kind="mean"), 2))
            return Step(q, Rule.FROM_VARIANCE, sum_of([replace(q, kind="var"), square]))
        case _ if family.is_discrete:
            return None
        case "quantile":
            return quantile_step(model, q, law, level)
        case "mode" if family.name == "Normal":
            return Step(q, Rule.SYMMETRY, sum_of([replace(q, kind="mean")]))
        case "mode":
            if (
                family.mode
                and interior_mode(named(family, parameter_values(model, law))) is not None
            ):
                return Step(q, Rule.FAMILY_MODE, by_formula(model, law, family.mode.written))
            return None
    return shortest_step(model, q, law, level)


def _of_a_count(model: VariablesModel, q: Feature) -> Step | None:
    """The mean of a new count is so many times that of its unknown chance or rate."""
    match model.knowing(q.given).laws.get(str(q.of)):
        case Op("Binomial", (Fraction() as size, str() as unknown)):
            pass
        case Op("Poisson", (mean,)) if len(free(mean)) == 1:
            line = straight_line(mean, unknown := min(free(mean)))
            if not line or line[0] != 0 or not isinstance(line[1], Fraction):
                return None
            size = line[1]
        case _:
            return None
    each = Feature("mean", unknown, model.bearing_on(unknown, q.given))
    return Step(q, Rule.MEAN_COUNT, product_of([size, each]))


def _normal_prediction(model: VariablesModel, q: Feature) -> Step | None:
    """The next value has the unknown's mean, and its variance with the noise's added."""
    network = model.knowing(q.given)
    if not isinstance(q.of, str) or q.of not in network.laws:
        return None
    if not (law := prediction_terms(model, q.of, q.given)):
        return None
    term = law.by_name[q.kind]
    if q.kind == "mean":
        return Step(q, Rule.NEXT_MEAN, term if isinstance(term, Formula) else sum_of([term]))
    assert isinstance(term, Formula)
    spread, noise = term.terms
    assert isinstance(noise, Fraction)
    return Step(q, Rule.NEXT_VARIANCE, sum_of([spread, as_written(model, q.of, noise)]))


def _of_a_sum(model: VariablesModel, q: Feature) -> Step | None:
    """Means add; so do the variances of independent parts."""
    rest, parts = model.knowing(q.given).plain(q.of), dict[str, Fraction]()
    if q.kind not in ("mean", "var") or (rest == q.of and isinstance(rest, str)):
        return None
    for name in model.network.in_order(free(rest)):
        line = straight_line(rest, name)
        if not line or not isinstance(line[1], Fraction):
            return None
        rest, parts[name] = line[0], line[1]
    is_independent = len(model.after(q.given).pieces_for(q.of)) == len(parts)
    if not isinstance(rest, Fraction) or (q.kind == "var" and not is_independent):
        return None
    added, taken = list[Term](), list[Term]()
    for name, slope in parts.items():
        own = Feature(q.kind, name, model.bearing_on(name, q.given))
        size = abs(slope) if q.kind == "mean" else Formula("^", (abs(slope), 2))
        term = own if abs(slope) == 1 else product_of([size, own])
        (taken if slope < 0 and q.kind == "mean" else added).append(term)
    if q.kind == "var":
        return Step(q, Rule.VARIANCES_ADD, sum_of(added))
    total = sum_of([*added, rest] if rest else added)
    return Step(q, Rule.MEANS_ADD, Formula("−", (total, *taken)) if taken else total)


def _of_a_list(model: VariablesModel, q: Feature) -> Step | None:
    support = model.support(q.of, q.given)
    if support.nature != "discrete" or (
        q.kind.startswith(("mean", "var")) and not support.listed()
    ):
        return None
    if q.kind == "var":
        return _from_mean_square(q)
    posterior = model.after(q.given)
    values = posterior.likely_values(q.of, support)
    table = Weighing(q.of, q.given, values, lambda: posterior.beliefs(q.of, values))
    if q.kind in ("mean", "mean square"):
        amounts = [x if q.kind == "mean" else x**2 for x in values]
        rule = Rule.MEAN if q.kind == "mean" else Rule.MEAN_SQUARE
        return _average(model, q, rule, replace(table, amounts=amounts))
    rule = Rule.MODE if q.kind == "mode" else Rule.QUANTILE
    if len(table.values) > MOST_INPUTS or not support.listed():
        return Step(q, rule, Found(model.value(q)), table)
    pick = Special("pick", partial(_picked, values, q.level))
    each = tuple(model.chance(taking(q.of, x), q.given) for x in table.values)
    return Step(q, rule, Formula(pick, each), table)


def _picked(values: Sequence[Fraction], level: Fraction | None, *weights: Real) -> Real:
    """The likeliest value, or the first whose running total reaches the level."""
    if level is None:
        at = weights.index(max(weights))
    else:
        reached = (i for i, up_to in enumerate(accumulate(weights)) if up_to >= level - 1e-12)
        if (at := next(reached, -1)) < 0:
            raise Unanswerable("the probabilities never add up to that level")
    return float(values[at]) if isinstance(weights[0], float) else values[at]


def _from_mean_square(q: Feature) -> Step:
    square = Formula("^", (replace(q, kind="mean"), 2))
    return Step(q, Rule.VARIANCE, Formula("−", (replace(q, kind="mean square"), square)))


def _average(model: VariablesModel, q: Feature | ActionLoss, rule: Rule, table: Weighing) -> Step:
    if len(table.values) > MOST_INPUTS:
        return Step(q, rule, Found(model.value(q)), table)
    weights = (model.chance(taking(table.of, x), table.given) for x in table.values)
    pairs = zip(weights, table.amounts, strict=True)
    return Step(q, rule, sum_of([product_of(pair) for pair in pairs]), table)


def _of_a_mixture(model: VariablesModel, q: Feature) -> Step | None:
    """Each case's own average, weighed by how likely the case is."""
    network = model.knowing(q.given)
    behind = network.in_order(network.above(free(network.plain(q.of))))
    sizes = {name: len(model.support(name, q.given).listed() or ()) for name in behind}
    case = next((name for name, size in sizes.items() if 0 < size <= MOST_ROWS), None)
    if case is None or q.kind not in ("mean", "mean square", "var"):
        return None
    if q.kind == "var":
        return _from_mean_square(q)
    terms: list[Term] = []
    for row in (taking(case, x) for x in model.support(case, q.given).listed() or ()):
        if model.value(weight := model.chance(row, q.given)):
            own = replace(q, given=model.bearing_on(q.of, q.given | row))
            terms.append(product_of([weight, own]))
    return Step(q, Rule.TOTAL_EXPECTATION, sum_of(terms))


def _of_a_curve(model: VariablesModel, q: Feature) -> Step:
    network, value = model.knowing(q.given), model.value(q)
    behind = network.in_order(network.above(free(network.plain(q.of))))
    unknown = next((name for name in behind if name in network.continuous), None)
    amount: Expression | None = None
    if q.kind in ("mean", "mean square", "var"):
        centre = model.value(replace(q, kind="mean")) if q.kind == "var" else Fraction(0)
        amount = made("^", made("-", q.of, centre), Fraction(1 if q.kind == "mean" else 2))
    if unknown is None or (amount is None and unknown != q.of):
        rule = Rule.MEAN if unknown is None and amount is not None else _FOUND_BY[q.kind]
        return Step(q, rule, Found(value))
    layout = integral(model, unknown, q.given, frozenset(), amount)
    return Step(q, _FOUND_BY[q.kind], Found(value), layout)


def loss_step(model: VariablesModel, q: ActionLoss) -> Step:
    loss = model.knowing(q.given).plain(model.losses[q.action])
    if isinstance(loss, Fraction):
        return Step(q, Rule.FIXED_LOSS, loss)
    name = min(free(loss), default="")
    values = model.support(name, q.given).listed() if len(free(loss)) == 1 else None
    if not values:
        mean = Feature("mean", loss, model.bearing_on(loss, q.given))
        return Step(q, Rule.AVERAGE_LOSS, sum_of([mean]))
    given = model.bearing_on(name, q.given)
    amounts = [evaluated(put_in(loss, {name: x})) for x in values]
    table = Weighing(
        name,
        given,
        values,
        lambda: [model.value(model.chance(taking(name, x), given)) for x in values],
        amounts,
    )
    return _average(model, q, Rule.EXPECTED_LOSS, table)
