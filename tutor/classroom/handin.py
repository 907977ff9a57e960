"""A hand-in: who, which paper, which variants and what they typed. Never a score."""

import json
from datetime import UTC, datetime, timedelta
from secrets import token_hex
from typing import Any, NotRequired, Protocol, cast

from typing_extensions import TypedDict

from tutor.characters import well_formed
from tutor.classroom.formats import headed_json, heading, is_paper_page
from tutor.classroom.ids import file_stem, read_id, slug
from tutor.classroom.paper import Dealt, Paper
from tutor.errors import TutorError
from tutor.notation.typed import MAX_LINE

MAX_HANDIN_BYTES = 250_000
_LONGEST_FIELD = 100


class Sheet(TypedDict):
    question: int
    variant: int
    answers: list[str | None]  # None where the student never got to; "" where they passed


class HandIn(TypedDict):
    format: str
    version: int
    student: str
    paper: str
    attempt: str
    time: str
    finished: bool
    doubt: NotRequired[str]  # the part from which piped lines may be out of step
    questions: list[Sheet]


def begin(paper: Paper, student: str, now: datetime) -> HandIn:
    return {
        "format": heading("hand-in")["format"],
        "version": heading("hand-in")["version"],
        "student": student,
        "paper": paper.digest,
        "attempt": token_hex(8),
        "time": now.astimezone(UTC).isoformat(),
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


def within_limit(handin: HandIn) -> bytes:
    """As a file that `grade` will take."""
    if len(content := to_bytes(handin)) > MAX_HANDIN_BYTES:
        raise TutorError("the hand-in would be too large; type shorter answers")
    return content


def read_handin(content: bytes) -> HandIn:
    if is_paper_page(content):
        raise TutorError("this is paper.html, which holds no answers, not a hand-in")
    if content.startswith(b"%PDF"):
        raise TutorError("this is a PDF, not a hand-in")
    if len(content) > MAX_HANDIN_BYTES:
        raise TutorError(f"this is over {MAX_HANDIN_BYTES // 1000} KB, too large for a hand-in")
    if not content.strip():
        raise TutorError("this file is empty")
    handin = _shaped(headed_json(content, "hand-in"))
    for field in ("paper", "attempt", "time", "doubt"):
        if len(str(handin.get(field, ""))) > _LONGEST_FIELD:
            raise TutorError(f"this hand-in is damaged at `{field}`")
    try:
        handin["student"] = read_id(handin["student"])
        time_of(handin)
    except (ValueError, OverflowError):
        raise TutorError("this hand-in's ID or time is damaged") from None
    for sheet in handin["questions"]:  # one character too many is as unreadable as a million
        sheet["answers"] = [a and well_formed(a[: MAX_LINE + 1]) for a in sheet["answers"]]
    return handin


def _shaped(data: dict[str, Any]) -> HandIn:
    """Only the fields of the format. A page reads hand-ins too, and has no pydantic."""
    types: dict[str, type] = {"format": str, "version": int, "student": str, "paper": str}
    types |= {"attempt": str, "time": str, "finished": bool}
    types |= {"doubt": str} if "doubt" in data else {}
    for field, wanted in types.items():
        if type(data.get(field)) is not wanted:
            raise TutorError(f"this hand-in is damaged at `{field}`")
    if not isinstance(sheets := data.get("questions"), list) or not all(map(_is_sheet, sheets)):
        raise TutorError("this hand-in is damaged at `questions`")
    questions = [{field: sheet[field] for field in Sheet.__annotations__} for sheet in sheets]
    return cast(HandIn, {field: data[field] for field in types} | {"questions": questions})


def _is_sheet(data: object) -> bool:
    match data:
        case {"question": question, "variant": variant, "answers": list(answers)}:
            are_texts = all(isinstance(answer, str | None) for answer in answers)
            return are_texts and type(question) is type(variant) is int
    return False


def time_of(handin: HandIn) -> datetime:
    time = datetime.fromisoformat(handin["time"])
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def stamped(handin: HandIn, now: datetime) -> HandIn:
    """The latest copy counts, so time must not go back when a clock does."""
    last = min(time_of(handin), datetime(9999, 1, 1, tzinfo=UTC))
    time = max(now.astimezone(UTC), last + timedelta(milliseconds=1))
    return {**handin, "time": time.isoformat()}


def hand_of(handin: HandIn, paper: Paper) -> list[Dealt]:
    """The student's questions, if those are the ones that the hand-in answers."""
    hand, sheets = paper.deal(handin["student"]), handin["questions"]
    if [(s["question"], s["variant"]) for s in sheets] != [d[:2] for d in hand]:
        raise TutorError("its variants do not belong to this ID, so the file has been edited")
    if [len(s["answers"]) for s in sheets] != [len(paper.variant(d)["parts"]) for d in hand]:
        raise TutorError("this hand-in is damaged: it has the wrong number of answers")
    return hand


def handin_for(paper: Paper, content: bytes) -> HandIn:
    """One that can be carried on with."""
    handin = read_handin(content)
    if handin["paper"] != paper.digest:
        raise TutorError("this hand-in is for another paper")
    hand_of(handin, paper)
    return handin


def default_name(paper: Paper, student: str) -> str:
    return f"{slug(paper.title) or 'quiz'}-{file_stem(student)}.handin.json"


class HandInStore(Protocol):
    """Where one student's hand-in is kept. Either method may raise `TutorError`."""

    def load(self, paper: Paper, student: str) -> HandIn | None:
        """Their work on this paper so far, if they have begun."""

    def save(self, handin: HandIn) -> None:
        """All of it, or nothing."""
