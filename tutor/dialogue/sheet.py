"""Filling in a table, a distribution or an interval, a cell or a column at a time."""

from contextlib import suppress
from typing import NamedTuple

from tutor.bank.prompt import read_cells
from tutor.bank.question import ListPart, TablePart
from tutor.dialogue.asking import next_blank, sheet_table
from tutor.messages import HIDDEN, Message, Say
from tutor.notation.display import shown
from tutor.notation.typed import Reading, Unreadable
from tutor.teaching.marking.follow_through import Own
from tutor.teaching.marking.marks import Mark, unreadable
from tutor.teaching.marking.sheets import mark_sheet, whole_sheet


class Entry(NamedTuple):
    start: int
    readings: list[Reading]  # every cell so far, this line's included
    marks: list[Mark]

    @property
    def faults(self) -> list[int]:
        return [i for i in range(self.start, len(self.marks)) if not self.marks[i].accepted]


class Sheet:
    """A line with a slip is held open: the next one may mend it, or carry on from it."""

    def __init__(self, part: TablePart | ListPart, own: Own) -> None:
        self.part, self.own = part, own
        self.kept = Entry(0, [], [])
        self.held: Entry | None = None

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

    def enter(self, line: str) -> Mark:
        """The mark for this line alone."""
        try:
            entry = self._reading(line)
        except Unreadable as error:
            return unreadable(error)
        if entry.start > self.filled and self.held:
            self.kept = self.held
        self.kept, self.held = (self.kept, entry) if entry.faults else (entry, None)
        return whole_sheet(entry.marks, entry.start)

    def result(self) -> Mark | None:
        entry = self.held or self.kept
        return whole_sheet(entry.marks) if entry.marks else None

    def prompt(self, with_table: bool = True) -> list[Message]:
        prompt = self.part.prompt
        if prompt.kind != "table":
            return [Say(next_blank(prompt, self.filled), "ask")] if self.filled else []
        cells = [
            shown(r.value) + ("" if m.accepted else "*")
            for r, m in zip(*self.kept[1:], strict=True)
        ]
        column, row = prompt.blanks[self.filled]
        table = (
            [sheet_table(prompt, [*cells, HIDDEN])] if with_table or row == column.rows[0] else []
        )
        return [*table, Say(next_blank(prompt, self.filled), "ask")]

    def _reading(self, line: str) -> Entry:
        """The first way to take the line that has no fault; failing that, as typed in place."""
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

    def _appended(self, before: Entry, line: str) -> Entry:
        start = len(before.readings)
        return self._entry(start, before.readings + read_cells(line, self.part.prompt, start))

    def _entry(self, start: int, readings: list[Reading]) -> Entry:
        return Entry(start, readings, mark_sheet(self.part, readings, self.own))
