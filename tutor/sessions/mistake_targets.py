"""Which questions would expose a known mistake."""

import json
from collections.abc import Iterable, Iterator

from tutor.bank.question import NumberPart, Part, Question
from tutor.bank.template import Template
from tutor.progress.records import Slip
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import mistakes
from tutor.teaching.mistakes.catalogue import CATALOGUE
from tutor.teaching.mistakes.spoils import SPOILS


def mistakes_shown_by(question: Question, part: Part) -> set[str]:
    """The mistakes that would show in the answer to this part."""
    if not isinstance(part, NumberPart):
        return set()
    known = {m.id for m in mistakes(question, part) if not bands.is_correct(m.value, part.key)}
    return known.union(SPOILS) if part.working.goals else known


def exposing_part(question: Question, mistake: str) -> int | None:
    return next(
        (i for i, p in enumerate(question.parts) if mistake in mistakes_shown_by(question, p)), None
    )


def exposing(templates: Iterable[Template], mistake: str) -> Iterator[Template]:
    for template in templates:
        possible = mistake in CATALOGUE or mistake in template.own_mistakes
        if possible and exposing_part(template.as_written, mistake) is not None:
            yield template


def avoided(slips: Iterable[Slip], question: Question, part: Part) -> str:
    """For `Answer.avoided`, when this part is right at the first try."""
    found = [slip[:2] for slip in slips if slip.mistake in mistakes_shown_by(question, part)]
    return json.dumps(found) if found else ""
