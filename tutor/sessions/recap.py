"""Recalling the parts that a later one may lean on."""

from collections.abc import Container, Sequence

from tutor.bank.question import Part
from tutor.messages import Message, Say
from tutor.rich import chained
from tutor.teaching.explaining.solutions import answer_text


def recap(parts: Sequence[Part], withheld: Container[Part] = ()) -> list[Message]:
    """Earlier parts, with their answers."""
    lines = [
        "- " + part.prompt.ask + ("" if part in withheld else " Answer: " + answer_text(part))
        for part in parts
    ]
    return [Say(chained(["", "So far:", *lines], "\n"))] if lines else []
