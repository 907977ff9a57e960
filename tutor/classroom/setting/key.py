"""The key, ready to mark, with the instructor's edits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.bank.key_entries import QuestionEntry
from tutor.bank.problems import Collector, Problem
from tutor.classroom.ids import identity
from tutor.classroom.paper import Paper
from tutor.classroom.setting.assignment import Assignment
from tutor.classroom.setting.quiz_file import Credit, read_credit
from tutor.classroom.setting.rebuilding import KeyedQuestion, Rebuilder
from tutor.errors import suggestion

NOBODY = "nobody"  # as an owner, sets a hand-in aside


class AnswerKey(NamedTuple):
    assigned: Assignment
    credit: Credit
    questions: tuple[KeyedQuestion, ...]  # in the paper's order
    owners: Mapping[str, str]  # an ID as typed, or an attempt, and whose work it really is
    accepted: frozenset[str]  # IDs and attempts to be taken as they stand
    edited: bool
    warnings: tuple[Problem, ...]

    @property
    def paper(self) -> Paper:
        return self.assigned.paper

    @property
    def version(self) -> int:
        return self.assigned.version

    @property
    def columns(self) -> list[str]:
        return [f"{q.id}.{n}" for q in self.questions for n in range(1, len(q.rules) + 1)]


def build_key(assigned: Assignment, edited: Mapping[str, Any] | None = None) -> AnswerKey:
    """Raises `Unsound` unless every variant on the paper can be marked."""
    spec, problems = edited or assigned.key, Collector()
    credit = read_credit(spec.get("credit", {}), problems)
    originals = [QuestionEntry(question) for question in assigned.key["questions"]]
    entries = [QuestionEntry(question) for question in spec["questions"]]
    ids, places = [original.id for original in originals], dict[str, int]()
    for i, id in enumerate(entry.id for entry in entries):
        if id not in ids:
            problems.flag(("questions", i, "id"), f"'{id}' was not set; {suggestion(id, ids)}")
        elif places.setdefault(id, i) != i:
            problems.flag(("questions", i, "id"), f"'{id}' is here twice; remove one")
    questions, warnings = [], list[Problem]()
    for original, shown in zip(originals, assigned.paper.data["questions"], strict=True):
        images = assigned.images.get(original.id, {})
        if (at := places.get(original.id)) is None:
            message = f"'{original.id}' has been deleted, so it is dropped"
            warnings.append(Problem(("questions",), message, warning=True))
            builder = Rebuilder(
                original, original.dropped(), ("questions",), problems, assigned.version, images
            )
        else:
            builder = Rebuilder(
                original, entries[at], ("questions", at), problems, assigned.version, images
            )
        questions.append(builder.question(shown))
        warnings += builder.warnings.values()
    owners = _owners(spec.get("owners", {}), problems)
    problems.finish()
    accepted = frozenset(map(identity, spec.get("accept", [])))
    changed = any(spec.get(name) != first for name, first in assigned.key.items())
    return AnswerKey(assigned, credit, tuple(questions), owners, accepted, changed, tuple(warnings))


def _owners(spec: Mapping[str, str], problems: Collector) -> dict[str, str]:
    owners: dict[str, str] = {}
    for name, owner in spec.items():
        if owner != NOBODY and identity(owner) in (NOBODY, "", "none", "noone", "null", "~", "-"):
            message = f"'{owner}' is no ID; to set this hand-in aside, write `{NOBODY}`"
            problems.flag(("owners", name), message)
        elif identity(owners.setdefault(identity(name), owner)) != identity(owner):
            problems.flag(("owners", name), f"'{name}' has two owners here; remove one")
    return owners
