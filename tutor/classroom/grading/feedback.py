"""What a student is told about their marked work, on a page or after a mock exam."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from tutor.bank.prompt import LETTERS, Prompt
from tutor.classroom.grading.scoring import Scored, out_of
from tutor.classroom.paper import prompt_of
from tutor.classroom.setting.rebuilding import Variant
from tutor.english import joined
from tutor.messages import Message, Say, Tone
from tutor.notation.display import shown
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.marking.remarks import remark

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "correct": ("Correct", "good"),
    "follow-through": ("Follow-through", "good"),
    "close": ("Close", "close"),
    "wrong": ("Wrong", "bad"),
    "unreadable": ("Unreadable", "bad"),
    "blank": ("Not answered", "bad"),
}


def asked(variant: Variant, index: int, label: str) -> list[Message]:
    part = variant.shown["parts"][index]
    choices = "\n".join(f"  ({LETTERS[i]}) {t}" for i, t in enumerate(part.get("choices", [])))
    return [Say(f"{label}  {part['ask']}", "ask"), *([Say(choices)] if choices else [])]


def by_column(prompt: Prompt, values: Sequence[Fraction]) -> str:
    """A sheet's cells so far, on one line."""
    cells = iter(map(shown, values))
    columns = [(c.title, ", ".join(islice(cells, len(c.rows)))) for c in prompt.sheet]
    named = prompt.kind == "table"
    return "; ".join(f"{title} {text}" if named else text for title, text in columns if text)


def given(variant: Variant, index: int, scored: Scored) -> str:
    """The answer as typed, with how it was read."""
    mark, typed = scored.mark, scored.typed
    if mark and mark.cells:
        values = [cell.read for cell in mark.cells if cell.read is not None]
        return by_column(prompt_of(variant.shown["parts"][index]), values)
    if mark and mark.choice is not None and typed.lower().strip("().") != LETTERS[mark.choice]:
        return f"{typed} (choice {LETTERS[mark.choice]})"
    if mark and mark.echo and mark.echo != typed:
        return f"{typed} (read as {mark.echo})"
    return typed


def verdict(variant: Variant, index: int, scored: Scored) -> Say:
    worth = out_of(scored)
    if scored.regrade == "drop":
        return Say("This part was dropped, so it does not count.", "aside")
    if scored.regrade:
        return Say(f"Everyone gets full credit for this part: {worth}.", "good")
    word, tone = _VERDICTS[scored.verdict]
    if scored.mark and scored.mark.cells and scored.verdict == "wrong" and scored.credit:
        word, tone = "Partly right", "close"
    question, part, mark = variant.question, variant.parts[index], scored.mark
    comment = remark(question, part, mark).comment if question and part and mark else ""
    return Say(joined(f"{word}: {worth}.", comment), tone)


def working(variant: Variant, index: int) -> list[Message]:
    question, part = variant.question, variant.parts[index]
    return solution(question, part) if question and part else []
