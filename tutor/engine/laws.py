"""A distribution whose parameters are known: named, listed in a table, or shaped by a formula."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from fractions import Fraction
from functools import cache, cached_property
from itertools import count
from math import exp, floor, inf, log, sqrt
from typing import Any, NamedTuple

from tutor.caching import kept_for_a_question
from tutor.effort import spend
from tutor.engine.algebra import straight_line
from tutor.engine.approximate import Approximate
from tutor.engine.curves import Curve
from tutor.engine.expressions import (
    OWN,
    TRUE,
    Compiled,
    Constant,
    Expression,
    Op,
    Symbol,
    Word,
    compiled,
    free,
    head,
    kept_in_formula,
    made,
    pieces_of,
    put_in,
    size_of,
    swapped,
)
from tutor.engine.families import FAMILIES, Family, Tails
from tutor.engine.heights import breaks_in, compiled_log
from tutor.engine.operations import NoValue, bits, cost_of_reducing
from tutor.engine.special import crossing
from tutor.engine.weights import EXACT_BITS, Mass, from_log, weight_sum
from tutor.errors import Unanswerable

MOST_ADDED = 40  # of the endless values of a count; more are taken from its tails
_DRAWN = {*FAMILIES, "equally", "table", "density"}
Real = Any  # a fraction or a float, as the parameters are; an end may be infinite


@cache
def _function(formula: Symbol, exactly: bool) -> Compiled:
    return compiled(formula.written, exactly)


@cache
def _operators_in(formula: Symbol) -> set[str]:
    return set(map(head, pieces_of(formula.written)))


@kept_for_a_question(8)
def _running_totals(family: str, *parameters: Real) -> list[Mass]:
    """As far as they have been needed. A comparison of two counts needs each many times."""
    return [Fraction(0)]


class Named(NamedTuple):
    family: Family
    parameters: tuple[Real, ...]

    def by(self, formula: Symbol, at: Real = None) -> Real:
        """One of the family's formulas, for these parameters."""
        function = _function(formula, type(self.parameters[0]) is not float)
        if type(formula.written) is Fraction:
            return function({})
        values = dict(zip(self.family.parameters, self.parameters, strict=True))
        values[OWN] = at
        return function(values)

    @property
    def is_discrete(self) -> bool:
        return self.family.is_discrete

    @property
    def ends(self) -> tuple[Real, Real]:
        low, high = self.family.ends
        return -inf if low is None else self.by(low), inf if high is None else self.by(high)

    def values(self) -> Iterable[Constant]:
        low, high = self.ends
        return map(Fraction, count(int(low)) if high == inf else range(int(low), int(high) + 1))

    def in_floats(self) -> "Named":
        return Named(self.family, tuple(map(float, self.parameters)))

    def log_height(self, x: float) -> float:
        return self.family.log_height(x, *map(float, self.parameters))

    def height(self, x: Constant) -> Mass:
        """The probability of a value, or the density at it."""
        spend(16)
        low, high = self.ends
        if isinstance(x, Word) or not low <= x <= high or (self.is_discrete and x.denominator > 1):
            return Fraction(0)
        exact = self._exactly(self.family.height, x)
        return from_log(self.log_height(float(x))) if exact is None else exact

    def tails(self, x: float) -> Tails:
        spend(5)
        low, high = self.ends
        if not low <= x < high:
            return (0, 1) if x < low else (1, 0)
        if self.family.tails:
            return self.family.tails(x, *map(float, self.parameters))
        spend(10 * int(high))
        heights = [exp(self.log_height(k)) for k in range(int(high) + 1)]
        return sum(heights[: floor(x) + 1]), sum(heights[floor(x) + 1 :])

    def share(self, low: Real, high: Real) -> Mass:
        """The probability above `low`, up to and with `high`."""
        first, last = self.ends
        start, stop = max(low + 1 if self.is_discrete else low, first), min(high, last)
        if start > stop or (start, stop) == (first, last):
            return Fraction(start <= stop)
        if above := self.family.above:
            upper = TRUE if start == first else self._exactly(above, low)
            beyond = Fraction(0) if stop == last else self._exactly(above, stop)
            if upper is not None and beyond is not None:
                return upper - beyond
        if self.is_discrete and (
            last == inf or self._exactly(self.family.height, last) is not None
        ):
            if stop - start <= MOST_ADDED:
                return weight_sum(
                    self.height(Fraction(k)) for k in range(int(start), int(stop) + 1)
                )
            if last < inf or (stop == last and start - first <= MOST_ADDED):
                before, up_to = self._up_to(start - 1), TRUE if stop == last else self._up_to(stop)
                if isinstance(before, Fraction) and isinstance(up_to, Fraction):
                    spend(cost_of_reducing(bits(before)))
                    return up_to - before
        return from_log(log_share(self, float(low), float(high)))

    def _up_to(self, count: Fraction) -> Mass:
        totals, first = _running_totals(self.family.name, *self.parameters), self.ends[0]
        for k in range(int(first) + len(totals) - 1, int(count) + 1):
            totals.append(weight_sum([totals[-1], self.height(Fraction(k))]))
        return totals[int(count - first) + 1]

    def quantile(self, level: Fraction) -> Fraction:
        """Of a continuous family."""
        if self.family.quantile:
            return self.by(self.family.quantile, level)  # type: ignore[no-any-return]
        low, high = map(float, self.ends)
        below, above = float(level), float(1 - level)
        tails, parameters = self.family.tails, self.in_floats().parameters
        assert tails

        def excess(x: float) -> float:
            lower, upper = tails(x, *parameters)
            return lower - below if below < above else above - upper

        return Approximate(crossing(excess, low, high, float(self.by(self.family.mean))))

    def landmarks(self) -> list[float]:
        try:
            mean, sd = float(self.by(self.family.mean)), sqrt(self.by(self.family.variance))
        except NoValue:
            return []
        return [mean - sd, mean, mean + sd]

    def _exactly(self, formula: Symbol, x: Fraction) -> Fraction | None:
        """None if that is no fraction, or one too long to be of use."""
        numbers = (*self.parameters, x)
        if "exp" in _operators_in(formula) or any(type(each) is not Fraction for each in numbers):
            return None
        if self.is_discrete and _operators_in(formula) & {"^", "rising"}:
            trials = self.parameters[0] if self.family.parameters[0] == "n" else x
            if int(trials) * (bits(self.parameters[-1]) - 1) > EXACT_BITS:
                return None
        try:
            found = self.by(formula, x)
        except NoValue:
            return None
        spend(1.5 * size_of(formula.written))
        spend(cost_of_reducing(bits(found)))
        return found if type(found) is Fraction else None


class Listed(NamedTuple):
    chances: Mapping[Constant, Real]
    is_discrete: bool = True

    def values(self) -> Iterable[Constant]:
        return self.chances

    def height(self, x: Constant) -> Mass:
        return self.chances.get(x, Fraction(0))  # type: ignore[no-any-return]

    def log_height(self, x: float) -> float:
        return log(chance) if (chance := self.chances.get(x)) else -inf  # type: ignore[call-overload]


class Shaped:
    """An improper one is left as it is written, since it has no area to be divided by."""

    is_discrete = False
    _centre = 0.0

    def __init__(self, density: Op) -> None:
        self._formula, *ends, self._is_improper = density.operands
        low, high = (float(compiled(end, exactly=False)({})) for end in ends)
        if not low < high:
            raise Unanswerable("this density ends before it starts; make `to` more than `from`")
        self.ends, self._log = (low, high), compiled_log(self._formula)
        spend(200 + 20 * size_of(density))

    @cached_property
    def curve(self) -> Curve:
        breaks = breaks_in([self._formula], OWN, *self.ends)
        curve = Curve(lambda x: self._log({OWN: x}), *self.ends, breaks.jumps, breaks.centres)
        if curve.log_area == -inf:
            raise Unanswerable("this density is 0 everywhere; check its formula and its ends")
        return curve

    def moved(self, centre: float) -> "Shaped":
        """With the same area, which is then found only once."""
        self.curve  # noqa: B018
        other = copy(self)
        other._centre = centre
        return other

    def log_height(self, x: float) -> float:
        x -= self._centre
        if not self.ends[0] <= x <= self.ends[1]:
            return -inf
        return self._log({OWN: x}) - (0 if self._is_improper else self.curve.log_area)

    def height(self, x: Constant) -> Mass:
        return from_log(self.log_height(float(x)))

    def tails(self, x: float) -> Tails:
        return self.curve.tails(x - self._centre)

    def share(self, low: Real, high: Real) -> Mass:
        return from_log(log_share(self, float(low), float(high)))

    def drawn_at(self, level: float) -> float:
        return self._centre + self.curve.drawn_at(level)

    def landmarks(self) -> list[float]:
        return (
            []
            if self._is_improper
            else [self._centre + self.curve.quantile(x) for x in (0.16, 0.5, 0.84)]
        )


Law = Named | Listed | Shaped


def log_share(law: Named | Shaped, low: float, high: float) -> float:
    """From the nearer tail, where the digits are."""
    (before, above), (below, after) = law.tails(low), law.tails(high)
    share = below - before if below < above else above - after
    return log(share) if share > 0 else -inf


def named(family: Family, parameters: tuple[Real, ...]) -> Named:
    if not family.is_valid(*parameters):
        given = ", ".join(f"{float(x):.6g}" for x in parameters)
        raise Unanswerable(
            f"this comes to {family.name}({given}), but {family.name} needs {family.needs}; "
            "change the formula, or the range of what it uses"
        )
    return Named(family, parameters)


def _listed(cells: list[Any]) -> Listed:
    spend(4 * len(cells))
    chances = dict(zip(cells[::2], cells[1::2], strict=True))
    if min(chances.values()) < -1e-12 or abs(sum(chances.values()) - 1) > 1e-12:
        given = ", ".join(f"{float(x):.6g}" for x in cells[1:13:2])
        raise Unanswerable(
            f"a table comes to {given}, but its chances must be 0 or more and add up to 1; mend "
            "the formulas, or make one `rest`"
        )
    return Listed({value: max(chance, 0 * chance) for value, chance in chances.items()})


def is_drawn(definition: Expression) -> bool:
    """Whether chance enters into it, in any of its cases."""
    while type(definition) is Op and definition.operator == "if":
        if is_drawn(definition.operands[1]):
            return True
        definition = definition.operands[2]
    return head(definition) in _DRAWN


def compiled_law(definition: Expression, exactly: bool) -> Callable[[Mapping[str, Any]], Law]:
    """A formula counts as a law with one value."""
    if not isinstance(definition, Op) or not is_drawn(definition):
        value, sure = compiled(definition, exactly), TRUE if exactly else 1.0
        return lambda values: Listed({value(values): sure})
    operator, operands = definition.operator, definition.operands
    if operator == "if":
        holds = compiled(operands[0], exactly)
        then, otherwise = (compiled_law(case, exactly) for case in operands[1:])
        return lambda values: then(values) if holds(values) else otherwise(values)
    if operator == "density" and (centred := _centred(definition)):
        shape, centre = law_of(centred[0]), compiled(centred[1], exactly)
        assert isinstance(shape, Shaped)
        return lambda values: shape.moved(float(centre(values)))
    if operator == "density":
        return lambda values: law_of(
            put_in(definition, {x: Fraction(values[x]) for x in free(definition)})
        )
    parts = [compiled(operand, exactly) for operand in operands]
    if operator == "equally":
        each = Fraction(1, len(parts)) if exactly else 1 / len(parts)
        same = Listed(_each_with([part({}) for part in parts], each))
        return lambda _: same
    if operator == "table":
        return lambda values: _listed([part(values) for part in parts])
    family = FAMILIES[operator]
    return lambda values: named(family, tuple([part(values) for part in parts]))


def _centred(density: Op) -> tuple[Op, Expression] | None:
    """If other variables only slide it along the whole line: its shape at 0, and how far."""
    formula, *rest = density.operands
    if not density.names or not all(isinstance(end, Word) for end in rest[:2]):
        return None
    for piece in pieces_of(formula):
        if len(free(piece)) > 1 and (line := straight_line(piece, OWN)) and not free(line[1]):
            shape = swapped(formula, piece, Word("offset"))
            if not free(shape):
                at_zero = swapped(formula, piece, made("*", line[1], OWN))
                return Op("density", (at_zero, *rest)), made(
                    "/", made("negative", line[0]), line[1]
                )
    return None


def _each_with(values: list[Constant], each: Real) -> dict[Constant, Real]:
    """A list may repeat a value, as a die may repeat a face."""
    spend(3 * len(values))
    chances: dict[Constant, Real] = {}
    for value in values:
        chances[value] = chances[value] + each if value in chances else each
    return chances


def law_of(definition: Expression) -> Law:
    """For a definition that uses no variable."""
    if isinstance(definition, Op):
        return _shaped(definition) if definition.operator == "density" else _known(definition)
    return compiled_law(definition, exactly=True)({})


@kept_in_formula
def _known(definition: Op) -> Law:
    return compiled_law(definition, exactly=True)({})


@kept_for_a_question(256)  # equal densities are integrated once
def _shaped(definition: Op) -> Law:
    return Shaped(definition)
