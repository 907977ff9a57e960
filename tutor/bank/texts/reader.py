"""From the text that an author wrote to the text that a student sees.

Most text has no markup, and never meets a parser. The rest is parsed once, and a checked bank keeps
the result, so that a launch imports no parser either way.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from tutor.bank.placeholders import fill, paragraphs, placeholders
from tutor.bank.problems import Place, Problem
from tutor.bank.texts.images import MissingImage, read_image
from tutor.bank.texts.pieces import TextPiece
from tutor.bank.values import Values
from tutor.errors import TutorError
from tutor.notation.queries import Scope
from tutor.notation.syntax import Node
from tutor.rich import (
    LINK_SCHEMES,
    AuthorsTable,
    Image,
    Phrase,
    Run,
    Style,
    from_runs,
    stands_alone,
)

_MAY_BE_MARKUP = re.compile(
    r"[$`]|\\[(\[*_]|\\[A-Za-z]+\{|\]\(|<(?:http|mailto)|(?<![\w)}])[*_]\S|-:? *\||\| *:?-"
)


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
        self._images, self._has_markup = dict(images), has_markup

    def filled(self, text: str, values: Values, scope: Scope, may_round: bool = False) -> str:
        if (pieces := self._pieces(text, True)) is None:
            return fill(text, values, scope, may_round)
        filler = _Filler(lambda p: fill(p, values, scope, may_round), values.by_name, self._image)
        return filler.text(pieces)

    def fixed(self, text: str) -> str:
        """For a lesson or a definition, which has no placeholders."""
        if (pieces := self._pieces(text, False)) is None:
            return paragraphs(text)
        return _Filler(str, (), self._image).text(pieces)

    def shown_by(self, text: str) -> list[Node]:
        """What its placeholders ask for."""
        if (pieces := self._pieces(text, True)) is None:
            return placeholders(text)
        sources = [piece[1] for piece in _within(pieces, "value")]
        sources += (value for piece in _within(pieces, "maths") for value in piece[1]["values"])
        return [node for source in sources for node in placeholders(source)]

    def image_names(self, text: str, has_values: bool = True) -> list[str]:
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
        if written not in self._images:
            if self.folders is None:
                raise MissingImage(f"the image {written} is not here")
            self._images[written] = read_image(written, *self.folders)
        return self._images[written]

    def _image(self, written: str, description: str) -> Image:
        description = description or written
        shown = Image(f"[image: {description}]", description)
        with suppress(TutorError):  # `check` says why
            return self.image(written)._replace(text=shown.text, description=description)
        return shown

    def _pieces(self, text: str, has_values: bool) -> list[TextPiece] | None:
        if not (self._has_markup and may_be_markup(text)):
            return None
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


class _Filler:
    def __init__(
        self, value: Callable[[str], str], names: Container[str], image: Callable[[str, str], Image]
    ) -> None:
        self.value, self.names, self.image = value, names, image

    def text(self, pieces: Iterable[TextPiece]) -> str:
        """A table or a displayed formula gets lines of its own."""
        runs: list[Run] = []
        for run in self._runs(pieces):
            if runs and (stands_alone(run) or stands_alone(runs[-1])):
                if isinstance(run, Phrase) and not (run := _opening_a_line(run)).text:
                    continue
                if isinstance(last := runs[-1], Phrase):
                    runs[-1] = last._replace(text=last.text.rstrip(" "))
                if "\n" not in runs[-1].text[-1:] + run.text[:1]:
                    runs.append(Phrase("\n"))
            runs.append(run)
        return from_runs(runs)

    def _runs(
        self, pieces: Iterable[TextPiece], styles: tuple[Style, ...] = (), link: str = ""
    ) -> Iterator[Run]:
        for piece in pieces:
            match piece:
                case str():
                    yield Phrase(piece, styles, link)
                case ["value", placeholder]:
                    yield Phrase(self.value(placeholder), styles, link)
                case ["maths", formula, is_display]:
                    from tutor.bank.texts.formulas import filled_formula

                    yield filled_formula(formula, is_display, self.value, self.names)
                case ["image", description, written]:
                    yield self.image(written, str(self.text(description)))
                case ["link", label, address]:
                    yield from self._link(label, str(self.text(address)), styles)
                case ["table", rows, alignments]:
                    cells = tuple(tuple(map(self.text, row)) for row in rows)
                    yield AuthorsTable(_laid_out(cells), cells, tuple(alignments))
                case [style, inner]:
                    yield from self._runs(inner, (*styles, style), link)

    def _link(
        self, label: list[TextPiece], address: str, styles: tuple[Style, ...]
    ) -> Iterator[Run]:
        """Only a web address can be followed from a paper or an LMS."""
        link = address if address.lower().startswith(LINK_SCHEMES) else ""
        runs = list(self._runs(label, styles, link)) or [Phrase(address, styles, link)]
        yield from runs
        if from_runs(runs) != address:
            is_followed = link and any(isinstance(run, Phrase) for run in runs)
            yield Phrase(f" ({address})", ("address",) if is_followed else ())


def _opening_a_line(words: Phrase) -> Phrase:
    return words._replace(text=words.text.lstrip(" "))


def _laid_out(rows: tuple[tuple[str, ...], ...]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(f"  {'   '.join(map(str.ljust, row, widths))}".rstrip() for row in rows)
