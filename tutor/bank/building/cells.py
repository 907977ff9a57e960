"""The cells of a model's tables: one number for each hypothesis."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from tutor.bank.problems import Collector, Place
from tutor.bank.values import Values
from tutor.engine.events import Hypotheses
from tutor.engine.floating import floating, ratio
from tutor.engine.model import Model
from tutor.engine.models.table.precision import is_quick
from tutor.engine.operations import whole
from tutor.errors import TutorError, nearest, suggestion
from tutor.notation.display import decimal, exact, last_place, magnitude

T = TypeVar("T")
_IF_A_DENSITY = (
    " If it is a density, divide this outcome's cells by one number that brings them all under 1,"
    " which changes no posterior."
)


class CellReader:
    """Reads cells, and reports each bad one at its place under `model`."""

    def __init__(self, values: Values, problems: Collector) -> None:
        self.values, self.problems = values, problems

    def flag(self, place: Place, message: str) -> None:
        self.problems.flag(("model", *place), message)

    def attempt(self, place: Place, function: Callable[..., T], *arguments: object) -> T | None:
        return self.problems.attempt(("model", *place), function, *arguments)

    def loss(self, text: str, at: Mapping[str, Fraction]) -> Fraction:
        if text == "rest":
            raise TutorError(
                "`rest` stands for a whole outcome, as in `negative: rest`, not for one cell; "
                "write the number"
            )
        return self.values.number(text, **at)

    def amount(self, text: str, at: Mapping[str, Fraction]) -> Fraction:
        if (x := self.loss(text, at)).numerator < 0:
            raise TutorError(f"this is {exact(x)}{_when(at)}, but cannot be negative; change it")
        return x

    def count(self, text: str, at: Mapping[str, Fraction]) -> Fraction:
        whole(x := self.loss(text, at), f"a count{_when(at)}")
        return x

    def prior(self, text: str, at: Mapping[str, Fraction]) -> Fraction:
        x = self.amount(text, at)
        if self.values.is_odds(text):
            return x / (1 + x)
        return self.chance(text, at, " For counts, use `weights` in place of `prior`.")

    def chance(self, text: str, at: Mapping[str, Fraction], aside: str = "") -> Fraction:
        x = self.amount(text, at)
        if self.values.is_odds(text):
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

    def likelihood(self, text: str, at: Mapping[str, Fraction]) -> Fraction:
        return self.chance(text, at, _IF_A_DENSITY)

    def total(self, weights: Sequence[Fraction]) -> Fraction:
        """Approximate, if its exact numbers would make every prior too long."""
        if self.values.insists_on_exact or is_quick(weights):
            return sum(weights, Fraction(0))
        return ratio(sum(map(floating, weights)), 1)

    def any_odds(self, texts: Iterable[str]) -> bool:
        try:
            return any(map(self.values.is_odds, texts))
        except TutorError:
            return False

    def rows_named(self, model: Model, name: str) -> Hypotheses:
        if name in model.groups:
            return model.groups[name]
        if name in model.hypotheses:
            return model.rows[model.hypotheses.index(name)]
        if model.variable and (x := self.values.number(name)) in model.values:
            return model.rows[model.values.index(x)]
        mend = suggestion(name, model.groups or model.hypotheses)
        raise TutorError(f"there is no hypothesis called '{name}'; {mend}")

    def row(
        self,
        model: Model,
        written: str | Mapping[str, str],
        place: Place,
        read: Callable[[str, Mapping[str, Fraction]], Fraction],
        at: Mapping[str, Fraction] = {},
    ) -> list[Fraction] | None:
        """A formula for all hypotheses, or a cell for each. None if any cell is bad."""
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
                if (x := self.attempt(cell[0], read, cell[1], here)) is None:
                    failed.add(cell[0])
                else:
                    found.append(x)
        return found if self.problems.failures == before else None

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


def beside_one(x: Fraction) -> str:
    """In full if that is short; otherwise with just the digits that show how far it is from 1."""
    if len(text := exact(x)) <= 12 or x == 1:
        return text
    return "about " + decimal(x, min(max(2 - magnitude(abs(x - 1)), 4), 40))


def fix_total(chances: Sequence[Fraction], has_rest: bool, scaling: str = "") -> str:
    """How to make these add up to 1. `scaling` says how to have that done, if there is a way."""
    if has_rest:
        return "lower them, so that something is left for `rest`"
    neat = [x.limit_denominator(15) for x in chances]
    unit = Fraction(10) ** min(-2, *(last_place(x) or 0 for x in chances))
    near = all(abs(a - b) < unit for a, b in zip(neat, chances, strict=True))
    if near and sum(neat) == 1:
        changes = {f"{b} for {exact(a)}": 0 for a, b in zip(chances, neat, strict=True) if a != b}
        return "write " + " and ".join(changes) + ", or make one of them `rest`"
    if scaling:
        return f"correct them, make one of them `rest`, or {scaling} to have them scaled"
    return "correct them, or make one of them `rest`"


def _when(at: Mapping[str, Fraction]) -> str:
    return " when " + " and ".join(f"{name} = {exact(x)}" for name, x in at.items()) if at else ""
