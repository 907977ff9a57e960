"""A question left open, as data, and back again.

A bookmark keeps what happened in each part, and what that part's key was. So rewording changes
nothing, a finished part stays as it was marked, and an edit takes effect from the first part whose
key it changes.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tutor.authoring.variants import survey
from tutor.bank.question import Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.saving import key_digest

SURVEYED = 500
# A bookmark may come from an imported file, and its numbers may no longer fit the question.
_UNSOUND = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


class LeftOpen(NamedTuple):
    scope: str  # what the run was asked for
    values: str  # a digest of the options that the numbers were drawn from
    drawn: Mapping[str, str]
    conversation: Saved

    @property
    def text(self) -> str:
        """For `Bookmark.state`."""
        return json.dumps(self._asdict())


def left_open(template: Template, conversation: Conversation, scope: str) -> LeftOpen:
    drawn = dict(conversation.question.drawn)
    return LeftOpen(scope, template.values_digest, drawn, conversation.saved())


def read_bookmark(text: str) -> LeftOpen | None:
    try:
        data = json.loads(text)
        return _from_list(*data) if isinstance(data, list) else LeftOpen(**data)
    except _UNSOUND:
        return None


def resumed(template: Template, left: LeftOpen) -> Conversation | None:
    """With the parts that still apply, the last of them open; None if it must start anew."""
    try:
        question = _question(template, left)
        if not question or left.conversation["parts"][0]["key"] != key_digest(question.parts[0]):
            return None
        conversation = Conversation(question)
        conversation.restore(left.conversation)
    except _UNSOUND:
        return None
    return None if conversation.done else conversation


def _question(template: Template, left: LeftOpen) -> Question | None:
    if left.values != template.values_digest and all(
        drawn != left.drawn for drawn, _ in survey(template, SURVEYED)
    ):
        return None
    return shuffled(template.with_values(dict(left.drawn)), left.conversation.get("order", ""))


def _from_list(
    scope: str, values: str, drawn: Mapping[str, str], parts: Sequence[Any], next_hint: int = 0
) -> LeftOpen:
    """A bookmark of a version 1 history."""
    saved = [_part_from_list(*part) for part in parts]
    saved[-1]["next_hint"] = next_hint
    return LeftOpen(scope, values, drawn, {"parts": saved})


def _part_from_list(
    key: str, answers: Any, wrong: int, hints: int, ending: Any, failed_step: Any = (0, "")
) -> Saved:
    kept = {"key": key, "answers": answers, "wrong": wrong, "hints": hints, "ending": ending}
    never_kept = {"next_hint": 0, "offered_steps": False, "steps": None}
    return {**kept, **never_kept, "failed_step": failed_step}
