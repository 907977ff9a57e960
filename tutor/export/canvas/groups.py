"""A Canvas quiz. A Canvas question has one answer and each group draws by itself, so every part
becomes a group of its own, whose questions carry all that they need."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tutor.bank.prompt import Prompt
from tutor.bank.question import ChoicePart, Key, Question
from tutor.bank.template import Template
from tutor.export.as_numbers import with_numeric_answers
from tutor.export.canvas import qti
from tutor.export.instructions import SELECT_ALL, digits_for, how_to_scale, prompts, what_to_type
from tutor.export.markup import line, messages, prose, text
from tutor.export.ranges import (
    Scale,
    Unfit,
    finest_place,
    note_too_near,
    ranges,
    rightly_rounded,
    turned_round,
    written,
)
from tutor.export.selection import Notes, Seat, Selection, draw_variants, part_name
from tutor.messages import Picture, Say, lettered, lettered_among
from tutor.notation.display import magnitude
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.foreseen import foreseen
from tutor.teaching.marking.remarks import blank_name, remark

PLACE = -4  # Canvas rounds what is typed to four decimals
LONGEST_TEXT = 16_000  # past 16 KB, Canvas throws a question's text away
ALONE = "<p><i>Work from the numbers here: they may differ from those in other questions.</i></p>"
BY_SHARES = "Parts in which Canvas adds a share for each right choice, and takes one for each wrong"
GUESSABLE = f"{BY_SHARES}, so that picking them all earns something; add wrong choices to stop that"
UNPICKED = (
    "Left out of a pick, because Canvas draws only among questions that have one answer and equal"
    " points; another --seed picks others"
)


class CanvasPiece(NamedTuple):
    """One answer of one variant."""

    name: str
    points: Fraction
    item: qti.QtiItem


def canvas(selection: Selection, notes: Notes) -> tuple[dict[str, str | bytes], int]:
    """The files of the package, and how many Canvas questions they hold."""
    groups = [group for seat in selection.seats for group in _seat(seat, selection, notes)]
    notes.add(
        "Canvas marks a number right or wrong, with no credit for a close answer, no"
        " follow-through, no hints and no feedback on named mistakes"
    )
    return qti.package(selection.title, groups), sum(len(group.items) for group in groups)


def _seat(seat: Seat, selection: Selection, notes: Notes) -> list[qti.Group]:
    """Questions can share a group only if each has one answer, and all are worth the same."""
    groups: list[qti.Group] = []
    for template in seat.templates:
        if len(groups) > 1:
            notes.add(UNPICKED, template.id)
        elif not groups:
            groups = _groups(template, seat, selection, notes)
        elif found := _groups(template, seat, selection, notes):
            if [group.points for group in found] == [groups[0].points]:
                groups[0].items.extend(found[0].items)
            else:
                notes.add(UNPICKED, template.id)
    return groups


def _groups(template: Template, seat: Seat, selection: Selection, notes: Notes) -> list[qti.Group]:
    groups: list[qti.Group] = []
    varies = template.varies and selection.variants > 1
    drawn = draw_variants(template, selection.variants, selection.seed, notes)
    for number, question in enumerate((with_numeric_answers(q, notes) for q in drawn), 1):
        try:
            pieces = list(_pieces(question, seat.worth(question), template, varies, notes))
            groups = groups or [qti.Group(piece.name, piece.points, []) for piece in pieces]
            if [piece.points for piece in pieces] != [group.points for group in groups]:
                raise Unfit("its blanks or points differ from the first variant's")
        except Unfit as reason:
            notes.add(f"Left out, because {reason}", f"{template.id} variant {number}")
            continue
        for group, piece in zip(groups, pieces, strict=True):
            group.items.append((f"{piece.name} variant {number}", piece.item))
    return groups


def _pieces(
    question: Question, points: Sequence[Fraction], template: Template, varies: bool, notes: Notes
) -> Iterator[CanvasPiece]:
    asked, story = prompts(template, question, notes), prose(question.story)
    credit = prose(template.source and f"Source: {template.source}")
    for index, (part, prompt) in enumerate(zip(question.parts, asked, strict=True)):
        where = part_name(question, index)
        several = len(asked) > 1 or bool(prompt.sheet)
        label = f"Part {index + 1}. " if index else ""
        stem = (ALONE if varies and several else "") + story + _before(asked[:index])
        stem += prose(label + prompt.ask)
        if len(qti.as_canvas_has_it(stem)) > LONGEST_TEXT:
            raise Unfit("its text is longer than Canvas takes")
        said = solution(question, part)
        worked = messages(Say(m.sentences) if isinstance(m, Picture) else m for m in said) + credit
        if isinstance(part, ChoicePart):
            if prompt.kind == "selection":
                notes.add(
                    BY_SHARES if 2 * len(part.right) <= len(part.choices) else GUESSABLE, where
                )
            item = _choices(question, part, prompt, qti.QtiItem(stem, worked))
            yield CanvasPiece(where, points[index], item)
            continue
        blanks = _blanks(prompt)
        if prompt.kind == "table":
            notes.add("Tables of which Canvas asks only the posterior column", where)
        for n, (blank, which) in enumerate(blanks, 1):
            typing, spans = _number(question, index, blank, notes)
            item = qti.QtiItem(stem + which + typing, worked, spans)
            name = f"{where} blank {n}" if prompt.sheet else where
            yield CanvasPiece(
                name, points[index] / len(blanks) if prompt.sheet else points[index], item
            )


def _choices(
    question: Question, part: ChoicePart, prompt: Prompt, item: qti.QtiItem
) -> qti.QtiItem:
    """A selection's feedback is in the solution."""
    options = [
        qti.Option(line(lettered(i, words)), i in part.right, "")
        for i, words in enumerate(prompt.choices)
    ]
    if prompt.kind == "selection":
        stem = f"{item.stem}<p><i>{SELECT_ALL}</i></p>"
        return item._replace(stem=stem, options=options, takes_several=True)
    for i, option in enumerate(options):
        said = remark(question, part, mark(question, part, lettered(i))).text
        options[i] = option._replace(feedback=line(said))
    return item._replace(options=options)


def _before(earlier: Sequence[Prompt]) -> str:
    """A later part may lean on what the earlier ones said: "And the probability?"."""
    if not earlier:
        return ""
    said = "".join(
        prose(f"Part {number}. " + prompt.ask)
        + prose(
            lettered_among(range(len(prompt.choices)), prompt.choices, "\n")
            if prompt.choices
            else ""
        )
        for number, prompt in enumerate(earlier, 1)
    )
    return (
        "<p><i>What came before, which you do not answer here:</i></p>"
        f"<blockquote>{said}</blockquote><p><i>Now answer this:</i></p>"
    )


def _blanks(prompt: Prompt) -> list[tuple[int, str]]:
    """The blanks that are asked, each with the sentence that singles it out."""
    found = []
    for blank, (column, row) in enumerate(prompt.blanks):
        if prompt.kind != "table" or column.title == "posterior":
            name = text(blank_name(column.title, row))
            found.append((blank, f"<p><b>Here, give only {name}.</b></p>"))
    return found or [(0, "")]


def _number(
    question: Question, index: int, blank: int, notes: Notes
) -> tuple[str, list[tuple[str, str]]]:
    """What to type, and the ranges that are right."""
    part = question.parts[index]
    expected = foreseen(question, part, blank)
    key, known, opposite = turned_round(expected.key, expected.known)
    power = _power(key)
    is_long_count = key.form == "count" and not key.tolerance and key.value >= 10**9
    place = 0 if is_long_count else PLACE - power
    found = ranges(key, known, place, () if opposite else rightly_rounded(expected, place))
    note_too_near(found.too_near, part_name(question, index), notes)
    words = f"{part.prompt.precision} {what_to_type(key.form, digits_for(found))}"
    typing = f"<p><i>{text(words.strip())}</i></p>"
    if scaling := how_to_scale(Scale(power, opposite)):
        typing += f"<p><b>{scaling}</b></p>"
    at = found.place + power
    centre = found.steps(key.value)
    spans = sorted(found.right, key=lambda span: not span[0] <= centre <= span[1])
    return typing, [(written(first, at), written(last, at)) for first, last in spans]


def _power(key: Key) -> int:
    """The power of ten at which four decimals tell a right answer from a wrong one."""
    if key.form == "count":
        return 0
    size = magnitude(key.value) if key.value else 0
    places = [size - 2, finest_place(key)]
    if key.form == "probability" and size == -1:
        places.append(magnitude(1 - key.value) - 1)
    needed = PLACE - min(place for place in places if place is not None)
    if needed <= 0:
        return max(-3 * (size // 3), needed) if size > 8 else 0
    return 5 if needed <= 5 else 3 * ceil(needed / 3)
