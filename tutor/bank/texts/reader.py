"""From the text that an author wrote to the text that a student sees.

Most text has no markup, and never meets a parser. The rest is parsed once, and a checked bank keeps
the result, so that a launch imports no parser either way.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.bank.placeholders import fill, paragraphs, placeholders
from tutor.bank.problems import Place, Problem
from tutor.bank.values import Values
from tutor.effort import spend
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Node
from tutor.rich import (
    Image,
)

if TYPE_CHECKING:
    from tutor.bank.texts.pieces import TextPiece

_MAY_BE_MARKUP = re.compile(
    r"[$`]|\\[(\[*_]|\\[A-Za-z]+\{|\]\(|<(?:http|mailto)|(?<![\w)}])[*_]\S|-:? *\||\| *:?-"
)


class MissingImage(TutorError):
    """Its description can stand in for it."""


class TextReader:
    """For the texts of one file."""

    def __init__(
        self,
        folders: tuple[Path, Path] | None = None,  # the file's, and its bank's
        parsed: dict[str, list[TextPiece] | None] | None = None,
        images: Mapping[str, Image] = {},  # by their names as written, where there is no folder
        has_markup: bool = True,
    ) -> None:
        self.folders, self.parsed = folders, parsed or {}
        self.images, self._has_markup = dict(images), has_markup

    def filled(self, text: str, values: Values, scope: Scope, may_round: bool = False) -> str:
        spend(10 + len(text) / 2)
        if (pieces := self._pieces(text, True)) is None:
            return fill(text, values, scope, may_round)
        return self._text(pieces, lambda p: fill(p, values, scope, may_round), values.by_name)

    def fixed(self, text: str) -> str:
        """For a lesson or a definition, which has no placeholders."""
        if (pieces := self._pieces(text, False)) is None:
            return paragraphs(text)
        return self._text(pieces, str, ())

    def shown_by(self, text: str) -> list[Node]:
        """What its placeholders ask for."""
        if (pieces := self._pieces(text, True)) is None:
            return placeholders(text)
        sources = [piece[1] for piece in _within(pieces, "value")]
        sources += (value for piece in _within(pieces, "maths") for value in piece[1]["values"])
        return [node for source in sources for node in placeholders(source)]

    def image_names(self, text: str, has_values: bool = True) -> list[str]:
        if "![" not in text:
            return []
        with suppress(TutorError):  # building its question says why
            return [piece[2] for piece in _within(self._pieces(text, has_values) or [], "image")]
        return []

    def image_problems(self, place: Place, text: str, has_values: bool = True) -> Iterator[Problem]:
        for written in self.image_names(text, has_values):
            try:
                self.image(written)
            except TutorError as error:
                yield Problem(place, str(error), warning=isinstance(error, MissingImage))

    def image(self, written: str) -> Image:
        """Raises `TutorError` if it cannot be shown."""
        if written not in self.images:
            from tutor.bank.texts.images import read_image

            if not (image := self.folders and read_image(written, *self.folders)):
                raise MissingImage(
                    f"the image {written} cannot be read, so only its description is shown; put it "
                    "beside this file, or mend its name"
                )
            self.images[written] = image
        return self.images[written]

    def _text(
        self, pieces: list[TextPiece], value: Callable[[str], str], names: Container[str]
    ) -> str:
        from tutor.bank.texts.filling import Filler  # 3 ms, which plain text need not pay

        return Filler(value, names, self._image).text(pieces)

    def _image(self, written: str, description: str) -> Image:
        description = description or written
        shown = Image(f"[image: {description}]", description)
        with suppress(TutorError):  # `check` says why
            return self.image(written)._replace(text=shown.text, description=description)
        return shown

    def _pieces(self, text: str, has_values: bool) -> list[TextPiece] | None:
        if not (self._has_markup and may_be_markup(text)):
            return None
        spend(5 * len(text) + 100 * (text.count("$") + text.count("\\")))
        if (key := f"{has_values:d}{text}") not in self.parsed:
            from tutor.bank.texts.markdown import parse_text  # 37 ms

            self.parsed[key] = parse_text(text, has_values)
        return self.parsed[key]


def may_be_markup(text: str) -> bool:
    return _MAY_BE_MARKUP.search(text) is not None


def _within(pieces: Iterable[TextPiece], kind: str) -> Iterator[TextPiece]:
    for piece in (piece for piece in pieces if not isinstance(piece, str)):
        if piece[0] == kind:
            yield piece
        if piece[0] == "table":
            yield from _within((p for row in piece[1] for cell in row for p in cell), kind)
        elif piece[0] not in ("value", "maths"):
            yield from _within([*piece[1], *(piece[2] if piece[0] == "link" else ())], kind)
