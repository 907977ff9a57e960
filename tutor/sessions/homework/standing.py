"""Where a student stands in a homework, and that as the 4,096 characters which an LMS keeps.

What the marks depend on always fits. The details of open goes are kept when there is room.
"""

import json
import re
import zlib
from base64 import b32encode, urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256

from tutor.dialogue.chat import Saved

MOST_CHARACTERS = 4096
MOST_GOES = 999
MOST_SPARE = 12
FINEST_SHARE = 9999  # as a denominator
_FORMAT = "bt1"


def short_digest(text: str, length: int) -> str:
    return b32encode(sha256(ascii(text).encode()).digest()).decode().lower()[:length]


def question_tag(id: str) -> str:
    return short_digest(id, 5)


@dataclass
class QuestionStanding:
    """In one question. Sets of numbers are known by their places in the student's own order."""

    best: Fraction = Fraction(0)  # as a share of the question's points
    numbers: int = 0  # of this go
    dealt: int = 1  # how many sets the student has had
    spare: set[int] = field(default_factory=set)  # sets that were passed over untouched
    marks: list[str] = field(default_factory=list)  # for each part: a tag of its key, and a mark
    details: Saved | None = None  # this go's conversation, while it is open

    @property
    def is_go_over(self) -> bool:
        return bool(self.marks) and not any(mark[-1].isdigit() for mark in self.marks)


@dataclass
class HomeworkState:
    # By tag, in the order asked.
    standings: dict[str, QuestionStanding] = field(default_factory=dict)
    current: str = ""  # a tag
    salt: str = ""  # for other numbers, once a state has been lost

    def packed(self, student: str) -> str:
        every = {tag: s.details for tag, s in self.standings.items() if s.details}
        rows = ",".join(_row(tag, standing) for tag, standing in self.standings.items())
        for details in (every, {t: each for t, each in every.items() if t == self.current}, {}):
            squeezed = zlib.compress(json.dumps(details).encode()) if details else b""
            fields = [_FORMAT, self.salt, self.current, rows, urlsafe_b64encode(squeezed).decode()]
            if len(text := _sealed(":".join(fields), student)) <= MOST_CHARACTERS:
                break
        return text


def unpacked_state(text: str, student: str) -> HomeworkState | None:
    """None if it is damaged, another program's or another student's."""
    body = (text := text.strip()).rpartition(":")[0]
    if text != _sealed(body, student) or not body.startswith(f"{_FORMAT}:"):
        return None
    _, salt, current, rows, squeezed = body.split(":")
    details = json.loads(zlib.decompress(urlsafe_b64decode(squeezed))) if squeezed else {}
    standings = {}
    for row in rows.split(","):
        tag, best, numbers, dealt, spare, marks = row.split(".")
        standings[tag] = QuestionStanding(
            Fraction(best),
            int(numbers, 16),
            int(dealt, 16),
            {n for n in range(MOST_SPARE) if int(spare, 16) >> n & 1},
            re.findall("...", marks),
            details.get(tag),
        )
    return HomeworkState(standings, current, salt)


def lost_state(remains: str) -> HomeworkState:
    """The solutions of the first numbers may have been seen, so it has others."""
    return HomeworkState(salt=short_digest(remains, 4))


def longest_state(part_counts: Iterable[int]) -> int:
    """In characters, for questions with so many parts."""
    state, share = lost_state(""), Fraction(FINEST_SHARE - 1, FINEST_SHARE)
    for i, parts in enumerate(part_counts):
        state.current = question_tag(str(i))
        spare, marks = set(range(MOST_SPARE)), ["aax"] * parts
        state.standings[state.current] = QuestionStanding(share, MOST_GOES, MOST_GOES, spare, marks)
    return len(state.packed(""))


def _row(tag: str, s: QuestionStanding) -> str:
    spare = sum(1 << n for n in s.spare)
    return f"{tag}.{s.best}.{s.numbers:x}.{s.dealt:x}.{spare:x}.{''.join(s.marks)}"


def _sealed(body: str, student: str) -> str:
    """Against accidents. It is no secret, and so no proof."""
    return f"{body}:{short_digest(f'{student}/{body}', 8)}"
