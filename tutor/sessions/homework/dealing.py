"""A student's own questions, and the sets of numbers for their goes at each."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from tutor.authoring.variants import variants
from tutor.bank.question import Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Bank, Template
from tutor.dialogue.saving import key_digest
from tutor.notation.typed import numbers_in
from tutor.sessions.homework.standing import (
    MOST_GOES,
    MOST_SPARE,
    HomeworkState,
    QuestionStanding,
    question_tag,
    short_digest,
)

PLENTY, FOR_EXAMPLES = 8, 2  # of so many sets of numbers, the last few are never dealt
MOST_ALIKE = 30  # variants in a row with old answers, before the search ends


class HomeworkPool(NamedTuple):
    """A quiz's slot, as plain data."""

    pick: int
    points: Mapping[str, Sequence[str]]  # of each part, by the question's id


class SetQuestion:
    def __init__(
        self, template: Template, points: Sequence[Fraction], standing: QuestionStanding, seed: str
    ) -> None:
        self.template, self.points, self.standing, self.seed = template, points, standing, seed
        self.tag, self.worth = question_tag(template.id), sum(points, Fraction(0))
        self._coming, self._drawn = _with_new_answers(template, seed), list[Question]()

    @property
    def question(self) -> Question:
        """That of this go. An edit may have left fewer sets than the student has had."""
        sets = self._sets(self.standing.numbers + 1)
        return shuffled(sets[-1], short_digest(f"{self.seed}/{self.tag}/{len(sets)}", 12))

    @property
    def examples(self) -> list[Question]:
        """These can be worked out without spoiling any go."""
        first = self._first(PLENTY)
        return first[-FOR_EXAMPLES:] if len(first) == PLENTY else []

    @property
    def has_new_numbers(self) -> bool:
        return self._has_undealt or bool(self.standing.spare)

    def for_practice(self) -> "SetQuestion | None":
        """With numbers that can earn nothing more, and a standing that is not kept."""
        is_spent = self.standing.is_go_over or self.standing.best == 1
        if not (safe := [self.question] if is_spent else self.examples[:1]):
            return None
        copy = SetQuestion(self.template, self.points, QuestionStanding(), self.seed)
        copy._coming = iter(safe)
        return copy

    def deal_again(self, is_untouched: bool) -> None:
        """A set that was only looked at comes round again, when there are no others."""
        standing, before = self.standing, self.standing.numbers
        if self._has_undealt:
            standing.numbers, standing.dealt = standing.dealt, standing.dealt + 1
        else:
            standing.numbers = min(standing.spare, key=lambda n: (n < before, n))
            standing.spare.remove(standing.numbers)
        if is_untouched and before < MOST_SPARE:
            standing.spare.add(before)
        standing.marks, standing.details = [], None

    @property
    def _has_undealt(self) -> bool:
        dealt = self.standing.dealt
        return dealt < MOST_GOES and len(self._sets(dealt + 1)) > dealt

    def _sets(self, count: int) -> list[Question]:
        """The first so many that may be dealt."""
        if count <= PLENTY - FOR_EXAMPLES:
            return self._first(count)
        return [q for q in self._first(count + FOR_EXAMPLES) if q not in self.examples][:count]

    def _first(self, count: int) -> list[Question]:
        self._drawn += islice(self._coming, max(count - len(self._drawn), 0))
        return self._drawn[:count]


def deal(
    bank: Bank, pools: Sequence[HomeworkPool], state: HomeworkState, seed: str
) -> list[SetQuestion]:
    """Questions that a student already has stay theirs when a pool is edited.

    `state` is left with just these.
    """
    had = {tag: place for place, tag in enumerate(state.standings)}

    def lot(id: str) -> tuple[int, str]:
        return had.get(question_tag(id), len(had)), short_digest(f"{seed}/{id}", 12)

    hand: dict[str, SetQuestion] = {}
    for pick, points in pools:
        picked = sorted(points.keys() - hand.keys(), key=lot)[:pick]
        for id in filter(picked.__contains__, points):
            standing = state.standings.get(question_tag(id), QuestionStanding())
            worth = [Fraction(each) for each in points[id]]
            hand[id] = SetQuestion(bank.template(id), worth, standing, f"{seed}/{state.salt}")
    state.standings = {each.tag: each.standing for each in hand.values()}
    return list(hand.values())


def _with_new_answers(template: Template, seed: str) -> Iterator[Question]:
    """Another name in the story makes no new go. For choices alone, other numbers do."""
    seen, alike = set[object](), 0
    for question in variants(template, seed):
        parts = question.parts
        text = " ".join([question.story, *(part.prompt.ask for part in parts)])
        stated = () if any(part.keys for part in parts) else sorted(numbers_in(text))
        if (answers := (*map(key_digest, parts), *stated)) not in seen:
            seen.add(answers)
            alike = 0
            yield question
        elif (alike := alike + 1) > MOST_ALIKE:
            return
