"""The model behind an update table. Grids, urns, two stages and joint tables all become this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Context
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from random import Random

from tutor.effort import length_of, reducing, spend
from tutor.engine.bounded import Bounded, TooClose, settled
from tutor.engine.distribution import Distribution
from tutor.engine.events import UNNAMED, Data, Event, Hypotheses, single_draw
from tutor.engine.floating import Floating, Weight, ratio, share_of
from tutor.engine.formulas import OverRows, read_off
from tutor.engine.measures import Measure
from tutor.engine.model import Test, involves, opposite
from tutor.engine.models.table.columns import Updater
from tutor.engine.models.table.derivation import ONLY_A_FACTOR, derive, turns_on_route
from tutor.engine.models.table.precision import FEW_TERMS, Gauge, NamedColumns, TableNumbers
from tutor.engine.quantities import Factor, MeanSquare, Odds, Probability, Quantity, Role, role
from tutor.engine.steps import IMPOSSIBLE, AnyRoute, Route, Step
from tutor.errors import TutorError, Unanswerable

MOST_VALUES_KEPT = 5000
MOST_CHANGES_KEPT = 4


@dataclass(eq=False, repr=False)
class TableModel:
    """Never changed once it is made; the `with_` methods give a new one."""

    hypotheses: tuple[str, ...] = ()
    prior: Sequence[Fraction] | None = None
    tests: Mapping[str, Test] = field(default_factory=dict)
    cells: Mapping[str, NamedColumns] = field(default_factory=dict)  # by test
    inferred: Mapping[str, int] = field(default_factory=dict)  # by outcome: a row from its total
    groups: Mapping[str, Hypotheses] = field(default_factory=dict)
    first_stage: tuple[str, ...] = ()
    variable: str = ""
    values: tuple[Fraction, ...] = ()
    losses: NamedColumns = field(default_factory=dict)  # by action
    prior_as_odds: bool = False
    uniform: bool = False
    population: int | None = None
    insists_on_exact: bool = False  # even where that takes seconds
    _updaters: dict[Context | None, Updater] = field(default_factory=dict, init=False)
    _changed: "dict[object, TableModel]" = field(default_factory=dict, init=False)
    _values: dict[Quantity, Fraction] = field(default_factory=dict, init=False)
    _steps: dict[object, Step] = field(default_factory=dict, init=False)

    @cached_property
    def rows(self) -> tuple[Hypotheses, ...]:
        return tuple(frozenset((row,)) for row in range(len(self.hypotheses)))

    @cached_property
    def everything(self) -> Hypotheses:
        return frozenset(range(len(self.hypotheses)))

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self.losses)

    @property
    def has_prior(self) -> bool:
        return self.prior is not None

    @property
    def _numbers(self) -> TableNumbers:
        return TableNumbers(len(self.hypotheses), self.prior, self.tests, self.cells)

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self._numbers)

    def _digits(self, data: Data) -> Context | None:
        return self._gauge.digits_for(data, self.insists_on_exact)

    def _updater(self, data: Data) -> Updater:
        """One that suits this data, and so any part of it."""
        if (found := self._updaters.get(digits := self._digits(data))) is None:
            found = self._updaters[digits] = Updater(self._numbers, digits)
        return found

    def value(self, quantity: Quantity) -> Fraction:
        """Probabilities come from the columns, and all else from those by its own step."""
        if (found := self._values.get(quantity)) is not None:
            return found
        spend(30 + (2 * len(self.hypotheses) if isinstance(quantity, MeanSquare) else 0))
        try:
            found = self._worked_out(quantity)
        except TooClose:
            if self.insists_on_exact:
                raise
            found = replace(self, insists_on_exact=True).value(quantity)
        if len(self._values) >= MOST_VALUES_KEPT:
            self._values.clear()
        self._values[quantity] = found
        return found

    def distribution(self, data: Data) -> Distribution:
        if not (column := self._updater(data).numerators(data)).total:
            raise Unanswerable(
                "the data is impossible under every hypothesis; check the likelihoods"
            )
        return Distribution(column.weights, column.total)

    def likelihoods(self, data: Data) -> list[Fraction]:
        return list(map(self._updater(data).likelihoods(data).at, range(len(self.hypotheses))))

    def allows(self, event: Event) -> bool:
        updater = self._updater(event.data)
        if event.hypotheses is not None and len(event.hypotheses) == 1:
            return bool(updater.likelihoods(event.data).weights[min(event.hypotheses)])
        return bool(_mass(updater, event)[0])

    def step(self, quantity: Quantity, route: AnyRoute) -> Step:
        assert isinstance(route, Route) and not isinstance(quantity, Measure)
        # The parts of a question, and most routes to each, share most of their steps.
        at = quantity, route if turns_on_route(quantity, route) else None
        if (found := self._steps.get(at)) is None:
            if len(self._steps) >= MOST_VALUES_KEPT:
                self._steps.clear()
            found = derive(self, quantity, route)
            if (
                found.table is None
            ):  # which refers to this model, and would keep it from being freed
                self._steps[at] = found
        return found

    def routes(self) -> tuple[Route, ...]:
        usual = Route.TABLES, Route.ONE_TABLE, Route.ODDS, Route.ONE_FACTOR, Route.JOINTS
        return (*usual, Route.COUNTING) if self.population else usual

    def usual_route(self, quantity: Quantity) -> Route:
        if isinstance(quantity, Odds | Factor) or self.prior_as_odds:
            return Route.ODDS
        if self.population and isinstance(quantity, Probability):
            return Route.COUNTING
        return Route.TABLES

    def with_chance(self, quantity: Probability, chance: Fraction) -> "TableModel":
        # The known mistakes of each part ask for the same few, which is a sixth of `check`'s time.
        if (found := self._changed.get((quantity, chance))) is None:
            found = self._with_chance(quantity, chance)
            if len(self._changed) < MOST_CHANGES_KEPT:
                self._changed[quantity, chance] = found
        return found

    def _with_chance(self, quantity: Probability, chance: Fraction) -> "TableModel":
        of, given = quantity.of, quantity.given
        is_prior = role(quantity) is Role.PRIOR
        if is_prior and of.hypotheses and self.prior and 0 < (old := self.value(quantity)) < 1:
            inside, outside = chance / old, (1 - chance) / (1 - old)
            prior = [
                p * (inside if i in of.hypotheses else outside) for i, p in enumerate(self.prior)
            ]
            return replace(self, prior=prior, uniform=False, population=None)
        draw = single_draw(of.data) if role(quantity) is Role.LIKELIHOOD else None
        if draw and given.hypotheses and not given.data:
            test, outcomes = draw
            one_cell = len(given.hypotheses) == len(outcomes) == 1
            if one_cell and self.tests[test].kind in ("repeatable", "joint"):
                return self._with_likelihood(test, min(outcomes), min(given.hypotheses), chance)
        raise TutorError(
            "that follows from the model; change a value, a prior or a single likelihood"
        )

    def with_equal_priors(self) -> "TableModel":
        return self._levelled

    @cached_property
    def _levelled(self) -> "TableModel":
        size = len(self.hypotheses)
        level = replace(self, prior=(prior := [Fraction(1, size)] * size), population=None)
        level._updaters = {d: updater.with_prior(prior) for d, updater in self._updaters.items()}
        return level

    def with_replacement(self) -> "TableModel":
        tests, cells = dict(self.tests), dict(self.cells)
        for name, test in self.tests.items():
            if test.kind == "urn":
                sizes = [sum(urn) for urn in zip(*cells[name].values(), strict=True)]
                tests[name] = test._replace(kind="repeatable")
                cells[name] = {
                    outcome: [count / size for count, size in zip(counts, sizes, strict=True)]
                    for outcome, counts in cells[name].items()
                }
        return replace(self, tests=tests, cells=cells)

    def sampler(self, test: str, row: int, random: Random) -> Callable[[int], list[str]]:
        outcomes, amounts = self.tests[test].outcomes, [c[row] for c in self.cells[test].values()]
        if self.tests[test].kind == "urn":
            counts = list(map(int, amounts))
            return lambda times: random.sample(outcomes, times, counts=counts)
        running = list(accumulate(map(float, amounts)))
        return lambda times: random.choices(outcomes, cum_weights=running, k=times)

    def _with_likelihood(self, test: str, outcome: str, row: int, chance: Fraction) -> "TableModel":
        """The test's other outcomes share what is left, in proportion."""
        cells = {name: list(column) for name, column in self.cells[test].items()}
        left = 1 - cells[outcome][row]
        if len(cells) == 1:
            cells[UNNAMED] = [Fraction(0)] * len(self.hypotheses)
        for column in (column for name, column in cells.items() if name != outcome):
            share = column[row] / left if left else Fraction(1, len(cells) - 1)
            column[row] = (1 - chance) * share
        cells[outcome][row] = chance
        return replace(
            self,
            tests={**self.tests, test: self.tests[test]._replace(outcomes=tuple(cells))},
            cells={**self.cells, test: cells},
            inferred={name: i for name, i in self.inferred.items() if name not in cells},
            population=None,
        )

    def _worked_out(self, quantity: Quantity) -> Fraction:
        if isinstance(quantity, Probability):
            return self._probability(quantity.of, quantity.given)
        step = self.step(quantity, Route.ONE_TABLE)
        if isinstance(step.formula, OverRows):
            return read_off(step.formula, self.distribution(step.formula.data))
        if isinstance(quantity, Factor):
            self._digits(quantity.data)  # refuses what is too large
        found = step.value_from(self.value)
        spend(reducing(size := length_of(found), size) / 10)
        if isinstance(found, Bounded) and isinstance(quantity, Odds) and quantity.against:
            # Odds between a few rows may be a short fraction, though neither probability is.
            sides = quantity.of.hypotheses, quantity.against.hypotheses
            if sides[0] and sides[1] and not (quantity.of.data or quantity.against.data):
                either = quantity.given.also(Event(sides[0] | sides[1]))
                top, bottom = (self._probability(Event(side), either) for side in sides)
                found = top / bottom
        return settled(found)

    def _probability(self, of: Event, given: Event) -> Fraction:
        if involves(self, "factor", of.data):
            raise Unanswerable(ONLY_A_FACTOR)
        both, supposed = given.also(of), given.hypotheses
        is_few = supposed and len(supposed) <= FEW_TERMS < len(self.hypotheses)
        if supposed and is_few and self._digits(both.data):
            return self._among(sorted(supposed), of, given.data)
        updater = self._updater(both.data)
        if supposed is not None and len(supposed) == 1:
            (row,) = supposed  # no prior is needed, and a row that is ruled out gives 0
            before = updater.likelihoods(given.data).at(row) if given.data else None
            if before == 0 or not both.hypotheses:
                return Fraction(0)
            found = updater.likelihoods(both.data).at(row)
            found = found if before is None else settled(found / before)
        else:
            (p, p_scale), (q, q_scale) = _mass(updater, both), _mass(updater, given)
            if not q:
                raise Unanswerable(IMPOSSIBLE)
            if isinstance(q, Floating) and not of.data and of.hypotheses:
                weights = updater.numerators(given.data).weights
                rows = supposed or self.everything
                spend(len(rows))
                return share_of([p], (weights[i] for i in rows if i not in of.hypotheses), q)
            found = ratio(p, q) if p_scale == q_scale else ratio(p * q_scale, q * p_scale)
        return self._short_of_one(found, of, given) if isinstance(found, Bounded) else found

    def _short_of_one(self, chance: Fraction, of: Event, given: Event) -> Fraction:
        """A rounded chance that is nearly 1, with the digits of what it falls short by."""
        if chance > Fraction(999, 1000) and (other := opposite(self, of)):
            return 1 - self._probability(other, given)
        return 1 - settled(1 - chance) if 2 * chance > 1 else chance

    def _among(self, rows: Sequence[int], of: Event, data: Data) -> Fraction:
        """Given a few rows of a long table, only those are worked, and so to far more digits."""
        few = TableModel(
            tuple(self.hypotheses[row] for row in rows),
            self.prior and [self.prior[row] for row in rows],
            self.tests,
            {
                test: {outcome: [column[row] for row in rows] for outcome, column in cells.items()}
                for test, cells in self.cells.items()
            },
            insists_on_exact=self.insists_on_exact,
        )
        asked = of.hypotheses and frozenset(i for i, row in enumerate(rows) if row in of.hypotheses)
        return few._probability(Event(asked, of.data), Event(few.everything, data))


def _mass(updater: Updater, event: Event) -> tuple[Weight, int]:
    column = updater.numerators(event.data)
    if event.hypotheses is None:
        return column.total, column.denominator
    spend(len(event.hypotheses) * column.adding)
    return sum(map(column.weights.__getitem__, event.hypotheses)), column.denominator
