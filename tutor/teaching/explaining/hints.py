"""A part's hints."""

from collections.abc import Iterator

from tutor.bank.question import ListPart, NumberPart, Part, Question, TablePart
from tutor.engine.model import opposite
from tutor.engine.quantities import Odds, Probability
from tutor.engine.rules import Rule
from tutor.engine.steps import Route
from tutor.messages import Equation, Say
from tutor.notation.syntax import Search
from tutor.teaching.explaining.arithmetic import authors_sum
from tutor.teaching.explaining.backwards import backward_hints
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import COLUMN_RULES, Hint, column_reason, hint
from tutor.teaching.explaining.withholding import Withheld, asked_before, withheld_in_hints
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
    if isinstance(part, NumberPart) and isinstance(part.answer, Search):
        yield from backward_hints(question, part.answer, part.keys)
        return
    writer = hint_writer(question, part)
    yield from _from_known_odds(writer)
    is_distribution = isinstance(part, ListPart) and part.prompt.kind == "distribution"
    for passage in outline(writer, part.working.goals[:1] if is_distribution else None):
        yield from passage.hints()
    if is_distribution:
        yield hint("Find each of the others in the same way. They add up to 1 at most.")
    if isinstance(part, NumberPart) and (text := authors_sum(writer, question.scope, part.answer)):
        yield hint("Here is the sum, set up but not done.", Equation((text,)))
    for picture in helpful_pictures(question, part):
        yield hint("Here is another way to see it.", picture, why=_WHY_PICTURE)


def cell_hints(question: Question, part: TablePart, blank: int) -> Iterator[Hint]:
    """For a table to fill in: what the column means, then how this cell comes about."""
    writer = hint_writer(question, part, blank)
    # Later cells may share a value with ones already typed.
    writer.withheld = writer.withheld._replace(keys=writer.withheld.keys[:1])
    title, cell = part.update.cells()[blank]
    why = COLUMN_RULES[title].why
    yield hint(column_reason(question.names, part.update, title), why=why)
    if writer.sum(cell):
        yield hint("For this cell:", writer.equation(cell), why=why)
    else:
        what = describe(question.names, cell)
        yield hint(f"This cell is {what}. The story has what you need.", why=why)
    yield from map(hint, part.hints)


def _from_known_odds(writer: Writer) -> Iterator[Hint]:
    """The step from odds that an earlier part asked for, if the working goes another way."""
    working = writer.working
    if len(working.goals) != 1 or not isinstance(goal := working.goals[0], Probability):
        return
    in_favour = Odds(goal.of, opposite(working.model, goal.of), goal.given)
    if in_favour not in writer.known or working.step(goal).rule is Rule.FROM_ODDS:
        return
    by_odds = Writer(working.by(Route.ODDS), writer.names, Withheld(writer.withheld.keys))
    if by_odds.working.step(goal).rule is Rule.FROM_ODDS:
        opening = "An earlier part gave these odds, and odds turn into a probability."
        aside = Say("The next hints reach the same answer with the update table.", "aside")
        yield hint(opening, by_odds.equation(goal), aside, why=Rule.FROM_ODDS.why)
