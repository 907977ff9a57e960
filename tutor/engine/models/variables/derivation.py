"""The rule and the formula that lead to each quantity of a model of variables."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from tutor.engine.comparing import factor_step, odds_step
from tutor.engine.measures import (
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Feature,
    Measure,
    Parameter,
    Score,
    Statistic,
    Ways,
)
from tutor.engine.models.variables.steps.areas import score_step
from tutor.engine.models.variables.steps.chances import chance_step
from tutor.engine.models.variables.steps.counting import ways_step
from tutor.engine.models.variables.steps.features import feature_step, loss_step
from tutor.engine.models.variables.steps.updating import parameter_step, statistic_step
from tutor.engine.steps import AnyRoute, Step

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel


def measure_step(model: VariablesModel, q: Measure, route: AnyRoute) -> Step:
    match q:
        case Chance():
            return chance_step(model, q, route)
        case ChanceOdds():
            return odds_step(model, q, route, model.evidence_on(q.of | q.against, q.given))
        case ChanceFactor():
            return factor_step(model, q)
        case Feature():
            return feature_step(model, q, route)
        case Parameter():
            return parameter_step(model, q, route)
        case Statistic():
            return statistic_step(model, q)
        case Score():
            return score_step(model, q)
        case Ways():
            return ways_step(model, q)
        case ActionLoss():
            return loss_step(model, q)
    assert_never(q)
