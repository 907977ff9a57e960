"""Curves, networks and grids of outcomes, as lines of characters."""

from collections.abc import Sequence

from tutor.messages import CellMark, Curves, Graph, OutcomeGrid
from tutor.terminal.layout import padded, printable, width_of, wrap

MAIN_ROWS, OTHER_ROWS = 6, 3  # with three curves, a picture and its hint fit 24 lines
_STAND_INS = {"-": "─", "=": "━", "|": "│", "+": "├└┴┬┼", ">": "▶", "<": "◀", "o": "○□", "*": "●"}
_STAND_INS |= {"?": "◆", ".": "·", ":": "░", "_": "▁▂▃", "#": "■▄▅▆▇█▌▋▊▉", "": "▏▎▍"}
IN_ASCII = {ord(sign): plain for plain, signs in _STAND_INS.items() for sign in signs}
_BULLETS = {"open": "○", "observed": "●", "asked": "◆"}
_MARKS: dict[CellMark, str] = {"fits": "■", "given": "□", "out": "·"}


def skyline(heights: Sequence[float], rows: int, faint: Sequence[bool] = ()) -> list[str]:
    """A column for each height from 0 to 1, in eighths of a row unless it is `faint`."""

    def block(column: int, row: int) -> str:
        eighths = min(max(round(8 * rows * heights[column]) - 8 * row, 0), 8)
        if faint and faint[column]:
            return "░" if eighths >= 4 else "." if eighths and not row else " "
        return " ▁▂▃▄▅▆▇█"[eighths]

    return ["".join(block(i, row) for i in range(len(heights))) for row in reversed(range(rows))]


def curve_lines(curves: Curves, width: int) -> list[str]:
    """A strip for each curve, to its own height, since characters cannot overlap."""
    margin = max(len(word) for name, _ in curves.series for word in name.split()) + 3
    size, room = len(curves.series[0][1]), max(width - margin - 2, 5)
    each = min(room // size, 6) if curves.is_discrete else 0  # columns to a bar
    columns = each * size or room
    in_shade = [
        any(a < (i + 1) / columns - 1e-9 and b > i / columns + 1e-9 for a, b in curves.shaded)
        for i in range(columns)
    ]
    lines = []
    for name, heights in curves.series:
        is_main = name == curves.series[-1][0]
        rows = MAIN_ROWS if is_main else OTHER_ROWS
        faint = [not shaded for shaded in in_shade] if is_main and curves.shaded else []
        # The others stop short of the strip above.
        strip = skyline(_columns(heights, columns, each, 1 if is_main else 0.85), rows, faint)
        words = [""] * (rows - len(name.split())) + name.split()
        lines += [f"  {word:{margin - 2}}{row}" for word, row in zip(words, strip, strict=True)]
    rule, labels = ["━" if shaded else "─" for shaded in in_shade], ""
    for place, text in curves.ticks:
        at = min(int(place * columns - (0.25 if each > 1 else 0)), columns - 1)
        start = min(margin + at - (len(text) - 1) // 2, width - len(text))
        if start > len(labels):
            rule[at], labels = "┬", labels.ljust(start) + printable(text)
    key = f"   (█ above ━ is {curves.shading})" if curves.shaded else ""
    caption = wrap(printable(curves.axis + key), width - margin)
    return [*lines, " " * margin + "".join(rule), labels, *(" " * margin + x for x in caption)]


def _columns(heights: Sequence[float], columns: int, each: int, tallest: float) -> list[float]:
    size, top = len(heights), max(heights) or 1
    if not each and size < columns:  # a smooth curve, read between its points
        places = (min(max((i + 0.5) * size / columns - 0.5, 0), size - 1) for i in range(columns))
        beyond = [*heights, 0]
        heights = [beyond[int(x)] * (1 - x % 1) + beyond[int(x) + 1] * (x % 1) for x in places]
        size = columns
    spans = ((i * size // columns, (i + 1) * size // columns) for i in range(columns))
    found = [tallest * max(heights[a : max(b, a + 1)]) / top for a, b in spans]
    return [0 if each > 1 and i % each == each - 1 else y for i, y in enumerate(found)]


def graph_lines(graph: Graph, width: int) -> list[str]:
    """A line for each variable. A rail drops from it, and turns off to each that uses it."""
    last_use = {p: i for i, vertex in enumerate(graph.vertices) for p in vertex.parents}
    rails: dict[int, str] = {}  # by lane
    rows = []
    for i, vertex in enumerate(graph.vertices):
        lane, line, has_turned = max(rails, default=-1) + 1, "", False
        for at in range(lane):
            if (owner := rails.get(at)) in vertex.parents:
                ends = last_use[owner] == i
                line += ("┴" if has_turned else "└") if ends else ("┼" if has_turned else "├")
                has_turned = True
            else:
                line += "│" if owner else "─" if has_turned else " "
            line += ("─▶" if at == lane - 1 else "──") if has_turned else "  "
        rails = {at: name for at, name in rails.items() if last_use[name] > i}
        if vertex.name in last_use:
            rails[lane] = vertex.name
        rows.append(f"  {line}{_BULLETS[vertex.state]} {printable(vertex.name)}")
    left = max(map(width_of, rows)) + 3
    notes = [printable(vertex.note) for vertex in graph.vertices]
    if left + max(map(width_of, notes)) <= width:
        return [padded(row, left) + note for row, note in zip(rows, notes, strict=True)]
    below = (f"  {v.name}: {v.note}" for v in graph.vertices if v.note)
    return [*rows, "", *(line for note in below for line in wrap(printable(note), width))]


def grid_lines(grid: OutcomeGrid, width: int) -> list[str]:
    """None at all if it is too wide. The cells' texts are left out first."""
    for has_texts in (True, False):
        body = [
            [(printable(text) if has_texts else "") + _MARKS[mark] for mark, text in row]
            for row in grid.cells
        ]
        header = [printable(text) for text in (grid.down, *grid.columns)]
        table = [header, *([printable(a), *row] for a, row in zip(grid.rows, body, strict=True))]
        first, *widths = (max(map(width_of, column)) for column in zip(*table, strict=True))
        sizes = [first, *[max(widths)] * len(widths)]
        if sum(sizes) + 2 * len(sizes) + 2 <= width:
            break
    else:
        return []
    cells = [[padded(x, size, True) for x, size in zip(row, sizes, strict=True)] for row in table]
    head, *rows = (f"  {name} │ {'  '.join(rest)}" for name, *rest in cells)
    rule = "  " + "─" * (first + 1) + "┼" + "─" * (width_of(head) - first - 4)
    keys = (f"  {_MARKS[mark]} {printable(text)}" for mark, text in grid.legend)
    over = " " * (first + 5) + printable(grid.across)
    return [over, head, rule, *rows, "", *(line for key in keys for line in wrap(key, width))]
