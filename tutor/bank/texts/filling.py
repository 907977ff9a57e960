"""A parsed text with its values and images filled in."""

from collections.abc import Callable, Container, Iterable, Iterator

from tutor.bank.texts.formulas import filled_formula
from tutor.bank.texts.pieces import TextPiece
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


class Filler:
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
