"""Summing and integrating a product of factors over a model's variables.

It fixes one variable at a time, and remembers each piece that is left. So a network is not
enumerated whole, and a sum of dice is worked through its partial sums.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial, reduce
from math import inf, log
from typing import Any

from tutor.effort import spend
from tutor.engine.algebra import MOST_DEGREE, zero_of
from tutor.engine.approximate import Approximate
from tutor.engine.curves import Curve
from tutor.engine.expressions import (
    OWN,
    TRUE,
    Constant,
    Expression,
    Op,
    all_multiplied,
    compiled,
    free,
    has_rough_numbers,
    head,
    made,
    put_in,
    size_of,
)
from tutor.engine.families import FAMILIES
from tutor.engine.heights import breaks_in
from tutor.engine.laws import Listed, Named, Shaped, law_of
from tutor.engine.models.variables.binomials import binomial_sum
from tutor.engine.models.variables.conjugates import as_conjugate, link
from tutor.engine.models.variables.eliminating import without_a_leaf, without_a_prior
from tutor.engine.models.variables.factors import (
    bare,
    compiled_log_weight,
    compiled_weight,
    effort_in_floats,
    ends_of,
    exact_integral,
    filled,
    formula_for,
    observations,
    range_for,
    seen_as,
)
from tutor.engine.models.variables.simplifying import (
    Cluster,
    Laws,
    Simplified,
    needed,
    separated,
    total_chance,
)
from tutor.engine.models.variables.supports import listed_values
from tutor.engine.models.variables.totals import with_a_total
from tutor.engine.weights import (
    Mass,
    from_log,
    log_of,
    weight_product,
    weight_ratio,
    weight_sum,
)
from tutor.errors import Unanswerable

MOST_CONTINUOUS = 2
_MOST_CLUSTERS = 20_000  # that are remembered
_MOST_INNERS = 100
_SMALL = {*range(1, MOST_DEGREE + 2)}
_FEW = 12  # values that are quicker to go through than to integrate round
_NEGLIGIBLE = log(1e-14)
_Column = dict[Constant, Mass]
_Inner = Callable[[float], Mass]


class Inference:
    """`depth` counts the integrals that this is already inside."""

    def __init__(self, continuous: Collection[str], depth: int = 0) -> None:
        self._continuous, self._depth = continuous, depth
        self._pieces: dict[Cluster, Mass] = {}
        # A total, a mean and a variance all go through the same weights.
        self._columns: dict[Cluster, _Column] = {}
        self._inners: dict[tuple[str, Cluster], _Inner] = {}

    def weight(self, laws: Laws, factors: list[Expression]) -> Mass:
        spend(45 + 6 * (len(laws) + len(factors)))
        simple = Simplified(needed(laws, factors), factors, self._continuous)

        def each() -> Iterator[Callable[[], Mass]]:
            yield from (partial(_constant, factor) for factor in simple.constants)
            yield from (partial(total_chance, *update) for update in simple.absorbed)
            yield from (partial(self._piece, p) for p in separated(simple.laws, simple.factors))

        return _product(each())

    def _piece(self, piece: Cluster) -> Mass:
        if (found := self._pieces.get(piece)) is None:
            if len(self._pieces) > _MOST_CLUSTERS:
                self._pieces.clear()
            found = self._pieces[piece] = self._worked_out(dict(piece.laws), list(piece.factors))
        return found

    def _worked_out(self, laws: Laws, factors: list[Expression]) -> Mass:
        """By the first way that applies; those that keep it exact come early."""
        if simpler := without_a_prior(laws, factors):
            return self.weight(simpler, factors)
        if fewer := with_a_total(laws, factors):
            return self.weight(*fewer)
        for x, law in laws.items() if len(laws) > 1 else ():
            values = listed_values(law)
            if values and (not free(law) or (len(values) <= _FEW and self._is_continuous(laws))):
                return self._over_values(x, values, laws, factors)
        first, law = next(iter(laws.items()))
        if len(laws) == 1 and (exact := _polynomial(first, law, factors, self._depth)) is not None:
            return exact
        if outer := self._leaving_a_conjugate(laws, factors):
            return self._integral(outer, laws, factors)
        if fewer := without_a_leaf(laws, factors):
            return self.weight(*fewer)
        if len(laws) == 1 and law_of(law).is_discrete:
            return self._over_the_last(first, law, factors)
        for x, law in laws.items():
            if values := listed_values(law):
                return self._over_values(x, values, laws, factors)
        for x, law in laws.items():
            if not free(law) and isinstance(counts := law_of(law), Named) and counts.is_discrete:
                terms = (self._with(x, value, laws, factors) for value in counts.values())
                return _until_negligible(counts, terms)
        return self._integral(first, laws, factors)

    def _leaving_a_conjugate(self, laws: Laws, factors: list[Expression]) -> str:
        """An unknown, such as a spread, at each value of which the data updates another by rule."""
        data = [f for f in factors if head(f) in ("seen", "sample") and len(free(f)) == 2]
        for x in (x for x, law in laws.items() if data and x in self._continuous and not free(law)):
            known = {x: Approximate(1, 2)}  # any value would do
            for factor in (put_in(f, known) for f in data if x in free(f)):
                match factor, [*free(factor)]:
                    case Op(_, (law, seen)), [y] if not free(seen):
                        if (prior := as_conjugate(put_in(laws[y], known))) and link(prior, law, y):
                            return x
        return ""

    def _is_continuous(self, laws: Laws) -> bool:
        return any(name in self._continuous for name in laws)

    def _with(self, x: str, value: Constant, laws: Laws, factors: list[Expression]) -> Mass:
        return self.weight(laws, [Op("=", (x, value)), *factors])

    def _over_values(
        self, x: str, values: Collection[Constant], laws: Laws, factors: list[Expression]
    ) -> Mass:
        return weight_sum([self._with(x, value, laws, factors) for value in values])

    def _over_the_last(self, x: str, definition: Expression, factors: list[Expression]) -> Mass:
        law = law_of(definition)
        assert not isinstance(law, Shaped)
        if head(definition) == "Binomial" and isinstance(law, Named):
            exact = binomial_sum(x, law.values(), [seen_as(definition, x), *factors])
            if exact is not None:
                return exact
        if isinstance(law, Named) and law.ends[1] == inf:
            return _until_negligible(law, map(_term(x, definition, factors), law.values()))
        amounts, weighing = _amounts_apart(factors)
        column = self.column(x, definition, weighing)
        if not amounts:
            return weight_sum(column.values())
        amount, steps = compiled(all_multiplied(map(bare, amounts)), True), size_of(*amounts)
        spend(3 * steps * len(column))
        return weight_sum(weight_product(w, amount({x: at})) for at, w in column.items() if w)

    def column(self, x: str, law: Expression, factors: Iterable[Expression]) -> _Column:
        """The weight of each value of the only variable that is left, which has a last one."""
        if (piece := Cluster(((x, law),), tuple(factors))) not in self._columns:
            at, known = _term(x, law, piece.factors), law_of(law)
            assert not isinstance(known, Shaped)
            found = {value: at(value) for value in known.values()}
            if len(found) <= _FEW:
                return found
            self._columns = {**dict([*self._columns.items()][-7:]), piece: found}
        return self._columns[piece]

    def _integral(self, x: str, laws: Laws, factors: list[Expression]) -> Mass:
        amounts, weighing = _amounts_apart(factors)
        curve = self.curve(x, laws, weighing, amounts)
        if not amounts or curve.log_area == -inf:
            return from_log(curve.log_area)
        if all(free(amount) == {x} for amount in amounts):
            at = compiled(all_multiplied(map(bare, amounts)), exactly=False)
            mean = curve.mean_of(lambda t: _forgiving(at, {x: t}))
        else:
            top, bottom = (self._inner(x, laws, each) for each in (factors, weighing))
            mean = curve.mean_of(lambda t: float(weight_ratio(top(t), bottom(t) or TRUE)))
        return weight_product(from_log(curve.log_area), Approximate(mean))

    def curve(
        self, x: str, laws: Laws, factors: list[Expression], amounts: Iterable[Expression] = ()
    ) -> Curve:
        """The weight at each value of x, which is continuous and uses no other variable."""
        if self._depth >= MOST_CONTINUOUS:
            raise Unanswerable(
                f"this needs more than {MOST_CONTINUOUS} continuous unknowns at once; "
                "fix one of them, or give it a few values"
            )
        law = law_of(laws[x])
        assert not isinstance(law, Listed)
        own = [factor for factor in factors if free(factor) == {x}]
        if any(head(factor) == "is" for factor in own):
            raise Unanswerable(UNSOLVED)
        steps = sum(map(effort_in_floats, own))
        spend(250 + 20 * size_of(*laws.values(), *factors))
        logs = [compiled_log_weight(factor) for factor in sorted(own, key=_cost)]
        prior = law.in_floats() if isinstance(law, Named) else law
        inner = self._inner(x, laws, factors) if len(laws) > 1 else None

        def log_height(t: float) -> float:
            spend(steps)
            total = start = prior.log_height(t)
            try:
                for each in logs:
                    total += each({x: t}) if total > -inf else 0
                return total + log_of(inner(t)) if inner and total > -inf else total
            except (Unanswerable, ArithmeticError, ValueError) as error:
                if start < -700 or not 1e-100 < abs(t) < 1e100:
                    return -inf  # too far out for floats, and too unlikely to matter
                raise error if isinstance(error, Unanswerable) else _no_value(t) from None

        low, high = map(float, law.ends)
        marks = [*law.landmarks(), *(t for factor in own for t in _best_fits(factor, x))]
        breaks = breaks_in(self.shapes(x, laws, [*factors, *amounts]), x, low, high, marks)
        digits = 7 if inner and self._is_continuous(_others(x, laws)) else 8 if self._depth else 10
        marks = [t for t in (*marks, *breaks.centres)[:40] if low < t < high]
        return Curve(log_height, low, high, breaks.jumps, marks, digits)

    @staticmethod
    def shapes(x: str, laws: Laws, factors: list[Expression]) -> list[Expression]:
        """Formulas that hold every jump and bend in x."""
        every = (seen_as(laws[x], x), *factors)
        return [*laws.values(), *(shape for factor in every for shape in _shapes(factor))]

    def _inner(self, x: str, laws: Laws, factors: list[Expression]) -> _Inner:
        """The weight of all the other variables, at a value of x."""
        rest = [factor for factor in factors if free(factor) != {x} or head(factor) == "amount"]
        others = _others(x, laws)

        def at(t: float) -> Mass:
            spend(100)
            value = {x: Approximate(t)}
            return Inference(self._continuous, self._depth + 1).weight(
                {name: put_in(law, value) for name, law in others.items()},
                [put_in(factor, value) for factor in rest],
            )

        if len(self._inners) > _MOST_INNERS:
            self._inners.clear()
        return self._inners.setdefault((x, Cluster((*others.items(),), (*rest,))), cache(at))


UNSOLVED = (
    "a density here needs a formula that is a sum of multiples of its variables; "
    "ask about the variables themselves"
)


def _others(x: str, laws: Laws) -> Laws:
    return {name: law for name, law in laws.items() if name != x}


def _amounts_apart(factors: list[Expression]) -> tuple[list[Expression], list[Expression]]:
    return [f for f in factors if head(f) == "amount"], [f for f in factors if head(f) != "amount"]


def _term(x: str, law: Expression, factors: Iterable[Expression]) -> Callable[[Constant], Mass]:
    every = sorted([seen_as(law, x), *factors], key=_cost)
    weights, steps = list(map(compiled_weight, every)), 4 + size_of(*every)

    def at(value: Constant) -> Mass:
        spend(steps)
        return _product(partial(weight, {x: value}) for weight in weights)

    return at


def _cost(factor: Expression) -> int:
    """Conditions come first: where one fails, the others need have no value."""
    return head(factor) in ("seen", "sample", "within", "amount")


def _constant(factor: Expression) -> Mass:
    if head(factor) == "is":
        raise Unanswerable(UNSOLVED)
    return factor if isinstance(factor, Fraction) else compiled_weight(factor)({})


def _product(factors: Iterable[Callable[[], Mass]]) -> Mass:
    """A factor with no value does no harm in a case that cannot happen."""
    found: list[Mass] = []
    failure = None
    for factor in factors:
        try:
            found.append(weight := factor())
        except Unanswerable as error:
            failure = failure or error
        else:
            if not weight:
                return Fraction(0)
    if failure:
        raise failure
    return reduce(weight_product, found) if found else TRUE


def _until_negligible(law: Named, terms: Iterable[Mass]) -> Mass:
    """A sum over an endless count stops when what is left of its chance cannot matter."""
    kept: list[Mass] = []
    largest, most_rest = -inf, 0.0  # logs: of a term, and of a term without the count's chance
    for k, term in enumerate(terms, int(law.ends[0])):
        kept.append(term)
        size = log_of(term)
        largest = max(largest, size)
        if term:
            most_rest = max(most_rest, size - law.log_height(k))
        if k % 4 == 0 and not size > largest + _NEGLIGIBLE:
            left = law.tails(k)[1]
            if not left or log(left) + most_rest < largest + _NEGLIGIBLE:
                break
    return weight_sum(kept)


def _polynomial(x: str, law: Expression, factors: list[Expression], depth: int) -> Fraction | None:
    """Where it cannot be exact, this is still the quicker way over a flat density with no data."""
    low, high = ends_of(law)
    if not isinstance(low, Fraction) or not isinstance(high, Fraction) or law_of(law).is_discrete:
        return None
    is_flat = head(law) == "Uniform" and not any(head(f) in ("seen", "sample") for f in factors)
    if not is_flat and (
        depth or has_rough_numbers(law, *(f for f in factors if head(f) != "sample"))
    ):
        return None
    if isinstance(law, Op) and law.operator == "Beta" and not {*law.operands} <= _SMALL:
        return None  # before its constant is worked out, which may take long
    every = [seen_as(law, x), *factors]
    formulas = [formula for factor in every if (formula := formula_for(factor)) is not None]
    if len(formulas) < len(every) or "is" in map(head, factors):
        return None
    if not all(_stays_valid(factor, x, low, high) for factor in factors):
        return None
    return exact_integral([*map(range_for, factors), *formulas], x, low, high)


def _stays_valid(factor: Expression, x: str, low: Fraction, high: Fraction) -> bool:
    """A formula would not notice a chance that passes 1, so its law is tried across the range."""
    if not isinstance(factor, Op) or factor.operator not in ("seen", "sample"):
        return True
    weight = compiled_weight(factor)
    with suppress(Unanswerable):
        for share in (1, 250, 500, 750, 999) if free(factor.operands[0]) else (500,):
            weight({x: low + (high - low) * Fraction(share, 1000)})
        return True
    return False


def _shapes(factor: Expression) -> Iterator[Expression]:
    yield from (factor, range_for(factor))
    match factor:
        case Op("seen" | "sample", (Op("density", (formula, *_)), _)):
            yield from (put_in(formula, {OWN: x}) for x, _ in observations(factor)[:40])


def _best_fits(factor: Expression, x: str) -> Iterator[float]:
    """The x at which the data is just what its law expects, where the likelihood may peak."""
    match factor:
        case Op("seen" | "sample", (Op(name) as law, _)) if name in FAMILIES:
            for value, _ in observations(factor)[:10]:
                fit = zero_of(made("-", filled(FAMILIES[name].mean, law), value), x)
                yield from [float(fit)] if isinstance(fit, Fraction) else []


def _forgiving(function: Callable[[Mapping[str, Any]], float], at: Mapping[str, float]) -> float:
    try:
        return function(at)
    except (OverflowError, ZeroDivisionError):
        return inf
    except ValueError:
        raise _no_value(*at.values()) from None


def _no_value(at: float) -> Unanswerable:
    return Unanswerable(f"a formula has no value at {at:.4g}; narrow the range of what it uses")
