"""What a history needs of the place where it is kept, and the changes that are made there.

A store only holds rows. Keeping the tallies in step with the events is done here, for all of them.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Protocol, TypeVar

from tutor.errors import TutorError
from tutor.progress.records import (
    EVENTS,
    TABLES,
    TALLIES,
    AnyTally,
    Bookmark,
    Flag,
    HistoryEvent,
    HistoryRow,
    QuestionPlace,
    Review,
    key_of,
)
from tutor.progress.tallies import applied, changes, in_order, is_future

R = TypeVar("R", bound=HistoryRow)


class StoreError(TutorError):
    """`lasting` trouble means that the store must not be touched again."""

    def __init__(self, where: object, trouble: str, lasting: bool = False) -> None:
        super().__init__(f"Your history, {where}, {trouble}.")
        self.lasting = lasting


class Store(Protocol):
    """Any method may raise `StoreError`. `match` gives the values that some fields must have."""

    def check_writable(self) -> None: ...

    def rows(self, kind: type[R], **match: object) -> list[R]: ...

    def writing(self) -> AbstractContextManager[None]:
        """Every change is made inside this. All of them are kept when it ends, or none."""

    def add(self, rows: Iterable[HistoryRow]) -> int:
        """Take the rows whose keys are new, and say how many those were."""

    def put(self, rows: Iterable[HistoryRow]) -> None:
        """Each replaces any row with its key."""

    def delete(self, kind: type[HistoryRow], **match: object) -> None: ...


def events_in(store: Store, now: datetime) -> list[HistoryEvent]:
    return in_order((event for kind in EVENTS for event in store.rows(kind)), now)


def record(
    store: Store,
    events: Iterable[HistoryEvent],
    bookmarks: Mapping[QuestionPlace, Bookmark | None],
    flags: Iterable[Flag],
) -> None:
    """Add what has just happened. A bookmark of None takes that question's away."""

    def current(blank: AnyTally) -> AnyTally:
        key = dict(zip(blank._fields, key_of(blank), strict=False))
        return next(iter(store.rows(type(blank), **key)), blank)

    with store.writing():
        for event in events:
            if store.add([event]):
                for tally in changes(event, current):
                    store.put([tally])
        for (bank, question), bookmark in bookmarks.items():
            if bookmark:
                store.put([bookmark])
            else:
                store.delete(Bookmark, bank=bank, question=question)
        store.put(flags)


def merge(
    store: Store, events: Iterable[HistoryEvent], bookmarks: Iterable[Bookmark], now: datetime
) -> int:
    """Take in another history, and say how many of its events were new."""
    with store.writing():
        if added := store.add(events):
            rebuild_tallies(store, now)
            store.add(bookmarks)
            _drop_finished_bookmarks(store, now)
    return added


def rebuild_tallies(store: Store, now: datetime) -> None:
    """From the events alone. Call it inside `writing`."""
    for kind in TALLIES:
        store.delete(kind)
    store.put(applied(events_in(store, now)))


def erase(store: Store, banks: Collection[str] | None = None) -> None:
    with store.writing():
        for kind in TABLES:
            if banks is None:
                store.delete(kind)
            elif kind is not Flag:
                for bank in banks:
                    store.delete(kind, bank=bank)


def _drop_finished_bookmarks(store: Store, now: datetime) -> None:
    """A question left open on one machine may have been finished on the other."""
    reviews = (r for r in store.rows(Review) if not is_future(r.day, now.toordinal()))
    finished = {(r.bank, r.question): r.at for r in sorted(reviews, key=lambda r: r.at)}
    for bank, question, at, _, _ in store.rows(Bookmark):
        if finished.get((bank, question), at) > at:
            store.delete(Bookmark, bank=bank, question=question)
