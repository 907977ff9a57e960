"""What inline SVG is made of. A page may set each colour, and one that does not gets print's."""

from collections.abc import Iterable
from html import escape
from textwrap import wrap

from tutor.characters import controls_spelt_out

INK, PAPER = "currentColor", "var(--card, #fff)"
FAINT, ACCENT = "var(--soft, #57606a)", "var(--drawn, #2f5590)"
TINT, WARM = "var(--shade, #b9cbe6)", "var(--warm, #a85a00)"
LETTER = 7.4  # about the width of one, in pixels
Point = tuple[float, float]


def svg(width: float, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" font-size="13" '
        f'fill="{INK}" style="max-width:100%;height:auto;--width:{width:.0f}px" '
        f'aria-hidden="true">{"".join(parts)}</svg>'
    )


def words_at(x: float, y: float, words: str, anchor: str = "middle", style: str = "") -> str:
    safe = escape(controls_spelt_out(words))
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{safe}</text>'


def wrapped(words: str, width: float) -> list[str]:
    """SVG breaks no lines by itself."""
    return wrap(controls_spelt_out(words), int(width / LETTER)) or [""]


def box(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {style}/>'


def through(points: Iterable[Point], style: str, fill: str = "none") -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{listed}" fill="{fill}" {style}/>'
