"""One question with its numbers drawn and its keys worked out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import KW_ONLY
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.phrases import Names
from tutor.bank.prompt import Prompt
from tutor.bank.values import Values
from tutor.engine.densities import DensityFormula
from tutor.engine.layouts import Cases
from tutor.engine.measures import Chance, ChanceOdds, Feature, Parameter, Ways
from tutor.engine.model import Model
from tutor.engine.quantities import Count, Odds, Probability, Quantity, Role, SameDraw, role
from tutor.engine.update import Update
from tutor.engine.working import Working
from tutor.errors import Unanswerable
from tutor.frozen import frozen
from tutor.notation.queries import Scope
from tutor.notation.syntax import Node, Query
from tutor.notation.typed import Form, numbers_in


class Key(NamedTuple):
    """One right number."""

    value: Fraction
    form: Form
    quantity: Quantity | None = None  # None for arithmetic
    tolerance: Fraction | None = None  # absolute; replaces the usual bands
    is_on_grid: bool = False  # then that only keeps out its neighbours, and it may be rounded
    limit: Fraction | None = None  # on the usual band; past it, a rounding needs three digits


def key_for(working: Working, quantity: Quantity) -> Key:
    """For a step on the way, which no author has given a form."""
    forms: dict[type, Form] = dict.fromkeys([Probability, SameDraw, Chance], "probability")
    forms |= {Odds: "odds", ChanceOdds: "odds", Count: "count", Ways: "count"}
    form = "number" if role(quantity) is Role.DENSITY else forms.get(type(quantity), "number")
    return Key(working.value(quantity), form, quantity, limit=limit_for(working.model, quantity))


def limit_for(model: Model, quantity: Quantity) -> Fraction | None:
    """3% of a mean of 101.5 would pass the prior's 100, so a location goes by the spread too."""
    if isinstance(quantity, Parameter):
        return Fraction(0)
    if not isinstance(quantity, Feature) or quantity.kind in (
        "var",
        "sd",
        "precision",
        "mean square",
    ):
        return None
    with suppress(Unanswerable):
        return model.value(Feature("sd", quantity.of, quantity.given)) / 10
    return None


class Choice(NamedTuple):
    text: str
    correct: bool
    feedback: str = ""
    condition: Node | None = None  # the comparison that makes it correct
    place: int = 0  # in the author's order


class AuthorsMistake(NamedTuple):
    id: str
    value: Fraction
    feedback: str


class AuthorsStep(NamedTuple):
    ask: str
    answer: Node


@frozen
class _AnyPart:
    """What every kind of part has."""

    prompt: Prompt
    working: Working  # its goals are the quantities of the model that decide the answer
    keys: tuple[Key, ...]  # one for each number to be typed
    hints: tuple[str, ...] = ()
    steps: tuple[AuthorsStep, ...] = ()  # asked in place of the working's
    explanation: str = ""
    has_own_method: bool = False  # those two go another way than the working, so it is not shown
    points: Fraction = Fraction(1)
    allowed: tuple[str, ...] = ()  # the mistakes that may match the key
    expected: str = ""  # the author's own answer


@frozen
class NumberPart(_AnyPart):
    """Asks for one number."""

    _: KW_ONLY
    answer: Node
    mistakes: tuple[AuthorsMistake, ...] = ()
    guess: bool = False  # intuition fails here, so practice asks for it first

    @property
    def key(self) -> Key:
        return self.keys[0]


@frozen
class ChoicePart(_AnyPart):
    """Asks for one of its choices, or as a `selection` for all that are right."""

    _: KW_ONLY
    choices: tuple[Choice, ...]
    answer: Node | None = None  # a number that the right choice is nearest to, or `best(…)`
    shuffles: bool = False

    @property
    def right(self) -> tuple[int, ...]:
        return tuple(i for i, choice in enumerate(self.choices) if choice.correct)

    @property
    def fair_guesses(self) -> int:
        """Too few to be sure of hitting the answer."""
        return len(self.choices) - (len(self.right) if self.prompt.kind == "choice" else 1)

    @property
    def in_authors_order(self) -> list[Choice]:
        return sorted(self.choices, key=lambda choice: choice.place)


@frozen
class TablePart(_AnyPart):
    """Asks for every cell of an update table."""

    _: KW_ONLY
    update: Update | Cases


class ListPart(_AnyPart):
    """Asks for the ends of an interval, or the probabilities of a distribution."""


@frozen
class NamedPart(_AnyPart):
    """Asks for a beta, gamma or normal distribution. Its keys are the two parameters."""

    _: KW_ONLY
    family: str


@frozen
class FormulaPart(_AnyPart):
    """Asks for a density as a formula, so it has no keys."""

    _: KW_ONLY
    answer: Query
    density: DensityFormula


Part = NumberPart | ChoicePart | TablePart | ListPart | NamedPart | FormulaPart


@frozen
class Question:
    """One variant of a template."""

    id: str
    story: str
    parts: tuple[Part, ...]
    scope: Scope
    names: Names
    values: Values
    effort: float  # that it took to build
    order: str = ""  # the seed that its choices were shuffled by, if they were

    @property
    def shuffles(self) -> bool:
        return any(isinstance(part, ChoicePart) and part.shuffles for part in self.parts)

    @property
    def model(self) -> Model:
        return self.scope.model

    @property
    def drawn(self) -> Mapping[str, str]:
        """Enough to build this variant again."""
        return self.values.drawn

    def printed_numbers(self, part: Part) -> frozenset[Fraction]:
        """Those that a student can read in the story and in the part."""
        return numbers_in(f"{self.story} {part.prompt.ask}")
