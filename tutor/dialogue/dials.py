"""The numbers of a model that a slider can move, and where each can stop."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from tutor.dialogue.explore import Explorer
from tutor.engine.event_model import EventModel
from tutor.engine.update import MOST_ROWS
from tutor.errors import TutorError
from tutor.notation.display import exact, magnitude
from tutor.notation.grammar import parse

MOST_DIALS = 8
_MOST_TRIED = 16
_MOST_HYPOTHESES = 4  # whose priors and likelihoods each get one


class Dial(NamedTuple):
    name: str  # as it is typed before `=`
    stops: list[Fraction]
    at: int


def dials_of(explorer: Explorer) -> list[Dial]:
    """Those that move what is shown: the author's values, or else the model's own chances."""
    for numbers in (_values(explorer), _chances(explorer)):
        dials = (_dial(*number) for number in islice(numbers, _MOST_TRIED))
        if found := list(islice((d for d in dials if _moves(explorer, d)), MOST_DIALS)):
            return found
    return []


def stops_around(x: Fraction, is_chance: bool) -> list[Fraction]:
    """Round numbers. A chance near 0 or 1 gets finer ones there, down past its own size."""
    if is_chance:
        gap = min(x, 1 - x)
        powers = range(max(magnitude(gap) - 1, -12), -2) if 0 < gap < Fraction(1, 20) else ()
        tail = [digit * Fraction(10) ** power for power in powers for digit in (1, 2, 3, 5, 7)]
        ends = tail if x < Fraction(1, 2) else [1 - small for small in tail]
        return sorted({x, *ends, *(Fraction(n, 100) for n in range(1, 100))})
    size = abs(x) or Fraction(1)
    step = Fraction(10) ** (magnitude(3 * size) - 1)
    step = max(step, Fraction(1)) if x.denominator == 1 else step
    last = max(int(3 * size / step), 10)
    return sorted({x, *(n * step for n in range(1 if x > 0 else -last, last + 1))})


def _dial(name: str, x: Fraction, is_chance: bool) -> Dial:
    stops = stops_around(x, is_chance)
    return Dial(name, stops, stops.index(x))


def _values(explorer: Explorer) -> Iterator[tuple[str, Fraction, bool]]:
    """One that is worked out from others follows them."""
    written = explorer.question.values
    for name, x in explorer.scope.values.items():
        first = written.by_name.get(name)
        is_free = name in written.literals or name in written.drawn
        if is_free and isinstance(x, Fraction) and isinstance(first, Fraction):
            yield name, x, 0 < first < 1 and 0 <= x <= 1 and name not in written.odds


def _chances(explorer: Explorer) -> Iterator[tuple[str, Fraction, bool]]:
    for query in _queries(explorer):
        with suppress(TutorError):
            yield query, explorer.scope.number(parse(query)), True


def _queries(explorer: Explorer) -> list[str]:
    model = explorer.scope.model
    if isinstance(model, EventModel):
        return [f"P({name})" for name in model.names if model.is_event(name)]
    priors = [f"P({model.hypotheses[0]})"]  # the others keep their proportions
    if len(model.hypotheses) > _MOST_HYPOTHESES:
        return priors if len(model.hypotheses) <= MOST_ROWS else []
    seen = explorer.subject.seen if explorer.subject else ()
    outcomes = dict.fromkeys(min(each.tallies[0][0][0]) for each in seen)
    return [*priors, *(f"P({o} | {name})" for o in outcomes for name in model.hypotheses)]


def _moves(explorer: Explorer, dial: Dial) -> bool:
    """The last query is about rows of the table, so a dial must leave those as they are."""
    model, before = explorer.scope.model, explorer.view()
    for x in dial.stops[max(dial.at - 1, 0) : dial.at + 2]:
        if x != dial.stops[dial.at]:
            with suppress(TutorError):
                (trial := explorer.copy()).change(dial.name, exact(x))
                has_rows = isinstance(model, EventModel) or (
                    trial.scope.model.hypotheses == model.hypotheses
                )
                return has_rows and trial.view() != before
    return False
