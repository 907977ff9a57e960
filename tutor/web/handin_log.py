"""Hand-ins in a browser, kept in the page's log.

Each piece of the log is a hand-in that holds only the answers that it changes. So two tabs cannot
overwrite each other's parts, and the pieces add up to the same whole in whatever order they come.
"""

from collections.abc import Iterable, Iterator, Mapping

from tutor.classroom.handin import HandIn, handin_for, time_of, to_bytes, within_limit
from tutor.classroom.ids import unformatted
from tutor.classroom.paper import Paper
from tutor.errors import TutorError
from tutor.web.app import Writes

Answers = Mapping[tuple[int, int], str]  # by question and part, on one student's paper


def answers_in(handin: HandIn) -> Answers:
    """Those that were given or passed over."""
    return {
        (q, p): text
        for q, sheet in enumerate(handin["questions"])
        for p, text in enumerate(sheet["answers"])
        if text is not None
    }


def with_answers(handin: HandIn, answers: Answers) -> HandIn:
    """And no others."""
    return {
        **handin,
        "questions": [
            {**sheet, "answers": [answers.get((q, p)) for p in range(len(sheet["answers"]))]}
            for q, sheet in enumerate(handin["questions"])
        ],
    }


class HandInLog:
    """Those of everyone who has sat one paper here. IDs are told apart as `grade` does it."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.unreadable = 0  # stored pieces, which are left as they are
        self._pieces: dict[str, dict[str, HandIn]] = {}  # by student, and by their text
        self._unwritten: list[str] = []

    def take_in(self, log: Iterable[str]) -> None:
        for text in log:
            try:
                piece = handin_for(self.paper, text.encode())
            except TutorError:
                self.unreadable += 1
            else:
                self._pieces.setdefault(unformatted(piece["student"]), {})[text] = piece

    def writes(self) -> Writes:
        log, self._unwritten = self._unwritten, []
        return Writes(log)

    def load(self, paper: Paper, student: str) -> HandIn | None:
        if not (pieces := list(self._in_order(student))):
            return None
        answers = {place: text for piece in pieces for place, text in answers_in(piece).items()}
        is_finished = any(piece["finished"] for piece in pieces)
        return with_answers({**pieces[-1], "finished": is_finished}, answers)

    def save(self, handin: HandIn) -> None:
        within_limit(handin)
        before = self.load(self.paper, handin["student"])
        changes = answers_in(handin).items() - (answers_in(before) if before else {}).items()
        text = to_bytes(with_answers(handin, dict(changes)), indent=None).decode()
        self.take_in([text])
        self._unwritten.append(text)

    def has_others(self, student: str) -> bool:
        """Whether anything has been answered here under another ID."""
        others = (each for id, each in self._pieces.items() if id != unformatted(student))
        return any(any(answers_in(piece).values()) for each in others for piece in each.values())

    def _in_order(self, student: str) -> Iterator[HandIn]:
        pieces = self._pieces.get(unformatted(student), {})
        return (pieces[text] for text in sorted(pieces, key=lambda t: (time_of(pieces[t]), t)))
