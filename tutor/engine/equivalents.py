"""What else one value says: the opposite's probability, and the same on the other scale."""

from dataclasses import replace
from fractions import Fraction

from tutor.engine.event_model import EventModel
from tutor.engine.measures import Chance, ChanceFactor, ChanceOdds
from tutor.engine.model import Model, opposite
from tutor.engine.quantities import Factor, Odds, Probability, Quantity


def equivalents(model: Model, quantity: Quantity, x: Fraction) -> dict[Quantity, Fraction]:
    said: dict[Quantity, Fraction] = {quantity: x}
    if isinstance(quantity, ChanceFactor) and x:
        said[ChanceFactor(quantity.against, quantity.of, quantity.given)] = 1 / x
    elif isinstance(quantity, Factor) and x:
        said[replace(quantity, of=quantity.against, against=quantity.of)] = 1 / x
    elif isinstance(quantity, Odds) and x > 0:
        if quantity.against in (None, opposite(model, quantity.of)):
            said |= equivalents(model, Probability(quantity.of, quantity.given), x / (1 + x))
        elif quantity.against is not None:
            said[Odds(quantity.against, quantity.of, quantity.given)] = 1 / x
    elif isinstance(quantity, Probability) and 0 < x < 1:
        other = opposite(model, quantity.of)
        said[Odds(quantity.of, other, quantity.given)] = x / (1 - x)
        if other is not None:
            said[Probability(other, quantity.given)] = 1 - x
            said[Odds(other, quantity.of, quantity.given)] = (1 - x) / x
    elif isinstance(quantity, Chance | ChanceOdds) and isinstance(model, EventModel):
        said |= _about_conditions(model, quantity, x)
    return said


def _about_conditions(
    model: EventModel, quantity: Chance | ChanceOdds, x: Fraction
) -> dict[Quantity, Fraction]:
    of, given, other = quantity.of, quantity.given, model.negation(quantity.of)
    if isinstance(quantity, ChanceOdds):
        if x <= 0 or quantity.against != other:
            return {ChanceOdds(quantity.against, of, given): 1 / x} if x > 0 else {}
        x /= 1 + x
    if other is None or not 0 < x < 1:
        return {}
    chances: dict[Quantity, Fraction] = {Chance(of, given): x, Chance(other, given): 1 - x}
    odds = x / (1 - x)
    return chances | {ChanceOdds(of, other, given): odds, ChanceOdds(other, of, given): 1 / odds}
