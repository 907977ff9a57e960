"""Random cases of a model of variables: each is drawn in turn, from those above it."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import exp, floor, inf, log, log1p, sqrt
from operator import itemgetter
from random import Random
from typing import Any

from tutor.engine.algebra import straight_line
from tutor.engine.expressions import Expression, Op, Word, compiled, free, head, made
from tutor.engine.families import WHOLE_NUMBERS
from tutor.engine.laws import Law, Listed, Named, compiled_law
from tutor.engine.measures import Condition, Sample, setting_of
from tutor.engine.models.variables.factors import (
    cases_of,
    compiled_log_weight,
    observations,
    seen_as,
)
from tutor.engine.models.variables.network import Network
from tutor.engine.models.variables.simplifying import is_improper
from tutor.engine.simulate import DROPPED, Trials
from tutor.errors import Unanswerable

_FEW = 16  # trials or events that are drawn one by one
_MOST_KEPT = 20_000
_QUANTILE, _INTEGRAL = 8, 1000  # as many draws as these take the time of
_Case = dict[str, Any]  # floats and words


class Sampler:
    def __init__(self, network: Network, conditions: Sequence[Condition], random: Random) -> None:
        """It draws only what the conditions rest on."""
        self._network, self._random = network, random
        self._names = network.in_order(network.behind(conditions))
        self._fractions: dict[float, Fraction] = {}  # the listed values, by their floats
        for name in self._names:
            if is_improper(network.laws[name]):
                raise Unanswerable(
                    f"the prior of '{name}' has an infinite area, so nothing can be drawn from it; "
                    "give it a proper one"
                )

    def trials(
        self, of: Sequence[Condition], given: Sequence[Condition], is_weighted: bool
    ) -> Trials:
        """With weights, what is observed is not drawn: it is set, and counts as its likelihood."""
        laws, set_to = self._network.laws, dict[str, Expression]()
        weighing = [c for c in given if is_weighted and isinstance(c, Sample)]
        tests = [c for c in given if c not in weighing]
        for condition in list(tests) if is_weighted else ():
            if found := self._solved(condition, set_to):
                set_to[found[0]] = found[1]
                tests.remove(condition)
        factors = [*map(self._network.factor, weighing), *(seen_as(laws[x], x) for x in set_to)]
        steps = [
            (x, compiled(set_to[x], exactly=False) if x in set_to else self._drawing(laws[x]))
            for x in self._names
        ]
        # A value that is set may be one that the variables below it have no law for.
        own = {x: compiled_log_weight(seen_as(laws[x], x)) for x in set_to}
        others = [compiled_log_weight(factor) for factor in factors[: len(weighing)]]
        keeps, amounts = ([self._amount(c) for c in side] for side in (tests, of))

        def one_case() -> tuple[float, float]:
            case: _Case = {}
            weight = 0.0
            for name, draw in steps:
                case[name] = draw(case)
                if name in own and (weight := weight + own[name](case)) == -inf:
                    return DROPPED
            for keep in keeps:
                if not keep(case):
                    return DROPPED
            amount = 1.0
            for each in amounts:
                amount = amount and amount * each(case)
            for each in others:
                weight += each(case)
            return weight, amount

        samples = [self._network.factor(c) for c in (*of, *given) if isinstance(c, Sample)]
        effort = sum(_effort(laws[x]) for x in self._names) + sum(map(_effort, samples))
        return Trials(_endless(one_case), max(1, effort // 2), bool(factors))

    def _solved(self, condition: Condition, taken: _Case) -> tuple[str, Expression] | None:
        """The drawn variable that an observation fixes, and to what."""
        if not (found := setting_of(condition)):
            return None
        if found[0] in self._network.laws and found[0] not in taken:
            if isinstance(found[1], Fraction):
                self._fractions[float(found[1])] = found[1]
            return found
        if head(condition) != "is":
            return None
        formula = self._network.plain(found[0])
        last = self._network.in_order(free(formula))[-1]
        match straight_line(formula, last):
            case (start, Fraction() as slope) if (
                slope and last in self._network.continuous and last not in taken
            ):
                return last, made("/", made("-", found[1], start), slope)
        raise Unanswerable(f"I cannot draw cases in which '{found[0]}' has just that value")

    def _amount(self, condition: Condition) -> Callable[[_Case], float]:
        factor = self._network.factor(condition)
        if isinstance(condition, Sample):  # as likely to hold as if its values were drawn
            chance = compiled_log_weight(factor)
            return lambda case: self._random.random() < exp(chance(case))
        exactly = self._is_exact(factor)
        value = compiled(factor, exactly)
        return self._kept(factor, lambda case: float(value(case))) if exactly else value

    def _drawing(self, definition: Expression) -> Callable[[_Case], Any]:
        exactly = self._is_exact(definition)
        law = compiled_law(definition, exactly)

        def drawer(case: _Case) -> Callable[[], Any]:
            return self._drawer(law(case))

        at = self._kept(definition, drawer) if exactly else drawer
        return lambda case: at(case)()

    def _is_exact(self, formula: Expression) -> bool:
        return free(formula).isdisjoint(self._network.continuous)

    def _kept(self, formula: Expression, work: Callable[[_Case], Any]) -> Callable[[_Case], Any]:
        """In fractions, where 0.1 + 0.2 is 0.3. Those are slow, so each result is kept."""
        names, kept = sorted(free(formula)), dict[Any, Any]()
        key_of: Callable[[_Case], Any] = itemgetter(*names) if names else lambda _: ()

        def at(case: _Case) -> Any:
            if (found := kept.get(key := key_of(case))) is None:
                exact = (
                    x if isinstance(x, Word) else self._fractions.get(x) or Fraction(x)
                    for x in map(case.__getitem__, names)
                )
                found = work(dict(zip(names, exact, strict=True)))
                if len(kept) < _MOST_KEPT:
                    kept[key] = found
            return found

        return at

    def _drawer(self, law: Law) -> Callable[[], Any]:
        random = self._random
        if isinstance(law, Named):
            draw, parameters = _DRAWS[law.family.name], list(map(float, law.parameters))
            return lambda: float(draw(random, *parameters))
        if not isinstance(law, Listed):
            return lambda: law.drawn_at(random.random())
        self._fractions.update((float(x), x) for x in law.chances if isinstance(x, Fraction))
        values = [x if isinstance(x, Word) else float(x) for x in law.chances]
        running = list(accumulate(map(float, law.chances.values())))
        total, last = running[-1], len(values) - 1
        return lambda: values[bisect(running, random.random() * total, 0, last)]


def _endless(one_case: Callable[[], tuple[float, float]]) -> Iterator[tuple[float, float]]:
    while True:
        try:
            yield one_case()
        except Unanswerable:
            raise
        except (ArithmeticError, ValueError):
            raise Unanswerable(
                "a formula has no value in one of the cases; narrow the range of what it uses"
            ) from None


def _effort(formula: Expression) -> int:
    """Of drawing from a law, or of weighing a sample."""
    if isinstance(formula, Op) and formula.operator in ("sample", "seen"):
        law = formula.operands[0]
        return (0 if head(law) == "Normal" else len(observations(formula))) + _effort(law)
    shaped = [case for case in cases_of(formula) if head(case) == "density"]
    return max((_INTEGRAL if free(case) else _QUANTILE for case in shaped), default=1)


def _binomial(random: Random, n: float, p: float) -> int:
    """The middle one of n uniform numbers has a beta distribution, which halves the problem."""
    hits, left = 0, int(n)
    while left > _FEW and 0 < p < 1:
        rank = left // 2 + 1
        if (middle := random.betavariate(rank, left + 1 - rank)) < p:
            hits, left, p = hits + rank, left - rank, (p - middle) / (1 - middle)
        else:
            left, p = rank - 1, p / middle
    if not 0 < p < 1:
        return hits + (left if p >= 1 else 0)
    return hits + sum([random.random() < p for _ in range(left)])


def _poisson(random: Random, time: float) -> int:
    """Events at a rate of 1. The wait for many of them has a gamma distribution."""
    events = 0
    while time > _FEW:
        many = int(0.875 * time)
        if (wait := random.gammavariate(many, 1)) > time:
            return events + _binomial(random, many - 1, time / wait)
        events, time = events + many, time - wait
    while (time := time - random.expovariate(1)) > 0:
        events += 1
    return events


def _geometric(random: Random, p: float) -> int:
    return 1 if p == 1 else 1 + floor(log(1 - random.random()) / log1p(-p))


def _positive(x: float) -> float:
    """A draw that underflows to 0 would be no rate."""
    return max(x, 1e-300)


_DRAWS: dict[str, Callable[..., float]] = {
    "Bernoulli": lambda random, p: random.random() < p,
    "Binomial": _binomial,
    "Geometric": _geometric,
    "Poisson": _poisson,
    WHOLE_NUMBERS: lambda random, a, b: random.randint(int(a), int(b)),
    "Uniform": Random.uniform,
    "Beta": lambda random, a, b: _positive(random.betavariate(a, b)),
    "Exponential": Random.expovariate,
    "Gamma": lambda random, shape, rate: _positive(random.gammavariate(shape, 1 / rate)),
    "Normal": lambda random, mean, var: random.gauss(mean, sqrt(var)),
}
