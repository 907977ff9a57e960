"""Marking several numbers in a row: a table, a distribution, an interval, or small steps."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.bank.question import Key, ListPart, Question, TablePart
from tutor.engine.events import coefficient
from tutor.engine.measures import Feature
from tutor.engine.quantities import Probability, Role
from tutor.engine.working import Working
from tutor.notation.display import decimal
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.follow_through import followed, follows_a_misreading, own_value
from tutor.teaching.marking.foreseen import Foreseen, foreseen
from tutor.teaching.marking.marks import Mark, worst
from tutor.teaching.marking.numbers import fits_any, judge
from tutor.teaching.marking.own import NO_OWN, Own


def mark_sheet(
    question: Question, part: TablePart | ListPart, readings: Sequence[Reading], own: Own = NO_OWN
) -> list[Mark]:
    cells = [foreseen(question, part, blank) for blank in range(len(readings))]
    cancels = isinstance(part, TablePart)
    return mark_cells(part.working, cells, readings, own, coefficient_cancels=cancels)


def whole_sheet(marks: Sequence[Mark], start: int = 0) -> Mark:
    """One mark for the cells from `start` on: the worst of them."""
    cells = tuple(marks[start:])
    own = tuple(dict.fromkeys(entry for cell in cells for entry in cell.own))
    echo = ""
    if any(cell.echo for cell in cells):
        echo = ", ".join(cell.echo or decimal(cell.read or Fraction(0)) for cell in cells)
    return Mark(worst(cells), echo=echo, cells=cells, first_blank=start, own=own)


def mark_cells(
    working: Working,
    cells: Sequence[Foreseen],
    readings: Sequence[Reading],
    own: Own,
    *,
    coefficient_cancels: bool,
) -> list[Mark]:
    """The cells typed so far. A cell may build on earlier ones, rounded or wrong."""
    keys = [cell.key for cell in cells]
    without_coefficient = coefficient_cancels and _leaves_out_coefficient(working, keys, readings)
    roundings, marks = NO_OWN, []
    for cell, reading in zip(cells, readings, strict=False):
        key = cell.key
        scale = _coefficient(working, key) if without_coefficient else 1
        if not _is_likelihood(working, key) and scale != 1 and fits_any(reading, [key]):
            scale = 1
        # A value that is only near is no rounding, or each cell would add its own 3%.
        is_rounding = _is_rounding(working, key, reading, scale, roundings)
        result = _cell(working, cell, reading, scale, own, is_rounding)
        if coefficient_cancels and not result.accepted and _is_the_other_way(working, reading, key):
            result = result._replace(ground="mixed-coefficients", matched=())
        entry = own_value(key, result, scale=scale)
        own += (entry,)
        if is_rounding and entry.kind == "drift":
            roundings += (entry,)
        marks.append(result._replace(own=(entry,)))
    return marks


def _cell(
    working: Working, cell: Foreseen, reading: Reading, scale: int, own: Own, is_rounding: bool
) -> Mark:
    key = cell.key
    result = judge(reading, cell if scale == 1 else cell.divided_by(scale))
    if result.accepted:
        return result
    is_at_fault = result.is_known_mistake or result.ground in (
        "too-rounded",
        "under-three-digits",
        "cut-off",
    )
    if is_rounding and not is_at_fault:
        return Mark("correct", "", reading.value, reading.echo)
    if fits_any(reading, (_scaled(k, scale) for k in followed(working, key, own))):
        return Mark("follow-through", "", reading.value, reading.echo)
    is_an_end = isinstance(key.quantity, Feature) and not result.is_known_mistake
    if is_an_end and follows_a_misreading(working, key, own, reading.value):
        return Mark("follow-through", "", reading.value, reading.echo)
    return result


def _is_rounding(working: Working, key: Key, reading: Reading, scale: int, roundings: Own) -> bool:
    """Of the cell's value, or of what the student's own rounded cells give."""

    def rounds(full: Key) -> bool:
        return bands.is_exact_or_rounded(reading.value, _scaled(full, scale))

    return rounds(key) or any(map(rounds, followed(working, key, roundings)))


def _scaled(key: Key, scale: int) -> Key:
    return key if scale == 1 else key._replace(value=key.value / scale)


def _is_likelihood(working: Working, key: Key) -> bool:
    return key.quantity is not None and working.role(key.quantity) is Role.LIKELIHOOD


def _coefficient(working: Working, key: Key) -> int:
    if key.quantity is not None and (table := working.table_of(key.quantity)):
        return 1 if working.role(key.quantity) in (Role.PRIOR, Role.POSTERIOR) else table.orders
    return coefficient(key.quantity.of.data) if isinstance(key.quantity, Probability) else 1


def _is_the_other_way(working: Working, reading: Reading, key: Key) -> bool:
    return _is_likelihood(working, key) and fits_any(
        reading, [key, _scaled(key, _coefficient(working, key))]
    )


def _leaves_out_coefficient(
    working: Working, keys: Sequence[Key], readings: Sequence[Reading]
) -> bool:
    """The first likelihood that is right in only one of the two ways settles it."""
    for key, reading in zip(keys, readings, strict=False):
        if _is_likelihood(working, key) and (ways := _coefficient(working, key)) > 1:
            is_bare = fits_any(reading, [_scaled(key, ways)])
            if is_bare != fits_any(reading, [key]):
                return is_bare
    return False
