"""An author's text with its Markdown and maths.

A `Rich` is a `str` that holds the plain reading, such as `C(n, k) θ^k`, so whatever compares,
searches or stores text needs to know nothing more. Its `runs` say how to draw it. `+` and the
functions here keep them; any other string operation leaves the plain reading. What a student types
is a bare `str`, and so is never markup.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

Style = Literal["emphasis", "strong", "code", "address"]  # the last is a link's, spelt out
Alignment = Literal["left", "center", "right"]
MathTree = list[Any]  # MathML: a tag, its attributes, and then its text or its children
LINK_SCHEMES = ("http://", "https://", "mailto:")
IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".svg": "svg+xml"}


class Phrase(NamedTuple):
    text: str
    styles: tuple[Style, ...] = ()
    link: str = ""


class Maths(NamedTuple):
    text: str
    latex: str
    tree: MathTree
    is_display: bool = False


class Image(NamedTuple):
    text: str
    description: str
    name: str = ""  # made from its content; empty if there is no such file
    content: str = ""  # in base 64
    file: str = ""  # where a reader at this machine can open it


class AuthorsTable(NamedTuple):
    text: str
    rows: tuple[tuple[str, ...], ...]  # the first is the header
    alignments: tuple[Alignment, ...]


Run = Phrase | Maths | Image | AuthorsTable


class Rich(str):
    runs: tuple[Run, ...]

    def __add__(self, other: str) -> str:
        return from_runs([*self.runs, *runs_of(other)])

    def __radd__(self, other: str) -> str:
        return from_runs([*runs_of(other), *self.runs])


def runs_of(text: str) -> tuple[Run, ...]:
    return text.runs if isinstance(text, Rich) else (Phrase(text),)


def from_runs(runs: Iterable[Run]) -> str:
    """A bare `str` if there is nothing to draw."""
    merged: list[Run] = []
    for run in (run for run in runs if run.text):
        last = merged[-1] if merged else None
        if isinstance(run, Phrase) and isinstance(last, Phrase) and run[1:] == last[1:]:
            merged[-1] = last._replace(text=last.text + run.text)
        else:
            merged.append(run)
    reading = "".join(run.text for run in merged)
    if merged in ([], [Phrase(reading)]):
        return reading
    text = Rich(reading)
    text.runs = tuple(merged)
    return text


def chained(texts: Iterable[str], between: str = "") -> str:
    """`between.join(texts)`."""
    if Rich not in map(type, texts := list(texts)):
        return between.join(texts)
    return from_runs([run for text in texts for run in (Phrase(between), *runs_of(text))][1:])


def excerpt(text: str, start: int, end: int | None = None) -> str:
    """`text[start:end]`. A formula, an image or a table that is cut becomes its plain reading."""
    if not isinstance(text, Rich):
        return text[start:end]
    kept: list[Run] = []
    at, end = 0, len(text) if end is None else end
    for run in text.runs:
        part = run.text[max(start - at, 0) : max(end - at, 0)]
        at += len(run.text)
        if isinstance(run, Phrase):
            kept.append(run._replace(text=part))
        else:
            kept.append(run if part == run.text else Phrase(part))
    return from_runs(kept)


def substituted(pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str) -> str:
    """`pattern.sub(new, text)`."""
    pieces, at = [], 0
    for match in pattern.finditer(text):
        if (replacement := new(match)) != match[0]:
            pieces += [excerpt(text, at, match.start()), replacement]
            at = match.end()
    return chained([*pieces, excerpt(text, at)])


def lines_of(text: str) -> list[str]:
    """`text.split("\\n")`, but a formula or a table stays whole."""
    lines: list[list[Run]] = [[]]
    for run in runs_of(text):
        if isinstance(run, Phrase):
            first, *rest = (run._replace(text=line) for line in run.text.split("\n"))
            lines[-1].append(first)
            lines += ([line] for line in rest)
        else:
            lines[-1].append(run)
    return list(map(from_runs, lines))


def stands_alone(run: Run) -> bool:
    return isinstance(run, AuthorsTable) or (isinstance(run, Maths) and run.is_display)


def blocks_of(text: str) -> Iterator[str | Run]:
    """Its tables and displayed formulas, and the text between them."""
    for is_alone, runs in groupby(runs_of(text), stands_alone):
        if is_alone:
            yield from runs
        elif words := trimmed(from_runs(runs)):
            yield words


def trimmed(text: str, leading: str = "\n") -> str:
    """`text.lstrip(leading).rstrip()`."""
    return excerpt(text, len(text) - len(text.lstrip(leading)), len(text.rstrip()))
