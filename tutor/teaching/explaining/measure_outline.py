"""The working of a model of variables, laid out as a teacher would."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tutor.engine.formulas import Found
from tutor.engine.layouts import Cases, CellEquations, Integration, Listing, OneRow, Weighing
from tutor.engine.measures import Feature, Parameter, taking
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.errors import Unanswerable
from tutor.teaching.explaining.case_passages import (
    CasesPassage,
    Likewise,
    OutcomesPassage,
    WeighingPassage,
    telling_row,
)
from tutor.teaching.explaining.cell_passages import CellsPassage
from tutor.teaching.explaining.curve_passages import IntegralPassage, OneRowPassage
from tutor.teaching.explaining.measure_steps import (
    MeasureStep,
    OtherRow,
    ParametersPassage,
    PointOfAFormula,
    Whole,
)
from tutor.teaching.explaining.passages import Passage, add_fact
from tutor.teaching.explaining.writer import Writer

_MOST_ALIKE = 2  # inputs of one kind that are each worked in full
_DEEPEST = 2  # tables within tables, whose cells are still worked out
_UPDATES = (Rule.BAYES, Rule.ADD_POSTERIORS)


def measure_outline(writer: Writer, goals: Sequence[Quantity]) -> list[Passage]:
    walk = _Walk(writer, goals)
    for goal in goals:
        if not writer.events.definitions:  # with facts about events, those that are used come first
            walk.state_facts(goal)
        walk.visit(goal)
    return walk.passages


class _Walk:
    def __init__(self, writer: Writer, goals: Sequence[Quantity]) -> None:
        self.writer, self.working, self.goals = writer, writer.working, goals
        self.passages: list[Passage] = []
        self._done: set[object] = set()
        self._depth = 0  # of tables that are worked for a cell of another

    def _add(self, passage: Passage, leads_to: Quantity | None = None) -> None:
        """A kind of table that has been built up once is afterwards shown whole."""
        is_first = self._is_new(type(passage))
        self.passages.append(passage if is_first or leads_to in self.goals else Whole(passage))

    def _is_new(self, item: object) -> bool:
        is_new = item not in self._done
        self._done.add(item)
        return is_new

    def _is_stated(self, quantity: Quantity) -> bool:
        return quantity in self.writer.known or self.working.step(quantity).is_given

    def state_facts(self, quantity: Quantity) -> None:
        for each in self.working.inputs(quantity):
            (self.visit if self._is_stated(each) else self.state_facts)(each)

    def visit(self, quantity: Quantity) -> None:
        if not self._is_new(quantity):
            return
        writer, step = self.writer, self.working.step(quantity)
        if self._is_stated(quantity) and quantity not in self.goals:
            add_fact(self.passages, writer, quantity)
            return
        match step.table:
            case Cases() as cases if other := self._other_row(cases, quantity):
                self.passages.append(OtherRow(writer, step, other))
            case Cases() as cases:
                self._cases(cases, step)
            case Weighing() as weighing:
                self._weights(weighing)
                self.passages.append(WeighingPassage(writer, step, weighing))
            case Integration() as integral:
                if integral.row and not integral.row.follows_an_update:
                    self._one_row(integral.row)
                self._each(integral.needs)
                self._one_row(integral.row)
                self.passages.append(IntegralPassage(writer, step, integral))
            case CellEquations() as equations:
                self.passages.append(CellsPassage(writer, step, equations))
            case Listing() as listing:
                self.passages.append(OutcomesPassage(writer, step, listing))
            case OneRow() as row if isinstance(quantity, Parameter):
                self._parameters(quantity, row)
            case None if step.rule is Rule.CUT_OFF and isinstance(step.formula, Found):
                self._point_of_a_formula(step)
            case table:
                inputs = self.working.inputs(quantity)
                if isinstance(table, OneRow):
                    self._earlier_updates(inputs, table)
                    self._one_row(table)
                self._each(
                    sorted(inputs, key=lambda q: not self._is_stated(q)) if table else inputs
                )
                self.passages.append(MeasureStep(writer, step))

    def _other_row(self, cases: Cases, quantity: Quantity) -> Quantity | None:
        """The other of just two posteriors, if an earlier part found it."""
        if len(cases.values) != 2 or self.working.step(quantity).rule is not Rule.BAYES:
            return None
        rest = {cases.cell("posterior", row) for row in (0, 1)} - {quantity}
        return rest.pop() if len(rest) == 1 and rest <= self.writer.known else None

    def _point_of_a_formula(self, step: Step) -> None:
        """First its mean and sd, which bring in the posterior of each unknown."""
        point = step.quantity
        assert isinstance(point, Feature)
        self._each([Feature("mean", point.of, point.given), Feature("sd", point.of, point.given)])
        self.passages.append(PointOfAFormula(self.writer, step))

    def _each(self, quantities: Sequence[Quantity]) -> None:
        """Of many that are found alike, the first stands for the rest."""
        sound = list(filter(self.writer.has_value, quantities))  # a side ruled out has no odds
        worked = [q for q in sound if q not in self._done and not self._is_stated(q)]
        kinds = {
            (step.rule, not isinstance(step.table, OneRow))
            for step in map(self.working.step, worked)
        }
        is_alike = len(worked) > _MOST_ALIKE and len(kinds) == 1 and kinds.pop()[1]
        rest = worked[1:] if is_alike and self.writer.events.definitions else []
        for quantity in (q for q in sound if q not in rest):
            self.visit(quantity)
        if rest := list(filter(self._is_new, rest)):
            self.passages.append(Likewise(self.writer, rest))

    def _parameters(self, parameter: Parameter, row: OneRow) -> None:
        law = self.writer.events.named(parameter.of, parameter.given)
        assert law is not None
        both = [replace(parameter, name=name) for name in law.family.parameters]
        self._done.update(both)
        inputs = [q for each in both for q in self.working.inputs(each)]
        self._earlier_updates(inputs, row)
        self._one_row(row)
        self._add(ParametersPassage(self.writer, both))

    def _one_row(self, row: OneRow | None) -> None:
        if row and self._is_new(row):
            self._add(OneRowPassage(self.writer, row))

    def _cases(self, cases: Cases, step: Step) -> None:
        is_update = step.rule in _UPDATES
        is_new = (cases, True) not in self._done and self._is_new((cases, is_update))
        if is_new:
            self._cells(cases)
            self._add(CasesPassage(self.writer, cases, step, is_update), step.quantity)
        if is_update or not is_new:
            self.passages.append(MeasureStep(self.writer, step))

    def _cells(self, cases: Cases) -> None:
        """Those that need a working of their own: in one row, or at the top in both of two."""
        if self._depth >= _DEEPEST:
            return
        is_pair = len(cases.values) == 2 and not self._depth
        self._depth += 1
        for title in cases.titles[: 1 if cases.is_joint else 2]:
            for row in (0, 1) if is_pair else [telling_row(self.writer, cases)]:
                with suppress(Unanswerable):  # a row that cannot happen has no likelihood
                    self.working.value(cell := cases.cell(title, row))
                    if not self._fits_on_a_line(cell) and not (
                        title == "prior" and row and is_pair
                    ):
                        self.visit(cell)
        self._depth -= 1

    def _fits_on_a_line(self, quantity: Quantity) -> bool:
        if self._is_stated(quantity):
            return True
        inputs = self.working.inputs(quantity)
        return not self.working.step(quantity).table and all(map(self._is_stated, inputs))

    def _weights(self, weighing: Weighing) -> None:
        """How the probabilities in it are found, by way of the likeliest."""
        weights = weighing.weights()
        value = weighing.values[weights.index(max(weights))]
        weight = self.writer.events.chance(taking(weighing.of, value), weighing.given)
        step = self.working.step(weight)
        if isinstance(cases := step.table, Cases) and step.rule in _UPDATES:
            if weight not in self.writer.known and self._is_new((cases, True)):
                self._cells(cases)
                self.passages.append(CasesPassage(self.writer, cases, None, is_update=True))
        elif not self._is_stated(weight):
            self.visit(weight)

    def _earlier_updates(self, inputs: Sequence[Quantity], row: OneRow) -> None:
        own = (q for q in inputs if isinstance(q, Parameter | Feature))
        self._each([q for q in own if row.follows_an_update and q.given.isdisjoint(row.data)])
