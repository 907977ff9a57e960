"""Mistakes that are derived from the working: which of them count as a match, and their words."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import floor, inf, isfinite, log10

from tutor.bank.question import Key
from tutor.engine.calculation import Calculation
from tutor.engine.quantities import Quantity, Role, role
from tutor.engine.working import Working
from tutor.errors import Unanswerable
from tutor.notation.display import as_float
from tutor.teaching.mistakes.other_quantities import other_quantities
from tutor.teaching.mistakes.record import Mistake, Spoil
from tutor.teaching.mistakes.spoiling import spoilt_values

# How many of the numbers with so many digits, between one power of ten and the next, may match a
# mistake. There are 90 and 900, and fewer than 1 in 12 should do so by chance.
MOST_MATCHES = {2: 5, 3: 60}
_FOR_STORY = 5  # more, since copying a number from the story is too common to go unnamed
_ROUGHNESS = 1e-10  # a value is kept to 11 digits, so that floats' errors make no second one
_Slot = tuple[int, int]  # a number of digits, and a power of ten


class Derived:
    """Most answers are near none of them, and then none need be ranked."""

    def __init__(
        self,
        key: Key,
        candidates: Iterable[tuple[Spoil, float]],
        known: Sequence[Mistake] = (),
        stated: Set[Quantity] = frozenset(),
    ) -> None:
        """`stated` are the quantities that the story gives."""
        self._key, self._known, self._stated = key, known, stated
        # A probability above 1 is refused, but it may still be recognised.
        least = -inf if key.form == "number" else 0
        self._candidates = [pair for pair in candidates if least < pair[1] < inf and pair[1]]
        self._sizes = sorted(x for _, x in self._candidates)

    def __iter__(self) -> Iterator[Mistake]:
        return self.between(-inf, inf)

    def between(self, low: float, high: float) -> Iterator[Mistake]:
        """From `low` up to just short of `high`, the likeliest first."""
        first = bisect_left(self._sizes, low - abs(low) * _ROUGHNESS)
        if first < bisect_right(self._sizes, high + abs(high) * _ROUGHNESS):
            asked = self._key.quantity
            for x, spoil, digits in self._ranked:
                if low <= x < high:
                    exact = Fraction(*Decimal(_rough(x)).as_integer_ratio())
                    digits = 2 if is_another_summary(spoil, asked) else digits
                    yield Mistake(spoil.kind, exact, asked, spoil=spoil, digits=digits)

    @cached_property
    def _ranked(self) -> list[tuple[float, Spoil, int]]:
        """Each value once. Those that would make chance matches too common need more digits."""
        taken, known = _Matches(), [as_float(mistake.value) for mistake in self._known]
        for x in known:
            taken.claim(x, float(_rough(x)), spare=inf)
        met = {_rough(as_float(self._key.value)), *map(_rough, known)}
        found = []
        for spoil, x in self._candidates:
            if (text := _rough(x)) not in met:
                met.add(text)
                is_copied = spoil.step is None and spoil.used in self._stated
                rough = float(text)
                found.append((rough, spoil, taken.claim(x, rough, _FOR_STORY if is_copied else 0)))
        return found


def derived_mistakes(
    working: Working,
    key: Key,
    ways: Sequence[Calculation],
    known: Sequence[Mistake],
    nearby: Sequence[Quantity],
) -> Derived:
    stated = {step.quantity for step in working.steps() if step.is_given}
    candidates = [*_others(working, key, nearby), *spoilt_values(working.model, ways)]
    return Derived(key, candidates, known, stated)


def is_another_summary(spoil: Spoil, asked: Quantity | None) -> bool:
    """Such as a mean for a mode. There are few, so two digits are enough to match one."""
    is_other = spoil.kind == "other-quantity"
    return is_other and all(q and role(q) is Role.SUMMARY for q in (asked, spoil.used))


def _others(
    working: Working, key: Key, nearby: Sequence[Quantity]
) -> Iterator[tuple[Spoil, float]]:
    for asked in [key.quantity] if key.quantity else working.goals[:1]:
        others = other_quantities(working, asked, nearby)
        for other in others if key.quantity else [asked, *others]:
            with suppress(Unanswerable):
                yield (
                    Spoil("other-quantity", None, None, other),
                    as_float(working.model.value(other)),
                )


def _rough(x: float) -> str:
    return f"{x:.11g}"


class _Matches:
    """The short numbers that already match some mistake."""

    def __init__(self) -> None:
        self._taken: set[tuple[int, str]] = set()
        self._counts: defaultdict[_Slot, int] = defaultdict(int)

    def claim(self, x: float, rough: float, spare: float) -> int:
        """The fewest digits at which x may be matched, going `spare` past the usual limit."""
        if not x or not isfinite(x):
            return 2
        is_short = float(f"{x:.2g}") == rough
        fewest, size = 4, floor(log10(abs(x)))
        for digits in (3, 2) if spare == inf or is_short else (3,):
            text, slot = f"{x:.{digits}g}", (digits, size)
            if digits == 2 and 0 < x < 0.1 and float(text) == round(x, 2):
                slot = 2, -1  # 0.03 is one of the numbers with two decimals
            if self._counts[slot] >= MOST_MATCHES[digits] + spare:
                break
            if (digits, text) not in self._taken:
                self._counts[slot] += 1
                self._taken.add((digits, text))
            fewest = digits
        return fewest
