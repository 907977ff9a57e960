"""The likelihood and Bayes numerator columns for some data, in integers, which makes them quick."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import lcm, perm, prod
from operator import mul
from typing import NamedTuple

from tutor.engine.distribution import over_one_denominator
from tutor.engine.events import MAX_OBSERVATIONS, Data, Observation, Outcomes, Tally, orders
from tutor.engine.model import Test
from tutor.errors import Unanswerable

MAX_EXACT_BITS = 500_000  # in one number
MAX_COLUMN_BITS = 60_000_000
MAX_URN_TERMS = 20_000
MOST_KEPT = 200  # columns of each kind
NO_PRIOR = (
    "this needs a prior, and the model has none; add one, or ask for a likelihood "
    "or a Bayes factor between two hypotheses"
)
_TOO_LARGE = "this is too large to work out exactly; use fewer observations or hypotheses"

# By outcome and then by row: likelihoods, or the counts in an urn, or likelihoods up to scale.
NamedColumns = Mapping[str, Sequence[Fraction]]


class Column(NamedTuple):
    """One number a hypothesis, as integers over a shared denominator: no gcd until it is read."""

    weights: Sequence[int]
    denominator: int

    def at(self, row: int) -> Fraction:
        return Fraction(self.weights[row], self.denominator)


Columns = Mapping[str, Column]  # by outcome


class Updater:
    """Keeps the columns that it has lately worked out, since a table reads each many times."""

    def __init__(
        self,
        size: int,
        prior: Sequence[Fraction] | None,
        tests: Mapping[str, Test],
        cells: Mapping[str, NamedColumns],
    ) -> None:
        self._size, self._tests = size, tests
        self._prior = None if prior is None else Column(*over_one_denominator(prior))
        self._columns = {
            test: {o: Column(*over_one_denominator(row)) for o, row in outcomes.items()}
            for test, outcomes in cells.items()
        }
        self._likelihoods: dict[Data, Column] = {}
        self._numerators: dict[Data, Column] = {}

    def likelihoods(self, data: Data) -> Column:
        """P(data | H) for every H. Tests are independent given the hypothesis."""
        if (found := self._likelihoods.get(data)) is None:
            self.check_size(data)
            by_test: dict[str, list[Observation]] = {}
            for observation in data:
                by_test.setdefault(observation.test, []).append(observation)
            columns = [self._of_test(name, observations) for name, observations in by_test.items()]
            found = reduce(_times, columns) if columns else Column([1] * self._size, 1)
            _keep(self._likelihoods, data, found)
        return found

    def numerators(self, data: Data) -> Column:
        """P(H and data) for every H."""
        if self._prior is None:
            raise Unanswerable(NO_PRIOR)
        if not data:
            return self._prior
        if (found := self._numerators.get(data)) is None:
            start = self._numerators.get(data[:-1])
            if start and self._tests[data[-1].test].kind == "repeatable":
                self.check_size(data)
                found = _times(start, self.likelihoods(data[-1:]))  # the last update is the prior
            else:
                found = _times(self._prior, self.likelihoods(data))
            _keep(self._numerators, data, found)
        return found

    @cached_property
    def _bits(self) -> dict[str, int]:
        """How much one draw of each test adds to the size of a likelihood."""
        return {
            name: max(max(c.denominator, *c.weights) for c in columns.values()).bit_length()
            for name, columns in self._columns.items()
        }

    def check_size(self, data: Data) -> None:
        """Refuse at once what would take minutes."""
        draws = bits = work = 0
        for observation in data:
            draws += (times := observation.draws)
            bits += (size := times * self._bits[observation.test])
            work += size * len(observation.tallies)
        if draws > MAX_OBSERVATIONS:
            raise Unanswerable(f"more than {MAX_OBSERVATIONS:,} observations; use fewer")
        if bits > MAX_EXACT_BITS or work * self._size > MAX_COLUMN_BITS:
            raise Unanswerable(_TOO_LARGE)

    def _of_test(self, name: str, observations: Sequence[Observation]) -> Column:
        kind = self._tests[name].kind
        if kind == "joint" and sum(observation.draws for observation in observations) > 1:
            raise Unanswerable(
                "a table of joint probabilities or counts describes one observation, which "
                "cannot be repeated; write the model with `prior` and `likelihood`"
            )
        if kind == "urn":
            return _without_replacement(self._columns[name], observations)
        return _independent(self._columns[name], observations)


def _keep(kept: dict[Data, Column], data: Data, column: Column) -> None:
    if len(kept) >= MOST_KEPT:
        kept.clear()
    kept[data] = column


def _added(columns: Sequence[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]
    denominator = lcm(*(c.denominator for c in columns))
    scaled = ([w * (denominator // c.denominator) for w in c.weights] for c in columns)
    return Column([sum(row) for row in zip(*scaled, strict=True)], denominator)


def _times(a: Column, b: Column) -> Column:
    return Column(list(map(mul, a.weights, b.weights)), a.denominator * b.denominator)


def _independent(test: Columns, observations: Sequence[Observation]) -> Column:
    """Equal outcomes are gathered first, so each costs one power however often it was seen."""
    ways = 1
    repeats: dict[Outcomes, int] = {}
    ranges = []
    for observation in observations:
        if len(observation.tallies) > 1:
            ranges.append(_added([_tallied(test, t, orders(t)) for t in observation.tallies]))
            continue
        ways *= orders(observation.tallies[0])
        for outcomes, times in observation.tallies[0]:
            repeats[outcomes] = repeats.get(outcomes, 0) + times
    return reduce(
        _times, [*ranges, _tallied(test, tuple(repeats.items()), ways)] if repeats else ranges
    )


def _tallied(test: Columns, tally: Tally, ways: int) -> Column:
    chances = ((_added([test[outcome] for outcome in outcomes]), n) for outcomes, n in tally)
    powers = reduce(_times, (_power(chance, times) for chance, times in chances))
    return powers if ways == 1 else Column([ways * w for w in powers.weights], powers.denominator)


def _power(chance: Column, times: int) -> Column:
    if times == 1:
        return chance
    return Column([weight**times for weight in chance.weights], chance.denominator**times)


def _without_replacement(test: Columns, observations: Sequence[Observation]) -> Column:
    """Every order of the same draws is equally likely, so count the orders of each."""
    draws = sum(observation.draws for observation in observations)
    contents = list(zip(*(c.weights for c in test.values()), strict=True))
    if draws > min(map(sum, contents)):
        raise Unanswerable(f"{draws} draws are more than one of the urns holds; draw fewer")
    hands = _hands(list(test), observations)
    return _added(
        [
            Column(
                [
                    sum(ways * prod(map(perm, urn, hand)) for hand, ways in hands.items())
                    if sum(urn) == size
                    else 0
                    for urn in contents
                ],
                perm(size, draws),
            )
            for size in set(map(sum, contents))
        ]
    )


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
                        raise Unanswerable(_TOO_LARGE)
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
