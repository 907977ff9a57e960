"""An author's emphasis, in a terminal's bold and italics."""

from collections.abc import Iterator
from itertools import groupby

from tutor.rich import Image, Phrase, Rich, Style, from_runs, runs_of
from tutor.terminal.layout import printable

_CODES: dict[Style, str] = {"strong": "1", "emphasis": "3"}


def with_image_files(text: str) -> str:
    """A terminal cannot draw an image, so it says where to open it."""
    if not isinstance(text, Rich):
        return text
    return from_runs(
        run._replace(text=f"{run.text} ({run.file})")
        if isinstance(run, Image) and run.file
        else run
        for run in text.runs
    )


def styled(lines: list[str], text: str, colour: str) -> list[str]:
    """`lines` are `text` wrapped, which moves its spaces and keeps all else in order."""
    codes = _code_of_each_character(text)
    result = []
    for line in lines:
        marked = [(None if char.isspace() else next(codes, ""), char) for char in line]
        out, now = "", ""
        for code, group in groupby(marked, lambda pair: pair[0]):
            if code is not None and code != now:
                out += f"\x1b[{';'.join(filter(None, ['0', colour, now := code]))}m"
            out += "".join(char for _, char in group)
        result.append(f"{out}\x1b[0m" if now else out)
    return result


def _code_of_each_character(text: str) -> Iterator[str]:
    for run in runs_of(text):
        styles = run.styles if isinstance(run, Phrase) else ()
        code = ";".join(_CODES[style] for style in styles if style in _CODES)
        yield from (code for char in printable(run.text) if not char.isspace())
