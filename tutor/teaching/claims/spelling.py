"""Comparing the names in a line of working with the tutor's own, however each is spelt."""

import re

from tutor.notation.typed import folded
from tutor.teaching.claims.mentions import is_alike, words_in


def unadorned(name: str) -> str:
    return re.sub(r"^[Tt]he | (?:is|=)$|[\s,\"]", "", name)


def one_spelling(text: str) -> str:
    """One spelling of `P(A ∩ Bᶜ)`."""
    text = re.sub(r" and |[&∧,]", "∩", re.sub(r"(?:not |[~¬])(\w)\b|(\w)'", r"\1\2c", folded(text)))
    return re.sub(r"[\s^]", "", text)


def are_among(words: set[str], text: str) -> bool:
    return all(any(is_alike(word, own) for own in words_in(text)) for word in words)
