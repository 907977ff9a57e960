"""A table's posterior and predictions as floats, for those who need no exact fractions."""

from fractions import Fraction
from functools import cached_property
from math import exp, inf, log
from operator import mul

from tutor.engine.events import MAX_OBSERVATIONS, Data, Outcomes, seen
from tutor.engine.model import Model
from tutor.engine.quantities import total


class FloatUpdater:
    """Independent results add their logarithms. All else is worked by the model, and rounded."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._cells: dict[tuple[str, Outcomes], tuple[list[float], list[float]]] = {}

    def posterior(self, data: Data) -> list[float]:
        if repeats := self._repeats(data):
            logs = self._log_prior
            for result, times in repeats.items():
                logs = [a + times * b for a, b in zip(logs, self._chances(result)[1], strict=True)]
            if (top := max(logs)) > -inf:
                whole = sum(weights := [exp(x - top) for x in logs])
                return [weight / whole for weight in weights]
        return self._model.distribution(data).shares()

    def prediction(self, outcome: Data, data: Data, posterior: list[float]) -> float:
        match list(self._repeats(outcome).items()):
            case [(result, 1)]:
                return float(sum(map(mul, posterior, self._chances(result)[0])))
        return float(self._model.value(total(outcome, data)))

    def _repeats(self, data: Data) -> dict[tuple[str, Outcomes], int]:
        """How often each result was seen; empty unless all are independent and known."""
        found: dict[tuple[str, Outcomes], int] = {}
        for test, tallies in data:
            if len(tallies) > 1 or self._model.tests[test].kind != "repeatable":
                return {}
            for outcomes, times in tallies[0]:
                found[test, outcomes] = found.get((test, outcomes), 0) + times
        return found if sum(found.values()) <= MAX_OBSERVATIONS else {}

    def _chances(self, result: tuple[str, Outcomes]) -> tuple[list[float], list[float]]:
        """Of one result under each hypothesis, and their logarithms."""
        if (found := self._cells.get(result)) is None:
            chances = self._model.likelihoods((seen(*result),))
            found = self._cells[result] = list(map(float, chances)), list(map(_log, chances))
        return found

    @cached_property
    def _log_prior(self) -> list[float]:
        prior = self._model.distribution(())
        return [_log(prior.at(row)) for row in range(len(self._model.hypotheses))]


def _log(x: Fraction) -> float:
    """Even of one that is too small for a float."""
    if (near := float(x)) > 1e-300:
        return log(near)
    return log(x.numerator) - log(x.denominator) if x else -inf
