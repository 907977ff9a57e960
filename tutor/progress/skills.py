"""Where a student stands in each skill, and what that means for each question.

It follows from the last go at each part and the skills that the bank gives that part today. So a
history that never heard of skills counts, and so does an author's later change to them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from tutor.bank.template import Bank, Template
from tutor.progress.records import GOOD, Card, LastGo, QuestionPlace, place_of
from tutor.progress.tallies import RIGHT_TO_MEND


class Skill(NamedTuple):
    shown: bool = False  # right unaided, at some time
    owed: int = 0  # questions to get right unaided, since it was last missed
    missed_in: Template | None = None
    due: int = 0  # that of the question in which it was last shown

    @property
    def secure(self) -> bool:
        return self.shown and not self.owed


class SkillStanding:
    def __init__(self, bank: Bank, cards: Sequence[Card], goes: Sequence[LastGo]) -> None:
        self.bank = bank
        in_order = dict.fromkeys(s for template in bank.templates.values() for s in template.skills)
        self.rank = {skill: i for i, skill in enumerate(in_order)}  # as the course brings them in
        self.skills: dict[str, Skill] = {}  # those that have been met
        self.cards: Mapping[QuestionPlace, Card] = {(c.bank, c.question): c for c in cards}
        self._openers = set({t.topic: t for t in reversed(list(bank.templates.values()))}.values())
        by_part = {go[:3]: go for go in goes}
        met = {question for _, question, *_ in chain(self.cards, by_part)}
        worked = [
            (max(go.at for go in found), template, card.due, found)
            for template in bank.templates.values()
            if place_of(template)[1] in met
            and (found := list(self._goes(template, card := self.card(template), by_part)))
        ]
        for _, template, due, found in sorted(worked, key=itemgetter(0)):
            self._take_in(template, due, found)

    def card(self, template: Template) -> Card:
        place = place_of(template)
        return self.cards.get(place) or Card(*place)

    def newest(self, skills: Sequence[str]) -> str:
        return max(skills, key=self.rank.__getitem__, default="")

    def is_needed(self, template: Template) -> bool:
        """Whether it may teach something. A topic's first question does: it brings the lesson.

        A miss opens up only its own topic, so that one slip sends nobody back to the start.
        """
        if template in self._openers or not all(template.part_skills):
            return True
        return not all(
            skill.secure or (skill.shown and _topic(skill.missed_in) != template.topic)
            for skill in self._of(template)
        )

    def can_wait(self, template: Template, today: int) -> bool:
        """Whether it is in a warm-up topic whose first question went well today."""
        if not self.bank.topics[template.topic].warm_up:
            return False
        first = self.card(next(t for t in self._openers if t.topic == template.topic))
        return first.rating == GOOD and first.last_day == today

    def is_shaky(self, template: Template) -> bool:
        return any(skill.owed for skill in self._of(template))

    def due(self, template: Template) -> int:
        """A question that went well waits while other questions keep all its skills fresh."""
        card = self.card(template)
        if card.rating != GOOD or not all(template.part_skills):
            return card.due
        return max(card.due, min(skill.due if skill.secure else 0 for skill in self._of(template)))

    def _of(self, template: Template) -> Iterator[Skill]:
        return (self.skills.get(name, _UNMET) for name in template.skills)

    def _goes(
        self, template: Template, card: Card, by_part: Mapping[tuple[str, str, int], LastGo]
    ) -> Iterator[LastGo]:
        """A version 1 history has only the whole question's rating, which stands for each part."""
        ever = card.last_good_day > 0
        for part in range(template.part_count):
            if go := by_part.get((card.bank, card.question, part)):
                yield go._replace(ever=1) if ever and not go.ever else go
            elif card.tried:
                good = card.rating == GOOD
                yield LastGo(*card[:2], part, card.last_day, card.last_at, good, not good, ever)

    def _take_in(self, template: Template, due: int, goes: Sequence[LastGo]) -> None:
        parts = template.part_skills
        for name in {name for go in goes if go.ever for name in parts[go.part]}:
            if not (skill := self.skills.get(name, _UNMET)).shown:
                self.skills[name] = skill._replace(shown=True)
        for name in {name for go in goes if go.unaided for name in parts[go.part]}:
            skill = self.skills[name]
            self.skills[name] = Skill(True, max(skill.owed - 1, 0), skill.missed_in, due)
        # A miss is put down to the part's newest skill, and to any that was never shown.
        for missed in (parts[go.part] for go in goes if go.missed):
            newest = self.newest(missed)
            for name in missed:
                skill = self.skills.get(name, _UNMET)
                if name == newest or not skill.shown:
                    self.skills[name] = Skill(skill.shown, RIGHT_TO_MEND, template, skill.due)


_UNMET = Skill()


def _topic(template: Template | None) -> str:
    return template.topic if template else ""
