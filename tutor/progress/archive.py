"""A history as one JSON file, to move to another machine or to hand to an instructor."""

import json
from collections.abc import Callable, Mapping
from datetime import date, datetime
from itertools import chain, repeat
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from tutor.characters import well_formed
from tutor.errors import TutorError
from tutor.progress.records import (
    EVENTS,
    GOOD,
    SKIPPED,
    TABLES,
    Bookmark,
    HistoryEvent,
    HistoryRow,
    PartOutcome,
    Words,
)
from tutor.progress.store import Store, events_in

FORMAT, VERSION = "bayes-tutor history", 2
MAX_ARCHIVE_BYTES = 500_000_000
_RANGES = {
    "day": (1, date.max.toordinal()),  # whatever a clock can say
    "rating": (SKIPPED, GOOD),
    **dict.fromkeys(("part", "wrong", "hints", "failed_step"), (0, 10**6 - 1)),
    **dict.fromkeys(("said", "bayes", "happened"), (0, 1)),
}
_JSON_TYPES: Mapping[object, set[type]] = {
    str: {str},
    Words: {list, tuple},
    int: {int, float, bool},
    float: {int, float, bool},
}
_DAMAGE = (ValueError, TypeError, OverflowError, RecursionError)
_Kind = type[HistoryEvent | Bookmark]


class Archive(NamedTuple):
    events: list[HistoryEvent]
    bookmarks: list[Bookmark]


class NewerArchive(TutorError):
    """Exporting it again would not help."""


def exported(store: Store, now: datetime, student: str = "") -> str:
    """The text of the file. With a `student`, it says whose history it is."""
    return dumped(Archive(events_in(store, now), store.rows(Bookmark)), student)


def dumped(archive: Archive, student: str = "") -> str:
    """One record a line."""
    rows: list[HistoryRow] = [*archive.events, *archive.bookmarks]
    fields = [f'"format": "{FORMAT}"', f'"version": {VERSION}']
    if student:
        fields.append(f'"student": {json.dumps(well_formed(student))}')
    for kind in (*EVENTS, Bookmark):
        lines = ",\n".join(json.dumps(row._asdict()) for row in rows if type(row) is kind)
        fields.append(f'"{TABLES[kind]}": [\n{lines}\n]')
    return "{" + ",\n".join(fields) + "}\n"


def read_archive(file: Path) -> Archive:
    if file.stat().st_size > MAX_ARCHIVE_BYTES:
        raise TutorError(
            f"{file} is over {MAX_ARCHIVE_BYTES // 10**6} MB, too large to be a history"
        )
    return archive_in(file.read_bytes(), file)


def archive_in(content: bytes | str, file: object) -> Archive:
    """`file` is what an error calls it."""
    try:
        return parse_archive(content)[0]
    except NewerArchive as error:
        raise TutorError(f"{file}: {error}; upgrade to import it") from None
    except TutorError as error:
        mend = "export it again with `bayes-tutor progress --export FILE`"
        raise TutorError(f"{file}: {error}; {mend}") from None


def parse_archive(
    content: bytes | str, loads: Callable[[Any], Any] = json.loads
) -> tuple[Archive, str]:
    """The history, all checked, and its student or "". The caller knows the file and the mend."""
    try:
        data = loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise TutorError("this is not a whole exported history")
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise NewerArchive("this was exported by a newer bayes-tutor")
    if version not in range(1, VERSION + 1):
        raise TutorError("its version is damaged")
    if version == 1:
        data[TABLES[PartOutcome]] = []
    if not isinstance(student := data.get("student") or "", str):
        raise TutorError("its student is damaged")
    events = list(chain.from_iterable(_records(data, kind) for kind in EVENTS))
    return Archive(events, _records(data, Bookmark)), student


def _records(data: dict[str, Any], kind: _Kind) -> list[Any]:
    name = TABLES[kind]
    if not isinstance(records := data.pop(name, None), list):
        raise TutorError(f"it has no list of {name}")
    if (rows := _rows(records, kind)) is None:
        number = next(n for n, record in enumerate(records, 1) if not _rows([record], kind))
        raise TutorError(f"entry {number} of its {name} is damaged")
    return rows


def _rows(records: list[Any], kind: _Kind) -> list[Any] | None:
    """None if any is damaged. Checking whole columns is far faster than checking each row."""
    try:
        if not set(kind._fields).issuperset(set().union(*records)):
            return None
        columns = []
        for field, wanted in kind.__annotations__.items():
            default = kind._field_defaults.get(field)
            column = _typed(list(map(dict.get, records, repeat(field), repeat(default))), wanted)
            if not _is_sound(field, column):
                return None
            columns.append(column)
    except _DAMAGE:
        return None
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))


def _typed(column: list[Any], wanted: Any) -> list[Any]:
    """JSON has one kind of number, so 1 and 1.0 are the same."""
    if wanted is str:
        "".join(column).encode()  # only strings, and no lone surrogates
        return column
    if not (types := set(map(type, column))) <= _JSON_TYPES[wanted]:
        raise TypeError
    if wanted == Words:
        _typed(list(chain.from_iterable(column)), str)
        return list(map(tuple, column))
    numbers = column if types == {wanted} else list(map(wanted, column))
    if not (all(map(isfinite, numbers)) if wanted is float else numbers == column):
        raise ValueError
    return numbers


def _is_sound(field: str, column: list[Any]) -> bool:
    if field == "avoided":
        lists = map(json.loads, set(column) - {""})
        return all(
            isinstance(pairs, list) and all(len(pair) == 2 for pair in _typed(pairs, Words))
            for pairs in lists
        )
    if column and field in _RANGES:
        low, high = _RANGES[field]
        return bool(low <= min(column) and max(column) <= high)
    return True
