"""The rule and the formula that lead to each quantity of a table model."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, assert_never

from tutor.effort import spend
from tutor.engine.events import (
    CERTAIN,
    Data,
    Event,
    Hypotheses,
    Observation,
    Tally,
    narrowed,
    once,
    orders,
    seen,
    single_draw,
)
from tutor.engine.formulas import (
    Average,
    Formula,
    Peak,
    RunningTotal,
    Term,
    product_of,
    quotient,
    sum_of,
)
from tutor.engine.model import involves
from tutor.engine.models.table.columns import NO_PRIOR
from tutor.engine.quantities import (
    Count,
    Factor,
    InTable,
    Loss,
    Mean,
    MeanSquare,
    Mode,
    Odds,
    Probability,
    Quantile,
    SameDraw,
    StandardDeviation,
    Variance,
    belief,
    factor,
    likelihood,
    numerator,
    odds,
    total,
)
from tutor.engine.rules import Rule
from tutor.engine.steps import Route, Step
from tutor.engine.update import MOST_ROWS, Update
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.table.model import TableModel

MOST_UPDATES = 6  # more observations than this are taken in one update
MOST_URN_DRAWS = 10
ONLY_A_FACTOR = (
    "the model gives only a Bayes factor for this evidence, not its probability; "
    "ask for BF, O or the posterior, or give likelihoods"
)


def turns_on_route(q: InTable, route: Route) -> bool:
    """Routes differ in how they take in data, and in whether they count cases."""
    if isinstance(q, Probability | Odds):
        return bool(q.given.data) or route is Route.COUNTING
    return isinstance(q, Factor)


def derive(model: TableModel, q: InTable, route: Route) -> Step:
    rows, values = model.rows, model.values
    match q:
        case Probability():
            return _probability(model, q, route)
        case SameDraw():
            return _same_draw(q)
        case Odds():
            return _odds(model, q, route)
        case Factor():
            return _factor(model, q, route)
        case Count():
            return _count(model, q)
        case Loss(data, action):
            return Step(q, Rule.EXPECTED_LOSS, Average(rows, data, model.losses[action], "loss"))
        case Mean(data):
            return Step(q, Rule.MEAN, Average(rows, data, values))
        case MeanSquare(data):
            return Step(q, Rule.MEAN_SQUARE, Average(rows, data, [x**2 for x in values], "square"))
        case Variance(data):
            squared_mean = Formula("^", (Mean(data), 2))
            return Step(q, Rule.VARIANCE, Formula("−", (MeanSquare(data), squared_mean)))
        case StandardDeviation(data):
            return Step(q, Rule.SQUARE_ROOT, Formula("√", (Variance(data),)))
        case Mode(data):
            return Step(q, Rule.MODE, Peak(rows, data, values))
        case Quantile(data, level):
            return Step(q, Rule.QUANTILE, RunningTotal(rows, data, values, level))
    assert_never(q)


def _probability(model: TableModel, q: Probability, route: Route) -> Step:
    of, given = q.of, q.given
    if involves(model, "factor", of.data):
        raise Unanswerable(ONLY_A_FACTOR)
    if route is Route.COUNTING and model.population:
        rule = Rule.SHARE_OF_ALL if given == CERTAIN else Rule.SHARE_OF_GIVEN
        return Step(q, rule, quotient(Count(given.also(of)), Count(given)))
    if given.hypotheses is not None:
        return _conditional(model, q, given.hypotheses)
    if of.hypotheses is None:
        return _total(model, q, route)
    if of.data:
        return _numerator(model, q, of.hypotheses)
    if given.data:
        return _posterior(model, q, of.hypotheses, route)
    return _prior(model, q, of.hypotheses)


def _same_draw(q: SameDraw) -> Step:
    (both,) = narrowed(q.given.data, q.of.data)
    if any(observation.outcomes == frozenset() for observation in both):
        return Step(q, Rule.ELIMINATION, Fraction(0))
    supposed = Event(q.given.hypotheses)
    top = Probability(Event(q.of.hypotheses, both), supposed)
    return Step(
        q, Rule.CONDITIONING, quotient(top, Probability(Event(None, q.given.data), supposed))
    )


def _prior(model: TableModel, q: Probability, rows: Hypotheses) -> Step:
    stages = _first_stages(model)
    if rows in stages:
        return Step(q, Rule.READ_PRIOR, _prior_of(model, rows))
    if len(rows) != 1:
        return Step(q, Rule.ADDITION, sum_of([belief(row) for row in _each(model, rows)]))
    for name, test in model.tests.items():
        if test.kind == "joint":
            cells = [numerator(rows, once(name, outcome)) for outcome in test.outcomes]
            return Step(q, Rule.ADDITION, sum_of(cells))
    for stage in stages:
        if rows < stage:
            second = Probability(Event(rows), Event(stage))
            return Step(q, Rule.CHAIN, product_of([belief(stage), second]))
    if _gives_prior_odds(model):
        return _from_odds(q, odds(rows, model.everything - rows))
    return Step(q, Rule.READ_PRIOR, _prior_of(model, rows))


def _conditional(model: TableModel, q: Probability, given: Hypotheses) -> Step:
    (rows, data), earlier = q.of, q.given.data
    if rows is None and len(given) == 1 and not involves(model, "joint", data):
        return _likelihood(model, q, given)
    if rows is not None and rows.isdisjoint(given):
        return Step(q, Rule.ELIMINATION, Fraction(0))
    after_first_stage = given in _first_stages(model) and not data and not earlier
    if after_first_stage and rows and len(rows) == 1 and (whole := _prior_of(model, given)):
        return Step(q, Rule.READ_STAGE, _prior_of(model, rows & given) / whole)
    both = numerator(given if rows is None else rows & given, data, earlier)
    return Step(q, Rule.CONDITIONING, quotient(both, belief(given, earlier)))


def _likelihood(model: TableModel, q: Probability, row: Hypotheses) -> Step:
    data, after = q.of.data, q.given.data
    if not data:
        return Step(q, Rule.READ_LIKELIHOOD, Fraction(1))
    if len(data) > 1:
        each = [likelihood(model, (o,), row, after + data[:i]) for i, o in enumerate(data)]
        rule = Rule.DRAWING if involves(model, "urn", data) else Rule.INDEPENDENCE
        return Step(q, rule, product_of(each))
    ((test, tallies),) = data
    if len(tallies) > 1:
        counts = [likelihood(model, (Observation(test, (t,)),), row, after) for t in tallies]
        return Step(q, Rule.ADD_COUNTS, sum_of(counts))
    (tally,) = tallies
    ways: list[Term] = [orders(tally)] if len(tally) > 1 else []
    if model.tests[test].kind == "urn":
        if draws := _urn_draws(model, test, tally, min(row), after):
            return Step(q, Rule.ORDERS if ways else Rule.DRAWING, product_of(ways + draws))
        return Step(q, Rule.DRAWING, model.value(q))
    if data[0].draws > 1:
        singles = ((likelihood(model, (seen(test, outcomes),), row), n) for outcomes, n in tally)
        powers: list[Term] = [Formula("^", (p, n)) if n > 1 else p for p, n in singles]
        return Step(q, Rule.ORDERS if ways else Rule.INDEPENDENCE, product_of(ways + powers))
    if _inferred_row(model, data) in row:
        others = [numerator(other, data) for other in model.rows if other != row]
        left_over = Formula("−", (total(data), *others))
        return Step(q, Rule.MISSING_LIKELIHOOD, quotient(left_over, belief(row)))
    return Step(q, Rule.READ_LIKELIHOOD, _cell(model, data, min(row)))


def _urn_draws(model: TableModel, test: str, tally: Tally, row: int, after: Data) -> list[Term]:
    """Each draw as what is left of its kind over what is left in all; empty if not that simple."""
    left = {outcome: counts[row] for outcome, counts in model.cells[test].items()}
    earlier = [o.tallies for o in after if o.test == test]
    runs = [run for tallies in earlier for run in tallies[0]]
    if any(len(t) > 1 for t in earlier) or any(len(o) > 1 for o, _ in (*runs, *tally)):
        return []
    for outcomes, times in runs:
        left[min(outcomes)] -= times
    if min(left.values()) < 0 or sum(times for _, times in tally) > MOST_URN_DRAWS:
        return []
    draws: list[Term] = []
    for outcome in (min(outcomes) for outcomes, times in tally for _ in range(times)):
        draws.append(quotient(max(left[outcome], 0), sum(left.values())))
        left[outcome] -= 1
    return draws


def _numerator(model: TableModel, q: Probability, rows: Hypotheses) -> Step:
    data, after = q.of.data, q.given.data
    if len(rows) != 1:
        return Step(
            q, Rule.ADDITION, sum_of([numerator(h, data, after) for h in _each(model, rows)])
        )
    if not involves(model, "joint", data):
        chance = likelihood(model, data, rows, after)
        return Step(q, Rule.PRODUCT, product_of([belief(rows, after), chance]))
    if len(cells := _outcomes_in(model, data)) > 1:
        return Step(q, Rule.ADDITION, sum_of([numerator(rows, cell) for cell in cells]))
    return Step(q, Rule.READ_JOINT, _joint(model, data, min(rows)))


def _total(model: TableModel, q: Probability, route: Route) -> Step:
    data, after = q.of.data, q.given.data
    if not after and _inferred_row(model, data) is not None:
        joints = (_joint(model, data, row) for row in model.everything)
        return Step(q, Rule.READ_TOTAL, sum(joints, Fraction(0)))
    if after and route is Route.JOINTS and not involves(model, "factor", after):
        return Step(q, Rule.CONDITIONING, quotient(total(after + data), total(after)))
    rule = Rule.PREDICTION if after else Rule.TOTAL_PROBABILITY
    products = sum_of([numerator(row, data, after) for row in model.rows])
    return Step(q, rule, products, Update(model, data, after))


def _posterior(model: TableModel, q: Probability, rows: Hypotheses, route: Route) -> Step:
    data, others = q.given.data, model.everything - rows
    earlier, new = _last_update(model, data, route)
    by_odds = _goes_by_odds(model, data, route) and _can_suppose(model, (rows, others), earlier)
    if by_odds and others and model.value(belief(others, data)):
        return _from_odds(q, odds(rows, others, data))
    # A story that gives the total, or only Bayes factors, has no likelihood column to show.
    tabled = not by_odds and _inferred_row(model, data) is None
    table = Update(model, new, earlier) if tabled else None
    if len(rows) != 1:
        each = [belief(row, data) for row in _each(model, rows)]
        return Step(q, Rule.ADD_POSTERIORS, sum_of(each), table)
    if involves(model, "factor", data):
        return Step(q, Rule.ELIMINATION, Fraction(1))
    return Step(q, Rule.BAYES, quotient(numerator(rows, new, earlier), total(new, earlier)), table)


def _from_odds(q: Probability, in_favour: Odds) -> Step:
    return Step(q, Rule.FROM_ODDS, quotient(in_favour, sum_of([1, in_favour])))


def _odds(model: TableModel, q: Odds, route: Route) -> Step:
    of, against, given = q.of, q.against, q.given
    chance = Probability(of, given)
    if against is None:
        return Step(q, Rule.ODDS, quotient(chance, Formula("−", (1, chance))))
    if of.hypotheses and against.hypotheses and not (of.data or against.data or given.hypotheses):
        sides = of.hypotheses, against.hypotheses
        earlier, new = _last_update(model, given.data, route)
        if new and _goes_by_odds(model, given.data, route) and _can_suppose(model, sides, earlier):
            strength = factor(model, *sides, new, earlier)
            return Step(q, Rule.ODDS_UPDATE, product_of([odds(*sides, earlier), strength]))
        if new and route is Route.JOINTS:
            top, bottom = (numerator(side, given.data) for side in sides)
            return Step(q, Rule.ODDS_OF_NUMERATORS, quotient(top, bottom))
        if not new and _gives_prior_odds(model):
            return Step(q, Rule.READ_ODDS, _prior_of(model, sides[0]) / _prior_of(model, sides[1]))
    return Step(q, Rule.ODDS, quotient(chance, Probability(against, given)))


def _factor(model: TableModel, q: Factor, route: Route) -> Step:
    sides, data, after = (q.of, q.against), q.data, q.after
    is_given = involves(model, "factor", data)
    # Against several hypotheses, each factor would need an update of its own first.
    is_simple = len(q.of) == len(q.against) == 1
    is_short = is_simple and len(data) <= MOST_UPDATES and route is not Route.JOINTS
    one_by_one = len(data) > 1 and (is_given or is_short)
    if one_by_one and _can_suppose(model, sides, after + data[:-1]):
        each = [factor(model, *sides, (o,), after + data[:i]) for i, o in enumerate(data)]
        return Step(q, Rule.FACTORS_MULTIPLY, product_of(each))
    test, outcomes, times = data[0].test, data[0].outcomes, data[0].draws
    repeats = len(data) == 1 and times > 1 and model.tests[test].kind in ("repeatable", "factor")
    multiplies = is_given or (_goes_by_odds(model, data, route) and is_simple)
    if outcomes and repeats and multiplies:
        each_time = factor(model, *sides, (seen(test, outcomes),))
        return Step(q, Rule.REPEATED_FACTOR, Formula("^", (each_time, times)))
    if not is_given:
        top, bottom = (likelihood(model, data, side, after) for side in sides)
        return Step(q, Rule.LIKELIHOOD_RATIO, quotient(top, bottom))
    for_it, against_it = (_given_strength(model, data, side) for side in sides)
    strength = for_it / against_it if against_it else quotient(for_it, against_it)
    return Step(q, Rule.READ_FACTOR, strength)


def _given_strength(model: TableModel, data: Data, rows: Hypotheses) -> Fraction:
    """The likelihood, up to scale, of evidence that is given as a Bayes factor."""
    if len(rows) == 1:
        return _cell(model, data, min(rows))
    return sum((_joint(model, data, row) for row in rows), Fraction(0))


def _count(model: TableModel, q: Count) -> Step:
    population, (rows, data) = Fraction(model.population or 0), q.of
    ((name, test),) = model.tests.items()
    results = _outcomes_in(model, data) if data else [once(name, o) for o in test.outcomes]
    spend(20 * len(results) * len(model.everything if rows is None else rows))
    cells = [
        _joint(model, result, row) * population
        for row in sorted(model.everything if rows is None else rows)
        for result in results
    ]
    return Step(q, Rule.COUNT, cells[0] if len(cells) == 1 else sum_of(cells))


def _last_update(model: TableModel, data: Data, route: Route) -> tuple[Data, Data]:
    """The data split into what is already in the prior, and what the last update takes in."""
    at_once = route in (Route.ONE_TABLE, Route.ONE_FACTOR, Route.JOINTS)
    if at_once or len(data) > MOST_UPDATES or len(model.hypotheses) > MOST_ROWS:
        return (), data
    return data[:-1], data[-1:]


def _goes_by_odds(model: TableModel, data: Data, route: Route) -> bool:
    return route in (Route.ODDS, Route.ONE_FACTOR) or involves(model, "factor", data)


def _can_suppose(model: TableModel, sides: Sequence[Hypotheses], data: Data) -> bool:
    """Several hypotheses that are all ruled out have no shares left to weigh likelihoods by."""
    return all(len(side) == 1 or model.allows(Event(side, data)) for side in sides)


def _gives_prior_odds(model: TableModel) -> bool:
    return model.prior_as_odds and len(model.hypotheses) == 2 and all(model.prior or ())


def _inferred_row(model: TableModel, data: Data) -> int | None:
    """If the story gives this data's total, the row whose likelihood it leaves out."""
    draw = single_draw(data) if model.inferred else None
    return model.inferred.get(min(draw[1])) if draw and len(draw[1]) == 1 else None


def _first_stages(model: TableModel) -> list[Hypotheses]:
    return [model.groups[name] for name in model.first_stage]


def _each(model: TableModel, rows: Hypotheses) -> list[Hypotheses]:
    return [model.rows[row] for row in sorted(rows)]


def _outcomes_in(model: TableModel, data: Data) -> list[Data]:
    """One draw, split into the outcomes that it may have shown."""
    draw = single_draw(data)
    assert draw is not None
    test, outcomes = draw
    return [once(test, outcome) for outcome in model.tests[test].outcomes if outcome in outcomes]


def _prior_of(model: TableModel, rows: Hypotheses) -> Fraction:
    if model.prior is None:
        raise Unanswerable(NO_PRIOR)
    return sum((model.prior[row] for row in rows), Fraction(0))


def _cell(model: TableModel, data: Data, row: int) -> Fraction:
    """The likelihood of one draw, as the story gives it."""
    draw = single_draw(data)
    assert draw is not None
    test, outcomes = draw
    first, *rest = (model.cells[test][outcome][row] for outcome in outcomes)
    return sum(rest, first)


def _joint(model: TableModel, data: Data, row: int) -> Fraction:
    return _prior_of(model, model.rows[row]) * _cell(model, data, row)
