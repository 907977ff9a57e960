"""The verdict on one number."""

from collections.abc import Callable, Iterable

from tutor.bank.question import Key
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.marks import Mark
from tutor.teaching.mistakes.record import Mistake


def judge(reading: Reading, key: Key, known: Callable[[], Iterable[Mistake]]) -> Mark:
    """`known` gives the mistakes, which a right answer has no need of."""
    typed, echo = reading.value, reading.echo
    if bands.is_exact_or_rounded(typed, key):
        return Mark("correct", "", typed, echo)
    passes = bands.in_band(typed, key)
    matched = tuple(m for m in known() if m.value != key.value and bands.matches(typed, m.value))
    if matched:
        return Mark("close" if passes else "wrong", "mistake", typed, echo, matched)
    if passes:
        return Mark("correct", "", typed, echo)
    if bands.is_too_rounded(reading, key):
        return Mark("close", "too-rounded", typed, echo)
    if bands.is_near(typed, key):
        return Mark("close", "near", typed, echo)
    return Mark("wrong", "", typed, echo)


def fits_any(reading: Reading, keys: Iterable[Key]) -> bool:
    return any(bands.is_correct(reading.value, key) for key in keys)


def passes_only_by_tolerance(reading: Reading, key: Key) -> bool:
    """Such a value is carried forward, or else widening a tolerance could cost marks."""
    return bool(key.tolerance) and not fits_any(reading, [key._replace(tolerance=None)])
