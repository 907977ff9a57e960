"""A whole question as its author wants to see it: key, working, mistakes and variants."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice
from math import prod

from tutor.authoring.dealing import dealing
from tutor.authoring.variants import variants
from tutor.bank.question import ChoicePart, NumberPart, Part, Question
from tutor.bank.template import Template
from tutor.english import plural
from tutor.messages import Message, Say, lettered
from tutor.notation.display import decimal, exact
from tutor.teaching.explaining.solutions import choice_feedback, solution
from tutor.teaching.marking.foreseen import mistakes
from tutor.teaching.mistakes.catalogue import summary

SAMPLE = 40


def preview(template: Template, question: Question) -> list[Message]:
    messages: list[Message] = [Say(f"{template.id} ({template.kind}, {template.topic})", "heading")]
    messages += [Say(question.story)] if question.story else []
    for number, part in enumerate(question.parts, 1):
        messages.append(Say(f"Part {number}. " + part.prompt.ask, "ask"))
        messages += [Say("  " + lettered(i, text)) for i, text in enumerate(part.prompt.choices)]
        messages += solution(question, part) + _mistakes(question, part)
    if template.varies:
        messages += _ranges(template)
    return [*messages, Say(f"Source: {template.source}", "aside")] if template.source else messages


def _mistakes(question: Question, part: Part) -> list[Message]:
    if isinstance(part, ChoicePart):
        lines = choice_feedback(part) if part.prompt.kind == "choice" else []
        return [Say("Feedback:"), *map(Say, lines)] if lines else []
    if not isinstance(part, NumberPart):
        return []
    found = [m for m in mistakes(question, part) if m.value != part.key.value]
    lines = [f"  {decimal(m.value):10}  {m.id}: {summary(m.id)}" for m in found]
    return [Say("Known mistakes:"), *map(Say, dict.fromkeys(lines))] if lines else []


def _ranges(template: Template) -> list[Message]:
    sample = list(islice(variants(template, "preview"), SAMPLE))
    combinations = prod(template.as_written.values.sizes.values())
    sound = (
        f"{len(sample)} are dealt"
        if len(sample) < SAMPLE
        else f"here are the ranges in {SAMPLE} draws"
    )
    lines = []
    for name in template.as_written.drawn:
        values = [question.values.by_name[name] for question in sample]
        numbers = [x for x in values if isinstance(x, Fraction)]
        words = dict.fromkeys(x for x in values if isinstance(x, str))
        lines.append(f"  {name}: {_span(numbers, exact) if numbers else ', '.join(words)}")
    for i, part in enumerate(template.as_written.parts):
        if isinstance(part, NumberPart):
            keys = [question.parts[i].keys[0].value for question in sample]
            lines.append(f"  the key of part {i + 1}: {_span(keys, decimal)}")
    heading = Say(f"Variants: {plural(combinations, 'combination')} of values; {sound}.", "ask")
    return [heading, *map(Say, lines), *(Say(f"  {line}") for line in dealing(template).reasons)]


def _span(values: Sequence[Fraction], written: Callable[[Fraction], str]) -> str:
    return " to ".join(dict.fromkeys(map(written, (min(values), max(values)))))
