"""The short decimals that the marker may treat unlike their neighbours, for any LMS to ask about.

Apart from its two bands, the marker only singles out roundings: of the key, of rounded work, or
of a mistake.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from tutor.bank.question import Key
from tutor.notation.display import as_float, at_place, magnitude
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen

_REACH = Fraction(6, 100)  # a little past what is close


class Typings:
    """For one key."""

    def __init__(self, key: Key) -> None:
        reach = abs(key.value) * _REACH + (key.tolerance or 0)
        self._key, self._low, self._high = key, key.value - reach, key.value + reach

    def is_in_reach(self, x: Fraction) -> bool:
        """Whether a rounding of it might earn something."""
        return self._low <= x <= self._high

    def of(self, values: Iterable[Fraction]) -> set[Fraction]:
        """The key, the ends of its band, which rounded work may be rounded to, and these."""
        ends = bands.band(self._key)
        wanted = [(x, 4 if self.is_in_reach(x) else 3) for x in (self._key.value, *ends, *values)]
        return short_forms(wanted)


def rounded_results(expected: Foreseen, even_in_band: bool = False) -> set[Fraction]:
    """What right work with rounded steps comes to. Inside the band it is mostly right already."""
    low, high = map(as_float, bands.band(expected.key))
    values = (each.value for each in expected.honest)
    texts = {f"{x:.8g}" for x in values if even_in_band or not low <= x <= high}
    return {Fraction(*Decimal(text).as_integer_ratio()) for text in texts}


def short_forms(wanted: Iterable[tuple[Fraction, int]]) -> set[Fraction]:
    """Each value rounded down and up, to every number of digits from two to its own most."""
    found: set[tuple[int, int]] = set()  # many coincide, and whole numbers find that quickly
    for x, most in wanted:
        finest = magnitude(x) - most + 1 if x else 0
        top, bottom = x.numerator * 10 ** max(-finest, 0), x.denominator * 10 ** max(finest, 0)
        for place in range(finest, finest + most - 1) if x else ():
            found.update(((top // bottom, place), (-(-top // bottom), place)))
            bottom *= 10
    return {at_place(n, place) for n, place in found}
