"""A class list or an LMS's export: who is in it, and whom a typed ID names."""

import re
from collections.abc import Collection
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from tutor.classroom.gradebooks import canvas_layout
from tutor.classroom.gradebooks.id_columns import are_crossed, find_id_columns, header_row, is_code
from tutor.classroom.ids import identity, unformatted
from tutor.classroom.spreadsheets import SheetRow, read_table
from tutor.errors import TutorError, suggestion

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")


class Person(NamedTuple):
    id: str
    ids: tuple[str, ...]  # every one that they may have typed
    rows: list[int]


def read_roster(file: Path, typed: Collection[str]) -> list[SheetRow]:
    """The reading with the most typed IDs, and failing that the most rows that are divided."""
    wanted = set(map(unformatted, typed))

    def merit(table: list[SheetRow]) -> tuple[int, ...]:
        found = wanted.intersection(unformatted(cell) for row in table for cell in row)
        divided = sum(any(map(str.strip, row[1:])) for row in table)
        return len(found), divided if 2 * divided > len(table) else 0, bool(table)

    return read_table(file, merit)


class Roster:
    def __init__(
        self, name: str, table: list[SheetRow], typed: Collection[str], id_column: str
    ) -> None:
        self.name, wanted = name, set(map(unformatted, typed))
        at = header_row(table, wanted, id_column) if table else None
        self.header = [] if at is None else table[at]
        self.rows = [row for row in table[at or 0 :] if row != self.header]
        self.is_canvas = canvas_layout.is_header(self.header)
        if not (students := self._students()):
            raise TutorError(f"{name}: there are no students in it; list one ID a line")
        if id_column:
            self.id_columns = [self._place_of(id_column)]
        else:
            self.id_columns = find_id_columns(self.header, self.rows, wanted)
        self.people = self._people(self._without_totals(students, wanted))
        self._spelt: dict[str, dict[str, None]] = {}
        self._alike: dict[str, dict[str, None]] = {}
        for key, person in self.people.items():
            for id in person.ids:
                self._spelt.setdefault(identity(id), {})[key] = None
                self._alike.setdefault(unformatted(id), {})[key] = None
        if not all(map(self.find, typed)):
            self._refuse_rounded_ids()
        if any(len(self.find(id)) == 1 for id in typed):
            self._refuse_crossed_columns()

    def find(self, id: str) -> list[str]:
        """Everyone in `people` whom this could name. The very spelling beats a looser one."""
        return list(self._spelt.get(identity(id)) or self._alike.get(unformatted(id), {}))

    def names(self) -> dict[str, str]:
        """For each of `people`, the first two columns of words in which most people differ."""
        rows = {key: self.rows[person.rows[0]] for key, person in self.people.items()}

        def holds_names(i: int) -> bool:
            cells = {row[i] for row in rows.values() if not any(map(is_code, row[i].split()))}
            return 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > len(rows)

        places = (i for i in range(len(self.rows[0])) if i not in self.id_columns)
        chosen = list(filter(holds_names, places))[: 1 if self.is_canvas else 2]
        return {key: " ".join(row[i].strip() for i in chosen).strip() for key, row in rows.items()}

    def _refuse_rounded_ids(self) -> None:
        for cell in (cell for row in self.rows for cell in row if _ROUNDED.fullmatch(cell)):
            mend = "export the list again, and keep that column as text"
            raise TutorError(f"{self.name}: a spreadsheet has rounded an ID to {cell}; {mend}")

    def _refuse_crossed_columns(self) -> None:
        """An ID that is in only one of them may be in the row of that student's partner."""
        for pair in combinations(sorted(self.id_columns), 2):
            if are_crossed(self.rows, *pair):
                names = (f"'{self.header[i]}'" if self.header else f"{i + 1}" for i in pair)
                raise TutorError(
                    f"{self.name}: columns {' and '.join(names)} hold the same IDs in different "
                    "rows; give the heading of the students' own with --id-column"
                )

    def _place_of(self, heading: str) -> int:
        places = [i for i, name in enumerate(self.header) if identity(name) == identity(heading)]
        if not places:
            mend = suggestion(heading, self.header, "leave out --id-column")
            raise TutorError(f"{self.name}: there is no column '{heading}'; {mend}")
        if places[1:]:
            raise TutorError(f"{self.name}: two columns are called '{heading}'; rename one")
        return places[0]

    def _students(self) -> dict[int, SheetRow]:
        return {
            n: row
            for n, row in enumerate(self.rows)
            if not self.is_canvas or canvas_layout.is_student(self.header, row)
        }

    def _without_totals(self, rows: dict[int, SheetRow], typed: set[str]) -> dict[int, SheetRow]:
        """Past the last ID, a row is a student's only if it has a name or something typed."""
        coded = {n for n, row in rows.items() if is_code(row[self.id_columns[0]])}
        if len(coded) < 2 or coded != set(list(rows)[: len(coded)]):
            return rows

        def names_someone(row: SheetRow) -> bool:
            words = [cell for cell in row if any(map(str.isalpha, cell))]
            return len(words) > 1 or any(unformatted(cell) in typed for cell in words)

        return {n: row for n, row in rows.items() if n in coded or names_someone(row)}

    def _people(self, rows: dict[int, SheetRow]) -> dict[str, Person]:
        """By ID. Two rows are one person only if they are alike in every cell."""
        people: dict[str, Person] = {}
        for n, row in rows.items():
            ids = tuple(filter(identity, (row[i].strip() for i in self.id_columns)))
            id = next(filter(identity, [*ids, *row]), "").strip()
            key = identity(id)
            if key in people and self.rows[people[key].rows[0]] != row:
                key = identity(" ".join(row))
            people.setdefault(key, Person(id, ids, [])).rows.append(n)
        return people
