"""Follow-through: an answer earns its mark if it is right but for one earlier slip.

Nothing follows from two slips, nor from a guess that is only restated.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from tutor.bank.question import Key
from tutor.engine.equivalents import equivalents
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event, starting_with
from tutor.engine.formulas import Lookup
from tutor.engine.measures import Chance, ChanceFactor, Feature, Measure, Parameter
from tutor.engine.quantities import (
    Factor,
    Probability,
    Quantity,
    Role,
    belief,
    evidence,
    role,
    with_evidence,
)
from tutor.engine.steps import After
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.display import rounded
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, is_literal, unbracketed, walk
from tutor.teaching.marking import bands
from tutor.teaching.marking.implied import (
    CaseColumn,
    is_idle_law,
    measure_column,
    said_by,
    shared_out,
    telling_column,
)
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.misreading import misreadings
from tutor.teaching.marking.own import Own, OwnValue, Piece, is_modest

_Values = dict[Quantity, Fraction]


def own_value(key: Key, mark: Mark, answer: Node | None = None, scale: int = 1) -> OwnValue:
    """What one marked number carries forward."""
    assert mark.read is not None
    typed, piece = mark.read * scale, _piece(key, answer)
    if typed == key.value:
        return OwnValue(None, None, "right")
    is_a_place = isinstance(piece, Feature) and piece.kind == "mean"  # which may as well be 0
    is_neutral = key.form == "probability" or isinstance(piece, Factor | ChanceFactor)
    is_free = (not typed and not is_a_place) or (typed == 1 and is_neutral)
    value = None if is_free or not is_modest(typed) else typed
    if mark.accepted or (mark.verdict == "close" and not mark.matched):
        return OwnValue(piece, value, "drift")
    is_known = any(mistake.spoil is None or mistake.digits > 2 for mistake in mark.matched)
    is_guess = not is_known and _could_be_a_guess(typed, key.value, piece)
    behind = [m for m in mark.matched if m.replaced and not isinstance(piece, Parameter)]
    behind.sort(key=lambda m: (abs(m.value - typed), -len(m.replaced)))
    hidden = behind[0].replaced if behind else ()
    return OwnValue(piece, value, "slip", mark.mistakes, is_guess, hidden)


def _could_be_a_guess(typed: Fraction, true: Fraction, piece: Piece | None) -> bool:
    """Out by more than a factor of 2, or round, unless it is a small count."""
    is_near = true and 1 <= 2 * typed / true <= 4
    return not is_near or (typed == rounded(typed, 1) and not isinstance(piece, Parameter))


def _piece(key: Key, answer: Node | None) -> Piece | None:
    if key.quantity is not None:
        return key.quantity
    return answer if isinstance(answer, Apply | str) and not is_literal(answer) else None


class _Slip(NamedTuple):
    """One wrong value, or the wrong cells of one column."""

    typed: _Values
    values: _Values  # those, with what they say of other quantities
    counts_as: int  # slips; more than one if it cannot be followed
    is_guess: bool


def followed(
    working: Working, key: Key, own: Own, sum_: tuple[Scope, Node] | None = None
) -> list[Key]:
    """The keys that an answer may have, given the student's own values.

    `sum_` is the author's arithmetic, if the key is not simply a quantity.
    """
    if all(entry.value is None for entry in own):
        return []
    goals = [key.quantity] if key.quantity else working.goals
    found: set[Fraction] = set()
    for values in _outcomes(working, goals, own, key.quantity is None):
        with suppress(TutorError):
            if key.quantity:
                found.add(values[key.quantity])
            elif sum_:
                found.add(sum_[0].number(sum_[1], values.__getitem__))
    if sum_ and not key.quantity:
        found.update(_with_own_arithmetic(*sum_, own))
    return list(_as_keys(key, found))


def follows_a_misreading(working: Working, key: Key, own: Own, typed: Fraction) -> bool:
    """Whether one misread number of the story gives both the only slip so far, and this.

    It is inferred and not seen, so this answer must be just what it gives, to the digits typed.
    """
    slips = [entry for entry in own if entry.kind == "slip"]
    if len(slips) != 1 or key.quantity is None or typed == rounded(typed, 1):
        return False
    asked, x = slips[0].piece, slips[0].value
    if not isinstance(asked, Quantity) or x is None or x == rounded(x, 1):
        return False
    if key.quantity in equivalents(working.model, asked, x):
        return False
    for misread in misreadings(working, asked, x):
        with suppress(TutorError):
            keys = _as_keys(key, [working.again(misread)(key.quantity)])
            if any(bands.is_key_as_written(typed, each) for each in keys):
                return True
    return False


def lookups_for_choice(working: Working, own: Own) -> Iterator[Lookup]:
    """A choice takes no work of its own, so it follows only from an answer that took some."""
    rests_on = working.needed_for(working.goals) if own else frozenset()
    for at in reversed(range(len(own))):  # to the last answer that bears on it
        if not rests_on.isdisjoint(_said(working, [own[at]], own[at].kind)):
            if any(entry.kind == "drift" for entry in own[at:]) or _took_work(working, own[at]):
                outcomes = _outcomes(working, working.goals, own, is_in_sum=True)
                yield from map(working.again, outcomes)
            return


def _took_work(working: Working, entry: OwnValue) -> bool:
    if entry.is_guess or not (x := entry.value) or x == rounded(x, 1):
        return False
    given = (working.value(step.quantity) for step in working.steps() if step.is_given)
    return {x, 1 - x}.isdisjoint(given)


def _outcomes(
    working: Working, goals: Sequence[Quantity], own: Own, is_in_sum: bool
) -> Iterator[_Values]:
    """The goals' values, by each way of going on that has at most one slip behind it."""
    slips, drift = _slips(working, own), _said(working, own, "drift")
    has_shown_work = any(entry.kind != "slip" for entry in own)
    for asked in _orders(goals, own):
        routes = [*working.ways_to(asked), *_from_own_values(working, own)]
        resting = [route.needed_for(asked) for route in routes]
        anywhere = frozenset().union(*resting)
        on_any = sum(slip.counts_as for slip in slips if not anywhere.isdisjoint(slip.values))
        for route, behind in zip(routes, resting, strict=True):
            bearing = [slip for slip in slips if not behind.isdisjoint(slip.values)]
            on_route = len(bearing)
            # What one wrong answer implies is no second slip, or a blank would beat an attempt.
            if len(bearing) > 1:
                bearing = [slip for slip in bearing if not behind.isdisjoint(slip.typed)]
            if sum(slip.counts_as for slip in bearing) > 1 or (on_route and not bearing):
                continue
            typed, wrong = bearing[0][:2] if bearing else ({}, {})
            earlier = {q: x for q, x in drift.items() if q in behind}
            if not bearing and on_any:  # what came of a slip is followed only with that slip
                earlier = {}
            for replaced in _distinct([typed, wrong, earlier | typed, wrong | earlier, earlier]):
                if behind.isdisjoint(replaced):
                    continue
                if not is_in_sum and _only_restates(route, asked, replaced):
                    is_guess = any(slip.is_guess for slip in bearing) and not has_shown_work
                    if (
                        on_any > 1
                        or is_guess
                        or (_repeats(goals, asked, own) and not has_shown_work)
                    ):
                        continue
                with suppress(TutorError):
                    lookup = route.again(replaced)
                    yield {goal: lookup(same) for goal, same in zip(goals, asked, strict=True)}


def _from_own_values(working: Working, own: Own) -> list[Working]:
    """With events or variables, the routes that start from what the student has worked out."""
    if not isinstance(working.model, EventModel):
        return []
    said = (e.piece for e in own if e.value is not None and isinstance(e.piece, Measure))
    return [working.by(After((quantity,))) for quantity in dict.fromkeys(said)]


def _distinct(ways: Sequence[_Values]) -> Iterator[_Values]:
    return (way for i, way in enumerate(ways) if way and way not in ways[:i])


def _orders(goals: Sequence[Quantity], own: Own) -> list[tuple[Quantity, ...]]:
    """The order of data does not matter, so the student may go on from their own update."""
    found = [tuple(goals)]
    for first in {evidence(e.piece) for e in own if isinstance(e.piece, Quantity)} - {()}:
        reordered = (starting_with(evidence(goal), first) or evidence(goal) for goal in goals)
        found.append(tuple(map(with_evidence, goals, reordered)))
    return list(dict.fromkeys(found))


def _only_restates(route: Working, asked: Sequence[Quantity], replaced: _Values) -> bool:
    """Whether the answer takes nothing from the story that the student has not already given."""

    def uses_story(quantity: Quantity) -> bool:
        if quantity in replaced:
            return False
        inputs = route.inputs(quantity)
        return not inputs or route.step(quantity).brings_in_numbers or any(map(uses_story, inputs))

    return not any(map(uses_story, asked))


def _repeats(goals: Sequence[Quantity], asked: Sequence[Quantity], own: Own) -> bool:
    return any(entry.piece in (*goals, *asked) for entry in own)


def _said(working: Working, entries: Iterable[OwnValue], kind: str) -> _Values:
    """Later answers over earlier ones, and what was typed over what it implies."""
    typed: _Values = {}
    implied: _Values = {}
    for piece, x, this_kind, _, _, hidden in entries:
        if this_kind == kind and isinstance(piece, Quantity) and x is not None:
            typed[piece] = x
            implied |= dict(hidden) | said_by(working, piece, x)
            implied |= equivalents(working.model, piece, x)
    return implied | typed


def _slips(working: Working, own: Own) -> list[_Slip]:
    columns: dict[object, list[OwnValue]] = {}
    for entry in own:
        if entry.kind == "slip" and isinstance(entry.piece, Quantity):
            columns.setdefault(_column(working, entry.piece), []).append(entry)
    return [slip for entries in columns.values() for slip in _slips_in_column(working, entries)]


def _column(working: Working, quantity: Quantity) -> object:
    if table := working.table_of(quantity):
        return table, working.role(quantity)
    if isinstance(working.model, EventModel):
        return measure_column(working.model, quantity)
    if isinstance(quantity, Probability) and role(quantity) is not Role.CONDITIONAL:
        is_outcome = role(quantity) in (Role.TOTAL, Role.PREDICTION)
        return role(quantity), quantity.given.data, () if is_outcome else quantity.of.data
    return quantity


def _slips_in_column(working: Working, entries: Sequence[OwnValue]) -> Iterator[_Slip]:
    """A column is one step. But likelihoods are read one by one, so theirs must share a cause."""
    first = entries[0].piece
    assert isinstance(first, Quantity)
    groups = [entries]
    if _is_a_likelihood(working, first) and not _share_a_cause(working, entries):
        groups = [[entry] for entry in entries]
    for group in groups:
        values = _said(working, group, "slip")
        if (
            len(group) == 1
            and (x := group[0].value) is not None
            and isinstance(group[0].piece, Quantity)
        ):
            values = _rest_shared(working, group[0].piece, x) | values
        is_guess = any(entry.is_guess for entry in group)
        is_free = any(entry.value is None for entry in group) or (
            is_idle_law(working, first, values, is_guess)
            if isinstance(first, Parameter)
            else _says_nothing(working, first, values)
        )
        typed = {e.piece: e.value or Fraction(0) for e in group if isinstance(e.piece, Quantity)}
        yield _Slip(typed, typed | values, 2 if is_free else 1, is_guess)


def _is_a_likelihood(working: Working, quantity: Quantity) -> bool:
    column = _column(working, quantity)
    return (
        column.is_likelihood
        if isinstance(column, CaseColumn)
        else working.role(quantity) is Role.LIKELIHOOD
    )


def _share_a_cause(working: Working, entries: Sequence[OwnValue]) -> bool:
    """One mistake, or one wrong factor, gives them all."""
    if set(entries[0].causes).intersection(*(entry.causes for entry in entries)):
        return True
    cells = [(e.value, working.value(e.piece)) for e in entries if isinstance(e.piece, Quantity)]
    if not all(typed and true for typed, true in cells):
        return False
    ratios = [typed / true for typed, true in cells if typed]
    return 100 * max(ratios) <= (100 + bands.PERCENT_CORRECT) * min(ratios)


def _says_nothing(working: Working, cell: Quantity, values: _Values) -> bool:
    """A column whose cells are all alike leaves no work to do, unless it is the prior."""
    column = _cells_beside(working, cell)
    found = {rounded(values.get(each) or working.value(each), 2) for each in column}
    # One likelihood copied from the other row is a slip; an even chance is anyone's guess.
    is_miscopied = _is_a_likelihood(working, cell) and sum(q in values for q in column) == 1
    return len(found) == 1 and (not is_miscopied or found == {Fraction(1, 2)})


def _cells_beside(working: Working, cell: Quantity) -> Sequence[Quantity]:
    """The whole column, of a likelihood or of a posterior."""
    model = working.model
    if table := working.table_of(cell):
        is_telling = working.role(cell) in (Role.LIKELIHOOD, Role.POSTERIOR)
        return table.column(table.places[cell][0]) if is_telling else []
    if isinstance(model, EventModel) and isinstance(cell, Chance):
        return telling_column(model, cell)
    if not isinstance(cell, Probability) or len(model.rows) > MOST_ROWS:
        return []
    if role(cell) is Role.LIKELIHOOD:
        return [Probability(cell.of, Event(row, cell.given.data)) for row in model.rows]
    is_posterior = role(cell) is Role.POSTERIOR
    return [belief(row, cell.given.data) for row in model.rows] if is_posterior else []


def _rest_shared(working: Working, quantity: Quantity, x: Fraction) -> _Values:
    """One hypothesis's probability, with what it leaves shared among the others in proportion."""
    model = working.model
    if isinstance(quantity, Chance):
        return shared_out(working, quantity, x)
    if not isinstance(quantity, Probability) or role(quantity) not in (Role.PRIOR, Role.POSTERIOR):
        return {}
    if len(model.hypotheses) > MOST_ROWS or not 0 < (true := working.value(quantity)) < 1:
        return {}
    shared: _Values = {}
    for row in model.rows:
        is_inside = row <= (quantity.of.hypotheses or row)
        each = belief(row, quantity.given.data)
        shared[each] = working.value(each) * (x / true if is_inside else (1 - x) / (1 - true))
    return shared


def _with_own_arithmetic(scope: Scope, answer: Node, own: Own) -> Iterator[Fraction]:
    """Plain arithmetic follows through where it contains an earlier answer."""
    inside = set(map(unbracketed, walk(answer))) - {answer}
    used = {e.piece: e for e in own if isinstance(e.piece, Apply | str) and e.piece in inside}
    values = {piece: e.value for piece, e in used.items() if e.value is not None}
    if values and sum(entry.kind == "slip" for entry in used.values()) <= 1:
        with suppress(TutorError):
            yield scope.number(_substituted(answer, values))


def _substituted(node: Node, values: Mapping[Apply | str, Fraction]) -> Node:
    inner = unbracketed(node)
    if isinstance(inner, Apply | str) and inner in values:
        return values[inner]
    if isinstance(node, Apply):
        return Apply(node.operator, tuple(_substituted(part, values) for part in node.operands))
    return node


def _as_keys(key: Key, values: Iterable[Fraction]) -> Iterator[Key]:
    if key.form == "count":
        values = {Fraction(whole(x)) for x in values for whole in (floor, ceil)}
    for x in values:
        if x != key.value and (key.form != "probability" or 0 < x < 1):
            scale = min(abs(x / key.value), Fraction(1)) if key.value else 1
            yield key._replace(value=x, tolerance=key.tolerance and key.tolerance * scale)
