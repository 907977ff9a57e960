"""The named distributions, each with its textbook formulas."""

from collections.abc import Callable
from math import exp, expm1, floor, inf, log, log1p, sqrt
from typing import NamedTuple

from tutor.engine.expressions import OWN, Symbol, called
from tutor.engine.operations import CONSTANTS
from tutor.engine.special import (
    beta_tails,
    gamma_tails,
    log_beta,
    log_binomial,
    log_gamma,
    log_normal,
    log_poisson,
    normal_tails,
)

WHOLE_NUMBERS = "A range"  # whose ends depend on other variables
Tails = tuple[float, float]  # at or below a value, and above it


class Family(NamedTuple):
    """Its formulas are in its parameters' names, and in `OWN` for the value."""

    name: str
    parameters: tuple[str, ...]
    is_discrete: bool  # then its values are whole numbers
    needs: str  # of its parameters, in words
    is_valid: Callable[..., bool]
    ends: tuple[Symbol | None, Symbol | None]  # None where it goes on for ever
    height: Symbol  # the probability of a value, or the density at it
    log_height: Callable[..., float]  # the same, for any size of parameter
    mean: Symbol
    variance: Symbol
    tails: Callable[..., Tails] | None = None  # for a value between the ends
    above: Symbol | None = None  # the upper tail, where a formula gives it
    quantile: Symbol | None = None  # with `OWN` for the level
    mode: Symbol | None = None  # if this lies between the ends


_x, _n, _p, _a, _b = map(Symbol, (OWN, "n", "p", "a", "b"))
_mean, _var, _shape, _rate = map(Symbol, ("mean", "var", "shape", "rate"))
_ZERO, _ONE = Symbol(0), Symbol(1)


def _exp(power: Symbol) -> Symbol:
    return called("exp", power)


def _rising(start: Symbol, count: Symbol) -> Symbol:
    return called("rising", start, count)


def _if_above(parameter: Symbol, least: int, average: Symbol) -> Symbol:
    return called("if", called(">", parameter, least), average, called("infinite"))


def _from_log_above(y: float) -> Tails:
    return -expm1(y), exp(y)


def _log_geometric(x: float, p: float) -> float:
    return log_binomial(1, x, p) - log(x) if x >= 1 and x == floor(x) else -inf


def _log_over_beta(log_chance: float, a: float, b: float, hits: float, misses: float) -> float:
    """Bayes' theorem solved for the total, at the value where `log_chance` was taken."""
    at = (a + hits) / (a + b + hits + misses)
    return log_chance + log_beta(at, a, b) - log_beta(at, a + hits, b + misses)


def _log_beta_binomial(x: float, n: float, a: float, b: float) -> float:
    if not 0 <= x <= n:
        return -inf
    return _log_over_beta(log_binomial(x, n, (a + x) / (a + b + n)), a, b, x, n - x)


def _log_beta_geometric(x: float, a: float, b: float) -> float:
    if x < 1:
        return -inf
    return _log_over_beta(_log_geometric(x, (a + 1) / (a + b + x)), a, b, 1, x - 1)


def _log_negative_binomial(x: float, shape: float, p: float) -> float:
    if x < 0 or x != floor(x):
        return -inf
    return log_beta(p, shape + 1, x + 1) + log(shape / (shape + x) / (shape + x + 1))


_EVERY = (
    Family(
        "Bernoulli",
        ("p",),
        True,
        "a probability from 0 to 1",
        lambda p: 0 <= p <= 1,
        (_ZERO, _ONE),
        called("if", called("=", _x, 1), _p, 1 - _p),
        lambda x, p: log_binomial(x, 1, p),
        _p,
        _p * (1 - _p),
    ),
    Family(
        "Binomial",
        ("n", "p"),
        True,
        "a whole number of trials, and then a probability from 0 to 1",
        lambda n, p: n >= 0 and n % 1 == 0 and 0 <= p <= 1,
        (_ZERO, _n),
        called("C", _n, _x) * _p**_x * (1 - _p) ** (_n - _x),
        log_binomial,
        _n * _p,
        _n * _p * (1 - _p),
        lambda x, n, p: beta_tails(p, floor(x) + 1, n - floor(x))[::-1],
    ),
    Family(
        "Geometric",
        ("p",),
        True,
        "a probability from 0 to 1",
        lambda p: 0 <= p <= 1,
        (_ONE, None),
        (1 - _p) ** (_x - 1) * _p,
        _log_geometric,
        _if_above(_p, 0, 1 / _p),
        _if_above(_p, 0, (1 - _p) / _p**2),
        lambda x, p: _from_log_above(log_binomial(0, floor(x), p)),
        above=(1 - _p) ** _x,
    ),
    Family(
        "Poisson",
        ("mean",),
        True,
        "a mean of 0 or more",
        lambda mean: 0 <= mean < inf,
        (_ZERO, None),
        _exp(-_mean) * _mean**_x / called("!", _x),
        log_poisson,
        _mean,
        _mean,
        lambda x, mean: gamma_tails(mean, floor(x) + 1)[::-1],
    ),
    Family(
        WHOLE_NUMBERS,
        ("a", "b"),
        True,
        "whole ends, the lower first",
        lambda a, b: a % 1 == b % 1 == 0 and a <= b,
        (_a, _b),
        1 / (_b - _a + 1),
        lambda x, a, b: -log(b - a + 1) if a <= x <= b and x % 1 == 0 else -inf,
        (_a + _b) / 2,
        ((_b - _a + 1) ** 2 - 1) / 12,
        lambda x, a, b: ((floor(x) - a + 1) / (b - a + 1), (b - floor(x)) / (b - a + 1)),
        above=(_b - _x) / (_b - _a + 1),
    ),
    Family(
        "Uniform",
        ("a", "b"),
        False,
        "its lower end, and then a higher one",
        lambda a, b: a < b,
        (_a, _b),
        1 / (_b - _a),
        lambda x, a, b: -log(b - a) if a <= x <= b else -inf,
        (_a + _b) / 2,
        (_b - _a) ** 2 / 12,
        lambda x, a, b: ((x - a) / (b - a), (b - x) / (b - a)),
        above=(_b - _x) / (_b - _a),
        quantile=_a + _x * (_b - _a),
    ),
    Family(
        "Beta",
        ("a", "b"),
        False,
        "two positive parameters",
        lambda a, b: 0 < a < inf and 0 < b < inf,
        (_ZERO, _ONE),
        _x ** (_a - 1) * (1 - _x) ** (_b - 1) / called("B", _a, _b),
        log_beta,
        _a / (_a + _b),
        _a * _b / ((_a + _b) ** 2 * (_a + _b + 1)),
        beta_tails,
        mode=(_a - 1) / (_a + _b - 2),
    ),
    Family(
        "Exponential",
        ("rate",),
        False,
        "a positive rate or mean",
        lambda rate: 0 < rate < inf,
        (_ZERO, None),
        _rate * _exp(-_rate * _x),
        lambda x, rate: log(rate) - rate * x if x >= 0 else -inf,
        1 / _rate,
        1 / _rate**2,
        lambda x, rate: _from_log_above(-rate * x),
        above=_exp(-_rate * _x),
        quantile=-called("ln", 1 - _x) / _rate,
    ),
    Family(
        "Gamma",
        ("shape", "rate"),
        False,
        "a positive shape, and a positive rate or scale",
        lambda shape, rate: 0 < shape < inf and 0 < rate < inf,
        (_ZERO, None),
        _rate**_shape * _x ** (_shape - 1) * _exp(-_rate * _x) / called("Γ", _shape),
        log_gamma,
        _shape / _rate,
        _shape / _rate**2,
        lambda x, shape, rate: gamma_tails(x * rate, shape),
        mode=(_shape - 1) / _rate,
    ),
    Family(
        "Normal",
        ("mean", "var"),
        False,
        "a positive spread",
        lambda mean, var: abs(mean) < inf and 0 < var < inf,
        (None, None),
        _exp(-((_x - _mean) ** 2) / (2 * _var))
        / called("sqrt", 2 * _var * Symbol(CONSTANTS["pi"])),
        log_normal,
        _mean,
        _var,
        lambda x, mean, var: normal_tails((x - mean) / sqrt(var)),
        mode=_mean,
    ),
    # The rest arise as predictions from a conjugate prior, so their parameters are always sound.
    Family(
        "Beta-binomial",
        ("n", "a", "b"),
        True,
        "a whole number of trials",
        lambda n, a, b: n >= 0 and n % 1 == 0,
        (_ZERO, _n),
        called("C", _n, _x) * _rising(_a, _x) * _rising(_b, _n - _x) / _rising(_a + _b, _n),
        _log_beta_binomial,
        _n * _a / (_a + _b),
        _n * _a * _b * (_a + _b + _n) / ((_a + _b) ** 2 * (_a + _b + 1)),
    ),
    Family(
        "Beta-geometric",
        ("a", "b"),
        True,
        "",
        lambda a, b: True,
        (_ONE, None),
        _a * _rising(_b, _x - 1) / _rising(_a + _b, _x),
        _log_beta_geometric,
        _if_above(_a, 1, (_a + _b - 1) / (_a - 1)),
        _if_above(_a, 2, _a * _b * (_a + _b - 1) / ((_a - 2) * (_a - 1) ** 2)),
        lambda x, a, b: _from_log_above(_log_beta_binomial(0, floor(x), a, b)),
        above=_rising(_b, _x) / _rising(_a + _b, _x),
    ),
    Family(
        "Negative binomial",
        ("shape", "p"),
        True,
        "",
        lambda shape, p: True,
        (_ZERO, None),
        _rising(_shape, _x) / called("!", _x) * _p**_shape * (1 - _p) ** _x,
        _log_negative_binomial,
        _shape * (1 - _p) / _p,
        _shape * (1 - _p) / _p**2,
        lambda x, shape, p: beta_tails(p, shape, floor(x) + 1),
    ),
    Family(
        "Lomax",
        ("shape", "b"),
        False,
        "",
        lambda shape, b: True,
        (_ZERO, None),
        _shape / (_b + _x) * (_b / (_b + _x)) ** _shape,
        lambda x, shape, b: log(shape / (b + x)) - shape * log1p(x / b) if x >= 0 else -inf,
        _if_above(_shape, 1, _b / (_shape - 1)),
        _if_above(_shape, 2, _b**2 * _shape / ((_shape - 1) ** 2 * (_shape - 2))),
        lambda x, shape, b: _from_log_above(-shape * log1p(x / b)),
        above=(_b / (_b + _x)) ** _shape,
        quantile=_b * ((1 - _x) ** (-1 / _shape) - 1),
    ),
)
FAMILIES = {family.name: family for family in _EVERY}
