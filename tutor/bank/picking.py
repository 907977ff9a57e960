"""How an answer to `select: all` is read: `a, c`, or the like."""

import re
from collections.abc import Sequence

from tutor.bank.prompt import LETTERS, Prompt, choice_named, read_choice
from tutor.notation.hesitation import without_hesitation
from tutor.notation.numerals import as_seen
from tutor.notation.typed import Unreadable, folded

Picked = tuple[int, ...]  # places among the choices, in order


def read_picked(text: str, prompt: Prompt) -> Picked:
    """For either kind of part that has choices."""
    if prompt.kind == "choice":
        return (read_choice(text, prompt.choices),)
    try:
        return tuple(sorted(set(_several(" ".join(as_seen(text).split()), prompt.choices))))
    except _TwoReadings:
        raise
    except Unreadable:
        raise Unreadable(f"I can't tell which choices those are. Type {prompt.wanted}.") from None


class _TwoReadings(Unreadable):
    """Its message says how to type the answer so that it has one."""


def _several(text: str, choices: Sequence[str]) -> Sequence[int]:
    bare = re.sub(r"(?i)^(?:only|just|both) | only$", "", without_hesitation(text).rstrip(".!"))
    letters = _letters(folded(bare), len(choices))
    named = choice_named(text, choices)
    if letters and "(" not in bare:
        # Where the choices are themselves letters, `A, C` could be either.
        for letter in letters:
            if choice_named(LETTERS[letter], choices) not in (None, letter):
                raise _TwoReadings("Those could be letters or choices. Type each in brackets: (a).")
        if named is not None and letters != [named]:
            raise _TwoReadings(
                "That could be several letters or one choice. Type each in brackets."
            )
    if letters:
        return letters
    if named is not None:
        return [named]
    if whole := re.fullmatch(r"(all|none)(?: of (?:them|these|the above))?", folded(bare)):
        return range(len(choices)) if whole[1] == "all" else ()
    pieces = re.split(r"(?i) *(?:; *|, +(?:and )?| and )", bare.strip(",;"))
    if len(pieces) > len(choices):
        raise Unreadable
    return [read_choice(piece, choices) for piece in pieces]


def _letters(text: str, count: int) -> list[int]:
    """Empty unless it is letters alone. Run together they must be in order, so `bad` is not."""
    words = [word for word in re.split(r"[\s,;&+.()\[\]{}]+", text) if word not in ("", "and")]
    if len(words) == 1 and list(words[0]) == sorted(set(words[0])):
        words = list(words[0])
    known = list(LETTERS[:count])
    return list(map(known.index, words)) if set(words) <= set(known) else []
