"""The model behind an update table. Grids, urns, two stages and joint tables all become this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from random import Random

from tutor.engine.distribution import Distribution
from tutor.engine.events import UNNAMED, Data, Event, Hypotheses, single_draw
from tutor.engine.formulas import OverRows, read_off
from tutor.engine.model import Test, involves
from tutor.engine.models.table.columns import NamedColumns, Updater
from tutor.engine.models.table.derivation import ONLY_A_FACTOR, derive
from tutor.engine.quantities import Factor, Odds, Probability, Quantity, Role, role
from tutor.engine.steps import IMPOSSIBLE, Route, Step
from tutor.errors import TutorError, Unanswerable

MOST_VALUES_KEPT = 5000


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
    _values: dict[Quantity, Fraction] = field(default_factory=dict, init=False)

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

    @cached_property
    def _updater(self) -> Updater:
        return Updater(len(self.hypotheses), self.prior, self.tests, self.cells)

    def value(self, quantity: Quantity) -> Fraction:
        """Probabilities come from the columns, and all else from those by its own step."""
        if (found := self._values.get(quantity)) is not None:
            return found
        if isinstance(quantity, Probability):
            found = self._probability(quantity.of, quantity.given)
        else:
            found = self._by_its_step(self.step(quantity, Route.ONE_TABLE))
        if len(self._values) >= MOST_VALUES_KEPT:
            self._values.clear()
        self._values[quantity] = found
        return found

    def distribution(self, data: Data) -> Distribution:
        weights = self._updater.numerators(data).weights
        if not (whole := sum(weights)):
            raise Unanswerable(
                "the data is impossible under every hypothesis; check the likelihoods"
            )
        return Distribution(weights, whole)

    def likelihoods(self, data: Data) -> list[Fraction]:
        return list(map(self._updater.likelihoods(data).at, range(len(self.hypotheses))))

    def allows(self, event: Event) -> bool:
        if event.hypotheses is not None and len(event.hypotheses) == 1:
            return bool(self._updater.likelihoods(event.data).weights[min(event.hypotheses)])
        return bool(self._mass(event)[0])

    def step(self, quantity: Quantity, route: Route) -> Step:
        return derive(self, quantity, route)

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
        size = len(self.hypotheses)
        return replace(self, prior=[Fraction(1, size)] * size, population=None)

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
        for column in cells.values():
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

    def _by_its_step(self, step: Step) -> Fraction:
        if isinstance(step.formula, OverRows):
            return read_off(step.formula, self.distribution(step.formula.data))
        if isinstance(step.quantity, Factor):
            self._updater.check_size(step.quantity.data)
        return step.value_from(self.value)

    def _probability(self, of: Event, given: Event) -> Fraction:
        if involves(self, "factor", of.data):
            raise Unanswerable(ONLY_A_FACTOR)
        both = given.also(of)
        if given.hypotheses is not None and len(given.hypotheses) == 1:
            (row,) = given.hypotheses  # no prior is needed, and a row that is ruled out gives 0
            before = self._updater.likelihoods(given.data).at(row) if given.data else None
            if before == 0 or not both.hypotheses:
                return Fraction(0)
            after = self._updater.likelihoods(both.data).at(row)
            return after if before is None else after / before
        (p, p_scale), (q, q_scale) = self._mass(both), self._mass(given)
        if not q:
            raise Unanswerable(IMPOSSIBLE)
        return Fraction(p, q) if p_scale == q_scale else Fraction(p * q_scale, q * p_scale)

    def _mass(self, event: Event) -> tuple[int, int]:
        weights, denominator = self._updater.numerators(event.data)
        if event.hypotheses is None:
            return sum(weights), denominator
        return sum(weights[row] for row in event.hypotheses), denominator
