"""Hypotheses, observations and the events that they make. None of this has a probability yet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

Hypotheses = frozenset[int]  # by row
Outcomes = frozenset[str]
Tally = tuple[tuple[Outcomes, int], ...]

UNNAMED = ""  # the outcome that takes whatever probability the named ones leave
MAX_OBSERVATIONS = 100_000
LONGEST_ORDERED = 60


class Observation(NamedTuple):
    """Draws from one test, in any order, that came out as one of `tallies`."""

    test: str
    tallies: tuple[Tally, ...]

    @property
    def draws(self) -> int:
        tally = self.tallies[0]
        return tally[0][1] if len(tally) == 1 else sum(times for _, times in tally)

    @property
    def outcomes(self) -> Outcomes | None:
        """What every draw showed, if they all showed the same."""
        if len(self.tallies) == 1 and len(self.tallies[0]) == 1:
            return self.tallies[0][0][0]
        return None


Data = tuple[Observation, ...]


class Event(NamedTuple):
    """One of these hypotheses (None for any) is true, and this data is seen."""

    hypotheses: Hypotheses | None = None
    data: Data = ()

    def also(self, other: "Event") -> "Event":
        a, b = self.hypotheses, other.hypotheses
        return Event(b if a is None else a if b is None else a & b, self.data + other.data)


CERTAIN = Event()


def seen(test: str, outcomes: Outcomes, times: int = 1) -> Observation:
    return Observation(test, (((outcomes, times),),))


def once(test: str, outcome: str) -> Data:
    return (seen(test, frozenset([outcome])),)


def single_draw(data: Data) -> tuple[str, Outcomes] | None:
    """The test and what it showed, if the data is just one draw."""
    if len(data) != 1 or data[0].draws != 1:
        return None
    test, tallies = data[0]
    return test, frozenset().union(*(tally[0][0] for tally in tallies))


def narrowed(data: Data, draw: Data) -> list[Data]:
    """The data with this draw taken to be one of its own: once for each that it could be."""
    test, outcomes = single_draw(draw) or ("", frozenset())
    return [
        (*data[:at], seen(test, outcomes & earlier[1]), *data[at + 1 :])
        for at, observation in enumerate(data)
        if (earlier := single_draw((observation,))) and earlier[0] == test
    ]


def grouped(repeats: Mapping[Observation, int], last: Observation) -> Data:
    """A long sequence with equal observations together and the last one still last."""
    data: list[Observation] = []
    for observation, times in repeats.items():
        before_last = times - 1 if observation == last else times
        if observation.outcomes is None:
            data += [observation] * before_last
        elif before_last:
            draws = observation.draws * before_last
            data.append(seen(observation.test, observation.outcomes, draws))
    return (*data, last)


def sequence(observations: Iterable[Observation]) -> Data:
    """Order never changes a probability, so only short sequences keep theirs."""
    data = tuple(observations)
    return data if len(data) <= LONGEST_ORDERED else grouped(Counter(data), data[-1])


@lru_cache(maxsize=64)  # every row asks, and 100,000 draws take 50 ms
def orders(tally: Tally) -> int:
    """The multinomial coefficient: in how many orders these counts can come."""
    ways, drawn = 1, 0
    for _, times in tally:
        drawn += times
        ways *= comb(drawn, times)
    return ways


def coefficient(data: Data) -> int:
    """The binomial coefficient in the likelihood of counts; 1 for a sequence."""
    return prod(orders(o.tallies[0]) for o in data if len(o.tallies) == 1)


def results(data: Data) -> Counter[Observation]:
    """Each single result in the data, with how often it was seen; empty for a range of counts."""
    found: Counter[Observation] = Counter()
    if all(len(observation.tallies) == 1 for observation in data):
        for test, (tally,) in data:
            for outcomes, times in tally:
                found[seen(test, outcomes)] += times
    return found


def in_usual_order(data: Data) -> Data:
    """The same evidence in one fixed form, unless it holds a range of counts."""
    each = sorted(
        results(data).items(), key=lambda pair: (pair[0].test, sorted(pair[0].outcomes or ()))
    )
    return tuple(seen(test, tally[0][0], times) for (test, (tally,)), times in each) or data


def starting_with(data: Data, first: Data) -> Data | None:
    """The same evidence with `first` seen first; None if that is no part of it."""
    whole, part = results(data), results(first)
    if not part or part - whole:
        return None
    rest = (seen(test, tally[0][0], times) for (test, (tally,)), times in (whole - part).items())
    return (*first, *rest)
