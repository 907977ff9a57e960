"""A working as a list of single operations in floats, which is quick to do over and over."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from math import isclose, nan
from operator import add, itemgetter, mul, sub, truediv
from typing import NamedTuple

from tutor.engine.formulas import (
    Average,
    Formula,
    Operator,
    Special,
    Term,
    compute,
    operate,
    written_out,
)
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.working import Working
from tutor.errors import Unanswerable

MOST_OPERATIONS = 160  # nobody does more by hand
Operand = int | float  # the place of an earlier operation, or a number in its stead
Arithmetic = tuple[Operator | Special | None, tuple[Operand, ...]]  # all that gives a result
_OnTwo = Callable[[float, float], float]
_ON_TWO: dict[Operator | Special | None, _OnTwo] = {"+": add, "−": sub, "×": mul, "÷": truediv}


class Operation(NamedTuple):
    operator: Operator | Special | None  # None for a number that is taken as it stands
    operands: tuple[Operand, ...]
    step: Step | None = None  # that it is part of
    is_result: bool = False  # of that step
    exact: Fraction | None = None  # for a number

    @property
    def quantity(self) -> Quantity | None:
        return self.step.quantity if self.step and self.is_result else None


class Calculation:
    """Each operation comes after those that it uses, and the last gives the goal."""

    def __init__(self, working: Working, goal: Term, counting_orders: bool = True) -> None:
        """Raises `Unanswerable` if it is too long, or beyond the range of floats."""
        self._working, self._counting_orders = working, counting_orders
        self._places: dict[Quantity, int] = {}
        self._steps: list[Step] = []  # the last first
        self.operations: list[Operation] = []
        self.values: list[float] = []
        try:
            self._add(goal, None)
            true = compute(goal, working.model.value)
            if isclose(self.values[-1], true, rel_tol=1e-9) and bool(self.values[-1]) == bool(true):
                return
        except ArithmeticError:
            pass
        raise Unanswerable("this cannot be worked in floats")

    def again(
        self,
        replaced: Mapping[int, Arithmetic] = {},
        written: Mapping[int, Callable[[float], float]] = {},
    ) -> float:
        """The goal, with some operations replaced and some results changed as they are written.

        It is nan if that cannot be worked out.
        """
        values, plain, reach = self.values.copy(), self._plain, self._reach
        changed = 0
        for place in replaced:
            changed |= reach[place]
        for place in written:
            changed |= reach[place]
        try:
            for place in _places_in(changed):
                if place in replaced:
                    x = _result(*replaced[place], values)
                elif step := plain[place]:
                    x = reduce(step[0], step[1](values))
                elif (operation := self.operations[place]).operator:
                    x = _result(operation.operator, operation.operands, values)
                else:
                    x = values[place]
                values[place] = written[place](x) if place in written else x
        except (ArithmeticError, ValueError):
            return nan
        return values[-1]

    def is_also_by(self, route: Working) -> bool:
        """Whether that route takes the very same steps."""
        return all(route.step(step.quantity) == step for step in self._steps)

    @cached_property
    def _plain(self) -> list[tuple[_OnTwo, Callable[[list[float]], Iterable[float]]] | None]:
        """Most operations are one of four, on earlier results, which needs no interpreting."""
        return [
            (_ON_TWO[operator], itemgetter(*map(int, operands)))
            if operator in _ON_TWO and len(operands) > 1
            else None
            for operator, operands, *_ in self.operations
        ]

    @cached_property
    def _reach(self) -> list[int]:
        """For each operation, a bit for itself and for each one that rests on it."""
        reach = [1 << place for place in range(len(self.operations))]
        for place, operation in reversed(list(enumerate(self.operations))):
            for operand in operation.operands:
                if isinstance(operand, int):
                    reach[operand] |= reach[place]
        return reach

    def _add(self, term: Term, within: Step | None, is_result: bool = False) -> int:
        if isinstance(term, Quantity):
            if (place := self._places.get(term)) is None:
                place = self._places[term] = self._add_step(self._working.step(term))
            return place
        if isinstance(term, Formula):
            operands = tuple(self._add(part, within) for part in term.terms)
            operation = Operation(term.operator, operands, within, is_result)
        else:
            exact = Fraction(term) if isinstance(term, int) else term
            size = exact.numerator / exact.denominator
            operation = Operation(None, (size,), within, is_result, exact)
        if len(self.operations) >= MOST_OPERATIONS:
            raise Unanswerable("this is too long to work by hand")
        self.operations.append(operation)
        self.values.append(_result(operation.operator, operation.operands, self.values))
        return len(self.values) - 1

    def _add_step(self, step: Step) -> int:
        formula, quantity = step.formula, step.quantity
        self._steps.append(step)
        if isinstance(formula, Average) and self._working.inputs(quantity):
            formula = written_out(formula)
        if not isinstance(formula, Formula) or self._working.is_long(quantity):
            return self._add(self._working.value(quantity), step, is_result=True)
        if step.rule is Rule.ORDERS and not self._counting_orders:
            formula = formula._replace(terms=formula.terms[1:])
        return self._add(formula, step, is_result=True)


@lru_cache(4096)  # the same few are asked for over and over, and by every variant
def _places_in(bits: int) -> tuple[int, ...]:
    return tuple(place for place in range(bits.bit_length()) if bits >> place & 1)


def _result(
    operator: Operator | Special | None, operands: tuple[Operand, ...], values: list[float]
) -> float:
    numbers = [values[x] if isinstance(x, int) else x for x in operands]
    if function := _ON_TWO.get(operator):
        return reduce(function, numbers)
    return operate(operator, numbers) if operator else numbers[0]


def calculations(working: Working, goal: Term) -> list[Calculation]:
    """By every route, and without the binomial coefficient where that cancels. No two are alike."""
    found: dict[tuple[float, ...], Calculation] = {}
    for route in working.by_every_route():
        for counting_orders in (True, False):
            try:
                if counting_orders and any(way.is_also_by(route) for way in found.values()):
                    break
                calculation = Calculation(route, goal, counting_orders)
            except Unanswerable:
                break
            found.setdefault(tuple(calculation.values), calculation)
            if not any(o.step and o.step.rule is Rule.ORDERS for o in calculation.operations):
                break
    return list(found.values())
