"""The cells of a model's tables: one number for each hypothesis."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from tutor.bank.problems import Collector, Place
from tutor.bank.values import Values
from tutor.caching import once_for_each
from tutor.effort import length_of, reducing, spend
from tutor.engine.distribution import exact_sum
from tutor.engine.events import Hypotheses
from tutor.engine.floating import floating, ratio
from tutor.engine.model import Model
from tutor.engine.models.table.precision import is_quick
from tutor.engine.operations import whole
from tutor.errors import TutorError, nearest, suggestion
from tutor.notation.display import decimal, exact, last_place, magnitude
from tutor.notation.syntax import Node

T = TypeVar("T")
At = Mapping[str, Fraction]  # the values of the variables in one cell
# From a cell's number, whether it is written as odds, and where it is, to what the cell holds.
CellKind = Callable[[Fraction, bool, At], Fraction]
_IF_A_DENSITY = (
    " If it is a density, divide this outcome's cells by one number that brings them all under 1,"
    " which changes no posterior."
)


def loss_cell(x: Fraction, is_odds: bool, at: At) -> Fraction:
    return x


def amount_cell(x: Fraction, is_odds: bool, at: At) -> Fraction:
    if x.numerator < 0:
        raise TutorError(f"this is {exact(x)}{_when(at)}, but cannot be negative; change it")
    return x


def count_cell(x: Fraction, is_odds: bool, at: At) -> Fraction:
    if x.denominator != 1 or x.numerator < 0:  # only then is the message worth making
        whole(x, f"a count{_when(at)}")
    return x


def prior_cell(x: Fraction, is_odds: bool, at: At) -> Fraction:
    if is_odds:
        return amount_cell(x, is_odds, at) / (1 + x)
    return chance_cell(x, is_odds, at, " For counts, use `weights` in place of `prior`.")


def chance_cell(x: Fraction, is_odds: bool, at: At, aside: str = "") -> Fraction:
    amount_cell(x, is_odds, at)
    if is_odds:
        raise TutorError(
            f"only a prior can be odds; write {exact(x / (1 + x))} if this is odds, "
            f"or {exact(x)} if it is a share"
        )
    if x.numerator > x.denominator:
        size = beside_one(x)
        mend = f"did you mean {size}%?" if x <= 100 and not at else "change it."
        raise TutorError(
            f"this is {size}{_when(at)}, but a probability is at most 1; {mend}{aside}"
        )
    return x


def likelihood_cell(x: Fraction, is_odds: bool, at: At) -> Fraction:
    return chance_cell(x, is_odds, at, _IF_A_DENSITY)


class CellReader:
    """Reads cells, and reports each bad one at its place under `model`."""

    def __init__(self, values: Values, problems: Collector) -> None:
        self.values, self.problems = values, problems
        self._pieces: dict[Node, Sequence[Fraction]] = {}  # of formulas, for each hypothesis

    def flag(self, place: Place, message: str) -> None:
        self.problems.flag(("model", *place), message)

    def attempt(self, place: Place, function: Callable[..., T], *arguments: object) -> T | None:
        return self.problems.attempt(("model", *place), function, *arguments)

    def cell(self, text: str, kind: CellKind, at: Mapping[str, Fraction] = {}) -> Fraction:
        if text == "rest":
            raise TutorError(
                "`rest` stands for a whole outcome, as in `negative: rest`, not for one cell; "
                "write the number"
            )
        return kind(self.values.number(text, **at), self.values.is_odds(text), at)

    def shares(self, weights: Sequence[Fraction]) -> list[Fraction] | None:
        """None if all are 0. Approximate, if their exact total would make every one too long."""
        is_exact = self.values.insists_on_exact or is_quick(weights)
        if not (total := exact_sum(weights) if is_exact else ratio(sum(map(floating, weights)), 1)):
            return None
        spend(sum(reducing(length_of(total), length_of(x)) for x in weights))
        return [x / total for x in weights]

    def any_odds(self, texts: Iterable[str]) -> bool:
        try:
            return any(map(self.values.is_odds, texts))
        except TutorError:
            return False

    def rows_named(self, model: Model, name: str) -> Hypotheses:
        if name in model.groups:
            return model.groups[name]
        if name in (places := _places(model)):
            return model.rows[places[name]]
        if model.variable and (x := self.values.number(name)) in places:
            return model.rows[places[x]]
        mend = suggestion(name, model.groups or model.hypotheses)
        raise TutorError(f"there is no hypothesis called '{name}'; {mend}")

    def row(
        self,
        model: Model,
        written: str | Mapping[str, str],
        place: Place,
        kind: CellKind,
        at: Mapping[str, Fraction] = {},
    ) -> list[Fraction] | None:
        """A formula for all hypotheses, or a cell for each. None if any cell is bad."""
        if isinstance(written, str) and model.variable and written != "rest":
            with suppress(TutorError):  # then cell by cell, to find the first that is bad
                return self._by_formula(model, written, kind, at)
        before = self.problems.failures
        cells = self.placed(model, written, place)
        if None in cells and self.problems.failures == before:
            missing = model.hypotheses[cells.index(None)]
            self.flag(place, f"'{place[-1]}' has no cell for '{missing}'; add one")
        found: list[Fraction] = []
        failed: set[Place] = set()
        for i, cell in enumerate(cells):
            if cell is not None and cell[0] not in failed:
                here = {**at, model.variable: model.values[i]} if model.variable else at
                if (x := self.attempt(cell[0], self.cell, cell[1], kind, here)) is None:
                    failed.add(cell[0])
                else:
                    found.append(x)
        return found if self.problems.failures == before else None

    def _by_formula(self, model: Model, text: str, kind: CellKind, at: At) -> list[Fraction]:
        spend(50 + len(model.values))
        found = self.values.column(text, model.variable, model.values, at, self._pieces)
        is_odds = self.values.is_odds(text)
        return [kind(x, is_odds, at) for x in found]

    def placed(
        self, model: Model, written: str | Mapping[str, str], place: Place
    ) -> list[tuple[Place, str] | None]:
        """Each hypothesis's cell and where it was written."""
        if isinstance(written, str):
            return [(place, written)] * len(model.hypotheses)
        if tuple(written) == model.hypotheses:
            return [((*place, name), text) for name, text in written.items()]
        cells: list[tuple[Place, str] | None] = [None] * len(model.hypotheses)
        for name, text in written.items():
            rows = self.attempt((*place, name), self.rows_named, model, name)
            if rows is None and (meant := nearest(name, set(model.hypotheses) - set(written))):
                rows = self.rows_named(model, meant)
            for i in rows or ():
                if cells[i]:
                    self.flag((*place, name), f"'{model.hypotheses[i]}' has two cells; keep one")
                cells[i] = (*place, name), text
        return cells


@once_for_each  # or a table written by value would take quadratic time
def _places(model: Model) -> dict[str | Fraction, int]:
    keys: Sequence[str | Fraction] = (*model.hypotheses, *model.values)
    return {key: i % len(model.hypotheses) for i, key in enumerate(keys)}


def beside_one(x: Fraction) -> str:
    """In full if that is short; otherwise with just the digits that show how far it is from 1."""
    if len(text := exact(x)) <= 12 or x == 1:
        return text
    return "about " + decimal(x, min(max(2 - magnitude(abs(x - 1)), 4), 40))


def fix_total(chances: Sequence[Fraction], has_rest: bool, scaling: str = "") -> str:
    """How to make these add up to 1. `scaling` says how to have that done, if there is a way."""
    if has_rest:
        return "lower them, so that something is left for `rest`"
    spend(20 * len(chances))
    neat = [x.limit_denominator(15) for x in chances]
    unit = Fraction(10) ** min(-2, *(last_place(x) or 0 for x in chances))
    near = all(abs(a - b) < unit for a, b in zip(neat, chances, strict=True))
    if near and sum(neat) == 1:
        changes = {f"{b} for {exact(a)}": 0 for a, b in zip(chances, neat, strict=True) if a != b}
        return "write " + " and ".join(changes) + ", or make one of them `rest`"
    if scaling:
        return f"correct them, make one of them `rest`, or {scaling} to have them scaled"
    return "correct them, or make one of them `rest`"


def _when(at: At) -> str:
    return " when " + " and ".join(f"{name} = {exact(x)}" for name, x in at.items()) if at else ""
