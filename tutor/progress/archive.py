"""A history as one JSON file, to move to another machine."""

import json
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from tutor.errors import TutorError
from tutor.progress.records import EVENTS, GOOD, SKIPPED, Answer, Bookmark, Event, Forecast, Review
from tutor.progress.store import TABLES, Row

FORMAT, VERSION = "bayes-tutor history", 1
MAX_BYTES = 500_000_000
_DAYS = range(1, date.max.toordinal() + 1)  # whatever a clock can say
_MEND = "export it again with `bayes-tutor progress --export FILE`"
_AVOIDED = TypeAdapter(list[tuple[str, str]])


class Archive(NamedTuple):
    events: list[Event]
    bookmarks: list[Bookmark]


def dumped(archive: Archive) -> str:
    """One record a line."""
    rows: list[Row] = [*archive.events, *archive.bookmarks]
    fields = [f'"format": "{FORMAT}"', f'"version": {VERSION}']
    for kind in (*EVENTS, Bookmark):
        lines = ",\n".join(json.dumps(row._asdict()) for row in rows if type(row) is kind)
        fields.append(f'"{TABLES[kind]}": [\n{lines}\n]')
    return "{" + ",\n".join(fields) + "}\n"


def read_archive(file: Path) -> Archive:
    """All of it is checked before any of it is used."""
    if file.stat().st_size > MAX_BYTES:
        raise TutorError(f"{file} is over {MAX_BYTES // 10**6} MB, too large to be a history")
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise TutorError(f"{file} is not a whole exported history; {_MEND}")
    if data.get("version") != VERSION:
        raise TutorError(f"{file} was exported by a newer bayes-tutor; upgrade to import it")
    events = [event for kind in EVENTS for event in _records(file, data, kind)]
    return Archive(events, list(_records(file, data, Bookmark)))


def _records(file: Path, data: dict[str, Any], kind: type) -> Iterable[Any]:
    name = TABLES[kind]
    if not isinstance(records := data.pop(name, None), list):
        raise TutorError(f"{file} has no list of {name}; {_MEND}")
    adapter: TypeAdapter[Any] = TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))
    for number, record in enumerate(records, 1):
        try:
            sound = _is_sound(row := adapter.validate_python(record))
        except (ValidationError, UnicodeError):
            sound = False
        if not sound:
            raise TutorError(f"{file}: entry {number} of its {name} is damaged; {_MEND}")
        yield row


def _is_sound(row: Event | Bookmark) -> bool:
    "".join(field for field in row if isinstance(field, str)).encode()  # no lone surrogates
    if isinstance(row, Answer) and row.avoided:
        _AVOIDED.validate_json(row.avoided)
    match row:
        case Answer(part=part) if not 0 <= part < 10**6:
            return False
        case Review(rating=rating) if not SKIPPED <= rating <= GOOD:
            return False
        case Forecast() if not all(0 <= x <= 1 for x in (row.said, row.bayes, row.happened)):
            return False
    return row.day in _DAYS
