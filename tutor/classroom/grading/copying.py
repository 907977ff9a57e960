"""Answers that are the key to some other variant, where that is unlikely to be chance."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from math import comb, floor, isfinite, log10, prod
from typing import NamedTuple

from tutor.classroom.grading.scoring import Answered, Result
from tutor.classroom.setting.rebuilding import KeyedQuestion
from tutor.notation.display import as_float

UNLIKELY = 0.02
FEWEST_IN_A_CROWD = 3
Cell = tuple[int, int]  # a part, and a place among its numbers
Keys = dict[Cell, list[tuple[float, int]]]  # each variant's key and number, in order of size


class Match(NamedTuple):
    question: str
    variant: int  # 0 if none fits
    chance: float  # that wrong answers would fit some variant so well


def borrowed_answers(results: Mapping[str, Result]) -> dict[str, list[tuple[str, int]]]:
    """For each student, the questions and the variants whose answers they gave."""
    questions = {a.question.id: a.question for r in results.values() for a in r.questions}
    keys = {id: _keys(question) for id, question in questions.items() if question.variants[1:]}
    matches = {
        student: [
            match
            for answered in result.questions
            if answered.question.id in keys
            and (match := _match(answered, keys[answered.question.id]))
        ]
        for student, result in results.items()
    }
    missed = Counter(match.question for found in matches.values() for match in found)
    crowds = Counter(match[:2] for found in matches.values() for match in found)

    def is_telling(match: Match) -> bool:
        crowd = crowds[match[:2]]
        is_common = crowd >= FEWEST_IN_A_CROWD and 2 * crowd > missed[match.question]
        return bool(match.variant) and (match.chance <= UNLIKELY or is_common)

    borrowed = {}
    for student, found in matches.items():
        together = all(m.variant for m in found) and prod(m.chance for m in found) <= UNLIKELY
        if telling := [(m.question, m.variant) for m in found if together or is_telling(m)]:
            borrowed[student] = telling
    return borrowed


def _keys(question: KeyedQuestion) -> Keys:
    keys: Keys = {}
    for variant in question.variants:
        for i, part in enumerate(variant.parts):
            for j, key in enumerate(part.keys if part else ()):
                keys.setdefault((i, j), []).append((as_float(key.value), variant.number))
    return {cell: sorted(found) for cell, found in keys.items()}


def _missed(answered: Answered) -> Iterator[tuple[Cell, float, int]]:
    for i, part in enumerate(answered.parts):
        if part.mark and part.mark.picked is None and not part.regrade:
            for j, cell in enumerate(part.mark.cells or [part.mark]):
                if cell.read is not None and cell.verdict != "correct":
                    x = as_float(cell.read)
                    yield (i, j), x, _digits(x, part.typed)


def _digits(x: float, typed: str) -> int:
    """From 2 to 5. Final zeros count where the answer is one plain decimal."""
    plain = re.fullmatch(r"[0.]*([0-9.]+)%?", typed) if "." in typed else None
    written = len(plain[1].replace(".", "")) if plain else 0
    return next((d for d in (2, 3, 4) if d >= written and float(f"{x:.{d}g}") == x), 5)


def _match(answered: Answered, keys: Keys) -> Match | None:
    """The variant that most of the missed numbers are a rounding of. None if none is missed."""
    if not (missed := list(_missed(answered))):
        return None
    fits: dict[int, list[int]] = {}
    for cell, x, digits in missed:
        if x and isfinite(x):
            reach, row = 0.5001 * 10.0 ** (floor(log10(abs(x))) - digits + 1), keys.get(cell, [])
            near = row[bisect_left(row, (x - reach,)) : bisect_right(row, (x + reach,))]
            for _, number in near:
                fits.setdefault(number, []).append(digits)
    for variant in answered.question.variants:  # their own, in any order of its choices
        if variant.drawn == answered.variant.drawn:
            fits.pop(variant.number, None)
    number = max(fits, key=lambda n: len(fits[n]), default=0)
    if 2 * len(found := fits.get(number, [])) <= len(missed):
        return Match(answered.question.id, 0, 1.0)
    # Keys bunch together, so a number of d digits hits a given one about 5 times in 10^d.
    ways = (len(answered.question.variants) - 1) * comb(len(missed), len(found))
    power = log10(ways) + sum(log10(5) - digits for digits in found)
    return Match(answered.question.id, number, 10 ** min(power, 0))
