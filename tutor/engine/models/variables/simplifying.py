"""A sum over variables made as simple as it can be before anything is added up."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from tutor.engine.algebra import straight_line
from tutor.engine.expressions import Constant, Expression, Op, free, has_rough_numbers, made, put_in
from tutor.engine.laws import Named, is_drawn, law_of
from tutor.engine.models.variables.conjugates import Link, as_conjugate, link, updated
from tutor.engine.models.variables.factors import (
    compiled_weight,
    observations,
    seen_as,
    size_and_total,
)
from tutor.engine.weights import Mass, from_log, log_of, weight_product

MOST_ONE_BY_ONE = 60  # observations whose chance is found exactly, each after those before it
Laws = dict[str, Expression]  # each variable's definition, after those that it uses


class Cluster(NamedTuple):
    """Variables, and factors in them, that no other piece uses."""

    laws: tuple[tuple[str, Expression], ...]
    factors: tuple[Expression, ...]


class Simplified:
    """A variable whose value follows is put in everywhere, and conjugate data joins its prior."""

    def __init__(self, laws: Laws, factors: Iterable[Expression], continuous: Collection[str]):
        self.laws, self._continuous = dict(laws), continuous
        self.factors: list[Expression] = []
        self.constants: list[Expression] = []  # factors in no variable
        self.absorbed: list[tuple[Op, Op, Link]] = []  # each prior, and the data that joined it
        self.fixed: dict[str, Expression] = {}
        self._waiting = list(factors)[::-1]
        self._put_formulas()
        while self._waiting:
            self._take(self._waiting.pop())
        self.factors = [factor for factor in self.factors if not self._absorbs(factor)]

    def _take(self, factor: Expression) -> None:
        if (
            isinstance(factor, Op)
            and factor.operator == "seen"
            and not is_drawn(factor.operands[0])
        ):
            factor = made("=", *factor.operands)
        if not isinstance(factor, Op) or not factor.names:
            self.constants.append(factor)
            if factor == 0:
                self._waiting.clear()
        elif factor.operator == "and":
            self._waiting += factor.operands
        elif factor.operator not in ("=", "is") or not self._solves(factor):
            self.factors.append(factor)

    def _solves(self, equation: Op) -> bool:
        """For its last variable, so that nothing comes to use what is drawn after it."""
        left, right = equation.operands
        is_density = equation.operator == "is"
        if type(left) is str and isinstance(right, Constant):
            name = left
        else:
            name = next(name for name in reversed(self.laws) if name in equation.names)
            is_mixed = any(each in self._continuous for each in equation.names)
            if (name in self._continuous) != is_density or (is_mixed and not is_density):
                return False
            if not (line := straight_line(made("-", left, right), name)):
                return False
            start, slope = line
            if is_density:
                self._waiting.append(made("/", Fraction(1), made("abs", slope)))
            elif free(slope):
                return False
            right = made("/", made("negative", start), slope)
        self._waiting.append(seen_as(self.laws.pop(name), right))
        self._put({name: right})
        self._put_formulas()
        return True

    def _put_formulas(self) -> None:
        while name := next((name for name, law in self.laws.items() if not is_drawn(law)), None):
            self._put({name: self.laws.pop(name)})

    def _put(self, value: Mapping[str, Expression]) -> None:
        self.laws = {name: put_in(law, value) for name, law in self.laws.items()}
        self.fixed = {name: put_in(x, value) for name, x in self.fixed.items()} | dict(value)
        touched = [factor for factor in self.factors if not free(factor).isdisjoint(value)]
        self.factors = [factor for factor in self.factors if free(factor).isdisjoint(value)]
        self._waiting = [put_in(factor, value) for factor in (*self._waiting, *touched)]

    def _absorbs(self, factor: Expression) -> bool:
        if not isinstance(factor, Op) or factor.operator not in ("seen", "sample"):
            return False
        law, data = factor.operands
        if len(factor.names) != 1 or free(data):
            return False
        (unknown,) = factor.names
        if not (prior := as_conjugate(self.laws[unknown])) or not (
            how := link(prior, law, unknown)
        ):
            return False
        if not compiled_weight(factor)({unknown: _middle(prior)}):
            self.constants.append(Fraction(0))  # no value of the unknown could give this
        else:
            self.absorbed.append((prior, factor, how))
            self.laws[unknown] = updated(prior, how.gains(*size_and_total(factor)))
        return True


def _middle(prior: Op) -> Fraction:
    """A value of the unknown at which a likelihood is quick to find, and is not 0 needlessly."""
    law = law_of(prior)
    assert isinstance(law, Named)
    return law.by(law.family.mean)  # type: ignore[no-any-return]


def total_chance(prior: Op, factor: Op, how: Link) -> Mass:
    """Of conjugate data, over every value of the unknown."""
    size, total = size_and_total(factor)
    is_rough = prior.operator == "Normal" or has_rough_numbers(prior, factor.operands[0])
    if how.prediction and size <= (1 if is_rough else MOST_ONE_BY_ONE):
        each = []
        for x in (x for x, n in observations(factor) for _ in range(n)):
            each.append(law_of(how.predicted(prior) or prior).height(x))
            prior = updated(prior, how.gains(1, x))
        return reduce(weight_product, each)
    posterior = updated(prior, how.gains(size, total))
    at = _middle(posterior)  # Bayes' theorem at any one value gives the total
    likelihood = compiled_weight(factor)(dict.fromkeys(factor.names, at))
    before, after = (law_of(law).log_height(float(at)) for law in (prior, posterior))
    return from_log(before + log_of(likelihood) - after)


def is_improper(law: Expression) -> bool:
    return isinstance(law, Op) and law.operator == "density" and bool(law.operands[3])


def needed(laws: Laws, factors: Iterable[Expression]) -> Laws:
    """Without the variables that no factor rests on, whose chances simply add up to 1."""
    names = set().union(*map(free, factors))
    for name, law in reversed(laws.items()):
        if name in names or is_improper(law):
            names |= free(law) | {name}
    return {name: law for name, law in laws.items() if name in names}


def separated(laws: Laws, factors: list[Expression]) -> Iterator[Cluster]:
    laws = needed(laws, factors)
    groups: list[set[str]] = []
    for names in (*map(free, factors), *(free(law) | {name} for name, law in laws.items())):
        joined, apart = set(names), []
        for group in groups:
            if group.isdisjoint(names):
                apart.append(group)
            else:
                group |= joined
                joined = group
        groups = [*apart, joined]
    for group in groups:
        yield Cluster(
            tuple(pair for pair in laws.items() if pair[0] in group),
            tuple(factor for factor in factors if not group.isdisjoint(free(factor))),
        )
