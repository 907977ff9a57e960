"""Filling in a table, a distribution or an interval, a cell or a column at a time."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.prompt import read_cells
from tutor.bank.question import ListPart, Question, TablePart
from tutor.dialogue.asking import ask_blank
from tutor.messages import Message
from tutor.notation.display import shown
from tutor.notation.typed import Reading, Unreadable
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.own import Own
from tutor.teaching.marking.sheets import mark_sheet, whole_sheet


class FilledCells(NamedTuple):
    start: int
    readings: list[Reading]  # every cell so far, this line's included
    marks: list[Mark]

    @property
    def mark(self) -> Mark:
        """For the last line alone."""
        return whole_sheet(self.marks, self.start)

    @property
    def faults(self) -> list[int]:
        return [i for i in range(self.start, len(self.marks)) if not self.marks[i].accepted]


class TableEntry:
    """A line with a slip is held open: the next one may mend it, or carry on from it."""

    def __init__(self, question: Question, part: TablePart | ListPart, own: Own) -> None:
        self.question, self.part, self.own = question, part, own
        self.kept = FilledCells(0, [], [])
        self.held: FilledCells | None = None

    @property
    def filled(self) -> int:
        return len(self.kept.readings)

    @property
    def complete(self) -> bool:
        return self.filled == len(self.part.keys)

    @property
    def can_carry_on(self) -> bool:
        """Nothing follows from the last column, so a slip there can only be mended."""
        last_column = len(self.part.keys) - len(self.part.prompt.sheet[-1].rows)
        return self.held is not None and len(self.held.readings) <= last_column

    @property
    def in_reach(self) -> int:
        """The blank that one number would go into."""
        held = self.held
        return held.faults[0] if held and len(held.faults) == 1 else self.filled

    @property
    def slips(self) -> frozenset[tuple[int, Fraction]]:
        """The blank and the value of each fault in the line that is held."""
        held = self.held
        return frozenset((i, held.readings[i].value) for i in held.faults) if held else frozenset()

    def enter(self, entry: FilledCells) -> None:
        if entry.start > self.filled and self.held:
            self.kept = self.held
        self.kept, self.held = (self.kept, entry) if entry.faults else (entry, None)

    def result(self) -> Mark | None:
        entry = self.held or self.kept
        return whole_sheet(entry.marks) if entry.marks else None

    def prompt(self, with_table: bool = True) -> list[Message]:
        cells = [
            shown(reading.value) + ("" if mark.accepted else "*")
            for reading, mark in zip(self.kept.readings, self.kept.marks, strict=True)
        ]
        return ask_blank(self.part.prompt, cells, with_table)

    def read(self, line: str) -> FilledCells:
        """The first way to take the line that has no fault; failing that, as typed in place.

        Raises `Unreadable`.
        """
        held, ways = self.held, []
        if held and len(faults := held.faults) == 1 and len(held.readings) - held.start > 1:
            with suppress(Unreadable):
                cells = read_cells(line, self.part.prompt, faults[0])
                if len(cells) == 1:  # one number mends the one slip in a column
                    mended = [*held.readings[: faults[0]], *cells, *held.readings[faults[0] + 1 :]]
                    ways.append(self._entry(held.start, mended))
        carried = held if self.can_carry_on else None
        try:
            ways.append(self._appended(self.kept, line))
        except Unreadable:
            if not carried:
                raise
            ways.append(self._appended(carried, line))
        if carried:
            with suppress(Unreadable):
                if not (onward := self._appended(carried, line)).faults:
                    ways.append(onward)
        return next((way for way in ways if not way.faults), ways[0])

    def _appended(self, before: FilledCells, line: str) -> FilledCells:
        start = len(before.readings)
        return self._entry(start, before.readings + read_cells(line, self.part.prompt, start))

    def _entry(self, start: int, readings: list[Reading]) -> FilledCells:
        return FilledCells(
            start, readings, mark_sheet(self.question, self.part, readings, self.own)
        )
