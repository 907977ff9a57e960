"""How a step in a model of variables is set out on paper, beyond its own formula."""

from collections.abc import Callable, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from typing import Any, NamedTuple, assert_never

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Constant, Expression, made
from tutor.engine.formulas import product_of, quotient, sum_of
from tutor.engine.measures import Chance, Conditions, Measure, Sample, all_of, setting_of
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.update import Title
from tutor.frozen import by_value


@by_value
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

    @cached_property
    def places(self) -> dict[Quantity, tuple[Title, int]]:
        rows = range(len(self.values))
        return {self.cell(title, row): (title, row) for title in self.titles for row in rows}

    def column(self, title: Title) -> list[Chance]:
        return [cell for each, cell in self.cells() if each == title]

    def step(self, quantity: Quantity) -> Step | None:
        """For a cell that is made from other cells."""
        match self.places.get(quantity):
            case "numerator", row if not self.is_joint:
                factors = [self.cell("prior", row), self.cell("likelihood", row)]
                return Step(quantity, Rule.PRODUCT, product_of(factors))
            case "total", _:
                products = sum_of(self.column("numerator"))
                return Step(quantity, Rule.TOTAL_PROBABILITY, products, self)
            case "posterior", row:
                share = quotient(self.cell("numerator", row), self.cell("total", row))
                return Step(quantity, Rule.BAYES, share, self)
        return None

    @cached_property
    def orders(self) -> int:
        """The binomial coefficient, where it is the same in every row and so cancels."""
        ways = 1
        for condition in self.data:
            if isinstance(condition, Sample):
                name, seen = condition.variable, condition.values
            elif setting := setting_of(condition):
                name, seen = setting[0], setting[1:]
            else:
                continue
            if (trials := self.model.trials(name, self.data)) is not None:
                ways *= prod(comb(trials, int(k)) for k in seen) or 1
        return ways


@by_value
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


@by_value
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


@by_value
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


@by_value
class Listing:
    """Equally likely outcomes that are few enough to write down."""

    outcomes: Callable[[], list[tuple[Constant, ...]]]


@by_value
class CellEquations:
    """Facts as equations in the cells of a Venn diagram. The last three hold places of cells."""

    cells: tuple[Chance, ...]
    equations: tuple[tuple[Fraction, ...], ...]  # so many of each cell, and what they add up to
    empty: tuple[int, ...]
    top: tuple[int, ...]  # what is wanted is these over the next
    bottom: tuple[int, ...]


Layout = Cases | Weighing | OneRow | Integration | Listing | CellEquations
