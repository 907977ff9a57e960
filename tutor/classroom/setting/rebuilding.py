"""One question of the key: each variant on the paper, rebuilt from the instructor's edits."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.key_entries import PartEntry, QuestionEntry
from tutor.bank.problems import Collector, Place, Problem, Unsound
from tutor.bank.question import Part, Question
from tutor.bank.shuffling import shuffled, shuffled_part
from tutor.bank.texts.reader import TextReader
from tutor.classroom.paper import VariantData, prompt_of
from tutor.classroom.setting.as_shown import WAIVE, as_shown, match_parts
from tutor.classroom.setting.quiz_file import read_points
from tutor.errors import TutorError
from tutor.frozen import frozen
from tutor.rich import Image


class Weighting(NamedTuple):
    """How one part counts."""

    points: Fraction
    regrade: str = ""  # drop or full-credit


@frozen
class Variant:
    number: int
    shown: VariantData
    question: Question | None
    parts: tuple[Part | None, ...]  # None only for a regraded part that no longer has a key

    @property
    def drawn(self) -> Mapping[str, str] | None:
        return self.question.drawn if self.question else None


class KeyedQuestion(NamedTuple):
    id: str
    rules: tuple[Weighting, ...]
    variants: tuple[Variant, ...]
    worth: Fraction  # as assigned


def _wording(question: Question) -> list[object]:
    return [question.story, *(part.prompt.ask for part in question.parts)]


class Rebuilder:
    """`first` is the question as assigned, and `entry` as it is now. Each fault is reported once,
    for the first variant that has it."""

    def __init__(
        self,
        first: QuestionEntry,
        entry: QuestionEntry,
        place: Place,
        problems: Collector,
        version: int,
        images: Mapping[str, Image],
    ) -> None:
        self.first, self.entry, self.place, self.problems = first, entry, place, problems
        self.warnings: dict[Place, Problem] = {}
        self.version = version
        self.reader = TextReader(images=images, has_markup=version > 1)
        self.flagged: set[Place] = set()
        self.parts: list[PartEntry] = []  # in the paper's order
        self.places: list[Place] = []

    def question(self, shown: list[VariantData]) -> KeyedQuestion:
        asks = ([part.ask for part in entry.parts] for entry in (self.first, self.entry))
        matched = self.problems.attempt((*self.place, "parts"), match_parts, *asks)
        for n, at in enumerate(matched or []):
            if at is None:  # kept out of sight, since later parts follow through from it
                self._warn(("parts",), "a part has been deleted, so it is dropped")
            self.parts.append(self.first.parts[n].dropped() if at is None else self.entry.parts[at])
            self.places.append(("parts",) if at is None else ("parts", at))
        for name, options in self.first.values.items():
            if name in self.first.drawn(1) and self.entry.values.get(name, options) != options:
                message = "changing this has no effect; the drawn numbers are under `variants`"
                self._warn(("values", name), message)
        rules = tuple(map(self._rule, self.parts, self.places))
        variants = [self._variant(n, v, rules) for n, v in enumerate(shown, 1) if matched]
        worth = sum((read_points(part.points) for part in self.first.parts), Fraction(0))
        return KeyedQuestion(self.first.id, rules, tuple(variants), worth)

    def _rule(self, part: PartEntry, place: Place) -> Weighting:
        here = (*self.place, *place, "points")
        points = self.problems.attempt(here, read_points, part.points)
        return Weighting(points or Fraction(0), part.regrade or self.entry.regrade)

    def _variant(self, number: int, shown: VariantData, rules: tuple[Weighting, ...]) -> Variant:
        drawn = self._drawn(number, rules)
        everything = list(range(len(rules)))
        counted = [i for i in everything if not rules[i].regrade]
        for wanted in (everything, counted):
            try:
                question = self._built(wanted, drawn)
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
            self._flag(place, f"{when}{fault.message} ({WAIVE})")
        return Variant(number, shown, None, (None,) * len(rules))

    def _drawn(self, number: int, rules: tuple[Weighting, ...]) -> Mapping[str, str]:
        """Nobody is marked on numbers that they never saw."""
        first = self.first.drawn(number)
        now = self.entry.drawn(number)
        if missing := first.keys() - now.keys():
            self._warn(("variants",), f"'{min(missing)}' is missing, so it is taken as assigned")
        if all(rule.regrade for rule in rules):
            return {**now, **first}
        was, values = self.first.values, self.entry.values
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

    def _unedited(self, number: int, values: Mapping[str, object]) -> Question:
        return self.first.with_values(values).build(
            self.first.drawn(number), self.version, self.reader
        )

    def _built(self, parts: list[int], drawn: Mapping[str, str]) -> Question:
        """Students have had these numbers, whatever `require` now says."""
        return (
            self.entry.without_require()
            .with_parts(self.parts[i] for i in parts)
            .build(drawn, self.version, self.reader)
        )

    def _fitted(
        self, number: int, shown: VariantData, built: Question, has: list[int], counted: list[int]
    ) -> Variant:
        if counted and built.story != shown["story"]:
            self._warn(("story",), "this is no longer the story that students saw; check it")
        parts: list[Part | None] = [None] * len(self.parts)
        order = self.first.order(number)
        for i, as_written in zip(has, built.parts, strict=True):
            part = shuffled_part(as_written, order, i)
            prompt, faults = prompt_of(shown["parts"][i]), Collector()
            choices = prompt.choices
            if choices != part.prompt.choices and any("[" in choice for choice in choices):
                unedited = shuffled(self._unedited(number, self.first.values), order)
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
