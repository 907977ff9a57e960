"""Questions and random states as plain data, for `Chat.saved`."""

import json
from collections.abc import Mapping
from hashlib import sha256
from random import Random
from typing import Any

from tutor.bank.question import ChoicePart, FormulaPart, Part, Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.errors import TutorError
from tutor.notation.display import as_float

_MOST_COUNTED = 9999


def key_digest(part: Part) -> str:
    """Changes with the part's answer, and not with its wording. Histories store it."""
    numbers = [f"{as_float(key.value):.12g}" for key in part.keys]
    if isinstance(part, FormulaPart):
        numbers = [f"{part.density.height(x):.6g}" for x in part.density.points]
    choices = part.in_authors_order if isinstance(part, ChoicePart) else ()
    facts = [part.prompt.kind, numbers, [choice.correct for choice in choices]]
    return sha256(json.dumps(facts).encode()).hexdigest()[:12]


def saved_question(question: Question) -> Saved:
    keys = list(map(key_digest, question.parts))
    order = {"order": question.order} if question.order else {}
    return {"id": question.id, "drawn": dict(question.drawn), "keys": keys, **order}


def restored_question(templates: Mapping[str, Template], saved: Saved) -> tuple[Template, Question]:
    """Raises `TutorError` if an edit has taken the question away, or changed an answer."""
    template = saved_template(templates, saved["id"], len(saved["keys"]))
    question = shuffled(template.with_values(saved["drawn"]), saved.get("order", ""))
    if saved_question(question) != saved:
        raise _edited(template.id)
    return template, question


def saved_template(templates: Mapping[str, Template], id: str, parts: int) -> Template:
    if id not in templates or templates[id].part_count != parts:
        raise _edited(id)
    return templates[id]


def _edited(id: str) -> TutorError:
    return TutorError(f"'{id}' has been edited since this session was saved; start a new one")


def saved_count(saved: Any) -> int:
    """A damaged one must not go on into the history, whose export would then be refused."""
    return min(max(int(saved), 0), _MOST_COUNTED)


def saved_random(random: Random) -> list[Any]:
    version, words, spare = random.getstate()
    return [version, list(words), spare]


def restore_random(random: Random, saved: list[Any]) -> None:
    version, words, spare = saved
    random.setstate((version, tuple(words), spare))
