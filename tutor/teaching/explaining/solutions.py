"""A part's worked solution, and its key as text."""

from typing import assert_never

from tutor.bank.prompt import LETTERS
from tutor.bank.question import ChoicePart, ListPart, NumberPart, Part, Question, TablePart
from tutor.messages import Equation, Message, Say, lettered
from tutor.notation.display import equals
from tutor.notation.syntax import Search
from tutor.rich import chained
from tutor.teaching.explaining.arithmetic import authors_sum
from tutor.teaching.explaining.backwards import backward_solution
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
from tutor.teaching.explaining.withholding import withheld_in_solution
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking import bands


def solution_writer(question: Question, part: Part) -> Writer:
    """For a part that is settled, while later ones are still to be answered."""
    return Writer(part.working, question.names, withheld_in_solution(question, part))


def solution(question: Question, part: Part, with_later_open: bool = False) -> list[Message]:
    """The working, the answer, and the author's explanation."""
    writer = Writer(part.working, question.names)
    if with_later_open:
        writer = solution_writer(question, part)
    answer = Say("Answer: " + answer_text(part), "answer")
    messages: list[Message]
    match part:
        case NumberPart() | ChoicePart() | ListPart() if part.has_own_method:
            messages = [answer]
        case TablePart():
            messages = [update_table(writer, part.update, part.update.titles)]
        case NumberPart() if isinstance(part.answer, Search):
            messages = [*backward_solution(question, part.answer), answer]
        case NumberPart():
            text = authors_sum(writer, question.scope, part.answer)
            last = [Equation((text,), equals(part.key.value))] if text else []
            messages = [*write_up(writer), *last, answer]
        case ChoicePart() | ListPart():
            messages = [*write_up(writer), answer]
        case _:
            assert_never(part)
    return [*messages, Say(part.explanation)] if part.explanation else messages


def last_reason(part: Part) -> str:
    """Why the last step of this part's working is what it is."""
    working = part.working
    if not working.goals or part.has_own_method:
        return part.explanation
    return working.step(working.goals[-1]).rule.why


def answer_text(part: Part) -> str:
    """The key, for reading."""
    match part:
        case ChoicePart():
            right = (lettered(i, c.text) for i, c in enumerate(part.choices) if c.correct)
            return chained(right, " or ")
        case NumberPart():
            return bands.displayed_in_full(part.key)
        case ListPart() | TablePart():
            return _cells(part, " to " if part.prompt.kind == "interval" else ", ")
    assert_never(part)


def typed_key(part: Part) -> str:
    """The key as a student could type it on one line."""
    match part:
        case ChoicePart():
            return f"({LETTERS[[choice.correct for choice in part.choices].index(True)]})"
        case NumberPart():
            return bands.displayed(part.key)
        case ListPart() | TablePart():
            return _cells(part, " " if part.prompt.kind == "interval" else ", ")
    assert_never(part)


def _cells(part: ListPart | TablePart, between: str) -> str:
    cells = map(bands.displayed, part.keys)
    return "; ".join(between.join(next(cells) for _ in column.rows) for column in part.prompt.sheet)
