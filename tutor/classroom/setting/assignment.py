"""Setting a quiz: draw the variants once, and split them into a paper and a key."""

from __future__ import annotations

import json
from collections.abc import Mapping
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple, cast

from tutor.authoring.audit import audit
from tutor.authoring.variants import for_a_class
from tutor.bank.files import bank_files
from tutor.bank.key_entries import variant_entry
from tutor.bank.problems import Finding, Problem
from tutor.bank.question import Question
from tutor.bank.quoted_answers import side_by_side
from tutor.bank.reading.inspection import inspect
from tutor.bank.template import Template
from tutor.classroom.formats import VERSIONS, heading
from tutor.classroom.paper import Paper, PaperData, VariantData, digest_of, part_data, prompt_of
from tutor.classroom.paper_markup import store_markup
from tutor.classroom.setting.quiz_file import Quiz
from tutor.long_jobs import counted
from tutor.notation.display import exact
from tutor.rich import Image


class Assignment(NamedTuple):
    paper: Paper
    key: dict[str, Any]  # what an instructor may edit: `credit` and `questions`
    version: int  # of the key
    hidden: tuple[str, ...] = ()  # the parts, as `id.2`, whose quoted answers the paper hides
    images: Mapping[str, Mapping[str, Image]] = {}  # by question, and by their names as written


def audit_quiz(quiz: Quiz) -> list[Finding]:
    """What `check` would say of the quiz and of the questions that it uses."""
    templates = counted(quiz.templates, "Checking questions")
    problems = {template.id: found for template in templates if (found := _faults(template))}
    entries = inspect(bank_files(quiz.bank), quiz.bank).entries if problems else []
    located = [f for entry in entries for f in entry.locate(problems.get(entry.template.id, []))]
    return [*quiz.warnings, *sorted(set(located))]


def _faults(template: Template) -> list[Problem]:
    return [*audit(template), *template.image_problems()]


def assign(quiz: Quiz, seed: int | str, count: int) -> Assignment:
    templates = quiz.templates
    drawn = [_draw(template, seed, count) for template in counted(templates, "Drawing variants")]
    paper = {
        **heading("paper"),
        "title": quiz.title,
        "edition": _edition(templates, seed),
        "digest": "",
        "slots": [
            {
                "pick": slot.pick,
                "pool": [templates.index(template) for template in slot.pool],
                "points": [str(sum(slot.part_points(t.as_written))) for t in slot.pool],
            }
            for slot in quiz.slots
        ],
        "questions": [[shown for _, shown in found] for found in drawn],
    }
    store_markup(paper)
    paper["digest"] = digest_of(paper)
    key = {
        "credit": {v: exact(quiz.credit[v]) for v in ("close", "follow-through", "wrong")},
        "questions": [
            _key_entry(template, _points(quiz, template), [question for question, _ in found])
            for template, found in zip(templates, drawn, strict=True)
        ],
    }
    hidden = (
        f"{template.id}.{i + 1}"
        for template, found in zip(templates, drawn, strict=True)
        for i in range(template.part_count)
        if any(prompt_of(shown["parts"][i]) != asked.parts[i].prompt for asked, shown in found)
    )
    images = {t.id: {name: image for name, image in t.images.items() if image} for t in templates}
    return Assignment(Paper(cast(PaperData, paper)), key, VERSIONS["key"], tuple(hidden), images)


def _edition(templates: list[Template], seed: int | str) -> str:
    """Mixed with what students never see, so that trying seeds is no use, but with no answer."""
    unseen = [template.unseen_digest for template in templates]
    return sha256(json.dumps([str(seed), unseen], sort_keys=True).encode()).hexdigest()[:12]


def _draw(template: Template, seed: int | str, count: int) -> list[tuple[Question, VariantData]]:
    """Variants that look different: two that look alike must not have different keys."""
    found: dict[str, tuple[Question, VariantData]] = {}
    for question in islice(for_a_class(template, seed), count):
        prompts = side_by_side(template, question).prompts
        shown: VariantData = {"story": question.story, "parts": list(map(part_data, prompts))}
        found.setdefault(repr(shown), (question, shown))
    return list(found.values())


def _points(quiz: Quiz, template: Template) -> list[Fraction]:
    """Where two picks price a question differently the key has the higher, and grading scales."""
    slots = (slot for slot in quiz.slots if template in slot.pool)
    return max((slot.part_points(template.as_written) for slot in slots), key=sum)


def _key_entry(template: Template, points: list[Fraction], drawn: list[Question]) -> dict[str, Any]:
    entry = template.as_assigned(points)
    if template.varies or template.as_written.shuffles:
        entry["variants"] = {str(n): variant_entry(question) for n, question in enumerate(drawn, 1)}
    return entry
