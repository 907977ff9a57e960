"""A model of facts about events, from what the author wrote."""

from __future__ import annotations

import re
from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.problems import Collector
from tutor.bank.values import NAME_RULE, Values, is_name
from tutor.engine.measures import Chance, Conditions
from tutor.engine.models.facts.model import FactsModel
from tutor.engine.models.facts.solutions import Disjoint, Fact, FactError, Independent, Stated
from tutor.errors import TutorError, Unanswerable
from tutor.notation.display import exact
from tutor.notation.event_scope import EventScope
from tutor.notation.syntax import Apply, Node, Query, operator, unbracketed, walk

if TYPE_CHECKING:
    from tutor.bank.reading.schema import ModelSpec

MAX_EVENTS = 4
MAX_FACTS = 40
_PAIR = re.compile(r"\s*(independent|disjoint)\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)
_FORMS = "write P(A) = 0.4, P(A | B) = 0.5, P(A) = 2 * P(B), independent(A, B) or disjoint(A, B)"
_Sum = dict[Chance | None, Fraction]  # how many times each probability; None for the constant


def build_facts(spec: ModelSpec, values: Values, problems: Collector) -> FactsModel | None:
    before, names, written = problems.failures, spec.get("events", []), spec.get("facts", [])
    for key in sorted(spec.keys() - {"events", "facts"}):
        problems.flag(("model", key), f"`{key}` and `facts` cannot go together; keep one")
    if not names or not written:
        problems.flag(("model",), "`events` and `facts` go together; give both")
    for key, listed, most in ("events", names, MAX_EVENTS), ("facts", written, MAX_FACTS):
        if len(listed) > most:
            problems.flag(("model", key), f"there are over {most} {key}; use fewer, or `variables`")
    for at, name in enumerate(names):
        if not is_name(name) or name in ("next", "vs", "given"):
            problems.flag(("model", "events", at), f"'{name}' cannot name an event; {NAME_RULE}")
        elif name in (*values.by_name, *names[:at]):
            problems.flag(("model", "events", at), f"'{name}' is already a name; rename one")
    if problems.failures > before:
        return None
    scope, placed = EventScope(values.by_name, _AsWritten(names)), list[tuple[int, Fact]]()
    for at, text in enumerate(written):
        facts = problems.attempt(("model", "facts", at), _facts_in, text, scope, values)
        placed += [(at, fact) for fact in facts or ()]
    if problems.failures > before:
        return None
    try:
        return FactsModel(names, [fact for _, fact in placed])
    except FactError as error:
        problems.attempt(("model", "facts", placed[error.at][0]), _refuse, error, scope)
        return None


class _AsWritten(FactsModel):
    """For reading the facts, whose spelling of an event is the one that students see."""

    def respelt(self, conditions: Conditions) -> Conditions:
        self.diagram.region(conditions)  # which refuses one that is not always true or false
        return conditions


def _refuse(error: FactError, scope: EventScope) -> None:
    if not error.negative:
        raise error
    event, x = error.negative
    name = ConditionNames(Names(scope.model, {})).name(event, " and ")
    raise Unanswerable(f"{error}: they make P({name}) = {exact(x)}; change one")


def _facts_in(text: str, scope: EventScope, values: Values) -> list[Fact]:
    if pair := _PAIR.fullmatch(text):
        parser, word = scope.meanings.parser(pair[2]), pair[1].lower()
        events = [scope.conjuncts([node]) for node in parser.listed()]
        parser.expect("")
        if len(events) != 2:
            more = ", and independent(A and B, C) for all three" if word == "independent" else ""
            raise TutorError(f"{word}(...) takes two events; write one fact for each pair{more}")
        return [(Independent if word == "independent" else Disjoint)(*events)]
    if not re.search(r"[=<>≤≥≠]", text):
        raise TutorError(f"this is not a fact; {_FORMS}")
    *sides, last = _equal_sides(values.node(text))
    return [_stated(side, last, scope, values) for side in sides]


def _equal_sides(node: Node) -> tuple[Node, ...]:
    """`P(A) = P(B) = 0.5` has three."""
    if not isinstance(node, Apply) or node.operator not in ("=", "chain"):
        raise TutorError(f"a fact is an equation; {_FORMS}")
    if node.operator == "=":
        return node.operands
    earlier, latest = map(_equal_sides, node.operands)
    return *earlier, latest[-1]


def _stated(left: Node, right: Node, scope: EventScope, values: Values) -> Stated:
    for side in map(unbracketed, (left, right)):
        if operator(side) == ":" or side in values.odds:
            raise TutorError("this is written as odds; write a probability, such as 1/5 for 1:4")
    terms = _sum(Apply("-", (left, right)), scope)
    total = -terms.pop(None, Fraction(0))
    chances = {chance: times for chance, times in terms.items() if chance and times}
    if not chances:
        raise TutorError(f"this says nothing about a probability; {_FORMS}")
    first, *others = chances
    if any(other.given != first.given for other in others):
        raise TutorError(
            "the probabilities in one fact must have the same condition after the bar; give each "
            "its value, or write independent(A, B)"
        )
    if not others and not 0 <= (x := total / chances[first]) <= 1:
        raise Unanswerable(f"this makes a probability {exact(x)}; keep it from 0 to 1")
    return Stated(tuple((times, q.of) for q, times in chances.items()), first.given, total)


def _sum(node: Node, scope: EventScope) -> _Sum:
    if not any(isinstance(leaf, Query) for leaf in walk(node)):
        return {None: scope.number(node)}
    if not isinstance(node, Apply):
        if isinstance(node, Query) and isinstance(chance := scope.quantity(node), Chance):
            return {chance: Fraction(1)}
        raise TutorError(f"a fact is about P(...); {_FORMS}")
    match node.operator, [_sum(operand, scope) for operand in node.operands]:
        case "()" | "negative" as sign, [inner]:
            return _weighed((Fraction(1 if sign == "()" else -1), inner))
        case "+" | "-" as sign, [left, right]:
            return _weighed((Fraction(1), left), (Fraction(1 if sign == "+" else -1), right))
        case "*" | "·", [left, right] if [None] in ([*left], [*right]):
            return _weighed((left[None], right) if [*left] == [None] else (right[None], left))
        case "/", [left, right] if [*right] == [None] and right[None]:
            return _weighed((1 / right[None], left))
    raise TutorError(
        "a fact can only add probabilities, and multiply them by numbers; for a product write "
        "independent(A, B), and for a ratio P(A | B)"
    )


def _weighed(*sums: tuple[Fraction, _Sum]) -> _Sum:
    total: _Sum = defaultdict(Fraction)
    for weight, terms in sums:
        for term, times in terms.items():
            total[term] += weight * times
    return total
