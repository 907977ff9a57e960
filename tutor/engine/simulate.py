"""Random cases drawn from a model, to set beside its exact answers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import inf
from random import Random
from typing import NamedTuple

from tutor.engine.events import CERTAIN, Event, Observation
from tutor.engine.model import Model, involves
from tutor.engine.quantities import Mean, Probability, total
from tutor.engine.weights import log_of
from tutor.errors import Unanswerable

RARE_DATA = 1 / 100  # too few cases would match such data, so they are weighted by it instead
DROPPED = -inf, 0.0


class Trials(NamedTuple):
    """Case after case: the log of its weight, and the amount to be averaged (1 for a hit)."""

    cases: Iterator[tuple[float, float]]
    effort: int = 1  # of one case, in draws
    is_weighted: bool = False


def draw_hypothesis(model: Model, random: Random) -> int:
    return random.choices(range(len(model.hypotheses)), model.distribution(()).shares())[0]


def table_trials(model: Model, asked: Probability | Mean, random: Random) -> Trials:
    is_mean = isinstance(asked, Mean)
    of, given = (CERTAIN, Event(None, asked.data)) if isinstance(asked, Mean) else _sides(asked)
    if involves(model, "factor", given.data + of.data):
        raise Unanswerable("evidence given only as a Bayes factor cannot be simulated")
    rows = range(len(model.hypotheses))
    if is_one := len(given.hypotheses or ()) == 1:  # no prior is needed
        shares = [float(row in (given.hypotheses or ())) for row in rows]
    else:
        shares = model.distribution(()).shares()
    running, weights = list(accumulate(shares)), [0.0] * len(rows)
    # Weights stand in for draws, which later draws from the same urn would have to know.
    is_apart = all(model.tests[o.test].kind == "repeatable" for o in of.data)
    is_weighted = is_apart and not is_one and model.value(total(given.data)) < RARE_DATA
    if is_weighted:
        weights, given = list(map(log_of, model.likelihoods(given.data))), Event(given.hypotheses)
    draws: Counter[str] = Counter()
    for observation in given.data + of.data:
        draws[observation.test] += observation.draws
    samplers = {test: [model.sampler(test, row, random) for row in rows] for test in draws}

    def cases() -> Iterator[tuple[float, float]]:
        while True:
            (row,) = random.choices(rows, cum_weights=running)
            drawn = {test: samplers[test][row](times) for test, times in draws.items()}
            if _happens(given, row, drawn):
                yield (
                    weights[row],
                    float(model.values[row] if is_mean else _happens(of, row, drawn)),
                )
            else:
                yield DROPPED

    return Trials(cases(), max(1, draws.total()), is_weighted)


def _sides(asked: Probability) -> tuple[Event, Event]:
    return asked.of, asked.given


def _happens(event: Event, row: int, drawn: Mapping[str, list[str]]) -> bool:
    if event.hypotheses is not None and row not in event.hypotheses:
        return False
    return all(_fits(observation, drawn[observation.test]) for observation in event.data)


def _fits(observation: Observation, unused: list[str]) -> bool:
    """Uses up its draws."""
    drawn = [unused.pop() for _ in range(observation.draws)]
    return any(
        all(sum(result in outcomes for result in drawn) == times for outcomes, times in tally)
        for tally in observation.tallies
    )
