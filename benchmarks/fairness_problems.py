"""Questions of one part, so that follow-through plays no role, each with its methods."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod
from random import Random
from typing import Any

import fairness_methods as m
from fairness_commands import Numbers, Question
from fairness_methods import ONE, Column, Results, Rounding, Update

PRIORS = [
    *(0.001, 0.002, 0.004, 0.005, 0.008, 0.01, 0.02, 0.03, 0.05, 0.08),
    *(0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.55, 0.6, 0.7, 0.85),
]
HITS = [0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.88, 0.9, 0.92, 0.95, 0.97, 0.98, 0.99]
SLIPS = [0.01, 0.02, 0.03, 0.04, 0.05, 0.07, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4]
RATES = [n / 20 for n in range(1, 20)]


@dataclass(frozen=True)
class Problem:
    kind: str
    question: Question
    right: Callable[[Numbers, Rounding], Results]
    wrong: Callable[[Numbers], Results]

    @property
    def query(self) -> str:
        return self.question.parts[0]["answer"]

    @property
    def is_probability(self) -> bool:
        return self.query.startswith("P(")

    def key(self, v: Numbers) -> Fraction:
        (key,) = set(self.right(v, m.exact).values())  # unrounded, all routes must agree
        return key

    def wrong_answers(self, v: Numbers) -> Results:
        """Those that a student could believe, and that do not happen to equal the key."""
        key = self.key(v)
        return {
            name: x
            for name, x in self.wrong(v).items()
            if x > 0 and x != key and (x < 1 or not self.is_probability)
        }


@dataclass(frozen=True)
class Story:
    """A model as its author writes it, and as a student reads it."""

    values: dict[str, list[str]]
    body: dict[str, Any]
    update: Callable[[Numbers], Update]


def some(random: Random, pool: Sequence[float], n: int = 4) -> list[str]:
    """One value from each of n stretches of the pool, so that every seed spans it."""
    cuts = [len(pool) * i // n for i in range(n + 1)]
    return [str(random.choice(pool[cuts[i] : cuts[i + 1]])) for i in range(n)]


def rates(v: Numbers, letter: str = "h") -> list[Fraction]:
    return [x for name, x in sorted(v.items()) if name[0] == letter]


def _seen(column: Column, data: str) -> list[Column]:
    return [column if outcome == "x" else [1 - p for p in column] for outcome in data.split(", ")]


def two(random: Random, data: str = "x", priors: Sequence[float] = PRIORS) -> Story:
    values = {"b": some(random, priors, 7), "h1": some(random, HITS), "h2": some(random, SLIPS)}
    model = {
        "prior": {"A": "b", "B": "rest"},
        "likelihood": {"x": {"A": "h1", "B": "h2"}, "y": "rest"},
    }
    return Story(
        values, {"model": model}, lambda v: Update([v["b"], 1 - v["b"]], _seen(rates(v), data))
    )


def two_tests(random: Random) -> Story:
    values = two(random).values | {"g1": some(random, HITS, 3), "g2": some(random, SLIPS, 3)}
    tests = {"one": {"x": {"A": "h1", "B": "h2"}}, "other": {"z": {"A": "g1", "B": "g2"}}}
    return Story(
        values,
        {"model": {"prior": {"A": "b", "B": "rest"}, "tests": tests}},
        lambda v: Update([v["b"], 1 - v["b"]], [rates(v), rates(v, "g")]),
    )


def several(random: Random, n: int, data: str = "x", weights: bool = False) -> Story:
    """Priors are percentages with the last as the rest, or else counts."""
    names = "ABCDE"[:n]
    pool = range(1, 10) if weights else [k / 100 for k in range(2, 95 // (n - 1))]
    given = names if weights else names[:-1]
    prior = {name: f"b{i}" for i, name in enumerate(given, 1)}
    values = {b: some(random, pool, 3) for b in prior.values()}
    values |= {f"h{i + 1}": some(random, RATES, 3) for i in range(n)}
    model = {"weights": prior} if weights else {"prior": prior | {names[-1]: "rest"}}
    likelihood = {"x": {name: f"h{i}" for i, name in enumerate(names, 1)}, "y": "rest"}

    def update(v: Numbers) -> Update:
        b = rates(v, "b")
        return Update(m.shares(b) if weights else [*b, 1 - m.add(b)], _seen(rates(v), data))

    return Story(values, {"model": model | {"likelihood": likelihood}}, update)


def tosses(random: Random, n: int, numeric: bool = False) -> Story:
    """k heads in `size` tosses of one of n coins, which may be named by their biases."""
    values = {f"b{i + 1}": some(random, range(1, 7), 2) for i in range(n)}
    stretch = 15 // n
    values |= {f"h{i + 1}": some(random, RATES[2 + i * stretch :][:stretch], 2) for i in range(n)}
    values |= {"k": some(random, range(1, 5), 3), "size": some(random, range(5, 11), 3)}
    names = "ABCDE"[:n]
    model: dict[str, Any] = {
        "weights": {name: f"b{i}" for i, name in enumerate(names, 1)},
        "likelihood": {"x": {name: f"h{i}" for i, name in enumerate(names, 1)}, "y": "rest"},
    }
    if numeric:
        values = {name: options for name, options in values.items() if name[0] != "b"}
        model = {
            "hypotheses": {"bias": [f"h{i + 1}" for i in range(n)]},
            "prior": "uniform",
            "likelihood": {"x": "bias", "y": "rest"},
        }

    def update(v: Numbers) -> Update:
        k, size, h = int(v["k"]), int(v["size"]), rates(v)
        misread: dict[str, Column] = {
            "tails left out": [p**k for p in h],
            "exponents swapped": [p ** (size - k) * (1 - p) ** k for p in h],
            "n for n - k": [p**k * (1 - p) ** size for p in h],
            "exponents left out": [p * (1 - p) for p in h],
            "one toss": h,
        }
        seen = [h] * k + [[1 - p for p in h]] * (size - k)
        return Update(m.shares(rates(v, "b") or [ONE] * n), seen, comb(size, k), misread)

    return Story(values, {"model": model, "data": {"D": {"x": "k", "y": "size - k"}}}, update)


def urns(random: Random, second: str | None) -> Story:
    """A red ball and perhaps a second ball, not put back."""
    values = {name: some(random, range(2, 10), 3) for name in ("r1", "r2", "u1", "u2")}
    held = {"red": {"A": "r1", "B": "r2"}, "blue": {"A": "u1", "B": "u2"}}

    def update(v: Numbers) -> Update:
        both = list(zip(rates(v, "r"), rates(v, "u"), strict=True))
        first = [red / (red + blue) for red, blue in both]
        if second is None:
            return Update([ONE / 2] * 2, [first], misread={"counts for shares": rates(v, "r")})
        draws = [(r, r + u) if second == "red" else (u, r + u) for r, u in both]
        gone = 1 if second == "red" else 0
        misread: dict[str, Column] = {
            "put back": m.times(first, [k / n for k, n in draws]),
            "total not reduced": m.times(first, [(k - gone) / n for k, n in draws]),
            "the wrong colour reduced": m.times(
                first, [(k - 1 + gone) / (n - 1) for k, n in draws]
            ),
        }
        return Update([ONE / 2] * 2, [first, [(k - gone) / (n - 1) for k, n in draws]], 1, misread)

    return Story(values, {"model": {"prior": ["A", "B"], "without_replacement": held}}, update)


def counts(random: Random) -> Story:
    values = {
        "tp": some(random, range(20, 190)),
        "fn": some(random, range(3, 40)),
        "fp": some(random, range(10, 160)),
        "tn": some(random, range(150, 1900)),
    }

    def update(v: Numbers) -> Update:
        sick, well = v["tp"] + v["fn"], v["fp"] + v["tn"]
        return Update(m.shares([sick, well]), [[v["tp"] / sick, v["fp"] / well]])

    table = {"x": {"A": "tp", "B": "fp"}, "y": {"A": "fn", "B": "tn"}}
    return Story(values, {"model": {"counts": table}}, update)


def _ask(
    kind: str,
    story: Story,
    query: str,
    right: Callable[[Update, Rounding], Results],
    wrong: Callable[[Update], Results],
) -> Problem:
    return Problem(
        kind,
        Question("", story.values, story.body, [{"answer": query}]),
        lambda v, r: right(story.update(v), r),
        lambda v: wrong(story.update(v)),
    )


def _posterior(kind: str, story: Story, data: str) -> Problem:
    def right(u: Update, r: Rounding) -> Results:
        return {name: column[0] for name, column in m.right_posteriors(u, r).items()}

    return _ask(kind, story, f"P(A | {data})", right, m.wrong_posterior)


def _average(
    kind: str,
    story: Story,
    query: str,
    values: Callable[[Numbers], Column] = rates,
    more: Callable[[Numbers, Update], Results] = lambda v, u: {},
) -> Problem:
    return Problem(
        kind,
        Question("", story.values, story.body, [{"answer": query}]),
        lambda v, r: m.right_average(story.update(v), values(v), r),
        lambda v: m.wrong_average(story.update(v), values(v)) | more(v, story.update(v)),
    )


def _bare_factors(random: Random, n: int, probability: bool) -> Problem:
    pools = [[2, 2.5, 3, 4, 6, 7.5, 9, 12, 20, 35], [0.15, 0.3, 0.4, 0.7, 1.5, 1.8, 3.5, 5, 8]]
    names = [f"f{i + 1}" for i in range(n)]
    values = {"b": some(random, PRIORS, 7)}
    values |= {name: some(random, pools[min(i, 1)]) for i, name in enumerate(names)}
    clues = {f"clue{name[1]}": name for name in names}
    model = {"prior": {"A": "b", "B": "rest"}, "factors": clues}

    def right(v: Numbers, r: Rounding) -> Results:
        start, factors = r(v["b"] / (1 - v["b"])), rates(v, "f")
        running = start
        for factor in factors:
            running = r(running) * factor
        odds = {"odds": start * r(prod(factors, start=ONE)), "odds, in turn": running}
        return {name: m.chance(r(x)) for name, x in odds.items()} if probability else odds

    def wrong(v: Numbers) -> Results:
        key, factors = right(v, m.exact)["odds"], rates(v, "f")
        odds = m.wrong_odds_from_factors(v["b"], factors)
        if not probability:
            return odds | {"probability-for-odds": m.chance(key)}
        return {name: m.chance(x) for name, x in odds.items()} | {
            "odds-for-probability": key / (1 - key),
            "probability times factor": v["b"] * prod(factors, start=ONE),
            "odds converted with a minus": m.over(key, 1 - 2 * key),
        }

    query = f"{'P' if probability else 'O'}(A | {', '.join(clues)})"
    question = Question("", values, {"model": model}, [{"answer": query}])
    return Problem("bare factors", question, right, wrong)


def _from_counts(random: Random) -> Problem:
    """As `_posterior`, with the methods that work straight from the cells."""
    problem = _posterior("tables of counts", counts(random), "x")

    def wrong(v: Numbers) -> Results:
        tp, fn, fp, tn = (v[name] for name in ("tp", "fn", "fp", "tn"))
        return problem.wrong(v) | {
            "accuracy": (tp + tn) / (tp + fn + fp + tn),
            "the other row's predictive value": tn / (tn + fn),
            "the other row": fn / (tn + fn),
            "over the diagonal": tp / (tp + tn),
            "over the other column": tp / (fp + tn),
        }

    def right(v: Numbers, r: Rounding) -> Results:
        return problem.right(v, r) | {"from the cells": v["tp"] / (v["tp"] + v["fp"])}

    return Problem(problem.kind, problem.question, right, wrong)


def _loss(random: Random, story: Story, names: str) -> Problem:
    costs = {name: f"c{i}" for i, name in enumerate(names, 1)}
    pool = [1, 2, 3, 5, 8, 10, 15, 20, 40, 50, 100, 250]
    values = story.values | {cost: some(random, pool, 3) for cost in costs.values()}
    losses = {"act": costs, "wait": {name: str(7 * i) for i, name in enumerate(names)}}
    priced = Story(values, {"model": story.body["model"] | {"losses": losses}}, story.update)

    def more(v: Numbers, u: Update) -> Results:
        other = [Fraction(7 * i) for i in range(len(names))]
        return {
            "the other action's loss": m.add(m.times(u.posterior, other)),
            "losses added": m.add(rates(v, "c")),
        }

    return _average("means and losses", priced, "loss(act | x)", lambda v: rates(v, "c"), more)


def _share_seen(v: Numbers, u: Update) -> Results:
    return {"sample-proportion": v["k"] / v["size"], "add one": (v["k"] + 1) / (v["size"] + 2)}


def _two_more(v: Numbers, u: Update) -> Results:
    one = m.add(m.times(u.posterior, rates(v)))
    return {"single predictions multiplied": one * one, "one draw for two": one}


def _next_red(v: Numbers, gone: int = 1) -> Column:
    both = zip(rates(v, "r"), rates(v, "u"), strict=True)
    return [(red - gone) / (red + blue - gone) for red, blue in both]


def _put_back(v: Numbers, u: Update) -> Results:
    return {"put back": m.add(m.times(u.posterior, _next_red(v, gone=0)))}


def problems(random: Random) -> Iterator[Problem]:
    kind = "two hypotheses"
    for data in ("x", "x", "x", "x", "y", "x, x", "x, x", "x, y"):
        yield _posterior(kind, two(random, data), data)
    yield _posterior(kind, two_tests(random), "x, z")

    for n, data, weights in ((3, "x", False), (4, "x, y", True), (5, "x", False)):
        yield _posterior("3 to 5 hypotheses", several(random, n, data, weights), data)

    kind = "odds and factors"
    for data in ("x", "x, x"):
        yield _ask(kind, two(random, data), f"O(A | {data})", m.right_odds, m.wrong_odds)
    yield _ask(kind, two(random, "x, y"), "BF(A | x, y)", m.right_factor, m.wrong_factor)
    yield _bare_factors(random, 2, probability=True)
    yield _bare_factors(random, 3, probability=False)

    kind = "predictions"
    yield _ask(kind, two(random), "P(x)", m.right_total, m.wrong_total)
    yield _average(kind, two(random), "P(x | x)")
    yield _average(kind, several(random, 3, "x, y", weights=True), "P(x | x, y)")
    yield _average(
        kind, several(random, 3), "P(2 x | x)", lambda v: [p * p for p in rates(v)], _two_more
    )

    kind = "counts of tosses"
    yield _posterior(kind, tosses(random, 2), "D")
    yield _ask(kind, tosses(random, 3), "P(D)", m.right_total, m.wrong_total)
    yield _average(kind, tosses(random, 3), "P(x | D)", more=_share_seen)

    yield _from_counts(random)
    yield _ask("tables of counts", counts(random), "BF(A | x)", m.right_factor, m.wrong_factor)

    for second in ("red", "blue"):
        yield _posterior("urns", urns(random, second), f"red, {second}")
    yield _average("urns", urns(random, None), "P(red | red)", _next_red, _put_back)

    story = tosses(random, 4, numeric=True)
    yield _average("means and losses", story, "mean(bias | D)", more=_share_seen)
    yield _loss(random, two(random), "AB")
    yield _loss(random, several(random, 3), "ABC")
