"""Every picture by name, and which of them suit a part."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from tutor.bank.question import FormulaPart, NumberPart, Part, Question, TablePart
from tutor.effort import MAX_EFFORT, TooMuchWork, limited_to
from tutor.engine.event_model import EventModel
from tutor.engine.measures import NOTHING, Feature
from tutor.engine.quantities import Factor, Odds, Probability
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working
from tutor.english import listed
from tutor.errors import TutorError, Unanswerable
from tutor.messages import Picture
from tutor.notation.syntax import Search
from tutor.teaching.explaining.withholding import asked_before, withheld_in_pictures
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.belief import (
    before_and_after,
    belief_by_observation,
    odds_by_observation,
)
from tutor.teaching.pictures.curves import curves, has_a_shape
from tutor.teaching.pictures.frequencies import people, two_by_two
from tutor.teaching.pictures.network import has_a_web, network
from tutor.teaching.pictures.one_unknown import as_branches, as_update
from tutor.teaching.pictures.outcomes import has_even_grid, outcome_grid
from tutor.teaching.pictures.subject import Subject, subject_of
from tutor.teaching.pictures.tree import tree
from tutor.teaching.pictures.venn import venn

NO_PICTURE = "I have no picture for this question."


class PictureKind(NamedTuple):
    draw: Callable[[Writer, Subject], Picture] | None = None  # of an update table
    of_events: Callable[[Writer], Picture] | None = None  # of a model of variables or of events


PICTURES = {
    "tree": PictureKind(tree, partial(as_branches, tree)),
    "people": PictureKind(people, partial(as_branches, people)),
    "counts": PictureKind(two_by_two, partial(as_branches, two_by_two)),
    "bars": PictureKind(before_and_after, partial(as_update, before_and_after)),
    "belief": PictureKind(belief_by_observation),
    "odds": PictureKind(odds_by_observation),
    "curves": PictureKind(of_events=curves),
    "network": PictureKind(of_events=network),
    "venn": PictureKind(of_events=venn),
    "grid": PictureKind(of_events=outcome_grid),
}


def picture_writer(question: Question, part: Part, filled: int = 0) -> Writer:
    """While the part is open, with its first `filled` blanks already answered."""
    withheld = withheld_in_pictures(question, part, filled)
    return Writer(working_to_draw(part), question.names, withheld, asked_before(question, part))


def working_to_draw(part: Part) -> Working:
    """A formula may have no goal, and then its mode stands for the curve."""
    if isinstance(model := part.working.model, EventModel):
        if isinstance(part, NumberPart) and isinstance(part.answer, Search):
            return Working(model)  # its numbers hold the answer, or a stand-in for that
        if isinstance(part, TablePart):
            return Working(model, part.working.goals[-1:])
    if not isinstance(part, FormulaPart) or part.working.goals:
        return part.working
    row = part.density.row
    given = row.data | row.before if row else NOTHING
    return Working(part.working.model, [Feature("mode", part.density.unknown, given)])


def draw_picture(name: str, writer: Writer, subject: Subject | None) -> Picture:
    """Raises `Unanswerable`, with a reply for the student, if this model has no such picture.

    A model of variables or of events needs no `subject`: it goes by the working's goals.
    """
    of_events = isinstance(writer.model, EventModel)
    if name in ("grid", "venn") and not of_events:  # for a table, both are its 2×2 table
        name = "counts"
    if picture := _drawn(name, writer, subject):
        return picture
    if subject and not writer.model.has_prior and PICTURES[name].draw:
        raise Unanswerable("That picture needs a prior, and this question has none.")
    others = [f"`{other}`" for other in picture_names(writer, subject)]
    if not others and subject is None:
        raise Unanswerable(NO_PICTURE)
    instead = f" Try {listed(others, 'or')}." if others else ""
    raise Unanswerable(f"That picture doesn't fit this question.{instead}")


def picture_names(writer: Writer, subject: Subject | None) -> list[str]:
    """Of those that can be drawn."""
    return [name for name in PICTURES if _drawn(name, writer, subject)]


def fitting_pictures(writer: Writer) -> Iterator[Picture]:
    """For a model of variables or of events, the best first."""
    tried = set()
    for name in _fitting(writer):
        if name not in tried and (picture := _drawn(name, writer, None)):
            yield picture
        tried.add(name)


def _fitting(writer: Writer) -> Iterator[str]:
    model = writer.events
    if not model.definitions:
        yield "venn"
    if has_even_grid(writer):
        yield "grid"
    if has_a_shape(writer):
        yield "curves"
    if has_a_web(model):
        yield "network"
    yield from ("people", "tree", "bars", "grid", "curves", "network")


def helpful_pictures(question: Question, part: Part) -> Iterator[Picture]:
    """Counts of people first: they help more than any formula."""
    goals, model = part.working.goals, question.model
    if isinstance(model, EventModel) and working_to_draw(part).goals:
        yield from islice(fitting_pictures(picture_writer(question, part)), 1)
        return
    if not goals or not (subject := subject_of(model, goals[0])):
        return
    names = []
    if isinstance(goals[0], Probability) and len(model.hypotheses) <= MOST_ROWS:
        names = ["people", "belief" if len(subject.data) > 1 else "tree"]
    elif isinstance(goals[0], Odds):
        names = ["odds", "people"]
    elif isinstance(goals[0], Factor):
        names = ["tree"]
    writer = picture_writer(question, part)
    yield from filter(None, (_drawn(name, writer, subject) for name in names))


def _drawn(name: str, writer: Writer, subject: Subject | None) -> Picture | None:
    draw, of_events = PICTURES[name]
    with suppress(TutorError, TooMuchWork), limited_to(MAX_EFFORT):
        if isinstance(writer.model, EventModel):
            has_subject = writer.working.goals or name == "network"
            return of_events(writer) if of_events and has_subject else None
        return draw(writer, subject) if draw and subject else None
    return None
