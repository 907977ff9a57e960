"""Which hypotheses and which data a picture or an example is about."""

from typing import NamedTuple

from tutor.bank.question import NumberPart, Part, Question, TablePart
from tutor.engine.events import Data, Hypotheses, once
from tutor.engine.model import Model
from tutor.engine.quantities import Factor, Odds, Probability, Quantity, evidence
from tutor.notation.syntax import Search

MOST_BRANCHES = 6


class Subject(NamedTuple):
    """What a picture is about: these hypotheses, and this data coming after `earlier`."""

    rows: Hypotheses
    data: Data
    earlier: Data = ()

    @property
    def seen(self) -> Data:
        """What belief rests on: in a prediction, the new data has not happened yet."""
        return self.earlier or self.data


def subject_of(model: Model, quantity: Quantity) -> Subject | None:
    if isinstance(quantity, Factor):
        return Subject(quantity.of, quantity.data)
    if not isinstance(quantity, Probability | Odds):
        return Subject(_usual(model), data) if (data := evidence(quantity)) else None
    of, given = quantity.of, quantity.given
    rows = of.hypotheses or given.hypotheses or _usual(model)
    if of.data:
        return Subject(rows, of.data, given.data)
    return Subject(rows, given.data) if given.data else None


def _usual(model: Model) -> Hypotheses:
    """The first hypothesis; among numbers the upper half, which hints at no answer."""
    size = len(model.hypotheses)
    return frozenset(range(size // 2, size)) if model.variable else model.rows[0]


def subject_for(question: Question, part: Part) -> Subject | None:
    """From this part; failing that, from the nearest other part, or the model's first outcome."""
    if (
        isinstance(part, NumberPart)
        and isinstance(part.answer, Search)
        and not part.answer.smallest
    ):
        return None  # the model holds a stand-in for the unknown
    at = question.parts.index(part)
    for other in (*question.parts[at::-1], *question.parts[at + 1 :]):
        goals = other.working.goals
        for goal in reversed(goals) if isinstance(other, TablePart) else goals:
            if found := subject_of(question.model, goal):
                return found
    return first_subject(question.model)


def first_subject(model: Model) -> Subject | None:
    for name, test in model.tests.items():
        return Subject(model.rows[0], once(name, test.outcomes[0]))
    return None


def two_sides(model: Model, subject: Subject) -> list[Hypotheses]:
    return [rows for rows in (subject.rows, model.everything - subject.rows) if rows]


def branches(model: Model, subject: Subject) -> list[Hypotheses]:
    return list(model.rows) if len(model.hypotheses) <= MOST_BRANCHES else two_sides(model, subject)
