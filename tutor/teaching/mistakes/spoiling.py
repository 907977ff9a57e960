"""Mistakes that no list names: the working done again with one of its steps spoilt."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from tutor.engine.calculation import Arithmetic, Calculation, Operation
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event
from tutor.engine.formulas import Operator, Special
from tutor.engine.model import Model, opposite
from tutor.engine.quantities import (
    Factor,
    Odds,
    Probability,
    Quantity,
    Role,
    belief,
    evidence,
    likelihood,
    role,
    total,
    with_evidence,
)
from tutor.errors import Unanswerable
from tutor.notation.display import as_float
from tutor.teaching.mistakes.measures.kin import akin_to, opposite_chance
from tutor.teaching.mistakes.record import Spoil, SpoilKind

MOST_OTHER_ROWS = 4
MOST_SPOILS = 250  # of the usual calculation
MOST_OTHER_SPOILS = 70  # of each other way to work it
_TAKEN_FOR: dict[Operator, tuple[Operator, ...]] = {
    "×": ("+", "÷"),
    "+": ("×",),
    "÷": ("×", "−"),
    "−": ("+",),
    "^": ("×",),
}
_LIKELIEST_FIRST: tuple[SpoilKind, ...] = ("left-out", "wrong-input", "wrong-operation")
_StandIn = tuple[Hashable, Quantity | None, float]  # its kind, what it is, and its value


class _Edit(NamedTuple):
    spoil: Spoil
    place: int
    arithmetic: Arithmetic
    kind: Hashable  # edits of one kind to the cells of one column may all be made together


def spoilt_values(model: Model, ways: Sequence[Calculation]) -> list[tuple[Spoil, float]]:
    """The likeliest first: the usual route before others, and late steps before early ones.

    A value is nan where it cannot be worked out.
    """
    found: dict[SpoilKind, list[tuple[Spoil, float]]] = {kind: [] for kind in _LIKELIEST_FIRST}
    taken_for = cache(partial(_taken_for, model))  # the ways share most of their quantities
    for calculation in ways:
        most = MOST_SPOILS if calculation is ways[0] else MOST_OTHER_SPOILS
        edits = [
            edit for place in _places(calculation) for edit in _edits(taken_for, calculation, place)
        ]
        groups = list(islice(_throughout(calculation, edits), most))
        for group in groups:
            spoil = group[0].spoil._replace(throughout=True)
            x = calculation.again({edit.place: edit.arithmetic for edit in group})
            found[spoil.kind].append((spoil, x))
        for spoil, place, arithmetic, _ in edits[: most - len(groups)]:
            found[spoil.kind].append((spoil, calculation.again({place: arithmetic})))
    return [pair for pairs in found.values() for pair in pairs]


def _places(calculation: Calculation) -> list[int]:
    """An author's own arithmetic has no names in which to explain a slip."""
    return [i for i, operation in enumerate(calculation.operations) if operation.step][::-1]


def _edits(
    taken_for: Callable[[Quantity, float], list[_StandIn]], calculation: Calculation, place: int
) -> Iterator[_Edit]:
    operation = calculation.operations[place]
    if not isinstance(operation.operator, Special):
        yield from _left_out(calculation, place)
    if (needed := operation.quantity) and place < len(calculation.operations) - 1:
        for kind, used, x in taken_for(needed, calculation.values[place]):
            spoil = Spoil("wrong-input", None, needed, used)
            yield _Edit(spoil, place, (None, (x,)), kind)
    if isinstance(operation.operator, str) and operation.step and len(operation.operands) > 1:
        yield from _unfinished_inputs(calculation, place)
        yield from _other_operations(place, operation, operation.operator)


def _left_out(calculation: Calculation, place: int) -> Iterator[_Edit]:
    """A term, a factor, a divisor or a power."""
    operation = calculation.operations[place]
    operands, step = operation.operands, operation.step
    for at, operand in enumerate(operands if step and len(operands) > 1 else ()):
        if step and (at or operation.operator in ("+", "×")):
            rest = operands[:at] + operands[at + 1 :]
            shorter: Arithmetic = (operation.operator if rest[1:] else "+", rest)
            spoil = Spoil("left-out", step, calculation.operations[int(operand)].quantity)
            yield _Edit(spoil, place, shorter, ("left out", at))


def _unfinished_inputs(calculation: Calculation, place: int) -> Iterator[_Edit]:
    """One factor of a product used for it in this step alone, as when a total lacks its priors."""
    operations, operation = calculation.operations, calculation.operations[place]
    products = {
        at: product.operands
        for at, operand in enumerate(operation.operands)
        if (product := operations[int(operand)]).operator == "×" and len(product.operands) == 2
    }
    for side in (0, 1) if products else ():  # the factor that is left out
        for chosen in dict.fromkeys([*((at,) for at in products), tuple(products)]):
            operands = tuple(
                products[at][1 - side] if at in chosen else operand
                for at, operand in enumerate(operation.operands)
            )
            missing = operations[int(products[chosen[0]][side])].quantity
            spoil = Spoil("left-out", operation.step, missing, throughout=len(chosen) > 1)
            yield _Edit(spoil, place, (operation.operator, operands), None)


def _other_operations(place: int, operation: Operation, operator: Operator) -> Iterator[_Edit]:
    for other in _TAKEN_FOR.get(operator, ()):
        if other != "÷" or len(operation.operands) == 2:
            spoil = Spoil("wrong-operation", operation.step, signs=(other, operator))
            yield _Edit(spoil, place, (other, operation.operands), other)
    if operator == "×" and len(operation.operands) == 2:
        spoil = Spoil("wrong-operation", operation.step, signs=("×", "×"))
        twice = (*operation.operands, operation.operands[1])
        yield _Edit(spoil, place, (operator, twice), "twice")
    if operator == "÷":
        spoil = Spoil("wrong-operation", operation.step, signs=("÷", "÷"))
        yield _Edit(spoil, place, (operator, operation.operands[::-1]), "inverted")


def _taken_for(model: Model, quantity: Quantity, x: float) -> list[_StandIn]:
    """What might be used for a quantity. None stands for 1 minus it."""
    found: list[_StandIn] = []
    if isinstance(quantity, Probability) and 0 < x < 1:
        other = opposite(model, quantity.of)
        found.append(("complement", other and Probability(other, quantity.given), 1 - x))
    if isinstance(model, EventModel) and role(quantity) is Role.PROBABILITY and 0 < x < 1:
        found.append(("complement", opposite_chance(model, quantity), 1 - x))
    others = list(confusable(model, quantity))
    if role(quantity) is Role.LIKELIHOOD and isinstance(quantity, Probability):
        found += _valued(model, [("unconditional", total(quantity.of.data))])
        for _, rival in _in_other_rows(model, quantity):
            if result := opposite(model, rival.of):
                others.append((None, Probability(result, rival.given)))
    return [*found, *_valued(model, others)]


def _valued(
    model: Model, quantities: Sequence[tuple[Hashable, Quantity]]
) -> Iterator[tuple[Hashable, Quantity, float]]:
    for kind, used in quantities:
        with suppress(Unanswerable):
            yield kind, used, as_float(model.value(used))


def confusable(model: Model, quantity: Quantity) -> Iterator[tuple[Hashable, Quantity]]:
    """Its reverse, another row's, its value before the data, or its other scale."""
    if isinstance(model, EventModel):
        yield from akin_to(model, quantity)
    match quantity:
        case Probability(of, given):
            if role(quantity) is Role.LIKELIHOOD and given.hypotheses:
                yield "reverse", belief(given.hypotheses, given.data + of.data)
            if role(quantity) is Role.POSTERIOR and of.hypotheses:
                yield "reverse", likelihood(model, given.data, of.hypotheses)
            yield from _in_other_rows(model, quantity)
        case Odds(of, against, given):
            yield "scale", Probability(of, given)
            if against:
                yield "reverse", Odds(against, of, given)
        case Factor():
            yield "reverse", replace(quantity, of=quantity.against, against=quantity.of)
    if evidence(quantity):
        yield "before", with_evidence(quantity, ())


def _in_other_rows(model: Model, quantity: Probability) -> Iterator[tuple[Hashable, Probability]]:
    of, given, size = quantity.of, quantity.given, len(model.hypotheses)
    rows = of.hypotheses or given.hypotheses
    if (
        not rows
        or len(rows) > 1
        or size > MOST_OTHER_ROWS + 1
        or (of.hypotheses and given.hypotheses)
    ):
        return
    for shift in range(1, size):
        other = model.rows[(min(rows) + shift) % size]
        if of.hypotheses:
            yield shift, Probability(Event(other, of.data), given)
        else:
            yield shift, Probability(of, Event(other, given.data))


def _exchanges(edits: Sequence[_Edit]) -> Iterator[list[_Edit]]:
    """Two rows' numbers, each put in the other's place."""
    swaps = {(e.spoil.needed, e.spoil.used): e for e in edits if isinstance(e.kind, int)}
    for (needed, used), edit in swaps.items():
        if (back := swaps.get((used, needed))) and back.place < edit.place:
            yield [edit, back]


def _throughout(calculation: Calculation, edits: Sequence[_Edit]) -> Iterator[list[_Edit]]:
    """The same slip all down a column, or two rows exchanged."""
    columns: dict[Hashable, list[_Edit]] = {}
    numbers: dict[Hashable, int] = {}
    for place, alike_at in groupby(edits, key=attrgetter("place")):
        operation = calculation.operations[place]
        if step := operation.step:
            quantity = step.quantity
            data = quantity.of.data if isinstance(quantity, Probability) else ()
            column = step.rule, operation.is_result, evidence(quantity), data
            number = numbers.setdefault(column, len(numbers))
            for edit in (edit for edit in alike_at if edit.kind is not None):
                columns.setdefault((number, edit.kind), []).append(edit)
    for alike in (alike for alike in columns.values() if len(alike) > 1):
        yield alike
        if len(alike) > 2:  # in all but the first row, which is the last to be edited
            yield alike[:-1]
    yield from _exchanges(edits)
