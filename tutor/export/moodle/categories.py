"""Moodle XML: a category for each question, holding its variants."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from hashlib import sha256
from html import escape
from math import lcm
from typing import NamedTuple

from tutor.bank.prompt import Prompt
from tutor.bank.question import ChoicePart, Part, Question
from tutor.bank.quoted_answers import hidden_in
from tutor.bank.template import Template
from tutor.export.as_numbers import with_numeric_answers
from tutor.export.instructions import (
    SELECT_ALL,
    how_to_scale,
    prompts,
    what_to_type,
    which_likelihood,
)
from tutor.export.markup import grid, line, messages, prose, text, with_image_links, without_images
from tutor.export.moodle.gaps import (
    Gap,
    GapAnswer,
    cloze,
    gaps_for,
    plain,
    usable_credit,
    with_hint,
)
from tutor.export.ranges import Unfit
from tutor.export.selection import Notes, Seat, Selection, draw_variants, part_name
from tutor.export.verdicts import WRONG
from tutor.notation.display import decimal
from tutor.teaching.explaining.solutions import solution

MOST_WEIGHT = 1000
LONGEST_NAME = 120
MOST_BYTES = 2_000_000  # PHP takes uploads of 2 MB, unless the site has raised that
FRAME = 10_000  # ample for all that a file holds besides one question
NO_IMAGES = (
    "Parts whose choices, feedback or hints show an image's description in its place, because a"
    " Moodle question of several parts keeps no files there"
)
NEXT_TRY = "<p>Read the feedback on each answer. For a number, point at its box.</p>"


class Category(NamedTuple):
    names: list[str]
    points: str
    questions: list[str]


class MoodleExport(NamedTuple):
    files: list[str]
    category: str  # holds all the others
    questions: int


def moodle(selection: Selection, notes: Notes) -> MoodleExport:
    categories = list(_categories(selection, notes))
    notes.add("Moodle marks each answer by itself, with no follow-through")
    # An import adds to any category of the same name, so only the same content may have it.
    digest = sha256()
    for category in categories:
        digest.update(ascii(category).encode())
    top = f"{_shortened(selection.title)} [{digest.hexdigest()[:8]}]"
    files = [
        f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(entries)}</quiz>\n'
        for entries in _pieces(top, categories)
    ]
    return MoodleExport(files, top, sum(len(category.questions) for category in categories))


def _categories(selection: Selection, notes: Notes) -> Iterator[Category]:
    close = usable_credit(selection.close, notes)
    width = len(str(len(selection.seats)))
    for number, seat in enumerate(selection.seats, 1):
        for template in seat.templates:
            names = [f"{number:0{width}} {template.id}"]
            if len(seat.templates) > 1:
                names = [f"{number:0{width}} one of {len(seat.templates)}", template.id]
            if questions := list(_variants(template, seat, selection, close, notes)):
                points = decimal(sum(seat.worth(template.as_written), Fraction()))
                yield Category(list(map(_shortened, names)), points, questions)


def _pieces(top: str, categories: Sequence[Category]) -> Iterator[list[str]]:
    """The entries of each file. A category that runs over is named again in the next."""
    entries: list[str] = []
    size = 0
    for names, points, questions in categories:
        heading = _category([top, *names], points)
        for number, question in enumerate(questions):
            if size + len(question.encode()) > MOST_BYTES - FRAME:
                yield entries
                entries, size = [], 0
            new = [question] if number and entries else [heading, question]
            entries += new
            size += sum(len(entry.encode()) for entry in new)
    yield entries


def _shortened(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME]


def _variants(
    template: Template, seat: Seat, selection: Selection, close: int, notes: Notes
) -> Iterator[str]:
    drawn = draw_variants(template, selection.variants, selection.seed, notes)
    for number, question in enumerate((with_numeric_answers(q, notes) for q in drawn), 1):
        name = f"{template.id[:LONGEST_NAME]} variant {number}"
        try:
            entry = _question(name, question, seat.worth(question), template, close, notes)
            if len(entry.encode()) > MOST_BYTES - FRAME:
                raise Unfit("it is larger than Moodle takes")
            yield entry
        except Unfit as reason:
            notes.add(f"Left out, because {reason}", name)


def _category(names: Sequence[str], points: str) -> str:
    """One slash parts two names and two are a slash, so none may touch the end of a name."""
    escaped = (text(name).replace("/", "//") for name in names)
    path = "/".join(f" {name} " if name.strip("/") != name else name for name in escaped)
    return (
        f'<question type="category"><category>{_text(f"$course$/top/{path}")}</category>'
        f"{_html('info', f'Points: {points}')}</question>\n"
    )


def _question(
    name: str,
    question: Question,
    points: list[Fraction],
    template: Template,
    close: int,
    notes: Notes,
) -> str:
    parts, asked = question.parts, prompts(template, question, notes)
    gaps = [gaps_for(question, i, prompt, close, notes) for i, prompt in enumerate(asked)]
    labels = [f"Part {n}. " if len(parts) > 1 else "" for n in range(1, len(parts) + 1)]
    stems = [
        plain(prose(label + prompt.ask)) + _instructions(part, found)
        for label, part, prompt, found in zip(labels, parts, asked, gaps, strict=True)
    ]
    if len(parts) == 1 and not asked[0].sheet:
        kind, answers = _single(gaps[0][0], asked[0])
        body = stems[0] + _scaling(gaps[0][0], "p")
    else:
        kind, answers = "cloze", ""
        weights = _weights(points, gaps)
        gaps = list(_hinted(template, question, gaps, notes))
        _note_images(question, gaps, notes)
        boxes = map(_boxes, asked, gaps, weights)
        body = "".join(stem + box for stem, box in zip(stems, boxes, strict=True))
        body += _worth(points, [w * len(found) for w, found in zip(weights, gaps, strict=True)])
    return (
        f'<question type="{kind}"><name>{_text(text(name))}</name>'
        f"{_html('questiontext', plain(prose(question.story)) + body)}"
        f"<defaultgrade>{float(sum(points)):.7f}</defaultgrade>"
        f"{_teaching(question, labels, template.source)}{answers}</question>\n"
    )


def _teaching(question: Question, labels: Sequence[str], source: str) -> str:
    """The worked solution, and a hint for each further try."""
    worked = "".join(
        (label and f"<p><b>{label}</b></p>") + messages(solution(question, part))
        for label, part in zip(labels, question.parts, strict=True)
    )
    hints = [plain(prose(hint)) for hint in max((part.hints for part in question.parts), key=len)]
    return _html(
        "generalfeedback", plain(worked + prose(source and f"Source: {source}"))
    ) + "".join(_html("hint", hint if len(question.parts) == 1 else NEXT_TRY) for hint in hints)


def _hinted(
    template: Template, question: Question, gaps: Sequence[list[Gap]], notes: Notes
) -> Iterator[list[Gap]]:
    """Moodle shows hints by try, whichever part is wrong. So a part's own goes in its feedback."""
    for index, (part, found) in enumerate(zip(question.parts, gaps, strict=True)):
        if len(question.parts) == 1 or not part.hints:
            yield found
            continue
        if part.prompt.kind == "selection":  # a hint beside a choice would show that it is wrong
            notes.add("Parts of which Moodle shows no hint", part_name(question, index))
            yield found
            continue
        if part.hints[1:]:
            notes.add("Parts of which Moodle shows only the first hint", part_name(question, index))
        hint = plain(line(hidden_in(part.hints[0], template, question, index)))
        yield [with_hint(gap, hint, isinstance(part, ChoicePart)) for gap in found]


def _note_images(question: Question, gaps: Sequence[list[Gap]], notes: Notes) -> None:
    for index, found in enumerate(gaps):
        html = "".join(answer.text + answer.feedback for gap in found for answer in gap.answers)
        if without_images(html) != html:
            notes.add(NO_IMAGES, part_name(question, index))


def _worth(points: Sequence[Fraction], marks: Sequence[int]) -> str:
    """Moodle shows each gap's weight as its mark, and a weight cannot be a share of a point."""
    if list(points) == list(marks):
        return ""
    total = sum(points, Fraction())
    shares = ", ".join(f"{mark} for part {n}" for n, mark in enumerate(marks, 1))
    out_of = f"{sum(marks)} ({shares})" if marks[1:] else marks[0]
    return (
        f"<p><i>The answers here are marked out of {out_of}, and that is scaled to"
        f" {decimal(total)} point{'' if total == 1 else 's'}.</i></p>"
    )


def _single(gap: Gap, prompt: Prompt) -> tuple[str, str]:
    if prompt.choices:
        is_one = prompt.kind == "choice"
        shares = 1 if is_one else sum(answer.credit > 0 for answer in gap.answers)
        answers = "".join(_answer(a, shares if a.credit > 0 else 1) for a in gap.answers)
        return "multichoice", (
            f"<single>{str(is_one).lower()}</single><shuffleanswers>false</shuffleanswers>"
            f"<answernumbering>abc</answernumbering>{answers}"
        )
    return "numerical", "".join(map(_answer, [*gap.answers, GapAnswer("*", 0, WRONG, "0")]))


def _answer(answer: GapAnswer, shares: int = 1) -> str:
    credit = f"{answer.credit / shares:.7g}"
    tolerance = answer.tolerance and f"<tolerance>{answer.tolerance}</tolerance>"
    form = "moodle_auto_format" if tolerance else "html"
    return (
        f'<answer fraction="{credit}" format="{form}">{_with_files(answer.text)}'
        f"{_html('feedback', answer.feedback)}{tolerance}</answer>"
    )


def _instructions(part: Part, gaps: Sequence[Gap]) -> str:
    if isinstance(part, ChoicePart):
        return f"<p><i>{SELECT_ALL}</i></p>" if part.prompt.kind == "selection" else ""
    typing = what_to_type(part.prompt.form, max(gap.digits for gap in gaps))
    words = " ".join(filter(None, [which_likelihood(part), part.prompt.precision, typing]))
    return f"<p><i>{plain(text(words))}</i></p>"


def _scaling(gap: Gap, tag: str) -> str:
    words = how_to_scale(gap.scale)
    return words and f" <{tag}><b>{words}</b></{tag}>"


def _boxes(prompt: Prompt, gaps: Sequence[Gap], weight: int) -> str:
    boxes = [cloze(gap, weight, prompt.kind) + _scaling(gap, "span") for gap in gaps]
    if not prompt.sheet:
        return f"<div>{boxes[0]}</div>"
    remaining = iter(boxes)
    columns = {column.title: [next(remaining) for _ in column.rows] for column in prompt.sheet}
    total = columns.pop("total", None)
    rows = zip((plain(text(row)) for row in prompt.sheet[0].rows), *columns.values(), strict=True)
    footer = (
        ["total", *(total[0] if title == "numerator" else "" for title in columns)] if total else []
    )
    header = ["end", "value"] if prompt.kind == "interval" else ["", *columns]
    return grid(header, rows, footer)


def _weights(points: Sequence[Fraction], gaps: Sequence[Sequence[Gap]]) -> list[int]:
    """For each gap of a part. Moodle takes whole numbers, so they keep the proportions."""
    points = points if any(points) else [Fraction(1)] * len(points)
    each = [worth / len(found) for worth, found in zip(points, gaps, strict=True)]
    most = max(MOST_WEIGHT / sum(points, Fraction()), Fraction(1))
    scale = min(Fraction(lcm(*(x.denominator for x in each))), most)
    return [max(round(x * scale), 1) if x else 0 for x in each]


def _text(content: str) -> str:
    return f"<text>{escape(content, quote=False)}</text>"


def _html(tag: str, content: str) -> str:
    return f'<{tag} format="html">{_with_files(content)}</{tag}>'


def _with_files(content: str) -> str:
    content, files = with_image_links(content, "@@PLUGINFILE@@")
    return _text(content) + "".join(
        f'<file name="{name}" path="/" encoding="base64">{b64encode(image).decode()}</file>'
        for name, image in files.items()
    )
