"""A variable's density as a formula with an area of 1."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from tutor.engine.algebra import collected
from tutor.engine.approximate import Approximate
from tutor.engine.densities import DensityFormula, SmoothPiece, height_at
from tutor.engine.expressions import Expression, Op, evaluated
from tutor.engine.measures import Chance, Conditions, Feature, all_of
from tutor.engine.models.variables.factors import formula_for, range_for, seen_as, smooth_pieces
from tutor.engine.models.variables.steps.shapes import density_factors, evidence_for, one_row
from tutor.engine.operations import NoValue
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel


def normalised(model: VariablesModel, unknown: str, given: Conditions) -> DensityFormula:
    given = model.bearing_on(unknown, given)
    if not (pieces := _pieces(model, unknown, given)):
        raise Unanswerable(
            f"no short formula gives the density of '{unknown}' here; ask for one height, as in "
            f"density({unknown} = 0.5 | …), or for a probability"
        )
    quantile = partial(_quantile, model, unknown, given)
    middle, stretches = quantile(Fraction(523, 1000)), []
    for low, high, piece in pieces:
        _, kernel = collected(piece, unknown)
        x = _inside(low, high, middle)
        height = model.value(Chance(all_of(Op("is", (unknown, x))), given))
        stretches.append(SmoothPiece(low, high, _neatest(height / _at(kernel, unknown, x)), kernel))
    data, support = evidence_for(model, unknown, given), model.support(unknown, given)
    row = one_row(model, unknown, data, given - data) if data else None
    return DensityFormula(unknown, stretches, (support.low, support.high), row, quantile)


def _quantile(model: VariablesModel, unknown: str, given: Conditions, level: Fraction) -> Fraction:
    return model.value(Feature("quantile", unknown, given, level))


def _pieces(
    model: VariablesModel, unknown: str, given: Conditions
) -> list[tuple[Any, Any, Expression]] | None:
    law = model.after(given).law(unknown)
    factors = density_factors(model, unknown, given) if law is None else [seen_as(law, unknown)]
    formulas = [formula for factor in factors or () if (formula := formula_for(factor)) is not None]
    if not factors or len(formulas) < len(factors):
        return None
    return smooth_pieces([*map(range_for, factors), *formulas], unknown, -inf, inf)


def _inside(low: Any, high: Any, middle: Fraction) -> Fraction:
    """A point of the stretch at which the density is of a fair size."""
    if low < middle < high:
        short = Fraction(f"{float(middle):.6g}")
        return short if low < short < high else middle
    edge = high if high <= middle else low
    step = min(high - low, abs(edge - middle) or 1) * Fraction(37, 100)
    return Fraction(edge - step if high <= middle else edge + step)


def _at(kernel: Expression, unknown: str, x: Fraction) -> Fraction:
    with suppress(NoValue):
        return evaluated(kernel, {unknown: x})
    if abs((height := height_at(kernel, x)).adjusted()) > 9000:
        raise Unanswerable("this density's constant is too long to type; ask for its distribution")
    return Approximate(height)


def _neatest(constant: Fraction) -> Fraction:
    """Integration finds 12 only to ten digits."""
    neat = Fraction(constant).limit_denominator(1000)
    return neat if neat.numerator < 10**6 and abs(neat - constant) < constant / 10**11 else constant
