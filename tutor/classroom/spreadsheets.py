"""Spreadsheets as rows of text: reading them, and writing CSV in which nothing can run."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO, StringIO
from pathlib import Path

from charset_normalizer import from_bytes
from python_calamine import CalamineError, load_workbook

from tutor.bank.files import read_bytes
from tutor.characters import on_one_line, well_formed
from tutor.errors import TutorError

SheetRow = list[str]
Merit = Callable[[list[SheetRow]], tuple[int, ...]]
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;,|:"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|-?[0-9]+(?:[.,][0-9]+)?")  # a gradebook's blanks and numbers
# Where `;` separates cells, a spreadsheet would find a formula in the middle of ours.
_AFTER_SEMICOLON = re.compile(r'(;[\s"]*)(?=[=+\-@])')


def read_table(file: Path, merit: Merit) -> list[SheetRow]:
    """The best of a workbook's sheets, or of the ways that a separator could divide a text."""
    content = read_bytes(file)
    try:
        if content.startswith(_WORKBOOK):
            return max(map(_squared, _sheets(content)), key=merit, default=[])
        return _divided(_decoded(content), merit)
    except (CalamineError, csv.Error) as error:
        mend = 'in your spreadsheet, choose Save As and the type "CSV UTF-8"'
        raise TutorError(f"{file}: this cannot be read as a table ({error}); {mend}") from None


def _sheets(content: bytes) -> list[list[SheetRow]]:
    book = load_workbook(BytesIO(content))
    sheets = (
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    )
    return [[list(map(_text, row)) for row in sheet] for sheet in sheets]


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _decoded(content: bytes) -> str:
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1000)
    # Not `best()`: going by the look of the text, it takes some short UTF-8 for Windows-1252.
    text = str(min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise csv.Error("it is not UTF-8, UTF-16 or Windows-1252 text")
    return re.sub(r"\A\"?sep=.\"?\s", "", text)  # a line that only Excel reads


def _divided(text: str, merit: Merit) -> list[SheetRow]:
    def rows(separator: str, strict: bool = False) -> list[SheetRow]:
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=strict)
        return _squared(list(reader))

    tables = {separator: rows(separator) for separator in _SEPARATORS}
    best = max(tables, key=lambda separator: merit(tables[separator]))
    # A stray quotation mark is harmless, unless it has run several students' lines into one cell.
    if any("\n" in cell or "\r" in cell for row in tables[best] for cell in row):
        try:
            rows(best, strict=True)
        except csv.Error:
            raise csv.Error("a quotation mark is never closed") from None
    return tables[best]


def _squared(table: list[SheetRow]) -> list[SheetRow]:
    width = max((i + 1 for row in table for i, cell in enumerate(row) if cell.strip()), default=0)
    return [(row + [""] * width)[:width] for row in table if any(map(str.isalnum, "".join(row)))]


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for the local code page."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return well_formed(text.getvalue()).encode("utf-8-sig")


def safe_csv(rows: Iterable[Sequence[str]]) -> bytes:
    return csv_bytes([as_text(cell) for cell in row] for row in rows)


def is_formula(cell: str) -> bool:
    is_risky = _FORMULA.match(cell) or _AFTER_SEMICOLON.search(cell)
    return bool(is_risky) and not _HARMLESS.fullmatch(cell.strip())


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run."""
    if cell.isalnum() or _HARMLESS.fullmatch(cell):
        return cell
    cell = _AFTER_SEMICOLON.sub(r"\1'", on_one_line(cell))
    return f"'{cell}" if _FORMULA.match(cell) else cell
