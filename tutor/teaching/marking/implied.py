"""In a model of variables or events: what else an own value says, and which column it is in."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.approximate import square_root
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE, Constant, Op, free, made, put_in
from tutor.engine.formulas import Formula
from tutor.engine.layouts import Integration
from tutor.engine.measures import (
    Chance,
    Conditions,
    Feature,
    Parameter,
    Sample,
    setting_of,
    taking,
)
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.display import rounded

_Values = dict[Quantity, Fraction]
_SPREADS = ("var", "sd", "precision")
_ALIKE = Fraction(1, 10**9)


def said_by(working: Working, quantity: Quantity, x: Fraction) -> _Values:
    """The values that a student may go on to use, though no step of the working has this one."""
    said: _Values = {}
    if not isinstance(model := working.model, EventModel) or not model.definitions:
        return said
    with suppress(TutorError):
        if isinstance(quantity, Chance) and x:
            said |= _over_a_total(working, quantity, x)
        while earlier := _only_input(working, quantity, x):
            quantity, x = earlier
            said[quantity] = x
        if isinstance(quantity, Feature) and quantity.kind in _SPREADS and x > 0:
            variance = {"var": x, "sd": x * x, "precision": 1 / x}[quantity.kind]
            said[replace(quantity, kind="var")] = variance
            said[replace(quantity, kind="sd")] = square_root(variance)
            said[replace(quantity, kind="precision")] = 1 / variance
        if isinstance(quantity, Feature) and quantity.kind == "mean":
            said |= _predicted_means(working, quantity, x)
    return said


def _only_input(working: Working, q: Quantity, x: Fraction) -> tuple[Quantity, Fraction] | None:
    """What a step merely restates, as the next trial's chance restates the mean."""
    step = working.step(q)
    match step.formula:
        case Formula("+", (Feature() as earlier,)):
            return earlier, x
        case Formula("−", (1, Feature() as earlier)) if step.rule is Rule.NEXT_TRIAL:
            return earlier, 1 - x
    return None


def _predicted_means(
    working: Working, mean: Feature, x: Fraction
) -> Iterator[tuple[Quantity, Fraction]]:
    """Ten trials are expected to bring ten times the mean, however that was found."""
    model = working.model
    assert isinstance(model, EventModel)

    def at(q: Feature, value: Fraction) -> Fraction:
        return model.value(replace(q, given=frozenset([Op("is", (mean.of, value))])))

    for q in working.needed_for(working.goals):
        if not isinstance(q, Feature) or (q.kind, q.given) != ("mean", mean.given):
            continue
        if free(model.definitions.get(str(q.of), FALSE)) == {mean.of}:
            true = model.value(q)
            if abs(at(q, model.value(mean)) - true) <= abs(true) * _ALIKE:
                yield q, at(q, x)


def _over_a_total(
    working: Working, total: Chance, x: Fraction
) -> Iterator[tuple[Quantity, Fraction]]:
    """An integral over a posterior density is divided by the total that made that density."""
    for q in working.needed_for(working.goals):
        step = working.step(q)
        is_scaled = step.rule in (Rule.MEAN_BY_AREA, Rule.INTEGRATE, Rule.AREA_UNDER)
        if is_scaled and isinstance(step.table, Integration) and total in step.table.needs:
            yield q, working.value(q) * working.value(total) / x


class CaseColumn(NamedTuple):
    """The same probability, for each value of one variable."""

    variable: str
    of: Conditions  # without that variable's value, as `given` is
    given: Conditions
    is_likelihood: bool

    def cell(self, model: EventModel, value: Constant) -> Chance:
        row = taking(self.variable, value)
        if self.is_likelihood:
            return model.chance(self.of, self.given | row)
        return model.chance(self.of | row, self.given)


def case_column(model: EventModel, q: Chance) -> CaseColumn | None:
    for is_likelihood, side in ((True, q.given), (False, q.of)) if model.definitions else ():
        for condition in model.ordered(side):
            found = setting_of(condition)
            if not found or isinstance(condition, Sample) or not _values_of(model, found[0]):
                continue
            if not is_likelihood:
                return CaseColumn(found[0], q.of - {condition}, q.given, False)
            if model.is_updated(condition, q.of):
                return CaseColumn(found[0], q.of, q.given - {condition}, True)
    return None


def _values_of(model: EventModel, name: str) -> list[Constant]:
    values = model.support(name).listed() or ()
    return list(values) if len(values) <= MOST_ROWS else []


def measure_column(model: EventModel, quantity: Quantity) -> object:
    """The parameters of one named distribution are one step, as a table's posteriors are."""
    if isinstance(quantity, Chance):
        return case_column(model, quantity) or quantity
    if isinstance(quantity, Parameter):
        return quantity.of, quantity.given
    if isinstance(quantity, Feature) and quantity.kind in ("mean", *_SPREADS):
        law = model.named(quantity.of, quantity.given)
        if law and law.family.name == "Normal":
            return quantity.of, quantity.given
    return quantity


def shared_out(working: Working, q: Chance, x: Fraction) -> _Values:
    """A belief about one variable, with what it leaves shared among the other values."""
    model = working.model
    assert isinstance(model, EventModel)
    plain = [c for c in q.of if not isinstance(c, Sample)]
    names = free(condition := made("and", *plain))
    if len(names) != 1 or len(plain) < len(q.of) or not 0 < (true := working.value(q)) < 1:
        return {}
    (name,) = names
    if name not in model.definitions or not _is_believed(model, name, q.given):
        return {}
    shared: _Values = {}
    for value in _values_of(model, name):
        each, is_inside = (
            model.chance(taking(name, value), q.given),
            put_in(condition, {name: value}),
        )
        shared[each] = working.value(each) * (x / true if is_inside else (1 - x) / (1 - true))
    return shared


def _is_believed(model: EventModel, name: str, given: Conditions) -> bool:
    """Whether its probabilities are priors or posteriors, and not predictions."""
    return not free(model.definitions[name]) or model.is_updated(name, given)


def telling_column(model: EventModel, cell: Chance) -> list[Chance]:
    """The likelihoods or the posteriors that a cell is one of; else nothing."""
    if (column := case_column(model, cell)) is None:
        return []
    is_posterior = not column.of and model.is_updated(column.variable, column.given)
    values = _values_of(model, column.variable) if column.is_likelihood or is_posterior else ()
    return [column.cell(model, value) for value in values]


def is_idle_law(
    working: Working, cell: Parameter, values: Mapping[Quantity, Fraction], is_guess: bool
) -> bool:
    """A flat beta, or a guess at a symmetrical one, has its mean and its areas for nothing."""
    if cell.name not in ("a", "b"):
        return False
    a, b = (values.get(q) or working.value(q) for q in (replace(cell, name=n) for n in "ab"))
    return rounded(a, 3) == rounded(b, 3) and (is_guess or a == 1)
