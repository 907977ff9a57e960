"""What must not be shown while a part is open."""

from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Key, Part, Question, key_for
from tutor.engine.equivalents import equivalents
from tutor.engine.events import Event
from tutor.engine.quantities import Probability, Quantity, Role, role
from tutor.engine.working import Working
from tutor.notation.display import rounded
from tutor.notation.typed import numbers_in

_RESULTS = (Role.POSTERIOR, Role.POSTERIOR_ODDS, Role.PREDICTION)


class Withheld(NamedTuple):
    keys: tuple[Key, ...] = ()  # wherever their values turn up
    quantities: frozenset[Quantity] = frozenset()  # only where they are meant
    printed: frozenset[Fraction] = frozenset()  # by the story, which gives nothing away

    def is_answer(self, x: Fraction) -> bool:
        return x not in (0, 1) and any(
            x == key.value
            or (key.tolerance is None and rounded(x, 4) == rounded(key.value, 4) != 1)
            for key in self.keys
        )

    def hides_number(self, x: Fraction) -> bool:
        return self.is_answer(x) and x not in self.printed

    def hides(self, working: Working, quantity: Quantity) -> bool:
        if quantity in self.quantities:
            return True
        if not self.keys or not self.is_answer(x := working.value(quantity)):
            return False
        exactly = any(x == key.value for key in self.keys)
        return not working.step(quantity).is_given or (exactly and x not in self.printed)


def asked_before(question: Question, part: Part) -> frozenset[Quantity]:
    """What earlier parts have asked for, and this one does not ask again."""
    earlier = question.parts[: question.parts.index(part)]
    found = {key.quantity for before in earlier for key in before.keys if key.quantity}
    return frozenset(found.difference(part.working.goals))


def withheld_in_hints(question: Question, part: Part, filled: int = 0) -> Withheld:
    """With the first `filled` blanks already answered."""
    working, keys = part.working, part.keys[filled:]
    needed = working.behind(working.goals[0]).difference(working.goals) if working.goals else set()
    done = {key.quantity for key in part.keys[:filled]}
    # The complement, or the same value as odds, is as good as the answer.
    twins = {
        twin
        for key in keys or [key_for(working, goal) for goal in working.goals]
        if key.quantity is not None
        for twin in equivalents(working.model, key.quantity, key.value)
    }
    meant = {key.quantity for key in keys if key.quantity} | (twins - needed - done)
    printed = numbers_in(f"{question.story} {part.prompt.ask}")
    return Withheld(keys, frozenset(meant), frozenset(printed))


def withheld_in_pictures(question: Question, part: Part, filled: int = 0) -> Withheld:
    """A picture shows more than the working does, so it also keeps later parts' results back."""
    withheld, working = withheld_in_hints(question, part, filled), part.working
    shown = asked_before(question, part).union(working.goals, *map(working.behind, working.goals))
    more: set[Quantity] = {
        key.quantity
        for later in question.parts[question.parts.index(part) + 1 :]
        for key in later.keys
        if key.quantity and role(key.quantity) in _RESULTS and key.quantity not in shown
    }
    for asked in (key.quantity for key in withheld.keys):
        if isinstance(asked, Probability) and role(asked) is Role.LIKELIHOOD:
            path = Event(asked.given.hypotheses, asked.of.data)  # which would spell it out
            more.add(Probability(path, Event(None, asked.given.data)))
    return withheld._replace(quantities=withheld.quantities | more)
