"""A hand-in: who, which paper, which variants and what they typed. Never a score."""

import json
from datetime import UTC, datetime, timedelta
from glob import escape
from pathlib import Path
from secrets import token_hex
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from tutor.bank.prompt import MAX_SHEET_LINE
from tutor.characters import well_formed
from tutor.classroom.formats import heading, read_json
from tutor.classroom.ids import file_stem, identity, read_id, slug
from tutor.classroom.paper import Dealt, Paper
from tutor.errors import TutorError
from tutor.files import UNFINISHED, save

MAX_BYTES = 250_000
Short = Annotated[str, Field(max_length=100)]


class Sheet(TypedDict):
    question: int
    variant: int
    answers: list[str | None]  # None where the student never got to; "" where they passed


class HandIn(TypedDict):
    format: str
    version: int
    student: str
    paper: Short
    attempt: Short
    time: Short
    finished: bool
    doubt: NotRequired[Short]  # the part from which piped lines may be out of step
    questions: list[Sheet]


def begin(paper: Paper, student: str) -> HandIn:
    return {
        "format": heading("hand-in")["format"],
        "version": heading("hand-in")["version"],
        "student": student,
        "paper": paper.digest,
        "attempt": token_hex(8),
        "time": datetime.now(UTC).isoformat(),
        "finished": False,
        "questions": [
            {
                "question": dealt.question,
                "variant": dealt.variant,
                "answers": [None] * len(paper.variant(dealt)["parts"]),
            }
            for dealt in paper.deal(student)
        ],
    }


def to_bytes(handin: HandIn, indent: int | None = 1) -> bytes:
    return json.dumps(handin, ensure_ascii=False, indent=indent).encode() + b"\n"


def read_handin(content: bytes) -> HandIn:
    if content.startswith(b"%PDF"):
        raise TutorError("this is a PDF, not a hand-in")
    if len(content) > MAX_BYTES:
        raise TutorError(f"this is over {MAX_BYTES // 1000} KB, too large for a hand-in")
    if not content.strip():
        raise TutorError("this file is empty")
    handin: HandIn = read_json(content, "hand-in", HandIn)
    try:
        handin["student"] = read_id(handin["student"])
        time_of(handin)
    except (ValueError, OverflowError):
        raise TutorError("this hand-in's ID or time is damaged") from None
    for sheet in handin["questions"]:  # one character too many is as unreadable as a million
        sheet["answers"] = [a and well_formed(a[: MAX_SHEET_LINE + 1]) for a in sheet["answers"]]
    return handin


def time_of(handin: HandIn) -> datetime:
    time = datetime.fromisoformat(handin["time"])
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def hand_of(handin: HandIn, paper: Paper) -> list[Dealt]:
    """The student's questions, if those are the ones that the hand-in answers."""
    hand, sheets = paper.deal(handin["student"]), handin["questions"]
    if [(s["question"], s["variant"]) for s in sheets] != [d[:2] for d in hand]:
        raise TutorError("its variants do not belong to this ID, so the file has been edited")
    if [len(s["answers"]) for s in sheets] != [len(paper.variant(d)["parts"]) for d in hand]:
        raise TutorError("this hand-in is damaged: it has the wrong number of answers")
    return hand


def default_name(paper: Paper, student: str) -> str:
    return f"{slug(paper.title) or 'quiz'}-{file_stem(student)}.handin.json"


class HandInFile:
    """One student's file, begun or resumed. It never replaces anything but their own work."""

    def __init__(self, path: Path, paper: Paper, student: str) -> None:
        self.path = path
        self._on_disk = self._read()
        self.resumed = bool(self._on_disk)
        self.handin = self._resume(paper, student) if self.resumed else begin(paper, student)
        if not self.resumed:
            self.save(self.handin)
        for draft in path.parent.glob(f".{escape(path.name)}.*{UNFINISHED}"):  # left by a crash
            draft.unlink(missing_ok=True)

    def save(self, handin: HandIn) -> None:
        if self._read() not in (self._on_disk, b""):
            raise TutorError(
                f"{self.path} was changed by something else, perhaps another window; "
                "quit, and run the same command again"
            )
        # The latest copy counts, so time must not go back when a clock does.
        last = min(time_of(handin), datetime(9999, 1, 1, tzinfo=UTC))
        handin["time"] = max(datetime.now(UTC), last + timedelta(milliseconds=1)).isoformat()
        if len(content := to_bytes(handin)) > MAX_BYTES:
            raise TutorError("the hand-in would be too large; type shorter answers")
        save({self.path: content})
        self._on_disk = content

    def _read(self) -> bytes:
        if not self.path.is_file():
            return b""
        with self.path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)

    def _resume(self, paper: Paper, student: str) -> HandIn:
        try:
            handin = read_handin(self._on_disk)
            if handin["paper"] != paper.digest:
                raise TutorError("this hand-in is for another paper")
            if identity(handin["student"]) != identity(student):
                raise TutorError(f"this is the hand-in of '{handin['student']}'")
            hand_of(handin, paper)
        except TutorError as error:
            raise TutorError(
                f"{self.path}: {error}. It is left as it is; pick another name with --out"
            ) from None
        return handin
