"""Follow-through: what a later answer should be, given the student's own earlier values."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor

from tutor.bank.question import Key, NumberPart
from tutor.engine.equivalents import equivalents
from tutor.engine.events import Data, starting_with
from tutor.engine.formulas import Lookup
from tutor.engine.quantities import (
    Probability,
    Quantity,
    Role,
    belief,
    evidence,
    role,
    with_evidence,
)
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, is_literal, unbracketed

Piece = Quantity | Apply | str  # a step of the working, or a piece of plain arithmetic
Own = Mapping[Piece, Fraction]
NO_OWN: Own = {}
MOST_TAKEN_SINGLY = 6
MAX_CARRIED_BITS = 2000  # following through from a giant fraction would take seconds a part


def commitment(key: Key, typed: Fraction, answer: Node | None = None) -> Own:
    """What a wrong answer carries forward. A 0 or a certainty would make all later work free."""
    if not typed or (key.form == "probability" and typed == 1):
        return {}
    if key.quantity is not None:
        return {key.quantity: typed}
    if isinstance(answer, Apply | str) and not is_literal(answer):
        return {answer: typed}
    return {}


def carried(own: Own, more: Own) -> Own:
    """What the next part may follow through from."""
    return {**own, **{piece: x for piece, x in more.items() if is_modest(x)}}


def is_modest(x: Fraction) -> bool:
    return max(x.numerator.bit_length(), x.denominator.bit_length()) <= MAX_CARRIED_BITS


def lookups(working: Working, own: Own, asked: Quantity | None = None) -> Iterator[Lookup]:
    """Each way to go on: by any route, from all the student's values or one column."""
    steps = {q: x for q, x in own.items() if isinstance(q, Quantity) and q != asked}
    columns: dict[object, dict[Quantity, Fraction]] = {}
    for q, x in steps.items():
        columns.setdefault((role(q), evidence(q)), {})[q] = x
    singly = list(columns.values()) if 1 < len(columns) <= MOST_TAKEN_SINGLY else []
    for chosen in [steps, *singly] if steps else []:
        implied: dict[Quantity, Fraction] = {}
        for quantity, x in chosen.items():
            implied |= equivalents(working.model, quantity, x)
        ways = [chosen, implied | chosen]
        if len(chosen) == 1:
            ways.append(_rest_shared(working, *next(iter(chosen.items()))) | implied)
        first = max(map(evidence, chosen), key=len)
        for replaced in (way for i, way in enumerate(ways) if way not in ways[:i]):
            for route in working.by_every_route():
                yield (lookup := route.again(replaced))
                if first:
                    yield _taking_first(first, lookup, replaced)


def _taking_first(first: Data, lookup: Lookup, replaced: Mapping[Quantity, Fraction]) -> Lookup:
    """The order of data does not matter, so the student may go on from their own update."""

    def reordered(quantity: Quantity) -> Fraction:
        data = starting_with(evidence(quantity), first)
        same = quantity if data is None else with_evidence(quantity, data)
        return lookup(quantity if same in replaced else same)  # a repeat is not new work

    return reordered


def _rest_shared(working: Working, quantity: Quantity, x: Fraction) -> dict[Quantity, Fraction]:
    """One hypothesis's probability, with what it leaves shared among the others in proportion."""
    model = working.model
    if not isinstance(quantity, Probability) or role(quantity) not in (Role.PRIOR, Role.POSTERIOR):
        return {}
    if len(model.hypotheses) > MOST_ROWS or not 0 < (true := working.value(quantity)) < 1:
        return {}
    shared: dict[Quantity, Fraction] = {}
    for row in model.rows:
        is_inside = row <= (quantity.of.hypotheses or row)
        each = belief(row, quantity.given.data)
        shared[each] = working.value(each) * (x / true if is_inside else (1 - x) / (1 - true))
    return shared


def followed(working: Working, key: Key, own: Own) -> Iterator[Key]:
    """The keys that one quantity may have, given the student's own values."""
    values = set()
    for lookup in lookups(working, own, key.quantity):
        with suppress(TutorError):
            if key.quantity is not None:
                values.add(lookup(key.quantity))
    return _as_keys(key, values)


def followed_keys(scope: Scope, part: NumberPart, own: Own) -> Iterator[Key]:
    if part.key.quantity is not None:
        return followed(part.working, part.key, own)
    values, answer = set(), part.answer
    for lookup in lookups(part.working, own):
        with suppress(TutorError):
            values.add(scope.number(answer, lookup))
    if isinstance(answer, Apply):
        with suppress(TutorError):
            inner = tuple(_substituted(operand, own) for operand in answer.operands)
            values.add(scope.number(Apply(answer.operator, inner)))
    return _as_keys(part.key, values)


def _as_keys(key: Key, values: Iterable[Fraction]) -> Iterator[Key]:
    if key.form == "count":
        values = {Fraction(whole(x)) for x in values for whole in (floor, ceil)}
    for x in values:
        if x != key.value and (key.form != "probability" or 0 < x < 1):
            scale = min(abs(x / key.value), Fraction(1)) if key.value else 1
            yield key._replace(value=x, tolerance=key.tolerance and key.tolerance * scale)


def _substituted(node: Node, own: Own) -> Node:
    inner = unbracketed(node)
    if isinstance(inner, Apply | str) and inner in own:
        return own[inner]
    if isinstance(node, Apply):
        return Apply(node.operator, tuple(_substituted(operand, own) for operand in node.operands))
    return node
