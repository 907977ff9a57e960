"""One part of a paper: how it is put, and how a line is read for it. There is no key here."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.picking import read_picked
from tutor.bank.prompt import Prompt, read_cells, read_sheet
from tutor.classroom.paper import Dealt, Paper, VariantData, points, prompt_of
from tutor.dialogue.asking import ask_blank, ask_part, by_column, sheet_table, whole_as_read
from tutor.english import joined
from tutor.messages import Message, Say, lettered_among
from tutor.notation.display import shown
from tutor.notation.typed import Reading, Unreadable, read_number, reading_note


class PaperPart(NamedTuple):
    question: int  # on this student's paper
    part: int
    heading: str
    variant: VariantData
    prompt: Prompt

    @property
    def label(self) -> str:
        return f"{self.question + 1}.{self.part + 1}"

    def story(self) -> list[Message]:
        story = self.variant["story"]
        return [Say(self.heading, "heading"), *([Say(story)] if story else [])]

    def ask(self) -> list[Message]:
        prompt = self.prompt
        messages = ask_part(prompt._replace(precision=""), f"{self.label}  ")
        wanted = f"Type {prompt.wanted}." if prompt.kind == "number" else ""
        note = joined(wanted, prompt.precision)
        return [*messages, Say(note, "aside")] if note else messages

    def one_line(self) -> list[Message]:
        if self.prompt.kind != "table":
            return []
        columns = "; ".join(column.title for column in self.prompt.sheet)
        how = (
            f"Type it all on one line, with spaces between cells and ; between columns: {columns}."
        )
        return [sheet_table(self.prompt), Say(how, "aside")]

    def next_cell(self, typed: str, with_table: bool = False) -> list[Message]:
        cells = [shown(reading.value) for reading in self.cells(typed)]
        return ask_blank(self.prompt, cells, with_table)

    def cells(self, typed: str) -> list[Reading]:
        with suppress(Unreadable):
            return read_cells(typed, self.prompt) if self.prompt.sheet else []
        return []

    def is_whole(self, typed: str) -> bool:
        return bool(typed) and len(self.cells(typed)) == len(self.prompt.blanks)

    def echo(self, typed: str, whole: bool, after: str = "") -> str:
        """How the text beyond `after` is read, if that is not plain. Raises `Unreadable`."""
        prompt = self.prompt
        if prompt.choices:
            return f"You chose {self._choice(typed).rstrip('.')}."
        if prompt.is_whole_distribution:
            return reading_note(whole_as_read(typed, prompt))
        if prompt.sheet:
            readings = (read_sheet if whole else read_cells)(typed, prompt)
            if not (readings := readings[len(self.cells(after)) :]):
                raise Unreadable(f"I don't see a number there. Type {prompt.wanted}.")
        else:
            readings = [read_number(typed, prompt.form)]
        echo = ", ".join(reading.echo or shown(reading.value) for reading in readings)
        return reading_note(echo) if any(reading.echo for reading in readings) else ""

    def shown(self, typed: str) -> str:
        if not typed:
            return "(blank)"
        with suppress(Unreadable):
            if self.prompt.choices:
                return self._choice(typed)
        if readings := self.cells(typed):
            cells = by_column(self.prompt, [reading.value for reading in readings])
            return cells if self.is_whole(typed) else f"{cells} (unfinished)"
        return typed

    def _choice(self, typed: str) -> str:
        return lettered_among(read_picked(typed, self.prompt), self.prompt.choices)


def parts_of(paper: Paper, student: str) -> list[PaperPart]:
    hand = paper.deal(student)
    return [
        PaperPart(q, p, _heading(q, hand), paper.variant(dealt), prompt_of(part))
        for q, dealt in enumerate(hand)
        for p, part in enumerate(paper.variant(dealt)["parts"])
    ]


def _heading(index: int, hand: list[Dealt]) -> str:
    worth = points(Fraction(hand[index].points))
    return f"Question {index + 1} of {len(hand)} ({worth} {'point' if worth == '1' else 'points'})"
