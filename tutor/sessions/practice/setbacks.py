"""What has lately gone badly in practice, and the question that would help."""

from collections.abc import Collection, Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.dialogue.turn import Turn
from tutor.progress.records import AGAIN, SKIPPED
from tutor.progress.skills import SkillStanding
from tutor.sessions.practice.relatives import alike, easier, within_reach

STRUGGLING = 2  # questions failed in a row
EASIER = "Here is an easier one."
_SAME_LEVEL = "Here is one with no new idea in it. To move on instead, type `harder`."
_LIKE = "Like the one that you saw solved, but this time you finish it."


class Stumble(NamedTuple):
    """A part that went badly."""

    template: Template
    part: int


class Remedy(NamedTuple):
    template: Template
    note: str
    example_of: Stumble | None = None  # to be worked first
    started: int | None = None  # the part whose working is begun for the student


class Setbacks:
    """With `may_repeat`, a remedy may be a question that this run has already asked."""

    def __init__(self, course: Sequence[Template]) -> None:
        self.course = course
        self.may_repeat = False
        self._failures = 0  # in a row
        self._just_failed: Stumble | None = None
        self._solved_for_them: Stumble | None = None  # until a like question has followed

    def saved(self) -> Saved:
        stumbles = self._just_failed, self._solved_for_them
        return {
            "failures": self._failures,
            "stumbles": [s and [s.template.id, s.part] for s in stumbles],
        }

    def restore(self, saved: Saved) -> None:
        parts = {(t.id, i): Stumble(t, i) for t in self.course for i in range(t.part_count)}
        self._failures = saved["failures"]
        self._just_failed, self._solved_for_them = (
            parts.get(tuple(s or ())) for s in saved["stumbles"]
        )

    def recall(self, at: SkillStanding) -> None:
        """Failures from earlier runs still count."""
        self._failures = len(self._last_failed(at))

    @property
    def needs_example(self) -> Stumble | None:
        """The part that has just made it two failures running."""
        return self._just_failed if self._failures >= STRUGGLING else None

    def forget(self) -> None:
        self._failures, self._just_failed, self._solved_for_them = 0, None, None

    def take_in(self, template: Template, rating: int, turns: Sequence[Turn]) -> None:
        """A question is over."""
        worst = max(
            reversed(turns), key=lambda turn: (turn.ending == "shown", turn.wrong, turn.hints)
        )
        stumble = Stumble(template, worst.index)
        self._just_failed = stumble if rating == AGAIN else None
        if rating != SKIPPED:
            self._failures = self._failures + 1 if rating == AGAIN else 0
        if worst.ending == "shown" and not self._solved_for_them:
            self._solved_for_them = stumble

    def remedy(
        self, at: SkillStanding, asked: Collection[Template], reviewing: bool
    ) -> Remedy | None:
        """Reviews bring in no new idea, so they give way only to a fresh failure."""
        if self._failures < STRUGGLING:
            return self._like(at, asked)
        if self._just_failed:
            return self._step_back(self._just_failed, at, asked, self.may_repeat)
        if reviewing or not (failed := self._last_failed(at)):
            return None
        stumble = Stumble(failed[0], failed[0].part_count - 1)
        remedy = self._step_back(stumble, at, asked, self.may_repeat and not asked)
        return remedy._replace(example_of=None) if remedy and asked else remedy

    def _last_failed(self, at: SkillStanding) -> list[Template]:
        """The run of failures that the history ends with, the latest first."""
        tried = (t for t in reversed(self.course) if at.card(t).tried)
        latest = sorted(tried, key=lambda t: -at.card(t).last_at)
        return list(takewhile(lambda t: at.card(t).rating == AGAIN, latest))

    def _step_back(
        self, stumble: Stumble, at: SkillStanding, asked: Container[Template], may_repeat: bool
    ) -> Remedy | None:
        course, source = self.course, stumble.template
        for template in easier(course, source, at, asked):
            if template not in asked or (may_repeat and template.varies):
                return Remedy(template, EASIER, stumble)
        level = [*alike(course, *stumble, at), *within_reach(course, source, at)]
        found = next((t for t in level if t not in asked), source if may_repeat else None)
        return Remedy(found, _SAME_LEVEL, stumble) if found else None

    def _like(self, at: SkillStanding, asked: Container[Template]) -> Remedy | None:
        """After a solution: the same skill again, with only the start of the working shown."""
        stumble, self._solved_for_them = self._solved_for_them, None
        if not stumble:
            return None
        source = stumble.template
        if not (self.may_repeat and source.varies):
            found = next((t for t in alike(self.course, *stumble, at) if t not in asked), None)
            return Remedy(found, _LIKE) if found else None
        return Remedy(source, _LIKE, started=stumble.part)
