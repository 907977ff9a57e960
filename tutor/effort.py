"""A count of the work done, which keeps any one question quick. No clock enters it.

The unit is about a microsecond. Whatever can take long says so with `spend`, before it starts if it
can. The costs are measured ones; the `corners` benchmark shows any that is far out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from math import inf

MAX_EFFORT = 1_600_000
OVER_THE_LIMIT = f"over the limit of {MAX_EFFORT:,} units of work"


class TooMuchWork(Exception):
    """No `TutorError`, which code that tries one way after another would take for "no value"."""

    place: tuple[str | int, ...] = ()  # in the question, where the work ran out


@dataclass(slots=True)
class _Count:
    most: float
    spent: float = 0


_IN_ALL = _Count(inf)
_current = ContextVar("effort", default=_IN_ALL)


def spend(effort: float) -> None:
    count = _current.get()
    count.spent += effort
    if count.spent > count.most:
        raise TooMuchWork


def spent_so_far() -> float:
    return _current.get().spent


@contextmanager
def limited_to(most: float) -> Iterator[bool]:
    """Only the outermost limit holds. Gives whether this is it."""
    if _current.get() is not _IN_ALL:
        yield False
        return
    token = _current.set(count := _Count(most))
    try:
        yield True
    finally:
        _current.reset(token)
        _IN_ALL.spent += min(count.spent, most)


def multiplying(a: float, b: float) -> float:
    """The cost for whole numbers of so many bits, by Karatsuba's method once both are long."""
    short, long = (a, b) if a < b else (b, a)
    return 0.06 + long * (4e-5 + 1e-6 * (short if short < 2000 else 21 * short**0.6))


def length_of(x: Fraction) -> int:
    """In bits, above and below the line together."""
    above, below = x.as_integer_ratio()
    return above.bit_length() + below.bit_length()


def reducing(a: float, b: float) -> float:
    """The cost of an operation on fractions of these lengths, whose gcds take quadratic time.

    The second term keeps the memory that all results can take under 100 MB.
    """
    return 2 + (a + b) / 500 + a * b * 6e-7
