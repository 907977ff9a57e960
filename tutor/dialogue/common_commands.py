"""The commands that are the same in every mode that has them."""

import re

from tutor.dialogue.chat import Chat
from tutor.dialogue.commands import Action, Command, Taking, listing
from tutor.messages import Message, Say
from tutor.notation.display import equals
from tutor.notation.typed import Unreadable, read_number


def calculate(text: str) -> list[Message]:
    if not text:
        return [Say("Type a sum after it, such as `calc 0.3 * 0.2 + 0.1`.")]
    try:
        x = read_number(re.sub(r"(?<=[\d%]) of (?=[\d.])", " * ", text), "number").value
    except Unreadable as error:
        return [Say(str(error))]
    return [Say(f"{text} {equals(x)}")]


def is_arithmetic(text: str) -> bool:
    return bool(re.match(r"[-+(.\d]|\w+\(", text))


def calculate_in(line: str) -> list[Message]:
    """The sum at the end of a line such as `can you work out 0.3 * 0.2?`."""
    found = re.search(r"[(.]*\d.*[\d%)]", line)
    return calculate(found[0] if found else "")


_SUM = Taking("SUM", calculate, lambda text: re.search(r"[\d(¼-¾⅐-⅞π]", text))
CALC = Command("calc", _SUM, "arithmetic, at no cost", "calculate, compute")
SKIPPING = "pass, skip it, skip this, skip this one, next"
GIVING_UP = "give up, i give up, solve, reveal"
LEAVING = "exit, bye, goodbye, :q, i quit"


def help_command(chat: Chat, opening: str, *closing: Message) -> Command:
    def handler() -> list[Message]:
        return [Say(opening), listing(chat.commands()), *closing]

    return Command("help", handler, "this list", "?")


def repeat_command(show: Action, about: str = "the question again") -> Command:
    return Command("repeat", show, about, "again, question, story")


def quit_command(leave: Action) -> Command:
    return Command("quit", leave, "leave", LEAVING)
