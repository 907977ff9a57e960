"""The working: the graph of steps from the story to what was asked.

Hints, solutions, pictures, follow-through and mistakes are all walks over it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from tutor.engine.bounded import Bounded
from tutor.engine.formulas import Formula, Lookup, inputs
from tutor.engine.layouts import Cases
from tutor.engine.measures import Measure
from tutor.engine.model import Model
from tutor.engine.quantities import Quantity, Role, role
from tutor.engine.rules import Rule
from tutor.engine.steps import AnyRoute, Filling, Route, Step
from tutor.errors import Unanswerable

MOST_INPUTS = 30  # nobody works a longer sum by hand
HIGHEST_POWER = 500  # past which the model is far quicker than fractions are


class Working:
    """A step is made when it is first needed, and its value is what its formula comes to.

    A step with more than `most_inputs` inputs is taken whole from the model.
    """

    def __init__(
        self,
        model: Model,
        goals: Sequence[Quantity] = (),
        route: AnyRoute | None = None,
        most_inputs: int = MOST_INPUTS,
        tables: Sequence[Cases] = (),
    ) -> None:
        """`tables` are those of a model of variables that the student has been asked to fill in."""
        self.tables = tuple(tables)
        self.model, self.goals, self._most_inputs = model, tuple(goals), most_inputs
        self.route = route or (model.usual_route(goals[0]) if goals else Route.TABLES)
        self._steps: dict[Quantity, Step] = {}
        self._inputs: dict[Quantity, tuple[Quantity, ...]] = {}
        self._values: dict[Quantity, Fraction] = {}
        self._behind: dict[Quantity, frozenset[Quantity]] = {}
        self._others: dict[AnyRoute, Working] = {}
        self._ways: dict[tuple[Quantity, ...], list[AnyRoute]] = {}

    def by(self, route: AnyRoute) -> "Working":
        """The same goals, reached another way."""
        if route == self.route:
            return self
        if route not in self._others:
            self._others[route] = Working(
                self.model, self.goals, route, self._most_inputs, self.tables
            )
        return self._others[route]

    def forget_other_routes(self) -> None:
        self._others.clear()

    def by_every_route(self) -> list["Working"]:
        """This one first."""
        routes = self.route, *map(Filling, self.tables), *self.model.routes()
        return list(map(self.by, dict.fromkeys(routes)))

    def ways_to(self, goals: tuple[Quantity, ...]) -> list["Working"]:
        """Every route but those that take the same steps to these as an earlier one."""
        if goals not in self._ways:
            found: list[tuple[AnyRoute, dict[Quantity, Step]]] = []
            for way in self.by_every_route():
                steps = {quantity: way.step(quantity) for quantity in way.needed_for(goals)}
                if all(steps != earlier for _, earlier in found):
                    found.append((way.route, steps))
            self._ways[goals] = [route for route, _ in found]
        return list(map(self.by, self._ways[goals]))

    def table_of(self, quantity: Quantity) -> Cases | None:
        return next((table for table in reversed(self.tables) if quantity in table.places), None)

    def role(self, quantity: Quantity) -> Role:
        """In a model of variables, only a table makes something a prior or a likelihood."""
        table = self.table_of(quantity)
        return Role(table.places[quantity][0]) if table else role(quantity)

    def step(self, quantity: Quantity) -> Step:
        if (step := self._steps.get(quantity)) is None:
            step = self._steps[quantity] = self.model.step(quantity, self.route)
        return step

    def inputs(self, quantity: Quantity) -> tuple[Quantity, ...]:
        """Empty for a step that is given, or that is too long to work by hand."""
        if (found := self._inputs.get(quantity)) is None:
            distinct = _distinct(inputs(self.step(quantity).formula))
            found = tuple(islice(distinct, self._most_inputs + 1))
            found = self._inputs[quantity] = found if len(found) <= self._most_inputs else ()
        return found

    def is_long(self, quantity: Quantity) -> bool:
        return not self.inputs(quantity) and any(inputs(self.step(quantity).formula))

    def value(self, quantity: Quantity) -> Fraction:
        if (found := self._values.get(quantity)) is None:
            found = self._values[quantity] = self._worked_out(quantity)
        return found

    def _worked_out(self, quantity: Quantity) -> Fraction:
        if isinstance(quantity, Measure):  # exact where a formula's areas and roots are not
            return self.model.value(quantity)
        step = self.step(quantity)
        if step.is_given:
            return step.value_from(self.value)
        if not self.is_long(quantity) and not has_high_power(step.formula):
            # A side that is ruled out has no odds, though the quantity may still have a value.
            with suppress(Unanswerable):
                # From rounded inputs, only the model can tell a tie or keep every digit.
                if Bounded not in map(type, map(self.value, self.inputs(quantity))):
                    return step.value_from(self.value)
        return self.model.value(quantity)

    def behind(self, quantity: Quantity) -> frozenset[Quantity]:
        """Everything that a quantity rests on."""
        if (found := self._behind.get(quantity)) is None:
            direct = self.inputs(quantity)
            found = self._behind[quantity] = frozenset(direct).union(*map(self.behind, direct))
        return found

    def needed_for(self, goals: Sequence[Quantity]) -> frozenset[Quantity]:
        """These, and everything that they rest on."""
        return frozenset(goals).union(*map(self.behind, goals))

    def steps(self, goals: Sequence[Quantity] | None = None) -> list[Step]:
        """Each after those that it is made from; to its own goals, unless others are given."""
        ordered: dict[Quantity, Step] = {}
        for goal in self.goals if goals is None else goals:
            self._visit(goal, ordered)
        return list(ordered.values())

    def _visit(self, quantity: Quantity, ordered: dict[Quantity, Step]) -> None:
        if quantity not in ordered:
            for earlier in self.inputs(quantity):
                with suppress(Unanswerable):
                    self.value(earlier)
                    self._visit(earlier, ordered)
            ordered[quantity] = self.step(quantity)

    def rules(self) -> list[Rule]:
        return list(dict.fromkeys(step.rule for step in self.steps()))

    def again(self, replaced: Mapping[Quantity, Fraction]) -> Lookup:
        """The values when some steps are replaced, and the rest are worked again from those."""
        found = dict(replaced)

        def lookup(quantity: Quantity) -> Fraction:
            if quantity not in found:
                if self.behind(quantity).isdisjoint(replaced):
                    return self.value(quantity)
                found[quantity] = self.step(quantity).value_from(lookup)
            return found[quantity]

        return lookup


def has_high_power(term: object) -> bool:
    if not isinstance(term, Formula):
        return False
    if term.operator == "^":
        return isinstance(power := term.terms[1], int) and power > HIGHEST_POWER
    return term.operator == "×" and any(map(has_high_power, term.terms))


def _distinct(quantities: Iterator[Quantity]) -> Iterator[Quantity]:
    met: set[Quantity] = set()
    for quantity in quantities:
        if quantity not in met:
            met.add(quantity)
            yield quantity
