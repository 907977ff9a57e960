"""A history as one JSON file, to move to another machine."""

import json
from collections.abc import Iterator
from datetime import date
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from tutor.errors import TutorError
from tutor.progress.records import (
    EVENTS,
    GOOD,
    SKIPPED,
    TABLES,
    Answer,
    Bookmark,
    Forecast,
    HistoryEvent,
    HistoryRow,
    PartOutcome,
    Review,
    Words,
)

FORMAT, VERSION = "bayes-tutor history", 2
MAX_ARCHIVE_BYTES = 500_000_000
_DAYS = range(1, date.max.toordinal() + 1)  # whatever a clock can say
_COUNTS = range(10**6)
_MEND = "export it again with `bayes-tutor progress --export FILE`"


class Archive(NamedTuple):
    events: list[HistoryEvent]
    bookmarks: list[Bookmark]


def dumped(archive: Archive) -> str:
    """One record a line."""
    rows: list[HistoryRow] = [*archive.events, *archive.bookmarks]
    fields = [f'"format": "{FORMAT}"', f'"version": {VERSION}']
    for kind in (*EVENTS, Bookmark):
        lines = ",\n".join(json.dumps(row._asdict()) for row in rows if type(row) is kind)
        fields.append(f'"{TABLES[kind]}": [\n{lines}\n]')
    return "{" + ",\n".join(fields) + "}\n"


def read_archive(file: Path) -> Archive:
    """All of it is checked before any of it is used."""
    if file.stat().st_size > MAX_ARCHIVE_BYTES:
        raise TutorError(
            f"{file} is over {MAX_ARCHIVE_BYTES // 10**6} MB, too large to be a history"
        )
    return archive_in(file.read_bytes(), file)


def archive_in(content: bytes | str, file: object) -> Archive:
    """`file` is what an error calls it."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise TutorError(f"{file} is not a whole exported history; {_MEND}")
    if data.get("version") == 1:
        data |= {"version": 2, TABLES[PartOutcome]: []}
    if data.get("version") != VERSION:
        raise TutorError(f"{file} was exported by a newer bayes-tutor; upgrade to import it")
    events = [event for kind in EVENTS for event in _records(file, data, kind)]
    return Archive(events, list(_records(file, data, Bookmark)))


def _records(
    file: object, data: dict[str, Any], kind: type[HistoryEvent | Bookmark]
) -> Iterator[Any]:
    name, types = TABLES[kind], kind.__annotations__
    if not isinstance(records := data.pop(name, None), list):
        raise TutorError(f"{file} has no list of {name}; {_MEND}")
    for number, record in enumerate(records, 1):
        try:
            row = kind(**{field: _typed(x, types[field]) for field, x in dict(record).items()})
            sound = _is_sound(row)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            sound = False
        if not sound:
            raise TutorError(f"{file}: entry {number} of its {name} is damaged; {_MEND}")
        yield row


def _typed(value: object, wanted: object) -> Any:
    """JSON has one kind of number, so 1 and 1.0 are the same."""
    if wanted is str and isinstance(value, str):
        return value.encode().decode()  # no lone surrogates
    if wanted is float and isinstance(value, int | float) and isfinite(value):
        return float(value)
    if wanted is int and isinstance(value, int | float) and value == int(value):
        return int(value)
    if wanted == Words and isinstance(value, list):
        return tuple(_typed(word, str) for word in value)
    raise TypeError


def _is_sound(row: HistoryEvent | Bookmark) -> bool:
    if row.day not in _DAYS:
        return False
    match row:
        case Answer():
            pairs = json.loads(row.avoided or "[]")
            are_pairs = isinstance(pairs, list) and all(len(_typed(p, Words)) == 2 for p in pairs)
            return are_pairs and row.part in _COUNTS
        case PartOutcome():
            return all(n in _COUNTS for n in (row.part, row.wrong, row.hints, row.failed_step))
        case Review():
            return SKIPPED <= row.rating <= GOOD
        case Forecast():
            return all(0 <= x <= 1 for x in (row.said, row.bayes, row.happened))
        case Bookmark():
            return True
