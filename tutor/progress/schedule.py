"""Rating a question from what happened, and when it should come back."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from importlib import import_module
from typing import TYPE_CHECKING

from tutor.progress.records import AGAIN, GOOD, HARD, SKIPPED, Card, Review

if TYPE_CHECKING:  # reading a history needs none of the teaching that this would import
    from tutor.dialogue.turn import Turn

MOST_WRONG, MOST_HINTS = 1, 2  # in a part that still counts as recalled
LONGEST_WAIT = 120  # days: about a term
SKIPPED_WAIT = 7
SITTING = 4 * 3600  # seconds: tries closer than this are on one day, whatever the calendar says
LONGEST_GAP = 365 * 86400  # between tries; a longer one is likelier to be a wrong clock


def rate(turns: Sequence["Turn"], parts: int) -> int:
    """A question is as good as its worst part."""
    if not any(turn.answers or turn.hints or turn.ending == "shown" for turn in turns):
        return SKIPPED
    if len(turns) == parts and all(turn.unaided for turn in turns):
        return GOOD
    return AGAIN if any(map(_failed, turns)) or not any(turn.right for turn in turns) else HARD


def _failed(turn: "Turn") -> bool:
    if turn.right:
        return turn.wrong > MOST_WRONG or turn.hints > MOST_HINTS
    return turn.ending == "shown" or bool(turn.wrong)


def load_scheduler() -> None:
    """It takes 8 ms, which is better spent while the student reads than at launch."""
    import_module("fsrs")


def reviewed(card: Card, review: Review) -> Card:
    if review.rating == SKIPPED:
        return card if card.tried else card._replace(due=review.day + SKIPPED_WAIT)
    stability, difficulty, wait = _remembered(card, review.rating, _day_and_wait(card, review)[1])
    due = review.day + (1 if review.rating == AGAIN else wait)
    return rated(card, review)._replace(due=due, stability=stability, difficulty=difficulty)


def rated(card: Card, review: Review) -> Card:
    """All that a try changes but the schedule, which costs far more to work out."""
    day, waited = _day_and_wait(card, review)
    # Where no day is known to have passed, today has been counted if the last day was.
    last_good_day = card.last_good_day
    if card.tried and not waited and last_good_day == card.last_day:
        last_good_day = day
    good_days = 0 if review.rating == AGAIN else card.good_days
    if review.rating == GOOD and (day != last_good_day or not good_days):
        good_days, last_good_day = good_days + 1, day
    return card._replace(
        last_day=day,
        last_at=review.at,
        rating=review.rating,
        good_days=good_days,
        last_good_day=last_good_day,
        drawn=review.drawn,
    )


def _day_and_wait(card: Card, review: Review) -> tuple[int, int]:
    """The day that a review counts for, and the days that have surely passed since the last."""
    gap = review.at - card.last_at
    if card.tried and abs(gap) < SITTING:
        return card.last_day, 0
    believable = card.tried and 0 < gap <= LONGEST_GAP
    return review.day, min(max(review.day - card.last_day, 0), 366) if believable else 0


def _remembered(card: Card, rating: int, waited: int) -> tuple[float, float, int]:
    """FSRS's new stability and difficulty, and its wait in days. It heeds no date, only gaps."""
    import fsrs

    # In whole days and with no fuzz, the same events always give the same schedule.
    scheduler = fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_WAIT, enable_fuzzing=False
    )
    now = datetime(2000, 1, 1, tzinfo=UTC)
    memory = fsrs.Card(card_id=0)
    if card.tried:
        last = now - timedelta(days=waited)
        memory = fsrs.Card(0, fsrs.State.Review, None, card.stability, card.difficulty, last, last)
    memory, _ = scheduler.review_card(memory, fsrs.Rating(rating), now)
    return memory.stability or 0, memory.difficulty or 0, (memory.due - now).days
