"""One step of a working: a quantity, the named rule that makes it, and what it is made from."""

from __future__ import annotations

from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tutor.engine.formulas import Formula, Found, Lookup, OverRows, compute
from tutor.engine.measures import Chance, ChanceOdds, Conditions, Feature, Parameter
from tutor.engine.quantities import Quantity, Role, role
from tutor.engine.rules import Rule
from tutor.engine.update import Update
from tutor.errors import Unanswerable

if TYPE_CHECKING:
    from tutor.engine.layouts import Cases, Layout

IMPOSSIBLE = (
    "what comes after the bar is impossible in this model (its probability is 0); "
    "check the priors, the likelihoods and the data"
)


class Route(Enum):
    TABLES = "one table after another"
    ONE_TABLE = "all the data in one table"
    ODDS = "odds times Bayes factors"
    ONE_FACTOR = "odds times the Bayes factor of all the data"
    JOINTS = "one joint probability over another, for odds and predictions"
    VARIANCES = "a normal mean as its variance times a sum"
    COUNTING = "cases that fit, out of those given, in a table of counts"


class Through(NamedTuple):
    """In a model of variables: a sum over cases goes by this variable's values, where it can."""

    variable: str


class After(NamedTuple):
    """Going on from these: by the shortest chain of laws, or by an update on the other data."""

    known: tuple[Quantity, ...] = ()

    def rest_of(self, data: Conditions) -> Conditions:
        """What is still to be taken in; all of it, unless some is behind what is known."""
        earlier = (
            q.given for q in self.known if isinstance(q, Chance | ChanceOdds | Feature | Parameter)
        )
        return data.difference(*earlier) or data


class Filling(NamedTuple):
    """In a model of variables: this table's cells come from each other, as a student's do."""

    table: Cases


AnyRoute = Route | Through | After | Filling


class Step(NamedTuple):
    quantity: Quantity
    rule: Rule
    formula: Formula | OverRows | Found | Fraction  # a bare number is the story's own
    table: Update | Layout | None = None  # that this is read from

    @property
    def is_given(self) -> bool:
        return not isinstance(self.formula, tuple)

    @property
    def brings_in_numbers(self) -> bool:
        """Of the story's, beside its inputs: amounts to weigh, or how often something was seen."""
        formula = self.formula
        if not isinstance(formula, Formula):
            return True
        return any(isinstance(term, Fraction | int) and term != 1 for term in formula.terms)

    def value_from(self, lookup: Lookup) -> Fraction:
        try:
            return compute(self.formula, lookup)
        except ZeroDivisionError as error:
            raise Unanswerable(_undefined(self.quantity, top=error.args[0])) from None


def _undefined(quantity: Quantity, top: Fraction) -> str:
    if role(quantity) not in (Role.PRIOR_ODDS, Role.POSTERIOR_ODDS, Role.ODDS, Role.FACTOR):
        return IMPOSSIBLE
    subject = "the Bayes factor is" if role(quantity) is Role.FACTOR else "the odds are"
    if not top:
        return f"{subject} 0/0, because both sides are impossible; check the model"
    return (
        f"{subject} infinite, because the other side has probability 0; "
        "ask for the probability instead"
    )
