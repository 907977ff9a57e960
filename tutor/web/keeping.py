"""A history in a browser: rows in memory, and what the page is to store of them.

The page keeps a log that only grows, so that two tabs can never overwrite each other's answers, and
a few named entries beside it. Each is a small history in the terminal's own export format.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from tutor.errors import TutorError
from tutor.progress.archive import Archive, archive_in, dumped
from tutor.progress.memory_store import MemoryStore
from tutor.progress.records import EVENTS, Bookmark, Flag, HistoryEvent
from tutor.progress.store import merge
from tutor.web.app import Writes

_BOOKMARK, _FLAG = "bookmark ", "flag "


class PageStore(MemoryStore):
    def __init__(self) -> None:
        super().__init__()
        self.unreadable = 0  # stored pieces, which are left as they are
        self._logged: set[HistoryEvent] = set()
        self._entries: dict[str, str] = {}  # those that the rows stand for

    def take_in(self, log: Sequence[str], entries: Mapping[str, str] | None, now: datetime) -> None:
        """The log since it was last read, and all the entries: another tab may have written.

        While the browser refuses to store, its entries are behind ours, and are not given.
        """
        events = [event for text in log for event in self._read(text).events]
        self._logged.update(events)
        merge(self, events, (), now)
        if entries is None:
            return
        ours = {n: text for n, text in entries.items() if n.startswith((_BOOKMARK, _FLAG))}
        with self.writing():
            for name in self._entries.keys() - entries.keys():
                for bookmark in (
                    self._read(self._entries[name]).bookmarks if name.startswith(_BOOKMARK) else ()
                ):
                    self.delete(Bookmark, bank=bookmark.bank, question=bookmark.question)
            for name, text in ours.items() - self._entries.items():
                if name.startswith(_FLAG):
                    self.put([Flag(name.removeprefix(_FLAG))])
                elif bookmarks := self._read(text).bookmarks:
                    self.put(bookmarks)
                else:
                    del ours[name]  # or it would be taken away, as one that has no row
        self._entries = ours

    def writes(self) -> Writes:
        """What has changed since this was last asked."""
        events = [row for kind in EVENTS for row in self._newest(kind)]
        self._logged.update(events)
        now = dict(self._as_entries())
        changed: dict[str, str | None] = dict(now.items() - self._entries.items())
        changed |= dict.fromkeys(self._entries.keys() - now.keys())
        self._entries = now
        return Writes([dumped(Archive(events, []))] if events else [], changed)

    def _newest(self, kind: type[HistoryEvent]) -> list[HistoryEvent]:
        """Rows stay in the order they came, so only the last few need a look."""
        found: list[HistoryEvent] = []
        for row in reversed(self._tables[kind].values()):
            if row in self._logged:
                break
            found.append(row)
        return found[::-1]

    def _as_entries(self) -> Iterable[tuple[str, str]]:
        for bookmark in self.rows(Bookmark):
            yield _BOOKMARK + json.dumps(bookmark[:2]), dumped(Archive([], [bookmark]))
        yield from ((_FLAG + flag[0], "") for flag in self.rows(Flag))

    def _read(self, text: str) -> Archive:
        with suppress(TutorError):
            return archive_in(text, "the stored history")
        self.unreadable += 1
        return Archive([], [])
