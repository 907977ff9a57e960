"""The mark for a typed answer to any kind of part."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import assert_never

from tutor.bank.building.choices import right_choices
from tutor.bank.picking import Picked, read_picked
from tutor.bank.prompt import choice_value, read_cells, read_sheet
from tutor.bank.question import (
    ChoicePart,
    FormulaPart,
    ListPart,
    NamedPart,
    NumberPart,
    Part,
    Question,
    TablePart,
    key_for,
)
from tutor.engine.formulas import Lookup
from tutor.errors import TutorError
from tutor.notation.syntax import Query
from tutor.notation.typed import NoProbability, Reading, Unreadable, read_number
from tutor.teaching.marking.bands import is_correct
from tutor.teaching.marking.follow_through import (
    followed,
    follows_a_misreading,
    lookups_for_choice,
    own_value,
)
from tutor.teaching.marking.foreseen import Foreseen, foreseen
from tutor.teaching.marking.marks import Mark, unreadable
from tutor.teaching.marking.named import mark_named
from tutor.teaching.marking.numbers import fits_any, judge, recognised
from tutor.teaching.marking.own import NO_OWN, Own, is_modest
from tutor.teaching.marking.shapes import mark_formula
from tutor.teaching.marking.sheets import mark_sheet, whole_sheet

_NAMES_A_STEP = re.compile(r"(?i)\s*(?:(?:so|the|my) )*(?:prior|likelihood)\b")


def mark(question: Question, part: Part, text: str, own: Own = NO_OWN) -> Mark:
    """`own` holds the student's values from earlier parts."""
    try:
        match part:
            case NumberPart():
                return _number(question, part, text, own)
            case ChoicePart():
                picked = read_picked(text, part.prompt)
                if part.prompt.kind == "selection":
                    return _selection(question, part, picked, own)
                return _choice(question, part, picked[0], own)._replace(picked=picked)
            case TablePart() | ListPart():
                return whole_sheet(mark_sheet(question, part, read_sheet(text, part.prompt), own))
            case NamedPart() | FormulaPart() if _NAMES_A_STEP.match(text) and _has_data(part):
                raise Unreadable(f"That is a step on the way. Type {part.prompt.wanted}.")
            case NamedPart():
                return mark_named(question, part, text, own)
            case FormulaPart():
                return mark_formula(part, text)
    except Unreadable as error:
        return unreadable(error)
    assert_never(part)


def mark_as_it_stands(question: Question, part: Part, text: str, own: Own) -> Mark:
    """As `mark`, but a sheet that is only begun has a mark for each cell that it has."""
    if not isinstance(part, TablePart | ListPart):
        return mark(question, part, text, own)
    try:
        readings = read_cells(text, part.prompt)
    except Unreadable as error:
        return unreadable(error)
    if not all(is_modest(r.value) for r in readings) and all(is_modest(k.value) for k in part.keys):
        return unreadable("A number there has far too many digits.")
    result = whole_sheet(mark_sheet(question, part, readings, own))
    if len(readings) < len(part.keys):
        return result._replace(verdict="wrong", ground="unfinished")
    return result


def _has_data(part: NamedPart | FormulaPart) -> bool:
    asked = part.density if isinstance(part, FormulaPart) else part.keys[0].quantity
    return bool(getattr(asked, "given", None))


def _number(question: Question, part: NumberPart, text: str, own: Own) -> Mark:
    expected = foreseen(question, part)
    try:
        reading = read_number(text, part.prompt.form)
    except NoProbability as error:
        return unreadable(error)._replace(matched=tuple(recognised(error.reading, expected)))
    result = judge(reading, expected)
    if not result.accepted:
        working, key = part.working, part.key
        keys = followed(working, key, own, (question.scope, part.answer))
        if fits_any(reading, keys) or (
            not result.is_known_mistake and follows_a_misreading(working, key, own, reading.value)
        ):
            result = Mark("follow-through", "", reading.value, reading.echo)
        elif reading.bracketed is not None and is_correct(reading.bracketed, part.key):
            result = Mark("wrong", "brackets", reading.value, reading.echo)
    return result._replace(own=(own_value(part.key, result, part.answer),))


def _choice(question: Question, part: ChoicePart, index: int, own: Own) -> Mark:
    choice, answer = part.choices[index], part.answer
    if choice.correct:
        return Mark("correct")
    if any(
        _is_right(question, part, index, each) for each in lookups_for_choice(part.working, own)
    ):
        return Mark("follow-through")
    if choice.feedback or not isinstance(answer, Query) or answer.function not in ("P", "O", "BF"):
        return Mark("wrong")
    key = key_for(part.working, question.scope.quantity(answer))
    picked = Reading(choice_value(choice.text) or Fraction(0))
    result = judge(picked, Foreseen(part.working, key, derives=False))
    if result.verdict != "wrong":
        return Mark("wrong", "nearer-choice")
    return Mark("wrong", result.ground, matched=result.matched)


def _selection(question: Question, part: ChoicePart, picked: Picked, own: Own) -> Mark:
    """All or nothing, so that picking every choice, or only a safe one, earns nothing."""
    if picked == part.right:
        return Mark("correct", picked=picked)
    places = range(len(part.choices))
    follows = any(
        picked == tuple(i for i in places if _is_right(question, part, i, lookup))
        for lookup in lookups_for_choice(part.working, own)
    )
    return Mark("follow-through" if follows else "wrong", picked=picked)


def _is_right(question: Question, part: ChoicePart, index: int, lookup: Lookup) -> bool:
    scope, condition = question.scope, part.choices[index].condition
    with suppress(TutorError):
        if part.answer is None:
            return condition is not None and scope.truth(condition, lookup)
        choices = part.prompt.choices
        return index in right_choices(choices, part.answer, scope, question.names, lookup)
    return False
