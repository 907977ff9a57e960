"""The laws of event algebra, as every step that they allow between a diagram's usual events."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product
from operator import and_

from tutor.engine.formulas import Formula, Term, product_of, quotient, sum_of
from tutor.engine.measures import Chance
from tutor.engine.models.facts.regions import Diagram, Zone
from tutor.engine.models.facts.solutions import Disjoint, Fact, Independent, Solutions, Stated
from tutor.engine.rules import Rule
from tutor.engine.steps import Step


def every_law(facts: Sequence[Fact], solutions: Solutions) -> Iterator[Step]:
    """Of two chains that are equally short, the one whose last step comes first here is taught."""
    diagram = solutions.diagram
    pairs = list(_conditionals(diagram, facts))
    plain = [*diagram.overlaps, *(r for of, given in pairs for r in (of, given, of & given))]
    for fact in facts:
        if not isinstance(fact, Stated):
            first, second = map(diagram.region, fact)
            plain += [first | second, *(a & b for a, b in _either_way(diagram, first, second))]
            plain += [first, second]
        yield from _from_fact(diagram, fact)
    both = (side for region in plain for side in (region, diagram.opposite(region)))
    regions = dict.fromkeys(r for r in both if 0 < r < diagram.whole)
    yield from (complement_of(diagram, region) for region in regions)
    # Nobody goes by way of "not A or B or C", though it may be as short.
    failing = set(list(diagram.singles)[1::2])
    long = (r for r, group in diagram.overlaps.items() if len(group) > 2 and {*group} - failing)
    natural = dict(regions)
    for region in set(map(diagram.opposite, long)).difference(plain):
        del natural[region]
    for first, second in combinations(natural, 2):
        yield from laws_of_pair(diagram, first, second, natural)
    yield from _unions_of_several(diagram)
    for of, given in dict.fromkeys(pairs):
        if given != diagram.whole and solutions.is_possible(given) and 0 < of & given < given:
            yield from _given(diagram, of, given, solutions.is_possible(of))


def complement_of(diagram: Diagram, region: Zone, given: Zone | None = None) -> Step:
    """De Morgan's laws are needed where `not` has gone inside an `and` or an `or`."""
    other, failing = diagram.opposite(region), list(diagram.singles)[1::2]
    neither = diagram.overlaps.get(region, ())
    not_both = [diagram.opposite(single) for single in diagram.overlaps.get(other, ())]
    is_inside = any(len(group) > 1 and {*group} <= {*failing} for group in (neither, not_both))
    rule = Rule.DE_MORGAN if is_inside else Rule.COMPLEMENT
    return Step(diagram.chance(region, given), rule, _less(1, diagram.chance(other, given)))


def laws_of_pair(
    diagram: Diagram, first: Zone, second: Zone, regions: Collection[Zone]
) -> Iterator[Step]:
    """The addition law, solved for each of its terms, if they are all among the `regions`."""
    union, overlap = first | second, first & second
    if union in (first, second) or union not in regions or (overlap and overlap not in regions):
        return
    a, b, either = map(diagram.chance, (first, second, union))
    if not overlap:
        yield Step(either, Rule.SPLIT, sum_of([a, b]))
        yield from (Step(x, Rule.OTHER_PART, _less(either, y)) for x, y in ((a, b), (b, a)))
        return
    both = diagram.chance(overlap)
    yield Step(either, Rule.ADDITION_LAW, _less(sum_of([a, b]), both))
    yield Step(both, Rule.OVERLAP, _less(sum_of([a, b]), either))
    for x, y in (a, b), (b, a):
        yield Step(x, Rule.FROM_UNION, _less(sum_of([either, both]), y))


def _less(whole: Term, *parts: Term) -> Formula:
    return Formula("−", (whole, *parts))


def _either_way(diagram: Diagram, first: Zone, second: Zone) -> Iterator[tuple[Zone, Zone]]:
    return product((first, diagram.opposite(first)), (second, diagram.opposite(second)))


def _conditionals(diagram: Diagram, facts: Sequence[Fact]) -> Iterator[tuple[Zone, Zone]]:
    for fact in facts:
        for _, event in fact.terms if isinstance(fact, Stated) else ():
            assert isinstance(fact, Stated)
            for of, given in _either_way(diagram, *map(diagram.region, (event, fact.given))):
                yield from ((of, given), (given, of))
    yield from permutations(diagram.singles, 2)


def _from_fact(diagram: Diagram, fact: Fact) -> Iterator[Step]:
    if isinstance(fact, Stated):
        yield from _from_equation(diagram, fact)
        return
    first, second = map(diagram.region, fact)
    if isinstance(fact, Disjoint):
        a, b, either = map(diagram.chance, (first, second, first | second))
        yield Step(diagram.chance(first & second), Rule.NEVER_BOTH, Fraction(0))
        yield Step(either, Rule.DISJOINT, sum_of([a, b]))
        yield from (Step(x, Rule.OTHER_PART, _less(either, y)) for x, y in ((a, b), (b, a)))
    for sides in _either_way(diagram, first, second) if isinstance(fact, Independent) else ():
        both = diagram.chance(and_(*sides))
        yield Step(both, Rule.MULTIPLICATION, product_of([*map(diagram.chance, sides)]))
        for one, other in sides, sides[::-1]:
            alone, knowing = diagram.chance(one), diagram.chance(one, other)
            yield Step(knowing, Rule.NO_BEARING, sum_of([alone]))
            yield Step(alone, Rule.SAME_IF_GIVEN, sum_of([knowing]))
            yield Step(alone, Rule.OTHER_FACTOR, quotient(both, diagram.chance(other)))


def _from_equation(diagram: Diagram, fact: Stated) -> Iterator[Step]:
    given = diagram.region(fact.given)
    terms = [(times, diagram.chance(diagram.region(event), given)) for times, event in fact.terms]
    if len(terms) == 1:
        yield Step(terms[0][1], Rule.READ_FACT, fact.total / terms[0][0])
        return
    for at, (times, wanted) in enumerate(terms):
        sign = 1 if times > 0 else -1
        moved: list[tuple[Fraction, Chance | None]] = [(sign * fact.total, None)]
        moved += [(-sign * x, other) for i, (x, other) in enumerate(terms) if i != at]
        added = sum_of([_multiple(x, other) for x, other in moved if x > 0])
        taken = [_multiple(-x, other) for x, other in moved if x < 0]
        side = _less(added, *taken) if taken else added
        yield Step(wanted, Rule.USE_FACT, side if times == sign else quotient(side, abs(times)))


def _multiple(times: Fraction, chance: Chance | None) -> Term:
    return times if chance is None else chance if times == 1 else product_of([times, chance])


def _unions_of_several(diagram: Diagram) -> Iterator[Step]:
    """Of three events, or four."""
    events = list(diagram.singles)[::2]
    for group in (g for size in (3, 4) for g in combinations(events, size)):
        sizes = range(1, len(group) + 1)
        layers = [[diagram.chance(reduce(and_, g)) for g in combinations(group, n)] for n in sizes]
        added, taken = ([q for layer in layers[start::2] for q in layer] for start in (0, 1))
        union = diagram.chance(diagram.opposite(reduce(and_, map(diagram.opposite, group))))
        yield Step(union, Rule.INCLUSION_EXCLUSION, _less(sum_of(added), *taken))
        for own, others in (added, [union, *taken]), (taken, added):
            for wanted in own:
                rest = [q for q in own if q != wanted] + ([union] if own is taken else [])
                yield Step(wanted, Rule.FROM_UNION, _less(sum_of(others), *rest))


def _given(diagram: Diagram, of: Zone, given: Zone, can_turn: bool) -> Iterator[Step]:
    asked, base, both = diagram.chance(of, given), diagram.chance(given), diagram.chance(of & given)
    yield complement_of(diagram, of, given)
    yield Step(both, Rule.MULTIPLICATION_RULE, product_of([base, asked]))
    yield Step(asked, Rule.CONDITIONING, quotient(both, base))
    yield Step(base, Rule.OTHER_FACTOR, quotient(both, asked))
    if can_turn:
        turned = product_of([diagram.chance(of), diagram.chance(given, of)])
        yield Step(asked, Rule.TURN_ROUND, quotient(turned, base))
