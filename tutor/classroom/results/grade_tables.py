"""The CSV files that grading writes, and what changed since it last did."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.classroom.grading.scoring import Result
from tutor.classroom.ids import identity
from tutor.classroom.paper import points
from tutor.classroom.setting.key import AnswerKey
from tutor.classroom.spreadsheets import SheetRow, as_text


class Change(NamedTuple):
    student: str
    before: str
    after: str
    parts: str


def grade_header(key: AnswerKey) -> SheetRow:
    return ["student", "score", "possible", *key.columns]


def grade_rows(key: AnswerKey, results: Iterable[Result]) -> list[SheetRow]:
    """A cell is empty where the student was not asked that part, or it is dropped."""
    columns, rows = key.columns, [grade_header(key)]
    for result in results:
        cells = {c: points(part.earned) for c, part in result.by_column() if part.regrade != "drop"}
        totals = points(result.earned) if result.possible else "", points(result.possible)
        rows.append([result.student, *totals, *(cells.get(column, "") for column in columns)])
    return rows


def score_changes(before: Sequence[SheetRow], after: Sequence[SheetRow]) -> list[Change]:
    old, new = ({identity(as_text(row[0])): row for row in rows[1:]} for rows in (before, after))

    def total(row: SheetRow | None) -> str:
        return f"{row[1]} of {row[2]}" if row and row[1] else "no score"

    found = []
    for student, row in (old | new).items():
        was, now = old.get(student), new.get(student)
        cells = zip(after[0][3:], was[3:], now[3:], strict=True) if was and now else ()
        parts = " ".join(column for column, a, b in cells if a != b)
        if total(was) != total(now):
            found.append(Change(row[0], total(was), total(now), parts))
    return found
