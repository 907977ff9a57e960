"""A model of facts about events: what they settle, and the step that leads to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from tutor.engine.comparing import factor_step, odds_step
from tutor.engine.event_model import EventModel, Support
from tutor.engine.expressions import Expression
from tutor.engine.formulas import Found, quotient, sum_of
from tutor.engine.layouts import CellEquations
from tutor.engine.measures import NOTHING, Chance, ChanceFactor, ChanceOdds, Conditions
from tutor.engine.models.facts.algebra import complement_of, every_law, laws_of_pair
from tutor.engine.models.facts.chains import (
    Chains,
    Progress,
    building_on,
    chain_to,
    shortest_chains,
)
from tutor.engine.models.facts.regions import Diagram, Zone
from tutor.engine.models.facts.solutions import Fact, Solutions, Stated
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import After, AnyRoute, Route, Step
from tutor.errors import Unanswerable


class FactsModel(EventModel):
    def __init__(self, names: Sequence[str], facts: Sequence[Fact] = ()) -> None:
        """Raises `FactError`."""
        self.names, self.facts = tuple(names), facts
        stated = [fact for fact in facts if isinstance(fact, Stated)]
        written = (c for fact in stated for _, event in fact.terms for c in (event, fact.given))
        self.diagram = Diagram(names, written)
        self.solutions = Solutions(self.diagram, facts)
        self._progress: dict[tuple[Rule | None, tuple[Quantity, ...]], Progress] = {}

    def support(self, expression: Expression, given: Conditions = NOTHING) -> Support:
        values = list(dict.fromkeys(self.diagram.values(expression)))
        return Support("discrete", min(values), max(values), lambda: values)

    def is_event(self, name: str) -> bool:
        return True

    def respelt(self, conditions: Conditions) -> Conditions:
        return self.diagram.spelling(self.diagram.region(conditions))

    def chance(self, of: Conditions, given: Conditions) -> Chance:
        return Chance(self.respelt(of), self.respelt(given))

    def negation(self, conditions: Conditions) -> Conditions:
        return self.diagram.spelling(self.diagram.opposite(self.diagram.region(conditions)))

    def routes(self) -> tuple[AnyRoute, ...]:
        return After(), Route.JOINTS

    def usual_route(self, quantity: Quantity) -> AnyRoute:
        return After()

    def route_after(self, earlier: Sequence[Quantity]) -> AnyRoute:
        return After(tuple(earlier))

    def value(self, quantity: Quantity) -> Fraction:
        if isinstance(quantity, ChanceFactor):
            return factor_step(self, quantity).value_from(self.value)
        top, bottom = self._sides(quantity)
        if (x := self.solutions.ratio(top, bottom)) is not None:
            return x
        if not self.solutions.is_possible(bottom):
            if isinstance(quantity, ChanceOdds):  # which says why they have no value
                return odds_step(self, quantity, Route.JOINTS, NOTHING).value_from(self.value)
            raise Unanswerable("the facts make what follows the bar impossible; change one")
        room = ""
        if bottom == self.diagram.whole:
            low, high = map(float, self.solutions.extremes(top))
            room = f", which could lie anywhere between {low:.4g} and {high:.4g}"
        raise Unanswerable(f"the facts do not settle this{room}; add a fact")

    def _sides(self, quantity: Quantity) -> tuple[Zone, Zone]:
        """It is the probability of one over that of the other."""
        if not isinstance(quantity, Chance | ChanceOdds):
            raise Unanswerable("`events` have only P, O and BF; for this, use `variables`")
        of, given = map(self.diagram.region, (quantity.of, quantity.given))
        if isinstance(quantity, ChanceOdds):
            return of & given, self.diagram.region(quantity.against) & given
        return of & given, given

    def step(self, quantity: Quantity, route: AnyRoute) -> Step:
        if isinstance(quantity, ChanceFactor):
            return factor_step(self, quantity)
        chains, (top, bottom) = self._chains_by(route), self._sides(quantity)
        x, diagram = self.value(quantity), self.diagram
        if isinstance(quantity, ChanceOdds):
            given = diagram.region(quantity.given)
            if self.solutions.ratio(top, given) is not None:
                return odds_step(self, quantity, Route.JOINTS, NOTHING)
        elif isinstance(quantity, Chance):
            if chain := chains.get(self.chance(quantity.of, quantity.given)):
                return chain.last._replace(quantity=quantity)
            if top in (0, bottom):
                return Step(quantity, Rule.ELIMINATION, Found(x))
            if bottom != diagram.whole and self.solutions.ratio(bottom, diagram.whole):
                shares = quotient(diagram.chance(top), diagram.chance(bottom))
                return Step(quantity, Rule.CONDITIONING, shares)
            last = self._last_steps(top, chains) if bottom == diagram.whole else ()
            if reached := [chain for step in last if (chain := chain_to(step, chains))]:
                return min(reached, key=lambda c: c.length).last._replace(quantity=quantity)
        return Step(quantity, Rule.SOLVE_CELLS, Found(x), self._cell_equations(top, bottom))

    @cached_property
    def _laws(self) -> list[Step]:
        def is_defined(step: Step) -> bool:
            return self.solutions.is_possible(self._sides(step.quantity)[1])

        every = every_law(self.facts, self.solutions)
        return [step for step in every if step.rule is not Rule.NO_BEARING or is_defined(step)]

    def _chains_by(self, route: AnyRoute) -> Chains:
        """Each part builds on those before it, and so on their chains."""
        left_out = Rule.TURN_ROUND if route is Route.JOINTS else None
        known = route.known if isinstance(route, After) else ()
        if (left_out, known) not in (kept := self._progress):
            laws = [step for step in self._laws if step.rule is not left_out]
            if (left_out, ()) not in kept:
                kept[left_out, ()] = Progress(shortest_chains(laws, {}), {})
            for size, last in enumerate(known, 1):
                if (left_out, known[:size]) not in kept:
                    before = kept[left_out, known[: size - 1]]
                    kept[left_out, known[:size]] = building_on(last, before, laws)
        return kept[left_out, known].chains

    def _last_steps(self, region: Zone, chains: Chains) -> Iterator[Step]:
        """To an unusual event, such as "exactly one", from those that the laws reach."""
        diagram, wanted = self.diagram, self.diagram.chance(region)
        known = [diagram.region(q.of) for q in chains if isinstance(q, Chance) and not q.given]
        regions = dict.fromkeys([*known, region])
        yield complement_of(diagram, region)
        for first, second in combinations(regions, 2):
            if region in (first | second, first & second, second):
                for step in laws_of_pair(diagram, first, second, regions):
                    if step.quantity == wanted and step.rule is not Rule.FROM_UNION:
                        yield step
        pieces, left = [], region
        for piece in sorted(known, key=int.bit_count, reverse=True):
            if piece and piece & left == piece:
                pieces.append(diagram.chance(piece))
                left ^= piece
        if not left:
            yield Step(wanted, Rule.SPLIT, sum_of(pieces))

    def _cell_equations(self, top: Zone, bottom: Zone) -> CellEquations:
        diagram, solutions = self.diagram, self.solutions
        places = range(len(diagram.cells))
        return CellEquations(
            tuple(diagram.chance(1 << cell) for cell in places),
            tuple(tuple(row) for _, row in sorted(solutions.equations.items())),
            *(tuple(i for i in places if r >> i & 1) for r in (solutions.empty, top, bottom)),
        )
