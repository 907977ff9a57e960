"""The value that each known mistake leads to, for any key of any model."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from tutor.bank.question import Key, NumberPart, Part, Question
from tutor.caching import once_for_each
from tutor.engine.model import Model
from tutor.engine.quantities import Factor, Quantity
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query
from tutor.teaching.mistakes.catalogue import CATALOGUE
from tutor.teaching.mistakes.record import Led, Mistake


def mistakes(question: Question, part: Part, blank: int = 0) -> list[Mistake]:
    """The likeliest first. Includes any that equal the key: `check` and draws look for those."""
    if blank not in (found := _found_so_far(part)):
        if isinstance(part, NumberPart):
            own = [Mistake(id, x, feedback=text) for id, x, text in part.mistakes]
            found[blank] = own + _for_number(question.scope, part)
        else:
            found[blank] = mistakes_for(question.model, part.keys[blank])
    return found[blank]


@once_for_each
def _found_so_far(part: Part) -> dict[int, list[Mistake]]:
    """A class's answers, and every draw, ask for the same part's mistakes over and over."""
    return {}


def mistakes_for(model: Model, key: Key) -> list[Mistake]:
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


def _for_number(scope: Scope, part: NumberPart) -> list[Mistake]:
    key, found = part.key, list[Mistake]()
    if key.quantity is None:
        for goal in part.working.goals:
            found += _carried_through(scope, part.answer, goal)
        if key.form != "probability" and _is_one_minus(part.answer):
            found.append(Mistake("complement", 1 - key.value))
    found += _known(scope.model, key)
    order = {id: place for place, id in enumerate(CATALOGUE)}
    return sorted((m for m in found if _could_be_typed(m.value, key)), key=lambda m: order[m.id])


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
