"""The history file. Every change is one transaction, on disk before `writing` ends."""

import errno
import json
import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tutor.long_jobs import long_job
from tutor.progress import schema
from tutor.progress.records import TABLES, Clock, HistoryRow, Words
from tutor.progress.store import R, StoreError, rebuild_tallies

if sys.platform != "win32":
    import fcntl

FILE = "history.sqlite"
PATIENCE = 5.0  # seconds to wait for another terminal
GLANCE = 0.05  # after that has failed, so that one lock does not slow every reply
CHECKED_WHOLE = 2_000_000  # bytes; in a larger file, damage shows when a page is used
SMALLEST_PAGE = 512
_DAMAGED = "is damaged, or is not a history; move it aside to start a new one"
_READ_ONLY = "is read-only; allow writing to it and its folder"
_CLOSE = "close any other program that has it open"
_ELSEWHERE = "set BAYES_TUTOR_HOME to another folder"
_TROUBLES = {
    "SQLITE_BUSY": "is held by another program; close that one",
    "SQLITE_FULL": "cannot grow, as the disk is full; free some space",
    "SQLITE_IOERR": "cannot be read or written; check the disk and its free space",
    "SQLITE_READONLY": f"{_READ_ONLY}, or {_CLOSE}",
    "SQLITE_CANTOPEN": f"cannot be opened; {_CLOSE}, or {_ELSEWHERE}",
}
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "")


class SqliteStore:
    """It keeps SQLite's rollback journal: unlike WAL, that works in a networked home folder.

    The file is opened when it is needed, so trouble that has been mended is over.
    """

    def __init__(self, folder: Path, clock: Clock) -> None:
        self.path, self._clock = folder.absolute() / FILE, clock
        self._db: sqlite3.Connection | None = None
        self._read_only = self._locked_out = False

    @property
    def db(self) -> sqlite3.Connection:
        return self._db or self._open()

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def check_writable(self) -> None:
        with self._guarded():
            if not self._db or (self._read_only and not _is_read_only(self.path)):
                self._open()
        if self._read_only:
            raise StoreError(self.path, _READ_ONLY)

    def rows(self, kind: type[R], **match: object) -> list[R]:
        with self._guarded():
            query = f"SELECT * FROM {TABLES[kind]}{_where(match)}"
            return _decoded(kind, self.db.execute(query, match).fetchall())

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.check_writable()
        with self._transaction():
            yield

    def add(self, rows: Iterable[HistoryRow]) -> int:
        return self._insert(rows, "IGNORE")

    def put(self, rows: Iterable[HistoryRow]) -> None:
        self._insert(rows, "REPLACE")

    def delete(self, kind: type[HistoryRow], **match: object) -> None:
        self.db.execute(f"DELETE FROM {TABLES[kind]}{_where(match)}", match)

    def _insert(self, rows: Iterable[HistoryRow], on_conflict: str) -> int:
        before = self.db.total_changes
        for row in rows:
            slots = ", ".join("?" * len(row))
            values = [json.dumps(x) if isinstance(x, tuple) else x for x in row]
            self.db.execute(
                f"INSERT OR {on_conflict} INTO {TABLES[type(row)]} VALUES ({slots})", values
            )
        return self.db.total_changes - before

    def _open(self) -> sqlite3.Connection:
        self.close()
        try:
            with self._guarded():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._read_only = _is_read_only(self.path)
                self._db = _connect(self.path, self._read_only, self._patience)
                if self._checked_version() < len(schema.MIGRATIONS):
                    self._migrate()
        except BaseException:
            self.close()
            raise
        return self.db

    def _checked_version(self) -> int:
        with self.db:
            self.db.execute("PRAGMA synchronous = EXTRA")
            self.db.execute("PRAGMA fullfsync = ON")
            self.db.execute("PRAGMA secure_delete = ON")  # or `--reset` would leave it readable
            self.db.execute("BEGIN")
            version = self._version()
            size = self.path.stat().st_size
            if 0 < size < SMALLEST_PAGE or (
                size < CHECKED_WHOLE and self._value("PRAGMA quick_check(1)") != "ok"
            ):
                raise StoreError(self.path, _DAMAGED, lasting=True)
        return version

    def _migrate(self) -> None:
        """A file that may not be changed is read from a copy in memory."""
        if self._read_only:
            with closing(self.db) as file:
                self._db = sqlite3.connect(":memory:", isolation_level=None)
                file.backup(self._db)
        with long_job("Upgrading your history"), self._transaction():
            for step in schema.MIGRATIONS[self._version() :]:  # another terminal may be ahead
                for statement in step:
                    self.db.execute(statement)
            rebuild_tallies(self, self._clock())
            self.db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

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

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guarded(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            self._version()
            yield
        self._set_locked_out(False)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if code in _DAMAGE:
                raise StoreError(self.path, _DAMAGED, lasting=True) from None
            trouble = _TROUBLES.get(code, f"cannot be used ({error}); {_ELSEWHERE}")
            if code == "SQLITE_READONLY":  # so it stays, until the file is opened again
                self._read_only = True
            if code == "SQLITE_BUSY":
                self._set_locked_out(True)
                if (lock := Path(f"{self.path}.lock")).exists():
                    trouble += f", or if there is none, delete {lock}"
            raise StoreError(self.path, trouble) from None
        except OSError as error:
            trouble = f"cannot be opened ({error.strerror}); {_ELSEWHERE}"
            raise StoreError(self.path, trouble) from None

    def _set_locked_out(self, locked_out: bool) -> None:
        self._locked_out = locked_out
        if self._db:
            self._db.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")

    @property
    def _patience(self) -> float:
        return GLANCE if self._locked_out else PATIENCE


def _where(match: Mapping[str, object]) -> str:
    return " WHERE " + " AND ".join(f"{field} = :{field}" for field in match) if match else ""


def _decoded(kind: type[R], rows: list[tuple[Any, ...]]) -> list[R]:
    """SQLite lets any value into any column, and has no lists."""
    types = tuple(kind.__annotations__.values())
    stored = tuple(str if wanted == Words else wanted for wanted in types)
    if any(tuple(map(type, row)) != stored for row in rows):
        raise sqlite3.DataError
    if stored == types:
        return [kind(*row) for row in rows]
    try:
        return [kind(*map(_field, types, row)) for row in rows]
    except (ValueError, TypeError):
        raise sqlite3.DataError from None


def _field(wanted: object, value: Any) -> Any:
    return tuple(json.loads(value)) if wanted == Words else value


def _is_read_only(path: Path) -> bool:
    return path.exists() and not all(map(_is_writable, (path, path.parent)))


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
