"""What the tutor says, as data. The terminal and the pages each decide how it looks.

Any text here may be an author's `Rich` text, which brings its emphasis, maths, images and tables.
"""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Literal

from tutor.english import joined
from tutor.frozen import by_value
from tutor.rich import chained

Tone = Literal["plain", "heading", "ask", "answer", "good", "close", "bad", "hint", "aside"]
Wanted = Literal[
    "number",
    "choice",
    "selection",
    "table",
    "interval",
    "distribution",
    "named",
    "formula",
    "yes-no",
    "text",
]
# Counts up through a long job, as `range` does. It may stop early, if the reader asks.
Meter = Callable[[int], Iterable[int]]
HIDDEN = "?"
GAP = "…"  # stands for what is left out of a long table or sum


@by_value
class Say:
    """Prose."""

    text: str
    tone: Tone = "plain"


@by_value
class Ask:
    """A prompt, with what a page needs to make buttons and cells for its answer."""

    text: str
    kind: Wanted = "number"
    choices: tuple[str, ...] = ()  # lettered from (a)
    blanks: tuple[tuple[str, str], ...] = ()  # each one's column and row, in the order typed

    @property
    def prose(self) -> list[Say]:
        return [Say(self.text, "ask"), *choice_list(self.choices)]


@by_value
class CommandList:
    """Things that can be typed."""

    entries: tuple[tuple[str, str, str], ...]  # a name, what follows it if anything, and its help

    @property
    def prose(self) -> list[Say]:
        rows = [(joined(name, argument), about) for name, argument, about in self.entries]
        width = max(len(usage) for usage, _ in rows)
        return [Say("\n".join(f"  {usage:{width}}  {about}" for usage, about in rows))]


@by_value
class Equation:
    """`P(sick | positive) = 0.0049 ÷ 0.05465 ≈ 0.08966`: equal sides, and then the value."""

    sides: tuple[str, ...]
    result: str = ""  # with its own sign, `=` or `≈`

    @property
    def text(self) -> str:
        return joined(" = ".join(self.sides), self.result)


@by_value
class TextTable:
    """The first cell of each row names it."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footer: tuple[str, ...] = ()


@by_value
class Tree:
    """One node, with all that branches from it."""

    name: str
    branches: tuple["Tree", ...] = ()
    marked: bool = False  # on a path that fits the data
    chance: str = ""  # of the branch that leads here
    path: str = ""  # the product of the chances from the root
    count: str = ""  # in a tree of people, such as `1,000`

    @property
    def label(self) -> str:
        chance = f": {self.chance}" if self.chance else ""
        path = f"  (path {self.path})" if self.path else ""
        return f"{joined(self.count, self.name)}{chance}{path}"


@by_value
class Bar:
    """One of `Bars`."""

    label: str
    share: float | None  # of the full width; None while it is hidden
    text: str


@by_value
class Bars:
    """Groups of bars on one scale, each under its own title."""

    groups: tuple[tuple[str, tuple[Bar, ...]], ...]


@by_value
class Plot:
    """Heights from 0 to 1, evenly spaced between the two ends of an axis."""

    heights: tuple[float, ...]
    start: str
    end: str


@by_value
class Curves:
    """Named curves over one axis. A place on the axis is a share of its length, from 0 to 1.

    Each curve has a height at the middle of each of the same equal slices, all on one scale.
    """

    series: tuple[tuple[str, tuple[float, ...]], ...]  # the last is the one that is asked about
    axis: str
    ticks: tuple[tuple[float, str], ...]
    shaded: tuple[tuple[float, float], ...] = ()  # stretches under the last curve
    shading: str = ""  # what those stand for
    is_discrete: bool = False  # then each slice is a bar


@by_value
class Vertex:
    """A variable in a `Graph`, with an arrow from each of its parents."""

    name: str
    parents: tuple[str, ...] = ()
    state: Literal["open", "observed", "asked"] = "open"
    note: str = ""


@by_value
class Graph:
    """Each variable comes after its parents."""

    vertices: tuple[Vertex, ...]


CellMark = Literal["fits", "given", "out"]


@by_value
class OutcomeGrid:
    """A cell for each pair of values of two variables, with its mark and any text."""

    down: str
    across: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[tuple[CellMark, str], ...], ...]
    legend: tuple[tuple[CellMark, str], ...]


Drawing = TextTable | Tree | Bars | Plot | Curves | Graph | OutcomeGrid


@by_value
class Picture:
    """A drawing, and the same content in sentences for those who cannot see it."""

    title: str
    drawing: Drawing
    sentences: str


Message = Say | Ask | CommandList | Equation | TextTable | Picture


def lettered(index: int, choice: str = "") -> str:
    """`(b) No`, or the letter alone."""
    return joined(f"({ascii_lowercase[index]})", choice)


def lettered_among(indices: Iterable[int], choices: Sequence[str], between: str = "; ") -> str:
    return chained((lettered(i, choices[i]) for i in indices), between) or "none"


def choice_list(choices: Sequence[str]) -> list[Say]:
    lines = ["  " + lettered(i, choice) for i, choice in enumerate(choices)]
    return [Say(chained(lines, "\n"))] if lines else []


def spoken(sentences: list[str]) -> str:
    """For `Picture.sentences`."""
    return " ".join(sentences).replace(f" {HIDDEN}", " (hidden)")
