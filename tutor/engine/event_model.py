"""What models of random variables and of events share: they are asked about conditions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, count, product
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Never

from tutor.engine.events import Data, Event, Hypotheses
from tutor.engine.expressions import (
    FALSE,
    TRUE,
    Constant,
    Expression,
    Op,
    evaluated,
    free,
    is_condition,
    made,
)
from tutor.engine.measures import (
    NOTHING,
    Chance,
    Condition,
    Conditions,
    Feature,
    Sample,
    all_of,
    taking,
    variables_in,
)
from tutor.engine.simulate import DROPPED, Trials
from tutor.engine.weights import log_of
from tutor.english import listed
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.densities import DensityFormula
    from tutor.engine.laws import Named
    from tutor.engine.layouts import Cases
    from tutor.engine.model import Test
    from tutor.engine.quantities import Probability, Quantity
    from tutor.engine.steps import AnyRoute, Step

# A `mixed` variable is continuous but for some values that have a probability of their own.
Nature = Literal["words", "discrete", "continuous", "mixed"]


class Support(NamedTuple):
    """The values that something might take. Some of them may prove impossible."""

    nature: Nature
    low: Any = -inf  # a fraction, unless it is infinite
    high: Any = inf
    listed: Callable[[], Sequence[Constant] | None] = lambda: None  # if they are few enough


class Parameters(NamedTuple):
    """Of a beta, gamma or normal distribution."""

    family: str
    parameters: tuple[Quantity, ...]
    spelling: str  # `sd` or `scale`, if that is how the model gives the second


class _WithoutTable:
    """To whatever works on one update table, such a model has no hypotheses and no tests."""

    hypotheses: tuple[str, ...] = ()
    tests: Mapping[str, Test] = {}
    groups: Mapping[str, Hypotheses] = {}
    variable = ""
    values: tuple[Fraction, ...] = ()
    uniform = False
    population: int | None = None
    rows: tuple[Hypotheses, ...] = ()
    everything: Hypotheses = frozenset()
    has_prior = False

    def _refuse(self) -> Never:
        raise Unanswerable("that needs a model with `prior` and `likelihood`")

    def distribution(self, data: Data) -> Never:
        self._refuse()

    def likelihoods(self, data: Data) -> Never:
        self._refuse()

    def allows(self, event: Event) -> Never:
        self._refuse()

    def with_chance(self, quantity: Probability, chance: Fraction) -> Never:
        self._refuse()

    def with_equal_priors(self) -> Never:
        self._refuse()

    def with_replacement(self) -> Never:
        self._refuse()

    def sampler(self, test: str, row: int, random: Random) -> Never:
        self._refuse()


class EventModel(_WithoutTable, ABC):
    names: tuple[str, ...]  # of its variables or events, as they are declared
    definitions: Mapping[str, Expression] = {}  # of its variables, with `next` ones after them
    losses: Mapping[str, Expression] = {}
    spellings: Mapping[str, str] = {}  # of the variables given by an `sd`, a `scale` or a `mean`

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self.losses)

    @abstractmethod
    def value(self, quantity: Quantity) -> Fraction: ...

    @abstractmethod
    def step(self, quantity: Quantity, route: AnyRoute) -> Step: ...

    @abstractmethod
    def routes(self) -> tuple[AnyRoute, ...]: ...

    @abstractmethod
    def usual_route(self, quantity: Quantity) -> AnyRoute: ...

    @abstractmethod
    def support(self, expression: Expression, given: Conditions = NOTHING) -> Support: ...

    @abstractmethod
    def is_event(self, name: str) -> bool:
        """Whether it holds or fails, and so is 1 or 0."""

    def named(self, expression: Expression, given: Conditions) -> Named | None:
        """Its distribution, if that has a name."""
        return None

    def parameters(self, expression: Expression, given: Conditions) -> Parameters | None:
        return None

    def density_formula(self, unknown: str, given: Conditions) -> DensityFormula:
        raise Unanswerable("a density needs a model with `variables`")

    def is_updated(self, target: Expression, given: Conditions) -> bool:
        """Whether what is given holds evidence about it, and not only its causes."""
        return bool(given)

    def updates_on(self, data: Conditions) -> list[Cases]:
        """A table for each unknown that has a list of values, and that the data depends on."""
        return []

    def trials(self, name: str, given: Conditions) -> int | None:
        """Of a binomial variable, if their number is known."""
        return None

    def route_after(self, earlier: Sequence[Quantity]) -> AnyRoute | None:
        """One that builds on what earlier parts ask, if that can differ from the usual one."""
        return None

    def respelt(self, conditions: Conditions) -> Conditions:
        """In one spelling for all that mean the same, where the model can tell."""
        return conditions

    def plain(self, expression: Expression) -> Expression:
        """With every formula written out in the variables that are drawn."""
        return expression

    def log_heights(
        self, target: Expression, given: Conditions, points: Sequence[Fraction]
    ) -> list[float]:
        """Of its probability at each point, or its density."""
        return [log_of(self.value(Chance(taking(target, x), given))) for x in points]

    def random_cases(self, asked: Chance | Feature, random: Random) -> Trials:
        """Each case is one way for the events in it to hold or fail. A `Feature` is a mean."""
        if not isinstance(asked, Chance):
            raise Unanswerable("only a probability can be simulated here")
        of, given = (
            made("and", *(c for c in side if not isinstance(c, Sample)))
            for side in (asked.of, asked.given)
        )
        events = [name for name in self.names if name in free(of) | free(given)]
        cells = [
            dict(zip(events, values, strict=True))
            for values in product((TRUE, FALSE), repeat=len(events))
        ]
        try:
            chances = [
                self.value(Chance(all_of(*(made("=", *each) for each in cell.items()))))
                for cell in cells
            ]
        except Unanswerable:
            raise Unanswerable(
                f"the facts leave open how {listed(events)} go together, so I cannot draw cases; "
                "add a fact, or ask about fewer events"
            ) from None
        running = list(accumulate(map(float, chances)))
        results = [
            (0.0, float(evaluated(of, cell))) if evaluated(given, cell) else DROPPED
            for cell in cells
        ]
        return Trials(random.choices(results, cum_weights=running)[0] for _ in count())

    def chance(self, of: Conditions, given: Conditions) -> Chance:
        """Without whatever is given that has no bearing."""
        return Chance(of, given)

    def ordered(self, conditions: Iterable[Condition]) -> list[Condition]:
        """In the order of their variables, and the same on every run."""
        places = {name: i for i, name in enumerate(self.definitions or self.names)}

        def place(condition: Condition) -> tuple[int, bool, str]:
            last = max(map(places.__getitem__, variables_in(condition)), default=0)
            if isinstance(condition, Sample):
                return last, True, condition.name
            is_upper = isinstance(condition, Op) and condition.operator in ("<", "<=")
            return last, is_upper, repr(condition)

        return sorted(conditions, key=place)

    def negation(self, conditions: Conditions) -> Conditions | None:
        """None for data that has no plain opposite."""
        plain = [c for c in self.ordered(conditions) if not isinstance(c, Sample)]
        if len(plain) < len(conditions) or not all(map(is_condition, plain)):
            return None
        return all_of(self.plainest(made("not", made("and", *plain))))

    def plainest(self, condition: Expression) -> Expression:
        """`not fair` is `bent` where there are just the two, and `not (a or b)` is neither."""
        match condition:
            case Op("not", (Op("or", operands),)):
                return self.plainest(made("and", *(made("not", each) for each in operands)))
            case Op("and" | "or" | "not" as joiner, operands):
                return made(joiner, *map(self.plainest, operands))
            case Op("!=", (str() as name, value)) if condition.names == {name}:
                values = (TRUE, FALSE) if self.is_event(name) else self.support(name).listed()
                if values and len(values) == 2 and value in values:
                    return made("=", name, values[values[0] == value])
        return condition
