"""Problems on variables and events, each solved as a student would. Nothing here uses the tutor."""

from collections.abc import Callable, Sequence
from math import comb, exp, sqrt
from random import Random
from typing import Any, NamedTuple

from scipy.special import betainc, betaincinv, gammaincc, gammaincinv, ndtr, ndtri

Answer = float | tuple[Any, ...]  # a number, or a pattern and its numbers


class Student(NamedTuple):
    write: Callable[[float], float] = float  # how each step is rounded
    method: str = ""  # a mistake's id, or a plain slip
    style: int = 0  # among right ways of working

    def unless(self, right: Any, **wrong: Any) -> Any:
        return wrong.get(self.method.replace("-", "_"), right)


class Problem(NamedTuple):
    model: dict[str, Any]
    data: dict[str, Any]
    queries: Sequence[str]
    solve: Callable[[Student], list[Answer]]
    methods: list[str]
    slips: list[str]  # made once, with right work after them
    may_skip: int = 0  # so many first parts may be left blank, which hides the slip


def beta_binomial(random: Random) -> Problem:
    a0, b0 = random.choice([1, 2, 3, 5, 8, 20]), random.choice([2, 4, 6, 10, 30])
    n = random.choice([8, 12, 20, 50, 200])
    y = random.randint(2, n - 2)
    cut = round(betaincinv(a0 + y, b0 + n - y, random.uniform(0.1, 0.9)), 2)

    def solve(s: Student) -> list[Answer]:
        a, b = s.unless(
            (a0 + y, b0 + n - y),
            trials_for_failures=(a0 + y, b0 + n),
            data_alone=(y, n - y),
            flat_prior=(1 + y, 1 + n - y),
            prior=(a0, b0),
            exponents_for_parameters=(a0 + y - 1, b0 + n - y - 1),
            counts_exchanged=(a0 + n - y, b0 + y),
            miscount=(a0 + y + 2, b0 + n - y - 2),
        )
        mean = s.unless(a / (a + b), mode_for_mean=(a - 1) / (a + b - 2), sample_proportion=y / n)
        variance = s.write(a * b / ((a + b) ** 2 * (a + b + 1)))
        return [
            ("Beta({}, {})", a, b),
            mean,
            s.unless(sqrt(variance), variance_for_sd=variance),
            1 - s.write(betainc(a, b, cut)),
            ("{} to {}", betaincinv(a, b, 0.05), betaincinv(a, b, 0.95)),
            30 * s.write(mean),
        ]

    variables = {"p": f"Beta({a0}, {b0})", "y": f"Binomial({n}, p)", "more": "Binomial(30, p)"}
    queries = ["distribution(p | D)", "mean(p | D)", "sd(p | D)", f"P(p > {cut} | D)"]
    queries += ["interval(p, 90% | D)", "mean(more | D)"]
    updates = ["trials-for-failures", "data-alone", "flat-prior", "exponents-for-parameters"]
    updates += ["counts-exchanged"]
    methods = [*updates, "prior", "mode-for-mean", "sample-proportion", "variance-for-sd"]
    slips = [*updates, "miscount", "mode-for-mean"]
    return Problem(
        {"variables": variables}, {"D": {"y": str(y)}}, queries, solve, methods, slips, 1
    )


def gamma_poisson(random: Random) -> Problem:
    shape0, scale = random.choice([2, 3, 5, 10]), random.choice([0.25, 0.5, 2, 4])
    n = random.choice([3, 5, 8, 20])
    total = max(2, round(n * random.uniform(0.5, 4)))
    cut = round(gammaincinv(shape0 + total, random.uniform(0.1, 0.9)) / (1 / scale + n), 1)

    def solve(s: Student) -> list[Answer]:
        shape, rate = s.unless(
            (shape0 + total, 1 / scale + n),
            scale_for_rate=(shape0 + total, scale + n),
            counts_exchanged=(shape0 + n, 1 / scale + total),
            data_alone=(total, n),
            prior=(shape0, 1 / scale),
            miscount=(shape0 + total + 3, 1 / scale + n),
        )
        mean = s.unless(shape / rate, mode_for_mean=(shape - 1) / rate)
        none = s.unless(s.write(rate / (rate + 1)) ** shape, best_hypothesis=exp(-mean))
        return [("Gamma({}, rate={})", shape, rate), mean, gammaincc(shape, cut * rate), none]

    variables = {"r": f"Gamma({shape0}, scale={scale})", "k": "Poisson(r)"}
    data = {"D": {"k": {"n": str(n), "total": str(total)}}}
    queries = ["distribution(r | D)", "mean(r | D)", f"P(r > {cut} | D)", "P(next k = 0 | D)"]
    updates = ["scale-for-rate", "counts-exchanged", "data-alone"]
    methods = [*updates, "prior", "mode-for-mean", "best-hypothesis"]
    return Problem(
        {"variables": variables}, data, queries, solve, methods, [*updates, "miscount"], 1
    )


def normal_normal(centres: Sequence[int], random: Random) -> Problem:
    m0, sd0, sd = random.choice(centres), random.choice([2, 3, 6, 15]), random.choice([3, 4, 7, 12])
    n = random.choice([1, 3, 5, 9, 25])
    seen = round(m0 + random.choice([-1, 1]) * random.uniform(0.3, 2) * sd0, 1)
    precision = 1 / sd0**2 + n / sd**2
    centre = (m0 / sd0**2 + n * seen / sd**2) / precision
    cut = round(centre + random.uniform(-3, 3) / sqrt(precision), 1)
    far = round(centre + random.uniform(-2.5, 2.5) * sd)

    def solve(s: Student) -> list[Answer]:
        w = s.write
        before, gain = s.unless(
            (w(1 / sd0**2), w(n / sd**2)),
            sd_for_variance=(1 / sd0, n / sd),
            sd_for_standard_error=(1 / sd0**2, 1 / sd**2),
            data_alone=(0, n / sd**2),
            prior=(1 / sd0**2, 0),
            miscount=(1 / sd0**2, (n + 2) / sd**2),
        )
        variance = w(1 / (before + gain))
        mean = [
            (w(before * m0) + w(gain * seen)) / (before + gain),
            variance * (w(m0 / sd0**2) + w(n * seen / sd**2)),
            m0 + w(gain / (before + gain)) * (seen - m0),
        ][s.style % 3]
        exchanged = (gain * m0 + before * seen) / (before + gain)
        mean = s.unless(mean, plain_average=(m0 + seen) / 2, weights_exchanged=exchanged)
        variance = s.unless(variance, precision_for_variance=before + gain)
        spread = s.unless(w(sqrt(variance)), variance_for_sd=variance)
        wider = s.unless(w(sqrt(variance + sd**2)), posterior_for_predictive=spread)
        is_by_table = w is not float or s.style > 2

        def above(x: float, scale: float) -> float:
            z = (x - w(mean)) / scale
            area = 1 - round(ndtr(round(z, 2)), 4)
            return area if is_by_table and 0 < area < 1 else ndtr(-z)

        z = (2 if s.style > 3 else 1.96) if is_by_table else ndtri(0.975)
        interval = "{} to {}", w(mean) - z * spread, w(mean) + z * spread
        return [mean, variance, spread, above(cut, spread), interval, above(far, wider)]

    variables = {"m": f"Normal({m0}, sd={sd0})", "x": f"Normal(m, sd={sd})"}
    data = {"D": {"x": {"n": str(n), "mean": str(seen)}}}
    queries = ["mean(m | D)", "var(m | D)", "sd(m | D)", f"P(m > {cut} | D)"]
    queries += ["interval(m, 95% | D)", f"P(next x > {far} | D)"]
    slips = ["sd-for-variance", "sd-for-standard-error", "data-alone", "plain-average"]
    slips += ["weights-exchanged", "precision-for-variance", "variance-for-sd"]
    methods = [*slips, "prior", "posterior-for-predictive"]
    return Problem({"variables": variables}, data, queries, solve, methods, [*slips, "miscount"])


def mixture(random: Random) -> Problem:
    weight, n = random.choice([0.2, 0.5, 0.7, 0.9]), random.choice([4, 6, 10])
    y, laws = random.randint(1, n - 1), [(2, random.choice([4, 8])), (random.choice([5, 9]), 3)]

    def predicted(a: int, b: int) -> float:
        return comb(a + y - 1, y) * comb(b + n - y - 1, n - y) / comb(a + b + n - 1, n)

    def solve(s: Student) -> list[Answer]:
        w = s.write
        ours, theirs = (
            w(p * w(predicted(*law))) for p, law in zip((weight, 1 - weight), laws, strict=True)
        )
        low = s.unless(ours / (ours + theirs), joint=ours, miscount=ours / (ours + 2 * theirs))
        means = [w((a + y) / (a + b + n)) for a, b in laws]
        kept = s.unless(w(low), prior_weights=weight)
        return [low, w(kept * means[0]) + w((1 - kept) * means[1])]

    variables = {
        "kind": {"low": str(weight), "high": "rest"},
        "p": f"Beta{laws[0]} if kind = low else Beta{laws[1]}",
        "y": f"Binomial({n}, p)",
    }
    queries = ["P(low | D)", "mean(p | D)"]
    data = {"D": {"y": str(y)}}
    return Problem(
        {"variables": variables}, data, queries, solve, ["prior-weights"], ["joint", "miscount"]
    )


def network(random: Random) -> Problem:
    a, b = random.choice([0.02, 0.1, 0.3]), random.choice([0.05, 0.15, 0.4])
    both, first, second, none = 0.95, random.choice([0.7, 0.9]), random.choice([0.3, 0.6]), 0.04

    def solve(s: Student) -> list[Answer]:
        w = s.write
        hit, alarm = w(b * both + (1 - b) * first), w(b * second + (1 - b) * none)
        total = s.unless(w(a * hit) + w((1 - a) * alarm), miscount=a * hit + alarm * 1.3 * (1 - a))
        posterior = w(a * hit) / w(total)
        posterior = s.unless(posterior, inverse=hit, base_rate_neglect=hit / (hit + alarm))
        away = w(a * both) / (w(a * both) + w((1 - a) * second))
        return [total, posterior, s.unless(away, no_explaining_away=posterior)]

    cases = {"a and b": both, "a": first, "b": second, "else": none}
    variables = {"a": f"Bernoulli({a})", "b": f"Bernoulli({b})"}
    effect = {"when": {case: f"Bernoulli({p})" for case, p in cases.items()}}
    queries = ["P(c)", "P(a | c)", "P(a | c, b)"]
    methods = ["inverse", "base-rate-neglect", "no-explaining-away"]
    return Problem(
        {"variables": variables | {"c": effect}}, {}, queries, solve, methods, ["miscount"]
    )


def events(random: Random) -> Problem:
    a, b = random.choice([0.2, 0.35, 0.4, 0.55]), random.choice([0.15, 0.25, 0.3, 0.42])
    share = random.choice([0.1, 0.25, 0.6, 0.8])
    share = share if a * share < b else 0.2

    def solve(s: Student) -> list[Answer]:
        both = s.unless(a * share, independence_assumed=a * b, miscount=b * share)
        either = s.unless(a + b - s.write(both), overlap_twice=a + b, disjointness_assumed=a + b)
        return [both, either, 1 - s.write(either), s.unless(s.write(both) / b, inverse=share)]

    facts = [f"P(A) = {a}", f"P(B) = {b}", f"P(B | A) = {share}"]
    queries = ["P(A and B)", "P(A or B)", "P(not A and not B)", "P(A | B)"]
    methods = ["independence-assumed", "disjointness-assumed", "inverse"]
    slips = ["independence-assumed", "overlap-twice", "miscount"]
    return Problem({"events": ["A", "B"], "facts": facts}, {}, queries, solve, methods, slips)


KINDS: dict[str, Callable[[Random], Problem]] = {
    "Beta": beta_binomial,
    "Gamma": gamma_poisson,
    "Normal": lambda random: normal_normal([20, 75, 100, 500], random),
    "Normal near or below 0": lambda random: normal_normal([0, 1, -3, -20], random),
    "Mixture": mixture,
    "Network": network,
    "Events": events,
}
