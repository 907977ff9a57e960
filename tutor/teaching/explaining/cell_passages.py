"""Where no chain of laws leads to an answer: the facts as equations in a Venn diagram's cells."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.bank.condition_phrases import ConditionNames
from tutor.engine.layouts import CellEquations
from tutor.engine.quantities import Quantity
from tutor.engine.steps import Step
from tutor.english import listed
from tutor.messages import Equation, Message, Say, TextTable
from tutor.notation.display import shown
from tutor.teaching.explaining.passages import Hint, hint
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.wording import notation

_LETTERS = "pqrstuvwxyzhjkmn"
_NAMING = "Give a letter to each cell of the Venn diagram. Every outcome is in exactly one."
_WRITING = "The cells add up to 1, and each fact is an equation in them."


class CellsPassage:
    def __init__(self, writer: Writer, step: Step, layout: CellEquations) -> None:
        self.writer, self.step, self.layout = writer, step, layout

    def hints(self) -> Iterator[Hint]:
        why = self.step.rule.why
        yield hint(_NAMING, self._table(finished=False), why=why)
        yield hint(_WRITING, *self._equations(), why=why)
        yield hint(self._solving(), self._wanted(), why=why)

    def solution(self) -> list[Message]:
        return [
            Say(_NAMING),
            self._table(finished=False),
            Say(_WRITING),
            *self._equations(),
            Say(self._solving()),
            *([self._table(finished=True)] if self._settled() else []),
            self._wanted(),
        ]

    def quantities(self) -> list[Quantity]:
        cells = self.layout.cells
        asked = [cells[at] for at in self._settled() if at in self.layout.top]
        return [*asked, self.step.quantity]

    def _settled(self) -> list[int]:
        return [at for at, cell in enumerate(self.layout.cells) if self.writer.has_value(cell)]

    def _table(self, finished: bool) -> TextTable:
        writer, cells, words = self.writer, self.layout.cells, ConditionNames(self.writer.names)
        if finished:
            rows = ((_LETTERS[at], writer.cell(cells[at])) for at in self._settled())
            return TextTable(("cell", "probability"), tuple(rows))
        names = (words.name(cell.of, " and ") for cell in cells)
        return TextTable(("cell", "event"), tuple(zip(_LETTERS, names, strict=False)))

    def _equations(self) -> list[Message]:
        ones = [Fraction(1)] * (len(self.layout.cells) + 1)
        return [_equation(row) for row in (ones, *self.layout.equations) if any(row)]

    def _solving(self) -> str:
        alone = (row for row in self.layout.equations if sum(map(bool, row)) == 1)
        stated = {at for row in alone for at, x in enumerate(row) if x}
        empty = [_LETTERS[at] for at in self.layout.empty if at not in stated]
        zeros = f"As no cell is negative, these make {listed(empty)} equal 0. " if empty else ""
        if len(self._settled()) == len(self.layout.cells):
            return f"{zeros}Solve the equations for the cells, and use those that you need."
        return f"{zeros}The equations leave some cells open, but combine them and they fix this."

    def _wanted(self) -> Equation:
        layout, writer, quantity = self.layout, self.writer, self.step.quantity
        top, bottom = (
            " + ".join(_LETTERS[at] for at in side) or "0" for side in (layout.top, layout.bottom)
        )
        if len(layout.bottom) < len(layout.cells):
            top = " ÷ ".join(f"({side})" if "+" in side else side for side in (top, bottom))
        result = "" if writer.hides(quantity) else writer.equation(quantity).result
        return Equation((notation(writer.names, quantity), top), result)


def _equation(row: Sequence[Fraction]) -> Equation:
    """With what is taken away moved to the other side."""
    *times, total = row

    def side(sign: int) -> str:
        terms = [
            letter if abs(x) == 1 else f"{shown(abs(x))} × {letter}"
            for letter, x in zip(_LETTERS, times, strict=False)
            if sign * x > 0
        ]
        return " + ".join([*terms, shown(abs(total))] if sign * total < 0 else terms) or "0"

    return Equation((side(1), side(-1)))
