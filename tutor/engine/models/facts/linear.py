"""Linear equations in unknowns that cannot be negative, solved exactly."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.effort import spend
from tutor.engine.operations import bits, cost_of_reducing

Linear = Sequence[Fraction]  # an equation's coefficients, and then what they add up to
Rows = dict[int, list[Fraction]]  # each solved for one unknown, which no other row has


def reduced(equations: Sequence[Linear], rows: Rows) -> Rows | None:
    """These joined to the rows. None if they have no solution, even with negative numbers."""
    for equation in equations:
        *left, right = row = remainder(equation, rows)
        if any(left):
            rows = _solved_for(next(i for i, x in enumerate(left) if x), row, rows)
        elif right:
            return None
    return rows


def remainder(row: Linear, rows: Rows) -> list[Fraction]:
    """What is left of it, with the unknowns that `rows` are solved for put in."""
    for unknown, other in rows.items():
        if times := row[unknown]:
            spend(cost_of_reducing(4 * bits(times)))
            spend(3 * len(row))
            row = [x - times * y if y else x for x, y in zip(row, other, strict=True)]
    return list(row)


def corner(rows: Rows) -> Rows | None:
    """Solved for unknowns that are not negative where the others are 0; None if none are.

    This is the dual simplex method. Taking the first that will do keeps it from cycling.
    """
    while negative := [unknown for unknown, row in rows.items() if row[-1] < 0]:
        leaving = min(negative)
        entering = next((i for i, x in enumerate(rows[leaving][:-1]) if x < 0), None)
        if entering is None:
            return None
        rows = _exchanged(rows, leaving, entering)
    return rows


def highest(weights: Linear, rows: Rows) -> list[Fraction]:
    """A solution with the largest weighted sum, by the simplex method from a `corner`."""
    while True:
        *gains, _ = remainder([*weights, Fraction(0)], rows)
        if (entering := next((i for i, x in enumerate(gains) if x > 0), None)) is None:
            return [rows[i][-1] if i in rows else Fraction(0) for i in range(len(weights))]
        _, leaving = min((r[-1] / r[entering], i) for i, r in rows.items() if r[entering] > 0)
        rows = _exchanged(rows, leaving, entering)


def _exchanged(rows: Rows, leaving: int, entering: int) -> Rows:
    return _solved_for(entering, rows[leaving], {i: r for i, r in rows.items() if i != leaving})


def _solved_for(unknown: int, row: Linear, others: Rows) -> Rows:
    new = {unknown: [x / row[unknown] for x in row]}
    return {i: remainder(other, new) for i, other in others.items()} | new
