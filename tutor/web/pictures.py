"""Pictures as the page draws them: narrow enough for a phone, and in the page's colours."""

from html import escape
from typing import assert_never

from tutor.characters import controls_spelt_out
from tutor.export import markup
from tutor.export.shapes import ACCENT, INK, box, svg, through, words_at
from tutor.export.svg import curves_svg, graph_svg, grid_svg
from tutor.messages import (
    Bar,
    Bars,
    Curves,
    Drawing,
    Graph,
    OutcomeGrid,
    Picture,
    Plot,
    TextTable,
    Tree,
)
from tutor.web.trees import WIDTH, dots_svg, tree_svg

_PLOT_HEIGHT = 120
_SHORT_LABEL = 14  # letters that fit beside a bar


def attribute(text: str) -> str:
    return escape(controls_spelt_out(text))


def scrolling(html: str) -> str:
    """What is wider than a phone scrolls by itself, and the keyboard can reach it."""
    return f'<div class="wide" tabindex="0">{html}</div>'


def column_titles(table: TextTable) -> list[str]:
    """A screen reader needs one for every column."""
    return [markup.text(title) or '<span class="unseen">row</span>' for title in table.header]


def table_html(table: TextTable) -> str:
    *rows, footer = ([markup.text(cell) for cell in row] for row in (*table.rows, table.footer))
    return markup.grid(column_titles(table), rows, footer)


def picture_html(picture: Picture) -> str:
    body = _drawing(picture.drawing)
    if not isinstance(picture.drawing, TextTable):
        label = attribute(picture.sentences)
        body = f'<div class="drawing" role="img" aria-label="{label}">{body}</div>'
    if isinstance(picture.drawing, TextTable | Graph | OutcomeGrid):
        body = scrolling(body)
    return f"<figure><figcaption>{markup.text(picture.title)}</figcaption>{body}</figure>"


def bar_html(bar: Bar) -> str:
    """A hidden one has an empty, dashed track."""
    track = '<span class="track withheld"></span>'
    if bar.share is not None:
        track = f'<span class="track"><i style="width:{bar.share:.1%}"></i></span>'
    return (
        f'<span class="bar"><span>{markup.text(bar.label)}</span>{track}'
        f"<b>{markup.text(bar.text)}</b></span>"
    )


def _drawing(drawing: Drawing) -> str:
    match drawing:
        case TextTable():
            return table_html(drawing)
        case Tree():
            return tree_svg(drawing) + dots_svg(drawing)
        case Bars():
            return _bars(drawing)
        case Plot():
            return _plot(drawing)
        case Curves():
            return curves_svg(drawing, WIDTH)
        case Graph():
            return graph_svg(drawing)
        case OutcomeGrid():
            return grid_svg(drawing)
    assert_never(drawing)


def _bars(bars: Bars) -> str:
    every = [bar for _, group in bars.groups for bar in group]
    is_short = all(len(bar.label) <= _SHORT_LABEL for bar in every)
    groups = (
        (f"<p>{markup.text(title)}</p>" if title else "") + "".join(map(bar_html, group))
        for title, group in bars.groups
    )
    return f'<div class="{"bars beside" if is_short else "bars"}">{"".join(groups)}</div>'


def _plot(plot: Plot) -> str:
    heights = markup.thinned(plot.heights)
    each, base = WIDTH / len(heights), _PLOT_HEIGHT + 2
    columns = (
        box(i * each, base - y * _PLOT_HEIGHT, 0.8 * each, y * _PLOT_HEIGHT, f'fill="{ACCENT}"')
        for i, y in enumerate(heights)
    )
    axis = through([(0, base), (WIDTH, base)], f'stroke="{INK}"')
    ends = words_at(0, base + 17, plot.start, "start"), words_at(WIDTH, base + 17, plot.end, "end")
    return svg(WIDTH, base + 22, [*columns, axis, *ends])
