"""Worksheets to print, in versions A, B, C…, and their key."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from string import ascii_uppercase
from typing import NamedTuple

from tutor.bank.prompt import LETTERS, Prompt
from tutor.bank.question import Part, Question
from tutor.bank.template import Template
from tutor.dialogue.asking import sheet_table
from tutor.engine.quantities import Probability
from tutor.engine.working import MOST_ROWS
from tutor.errors import TutorError
from tutor.export.asking import prompts, which_likelihood
from tutor.export.pages import render_page
from tutor.export.selection import Notes, Seat, Selection, draw_variants
from tutor.notation.display import decimal
from tutor.teaching import bands
from tutor.teaching.board import Board
from tutor.teaching.diagnosis import summary
from tutor.teaching.focus import MOST_BRANCHES, focus_of
from tutor.teaching.hints import answer_text, solution
from tutor.teaching.messages import Message, Say, Table
from tutor.teaching.mistakes import mistakes
from tutor.teaching.pictures import draw
from tutor.teaching.plan import Line, Prediction, asked, plan, route_for
from tutor.teaching.wording import observed

MOST_SHEETS = 20_000  # questions, over all versions
MOST_TABLES = 3


class Task(NamedTuple):
    """A part as the student sees it. Nothing in it comes from the key."""

    prompt: Prompt
    points: str
    note: str
    tables: list[tuple[str, Table]]  # blank, each with its caption


class Worked(NamedTuple):
    ask: str
    points: str
    answer: str
    working: list[Message]
    mistakes: list[tuple[str, str]]  # a value, and what it comes from


class Problem(NamedTuple):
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
        "letters": LETTERS,
        "with_tables": with_tables,
    }
    return render_page("worksheet.html", **page), render_page("worksheet-key.html", **page)


def _seat(seat: Seat, selection: Selection, notes: Notes) -> list[Problem]:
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
) -> Problem:
    tasks, worked = [], []
    tabled: set[object] = {(part.table, ()) for part in question.parts}
    shown: set[Message] = set()
    for part, prompt, worth in zip(
        question.parts, prompts(template, question, notes), points, strict=True
    ):
        tables = list(islice(_blank_tables(question, part, tabled), MOST_TABLES))
        note = f"{which_likelihood(part)} {prompt.precision}".strip()
        tasks.append(Task(prompt, _points(worth), note, tables))
        working = _working(question, part, shown)
        worked.append(
            Worked(part.prompt.ask, _points(worth), _answer(part), working, _slips(question, part))
        )
    return Problem(
        question.id, template.source, question.story, sum(points, Fraction()), tasks, worked
    )


def _blank_tables(question: Question, part: Part, done: set[object]) -> Iterator[tuple[str, Table]]:
    """The part's own table, or one for each update on the way that has had none yet.

    A long table gets none, since the rows worth showing are those around the answer. Nor does a
    part after a choice, which may have asked what the hypotheses are.
    """
    if part.table:
        yield "", sheet_table(part.prompt)
        return
    so_far = question.parts[: question.parts.index(part) + 1]
    if any(p.choices for p in so_far) or len(question.model.hypotheses) > MOST_ROWS:
        return
    board = Board(question.scope, question.names)
    quantities = [key.quantity for key in asked(question, part) if key.quantity is not None]
    for stage in plan(question.model, quantities, route_for(question, part)):
        if isinstance(stage, Line) or (which := stage.update[1:]) in done:
            continue
        done.add(which)
        table = board.update(stage.update, ())
        if isinstance(stage, Prediction) and stage.update.earlier:
            table = board.prediction(stage.update, ())
        footer = ("total", *[""] * (len(table.header) - 1))
        data = observed(question.names, stage.update.data)
        yield f"A table for your working: {data}.", table._replace(footer=footer)


def _working(question: Question, part: Part, shown: set[Message]) -> list[Message]:
    """The solution and its tree, less what the earlier parts have shown."""
    said = solution(question, part)
    last = next((key.quantity for key in reversed(asked(question, part))), None)
    if isinstance(last, Probability) and len(question.model.hypotheses) <= MOST_BRANCHES:
        with suppress(TutorError):  # not every model has a tree
            board = Board(question.scope, question.names)
            said = [*said, draw("tree", board, focus_of(question.model, last))]
    new = [m for m in said if m not in shown or (isinstance(m, Say) and m.tone == "answer")]
    shown.update(said)
    return new if said[0] in new else [Say("From the working above:", "aside"), *new]


def _answer(part: Part) -> str:
    if not part.table:
        return answer_text(part)
    posteriors = part.keys[-len(part.prompt.sheet[-1].rows) :]
    return "posteriors " + ", ".join(map(bands.displayed, posteriors))


def _slips(question: Question, part: Part) -> list[tuple[str, str]]:
    if part.prompt.kind != "number":
        return []
    found: dict[str, str] = {}
    for mistake in sorted(mistakes(question, part), key=lambda mistake: mistake.size):
        if not bands.is_exact_or_rounded(mistake.value, part.keys[0]):
            found.setdefault(decimal(mistake.value, 3), summary(mistake.id))
    return list(found.items())


def _points(points: Fraction) -> str:
    return f"{decimal(points, 3)} point{'' if points == 1 else 's'}"


def _letters(n: int) -> str:
    """A to Z, then AA."""
    more, last = divmod(n, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]
