"""The value that each known mistake leads to, for any key of any model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.bank.question import AuthorsMistake, Key
from tutor.engine.model import Model
from tutor.engine.quantities import Factor, Quantity
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query
from tutor.teaching.mistakes.catalogue import CATALOGUE
from tutor.teaching.mistakes.record import Led, Mistake


def known_mistakes(model: Model, key: Key) -> list[Mistake]:
    return [mistake for mistake in _known(model, key) if _could_be_typed(mistake.value, key)]


def _known(model: Model, key: Key) -> Iterator[Mistake]:
    for known in CATALOGUE.values():
        with suppress(TutorError):  # this model cannot give that value
            for found in known.leads_to(model, key):
                led = found if isinstance(found, Led) else Led(model.value(found), found)
                yield Mistake(known.id, led.value, key.quantity, led.given)


def _could_be_typed(x: Fraction, key: Key) -> bool:
    if key.form == "number" and not isinstance(key.quantity, Factor):
        return True  # a loss may be negative
    return x >= 0 and (key.form != "probability" or x <= 1)


def known_for_sum(
    scope: Scope, goals: Sequence[Quantity], key: Key, answer: Node, own: Sequence[AuthorsMistake]
) -> list[Mistake]:
    """For an answer that may do arithmetic on its queries. The author's own come first."""
    found = list[Mistake]()
    if key.quantity is None:
        for goal in goals:
            found += _carried_through(scope, answer, goal)
        if key.form != "probability" and _is_one_minus(answer):
            found.append(Mistake("complement", 1 - key.value))
    found += _known(scope.model, key)
    order = {id: place for place, id in enumerate(CATALOGUE)}
    possible = sorted(
        (m for m in found if _could_be_typed(m.value, key)), key=lambda m: order[m.id]
    )
    return [*(Mistake(id, x, feedback=text) for id, x, text in own), *possible]


def _carried_through(scope: Scope, answer: Node, asked: Quantity) -> Iterator[Mistake]:
    """A mistake in one of the queries, carried through the arithmetic around it."""
    model = scope.model
    for mistake in _known(model, right := Key(model.value(asked), "number", asked)):

        def lookup(quantity: Quantity, wrong: Fraction = mistake.value) -> Fraction:
            return wrong if quantity == asked else model.value(quantity)

        with suppress(TutorError):
            if mistake.value != right.value:
                yield mistake._replace(value=scope.number(answer, lookup), on_the_way=True)


def _is_one_minus(answer: Node) -> bool:
    match answer:
        case Apply("-", (Fraction() as one, Query("P", _))):
            return one == 1
    return False
