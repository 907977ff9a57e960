"""What is recorded about a well-known mistake, and about one making of it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.bank.phrases import Names
from tutor.bank.question import Key
from tutor.engine.events import Data, Hypotheses
from tutor.engine.model import Model
from tutor.engine.quantities import Odds, Probability, Quantity, Role, role
from tutor.engine.steps import Step
from tutor.notation.display import percent
from tutor.teaching.wording import describe

SpoilKind = Literal["other-quantity", "left-out", "wrong-input", "wrong-operation"]
Replaced = tuple[tuple[Quantity, Fraction], ...]  # the wrong steps that a working went on from


class Spoil(NamedTuple):
    """What went wrong in a mistake that is derived from the working."""

    kind: SpoilKind
    step: Step | None  # in which, unless it is wherever the input is used
    needed: Quantity | None = None  # what was left out, or replaced
    used: Quantity | None = None  # in its place
    signs: tuple[str, str] = ("", "")  # the operation that was done, and the right one
    throughout: bool = False  # in every row


class Mistake(NamedTuple):
    """A wrong method, applied to one key."""

    id: str
    value: Fraction
    asked: Quantity | None = None  # what it was made in
    given: Quantity | None = None  # the quantity that it gives, or turns on
    feedback: str = ""  # an author's own words
    on_the_way: bool = False  # `asked` is only a step towards the key
    spoil: Spoil | None = None  # unless it is a known one
    digits: int = 2  # the fewest at which a match means something
    replaced: Replaced = ()


class Led(NamedTuple):
    """Where a method leads, when that is not simply to another quantity."""

    value: Fraction
    given: Quantity | None = None
    replaced: Replaced = ()


class Case(NamedTuple):
    """A mistake to be explained. Its value may be `quoted` unless that is near the key."""

    names: Names
    mistake: Mistake
    quoted: bool = False

    @property
    def asked(self) -> Quantity:
        assert self.mistake.asked is not None
        return self.mistake.asked

    @property
    def given(self) -> Quantity:
        assert self.mistake.given is not None
        return self.mistake.given

    @property
    def match(self) -> str:
        """The opening for a mistake that gives one quantity for another."""
        is_quoted = self.quoted and (
            isinstance(self.given, Probability) or role(self.given) is Role.PROBABILITY
        )
        size = f" ({percent(self.mistake.value)})" if is_quoted else ""
        return f"That matches {describe(self.names, self.given)}{size}."


class KnownMistake(NamedTuple):
    id: str
    summary: str  # for lists and reports
    advice: str
    leads_to: Callable[[Model, Key], Iterable[Quantity | Led]]  # nothing, where it does not apply
    reply: str | Callable[[Case], str]  # which never gives the key away
    is_fair_if_rare: bool = False  # it comes to nearly the key, and may be rounding


class Asked(NamedTuple):
    """The pieces of a probability or of odds, where a mistake needs them."""

    rows: Hypotheses
    others: Hypotheses
    data: Data
    earlier: Data


def asking(model: Model, key: Key, *roles: Role) -> list[Asked]:
    """One entry if the key is a probability or plain odds in one of these roles; else none."""
    asked = key.quantity
    if asked is None or role(asked) not in roles:
        return []
    if isinstance(asked, Probability):
        rows = asked.of.hypotheses or asked.given.hypotheses or frozenset()
        others = model.everything - rows
        if role(asked) is Role.POSTERIOR:
            return [Asked(rows, others, asked.given.data, ())]
        return [Asked(rows, others, asked.of.data, asked.given.data)]
    if isinstance(asked, Odds) and asked.against and asked.given.hypotheses is None:
        of, against = asked.of, asked.against
        if of.hypotheses and against.hypotheses and not of.data and not against.data:
            return [Asked(of.hypotheses, against.hypotheses, asked.given.data, ())]
    return []


def as_probability(quantity: Quantity) -> Probability:
    assert isinstance(quantity, Probability)
    return quantity
