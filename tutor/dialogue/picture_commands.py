"""The commands that list and draw pictures."""

from collections.abc import Callable
from functools import partial

from tutor.dialogue.commands import Command
from tutor.messages import CommandList, Message, Say
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import NO_PICTURE, picture_names
from tutor.teaching.pictures.names import PICTURE_NAMES
from tutor.teaching.pictures.subject import Subject


def list_pictures(writer: Writer, subject: Subject | None) -> list[Message]:
    if not (names := picture_names(writer, subject)):
        return [Say(NO_PICTURE)]
    entries = tuple((name, "", PICTURE_NAMES[name]) for name in names)
    return [Say("Type the name of a picture:"), CommandList(entries)]


def picture_commands(draw: Callable[[str], list[Message]]) -> list[Command]:
    others = {"counts": "2x2, 2×2"}  # which would be read as a sum
    return [
        Command(name, partial(draw, name), f"picture: {about}", others.get(name, ""))
        for name, about in PICTURE_NAMES.items()
    ]
