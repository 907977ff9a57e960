"""Text and the tutor's messages as HTML.

An LMS drops style sheets and SVG, so whatever a worked solution needs is styled in place.
"""

import re
from base64 import b64decode
from collections.abc import Callable, Iterable, Sequence
from html import escape, unescape
from itertools import groupby
from typing import assert_never

from tutor.characters import controls_spelt_out
from tutor.export.mathml import mathml
from tutor.export.svg import curves_svg, graph_svg, grid_svg
from tutor.messages import (
    Ask,
    Bars,
    CommandList,
    Curves,
    Drawing,
    Equation,
    Graph,
    Message,
    OutcomeGrid,
    Picture,
    Plot,
    Say,
    TextTable,
    Tree,
)
from tutor.rich import (
    IMAGE_TYPES,
    LINK_SCHEMES,
    AuthorsTable,
    Image,
    Maths,
    Phrase,
    Rich,
    Run,
    blocks_of,
    excerpt,
    lines_of,
)

MOST_COLUMNS = 120
_BULLET = re.compile(r"[-*•] +")
_NUMBERED = re.compile(r"[1-9]\d{0,3}\. ")
_ITEM = re.compile(r"( *)(?:[-*•]|([1-9]\d{0,3})\.) +")
_TAGS = {"emphasis": "em", "strong": "strong", "code": "code"}
# As this module writes them. Nobody's text can look so, since it is escaped.
_FORMULA = re.compile(r'<math display="(\w+)" alttext="([^"]*)">.*?</math>', re.DOTALL)
_IMAGE = re.compile(r'<img data-name="([^"]*)" src="[^,]*,([^"]*)" (alt="([^"]*)"[^>]*)>')
_LAID_OUT = re.compile(r"\||.*(?:\S(?:   +|\t)|[^\s.?!]  )\S")


def text(words: str) -> str:
    return escape(controls_spelt_out(words), quote=False)


def line(words: str) -> str:
    """For a place that takes no paragraphs."""
    if not isinstance(words, Rich):
        return text(words).replace("\n", "<br>")
    blocks = blocks_of(words)
    return "".join(_inline(b) if isinstance(b, str) else _run(b) for b in blocks)


def prose(words: str, tone: str = "plain") -> str:
    """Paragraphs, lists, tables, displayed formulas, and lines laid out with spaces."""
    if not isinstance(words, Rich):
        return _paragraphs(words, tone)
    blocks = blocks_of(words)
    return "".join(_paragraphs(b, tone) if isinstance(b, str) else _run(b) for b in blocks)


def with_formulas(html: str, write: Callable[[str, bool], str]) -> str:
    """For an LMS, which has its own way. `write` gets the LaTeX, and whether it is displayed."""
    return _FORMULA.sub(lambda found: write(unescape(found[2]), found[1] == "block"), html)


def with_image_links(html: str, folder: str) -> tuple[str, dict[str, bytes]]:
    """For an LMS, which takes images as files: the HTML, and those files by name."""
    files = {found[1]: b64decode(found[2]) for found in _IMAGE.finditer(html)}
    return _IMAGE.sub(lambda found: f'<img src="{folder}/{found[1]}" {found[3]}>', html), files


def without_images(html: str) -> str:
    """Their descriptions stand in for them."""
    return _IMAGE.sub(lambda found: f"[image: {found[4]}]", html)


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


def _paragraphs(words: str, tone: str) -> str:
    if "\n" not in words:
        return _block("p", [words], tone) if words else ""
    blocks = (list(lines) for filled, lines in groupby(lines_of(words), bool) if filled)
    return "".join(_paragraph(block, tone) for block in blocks)


def _paragraph(lines: list[str], tone: str) -> str:
    """An indented line beside laid-out ones is part of their table."""
    has_table = any(map(_LAID_OUT.match, lines))
    is_numbered = sum(bool(_NUMBERED.match(row)) for row in lines) > 1
    tags = [""]
    for row in lines:
        if _BULLET.match(row) or (tags[-1] == "list" and _ITEM.match(row)):
            tags.append("list")
        elif _LAID_OUT.match(row) or (has_table and row[0].isspace()):
            tags.append("pre")
        else:
            tags.append("list" if is_numbered and _NUMBERED.match(row) else "p")
    runs = groupby(zip(tags[1:], lines, strict=True), lambda pair: pair[0])
    return "".join(_block(tag, [row for _, row in run], tone) for tag, run in runs)


def _block(tag: str, lines: list[str], tone: str) -> str:
    if tag == "list":
        return _list([(found, row) for row in lines if (found := _ITEM.match(row))])
    if tag == "pre":
        return "<pre>" + "<br>".join(map(_inline, lines)) + "</pre>"
    indent = ' style="margin-left:1.5em"' if lines[0].startswith("  ") else ""
    kind = "" if tone == "plain" else f' class="{tone}"'
    rows = [_inline(row).strip() for row in lines]
    return f"<p{kind}{indent}>{'<br>'.join(rows)}</p>"


def _list(items: Sequence[tuple[re.Match[str], str]]) -> str:
    """An item holds those after it that are indented further. Numbers stay as they were typed."""
    out: list[str] = []
    opened: list[tuple[int, str]] = []
    for found, row in items:
        depth, tag = len(found[1]), "ol" if found[2] else "ul"
        while opened and opened[-1][0] >= depth and opened[-1] != (depth, tag):
            out.append(f"</li></{opened.pop()[1]}>")
        if opened[-1:] == [(depth, tag)]:
            out.append("</li>")
        else:
            out.append(f"<{tag}>")
            opened.append((depth, tag))
        number = f' value="{found[2]}"' if found[2] else ""
        out.append(f"<li{number}>{_inline(excerpt(row, found.end()))}")
    return "".join([*out, *(f"</li></{tag}>" for _, tag in reversed(opened))])


def _inline(words: str) -> str:
    return "".join(map(_run, words.runs)) if isinstance(words, Rich) else line(words)


def _run(run: Run) -> str:
    match run:
        case Phrase():
            return _words(run)
        case Maths():
            return mathml(run)
        case Image() if run.content:
            kind = IMAGE_TYPES[run.name[run.name.index(".") :]]
            return (
                f'<img data-name="{run.name}" src="data:image/{kind};base64,{run.content}" '
                f'alt="{_attribute(run.description)}" style="max-width:100%">'
            )
        case Image():
            return text(run.text)
        case AuthorsTable():
            return _authors_table(run)
    assert_never(run)


def _words(words: Phrase) -> str:
    html = line(words.text.strip("`") if "code" in words.styles else words.text)
    for style in words.styles:
        if style == "address":  # a printed page shows it after the link
            return ""
        html = f"<{_TAGS[style]}>{html}</{_TAGS[style]}>"
    is_link = words.link.lower().startswith(LINK_SCHEMES)
    return f'<a href="{_attribute(words.link)}">{html}</a>' if is_link else html


def _attribute(words: str) -> str:
    return escape(controls_spelt_out(words))


def _authors_table(table: AuthorsTable) -> str:
    def row(cells: Sequence[str], tag: str, scope: str = "") -> str:
        sides = zip(cells, table.alignments, strict=True)
        inner = (f'<{tag}{scope} style="text-align:{s}">{line(c)}</{tag}>' for c, s in sides)
        return f"<tr>{''.join(inner)}</tr>"

    head = row(table.rows[0], "th", ' scope="col"')
    body = "".join(row(cells, "td") for cells in table.rows[1:])
    return (
        '<table class="authors" border="1" cellpadding="6" style="border-collapse:collapse">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table>"
    )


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
        label = _attribute(picture.sentences)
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
        case Curves():
            return curves_svg(drawing)
        case Graph():
            return graph_svg(drawing)
        case OutcomeGrid():
            return grid_svg(drawing)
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


def thinned(heights: Sequence[float]) -> list[float]:
    """Few enough to draw, with no peak lost."""
    size, count = len(heights), min(len(heights), MOST_COLUMNS)
    return [max(heights[i * size // count : (i + 1) * size // count]) for i in range(count)]


def _plot(plot: Plot) -> str:
    """Columns are borders, which a printer keeps when it drops backgrounds."""
    heights = thinned(plot.heights)
    width = 360 // len(heights)
    columns = "".join(
        f'<span style="display:inline-block;vertical-align:bottom;height:{round(80 * height)}px;'
        f'border-left:{width}px solid #4a6fa5"></span>'
        for height in heights
    )
    return (
        f'<div style="width:{width * len(heights)}px">'
        f'<div style="white-space:nowrap;line-height:0;border-bottom:1px solid">{columns}</div>'
        f'{text(plot.start)} <span style="float:right">{text(plot.end)}</span></div>'
    )
