"""Answers to questions about the part in hand, from its working and short of what is withheld."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.question import NumberPart
from tutor.dialogue.turn import Turn
from tutor.engine.events import CERTAIN
from tutor.engine.measures import Chance, Measure
from tutor.engine.quantities import Count, Odds, Probability, Quantity
from tutor.engine.steps import Step
from tutor.english import joined, sentence
from tutor.errors import TutorError
from tutor.messages import Equation, Message, Say
from tutor.notation.display import rounded, shown
from tutor.notation.syntax import Search
from tutor.teaching.explaining.passages import step_reason
from tutor.teaching.explaining.writer import MOST_TERMS, Writer
from tutor.teaching.marking.remarks import remark
from tutor.teaching.wording import describe, notation

MOST_LINES = 4


def open_working(turn: Turn) -> list[Step]:
    """Its steps; none where the author teaches another way, or it holds a stand-in."""
    part = turn.part
    if part.has_own_method or (isinstance(part, NumberPart) and isinstance(part.answer, Search)):
        return []
    return part.working.steps()


def operations(turn: Turn) -> list[Message]:
    """What to multiply, add and divide, and no numbers."""
    steps = open_working(turn)
    worked = {step.rule: step for step in reversed(steps) if not step.is_given}
    in_order = sorted(worked.values(), key=steps.index)[-MOST_LINES:] or steps[-1:]
    lines = [f"- {step_reason(turn.question.names, step)}" for step in in_order]
    return [Say("\n".join(["Here is what this part needs:", *lines]), "hint")] if lines else []


def way_to(turn: Turn, quantities: Sequence[Quantity]) -> list[Message]:
    """To the first of them that is a step, with no numbers."""
    steps = {step.quantity: step for step in open_working(turn)}
    found = [steps[quantity] for quantity in quantities if quantity in steps]
    return [Say(step_reason(turn.question.names, step), "hint") for step in found[:1]]


def formulas(turn: Turn) -> list[Message]:
    """The last step in symbols, and those that lead straight to it."""
    if not open_working(turn):
        return []
    writer, goal = turn.writer(), turn.part.working.goals[-1]
    equations = [
        Equation((notation(writer.names, quantity), text))
        for quantity in (goal, *writer.working.inputs(goal))
        if (text := writer.symbols(quantity))
    ]
    opening = Say(step_reason(writer.names, writer.working.step(goal)), "hint")
    return [opening, *equations[:MOST_LINES]]


def givens(turn: Turn) -> list[Message]:
    writer = turn.writer()
    facts = [s.quantity for s in open_working(turn) if s.is_given and not writer.hides(s.quantity)]
    if not facts:
        return []
    more = [Say("The rest go the same way.", "aside")] if len(facts) > MOST_TERMS else []
    opening = Say("From the story we can get these.", "hint")
    return [opening, *map(writer.equation, facts[:MOST_TERMS]), *more]


def what_is_wanted(turn: Turn) -> str:
    asked = _asked(turn)
    return f"This part asks for {describe(turn.question.names, asked)}." if asked else ""


def what_is_asked(turn: Turn) -> list[Message]:
    if not (asked := _asked(turn)):
        return []
    symbols = "" if isinstance(asked, Count) else notation(turn.question.names, asked)
    said = joined(what_is_wanted(turn), symbols and f"In symbols, that is {symbols}.")
    return [Say(said), *cases_that_count(turn)]


def cases_that_count(turn: Turn) -> list[Message]:
    """Which cases the part looks at: its wording unpacked, with no method and no numbers."""
    asked, clause = _asked(turn), turn.question.names.clause
    if isinstance(asked, Measure):
        return _cases_given(turn, asked)
    if not isinstance(asked, Probability | Odds):
        return []
    of, given = asked.of, asked.given
    if given.hypotheses is not None:
        said = (
            f"Here we take it as known that {clause(given)}. So only those cases count, however "
            f"rare they are. Among them, we ask how often {clause(of)}."
        )
    elif given.data:
        said = (
            f"We know that {clause(given)}. So only those cases count, whichever way they came "
            f"about, and the rest are ruled out. Among them, we ask how often {clause(of)}."
        )
    elif of.hypotheses is None:
        said = (
            "We don't know which of the possibilities holds, so each counts, as much as it is "
            f"likely. Over all of them, we ask how often {clause(of)}."
        )
    else:
        said = (
            "Nothing is known yet in this part, so every case counts. All that matters is whether "
            f"{clause(of)}, and the rest of the story can wait."
        )
    return [Say(said)]


def _cases_given(turn: Turn, asked: Measure) -> list[Message]:
    if not (given := getattr(asked, "given", None)):
        return [Say("Nothing has been observed yet in this part, so every case counts.")]
    known = ConditionNames(turn.question.names).clause(given)
    said = f"We know that {known}. So each possibility now counts by how well it fits that."
    return [Say(said)]


def change_from(before: Turn, turn: Turn) -> list[Message]:
    if not (earlier := _asked(before)) or not _asked(turn):
        return []
    last = f"The last part asked for {describe(turn.question.names, earlier)}."
    return [Say(joined(last, what_is_wanted(turn))), *cases_that_count(turn)]


def letters(turn: Turn) -> list[Message]:
    """A and B, for the textbook's P(A | B)."""
    asked, clause = _asked(turn), turn.question.names.clause
    if isinstance(asked, Chance) and asked.given:
        a, b = map(ConditionNames(turn.question.names).clause, (asked.of, asked.given))
    elif isinstance(asked, Probability) and asked.given != CERTAIN:
        a, b = map(clause, (asked.of, asked.given))
    else:
        return []
    said = (
        f"In P(A | B), A is what you are asked about, and B is what you know. Here A is that "
        f"{a}, and B is that {b}."
    )
    return [Say(said)]


def _asked(turn: Turn) -> Quantity | None:
    part = turn.part
    is_plain = isinstance(part, NumberPart) and not isinstance(part.answer, Search)
    return part.keys[0].quantity if is_plain else None


def origin(turn: Turn, numbers: Sequence[Fraction]) -> list[Message]:
    """A withheld value is passed over like a wrong one, so this tests no guess."""
    writer = turn.writer()
    steps = [step for step in open_working(turn) if not writer.hides(step.quantity)]
    for x in numbers:
        for step in steps:
            with suppress(TutorError):
                value = writer.working.value(step.quantity)
                if x in (value, *(rounded(value, digits) for digits in range(2, 7))):
                    return _origin_of(turn, writer, step)
    return []


def _origin_of(turn: Turn, writer: Writer, step: Step) -> list[Message]:
    x, what = writer.working.value(step.quantity), describe(writer.names, step.quantity)
    printed = turn.question.printed_numbers(turn.part)
    if not step.is_given:
        how = f"To find it, {step.rule.how}."
    elif x in printed:
        how = "The story gives it."
    elif 1 - x in printed:
        how = f"The story gives {shown(1 - x)} for the opposite, and this is 1 − {shown(1 - x)}."
    else:
        how = "It follows from the story: picture just that case."
    return [Say(f"That is {what}. {how}", "hint"), writer.equation(step.quantity)]


def last_answer(turn: Turn) -> str:
    """What is known about it, which is no more than its marking said."""
    typed, result = turn.answers[-1]
    if result.accepted:
        return f"Your last answer, {typed}, was accepted."
    read = f", which I read as {result.echo}" if result.echo else ""
    comment = remark(turn.question, turn.part, result).comment
    unknown = "It doesn't match, and it isn't one of the slips that I can name."
    return joined(f"You gave {typed}{read}.", sentence(comment) or unknown)
