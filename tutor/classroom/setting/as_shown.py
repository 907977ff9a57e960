"""Fit an edited key to what students saw, so that what they typed keeps its meaning."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.bank.prompt import Prompt, choice_value
from tutor.bank.question import ChoicePart, Part
from tutor.errors import TutorError

WAIVE = "or add `regrade: full-credit` or `regrade: drop`"


def match_parts(asked: Sequence[str], now: Sequence[str]) -> list[int | None]:
    """Where each part of the paper is in the key, going by `ask`; None if it was deleted."""
    if list(asked) == list(now):
        return list(range(len(now)))
    found = _same_text(asked, now)
    lost = [i for i, place in enumerate(found) if place is None]
    spare = [i for i in range(len(now)) if i not in found]
    if lost == spare:  # reworded where they stand
        return [i if place is None else place for i, place in enumerate(found)]
    if spare:
        raise TutorError(
            "these parts cannot be matched with those on the paper; keep their number and "
            "order, and add `regrade: drop` to one that should not count"
        )
    return found


def as_shown(part: Part, shown: Prompt, unhidden: Sequence[str]) -> Part:
    """The part with the paper's words, and its choices and cells in the paper's order.

    `unhidden` has the paper's choices as they were before any quoted answer was hidden.
    """
    now = part.prompt
    if now == shown:
        return part
    sizes = [[(c.title, len(c.rows)) for c in prompt.sheet] for prompt in (now, shown)]
    if now.kind != shown.kind or sizes[0] != sizes[1]:
        kind = "named distribution" if shown.kind == "named" else shown.kind
        raise TutorError(
            f"the paper asked for a {kind}, and this no longer fits it; put it back, {WAIVE}"
        )
    if isinstance(part, ChoicePart):
        order = zip(_line_up(unhidden, now.choices, "choices"), shown.choices, strict=True)
        choices = tuple(part.choices[i]._replace(text=text) for i, text in order)
        return replace(part, prompt=shown, choices=choices)
    cells: list[int] = []
    for seen, column in zip(shown.sheet, now.sheet, strict=True):
        cells += [len(cells) + i for i in _line_up(seen.rows, column.rows, "rows")]
    keys = tuple(part.keys[i] for i in cells) or part.keys
    return replace(part, prompt=shown, keys=keys)


def _line_up(seen: Sequence[str], now: Sequence[str], noun: str) -> list[int]:
    """Any order will do, or one rewording with nothing moved. More would be a guess."""
    moved = [i for i, (a, b) in enumerate(zip(seen, now, strict=False)) if a != b]
    if len(seen) == len(now):
        if len(moved) <= 1 and all(choice_value(seen[i]) == choice_value(now[i]) for i in moved):
            return list(range(len(now)))
        if None not in (found := _same_text(seen, now)):
            return [i for i in found if i is not None]
    listed = ", ".join(f"'{text[:40]}'" for text in seen)
    raise TutorError(f"students saw the {noun} {listed}; put those words back, {WAIVE}")


def _same_text(seen: Sequence[str], now: Sequence[str]) -> list[int | None]:
    return [now.index(t) if seen.count(t) == now.count(t) == 1 else None for t in seen]
