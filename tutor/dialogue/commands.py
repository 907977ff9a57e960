"""A chat command, and which one in a table a line asks for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.errors import nearest
from tutor.messages import CommandList, Message
from tutor.notation.typed import folded

Action = Callable[[], list[Message]]


class Taking(NamedTuple):
    """The handler of a command that takes the rest of its line."""

    argument: str  # as `help` shows it
    handler: Callable[[str], list[Message]]
    fits: Callable[[str], object] = bool  # a line whose rest does not is taken as talk


class Command(NamedTuple):
    name: str
    handler: Action | Taking
    help: str = ""  # with none, it is left out of `help`
    phrases: str = ""  # unmistakable ways to say it, between commas; the rest are data
    refused: bool = False  # known only in order to say no, so it is never suggested

    @property
    def argument(self) -> str:
        return self.handler.argument if isinstance(self.handler, Taking) else ""

    @property
    def wordings(self) -> list[str]:
        return [self.name, *filter(None, self.phrases.split(", "))]


class Request(NamedTuple):
    command: Command
    argument: str = ""

    def carry_out(self) -> list[Message]:
        handler = self.command.handler
        return handler.handler(self.argument) if isinstance(handler, Taking) else handler()


def recognise(line: str, commands: Sequence[Command]) -> Request | None:
    """With or without a slash, and in any case.

    A command's name beats another's phrase; otherwise the first in the table wins.
    """
    raw = line.strip().removeprefix("/").strip()
    text = folded(raw).replace("'", "")
    text = text.rstrip("?!. ") or text
    named = [command for command in commands if command.name == text]
    if found := named or [command for command in commands if text in command.wordings]:
        return Request(found[0])
    for command in commands:
        if not isinstance(taking := command.handler, Taking):
            continue
        for phrase in command.wordings:
            match = re.fullmatch(rf"{re.escape(phrase)}(?:[\s:]+|(?=[\d(.]))(.+)", raw, re.I | re.S)
            if match and taking.fits(match[1].strip()):
                return Request(command, match[1].strip())
    return None


def misspelt(line: str, commands: Sequence[Command]) -> str | None:
    """The reply to a line that looks like a command with a slip in it."""
    word, *rest = line.strip().removeprefix("/").split() or [""]
    names = [c.name for c in commands if not c.refused and (c.argument or not rest)]
    if word.isalpha() and (meant := nearest(word, names, cutoff=0.7)) and meant != word.lower():
        return f"Did you mean `{meant}`?"
    return "I don't know that command. `help` lists them." if line.strip().startswith("/") else None


def listing(commands: Sequence[Command]) -> CommandList:
    return CommandList(tuple((c.name, c.argument, c.help) for c in commands if c.help))
