"""The likelihood and Bayes numerator columns for some data, in weights, which makes them quick."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property, reduce
from itertools import pairwise
from math import lcm, perm, prod
from operator import add, mul
from typing import TypeVar

from tutor.engine.distribution import over_one_denominator
from tutor.engine.events import Data, Observation, Outcomes, Tally, orders
from tutor.engine.floating import Weight, floating, ratio
from tutor.engine.model import Test
from tutor.engine.models.table.precision import NamedColumns, check_terms
from tutor.errors import Unanswerable

MAX_URN_TERMS = 20_000
MOST_KEPT = 200  # columns of each kind
MOST_CELLS_KEPT = 100_000
NO_PRIOR = (
    "this needs a prior, and the model has none; add one, or ask for a likelihood "
    "or a Bayes factor between two hypotheses"
)
_AT_ONCE = 50  # factors of a factorial that are multiplied before they are rounded
T = TypeVar("T")


@dataclass
class Column:
    """One number a hypothesis, as weights over a shared denominator: no gcd until it is read."""

    weights: Sequence[Weight]
    denominator: int = 1

    def at(self, row: int) -> Fraction:
        return ratio(self.weights[row], self.denominator)

    @cached_property
    def total(self) -> Weight:
        return sum(self.weights)


class Updater:
    """Keeps the columns that it has lately worked out, since a table reads each many times.

    Its weights are whole numbers, unless it is given `digits` to round them to.
    """

    def __init__(
        self,
        size: int,
        prior: Sequence[Fraction] | None,
        tests: Mapping[str, Test],
        cells: Mapping[str, NamedColumns],
        digits: Context | None = None,
    ) -> None:
        self._size, self._given_prior, self._tests, self._cells = size, prior, tests, cells
        self._digits = digits
        self._likelihoods: dict[Data, Column] = {}
        self._numerators: dict[Data, Column] = {}
        self._singles: dict[tuple[str, Outcomes], Column] = {}
        self._powers: dict[tuple[str, Outcomes, int], Column] = {}

    def likelihoods(self, data: Data) -> Column:
        """P(data | H) for every H. Tests are independent given the hypothesis."""
        if (found := self._likelihoods.get(data)) is None:
            by_test: dict[str, list[Observation]] = {}
            for observation in data:
                by_test.setdefault(observation.test, []).append(observation)
            columns = [self._of_test(name, observations) for name, observations in by_test.items()]
            found = reduce(_times, columns) if columns else Column([self._weight(1)] * self._size)
            self._keep(self._likelihoods, data, found)
        return found

    def numerators(self, data: Data) -> Column:
        """P(H and data) for every H."""
        if not data:
            return self._prior
        if (found := self._numerators.get(data)) is None:
            start = self._numerators.get(data[:-1])
            if start and self._tests[data[-1].test].kind == "repeatable":
                found = _times(start, self.likelihoods(data[-1:]))  # the last update is the prior
            else:
                found = _times(self._prior, self.likelihoods(data))
            self._keep(self._numerators, data, found)
        return found

    @cached_property
    def _prior(self) -> Column:
        if self._given_prior is None:
            raise Unanswerable(NO_PRIOR)
        return self._column(self._given_prior)

    def _weight(self, n: int) -> Weight:
        return floating(n, self._digits) if self._digits else n

    def _column(self, values: Sequence[Fraction]) -> Column:
        if self._digits:
            return Column([floating(x, self._digits) for x in values])
        return Column(*over_one_denominator(values))

    def _keep(self, kept: dict[T, Column], name: T, column: Column) -> None:
        if len(kept) >= min(MOST_KEPT, MOST_CELLS_KEPT // self._size):
            del kept[next(iter(kept))]
        kept[name] = column

    def _of_test(self, name: str, observations: Sequence[Observation]) -> Column:
        kind = self._tests[name].kind
        if kind == "joint" and sum(observation.draws for observation in observations) > 1:
            raise Unanswerable(
                "a table of joint probabilities or counts describes one observation, which "
                "cannot be repeated; write the model with `prior` and `likelihood`"
            )
        if kind == "urn":
            return self._without_replacement(self._cells[name], observations)
        return self._independent(name, observations)

    def _independent(self, test: str, observations: Sequence[Observation]) -> Column:
        """Equal outcomes are gathered first, so each costs one power however often it was seen."""
        ways = 1
        repeats: dict[Outcomes, int] = {}
        columns = []
        for _, tallies in observations:
            if len(tallies) > 1:
                counts = zip(tallies, _orders_of_each(tallies), strict=True)
                columns.append(_added(self._tallied(test, *count) for count in counts))
                continue
            ways *= orders(tallies[0])
            for outcomes, times in tallies[0]:
                repeats[outcomes] = repeats.get(outcomes, 0) + times
        if repeats:
            columns.append(self._tallied(test, tuple(repeats.items()), ways))
        return reduce(_times, columns)

    def _tallied(self, test: str, tally: Tally, ways: int) -> Column:
        powers = reduce(_times, (self._power(test, *run) for run in tally))
        if ways == 1:
            return powers
        scale = self._weight(ways)
        return Column([scale * weight for weight in powers.weights], powers.denominator)

    def _chances(self, test: str, outcomes: Outcomes) -> Column:
        if (found := self._singles.get((test, outcomes))) is None:
            found = _added(self._column(self._cells[test][outcome]) for outcome in sorted(outcomes))
            self._keep(self._singles, (test, outcomes), found)
        return found

    def _power(self, test: str, outcomes: Outcomes, times: int) -> Column:
        """A search, or a range of counts, asks for one power after another."""
        once = self._chances(test, outcomes)
        if times == 1:
            return once
        if last := self._powers.get((test, outcomes, times - 1)):
            found = _times(last, once)
        else:
            found = Column([weight**times for weight in once.weights], once.denominator**times)
        self._keep(self._powers, (test, outcomes, times), found)
        return found

    def _without_replacement(
        self, urn: NamedColumns, observations: Sequence[Observation]
    ) -> Column:
        """Every order of the same draws is equally likely, so count the orders of each."""
        draws = sum(observation.draws for observation in observations)
        contents = list(zip(*([x.numerator for x in c] for c in urn.values()), strict=True))
        sizes = list(map(sum, contents))
        if draws > min(sizes):
            raise Unanswerable(f"{draws} draws are more than one of the urns holds; draw fewer")
        hands = _hands(list(urn), observations)
        arranged: Callable[[int, int], Weight] = perm
        if digits := self._digits:
            check_terms(self._size, len(hands))
            taken = {
                (n, k) for hand in hands for c in contents for n, k in zip(c, hand, strict=True)
            }
            arranged = _rounded_perm(taken | {(size, draws) for size in sizes}, digits)
        weighed = [(hand, self._weight(ways)) for hand, ways in hands.items()]
        fitting = [
            sum(reduce(mul, map(arranged, counts, hand), ways) for hand, ways in weighed)
            for counts in contents
        ]
        if digits:
            pairs = zip(fitting, sizes, strict=True)
            one = floating(1, digits)
            return Column([one.over(arranged(n, draws)) * w for w, n in pairs])
        every = {size: perm(size, draws) for size in set(sizes)}
        common = lcm(*every.values())
        return Column(
            [w * (common // every[n]) for w, n in zip(fitting, sizes, strict=True)], common
        )


def _added(columns: Iterable[Column]) -> Column:
    return reduce(_plus, columns)


def _plus(a: Column, b: Column) -> Column:
    common = lcm(a.denominator, b.denominator)
    return Column(list(map(add, _scaled_to(common, a), _scaled_to(common, b))), common)


def _scaled_to(denominator: int, column: Column) -> Sequence[Weight]:
    scale = denominator // column.denominator
    return column.weights if scale == 1 else [weight * scale for weight in column.weights]


def _times(a: Column, b: Column) -> Column:
    return Column(list(map(mul, a.weights, b.weights)), a.denominator * b.denominator)


def _orders_of_each(tallies: Sequence[Tally]) -> Iterator[int]:
    """For tallies of as many draws, each from the last, which is far quicker than afresh."""
    yield (ways := orders(tallies[0]))
    for before, after in pairwise(Counter(dict(tally)) for tally in tallies):
        fewer = prod(perm(before[outcomes], n) for outcomes, n in (before - after).items())
        more = prod(perm(after[outcomes], n) for outcomes, n in (after - before).items())
        yield (ways := ways * fewer // more)


def _rounded_perm(wanted: set[tuple[int, int]], digits: Context) -> Callable[[int, int], Weight]:
    """`perm` for these pairs, as one factorial over another, less factors that no pair needs."""
    longest = max(k for _, k in wanted)
    ends = sorted({end for n, k in wanted if k <= n for end in (n - k, n)})
    factorials = {ends[0]: (running := floating(1, digits))}
    for low, high in pairwise(ends):
        for top in range(high, low, -_AT_ONCE) if high - low <= longest else ():
            running *= perm(top, min(_AT_ONCE, top - low))
        factorials[high] = running
    inverses = {n: factorials[ends[0]].over(x) for n, x in factorials.items()}
    found = {(n, k): factorials[n] * inverses[n - k] for n, k in wanted if k <= n}
    return lambda n, k: found.get((n, k), 0)


def _hands(names: list[str], observations: Sequence[Observation]) -> Counter[tuple[int, ...]]:
    """For each count of outcomes that fits the observations, how many sequences give it."""
    hands = Counter({(0,) * len(names): 1})
    work = 0
    for observation in observations:
        after: Counter[tuple[int, ...]] = Counter()
        for tally in observation.tallies:
            partial = Counter({hand: ways * orders(tally) for hand, ways in hands.items()})
            for outcomes, times in tally:
                places = [names.index(outcome) for outcome in outcomes]
                steps, size = (1, times) if len(places) == 1 else (times, 1)
                for _ in range(steps):
                    if (work := work + len(partial)) > MAX_URN_TERMS:
                        raise Unanswerable(
                            f"these draws can come in over {MAX_URN_TERMS:,} mixtures; name each "
                            "outcome that was drawn, or draw fewer"
                        )
                    partial = _drawn(partial, places, size)
            after.update(partial)
        hands = after
    return hands


def _drawn(
    hands: Counter[tuple[int, ...]], places: list[int], times: int
) -> Counter[tuple[int, ...]]:
    after: Counter[tuple[int, ...]] = Counter()
    for hand, ways in hands.items():
        for i in places:
            after[(*hand[:i], hand[i] + times, *hand[i + 1 :])] += ways
    return after
