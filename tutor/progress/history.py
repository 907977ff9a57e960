"""A history as a session sees it: trouble with its store is reported, and never stops practice."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from tutor.messages import Message, Say
from tutor.progress.records import (
    Answer,
    AnyTally,
    Bookmark,
    Card,
    Clock,
    Flag,
    Forecast,
    HistoryEvent,
    QuestionPlace,
    Review,
)
from tutor.progress.store import R, Store, StoreError, record
from tutor.progress.tallies import applied, as_of

_T = TypeVar("_T", bound=AnyTally)
WELCOMED = Flag("welcomed")


class History:
    """Changes wait here until `save`. What cannot be saved keeps waiting, and still counts."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self._events: list[HistoryEvent] = []
        self._bookmarks: dict[QuestionPlace, Bookmark | None] = {}
        self._flags: list[Flag] = []
        self._trouble: StoreError | None = None
        self._reported = ""
        with self._trying():
            store.check_writable()

    @property
    def today(self) -> int:
        return self.clock().toordinal()

    def tallies(self, kind: type[_T]) -> list[_T]:
        """Read afresh each time, since another terminal may have added to them."""
        waiting = (event for event in self._events if isinstance(event, Review) == (kind is Card))
        found, today = applied(waiting, self._rows(kind)), self.today
        return [as_of(tally, today) for tally in found if isinstance(tally, kind)]

    def cards(self) -> dict[QuestionPlace, Card]:
        return {(card.bank, card.question): card for card in self.tallies(Card)}

    def bookmarks(self) -> list[Bookmark]:
        """The latest first."""
        return sorted(self._rows(Bookmark), key=lambda bookmark: -bookmark.at)

    def has_practised(self) -> bool:
        return WELCOMED in self._rows(Flag)

    def first_launch(self) -> bool:
        """True once in a history's life."""
        if first := not self.has_practised() and not self._trouble:
            self._flags.append(WELCOMED)
        return first

    def has_flag(self, flag: Flag) -> bool:
        return flag in self._flags or flag in self._rows(Flag)

    def set_flag(self, flag: Flag) -> None:
        self._flags.append(flag)

    def add(self, event: HistoryEvent) -> None:
        self._events.append(event)

    def set_bookmark(self, place: QuestionPlace, bookmark: Bookmark | None) -> None:
        self._bookmarks[place] = bookmark

    def save(self) -> list[Message]:
        """Call this before showing a reply. It returns any news about the store."""
        if self._waiting and not (self._trouble and self._trouble.lasting):
            with self._trying():
                record(self.store, self._events, self._bookmarks, self._flags)
                self._events, self._bookmarks, self._flags, self._trouble = [], {}, [], None
        before, self._reported = self._reported, str(self._trouble or "")
        if self._reported == before:
            return []
        if not self._trouble:
            return [Say("Your history is being saved again, with all that was waiting.", "aside")]
        until = "" if self._trouble.lasting else " until then"
        going_on = f"I have left it as it is. We can go on, but answers are not saved{until}."
        return [Say(f"{self._trouble} {going_on}", "close")]

    def finish(self) -> list[Message]:
        """The last save of a session."""
        news = self.save()
        if not news and any(isinstance(event, Answer | Forecast) for event in self._events):
            return [Say(f"This session was not saved in full. {self._trouble}", "close")]
        return news

    @property
    def _waiting(self) -> bool:
        return bool(self._events or self._bookmarks or self._flags)

    def _rows(self, kind: type[R]) -> list[R]:
        if not (self._trouble and self._trouble.lasting):
            with self._trying():
                return self.store.rows(kind)
        return []

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._trouble = error
