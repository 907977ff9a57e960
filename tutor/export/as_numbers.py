"""An LMS marks only numbers and choices, so a whole distribution is asked through numbers."""

from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import ceil

from tutor.bank.prompt import Blanks
from tutor.bank.question import FormulaPart, Key, NamedPart, NumberPart, Part, Question
from tutor.engine.densities import DensityFormula
from tutor.engine.working import Working
from tutor.export.selection import Notes, part_name
from tutor.notation.display import exact, magnitude
from tutor.notation.syntax import Query
from tutor.notation.typed_formulas import symbol_for
from tutor.rich import chained
from tutor.teaching.explaining.solutions import answer_text
from tutor.teaching.marking.named import parameter_names

FAMILY_GIVEN = "Distributions whose family is given, so that only their parameters are typed"
ONE_HEIGHT = "Densities of which one height is asked, since a formula cannot be marked there"


def with_numeric_answers(question: Question, notes: Notes) -> Question:
    def changed(index: int, part: Part) -> Part:
        if isinstance(part, NamedPart):
            notes.add(FAMILY_GIVEN, part_name(question, index))
            return _by_parameters(part)
        if isinstance(part, FormulaPart):
            notes.add(ONE_HEIGHT, part_name(question, index))
            return _by_one_height(question, part)
        return part

    if not any(part.prompt.is_whole_distribution for part in question.parts):
        return question
    return replace(question, parts=tuple(changed(*each) for each in enumerate(question.parts)))


def _by_parameters(part: NamedPart) -> NamedPart:
    names = parameter_names(part := replace(part, prompt=part.prompt._replace(unnamed="")))
    ask = chained([part.prompt.ask, f"Write it as {part.family}({', '.join(names)})."], " ")
    prompt = part.prompt._replace(ask=ask, sheet=(Blanks("parameter", names),))
    return replace(part, prompt=prompt)


def _by_one_height(question: Question, part: FormulaPart) -> NumberPart:
    x, (subject, bar, given) = (
        exact(_telling_point(part.density)),
        part.answer.inside.partition("|"),
    )
    answer = Query("density", f"{subject} = {x} {bar}{given}")
    height = question.scope.quantity(answer)
    there = f"Give its height at {symbol_for(part.prompt.variable)} = {x}."
    whole = f"The whole density is {answer_text(part)}."
    return NumberPart(
        part.prompt._replace(ask=chained([part.prompt.ask, there], " "), kind="number"),
        Working(question.model, [height]),
        (Key(question.model.value(height), "number", height),),
        hints=part.hints,
        explanation=chained(filter(None, [whole, part.explanation]), "\n\n"),
        has_own_method=part.has_own_method,
        points=part.points,
        answer=answer,
    )


def _telling_point(density: DensityFormula) -> Fraction:
    """A short decimal with a fair height, and too far out to pass for the mean or an interval."""
    low, high = (density.quantile(Fraction(level, 100)) for level in (71, 87))
    units = (Fraction(10) ** place for place in count(magnitude(high - low) + 1, -1))
    points = (ceil(low / unit) * unit for unit in units)
    return next(x for x in points if x <= high and density.height(x))
