"""The outcomes of two finite variables, with those that are given and those that fit."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

from tutor.bank.condition_phrases import ConditionNames, value_text
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import TRUE, Constant, Expression, free, put_in
from tutor.engine.measures import Chance, Conditions, Sample, taking
from tutor.english import listed, sentence
from tutor.errors import TutorError, Unanswerable
from tutor.messages import CellMark, OutcomeGrid, Picture
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.topic import InQuestion, asked_of, mentioned_in, with_ancestors

MOST_ACROSS = 13


class _Pairs:
    """The two drawn variables that decide all that is asked and given."""

    def __init__(self, model: EventModel, asked: InQuestion) -> None:
        self.model, self.asked = model, asked
        self.mentioned = asked.variables | mentioned_in(asked.given)
        drawn = frozenset[str]().union(*(free(model.plain(name)) for name in self.mentioned))
        if len(drawn) < 2:
            drawn |= {name for name in model.names if model.plain(name) == name}
        has_draws = any(isinstance(c, Sample) for c in asked.event | asked.given)
        if has_draws or len(drawn) != 2 or not model.definitions:
            raise Unanswerable("not two variables")
        self.down, self.across = (name for name in model.definitions if name in drawn)
        self.rows, self.columns = self._values(self.down), self._values(self.across)
        self.chances = {
            (a, b): model.value(Chance(taking(self.down, a) | taking(self.across, b)))
            for a, b in product(self.rows, self.columns)
        }

    def _values(self, name: str) -> list[Constant]:
        support = self.model.support(name)
        values = list(support.listed() or ())
        if not 1 < len(values) <= MOST_ACROSS:
            raise Unanswerable("too many values")
        if support.nature == "words":
            return values
        return sorted(values, reverse=self.model.is_event(name))

    @property
    def is_even(self) -> bool:
        return len(set(self.chances.values()) - {Fraction(0)}) == 1

    def at(self, formula: Expression, a: Constant, b: Constant) -> Expression:
        return put_in(self.model.plain(formula), {self.down: a, self.across: b})

    def mark(self, a: Constant, b: Constant) -> CellMark:
        def holds(conditions: Conditions) -> bool:
            return all(self.at(c, a, b) == TRUE for c in conditions if not isinstance(c, Sample))

        if not self.chances[a, b] or not holds(self.asked.given):
            return "out"
        return "fits" if self.asked.event and holds(self.asked.event) else "given"

    def label(self, name: str, value: Constant) -> str:
        return ("yes" if value else "no") if self.model.is_event(name) else value_text(value)


def has_even_grid(writer: Writer) -> bool:
    """Whether the answer can be found by counting its cells."""
    with suppress(TutorError):
        return _Pairs(writer.events, asked_of(writer)).is_even
    return False


def outcome_grid(writer: Writer) -> Picture:
    asked, words = asked_of(writer), ConditionNames(writer.names)
    pairs = _Pairs(writer.events, asked)
    formula = _written_in_cells(pairs)

    def cell(a: Constant, b: Constant) -> tuple[CellMark, str]:
        value = pairs.at(formula, a, b) if formula and pairs.chances[a, b] else None
        return pairs.mark(a, b), value_text(value) if isinstance(value, Constant) else ""

    cells = tuple(tuple(cell(a, b) for b in pairs.columns) for a in pairs.rows)
    stays = f"fits what is given ({words.name(asked.given)})" if asked.given else "possible"
    meanings: dict[CellMark, str] = {
        "fits": f"{stays}, and {words.name(asked.event)}",
        "given": f"{stays}, but not what is asked" if asked.event else stays,
        "out": "ruled out",
    }
    used = {mark for row in cells for mark, _ in row}
    grid = OutcomeGrid(
        pairs.down,
        pairs.across,
        tuple(pairs.label(pairs.down, a) for a in pairs.rows),
        tuple(pairs.label(pairs.across, b) for b in pairs.columns),
        cells,
        tuple((mark, text) for mark, text in meanings.items() if mark in used),
    )
    odds = "equally likely" if pairs.is_even else "not equally likely, so counting is not enough"
    inside = f". Each cell shows {words.formula(formula)}" if formula else ""
    return Picture(f"The outcomes, which are {odds}{inside}", grid, _said(grid))


def _written_in_cells(pairs: _Pairs) -> Expression | None:
    """A number that both variables go into, such as their total."""
    model, target = pairs.model, pairs.asked.target
    named = [name for name in with_ancestors(model, pairs.mentioned) if not model.is_event(name)]
    formulas = named if target is None else [target, *named]
    return next((each for each in formulas if len(free(model.plain(each))) == 2), None)


def _said(grid: OutcomeGrid) -> str:
    said = [f'Each outcome is written as ("{grid.down}", "{grid.across}").']
    for mark, meaning in grid.legend:
        found = [
            f"({a}, {b})" + (f" giving {text}" if text else "")
            for a, row in zip(grid.rows, grid.cells, strict=True)
            for b, (own, text) in zip(grid.columns, row, strict=True)
            if own == mark
        ]
        is_the_rest = mark == grid.legend[-1][0] != grid.legend[0][0]
        said.append(f"{sentence(meaning)}: {'all the others' if is_the_rest else listed(found)}.")
    size = f'"{grid.down}" has {len(grid.rows)} values, and "{grid.across}" {len(grid.columns)}.'
    return " ".join([size, *said])
