"""Every picture by name, and which of them suit a part."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tutor.bank.question import Part, Question
from tutor.engine.quantities import Factor, Odds, Probability
from tutor.engine.update import MOST_ROWS
from tutor.english import listed
from tutor.errors import TutorError, Unanswerable
from tutor.messages import Picture
from tutor.teaching.explaining.withholding import asked_before, withheld_in_pictures
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.belief import (
    before_and_after,
    belief_by_observation,
    odds_by_observation,
)
from tutor.teaching.pictures.frequencies import people, two_by_two
from tutor.teaching.pictures.subject import Subject, subject_of
from tutor.teaching.pictures.tree import tree


class PictureKind(NamedTuple):
    about: str
    draw: Callable[[Writer, Subject], Picture]


PICTURES = {
    "tree": PictureKind("the probability tree", tree),
    "people": PictureKind("the tree in counts of people", people),
    "counts": PictureKind("a 2×2 table of counts", two_by_two),
    "bars": PictureKind("prior and posterior as bars", before_and_after),
    "belief": PictureKind("belief, observation by observation", belief_by_observation),
    "odds": PictureKind("prior odds × Bayes factors", odds_by_observation),
}


def picture_writer(question: Question, part: Part, filled: int = 0) -> Writer:
    """While the part is open, with its first `filled` blanks already answered."""
    withheld = withheld_in_pictures(question, part, filled)
    return Writer(part.working, question.names, withheld, asked_before(question, part))


def draw_picture(name: str, writer: Writer, subject: Subject | None) -> Picture:
    """Raises `Unanswerable`, with a reply for the student, if this model has no such picture."""
    if subject is None:
        raise Unanswerable("I have no picture for this question.")
    if picture := _drawn(name, writer, subject):
        return picture
    if not writer.model.has_prior:
        raise Unanswerable("That picture needs a prior, and this question has none.")
    others = [f"`{other}`" for other in PICTURES if _drawn(other, writer, subject)]
    instead = f" Try {listed(others, 'or')}." if others else ""
    raise Unanswerable(f"That picture doesn't fit this question.{instead}")


def helpful_pictures(question: Question, part: Part) -> Iterator[Picture]:
    """Counts of people first: they help more than any formula."""
    goals, model = part.working.goals, question.model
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


def _drawn(name: str, writer: Writer, subject: Subject) -> Picture | None:
    with suppress(TutorError):
        return PICTURES[name].draw(writer, subject)
    return None
