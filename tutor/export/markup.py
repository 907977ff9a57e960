"""Text and the tutor's messages as HTML.

An LMS drops style sheets and SVG, so whatever a worked solution needs is styled in place.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from typing import assert_never

from tutor.characters import controls_spelt_out
from tutor.messages import (
    Ask,
    Bars,
    CommandList,
    Drawing,
    Equation,
    Message,
    Picture,
    Plot,
    Say,
    TextTable,
    Tree,
)

MOST_COLUMNS = 120
_BULLET = re.compile(r"[-*•] +")
_LAID_OUT = re.compile(r"\||.*(?:\S(?:   +|\t)|[^\s.?!]  )\S")


def text(words: str) -> str:
    return escape(controls_spelt_out(words), quote=False)


def line(words: str) -> str:
    """For a place that takes no paragraphs."""
    return text(words).replace("\n", "<br>")


def prose(words: str, tone: str = "plain") -> str:
    """Paragraphs, lists, and lines laid out with spaces."""
    if "\n" not in words:
        return _block("p", [words], tone) if words else ""
    blocks = (list(lines) for filled, lines in groupby(words.split("\n"), bool) if filled)
    return "".join(_paragraph(block, tone) for block in blocks)


def messages(said: Iterable[Message]) -> str:
    return "".join(map(_message, said))


def grid(header: Sequence[str], rows: Iterable[Sequence[str]], footer: Sequence[str] = ()) -> str:
    """A table whose cells are HTML already."""
    head = "".join(f'<th scope="col">{cell}</th>' for cell in header)
    return (
        '<table border="1" cellpadding="6" style="border-collapse:collapse;text-align:right">'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(map(_row, rows))}</tbody>"
        + (f"<tfoot>{_row(footer)}</tfoot></table>" if footer else "</table>")
    )


def _row(cells: Sequence[str]) -> str:
    rest = "".join(f"<td>{cell}</td>" for cell in cells[1:])
    return f'<tr><th scope="row" style="text-align:left">{cells[0]}</th>{rest}</tr>'


def _paragraph(lines: list[str], tone: str) -> str:
    """An indented line beside laid-out ones is part of their table."""
    has_table = any(map(_LAID_OUT.match, lines))

    def tag(row: str) -> str:
        if _BULLET.match(row):
            return "ul"
        return "pre" if _LAID_OUT.match(row) or (has_table and row[0].isspace()) else "p"

    return "".join(_block(name, list(run), tone) for name, run in groupby(lines, tag))


def _block(tag: str, lines: list[str], tone: str) -> str:
    if tag == "ul":
        items = "".join(f"<li>{text(line[1:].lstrip())}</li>" for line in lines)
        return f"<ul>{items}</ul>"
    if tag == "pre":
        return "<pre>" + "<br>".join(map(text, lines)) + "</pre>"
    indent = ' style="margin-left:1.5em"' if lines[0].startswith("  ") else ""
    kind = "" if tone == "plain" else f' class="{tone}"'
    return f"<p{kind}{indent}>{'<br>'.join([text(line.strip()) for line in lines])}</p>"


def _message(message: Message) -> str:
    match message:
        case Say():
            return prose(message.text, message.tone)
        case Ask() | CommandList():
            return "".join(map(_message, message.prose))
        case Equation():
            return f'<p style="margin-left:1.5em">{text(message.text)}</p>'
        case TextTable():
            return _table(message)
        case Picture():
            return _picture(message)
    assert_never(message)


def _table(table: TextTable) -> str:
    rows = ([text(cell) for cell in row] for row in table.rows)
    return grid([text(cell) for cell in table.header], rows, [text(cell) for cell in table.footer])


def _picture(picture: Picture) -> str:
    body = _drawing(picture.drawing)
    if not isinstance(picture.drawing, TextTable):
        label = escape(controls_spelt_out(picture.sentences))
        body = f'<div role="img" aria-label="{label}">{body}</div>'
    return f'<div class="picture"><p class="caption">{text(picture.title)}</p>{body}</div>'


def _drawing(drawing: Drawing) -> str:
    match drawing:
        case TextTable():
            return _table(drawing)
        case Tree():
            return f'<ul class="tree">{_tree(drawing)}</ul>'
        case Bars():
            return _bars(drawing)
        case Plot():
            return _plot(drawing)
    assert_never(drawing)


def _tree(tree: Tree) -> str:
    label = f"<b>{text(tree.label)}</b>" if tree.marked else f"<span>{text(tree.label)}</span>"
    branches = f"<ul>{''.join(map(_tree, tree.branches))}</ul>" if tree.branches else ""
    return f"<li>{label}{branches}</li>"


def _bars(bars: Bars) -> str:
    rows = []
    for title, group in bars.groups:
        rows += [f'<tr><th colspan="2">{text(title)}</th></tr>'] if title else []
        rows += (
            f'<tr><td>{text(bar.label)}</td><td><i style="width:{16 * (bar.share or 0):.2f}em">'
            f"</i> {text(bar.text)}</td></tr>"
            for bar in group
        )
    return f'<table class="bars">{"".join(rows)}</table>'


def _plot(plot: Plot) -> str:
    """Columns are borders, which a printer keeps when it drops backgrounds."""
    size = len(plot.heights)
    count = min(size, MOST_COLUMNS)
    heights = (max(plot.heights[i * size // count : (i + 1) * size // count]) for i in range(count))
    width = 360 // count
    columns = "".join(
        f'<span style="display:inline-block;vertical-align:bottom;height:{round(80 * height)}px;'
        f'border-left:{width}px solid #4a6fa5"></span>'
        for height in heights
    )
    return (
        f'<div style="width:{width * count}px">'
        f'<div style="white-space:nowrap;line-height:0;border-bottom:1px solid">{columns}</div>'
        f'{text(plot.start)} <span style="float:right">{text(plot.end)}</span></div>'
    )
