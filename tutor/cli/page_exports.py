"""The exports that run the tutor in a browser: `web` and `scorm`."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path

import click

from tutor.bank.files import BUILT_IN
from tutor.bank.load import built_in_terms
from tutor.bank.portable import Portable, as_portable
from tutor.bank.reading.file_kinds import kind_at
from tutor.classroom.setting.quiz_file import USUAL_CREDIT, Quiz, Slot
from tutor.cli.options import open_bank, title_of
from tutor.english import plural
from tutor.errors import TutorError
from tutor.export.scorm import scorm_package
from tutor.export.selection import Notes
from tutor.export.signatures import signed, zipped
from tutor.files import save
from tutor.sessions.homework.dealing import HomeworkPool
from tutor.sessions.homework.standing import MOST_CHARACTERS, longest_state
from tutor.web.homework import HOMEWORK_TABS, Homework
from tutor.web.page import web_page
from tutor.web.runtime import runtime_in
from tutor.web.studying import TABS, Studying


def write_web(
    file: Path | None, bank_path: Path, topic: str | None, out: Path, runtime: Path | None
) -> list[str]:
    if file is not None and (bank_path != BUILT_IN or kind_at(file) != "bank"):
        raise click.UsageError("a web page takes one bank, and no quiz; give it with --bank")
    bank = open_bank(path := file or bank_path)
    ids = {template.id for template in bank.select(topic)}
    given = {"bank": _portable(path, ids)}
    page = web_page(title_of(path, bank, topic), Studying, given, TABS, runtime_in(runtime))
    save({out: signed(page)})
    return [_wrote(out, len(ids), runtime)]


def write_scorm(quiz: Quiz, seed: int, out: Path, runtime: Path | None, notes: Notes) -> list[str]:
    _check_homework(quiz.slots)
    given = {
        "bank": _portable(quiz.bank, {template.id for template in quiz.templates}),
        "pools": list(map(_pool, quiz.slots)),
        "follow_through": str(quiz.credit["follow-through"]),
        "seed": seed,
    }
    page = web_page(quiz.title, Homework, given, HOMEWORK_TABS, runtime_in(runtime))
    save({out: zipped(scorm_package(quiz.title, page))})
    if quiz.credit["close"] not in (0, USUAL_CREDIT["close"]):
        notes.add("The quiz's credit for a close answer is not used: the student tries again")
    for template in (template for template in quiz.templates if not template.varies):
        notes.add("One go only, and the same for everyone, having no values that vary", template.id)
    return [
        _wrote(out, sum(slot.pick for slot in quiz.slots), runtime),
        "Its marks are self-reported: a student's browser holds the answers, and sends the score.",
        "Use it for homework, and not for an exam.",
    ]


def _check_homework(slots: Sequence[Slot]) -> None:
    parts = [
        count
        for slot in slots
        for count in sorted(template.part_count for template in slot.pool)[-slot.pick :]
    ]
    if (size := longest_state(parts)) > MOST_CHARACTERS:
        raise TutorError(
            f"a student's work on these {len(parts)} questions may take {size:,} characters, and "
            f"SCORM 1.2 keeps {MOST_CHARACTERS:,}; split the quiz, or export one --topic at a time"
        )
    if not any(Fraction(x) for slot in slots for each in _pool(slot).points.values() for x in each):
        raise TutorError("these questions are worth nothing, so there is no score; give `points`")


def _pool(slot: Slot) -> HomeworkPool:
    points = {t.id: list(map(str, slot.part_points(t.as_written))) for t in slot.pool}
    return HomeworkPool(slot.pick, points)


def _portable(path: Path, ids: Collection[str]) -> Portable:
    return as_portable(path, ids, {} if path == BUILT_IN else built_in_terms())


def _wrote(out: Path, questions: int, runtime: Path | None) -> str:
    needs = "nothing else" if runtime else "the internet to load Python"
    return f"Wrote {out}: {plural(questions, 'question')}. It needs {needs}."
