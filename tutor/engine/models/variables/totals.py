"""A total of many independent variables, such as dice, is made one variable with a table."""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from tutor.caching import kept_for_a_question
from tutor.effort import spend
from tutor.engine.expressions import Expression, Op, compiled, free, head, pieces_of, swapped
from tutor.engine.laws import Shaped, law_of
from tutor.engine.models.variables.simplifying import Laws
from tutor.engine.models.variables.supports import listed_values
from tutor.engine.operations import KEEPING_WHOLE, ON_FRACTIONS
from tutor.errors import Unanswerable

_MOST_PAIRS = 100_000  # in one join; past that it is quicker to solve for the last variable
_OwnLaws = tuple[tuple[str, Expression], ...]


class _Tally(NamedTuple):
    """Whole values are integers, and so are the weights: fractions take ten times as long."""

    ways: dict[Any, int]
    out_of: int


def with_a_total(laws: Laws, factors: list[Expression]) -> tuple[Laws, list[Expression]] | None:
    """For the largest formula in three or more variables that are used nowhere else."""
    for formula in (*factors, *laws.values()):
        for piece in pieces_of(formula) if len(free(formula)) > 2 else ():
            if head(piece) not in KEEPING_WHOLE or len(names := free(piece)) < 3:
                continue
            own = tuple((x, law) for x, law in laws.items() if x in names)
            if len(own) < len(names) or any(free(law) or not listed_values(law) for _, law in own):
                continue
            total = f"total from {own[0][0]}"
            others = {x: swapped(law, piece, total) for x, law in laws.items() if x not in names}
            fewer = [swapped(factor, piece, total) for factor in factors]
            is_alone = all(names.isdisjoint(free(each)) for each in (*fewer, *others.values()))
            if is_alone and (table := _table(piece, own)):
                return {total: table, **others}, fewer
    return None


@kept_for_a_question(64)
def _table(formula: Expression, laws: _OwnLaws) -> Op | None:
    if not (tally := _tally(formula, laws)):
        return None
    spend(10 * len(tally.ways))
    cells = ((Fraction(x), Fraction(ways, tally.out_of)) for x, ways in tally.ways.items())
    return Op("table", tuple(each for cell in cells for each in cell))


@kept_for_a_question(256)
def _tally(formula: Expression, laws: _OwnLaws) -> _Tally | None:
    """None unless it is exact, and each variable is on only one side of each sign."""
    if len(laws) < 2:
        return _of_one(formula, laws)
    if not isinstance(formula, Op) or formula.operator not in KEEPING_WHOLE:
        return None
    if not free(formula.operands[0]).isdisjoint(free(formula.operands[1])):
        return None
    left, right = (
        _tally(side, tuple(pair for pair in laws if pair[0] in free(side)))
        for side in formula.operands
    )
    if not left or not right or (pairs := len(left.ways) * len(right.ways)) > _MOST_PAIRS:
        return None
    is_whole = all(type(x) is int for x in (*left.ways, *right.ways))
    spend(pairs * ((0.25 if is_whole else 5) + left.out_of.bit_length() / 2000))
    join, ways = ON_FRACTIONS[formula.operator], defaultdict[Any, int](int)
    for x, m in left.ways.items():
        for y, n in right.ways.items():
            ways[join(x, y)] += m * n
    return _Tally(ways, left.out_of * right.out_of)


def _of_one(formula: Expression, laws: _OwnLaws) -> _Tally | None:
    name, definition = laws[0] if laws else ("", Fraction(0))
    value_at, cells = compiled(formula, exactly=True), list[tuple[Any, Any]]()
    try:
        law = law_of(definition)
        assert not isinstance(law, Shaped)
        for x in law.values():
            spend(10)
            cells.append((value_at({name: x}), law.height(x)))
    except Unanswerable:  # which may be in a case that cannot happen
        return None
    if any(type(each) is not Fraction for cell in cells for each in cell):
        return None
    out_of, ways = lcm(*(p.denominator for _, p in cells)), defaultdict[Any, int](int)
    for x, p in cells:
        ways[x.numerator if x.denominator == 1 else x] += p.numerator * (out_of // p.denominator)
    return _Tally(ways, out_of)
