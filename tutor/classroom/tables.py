"""The CSV files that grading writes, and what changed since it last did."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import NamedTuple

from tutor.classroom.ids import identity, visible
from tutor.classroom.key import AnswerKey
from tutor.classroom.scoring import Result, points
from tutor.classroom.sheets import Row

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|-?[0-9]+(?:[.,][0-9]+)?")  # a gradebook's blanks and numbers
# Where `;` separates cells, a spreadsheet would find a formula in the middle of ours.
_AFTER_SEMICOLON = re.compile(r'(;[\s"]*)(?=[=+\-@])')


class Change(NamedTuple):
    student: str
    before: str
    after: str
    parts: str


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for the local code page."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def safe_csv(rows: Iterable[Sequence[str]]) -> bytes:
    return csv_bytes([as_text(cell) for cell in row] for row in rows)


def is_formula(cell: str) -> bool:
    is_risky = _FORMULA.match(cell) or _AFTER_SEMICOLON.search(cell)
    return bool(is_risky) and not _HARMLESS.fullmatch(cell.strip())


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run."""
    if cell.isalnum() or _HARMLESS.fullmatch(cell):
        return cell
    cell = _AFTER_SEMICOLON.sub(r"\1'", visible(cell))
    return f"'{cell}" if _FORMULA.match(cell) else cell


def grade_header(key: AnswerKey) -> Row:
    return ["student", "score", "possible", *key.columns]


def grade_rows(key: AnswerKey, results: Iterable[Result]) -> list[Row]:
    """A cell is empty where the student was not asked that part, or it is dropped."""
    columns, rows = key.columns, [grade_header(key)]
    for result in results:
        cells = {c: points(part.earned) for c, part in result.by_column() if part.regrade != "drop"}
        totals = points(result.earned) if result.possible else "", points(result.possible)
        rows.append([result.student, *totals, *(cells.get(column, "") for column in columns)])
    return rows


def changes(before: Sequence[Row], after: Sequence[Row]) -> list[Change]:
    old, new = ({identity(as_text(row[0])): row for row in rows[1:]} for rows in (before, after))

    def total(row: Row | None) -> str:
        return f"{row[1]} of {row[2]}" if row and row[1] else "no score"

    found = []
    for student, row in (old | new).items():
        was, now = old.get(student), new.get(student)
        cells = zip(after[0][3:], was[3:], now[3:], strict=True) if was and now else ()
        parts = " ".join(column for column, a, b in cells if a != b)
        if total(was) != total(now):
            found.append(Change(row[0], total(was), total(now), parts))
    return found
