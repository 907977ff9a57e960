"""Areas, averages, tails, modes and intervals of curves, against scipy and closed forms."""

from math import exp, inf, log, log1p, pi, sin, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from tutor.engine.curves import Curve
from tutor.engine.special import log_beta, log_gamma, log_normal
from tutor.errors import Unanswerable


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


def close(value, digits=10):
    return pytest.approx(value, rel=3 * 10.0**-digits, abs=0)


def ln(x):
    return log(x) if x > 0 else -inf


def normals(*parts):
    """The log of a mixture of (weight, mean, sd)."""

    def log_height(x):
        logs = [log(weight) + log_normal(x, mean, sd * sd) for weight, mean, sd in parts]
        return max(logs) + log(sum(exp(each - max(logs)) for each in logs))

    return log_height


def agrees(log_height, known, digits, level):
    low, high = known.support()

    def inside_only(x):
        assert low < x < high
        return log_height(x)

    curve = Curve(inside_only, low, high, digits=digits)
    mean, x = float(known.mean()), float(known.ppf(level))
    near = pytest.approx
    assert curve.log_area == near(0, abs=10.0**-digits)
    assert curve.mean_of(lambda x: x) == near(mean, abs=(abs(mean) + known.std()) / 10**digits)
    assert curve.mean_of(lambda x: (x - mean) ** 2) == close(known.var(), digits)
    assert curve.tails(x) == close((known.cdf(x), known.sf(x)), digits - 1)
    assert curve.quantile(level) == near(x, abs=(abs(x) + known.std()) / 10 ** (digits - 1))
    return curve


few = settings(max_examples=40)
levels, precisions = st.floats(0.001, 0.999), st.sampled_from([7, 10])


@few
@given(powers(-1, 5), powers(-1, 5), precisions, levels)
def test_betas(a, b, digits, level):
    curve = agrees(lambda x: log_beta(x, a, b), stats.beta(a, b), digits, level)
    if min(a, b) > 1.1:
        assert curve.mode() == close((a - 1) / (a + b - 2), min(digits, 9))


@few
@given(powers(-1, 5), powers(-6, 6), precisions, levels)
def test_gammas(shape, rate, digits, level):
    known = stats.gamma(shape, scale=1 / rate)
    curve = agrees(lambda x: log_gamma(x, shape, rate), known, digits, level)
    if not 1 < shape < 1.1:
        assert curve.mode() == close(max(shape - 1, 0) / rate, min(digits, 9))


@few
@given(st.floats(-5e4, 5e4), powers(-2, 6), precisions, levels)
def test_normals(mean, sd, digits, level):
    agrees(lambda x: log_normal(x, mean, sd * sd), stats.norm(mean, sd), digits, level)


@few
@given(powers(0.2, 4), powers(0.2, 4), st.floats(0.5, 0.99))
def test_the_shortest_interval_has_equal_heights_at_its_ends(a, b, level):
    known = stats.beta(a, b)

    def ends(below):
        return known.ppf([below, below + level])

    below = optimize.brentq(lambda p: known.pdf(ends(p)) @ [1, -1], 0, 1 - level, xtol=1e-16)
    assert Curve(lambda x: log_beta(x, a, b), 0, 1).shortest(level) == close(tuple(ends(below)), 8)


@few
@given(st.floats(0.02, 0.98), powers(-2, 2))
def test_an_unannounced_step(at, ratio):
    curve = Curve(lambda x: 0 if x < at else log(ratio), 0, 1)
    area = at + (1 - at) * ratio
    assert exp(curve.log_area) == close(area)
    assert curve.mean_of(lambda x: 1 if x < at / 2 else 0) == close(at / 2 / area)


@few
@given(st.floats(0.05, 0.95), powers(0, 3), powers(-0.3, 0.3))
def test_a_second_peak_is_found_without_a_landmark(weight, mean, sd):
    curve = Curve(normals((1 - weight, 0, 1), (weight, mean, sd)), -inf, inf)
    assert curve.mean_of(lambda x: x) == pytest.approx(weight * mean, abs=1e-10 * mean)


@pytest.mark.parametrize(
    ("log_height", "low", "high", "hints", "area"),
    [
        (lambda x: -log(x * (1 - x)) / 2, 0, 1, {}, pi),
        (lambda x: -0.9 * log(x), 0, 1, {}, 10),
        (lambda x: -0.9 * log(1 - x), 0, 1, {}, 10),
        (lambda x: log_beta(x, 1000, 0.1), 0, 1, {"digits": 7}, 1),
        (lambda x: -log(abs(x - 0.3)) / 2, 0, 1, {"breaks": [0.3]}, 2 * (0.3**0.5 + 0.7**0.5)),
        (lambda x: ln(-log(x)), 0, 1, {}, 1),
        (lambda x: -log1p(x * x), -inf, inf, {}, pi),
        (lambda x: -log1p(((x - 230.62456) * 512) ** 2), -inf, inf, {}, pi / 512),
        (lambda x: -1.05 * log(x), 1, inf, {}, 20),
        (lambda x: x, -inf, 2, {}, exp(2)),
        (lambda x: -abs(x - 0.3), -inf, inf, {}, 2),
        (lambda x: ln(sin(x) ** 2), 0, 10 * pi, {}, 5 * pi),
        (lambda x: 0 if 3 < x < 4 else -inf, -inf, inf, {}, 1),
        (lambda x: -x if x > 0 else -inf, -inf, inf, {}, 1),
        (lambda x: -inf if 1 < x < 2 else 0, 0, 3, {"breaks": [1, 2]}, 2),
        (lambda x: 0, 0, 1, {"breaks": [0.3, 0.1 + 0.2]}, 1),
        (lambda x: 0, 1 - 2**-50, 1, {}, 2**-50),
        (lambda x: ln(exp(-(((x - 0.37) / 1e-4) ** 2))), 0, 1, {}, 1e-4 * sqrt(pi)),
        (normals((1, 0, 1), (1, 50, 0.001)), -inf, inf, {"landmarks": [50]}, 2),
        (normals((1, 0, 1), (1e-6, 1.1, 1e-4)), -inf, inf, {"landmarks": [1.1]}, 1 + 1e-6),
    ],
)
def test_awkward_areas(log_height, low, high, hints, area):
    curve = Curve(log_height, low, high, **hints)
    assert exp(curve.log_area) == close(area, curve.digits)


def test_a_huge_log_changes_only_the_area():
    curve = Curve(lambda x: log_normal(x, 0.37, 1e-10) - 1e6, 0, 1)
    assert curve.log_area == pytest.approx(-1e6, abs=1e-9)
    assert (curve.mean_of(lambda x: x), curve.mode()) == close((0.37, 0.37))


@pytest.mark.parametrize("offset", [-1e10, -1e20])
def test_a_log_too_large_to_show_the_shape_gives_only_the_area(offset):
    curve = Curve(lambda x: offset + log_normal(x, 3, 1), -inf, inf)
    assert curve.log_area == close(offset, 14)
    with pytest.raises(Unanswerable, match="rounding"):
        curve.quantile(0.3)


def test_far_tails_keep_their_digits():
    curve = Curve(lambda x: -x * x / 2, -inf, inf)
    assert curve.tails(30)[1] == close(stats.norm.sf(30))
    assert curve.tails(1e9) == curve.tails(inf) == (1, 0)
    assert curve.quantile(1e-30) == close(stats.norm.ppf(1e-30))
    assert curve.mean_of(lambda x: 1 if x > 8 else 0) == close(stats.norm.sf(8))
    assert curve.mean_of(lambda x: exp(10 * x)) == close(exp(50))
    assert Curve(lambda x: -0.99 * log(x), 0, 1).tails(1e-300)[0] == close(1e-3)


@pytest.mark.parametrize(("digits", "most"), [(10, 260), (7, 150)])
@pytest.mark.parametrize(
    ("log_height", "low", "high"),
    [
        (lambda x: log_beta(x, 11, 9), 0, 1),
        (lambda x: log_gamma(x, 21, 6), 0, inf),
        (lambda x: log_normal(x, 5e4, 1e-4), -inf, inf),
    ],
)
def test_a_smooth_bump_takes_few_calls(log_height, low, high, digits, most):
    calls = []
    curve = Curve(lambda x: calls.append(x) or log_height(x), low, high, digits=digits)
    curve.mean_of(lambda x: x)
    curve.quantile(0.025)
    assert len(calls) <= most


def test_one_curve_inside_another():
    def inner(x):
        return Curve(lambda y: log_beta(y, 2, 1), x, 1, digits=7).log_area

    outer = Curve(lambda x: log_beta(x, 0.5, 0.5) + inner(x), 0, 1, digits=7)
    assert exp(outer.log_area) == close(1 - 3 / 8, 7)  # the mean of 1 − x²


@pytest.mark.parametrize(
    ("log_height", "low", "high", "breaks", "mode"),
    [
        (lambda x: -x, 0, inf, (), 0),
        (lambda x: -x * x, 0, inf, (), 0),
        (lambda x: -((x - 1) ** 2), 0, 1, (), 1),
        (lambda x: log_beta(x, 3, 0.9), 0, 1, (), 1),
        (lambda x: -log(abs(x - 0.3)) / 2, 0, 1, [0.3], 0.3),
        (lambda x: log(x) if x < 0.6 else -5, 0, 1, [0.6], 0.6),
        (lambda x: -abs(x - 0.3), -inf, inf, (), close(0.3)),
        (lambda x: -((x - 2) ** 4), -inf, inf, (), close(2, 7)),
        (normals((0.5, 0, 1), (0.5, 20, 0.99)), -inf, inf, (), close(20)),
    ],
)
def test_modes(log_height, low, high, breaks, mode):
    assert Curve(log_height, low, high, breaks).mode() == mode


@pytest.mark.parametrize(
    ("log_height", "low", "high", "level", "ends"),
    [
        (lambda x: -x, 0, inf, 0.95, (0, log(20))),
        (lambda x: log(x), 0, 1, 0.75, (0.5, 1)),
        (lambda x: -log(x) / 2, 0, 1, 0.9, (0, 0.81)),
        (lambda x: -x if x > 2 else -inf, 0, inf, 0.95, (2, 2 + log(20))),
        (lambda x: -log1p(x * x), -inf, inf, 0.5, (-1, 1)),
        (
            normals((0.99, 5, 1), (0.01, 30, 1)),
            -inf,
            inf,
            0.99 * (1 - 2 * stats.norm.sf(1)),
            (4, 6),
        ),
    ],
)
def test_shortest_intervals(log_height, low, high, level, ends):
    assert Curve(log_height, low, high).shortest(level) == close(ends, 9)


@pytest.mark.parametrize(
    ("log_height", "low", "high", "no_mode", "no_interval"),
    [
        (lambda x: 0, 0, 1, "tie.*flat top", "not unique"),
        (lambda x: min(0, 9 - abs(x)), -inf, inf, "tie.*flat top", "not unique"),
        (lambda x: log_beta(x, 0.5, 0.7), 0, 1, "tie.*two", "split"),
        (lambda x: log_beta(x, 0.05, 0.05), 0, 1, "tie.*two", "split"),
        (normals((1, 0, 1), (1, 9, 1)), -inf, inf, "tie.*two", "split"),
    ],
)
def test_ties_and_splits_are_refused(log_height, low, high, no_mode, no_interval):
    curve = Curve(log_height, low, high)
    with pytest.raises(Unanswerable, match=no_mode):
        curve.mode()
    with pytest.raises(Unanswerable, match=no_interval):
        curve.shortest(0.8)


@pytest.mark.parametrize(
    ("log_height", "low", "high", "message"),
    [
        (lambda x: 0, -inf, inf, "infinite"),
        (lambda x: x, 0, inf, "infinite"),
        (lambda x: -log(x), 0, 1, "infinite"),
        (lambda x: -log(x), 1, inf, "infinite"),
        (lambda x: -2 * log(1 - x), 0, 1, "infinite"),
        (lambda x: -log(x) - 2 * log(log(x)), 2, inf, "10 digits"),
        (lambda x: -log(abs(x - 0.3) + 1e-300) / 2, 0, 1, "10 digits"),
        (lambda x: sin(1e9 * x), 0, 1, "10 digits"),
        (lambda x: float("nan"), 0, 1, "no finite value"),
    ],
)
def test_an_area_that_cannot_be_had_is_refused(log_height, low, high, message):
    calls = []
    with pytest.raises(Unanswerable, match=message):
        Curve(lambda x: calls.append(x) or log_height(x), low, high)
    assert len(calls) < 30_000


@pytest.mark.parametrize(
    "amount", [lambda x: x, lambda x: x * x, exp, lambda x: 1 / (x - 0.3 or 1)]
)
def test_an_average_that_does_not_exist_is_refused(amount):
    with pytest.raises(Unanswerable, match="not exist"):
        Curve(lambda x: -log1p(x * x), -inf, inf).mean_of(amount)


def test_a_curve_that_is_zero_everywhere():
    curve = Curve(lambda x: -inf, 0, inf)
    assert curve.log_area == -inf
    with pytest.raises(Unanswerable, match="0 everywhere"):
        curve.quantile(0.5)


def test_the_callers_errors_pass_through():
    with pytest.raises(ZeroDivisionError):
        Curve(lambda x: 1 / 0, 0, 1)
