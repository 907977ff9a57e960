"""Which question comes next in practice."""

import json
from collections import Counter
from collections.abc import Sequence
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
from tutor.messages import Say
from tutor.progress.bookmarks import read_bookmark, resumed
from tutor.progress.records import Bookmark, Card, Flag, Slip, place_of
from tutor.progress.report import standing_in
from tutor.progress.skills import SkillStanding
from tutor.sessions.mistake_targets import exposing, exposing_part
from tutor.sessions.practice.examples import WorkedExample, worked_example
from tutor.sessions.practice.relatives import easier, harder, within_reach
from tutor.sessions.practice.setbacks import EASIER, Setbacks, Stumble
from tutor.sessions.recording import Recorder, numbers_of

SINGLE, LEFT = "question", "left"  # scopes: a run of one question, and one that was left by choice
REDRAWS = 8  # to get away from the numbers of an example
FOLLOW_UP_DAYS = 14
FOLLOW_UPS = 2  # for one mistake, in one run
_SLOWING_DOWN = "That has been hard going, so let's slow down. Watch me do one first."


class NextQuestion(NamedTuple):
    template: Template
    question: Question
    note: str = ""  # why this one
    lesson: bool = False  # whether it opens its topic
    so_far: Saved | None = None  # its conversation, from a bookmark
    example: WorkedExample | None = None  # to be shown before it
    started: int | None = None  # the part whose working is begun for the student


class Planner:
    """A run asks a question again only after a mistake or a failure, so it comes to an end."""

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
        self._floor = ""  # the question that `harder` went to: new ones go on from there
        self._worked: list[list[str]] = []  # the id and the numbers of each example so far
        # What an easier or a harder question may come from.
        self._course = recorder.bank.select() if scope == SINGLE else list(templates)
        self.setbacks = Setbacks(self._course)
        self._bookmarks = [b for b in self.history.bookmarks() if b[:2] in self.templates]

    def saved(self) -> Saved:
        return {
            "random": saved_random(self.random),
            "salt": self._salt,
            "asked": sorted(template.id for template in self.asked),
            "followed": dict(self._followed),
            "may_follow_up": self._may_follow_up,
            "ahead": self._ahead,
            "floor": self._floor,
            "worked": [*self._worked],
            "setbacks": self.setbacks.saved(),
            "bookmarks": [list(bookmark) for bookmark in self._bookmarks],
        }

    def restore(self, saved: Saved) -> None:
        restore_random(self.random, saved["random"])
        self._salt, self._followed = saved["salt"], Counter(saved["followed"])
        self.asked = {t for t in self._course if t.id in saved["asked"]}
        self._may_follow_up, self._ahead = saved["may_follow_up"], saved["ahead"]
        self._floor, self._worked = saved["floor"], [*saved["worked"]]
        self.setbacks.restore(saved["setbacks"])
        bookmarks = (Bookmark(*row) for row in saved["bookmarks"])
        self._bookmarks = [b for b in bookmarks if b[:2] in self.templates]

    def next(self) -> NextQuestion | None:
        pick = self._chosen(at := self._standing())
        return pick and self._taken(pick, at)

    def prepare(self) -> None:
        """A rehearsal of `next`, which leaves its draws and its example in their caches."""
        before = self.saved()
        self._chosen(self._standing())
        self.restore(before)

    def _chosen(self, at: SkillStanding) -> NextQuestion | None:
        if self.scope == SINGLE:
            return None if self.asked else self._single()
        if not self.asked:
            self.setbacks.recall(at)
        if pick := self._next_bookmarked():
            self._may_follow_up = True
        return pick or self._remedy(at) or self._after_an_example(self._planned(at))

    def easier_than(self, source: Template) -> NextQuestion | None:
        at = self._standing()
        found = easier(self._course, source, at, self.asked)
        return self._taken(self._pick(found[0], at, EASIER), at) if found else None

    def harder_than(self, source: Template) -> NextQuestion | None:
        at = self._standing()
        if not (found := harder(self._course, source, at, self.asked)):
            return None
        self._floor = found[0].id
        return self._taken(self._pick(found[0], at, "Here is a harder one."), at)

    def example(
        self, template: Template, index: int, question: Question, open_from: int = 0
    ) -> WorkedExample | None:
        """None if every sibling would give away an open part of `question`."""
        last = self.history.cards().get(place_of(template), Card("", "")).drawn
        bank, seed = self.recorder.bank, len(self._worked)
        if not (found := worked_example(bank, template, index, question, open_from, seed, last)):
            return None
        self._worked.append([found.question.id, numbers_of(found.question)])
        return found

    def _standing(self) -> SkillStanding:
        return standing_in(self.recorder.bank, self.history.tallies)

    def _pick(self, template: Template, at: SkillStanding, note: str) -> NextQuestion:
        return NextQuestion(template, self._numbers(template, at.card(template)), note, lesson=True)

    def _taken(self, pick: NextQuestion, at: SkillStanding) -> NextQuestion:
        self.asked.add(pick.template)
        if lesson := pick.lesson and self._opens_topic(pick.template, at):
            self.history.set_flag(_taught(pick.template))
        return pick._replace(lesson=lesson)

    def _remedy(self, at: SkillStanding) -> NextQuestion | None:
        _, due = self._in_course(at)
        if not (remedy := self.setbacks.remedy(at, self.asked, reviewing=due > 0)):
            return None
        pick = self._pick(remedy.template, at, remedy.note)._replace(started=remedy.started)
        return self._after_an_example(pick, remedy.example_of) if remedy.example_of else pick

    def _after_an_example(
        self, pick: NextQuestion | None, stumble: Stumble | None = None
    ) -> NextQuestion | None:
        """A pipe can run out of easier questions, and then the example is all that helps."""
        if not pick or not (stumble := stumble or self.setbacks.needs_example):
            return pick
        worked = self.example(*stumble, pick.question)
        return pick._replace(
            example=worked and worked._replace(messages=[Say(_SLOWING_DOWN), *worked.messages])
        )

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

    def _planned(self, at: SkillStanding) -> NextQuestion | None:
        template, due = self._in_course(at)
        # Follow-ups take turns with the course, and never come before the day's first review.
        turn = self._may_follow_up or template is None or not (self.asked or due)
        follow_up = self._follow_up(at) if turn else None
        self._may_follow_up = follow_up is None
        if follow_up or template is None:
            return follow_up
        note = ""
        if due:
            note = f"Review: {plural(due, 'question')} due."
        elif not self._ahead and (at.card(template).tried or not at.is_needed(template)):
            note, self._ahead = "Nothing more is due or new, so this is extra practice.", True
        return self._pick(template, at, note)

    def _in_course(self, at: SkillStanding) -> tuple[Template | None, int]:
        """A review, or else something new, or else extra practice; and how many are due."""
        today, course = self.history.today, self._course
        floor = next((i for i, t in enumerate(course) if t.id == self._floor), 0)
        left = {t: at.card(t) for t in course[floor:] + course[:floor] if t not in self.asked}
        if due := [t for t, card in left.items() if card.tried and at.due(t) <= today]:
            return min(due, key=lambda t: (not at.is_shaky(t), left[t].due)), len(due)
        if new := [t for t, card in left.items() if not card.tried]:

            def lateness(t: Template) -> tuple[bool, ...]:
                """Those skipped lately go behind the others that are needed."""
                return not at.is_needed(t), left[t].due > today, at.can_wait(t, today)

            return min(new, key=lateness), 0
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

    def _follow_up(self, at: SkillStanding) -> NextQuestion | None:
        for slip in self._open_slips():
            self._followed[slip.mistake] += 1
            if template := self._story_for(slip, at):
                question = self._numbers(template, at.card(template))
                if exposing_part(question, slip.mistake) is None:
                    question = template.as_written
                how = "New numbers" if template.id == slip.question else "A different story"
                note = f"{how}, with a trap that caught you earlier."
                return NextQuestion(template, question, note, lesson=True)
        return None

    def _story_for(self, slip: Slip, at: SkillStanding) -> Template | None:
        """The nearest in the course that brings in no new idea."""
        source, course = self.templates[slip.bank, slip.question], self._course
        place = {template: i for i, template in enumerate(course)}
        done = self.asked | {t for t in course if at.card(t).last_day == self.history.today}
        ranked = sorted(
            within_reach(course, source, at),
            key=lambda t: (t in done, t.topic != source.topic, abs(place[t] - place[source])),
        )
        found = exposing([*ranked, source], slip.mistake)
        return next((t for t in found if t.varies or t not in done | {source}), None)

    def _numbers(self, template: Template, card: Card | None) -> Question:
        """As written the first time; after that, not those of last time or of an example."""
        if card and card.tried:
            seeds = (f"{self._salt + n}/{card.drawn}" for n in range(REDRAWS))
            for question in (_drawn(template, seed, card.drawn) for seed in seeds):
                if [template.id, numbers_of(question)] not in self._worked:
                    break
            return question
        return template.as_written if self.seed is None else _drawn(template, self.seed, "")

    def _opens_topic(self, template: Template, at: SkillStanding) -> bool:
        topic = [t for t in self._course if t.topic == template.topic]
        tried = [t for t in topic if at.card(t).tried]
        if template in tried:
            return False
        # One question may have been tried by itself, with no lesson. Older histories have no flags.
        untaught = len(tried) == 1 and not self.history.has_flag(_taught(template))
        return not tried or template is topic[0] or untaught


def planner_for(
    recorder: Recorder, seed: int | None, topic: str | None = None, question: str | None = None
) -> Planner:
    """For one question, one topic or the whole course."""
    bank = recorder.bank
    if question is not None:
        return Planner([bank.template(question)], recorder, seed, SINGLE)
    return Planner(bank.select(topic), recorder, seed, f"topic {topic}" if topic else "course")


def _taught(template: Template) -> Flag:
    return Flag(f"lesson {json.dumps([template.bank, template.topic])}")


@lru_cache(maxsize=16)  # holds what `prepare` draws, which can take 50 ms
def _drawn(template: Template, seed: int | str, last: str) -> Question:
    with suppress(json.JSONDecodeError):
        return draw_variant(template, seed, json.loads(last))
    return draw_variant(template, seed)
