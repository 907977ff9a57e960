"""Messages as lines of text, with or without colour and drawings."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple, assert_never

from tutor.messages import (
    Ask,
    Bars,
    CommandList,
    Curves,
    Equation,
    Graph,
    Message,
    OutcomeGrid,
    Picture,
    Plot,
    Say,
    TextTable,
    Tone,
    Tree,
)
from tutor.rich import Alignment, AuthorsTable, Rich, from_runs, trimmed
from tutor.terminal.drawings import IN_ASCII, curve_lines, graph_lines, grid_lines, skyline
from tutor.terminal.layout import padded, printable, width_of, wrap
from tutor.terminal.styling import styled, with_image_files

PICTURE_WIDTH = 60
WIDE_PICTURE = 76
PLOT_HEIGHT = 6
# The terminal's own palette, so that each theme picks shades that show on its background.
_COLOURS: dict[Tone, str] = {
    "heading": "1;4",
    "ask": "1",
    "answer": "1",
    "good": "32",
    "bad": "31",
    "close": "35",
}
_MARKS: dict[Tone, str] = {"good": "✓ ", "bad": "✗ ", "close": "≈ ", "hint": "› "}
_Block = Say | Equation | TextTable | AuthorsTable | Picture  # what has a layout of its own


class Look(NamedTuple):
    width: int | None = None  # None leaves wrapping to the reader
    plain: bool = True  # no drawings, rules or marks
    colour: bool = False
    sketches: bool = False  # though plain, it has drawings, in ASCII


def render(messages: Sequence[Message], look: Look) -> str:
    lines: list[str] = []
    blocks = [block for message in messages for block in _blocks(message)]
    for before, message in zip([None, *blocks], blocks, strict=False):
        if before is not None and _stands_apart(before, message):
            lines.append("")
        lines += _lines(message, look)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _blocks(message: Message) -> Sequence[_Block]:
    match message:
        case Ask() | CommandList():
            return [block for said in message.prose for block in _blocks(said)]
        case Say(text=Rich() as text):
            return list(_around_tables(text, message.tone))
        case Say() | Equation() | TextTable() | Picture():
            return [message]
    assert_never(message)


def _around_tables(text: Rich, tone: Tone) -> Iterator[_Block]:
    for is_table, runs in groupby(text.runs, lambda run: isinstance(run, AuthorsTable)):
        if is_table:
            yield from (run for run in runs if isinstance(run, AuthorsTable))
        elif words := trimmed(from_runs(runs)):
            yield Say(with_image_files(words), tone)


def _stands_apart(before: _Block, message: _Block) -> bool:
    if not isinstance(before, Say | Equation) or not isinstance(message, Say | Equation):
        return True
    return "\n" in before.text or (isinstance(message, Say) and message.tone in ("heading", "ask"))


def _lines(message: _Block, look: Look) -> list[str]:
    match message:
        case Say():
            return _say(message, look)
        case Equation():
            return _say(Say(f"  {message.text}"), look)
        case TextTable():
            return _table(message, look)
        case AuthorsTable():
            header, *rows = (tuple(map(with_image_files, row)) for row in message.rows)
            return _table(TextTable(header, tuple(rows)), look, message.alignments)
        case Picture() if look.plain and not look.sketches:
            return wrap(printable(f"{message.title}. {message.sentences}"), look.width)
        case Picture():
            is_wide = isinstance(message.drawing, Curves | Graph | OutcomeGrid)
            most = WIDE_PICTURE if is_wide else PICTURE_WIDTH
            lines = _picture(message, look._replace(width=min(look.width or most, most)))
            return [line.translate(IN_ASCII) for line in lines] if look.plain else lines
    assert_never(message)


def _say(say: Say, look: Look) -> list[str]:
    mark = "" if look.plain else _MARKS.get(say.tone, "")
    lines = wrap(printable(say.text), look.width and look.width - len(mark))
    if look.colour and isinstance(say.text, Rich):
        lines = styled(lines, say.text, _COLOURS.get(say.tone, ""))
    lines = [(" " * len(mark) if i else mark) + line for i, line in enumerate(lines)]
    if look.colour and say.tone in _COLOURS:
        return [f"\x1b[{_COLOURS[say.tone]}m{line}\x1b[0m" for line in lines]
    return lines


def _table(table: TextTable, look: Look, sides: Sequence[Alignment] = ()) -> list[str]:
    to_right = [side == "right" for side in sides] or [j > 0 for j in range(len(table.header))]
    body = [table.header, *table.rows, *([table.footer] if table.footer else [])]
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in body]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    # Words give way before numbers do: a column shrinks only as far as its longest word.
    least = [
        max(width_of(w) for cell in column for w in cell.split() or [""])
        for column in zip(*rows, strict=True)
    ]
    least[0] = min(least[0], 10)
    while look.width and sum(widths) + 2 * len(widths) > look.width and widths != least:
        widths[max(range(len(widths)), key=lambda i: widths[i] - least[i])] -= 1
    rule = [] if look.plain else ["  " + "─" * (sum(widths) + 2 * len(widths) - 2)]
    lines: list[str] = []
    for i, row in enumerate(rows):
        lines += rule if i == 1 or (table.footer and i == len(rows) - 1) else []
        for cells in zip_longest(*map(wrap, row, widths), fillvalue=""):
            lines.append("".join(f"  {cell}" for cell in map(padded, cells, widths, to_right)))
    return lines


def _picture(picture: Picture, look: Look) -> list[str]:
    drawing, width = picture.drawing, look.width or PICTURE_WIDTH
    match drawing:
        case TextTable():
            lines = _table(drawing, look)
        case Tree():
            lines = list(_tree(drawing, "  ", "  ", width))
        case Bars():
            lines = _bars(drawing, width)
        case Plot():
            lines = _plot(drawing, width)
        case Curves():
            lines = curve_lines(drawing, width)
        case Graph():
            lines = graph_lines(drawing, width)
        case OutcomeGrid():
            lines = grid_lines(drawing, width) or wrap(printable(picture.sentences), width)
        case _:
            assert_never(drawing)
    return [*wrap(printable(picture.title), width), "", *lines]


def _tree(tree: Tree, lead: str, indent: str, width: int) -> Iterator[str]:
    label = " ".join(printable(tree.label).split("\n")) + (" ◀" if tree.marked else "")
    first, *rest = wrap(label, width - len(lead))
    yield lead + first
    yield from (indent + line for line in rest)
    for i, branch in enumerate(tree.branches, 1):
        fork, stem = ("└─ ", "   ") if i == len(tree.branches) else ("├─ ", "│  ")
        yield from _tree(branch, indent + fork, indent + stem, width)


def _bars(bars: Bars, width: int) -> list[str]:
    every = [bar for _, group in bars.groups for bar in group]
    labels = min(max(width_of(printable(bar.label)) for bar in every), width // 3)
    room = max(width - labels - max(len(bar.text) for bar in every) - 5, 4)
    lines = []
    for title, group in bars.groups:
        lines += wrap(f"  {printable(title)}", width) if title else []
        for bar in group:
            full, part = divmod(round((bar.share or 0) * room * 8), 8)
            length = "█" * full + " ▏▎▍▌▋▊▉"[part].strip()
            first, *rest = wrap(printable(bar.label), labels)
            lines.append(f"  {padded(first, labels)} │{length} {bar.text}")
            lines += [f"  {padded(line, labels)} │" for line in rest]
    return lines


def _plot(plot: Plot, width: int) -> list[str]:
    size, room = len(plot.heights), width - 4
    columns = room if size > room else size * (room // size)
    spans = ((i * size // columns, (i + 1) * size // columns) for i in range(columns))
    heights = [max(plot.heights[a : max(b, a + 1)]) for a, b in spans]
    lines = [f"  {line}" for line in skyline(heights, PLOT_HEIGHT)]
    start, end = printable(plot.start), printable(plot.end)
    return [
        *lines,
        "  " + "─" * columns,
        "  " + start + padded(end, columns - width_of(start), True),
    ]
