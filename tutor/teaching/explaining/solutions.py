"""A part's worked solution, and its key as text."""

from typing import assert_never

from tutor.bank.question import (
    ChoicePart,
    FormulaPart,
    ListPart,
    NamedPart,
    NumberPart,
    Part,
    Question,
    TablePart,
)
from tutor.engine.layouts import Cases
from tutor.messages import Equation, Message, Say, lettered, lettered_among
from tutor.notation.display import equals
from tutor.notation.syntax import Search
from tutor.teaching.explaining.arithmetic import authors_sum
from tutor.teaching.explaining.backwards import backward_solution
from tutor.teaching.explaining.case_passages import CasesPassage
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
from tutor.teaching.explaining.whole_distributions import (
    NormalisingPassage,
    density_text,
    law_text,
    naming,
)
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
        case _ if part.has_own_method and not isinstance(part, TablePart):
            messages = [answer]
        case TablePart():
            if isinstance(part.update, Cases):
                messages = CasesPassage(writer, part.update, None, is_update=True).solution()
            else:
                messages = [update_table(writer, part.update, part.update.titles)]
        case NumberPart() if isinstance(part.answer, Search):
            messages = [*backward_solution(question, part.answer), answer]
        case NumberPart():
            text = authors_sum(writer, question.scope, part.answer)
            last = [Equation((text,), equals(part.key.value))] if text else []
            messages = [*write_up(writer), *last, answer]
        case ChoicePart() | ListPart():
            messages = [*write_up(writer), answer]
        case NamedPart():
            messages = [*write_up(writer), naming(writer, part), answer]
        case FormulaPart():
            messages = [*NormalisingPassage(writer, part).solution(), answer]
        case _:
            assert_never(part)
    return [*messages, *authors_last_words(part)]


def authors_last_words(part: Part) -> list[Message]:
    """Once the part is settled. Until then a selection's feedback would give its answer away."""
    texts = [*(choice_feedback(part) if part.prompt.kind == "selection" else ()), part.explanation]
    return [Say(text) for text in texts if text]


def choice_feedback(part: Part) -> list[str]:
    choices = part.choices if isinstance(part, ChoicePart) else ()
    return ["  " + lettered(i, c.feedback) for i, c in enumerate(choices) if c.feedback]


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
            between = " or " if part.prompt.kind == "choice" else " and "
            return lettered_among(part.right, part.prompt.choices, between)
        case NumberPart():
            return bands.displayed_in_full(part.key)
        case ListPart() | TablePart():
            return _cells(part, " to " if part.prompt.kind == "interval" else ", ")
        case NamedPart():
            return law_text(part)
        case FormulaPart():
            return density_text(part)
    assert_never(part)


def typed_key(part: Part) -> str:
    """The key as a student could type it on one line."""
    match part:
        case ChoicePart():
            return ", ".join(
                map(lettered, part.right[: 1 if part.prompt.kind == "choice" else None])
            )
        case NumberPart():
            return bands.displayed(part.key)
        case ListPart() | TablePart():
            return _cells(part, " " if part.prompt.kind == "interval" else ", ")
        case NamedPart() | FormulaPart():
            return answer_text(part)
    assert_never(part)


def _cells(part: ListPart | TablePart, between: str) -> str:
    cells = map(bands.displayed, part.keys)
    return "; ".join(between.join(next(cells) for _ in column.rows) for column in part.prompt.sheet)
