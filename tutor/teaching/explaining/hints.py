"""A part's hints."""

from collections.abc import Iterator

from tutor.bank.question import FormulaPart, ListPart, NumberPart, Part, Question, TablePart
from tutor.engine.layouts import Cases
from tutor.engine.model import opposite
from tutor.engine.quantities import Odds, Probability, Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Route
from tutor.messages import Equation
from tutor.notation.syntax import Search
from tutor.teaching.explaining.arithmetic import authors_sum
from tutor.teaching.explaining.backwards import backward_hints
from tutor.teaching.explaining.case_passages import cases_reason
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import COLUMN_RULES, Hint, column_reason, hint, where_from
from tutor.teaching.explaining.whole_distributions import NormalisingPassage
from tutor.teaching.explaining.withholding import (
    Withheld,
    asked_before,
    meaning,
    needed_by,
    withheld_in_hints,
)
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import helpful_pictures
from tutor.teaching.wording import describe

_WHY_PICTURE = (
    "It holds the same numbers as the working, laid out so that you can see where each comes from."
)


def hint_writer(question: Question, part: Part, filled: int = 0) -> Writer:
    """While the part is open, with its first `filled` blanks already answered."""
    withheld = withheld_in_hints(question, part, filled)
    return Writer(part.working, question.names, withheld, asked_before(question, part))


def hints(question: Question, part: Part) -> Iterator[Hint]:
    """The author's hints, then the working a step at a time, then pictures."""
    yield from map(hint, part.hints)
    if part.has_own_method:
        return
    if isinstance(part, NumberPart) and isinstance(part.answer, Search):
        yield from backward_hints(question, part.answer, part.keys)
        return
    writer = hint_writer(question, part)
    for each in _through_the_working(question, part, writer):
        yield each._replace(shown=frozenset(writer.shown))
    shown = frozenset(needed_by(part))
    for picture in helpful_pictures(question, part):
        yield hint("Here is another way to see it.", picture, why=_WHY_PICTURE)._replace(
            shown=shown
        )


def _through_the_working(question: Question, part: Part, writer: Writer) -> Iterator[Hint]:
    if isinstance(part, FormulaPart):
        yield from NormalisingPassage(writer, part).hints()
        return
    if from_odds := _from_known_odds(writer):
        yield from_odds
        return
    for passage in outline(writer, goals_to_work(part)):
        yield from passage.hints()
    if isinstance(part, ListPart) and part.prompt.kind == "distribution":
        check = " They add up to exactly 1." if sum(key.value for key in part.keys) == 1 else ""
        yield hint(f"Find each of the others in the same way.{check}")
    if isinstance(part, NumberPart) and (text := authors_sum(writer, question.scope, part.answer)):
        yield hint("Here is the sum, set up but not done.", Equation((text,)))


def goals_to_work(part: Part) -> tuple[Quantity, ...]:
    """In a distribution one row stands for all: the first that is neither ruled out nor certain."""
    goals = part.working.goals
    if part.prompt.kind != "distribution":
        return goals
    return (next((goal for goal in goals if 0 < part.working.value(goal) < 1), goals[0]),)


def cell_hints(question: Question, part: TablePart, blank: int) -> Iterator[Hint]:
    """For a table to fill in: what the column means, then how this cell comes about."""
    writer = hint_writer(question, part, blank)
    title, cell = part.update.cells()[blank]
    why = COLUMN_RULES[title].why
    step = part.working.step(cell)
    if isinstance(part.update, Cases):
        yield hint(cases_reason(writer, part.update, title), why=why)
    else:
        yield hint(column_reason(question.names, part.update, title), why=why)
    is_input = title in ("likelihood", part.update.titles[0])
    if isinstance(part.update, Cases) and is_input and not step.is_given:
        for passage in outline(writer, [cell]):
            yield from passage.hints()
    elif writer.sum(cell):
        yield hint("For this cell:", writer.equation(cell), why=why)
    else:
        what = describe(question.names, cell)
        yield hint(f"This cell is {what}. {where_from(writer, step)}", why=why)
    yield from map(hint, part.hints)


def _from_known_odds(writer: Writer) -> Hint | None:
    """The one step from odds that an earlier part asked for, if the working goes another way."""
    working = writer.working
    if len(working.goals) != 1 or not isinstance(goal := working.goals[0], Probability):
        return None
    in_favour = Odds(goal.of, opposite(working.model, goal.of), goal.given)
    if in_favour not in writer.known or working.step(goal).rule is Rule.FROM_ODDS:
        return None
    withheld = Withheld(writer.withheld.keys, frozenset([meaning(goal)]))
    by_odds = Writer(working.by(Route.ODDS), writer.names, withheld)
    if by_odds.working.step(goal).rule is not Rule.FROM_ODDS:
        return None
    opening = "An earlier part gave these odds, and odds turn into a probability."
    return hint(opening, by_odds.equation(goal), why=Rule.FROM_ODDS.why)
