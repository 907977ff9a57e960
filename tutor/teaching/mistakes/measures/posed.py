"""What a key asks of such a model, in the terms that its mistakes are made in."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.question import Key
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE, Expression, free, head
from tutor.engine.measures import (
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Condition,
    Conditions,
    Feature,
    Measure,
    Parameter,
    Sample,
    setting_of,
    variables_in,
)
from tutor.engine.quantities import Quantity
from tutor.engine.steps import Route, Step
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.teaching.mistakes.record import Case, KnownMistake, Led

Conditional = Chance | ChanceOdds | ChanceFactor | Feature | Parameter | ActionLoss


class Posed:
    def __init__(self, model: EventModel, key: Key) -> None:
        self.model, self.key = model, key
        self.asked = asked = key.quantity if isinstance(key.quantity, Conditional) else None
        self.given = asked.given if asked else NOTHING
        self.about = _subjects(model, asked)
        # With all the data in one update, a wrong method is made just once.
        self.working = Working(model, [asked] if asked else [], Route.ONE_TABLE)

    @cached_property
    def steps(self) -> list[Step]:
        """None are looked for where they are slow to find, and could hold no named curve."""
        if not self.continuous and isinstance(self.asked, Chance):
            return []
        if self.is_slow and not all(self.model.named(x, self.given) for x in self.unknowns):
            return []
        return self.working.steps()

    @cached_property
    def effects(self) -> Conditions:
        """What is given and rests on what is asked about: the evidence."""
        return frozenset(c for c in self.given if bears_witness(self.model, c, self.about))

    @cached_property
    def causes(self) -> Conditions:
        """What is given, and what is asked about rests on."""
        others = self.given - self.effects
        asked = self.asked.of if isinstance(self.asked, Chance) else frozenset(self.about)
        return frozenset(
            c
            for c in others
            if not isinstance(c, Sample) and self.model.is_updated(c, frozenset(asked))
        )

    @cached_property
    def data(self) -> Conditions:
        """The evidence; or for a prediction, what tells of the unknown behind it."""
        return self.effects or self.given - self.causes

    @property
    def before(self) -> Conditions:
        return self.given - self.data

    @cached_property
    def continuous(self) -> frozenset[str]:
        """The continuous variables that it is about, or that lie behind it or the data."""
        asked = self.asked.of if isinstance(self.asked, Chance) else self.about
        return continuous_behind(self.model, [*asked, *self.given])

    @cached_property
    def unknowns(self) -> frozenset[str]:
        """Those of them that others rest on, and that are not observed."""
        used = frozenset[str]().union(*map(free, self.model.definitions.values()))
        seen = {setting[0] for c in self.given if (setting := setting_of(c))}
        return (self.continuous & used) - seen

    @cached_property
    def is_slow(self) -> bool:
        """Whether the same question on other data may need one integral inside another."""
        laws = (self.model.definitions[name] for name in self.continuous)
        return len(self.unknowns) > 1 or any(head(x) == "density" and free(x) for x in laws)

    def knowing(self, given: Conditions) -> Measure:
        """The same question, with something else given."""
        assert self.asked is not None
        return replace(self.asked, given=given)

    def chance(self, of: Conditions, given: Conditions) -> Fraction:
        return self.model.value(self.model.chance(of, given))

    def again(
        self, replaced: Mapping[Quantity, Fraction], given: Quantity | None = None
    ) -> Iterator[Led]:
        """Nothing, if those values are right or do not enter, or if no answer comes of them."""
        assert self.asked is not None
        with suppress(TutorError, ArithmeticError):
            wrong = {q for q, x in replaced.items() if x != self.model.value(q)}
            if self.asked in wrong or not self.working.behind(self.asked).isdisjoint(wrong):
                yield Led(self.working.again(replaced)(self.asked), given, tuple(replaced.items()))


def _subjects(model: EventModel, asked: Conditional | None) -> list[Expression]:
    match asked:
        case Chance() | ChanceOdds() | ChanceFactor():
            return [c for c in model.ordered(asked.of) if not isinstance(c, Sample)]
        case Feature() | Parameter():
            return [asked.of]
        case ActionLoss():
            return [model.losses[asked.action]]
    return []


def bears_witness(model: EventModel, condition: Condition, about: Iterable[Expression]) -> bool:
    return any(model.is_updated(subject, frozenset([condition])) for subject in about)


def continuous_behind(model: EventModel, conditions: Iterable[Condition]) -> frozenset[str]:
    found, waiting = set[str](), [name for c in conditions for name in variables_in(c)]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += free(model.definitions.get(name, FALSE))
    return frozenset(name for name in found if is_continuous(model, name))


def is_continuous(model: EventModel, subject: Expression) -> bool:
    return model.support(subject).nature in ("continuous", "mixed")


_Ways = Callable[[Posed], Iterable[Quantity | Led]]


class MeasureMistake(NamedTuple):
    """As `KnownMistake`. With the same id, it has the same meaning."""

    id: str
    summary: str
    advice: str
    leads_to: _Ways
    reply: str | Callable[[Case], str]
    is_fair_if_rare: bool = False


def as_in_tables(
    known: KnownMistake, leads_to: _Ways, reply: str | Callable[[Case], str] = ""
) -> MeasureMistake:
    reply = reply or known.reply
    return MeasureMistake(
        known.id, known.summary, known.advice, leads_to, reply, known.is_fair_if_rare
    )


def posed_in(case: Case) -> Posed:
    assert isinstance(case.names.model, EventModel)
    return Posed(case.names.model, Key(case.mistake.value, "number", case.asked))


def clause_in(case: Case, conditions: Conditions) -> str:
    return ConditionNames(case.names).clause(conditions)


def as_chance(quantity: Quantity) -> Chance:
    assert isinstance(quantity, Chance)
    return quantity
