"""Which columns of a roster hold students' IDs, and which row heads them: told by contents."""

import re
from collections.abc import Iterable, Sequence

from tutor.classroom.gradebooks import canvas_layout
from tutor.classroom.ids import identity, unformatted
from tutor.classroom.spreadsheets import SheetRow

_MOST_HEADING_ROWS = 20
_SCORE_OR_SEAT = re.compile(r"-?\d{1,3}(?:[.,]\d+)?%?")


def header_row(table: list[SheetRow], typed: set[str], id_column: str) -> int | None:
    """`typed` has the IDs on the hand-ins, unformatted."""
    top = table[:_MOST_HEADING_ROWS]
    for n, row in enumerate(top):
        if canvas_layout.is_header(row) or (
            id_column and identity(id_column) in map(identity, row)
        ):
            return n
    ids = max(range(len(top[0])), key=lambda i: _likeness(_column(table, i), typed))
    known = (n for n, row in enumerate(top) if unformatted(row[ids]) in typed)
    start = next(known, max(len(top) // 2, 1))  # from here on, the rows are surely students
    if (heading := _fullest_heading(top[:start], table[start:], ids)) is not None:
        return heading
    if not start or is_code(top[0][ids]):
        return None
    sizes = [len(row[ids]) for row in table[1:]]  # all that tells `username` from `alee`
    return None if min(sizes) <= len(top[0][ids]) <= max(sizes) else 0


def _fullest_heading(top: list[SheetRow], students: list[SheetRow], ids: int) -> int | None:
    """Of the first rows, while they look unlike the students' rows."""
    headings = []
    for n, row in enumerate(top):
        filled = [i for i, cell in enumerate(row) if cell.strip()]
        odd = [i for i in filled if _look(row[i]) not in map(_look, _column(students, i))]
        has_usual_id = ids in filled and ids not in odd
        is_title = len(filled) == 1 < len(row) and not has_usual_id
        is_heading = not is_code(row[ids]) and (ids in odd or 2 * len(odd) >= len(filled))
        if not is_title and not is_heading:
            break
        if ids in filled:
            headings.append((len(filled), len(odd), n))
    return max(headings)[-1] if headings else None


def find_id_columns(header: SheetRow, rows: list[SheetRow], typed: set[str]) -> list[int]:
    """The one that most of the class typed, then the others that they may have."""
    places, internal = range(len(header or rows[0])), None
    if canvas_layout.is_header(header):  # its own number for a student could be any slip
        internal, section = (canvas_layout.place(header, name) for name in ("id", "section"))
        if internal < section - 1:
            places = range(section)
    columns = {i: _column(rows, i) for i in places}
    coded = {i for i in columns if i != internal and _holds_ids(columns[i])}
    likeness = {i: _likeness(columns[i], typed) for i in columns}
    rank = {i: (likeness[i][0], i in coded) for i in columns}
    first, *rest = sorted(columns, key=lambda i: (rank[i], likeness[i]), reverse=True)
    tied = {i for i in rest if likeness[i][0] and rank[i] == rank[first] and i != internal}
    return [first, *(i for i in rest if i in coded or i in tied)]


def are_crossed(rows: Sequence[SheetRow], i: int, j: int) -> bool:
    """Whether one column is largely the other's IDs in other rows, as one of lab partners is."""
    pairs = [(unformatted(row[i]), unformatted(row[j])) for row in rows]
    ours, theirs = {a for a, _ in pairs} - {""}, {b for _, b in pairs} - {""}
    crossed = (ours & theirs) - {a for a, b in pairs if a == b}
    return bool(crossed) and 2 * len(crossed) >= min(len(ours), len(theirs))


def is_code(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", cell.strip()))


def _column(rows: Iterable[SheetRow], i: int) -> list[str]:
    return [row[i] for row in rows]


def _likeness(cells: Sequence[str], typed: set[str]) -> tuple[int, int]:
    """How many typed IDs a column holds, and then how many cells that look like them."""
    held, looks = set(map(unformatted, cells)) - {""}, set(map(_look, typed))
    return len(held & typed), sum(_look(cell) in looks for cell in held)


def _look(cell: str) -> tuple[bool, ...]:
    text = cell.strip()
    digits, letters = any(map(str.isdigit, text)), any(map(str.isalpha, text))
    return digits, letters, "@" in text, " " in text, text[:1].isupper()


def _holds_ids(cells: Sequence[str]) -> bool:
    """Not names, groups, scores or seat numbers, where a slip could land on somebody else."""
    given = [cell.strip() for cell in cells if any(map(str.isalnum, cell))]
    ids = {cell for cell in given if is_code(cell) or (cell.islower() and " " not in cell)}
    return 2 * sum(not _SCORE_OR_SEAT.fullmatch(id) for id in ids) > len(given)
