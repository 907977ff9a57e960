"""How each event changes the tallies. Launch reads only these, however long the history is."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, TypeVar, assert_never, cast

from tutor.progress.records import (
    RIGHT,
    Answer,
    AnyTally,
    Card,
    Day,
    Forecast,
    HistoryEvent,
    LastGo,
    PartOutcome,
    Review,
    Slip,
    WeakSpot,
    key_of,
)
from tutor.progress.schedule import SKIPPED_WAIT, reviewed

RIGHT_TO_MEND = 2
LEEWAY = 1  # days: travel and time zones can put an honest date this far ahead
_T = TypeVar("_T", bound=AnyTally)
_E = TypeVar("_E", bound=HistoryEvent)
Tallies = dict[tuple[type[AnyTally], tuple[Any, ...]], AnyTally]
Current = Callable[[Any], Any]  # given a blank tally, the one that is held under its key


def brier(said: float, happened: bool | int) -> float:
    return (said - happened) ** 2


def changes(event: HistoryEvent, current: Current) -> Iterator[AnyTally]:
    match event:
        case Review():
            yield reviewed(current(Card(event.bank, event.question)), event)
        case Answer():
            day: Day = current(Day(event.bank, event.day))
            right = event.verdict in RIGHT
            yield day._replace(answers=day.answers + 1, correct=day.correct + right)
            yield from _weaknesses(event, current)
        case Forecast():
            day = current(Day(event.bank, event.day))
            yield day._replace(
                forecasts=day.forecasts + 1,
                penalty=day.penalty + brier(event.said, event.happened),
                bayes_penalty=day.bayes_penalty + brier(event.bayes, event.happened),
            )
        case PartOutcome():
            yield after_go(event, current(LastGo(event.bank, event.question, event.part)))
        case _:
            assert_never(event)


def after_go(outcome: PartOutcome, last: LastGo) -> LastGo:
    """A part that was skipped untouched, or that followed from an earlier slip, shows nothing."""
    missed = bool(outcome.wrong or outcome.hints) or outcome.ending == "shown"
    unaided = outcome.ending == "correct" and not missed
    if not (missed or unaided):
        return last
    ever = last.ever or unaided
    return LastGo(*last[:3], outcome.day, outcome.at, int(unaided), int(missed), int(ever))


def _weaknesses(answer: Answer, current: Current) -> Iterator[AnyTally]:
    spot: WeakSpot = current(WeakSpot(answer.bank, answer.question, answer.part))
    if answer.verdict == "wrong":
        yield spot._replace(owed=RIGHT_TO_MEND)
    elif answer.verdict == "correct" and spot.owed:
        yield spot._replace(owed=spot.owed - 1)
    if answer.mistake:
        times = current(Slip(answer.bank, answer.mistake)).times + 1
        yield Slip(answer.bank, answer.mistake, times, answer.day, answer.question)
    for bank, mistake in json.loads(answer.avoided) if answer.avoided else ():
        if (slip := current(Slip(bank, mistake))).times:
            yield slip._replace(avoided=slip.avoided + 1)


def is_future(day: int, today: int) -> bool:
    return day > today + LEEWAY


def as_of(tally: _T, today: int) -> _T:
    """A date in the future came from a wrong clock, so it holds nothing back and nothing open."""
    if isinstance(tally, Card):
        last_seen = tally.last_day if tally.tried else tally.due - SKIPPED_WAIT
        return cast(_T, tally._replace(due=today)) if is_future(last_seen, today) else tally
    if isinstance(tally, LastGo) and is_future(tally.day, today):
        return cast(_T, tally._replace(at=0.0))
    if isinstance(tally, Slip) and is_future(tally.last_day, today):
        return cast(_T, tally._replace(last_day=0))
    return tally


def in_order(events: Iterable[_E], now: datetime) -> list[_E]:
    """As they happened. Those dated in the future come first, or they would have the last word."""
    today = now.toordinal()
    return sorted(events, key=lambda event: (not is_future(event.day, today), event.at))


def applied(events: Iterable[HistoryEvent], before: Iterable[AnyTally] = ()) -> list[AnyTally]:
    held: Tallies = {(type(tally), key_of(tally)): tally for tally in before}
    for event in events:
        for tally in changes(event, lambda blank: held.get((type(blank), key_of(blank)), blank)):
            held[type(tally), key_of(tally)] = tally
    return list(held.values())
