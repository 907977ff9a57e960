"""Our marking as ranges of decimals, which is all that an LMS can mark by.

A range is counted in steps of the last decimal place, so that its ends are exact.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Key
from tutor.export.selection import Notes
from tutor.export.typings import (
    Between,
    Typings,
    nearest_step,
    roundings,
    short_forms,
    steps_around,
)
from tutor.notation.display import at_place, last_place, magnitude, rounded
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen
from tutor.teaching.marking.numbers import judge, rounded_work
from tutor.teaching.mistakes.record import Mistake

MOST_STEPS = 10**14  # an LMS keeps numbers as floats
NEARLY_CERTAIN = 1 - Fraction(1, 10**8)
TOO_NEAR = "Mistakes that can earn the mark, being too near the key to separate"
Span = tuple[int, int]


class Unfit(Exception):
    """The LMS cannot hold this. The message completes "left out, because …"."""


class Scale(NamedTuple):
    """What the student types in place of a value that the LMS would round away."""

    power: int = 0  # the value times 10^power
    opposite: bool = False  # of 1 minus the value


class Ranges(NamedTuple):
    key: Key
    place: int  # a step is 10^place
    right: list[Span]
    too_near: list[str]  # ids of the mistakes that pass

    def steps(self, x: Fraction) -> int:
        return nearest_step(x, self.place)

    def accepts(self, x: Fraction) -> bool:
        return _covers(self.right, self.steps(x))


def finest_place(key: Key) -> int | None:
    """The decimal place that an author's tolerance, or a narrow spread, makes matter."""
    if key.tolerance is None:
        return magnitude(key.limit) - 1 if key.limit else None
    return magnitude(key.tolerance) - 1 if key.tolerance else last_place(key.value)


def turned_round(key: Key, known: Sequence[Mistake]) -> tuple[Key, Sequence[Mistake], bool]:
    """A float cannot tell a nearly certain event from a certain one, but its opposite it can."""
    if key.form != "probability" or not NEARLY_CERTAIN < key.value < 1:
        return key, known, False
    opposites = [m._replace(value=1 - m.value) for m in known]
    return key._replace(value=1 - key.value), opposites, True


def ranges(key: Key, known: Sequence[Mistake], place: int, also: Iterable[Fraction] = ()) -> Ranges:
    """The band, less the mistakes inside it, plus the key's correct roundings and `also`."""
    x, band = key.value, _band(key, place)
    # Where a general rule gives the key itself, as 1 - x does at 1/2, it is no mistake.
    slips = [m for m in known if m.value != x or m.feedback]
    holes = [hole for m in _reaching(slips, [band], place) for hole in _holes(m.value, key, place)]
    right = [*_without(band, holes), steps_around(x, place)]
    right += [
        (n, n)
        for n in roundings(x, place, fewest=1)
        if not _covers(right, n) and bands.is_exact_or_rounded(at_place(n, place), key)
    ]
    right += [(n, n) for n in (nearest_step(each, place) for each in also)]
    passing = [
        m.id
        for m in _reaching(slips, right, place)
        if any(_covers(right, n) for n in _typings(m.value, place))
    ]
    return Ranges(key, place, _merged(right), passing)


def _reaching(slips: Sequence[Mistake], spans: Sequence[Span], place: int) -> list[Mistake]:
    """Those whose roundings might. Two digits move a number by less than a tenth."""
    first, last = min(span[0] for span in spans), max(span[1] for span in spans)
    steps = ((m, nearest_step(m.value, place)) for m in slips)
    return [m for m, n in steps if first - abs(n) // 10 - 1 <= n <= last + abs(n) // 10 + 1]


def rightly_rounded(expected: Foreseen, place: int) -> list[Fraction]:
    """What is right for being rounded work or cut off, where the band alone might not say so.

    Only what can be typed to that place.
    """
    key = expected.key
    if key.tolerance is not None or key.form == "count":
        return []
    typings, margin = Typings(key), bands.near_margin(key)
    band, near = typings.band, Between(key.value - margin, key.value + margin)
    slips = short_forms((m.value, 4) for m in expected.known_near(key.value))
    found = typings.of(typings.rounded_results(expected))
    doubtful = [
        *(x for x in slips if x in band),
        *(x for x in found if x in near and x not in band),
    ]
    return [x for x in doubtful if len(set(steps_around(x, place))) == 1 and _is_right(x, expected)]


def _is_right(x: Fraction, expected: Foreseen) -> bool:
    reading = Reading(x)
    # Only these can be right, and marking the rest would derive every mistake for nothing.
    is_likely = bands.is_key_as_written(x, expected.key) or rounded_work(
        x, bands.written_from(reading), expected
    )
    return bool(is_likely) and judge(reading, expected).accepted


def note_too_near(ids: Sequence[str], where: str, notes: Notes) -> None:
    if ids:
        notes.add(TOO_NEAR, where, *ids)


def _band(key: Key, place: int) -> Span:
    """Rounded outward, but never as far as a certainty that the key does not have."""
    x, (low, high) = key.value, bands.band(key)
    first, last = steps_around(low, place)[0], steps_around(high, place)[1]
    if max(-first, last) >= MOST_STEPS:
        raise Unfit("its answer needs more digits than the LMS keeps")
    if key.form in ("probability", "odds"):
        first = max(first, 1 if x else 0)
    if key.form == "probability":
        last = min(last, 10 ** max(-place, 0) - (x != 1))
    return first, last


def _holes(slip: Fraction, key: Key, place: int) -> list[Span]:
    """Its roundings. None if the three digits that we ask for do not tell it from the key."""
    if key.tolerance is not None or bands.is_exact_or_rounded(rounded(slip, 3), key):
        return []
    return [(n, n) for n in {*roundings(slip, place)} - {*roundings(key.value, place)}]


def _typings(x: Fraction, place: int) -> set[int]:
    return {nearest_step(x, place), *roundings(x, place)}


def written(steps: int, place: int) -> str:
    """With no exponent, which not every importer reads."""
    if place >= 0:
        return str(steps * 10**place)
    whole, part = divmod(abs(steps), 10**-place)
    sign = "-" if steps < 0 else ""
    return sign + f"{whole}.{part:0{-place}}".rstrip("0").rstrip(".")


def _covers(spans: Iterable[Span], n: int) -> bool:
    return any(first <= n <= last for first, last in spans)


def _without(span: Span, holes: Iterable[Span]) -> list[Span]:
    first, last = span
    pieces = []
    for start, end in sorted(holes):
        pieces.append((first, min(start - 1, last)))
        first = max(first, end + 1)
    return [(a, b) for a, b in (*pieces, (first, last)) if a <= b]


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Only spans that share a step: a mistake may lie between two that merely touch."""
    merged: list[Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged
