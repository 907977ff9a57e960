"""Which reply a question about the open part gets, and whether that counts as help."""

import re
from collections.abc import Callable, Sequence

from tutor.dialogue import about_working
from tutor.dialogue.turn import Turn
from tutor.english import joined, plural
from tutor.messages import Message, Say
from tutor.notation.typed import numbers_in
from tutor.patterns import lazy_pattern

_FROM_THE_WORKING: dict[str, Callable[[Turn], list[Message]]] = {
    "operation": about_working.operations,
    "formula": about_working.formulas,
    "givens": about_working.givens,
}
_FROM_THE_WORDING: dict[str, Callable[[Turn], list[Message]]] = {
    "asked": about_working.what_is_asked,
    "needed": about_working.cases_that_count,
    "reasoning": about_working.cases_that_count,
    "a-and-b": about_working.letters,
}
_SHOW_ME = "Type a line of your working, such as `the prior is 0.2`, and I'll check it at no cost."
_AS_IT_IS = "There is no need to simplify: a fraction counts as it stands."
_NO_VALUE = lazy_pattern(
    r"\b(?:to|total|than) (?:1|100|one)\b|(?<!is )(?<!= )\bone\b(?! (?:in|out|half|third|\w+th)\b)"
)


def is_only_a_turn_of_phrase(line: str) -> bool:
    """Whether its one number states no value: `which one is the prior`, `do they add to 1`."""
    rest, found = _NO_VALUE.subn("", line.lower())
    return bool(found) and not re.search(r"\d|odds", rest)


def about_the_part(turns: Sequence[Turn], intent: str, line: str) -> list[Message] | None:
    """None where the working has nothing to say, so that the general answer serves."""
    turn = turns[-1]
    match intent:
        case _ if intent in _FROM_THE_WORKING:
            reply = _FROM_THE_WORKING[intent](turn)
            return _as_help(turn, reply, shows_values=intent == "givens") if reply else None
        case _ if intent in _FROM_THE_WORDING:
            return _FROM_THE_WORDING[intent](turn) or None
        case "differs":
            change = about_working.change_from(turns[-2], turn) if turns[1:] else []
            return change or about_working.what_is_asked(turn) or None
        case "plan" if plan := about_working.operations(turn):
            opening = Say("I can't judge a plan in words, so set yours beside this one.")
            return _as_help(turn, [opening, *plan])
        case "find":
            return _how_to_find(turn, line)
        case "mistake" | "dispute":
            return _mistake(_last_tried(turns), intent == "dispute")
        case "on-track":
            so_far = about_working.last_answer(turn) if turn.answers else ""
            return [Say(joined(so_far or "I can't tell yet.", "" if turn.ending else _SHOW_ME))]
        case "again":
            return _again(turns)
        case "attempts" if not turn.ending:
            left = plural(turn.allowed - turn.wrong, "attempt")
            rule = "Only a new wrong answer uses one. After the last, I show the solution."
            return [Say(f"You have {left} left on this part. {rule}")]
        case "format" if not turn.ending:
            prompt = turn.part.prompt
            usual = "Round only at the end. Two significant digits will do, and three are safe."
            precision = "" if prompt.choices else prompt.precision or usual
            as_it_is = _AS_IT_IS if re.search(r"(?i)simplif|reduc|cancel|lowest", line) else ""
            return [Say(joined(as_it_is, f"Type {prompt.wanted}.", precision))]
        case "length":
            place = f"This is part {turn.index + 1} of {len(turn.question.parts)} of this question."
            return [Say(f"{place} Stop when you like with `quit`; `progress` shows the course.")]
    return None


def _how_to_find(turn: Turn, line: str) -> list[Message] | None:
    """The step that the line names, or else all of them."""
    named = turn.own_work.named_in(line)
    reply = about_working.way_to(turn, named) or about_working.operations(turn)
    return _as_help(turn, reply) if reply else None


def _as_help(turn: Turn, reply: list[Message], shows_values: bool = False) -> list[Message]:
    if turn.ending:
        return reply
    turn.hints += 1
    turn.saw_working |= shows_values
    return [*reply, Say("That counts as a hint.", "aside")] if turn.hints == 1 else reply


def _last_tried(turns: Sequence[Turn]) -> Turn:
    """A part that has only just been asked is not the one that the student means."""
    turn = turns[-1]
    is_touched = turn.answers or turn.hints or turn.own_work.slip
    return turns[-2] if len(turns) > 1 and not is_touched else turn


def source_of(turns: Sequence[Turn], example: Turn | None, line: str) -> list[Message] | None:
    """In this part, the one before, or the example. None if the number is in none of them."""
    numbers = [x for word in line.split() for x in numbers_in(word)]
    if not numbers:
        return _again(turns) or [Say("Which number? Ask as in `where did 0.25 come from`.")]
    worked = about_working.origin(example, numbers) if example else []
    is_of_the_example = worked and "example" in line.lower()
    if not is_of_the_example and (reply := about_working.origin(turns[-1], numbers)):
        return _as_help(turns[-1], reply, shows_values=True)
    if worked:
        return [Say("In the example:", "aside"), *worked]
    seen = len(turns) > 1 and turns[-2].saw_working
    return (about_working.origin(turns[-2], numbers) if seen else []) or None


def _mistake(turn: Turn, is_disputed: bool) -> list[Message]:
    if turn.own_work.slip and not turn.ending:
        return [Say(turn.own_work.slip)]
    if not turn.answers:
        return [Say(f"I have marked no answer to this part yet, so nothing is wrong. {_SHOW_ME}")]
    fair = "A rounded answer counts, to two or more significant digits." if is_disputed else ""
    onward = ""
    if not turn.ending and not turn.answers[-1].mark.accepted:
        turn.offered_steps = True
        onward = "Type `steps`, and we'll find where it goes off."
    return [Say(joined(about_working.last_answer(turn), fair if turn.part.keys else "", onward))]


def _again(turns: Sequence[Turn]) -> list[Message] | None:
    """The last thing said, with its reason. None if that was only the question."""
    turn = turns[-1]
    if turn.reason:
        stepping = turn.open_steps.prompt() if turn.open_steps else []
        hinted = [m for m in turn.hints_so_far() if isinstance(m, Say) and m.tone == "hint"]
        last = [] if stepping or turn.ending else hinted[-1:]
        return [*last, Say(f"To put it another way: {turn.reason}"), *stepping]
    if turn.answers:
        return _mistake(turn, is_disputed=False)
    if (before := _last_tried(turns)) is not turn and before.reason:
        return [Say(f"About the last part: {before.reason}"), *turn.ask()]
    return None
