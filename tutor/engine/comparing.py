"""The steps to odds and Bayes factors, in any model that is asked about conditions."""

from tutor.engine.event_model import EventModel
from tutor.engine.formulas import product_of, quotient
from tutor.engine.measures import ChanceFactor, ChanceOdds, Conditions, setting_of
from tutor.engine.rules import Rule
from tutor.engine.steps import AnyRoute, Route, Step


def odds_step(model: EventModel, q: ChanceOdds, route: AnyRoute, data: Conditions) -> Step:
    """`data` is what, in all that is given, counts as evidence."""
    if route is Route.ODDS and data and data == q.given and are_rows(q.of, q.against):
        before, strength = ChanceOdds(q.of, q.against), ChanceFactor(q.of, q.against, data)
        return Step(q, Rule.ODDS_UPDATE, product_of([before, strength]))
    return Step(
        q, Rule.ODDS, quotient(*(model.chance(side, q.given) for side in (q.of, q.against)))
    )


def factor_step(model: EventModel, q: ChanceFactor) -> Step:
    if not are_rows(q.of, q.against):
        after, before = ChanceOdds(q.of, q.against, q.given), ChanceOdds(q.of, q.against)
        return Step(q, Rule.FACTOR_FROM_ODDS, quotient(after, before))
    top, bottom = (model.chance(q.given, side) for side in (q.of, q.against))
    return Step(q, Rule.LIKELIHOOD_RATIO, quotient(top, bottom))


def are_rows(*sides: Conditions) -> bool:
    """Whether each is a single hypothesis, under which the data has a likelihood of its own."""
    return all(setting_of(condition) for side in sides for condition in side)
