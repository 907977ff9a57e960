"""One hand-in's marks and points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tutor.classroom.handin import HandIn
from tutor.classroom.paper import Dealt, points
from tutor.classroom.setting.key import AnswerKey
from tutor.classroom.setting.rebuilding import KeyedQuestion, Variant
from tutor.teaching.marking.answers import mark_as_it_stands
from tutor.teaching.marking.follow_through import NO_OWN, Piece, carried
from tutor.teaching.marking.marks import Mark

ZERO = Fraction(0)
Carried = tuple[tuple[Piece, Fraction], ...]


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
        own = NO_OWN
        parts = []
        for i, typed in enumerate(answers):
            parts.append(part := self._mark(dealt, i, (typed or "").strip(), tuple(own.items())))
            if part.mark and part.mark.own:
                own = carried(own, part.mark.own)
        return Answered(question, variant, tuple(parts), *_totals(parts))

    def _marked(self, dealt: Dealt, index: int, typed: str, own: Carried) -> Scored:
        question = self.key.questions[dealt.question]
        variant, rule = question.variants[dealt.variant], question.rules[index]
        result, credit = None, ZERO
        if typed and variant.question and (part := variant.parts[index]):
            result = mark_as_it_stands(variant.question, part, typed, dict(own))
            credit = self.key.credit[result.verdict]
            if result.cells:  # each cell carries an equal share
                credit = sum((self.key.credit[c.verdict] for c in result.cells), ZERO)
                credit /= len(part.keys)
        possible = ZERO if rule.regrade == "drop" else rule.points
        if question.worth and dealt.points != str(question.worth):
            possible *= Fraction(dealt.points) / question.worth
        earned = possible if rule.regrade else possible * credit
        return Scored(typed, result, credit, earned, possible, rule.regrade)


def _totals(items: Sequence[Scored] | Sequence[Answered]) -> tuple[Fraction, Fraction]:
    return sum((i.earned for i in items), ZERO), sum((i.possible for i in items), ZERO)
