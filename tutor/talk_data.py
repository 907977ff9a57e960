"""The wordings in `question_bank/talk`, which serve every bank."""

import re
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).resolve().parents[1] / "question_bank" / "talk"
_SIGNS = {"'": "['’]?", "_": " ", "-": "[- ]?", "*": r"\w*", "#": r"\d+", "…": "[a-z' ]+"}


@cache
def talk_data(name: str) -> dict[str, Any]:
    import tomllib  # here, since it would add 8 ms to every launch

    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def entries_in(text: str) -> list[str]:
    return [entry for piece in re.split(r"[;\n]", text) if (entry := piece.strip())]


@cache  # a line of talk asks for several, which took a tenth of its reply
def any_wording(text: str) -> str:
    """A pattern for these entries, the longest first. hesitation.toml explains their shorthand."""
    entries = sorted(entries_in(text), key=lambda entry: -len(entry.split()))
    return f"(?:{'|'.join(map(_wording, entries))})"


def _wording(entry: str) -> str:
    pattern, gap = "", ""
    for word in entry.split():
        ways = sorted(word.strip("[]").split("/"), key=len, reverse=True)
        either = f"(?:{'|'.join(map(_spelling, ways))})"
        if not word.startswith("["):
            pattern, gap = pattern + gap + either, " "
        else:
            pattern += f"(?: {either})?" if gap else f"(?:{either} )?"
    return pattern


def _spelling(word: str) -> str:
    if len(word) == 1 and word not in "#…":
        return re.escape(word)
    if word.endswith("~"):
        return "".join(f"{letter}+" for letter in word[:-1])
    return "".join(_SIGNS.get(char) or re.escape(char) for char in word)
