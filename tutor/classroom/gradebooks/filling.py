"""The roster with the quiz's column filled in: only with sure marks, and only over our own."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.classroom.gradebooks import canvas_layout
from tutor.classroom.gradebooks.roster import Person, Roster
from tutor.classroom.grading.whole_class import Graded
from tutor.classroom.ids import identity, unformatted
from tutor.classroom.paper import points
from tutor.classroom.spreadsheets import SheetRow, as_text, csv_bytes, is_formula
from tutor.classroom.troubles import Trouble
from tutor.errors import TutorError, suggestion

WrittenScores = Mapping[str, Sequence[str]]  # by ID, every score that has been put in a gradebook
EarlierScores = Mapping[
    str, Sequence[tuple[Fraction, Fraction]]
]  # by ID, points earned and possible
_NUMBER = re.compile(r"\d{1,15}(?:[.,](\d{1,20}))?")


class ScoreColumn(NamedTuple):
    name: str
    at: int | None  # None if it has to be added
    out_of: Fraction | None  # None if it is not known


class Gradebook(NamedTuple):
    content: bytes
    written: WrittenScores
    troubles: list[Trouble]
    left_out: list[str]  # headings


def find_column(roster: Roster, name: str) -> int | None:
    """Canvas heads a column `Quiz 1 (123)`, and Moodle `Assignment: Quiz 1 (Real)`, translated."""
    headings = list(map(identity, roster.header))
    kind = "()" if roster.is_canvas else r"(\w+:)?"
    pattern = re.compile(rf"{kind}{re.escape(identity(name))}(\([^()]+\))?")
    sure, likely = [], []
    for i, heading in enumerate(headings):
        if i not in roster.id_columns[:1] and (match := pattern.fullmatch(heading)):
            if re.fullmatch(r"|\((?:\d+|real)\)", unit := match[2] or ""):
                sure.append(i)
            elif match[1] or sum(other.endswith(unit) for other in headings) > 1:
                likely.append(i)
    if len(found := sure or likely) > 1:
        names = " and ".join(f"'{roster.header[i]}'" for i in found)
        raise TutorError(f"{roster.name}: {names} both fit this quiz; pick one with --column")
    return found[0] if found else None


def named_column(roster: Roster, name: str) -> int:
    if (at := find_column(roster, name)) is None:
        mend = suggestion(name, roster.header)
        raise TutorError(f"{roster.name}: there is no column '{name}'; {mend}")
    return at


def stated_maximum(roster: Roster, at: int) -> Fraction | None:
    row = canvas_layout.points_row(roster.rows)
    return (_number(row[at]) or None) if row else None


def fill_gradebook(
    roster: Roster,
    column: ScoreColumn,
    graded: Graded,
    written: WrittenScores,
    earlier: EarlierScores,
) -> Gradebook:
    """`earlier` has the results of runs whose gradebooks are not in `written`."""
    rows = [list(row) for row in roster.rows]
    header, at, above = _with_column(roster, rows, column)
    ours = {id: list(scores) for id, scores in written.items()}
    troubles = list(_column_troubles(roster, column))
    for key, person in roster.people.items():
        if not column.out_of:
            break
        ids = list(map(unformatted, person.ids))
        cell = rows[person.rows[0]][at].strip()
        past = [score for id in ids for score in written.get(id, ())]
        guessed = (x for id in ids for pair in earlier.get(id, ()) for x in _forms(*pair, column))
        past += [x for x in guessed if _shows(cell, x)]
        is_held, is_ours = key in graded.held, any(_shows(cell, x) for x in past)
        new = None
        if not is_held and (result := graded.results.get(key)):
            score = points(result.earned * column.out_of / result.possible)
            if cell in ("", "-") or is_ours or _shows(cell, score):
                past.append(new := score)
            else:
                troubles.append(_kept(person, cell, score))
        elif is_ours:
            troubles.append(_withdrawn(person, cell, is_held))
            new = None if is_held else ""
        if new is not None:
            for n in person.rows:
                rows[n][at] = new
        if past:
            ours |= {id: list(dict.fromkeys(past)) for id in ids}
    rows, left_out = _harmless(roster, [header, *above, *rows], at, column.at is None)
    content = csv_bytes(rows)
    if roster.is_canvas and not canvas_layout.takes_byte_order_mark(header):
        content = content.removeprefix(BOM_UTF8)
    return Gradebook(content, ours, troubles, left_out)


def _with_column(
    roster: Roster, rows: list[SheetRow], column: ScoreColumn
) -> tuple[SheetRow, int, list[SheetRow]]:
    """The header, the column's place, and any row to go beneath the header. Widens `rows`."""
    width = len(rows[0])
    header = list(roster.header) or [
        "student" if i == roster.id_columns[0] else "" for i in range(width)
    ]
    maxima, above = canvas_layout.points_row(rows), []
    if roster.is_canvas and maxima is None:
        above.append(maxima := [canvas_layout.POINTS, *[""] * (width - 1)])
    if (at := column.at) is None:
        at = canvas_layout.new_place(header, maxima) if roster.is_canvas and maxima else width
        header.insert(at, column.name)
        for row in [*above, *rows]:
            row.insert(at, "")
    if maxima and column.out_of and not _number(maxima[at]):
        maxima[at] = points(column.out_of)
    return header, at, above


def _column_troubles(roster: Roster, column: ScoreColumn) -> Iterator[Trouble]:
    if column.at is not None and not column.out_of:
        detail = (
            f"the file does not say what '{column.name}' is out of, so it is left as it was; "
            "run this again with --out-of and the maximum that it has in your LMS"
        )
        yield Trouble("", roster.name, "unknown maximum", detail)
    if roster.is_canvas and (words := canvas_layout.TOTALS.search(column.name)):
        detail = (
            f"Canvas skips any column with '{words[0]}' in its heading, as '{column.name}' has; "
            "give the assignment another name in Canvas, export again, and pick it with --column"
        )
        yield Trouble("", roster.name, "skipped column", detail)


def _forms(earned: Fraction, possible: Fraction, column: ScoreColumn) -> Iterable[str]:
    """A score as it may have been written: as it is, or scaled to the column."""
    scaled = earned * (column.out_of or 0) / (possible or 1)
    return points(earned), points(scaled)


def _number(cell: str) -> Fraction | None:
    return Fraction(cell.strip().replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def _shows(cell: str, score: str) -> bool:
    """An LMS rounds, but a whole number near our score is likelier to be a person's."""
    if not (match := _NUMBER.fullmatch(cell)):
        return False
    unit = Fraction(1, 10 ** min(len(match[1] or "00"), 4))
    return 2 * abs(Fraction(cell.replace(",", ".")) - Fraction(score)) <= unit


def _kept(person: Person, cell: str, score: str) -> Trouble:
    detail = (
        f"the cell holds '{cell}', which `grade` did not write, so it stays; the quiz gives "
        f"{score}. To use that, empty the cell in the roster and grade again"
    )
    return Trouble(person.id, "", "cell kept", detail)


def _withdrawn(person: Person, cell: str, in_doubt: bool) -> Trouble:
    detail = (
        f"the cell keeps the {cell} from an earlier run, which is now in doubt; "
        "settle this student's other problem and grade again"
        if in_doubt
        else f"the {cell} from an earlier run is no longer this student's, so the cell is emptied; "
        "remove it in your LMS too, since an import may pass over an empty cell"
    )
    return Trouble(person.id, "", "earlier score", detail)


def _harmless(
    roster: Roster, rows: list[SheetRow], at: int, added: bool
) -> tuple[list[SheetRow], list[str]]:
    """An LMS takes an escaped note as an edit, so a column with a formula in it is left out."""
    needed = {at, *(i + 1 if added and i >= at else i for i in roster.id_columns)}
    if roster.is_canvas:
        needed.update(range(canvas_layout.place(rows[0], "section") + 1))
    risky = {i for row in rows for i, cell in enumerate(row) if is_formula(cell)} - needed
    kept = [
        [
            as_text(cell) if is_formula(cell) else cell
            for i, cell in enumerate(row)
            if i not in risky
        ]
        for row in rows
    ]
    return kept, [rows[0][i] for i in sorted(risky)]
