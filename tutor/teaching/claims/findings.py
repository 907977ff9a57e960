"""What was found of one line of working."""

from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.engine.quantities import Quantity
from tutor.notation.display import decimal
from tutor.notation.statements import Statement, uneven_side
from tutor.teaching.marking.marks import Mark

ClaimStanding = Literal[
    "true",
    "false",
    "unchecked",
    "answer",  # its value is to be marked as if it had been typed by itself
    "attempt",  # false, and about the answer in another form
    "unread",
]


class Checked(NamedTuple):
    statement: Statement
    standing: ClaimStanding
    text: str = ""
    quantity: Quantity | None = None
    mark: Mark | None = None
    value: Fraction | None = None  # the right one
    is_unplaced: bool = False  # its name does not settle which quantity it is

    @property
    def typed(self) -> str:
        """Its value, as it would be typed by itself."""
        return self.statement.sides[-1] if self.statement.sides else self.statement.text


def uneven(statement: Statement) -> Checked | None:
    if not (found := uneven_side(statement)):
        return None
    side, reading, after = found
    said = (
        f"Not quite. Check the arithmetic: {side} comes to {decimal(reading.value)}, not {after}."
    )
    return Checked(statement, "false", said)
