"""A student's own earlier values, which later answers may follow through from."""

from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.engine.quantities import Quantity
from tutor.notation.syntax import Apply
from tutor.teaching.mistakes.record import Replaced

Piece = Quantity | Apply | str  # a step of the working, or a piece of plain arithmetic
MAX_CARRIED_BITS = 2000  # following through from a giant fraction would take seconds a part


class OwnValue(NamedTuple):
    piece: Piece | None  # None for an answer that no later one can be worked from
    value: Fraction | None  # None where it is simply right, or would make all later work free
    # `drift` is a value that is not the key though no new slip: rounded, near, or followed through.
    kind: Literal["right", "drift", "slip"]
    causes: tuple[str, ...] = ()  # the ids of the mistakes that a slip matches
    is_guess: bool = False  # a slip that shows nothing of the story: unexplained, and far or round
    hidden: Replaced = ()  # the wrong steps behind a known mistake, which no part asked to see


Own = tuple[OwnValue, ...]
NO_OWN: Own = ()


def carried(own: Own, more: Own) -> Own:
    return own + more


def is_modest(x: Fraction) -> bool:
    return max(x.numerator.bit_length(), x.denominator.bit_length()) <= MAX_CARRIED_BITS
