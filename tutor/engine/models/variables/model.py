"""A model of random variables: the value of whatever is asked of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from math import prod
from random import Random
from typing import assert_never

from tutor.effort import (
    MAX_EFFORT,
    OVER_THE_LIMIT,
    TooMuchWork,
    limited_to,
    spend,
)
from tutor.engine.approximate import square_root
from tutor.engine.densities import DensityFormula
from tutor.engine.event_model import EventModel, Parameters, Support
from tutor.engine.expressions import (
    FALSE,
    TRUE,
    Constant,
    Expression,
    Op,
    free,
    head,
    is_condition,
    kept_in_formula,
    made,
)
from tutor.engine.laws import Named, law_of
from tutor.engine.layouts import Cases
from tutor.engine.measures import (
    NEXT,
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Conditions,
    Feature,
    Measure,
    Parameter,
    Score,
    Statistic,
    Ways,
)
from tutor.engine.models.variables.conjugates import STATISTICS, as_conjugate
from tutor.engine.models.variables.derivation import measure_step
from tutor.engine.models.variables.factors import cases_of
from tutor.engine.models.variables.inference import Inference
from tutor.engine.models.variables.network import Network, has_a_next
from tutor.engine.models.variables.posterior import Posterior
from tutor.engine.models.variables.sampling import Sampler
from tutor.engine.models.variables.simplifying import is_improper
from tutor.engine.models.variables.steps.chances import cases
from tutor.engine.models.variables.steps.normalising import normalised
from tutor.engine.quantities import Quantity
from tutor.engine.simulate import RARE_DATA, Trials
from tutor.engine.steps import AnyRoute, Filling, Route, Step, Through
from tutor.errors import PAST_FLOATS, Unanswerable

_MOST_KEPT = 5000  # of each kind of thing that is remembered


class VariablesModel(EventModel):
    def __init__(
        self,
        definitions: Mapping[str, Expression],
        spellings: Mapping[str, str] = {},
        losses: Mapping[str, Expression] = {},
    ) -> None:
        """`spellings` says which variables were given by an `sd`, a `scale` or a `mean`."""
        spend(30)
        self.names, self.spellings, self.losses = tuple(definitions), spellings, losses
        again = {NEXT + x: law for x, law in definitions.items() if has_a_next(law)}
        self.network = Network({**definitions, **again})
        self.definitions = self.network.definitions
        self._networks: dict[frozenset[tuple[str, Constant]], Network] = {frozenset(): self.network}
        self._posteriors: dict[Conditions, Posterior] = {}
        # The workings of a question's parts have most of these in common.
        self._chances: dict[tuple[Conditions, Conditions], Chance] = {}
        self._steps: dict[tuple[Quantity, AnyRoute], Step] = {}
        self._too_much: set[object] = set()
        self._values: dict[Quantity, Fraction] = {}

    def declare(self, name: str, definition: Expression) -> None:
        """One more variable, while the model is being read and before anything is asked of it."""
        self.names += (name,)
        for each in (name, NEXT + name) if has_a_next(definition) else (name,):
            self.network.add(each, definition)

    @cached_property
    def _inference(self) -> Inference:
        """One for all queries, as a working asks for many sums that the key has already done."""
        return Inference(self.network.continuous)

    def knowing(self, given: Conditions) -> Network:
        """With the values that are given put in."""
        known = self.network.settings(given)
        if (at := frozenset(known.items())) not in self._networks:
            _make_room(self._networks, 500)
            self._networks[at] = Network(self.definitions, known)
        return self._networks[at]

    def after(self, given: Conditions) -> Posterior:
        if given not in self._posteriors:
            _make_room(self._posteriors)
            self._posteriors[given] = Posterior(self.network, self.ordered(given), self._inference)
        return self._posteriors[given]

    def support(self, expression: Expression, given: Conditions = NOTHING) -> Support:
        return (self.knowing(given) if given else self.network).support(expression)

    def is_event(self, name: str) -> bool:
        definition = self.definitions[name]
        return isinstance(definition, Op) and _holds_or_fails(definition)

    def named(self, expression: Expression, given: Conditions) -> Named | None:
        """In the form that data updates, so Uniform(0, 1) is Beta(1, 1)."""
        definition = self.after(given).law(expression)
        law = definition and law_of(as_conjugate(definition) or definition)
        return law if isinstance(law, Named) else None

    def parameters(self, expression: Expression, given: Conditions) -> Parameters | None:
        if not (law := self.named(expression, given)) or law.family.name not in STATISTICS:
            return None
        family, given = law.family, self.bearing_on(expression, given)
        spelt = {self.spellings.get(name.removeprefix(NEXT)) for name in free(expression)}
        if family.name == "Normal":
            features = Feature("mean", expression, given), Feature("var", expression, given)
            return Parameters("Normal", features, "sd" if spelt == {"sd"} else "")
        name = str(self.after(given).plain(expression))
        parameters = tuple(Parameter(each, name, given) for each in family.parameters)
        return Parameters(family.name, parameters, "scale" if spelt == {"scale"} else "")

    def density_formula(self, unknown: str, given: Conditions) -> DensityFormula:
        return normalised(self, unknown, given)

    def plain(self, expression: Expression) -> Expression:
        return self.network.plain(expression)

    def log_heights(
        self, target: Expression, given: Conditions, points: Sequence[Fraction]
    ) -> list[float]:
        """An improper prior's are as it is written."""
        definition = self.definitions.get(target) if isinstance(target, str) else None
        if definition is not None and is_improper(definition) and not given:
            return [law_of(definition).log_height(float(x)) for x in points]
        with self._within_the_limit((target, given, *points)):
            return self.after(given).log_heights(target, self.support(target, given), points)

    def random_cases(self, asked: Chance | Feature, random: Random) -> Trials:
        data, given = Chance(asked.given), self.ordered(asked.given)
        of = self.ordered(asked.of) if isinstance(asked, Chance) else [asked.of]
        sampler = Sampler(self.network, [*of, *given], random)
        is_weighted = bool(given) and (data.is_density or self.value(data) < RARE_DATA)
        return sampler.trials(of, given, is_weighted)

    def chance(self, of: Conditions, given: Conditions) -> Chance:
        if (found := self._chances.get((of, given))) is None:
            names = frozenset[str]().union(*map(self.network.touches, of))
            found = Chance(of, self.network.bearing_on(names, given) if given else given)
            _make_room(self._chances)
            self._chances[of, given] = found
        return found

    def bearing_on(self, target: Expression, given: Conditions) -> Conditions:
        return self.network.bearing_on(free(self.network.plain(target)), given)

    def evidence_on(self, of: Conditions, given: Conditions) -> Conditions:
        """What is given and rests on the variables in `of`, as an effect rests on its cause."""
        network = self.knowing(given)
        asked = frozenset[str]().union(*map(network.inside, of))
        return frozenset(c for c in given if not asked.isdisjoint(network.behind([c])))

    def is_updated(self, target: Expression, given: Conditions) -> bool:
        return bool(self.evidence_on(frozenset([target]), given))

    def updates_on(self, data: Conditions) -> list[Cases]:
        network = self.knowing(data)
        unknowns = network.in_order(network.behind(data))
        finite = [name for name in unknowns if name in self.names and self.support(name).listed()]
        return [cases(self, [name], data, NOTHING) for name in finite]

    def trials(self, name: str, given: Conditions) -> int | None:
        laws = list(cases_of(self.knowing(given).laws.get(name, name)))
        sizes = {law.operands[0] for law in laws if isinstance(law, Op)}
        if set(map(head, laws)) != {"Binomial"} or len(sizes) > 1:
            return None
        return int(size) if isinstance(size := sizes.pop(), Fraction) else None

    def step(self, quantity: Quantity, route: AnyRoute) -> Step:
        if isinstance(route, Filling):
            return route.table.step(quantity) or self.step(quantity, Through(route.table.over[0]))
        if (found := self._steps.get((quantity, route))) is None:
            found = measure_step(self, _measure(quantity), route)
            _make_room(self._steps, 4 * _MOST_KEPT)
            self._steps[quantity, route] = found
        return found

    def routes(self) -> tuple[AnyRoute, ...]:
        usual = Route.ONE_TABLE, Route.TABLES, Route.ODDS
        has_normal = "Normal" in map(head, self.definitions.values())
        return (*usual, Route.VARIANCES) if has_normal else usual

    def usual_route(self, quantity: Quantity) -> AnyRoute:
        if isinstance(quantity, Chance) and quantity.given:
            match [*frozenset[str]().union(*map(self.network.inside, quantity.of))]:
                case [variable]:
                    return Through(variable)
        if isinstance(quantity, Feature) and isinstance(quantity.of, str):
            return Through(quantity.of)
        return Route.ODDS if isinstance(quantity, ChanceOdds | ChanceFactor) else Through("")

    def value(self, quantity: Quantity) -> Fraction:
        if (found := self._values.get(quantity)) is None:
            with self._within_the_limit(quantity):
                found = self._value(_measure(quantity))
            _make_room(self._values)
            self._values[quantity] = found
        return found

    @contextmanager
    def _within_the_limit(self, asked: object) -> Iterator[None]:
        """What is asked once the question is built has the limit to itself, and only one try."""
        with limited_to(MAX_EFFORT) as is_alone:
            try:
                if is_alone and asked in self._too_much:
                    raise TooMuchWork
                yield
            except OverflowError:
                raise Unanswerable(PAST_FLOATS) from None
            except TooMuchWork:
                if not is_alone:
                    raise
                self._too_much.add(asked)
                raise Unanswerable(
                    f"this is {OVER_THE_LIMIT}; use fewer variables or values, or less data"
                ) from None

    def _value(self, q: Measure) -> Fraction:
        match q:
            case Chance(of, given):
                x = self.after(given).chance(self.ordered(of))
                return x if q.is_density else min(x, type(x)(1))
            case Feature():
                return self._feature(q)
            case Parameter(name, of, given):
                if not (law := self.named(of, given)) or name not in law.family.parameters:
                    raise Unanswerable(f"the distribution of '{of}' has no name here")
                return law.parameters[law.family.parameters.index(name)]  # type: ignore[no-any-return]
            case Ways(of, over):
                return self.value(Chance(of)) * prod(len(self.faces(name)) for name in over)
            case ActionLoss(action, given):
                return self.after(given).mean(self.losses[action])
            case ChanceOdds() | ChanceFactor() | Statistic() | Score():
                return self.step(q, Route.ONE_TABLE).value_from(self.value)
        assert_never(q)

    def faces(self, name: str) -> Sequence[Constant]:
        """Of a variable whose values are equally likely, with any repeats."""
        law = self.network.laws[name]
        assert isinstance(law, Op)
        if law.operator == "Bernoulli":
            return TRUE, FALSE
        return [face for face in law.operands if isinstance(face, Constant)]

    def _feature(self, q: Feature) -> Fraction:
        posterior, target, support = self.after(q.given), q.of, self.support(q.of, q.given)
        level = q.level or Fraction(0)
        match q.kind:
            case "mean square":
                return posterior.mean(made("^", target, Fraction(2)))
            case "var":
                distance = made("-", target, self.value(Feature("mean", target, q.given)))
                return posterior.mean(made("^", distance, Fraction(2)))
            case "sd":
                return square_root(self.value(Feature("var", target, q.given)))
            case "precision":
                if not (variance := self.value(Feature("var", target, q.given))):
                    raise Unanswerable("this never varies, so it has no precision")
                return 1 / variance
            case "mean":
                x = posterior.mean(target)
            case "mode":
                x = posterior.mode(target, support)
            case "quantile":
                x = posterior.quantile(target, support, level)
            case "hpd lower" | "hpd upper":
                x = posterior.shortest(target, support, level)[q.kind == "hpd upper"]
        return posterior.without_noise(x, target, support)


@kept_in_formula
def _holds_or_fails(definition: Op) -> bool:
    cases = list(cases_of(definition))
    is_sure = [case in (0, 1) for case in cases]
    holds = [head(case) == "Bernoulli" or is_condition(case) for case in cases]
    return all(map(max, is_sure, holds)) and (any(holds) or len(set(cases)) > 1)


def _measure(quantity: Quantity) -> Measure:
    if not isinstance(quantity, Measure):
        raise Unanswerable("that needs a model with `prior` and `likelihood`")
    return quantity


def _make_room(kept: dict, most: int = _MOST_KEPT) -> None:  # type: ignore[type-arg]
    if len(kept) >= most:
        kept.clear()
