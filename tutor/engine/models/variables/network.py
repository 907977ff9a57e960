"""Which variable rests on which, and what is left of that once some are known."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from tutor.effort import spend
from tutor.engine.event_model import Support
from tutor.engine.expressions import Constant, Expression, Op, free, head, put_in
from tutor.engine.laws import is_drawn
from tutor.engine.measures import NEXT, Condition, Conditions, Sample, setting_of
from tutor.engine.models.variables.factors import sample_factor
from tutor.engine.models.variables.simplifying import Laws, is_improper
from tutor.engine.models.variables.supports import support
from tutor.errors import Unanswerable

MAX_LEVELS, MAX_SIZE = 100, 10_000
_FAIR_COIN = Op("Bernoulli", (Fraction(1, 2),))


class Network:
    """The variables that are drawn, with every formula written out in those."""

    def __init__(self, definitions: Mapping[str, Expression], known: Mapping[str, Constant] = {}):
        """`known` variables keep their laws, but their values are put in wherever they are used."""
        self.known = known
        self.definitions: dict[str, Expression] = {}
        self.laws: Laws = {}
        self._plain: dict[str, Expression] = dict(known)
        self._supports: dict[str, Support] = {}
        self._touched: dict[Condition, frozenset[str]] = {}
        self._above: dict[str, frozenset[str]] = {}
        for name, definition in definitions.items():
            self.add(name, definition)

    def add(self, name: str, definition: Expression) -> None:
        drawn_again = self.laws.get(name.removeprefix(NEXT))
        law = shallow(self.plain(definition)) if drawn_again is None else drawn_again
        self.definitions[name] = definition
        spend(3)
        if is_drawn(law) or name in self.known:
            self.laws[name] = law
        else:
            self._plain[name] = law

    def plain(self, expression: Expression) -> Expression:
        """In the drawn variables that are not known."""
        return put_in(expression, self._plain)

    def support(self, expression: Expression) -> Support:
        return support(put_in(expression, self.known), self._support_of)

    def _support_of(self, name: str) -> Support:
        if name not in self._supports:
            law = self.laws[name] if name in self.laws else self._plain[name]
            self._supports[name] = support(law, self._support_of)
        return self._supports[name]

    @cached_property
    def continuous(self) -> frozenset[str]:
        return frozenset(x for x in self.laws if self.support(x).nature in ("continuous", "mixed"))

    def factor(self, condition: Condition) -> Expression:
        if isinstance(condition, Sample):
            return sample_factor(condition, self.laws[condition.variable])
        return self.plain(condition)

    def settings(self, conditions: Iterable[Condition]) -> dict[str, Constant]:
        """The drawn variables that these give a value."""
        return dict(found for c in conditions if (found := setting_of(c)) and found[0] in self.laws)

    def inside(self, condition: Condition) -> frozenset[str]:
        """The open variables that a condition is about; none for a sample, whose draws are new."""
        return frozenset() if isinstance(condition, Sample) else free(self.plain(condition))

    def touches(self, condition: Condition) -> frozenset[str]:
        """The open variables on which its chance depends directly."""
        if (found := self._touched.get(condition)) is None:
            found = self._touched[condition] = self._touches(condition)
        return found

    def _touches(self, condition: Condition) -> frozenset[str]:
        if isinstance(condition, Sample):
            return free(self.laws[condition.variable])
        if (found := setting_of(condition)) and found[0] in self.known:
            return free(self.laws[found[0]])
        return self.inside(condition)

    def above(self, names: Iterable[str]) -> frozenset[str]:
        """These open variables, and all the open ones that they rest on."""
        found: set[str] = set()
        for name in names:
            if name not in self._above:
                self._above[name] = self.above(free(self.laws[name])) | {name}
            found |= self._above[name]
        return frozenset(found)

    def behind(self, conditions: Iterable[Condition]) -> frozenset[str]:
        return self.above(name for condition in conditions for name in self.touches(condition))

    def in_order(self, names: Iterable[str]) -> list[str]:
        wanted = set(names)
        return [name for name in self.laws if name in wanted]

    def bearing_on(self, names: frozenset[str], given: Conditions) -> Conditions:
        """What is given, less whatever the known variables cut off from these drawn ones."""
        spend(10 + 5 * len(given) + len(self.laws))
        known = self.settings(given)
        spans = {c: self.touches(c) for c in given}
        everything = self.above(names.union(*spans.values()))
        ties = [*spans.values(), *(free(self.laws[x]) | {x} for x in everything)]
        reached, near = set(names).difference(known), set(names)
        while joining := [tie for tie in ties if not tie.isdisjoint(reached)]:
            ties = [tie for tie in ties if tie.isdisjoint(reached)]
            near.update(*joining)
            reached = near.difference(known)
        return frozenset(
            c
            for c, span in spans.items()
            if not span.isdisjoint(near if known.keys() >= span and setting_of(c) else reached)
        )

    def is_equally_likely(self, name: str) -> bool:
        return head(self.laws[name]) == "equally" or self.laws[name] == _FAIR_COIN


def shallow(definition: Expression) -> Expression:
    """Python's stack is short, and formulas that each use the last one twice double in length."""
    if isinstance(definition, Op) and (definition.depth > MAX_LEVELS or definition.size > MAX_SIZE):
        raise Unanswerable(
            f"written out in full this is over {MAX_LEVELS} cases or operations deep, or has over "
            f"{MAX_SIZE:,} in all; use fewer"
        )
    return definition


def has_a_next(definition: Expression) -> bool:
    """Whether it can be drawn once more."""
    return is_drawn(definition) and not is_improper(definition)
