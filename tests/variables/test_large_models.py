"""Models that only a better way than plain summing can answer, and those past the limits."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import pytest
from scipy import integrate, stats

from tutor import Model, TutorError
from tutor.bank.building.questions import build
from tutor.effort import MAX_EFFORT
from tutor.engine.laws import law_of
from tutor.engine.measures import Feature

DIE = {"from": 1, "to": 6}


def test_a_total_of_forty_dice():
    """By inclusion and exclusion over the dice that would pass 6."""
    dice = {f"d{i}": DIE for i in range(40)}
    model = Model(variables=dice | {"total": " + ".join(dice)})
    ways = sum((-1) ** k * comb(40, k) * comb(137 - 6 * k - 1, 39) for k in range(17))
    assert model.query("P(total = 137)") == Fraction(ways, 6**40)
    assert model.query("var(total)") == Fraction(40 * 35, 12)


@pytest.mark.parametrize(
    "formula",
    [
        "a + b + c + d",
        "a * b - max(c, d)",
        "a + b + c + a * d",  # one variable on both sides of a sign
        "(a == 2) + b / 2 + min(c, d, 2)",
        "abs(a + b - c) + d",
    ],
)
@pytest.mark.parametrize("given", ["d != 2", "a + b + c > 2", "a > b", "e == 1"])
def test_a_total_is_merged_only_where_nothing_else_uses_its_parts(formula, given):
    laws = {"a": [1, 2, 2, 5], "b": [0, 1, 3], "c": [-1, 2], "d": [1, 2, 4]}
    model = Model(variables=laws | {"e": "Bernoulli(0.75 if a + b + c > 3 else 0.25)"})
    weights = Counter()
    for *faces, e in product(*laws.values(), (0, 1)):
        world = dict(zip(laws, map(Fraction, faces), strict=True)) | {"e": e}
        if eval(given, {}, world):
            weights[eval(formula, {}, world)] += 3 if (sum(faces[:3]) > 3) == e else 1
    mean = Fraction(sum(x * w for x, w in weights.items()), weights.total())
    above = Fraction(sum(w for x, w in weights.items() if x > 2), weights.total())
    assert model.query(f"mean({formula} | {given})") == mean
    assert model.query(f"P({formula} > 2 | {given})") == above


def test_which_of_two_long_counts_is_larger():
    model = Model(variables={"a": "Binomial(300, 1/2)", "b": "Binomial(300, 1/2)"})
    assert model.query("P(a > b)") == (1 - Fraction(comb(600, 300), 4**300)) / 2
    assert model.query("P(100 < a <= 160)") * 2**300 == sum(comb(300, k) for k in range(101, 161))


def test_an_unknown_mean_and_spread():
    draws = [9, 12, 13, 11, 8, 14]

    def weight(s):
        """The draws are jointly normal once the spread is known."""
        spread = [[25 + (s * s if i == j else 0) for i in range(6)] for j in range(6)]
        return stats.multivariate_normal.pdf(draws, [10] * 6, spread)

    def centre(s):
        return (10 / 25 + sum(draws) / s**2) / (1 / 25 + 6 / s**2)

    def above(s):
        return stats.norm.sf(12, centre(s), (s * s + 1 / (1 / 25 + 6 / s**2)) ** 0.5)

    def average(f):
        areas = (
            integrate.quad(g, 0.5, 6, epsabs=0)[0] for g in (lambda s: f(s) * weight(s), weight)
        )
        return next(areas) / next(areas)

    variables = {"m": "Normal(10, sd=5)", "s": "Uniform(0.5, 6)", "x": "Normal(m, sd=s)"}
    after = Model(variables=variables).update({"x": draws})
    found = [float(after.query(text)) for text in ("mean(m)", "mean(s)", "P(next x > 12)")]
    assert found == pytest.approx([average(centre), average(float), average(above)], rel=1e-6)


def test_a_long_chain_has_its_key_and_a_short_working():
    random = Random(1)
    stays = [Fraction(random.randint(80, 99), 100) for _ in range(39)]
    links = {f"x{i + 1}": f"Bernoulli({p} if x{i} else 1 - {p})" for i, p in enumerate(stays)}
    model = {"variables": {"x0": "Bernoulli(0.5)"} | links}
    (part,) = build(
        {"id": "q", "model": model, "parts": [{"ask": "?", "answer": "P(x0 | x39)"}]}
    ).parts
    assert part.key.value == (1 + prod(2 * p - 1 for p in stays)) / 2
    assert len(part.working.steps()) < 20


@pytest.mark.parametrize(
    ("density", "ends", "law"),
    [
        ("x * (1 - x)^3", (0, 1), stats.beta(2, 4)),
        ("x^-0.5 * (1 - x)^-0.7", (0, 1), stats.beta(0.5, 0.3)),
        ("1 / (1 + x^2)", ("-inf", "inf"), stats.cauchy()),
        ("exp(-abs(x - 2))", ("-inf", "inf"), stats.laplace(2)),
        ("x^-1.2", (1, "inf"), stats.pareto(0.2)),
    ],
)
def test_a_draw_from_a_formula_is_its_quantile(density, ends, law):
    variables = {"x": {"density": density, "from": ends[0], "to": ends[1]}}
    shaped = law_of(Model(variables=variables)._scope.model.definitions["x"])
    levels = [0, 1e-12, *(k / 97 for k in range(1, 97)), 1 - 1e-12]
    assert law.cdf([*map(shaped.drawn_at, levels)]) == pytest.approx(levels, abs=1e-4)


def test_a_draw_from_a_density_that_slides_is_moved():
    error = {"density": "exp(-abs(x - m))", "from": "-inf", "to": "inf"}
    model = Model(variables={"m": "Uniform(99, 101)", "x": error})._scope.model
    cases = model.random_cases(Feature("mean", "x"), Random(1)).cases
    assert sum(next(cases)[1] for _ in range(400)) / 400 == pytest.approx(100, abs=0.4)


def test_too_much_work_is_refused_and_spoils_no_later_query():
    model = Model(variables=dict.fromkeys("abcd", "Poisson(400)"))
    with pytest.raises(TutorError, match=f"limit of {MAX_EFFORT:,}.*; use fewer"):
        model.query("P(a * b > c * d)")
    assert model.query("mean(a + b)") == 800


def test_the_parts_of_a_question_share_one_limit():
    model = {"variables": {"a": "Binomial(60, 0.3)", "b": "Binomial(60, 0.4)"}}
    parts = [{"ask": "?", "answer": f"P(a > b + {k})"} for k in range(30)]
    one = build({"id": "q", "model": model, "parts": parts[:1]}).effort
    assert build({"id": "q", "model": model, "parts": parts[:1]}).effort == one  # no cache helps
    with pytest.raises(TutorError, match="units of work; use fewer variables"):
        build({"id": "q", "model": model, "parts": parts}, most_effort=3 * one)


@pytest.mark.parametrize(
    "variables",
    [
        {"k": DIE, "y": {"when": {f"k = {i}": i for i in range(1000)} | {"else": 0}}},
        {"x0": DIE} | {f"x{i + 1}": f"x{i}" + " * 2 / 3" * 70 for i in range(20)},
        {"x0": DIE} | {f"x{i + 1}": f"x{i} * x{i}" for i in range(50)},
    ],
)
def test_a_variable_that_is_too_deep_or_too_long_is_refused(variables):
    with pytest.raises(TutorError, match=r"variables\.(y|x1|x14): .*over 100 cases or operations"):
        Model(variables=variables)
