"""What a class's answers say about each part, and about the class."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from tutor.bank.question import ChoicePart
from tutor.classroom.grading.class_mistake import ClassMistake, commonest_first
from tutor.classroom.grading.scoring import Answered, Result, Scored
from tutor.classroom.setting.rebuilding import Variant
from tutor.messages import lettered_among
from tutor.notation.display import as_float, decimal, rounded
from tutor.teaching.explaining.solutions import answer_text
from tutor.teaching.marking import bands
from tutor.teaching.marking.remarks import cell_names
from tutor.teaching.mistakes.catalogue import advice, diagnosis, summary
from tutor.teaching.mistakes.record import Case
from tutor.teaching.wording import notation

FEWEST_TO_FLAG = 3
FEWEST_TO_CORRELATE = 5
COMMONEST = 4
BINS = 10


class _Sitter(NamedTuple):
    score: float
    possible: float
    is_borrower: bool


class Response(NamedTuple):
    variant: Variant
    scored: Scored
    rest: float | None  # the student's share of the points for all other parts
    is_borrowed: bool  # the student gave another variant's answers, which say nothing of this key


class Stray(NamedTuple):
    """An answer that is neither right nor a known mistake."""

    answer: str
    students: int
    variant: int
    key: str


class PartReport(NamedTuple):
    column: str
    ask: str
    regrade: str
    students: int
    difficulty: float  # the mean credit
    discrimination: float | None  # its correlation with the rest of the quiz
    verdicts: Counter[str]
    slips: list[ClassMistake]
    strays: list[Stray]
    flag: str


class QuestionReport(NamedTuple):
    id: str
    story: str
    example: int  # the variant quoted; 0 if there is only one
    parts: list[PartReport]


def histogram(results: Iterable[Result]) -> list[int]:
    """Students in each tenth of the range; full marks go in the last."""
    found = Counter(min(BINS * r.earned // (r.possible or 1), BINS - 1) for r in results)
    return [found[i] for i in range(BINS)]


def class_mistakes(results: Iterable[Result]) -> list[ClassMistake]:
    """Each student counts once for each kind of mistake."""
    return commonest_first(
        {id for _, part in result.by_column() if not part.regrade and (id := _slip(part))}
        for result in results
    )


def question_reports(
    results: Mapping[str, Result], order: Sequence[str], borrowers: Collection[str]
) -> list[QuestionReport]:
    sat: dict[str, list[tuple[Answered, _Sitter]]] = {id: [] for id in order}
    for student, result in results.items():
        sitter = _Sitter(float(result.earned), float(result.possible), student in borrowers)
        for answered in result.questions:
            sat[answered.question.id].append((answered, sitter))
    return [_question(id, sheets) for id, sheets in sat.items() if sheets]


def _question(id: str, sheets: Sequence[tuple[Answered, _Sitter]]) -> QuestionReport:
    counts = Counter(answered.variant for answered, _ in sheets)
    example = counts.most_common(1)[0][0]
    parts = [
        _part(f"{id}.{i + 1}", i, example, [_response(*sheet, i) for sheet in sheets])
        for i in range(len(example.parts))
    ]
    return QuestionReport(
        id, example.shown["story"], example.number if len(counts) > 1 else 0, parts
    )


def _response(answered: Answered, sitter: _Sitter, index: int) -> Response:
    part = answered.parts[index]
    others = sitter.possible - as_float(part.possible)
    rest = (sitter.score - as_float(part.earned)) / others if others > 1e-9 else None
    return Response(answered.variant, part, rest, sitter.is_borrower)


def _part(column: str, index: int, example: Variant, given: Sequence[Response]) -> PartReport:
    own = [response for response in given if not response.is_borrowed]
    slipped: dict[str, list[Response]] = {}
    for response in own:
        if id := _slip(response.scored):
            slipped.setdefault(id, []).append(response)
    slips = [
        ClassMistake(id, len(found), _named(id, found), advice(id))
        for id, found in sorted(slipped.items(), key=lambda item: -len(item[1]))
    ]
    keys = {v: _key(v, index) for v in {response.variant for response in given}}
    unexplained = _agreeing([r for r in own if not _slip(r.scored)], index, keys, decimal)
    regrade = given[0].scored.regrade
    return PartReport(
        column,
        example.shown["parts"][index]["ask"],
        regrade,
        len(given),
        fmean(as_float(response.scored.credit) for response in given),
        _discrimination(given),
        Counter(response.scored.verdict for response in given),
        slips,
        [_stray(group, index) for group in unexplained[:COMMONEST]],
        "" if regrade else _flag(own, keys, _agreeing(own, index, keys, _roughly), slips),
    )


def _slip(scored: Scored) -> str:
    """An answer that matches several mistakes goes under the likeliest."""
    mark = scored.mark
    return next(iter(mark.mistakes), "") if mark and not mark.accepted else ""


def _named(id: str, given: Sequence[Response]) -> str:
    """A derived mistake comes in many forms, so it is told by the commonest of their replies."""
    cases = [
        Case(question.names, mistake)
        for variant, scored, *_ in given
        if (question := variant.question) and scored.mark
        for mistake in scored.mark.matched[:1]
    ]
    if cases and cases[0].mistake.spoil:
        told, count = Counter(map(diagnosis, cases)).most_common(1)[0]
        who = "They were" if count == len(given) else f"{count} of them were"
        return f'matched {summary(id)}. {who} told: "{told.rstrip(".")}"'
    for names, mistake, _ in cases[:1]:
        if mistake.given and names.model.value(mistake.given) == mistake.value:
            return f"gave {notation(names, mistake.given)}, {summary(id)}"
    return f"matched a known mistake: {summary(id)}"


def _discrimination(given: Sequence[Response]) -> float | None:
    pairs = [(as_float(r.scored.credit), round(r.rest, 9)) for r in given if r.rest is not None]
    credits, rests = [credit for credit, _ in pairs], [rest for _, rest in pairs]
    if len(pairs) < FEWEST_TO_CORRELATE or len(set(credits)) < 2 or len(set(rests)) < 2:
        return None
    try:
        return correlation(credits, rests)
    except StatisticsError:
        return None


def _first_fault(scored: Scored) -> int:
    cells = scored.mark.cells if scored.mark else ()
    return next((i for i, cell in enumerate(cells) if not cell.accepted), 0)


def _roughly(x: Fraction) -> Fraction:
    """To two digits; near certainty, those are the digits of what is left."""
    return 1 - rounded(1 - x, 2) if Fraction(99, 100) < x < 1 else rounded(x, 2)


def _agreeing(
    given: Sequence[Response],
    index: int,
    keys: Mapping[Variant, str],
    form: Callable[[Fraction], Hashable],
) -> list[list[Response]]:
    """Those who missed, grouped by that form of their answer, the largest group first."""
    groups: dict[Hashable, list[Response]] = {}
    for response in given:
        if (mark := response.scored.mark) and mark.verdict in ("wrong", "close"):
            at = _first_fault(response.scored)
            cell = mark.cells[at] if mark.cells else mark
            if not cell.accepted:
                unnumbered = mark.whole or _picked(response, index)
                value = unnumbered if cell.read is None else form(cell.read)
                groups.setdefault((keys[response.variant], at, value), []).append(response)
    return sorted(groups.values(), key=len, reverse=True)


def _picked(response: Response, index: int) -> frozenset[int]:
    """By the author's order, so that those who saw other letters can agree."""
    part, mark = response.variant.parts[index], response.scored.mark
    return (
        frozenset(part.choices[i].place for i in mark.picked or ())
        if isinstance(part, ChoicePart) and mark
        else frozenset()
    )


def _key(variant: Variant, index: int) -> str:
    """Variants with the same key for a part are one group for it."""
    part = variant.parts[index]
    if isinstance(part, ChoicePart):
        return repr([(choice.text, choice.correct) for choice in part.in_authors_order])
    return answer_text(part) if part else ""


def _stray(group: Sequence[Response], index: int) -> Stray:
    variant, scored = group[0].variant, group[0].scored
    part, mark = variant.parts[index], scored.mark
    assert part and mark
    if mark.picked is not None:
        answer = lettered_among(mark.picked, part.prompt.choices, " and ")
        return Stray(answer, len(group), variant.number, answer_text(part))
    if mark.whole and not mark.cells:
        return Stray(mark.whole, len(group), variant.number, answer_text(part))
    at = _first_fault(scored)
    read = mark.cells[at].read if mark.cells else mark.read
    assert read is not None
    answer = decimal(read)
    if mark.cells:
        answer = f"{cell_names(part)[at]}: {answer}"
    return Stray(answer, len(group), variant.number, bands.displayed(part.keys[at]))


def _flag(
    given: Sequence[Response],
    keys: Mapping[Variant, str],
    groups: Sequence[list[Response]],
    slips: Sequence[ClassMistake],
) -> str:
    """Students with different numbers cannot agree on a value, so each is set beside their own."""
    answered = [response for response in given if response.scored.mark]
    total = len(answered)
    if slips and slips[0].students >= FEWEST_TO_FLAG and 2 * slips[0].students > total:
        _, students, what, _ = slips[0]
        return f"{students} of {total} agree on an answer that is not the key. They {what}."
    peers = Counter(keys[response.variant] for response in answered)
    largest = {keys[group[0].variant]: len(group) for group in reversed(groups)}
    agree = sum(size for size in largest.values() if size > 1)
    comparable = sum(size for size in peers.values() if size > 1)
    if agree >= FEWEST_TO_FLAG and 2 * agree > comparable:
        among = " with the same numbers as a classmate" if comparable < total else ""
        return f"{agree} of {comparable}{among} agree on an answer that is not the key."
    missed = sum(map(len, groups))
    if total >= FEWEST_TO_CORRELATE and 10 * missed >= 9 * total:
        return f"{missed} of {total} gave an answer that is not the key."
    return ""
