"""Standard output: how it should look, and writing to it in any encoding."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TextIO

from tutor.messages import Message
from tutor.terminal.paging import screens
from tutor.terminal.render import Look, render

if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
READABLE_WIDTH = 88
PROMPT_ROWS = 3  # a blank line, the prompt and the bottom bar
FEWEST_ROWS = 8  # in a smaller terminal, paging is more trouble than scrolling
_TURNING = ("", "more", "ok", "okay", "next", "continue", "enter", "go on")
_SPELLINGS = {"×": "x", "÷": "/", "−": "-", "–": "-", "—": "-", "≈": "~", "…": "...", "·": "|"}
_SPELLINGS |= {"∩": "and", "∪": "or", "ᶜ": "^c", "≥": ">=", "≤": "<=", "≠": "!=", "±": "+/-"}
_SPELLINGS |= {"’": "'", "‘": "'", "“": '"', "”": '"', "→": "->", "›": ">", "•": "*"}
_SPELLINGS |= {"√": "sqrt", "∑": "sum", "∏": "product", "∞": "inf", "¬": "not ", "′": "'"}
_SPELLINGS |= {"∫": "integral", "Φ": "Phi"}
_SPELLINGS |= {"\u0302": "-hat", "\u0304": "-bar", "\u0303": "-tilde"}


def prepare_streams() -> None:
    """No character, typed or printed, should stop the program."""
    codecs.register_error("spell", _spelt_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A pipe or a file carries UTF-8 whatever the system's code page, which reads the rest.
        codecs.register_error("local", partial(_decoded_as, sys.stdin.encoding))
        encoding = sys.stdin.encoding if is_terminal(sys.stdin) else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="local")


def is_terminal(stream: TextIO | None) -> bool:
    with suppress(OSError, ValueError):  # IDLE claims to be one, but has no file number
        return stream is not None and os.isatty(stream.fileno()) and _is_console(stream)
    return False


def _is_console(stream: TextIO) -> bool:
    """Windows takes any device for a terminal, NUL included."""
    if sys.platform == "win32":
        console = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(console, byref(wintypes.DWORD())))
    return True


def is_capable() -> bool:
    unicode = (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf")
    return unicode and is_screen(sys.stdout)


def is_screen(stream: TextIO | None) -> bool:
    return is_terminal(stream) and os.environ.get("TERM") not in ("dumb", "unknown")


def look(plain: bool = False) -> Look:
    columns = os.environ.get("COLUMNS", "")
    width = int(columns) if columns.isdecimal() else None
    if is_terminal(sys.stdout):
        width = os.get_terminal_size(sys.stdout.fileno()).columns or width or 80
    sketches, plain = not plain and is_screen(sys.stdout), plain or not is_capable()
    width = width and max(min(width, READABLE_WIDTH), 20)
    colour = not plain and not os.environ.get("NO_COLOR") and _allow_escape_codes()
    return Look(width or None, plain, colour, sketches)


def _allow_escape_codes() -> bool:
    """A Windows console prints them as they are unless it is asked, and an old one refuses."""
    if sys.platform == "win32":
        console, mode = wintypes.HANDLE(get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        return bool(
            windll.kernel32.GetConsoleMode(console, byref(mode))
            and windll.kernel32.SetConsoleMode(console, mode.value | ESCAPE_CODES)
        )
    return True


def show(messages: Sequence[Message], plain: bool = False) -> None:
    if messages:
        print(render(messages, look(plain)), flush=True)


def show_by_screens(
    messages: Sequence[Message], plain: bool = False, keeps_typing: bool = False
) -> list[str]:
    """In a terminal, it waits for Enter after each. Raises `EOFError` if the reader leaves.

    It returns any sentences that were typed while it waited, which still need a reply. If it
    `keeps_typing`, any line does, and ends the wait: a script may be typing ahead.
    """
    attended = not plain and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    rows = os.get_terminal_size(sys.stdout.fileno()).lines if attended else 0
    if not messages or rows < FEWEST_ROWS:
        show(messages, plain)
        return []
    said: list[str] = []
    *earlier, last = screens(messages, look(), rows - PROMPT_ROWS)
    for page in earlier:
        print(page)
        if said and keeps_typing:
            continue
        if (line := input("-- Press Enter for more -- ").strip()).lower() in ("q", "quit", "exit"):
            raise EOFError
        if len(line.split()) > 2 or (keeps_typing and line.lower() not in _TURNING):
            said.append(line)
        if look().colour:
            print("\x1b[A\x1b[2K", end="")  # rubs that line out
    print(last, flush=True)
    return said


def _decoded_as(encoding: str, error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(encoding, "replace"), error.end


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _SPELLINGS.get(char) or bare or _named(char), error.start + 1


def _named(char: str) -> str:
    """`theta`, or `<proportional to>` for another sign of mathematics."""
    name = unicodedata.name(char, "").lower()
    if name.startswith("greek"):
        letter = name.removesuffix(" symbol").split()[-1].replace("lamda", "lambda")
        return letter.capitalize() if char.isupper() else letter
    return f"<{name}>" if unicodedata.category(char) == "Sm" else "?"
