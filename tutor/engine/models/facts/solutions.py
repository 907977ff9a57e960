"""Every way of filling a Venn diagram that agrees with some facts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.expressions import FALSE, TRUE
from tutor.engine.measures import Conditions
from tutor.engine.models.facts.linear import Linear, Rows, corner, highest, reduced, remainder
from tutor.engine.models.facts.regions import Diagram, Zone
from tutor.errors import Unanswerable


class Stated(NamedTuple):
    """So many times the probability of each event, all with one `given`, add up to the total."""

    terms: tuple[tuple[Fraction, Conditions], ...]
    given: Conditions
    total: Fraction


class Independent(NamedTuple):
    first: Conditions
    second: Conditions


class Disjoint(NamedTuple):
    first: Conditions
    second: Conditions


Fact = Stated | Independent | Disjoint


class FactError(Unanswerable):
    """`at` is the fact's place. `negative` is an event that it would give a chance below 0."""

    def __init__(
        self, message: str, at: int, negative: tuple[Conditions, Fraction] | None = None
    ) -> None:
        super().__init__(message)
        self.at, self.negative = at, negative


class Solutions:
    """Raises `FactError`. Independence is a linear equation once one of its pair is settled."""

    def __init__(self, diagram: Diagram, facts: Sequence[Fact]) -> None:
        self.diagram = diagram
        self.equations: dict[int, Linear] = {}  # by the fact's place
        self._supposed: set[Zone] = set()  # what a fact is given cannot be impossible
        self._rows: Rows = {}
        self._solve([*diagram.weights(diagram.whole), TRUE], 0)
        waiting = dict(enumerate(facts))
        while waiting:
            ready = ((at, row) for at, fact in waiting.items() if (row := self._equation(fact)))
            at, row = next(ready, (min(waiting), None))
            if row is None:
                raise FactError(
                    "independence needs the probability of one of the two to follow from the "
                    "other facts; give one",
                    at,
                )
            if isinstance(fact := waiting.pop(at), Stated):
                self._supposed.add(diagram.region(fact.given))
            self.equations[at] = row
            self._solve(row, at)

    def is_possible(self, region: Zone) -> bool:
        return bool(region & ~self.empty)

    def ratio(self, top: Zone, bottom: Zone) -> Fraction | None:
        """Of two probabilities, if it is the same in every solution that gives it a value."""
        if not self.is_possible(bottom):
            return None
        x = self._mass(top, self._inner) / self._mass(bottom, self._inner)
        return None if any(remainder(self._balance(top, x, bottom), self._hull)) else x

    def extremes(self, region: Zone) -> list[Fraction]:
        """The least and the most that its probability can be."""
        weights = self.diagram.weights(region)
        ends = (highest([sign * x for x in weights], self._corner) for sign in (-1, 1))
        return [self._mass(region, end) for end in ends]

    def _mass(self, region: Zone, cells: Sequence[Fraction]) -> Fraction:
        return sum((x for cell, x in enumerate(cells) if region >> cell & 1), FALSE)

    def _balance(self, top: Zone, x: Fraction, bottom: Zone) -> Linear:
        """P(top) = x × P(bottom)."""
        pairs = zip(*map(self.diagram.weights, (top, bottom)), strict=True)
        return [*(a - x * b for a, b in pairs), FALSE]

    def _equation(self, fact: Fact) -> Linear | None:
        diagram = self.diagram
        if isinstance(fact, Stated):
            given = diagram.region(fact.given)
            is_plain = given == diagram.whole
            row = [FALSE if is_plain else -fact.total * x for x in diagram.weights(given)]
            for times, event in fact.terms:
                weights = diagram.weights(diagram.region(event) & given)
                row = [x + times * y for x, y in zip(row, weights, strict=True)]
            return [*row, fact.total if is_plain else FALSE]
        first, second = map(diagram.region, fact)
        if isinstance(fact, Disjoint):
            return [*diagram.weights(first & second), FALSE]
        for one, other in (first, second), (second, first):
            sides = other, diagram.opposite(other)
            for given in diagram.whole, *filter(self._supposed.__contains__, sides):
                if (x := self.ratio(one & given, given)) is not None:
                    rest = other if given == diagram.whole else diagram.opposite(given)
                    return self._balance(one & rest, x, rest)
        return None

    def _solve(self, equation: Linear, at: int) -> None:
        """With this one more."""
        diagram, message = self.diagram, "the facts contradict each other"
        if (rows := reduced([equation], self._rows)) is None:
            raise FactError(f"{message}: no probabilities fit them all; change one", at)
        if (start := corner(rows)) is None:
            for region in diagram.overlaps:
                *left, right = remainder([*diagram.weights(region), FALSE], rows)
                if right > 0 and not any(left):
                    raise FactError(message, at, (diagram.spelling(region), -right))
            raise FactError(f"{message}: some probability would be negative; change one", at)
        self._rows = rows
        self._corner, self.empty = start, diagram.whole  # the cells that are 0 in every solution
        points = []
        while self._mass(self.empty, point := highest(diagram.weights(self.empty), start)):
            points.append(point)
            self.empty &= ~sum(1 << cell for cell, x in enumerate(point) if x)
        if not all(map(self.is_possible, self._supposed)):
            raise FactError(f"{message}: what follows a bar would be impossible; change one", at)
        # Near a solution with every other cell above 0, only the equations restrict them.
        self._inner = [sum(each, FALSE) / len(points) for each in zip(*points, strict=True)]
        cells = (1 << cell for cell in range(len(diagram.cells)))
        zeros = [[*diagram.weights(cell), FALSE] for cell in cells if cell & self.empty]
        self._hull = reduced(zeros, rows) or {}
