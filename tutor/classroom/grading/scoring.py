"""One hand-in's marks and points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tutor.classroom.handin import HandIn
from tutor.classroom.paper import Dealt, points
from tutor.classroom.setting.key import AnswerKey
from tutor.classroom.setting.rebuilding import KeyedQuestion, Variant
from tutor.teaching.marking.answers import mark_as_it_stands
from tutor.teaching.marking.bands import is_correct, is_key_as_written
from tutor.teaching.marking.marks import Mark, unfollowed
from tutor.teaching.marking.own import NO_OWN, Own, carried

ZERO = Fraction(0)


@dataclass(frozen=True, eq=False, slots=True)
class Scored:
    typed: str
    mark: Mark | None  # None for a blank, or where there is no key
    credit: Fraction  # as marked, before any regrade
    earned: Fraction
    possible: Fraction
    regrade: str

    @property
    def verdict(self) -> str:
        return self.mark.verdict if self.mark else "unmarked" if self.typed else "blank"


class Answered(NamedTuple):
    question: KeyedQuestion
    variant: Variant
    parts: tuple[Scored, ...]
    earned: Fraction
    possible: Fraction


class Result(NamedTuple):
    student: str
    questions: tuple[Answered, ...]
    earned: Fraction
    possible: Fraction

    @property
    def share(self) -> float:
        return float(self.earned / self.possible) if self.possible else 0.0

    def by_column(self) -> Iterator[tuple[str, Scored]]:
        for answered in self.questions:
            for n, part in enumerate(answered.parts, 1):
                yield f"{answered.question.id}.{n}", part


def out_of(work: Scored | Answered | Result) -> str:
    return f"{points(work.earned)} of {points(work.possible)}"


class Marker:
    """A class gives few different answers, so each is marked once."""

    def __init__(self, key: AnswerKey) -> None:
        self.key = key
        # Where a class gives the same few tables, marking takes ten times as long without this.
        self._mark = lru_cache(20_000)(self._marked)

    def result(self, student: str, handin: HandIn, hand: Sequence[Dealt]) -> Result:
        sheets = zip(hand, handin["questions"], strict=True)
        found = tuple(self._question(dealt, sheet["answers"]) for dealt, sheet in sheets)
        return Result(student, found, *_totals(found))

    def _question(self, dealt: Dealt, answers: Sequence[str | None]) -> Answered:
        question = self.key.questions[dealt.question]
        variant = question.variants[dealt.variant]
        own, parts = NO_OWN, []
        for i, answer in enumerate(answers):
            part = self._mark(dealt, i, typed := (answer or "").strip(), NO_OWN)
            if own and part.mark and part.mark.verdict != "correct":
                part = self._mark(dealt, i, typed, own)
            parts.append(part)
            own = carried(own, part.mark.own) if part.mark else own
        if _follows_another_variant(question, variant, parts):
            marks = (part.mark and unfollowed(part.mark) for part in parts)
            parts = [self._scored(dealt, i, parts[i].typed, mark) for i, mark in enumerate(marks)]
        return Answered(question, variant, tuple(parts), *_totals(parts))

    def _marked(self, dealt: Dealt, index: int, typed: str, own: Own) -> Scored:
        variant, result = self.key.questions[dealt.question].variants[dealt.variant], None
        if typed and variant.question and (part := variant.parts[index]):
            result = mark_as_it_stands(variant.question, part, typed, own)
        return self._scored(dealt, index, typed, result)

    def _scored(self, dealt: Dealt, index: int, typed: str, result: Mark | None) -> Scored:
        question = self.key.questions[dealt.question]
        part, rule = question.variants[dealt.variant].parts[index], question.rules[index]
        credit = self.key.credit[result.verdict] if result else ZERO
        if result and part and result.cells:  # each cell carries an equal share
            credit = sum((self.key.credit[c.verdict] for c in result.cells), ZERO) / len(part.keys)
        possible = ZERO if rule.regrade == "drop" else rule.points
        if question.worth and dealt.points != str(question.worth):
            possible *= Fraction(dealt.points) / question.worth
        earned = possible if rule.regrade else possible * credit
        return Scored(typed, result, credit, earned, possible, rule.regrade)


def _follows_another_variant(
    question: KeyedQuestion, variant: Variant, parts: Sequence[Scored]
) -> bool:
    """Whether work that seems to follow from a slip is simply right for someone else's numbers."""
    given = [
        (i, j, cell, cell.read)
        for i, part in enumerate(parts)
        for j, cell in enumerate(part.mark.cells or [part.mark] if part.mark else ())
        if cell.read is not None
    ]
    slips = [entry for entry in given if entry[2].verdict == "wrong"]
    if not slips or all(cell.verdict != "follow-through" for _, _, cell, _ in given):
        return False

    def is_key(other: Variant, i: int, j: int, x: Fraction, test: Callable[..., bool]) -> bool:
        return (part := other.parts[i]) is not None and j < len(part.keys) and test(x, part.keys[j])

    return any(
        all(is_key(other, i, j, x, is_key_as_written) for i, j, _, x in slips)
        and all(is_key(other, i, j, x, is_correct) for i, j, _, x in given)
        for other in question.variants
        if other is not variant
    )


def _totals(items: Sequence[Scored] | Sequence[Answered]) -> tuple[Fraction, Fraction]:
    return sum((i.earned for i in items), ZERO), sum((i.possible for i in items), ZERO)
