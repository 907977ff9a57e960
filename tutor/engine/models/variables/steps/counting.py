"""Equally likely outcomes, such as dice and cards, are counted."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from tutor.engine.expressions import Constant, compiled, made
from tutor.engine.formulas import Found, product_of, quotient, sum_of
from tutor.engine.layouts import Listing
from tutor.engine.measures import Chance, Sample, Ways, taking
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.update import MOST_ROWS

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel

MOST_WRITTEN_DOWN = 20
_MOST_LOOKED_THROUGH = 10_000


def by_counting(model: VariablesModel, q: Chance) -> Step | None:
    network, both = model.network, q.of | q.given
    over = tuple(network.in_order(network.behind(both)))
    if not all(map(network.is_equally_likely, over)) or any(isinstance(c, Sample) for c in both):
        return None
    rule = Rule.SHARE_OF_GIVEN if q.given else Rule.SHARE_OF_ALL
    return Step(q, rule, quotient(Ways(both, over), Ways(q.given, over)))


def ways_step(model: VariablesModel, q: Ways) -> Step:
    sizes = [len(model.faces(name)) for name in q.over]
    if not q.of:
        if len(sizes) == 1:
            return Step(q, Rule.COUNT, Fraction(sizes[0]))
        return Step(q, Rule.ALL_OUTCOMES, product_of(sizes))
    ways, first = model.value(q), dict.fromkeys(model.faces(q.over[0]))
    if 0 < ways <= MOST_WRITTEN_DOWN and prod(sizes) <= _MOST_LOOKED_THROUGH:
        return Step(q, Rule.LIST_OUTCOMES, Found(ways), Listing(lambda: _outcomes(model, q)))
    if not ways or len(sizes) == 1 or len(first) > MOST_ROWS or model.network.settings(q.of):
        return Step(q, Rule.LIST_OUTCOMES, Found(ways))
    each = [Ways(q.of | taking(q.over[0], face), q.over) for face in first]
    return Step(q, Rule.COUNT_BY_CASES, sum_of(each))


def _outcomes(model: VariablesModel, q: Ways) -> list[tuple[Constant, ...]]:
    holds = compiled(made("and", *map(model.network.factor, q.of)), exactly=True)
    every = product(*map(model.faces, q.over))
    return [faces for faces in every if holds(dict(zip(q.over, faces, strict=True)))]
