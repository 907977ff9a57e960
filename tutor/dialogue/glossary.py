"""Answers to "what is a likelihood?", with the current question's own example."""

import re
from collections.abc import Mapping
from contextlib import suppress

from tutor.bank.naming import listed
from tutor.engine.quantities import Quantity, belief, factor, likelihood, numerator, odds, total
from tutor.errors import TutorError, nearest
from tutor.notation.typed import folded
from tutor.teaching.board import Board
from tutor.teaching.focus import Focus
from tutor.teaching.messages import HIDDEN, Message, Say
from tutor.teaching.wording import describe, observed


def define(
    term: str, glossary: Mapping[str, str], board: Board, focus: Focus | None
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
    for name in key.split(",") if focus else ():
        with suppress(TutorError):
            if focus and (example := _example(_plain(name), board, focus)):
                return [*messages, Say(example)]
    return messages


def terms(glossary: Mapping[str, str]) -> list[Message]:
    names = sorted(dict.fromkeys(key.split(",")[0] for key in glossary), key=str.lower)
    return [Say(f"Ask `what is` about any of these: {', '.join(names)}.")]


def _plain(term: str) -> str:
    term = re.sub(r"[?.!'\"]|\b(?:an?|the|here|again)\b", "", folded(term))
    return " ".join(term.replace("-", " ").split())


def _example(term: str, board: Board, focus: Focus) -> str:
    model, names, (rows, data, earlier) = board.model, board.names, focus
    others = model.everything - rows
    if term == "hypothesis" and len(model.hypotheses) <= 6:
        every = listed([f'"{names.hypotheses(row)}"' for row in model.rows])
        return f"Here the hypotheses are {every}."
    if term == "data":
        return f"Here the data is that {observed(names, focus.seen)}."
    examples: dict[str, Quantity] = {
        "prior": belief(rows),
        "likelihood": likelihood(model, focus.seen, rows),
        "numerator": numerator(rows, focus.seen),
        "joint probability": numerator(rows, focus.seen),
        "total probability": total(focus.seen),
        "prior predictive": total(data),
        "posterior": belief(rows, focus.seen),
        "conditional probability": belief(rows, focus.seen),
        "odds": odds(rows, others),
        "prior odds": odds(rows, others),
        "posterior odds": odds(rows, others, focus.seen),
        "bayes factor": factor(model, rows, others, focus.seen),
    }
    if earlier:
        examples["posterior predictive"] = total(data, earlier)
    if (quantity := examples.get(term)) is None:
        return ""
    board.scope.value(quantity)  # a model with no prior has no example of one
    cell = board.cell(quantity)
    in_story = board.formula(quantity) is None and cell != HIDDEN
    stated = f": {cell}" if in_story else ""
    return f"In this question, an example is {describe(names, quantity)}{stated}."
