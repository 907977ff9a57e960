"""Results with no record beside them, as the first release wrote them."""

import csv
from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from io import StringIO
from itertools import count
from pathlib import Path

from tutor.classroom.ids import identity
from tutor.classroom.results.all_or_nothing import Replacement, fingerprint
from tutor.classroom.results.grade_tables import Change
from tutor.classroom.results.grading_record import Record
from tutor.classroom.spreadsheets import SheetRow, as_text, csv_bytes
from tutor.classroom.troubles import Trouble
from tutor.errors import TutorError

PAGE_MARKER = "<!-- bayes-tutor feedback -->"
_TOTALS = ["student", "score", "possible"]
_HEADERS = {
    "grades.csv": _TOTALS,
    "grades-before.csv": _TOTALS,
    "problems.csv": list(Trouble._fields),
    "changes.csv": list(Change._fields),
}


def holds_results(folder: Path) -> bool:
    return all(_is_table(folder / name) for name in ("grades.csv", "problems.csv"))


def our_files(folder: Path, title: str) -> list[str]:
    """Known by their contents. Whether anyone has edited them cannot be told."""
    names = [name for name in _HEADERS if _is_table(folder / name)]
    books = ("gradebook.csv", "gradebook-before.csv")
    names += [name for name in books if _is_gradebook(folder / name, title)]
    if b": class report</title>" in _content(folder / "report.html"):
        names.append("report.html")
    pages = sorted((folder / "feedback").glob("*.html"))
    return names + [f"feedback/{p.name}" for p in pages if PAGE_MARKER.encode() in _content(p)]


def adopt(
    change: Replacement,
    record: Record,
    names: list[str],
    header: SheetRow,
    students: Collection[str],
) -> Path:
    """Start `record` from the results there, which are copied to the folder that is returned."""
    folder = change.folder
    first, *rows = _rows(folder / "grades.csv")
    given = {identity(as_text(student)) for student in students}
    if rows and first != list(map(as_text, header)):
        raise TutorError(
            f"{folder} holds the results of another quiz, which are left as they are; "
            "check the key, or pick another folder with --out"
        )
    if absent := [row[0] for row in rows if identity(row[0]) not in given]:
        raise TutorError(
            f"{folder} holds results with no record of their hand-ins, and {len(absent):,} of "
            f"those (such as {absent[0]}'s) are not among these, so nothing has changed; check the "
            "key and give every hand-in this once, or pick another folder with --out"
        )
    record["grades"] = [first, *(row for row in rows if len(row) == len(first))] if rows else []
    before = _rows(folder / "grades-before.csv")
    for row in rows + (before[1:] if before[:1] == [first] else []):
        with suppress(ValueError, IndexError, ZeroDivisionError):
            earned, possible = (str(abs(Fraction(cell[:20]))) for cell in (row[1], row[2]))
            record["inherited"].append((row[0], earned, possible))
    backups = (f"earlier-results-{n}" if n > 1 else "earlier-results" for n in count(1))
    backup = next(name for name in backups if not any(_files_in(folder / name)))
    for name in names:
        content = (folder / name).read_bytes()
        change.put(f"{backup}/{name}", content)
        record["files"][name] = fingerprint(content)
    return folder / backup


def _files_in(path: Path) -> list[Path]:
    return [file for file in [path, *path.rglob("*")] if file.is_file()]


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() and not file.is_symlink() else b""


def _rows(file: Path) -> list[SheetRow]:
    with suppress(UnicodeError, csv.Error):
        text = _content(file).decode("utf-8-sig")
        return [row for row in csv.reader(StringIO(text, newline="")) if row]
    return []


def _is_table(file: Path) -> bool:
    header = _HEADERS[file.name]
    return any(row[: len(header)] == header for row in _rows(file)[:1])


def _is_gradebook(file: Path, title: str) -> bool:
    rows = _rows(file)
    has_column = any(identity(title) in identity(cell) for row in rows[:1] for cell in row)
    return has_column and csv_bytes(rows).endswith(_content(file))
