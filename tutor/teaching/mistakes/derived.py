"""Mistakes that are derived from the working: which of them count as a match, and their words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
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
_Slot = tuple[int, int]  # a number of digits, and a power of ten


def derived_mistakes(
    working: Working,
    key: Key,
    ways: Sequence[Calculation],
    known: Sequence[Mistake],
    nearby: Sequence[Quantity],
) -> list[Mistake]:
    """The likeliest first. Those that would make chance matches too common need more digits."""
    true, taken = as_float(key.value), _Matches()
    for mistake in known:
        taken.claim(as_float(mistake.value), spare=inf)
    met = {_rough(true), *(_rough(as_float(mistake.value)) for mistake in known)}
    stated = {step.quantity for step in working.steps() if step.is_given}
    found = []
    for spoil, x in _candidates(working, key, ways, nearby):
        if x and isfinite(x) and (text := _rough(x)) not in met and _could_be_typed(x, key):
            met.add(text)
            digits = taken.claim(
                x, spare=_FOR_STORY if spoil.step is None and spoil.used in stated else 0
            )
            exact = Fraction(*Decimal(text).as_integer_ratio())
            digits = 2 if is_another_summary(spoil, key.quantity) else digits
            found.append(Mistake(spoil.kind, exact, key.quantity, spoil=spoil, digits=digits))
    return found


def is_another_summary(spoil: Spoil, asked: Quantity | None) -> bool:
    """Such as a mean for a mode. There are few, so two digits are enough to match one."""
    is_other = spoil.kind == "other-quantity"
    return is_other and all(q and role(q) is Role.SUMMARY for q in (asked, spoil.used))


def _candidates(
    working: Working, key: Key, ways: Sequence[Calculation], nearby: Sequence[Quantity]
) -> Iterator[tuple[Spoil, float]]:
    for asked in [key.quantity] if key.quantity else working.goals[:1]:
        others = other_quantities(working, asked, nearby)
        for other in others if key.quantity else [asked, *others]:
            with suppress(Unanswerable):
                yield (
                    Spoil("other-quantity", None, None, other),
                    as_float(working.model.value(other)),
                )
    yield from spoilt_values(working.model, ways)


def _rough(x: float) -> str:
    return f"{x:.11g}"


def _could_be_typed(x: float, key: Key) -> bool:
    """A probability above 1 is refused, but it may still be recognised."""
    return x > 0 or key.form == "number"


class _Matches:
    """The short numbers that already match some mistake."""

    def __init__(self) -> None:
        self._taken: set[tuple[int, str]] = set()
        self._counts: Counter[_Slot] = Counter()

    def claim(self, x: float, spare: float) -> int:
        """The fewest digits at which x may be matched, going `spare` past the usual limit."""
        if not x or not isfinite(x):
            return 2
        is_short = float(f"{x:.2g}") == float(_rough(x))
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
