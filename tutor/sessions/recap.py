"""Recalling the parts that a later one may lean on."""

from collections.abc import Container, Sequence

from tutor.bank.question import Part
from tutor.messages import Message, Say
from tutor.teaching.explaining.solutions import answer_text


def recap(parts: Sequence[Part], withheld: Container[Part] = ()) -> list[Message]:
    """Earlier parts, with their answers."""
    lines = [
        f"- {part.prompt.ask}" + ("" if part in withheld else f" Answer: {answer_text(part)}")
        for part in parts
    ]
    return [Say("\n".join(["", "So far:", *lines]))] if lines else []
