"""What a student is told about their marked work, on a page or after a mock exam."""

from tutor.bank.prompt import LETTERS
from tutor.classroom.grading.scoring import Scored, out_of
from tutor.classroom.paper import prompt_of
from tutor.classroom.setting.rebuilding import Variant
from tutor.dialogue.asking import by_column
from tutor.english import joined
from tutor.messages import Message, Say, Tone, choice_list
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
    return [Say(f"{label}  " + part["ask"], "ask"), *choice_list(part.get("choices", []))]


def given(variant: Variant, index: int, scored: Scored) -> str:
    """The answer as typed, with how it was read."""
    mark, typed = scored.mark, scored.typed
    if mark and mark.cells and not mark.whole:
        values = [cell.read for cell in mark.cells if cell.read is not None]
        return by_column(prompt_of(variant.shown["parts"][index]), values)
    if mark and mark.picked:
        letters = ", ".join(LETTERS[i] for i in mark.picked)
        if typed.lower().strip("().") != letters:
            return f"{typed} (choice{'s' if mark.picked[1:] else ''} {letters})"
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
