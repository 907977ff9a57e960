"""What to do about a line that is neither an answer nor a command as documented."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from tutor.dialogue.chat import Chat
from tutor.dialogue.commands import Command, Request, misspelt
from tutor.dialogue.understanding.intents import SURE, Guess, listener, talk_data
from tutor.english import joined, listed
from tutor.messages import Message, Say

_HELPLESS = ("drill", "paper", "mock")
_FALLS_BACK_ON = {"mock": "paper", "own": "explore"}
_SURE_OF_HELP = 0.45  # help costs "unaided", so it takes more to give it unasked
_SURE_AMONG_NAMES = 0.6
_CLEARLY = 0.7


@cache
def _replies() -> dict[str, Any]:
    return talk_data("replies")


def agreement(line: str) -> bool | None:
    """Yes, no or neither, to a question of the tutor's. Only a plain yes is a yes."""
    for intent, score in listener().guesses(line)[:1]:
        if intent in ("yes", "okay") and score == 1 and "?" not in line and line.strip(". "):
            return True
        if intent in ("no", "decline") and score >= SURE:
            return False
    return None


def respond(chat: Chat, line: str) -> list[Message]:
    focus, guesses = chat.focus(), listener().guesses(line)
    best = guesses[0] if guesses else Guess("", 0)
    if focus.wants_name() and not (best.score >= _SURE_AMONG_NAMES and listener().is_talk(line)):
        return chat.answer(line)
    is_noise = not guesses or (best.score < SURE and len(line.split()) == 1)
    if _is_bungled_answer(line, best) or (is_noise and focus.takes_every_line()):
        return chat.answer(line)
    if best.score < (_SURE_OF_HELP if best.intent in ("hint", "steps", "setup") else SURE):
        return focus.after_talk(_unsure(chat, line, guesses))
    return _act(chat, best.intent, line)


def _is_bungled_answer(line: str, best: Guess) -> bool:
    """The reader of answers has the better reply to `0.3 or 0.4` and to `P(A | B)`."""
    numbers, words = re.findall(r"[\d.]*\d|\w\(", line), re.findall(r"[^\W\d]{2,}", line)
    if not words and re.search(r"\w", line):
        return bool(numbers) or best.score < 1
    is_mostly_words = len(words) >= 3 * len(numbers) and best.score >= SURE
    return bool(numbers) and not is_mostly_words and best.score < _CLEARLY


def _act(chat: Chat, intent: str, line: str) -> list[Message]:
    focus, entry = chat.focus(), _replies().get(intent, {})
    if (reply := focus.reply_to(intent, line)) is not None:
        return reply
    if command := _command(chat.commands(), intent):
        if intent in focus.costly() and not command.refused:
            return focus.after_talk(_confirm(focus, command))
        return Request(command).carry_out()
    if entry.get("teaches") and focus.mode in _HELPLESS:
        return _act(chat, "hint", line)
    said = _for_mode(entry, focus.mode) or _for_mode(_replies()["absent"], focus.mode)
    if isinstance(said, dict):
        return _act(chat, said["as"], line)
    if entry.get("teaches"):
        focus.note_teaching()
    return focus.after_talk([Say(said.format(name=intent, onward=focus.onward()).strip())])


def _for_mode(entry: dict[str, Any], mode: str) -> Any:
    return entry.get(mode) or entry.get(_FALLS_BACK_ON.get(mode, "")) or entry.get("any")


def _command(commands: Sequence[Command], name: str) -> Command | None:
    return next((command for command in commands if command.name == name), None)


def _confirm(focus: Chat, command: Command) -> list[Message]:
    focus.pending = command.name
    what = f" ({command.help})" if command.help else ""
    return [Say(f"Did you mean `{command.name}`?{what} Type `yes` if so, or just carry on.")]


def _unsure(chat: Chat, line: str, guesses: Sequence[Guess]) -> list[Message]:
    focus, commands = chat.focus(), [c for c in chat.commands() if not c.refused]
    offers = [offer for guess in guesses if (offer := _offer(guess.intent, commands, focus))]
    usual = [f"`{name}`" for name in ("hint", "repeat", "help") if _command(commands, name)]
    guessed = f"Did you mean {listed(offers, 'or')}?" if offers else misspelt(line, commands)
    others = guessed or f"You could try {listed(usual or ['`quit`'], 'or')}."
    return [Say(joined("I'm not sure what you mean.", others, focus.onward()))]


def _offer(intent: str, commands: Sequence[Command], focus: Chat) -> str:
    """Something to type that is sure to be understood."""
    entry = _replies().get(intent, {})
    if _command(commands, intent):
        return f"`{intent}`"
    is_withheld = entry.get("teaches") and focus.mode in _HELPLESS
    return f"`{entry['ask']}`" if "ask" in entry and not is_withheld else ""
