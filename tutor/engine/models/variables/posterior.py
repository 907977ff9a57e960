"""A model after something is given: its probabilities, averages, quantiles and modes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import floor, inf

from tutor.effort import spend
from tutor.engine.algebra import straight_line
from tutor.engine.approximate import Approximate
from tutor.engine.curves import Curve
from tutor.engine.event_model import Support
from tutor.engine.expressions import FALSE, TRUE, Constant, Expression, Op, free, made, put_in
from tutor.engine.heights import breaks_in
from tutor.engine.laws import Named, law_of
from tutor.engine.measures import Condition
from tutor.engine.models.variables.eliminating import without_a_prior
from tutor.engine.models.variables.inference import Inference
from tutor.engine.models.variables.network import Network
from tutor.engine.models.variables.simplifying import Cluster, Simplified, needed, separated
from tutor.engine.models.variables.supports import listed_values
from tutor.engine.special import crossing
from tutor.engine.steps import IMPOSSIBLE
from tutor.engine.weights import Mass, log_of, weight_ratio, weight_sum
from tutor.errors import Unanswerable

MOST_COUNTS = 5000  # that are looked through for the mode of an endless count
_SETTLED = 1e-12  # of a tail: an integral has no digits past that
_TIE = Fraction(1, 10**9)  # approximate numbers this near are taken as equal


class Posterior:
    def __init__(self, network: Network, given: Iterable[Condition], inference: Inference) -> None:
        self._network = network
        self._simple = Simplified(network.laws, map(network.factor, given), network.continuous)
        self._inference = inference
        self._curves: dict[Expression, Curve] = {}
        self._beliefs: dict[Expression, list[Fraction]] = {}

    def plain(self, expression: Expression) -> Expression:
        return put_in(self._network.plain(expression), self._simple.fixed)

    @cached_property
    def _whole(self) -> Mass:
        """Of the factors that are still open. The others would cancel, unless they are 0."""
        constants = self._simple.constants
        if not self._inference.weight({}, constants) or not (whole := self._weight([])):
            raise Unanswerable(IMPOSSIBLE)
        return whole

    def _refuse_the_impossible(self) -> None:
        self._whole  # noqa: B018

    def _weight(self, factors: list[Expression]) -> Mass:
        return self._inference.weight(self._simple.laws, [*self._simple.factors, *factors])

    def _share(self, *factors: Expression) -> Fraction:
        whole = self._whole
        return weight_ratio(self._weight(list(map(self.plain, factors))), whole)

    def chance(self, conditions: Iterable[Condition]) -> Fraction:
        return self._share(*map(self._network.factor, conditions))

    def mean(self, amount: Expression) -> Fraction:
        return self._share(Op("amount", (amount,)))

    def pieces_for(self, expression: Expression) -> list[Cluster]:
        """Those that hold its variables, with a prior given up for the prediction that it makes."""
        self._refuse_the_impossible()
        laws, factors, target = self._simple.laws, self._simple.factors, self.plain(expression)
        laws = needed(laws, [*factors, target])
        while simpler := without_a_prior(laws, [*factors, target]):
            laws = simpler
        pieces = separated(laws, [*factors, *free(target)])
        return [
            Cluster(piece.laws, tuple(f for f in piece.factors if isinstance(f, Op)))
            for piece in pieces
            if any(name in free(target) for name, _ in piece.laws)
        ]

    def law(self, expression: Expression) -> Expression | None:
        """Of a variable that nothing else bears on; or of a sum of multiples of normal ones."""
        pieces, rest = self.pieces_for(expression), self.plain(expression)
        if not pieces or any(piece.factors or len(piece.laws) > 1 for piece in pieces):
            return None
        if isinstance(rest, str):
            return pieces[0].laws[0][1]
        mean, variance = FALSE, FALSE
        for name, law in (piece.laws[0] for piece in pieces):
            match law, straight_line(rest, name):
                case Op("Normal", (Fraction() as m, Fraction() as v)), (start, Fraction() as slope):
                    mean, variance, rest = mean + slope * m, variance + slope**2 * v, start
                case _:
                    return None
        return Op("Normal", (made("+", mean, rest), variance))

    def named(self, expression: Expression) -> Named | None:
        law = None if (definition := self.law(expression)) is None else law_of(definition)
        return law if isinstance(law, Named) else None

    def beliefs(self, target: Expression, values: Sequence[Constant]) -> list[Fraction]:
        """The probability of each value that it might take."""
        if target not in self._beliefs:
            self._beliefs[target] = self._each_value(target, values)
        return self._beliefs[target]

    def _each_value(self, target: Expression, values: Sequence[Constant]) -> list[Fraction]:
        match self.pieces_for(target):
            case [Cluster([(name, law)], factors)] if name == self.plain(target) and (
                listed_values(law)
            ):
                column = self._inference.column(name, law, factors)
                whole = weight_sum(column.values())
                return [weight_ratio(column.get(value, FALSE), whole) for value in values]
        return [self._share(made("=", target, value)) for value in values]

    def log_heights(
        self, target: Expression, support: Support, points: Sequence[Fraction]
    ) -> list[float]:
        """Of the probability of each point, or the density at it."""
        if named := self.named(target):
            return [named.log_height(float(x)) for x in points]
        is_discrete = support.nature == "discrete"
        if not is_discrete and (curve := self._own_curve(target)):
            return [curve.log_density(float(x)) for x in points]
        at = (made("=", target, x) if is_discrete else Op("is", (target, x)) for x in points)
        return [log_of(self.chance([each])) for each in at]

    def quantile(self, target: Expression, support: Support, level: Fraction) -> Fraction:
        """For a discrete target, the smallest value whose running total reaches the level."""
        if support.nature == "discrete":
            if (values := numbers_among(support)) is None:
                return self._count_reaching(target, support, level)
            spend(5 * len(values))
            totals = accumulate(self.beliefs(target, values))
            for x, up_to in zip(values, totals, strict=True):
                if _reaches(up_to, level):
                    return x
            raise Unanswerable("this has no value in some cases; check its formula")
        if named := self.named(target):
            return named.quantile(level)
        if curve := self._own_curve(target):
            return Approximate(curve.quantile(float(level)))
        sign, tail = ("<=", level) if level < 0.5 else (">", level - 1)

        def excess(x: float) -> float:
            share = self._share(made(sign, target, Approximate(x)))
            gap = float(share - tail if sign == "<=" else -share - tail)
            return gap if abs(gap) > _SETTLED * abs(tail) else 0

        return Approximate(crossing(excess, float(support.low), float(support.high)))

    def _count_reaching(self, target: Expression, support: Support, level: Fraction) -> Fraction:
        def reaches(k: int) -> bool:
            return _reaches(self._share(made("<=", target, Fraction(k))), level)

        low = -1 if support.low == -inf else floor(support.low) - 1
        while reaches(low):
            low *= 2
        step = 1
        while not reaches(low + step):
            low, step = low + step, 2 * step
        while step > 1:
            step //= 2
            low += 0 if reaches(low + step) else step
        if _reaches(self._share(made("<", target, Fraction(low + 1))), level):
            raise Unanswerable("this has endless values, and not whole ones; ask about a count")
        return Fraction(low + 1)

    def likely_values(self, target: Expression, support: Support) -> list[Fraction]:
        """All that it might take; or for an endless count, all but the far tails."""
        if (values := numbers_among(support)) is not None:
            return values
        low, high = (self.quantile(target, support, Fraction(n, 10**4)) for n in (1, 9999))
        if high - low > MOST_COUNTS:
            raise Unanswerable(
                f"this is spread over more than {MOST_COUNTS:,} values; ask its mean"
            )
        return [low + k for k in range(int(high - low) + 1)]

    def mode(self, target: Expression, support: Support) -> Fraction:
        if support.nature == "discrete":
            values = self.likely_values(target, support)
            top = max(beliefs := self.beliefs(target, values))
            best, *tied = (x for x, p in zip(values, beliefs, strict=True) if _reaches(p, top))
            if tied:
                raise Unanswerable("several values tie for the mode; change the data or the prior")
            return best
        if (named := self.named(target)) and (peak := interior_mode(named)) is not None:
            return peak
        return _at_an_end(self.curve(target, support).mode(), support)

    def shortest(self, target: Expression, support: Support, level: Fraction) -> list[Fraction]:
        return [_at_an_end(x, support) for x in self.curve(target, support).shortest(float(level))]

    def curve(self, target: Expression, support: Support) -> Curve:
        if support.nature != "continuous":
            raise Unanswerable(
                "this needs a density, and some values here have a probability of their own; "
                "ask for `interval`, or for a probability"
            )
        if curve := self._own_curve(target):
            return curve
        marks = [float(self.quantile(target, support, Fraction(n, 12))) for n in range(1, 12, 2)]
        low, high = float(support.low), float(support.high)
        curve = Curve(
            lambda x: log_of(self._share(Op("is", (target, Approximate(x))))),
            low,
            high,
            self._jumps(target, low, high),
            marks,
            digits=8,
        )
        if not abs(curve.log_area) < 1e-6:
            raise Unanswerable("this density has a peak too narrow to be found; widen it")
        self._curves[target] = curve
        return curve

    def _jumps(self, target: Expression, low: float, high: float) -> list[float]:
        name = self.plain(target)
        if not isinstance(name, str):
            return []
        shapes = self._inference.shapes(name, self._simple.laws, self._simple.factors)
        return breaks_in(shapes, name, low, high).jumps

    def _own_curve(self, target: Expression) -> Curve | None:
        """For a variable that rests on no other, or a formula whose distribution has a name."""
        if target in self._curves:
            return self._curves[target]
        name, pieces = self.plain(target), self.pieces_for(target)
        if not isinstance(name, str) and (law := self.law(target)) is not None:
            name, pieces = "it", [Cluster((("it", law),), ())]
        if isinstance(name, str) and not free((laws := dict(pieces[0].laws))[name]):
            self._curves[target] = self._inference.curve(name, laws, list(pieces[0].factors))
        return self._curves.get(target)

    def without_noise(self, x: Fraction, target: Expression, support: Support) -> Fraction:
        """By symmetry a centre may be 0, and missing that by a hair would make 0 wrong."""
        if isinstance(x, Approximate) and support.low < 0 < support.high and abs(x) < 1e-3:
            with suppress(Unanswerable):
                typical = self.quantile(made("abs", target), support._replace(low=0), TRUE / 2)
                return FALSE if abs(x) < typical / 10**7 else x
        return x


def numbers_among(support: Support) -> list[Fraction] | None:
    values = support.listed()
    spend(2 * len(values or ()))
    return None if values is None else sorted(x for x in values if isinstance(x, Fraction))


def interior_mode(law: Named) -> Fraction | None:
    """By its family's formula, unless the density is highest at an end."""
    low, high = law.ends
    with suppress(Unanswerable):
        if law.family.mode and low < (peak := law.by(law.family.mode)) < high:
            at_ends = (law.log_height(float(end)) for end in (low, high) if abs(end) != inf)
            return peak if all(y < law.log_height(float(peak)) for y in at_ends) else None
    return None


def _reaches(x: Fraction, level: Fraction) -> bool:
    return x >= (level * (1 - _TIE) if isinstance(x, Approximate) else level)


def _at_an_end(x: float, support: Support) -> Fraction:
    ends = (end for end in (support.low, support.high) if abs(end) != inf and float(end) == x)
    return next(ends, Approximate(x))
