"""The tutor's verdicts on one number, as a list of ranges of which the first that matches wins.

The marker is asked about each number that it could single out, and its verdict and words are
passed on.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, floor, inf, nextafter, trunc
from typing import NamedTuple

from tutor.bank.question import Key, Part, Question
from tutor.export.ranges import Scale, finest_place, turned_round
from tutor.export.typings import Typings, nearest_step, roundings, short_forms, steps_around
from tutor.notation.display import as_float, at_place, magnitude, rounded
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen, foreseen
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.numbers import judge
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.mistakes.record import Mistake

# Moodle compares floats, and older ones add 1e-14 to every tolerance.
FINEST_PLACE = -13
MOST_DERIVED = 6
WRONG = "Not quite."
RIGHT_REPLY = "Right."
CLOSE = "Close. Keep more digits in your working."


class VerdictRange(NamedTuple):
    """Its ends are decimals, and belong to it."""

    low: Fraction
    high: Fraction
    verdict: str
    message: str

    def holds(self, x: Fraction) -> bool:
        return self.low <= x <= self.high


class Verdicts(NamedTuple):
    key: Key  # turned round, if the scale says so
    place: int  # the last decimal place of the key as it is shown
    scale: Scale  # the rules are for the value before it is multiplied
    rules: list[VerdictRange]  # the first is centred on the key; what matches none is wrong
    too_near: list[str]  # ids of the mistakes that can pass


class _Marker(NamedTuple):
    ask: Callable[[Fraction], Mark]
    word: Callable[[Mark], str]


def verdicts(question: Question, part: Part, blank: int) -> Verdicts:
    expected = foreseen(question, part, blank)
    original = expected.key
    key, known, opposite = turned_round(original, expected.known)
    place, size = _place(key), magnitude(key.value) if key.value else 0
    power = -size if place < FINEST_PLACE or size > 14 else 0
    finest = min(place, max(size + FINEST_PLACE, FINEST_PLACE - power))

    def ask(x: Fraction) -> Mark:
        typed = 1 - x if opposite else x
        if (typed < 0 and key.form != "number") or (typed > 1 and key.form == "probability"):
            return Mark("wrong")
        # An LMS cannot tell 0.0, which may be a rounding, from 0.
        return judge(Reading(typed, bare=typed.denominator == 1), expected)

    wide = _bands(original, key, max(place - 3, finest))
    # What is too long to write out falls to "Not quite".
    known = [m for m in known if not m.value or abs(magnitude(m.value) + power) <= 40]
    marker = _Marker(ask, lambda result: remark_on(question.names, result).text)
    narrow, too_near = _exceptions(
        key,
        known,
        _cut_off_nines(original) if opposite else _others(expected),
        wide,
        marker,
        place,
        finest,
    )
    first = _key_rule(key, place, wide[0], narrow)
    rules = list(dict.fromkeys([first, *narrow, *wide]))
    return Verdicts(key, place, Scale(power, opposite), rules, too_near)


def _others(expected: Foreseen) -> list[Fraction]:
    """Rounded work and derived mistakes that can change the mark, and the likeliest of the rest."""
    key = expected.key
    derived = (mistake.value for mistake in expected.derived)
    possible = (x for x in derived if x <= 1 or key.form != "probability")
    typings = Typings(key)
    low, high = typings.reach.sizes
    nearby = expected.derived.between(low, nextafter(high, inf))
    near = [m.value for m in nearby if m.value in typings.reach]
    near = [x for x in near if x <= 1 or key.form != "probability"]
    is_disputed = any(bands.in_band(x, key) for x in (*near, *(m.value for m in expected.known)))
    found = {
        *islice(possible, MOST_DERIVED),
        *near,
        *typings.rounded_results(expected, is_disputed),
    }
    size = magnitude(key.value) if key.value else None
    return _in_order(x for x in found if x and (size is None or abs(magnitude(x) - size) < 10))


def _in_order(values: Iterable[Fraction]) -> list[Fraction]:
    """Floats settle nearly every comparison, and are far quicker."""
    return sorted(values, key=lambda x: (as_float(x), x))


def _cut_off_nines(key: Key) -> list[Fraction]:
    """What a key very near 1 falls short of 1 by, once it is cut off."""
    return [1 - x for x in short_forms([(key.value, 4)]) if x < 1]


def _cut_to_few_decimals(x: Fraction) -> set[Fraction]:
    units = (Fraction(1, 100), Fraction(10) ** magnitude(x)) if x else ()
    return {trunc(x / unit) * unit for unit in units}


def _cell(x: Fraction, digits: int) -> tuple[Fraction, Fraction]:
    """From x cut off at these digits, up to all its finer roundings."""
    place = magnitude(x) - digits  # a tenth of the last digit
    below, above = steps_around(x, place)
    highest = max(nearest_step(x, place + 1) * 10, above)
    return at_place(below // 10, place + 1), at_place(highest, place)


def _place(key: Key) -> int:
    """Fine enough for the margin to have four digits, though a float must still hold the key."""
    if margin := bands.band(key)[1] - key.value:
        return max(magnitude(margin) - 3, magnitude(key.value or margin) - 13)
    if key.value.denominator == 1:  # Moodle does not round, so 0.2 is far from a key of 0
        return min(magnitude(key.value or Fraction(1)) - 12, 0)
    return finest_place(key) or magnitude(key.value) - 7


def _bands(original: Key, key: Key, place: int) -> list[VerdictRange]:
    """What is right, and what is close. Ends are rounded inward, but never past the key."""
    x, step = key.value, Fraction(10) ** place

    def within(margin: Fraction, verdict: str, message: str) -> VerdictRange:
        low = min(ceil((x - margin) / step), floor(x / step)) * step
        high = max(floor((x + margin) / step), ceil(x / step)) * step
        if key.form in ("probability", "odds"):
            low = max(low, Fraction(0))
        return VerdictRange(
            low, min(high, Fraction(1)) if key.form == "probability" else high, verdict, message
        )

    right = within(bands.band(original)[1] - original.value, "correct", RIGHT_REPLY)
    if (margin := bands.near_margin(original)) and bands.is_near(original.value, original):
        return [right, within(margin, "close", CLOSE)]
    return [right]


def _exceptions(
    key: Key,
    known: Sequence[Mistake],
    others: Sequence[Fraction],
    wide: Sequence[VerdictRange],
    marker: _Marker,
    place: int,
    finest: int,
) -> tuple[list[VerdictRange], list[str]]:
    """What the bands alone would get wrong or leave unexplained, narrowest first."""
    points = {Fraction(0), Fraction(1), _coarsest(key.value), *_roundings(key.value, 1, place)}
    spans: dict[tuple[Fraction, Fraction], Fraction] = {}
    typings = {}
    slips, near = [mistake.value for mistake in known if mistake.value], Typings(key)
    points |= near.of([*others, *slips]) | _cut_to_few_decimals(key.value)
    for x in others:
        spans[_cell(x, 4)] = x
    for x in slips:
        if x in near.reach and rounded(x, 3) not in (rounded(key.value, 3), 1):
            # A longer answer is taken at three digits, and a band may end among those.
            short, tenth = rounded(x, 3), at_place(1, magnitude(x) - 3)
            points |= {short + n * tenth for n in range(-5, 5)}
            spans[short - 5 * tenth, short + tenth * Fraction(4995, 1000)] = x
    for mistake in known:
        coarse, (low, high), fine = _typings(mistake.value, wide, place, finest)
        typings[mistake] = [*coarse, fine]
        points.update(coarse)
        if low == high:
            points.add(low)
        else:
            spans[low, high] = fine
    spans = {(low, high): x for (low, high), x in spans.items() if not low <= key.value <= high}
    asked = {x: marker.ask(x) for x in points.union(spans.values())}
    widths = [(high - low, low, high, x) for (low, high), x in spans.items()]
    widths.sort(key=lambda span: (as_float(span[0]), span[0], as_float(span[1]), span[1]))
    tried = [*((x, x, x) for x in _in_order(points)), *(span[1:] for span in widths)]
    rules = _kept([(low, high, x, asked[x]) for low, high, x in tried], wide, marker.word)
    # Where a general rule gives the key itself, as 1 - x does at 1/2, it is no mistake.
    too_near = [
        mistake.id
        for mistake, typed in typings.items()
        if (mistake.value != key.value or mistake.feedback)
        and any(x not in asked or asked[x].accepted for x in typed)
    ]
    return rules, too_near


def _kept(
    tried: Sequence[tuple[Fraction, Fraction, Fraction, Mark]],
    wide: Sequence[VerdictRange],
    word: Callable[[Mark], str],
) -> list[VerdictRange]:
    """From the widest, so that each range is kept only if it differs from what lies behind it."""
    points: list[VerdictRange] = []
    spans: list[VerdictRange] = []
    # Floats pass over the ranges that are nowhere near.
    rough = [(as_float(rule.low), as_float(rule.high), rule) for rule in wide]
    for low, high, x, said in reversed(tried):
        verdict, size = "wrong" if said.verdict == "unreadable" else said.verdict, as_float(x)
        behind = next((rule for a, b, rule in rough if a <= size <= b and rule.holds(x)), None)
        was, words = (behind.verdict, behind.message) if behind else ("wrong", WRONG)
        may_differ = verdict != was or said.matched or (behind and verdict == "wrong")
        if may_differ and (verdict, message := word(said)) != (was, words):
            rule = VerdictRange(low, high, verdict, message)
            (points if low == high else spans).insert(0, rule)
            if low != high:
                rough.insert(0, (as_float(low), as_float(high), rule))
    return points + spans


def _typings(
    x: Fraction, wide: Sequence[VerdictRange], place: int, finest: int
) -> tuple[set[Fraction], tuple[Fraction, Fraction], Fraction]:
    """A mistake's coarse roundings; a span that holds all the finer ones; and one of those.

    Where no credit is at stake, the span starts at three digits, which keeps the file small.
    """
    if not x:
        return {x}, (x, x), x
    size = magnitude(x)
    # The marker does not take 1 for a rounded mistake.
    near_one = magnitude(abs(1 - x)) - 1 if size in (-1, 0) and x != 1 else size
    start = max(min(size - 2, near_one), size + FINEST_PLACE)
    reach = Fraction(10) ** start
    if any(rule.low - reach <= x <= rule.high + reach for rule in wide):
        start = max(min(size - 6, place - 1), finest)
    last = max(start - 3, size + FINEST_PLACE)
    fine, step = _roundings(x, size - start + 1, min(last, start)), Fraction(10) ** last
    ends = [*fine, floor(x / step) * step, ceil(x / step) * step]
    return _roundings(x, 2, start + 1), (min(ends), max(ends)), nearest_step(x, last) * step


def _roundings(x: Fraction, fewest: int, place: int) -> set[Fraction]:
    return {at_place(n, place) for n in roundings(x, place, fewest)}


def _coarsest(x: Fraction) -> Fraction:
    """The next power of ten, which 0.007 is at two decimal places."""
    return Fraction(10) ** (magnitude(x) + 1) * (1 if x > 0 else -1) if x else x


def _key_rule(
    key: Key, place: int, band: VerdictRange, narrow: Sequence[VerdictRange]
) -> VerdictRange:
    """Moodle shows the first right answer as the right answer, so this one is the key."""
    step = Fraction(10) ** place
    centre = nearest_step(key.value, place) * step
    room = [floor((centre - band.low) / step), floor((band.high - centre) / step)]
    room += (
        ceil(max(rule.low - centre, centre - rule.high) / step) - 1
        for rule in narrow
        if rule.verdict != "correct"
    )
    half = max(min(room), 0) * step
    return VerdictRange(centre - half, centre + half, "correct", RIGHT_REPLY)
