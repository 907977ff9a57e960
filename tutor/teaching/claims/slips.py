"""Saying what is off in a false line of working."""

from collections.abc import Sequence

from tutor.bank.phrases import Names
from tutor.engine.quantities import Count, Quantity
from tutor.english import joined, listed
from tutor.notation.display import decimal, percent
from tutor.teaching.explaining.passages import step_reason
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.wording import describe, notation


def what_is_off(
    writer: Writer, story: str, mark: Mark, quantities: Sequence[Quantity], typed: str
) -> str:
    names, quantity = writer.names, quantities[0]
    name, x = notation(names, quantity), writer.working.value(quantity)
    if mark.verdict != "wrong" and not mark.matched:
        return f"Close, but {name} is not quite {typed}. Check the digits."
    if len(quantities) > 1:
        return f"Not quite. {typed} is not {one_of(names, quantities)}."
    said = remark_on(names, mark).comment
    if mark.read in (x * 10, x * 100, x / 10) and percent(x) in story:
        said = f"Divide a percentage by 100: {percent(x)} is {decimal(x)}."
    if isinstance(quantity, Count):  # whose notation says no more than its words
        return joined(f"Not quite. {typed} is not {describe(names, quantity)}.", said)
    return f"Not quite. {name} is not {typed}. {said or how_to_find(writer, quantity)}"


def how_to_find(writer: Writer, quantity: Quantity) -> str:
    return step_reason(writer.names, writer.working.step(quantity))


def one_of(names: Names, quantities: Sequence[Quantity]) -> str:
    each = list(dict.fromkeys(notation(names, quantity) for quantity in quantities))
    return listed(each if len(each) <= 3 else [*each[:2], "the like"], "or")
