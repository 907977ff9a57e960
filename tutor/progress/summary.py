"""One learner's work on a bank, in a few figures. They agree with what `progress` shows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tutor.bank.template import Bank
from tutor.progress.records import (
    EVENTS,
    RIGHT,
    SKIPPED,
    Answer,
    Card,
    Forecast,
    HistoryEvent,
    LastGo,
    PartOutcome,
    QuestionPlace,
    Review,
    place_of,
)
from tutor.progress.schedule import rated
from tutor.progress.skills import SkillStanding
from tutor.progress.tallies import after_go, as_of, in_order, is_future


class WorkDone(NamedTuple):
    answers: int = 0
    right: int = 0
    forecasts: int = 0
    tried: int = 0  # questions
    mastered: int = 0
    days: Sequence[int] = ()  # in order, less any that a wrong clock put in the future
    skills: Mapping[str, bool] = {}  # those that have been met, and whether each is secure
    mistakes: frozenset[str] = frozenset()
    elsewhere: Mapping[str, int] = {}  # answers in each other bank

    @property
    def has_practised(self) -> bool:
        return bool(self.answers or self.forecasts)


def work_done(bank: Bank, own: set[str], events: Iterable[HistoryEvent], now: datetime) -> WorkDone:
    """`own` has the bank's identities. Reviews are not scheduled, which would take far longer."""
    here: dict[type, list[Any]] = {kind: [] for kind in EVENTS}
    elsewhere, today = Counter[str](), now.toordinal()
    for event in events:
        if event.bank in own:
            here[type(event)].append(event)
        elif isinstance(event, Answer):
            elsewhere[event.bank] += 1
    answers, forecasts = here[Answer], here[Forecast]
    cards = _cards(in_order(here[Review], now))
    goes = [as_of(go, today) for go in _last_goes(in_order(here[PartOutcome], now))]
    standing = SkillStanding(bank, list(cards.values()), goes)
    tried = [
        card
        for (identity, id), card in cards.items()
        if id in bank.templates and place_of(bank.templates[id])[0] == identity
    ]
    days = {answer.day for answer in answers} | {forecast.day for forecast in forecasts}
    return WorkDone(
        len(answers),
        sum(answer.verdict in RIGHT for answer in answers),
        len(forecasts),
        len(tried),
        sum(card.mastered for card in tried),
        sorted(day for day in days if not is_future(day, today)),
        {name: standing.skills[name].secure for name in standing.rank if name in standing.skills},
        frozenset({answer.mistake for answer in answers} - {""}),
        elsewhere,
    )


def _cards(reviews: Iterable[Review]) -> dict[QuestionPlace, Card]:
    cards: dict[QuestionPlace, Card] = {}
    for review in reviews:
        if review.rating != SKIPPED:
            place = review.bank, review.question
            cards[place] = rated(cards.get(place) or Card(*place), review)
    return cards


def _last_goes(outcomes: Iterable[PartOutcome]) -> Iterable[LastGo]:
    goes: dict[tuple[str, str, int], LastGo] = {}
    for outcome in outcomes:
        part = outcome.bank, outcome.question, outcome.part
        goes[part] = after_go(outcome, goes.get(part) or LastGo(*part))
    return goes.values()
