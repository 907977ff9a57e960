"""Moodle XML: a category for each question, holding its variants."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from math import lcm

from tutor.bank.prompt import Prompt
from tutor.bank.question import Part, Question
from tutor.bank.template import Template
from tutor.export.asking import how_to_scale, prompts, what_to_type, which_likelihood
from tutor.export.gaps import Answer, Gap, cloze, gaps_for, plain, usable_credit
from tutor.export.markup import grid, messages, prose, text
from tutor.export.ranges import Unfit
from tutor.export.selection import Notes, Seat, Selection, draw_variants
from tutor.notation.display import decimal
from tutor.teaching.hints import solution

MOST_WEIGHT = 1000
LONGEST_NAME = 120


def moodle(selection: Selection, notes: Notes) -> tuple[str, int]:
    """The file, and how many Moodle questions it holds."""
    close = usable_credit(selection.close, notes)
    entries, count = [], 0
    width = len(str(len(selection.seats)))
    for number, seat in enumerate(selection.seats, 1):
        for template in seat.templates:
            names = [f"{number:0{width}} {template.id}"]
            if len(seat.templates) > 1:
                names = [f"{number:0{width}} one of {len(seat.templates)}", template.id]
            if questions := list(_variants(template, seat, selection, close, notes)):
                points = decimal(sum(seat.worth(template.as_written), Fraction()))
                entries += [_category([selection.title, *names], points), *questions]
                count += len(questions)
    notes.add("Moodle marks each answer by itself, with no follow-through")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(entries)}</quiz>\n', count


def _variants(
    template: Template, seat: Seat, selection: Selection, close: int, notes: Notes
) -> Iterator[str]:
    drawn = draw_variants(template, selection.variants, selection.seed, notes)
    for number, question in enumerate(drawn, 1):
        name = f"{template.id[:LONGEST_NAME]} variant {number}"
        try:
            yield _question(name, question, seat.worth(question), template, close, notes)
        except Unfit as reason:
            notes.add(f"Left out, because {reason}", name)


def _category(names: Sequence[str], points: str) -> str:
    """One slash parts two names and two are a slash, so none may touch the end of a name."""
    escaped = (text(" ".join(name.split())[:LONGEST_NAME]).replace("/", "//") for name in names)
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
        kind, answers = _single(gaps[0][0], bool(asked[0].choices))
        body = stems[0] + _scaling(gaps[0][0], "p")
    else:
        kind, answers = "cloze", ""
        boxes = map(_boxes, asked, gaps, _weights(points, gaps))
        body = "".join(stem + box for stem, box in zip(stems, boxes, strict=True))
    return (
        f'<question type="{kind}"><name>{_text(text(name))}</name>'
        f"{_html('questiontext', plain(prose(question.story)) + body)}"
        f"<defaultgrade>{float(sum(points)):.7f}</defaultgrade>"
        f"{_teaching(question, labels, template.source)}{answers}</question>\n"
    )


def _teaching(question: Question, labels: Sequence[str], source: str) -> str:
    """The worked solution, and the author's hints."""
    worked, hints = "", ""
    for label, part in zip(labels, question.parts, strict=True):
        worked += (label and f"<p><b>{label}</b></p>") + messages(solution(question, part))
        hints += "".join(_html("hint", plain(prose(label + hint))) for hint in part.hints)
    return _html("generalfeedback", plain(worked + prose(source and f"Source: {source}"))) + hints


def _single(gap: Gap, is_choice: bool) -> tuple[str, str]:
    if is_choice:
        return "multichoice", (
            "<single>true</single><shuffleanswers>false</shuffleanswers>"
            f"<answernumbering>abc</answernumbering>{''.join(map(_answer, gap.answers))}"
        )
    return "numerical", "".join(map(_answer, [*gap.answers, Answer("*", 0, "Not quite.", "0")]))


def _answer(answer: Answer) -> str:
    tolerance = answer.tolerance and f"<tolerance>{answer.tolerance}</tolerance>"
    form = "moodle_auto_format" if tolerance else "html"
    return (
        f'<answer fraction="{answer.credit}" format="{form}">{_text(answer.text)}'
        f"{_html('feedback', answer.feedback)}{tolerance}</answer>"
    )


def _instructions(part: Part, gaps: Sequence[Gap]) -> str:
    if part.choices:
        return ""
    typing = what_to_type(part.prompt.form, max(gap.digits for gap in gaps))
    return f"<p><i>{f'{which_likelihood(part)} {typing}'.strip()}</i></p>"


def _scaling(gap: Gap, tag: str) -> str:
    words = how_to_scale(gap.scale)
    return words and f" <{tag}><b>{words}</b></{tag}>"


def _boxes(prompt: Prompt, gaps: Sequence[Gap], weight: int) -> str:
    boxes = [cloze(gap, weight, bool(prompt.choices)) + _scaling(gap, "span") for gap in gaps]
    if not prompt.sheet:
        return f"<div>{boxes[0]}</div>"
    remaining = iter(boxes)
    columns = {column.title: [next(remaining) for _ in column.rows] for column in prompt.sheet}
    total = columns.pop("total", None)
    rows = zip((plain(text(row)) for row in prompt.sheet[0].rows), *columns.values(), strict=True)
    footer = ["total", *(total[0] * (title == "numerator") for title in columns)] if total else []
    header = ["end", "value"] if prompt.kind == "interval" else ["", *columns]
    return grid(header, rows, footer)


def _weights(points: Sequence[Fraction], gaps: Sequence[Sequence[Gap]]) -> list[int]:
    """For each gap of a part. Moodle takes whole numbers, so they keep the proportions."""
    points = points if any(points) else [Fraction(1)] * len(points)
    each = [worth / len(found) for worth, found in zip(points, gaps, strict=True)]
    scale = min(
        Fraction(lcm(*(x.denominator for x in each))), MOST_WEIGHT / sum(points, Fraction())
    )
    return [max(round(x * scale), 1) if x else 0 for x in each]


def _text(content: str) -> str:
    return f"<text>{escape(content, quote=False)}</text>"


def _html(tag: str, content: str) -> str:
    return f'<{tag} format="html">{_text(content)}</{tag}>'
