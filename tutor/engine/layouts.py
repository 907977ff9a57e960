"""How a step in a model of variables is set out on paper, beyond its own formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, assert_never

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Constant, Expression, made
from tutor.engine.measures import Chance, Conditions, Measure, all_of
from tutor.engine.update import Title


@dataclass(frozen=True)
class Cases:
    """An update table, with a row for each value of some variables."""

    model: EventModel
    over: tuple[str, ...]
    values: Sequence[tuple[Constant, ...]] = field(compare=False)
    data: Conditions
    before: Conditions
    is_joint: bool = False  # then its numerators are not found as prior × likelihood

    @property
    def titles(self) -> tuple[Title, ...]:
        later: tuple[Title, ...] = ("numerator", "total", "posterior")
        return later if self.is_joint else ("prior", "likelihood", *later)

    def row(self, row: int) -> Conditions:
        return all_of(*(made("=", *pair) for pair in zip(self.over, self.values[row], strict=True)))

    def cell(self, title: Title, row: int) -> Chance:
        case, chance = self.row(row), self.model.chance
        match title:
            case "prior":
                return chance(case, self.before)
            case "likelihood":
                return chance(self.data, self.before | case)
            case "numerator":
                return chance(case | self.data, self.before)
            case "total":
                return chance(self.data, self.before)
            case "posterior":
                return chance(case, self.before | self.data)
        assert_never(title)

    def cells(self) -> list[tuple[Title, Chance]]:
        """Column by column, in the order they are worked out; the total is a column of one."""
        rows = range(len(self.values))
        return [
            (t, self.cell(t, r)) for t in self.titles for r in (rows[:1] if t == "total" else rows)
        ]


@dataclass(frozen=True)
class Weighing:
    """The values of something, each with its probability."""

    of: Expression
    given: Conditions
    values: Sequence[Constant] = field(compare=False)
    weights: Callable[[], Sequence[Fraction]] = field(compare=False)
    amounts: Sequence[Fraction] = field(default=(), compare=False)  # that are averaged, if any are


class Shape(NamedTuple):
    """A function of one unknown. The constant is None where it is of no use to anyone."""

    constant: Fraction | None
    kernel: Expression


@dataclass(frozen=True)
class OneRow:
    """The update table for a continuous unknown. Its cells are None if no formula gives them."""

    unknown: str
    data: Conditions
    before: Conditions
    follows_an_update: bool
    # The prior, the likelihood and their product.
    shapes: Callable[[], tuple[Shape | None, Shape | None, Shape | None]] = field(compare=False)


class Portion(NamedTuple):
    low: Any  # a fraction, unless it is infinite
    high: Any
    integrand: Shape


@dataclass(frozen=True)
class Integration:
    """Over an unknown's density after `given`: of the chance of `of`, or else of an amount."""

    unknown: str
    given: Conditions
    of: Conditions
    amount: Expression | None
    spans: Callable[[], list[Portion] | None] = field(compare=False)
    strip: Callable[[Fraction], Fraction] = field(compare=False)  # what is averaged, at one value
    needs: Sequence[Measure] = ()  # the parameters, or the total, that make up that density
    row: OneRow | None = None  # whose product is integrated


@dataclass(frozen=True)
class Listing:
    """Equally likely outcomes that are few enough to write down."""

    outcomes: Callable[[], list[tuple[Constant, ...]]]


@dataclass(frozen=True)
class CellEquations:
    """Facts as equations in the cells of a Venn diagram. The last three hold places of cells."""

    cells: tuple[Chance, ...]
    equations: tuple[tuple[Fraction, ...], ...]  # so many of each cell, and what they add up to
    empty: tuple[int, ...]
    top: tuple[int, ...]  # what is wanted is these over the next
    bottom: tuple[int, ...]


Layout = Cases | Weighing | OneRow | Integration | Listing | CellEquations
