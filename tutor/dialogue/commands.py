"""One table of commands drives recognition, help and completion."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tutor.errors import nearest
from tutor.messages import Message, Say
from tutor.notation.typed import folded
from tutor.teaching.pictures.catalogue import PICTURES


class Command(NamedTuple):
    name: str
    help: str = ""  # with none, it is left out of `help`
    phrases: str = ""  # other ways to say it, between commas
    argument: str = ""


class Request(NamedTuple):
    name: str
    argument: str = ""


HINT = Command(
    "hint",
    "the next step of the working",
    "hints, a hint, another hint, next hint, more, idk, dunno, i dunno, i dont know, dont know, "
    "i do not know, no idea, i have no idea, no clue, not sure, im not sure, stuck, im stuck, "
    "i am stuck, im lost, i am lost, im confused, confused, i dont get it, i dont understand, "
    "help me, i need help, where do i start, how do i start, clue, table",
)
STEPS = Command(
    "steps",
    "go through it together, one step at a time",
    "step, step by step, walk me through it, go through it, where did i go wrong",
)
SOLUTION = Command(
    "solution",
    "the worked solution, and on to the next part",
    "solve, answer, the answer, give up, i give up, reveal, just tell me, what is the answer, "
    "whats the answer",
)
SKIP = Command("skip", "leave this part", "pass, skip it, skip this, skip this one, next, move on")
REPEAT = Command("repeat", "the question again", "again, question, what was the question, story")
WHY = Command("why", "why the last step works", "why is that, how come, explain, but why, why so")
CALC = Command("calc", "arithmetic, at no cost", "calculate, compute", "SUM")
DEFINE = Command(
    "what is",
    "a term explained, with this question's example",
    "whats, what are, what does, what do you mean by, define, explain, meaning of",
    "TERM",
)
GLOSSARY = Command("glossary", "", "terms")
PICTURE = Command("picture", "", "pictures, draw, draw it, diagram, plot, chart")
_PICTURE_PHRASES = {
    "tree": "probability tree",
    "people": "frequencies, natural frequencies, frequency tree",
    "counts": "2x2, 2×2, grid, 2x2 table, table of counts",
    "bars": "bar, bar chart",
    "belief": "beliefs, path",
    "odds": "factors, odds picture",
}
DRAWINGS = tuple(Command(name, "", _PICTURE_PHRASES[name]) for name in PICTURES)
HELP = Command("help", "this list", "?, commands, what can i do, what can i type")
QUIT = Command("quit", "leave", "exit, bye, goodbye, :q, im done, i quit")

_POLITE = re.compile(
    r"^(?:(?:ok|okay|um+|hm+|sorry|please|pls|(?:can|could|may) (?:i (?:have|get|see)|you)"
    r"|(?:i )?(?:need|want)|give|show|tell|draw|me|a|an|the),? )+|,? (?:please|pls|thanks)$"
)


def recognise(line: str, commands: Sequence[Command]) -> Request | None:
    """With or without a slash, in any case, and with or without a please."""
    raw = line.strip().removeprefix("/").strip()
    text = folded(raw[:200]).replace("'", "")
    text = text.rstrip("?!. ") or text[:1]
    for said in (text, _POLITE.sub("", text)):
        for command in commands:
            if said in _phrases(command):
                return Request(command.name)
    for command in commands:
        for phrase in _phrases(command) if command.argument else ():
            pattern = re.escape(phrase).replace("whats", "what['’]?s")
            if match := re.fullmatch(rf"{pattern}(?:[\s:]+|(?=[\d(.]))(.+)", raw, re.I | re.S):
                asked = re.sub(r" mean\W*$", "", match[1]) if phrase == "what does" else match[1]
                return Request(command.name, asked.strip())
    return None


def misspelt(line: str, commands: Sequence[Command]) -> str | None:
    """The reply to a line that looks like a command with a slip in it."""
    word, *rest = line.strip().removeprefix("/").split() or [""]
    names = [command.name for command in commands if command.argument or not rest]
    if word.isalpha() and (meant := nearest(word, names, cutoff=0.7)) and meant != word.lower():
        return f"Did you mean `{meant}`?"
    return "I don't know that command. `help` lists them." if line.strip().startswith("/") else None


def help_for(commands: Sequence[Command], opening: str) -> list[Message]:
    listed = [(f"{c.name} {c.argument}".strip(), c.help) for c in commands if c.help]
    if DRAWINGS[0] in commands:
        listed += [(name, f"picture: {about}") for name, (about, _) in PICTURES.items()]
    width = max(len(name) for name, _ in listed)
    return [Say(opening), Say("\n".join(f"  {name:{width}}  {about}" for name, about in listed))]


def _phrases(command: Command) -> list[str]:
    return [command.name, *filter(None, command.phrases.split(", "))]
