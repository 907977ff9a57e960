"""A slip that no part asks to see: one number of the story, taken for another."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf, isfinite

from tutor.engine.calculation import Calculation, Operation
from tutor.engine.equivalents import equivalents
from tutor.engine.formulas import Found
from tutor.engine.measures import Statistic
from tutor.engine.quantities import Probability, Quantity, Role, role
from tutor.engine.working import Working
from tutor.errors import Unanswerable
from tutor.notation.display import as_float
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands

Misreading = dict[Quantity, Fraction]
_SECANT_STEPS = 12


def misreadings(working: Working, asked: Quantity, typed: Fraction) -> Iterator[Misreading]:
    """Each number of two digits that gives this answer, when put in place of one of the story's."""
    try:
        calculation = Calculation(working, asked)
    except Unanswerable:
        return
    operations = list(enumerate(calculation.operations[:-1]))
    places_of = {o.quantity: at for at, o in operations if o.quantity}
    given = {o.quantity: at for at, o in operations if o.quantity and _is_read(o)}
    for quantity, at in given.items():
        twins = given.keys() & equivalents(working.model, quantity, working.value(quantity))
        twins |= {q for q in places_of if _are_of_the_same_trials(quantity, q)}
        for changed in ({quantity}, twins) if len(twins) > 1 else ({quantity},):
            # Its complement is either misread with it, or read by itself.
            whole = sum(map(working.value, changed)) if isinstance(quantity, Statistic) else 1
            places = {places_of[q]: q == quantity for q in changed}
            most = (
                1
                if isinstance(quantity, Probability) or role(quantity) is Role.PROBABILITY
                else inf
            )
            answer_at = _answer_at(calculation, places, float(whole))
            for read in _read_as(answer_at, typed, calculation.values[at]):
                if read < most:
                    yield {q: read if q == quantity else whole - read for q in changed}
    for statistic, result in places_of.items():
        if isinstance(statistic, Statistic):
            yield from _in_a_statistic(calculation, Calculation(working, statistic), result, typed)


def _read_as(answer_at: Callable[[float], float], typed: Fraction, true: float) -> list[Fraction]:
    """The positive number of two digits that gives what was typed, if there is one."""
    low, high = bands.written_from(Reading(typed)).rounded
    with suppress(ArithmeticError):
        x = float(f"{_solved(answer_at, as_float(typed), true):.2g}")
        if isfinite(x) and x > 0 and low <= answer_at(x) < high:
            return [Fraction(repr(x))]
    return []


def _in_a_statistic(
    whole: Calculation, part: Calculation, result: int, typed: Fraction
) -> Iterator[Misreading]:
    """The number of readings, or their spread. `part` is the stretch that ends at `result`."""
    start, statistic = result + 1 - len(part.operations), part.operations[-1].quantity
    powers = {o.operands[1] for o in part.operations if o.operator == "^"}
    for at, operation in enumerate(part.operations[:-1]):
        if statistic and operation.exact is not None and at not in powers:
            for read in _read_as(_answer_at(whole, {start + at: True}, 0), typed, part.values[at]):
                yield {statistic: Fraction(_answer_at(part, {at: True}, 0)(float(read)))}


def _is_read(operation: Operation) -> bool:
    """An integral is no number of the story's. What the data comes to may be miscounted."""
    is_found = operation.step is not None and isinstance(operation.step.formula, Found)
    return isinstance(operation.quantity, Statistic) or (
        operation.exact is not None and not is_found
    )


def _are_of_the_same_trials(successes: Quantity, failures: Quantity) -> bool:
    if not isinstance(successes, Statistic) or successes.kind != "successes":
        return False
    return failures == replace(successes, kind="failures")


def _answer_at(
    calculation: Calculation, places: dict[int, bool], whole: float
) -> Callable[[float], float]:
    """With x at the places that are marked true, and the rest of the whole at the others."""
    return lambda x: calculation.again(
        {at: (None, (x if is_same else whole - x,)) for at, is_same in places.items()}
    )


def _solved(f: Callable[[float], float], target: float, start: float) -> float:
    """By the secant method, which need only get two digits right."""
    before, x = start, start * 0.9 or 0.1
    f_before = f(before)
    for _ in range(_SECANT_STEPS):
        if abs((f_x := f(x)) - target) <= 1e-5 * abs(target):
            break
        step = (target - f_x) * (x - before) / (f_x - f_before)
        before, f_before, x = x, f_x, max(x + step, x / 4)
    return x
