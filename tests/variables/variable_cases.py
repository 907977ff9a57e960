"""Models of variables, each with queries and what scipy or a closed form says they come to."""

from fractions import Fraction as F
from itertools import product
from math import comb, exp, log, pi, sqrt

import yaml
from scipy import integrate, optimize, stats

from tutor.bank.building.questions import build


def question(variables, *answers, data="{}", **more):
    """`variables`, `data` and the model's other keys are YAML."""

    def read(text):
        return yaml.load(text, yaml.BaseLoader)

    model = {"variables": read(variables), **{key: read(text) for key, text in more.items()}}
    parts = [{"ask": "?", "answer": answer} for answer in answers]
    return build({"id": "q", "model": model, "data": read(data), "parts": parts})


def area(f, low, high, points=None):
    return integrate.quad(f, low, high, points=points, epsabs=0, epsrel=1e-12, limit=500)[0]


def shortest(law, level):
    def tilt(below):
        return law.logpdf(law.ppf(below)) - law.logpdf(law.ppf(below + level))

    below = optimize.brentq(tilt, 1e-9, 1 - level - 1e-9, xtol=1e-15)
    return law.ppf(below), law.ppf(below + level)


def share(event, given, *ranges):
    kept = [x for x in product(*ranges) if given(*x)]
    return F(sum(bool(event(*x)) for x in kept), len(kept))


def always(*_):
    return True


DIE = range(1, 7)
beta, gamma, norm, binom, poisson = stats.beta, stats.gamma, stats.norm, stats.binom, stats.poisson
ALICE = exp(sum(poisson.logpmf([12, 10, 4], 10) - poisson.logpmf([12, 10, 4], 15))) / 10
SPIKE = binom.pmf(140, 250, 0.5) / (binom.pmf(140, 250, 0.5) + 1 / 251)
MIXED = [w * stats.betabinom.pmf(3, 10, a, b) for w, a, b in [(0.7, 10, 20), (0.3, 20, 10)]]


def mixed(f):
    return (MIXED[0] * f(beta(13, 27)) + MIXED[1] * f(beta(23, 17))) / sum(MIXED)


def cauchy(t):
    return norm.pdf(t, 0, 5) / (1 + (3 - t) ** 2) / (1 + (4.5 - t) ** 2)


def jeffreys_cut(t):
    return 0.1 + 0.8 * t


def noisy(k):
    return sum(binom.pmf(j, k, 0.95) * binom.pmf(12 - j, 35 - k, 0.4) for j in range(13))


CASES = {
    "beta-binomial": (
        "rate: Beta(5, 5)\ncured: Binomial(10, rate)\npatient: Bernoulli(rate)",
        "D: {cured: 6}",
        {
            "P(patient | D)": F(11, 20),
            "P(not patient | D)": F(9, 20),
            "P(rate > 0.5 | D)": beta.sf(0.5, 11, 9),
            "P(0.4 < rate < 0.6 | D)": beta.cdf(0.6, 11, 9) - beta.cdf(0.4, 11, 9),
            "P(abs(rate - 0.5) < 0.001 | D)": beta.cdf(0.501, 11, 9) - beta.cdf(0.499, 11, 9),
            "P(rate / (1 - rate) > 2 | D)": beta.sf(2 / 3, 11, 9),
            "P(D)": stats.betabinom.pmf(6, 10, 5, 5),
            "P(next cured = 7 | D)": stats.betabinom.pmf(7, 10, 11, 9),
            "P(next cured >= 8 | D)": stats.betabinom.sf(7, 10, 11, 9),
            "P(patient, next patient | D)": F(11 * 12, 20 * 21),
            "P(patient or next patient | D)": 1 - F(9 * 10, 20 * 21),
            "mean(next cured | D)": F(11, 2),
            "var(next cured | D)": stats.betabinom.var(10, 11, 9),
            "mode(next cured | D)": F(6),
            "mode(rate | D)": F(10, 18),
            "sd(rate | D)": beta.std(11, 9),
            "median(rate | D)": beta.median(11, 9),
            "interval(rate, 90% | D)": beta.interval(0.9, 11, 9),
            "hpd(rate, 90% | D)": shortest(beta(11, 9), 0.9),
            "density(rate = 0.5 | D)": beta.pdf(0.5, 11, 9),
            "mean(rate / (1 - rate) | D)": 11 / 8,
            "BF(rate > 0.5 | D)": beta.sf(0.5, 11, 9) / beta.cdf(0.5, 11, 9),
            "O(rate > 0.5 | D)": beta.sf(0.5, 11, 9) / beta.cdf(0.5, 11, 9),
            "P(cured = 6 | rate = 0.3)": binom.pmf(6, 10, 0.3),
        },
    ),
    "very narrow": (
        "p: Beta(0.5, 0.5)\nk: Binomial(90000, p)\nx: Bernoulli(p)",
        "D: {k: 45210}",
        {
            "P(x | D)": F(90421, 180002),
            "P(p < 0.5 | D)": beta.cdf(0.5, 45210.5, 44790.5),
            "interval(p, 95% | D)": beta.interval(0.95, 45210.5, 44790.5),
            "hpd(p, 95% | D)": shortest(beta(45210.5, 44790.5), 0.95),
            "P(p < 0.01)": beta.cdf(0.01, 0.5, 0.5),
            "mode(p | not x)": F(0),
        },
    ),
    "narrow, and not conjugate": (
        "p: {density: 1 / sqrt(p * (1 - p)), from: 0, to: 1}\nk: Binomial(50000, p)"
        "\nx: Bernoulli(0.1 + 0.8 * p)",
        "D: {k: 18500}",
        {
            "mean(p | D)": 18500.5 / 50001,
            "sd(p | D)": beta.std(18500.5, 31500.5),
            "P(p > 0.372 | D)": beta.sf(0.372, 18500.5, 31500.5),
            "quantile(p, 1% | D)": beta.ppf(0.01, 18500.5, 31500.5),
            "P(p > 0.999)": beta.sf(0.999, 0.5, 0.5),
            "mean(p | x)": beta.expect(lambda t: t * jeffreys_cut(t), (0.5, 0.5)) / 0.5,
        },
    ),
    "gamma-Poisson": (
        "rate: Gamma(10, scale=0.5)\ncalls: Poisson(rate)\nweek: Poisson(7 * rate)",
        "D: {calls: [6, 2, 2, 1]}\nS: {calls: {n: 4, total: 11}}\nW: {week: 30}",
        {
            "mean(rate | D)": F(21, 6),
            "mean(rate | S)": F(21, 6),
            "mean(rate | D, S, W)": F(62, 17),
            "P(next calls = 0 | D)": F(6, 7) ** 21,
            "P(next calls > 12 | D)": stats.nbinom.sf(12, 21, 6 / 7),
            "P(next calls >= 2 | D)": stats.nbinom.sf(1, 21, 6 / 7),
            "P(20 <= week <= 35 | D)": sum(stats.nbinom.pmf(range(20, 36), 21, 6 / 13)),
            "median(week | D)": F(int(stats.nbinom.median(21, 6 / 13))),
            "sd(week | D)": stats.nbinom.std(21, 6 / 13),
            "interval(rate, 95% | D)": gamma.interval(0.95, 21, scale=1 / 6),
            "mean(1 / rate | D)": 6 / 20,
            "P(D)": area(lambda t: gamma.pdf(t, 10, scale=0.5) * exp(-4 * t) * t**11, 0, 60)
            / (720 * 4),
        },
    ),
    "gamma-exponential": (
        "rate: Exponential(mean=2)\nwait: Exponential(rate=rate)",
        "D: {wait: [1.5, 2, 0.5]}\nS: {wait: {n: 3, mean: 4/3}}",
        {
            "mean(rate | D)": F(8, 9),
            "mode(rate | S)": F(2, 3),
            "P(next wait > 3 | D)": F(9, 15) ** 4,
            "mean(next wait | D)": F(3, 2),
            "median(next wait | D)": 4.5 * (2**0.25 - 1),
            "P(rate < 1)": 1 - exp(-0.5),
            "mean(rate | wait > 2)": 1 / 2.5,
        },
    ),
    "beta-geometric": (
        "p: Uniform(0, 1)\ntries: Geometric(p)",
        "D: {tries: [3, 5]}",
        {
            "mean(p | D)": F(3, 10),
            "P(next tries > 2 | D)": F(7 * 8, 10 * 11),
            "mean(next tries | D)": F(9, 2),
            "P(tries = 2)": F(1, 6),
        },
    ),
    "normal-normal": (
        "career: Normal(75, sd=6)\nseason: Normal(career, sd=4)\nrival: Normal(80, var=9)",
        "D: {season: [85]}\nS: {season: {n: 9, mean: 70}}",
        {
            "mean(career | D)": F(1065, 13),
            "var(career | D)": F(144, 13),
            "mean(career | S, D)": (F(75, 36) + F(715, 16)) / (F(1, 36) + F(10, 16)),
            "sd(next season | D)": sqrt(144 / 13 + 16),
            "P(next season > 90 | D)": norm.sf(90, 1065 / 13, sqrt(144 / 13 + 16)),
            "P(career > rival | D)": norm.sf(0, 1065 / 13 - 80, sqrt(144 / 13 + 9)),
            "interval(career - rival, 95% | D)": norm.interval(0.95, 25 / 13, sqrt(144 / 13 + 9)),
            "hpd(career, 80% | D)": norm.interval(0.8, 1065 / 13, sqrt(144 / 13)),
            "P(career < 20 | D)": norm.cdf(20, 1065 / 13, sqrt(144 / 13)),
            "mean(career | season > 85)": 75
            + 36 / sqrt(52) * norm.pdf(z := 10 / sqrt(52)) / norm.sf(z),
        },
    ),
    "a polynomial density": (
        "theta: {density: theta, from: 0, to: 1}\n"
        "first: Bernoulli(theta)\nsecond: Bernoulli(theta)",
        "{}",
        {
            "P(first)": F(2, 3),
            "P(second | first)": F(3, 4),
            "P(theta < 0.5 | first, not second)": F(5, 16),
            "density(theta = 0.5 | first, not second)": 1.5,
            "var(theta | first)": F(3, 80),
            "median(theta | first)": 0.5 ** (1 / 3),
            "mode(theta | first)": F(1),
        },
    ),
    "a tent": (
        "t: {density: 'min(t, 1 - t)', from: 0, to: 1}\nx: Bernoulli(t)",
        "{}",
        {"P(t < 0.25)": F(1, 8), "mean(t | x)": F(7, 12), "mode(t)": 0.5},
    ),
    "late by a uniform amount": (
        "theta: Uniform(0, 1)\nlate: Uniform(0, theta)",
        "D: {late: [0.1, 0.25]}",
        {
            "mean(theta | late = 0.25)": 0.75 / log(4),
            "P(theta < 0.5 | D)": 2 / 3,
            "mode(theta | D)": 0.25,
            "P(next late > 0.5 | D)": area(lambda t: (1 - 0.5 / t) / t**2 / 3, 0.5, 1),
            "P(late < 0.5)": 0.5 + log(2) / 2,
            "median(late)": optimize.brentq(lambda x: x - x * log(x) - 0.5, 0.01, 1, xtol=1e-15),
        },
    ),
    "an improper prior": (
        "rate: {density: 1 / rate, from: 0, to: inf}\ncount: Poisson(rate)",
        "D: {count: [3, 4]}",
        {"mean(rate | D)": 3.5, "P(rate > 4 | D)": gamma.sf(4, 7, scale=0.5)},
    ),
    "Cauchy data": (
        "t: Normal(0, sd=5)\nx: {density: 1 / (1 + (x - t)^2), from: -inf, to: inf}",
        "D: {x: [3, 4.5]}",
        {
            "mean(t | D)": area(lambda t: t * cauchy(t), -60, 60) / area(cauchy, -60, 60),
            "P(x < 0 | t = 1)": 0.25,
            "density(x = 1 | t = 1)": 1 / pi,
        },
    ),
    "a centre at zero": (
        "x: {density: exp(-abs(x)^3), from: -inf, to: inf}",
        "{}",
        {"mean(x)": F(0), "median(x)": F(0)},
    ),
    "Poisson data on two hypotheses": (
        "who: {Alice: 1/11, Bob: rest}\ntickets: Poisson(10 if who = Alice else 15)",
        "D: {tickets: [12, 10, 4]}\nS: {tickets: {n: 3, total: 26}}",
        {
            "O(who = Alice | D)": ALICE,
            "P(Alice | S)": ALICE / (1 + ALICE),
            "BF(Alice vs Bob | D)": 10 * ALICE,
            "mean(next tickets | D)": (10 * ALICE + 15) / (1 + ALICE),
            "P(next tickets > 14 | D)": (ALICE * poisson.sf(14, 10) + poisson.sf(14, 15))
            / (1 + ALICE),
        },
    ),
    "normal data on three hypotheses": (
        "mu: [1, 2, 4]\nx: Normal(mu, sd=0.1 * mu + 1)",
        "{}",
        {
            "P(mu = 2 | x = 2.5)": norm.pdf(2.5, 2, 1.2)
            / sum(norm.pdf(2.5, [1, 2, 4], [1.1, 1.2, 1.4])),
            "mode(mu | x = 2.5)": F(2),
        },
    ),
    "a point null": (
        "coin: [fair, bent]\np: {when: {coin = fair: 0.5, else: 'Uniform(0, 1)'}}"
        "\nheads: Binomial(250, p)",
        "D: {heads: 140}",
        {
            "P(fair | D)": SPIKE,
            "BF(fair | D)": SPIKE / (1 - SPIKE),
            "mean(p | D)": SPIKE / 2 + (1 - SPIKE) * 141 / 252,
            "P(p > 0.5 | D)": (1 - SPIKE) * beta.sf(0.5, 141, 111),
            "mode(p | D, bent)": F(140, 250),
        },
    ),
    "a mixture of betas": (
        "kind: {low: 0.7, high: rest}\np: Beta(10, 20) if kind = low else Beta(20, 10)"
        "\nk: Binomial(10, p)",
        "D: {k: 3}",
        {
            "P(low | D)": MIXED[0] / sum(MIXED),
            "mean(p | D)": mixed(lambda law: law.mean()),
            "var(p | D)": mixed(lambda law: law.moment(2)) - mixed(lambda law: law.mean()) ** 2,
            "median(p | D)": optimize.brentq(
                lambda x: mixed(lambda law: law.cdf(x)) - 0.5, 0, 1, xtol=1e-15
            ),
            "density(p = 0.4 | D)": mixed(lambda law: law.pdf(0.4)),
        },
    ),
    "two unknowns": (
        "north: Beta(1, 1)\nsouth: Beta(1, 1)\na: Binomial(100, north)\nb: Binomial(50, south)",
        "D: {a: 57, b: 30}",
        {
            "P(north < south | D)": beta.expect(lambda t: beta.sf(t, 31, 21), (58, 44), epsabs=0),
            "P(south - north > 0.1 | D)": area(
                lambda t: beta.pdf(t, 58, 44) * beta.sf(t + 0.1, 31, 21), 0, 0.9
            ),
            "mean(south - north | D)": F(31, 52) - F(58, 102),
            "sd(south - north | D)": sqrt(beta.var(58, 44) + beta.var(31, 21)),
            "mean(south / north | D)": 31 / 52 * 101 / 57,
        },
    ),
    "two counts": (
        "a: Gamma(237, rate=20)\nb: Gamma(125, rate=14)\nx: Poisson(a)\ny: Poisson(b)",
        "{}",
        {
            "P(y < x)": sum(
                stats.nbinom.pmf(k, 237, 20 / 21) * stats.nbinom.cdf(k - 1, 125, 14 / 15)
                for k in range(200)
            )
        },
    ),
    "a meeting": (
        "x: Uniform(0, 1)\ny: Uniform(0, 1)\ntotal: x + y",
        "{}",
        {
            "P(abs(x - y) < 0.25)": 7 / 16,
            "P(x^2 + y^2 < 1)": pi / 4,
            "mean(x | total = 1.5)": 0.75,
            "mean(max(x, y))": 2 / 3,
            "density(total = 0.5)": 0.5,
        },
    ),
    "an unknown mean and spread": (
        "mu: Uniform(-50, 50)\ns: {density: 1 / s, from: 0.001, to: 1000}\nx: Normal(mu, sd=s)",
        "D: {x: [1, 2, 3, 4, 5, 1, 2, 3, 4, 5]}",
        {"P(mu > 4 | D)": stats.t.sf(1 / sqrt(20 / 9 / 10), 9)},
    ),
    "dice": (
        "first: {from: 1, to: 6}\nsecond: {from: 1, to: 6}\ntotal: first + second",
        "{}",
        {
            "P(first = 6 or second = 6 | total >= 10)": F(5, 6),
            "P(total = 8 | first = 6)": F(1, 6),
            "P(first = 6 or second = 6)": F(11, 36),
            "P(first > second)": F(15, 36),
            "P(total > 4, first < 3)": share(lambda a, b: a + b > 4 and a < 3, always, DIE, DIE),
            "mean(first | total = 10)": F(5),
            "var(total)": F(35, 6),
            "mode(total)": F(7),
            "median(max(first, second))": F(5),
        },
    ),
    "ten dice": (
        "".join(f"d{i}: {{from: 1, to: 6}}\n" for i in range(10))
        + "total: "
        + " + ".join(f"d{i}" for i in range(10)),
        "{}",
        {
            "P(total = 35)": F(
                sum((-1) ** k * comb(10, k) * comb(34 - 6 * k, 9) for k in range(5)), 6**10
            ),
            "P(d0 = 6 or d1 = 6 or d2 = 6 or d3 = 6)": 1 - F(5, 6) ** 4,
        },
    ),
    "cards": (
        "first: {ace: 4/52, other: rest}\n"
        "second: {ace: 3/51 if first = ace else 4/51, other: rest}",
        "{}",
        {
            "P(second = ace)": F(1, 13),
            "P(first = ace | second = ace)": F(3, 51),
            "P(first = ace, second = ace | first = ace or second = ace)": F(1, 33),
        },
    ),
    "wet grass": (
        """
        cloudy: Bernoulli(0.5)
        sprinkler: Bernoulli(0.1 if cloudy else 0.5)
        rain: Bernoulli(0.8 if cloudy else 0.2)
        wet:
          when:
            sprinkler and rain: Bernoulli(0.99)
            sprinkler or rain: Bernoulli(0.9)
            else: Bernoulli(0)
        """,
        "{}",
        {
            "P(wet)": F("0.6471"),
            "P(sprinkler | wet)": F(2781, 6471),
            "P(sprinkler | wet, rain)": F(891, 4581),
        },
    ),
    "a sum of two binomials": (
        "k: {from: 0, to: 35}\nsure: Binomial(k, 0.95)\nlucky: Binomial(35 - k, 0.4)"
        "\nright: sure + lucky",
        "D: {right: 12}",
        {
            "P(k = 0 | D)": noisy(0) / sum(map(noisy, range(36))),
            "mean(k | D)": sum(k * noisy(k) for k in range(36)) / sum(map(noisy, range(36))),
        },
    ),
    "which die": (
        "sides: [4, 6, 8, 12, 20]\nroll: {from: 1, to: sides}",
        "D: {roll: [3, 7, 5]}",
        {
            "P(sides = 8 | D)": F(1, 8**3) / sum(F(1, n**3) for n in (8, 12, 20)),
            "P(next roll > 8 | D)": sum(F(n - 8, n**4) for n in (12, 20))
            / sum(F(1, n**3) for n in (8, 12, 20)),
            "mean(roll)": F(11, 2),
        },
    ),
    "six tosses": (
        "".join(f"h{i}: Bernoulli(1/2)\n" for i in range(6)) + "n: h0 + h1 + h2 + h3 + h4 + h5",
        "{}",
        {"P(h0 | n >= 4)": share(lambda *x: x[0], lambda *x: sum(x) >= 4, *[(0, 1)] * 6)},
    ),
    "a thinned count": (
        "n: Poisson(10)\nseen: Binomial(n, 0.1)",
        "{}",
        {"mean(n | seen = 40)": 49.0, "P(seen = 2)": poisson.pmf(2, 1)},
    ),
}
