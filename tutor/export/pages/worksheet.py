"""Worksheets to print, in versions A, B, C…, and their key."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import cycle, islice
from string import ascii_uppercase
from typing import NamedTuple

from tutor.bank.prompt import Prompt
from tutor.bank.question import ChoicePart, NumberPart, Part, Question, TablePart
from tutor.bank.template import Template
from tutor.dialogue.asking import sheet_table
from tutor.engine.event_model import EventModel
from tutor.engine.quantities import Probability
from tutor.engine.update import MOST_ROWS, Update
from tutor.errors import TutorError
from tutor.export.instructions import SELECT_ALL, prompts, which_likelihood
from tutor.export.pages.rendering import render_page
from tutor.export.selection import Notes, Seat, Selection, draw_variants
from tutor.messages import Message, Say, TextTable, lettered
from tutor.notation.display import decimal
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import PredictionPassage, UpdatePassage
from tutor.teaching.explaining.solutions import answer_text, solution
from tutor.teaching.explaining.tables import prediction_table, update_table
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import mistakes
from tutor.teaching.mistakes.catalogue import summary
from tutor.teaching.pictures.catalogue import draw_picture, fitting_pictures
from tutor.teaching.pictures.subject import MOST_BRANCHES, subject_of
from tutor.teaching.wording import observed

MOST_SHEETS = 20_000  # questions, over all versions
MOST_TABLES = 3


class Task(NamedTuple):
    """A part as the student sees it. Nothing in it comes from the key."""

    prompt: Prompt
    points: str
    note: str
    tables: list[tuple[str, TextTable]]  # blank, each with its caption


class Worked(NamedTuple):
    ask: str
    points: str
    answer: str
    working: list[Message]
    mistakes: list[tuple[str, str]]  # a value, and what it comes from


class PrintedQuestion(NamedTuple):
    id: str
    source: str
    story: str
    points: Fraction
    tasks: list[Task]
    worked: list[Worked]


def worksheet(selection: Selection, notes: Notes, with_tables: bool) -> tuple[str, str]:
    """The students' file and the key. A table that a part asks for is always there."""
    if len(selection.seats) * selection.variants > MOST_SHEETS:
        raise TutorError(f"that is over {MOST_SHEETS:,} questions to print; lower --variants")
    columns = [_seat(seat, selection, notes) for seat in selection.seats]
    versions = [
        (_letters(n), problems, _points(sum((p.points for p in problems), Fraction())))
        for n, problems in enumerate(zip(*columns, strict=True))
    ]
    page = {
        "title": selection.title,
        "versions": versions,
        "lettered": lettered,
        "with_tables": with_tables,
    }
    return render_page("worksheet.html", **page), render_page("worksheet-key.html", **page)


def _seat(seat: Seat, selection: Selection, notes: Notes) -> list[PrintedQuestion]:
    """What each version has here: the questions take turns, and so do their variants."""
    size, wanted = len(seat.templates), selection.variants
    turns = []
    for i, template in enumerate(seat.templates):
        if count := len(range(i, wanted, size)):
            drawn = draw_variants(template, count, selection.seed, notes)
            turns.append(cycle([_problem(q, seat.worth(q), template, notes) for q in drawn]))
        else:
            notes.add("In a pick, but in no version; more --variants bring them in", template.id)
    return [next(turn) for turn in islice(cycle(turns), wanted)]


def _problem(
    question: Question, points: list[Fraction], template: Template, notes: Notes
) -> PrintedQuestion:
    tasks, worked = [], []
    asked = (part.update for part in question.parts if isinstance(part, TablePart))
    tabled = {update for update in asked if isinstance(update, Update)}
    shown: set[Message] = set()
    for part, prompt, worth in zip(
        question.parts, prompts(template, question, notes), points, strict=True
    ):
        tables = list(islice(_blank_tables(question, part, tabled), MOST_TABLES))
        note = f"{which_likelihood(part)} {prompt.precision}".strip()
        note = SELECT_ALL if prompt.kind == "selection" else note
        note = f"Give {prompt.wanted}. {note}".strip() if prompt.is_whole_distribution else note
        tasks.append(Task(prompt, _points(worth), note, tables))
        working = _working(question, part, shown)
        worked.append(
            Worked(part.prompt.ask, _points(worth), _answer(part), working, _slips(question, part))
        )
    return PrintedQuestion(
        question.id, template.source, question.story, sum(points, Fraction()), tasks, worked
    )


def _blank_tables(
    question: Question, part: Part, done: set[Update]
) -> Iterator[tuple[str, TextTable]]:
    """The part's own table, or one for each update on the way that has had none yet.

    A long table gets none, since the rows worth showing are those around the answer. Nor does a
    part after a choice, which may have asked what the hypotheses are.
    """
    if isinstance(part, TablePart):
        yield "", sheet_table(part.prompt)
        return
    so_far = question.parts[: question.parts.index(part) + 1]
    if any(isinstance(p, ChoicePart) for p in so_far) or len(question.model.hypotheses) > MOST_ROWS:
        return
    writer = Writer(part.working, question.names)
    for passage in outline(writer):
        if isinstance(passage, UpdatePassage | PredictionPassage) and passage.update not in done:
            done.add(update := passage.update)
            is_prediction = isinstance(passage, PredictionPassage) and update.earlier
            table = (prediction_table if is_prediction else update_table)(writer, update, ())
            footer = ("total", *[""] * (len(table.header) - 1))
            data = observed(question.names, update.data)
            yield f"A table for your working: {data}.", replace(table, footer=footer)


def _working(question: Question, part: Part, shown: set[Message]) -> list[Message]:
    """The solution and its picture, less what the earlier parts have shown."""
    said = solution(question, part)
    last = next(reversed(part.working.goals), None)
    if isinstance(last, Probability) and len(question.model.hypotheses) <= MOST_BRANCHES:
        with suppress(TutorError):  # not every model has a tree
            writer = Writer(part.working, question.names)
            said = [*said, draw_picture("tree", writer, subject_of(question.model, last))]
    elif last and isinstance(question.model, EventModel) and not part.has_own_method:
        said = [*said, *islice(fitting_pictures(Writer(part.working, question.names)), 1)]
    new = [m for m in said if m not in shown or (isinstance(m, Say) and m.tone == "answer")]
    shown.update(said)
    return new if said[0] in new else [Say("From the working above:", "aside"), *new]


def _answer(part: Part) -> str:
    if not isinstance(part, TablePart):
        return answer_text(part)
    posteriors = part.keys[-len(part.prompt.sheet[-1].rows) :]
    return "posteriors " + ", ".join(map(bands.displayed, posteriors))


def _slips(question: Question, part: Part) -> list[tuple[str, str]]:
    if not isinstance(part, NumberPart):
        return []
    found: dict[str, str] = {}
    for mistake in sorted(mistakes(question, part), key=lambda mistake: mistake.value):
        if not bands.is_exact_or_rounded(mistake.value, part.key):
            found.setdefault(decimal(mistake.value, 3), summary(mistake.id))
    return list(found.items())


def _points(points: Fraction) -> str:
    return f"{decimal(points, 3)} point{'' if points == 1 else 's'}"


def _letters(n: int) -> str:
    """A to Z, then AA."""
    more, last = divmod(n, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]
