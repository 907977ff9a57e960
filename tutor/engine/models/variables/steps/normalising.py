"""A variable's density as a formula with an area of 1."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from tutor.engine.algebra import collected
from tutor.engine.approximate import Approximate
from tutor.engine.densities import DensityFormula, SmoothPiece, height_at
from tutor.engine.expressions import TRUE, Expression, Op, all_added, evaluated, free, made
from tutor.engine.measures import Chance, Conditions, Feature, all_of, taking
from tutor.engine.models.variables.factors import formula_for, range_for, seen_as, smooth_pieces
from tutor.engine.models.variables.steps.shapes import density_factors, evidence_for, one_row
from tutor.engine.operations import NoValue
from tutor.engine.quantities import Quantity
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel


_MOST_MIXED = 4  # cases whose formulas are added up


def normalised(model: VariablesModel, unknown: str, given: Conditions) -> DensityFormula:
    given = model.bearing_on(unknown, given)
    if (law := model.knowing(given).laws.get(unknown)) is None:
        raise Unanswerable(
            f"'{unknown}' is a formula of other variables, so no density is written for it; "
            "ask for a probability, a mean or an interval"
        )
    uses = free(law)
    over, support = min(uses) if len(uses) == 1 else "", model.support(unknown, given)
    named = model.parameters(unknown, given) or (over and model.parameters(over, given))
    needs: Sequence[Quantity] = named.parameters if named else ()
    if not (stretches := _stretches(model, unknown, given)) and over:
        stretches, needs = _mixed(model, unknown, given, over)
    if not stretches:
        raise Unanswerable(
            f"no short formula gives the density of '{unknown}' here; ask for one height, as in "
            f"density({unknown} = 0.5 | …), or for a probability"
        )
    data = evidence_for(model, unknown, given)
    row = one_row(model, unknown, data, given - data) if data and not uses else None
    quantile, ends = partial(_quantile, model, unknown, given), (support.low, support.high)
    return DensityFormula(unknown, given, stretches, ends, row, quantile, needs, over)


def _stretches(model: VariablesModel, unknown: str, given: Conditions) -> list[SmoothPiece]:
    found = []
    for low, high, piece in _pieces(model, unknown, given) or ():
        _, kernel = collected(piece, unknown)
        x = _inside(low, high, _quantile(model, unknown, given, Fraction(523, 1000)))
        height = model.value(Chance(all_of(Op("is", (unknown, x))), given))
        found.append(SmoothPiece(low, high, _neatest(height / _at(kernel, unknown, x)), kernel))
    return found


def _mixed(
    model: VariablesModel, unknown: str, given: Conditions, over: str
) -> tuple[list[SmoothPiece], list[Quantity]]:
    """Each case's density, weighed by the case's probability; and those probabilities."""
    values = model.support(over, given).listed() or ()
    weights = [model.chance(taking(over, x), given) for x in values if len(values) <= _MOST_MIXED]
    cases = [
        (x, _stretches(model, unknown, given | q.of)) for q in weights if (x := model.value(q))
    ]
    if not all(stretches for _, stretches in cases):
        return [], []
    weighed = [each._replace(constant=x * each.constant) for x, pieces in cases for each in pieces]
    found = []
    for low, high in pairwise(sorted({edge for each in weighed for edge in each[:2]})):
        there = [each for each in weighed if each.low <= low and high <= each.high]
        total = all_added(made("*", each.constant, each.kernel) for each in there)
        found += [SmoothPiece(low, high, TRUE, total)] if there else []
    return found, [*weights]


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
