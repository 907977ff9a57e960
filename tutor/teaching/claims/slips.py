"""Saying what is off in a false line of working."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tutor.bank.phrases import Names
from tutor.bank.question import Part, Question
from tutor.engine.quantities import Count, Probability, Quantity, Role, role
from tutor.engine.rules import Rule
from tutor.english import joined, listed
from tutor.notation.display import decimal, percent
from tutor.notation.statements import Statement
from tutor.notation.typed import numbers_in
from tutor.teaching.explaining.passages import step_reason
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.mistakes.conditioning import INVERSE
from tutor.teaching.wording import describe, notation

DIFFERENT_GROUPS = "The two look at different groups: what comes after the bar says which."
_PERCENTAGE = r"(\d+(?:\.\d+)?) ?(?:%|per ?cent)"
_ENDS_WITH = {Rule.BAYES: "/÷", Rule.CONDITIONING: "/÷", Rule.TOTAL_PROBABILITY: "+-/÷"}


def what_is_off(
    writer: Writer, story: str, mark: Mark, quantities: Sequence[Quantity], typed: str
) -> str:
    names, quantity = writer.names, quantities[0]
    name, x = notation(names, quantity), writer.working.value(quantity)
    if mark.verdict != "wrong" and not mark.matched:
        return f"Close, but {name} is not quite {typed}. Check the digits."
    if len(quantities) > 1:
        return f"Not quite. {typed} is not {one_of(names, quantities)}."
    said = remark_on(names, mark).comment
    if INVERSE.id in mark.mistakes[:1] and isinstance(quantity, Probability):
        # Its own diagnosis speaks of what was asked, and a step is not that.
        other = notation(names, Probability(quantity.given, quantity.of))
        said = f"That matches {other}, which is the other way round. {DIFFERENT_GROUPS}"
    if mark.read in (x * 10, x * 100, x / 10) and percent(x) in story:
        said = f"Divide a percentage by 100: {percent(x)} is {decimal(x)}."
    if isinstance(quantity, Count):  # whose notation says no more than its words
        return joined(f"Not quite. {typed} is not {describe(names, quantity)}.", said)
    return f"Not quite. {name} is not {typed}. {said or how_to_find(writer, quantity)}"


def how_to_find(writer: Writer, quantity: Quantity) -> str:
    return step_reason(writer.names, writer.working.step(quantity))


def one_of(names: Names, quantities: Sequence[Quantity]) -> str:
    each = list(dict.fromkeys(notation(names, quantity) for quantity in quantities))
    return listed(each if len(each) <= 3 else [*each[:2], "the like"], "or")


def percent_slip(
    statement: Statement, question: Question, part: Part, opening: str = "Not quite."
) -> str:
    """In a sum of the story's numbers, one of its percentages with the point in the wrong place."""
    text = f"{question.story} {part.prompt.ask}"
    printed, working, sum_ = question.printed_numbers(part), part.working, statement.sides[0]
    steps = {working.value(step.quantity) for step in working.steps()}
    known = {y for x in (*printed, *steps, Fraction(1)) for y in (x, 1 - x)}
    sum_ = re.sub(r"(?<!\d)\.(?=\d)", "0.", sum_)
    used, decimals = numbers_in(sum_), set(map(Fraction, re.findall(r"\d+\.\d+", sum_)))
    percentages = {Fraction(x) / 100 for x in re.findall(_PERCENTAGE, text)}
    if not statement.is_worked_out or "%" in statement.sides[-1] + sum_ or not steps:
        return ""
    meant = {
        y: x
        for y in sorted(used - known)
        for x in (y * 10, y / 10, y / 100)  # the last that fits is taken
        if y < 1 and y in decimals and x in percentages - used
    }
    for y, x in meant.items() if used - known == meant.keys() else ():
        return joined(opening, f"The story's {percent(x)} is {decimal(x)}, not {decimal(y)}.")
    return ""


def lacks_last_step(part: Part, signs: str) -> bool:
    """Whether a sum with these signs stops before the operation that the answer ends with."""
    steps = (part.working.step(key.quantity) for key in part.keys[:1] if key.quantity)
    needed = "" if part.prompt.sheet else next((_ENDS_WITH.get(s.rule) for s in steps), "")
    return bool(needed) and set(signs).isdisjoint(needed or "")


def multiplies_by_the_given(part: Part, sum_: str) -> bool:
    """A product with the prior of what is given, where one likelihood is all that is asked."""
    asked, working = part.keys[0].quantity if len(part.keys) == 1 else None, part.working
    if not isinstance(asked, Probability) or role(asked) is not Role.LIKELIHOOD:
        return False
    factors = re.split(r"[*×·x]|times", sum_)
    is_product = len(factors) == 2 and working.step(asked).is_given
    return is_product and any(
        working.value(Probability(asked.given)) in numbers_in(factor) for factor in factors
    )


def tells_a_secret(mark: Mark, question: Question, part: Part) -> bool:
    parts = question.parts[question.parts.index(part) :]
    secrets = [key.value for part in parts for key in part.keys]
    secrets += [part.working.value(goal) for part in parts for goal in part.working.goals]
    twins = [y for x in secrets for y in _other_forms(x)]
    told = [mistake.value for mistake in mark.matched[:1]]
    return any(abs(x - y) <= abs(y) / 1000 for x in told for y in twins)


def _other_forms(x: Fraction) -> list[Fraction]:
    """A probability's complement and odds, or the reverse."""
    if x <= 0 or x == 1:
        return [x]
    return [x, 1 - x, 1 / x, x / (1 - x), (1 - x) / x, x / (1 + x), 1 / (1 + x)]
