"""The key, ready to mark: each variant on the paper, rebuilt from the instructor's edits."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, cast

from tutor.bank.building.questions import build
from tutor.bank.problems import Collector, Place, Problem, Unsound
from tutor.bank.question import Part, Question
from tutor.bank.reading.schema import QuestionSpec
from tutor.classroom.ids import identity
from tutor.classroom.paper import Paper, VariantData, prompt_of
from tutor.classroom.setting.as_shown import WAIVE, as_shown, match_parts
from tutor.classroom.setting.assignment import Assignment
from tutor.classroom.setting.quiz_file import Credit, read_credit, read_points
from tutor.errors import TutorError, suggestion

Spec = Mapping[str, Any]
NOBODY = "nobody"  # as an owner, sets a hand-in aside


class Weighting(NamedTuple):
    """How one part counts."""

    points: Fraction
    regrade: str = ""  # drop or full-credit


@dataclass(frozen=True, eq=False)
class Variant:
    number: int
    shown: VariantData
    question: Question | None
    parts: tuple[Part | None, ...]  # None only for a regraded part that no longer has a key


class KeyedQuestion(NamedTuple):
    id: str
    rules: tuple[Weighting, ...]
    variants: tuple[Variant, ...]
    worth: Fraction  # as assigned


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


def build_key(assigned: Assignment, edited: Spec | None = None) -> AnswerKey:
    """Raises `Unsound` unless every variant on the paper can be marked."""
    spec, problems = edited or assigned.key, Collector()
    credit = read_credit(spec.get("credit", {}), problems)
    ids = [question["id"] for question in assigned.key["questions"]]
    places: dict[str, int] = {}
    for i, entry in enumerate(spec["questions"]):
        if (id := entry["id"]) not in ids:
            problems.flag(("questions", i, "id"), f"'{id}' was not set; {suggestion(id, ids)}")
        elif places.setdefault(id, i) != i:
            problems.flag(("questions", i, "id"), f"'{id}' is here twice; remove one")
    questions, warnings = [], list[Problem]()
    for first, shown in zip(
        assigned.key["questions"], assigned.paper.data["questions"], strict=True
    ):
        if (at := places.get(first["id"])) is None:
            message = f"'{first['id']}' has been deleted, so it is dropped"
            warnings.append(Problem(("questions",), message, warning=True))
            builder = _Builder(first, {**first, "regrade": "drop"}, ("questions",), problems)
        else:
            builder = _Builder(first, spec["questions"][at], ("questions", at), problems)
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


def _wording(question: Question) -> list[object]:
    return [question.story, *(part.prompt.ask for part in question.parts)]


class _Builder:
    """One question. Each fault is reported once, for the first variant that has it."""

    def __init__(self, first: Spec, entry: Spec, place: Place, problems: Collector) -> None:
        self.first, self.entry, self.place, self.problems = first, entry, place, problems
        self.warnings: dict[Place, Problem] = {}
        self.flagged: set[Place] = set()
        self.parts: list[Spec] = []  # in the paper's order
        self.places: list[Place] = []

    def question(self, shown: list[VariantData]) -> KeyedQuestion:
        asks = ([part["ask"] for part in spec["parts"]] for spec in (self.first, self.entry))
        matched = self.problems.attempt((*self.place, "parts"), match_parts, *asks)
        for n, at in enumerate(matched or []):
            if at is None:  # kept out of sight, since later parts follow through from it
                self._warn(("parts",), "a part has been deleted, so it is dropped")
            deleted = {**self.first["parts"][n], "regrade": "drop"}
            self.parts.append(deleted if at is None else self.entry["parts"][at])
            self.places.append(("parts",) if at is None else ("parts", at))
        for name, options in self.first.get("values", {}).items():
            drawn = self.first.get("variants", {}).get("1", {})
            if name in drawn and self.entry.get("values", {}).get(name, options) != options:
                message = "changing this has no effect; the drawn numbers are under `variants`"
                self._warn(("values", name), message)
        rules = tuple(map(self._rule, self.parts, self.places))
        variants = [self._variant(n, v, rules) for n, v in enumerate(shown, 1) if matched]
        worth = sum((read_points(part["points"]) for part in self.first["parts"]), Fraction(0))
        return KeyedQuestion(self.first["id"], rules, tuple(variants), worth)

    def _rule(self, part: Spec, place: Place) -> Weighting:
        here = (*self.place, *place, "points")
        points = self.problems.attempt(here, read_points, part.get("points", "1"))
        return Weighting(points or Fraction(0), part.get("regrade", self.entry.get("regrade", "")))

    def _variant(self, number: int, shown: VariantData, rules: tuple[Weighting, ...]) -> Variant:
        drawn = self._drawn(number, rules)
        everything = list(range(len(rules)))
        counted = [i for i in everything if not rules[i].regrade]
        for wanted in (everything, counted):
            try:
                question = build(self._spec(wanted), drawn)
            except Unsound as error:
                faults = error.problems
            else:
                return self._fitted(number, shown, question, wanted, counted)
        values = ", ".join(f"{name} = {text}" for name, text in drawn.items())
        for fault in faults if counted else ():
            place = fault.place
            if place[:1] == ("parts",) and place[1:]:
                place = (*self.places[counted[int(place[1])]], *place[2:])
            when = f"in variant {number} ({values}): " if drawn else ""
            comma = "" if fault.message.endswith("?") else ","
            self._flag(place, f"{when}{fault.message}{comma} {WAIVE}")
        return Variant(number, shown, None, (None,) * len(rules))

    def _drawn(self, number: int, rules: tuple[Weighting, ...]) -> Mapping[str, str]:
        """Nobody is marked on numbers that they never saw."""
        first = self.first.get("variants", {}).get(str(number), {})
        now = self.entry.get("variants", {}).get(str(number), {})
        if missing := first.keys() - now.keys():
            self._warn(("variants",), f"'{min(missing)}' is missing, so it is taken as assigned")
        if all(rule.regrade for rule in rules):
            return {**now, **first}
        was, values = self.first.get("values", {}), self.entry.get("values", {})
        for name, text in now.items():
            if text != (given := first.get(name, was.get(name, text))):
                message = f"students were given {name} = {given}; put that back, {WAIVE}"
                self._flag(("variants", str(number), name), message)
        edited = [name for name in was if name not in first and values.get(name) != was[name]]
        for name in (name for name in edited if name in values):
            with suppress(TutorError):
                other = self._unedited(number, {**values, **was, name: values[name]})
                if _wording(other) != _wording(self._unedited(number, was)):
                    message = f"this changes the numbers that students saw; put it back, {WAIVE}"
                    self._flag(("values", name), message)
        return {**now, **first}

    def _unedited(self, number: int, values: Spec) -> Question:
        drawn = self.first.get("variants", {}).get(str(number), {})
        return build(cast(QuestionSpec, {**self.first, "values": values}), drawn)

    def _spec(self, parts: list[int]) -> QuestionSpec:
        """With no `require`: students have had these numbers, whatever it now says."""
        spec = {**self.entry, "require": [], "parts": [self.parts[i] for i in parts]}
        return cast(QuestionSpec, spec)

    def _fitted(
        self, number: int, shown: VariantData, built: Question, has: list[int], counted: list[int]
    ) -> Variant:
        if counted and built.story != shown["story"]:
            self._warn(("story",), "this is no longer the story that students saw; check it")
        parts: list[Part | None] = [None] * len(self.parts)
        for i, part in zip(has, built.parts, strict=True):
            prompt, faults = prompt_of(shown["parts"][i]), Collector()
            choices = prompt.choices
            if choices != part.prompt.choices and any("[" in choice for choice in choices):
                unedited = self._unedited(number, self.first.get("values", {}))
                choices = unedited.parts[i].prompt.choices  # the paper may hide a quoted answer
            parts[i] = faults.attempt((), as_shown, part, prompt, choices)
            if i in counted and faults.problems:
                self._flag(self.places[i], faults.problems[0].message)
            elif i in counted and part.prompt.form != prompt.form:
                message = f"students were asked for {prompt.wanted}; check that this is fair"
                self._warn(self.places[i], message)
        question = replace(built, story=shown["story"], parts=tuple(filter(None, parts)))
        return Variant(number, shown, question, tuple(parts))

    def _flag(self, place: Place, message: str) -> None:
        if place not in self.flagged:
            self.flagged.add(place)
            self.problems.flag((*self.place, *place), message)

    def _warn(self, place: Place, message: str) -> None:
        self.warnings.setdefault(place, Problem((*self.place, *place), message, warning=True))
