"""Hints and solutions for working backwards: how many observations, or which value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.phrases import Names
from tutor.bank.question import Key, Question
from tutor.engine.events import seen, single_draw
from tutor.engine.measures import Feature
from tutor.engine.quantities import Factor, Odds, Probability, Role, factor, noun, odds, role
from tutor.engine.rules import Rule
from tutor.engine.steps import Route
from tutor.engine.unknown import InTermsOfX, Polynomial, ratio_of
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.messages import Equation, Message, Say, TextTable
from tutor.notation.display import decimal, equals, shown, spelt
from tutor.notation.event_scope import EventScope
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query, Search
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.passages import Hint, hint
from tutor.teaching.explaining.with_unknown import algebra_hints, trial_hints
from tutor.teaching.explaining.withholding import Withheld
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.wording import describe, notation

MOST_TRIES_SHOWN = 5
_TRYING = "Try 1, then 2, and so on, until this holds:"
_NAMING = "Call the unknown x, and work as usual with x in its place, until this holds:"


class _Target(NamedTuple):
    """A posterior to be reached, which the odds form turns into one multiplication."""

    query: Query
    before: Odds
    strength: Factor
    sign: str
    chance: Fraction

    @property
    def as_odds(self) -> Fraction:
        return self.chance / (1 - self.chance)


def backward_hints(question: Question, search: Search, keys: tuple[Key, ...]) -> Iterator[Hint]:
    scope, solved = question.scope, question.scope.solution(search)[1]
    if isinstance(scope, EventScope):
        yield hint(_TRYING if search.smallest else _NAMING, _condition(scope, search))
        if search.smallest:
            yield from trial_hints(question, search, is_open=bool(keys))
        else:
            yield from algebra_hints(question, search)
        return
    working = Working(solved.model, route=Route.ODDS)
    writer = Writer(
        working,
        Names(solved.model, question.names.labels),
        Withheld(keys, sums=frozenset(key.value for key in keys if not search.smallest)),
    )
    target = _target(solved, search.condition)
    by_odds = _repeats if search.smallest else _missing_piece
    if target and (rest := by_odds(writer, scope, search, target)):
        division = f"{shown(target.chance)} ÷ {shown(1 - target.chance)}"
        opening = "Work in odds, where evidence multiplies. First turn the target into odds."
        turned = Equation((division,), f"= {writer.number(target.as_odds)}")
        yield hint(opening, turned, why=Rule.FROM_ODDS.why)
        yield from rest
    elif search.smallest:
        yield hint(_TRYING, _condition(scope, search))
    else:
        yield hint(_NAMING, _condition(scope, search))
        yield from _linear_equation(writer, scope, search)


def backward_solution(question: Question, search: Search) -> list[Message]:
    x, solved = question.scope.solution(search)
    said = (message for each in backward_hints(question, search, ()) for message in each.messages)
    messages = [Say(message.text) if isinstance(message, Say) else message for message in said]
    if not (goals := solved.quantities(search.condition)):
        return messages
    if search.smallest:
        title = goals[0].kind if isinstance(goals[0], Feature) else noun(goals[0])
        return [*messages, _last_tries(question.scope, search, int(x), title)]
    writer = Writer(Working(solved.model, goals), Names(solved.model, question.names.labels))
    return [
        *messages,
        Say(f"That gives {shown(x)}. Check it by working forwards."),
        *write_up(writer),
    ]


def _last_tries(scope: Scope, search: Search, last: int, title: str) -> TextTable:
    rows = []
    for n in range(max(1, last + 1 - MOST_TRIES_SHOWN), last + 1):
        with suppress(TutorError):  # too few trials for the data
            tried = scope.changed(search.unknown, Fraction(n))
            asked = tried.quantities(search.condition)[0]
            rows.append((str(n), decimal(tried.model.value(asked))))
    return TextTable((search.unknown, title), tuple(rows))


def _condition(scope: Scope, search: Search) -> Equation:
    def leaf(node: Node) -> str:
        if isinstance(node, Query):
            inside = node.inside
            if not search.smallest and isinstance(scope, EventScope):  # as in P(score > cutoff)
                inside = re.sub(rf"\b{search.unknown}\b", "x", inside)
            return f"{node.function}({inside.replace('_', ' ')})"
        if node == search.unknown:
            return search.unknown if search.smallest else "x"
        return shown(scope.number(node))

    return Equation((spelt(search.condition, leaf),))


def _target(solved: Scope, condition: Node) -> _Target | None:
    if not isinstance(condition, Apply) or not isinstance(query := condition.operands[0], Query):
        return None
    asked, model = solved.quantity(query), solved.model
    if not isinstance(asked, Probability) or role(asked) is not Role.POSTERIOR:
        return None
    rows = asked.of.hypotheses or frozenset()
    others = model.everything - rows
    before, strength = odds(rows, others), factor(model, rows, others, asked.given.data)
    sign = condition.operator.replace(">=", "≥").replace("<=", "≤")
    with suppress(TutorError):
        chance = solved.number(condition.operands[-1])
        if 0 < chance < 1 and model.value(before) and model.value(strength):
            return _Target(query, before, strength, sign, chance)
    return None


def _find(writer: Writer, quantity: Odds | Factor) -> Hint:
    opening, rule = (
        f"Next find {describe(writer.names, quantity)}.",
        writer.working.step(quantity).rule,
    )
    return hint(opening, writer.equation(quantity), why=rule.why)


def _repeats(writer: Writer, scope: Scope, search: Search, target: _Target) -> list[Hint]:
    """If each repeat multiplies the odds by one factor, the search is a power."""
    _, solved = scope.solution(search)
    found = solved.repeated(target.query, search.unknown)
    if found is None or (draw := single_draw(found[1])) is None:
        return []
    working, sides = writer.working, (target.strength.of, target.strength.against)
    twice = factor(working.model, *sides, (seen(*draw, 2),))
    if working.step(twice).rule is not Rule.REPEATED_FACTOR:
        return []
    if search.unknown in scope.values:  # so the model itself may change with it
        return []
    strength = factor(working.model, *sides, found[1])
    start, each = (writer.number(working.value(q)) for q in (odds(*sides, found[0]), strength))
    second = _find(writer, strength)
    if found[0]:
        other = f"The other evidence takes those odds to {start}."
        second = hint(f"{other} Each repeat has a Bayes factor of {each}.", why=second.why)
    opening = "Each repeat multiplies the odds by that factor again. Find the smallest n with:"
    power = f"{start} × {_bracketed(each)}^n {target.sign} {writer.number(target.as_odds)}"
    last = hint(opening, Equation((power,)), why=Rule.ODDS_UPDATE.why)
    return [_find(writer, target.before), second, last]


def _missing_piece(writer: Writer, scope: Scope, search: Search, target: _Target) -> list[Hint]:
    """The unknown lies in the prior odds or in the Bayes factor, and the other is known."""
    _, with_x = scope.in_terms_of(search.unknown)
    try:
        in_odds, in_factor = (
            isinstance(with_x.value(piece), InTermsOfX)
            for piece in (target.before, target.strength)
        )
    except TutorError:
        return []
    if in_odds == in_factor:
        return []
    known, wanted = (
        (target.strength, target.before) if in_odds else (target.before, target.strength)
    )
    what = describe(writer.names, wanted)
    division = f"{writer.number(target.as_odds)} ÷ {_bracketed(writer.cell(known))}"
    result = "" if writer.withheld.keys else equals(writer.working.value(wanted))
    needed = Equation((notation(writer.names, wanted), division), result)
    if in_odds:
        how = "Turn those odds back into a probability, with odds ÷ (1 + odds), and read off"
        last = hint(f"{how} the unknown.", why=Rule.FROM_ODDS.why)
    else:
        how = "That factor is one likelihood over the other. Solve it for the unknown one."
        last = hint(how, why=Rule.LIKELIHOOD_RATIO.why)
    opening = f"Prior odds × Bayes factor must make the target, which fixes {what}."
    return [_find(writer, known), hint(opening, needed, why=Rule.ODDS_UPDATE.why), last]


def _linear_equation(writer: Writer, scope: Scope, search: Search) -> list[Hint]:
    """Sides that are linear in the unknown, as expected losses are, can be written out."""
    assert isinstance(search.condition, Apply)
    with_x, working = scope.in_terms_of(search.unknown)
    sides = [ratio_of(with_x.number(side, working.value)) for side in search.condition.operands]
    if any(len(top) > 2 or len(bottom) > 1 for top, bottom in sides):
        return []
    written = Equation(tuple(_line(writer, top) for top, _ in sides))
    return [hint("Written out with x, that is this equation. Solve it for x.", written)]


def _line(writer: Writer, line: Polynomial) -> str:
    level, slope = (*line, Fraction(0), Fraction(0))[:2]
    if not slope:
        return writer.number(level)
    term = f"{writer.number(abs(slope))} × x"
    if slope < 0:
        return f"{writer.number(level)} − {term}"
    return f"{writer.number(level)} + {term}" if level else term


def _bracketed(number: str) -> str:
    return f"({number})" if "/" in number else number
