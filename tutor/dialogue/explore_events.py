"""Playing with a model of variables or of events, where data can be added and any line changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count, islice
from random import Random
from typing import Any

from tutor.bank.building.distributions import distribution_part
from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.prompt import Prompt
from tutor.bank.question import FormulaPart, NamedPart, Question
from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.dialogue.commands import Command, Taking
from tutor.dialogue.explore import Explorer
from tutor.dialogue.glossary import Glossary
from tutor.dialogue.saving import restore_random, saved_random
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import free
from tutor.engine.measures import Chance, Feature, Sample, setting_of
from tutor.engine.quantities import Quantity
from tutor.engine.working import Working
from tutor.errors import TutorError, suggestion
from tutor.messages import Equation, Message, Say
from tutor.notation.display import equals, exact, shown
from tutor.notation.event_scope import EventScope
from tutor.notation.grammar import parse
from tutor.notation.syntax import Query, walk
from tutor.notation.typed import read_number
from tutor.patterns import lazy_pattern
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.whole_distributions import curve_working, density_text, law_text
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import fitting_pictures, working_to_draw
from tutor.teaching.pictures.topic import asked_of
from tutor.teaching.wording import describe, notation

_DRAWN_FROM = lazy_pattern(r"(?:set |let )?([^\W\d]\w*)\s*(?:~|=(?=\s*[A-Z]\w*\())\s*(.+)", re.S)
_VALUES = lazy_pattern(r"([^\W\d]\w*)\s*[=:]\s*(\[?)([^=<>\[\]]+)\]?")


def explorer_for(
    template: Template,
    question: Question,
    random: Random,
    extra: Sequence[Command] = (),
    glossary: Glossary = dict,
) -> Explorer:
    kind = EventExplorer if isinstance(question.model, EventModel) else Explorer
    return kind(template, question, random, extra, glossary)


class EventExplorer(Explorer):
    """The last query is kept as text, since a change of values may change what it means."""

    scope: EventScope

    def _begin(self) -> None:
        self.subject = None
        self.query = next(self._own_queries(), None) or self._about(self.scope.model.names[0])

    def _undo_changes(self) -> None:
        super()._undo_changes()
        self.changes: dict[str, Any] = {}  # for `Template.scope_after`

    def _own_queries(self) -> Iterator[Query]:
        for answer in reversed(self.template.answers):
            for node in walk(self.question.values.node(answer)):
                with suppress(TutorError):  # it may hold the unknown of a search
                    if isinstance(node, Query) and self._result(node):
                        yield node

    def _about(self, name: str) -> Query:
        model = self.scope.model
        if name not in (model.definitions or model.names) or model.is_event(name):
            return Query("P", name)
        return Query("distribution" if model.support(name).nature == "words" else "mean", name)

    def _curve(self, query: Query) -> NamedPart | FormulaPart | None:
        return distribution_part(self.scope, query, Prompt(""))

    def _goals(self, query: Query) -> Sequence[Quantity]:
        if part := self._curve(query):
            return working_to_draw(part).goals
        return self.scope.several(query)

    @property
    def writer(self) -> Writer:
        goals: Sequence[Quantity] = ()
        with suppress(TutorError):  # a change may have left the last query with no meaning
            goals = self._goals(self.query)
        model = self.scope.model
        return Writer(Working(model, goals), Names(model, self.question.names.labels))

    def _tips(self) -> str:
        model, values = self.scope.model, self.scope.values
        numbers = (
            f"{name} = {exact(x / 2 if x % 1 else x + 1)}"
            for name, x in values.items()
            if isinstance(x, Fraction)
        )
        change = next(numbers, f"P({model.names[0]}) = 0.5" if self.template.facts else "")
        changing = f" change something like `{change}`," if change else ""
        return (
            f"Ask something like `{_text(self.query)}`,{changing} add data with `observe`, or type "
            "`simulate`. `help` has more, and `done` ends."
        )

    def names(self) -> list[str]:
        scope = self.scope
        functions = (
            ["mean", "median", "interval", "distribution"] if scope.model.definitions else []
        )
        words = islice(scope.meanings.words, 50)
        return [*scope.values, *scope.model.names, *words, *scope.observed, *functions]

    def commands(self) -> list[Command]:
        observe = Taking("DATA", self._observe, self._starts_with_a_name)
        about = "the variables; `x ~ Beta(2, 2)` changes one"
        own = [
            Command("observe", observe, "add data: `x = 3`, or draws: `x = 3, 5`", "add data"),
            Command("model", self._model, about if self.scope.model.definitions else "the facts"),
        ]
        shared = (
            c._replace(help="the last result, and its picture") if c.name == "table" else c
            for c in super().commands()
        )
        return [*own, *shared]

    def _starts_with_a_name(self, text: str) -> bool:
        return "=" in text or not set(re.findall(r"\w+", text)[:2]).isdisjoint(self.names())

    def can_read(self, line: str) -> bool:
        text = line.strip()
        is_name = text in self.scope.values or self._as_a_query(text) != text
        return is_name or "~" in line or super().can_read(line)

    def _as_a_query(self, text: str) -> str:
        scope = self.scope
        variables = scope.model.definitions or scope.model.names
        is_name = text in (*variables, *scope.meanings.words, *scope.observed)
        return _text(self._about(text)) if is_name else text

    def answer(self, line: str) -> list[Message]:
        found = _DRAWN_FROM.fullmatch(line.strip())
        if found and ("~" in line or found[1] in self.scope.model.names):
            return self.perform(lambda: self._redefine(found[1], found[2]))
        return super().answer(line)

    def saved(self) -> Saved:
        return {
            "fixed": dict(self.fixed),
            "changes": self.changes,
            "query": list(self.query),
            "random": saved_random(self.random),
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        self._rebuild(saved["fixed"], saved["changes"])
        restore_random(self.random, saved["random"])
        self.query, self.done, self.pending = (
            Query(*saved["query"]),
            saved["done"],
            saved["pending"],
        )

    def _rebuild(self, fixed: Mapping[str, str], changes: dict[str, Any]) -> None:
        scope = self.template.scope_after(fixed, changes)
        assert isinstance(scope, EventScope)
        self.scope, self.fixed, self.changes = scope, dict(fixed), changes

    def _with(self, key: str, entries: Mapping[str, object]) -> dict[str, Any]:
        return self.changes | {key: self.changes.get(key, {}) | entries}

    def _reset(self) -> list[Message]:
        self._undo_changes()
        try:
            self._result(self.query)
        except TutorError:  # it used data that is now gone
            self._begin()
        return self._table()

    def _result(self, query: Query) -> list[str]:
        match part := self._curve(query):
            case NamedPart():
                return [f"{_text(query)} = {law_text(part)}"]
            case FormulaPart():
                return [f"{_text(query)} = {density_text(part)}"]
        model, goals = self.scope.model, self.scope.several(query)
        names = Names(model, self.question.names.labels)
        titles = [notation(names, q) for q in goals] if len(goals) > 1 else [_text(query)]
        return [f"{t} {equals(model.value(q))}" for t, q in zip(titles, goals, strict=True)]

    def _ask(self, text: str) -> list[Message]:
        if not isinstance(query := parse(text), Query):
            return super()._ask(text)
        lines = self._result(query)
        self.query = query
        writer = self.writer
        if len(lines) > 1:
            return [Equation((line,)) for line in lines]
        meaning = [] if self._curve(query) else writer.working.goals
        return [
            *(Say(f"That is {describe(writer.names, q)}.") for q in meaning),
            Say(lines[0], "good"),
        ]

    def _working(self) -> list[Message]:
        self._result(self.query)  # which says why, if there is none
        part, writer = self._curve(self.query), self.writer
        return curve_working(part, writer.names) if part else write_up(writer)

    def _table(self, before: object = None) -> list[Message]:
        """`before` is the last result's value before a change, if it is one number."""
        try:
            lines = self._result(self.query)
        except TutorError as error:
            return [Say(f"{_text(self.query)}: {error}. `reset` undoes your changes.")]
        was = f" (it was {shown(before)})" if isinstance(before, Fraction) else ""
        picture = islice(fitting_pictures(self.writer), 1)
        return [*picture, *(Say(line + was, "good") for line in lines)]

    def _last_value(self) -> Fraction | None:
        with suppress(TutorError):
            return self.scope.number(self.query)
        return None

    def _changed(self, fixed: Mapping[str, str], changes: dict[str, Any]) -> list[Message]:
        before = self._last_value()
        self._rebuild(fixed, changes)
        return self._table(before)

    def change(self, name: str, text: str) -> list[Message]:
        scope, target = self.scope, parse(name)
        if isinstance(scope.values.get(name), Fraction):
            return self._changed(self.fixed | {name: self._value_for(name, text)}, self.changes)
        if name in scope.model.names:
            raise TutorError(f"if that is data, type `observe {name} = {text}`")
        if not isinstance(target, Query):
            mend = suggestion(name, scope.values, "`names` lists what there is")
            raise TutorError(f"there is no number called '{name}'; {mend}")
        asked, chance = scope.quantity(target), exact(read_number(text, "probability").value)
        if not scope.model.definitions:
            kept = [fact for fact in self._facts if not self._states(fact, asked)]
            return self._changed(
                self.fixed, self.changes | {"facts": [*kept, f"{name} = {chance}"]}
            )
        event = target.inside.strip()
        is_root = event in scope.model.names and not free(scope.model.definitions[event])
        if not is_root or not scope.model.is_event(event):
            raise TutorError("that follows from the model; change a value, or a variable with `~`")
        return self._redefine(event, f"Bernoulli({chance})")

    def _states(self, fact: str, asked: Quantity) -> bool:
        with suppress(TutorError):
            sides = [node for node in walk(parse(fact)) if isinstance(node, Query)]
            return [self.scope.quantity(side) for side in sides] == [asked]
        return False

    def _redefine(self, name: str, definition: str) -> list[Message]:
        if not self.scope.model.definitions:
            raise TutorError("this model has facts, and no variables; write `P(A) = 0.4`")
        is_new = name not in self.scope.model.names
        reply = self._changed(self.fixed, self._with("variables", {name: definition}))
        return [Say(f"There is now a new variable, `{name}`.")] if is_new else reply

    def _observe(self, text: str) -> list[Message]:
        """It gets a name, and the last query is asked again with that after its bar."""
        if not text:
            return [Say("Say what was seen after it, as in `observe x = 3`. `names` lists them.")]
        name = next(new for n in count(1) if (new := f"D{n}") not in self.names())
        before, (function, inside) = self._last_value(), self.query
        self._rebuild(self.fixed, self._with("data", {name: self._data_in(text)}))
        clause = ConditionNames(self.writer.names).clause(self.scope.observed[name])
        noted = Say(f"`{name}` is now the data that {clause}.")
        query = Query(function, f"{inside}{',' if '|' in inside else ' |'} {name}")
        try:
            self._result(query)
        except TutorError as error:
            return [noted, Say(f"I can't add it to {_text(self.query)}: {error}.")]
        self.query = query
        return [noted, *self._table(before)]

    def _data_in(self, text: str) -> object:
        """As a bank writes it. One value of something already seen is a further draw."""
        found = _VALUES.fullmatch(text)
        if not found or not self.scope.model.definitions or re.search(r"\b(and|or)\b", text):
            return text
        name, values = found[1], [value.strip() for value in found[3].split(",")]
        if not set(values[1:]).isdisjoint(self.scope.model.names):
            return text
        is_seen = any(
            c.variable == name if isinstance(c, Sample) else (setting_of(c) or [""])[0] == name
            for c in asked_of(self.writer).given
        )
        return {name: values if found[2] or len(values) > 1 or is_seen else values[0]}

    def _model(self) -> list[Message]:
        written = self.template.variables | self.changes.get("variables", {})
        lines = [f"{name}: {_as_typed(entry)}" for name, entry in written.items()]
        return [Equation((line,)) for line in lines or self._facts]

    @property
    def _facts(self) -> list[str]:
        return list(self.changes.get("facts", self.template.facts))

    def _kinds(self) -> dict[str, Sequence[str]]:
        scope, words = self.scope, ConditionNames(self.writer.names)
        return {
            "Variables" if scope.model.definitions else "Events": scope.model.names,
            "Their values in words": list(scope.meanings.words),
            "Data": [f"{name} ({words.clause(seen)})" for name, seen in scope.observed.items()],
        }

    def _simulate(self, argument: str) -> list[Message]:
        """Odds and factors go by their event's probability, and any other feature by the mean."""
        self._result(self.query)
        writer = self.writer
        event, target, given = asked_of(writer)
        if target is not None and self.scope.model.support(target, given).nature != "words":
            return self._simulation(Feature("mean", target, given), argument)
        first = writer.working.goals[0]
        chance = first if isinstance(first, Chance) else Chance(event, given)
        if not chance.of or chance.is_density:
            raise TutorError("I can simulate a probability or a mean; ask for one first")
        return self._simulation(chance, argument)


def _text(query: Query) -> str:
    return f"{query.function}({query.inside})"


def _as_typed(entry: object) -> str:
    if isinstance(entry, dict):
        return "{" + ", ".join(f"{key}: {_as_typed(x)}" for key, x in entry.items()) + "}"
    return f"[{', '.join(map(_as_typed, entry))}]" if isinstance(entry, list) else str(entry)
