"""Small pieces of English grammar."""

from collections.abc import Sequence

from tutor.rich import chained


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def how_often(n: int) -> str:
    return {1: "once", 2: "twice"}.get(n, f"{n:,} times")


def joined(*sentences: str) -> str:
    """Those that are not empty, with spaces between."""
    return chained(filter(None, sentences), " ")
