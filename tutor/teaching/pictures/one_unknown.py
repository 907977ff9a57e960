"""A model with one finite unknown, recast as an update table so that it has a table's pictures."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Label, Labelled, Names
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event, Hypotheses
from tutor.engine.expressions import FALSE, TRUE, Constant, put_in
from tutor.engine.measures import NOTHING, Chance, Conditions, Sample, taking, variables_in
from tutor.engine.model import Model
from tutor.engine.quantities import Probability, Quantity, belief, likelihood, numerator, total
from tutor.engine.table_view import DATA_SEEN, DATA_UNSEEN, table_of
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working
from tutor.errors import Unanswerable
from tutor.messages import Picture
from tutor.teaching.explaining.withholding import Withheld
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject
from tutor.teaching.pictures.topic import (
    InQuestion,
    asked_of,
    evidence_about,
    is_mode_of,
    mentioned_in,
    with_ancestors,
)

_Draw = Callable[[Writer, Subject], Picture]


class _Split(NamedTuple):
    unknown: str
    data: Conditions
    known: Conditions  # holds throughout the table


def as_branches(draw: _Draw, writer: Writer) -> Picture:
    """The unknown forks first, and then what is seen of it, or what is foretold from it."""
    model, asked = writer.events, asked_of(writer)
    about_one = _updates(model, asked, asked.variables) if len(asked.variables) == 1 else ()
    for split in (*about_one, *_forecasts(model, asked)):
        if not Chance(split.data).is_density:
            return _through_a_table(draw, writer, split)
    raise Unanswerable("no finite unknown")


def as_update(draw: _Draw, writer: Writer) -> Picture:
    model, asked = writer.events, asked_of(writer)
    for split in _updates(model, asked, frozenset(with_ancestors(model, asked.variables))):
        return _through_a_table(draw, writer, split)
    raise Unanswerable("no finite unknown")


def _values(model: EventModel, name: str) -> list[Constant]:
    """None at all unless they are few."""
    if model.is_event(name):
        return [TRUE, FALSE]
    values = list(model.support(name).listed() or ())
    return values if 1 < len(values) <= MOST_ROWS else []


def _updates(model: EventModel, asked: InQuestion, among: frozenset[str]) -> Iterator[_Split]:
    for name in reversed(with_ancestors(model, among)):
        data = evidence_about(model, name, asked.given) if name in among else NOTHING
        if data and _values(model, name):
            yield _Split(name, data, asked.given - data)


def _forecasts(model: EventModel, asked: InQuestion) -> Iterator[_Split]:
    """Causes that are still open come before those that are given."""
    causes = with_ancestors(model, asked.variables) if model.definitions else model.names
    for name in sorted(causes, key=mentioned_in(asked.given).__contains__):
        data, known = (
            frozenset(c for c in side if variables_in(c) != {name})
            for side in (asked.event, asked.given)
        )
        if data and _values(model, name):
            yield _Split(name, data, known)


def _through_a_table(draw: _Draw, writer: Writer, split: _Split) -> Picture:
    view = _View(writer, split)
    inner = Writer(Working(view.table), view.names(), view.withheld())
    about = view.rows_where(asked_of(writer).event)
    is_proper = about and about != view.table.everything
    picture = draw(inner, Subject(about if is_proper else view.table.rows[0], DATA_SEEN))
    if not split.known:
        return picture
    knowing = ConditionNames(writer.names).clause(split.known)
    return replace(picture, title=f"{picture.title} (all given that {knowing})")


class _View:
    def __init__(self, writer: Writer, split: _Split) -> None:
        self.writer, self.split, model = writer, split, writer.events
        unknown, data, known = split
        priors = {
            value: model.value(Chance(taking(unknown, value), known))
            for value in _values(model, unknown)
        }
        self.values = [value for value, prior in priors.items() if prior]
        if len(self.values) < 2:
            raise Unanswerable("nothing is unknown")
        fits = [model.value(Chance(data, known | taking(unknown, x))) for x in self.values]
        scale = max(fits) if Chance(data).is_density else 1  # only their ratios matter then
        if not any(fits):
            raise Unanswerable("the data is impossible")
        self.opposite = model.negation(data)
        self.table: Model = table_of([priors[x] for x in self.values], [x / scale for x in fits])

    def rows_where(self, conditions: Conditions) -> Hypotheses:
        """Those in which all of these that are about the unknown alone hold."""
        name = self.split.unknown
        own = [c for c in conditions if variables_in(c) == {name} and not isinstance(c, Sample)]
        return frozenset(
            row
            for row, x in enumerate(self.values)
            if all(put_in(c, {name: x}) == TRUE for c in own)
        )

    def names(self) -> Names:
        names, (unknown, data, _) = self.writer.names, self.split
        words = ConditionNames(names)

        def label(conditions: Conditions) -> Label:
            own = names.label(conditions)
            return own._replace(name=words.name(conditions), clause=words.clause(conditions))

        other = Label("anything else", "anything else happens")
        labels: dict[Labelled, Label] = {
            "all": names.label("all"),
            Event(None, DATA_SEEN): label(data),
            Event(None, DATA_UNSEEN): label(self.opposite) if self.opposite else other,
        }
        for row, x in zip(self.table.rows, self.values, strict=True):
            labels[Event(row)] = label(taking(unknown, x))
        event = asked_of(self.writer).event
        if mentioned_in(event) == {unknown} and (rest := self.writer.events.negation(event)):
            for side in (event, rest):
                labels.setdefault(Event(self.rows_where(side)), label(side))
        return Names(self.table, labels)

    def withheld(self) -> Withheld:
        outer, model = self.writer.withheld, self.writer.events
        chances = [q for q in outer.meanings if isinstance(q, Chance)]
        hidden: set[Quantity] = {same for q in chances for same in self._in_the_table(q)}
        # A chance may be a cell in disguise, with more or less given that has no bearing.
        bare = {model.chance(q.of, q.given) for q in chances}
        for cell, (of, given) in self._cells():
            if model.chance(of, given) in bare:
                hidden.update(self._in_the_table(Chance(of, given)) or [cell])
        if any(is_mode_of(self.split.unknown, q) for q in outer.meanings):  # the longest bar
            hidden.update(belief(row, DATA_SEEN) for row in self.table.rows)
        return Withheld((), frozenset(hidden), outer.sums, outer.printed)

    def _cells(self) -> Iterator[tuple[Probability, tuple[Conditions, Conditions]]]:
        unknown, data, known = self.split
        yield total(DATA_SEEN), (data, known)
        for row, x in zip(self.table.rows, self.values, strict=True):
            holds = taking(unknown, x)
            yield belief(row), (holds, known)
            yield belief(row, DATA_SEEN), (holds, known | data)
            yield likelihood(self.table, DATA_SEEN, row), (data, known | holds)

    def _in_the_table(self, chance: Chance) -> list[Probability]:
        """With whatever else there would spell it out."""
        known = self.split.known
        of, given = self._event(chance.of), self._event(chance.given - known)
        if of is None or given is None or not known <= chance.given:
            return []
        if given.hypotheses and of.data and not given.data:  # each path holds its likelihood
            rows, both = given.hypotheses, (DATA_SEEN, DATA_UNSEEN)
            return [q for d in both for q in (likelihood(self.table, d, rows), numerator(rows, d))]
        if of.hypotheses and of.data:
            return [numerator(of.hypotheses, data) for data in (DATA_SEEN, DATA_UNSEEN)]
        return [Probability(of, given)]

    def _event(self, conditions: Conditions) -> Event | None:
        alone = {self.split.unknown}
        rest = frozenset(c for c in conditions if variables_in(c) != alone)
        seen = {NOTHING: (), self.split.data: DATA_SEEN, self.opposite: DATA_UNSEEN}.get(rest)
        rows = self.rows_where(conditions) if rest != conditions else None
        return None if seen is None else Event(rows, seen)
