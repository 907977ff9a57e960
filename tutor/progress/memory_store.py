"""A history's rows in memory, for a host that has no SQLite."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tutor.progress.records import TABLES, HistoryRow, key_of
from tutor.progress.store import R


class MemoryStore:
    def __init__(self) -> None:
        self._tables: dict[type, dict[tuple[Any, ...], Any]] = {kind: {} for kind in TABLES}
        self._undo: list[tuple[type[HistoryRow], tuple[Any, ...], HistoryRow | None]] = []

    def check_writable(self) -> None:
        """It always is."""

    def rows(self, kind: type[R], **match: object) -> list[R]:
        return [
            row
            for row in self._tables[kind].values()
            if all(getattr(row, field) == value for field, value in match.items())
        ]

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            for kind, key, row in self._undo[::-1]:
                self._set(kind, key, row)
            raise
        finally:
            self._undo = []

    def add(self, rows: Iterable[HistoryRow]) -> int:
        added = 0
        for row in rows:
            if key_of(row) not in self._tables[type(row)]:
                self.put([row])
                added += 1
        return added

    def put(self, rows: Iterable[HistoryRow]) -> None:
        for row in rows:
            self._set(type(row), key_of(row), row)

    def delete(self, kind: type[HistoryRow], **match: object) -> None:
        for row in self.rows(kind, **match):
            self._set(kind, key_of(row), None)

    def _set(self, kind: type[HistoryRow], key: tuple[Any, ...], row: HistoryRow | None) -> None:
        table = self._tables[kind]
        self._undo.append((kind, key, table.pop(key, None)))
        if row is not None:
            table[key] = row
