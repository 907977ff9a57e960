"""Random cases drawn from a model, to set beside its exact answers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from random import Random

from tutor.engine.events import Event, Observation
from tutor.engine.model import Model, involves
from tutor.engine.quantities import Probability
from tutor.errors import Unanswerable


def draw_hypothesis(model: Model, random: Random) -> int:
    return random.choices(range(len(model.hypotheses)), model.distribution(()).shares())[0]


def trials(model: Model, asked: Probability, random: Random) -> Iterator[bool | None]:
    """For case after case: whether the event happened, or None if the condition did not."""
    of, given = asked.of, asked.given
    if involves(model, "factor", given.data + of.data):
        raise Unanswerable("evidence given only as a Bayes factor cannot be simulated")
    draws: Counter[str] = Counter()
    for observation in given.data + of.data:
        draws[observation.test] += observation.draws
    rows = range(len(model.hypotheses))
    if given.hypotheses and len(given.hypotheses) == 1:  # no prior is needed
        shares = [float(row in given.hypotheses) for row in rows]
    else:
        shares = model.distribution(()).shares()
    running = list(accumulate(shares))
    samplers = {test: [model.sampler(test, row, random) for row in rows] for test in draws}
    while True:
        (row,) = random.choices(rows, cum_weights=running)
        drawn = {test: samplers[test][row](times) for test, times in draws.items()}
        yield _happens(of, row, drawn) if _happens(given, row, drawn) else None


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
