"""`shuffle: true`. Keys and bookmarks store the seed, so the order it gives must never change."""

from dataclasses import replace
from hashlib import sha256

from tutor.bank.question import ChoicePart, Part, Question


def shuffled(question: Question, order: str) -> Question:
    """The same variant, with the choices that ask for it in this seed's order."""
    if not (order and question.shuffles):
        return question
    parts = tuple(shuffled_part(part, order, i) for i, part in enumerate(question.parts))
    return replace(question, parts=parts, order=order)


def shuffled_part(part: Part, order: str, index: int) -> Part:
    if not (order and isinstance(part, ChoicePart) and part.shuffles):
        return part
    lots = {sha256(f"{order!a}/{index}/{c.place}".encode()).digest(): c for c in part.choices}
    choices = tuple(lots[lot] for lot in sorted(lots))
    prompt = part.prompt._replace(choices=tuple(choice.text for choice in choices))
    return replace(part, prompt=prompt, choices=choices)
