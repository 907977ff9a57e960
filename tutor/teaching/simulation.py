"""Simulating a model, to set frequencies and averages beside its exact answer."""

from fractions import Fraction
from math import exp, inf
from random import Random

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.engine.approximate import Approximate
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event
from tutor.engine.measures import Chance, Feature
from tutor.engine.quantities import Mean, Probability
from tutor.engine.simulate import Trials, table_trials
from tutor.errors import TutorError
from tutor.messages import Message, Meter, Say, TextTable
from tutor.notation.display import decimal

MOST_CASES = 1_000_000
MAX_DRAWS = 5_000_000
USUAL_CASES, USUAL_DRAWS = 100_000, 300_000
_TOO_FEW = 30  # cases to go by
Simulated = Probability | Mean | Chance | Feature  # a `Feature` is a mean


class _Tally:
    """Weights are in units of the largest so far, since they may all be too small for floats."""

    def __init__(self) -> None:
        self.cases, self._unit = 0, -inf
        self.weight = self.amount = self._squares = 0.0

    def add(self, log_weight: float, amount: float) -> None:
        self.cases += 1
        if log_weight > self._unit:
            shrink, self._unit = exp(self._unit - log_weight), log_weight
            self.weight, self.amount = self.weight * shrink, self.amount * shrink
            self._squares *= shrink**2
        if log_weight > -inf:
            weight = exp(log_weight - self._unit)
            self.weight += weight
            self.amount += weight * amount
            self._squares += weight**2

    @property
    def worth(self) -> int:
        """In cases of equal weight: the effective sample size."""
        return round(self.weight**2 / self._squares) if self.weight else 0

    def row(self, has_hits: bool) -> tuple[str, ...]:
        hits = [f"{round(self.amount):,}"] if has_hits else []
        result = "–"
        if self.weight and abs(self.amount) < inf:
            share = self.amount / self.weight
            result = decimal(
                Fraction(round(self.amount), self.worth) if hits else Approximate(share)
            )
        return f"{self.cases:,}", f"{self.worth:,}", *hits, result


def simulation(
    names: Names, target: Simulated, cases: int | None, random: Random, meter: Meter = range
) -> list[Message]:
    """The result after 10, 100, 1,000… random cases, beside the exact value."""
    exact, trials = decimal(names.model.value(target)), _trials(names, target, random)
    most = max(1, min(MOST_CASES, MAX_DRAWS // trials.effort))
    cases = max(1, min(USUAL_CASES, USUAL_DRAWS // trials.effort)) if cases is None else cases
    if not 1 <= cases <= most:
        raise TutorError(f"I can simulate from 1 to {most:,} cases of this; pick a number between")
    is_mean = isinstance(target, Mean | Feature)
    has_hits, tally, rows, stage = not (is_mean or trials.is_weighted), _Tally(), [], 10
    for done in meter(cases):
        if done == stage:
            rows.append(tally.row(has_hits))
            stage *= 10
        tally.add(*next(trials.cases))
    rows.append(tally.row(has_hits))
    header = (
        "cases",
        "worth" if trials.is_weighted else "kept",
        *(["hits"] if has_hits else []),
        "average" if is_mean else "frequency",
    )
    footer = ("exact", *[""] * (len(header) - 2), exact)
    said: list[Message] = [
        Say(_method(names, target, trials.is_weighted)),
        TextTable(header, tuple(rows), footer),
    ]
    if tally.cases < cases:
        said.append(Say(f"Stopped after {tally.cases:,} of {cases:,} cases.", "aside"))
    elif tally.worth < min(_TOO_FEW, cases / 10):
        said.append(Say("Too few cases fit what is given for that to be trusted.", "aside"))
    return said


def _trials(names: Names, target: Simulated, random: Random) -> Trials:
    if isinstance(target, Probability | Mean):
        return table_trials(names.model, target, random)
    assert isinstance(names.model, EventModel)
    return names.model.random_cases(target, random)


def _method(names: Names, target: Simulated, is_weighted: bool) -> str:
    match target:
        case Probability(of, known):
            given, goal = names.clause(known) if any(known) else "", names.clause(of)
        case Mean(data):
            given, goal = names.clause(Event(None, data)) if data else "", f'"{names.variable()}"'
        case Chance() | Feature():
            words = ConditionNames(names)
            given = words.clause(target.given) if target.given else ""
            goal = (
                words.clause(target.of) if isinstance(target, Chance) else words.formula(target.of)
            )
    is_chance = isinstance(target, Probability | Chance)
    finish = f"count a hit when {goal}" if is_chance else f"average {goal}"
    if not is_weighted:
        return f"I draw random cases{f', keep those where {given},' if given else ''} and {finish}."
    return (
        f"Hardly any random case would match what is given: that {given}. So I weight each case "
        f'by how likely it makes that, and {finish}. "Worth" is how many matching cases would '
        "tell as much."
    )
