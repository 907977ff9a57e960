"""Cutting a long reply into screens."""

from collections.abc import Sequence
from itertools import groupby

from tutor.messages import Message, Say
from tutor.terminal.render import Look, render


def screens(messages: Sequence[Message], look: Look, height: int) -> list[str]:
    """Each of at most `height` lines. It cuts before a heading, or else between paragraphs."""
    pages: list[list[str]] = [[]]
    for section in _sections(messages):
        lines = render(section, look).splitlines()
        if pages[-1] and len(pages[-1]) + 1 + len(lines) > height:
            pages.append([])
        for paragraph in (list(group) for filled, group in groupby(lines, bool) if filled):
            if pages[-1] and len(pages[-1]) + 1 + len(paragraph) > height >= len(paragraph):
                pages.append([])
            for line in ["", *paragraph]:
                if line and len(pages[-1]) == height:
                    pages.append([])
                if line or 0 < len(pages[-1]) < height:
                    pages[-1].append(line)
    return ["".join(f"{line}\n" for line in page) for page in pages]


def _sections(messages: Sequence[Message]) -> list[list[Message]]:
    sections: list[list[Message]] = []
    for message in messages:
        if not sections or (isinstance(message, Say) and message.tone == "heading"):
            sections.append([])
        sections[-1].append(message)
    return sections
