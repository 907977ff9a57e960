"""What must not be shown: an open part's own key, and the keys of the parts after it.

A quantity is withheld for what it means. One that only happens to have the same value is shown,
since a `?` in its place would give the answer away.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import ChoicePart, Key, NumberPart, Part, Question
from tutor.engine.equivalents import equivalents
from tutor.engine.events import Event, in_usual_order
from tutor.engine.formulas import Lookup
from tutor.engine.model import opposite
from tutor.engine.quantities import Probability, Quantity, Role, evidence, role, with_evidence
from tutor.engine.working import Working
from tutor.errors import TutorError


class Withheld(NamedTuple):
    keys: tuple[Key, ...] = ()  # the open part's own
    meanings: frozenset[Quantity] = frozenset()
    sums: frozenset[Fraction] = frozenset()  # keys that are plain arithmetic, known only by value
    printed: frozenset[Fraction] = frozenset()  # by the story, which gives nothing away

    def means(self, quantity: Quantity) -> bool:
        return bool(self.meanings) and meaning(quantity) in self.meanings

    def hides_number(self, x: Fraction) -> bool:
        return x in self.sums

    def hides(self, working: Working, quantity: Quantity) -> bool:
        if self.means(quantity):
            return True
        is_worked_out = self.sums and not working.step(quantity).is_given
        return bool(is_worked_out) and working.value(quantity) in self.sums


def meaning(quantity: Quantity) -> Quantity:
    """The same whatever the order of its evidence."""
    data = evidence(quantity)
    return with_evidence(quantity, in_usual_order(data)) if data else quantity


def asked_before(question: Question, part: Part) -> frozenset[Quantity]:
    """What earlier parts have asked for, and this one does not ask again."""
    earlier = question.parts[: question.parts.index(part)]
    found = {key.quantity for before in earlier for key in before.keys if key.quantity}
    return frozenset(found.difference(part.working.goals))


def needed_by(part: Part) -> set[Quantity]:
    """What its solution has to show. A choice can be explained without the number behind it."""
    working = part.working
    own = () if isinstance(part, ChoicePart) else working.goals
    return set(map(meaning, set(own).union(*map(working.behind, working.goals))))


def gives_away(shown: Iterable[Quantity], later: Part) -> bool:
    """Whether a student who has seen these has seen a key of a later part, or 1 minus one."""
    working, seen = later.working, set(map(meaning, shown))
    goals = (
        goal for goal in working.goals if len(later.keys) < 2 or not working.step(goal).is_given
    )
    return any(meaning(q) in seen for goal in goals for q in _with_complement(working, goal))


def withheld_in_solution(question: Question, part: Part) -> Withheld:
    """The later parts' keys, but for those that this part's working needs or that are known."""
    printed = question.printed_numbers(part)
    at, meanings, sums = question.parts.index(part), set[Quantity](), set[Fraction]()
    for later in question.parts[at + 1 :]:
        working = later.working
        for goal in working.goals:
            if not (working.step(goal).is_given and working.value(goal) in printed):
                meanings.update(map(meaning, equivalents(working.model, goal, working.value(goal))))
        sums |= _plain_sums(later)
    shown = needed_by(part).union(map(meaning, asked_before(question, part)))
    values = {key.value for earlier in question.parts[: at + 1] for key in earlier.keys}
    values.update(map(part.working.value, _with_values(part.working)) if sums else ())
    return Withheld((), frozenset(meanings - shown), frozenset(sums - values - printed), printed)


def withheld_in_hints(question: Question, part: Part, filled: int = 0) -> Withheld:
    """With the first `filled` blanks already answered."""
    later, working, keys = withheld_in_solution(question, part), part.working, part.keys[filled:]
    asked = [key.quantity for key in keys if key.quantity] if part.keys else working.goals
    needed = set(working.behind(working.goals[0]) if working.goals else ()).difference(asked)
    done = {key.quantity for key in part.keys[:filled]}
    # The complement, or the same value as odds, is as good as the answer.
    twins = {q for goal in asked for q in equivalents(working.model, goal, working.value(goal))}
    own = {*asked, *(twins - needed - done), *_as_good_as_the_key(question, part)}
    sums = _plain_sums(part) - later.printed
    return Withheld(keys, later.meanings.union(map(meaning, own)), later.sums | sums, later.printed)


def withheld_in_pictures(question: Question, part: Part, filled: int = 0) -> Withheld:
    """A picture multiplies along each path, which would spell out a likelihood that is asked."""
    withheld = withheld_in_hints(question, part, filled)
    paths = (
        Probability(Event(asked.given.hypotheses, asked.of.data), Event(None, asked.given.data))
        for asked in withheld.meanings
        if isinstance(asked, Probability) and role(asked) is Role.LIKELIHOOD
    )
    return withheld._replace(meanings=withheld.meanings.union(paths))


def _with_complement(working: Working, quantity: Quantity) -> list[Quantity]:
    if isinstance(quantity, Probability) and (other := opposite(working.model, quantity.of)):
        return [quantity, Probability(other, quantity.given)]
    return [quantity]


def _with_values(working: Working) -> list[Quantity]:
    return [step.quantity for step in working.steps()]


def _plain_sums(part: Part) -> set[Fraction]:
    if not isinstance(part, NumberPart) or part.key.quantity is not None:
        return set()
    x = part.key.value
    return ({x, 1 - x} if part.key.form == "probability" else {x}) - {Fraction(0), Fraction(1)}


def _as_good_as_the_key(question: Question, part: Part) -> list[Quantity]:
    """Steps that the rest of the working leaves as they are, such as a sum's only real term."""
    if not isinstance(part, NumberPart):
        return []
    working, key = part.working, part.key

    def result(lookup: Lookup) -> Fraction:
        return question.scope.number(part.answer, lookup)

    alike = (q for q in _with_values(working) if working.value(q) in (key.value, 1 - key.value))
    return [q for q in alike if not working.step(q).is_given and _passes_on(working, q, result)]


def _passes_on(working: Working, step: Quantity, result: Callable[[Lookup], Fraction]) -> bool:
    """Whether any other value for this step would also come out as the key, or 1 minus it."""
    other = (working.value(step) + Fraction(1, 7)) / 3
    with suppress(TutorError):
        return result(working.again({step: other})) in (other, 1 - other)
    return False
