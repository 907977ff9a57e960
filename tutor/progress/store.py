"""The history file. Every change is one transaction, on disk before the call returns."""

import errno
import os
import sqlite3
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tutor.errors import TutorError
from tutor.progress import schema
from tutor.progress.records import EVENTS, TALLIES, Bookmark, Clock, Event, Place, Tally, local_time
from tutor.progress.tallies import LEEWAY, applied, changes, in_order, key_of

if sys.platform != "win32":
    import fcntl

FILE = "history.sqlite"
PATIENCE = 5.0  # seconds to wait for another terminal
CHECKED_WHOLE = 2_000_000  # bytes; in a larger file, damage shows when a page is used
SMALLEST_PAGE = 512


class Flag(NamedTuple):
    name: str


Row = Event | Tally | Bookmark | Flag
R = TypeVar("R", bound=Row)
TABLES: dict[Any, str] = {**EVENTS, **TALLIES, Bookmark: "bookmarks", Flag: "flags"}
_DAMAGED = "is damaged, or is not a history; move it aside to start a new one"
_READ_ONLY = "is read-only; allow writing to it and its folder"
_ELSEWHERE = "set BAYES_TUTOR_HOME to another folder"
_TROUBLES = {
    "SQLITE_BUSY": "is held by another program; close that one",
    "SQLITE_FULL": "cannot grow, as the disk is full; free some space",
    "SQLITE_IOERR": "cannot be read or written; check the disk and its free space",
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": "cannot be opened; check its folder, or set BAYES_TUTOR_HOME to another",
}
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "")


class StoreError(TutorError):
    """`lasting` trouble means that the file must not be touched again."""

    def __init__(self, path: Path, trouble: str, lasting: bool = False) -> None:
        super().__init__(f"Your history, {path}, {trouble}.")
        self.lasting = lasting


def _is_writable(path: Path) -> bool:
    """An administrator could write past the mode, but the student's wish still stands."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def _has_locks(path: Path) -> bool:
    """Some network folders have none, which SQLite takes for a lock that is never let go."""
    if sys.platform != "win32":
        file = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)  # a byte that SQLite never locks
        except OSError as error:
            return error.errno in (errno.EACCES, errno.EAGAIN)
        finally:
            os.close(file)
    return True


def _connect(path: Path, read_only: bool, patience: float) -> sqlite3.Connection:
    """By its plain path where possible: SQLite refuses the URI of a Windows share."""
    if _has_locks(path):
        return sqlite3.connect(path, patience, isolation_level=None)
    # These take turns by making a folder beside the file, or only read.
    vfs = "unix-none" if read_only else "unix-dotfile"
    return sqlite3.connect(f"{path.as_uri()}?vfs={vfs}", patience, isolation_level=None, uri=True)


class Store:
    """It keeps SQLite's rollback journal: unlike WAL, that works in a networked home folder."""

    def __init__(self, folder: Path, patience: float = PATIENCE, clock: Clock = local_time) -> None:
        self.path = path = folder.absolute() / FILE
        self.clock = clock
        with self._guarded():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.read_only = path.exists() and not all(map(_is_writable, (path, folder)))
            self.db = _connect(path, self.read_only, patience)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self.db.close()

    def set_patience(self, seconds: float) -> None:
        self.db.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def rows(self, kind: type[R], **match: object) -> list[R]:
        where = "".join(f" AND {field} = :{field}" for field in match)
        with self._guarded():
            rows = self.db.execute(f"SELECT * FROM {TABLES[kind]} WHERE 1{where}", match).fetchall()
        types = tuple(kind.__annotations__.values())
        if any(tuple(map(type, row)) != types for row in rows):  # SQLite lets any value in
            raise StoreError(self.path, _DAMAGED, lasting=True)
        return [kind(*row) for row in rows]

    def events(self) -> list[Event]:
        """In the order they happened."""
        found: Iterable[Event] = chain.from_iterable(map(self.rows, EVENTS))
        return in_order(found, self.clock())

    def check_writable(self) -> None:
        if self.read_only:
            raise StoreError(self.path, _READ_ONLY)

    def save(
        self,
        events: Sequence[Event],
        bookmarks: Mapping[Place, Bookmark | None] = {},
        flags: Iterable[Flag] = (),
    ) -> None:
        with self._writing():
            for event in events:
                if self._put([event], "IGNORE"):
                    for tally in changes(event, self._current):
                        self._put([tally])
            for place, bookmark in bookmarks.items():
                self.db.execute("DELETE FROM bookmarks WHERE bank = ? AND question = ?", place)
                self._put([bookmark] if bookmark else [])
            self._put(flags)

    def merge(self, events: Iterable[Event], bookmarks: Iterable[Bookmark] = ()) -> int:
        """Take in what is not here yet, and say how many events that was."""
        with self._writing():
            if added := self._put(events, "IGNORE"):
                self._rebuild()
                self._put(bookmarks, "IGNORE")
                self.db.execute(
                    """DELETE FROM bookmarks WHERE (bank, question) IN (
                       SELECT bank, question FROM reviews JOIN bookmarks USING (bank, question)
                       WHERE reviews.at > bookmarks.at AND reviews.day <= ?)""",
                    [self.clock().toordinal() + LEEWAY],
                )
        return added

    def erase(self, banks: Collection[str] | None = None) -> None:
        with self._writing():
            self.db.execute("PRAGMA secure_delete = ON")
            for kind, table in TABLES.items():
                if banks is None:
                    self.db.execute(f"DELETE FROM {table}")
                elif kind is not Flag:
                    self.db.executemany(f"DELETE FROM {table} WHERE bank = ?", zip(banks))

    def _prepare(self) -> None:
        with self._guarded(), self.db:
            self.db.execute("PRAGMA synchronous = EXTRA")
            self.db.execute("PRAGMA fullfsync = ON")
            self.db.execute("BEGIN")
            version = self._version()
            size = self.path.stat().st_size
            if 0 < size < SMALLEST_PAGE or (
                size < CHECKED_WHOLE and self._value("PRAGMA quick_check(1)") != "ok"
            ):
                raise StoreError(self.path, _DAMAGED, lasting=True)
        if version < len(schema.MIGRATIONS):
            self._migrate()

    def _migrate(self) -> None:
        """A file that may not be changed is read from a copy in memory."""
        if self.read_only:
            with self._guarded(), closing(self.db) as file:
                self.db = sqlite3.connect(":memory:", isolation_level=None)
                file.backup(self.db)
        with self._transaction():
            for step in schema.MIGRATIONS[self._version() :]:  # another terminal may be ahead
                for statement in step:
                    self.db.execute(statement)
            self._rebuild()
            self.db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _rebuild(self) -> None:
        for table in TALLIES.values():
            self.db.execute(f"DELETE FROM {table}")
        self._put(applied(self.events()))

    def _version(self) -> int:
        version: int = self._value("PRAGMA user_version")
        ours = self._value("PRAGMA application_id") == schema.APPLICATION_ID
        if version > len(schema.MIGRATIONS):
            trouble = "was written by a newer bayes-tutor; upgrade to use it"
            raise StoreError(self.path, trouble, lasting=True)
        if not (version > 0 if ours else not self._value("SELECT count(*) FROM sqlite_master")):
            raise StoreError(self.path, _DAMAGED, lasting=True)
        return version if ours else 0

    def _value(self, query: str) -> Any:
        return self.db.execute(query).fetchone()[0]

    def _current(self, blank: Tally) -> Tally:
        key = dict(zip(blank._fields, key_of(blank), strict=False))
        return next(iter(self.rows(type(blank), **key)), blank)

    def _put(self, rows: Iterable[Row], on_conflict: str = "REPLACE") -> int:
        before = self.db.total_changes
        for row in rows:
            slots = "?" + ", ?" * (len(row) - 1)
            self.db.execute(
                f"INSERT OR {on_conflict} INTO {TABLES[type(row)]} VALUES ({slots})", row
            )
        return self.db.total_changes - before

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.check_writable()
        with self._transaction():
            yield

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guarded(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            self._version()
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if code in _DAMAGE:
                raise StoreError(self.path, _DAMAGED, lasting=True) from None
            trouble = _TROUBLES.get(code, f"cannot be used ({error}); {_ELSEWHERE}")
            if code == "SQLITE_BUSY" and (lock := Path(f"{self.path}.lock")).exists():
                trouble += f", or if there is none, delete {lock}"
            raise StoreError(self.path, trouble) from None
        except OSError as error:
            trouble = f"cannot be opened ({error.strerror}); {_ELSEWHERE}"
            raise StoreError(self.path, trouble) from None
