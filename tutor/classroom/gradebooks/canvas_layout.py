"""The layout of Canvas's gradebook, whose importer goes by position and by fixed headings."""

import re

from tutor.classroom.ids import identity
from tutor.classroom.spreadsheets import SheetRow

TOTALS = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")
POINTS = "Points Possible"


def is_header(row: SheetRow) -> bool:
    names = set(map(identity, row))
    return {"id", "section"} <= names and bool(names & {"student", "sisuserid", "sisloginid"})


def takes_byte_order_mark(header: SheetRow) -> bool:
    """With names in two columns, the importer compares the first heading whole."""
    return header[0] != "LastName"


def place(header: SheetRow, name: str) -> int:
    return list(map(identity, header)).index(name)


def is_student(header: SheetRow, row: SheetRow) -> bool:
    """Not a row of settings, nor the test student, whose login is 40 hexadecimal digits."""
    words = re.findall(r"\w+", " ".join(row[: place(header, "section")]).casefold())
    is_test = words[:2] in (["student", "test"], ["test", "student"]) or any(
        re.fullmatch("[0-9a-f]{40}", word) for word in words
    )
    return any(map(str.isdecimal, row[place(header, "id")])) and not is_test


def points_row(rows: list[SheetRow]) -> SheetRow | None:
    return next((row for row in rows if identity(POINTS) in map(identity, row)), None)


def new_place(header: SheetRow, points: SheetRow) -> int:
    """Past the custom columns, which the importer drops by count, and before the totals."""
    for i in range(place(header, "section") + 1, len(header)):
        if TOTALS.search(header[i]) or (re.search(r"\(\d+\)$", header[i]) and points[i].strip()):
            return i
    return len(header)
