"""`solve` and `mark`."""

import json
from fractions import Fraction
from math import isfinite
from pathlib import Path
from typing import assert_never

import click

from tutor.authoring.preview import preview
from tutor.bank.question import (
    ChoicePart,
    FormulaPart,
    ListPart,
    NamedPart,
    NumberPart,
    Part,
    Question,
    TablePart,
)
from tutor.cli.options import bank_option, json_option, open_bank, question_at, seed_option
from tutor.english import joined
from tutor.errors import TutorError
from tutor.long_jobs import counted, long_job
from tutor.messages import Message, Say
from tutor.notation.display import as_float, lowest_terms
from tutor.notation.typed import reading_note
from tutor.notation.typed_laws import PARAMETERS
from tutor.teaching.explaining.solutions import answer_text
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.remarks import remark
from tutor.terminal.render import render
from tutor.terminal.screen import look, show


@click.command(epilog="Example: bayes-tutor solve screening --seed 3")
@click.argument("id", required=False)
@bank_option
@seed_option
@json_option
def solve_command(id: str | None, bank_path: Path, seed: int | None, as_json: bool) -> None:
    """Worked solutions, with known mistakes and variants."""
    bank = open_bank(bank_path, for_study=False)
    templates = bank.select() if id is None else [bank.template(id)]
    questions = ((t, question_at(t, seed)) for t in counted(templates, "Solving"))
    with long_job("Solving"):
        texts = [
            json.dumps(_solved(question)) if as_json else render(preview(t, question), look())
            for t, question in questions
        ]
    for text in texts:
        print(text)


@click.command(epilog="Example: bayes-tutor mark screening --part 2 -- 19.6 0.98/0.05 98%")
@click.argument("id")
@click.argument("answers", nargs=-1, required=True)
@bank_option
@click.option("--part", "number", type=click.IntRange(min=1), default=1, help="Counting from 1.")
@seed_option
@json_option
def mark_command(
    id: str, answers: tuple[str, ...], bank_path: Path, number: int, seed: int | None, as_json: bool
) -> None:
    """How each answer would be marked."""
    question = question_at(open_bank(bank_path, for_study=False).template(id), seed)
    if number > len(question.parts):
        raise TutorError(f"'{id}' has no part {number}; pick one from 1 to {len(question.parts)}")
    messages: list[Message] = []
    for typed in answers:
        result = mark(question, part := question.parts[number - 1], typed)
        message = joined(reading_note(result.echo), remark(question, part, result).text)
        if as_json:
            read = result.whole or None if result.read is None else lowest_terms(result.read)
            fields = {"typed": typed, "verdict": result.verdict, "read": read}
            print(json.dumps(fields | {"mistakes": result.mistakes, "message": message}))
        else:
            ids = f" ({result.mistakes[0]})" if result.mistakes else ""
            messages += [Say(f"{typed}: {result.verdict}{ids}", "ask"), Say(f"  {message}")]
    show(messages)


def _solved(question: Question) -> dict[str, object]:
    parts = [{"ask": part.prompt.ask, **_key(part)} for part in question.parts]
    return {"id": question.id, "story": question.story, "parts": parts}


def _key(part: Part) -> dict[str, object]:
    match part:
        case NumberPart():
            return _number(part.key.value)
        case ChoicePart():
            correct = [choice.text for choice in part.choices if choice.correct]
            select = {"select": "all"} if part.prompt.kind == "selection" else {}
            return {"choices": part.prompt.choices, "correct": correct, **select}
        case TablePart() | ListPart():
            blanks = zip(part.prompt.blanks, part.keys, strict=True)
            cells = [{"column": c.title, "row": row, **_number(k.value)} for (c, row), k in blanks]
            return {"cells": cells}
        case NamedPart():
            pairs = zip(PARAMETERS[part.family], part.keys, strict=True)
            cells = [{"column": "parameter", "row": row, **_number(k.value)} for row, k in pairs]
            return {"distribution": answer_text(part), "family": part.family, "cells": cells}
        case FormulaPart():
            return {"formula": answer_text(part), "variable": part.prompt.variable}
    assert_never(part)


def _number(x: Fraction) -> dict[str, object]:
    value = as_float(x)
    return {"exact": lowest_terms(x), "value": value if isfinite(value) else None}
