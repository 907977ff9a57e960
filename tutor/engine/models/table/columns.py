"""The likelihood and Bayes numerator columns for some data, in weights, which makes them quick."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from math import lcm, perm, prod
from operator import add, mul
from typing import TypeVar

from tutor.effort import multiplying, reducing, spend
from tutor.engine.distribution import over_one_denominator
from tutor.engine.events import Data, Observation, Outcomes, Tally, orders
from tutor.engine.floating import Weight, floating, ratio, weight_bits
from tutor.engine.models.table.precision import (
    NamedColumns,
    TableNumbers,
    check_terms,
    urn_contents,
)
from tutor.errors import Unanswerable

MAX_URN_TERMS = 20_000
MOST_KEPT = 200  # columns of each kind
MOST_BYTES_KEPT = 10_000_000  # in those, unless two are larger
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
        spend(len(self.weights) * self.adding)
        return sum(self.weights)

    @property
    def length(self) -> int:
        """Of a typical weight, in bits."""
        return max(weight_bits(self.weights[0]), self.denominator.bit_length())

    @property
    def adding(self) -> float:
        """What it costs to add one weight."""
        return multiplying(self.length, 1) + (0 if isinstance(self.weights[0], int) else 1)

    def scaled(self, scale: Weight) -> Sequence[Weight]:
        spend(len(self.weights) * multiplying(self.length, weight_bits(scale)))
        return [scale * weight for weight in self.weights]


class Updater:
    """Keeps the columns that it has lately worked out, since a table reads each many times.

    Its weights are whole numbers, unless it is given `digits` to round them to.
    """

    def __init__(self, table: TableNumbers, digits: Context | None = None) -> None:
        self._size, self._given_prior, self._tests, self._cells = self._table = table
        self._digits = digits
        self._likelihoods: dict[Data, Column] = {}
        self._numerators: dict[Data, Column] = {}
        self._singles: dict[tuple[str, Outcomes], Column] = {}
        self._powers: dict[tuple[str, Outcomes, int], Column] = {}
        self._orders = lru_cache(MOST_KEPT)(_ways)  # so that each is paid for once

    def with_prior(self, prior: Sequence[Fraction]) -> "Updater":
        """One that shares its likelihoods."""
        other = Updater(self._table._replace(prior=prior), self._digits)
        other._likelihoods, other._singles = self._likelihoods, self._singles
        return other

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
            elif self._is_level:
                weights, denominator = (
                    (column := self.likelihoods(data)).weights,
                    column.denominator,
                )
                found = Column(weights, denominator * self._size)
            else:
                found = _times(self._prior, self.likelihoods(data))
            self._keep(self._numerators, data, found)
        return found

    @cached_property
    def _prior(self) -> Column:
        if self._given_prior is None:
            raise Unanswerable(NO_PRIOR)
        return self._column(self._given_prior)

    @cached_property
    def _is_level(self) -> bool:
        """Whether the numerators can share the likelihoods' weights, which halves a long search."""
        return self._prior.denominator == self._size and set(self._prior.weights) == {1}

    def _weight(self, n: int) -> Weight:
        return floating(n, self._digits) if self._digits else n

    def _column(self, values: Sequence[Fraction]) -> Column:
        if self._digits:
            spend(4 * len(values))
            return Column([floating(x, self._digits) for x in values])
        return Column(*over_one_denominator(values))

    def _keep(self, kept: dict[T, Column], name: T, column: Column) -> None:
        room = MOST_BYTES_KEPT // (self._size * (100 + column.length // 8))
        while len(kept) >= min(MOST_KEPT, max(room, 2)):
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
            ways *= self._orders(tallies[0])
            for outcomes, times in tallies[0]:
                repeats[outcomes] = repeats.get(outcomes, 0) + times
        if repeats:
            columns.append(self._tallied(test, tuple(repeats.items()), ways))
        return reduce(_times, columns)

    def _tallied(self, test: str, tally: Tally, ways: int) -> Column:
        powers = reduce(_times, (self._power(test, *run) for run in tally))
        if ways == 1:
            return powers
        return Column(powers.scaled(self._weight(ways)), powers.denominator)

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
            size = once.length if self._digits else once.length * times / 2
            squarings = times.bit_length() / 2 if self._digits else 1
            spend(self._size * (0.2 + squarings * multiplying(size, size)))
            found = Column([weight**times for weight in once.weights], once.denominator**times)
        self._keep(self._powers, (test, outcomes, times), found)
        return found

    def _without_replacement(
        self, urn: NamedColumns, observations: Sequence[Observation]
    ) -> Column:
        """Every order of the same draws is equally likely, so count the orders of each."""
        draws = sum(observation.draws for observation in observations)
        contents = urn_contents(urn)
        sizes = list(map(sum, contents))
        if draws > min(sizes):
            raise Unanswerable(f"{draws} draws are more than one of the urns holds; draw fewer")
        hands = _hands(list(urn), observations)
        drawn = [i for i in range(len(urn)) if any(hand[i] for hand in hands)]
        arranged: Callable[[int, int], Weight] = perm
        size = draws * max(sizes).bit_length()
        if digits := self._digits:
            check_terms(self._size, len(hands))
            size = weight_bits(one := floating(1, digits))
        spend(self._size * (len(hands) * len(drawn) + 2) * (1 + multiplying(size, size)))
        if digits:
            runs = [{hand[i] for hand in hands} for i in drawn]
            taken = [({c[i] for c in contents}, ks) for i, ks in zip(drawn, runs, strict=True)]
            arranged = _rounded_perm([*taken, (set(sizes), {draws})], digits)
        weighed = [
            ([(i, hand[i]) for i in drawn if hand[i]], self._weight(ways))
            for hand, ways in hands.items()
        ]
        fitting = [
            reduce(
                add, (prod((arranged(c[i], k) for i, k in hand), start=w) for hand, w in weighed)
            )
            for c in contents
        ]
        if digits:
            spend(5 * self._size)
            pairs = zip(fitting, sizes, strict=True)
            return Column([one.over(arranged(n, draws)) * w for w, n in pairs])
        every = {size: Fraction(1, perm(size, draws)) for size in set(sizes)}
        scales, common = over_one_denominator([every[n] for n in sizes])
        spend(2 * self._size * multiplying(common.bit_length(), size))
        return Column(list(map(mul, fitting, scales)), common)


def _added(columns: Iterable[Column]) -> Column:
    return reduce(_plus, columns)


def _plus(a: Column, b: Column) -> Column:
    spend(len(a.weights) * a.adding + reducing(a.length, b.length) / 4)
    common = lcm(a.denominator, b.denominator)
    return Column(list(map(add, _scaled_to(common, a), _scaled_to(common, b))), common)


def _scaled_to(denominator: int, column: Column) -> Sequence[Weight]:
    scale = denominator // column.denominator
    return column.weights if scale == 1 else column.scaled(scale)


def _times(a: Column, b: Column) -> Column:
    spend(3 + len(a.weights) * multiplying(a.length, b.length))
    return Column(list(map(mul, a.weights, b.weights)), a.denominator * b.denominator)


def _ways(tally: Tally) -> int:
    size = (ways := orders(tally)).bit_length()
    spend(1 + 1e-5 * size * size)
    return ways


def _orders_of_each(tallies: Sequence[Tally]) -> Iterator[int]:
    """For tallies of as many draws, each from the last, which is far quicker than afresh."""
    yield (ways := _ways(tallies[0]))
    for before, after in pairwise(Counter(dict(tally)) for tally in tallies):
        spend(30 + ways.bit_length() / 500)
        fewer = prod(perm(before[outcomes], n) for outcomes, n in (before - after).items())
        more = prod(perm(after[outcomes], n) for outcomes, n in (after - before).items())
        yield (ways := ways * fewer // more)


def _rounded_perm(
    wanted: Sequence[tuple[set[int], set[int]]], digits: Context
) -> Callable[[int, int], Weight]:
    """`perm` for any n and k from one pair of sets, as one factorial over another.

    Factors that no pair needs are left out.
    """
    longest = max(max(ks) for _, ks in wanted)
    ends = sorted({n - k for ns, ks in wanted for k in (0, *ks) for n in ns if k <= n})
    factorials = {ends[0]: (running := floating(1, digits))}
    each = multiplying(size := weight_bits(running), size)
    for low, high in pairwise(ends):
        tops = range(high, low, -_AT_ONCE) if high - low <= longest else ()
        spend(6 + 2 * each + len(tops) * (each + min(high - low, _AT_ONCE) / 4))
        for top in tops:
            running *= perm(top, min(_AT_ONCE, top - low))
        factorials[high] = running
    inverses = {n: factorials[ends[0]].over(x) for n, x in factorials.items()}

    @lru_cache(maxsize=MAX_URN_TERMS)  # a kind of which every hypothesis holds as many
    def arranged(n: int, k: int) -> Weight:
        return factorials[n] * inverses[n - k] if k <= n else 0

    return arranged


def _hands(names: list[str], observations: Sequence[Observation]) -> Counter[tuple[int, ...]]:
    """For each count of outcomes that fits the observations, how many sequences give it."""
    hands = Counter({(0,) * len(names): 1})
    work = 0
    for observation in observations:
        after: Counter[tuple[int, ...]] = Counter()
        for tally, ordered in zip(
            observation.tallies, _orders_of_each(observation.tallies), strict=True
        ):
            partial = Counter({hand: ways * ordered for hand, ways in hands.items()})
            for outcomes, times in tally:
                places = [names.index(outcome) for outcome in outcomes]
                steps, size = (1, times) if len(places) == 1 else (times, 1)
                for _ in range(steps):
                    if (work := work + len(partial)) > MAX_URN_TERMS:
                        raise Unanswerable(
                            f"these draws can come in over {MAX_URN_TERMS:,} mixtures; name each "
                            "outcome that was drawn, or draw fewer"
                        )
                    spend(3 + len(partial) * len(places) * (1 + len(names) / 50))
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
