"""Masses, densities, tails and roots, against scipy and against mpmath at 50 digits."""

from math import atan, exp, inf, log, nextafter, sqrt

import mpmath
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from tutor.engine import special

mp = mpmath.mp.clone()
mp.dps = 50
sizes = st.floats(-2, 6).map(lambda power: 10**power)
scores = st.floats(-20, 20)


def same_log(value):
    """An error of 1e-11 in a log is 11 digits of the density."""
    return pytest.approx(float(value), abs=1e-11, rel=1e-14)


def beta_point(z, a, b):
    return 1 / (1 + b / a * exp(z * min(1, sqrt(1 / a + 1 / b))))


def gamma_point(z, shape):
    return shape * exp(z * min(1, 1 / sqrt(shape)))


@given(sizes, st.floats(1e-6, 1 - 1e-6), scores)
def test_binomial_masses(size, p, z):
    n = round(size)
    x = min(max(round(n * p + z * sqrt(n * p * (1 - p))), 0), n)
    mass = mp.binomial(n, x) * mp.mpf(p) ** x * (1 - mp.mpf(p)) ** (n - x)
    assert special.log_binomial(x, n, p) == same_log(mp.log(mass))


@given(sizes, scores)
def test_poisson_masses(mean, z):
    x = max(round(mean + z * sqrt(mean)), 0)
    assert special.log_poisson(x, mean) == same_log(x * mp.log(mean) - mean - mp.loggamma(x + 1))


@given(sizes, sizes, scores)
def test_beta_densities(a, b, z):
    x = beta_point(z, a, b)
    assume(x < 1)
    kernel = (mp.mpf(a) - 1) * mp.log(x) + (mp.mpf(b) - 1) * mp.log1p(-x)
    assert special.log_beta(x, a, b) == same_log(kernel - mp.log(mp.beta(a, b)))


@given(sizes, sizes, scores)
def test_gamma_densities(shape, rate, z):
    x = gamma_point(z, shape) / rate
    kernel = (mp.mpf(shape) - 1) * mp.log(x) - mp.mpf(rate) * x
    expected = kernel + shape * mp.log(rate) - mp.loggamma(shape)
    assert special.log_gamma(x, shape, rate) == same_log(expected)


@given(scores, sizes)
def test_normal_densities_and_tails(z, var):
    assert special.log_normal(z, 3, var) == same_log(stats.norm.logpdf(z, 3, sqrt(var)))
    expected = stats.norm.cdf(z), stats.norm.sf(z)
    assert special.normal_tails(z) == pytest.approx(expected, rel=1e-12, abs=0)


@given(sizes, sizes, scores)
def test_beta_tails(a, b, z):
    x = beta_point(z, a, b)
    expected = stats.beta.cdf(x, a, b), stats.beta.sf(x, a, b)
    assert special.beta_tails(x, a, b) == pytest.approx(expected, rel=1e-11, abs=1e-250)


@given(sizes, scores)
def test_gamma_tails(shape, z):
    """scipy's lower tail has only six digits, far out at a shape of a million."""
    x = gamma_point(z, shape)
    assume(x < shape + 30 * sqrt(shape) + 300)
    with mp.workdps(250):
        a = mp.mpf(shape)
        below = mp.exp(a * mp.log(x) - x - mp.loggamma(a + 1))
        below *= mp.hyp1f1(1, a + 1, x, maxterms=10**6)
        expected = float(below), float(1 - below)
    assert special.gamma_tails(x, shape) == pytest.approx(expected, rel=1e-11, abs=1e-230)


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("log_binomial", (0, 0, 0.3), 0),
        ("log_binomial", (0, 5, 0), 0),
        ("log_binomial", (5, 5, 1), 0),
        ("log_binomial", (4, 5, 1), -inf),
        ("log_binomial", (1.5, 5, 0.5), -inf),
        ("log_binomial", (6, 5, 0.5), -inf),
        ("log_poisson", (0, 0), 0),
        ("log_poisson", (1, 0), -inf),
        ("log_poisson", (inf, 2), -inf),
        ("log_poisson", (1, 5e-324), log(5e-324)),
        ("log_beta", (0, 0.5, 2), inf),
        ("log_beta", (1, 3, 1), log(3)),
        ("log_beta", (1, 3, 2), -inf),
        ("log_beta", (1.1, 1, 1), -inf),
        ("log_gamma", (0, 1, 4), log(4)),
        ("log_gamma", (0, 0.5, 4), inf),
        ("log_gamma", (inf, 2, 4), -inf),
        ("log_normal", (1e200, 0, 1), -inf),
        ("beta_tails", (-inf, 2, 3), (0, 1)),
        ("beta_tails", (1, 2, 3), (1, 0)),
        ("gamma_tails", (inf, 2), (1, 0)),
        ("gamma_tails", (1e300, 2), (1, 0)),
        ("normal_tails", (-inf,), (0, 1)),
    ],
)
def test_the_ends_of_each_range(name, given, expected):
    assert getattr(special, name)(*given) == pytest.approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("root", [1e-200, -1e-200, 0.37, -5.0, 1e12, 0.0])
@pytest.mark.parametrize("start", [None, 3.0])
@pytest.mark.parametrize(
    ("shape", "most"), [(lambda d: d, 30), (atan, 70), (lambda d: -1 if d < 0 else 1, 90)]
)
def test_a_crossing_is_found_to_the_last_digit(root, start, shape, most):
    calls = []
    assert special.crossing(lambda x: calls.append(x) or shape(x - root), -inf, inf, start) == root
    assert len(calls) <= most


def test_a_crossing_never_evaluates_its_ends():
    assert special.crossing(lambda x: log(x) - log(1 - x), 0, 1) == 0.5
    assert special.crossing(lambda x: 1 / x, 0, 1) == 0
    assert special.crossing(lambda x: -1 / x, 1, inf) == inf
    assert special.crossing(lambda x: 1 if x > 2 else -1, 1, 3) == nextafter(2, 3)
