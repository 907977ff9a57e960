"""What the tutor says, as data. The terminal and the pages each decide how it looks."""

from dataclasses import dataclass
from typing import Literal

from tutor.english import joined

Tone = Literal["plain", "heading", "ask", "answer", "good", "close", "bad", "hint", "aside"]
HIDDEN = "?"
GAP = "…"  # stands for what is left out of a long table or sum


@dataclass(frozen=True)
class Say:
    """Prose."""

    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Equation:
    """`P(sick | positive) = 0.0049 ÷ 0.05465 ≈ 0.08966`: equal sides, and then the value."""

    sides: tuple[str, ...]
    result: str = ""  # with its own sign, `=` or `≈`

    @property
    def text(self) -> str:
        return joined(" = ".join(self.sides), self.result)


@dataclass(frozen=True)
class Table:
    """The first cell of each row names it."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footer: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tree:
    """One node, with all that branches from it."""

    label: str
    branches: tuple["Tree", ...] = ()
    marked: bool = False  # on a path that fits the data


@dataclass(frozen=True)
class Bar:
    """One of `Bars`."""

    label: str
    share: float | None  # of the full width; None while it is hidden
    text: str


@dataclass(frozen=True)
class Bars:
    """Groups of bars on one scale, each under its own title."""

    groups: tuple[tuple[str, tuple[Bar, ...]], ...]


@dataclass(frozen=True)
class Plot:
    """Heights from 0 to 1, evenly spaced between the two ends of an axis."""

    heights: tuple[float, ...]
    start: str
    end: str


Drawing = Table | Tree | Bars | Plot


@dataclass(frozen=True)
class Picture:
    """A drawing, and the same content in sentences for those who cannot see it."""

    title: str
    drawing: Drawing
    sentences: str


Message = Say | Equation | Table | Picture


def spoken(sentences: list[str]) -> str:
    """For `Picture.sentences`."""
    return " ".join(sentences).replace(f" {HIDDEN}", " (hidden)")
