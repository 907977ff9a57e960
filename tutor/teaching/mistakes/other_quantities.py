"""The other quantities of a model that a student might give in place of the one asked for."""

from collections.abc import Iterator, Sequence

from tutor.engine.event_model import EventModel
from tutor.engine.events import Data, Event, Hypotheses
from tutor.engine.model import Model, opposite
from tutor.engine.quantities import (
    SUMMARIES,
    Factor,
    Loss,
    Odds,
    Probability,
    Quantile,
    Quantity,
    Summary,
    belief,
    evidence,
    factor,
    likelihood,
    numerator,
    odds,
    total,
)
from tutor.engine.working import Working
from tutor.teaching.mistakes.measures.kin import other_measures
from tutor.teaching.mistakes.spoiling import MOST_OTHER_ROWS, confusable


def other_quantities(
    working: Working, asked: Quantity, nearby: Sequence[Quantity]
) -> list[Quantity]:
    """The likeliest first. `nearby` are those that the question's parts ask for."""
    model, data = working.model, _data_in(asked)
    rows = model.rows if len(model.rows) <= MOST_OTHER_ROWS + 1 else ()
    steps = working.steps([asked])[::-1]
    found = [
        *_of_its_kind(model, asked),
        *working.goals,
        *(step.quantity for step in steps if step.is_given),
        *nearby,
        *(step.quantity for step in steps),
        *_update(model, rows, data),
    ]
    if other_result := opposite(model, Event(None, data)):
        found += _update(model, rows, other_result.data)
    return [quantity for quantity in dict.fromkeys(found) if quantity != asked]


def _data_in(asked: Quantity) -> Data:
    if isinstance(asked, Factor):
        return asked.data
    return evidence(asked) or (asked.of.data if isinstance(asked, Probability | Odds) else ())


def _of_its_kind(model: Model, asked: Quantity) -> Iterator[Quantity]:
    if isinstance(model, EventModel):
        yield from other_measures(model, asked)
    if isinstance(asked, Summary):
        yield from (summary(asked.data) for summary in SUMMARIES.values())
    if isinstance(asked, Quantile):
        yield Quantile(asked.data, 1 - asked.level)
    if isinstance(asked, Loss):
        yield from (Loss(asked.data, action) for action in model.actions)
    yield from (quantity for _, quantity in confusable(model, asked))


def _update(model: Model, rows: Sequence[Hypotheses], data: Data) -> Iterator[Quantity]:
    """The cells of the table for this data, and the same as odds."""
    for row in rows:
        yield belief(row)
        if data:
            yield from (likelihood(model, data, row), belief(row, data), numerator(row, data))
    if data:
        yield total(data)
    for row in rows:
        others = model.everything - row
        yield odds(row, others)
        if data:
            yield from (odds(row, others, data), factor(model, row, others, data))
