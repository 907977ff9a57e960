"""The conjugate pairs: what data adds to a prior's parameters, and what the prior predicts."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from tutor.effort import spend
from tutor.engine.algebra import straight_line
from tutor.engine.expressions import FALSE, TRUE, Expression, Op, Symbol, free, head, put_in
from tutor.engine.measures import StatisticKind

Two = tuple[Symbol, Symbol]
# The prior's two parameters; then how many observations there are, and their total.
_FIRST, _SECOND, SIZE, TOTAL = map(Symbol, ("first", "second", "size", "total"))

STATISTICS: dict[str, tuple[StatisticKind, StatisticKind]] = {
    "Beta": ("successes", "failures"),
    "Gamma": ("events", "exposure"),
    "Normal": ("estimate", "precision"),
}


class Link(NamedTuple):
    """How one kind of observation bears on the unknown."""

    statistics: Two  # in `SIZE` and `TOTAL`
    prediction: Op | None  # in `_FIRST` and `_SECOND`

    def gains(self, size: int, total: Fraction) -> tuple[Fraction, Fraction]:
        values = {"size": Fraction(size), "total": total}
        first, second = (put_in(each.written, values) for each in self.statistics)
        assert isinstance(first, Fraction) and isinstance(second, Fraction)
        return first, second

    def predicted(self, prior: Op) -> Expression | None:
        values = dict(zip(("first", "second"), prior.operands, strict=True))
        return self.prediction and put_in(self.prediction, values)


def as_conjugate(law: Expression) -> Op | None:
    """A known prior in the form that is updated: Uniform(0, 1) is Beta(1, 1)."""
    if not isinstance(law, Op) or not all(isinstance(x, Fraction) for x in law.operands[:2]):
        return None
    if law.operator == "Uniform" and law.operands == (FALSE, TRUE):
        return Op("Beta", (TRUE, TRUE))
    if law.operator == "Exponential":
        return Op("Gamma", (TRUE, *law.operands))
    return law if law.operator in STATISTICS else None


def link(prior: Op, law: Expression, unknown: str) -> Link | None:
    """None unless `law` is conjugate to the prior, and uses no other variable."""
    find = _LINKS.get((prior.operator, head(law)))
    if not find or not isinstance(law, Op) or free(law) != {unknown}:
        return None
    spend(40)
    at = 0 if law.operator == "Normal" else len(law.operands) - 1
    others = [x for i, x in enumerate(law.operands) if i != at]
    line = straight_line(law.operands[at], unknown)
    if not line or not all(isinstance(x, Fraction) for x in (*line, *others)):
        return None
    start, slope = line
    assert isinstance(slope, Fraction)
    fits = {"Beta": line == (FALSE, TRUE), "Gamma": start == 0 and slope > 0, "Normal": True}
    return (
        find(Symbol(start), Symbol(slope), Symbol([*others, FALSE][0]))
        if fits[prior.operator]
        else None
    )


def updated(prior: Op, gains: tuple[Fraction, Fraction]) -> Op:
    first, second = prior.operands
    assert isinstance(first, Fraction) and isinstance(second, Fraction)
    if prior.operator != "Normal":
        return Op(prior.operator, (first + gains[0], second + gains[1]))
    estimate, precision = gains
    variance = 1 / (1 / second + precision)
    return Op("Normal", ((first / second + precision * estimate) * variance, variance))


def _law(family: str, *parameters: Symbol) -> Op:
    return Op(family, tuple(each.written for each in parameters))


# Each takes the start and slope of the line in the unknown, and the law's other parameter.
_LINKS: dict[tuple[str, str], Callable[[Symbol, Symbol, Symbol], Link]] = {
    ("Beta", "Bernoulli"): lambda *_: Link(
        (TOTAL, SIZE - TOTAL), _law("Bernoulli", _FIRST / (_FIRST + _SECOND))
    ),
    ("Beta", "Binomial"): lambda start, slope, n: Link(
        (TOTAL, n * SIZE - TOTAL), _law("Beta-binomial", n, _FIRST, _SECOND)
    ),
    ("Beta", "Geometric"): lambda *_: Link(
        (SIZE, TOTAL - SIZE), _law("Beta-geometric", _FIRST, _SECOND)
    ),
    ("Gamma", "Poisson"): lambda start, c, _: Link(
        (TOTAL, c * SIZE), _law("Negative binomial", _FIRST, _SECOND / (_SECOND + c))
    ),
    ("Gamma", "Exponential"): lambda start, c, _: Link(
        (SIZE, c * TOTAL), _law("Lomax", _FIRST, _SECOND / c)
    ),
    ("Gamma", "Gamma"): lambda start, c, shape: Link((shape * SIZE, c * TOTAL), None),
    ("Normal", "Normal"): lambda d, c, var: Link(
        ((TOTAL / SIZE - d) / c, SIZE * c**2 / var),
        _law("Normal", c * _FIRST + d, c**2 * _SECOND + var),
    ),
}
