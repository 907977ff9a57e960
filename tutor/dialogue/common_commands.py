"""The commands that are the same in every mode that has them."""

from collections.abc import Callable
from functools import partial

from tutor.dialogue import phrasings
from tutor.dialogue.chat import Chat
from tutor.dialogue.commands import Action, Command, Taking, listing
from tutor.messages import Message, Say
from tutor.notation.display import equals
from tutor.notation.typed import Unreadable, read_number
from tutor.teaching.pictures.catalogue import PICTURES


def calculate(text: str) -> list[Message]:
    if not text:
        return [Say("Type a sum after it, such as `calc 0.3 * 0.2 + 0.1`.")]
    try:
        x = read_number(text, "number").value
    except Unreadable as error:
        return [Say(str(error))]
    return [Say(f"{text} {equals(x)}")]


CALC = Command("calc", Taking("SUM", calculate), "arithmetic, at no cost", "calculate, compute")


def help_command(chat: Chat, opening: str, *closing: Message) -> Command:
    def handler() -> list[Message]:
        return [Say(opening), listing(chat.commands()), *closing]

    return Command("help", handler, "this list", "?, commands, what can i do, what can i type")


def repeat_command(show: Action, about: str = "the question again") -> Command:
    return Command("repeat", show, about, "again, question, what was the question, story")


def quit_command(leave: Action) -> Command:
    return Command("quit", leave, "leave", phrasings.QUIT)


def picture_commands(draw: Callable[[str], list[Message]]) -> list[Command]:
    others = phrasings.EACH_PICTURE
    return [
        Command(name, partial(draw, name), f"picture: {kind.about}", others.get(name, ""))
        for name, kind in PICTURES.items()
    ]
