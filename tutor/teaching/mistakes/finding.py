"""The value that each known mistake leads to, for any key of any model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor.bank.question import AuthorsMistake, Key
from tutor.engine.event_model import EventModel
from tutor.engine.measures import ChanceFactor, Feature
from tutor.engine.model import Model
from tutor.engine.quantities import Factor, Quantity
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query
from tutor.teaching.mistakes.catalogue import IN_MEASURES, IN_TABLES
from tutor.teaching.mistakes.measures.posed import MeasureMistake, Posed
from tutor.teaching.mistakes.record import KnownMistake, Led, Mistake

_NEVER_RIGHT = ("inverse", "complement", "evidence", "difference", "inverted-ratio")
_ALIKE = Fraction(1, 10**8)  # as an integral has only ten digits


def known_mistakes(model: Model, key: Key) -> list[Mistake]:
    return [mistake for mistake in _known(model, key) if _could_be_typed(mistake.value, key)]


def _known(model: Model, key: Key) -> list[Mistake]:
    if isinstance(model, EventModel):
        found = _made(model, key, IN_MEASURES, Posed(model, key))
        return [mistake for mistake in found if not _is_right_here(mistake, key)]
    return _made(model, key, IN_TABLES, model, key)


def _made(
    model: Model, key: Key, methods: Mapping[str, KnownMistake | MeasureMistake], *posed: Any
) -> list[Mistake]:
    made = []
    for id, method in methods.items():
        try:
            for found in method.leads_to(*posed):
                led = found if isinstance(found, Led) else Led(model.value(found), found)
                made.append(Mistake(id, led.value, key.quantity, led.given, replaced=led.replaced))
        except (TutorError, ZeroDivisionError):  # this model cannot give that value
            continue
    return made


def _is_right_here(mistake: Mistake, key: Key) -> bool:
    """A method that gives the key is sound in this case, as multiplying is for independent events.

    But some never are, and give it only by an accident of the numbers.
    """
    if abs(mistake.value - key.value) > abs(key.value) * _ALIKE:
        return False
    is_a_centre = isinstance(asked := key.quantity, Feature) and asked.kind in ("mean", "mode")
    return mistake.id not in _NEVER_RIGHT and not (mistake.id == "prior" and is_a_centre)


def _could_be_typed(x: Fraction, key: Key) -> bool:
    if key.form == "number" and not isinstance(key.quantity, Factor | ChanceFactor):
        return True  # a loss may be negative
    top, bottom = x.as_integer_ratio()
    return top >= 0 and (key.form != "probability" or top <= bottom)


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
    possible = [mistake for mistake in found if _could_be_typed(mistake.value, key)]
    if key.quantity is None:
        ids = list(IN_MEASURES if isinstance(scope.model, EventModel) else IN_TABLES)
        possible.sort(key=lambda mistake: ids.index(mistake.id))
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
