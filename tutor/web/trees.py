"""A tree as a drawing that fits a phone, and a tree of people as an array of dots too."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from tutor.export.shapes import (
    ACCENT,
    FAINT,
    LETTER,
    PAPER,
    TINT,
    box,
    svg,
    words_at,
    wrapped,
)
from tutor.messages import HIDDEN, Tree

WIDTH = 320
MOST_DOTS = 2000
_LINE, _PADDING, _GAP = 16, 5, 8
_BOLD = 'font-weight="700"'
# The left edge and the width of the boxes at each depth. Chances need room on their branches.
_OF_CHANCES = ((1, 6), (58, 98), (208, 111))
_OF_COUNTS = ((1, 80), (99, 102), (219, 100))


class _Limb(NamedTuple):
    parts: list[str]
    middle: float
    bottom: float


def tree_svg(tree: Tree) -> str:
    if tree.count:
        limb = _limb(tree, _OF_COUNTS, 2)
        return svg(WIDTH, limb.bottom + 2, limb.parts)
    start = wrapped(tree.name, WIDTH)
    limb = _limb(tree, _OF_CHANCES, 6 + _LINE * len(start))
    above = (
        words_at(1, 13 + _LINE * i, x, "start", f'fill="{FAINT}"') for i, x in enumerate(start)
    )
    return svg(WIDTH, limb.bottom + 6, [*above, *limb.parts])


def _lines(node: Tree, width: float) -> list[tuple[str, str]]:
    """Each with its style."""
    count = [(node.count, _BOLD)] if node.count else []
    path = wrapped(f"path {node.path}", width) if node.path else []
    name = [(line, "") for line in wrapped(node.name, width - 8)]
    return [*count, *name, *((line, f'font-size="12" {_BOLD}') for line in path)]


def _limb(node: Tree, columns: tuple[tuple[int, int], ...], top: float) -> _Limb:
    """A node lies midway between its first and last branches."""
    (left, width), *further = columns
    lines = _lines(node, width) if width > 2 * LETTER else []
    height = _LINE * len(lines) + 2 * _PADDING

    def branches(y: float) -> Iterator[_Limb]:
        for branch in node.branches:
            yield (limb := _limb(branch, tuple(further), y))
            y = limb.bottom + _GAP

    limbs, middle = list(branches(top)), top + height / 2
    if limbs and (lack := middle - (limbs[0].middle + limbs[-1].middle) / 2) > 0:
        limbs = list(branches(top + lack))
    middle = (limbs[0].middle + limbs[-1].middle) / 2 if limbs else middle
    parts = [
        _branch(branch, left + width, middle, further[0][0], limb.middle) + "".join(limb.parts)
        for branch, limb in zip(node.branches, limbs, strict=True)
    ]
    y = middle - height / 2
    style = f'fill="{TINT}" stroke="{ACCENT}" stroke-width="2"'
    style = style if node.marked else f'fill="{PAPER}" stroke="{FAINT}"'
    parts.append(box(left, y, width, height, f'rx="8" {style}'))
    parts += (
        words_at(left + width / 2, y + _PADDING + 12.5 + _LINE * i, line, style=look)
        for i, (line, look) in enumerate(lines)
    )
    return _Limb(parts, middle, max([y + height, *(limb.bottom for limb in limbs)]))


def _branch(node: Tree, x: float, y: float, u: float, v: float) -> str:
    style = f'stroke="{ACCENT}" stroke-width="2"' if node.marked else f'stroke="{FAINT}"'
    bend = x + min(14, (u - x) / 2)
    curve = f'<path d="M{x},{y:.1f} C{bend},{y:.1f} {x},{v:.1f} {u},{v:.1f}" fill="none" {style}/>'
    if not node.chance:
        return curve
    size = min(12.0, 12 * (u - x + 2) / (len(node.chance) * LETTER))
    halo = f'stroke="{PAPER}" stroke-width="3" paint-order="stroke" font-size="{size:.1f}"'
    return curve + words_at(u - 3, v + (15 if v > y else -6), node.chance, "end", halo)


def dots_svg(tree: Tree) -> str:
    """From the counts as shown: none if one is hidden, or one that fits the data has no dot."""
    leaves = [leaf for group in tree.branches for leaf in group.branches]
    if not tree.count or any(HIDDEN in node.count for node in (*tree.branches, *leaves)):
        return ""
    each = next(10**power for power in range(10) if _size(tree) <= MOST_DOTS * 10**power)
    if any(_size(leaf) and not round(_size(leaf) / each) for leaf in leaves if leaf.marked):
        return ""
    across = 20 if _size(tree) <= 200 * each else 40 if _size(tree) <= 1000 * each else 50
    parts, y, step = [], 0.0, WIDTH / across
    for group in tree.branches:
        for line in wrapped(group.label, WIDTH):
            parts.append(words_at(1, (y := y + _LINE) - 3, line, "start", 'font-weight="600"'))
        at = 0
        for leaf in group.branches:
            count = round(_size(leaf) / each)
            spots = (divmod(n, across) for n in range(at, at + count))
            path = "".join(
                f"M{(c + 0.5) * step:.1f} {y + 3 + (r + 0.5) * step:.1f}h0" for r, c in spots
            )
            parts.append(_dots(path, step, leaf.marked))
            at += count
        y += ceil(at / across) * step + 10
    for leaf in tree.branches[0].branches:
        parts.append(_dots(f"M6 {y + 9:.1f}h0", 11, leaf.marked))
        for line in wrapped(leaf.name, WIDTH - 18):
            parts.append(words_at(18, (y := y + _LINE) - 3, line, "start"))
    if each > 1:
        note = f"Each dot stands for about {each:,}."
        parts.append(words_at(1, (y := y + _LINE) - 1, note, "start", f'fill="{FAINT}"'))
    return svg(WIDTH, y + 4, parts)


def _size(node: Tree) -> int:
    return int(node.count.replace(",", ""))


def _dots(path: str, step: float, is_marked: bool) -> str:
    """Those that fit the data differ in size too, for eyes that miss the colour."""
    size, colour, opacity = (0.86, ACCENT, 1) if is_marked else (0.5, FAINT, 0.55)
    return (
        f'<path d="{path}" stroke="{colour}" stroke-width="{size * step:.1f}" '
        f'opacity="{opacity}" stroke-linecap="round"/>'
    )
