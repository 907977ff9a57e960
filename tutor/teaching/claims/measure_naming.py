"""Which quantities a name may mean in a model of variables or of events: "a", "the precision".

A continuous model has endlessly many quantities next to the answer, and checking one of those would
be a free guess. So there only the working's own steps, and what the story gives, are checked.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.question import Question
from tutor.engine.bounded import comparable
from tutor.engine.equivalents import equivalents
from tutor.engine.event_model import EventModel
from tutor.engine.layouts import Cases
from tutor.engine.measures import (
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Conditions,
    Feature,
    Parameter,
    Score,
    Statistic,
    Ways,
)
from tutor.engine.quantities import Quantity
from tutor.engine.update import MOST_ROWS, Title
from tutor.errors import TutorError
from tutor.notation.syntax import Query
from tutor.notation.typed import folded
from tutor.talk_data import any_wording, talk_data
from tutor.teaching.claims.mentions import FILLER, is_alike, words_in
from tutor.teaching.claims.naming import (
    FUNCTION_NAMES,
    NOTATION,
    Meant,
    Namer,
    is_a_formula,
    kind_named,
)
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject

_NAMES = {
    kind: re.compile(rf"(?<!\w){any_wording(names)}(?!\w)")
    for kind, names in talk_data("measures").items()
}
_TITLES: tuple[Title, ...] = ("prior", "likelihood", "numerator", "total", "posterior")
_DENYING = frozenset(["not", "no", "isnt", "doesnt", "dont", "without"])


def namer_for(question: Question, writer: Writer, subject: Subject | None) -> Namer:
    kind = MeasureNamer if isinstance(writer.model, EventModel) else Namer
    return kind(question, writer, subject)


class MeasureNamer(Namer):
    def __init__(self, question: Question, writer: Writer, subject: Subject | None) -> None:
        super().__init__(question, writer, None)
        self._model, self._words = writer.events, ConditionNames(writer.names)

    def meant(self, name: str, place: int | None = None) -> Meant:
        if is_a_formula(name):
            return super().meant(name)
        if found := re.search(NOTATION, name):
            function = found[1].lower()
            return self._in_notation(FUNCTION_NAMES.get(function, function), found[2])
        text, kind = folded(name), kind_named(name)[0]
        when = next((w for w in ("before", "after") if _NAMES[w].search(text)), "")
        own = [q for q in self._steps if (key := _kind_of(q)) and _NAMES[key].search(text)]
        if own := [q for q in own if not when or self._is_after(q) == (when == "after")]:
            # "The precision of the data" is also "the precision", but the longer name wins.
            of_data = [q for q in own if isinstance(q, Statistic)]
            named = self._most_mentioned(of_data or own, text)
            return Meant(named, [q for q in own if q not in named], is_everyday=not when)
        if kind in _TITLES:
            return self._in_a_table(kind, text, place)
        alike = [q for q in self._steps if _is_of_kind(q, kind, self._is_after(q))]
        named = self._most_mentioned(alike, text)
        return Meant(named, [q for q in alike if q not in named], kind in ("probability", "odds"))

    def is_a_name(self, text: str) -> bool:
        kinds = filter(None, map(_kind_of, self._steps))
        return super().is_a_name(text) or any(_NAMES[kind].search(folded(text)) for kind in kinds)

    @cached_property
    def _steps(self) -> list[Quantity]:
        """The goals first, and then back towards the story; with each parameter's partner."""
        found = [*self.working.goals, *(s.quantity for s in reversed(self.working.steps()))]
        for q in [q for q in found if isinstance(q, Parameter)]:
            law = self._model.named(q.of, q.given)
            both = [
                Parameter(name, q.of, q.given) for name in (law.family.parameters if law else ())
            ]
            found += (step.quantity for step in self.working.steps(both))
        found += (Ways(NOTHING, q.over) for q in list(found) if isinstance(q, Ways))
        for of, given in [(q.of, q.given) for q in found if isinstance(q, Parameter | Feature)]:
            if self._model.named(of, given):
                found += (Feature(kind, of, given) for kind in ("mean", "var", "sd"))
        found += (cell for table in self._tables for _, cell in table.cells())
        return self._with_values(found)

    @cached_property
    def _tables(self) -> list[Cases]:
        every = (step.table for step in reversed(self.working.steps()))
        return [
            t for t in dict.fromkeys(every) if isinstance(t, Cases) and len(t.values) <= MOST_ROWS
        ]

    def _in_notation(self, function: str, inside: str) -> Meant:
        try:
            asked = self.scope.quantity(Query(function, inside))
            if isinstance(asked, Chance) and asked not in self._steps:
                asked = self._model.chance(asked.of, asked.given)
            x = self.model.value(asked)
        except TutorError:
            kind = {"P": "probability", "O": "odds", "BF": "factor"}.get(function, "")
            alike = [
                q for q in self._steps if _kind_of(q) == function or _is_of_kind(q, kind, True)
            ]
            return Meant(
                self._most_mentioned(alike, inside) if self._mentions_any(alike, inside) else []
            )
        if asked in self._steps or self.working.step(asked).is_given:
            return Meant([asked])
        # As `P(x >= 0.5)` for `P(x > 0.5)`: another way to write a goal, or its opposite.
        for goal in self.working.goals:
            for twin, y in equivalents(self.model, goal, self.working.value(goal)).items():
                if type(twin) is type(asked) and len(set(comparable(x, y))) == 1:
                    return Meant([twin])
        natures = {self._model.support(name).nature for name in self._model.names}
        return Meant([asked]) if natures <= {"discrete", "words"} else Meant(is_off_the_way=True)

    def _in_a_table(self, title: str, text: str, place: int | None) -> Meant:
        for table in self._tables[:1]:
            cells = [cell for each, cell in table.cells() if each == title]
            if place is not None or title == "total":
                return Meant(cells[place or 0 : (place or 0) + 1])
            rows = [table.row(row) for row in range(len(cells))]
            scores = [self._score(row, text) for row in rows]
            asked = [
                any(getattr(goal, "of", None) == row for goal in self.working.goals) for row in rows
            ]
            chosen = [s == max(scores) for s in scores] if any(s > 0 for s in scores) else asked
            return Meant(
                [cell for cell, is_it in zip(cells, chosen, strict=True) if is_it] or cells, cells
            )
        return Meant((), self._sides_of_a_share(title))

    def _sides_of_a_share(self, title: str) -> Sequence[Quantity]:
        inputs = self.working.inputs(self.working.goals[0])
        return {"numerator": inputs[:1], "total": inputs[-1:]}.get(title, ())

    def _is_after(self, quantity: Quantity) -> bool:
        if isinstance(quantity, Feature | Parameter):
            return self._model.is_updated(quantity.of, quantity.given)
        return bool(getattr(quantity, "given", None))

    def _most_mentioned(self, quantities: Sequence[Quantity], text: str) -> list[Quantity]:
        """Those that fit the words best; all of them, if the words pick none out."""
        scores = [sum(self._scores(q, text)) for q in quantities]
        best = max(scores, default=0)
        return [
            q for q, score in zip(quantities, scores, strict=True) if score == best or best <= 0
        ]

    def _mentions_any(self, quantities: Sequence[Quantity], text: str) -> bool:
        return any(sum(self._scores(q, text)) > 0 for q in quantities)

    def _scores(self, quantity: Quantity, text: str) -> Iterator[float]:
        of, *given = re.split(r"\||\b(?:given|if|when)\b", text, maxsplit=1)
        if isinstance(quantity, Chance | ChanceOdds | Ways):
            yield self._score(quantity.of, of)
        if isinstance(quantity, Chance | ChanceOdds) and given:
            yield self._score(quantity.given, given[0]) if quantity.given else -2
        if isinstance(quantity, Feature | Parameter):
            yield _shared(self._words.formula(quantity.of), text)

    def _score(self, conditions: Conditions, text: str) -> float:
        if not conditions:
            return 0
        name = self._words.name(conditions)
        is_denied = [not _DENYING.isdisjoint(words_in(each)) for each in (name, text)]
        shared = max(_shared(name, text), _shared(self._words.clause(conditions), text))
        return shared - (2 if is_denied[0] != is_denied[1] else 0) if shared > 0 else 0


def _shared(own: str, text: str) -> float:
    """One for each of its words that the text has, less a little for each that it lacks."""
    words, typed = set(words_in(own)) - (FILLER - {"a", "d", "m", "s"}), set(words_in(text))
    met = sum(any(is_alike(word, each) for word in typed) for each in words)
    return met - (len(words) - met) / 10 if met else 0


def _kind_of(quantity: Quantity) -> str:
    """Its entry in measures.toml, if it has one."""
    match quantity:
        case Feature(kind, _, _, level) if level is None or 2 * level == 1:
            kind_or_median = "median" if level else kind
            return kind_or_median if kind_or_median in _NAMES else ""
        case Parameter(name):
            return name
        case Statistic(kind):
            return "data precision" if kind == "precision" else kind
        case Score():
            return "z"
        case Ways():
            return "outcomes"
    return ""


def _is_of_kind(quantity: Quantity, kind: str, is_after: bool) -> bool:
    if isinstance(quantity, ChanceOdds):
        return kind in ("odds", "posterior odds" if is_after else "prior odds")
    kinds = {Chance: "probability", ChanceFactor: "factor", ActionLoss: "loss", Ways: "count"}
    return kinds.get(type(quantity)) == kind
