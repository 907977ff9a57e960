"""A working laid out as a teacher would: whole tables and single steps, in order."""

from collections.abc import Sequence
from contextlib import suppress

from tutor.engine.event_model import EventModel
from tutor.engine.events import Data, Event
from tutor.engine.formulas import OverRows
from tutor.engine.quantities import Probability, Quantity, Role, belief, role
from tutor.engine.rules import Rule
from tutor.engine.update import MOST_ROWS, Update
from tutor.errors import Unanswerable
from tutor.messages import Message
from tutor.teaching.explaining.measure_outline import measure_outline
from tutor.teaching.explaining.passages import (
    CountingPassage,
    Passage,
    PredictionPassage,
    StepPassage,
    UpdatePassage,
    add_fact,
)
from tutor.teaching.explaining.writer import Writer


def outline(writer: Writer, goals: Sequence[Quantity] | None = None) -> list[Passage]:
    """To the working's own goals, unless others are given."""
    goals = writer.working.goals if goals is None else goals
    if isinstance(writer.model, EventModel):
        return measure_outline(writer, goals)
    walk = _Walk(writer, goals)
    for goal in walk.goals:
        walk.visit(goal)
    return walk.passages


def write_up(writer: Writer) -> list[Message]:
    """The whole working, finished."""
    return [message for passage in outline(writer) for message in passage.solution()]


class _Walk:
    def __init__(self, writer: Writer, goals: Sequence[Quantity]) -> None:
        self.writer, self.working, self.goals = writer, writer.working, goals
        self.passages: list[Passage] = []
        self._visited: set[Quantity] = set()
        self._updates: set[Update] = set()
        self._predictions: set[Update] = set()

    def visit(self, quantity: Quantity) -> None:
        if quantity in self._visited:
            return
        self._visited.add(quantity)
        step, is_known = self.working.step(quantity), quantity in self.writer.known
        if (is_known or step.is_given) and quantity not in self.goals:
            add_fact(self.passages, self.writer, quantity)
        elif isinstance(quantity, Probability) and step.rule in _COUNTING:
            self.passages.append(CountingPassage(self.writer, quantity))
        else:
            self._lead_up_to(quantity)
            self.passages.append(StepPassage(self.writer, step))

    def _lead_up_to(self, quantity: Quantity) -> None:
        step = self.working.step(quantity)
        assert step.table is None or isinstance(step.table, Update)
        if step.table and isinstance(quantity, Probability) and role(quantity) is Role.POSTERIOR:
            self._add_update(step.table, sorted(quantity.of.hypotheses or ()))
        elif step.table:
            self._add_beliefs(step.table.earlier)
            if step.table not in self._predictions:
                self.passages.append(PredictionPassage(self.writer, step.table, self._is_first()))
                self._predictions.add(step.table)
        elif isinstance(step.formula, OverRows):
            self._add_beliefs(step.formula.data)
        elif len(inputs := self.working.inputs(quantity)) <= MOST_ROWS:
            for earlier in inputs:
                with suppress(Unanswerable):  # a side that is ruled out has no odds
                    self.working.value(earlier)
                    self.visit(earlier)

    def _add_beliefs(self, data: Data) -> None:
        """The posterior of every row."""
        rows = self.working.model.rows
        if data and isinstance(table := self.working.step(belief(rows[0], data)).table, Update):
            self._add_update(table, ())
        elif data:
            for row in rows[: min(MOST_ROWS, len(rows) - 1)]:  # the last is what is left
                self.visit(belief(row, data))

    def _add_update(self, update: Update, rows: Sequence[int]) -> None:
        if update in self._updates:
            return
        after = Event(None, update.earlier + update.data)
        is_known = any(
            isinstance(known, Probability) and known.given == after and not known.of.data
            for known in self.writer.known
        )
        if not is_known:
            self._add_beliefs(update.earlier)
        self.passages.append(UpdatePassage(self.writer, update, self._is_first(), rows, is_known))
        self._updates.add(update)

    def _is_first(self) -> bool:
        return not self._updates and not self._predictions


_COUNTING = (Rule.SHARE_OF_ALL, Rule.SHARE_OF_GIVEN)
