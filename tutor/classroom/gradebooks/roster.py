"""A class list or an LMS's export, understood by its contents: it holds the IDs that were typed."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tutor.classroom.gradebooks import canvas_layout
from tutor.classroom.ids import identity, unformatted
from tutor.classroom.spreadsheets import SheetRow
from tutor.errors import TutorError, suggestion

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")
_MOST_HEADING_ROWS = 20


class Person(NamedTuple):
    id: str
    ids: tuple[str, ...]  # every one that they may have typed
    rows: list[int]


class Roster:
    def __init__(
        self, name: str, table: list[SheetRow], typed: Collection[str], id_column: str
    ) -> None:
        self.name, self.table, self._typed = name, table, set(map(unformatted, typed))
        self._looks = set(map(_look, self._typed))
        first = max(range(len(table[0])), key=lambda i: self._merit(table, i))
        at = self._header_row(first, id_column)
        self.header = [] if at is None else table[at]
        self.rows = [row for row in table[0 if at is None else at + 1 :] if row != self.header]
        self.is_canvas = canvas_layout.is_header(self.header)
        self.id_columns = self._id_columns(id_column)
        self.people = self._people()
        self._known: dict[tuple[bool, str], dict[str, None]] = {}
        for key, person in self.people.items():
            for id in person.ids:
                for form in ((False, identity(id)), (True, unformatted(id))):
                    self._known.setdefault(form, {})[key] = None
        if not self.people:
            raise TutorError(f"{name}: there are no students in it; list one ID a line")
        if not all(map(self.find, typed)):
            for cell in (cell for row in self.rows for cell in row if _ROUNDED.fullmatch(cell)):
                mend = "export the list again, and keep that column as text"
                raise TutorError(f"{name}: a spreadsheet has rounded an ID to {cell}; {mend}")

    def find(self, id: str) -> list[str]:
        """Everyone in `people` whom this could name. The very spelling beats a looser one."""
        exact = self._known.get((False, identity(id)))
        return list(exact or self._known.get((True, unformatted(id)), {}))

    def _merit(self, rows: Sequence[SheetRow], i: int) -> tuple[int, int]:
        """How many typed IDs a column holds, and then how many cells that look like them."""
        cells = {unformatted(row[i]) for row in rows} - {""}
        return len(cells & self._typed), sum(_look(cell) in self._looks for cell in cells)

    def _header_row(self, ids: int, id_column: str) -> int | None:
        """The fullest of the rows at the top that look unlike the students' rows."""
        top = self.table[:_MOST_HEADING_ROWS]
        for i, row in enumerate(top):
            if canvas_layout.is_header(row) or (
                id_column and identity(id_column) in map(identity, row)
            ):
                return i
        known = (i for i, row in enumerate(top) if unformatted(row[ids]) in self._typed)
        start = next(known, max(len(top) // 2, 1))
        looks = [{_look(row[i]) for row in self.table[start:]} for i in range(len(top[0]))]
        headings = []
        for n, row in enumerate(top[:start]):
            odd = {i: _look(cell) not in looks[i] for i, cell in enumerate(row) if cell.strip()}
            is_title = len(odd) == 1 < len(row) and not (ids in odd and not odd[ids])
            is_odd = odd.get(ids) or 2 * sum(odd.values()) >= len(odd)
            if not is_title and (_is_code(row[ids]) or not is_odd):
                break
            headings += [(len(odd), sum(odd.values()), n)] if ids in odd else []
        if headings or not start or _is_code(top[0][ids]):
            return max(headings)[-1] if headings else None
        sizes = [len(row[ids]) for row in self.table[1:]]  # all that tells `username` from `alee`
        return None if min(sizes) <= len(top[0][ids]) <= max(sizes) else 0

    def _id_columns(self, id_column: str) -> list[int]:
        """The one that most of the class typed, then the others that they may have."""
        if id_column:
            if identity(id_column) not in (names := list(map(identity, self.header))):
                mend = suggestion(id_column, self.header, "leave out --id-column")
                raise TutorError(f"{self.name}: there is no column '{id_column}'; {mend}")
            if names.count(identity(id_column)) > 1:
                raise TutorError(f"{self.name}: two columns are called '{id_column}'; rename one")
            return [names.index(identity(id_column))]
        columns, internal = range(len(self.table[0])), None
        if self.is_canvas:  # its own number for a student is short, and could be any slip
            columns = range(canvas_layout.place(self.header, "section"))
            internal = canvas_layout.place(self.header, "id")
            columns = columns if internal in columns[:-1] else range(len(self.header))
        holds = {i: i != internal and _holds_ids([r[i] for r in self.rows]) for i in columns}
        merit = {i: self._merit(self.rows, i) for i in columns}
        ranked = sorted(columns, key=lambda i: (merit[i][0], holds[i], merit[i][1]), reverse=True)
        best = merit[ranked[0]][0], holds[ranked[0]]
        tied = [i for i in ranked if best[0] and (merit[i][0], holds[i]) == best and i != internal]
        return [i for i in ranked if i == ranked[0] or i in tied or holds[i]]

    def _people(self) -> dict[str, Person]:
        """By ID. Two rows are one person only if they are alike in every cell."""
        rows = dict(enumerate(self.rows))
        if self.is_canvas:
            rows = {n: row for n, row in rows.items() if canvas_layout.is_student(self.header, row)}
        coded = [n for n, row in rows.items() if _is_code(row[self.id_columns[0]])]
        if coded == list(rows)[: len(coded)] and len(coded) > 1:  # what follows them is totals
            rows = {n: r for n, r in rows.items() if n in coded or self._names_someone(r)}
        people: dict[str, Person] = {}
        for n, row in rows.items():
            ids = tuple(filter(identity, (row[i].strip() for i in self.id_columns)))
            id = next(filter(identity, [*ids, *row]), "").strip()
            key = identity(id)
            if key in people and self.rows[people[key].rows[0]] != row:
                key = identity(" ".join(row))
            people.setdefault(key, Person(id, ids, [])).rows.append(n)
        return people

    def _names_someone(self, row: SheetRow) -> bool:
        words = [cell for cell in row if any(map(str.isalpha, cell))]
        return len(words) > 1 or any(unformatted(cell) in self._typed for cell in words)


def likeliest(tables: list[list[SheetRow]], typed: Collection[str]) -> list[SheetRow]:
    """The one with the most IDs, and failing that the most rows that are divided at all."""
    wanted = set(map(unformatted, typed))

    def merit(table: list[SheetRow]) -> tuple[int, int, bool]:
        found = wanted.intersection(unformatted(cell) for row in table for cell in row)
        divided = sum(any(map(str.strip, row[1:])) for row in table)
        return len(found), divided if 2 * divided > len(table) else 0, bool(table)

    return max(tables, key=merit, default=[])


def _look(cell: str) -> tuple[bool, ...]:
    text = cell.strip()
    digits, letters = any(map(str.isdigit, text)), any(map(str.isalpha, text))
    return digits, letters, "@" in text, " " in text, text[:1].isupper()


def _is_code(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", cell.strip()))


def _holds_ids(cells: Sequence[str]) -> bool:
    """Not names, groups, scores or seat numbers, where a slip could land on somebody else."""
    given = [cell.strip() for cell in cells if any(map(str.isalnum, cell))]
    ids = {c for c in given if _is_code(c) or (c.islower() and " " not in c)}
    return 2 * sum(not re.fullmatch(r"-?\d{1,3}(?:[.,]\d+)?%?", id) for id in ids) > len(given)
