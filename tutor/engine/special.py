"""Masses, densities and tails of the named distributions, and a root finder, in floats.

Masses and densities take the saddle-point form of C. Loader, "Fast and accurate computation of
binomial probabilities" (2000), because differences of log-gammas lose digits as parameters grow.
"""

from collections.abc import Callable
from math import erfc, exp, inf, isfinite, lgamma, log, log1p, nextafter, sqrt, tau

from tutor.effort import spend
from tutor.errors import Unanswerable

_MOST_TERMS = 100_000


def log_binomial(x: float, n: float, p: float) -> float:
    if not 0 <= x <= n or x % 1:
        return -inf
    if n == 0 or p in (0, 1):
        return 0.0 if x == n * p else -inf
    if x == 0:
        return n * log1p(-p)
    return n * log(p) if x == n else _binomial_term(x, n - x, p)


def log_poisson(x: float, mean: float) -> float:
    if not 0 <= x < inf or x % 1:
        return -inf
    if x == 0:
        return -float(mean)
    return _poisson_term(x, mean, 1) if 0 < mean < inf else -inf


def log_beta(x: float, a: float, b: float) -> float:
    if not 0 <= x <= 1:
        return -inf
    if x in (0, 1):
        return _at_end(a, b) if x == 0 else _at_end(b, a)
    if min(a, b) <= 1 and max(a, b) <= 15:  # nothing large cancels, and a flat density stays flat
        return (a - 1) * log(x) + (b - 1) * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)
    return _binomial_term(a, b, x) + log(a * b / (a + b)) - log(x) - log1p(-x)


def log_gamma(x: float, shape: float, rate: float) -> float:
    if x < 0 or x * rate == inf:
        return -inf
    if x == 0:
        return _at_end(shape, rate)
    if shape <= 1:
        return shape * log(rate) + (shape - 1) * log(x) - rate * x - lgamma(shape)
    return _poisson_term(shape, rate, x) + log(shape) - log(x)


def log_normal(x: float, mean: float, var: float) -> float:
    return -((x - mean) * (x - mean) / var + log(tau * var)) / 2


def beta_tails(x: float, a: float, b: float) -> tuple[float, float]:
    """The probabilities below and above x."""
    if not 0 < x < 1:
        return (0.0, 1.0) if x <= 0 else (1.0, 0.0)
    front = exp(_binomial_term(a, b, x)) * a * b / (a + b)
    shortfall = a * (1 - x) - b * x
    if x < (a + 1) / (a + b + 2):
        below = front / _lower_fraction(a, b * x, x, shortfall)
        return below, 1 - below
    above = front / _lower_fraction(b, a * (1 - x), 1 - x, -shortfall)
    return 1 - above, above


def gamma_tails(x: float, shape: float) -> tuple[float, float]:
    """The probabilities below and above x, at rate 1."""
    if not 0 < x < inf:
        return (0.0, 1.0) if x <= 0 else (1.0, 0.0)
    front = exp(_poisson_term(shape, x, 1)) * shape
    if x < shape + 1:
        below = front / _lower_fraction(shape, x, 0, shape - x)
        return below, 1 - below
    excess = x - shape + 1
    above = front / _continued_fraction(excess, lambda m: (m * (shape - m), excess + 2 * m))
    return 1 - above, above


def normal_tails(z: float) -> tuple[float, float]:
    """The probabilities below and above z."""
    return erfc(-z / sqrt(2)) / 2, erfc(z / sqrt(2)) / 2


def _at_end(shape: float, height: float) -> float:
    """The log density at 0, of one that starts as x^(shape − 1), from `height` if that is flat."""
    if shape == 1:
        return log(height)
    return inf if shape < 1 else -inf


def _stirling_error(n: float) -> float:
    """ln n! less Stirling's approximation to it."""
    if n < 15:
        return lgamma(n + 1) - (n + 0.5) * log(n) + n - log(tau) / 2
    s = 1 / (n * n)
    return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / n


def _deviance(x: float, n: float, p: float) -> float:
    """x ln(x / np) + np − x, without cancellation near x = np, or underflow of np."""
    mean = n * p
    v = (x - mean) / (x + mean)
    if abs(v) > 0.2:
        log_ratio = log(x / mean) if 1e-290 < mean < 1e290 else log(x) - log(n) - log(p)
        return x * log_ratio + mean - x
    total, term, odd = (x - mean) * v, 2 * x * v, 1
    while True:
        term *= v * v
        odd += 2
        before, total = total, total + term / odd
        if not abs(total - before) > 0:
            return total


def _binomial_term(hits: float, misses: float, p: float) -> float:
    """The log binomial mass, for any positive counts."""
    n = hits + misses
    stirling = _stirling_error(n) - _stirling_error(hits) - _stirling_error(misses)
    deviance = _deviance(hits, n, p) + _deviance(misses, n, 1 - p)
    return stirling - deviance - log(tau * hits * misses / n) / 2


def _poisson_term(x: float, rate: float, time: float) -> float:
    """The log Poisson mass, for any positive count."""
    return -_stirling_error(x) - _deviance(x, rate, time) - log(tau * x) / 2


def _lower_fraction(a: float, bx: float, x: float, shortfall: float) -> float:
    """x^a (1 − x)^b over the incomplete beta integral. With x = 0 it is the gamma's, at bx.

    DiDonato and Morris's fraction (1992), whose one cancelling term is `shortfall`, a(1 − x) − bx.
    """

    def term(m: int) -> tuple[float, float]:
        shared = m * (bx - m * x) / (a + 2 * m - 1)
        top = shared * (a + m - 1) * (bx + (a + m - 1) * x) / (a + 2 * m - 1)
        return top, m + shared + (a + m) * (shortfall + 1 + m * (2 - x)) / (a + 2 * m + 1)

    return _continued_fraction(a * (shortfall + 1) / (a + 1), term)


def _continued_fraction(first: float, term: Callable[[int], tuple[float, float]]) -> float:
    """first + top₁ / (bottom₁ + top₂ / (bottom₂ + ...)), by Lentz's method."""
    value, upper, lower = first, first, inf
    for m in range(1, _MOST_TERMS):
        top, bottom = term(m)
        upper, lower = bottom + top / upper, bottom + top / lower
        value *= upper / lower
        if abs(upper / lower - 1) < 3e-16:
            spend(6 + m)
            return value
    raise Unanswerable("a distribution's parameters are too large to work with; use smaller ones")


def crossing(
    f: Callable[[float], float], low: float, high: float, start: float | None = None
) -> float:
    """Where a non-decreasing f passes 0: a float at which it is 0, or else the first above.

    The ends are never evaluated. One is returned if f keeps its sign all the way to it.
    """
    floor, under, over = low, -inf, inf  # f at the bracket's ends, infinite until known
    x, reach = halfway(low, high), inf
    if start is not None and low < start < high:
        x, reach = start, (abs(start) or 1) / 1024
    widths = [inf, inf, inf]
    while low < x < high:
        value = f(x)
        if value == 0:
            return x
        if value < 0:
            dropped, other, low, under = (low, under), (high, over), x, value
        else:
            dropped, other, high, over = (high, over), (low, under), x, value
        guess = _inverse_parabola((x, value), other, dropped)
        widths.append(high - low)
        if guess is not None and widths[-1] < widths[-4] / 2:
            x = min(max(guess, nextafter(low, inf)), nextafter(high, -inf))
        else:
            x = min(max(halfway(low, high), x - reach), x + reach)
        reach *= 16
    return low if low == floor else high


def halfway(low: float, high: float) -> float:
    """A middle that halves the orders of magnitude first, and gallops towards 0 and infinity."""
    if low < 0:
        return 0.0 if high > 0 else -halfway(-high, -low)
    if high == inf:
        return max(1.0, 2 * low, min(low * low, 1e308))
    if low == 0:
        return min(high / 2, sqrt(high), max(high * high, 5e-324))
    return sqrt(low) * sqrt(high) if high > 4 * low else low + (high - low) / 2


def _inverse_parabola(*points: tuple[float, float]) -> float | None:
    """The root by the newest point, the bracket's other end and the point just dropped.

    None unless the parabola is monotone there, which is Chandrupatla's test (1997).
    """
    (a, fa), (b, fb), (c, fc) = points
    if not isfinite(fa + fb + fc):
        return None
    along, up = (a - b) / (c - b), (fa - fb) / (fc - fb)
    if not (up * up < along and (1 - up) * (1 - up) < 1 - along):
        return None
    if abs(fb) < abs(fa):  # step from the nearer, so that a tiny root keeps its digits
        a, fa, b, fb = b, fb, a, fa
    to_b, to_c = fa / (fb - fa) * (fc / (fb - fc)), fa / (fc - fa) * (fb / (fc - fb))
    return a + (b - a) * to_b + (c - a) * to_c
