"""Curves, networks and grids of outcomes as inline SVG. None relies on colour alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import hypot

from tutor.export.shapes import (
    ACCENT,
    FAINT,
    INK,
    LETTER,
    PAPER,
    TINT,
    WARM,
    Point,
    box,
    svg,
    through,
    words_at,
    wrapped,
)
from tutor.messages import CellMark, Curves, Graph, OutcomeGrid, Vertex

_LINES = (  # from the last curve back
    f'stroke="{ACCENT}" stroke-width="2.5"',
    f'stroke="{FAINT}" stroke-width="1.5" stroke-dasharray="7 4"',
    f'stroke="{WARM}" stroke-width="2" stroke-dasharray="2 3"',
)
_FILLS: dict[CellMark, tuple[str, str]] = {
    "fits": (ACCENT, PAPER),
    "given": (TINT, INK),
    "out": (PAPER, FAINT),
}
_LEFT, _TOP, _BASE = 20, 10, 170  # of the plot
_BOX_HEIGHT, _LAYER, _LANE = 38, 84, 10


def curves_svg(curves: Curves, width: int = 560) -> str:
    wide = width - 2 * _LEFT
    *others, (_, main) = curves.series
    # A prior that shoots up at an end is cut off, or it would flatten the rest.
    usual = (1.2 * sorted(ys)[len(ys) * 9 // 10] for _, ys in others)
    top = min(max([max(main), *usual]), max(max(ys) for _, ys in curves.series), 3 * max(main))
    outlines = [_outline(ys, top, wide, curves.is_discrete) for _, ys in curves.series]
    styles = [*_LINES[1 : len(others) + 1], _LINES[0]]
    parts = (
        [*_bars(curves, top, wide)] if curves.is_discrete else [*_areas(curves, outlines[-1], wide)]
    )
    drawn = outlines[:-1] if curves.is_discrete else outlines
    parts += map(through, drawn, styles)
    parts.append(through([(_LEFT, _BASE), (_LEFT + wide, _BASE)], f'stroke="{INK}"'))
    free_from = 0.0
    for place, label in curves.ticks:
        x, half = _LEFT + place * wide, len(label) * LETTER / 2
        if x - half >= free_from:
            parts.append(through([(x, _BASE), (x, _BASE + 5)], f'stroke="{INK}"'))
            parts.append(words_at(x, _BASE + 19, label))
            free_from = x + half + 4
    parts.append(words_at(_LEFT + wide / 2, _BASE + 37, curves.axis, style='font-style="italic"'))
    x, y = _LEFT, _BASE + 58
    for (name, _), style in zip(curves.series, styles, strict=True):
        label = "likelihood (rescaled)" if name == "likelihood" else name
        if x > _LEFT and x + 32 + len(label) * LETTER > width:
            x, y = _LEFT, y + 20
        parts += [
            through([(x, y - 4), (x + 26, y - 4)], style),
            words_at(x + 32, y, label, "start"),
        ]
        x += 50 + round(len(label) * LETTER)
    if curves.shaded:
        y += 20
        parts.append(box(_LEFT, y - 11, 26, 13, f'fill="{TINT}"'))
        lines = wrapped(curves.shading, wide - 12)
        parts += (words_at(_LEFT + 32, y + 16 * i, line, "start") for i, line in enumerate(lines))
        y += 16 * (len(lines) - 1)
    return svg(width, y + 8, parts)


def _rise(height: float, top: float) -> float:
    return _BASE - (_BASE - _TOP) * min(height / top, 1.2)


def _outline(heights: Sequence[float], top: float, wide: int, in_steps: bool) -> list[Point]:
    each, offsets = wide / len(heights), (0, 1) if in_steps else (0.5,)
    points = [
        (_LEFT + (i + offset) * each, _rise(y, top))
        for i, y in enumerate(heights)
        for offset in offsets
    ]
    return [(_LEFT, points[0][1]), *points, (_LEFT + wide, points[-1][1])]


def _bars(curves: Curves, top: float, wide: int) -> Iterator[str]:
    heights = curves.series[-1][1]
    each = wide / len(heights)
    for i, height in enumerate(heights):
        is_shaded = any(a < (i + 0.5) / len(heights) < b for a, b in curves.shaded)
        style = f'fill="{TINT if is_shaded else "none"}" stroke="{ACCENT}"'
        y = _rise(height, top)
        yield box(_LEFT + (i + 0.15) * each, y, 0.7 * each, _BASE - y, style)


def _areas(curves: Curves, outline: Sequence[Point], wide: int) -> Iterator[str]:
    def on_curve(x: float) -> Point:
        (a, p), (b, q) = next(pair for pair in pairwise(outline) if x <= pair[1][0])
        return x, p + (q - p) * (x - a) / (b - a)

    for stretch in curves.shaded:
        start, end = (_LEFT + place * wide for place in stretch)
        inner = [point for point in outline if start < point[0] < end]
        edge = [(start, _BASE), on_curve(start), *inner, on_curve(end), (end, _BASE)]
        yield through(edge, f'stroke="{TINT}"', TINT)


def graph_svg(graph: Graph) -> str:
    """Each variable lies a layer below its lowest parent."""
    depths: dict[str, int] = {}
    for vertex in graph.vertices:
        depths[vertex.name] = max((depths[parent] + 1 for parent in vertex.parents), default=0)
    sizes = {v.name: max(len(v.name), 0.85 * len(v.note)) * LETTER + 24 for v in graph.vertices}
    spans: Counter[int] = Counter()
    lefts = {}
    for name, depth in depths.items():
        lefts[name] = spans[depth]
        spans[depth] += round(sizes[name]) + 24
    links = [(parent, v.name) for v in graph.vertices for parent in v.parents]
    long = [(a, b) for a, b in links if depths[b] - depths[a] > 1]
    width = max(spans.values()) + 2 * _LANE * len(long)
    centres = {
        name: (lefts[name] + (sizes[name] + 24 + width - spans[depth]) / 2, 24.0 + depth * _LAYER)
        for name, depth in depths.items()
    }
    arrows = []
    for link in links:
        (x, y), (u, v) = (centres[name] for name in link)
        way = [(x, y + _BOX_HEIGHT / 2)]
        if link in long:  # round the outside, so that it seems to touch no variable between
            inset = _LANE * (long.index(link) + 0.5)
            lane = width - inset if x + u >= width else inset
            way += [(lane, y + _LAYER - _BOX_HEIGHT * 0.7), (lane, v - _LAYER + _BOX_HEIGHT * 0.7)]
        aside = max(-22, min((way[-1][0] - u) / 4, 22))
        arrows.append(_arrow([*way, (u + aside, v - _BOX_HEIGHT / 2 - 1)]))
    boxes = [_vertex(v, centres[v.name], sizes[v.name]) for v in graph.vertices]
    return svg(width, 48 + max(depths.values()) * _LAYER, [*arrows, *boxes])


def _arrow(way: Sequence[Point]) -> str:
    (x, y), (u, v) = way[-2:]
    dx, dy = (9 * d / hypot(u - x, v - y) for d in (u - x, v - y))
    head = [(u, v), (u - dx + 0.4 * dy, v - dy - 0.4 * dx), (u - dx - 0.4 * dy, v - dy + 0.4 * dx)]
    return through(way, f'stroke="{FAINT}"') + through(head, "", FAINT)


def _vertex(vertex: Vertex, centre: Point, size: float) -> str:
    x, y = centre
    style = {
        "open": f'fill="{PAPER}" stroke="{FAINT}"',
        "observed": f'fill="{TINT}" stroke="{FAINT}"',
        "asked": f'fill="{PAPER}" stroke="{ACCENT}" stroke-width="3"',
    }[vertex.state]
    frame = box(x - size / 2, y - _BOX_HEIGHT / 2, size, _BOX_HEIGHT, f'rx="14" {style}')
    if not vertex.note:
        return frame + words_at(x, y + 4, vertex.name)
    note = words_at(x, y + 12, vertex.note, style='font-size="11" font-style="italic"')
    return frame + words_at(x, y - 2, vertex.name) + note


def grid_svg(grid: OutcomeGrid) -> str:
    texts = [*grid.columns, *(text for row in grid.cells for _, text in row)]
    wide, high, top = max(max(map(len, texts)) * LETTER + 12, 32), 26, 40
    left = max(map(len, (grid.down, *grid.rows))) * LETTER + 12
    right, italic = left + wide * len(grid.columns), 'font-style="italic"'
    parts = [words_at((left + right) / 2, 14, grid.across, style=italic)]
    parts.append(words_at(left - 8, top - 7, grid.down, "end", italic))
    parts += [words_at(left + (j + 0.5) * wide, top - 7, x) for j, x in enumerate(grid.columns)]
    for i, (name, row) in enumerate(zip(grid.rows, grid.cells, strict=True)):
        y = top + i * high
        parts.append(words_at(left - 8, y + 18, name, "end"))
        for j, (mark, text) in enumerate(row):
            fill, ink = _FILLS[mark]
            parts.append(box(left + j * wide, y, wide, high, f'fill="{fill}" stroke="{FAINT}"'))
            parts.append(words_at(left + (j + 0.5) * wide, y + 18, text, style=f'fill="{ink}"'))
    y, width = top + len(grid.rows) * high + 4, max(right + 2, len(grid.across) * LETTER, 300)
    for mark, meaning in grid.legend:
        y += 20
        parts.append(box(1, y - 12, 14, 14, f'fill="{_FILLS[mark][0]}" stroke="{FAINT}"'))
        lines = wrapped(meaning, width - 22)
        parts += (words_at(22, y + 16 * i, line, "start") for i, line in enumerate(lines))
        y += 16 * (len(lines) - 1)
    return svg(width, y + 8, parts)
