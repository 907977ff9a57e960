"""The short decimals that the marker may treat unlike their neighbours, for any LMS to ask about.

Apart from its two bands, the marker only singles out roundings: of the key, of rounded work, or
of a mistake.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from tutor.bank.question import Key
from tutor.notation.display import as_float, at_place, magnitude
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen

_REACH = Fraction(6, 100)  # a little past what is close


class Between:
    """From one number to another, with both ends. Floats settle nearly every `in` far sooner."""

    def __init__(self, low: Fraction, high: Fraction) -> None:
        self.low, self.high, self.sizes = low, high, (as_float(low), as_float(high))

    def __contains__(self, x: Fraction) -> bool:
        (first, last), size = self.sizes, as_float(x)
        return first < size < last or (size in self.sizes and self.low <= x <= self.high)


class Typings:
    """For one key."""

    def __init__(self, key: Key) -> None:
        reach = abs(key.value) * _REACH + (key.tolerance or 0)
        self._key, self.band = key, Between(*bands.band(key))
        # Of the values that might earn something once they are rounded.
        self.reach = Between(key.value - reach, key.value + reach)

    def of(self, values: Iterable[Fraction]) -> set[Fraction]:
        """The key, the ends of its band, which rounded work may be rounded to, and these."""
        wanted = self._key.value, self.band.low, self.band.high, *values
        return short_forms((x, 4 if x in self.reach else 3) for x in wanted)

    def rounded_results(self, expected: Foreseen, even_in_band: bool = False) -> list[Fraction]:
        """What right work with rounded steps comes to. In the band it is mostly right already."""
        low, high = self.band.sizes
        values = (each.value for each in expected.honest)
        texts = {f"{x:.8g}" for x in values if even_in_band or not low <= x <= high}
        return [Fraction(*Decimal(text).as_integer_ratio()) for text in texts]


def short_forms(wanted: Iterable[tuple[Fraction, int]]) -> set[Fraction]:
    """Each value rounded down and up, to every number of digits from two to its own most."""
    found: set[tuple[int, int]] = set()  # many coincide, and whole numbers find that quickly
    for x, most in (pair for pair in wanted if pair[0]):
        top, bottom = in_steps(x, finest := magnitude(x) - most + 1)
        for place in range(finest, finest + most - 1):
            found.update(((top // bottom, place), (-(-top // bottom), place)))
            bottom *= 10
    return {at_place(n, place) for n, place in found}


def roundings(x: Fraction, place: int, fewest: int = 2) -> Iterator[int]:
    """x to each number of significant digits from `fewest` up, in steps. A half goes either way."""
    if not x:
        return
    top, bottom = in_steps(x, place)
    for coarser in range(max(magnitude(x) - fewest + 1 - place, 0), -1, -1):
        unit = 10**coarser
        whole, rest = divmod(2 * top + bottom * unit, 2 * bottom * unit)
        yield whole * unit
        if not rest:
            yield (whole - 1) * unit


def nearest_step(x: Fraction, place: int) -> int:
    top, bottom = in_steps(x, place)
    return (2 * top + bottom) // (2 * bottom)


def steps_around(x: Fraction, place: int) -> tuple[int, int]:
    """Rounded down, and up."""
    top, bottom = in_steps(x, place)
    return top // bottom, -(-top // bottom)


def in_steps(x: Fraction, place: int) -> tuple[int, int]:
    """x as a ratio, where a step is 10^place."""
    top, bottom = x.as_integer_ratio()
    return (top * 10**-place, bottom) if place < 0 else (top, bottom * 10**place)
