"""What every kind of model offers: the names in it, values, and the step that leads to each."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from tutor.engine.distribution import Distribution
from tutor.engine.events import Data, Event, Hypotheses, Outcomes, seen, single_draw
from tutor.engine.quantities import Probability, Quantity

if TYPE_CHECKING:
    from tutor.engine.steps import AnyRoute, Step

# `joint` is seen only once, an `urn` is drawn from without replacement, and a `factor` is known
# only by its Bayes factor.
TestKind = Literal["repeatable", "joint", "urn", "factor"]


class Test(NamedTuple):
    """One source of evidence."""

    outcomes: tuple[str, ...]
    kind: TestKind = "repeatable"
    variable: str = ""  # names the outcome's value, as in `roll = 5`
    values: Mapping[str, Fraction] = {}

    def other_than(self, outcomes: Outcomes) -> Outcomes:
        return frozenset(self.outcomes) - outcomes


class Model(Protocol):
    hypotheses: tuple[str, ...]
    tests: Mapping[str, Test]
    groups: Mapping[str, Hypotheses]  # the stages' own names
    variable: str  # names the hypothesis's value, as in `sides = 6`
    values: tuple[Fraction, ...]
    uniform: bool  # by the story's design, and not by an accident of its numbers
    population: int | None  # the size of a table of counts

    @property
    def rows(self) -> tuple[Hypotheses, ...]:
        """Each hypothesis by itself."""

    @property
    def everything(self) -> Hypotheses: ...

    @property
    def actions(self) -> tuple[str, ...]: ...

    @property
    def has_prior(self) -> bool: ...

    def value(self, quantity: Quantity) -> Fraction:
        """Raises `Unanswerable`, as the other methods may."""

    def distribution(self, data: Data) -> Distribution:
        """The prior, or with data the posterior."""

    def likelihoods(self, data: Data) -> list[Fraction]:
        """Of each hypothesis; only up to scale, for evidence that is given as a Bayes factor."""

    def allows(self, event: Event) -> bool:
        """Whether it can happen. A single hypothesis is supposed true, whatever its prior."""

    def step(self, quantity: Quantity, route: AnyRoute) -> Step:
        """The last step on the way to a quantity."""

    def routes(self) -> tuple[AnyRoute, ...]:
        """Every way in which someone might work this model."""

    def usual_route(self, quantity: Quantity) -> AnyRoute: ...

    def with_chance(self, quantity: Probability, chance: Fraction) -> Model:
        """Set one prior or one likelihood; the others keep their proportions."""

    def with_equal_priors(self) -> Model: ...

    def with_replacement(self) -> Model: ...

    def sampler(self, test: str, row: int, random: Random) -> Callable[[int], list[str]]:
        """Draws so many outcomes of a test, under one hypothesis."""


def involves(model: Model, kind: TestKind, data: Data) -> bool:
    return any(model.tests[observation.test].kind == kind for observation in data)


def opposite(model: Model, event: Event) -> Event | None:
    """The complement, where it is an event of the same kind."""
    if event.hypotheses is not None:
        return None if event.data else Event(model.everything - event.hypotheses)
    if draw := single_draw(event.data):
        test, outcomes = draw
        if others := model.tests[test].other_than(outcomes):
            return Event(None, (seen(test, others),))
    return None
