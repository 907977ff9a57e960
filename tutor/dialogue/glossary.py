"""Answers to "what is a likelihood?", with the current question's own example."""

import re
from collections.abc import Mapping
from contextlib import suppress

from tutor.engine.quantities import Quantity, belief, factor, likelihood, numerator, odds, total
from tutor.english import listed
from tutor.errors import TutorError, nearest
from tutor.messages import HIDDEN, Message, Say
from tutor.notation.typed import folded
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject
from tutor.teaching.wording import describe, observed


def define(
    term: str, glossary: Mapping[str, str], writer: Writer, subject: Subject | None
) -> list[Message]:
    entries = {_plain(name): key for key in glossary for name in key.split(",")}
    wanted = _plain(term)
    found = wanted if wanted in entries else nearest(wanted, entries, cutoff=0.8)
    if found is None:
        return [
            Say(
                "That isn't in my glossary. `glossary` lists what is, and `hint` helps with this"
                " question."
            )
        ]
    key = entries[found]
    messages: list[Message] = [Say(glossary[key])]
    for name in key.split(",") if subject else ():
        with suppress(TutorError):
            if subject and (example := _example(_plain(name), writer, subject)):
                return [*messages, Say(example)]
    return messages


def terms(glossary: Mapping[str, str]) -> list[Message]:
    names = sorted(dict.fromkeys(key.split(",")[0] for key in glossary), key=str.lower)
    return [Say(f"Ask `what is` about any of these: {', '.join(names)}.")]


def _plain(term: str) -> str:
    term = re.sub(r"[?.!'\"]|\b(?:an?|the|here|again)\b", "", folded(term))
    return " ".join(term.replace("-", " ").split())


def _example(term: str, writer: Writer, subject: Subject) -> str:
    model, names, (rows, data, earlier) = writer.model, writer.names, subject
    others = model.everything - rows
    if term == "hypothesis" and len(model.hypotheses) <= 6:
        every = listed([f'"{names.hypotheses(row)}"' for row in model.rows])
        return f"Here the hypotheses are {every}."
    if term == "data":
        return f"Here the data is that {observed(names, subject.seen)}."
    examples: dict[str, Quantity] = {
        "prior": belief(rows),
        "likelihood": likelihood(model, subject.seen, rows),
        "numerator": numerator(rows, subject.seen),
        "joint probability": numerator(rows, subject.seen),
        "total probability": total(subject.seen),
        "prior predictive": total(data),
        "posterior": belief(rows, subject.seen),
        "conditional probability": belief(rows, subject.seen),
        "odds": odds(rows, others),
        "prior odds": odds(rows, others),
        "posterior odds": odds(rows, others, subject.seen),
        "bayes factor": factor(model, rows, others, subject.seen),
    }
    if earlier:
        examples["posterior predictive"] = total(data, earlier)
    if (quantity := examples.get(term)) is None:
        return ""
    writer.working.value(quantity)  # a model with no prior has no example of one
    cell = writer.cell(quantity)
    in_story = writer.working.step(quantity).is_given and cell != HIDDEN
    stated = f": {cell}" if in_story else ""
    return f"In this question, an example is {describe(names, quantity)}{stated}."
