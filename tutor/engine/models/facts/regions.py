"""Events as regions of a Venn diagram. A region is a number with a bit for each cell in it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from operator import and_, or_

from tutor.effort import spend
from tutor.engine.expressions import FALSE, TRUE, Expression, compiled, made
from tutor.engine.measures import NOTHING, Chance, Conditions, Sample, all_of
from tutor.engine.operations import NoValue
from tutor.errors import Unanswerable

Zone = int  # a region


class Diagram:
    def __init__(self, names: Sequence[str], written: Iterable[Conditions] = ()) -> None:
        """A region that the facts have `written` keeps that spelling."""
        self.names = names
        self.cells = [
            dict(zip(names, truths, strict=True))
            for truths in product((TRUE, FALSE), repeat=len(names))
        ]
        self.whole: Zone = (1 << len(self.cells)) - 1
        self._regions: dict[Conditions, Zone] = {}
        self._spellings = {self.whole: NOTHING}
        for conditions in written:
            self._spellings.setdefault(self.region(conditions), conditions)

    def values(self, expression: Expression) -> list[Fraction]:
        """In each cell."""
        try:
            return list(map(compiled(expression, exactly=True), self.cells))
        except NoValue:
            raise Unanswerable("this has no value when some events fail; simplify it") from None

    def region(self, conditions: Conditions) -> Zone:
        if conditions not in self._regions:
            spend(60)
            holds = self.values(made("and", *(c for c in conditions if not isinstance(c, Sample))))
            self._regions[conditions] = sum(1 << cell for cell, truth in enumerate(holds) if truth)
        return self._regions[conditions]

    def weights(self, region: Zone) -> list[Fraction]:
        return [TRUE if region >> cell & 1 else FALSE for cell in range(len(self.cells))]

    def opposite(self, region: Zone) -> Zone:
        return self.whole ^ region

    @cached_property
    def singles(self) -> dict[Zone, Expression]:
        """Each event, and its opposite."""
        each = (made("=", name, truth) for name in self.names for truth in (TRUE, FALSE))
        return {self.region(all_of(single)): single for single in each}

    @cached_property
    def overlaps(self) -> dict[Zone, tuple[Zone, ...]]:
        """Where some of the `singles` all hold, with those; the largest first."""
        singles = list(self.singles)
        picks = product(*((*singles[i : i + 2], 0) for i in range(0, len(singles), 2)))
        groups = sorted((tuple(filter(None, pick)) for pick in picks), key=len)
        return {reduce(and_, group): group for group in groups[1:]}

    def chance(self, of: Zone, given: Zone | None = None) -> Chance:
        return Chance(self.spelling(of), NOTHING if given is None else self.spelling(given))

    def spelling(self, region: Zone) -> Conditions:
        """Equal events are spelt alike, so that an answer to one is known for the other."""
        if region not in self._spellings:
            inside, outside = self._cover(region), self._cover(self.opposite(region))
            any_of = made("or", *(self._joined("and", group) for group in inside))
            each_of = (self._joined("or", map(self.opposite, group)) for group in outside)
            is_shorter = sum(map(len, outside)) < sum(map(len, inside))
            self._spellings[region] = all_of(*each_of) if is_shorter else all_of(any_of)
        return self._spellings[region]

    def _joined(self, joiner: str, singles: Iterable[Zone]) -> Expression:
        return made(joiner, *map(self.singles.__getitem__, singles))

    def _cover(self, region: Zone) -> list[tuple[Zone, ...]]:
        """A few large overlaps that make it up."""
        inside, chosen = [r for r in self.overlaps if r & region == r], list[Zone]()
        while left := region ^ reduce(or_, chosen, 0):
            chosen.append(max(inside, key=lambda r: (r & left).bit_count()))
        return [self.overlaps[r] for r in inside if r in chosen]
