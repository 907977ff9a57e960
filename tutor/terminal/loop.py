"""The loop that runs a conversation."""

import gc
import sys
from collections.abc import Callable

from tutor.dialogue.chat import Chat
from tutor.long_jobs import long_job
from tutor.messages import Message, Meter
from tutor.terminal.layout import printable
from tutor.terminal.meter import until_interrupted
from tutor.terminal.screen import is_capable, is_terminal, show, show_by_screens

ReadLine = Callable[[], str]  # raises EOFError at the end


def run_chat(chat: Chat, plain: bool = False, lessons: bool = False) -> None:
    """Without `lessons`, the opening and the close never wait, and no typed line is dropped."""
    waiting: list[str] = []  # typed between the screens of a reply

    def put_up(messages: list[Message], plain: bool) -> None:
        if lessons or not (chat.done or messages is opening):
            waiting.extend(show_by_screens(messages, plain, keeps_typing=not lessons))
        else:
            show(messages, plain)

    with long_job("Working"):
        opening = chat.start()
    is_attended = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    meter: Meter = until_interrupted if is_attended else range
    try:
        # The question goes up before the line editor is loaded; the terminal keeps what is typed.
        put_up(opening, plain)
        editor = None if plain or chat.done else _editor(chat)
        while not chat.done:
            if is_attended:
                chat.prepare()
                gc.collect(1)  # now, or a reply would sometimes wait 20 ms for it
            if waiting:
                print(f"> {printable(line := waiting.pop(0))}")
            else:
                line = editor() if editor else _read_plain()
            with long_job("Working"):
                reply = chat.hear(line, meter)
            put_up(reply, plain or (is_capable() and not editor))
    except (EOFError, KeyboardInterrupt):
        show([] if chat.done else chat.leave(), plain)


def _editor(chat: Chat) -> ReadLine | None:
    if not (is_terminal(sys.stdin) and is_capable()):
        return None
    from tutor.terminal.editor import line_editor

    try:
        return line_editor(chat)
    except Exception:  # each console that prompt_toolkit cannot drive has its own error
        return None


def _read_plain() -> str:
    typing = is_terminal(sys.stdin)
    if typing:
        print("> ", end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        if typing:
            print()
        raise EOFError
    line = line.rstrip("\r\n").removeprefix("\ufeff")
    if not typing:  # so that the output reads as a transcript
        print(f"> {printable(line[:400])}")
    return line
