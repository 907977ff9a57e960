"""What a picture of a model of variables or of events is about."""

from collections.abc import Iterable
from typing import NamedTuple

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Expression, free
from tutor.engine.measures import (
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Condition,
    Conditions,
    Feature,
    Parameter,
    Score,
    variables_in,
)
from tutor.teaching.explaining.writer import Writer


class InQuestion(NamedTuple):
    """An event, or else a variable or formula to be described; and what is given."""

    event: Conditions = NOTHING
    target: Expression | None = None
    given: Conditions = NOTHING

    @property
    def variables(self) -> frozenset[str]:
        return mentioned_in(self.event) if self.target is None else free(self.target)


def asked_of(writer: Writer) -> InQuestion:
    """By the working's first goal; or by what several chances are the distribution of."""
    goals = writer.working.goals
    match goals[0] if goals else None:
        case Chance(of, given) if writer.events.definitions and _is_a_distribution(writer):
            return InQuestion(NOTHING, min(mentioned_in(of)), given)
        case Chance(of, given) | ChanceOdds(of, _, given) | ChanceFactor(of, _, given):
            return InQuestion(of, None, given)
        case Feature(_, target, given) | Parameter(_, target, given) | Score(target, _, given):
            return InQuestion(NOTHING, target, given)
        case ActionLoss(action, given):
            return InQuestion(NOTHING, min(free(writer.events.losses[action]), default=None), given)
    return InQuestion()


def _is_a_distribution(writer: Writer) -> bool:
    goals = writer.working.goals
    kinds = {(mentioned_in(q.of), q.given) if isinstance(q, Chance) else None for q in goals}
    return len(goals) > 2 and len(kinds) == 1 and all(k and len(k[0]) == 1 for k in kinds)


def is_mode_of(target: Expression, quantity: object) -> bool:
    return isinstance(quantity, Feature) and quantity.kind == "mode" and quantity.of == target


def mentioned_in(conditions: Iterable[Condition]) -> frozenset[str]:
    return frozenset[str]().union(*map(variables_in, conditions))


def with_ancestors(model: EventModel, names: Iterable[str]) -> list[str]:
    """In the order in which they are declared."""
    wanted, every = set(names), list(model.definitions or model.names)
    for name in reversed(every):
        if name in wanted and name in model.definitions:
            wanted |= free(model.definitions[name])
    return [name for name in every if name in wanted]


def evidence_about(model: EventModel, target: Expression, given: Conditions) -> Conditions:
    """Whatever is given that is an effect of it, and not a cause or a bound."""
    effects = (c for c in given if not variables_in(c) <= free(target))
    return frozenset(c for c in effects if model.is_updated(target, frozenset([c])))
