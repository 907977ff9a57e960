"""A bank: questions as their authors wrote them, before any numbers are drawn."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.bank.building.parts import as_list
from tutor.bank.building.questions import build, build_scope
from tutor.bank.problems import Collector, Place, Problem, Unsound
from tutor.bank.question import Question
from tutor.bank.texts.reader import TextReader
from tutor.bank.values import Picker, resolve
from tutor.effort import MAX_EFFORT, TooMuchWork, limited_to
from tutor.errors import TutorError, suggestion
from tutor.frozen import frozen
from tutor.notation.display import exact
from tutor.notation.queries import Scope
from tutor.rich import Image

if TYPE_CHECKING:
    from tutor.bank.reading.schema import BankSpec, QuestionSpec

_TEXTS = {"story", "parts", "ask", "choices", "text", "feedback", "hints", "explanation"}
_TEXTS |= {"steps", "mistakes"}


@frozen
class Template:
    """A question that can be built with any of its values."""

    spec: QuestionSpec  # as typed; only the bank reads this
    bank: str = ""  # the identity of its file, in a student's history
    kept_skills: Sequence[Sequence[str]] = ()  # `part_skills`, from a copy of the checked bank
    reader: TextReader = field(default_factory=TextReader)

    @property
    def id(self) -> str:
        return self.spec["id"]

    @property
    def kind(self) -> str:
        return self.spec.get("kind", "board" if self.has_model else "concept")

    @property
    def topic(self) -> str:
        return self.spec.get("topic", "general")

    @property
    def source(self) -> str:
        return self.spec.get("source", "")

    @property
    def has_model(self) -> bool:
        return "model" in self.spec

    @property
    def tables(self) -> list[bool]:
        """For each part, whether it is a table. Like the others above, this builds nothing."""
        return ["table" in part for part in self.spec["parts"]]

    @property
    def part_count(self) -> int:
        return len(self.spec["parts"])

    @property
    def own_mistakes(self) -> set[str]:
        return {m["id"] for part in self.spec["parts"] for m in part.get("mistakes", [])}

    @property
    def values_digest(self) -> str:
        """Changes with the options that the numbers are drawn from. Histories store it."""
        return _digest(self.spec.get("values", {}))[:12]

    @property
    def unseen_digest(self) -> str:
        """Of what a student never sees, and that holds no answer."""
        return _digest([self.spec.get(name) for name in ("id", "topic", "values", "require")])

    @property
    def varies(self) -> bool:
        return bool(self.as_written.values.sizes)

    @property
    def images(self) -> dict[str, Image | None]:
        """By their names as written. None for one that cannot be shown."""
        found: dict[str, Image | None] = {}
        for _, text in _marked_up(self.spec):
            for written in self.reader.image_names(text):
                found[written] = Collector().attempt((), self.reader.image, written)
        return found

    def image_problems(self) -> Iterator[Problem]:
        for place, text in _marked_up(self.spec):
            yield from self.reader.image_problems(place, text)

    @property
    def as_written(self) -> Question:
        if isinstance(self._built, Unsound):
            raise self._built
        return self._built

    @cached_property
    def _built(self) -> Question | Unsound:
        """A refusal is kept too, since it may have taken the whole limit of work."""
        try:
            return build(self.spec, reader=self.reader, most_effort=MAX_EFFORT)
        except Unsound as error:
            return error

    @cached_property
    def part_skills(self) -> Sequence[Sequence[str]]:
        """For each part, the rules in its working as written, and then its author's skills."""
        if self.kept_skills:
            return self.kept_skills
        shared = as_list(self.spec.get("skills", []))
        found = []
        for part, entry in zip(self.as_written.parts, self.spec["parts"], strict=True):
            derived = [rule.skill for rule in part.working.rules()]
            named = [*shared, *as_list(entry.get("skills", []))]
            own = ["-".join(name.lower().split()) for name in named]
            found.append(list(dict.fromkeys(derived + own)))
        return found

    @cached_property
    def skills(self) -> Sequence[str]:
        return list(dict.fromkeys(skill for part in self.part_skills for skill in part))

    def with_values(self, drawn: Mapping[str, str], most_effort: float = inf) -> Question:
        """The variant that had these `Question.drawn`. One that was once dealt needs no limit."""
        built = vars(self).get("_built")  # only if it is there: it need not be sound
        like = built if isinstance(built, Question) else None
        return build(self.spec, drawn, reader=self.reader, like=like, most_effort=most_effort)

    def picked(self, pick: Picker) -> Mapping[str, str]:
        """The `Question.drawn` that these picks give; as written, if that is too much work."""
        with suppress(TooMuchWork), limited_to(MAX_EFFORT):
            return resolve(self.spec, pick, {}, Collector()).drawn
        return self.as_written.drawn

    def scope_with(self, fixed: Mapping[str, str]) -> Scope:
        """The model and data alone, for values at which the parts need not make sense."""
        return build_scope(self.spec, fixed)

    def scope_after(self, fixed: Mapping[str, str], changes: Mapping[str, Any]) -> Scope:
        """The same, with other `variables`, `facts` or `data` beside or in place of its own."""
        spec: Any = {**self.spec, "model": dict(self.spec["model"])}
        spec["data"] = {**spec.get("data", {}), **changes.get("data", {})}
        if "variables" in changes:
            spec["model"]["variables"] = spec["model"]["variables"] | changes["variables"]
        if "facts" in changes:
            spec["model"]["facts"] = changes["facts"]
        return build_scope(spec, fixed)

    @property
    def variables(self) -> dict[str, Any]:
        return dict(self.spec.get("model", {}).get("variables", {}))

    @property
    def facts(self) -> list[str]:
        model: Mapping[str, Any] = self.spec.get("model", {})
        return as_list(model.get("facts", []))

    @property
    def answers(self) -> list[str]:
        """Those that are written as queries or as sums."""
        return [text for part in self.spec["parts"] if isinstance(text := part.get("answer"), str)]

    def as_assigned(self, points: Sequence[Fraction]) -> dict[str, Any]:
        """For a key. `require` and `expect` have no say once the values are drawn."""
        entry = {key: value for key, value in self.spec.items() if key != "require"}
        entry["parts"] = [
            {key: value for key, value in part.items() if key != "expect"}
            | {"points": exact(worth)}
            for part, worth in zip(self.spec["parts"], points, strict=True)
        ]
        return entry


def _marked_up(entry: object, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """The texts of a question that may hold markup."""
    if isinstance(entry, dict | list):
        for key, inner in entry.items() if isinstance(entry, dict) else enumerate(entry):
            if isinstance(key, int) or key in _TEXTS:
                yield from _marked_up(inner, (*place, key))
    elif isinstance(entry, str):
        yield place, entry


def _digest(written: object) -> str:
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()


class Topic(NamedTuple):
    id: str
    title: str
    warm_up: bool
    as_typed: str
    reader: TextReader

    @property
    def lesson(self) -> str:
        return self.reader.fixed(self.as_typed)


@frozen
class Bank:
    """Lessons and definitions are laid out when they are wanted, and not at every launch."""

    templates: Mapping[str, Template]  # by id, in course order
    topics: Mapping[str, Topic]
    files: Sequence[tuple[BankSpec, TextReader]]

    @cached_property
    def glossary(self) -> Mapping[str, str]:
        """By a term, with its other names after commas."""
        return {
            term: reader.fixed(text)
            for spec, reader in self.files
            for term, text in spec.get("glossary", {}).items()
        }

    def template(self, id: str) -> Template:
        if id not in self.templates:
            raise TutorError(f"there is no question '{id}'; {suggestion(id, self.templates)}")
        return self.templates[id]

    def topic(self, id: str) -> Topic:
        if id not in self.topics:
            raise TutorError(f"there is no topic '{id}'; {suggestion(id, self.topics)}")
        return self.topics[id]

    def select(self, topic: str | None = None, kind: str | None = None) -> list[Template]:
        if topic is not None:
            self.topic(topic)
        found = self.templates.values()
        return [t for t in found if topic in (None, t.topic) and kind in (None, t.kind)]


def templates_in(
    spec: BankSpec,
    file_stem: str,
    reader: TextReader,
    skills: Mapping[str, Sequence[Sequence[str]]] = {},
) -> list[Template]:
    identity = spec.get("id") or spec.get("title") or file_stem
    return [
        Template(q, identity, skills.get(q["id"], ()) if skills else (), reader)
        for q in spec.get("questions", [])
    ]


def assemble(files: Sequence[tuple[BankSpec, TextReader]], templates: Sequence[Template]) -> Bank:
    used = dict.fromkeys(template.topic for template in templates)
    described = {
        id: (topic, reader)
        for spec, reader in files
        for id, topic in spec.get("topics", {}).items()
    }
    topics = {}
    for id in used:
        topic, reader = described.get(id) or ({}, TextReader())
        title = topic.get("title", id.replace("-", " ").replace("_", " ").capitalize())
        is_warm_up = topic.get("warm_up") == "true"
        topics[id] = Topic(id, title, is_warm_up, topic.get("lesson", ""), reader)
    return Bank({template.id: template for template in templates}, topics, files)
