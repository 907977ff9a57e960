"""What else one value says: the opposite's probability, and the same on the other scale."""

from dataclasses import replace
from fractions import Fraction

from tutor.engine.model import Model, opposite
from tutor.engine.quantities import Factor, Odds, Probability, Quantity


def equivalents(model: Model, quantity: Quantity, x: Fraction) -> dict[Quantity, Fraction]:
    said: dict[Quantity, Fraction] = {quantity: x}
    if isinstance(quantity, Factor) and x:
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
    return said
