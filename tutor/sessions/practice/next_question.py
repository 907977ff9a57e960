"""Which question comes next in practice."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tutor.authoring.variants import draw_variant
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.dialogue.saving import restore_random, saved_random
from tutor.english import plural
from tutor.progress.bookmarks import read_bookmark, resumed
from tutor.progress.records import Bookmark, Card, QuestionPlace, Slip, place_of
from tutor.sessions.mistake_targets import exposing, exposing_part
from tutor.sessions.recording import Recorder

SINGLE, LEFT = "question", "left"  # scopes: a run of one question, and one that was left by choice
FOLLOW_UP_DAYS = 14
FOLLOW_UPS = 2  # for one mistake, in one run
Cards = Mapping[QuestionPlace, Card]


class NextQuestion(NamedTuple):
    template: Template
    question: Question
    note: str = ""  # why this one
    lesson: bool = False  # whether it opens its topic
    so_far: Saved | None = None  # its conversation, from a bookmark


class Planner:
    """Apart from a few follow-ups, a run asks each question once, so it always comes to an end."""

    def __init__(
        self, templates: Sequence[Template], recorder: Recorder, seed: int | None, scope: str
    ) -> None:
        self.templates = {place_of(template): template for template in templates}
        self.recorder, self.history = recorder, recorder.history
        self.seed, self.scope, self.random = seed, scope, Random(seed)
        self._salt = self.random.getrandbits(48)
        self.asked: set[Template] = set()
        self._followed = Counter[str]()
        self._may_follow_up = self._ahead = False
        self._bookmarks = [b for b in self.history.bookmarks() if b[:2] in self.templates]

    def saved(self) -> Saved:
        return {
            "random": saved_random(self.random),
            "salt": self._salt,
            "asked": sorted(template.id for template in self.asked),
            "followed": dict(self._followed),
            "may_follow_up": self._may_follow_up,
            "ahead": self._ahead,
            "bookmarks": [list(bookmark) for bookmark in self._bookmarks],
        }

    def restore(self, saved: Saved) -> None:
        restore_random(self.random, saved["random"])
        self._salt, self._followed = saved["salt"], Counter(saved["followed"])
        self.asked = {t for t in self.templates.values() if t.id in saved["asked"]}
        self._may_follow_up, self._ahead = saved["may_follow_up"], saved["ahead"]
        bookmarks = (Bookmark(*row) for row in saved["bookmarks"])
        self._bookmarks = [b for b in bookmarks if b[:2] in self.templates]

    def next(self) -> NextQuestion | None:
        cards = self.history.cards()
        if self.scope == SINGLE:
            pick = None if self.asked else self._single()
        elif pick := self._next_bookmarked():
            self._may_follow_up = True
        else:
            pick = self._planned(cards)
        if pick is None:
            return None
        self.asked.add(pick.template)
        return pick._replace(lesson=pick.lesson and self._opens_topic(pick.template, cards))

    def prepare(self) -> None:
        """Find and draw what may come next, so that `next` finds it ready."""
        if self.scope != SINGLE:
            cards = self.history.cards()
            stories = [self._story_for(slip, cards) for slip in self._open_slips()[:1]]
            for template in filter(None, [*stories, self._in_course(cards)[0]]):
                self._numbers(template, cards.get(place_of(template)))

    def _single(self) -> NextQuestion:
        (template,) = self.templates.values()
        question = self._numbers(template, None)
        cut_off = self._next_bookmarked()
        same = cut_off and cut_off.question.drawn == question.drawn
        return (
            cut_off._replace(lesson=False) if cut_off and same else NextQuestion(template, question)
        )

    def _next_bookmarked(self) -> NextQuestion | None:
        while self._bookmarks:
            if found := self._resumed(self._bookmarks.pop(0)):
                return found
        return None

    def _resumed(self, bookmark: Bookmark) -> NextQuestion | None:
        template, left = self.templates[bookmark[:2]], read_bookmark(bookmark.state)
        if left is None or template in self.asked:
            return None
        same_run = left.scope == self.scope
        if (self.scope == SINGLE and not same_run) or not (so_far := resumed(template, left)):
            return None
        # A question that was only looked at does not hold up another day's reviews.
        waiting = same_run and bookmark.day == self.history.today and not self.asked
        if not (so_far.begun or waiting):
            return None
        note = "Picking up where you left off." if so_far.begun else ""
        if len(so_far.turns) < len(left.conversation["parts"]):
            note = "This question has been edited, so we pick up from the first change."
        return NextQuestion(template, so_far.question, note, not so_far.begun, so_far.saved())

    def _planned(self, cards: Cards) -> NextQuestion | None:
        template, due = self._in_course(cards)
        # Follow-ups take turns with the course, and never come before the day's first review.
        turn = self._may_follow_up or template is None or not (self.asked or due)
        follow_up = self._follow_up(cards) if turn else None
        self._may_follow_up = follow_up is None
        if follow_up or template is None:
            return follow_up
        card, note = cards.get(place_of(template)), ""
        if due:
            note = f"Review: {plural(due, 'question')} due."
        elif card and card.tried and not self._ahead:
            note, self._ahead = "Nothing more is due, so this is extra practice.", True
        return NextQuestion(template, self._numbers(template, card), note, lesson=True)

    def _in_course(self, cards: Cards) -> tuple[Template | None, int]:
        """A review, or else something new, or else the soonest due; and how many are due."""
        today = self.history.today
        left = {t: cards.get(p, Card(*p)) for p, t in self.templates.items() if t not in self.asked}
        if due := [t for t, card in left.items() if card.tried and card.due <= today]:
            return min(due, key=lambda t: left[t].due), len(due)
        if new := [t for t, card in left.items() if not card.tried]:
            return min(new, key=lambda t: left[t].due > today), 0  # those skipped lately go last
        return min(left, key=lambda t: (left[t].last_day == today, left[t].due), default=None), 0

    def _open_slips(self) -> list[Slip]:
        slips = [
            slip
            for slip in self.recorder.slips()
            if not slip.avoided
            and slip.last_day >= self.history.today - FOLLOW_UP_DAYS
            and self._followed[slip.mistake] < min(slip.times, FOLLOW_UPS)
            and (slip.bank, slip.question) in self.templates
        ]
        return sorted(slips, key=lambda slip: self._followed[slip.mistake])

    def _follow_up(self, cards: Cards) -> NextQuestion | None:
        for slip in self._open_slips():
            self._followed[slip.mistake] += 1
            if template := self._story_for(slip, cards):
                question = self._numbers(template, cards.get(place_of(template)))
                if exposing_part(question, slip.mistake) is None:
                    question = template.as_written
                how = "New numbers" if template.id == slip.question else "A different story"
                note = f"{how}, with a trap that caught you earlier."
                return NextQuestion(template, question, note, lesson=True)
        return None

    def _story_for(self, slip: Slip, cards: Cards) -> Template | None:
        """The nearest in the course, from topics already met if there is one."""
        source, order = self.templates[slip.bank, slip.question], list(self.templates.values())
        start, today = order.index(source), self.history.today
        met = {source.topic, *(t.topic for p, t in self.templates.items() if p in cards)}
        done = self.asked | {
            t for p, t in self.templates.items() if p in cards and cards[p].last_day == today
        }
        ranked = sorted(
            (t is source, t.topic not in met, t in done, t.topic != source.topic, abs(i - start), i)
            for i, t in enumerate(order)
        )
        found = exposing((order[rank[-1]] for rank in ranked), slip.mistake)
        return next((t for t in found if t.varies or t not in done | {source}), None)

    def _numbers(self, template: Template, card: Card | None) -> Question:
        """As written the first time; after that, not the numbers of last time."""
        if card and card.tried:
            return _drawn(template, f"{self._salt}/{card.drawn}", card.drawn)
        return template.as_written if self.seed is None else _drawn(template, self.seed, "")

    def _opens_topic(self, template: Template, cards: Cards) -> bool:
        places = [place for place, t in self.templates.items() if t.topic == template.topic]
        tried = [place for place in places if place in cards and cards[place].tried]
        return not tried or (place_of(template) == places[0] and places[0] not in tried)


@lru_cache(maxsize=16)  # holds what `prepare` draws, which can take 50 ms
def _drawn(template: Template, seed: int | str, last: str) -> Question:
    with suppress(json.JSONDecodeError):
        return draw_variant(template, seed, json.loads(last))
    return draw_variant(template, seed)
