"""Each hand-in's marks and points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tutor.classroom.handin import HandIn
from tutor.classroom.paper import Dealt, points
from tutor.classroom.setting.key import AnswerKey
from tutor.classroom.setting.rebuilding import KeyedQuestion, Variant
from tutor.engine.distribution import over_one_denominator
from tutor.long_jobs import counted
from tutor.teaching.marking.answers import mark_as_it_stands
from tutor.teaching.marking.bands import is_correct, is_key_as_written
from tutor.teaching.marking.foreseen import forget
from tutor.teaching.marking.marks import Mark, unfollowed
from tutor.teaching.marking.own import NO_OWN, Own, carried

ZERO = Fraction(0)
_shared = lru_cache(1024)(Fraction)  # a class has few different totals
_Answers = Sequence[str | None]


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


class Script(NamedTuple):
    """A hand-in, with whose it is and what they were dealt."""

    student: str
    handin: HandIn
    hand: Sequence[Dealt]


def marked(key: AnswerKey, scripts: Sequence[Script]) -> list[Result]:
    """A variant at a time, so that what is worked out to mark one need not be kept."""
    sheets: dict[Dealt, list[_Answers]] = {}
    for _, handin, hand in scripts:
        for dealt, sheet in zip(hand, handin["questions"], strict=True):
            sheets.setdefault(dealt, []).append(sheet["answers"])
    done = {
        dealt: iter(_VariantMarker(key, dealt).all(sheets[dealt]))
        for dealt in counted(sheets, "Marking")
    }
    results = []
    for student, _, hand in scripts:
        found = tuple(next(done[dealt]) for dealt in hand)
        results.append(Result(student, found, *_totals(found)))
    return results


class _VariantMarker:
    """A class gives few different answers, so each is marked once."""

    def __init__(self, key: AnswerKey, dealt: Dealt) -> None:
        self._credit, self._question = key.credit, (question := key.questions[dealt.question])
        self._variant = question.variants[dealt.variant]
        scale = Fraction(dealt.points) / question.worth if question.worth else 1
        self._possible = [ZERO if r.regrade == "drop" else r.points * scale for r in question.rules]
        self._marks: dict[tuple[int, str, Own], Scored] = {}

    def all(self, sheets: Sequence[_Answers]) -> list[Answered]:
        found = list(map(self._answered, sheets))
        for part in filter(None, self._variant.parts):
            forget(part)
        return found

    def _answered(self, answers: _Answers) -> Answered:
        own, parts = NO_OWN, []
        for i, answer in enumerate(answers):
            part = self._marked(i, typed := (answer or "").strip(), NO_OWN)
            if own and part.mark and part.mark.verdict != "correct":
                after = self._marked(i, typed, own)
                part = part if after.mark == part.mark else after
            parts.append(part)
            own = carried(own, part.mark.own) if part.mark else own
        if _follows_another_variant(self._question, self._variant, parts):
            marks = (part.mark and unfollowed(part.mark) for part in parts)
            parts = [self._scored(i, parts[i].typed, mark) for i, mark in enumerate(marks)]
        return Answered(self._question, self._variant, tuple(parts), *_totals(parts))

    def _marked(self, index: int, typed: str, own: Own) -> Scored:
        if (found := self._marks.get(at := (index, typed, own))) is None:
            question, part = self._variant.question, self._variant.parts[index]
            result = (
                mark_as_it_stands(question, part, typed, own)
                if typed and question and part
                else None
            )
            found = self._marks[at] = self._scored(index, typed, result)
        return found

    def _scored(self, index: int, typed: str, result: Mark | None) -> Scored:
        part, regrade = self._variant.parts[index], self._question.rules[index].regrade
        credit, possible = self._credit[result.verdict] if result else ZERO, self._possible[index]
        if result and part and result.cells:  # each cell carries an equal share
            credit = sum((self._credit[c.verdict] for c in result.cells), ZERO) / len(part.keys)
        earned = possible if regrade or credit == 1 else credit and possible * credit
        return Scored(typed, result, credit, earned, possible, regrade)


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
    return _sum([i.earned for i in items]), _sum([i.possible for i in items])


def _sum(amounts: Sequence[Fraction]) -> Fraction:
    tops, bottom = over_one_denominator(amounts)
    return _shared(sum(tops), bottom)
