"""A chat command, and which one in a table a line asks for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.errors import nearest
from tutor.messages import CommandList, Message
from tutor.notation.typed import folded

Action = Callable[[], list[Message]]
_POLITE = (
    r"^(?:(?:ok|okay|um+|hm+|sorry|please|pls|(?:can|could|may) (?:i (?:have|get|see)|you)"
    r"|(?:i )?(?:need|want)|give|show|tell|draw|me|a|an|the),? )+|,? (?:please|pls|thanks)$"
)


class Taking(NamedTuple):
    """The handler of a command that takes the rest of its line."""

    argument: str  # as `help` shows it
    handler: Callable[[str], list[Message]]


class Command(NamedTuple):
    name: str
    handler: Action | Taking
    help: str = ""  # with none, it is left out of `help`
    phrases: str = ""  # other ways to say it, between commas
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
    """With or without a slash, in any case, and with or without a please.

    A command's name beats another's phrase; otherwise the first in the table wins.
    """
    raw = line.strip().removeprefix("/").strip()
    text = folded(raw[:200]).replace("'", "")
    text = text.rstrip("?!. ") or text[:1]
    for said in (text, re.sub(_POLITE, "", text)):
        named = [command for command in commands if command.name == said]
        if found := named or [command for command in commands if said in command.wordings]:
            return Request(found[0])
    for command in commands:
        for phrase in command.wordings if command.argument else ():
            pattern = re.escape(phrase).replace("whats", "what['’]?s")
            if match := re.fullmatch(rf"{pattern}(?:[\s:]+|(?=[\d(.]))(.+)", raw, re.I | re.S):
                asked = re.sub(r" mean\W*$", "", match[1]) if phrase == "what does" else match[1]
                return Request(command, asked.strip())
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
