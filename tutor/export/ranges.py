"""Our marking as ranges of decimals, which is all that an LMS can mark by.

A range is counted in steps of the last decimal place, so that its ends are exact.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Key
from tutor.export.selection import Notes
from tutor.export.typings import Typings, rounded_results, short_forms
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
    holes = [hole for mistake in slips for hole in _holes(mistake.value, key, place)]
    right = [*_without(band, holes), _around(x, place)]
    right += [
        (n, n)
        for n in roundings(x, place, fewest=1)
        if not _covers(right, n) and bands.is_exact_or_rounded(at_place(n, place), key)
    ]
    steps = (x / Fraction(10) ** place for x in also)
    right += [(int(n), int(n)) for n in steps if n.denominator == 1]
    passing = [m.id for m in slips if any(_covers(right, n) for n in _typings(m.value, place))]
    return Ranges(key, place, _merged(right), passing)


def rightly_rounded(expected: Foreseen) -> list[Fraction]:
    """What is right for being rounded work or cut off, where the band alone might not say so."""
    key = expected.key
    if key.tolerance is not None or key.form == "count":
        return []
    low, high = bands.band(key)
    slips = short_forms((m.value, 4) for m in expected.known_near(key.value))
    found = Typings(key).of(rounded_results(expected))
    doubtful = {x for x in slips if low <= x <= high}
    margin = bands.near_margin(key)
    least, most = key.value - margin, key.value + margin
    doubtful.update(x for x in found if (least <= x < low) or (high < x <= most))
    # Only these can be right, and marking the rest would derive every mistake for nothing.
    likely = (
        x for x in doubtful if bands.is_key_as_written(x, key) or rounded_work(Reading(x), expected)
    )
    return [x for x in likely if judge(Reading(x), expected).accepted]


def note_too_near(ids: Sequence[str], where: str, notes: Notes) -> None:
    if ids:
        notes.add(TOO_NEAR, where, *ids)


def _band(key: Key, place: int) -> Span:
    """Rounded outward, but never as far as a certainty that the key does not have."""
    x, (low, high) = key.value, bands.band(key)
    first, last = _around(low, place)[0], _around(high, place)[1]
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


def roundings(x: Fraction, place: int, fewest: int = 2) -> Iterator[int]:
    """x to each number of significant digits from `fewest` up, in steps. A half goes either way."""
    if not x:
        return
    top, bottom = _in_steps(x, place)
    for coarser in range(max(magnitude(x) - fewest + 1 - place, 0), -1, -1):
        unit = 10**coarser
        whole, rest = divmod(2 * top + bottom * unit, 2 * bottom * unit)
        yield whole * unit
        if not rest:
            yield (whole - 1) * unit


def nearest_step(x: Fraction, place: int) -> int:
    top, bottom = _in_steps(x, place)
    return (2 * top + bottom) // (2 * bottom)


def written(steps: int, place: int) -> str:
    """With no exponent, which not every importer reads."""
    if place >= 0:
        return str(steps * 10**place)
    whole, part = divmod(abs(steps), 10**-place)
    sign = "-" if steps < 0 else ""
    return sign + f"{whole}.{part:0{-place}}".rstrip("0").rstrip(".")


def _in_steps(x: Fraction, place: int) -> tuple[int, int]:
    return x.numerator * 10 ** max(-place, 0), x.denominator * 10 ** max(place, 0)


def _around(x: Fraction, place: int) -> Span:
    top, bottom = _in_steps(x, place)
    return top // bottom, -(-top // bottom)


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
