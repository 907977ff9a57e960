"""Ten digits, over parameters from a half to tens of thousands, against scipy."""

from math import exp, sqrt

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from scipy import stats
from variable_cases import question

QUICKLY = settings(
    max_examples=25, derandomize=True, deadline=None, phases=[Phase.explicit, Phase.generate]
)
SIZES = st.integers(-3, 47).map(lambda n: float(f"{10 ** (n / 10):.3g}"))
COUNTS = SIZES.map(round)
LEVELS = st.sampled_from([0.001, 0.025, 0.3, 0.5, 0.9, 0.9999])


def agrees(variables, data, law, level):
    """The unknown is `t`, and `law` is its posterior."""
    point = float(f"{law.ppf(level):.12g}")
    wanted = {
        "mean(t | D)": law.mean(),
        "sd(t | D)": law.std(),
        f"quantile(t, {level} | D)": law.ppf(level),
        f"P(t > {point} | D)": law.sf(point),
        f"P(t < {point} | D)": law.cdf(point),
    }
    keys = [float(part.key.value) for part in question(variables, *wanted, data=data).parts]
    assert keys == pytest.approx(list(wanted.values()), rel=2e-9, abs=0)


@QUICKLY
@given(SIZES, SIZES, COUNTS, COUNTS, LEVELS, st.booleans())
@example(39800, 158, 10, 1, 0.5, False)  # its area is below the range of floats
def test_a_beta_by_its_rule_and_by_its_formula(a, b, hits, misses, level, is_named):
    formula = f"{{density: t^({a} - 1) * (1 - t)^({b} - 1), from: 0, to: 1}}"
    prior = f"Beta({a}, {b})" if is_named else formula
    variables = f"t: {prior}\nk: Binomial({hits + misses}, t)"
    agrees(variables, f"D: {{k: {hits}}}", stats.beta(a + hits, b + misses), level)


@QUICKLY
@given(SIZES, SIZES, COUNTS, COUNTS, LEVELS, st.booleans())
def test_a_gamma_by_its_rule_and_by_its_formula(shape, rate, days, total, level, is_named):
    formula = f"{{density: t^({shape} - 1) * exp(-{rate} * t), from: 0, to: inf}}"
    prior = f"Gamma({shape}, rate={rate})" if is_named else formula
    data = f"D: {{k: {{n: {days + 1}, total: {total}}}}}"
    law = stats.gamma(shape + total, scale=1 / (rate + days + 1))
    agrees(f"t: {prior}\nk: Poisson(t)", data, law, level)


@QUICKLY
@given(st.integers(-500, 500), SIZES, SIZES, SIZES, COUNTS, LEVELS, st.booleans())
def test_a_normal_by_its_rule_and_by_its_formula(mean, var, noise, gap, n, level, is_named):
    formula = f"{{density: exp(-(t - ({mean}))^2 / (2 * {var})), from: -inf, to: inf}}"
    prior = f"Normal({mean}, var={var})" if is_named else formula
    seen, precision = float(f"{mean + sqrt(gap):.6g}"), 1 / var + (n + 1) / noise
    law = stats.norm((mean / var + (n + 1) * seen / noise) / precision, precision**-0.5)
    data = f"D: {{x: {{n: {n + 1}, mean: {seen}}}}}"
    agrees(f"t: {prior}\nx: Normal(t, var={noise})", data, law, level)


@QUICKLY
@given(SIZES, SIZES, st.integers(-6, 6), SIZES)
def test_which_of_two_rates_is_larger(a, b, sds, rate):
    """With equal rates, one gamma's share of the two is a beta."""
    ratio = a / b * exp(sds * sqrt(1 / a + 1 / b))
    asked = question(
        f"x: Gamma({a}, rate={rate})\ny: Gamma({b}, rate={rate})", f"P(x < {ratio} * y)"
    )
    expected = stats.beta.cdf(ratio / (1 + ratio), a, b)
    assert float(asked.parts[0].key.value) == pytest.approx(expected, rel=1e-6, abs=0)
