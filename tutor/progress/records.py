"""What a history holds: events, which never change, and the tallies that follow from them.

An event keeps the verdict given at the time, so a later change to a bank or to marking leaves
the past as it was.
"""

import os
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tutor.characters import storable

if TYPE_CHECKING:
    from tutor.bank.template import Template

Clock = Callable[[], datetime]  # local time, with its offset
QuestionPlace = tuple[str, str]  # a bank's identity, and a question's id
Words = tuple[str, ...]
SKIPPED, AGAIN, HARD, GOOD = range(4)  # the last three are FSRS's own ratings
DAYS_TO_MASTER = 2
RIGHT = ("correct", "follow-through")


def local_time() -> datetime:
    return datetime.now().astimezone()


def place_of(template: "Template") -> QuestionPlace:
    return storable(template.bank), storable(template.id)


def stamp(now: datetime, template: "Template") -> tuple[str, float, int, str, str]:
    """The fields that every event starts with. Ids sort by time, and no two machines share one."""
    id = f"{int(now.timestamp() * 1000):011x}{os.urandom(6).hex()}"
    return id, now.timestamp(), now.toordinal(), *place_of(template)


class Answer(NamedTuple):
    id: str
    at: float
    day: int  # the student's own calendar day, as an ordinal
    bank: str
    question: str
    part: int
    drawn: str  # the question's numbers, as JSON
    typed: str
    verdict: str
    mistake: str = ""  # the one it matches best, unless this go at the part has already made it
    avoided: str = ""  # JSON: [bank, mistake] for each slip that it could have repeated


SessionKind = Literal["practice", "drill"]
PartEnding = Literal["correct", "follow-through", "shown", "out-of-attempts", "skipped"]


class PartOutcome(NamedTuple):
    """How one go at a part ended."""

    id: str
    at: float
    day: int
    bank: str
    question: str
    part: int
    drawn: str
    mode: str  # a SessionKind
    ending: str  # a PartEnding
    wrong: int = 0  # answers that cost an attempt
    mistakes: Words = ()  # the known ones among its answers
    hints: int = 0  # with pictures, examples, `steps`, and earlier help that gave it away
    failed_step: int = 0  # the first of `steps` to be answered wrongly, from 1
    failed_rule: str = ""  # what that step asked for
    skills: Words = ()  # the part's, at the time


class Review(NamedTuple):
    """How a whole question went."""

    id: str
    at: float
    day: int
    bank: str
    question: str
    drawn: str
    rating: int


class Forecast(NamedTuple):
    id: str
    at: float
    day: int
    bank: str
    question: str
    said: float
    bayes: float
    happened: int


class Card(NamedTuple):
    """Where one question stands."""

    bank: str
    question: str
    due: int = 0
    last_day: int = 0
    rating: int = SKIPPED  # the latest, or SKIPPED if it has never been tried
    stability: float = 0
    difficulty: float = 0
    good_days: int = 0  # days with an unaided right answer, since it was last failed
    last_good_day: int = 0
    drawn: str = ""
    last_at: float = 0

    @property
    def tried(self) -> bool:
        return self.rating != SKIPPED

    @property
    def mastered(self) -> bool:
        return self.good_days >= DAYS_TO_MASTER


class Slip(NamedTuple):
    """One kind of mistake."""

    bank: str
    mistake: str
    times: int = 0
    last_day: int = 0
    question: str = ""  # where it was last made
    avoided: int = 0  # times since then


class WeakSpot(NamedTuple):
    bank: str
    question: str
    part: int
    owed: int = 0  # right answers still needed


class LastGo(NamedTuple):
    """How a part went the last time that it was worked on. Skills follow from these."""

    bank: str
    question: str
    part: int
    day: int = 0
    at: float = 0.0
    unaided: int = 0  # this and the next two are 1 or 0
    missed: int = 0
    ever: int = 0  # right unaided, then or before


class Day(NamedTuple):
    bank: str
    day: int
    answers: int = 0
    correct: int = 0
    forecasts: int = 0
    penalty: float = 0  # Brier penalties, added up
    bayes_penalty: float = 0


class Bookmark(NamedTuple):
    """A question left open."""

    bank: str
    question: str
    at: float
    day: int
    state: str  # JSON, which progress/bookmarks.py writes and reads


class Flag(NamedTuple):
    name: str


HistoryEvent = Answer | PartOutcome | Review | Forecast
AnyTally = Card | Slip | WeakSpot | LastGo | Day
EVENTS: dict[type[HistoryEvent], str] = {
    Answer: "answers",
    PartOutcome: "outcomes",
    Review: "reviews",
    Forecast: "forecasts",
}
TALLIES: dict[type[AnyTally], str] = {
    Card: "cards",
    Slip: "slips",
    WeakSpot: "spots",
    LastGo: "goes",
    Day: "days",
}
HistoryRow = HistoryEvent | AnyTally | Bookmark | Flag
TABLES: dict[Any, str] = {**EVENTS, **TALLIES, Bookmark: "bookmarks", Flag: "flags"}


def key_of(row: HistoryRow) -> tuple[Any, ...]:
    """The leading fields, which no two rows of a kind share."""
    if isinstance(row, AnyTally):
        return row[: len(row) - len(row._field_defaults)]
    return row[:2] if isinstance(row, Bookmark) else row[:1]
