"""Text that is safe to print, measured and wrapped in screen columns."""

import re

from tutor.characters import controls_spelt_out

# Latin and Greek letters, punctuation, mathematics and the pieces of our drawings.
ONE_COLUMN_EACH = re.compile("[ -~\\xa0-\\xac®-˿Α-ωᴀ-ᶿḀ-ỿ‐-‧‰-⁞⁰-₉←-⋿─-◊]*")
_WORD = re.compile(r"(?:\b(?:P|O|BF)\([^()]{1,24}\)|\S)+")  # short notation stays on one line
_HANGING = re.compile(r" *(?:\([a-z]\) |[-*•] |\d+[.)] |\S+(?: \S+)*  +(?=\S))?")


def printable(text: str) -> str:
    """So that a file's text cannot drive the terminal."""
    return controls_spelt_out(text.replace("\t", " "))


def width_of(text: str) -> int:
    if ONE_COLUMN_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth  # its tables would add 20 ms to every launch

    return sum(max(wcswidth(line), 0) for line in text.split("\n"))


def padded(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - width_of(text))
    return space + text if right else text + space


def wrap(text: str, width: int | None) -> list[str]:
    """Later lines of a list item or an indented line hang under its text."""
    lines = []
    for paragraph in text.split("\n"):
        if width is None or width_of(paragraph) <= width:
            lines.append(paragraph)
            continue
        match = _HANGING.match(paragraph)
        lead = match[0] if match and len(match[0]) <= width // 3 else ""
        first, *rest = _filled(_WORD.findall(paragraph, len(lead)), width - len(lead)) or [""]
        lines += [lead + first, *(" " * len(lead) + line for line in rest)]
    return lines


def _filled(words: list[str], width: int) -> list[str]:
    lines: list[str] = []
    used = width
    for piece in (piece for word in words for piece in _pieces(word, width)):
        size = width_of(piece)
        if used + 1 + size <= width:
            lines[-1], used = f"{lines[-1]} {piece}", used + 1 + size
        else:
            lines.append(piece)
            used = size
    return lines


def _pieces(word: str, width: int) -> list[str]:
    """Scripts without spaces make one long word."""
    if width_of(word) <= width:
        return [word]
    step = max(1, width if width_of(word) <= len(word) else width // 2)
    return [word[i : i + step] for i in range(0, len(word), step)]
