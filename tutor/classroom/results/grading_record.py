"""What a results folder remembers, so that a later run can add to it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from tutor.classroom.formats import heading, read_json
from tutor.classroom.results.all_or_nothing import Replacement
from tutor.classroom.results.own_files import File, stage
from tutor.errors import TutorError

RECORD = "grading-record.json"
OurFile = Annotated[str, Field(pattern=r"^(feedback/)?[\w+@-][\w+@.-]*$")]
Number = Annotated[str, Field(pattern=r"^[0-9]{1,2000}(/[1-9][0-9]{0,2000})?$")]


class KeptRoster(TypedDict):
    name: str
    table: list[list[str]]
    id_column: str


class Record(TypedDict):
    format: str
    version: int
    paper: str  # its digest
    title: str
    handins: list[tuple[str, str]]  # each one's file, and its text
    refused: list[str]  # the files and zips that held something which could not be graded
    files: dict[OurFile, str]  # the fingerprints of what we wrote
    grades: list[list[str]]  # as in grades.csv
    roster: NotRequired[KeptRoster]
    column: str  # as --column gave it
    maxima: dict[str, Number]  # by heading, as --out-of gave them; "0" for a column that we added
    written: dict[str, list[Annotated[str, Field(pattern=r"^[0-9]{1,30}(\.[0-9]{1,9})?$")]]]
    inherited: list[tuple[str, Number, Number]]  # ID, earned and possible, from before this record


def new_record(paper: str, title: str) -> Record:
    return {
        "format": heading("record")["format"],
        "version": heading("record")["version"],
        "paper": paper,
        "title": title,
        "handins": [],
        "refused": [],
        "files": {},
        "grades": [],
        "column": "",
        "maxima": {},
        "written": {},
        "inherited": [],
    }


def read_record(folder: Path) -> Record | None:
    if not (file := folder / RECORD).exists():
        return None
    try:
        record: Record = read_json(file.read_bytes(), "record", Record, strict=False)
    except TutorError as error:
        mend = "move it away and give every hand-in again, or pick another folder with --out"
        raise TutorError(f"{file}: {error}, so no result has changed; {mend}") from None
    return record


def publish(change: Replacement, record: Record, files: Iterable[File]) -> None:
    record["files"] = stage(change, record["files"], files, "grade")
    change.put(RECORD, json.dumps(record, separators=(",", ":")).encode() + b"\n")
    change.commit()
