"""Marking several numbers in a row: a table, a distribution, an interval, or small steps."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.bank.question import Key, ListPart, TablePart
from tutor.engine.events import coefficient
from tutor.engine.quantities import Probability, Role, role
from tutor.engine.working import Working
from tutor.notation.display import decimal
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.follow_through import NO_OWN, Own, commitment, followed
from tutor.teaching.marking.marks import Mark, worst
from tutor.teaching.marking.numbers import fits_any, judge, passes_only_by_tolerance
from tutor.teaching.mistakes.finding import mistakes_for


def mark_sheet(
    part: TablePart | ListPart, readings: Sequence[Reading], own: Own = NO_OWN
) -> list[Mark]:
    cancels = isinstance(part, TablePart)
    return mark_cells(part.working, part.keys, readings, own, coefficient_cancels=cancels)


def whole_sheet(marks: Sequence[Mark], start: int = 0) -> Mark:
    """One mark for the cells from `start` on: the worst of them."""
    cells = tuple(marks[start:])
    own = {piece: x for cell in cells for piece, x in cell.own.items()}
    echo = ""
    if any(cell.echo for cell in cells):
        echo = ", ".join(cell.echo or decimal(cell.read or Fraction(0)) for cell in cells)
    return Mark(worst(cells), echo=echo, cells=cells, first_blank=start, own=own)


def mark_cells(
    working: Working,
    keys: Sequence[Key],
    readings: Sequence[Reading],
    own: Own,
    *,
    coefficient_cancels: bool,
) -> list[Mark]:
    """The cells typed so far. A cell may build on earlier ones, rounded or wrong."""
    without_coefficient = coefficient_cancels and _leaves_out_coefficient(keys, readings)
    slips, rounded = dict(own), dict(NO_OWN)
    marks = []
    for key, reading in zip(keys, readings, strict=False):
        scale = _coefficient(key) if without_coefficient else 1
        if not _is_likelihood(key) and scale != 1 and fits_any(reading, [key]):
            scale = 1
        result = _cell(working, key, reading, scale, slips, rounded)
        if coefficient_cancels and not result.accepted and _is_the_other_way(reading, key):
            result = result._replace(ground="mixed-coefficients", matched=())
        carried = commitment(key, reading.value * scale)
        slips = {piece: x for piece, x in slips.items() if piece != key.quantity}
        if result.verdict != "correct":
            slips |= carried
            result = result._replace(own=carried)
        elif reading.value * scale != key.value:
            # A value that is only near is no rounding, or each cell would add its own 3%.
            is_rounding = _is_rounding(working, key, reading, scale, rounded)
            (rounded if is_rounding else slips).update(carried)
            if scale == 1 and passes_only_by_tolerance(reading, key):
                result = result._replace(own=carried)
        marks.append(result)
    return marks


def _cell(
    working: Working, key: Key, reading: Reading, scale: int, slips: Own, rounded: Own
) -> Mark:
    def follows(own: Own) -> bool:
        return fits_any(reading, (_scaled(k, scale) for k in followed(working, key, own)))

    result = judge(
        reading, _scaled(key, scale), lambda: mistakes_for(working.model, key) if scale == 1 else []
    )
    if result.accepted:
        return result
    if not result.matched and _is_rounding(working, key, reading, scale, rounded):
        return Mark("correct", "", reading.value, reading.echo)
    if follows(slips) or follows({**rounded, **slips}):
        return Mark("follow-through", "", reading.value, reading.echo)
    return result


def _is_rounding(working: Working, key: Key, reading: Reading, scale: int, rounded: Own) -> bool:
    """Of the cell's value, or of what the student's own rounded cells give."""
    if bands.is_exact_or_rounded(reading.value, _scaled(key, scale)):
        return True
    keys = followed(working, key, rounded)
    return any(bands.is_exact_or_rounded(reading.value, _scaled(k, scale)) for k in keys)


def _scaled(key: Key, scale: int) -> Key:
    return key if scale == 1 else key._replace(value=key.value / scale)


def _is_likelihood(key: Key) -> bool:
    return key.quantity is not None and role(key.quantity) is Role.LIKELIHOOD


def _coefficient(key: Key) -> int:
    return coefficient(key.quantity.of.data) if isinstance(key.quantity, Probability) else 1


def _is_the_other_way(reading: Reading, key: Key) -> bool:
    return _is_likelihood(key) and fits_any(reading, [key, _scaled(key, _coefficient(key))])


def _leaves_out_coefficient(keys: Sequence[Key], readings: Sequence[Reading]) -> bool:
    """The first likelihood that is right in only one of the two ways settles it."""
    for key, reading in zip(keys, readings, strict=False):
        if _is_likelihood(key) and (ways := _coefficient(key)) > 1:
            is_bare = fits_any(reading, [_scaled(key, ways)])
            if is_bare != fits_any(reading, [key]):
                return is_bare
    return False
