"""Seeded questions on variables and facts that push each limit, alone and together."""

import json
import subprocess
import sys
from itertools import combinations, product
from random import Random

from measure import TUTOR, WATCHER, ms


def _question(variables, answers, data=None, values=None, **model):
    model |= {"variables": variables} if variables else {}
    parts = [{"ask": "?"} | (a if isinstance(a, dict) else {"answer": a}) for a in answers]
    extras = ({"data": {"D": data}} if data else {}) | ({"values": values} if values else {})
    return {"id": "q", "story": "A story.", "model": model, "parts": parts} | extras


def _chance(random):
    return random.randint(5, 95) / 100


def _network(random, size, parents, among=60):
    variables = {}
    for i in range(size):
        above = random.sample([*variables][-among:], min(i, parents))
        rows = [*map(" and ".join, product(*([x, f"not {x}"] for x in above)))]
        cases = {row: f"Bernoulli({_chance(random)})" for row in [*rows[:-1], "else"]}
        variables[f"x{i}"] = {"when": cases} if above else cases["else"]
    return variables


def networks(random):
    for size, parents, among in (60, 1, 1), (60, 2, 3), (20, 3, 60), (60, 3, 60), (14, 6, 60):
        variables, last = _network(random, size, parents, among), f"x{size - 1}"
        answers = [f"P(x0 | {last})", f"P({last})"]
        yield f"a network of {size}, with {parents} parents each", _question(variables, answers)
    variables = _network(random, 59, 1, 1)
    cases = {f"x58 + x57 = {i}": f"Bernoulli({_chance(random)})" for i in range(95, 0, -1)}
    variables["y"] = {"when": cases | {"else": "Bernoulli(0.5)"}}
    yield "a chain of 59, and then 95 cases", _question(variables, ["P(x0 | y)"])
    variables = {"x": "Bernoulli(0.3)"}
    variables |= {f"y{i}": f"Bernoulli({_chance(random)} if x else 0.4)" for i in range(59)}
    seen = {f"y{i}": random.randint(0, 1) for i in range(58)}
    yield "58 symptoms", _question(variables, ["P(x | D)", "P(y58 | D)"], seen)
    variables = _network(random, 15, 2)
    answers = [f"P({a} | {b})" for a, b in random.sample([*combinations(variables, 2)], 40)]
    yield "40 parts on a network of 15", _question(variables, answers)
    variables = {"x0": {"from": 1, "to": 12}}
    variables |= {f"x{i + 1}": {"from": 1, "to": f"x{i} + 1"} for i in range(25)}
    yield "a chain of 26 ranges", _question(variables, ["P(x0 = 3 | x25 = 2)", "mean(x25)"])


def sums(random):
    for count, sides in (10, 6), (30, 6), (59, 20), (3, 1000), (2, 10_001):
        dice = {f"d{i}": {"from": 1, "to": sides} for i in range(count)}
        total = count * (sides + 1) // 2 + random.randint(-2, 2)
        answers = [f"P(total = {total})", f"P(d0 = 2 | total > {total})"]
        yield f"{count} dice of {sides}", _question(dice | {"total": " + ".join(dice)}, answers)
    dice = {f"d{i}": {"from": 1, "to": 6} for i in range(10)}
    summaries = ["median(total)", "sd(total)", "mode(total)"]
    for name, total in {
        "sum": " + ".join(dice),
        "product": " * ".join(dice),
        "largest": f"max({', '.join(dice)})",
    }.items():
        yield f"summaries of the {name} of ten dice", _question(dice | {"total": total}, summaries)
    doubling = {"x0": [1, 2, 3], "y": [1, 2]}
    doubling |= {f"x{i + 1}": f"abs(x{i} - y) + min(x{i}, 2)" for i in range(40)}
    yield "formulas that double", _question(doubling, ["P(x40 > 2)"])
    coins = {f"c{i}": f"Bernoulli({_chance(random)})" for i in range(59)}
    yield "59 unlike coins", _question(coins | {"total": " + ".join(coins)}, ["P(c0 | total > 30)"])


def wide(random):
    grid = {"p": {"from": 0, "to": 1, "step": 0.0001}}
    answers = ["mean(p | D)", "interval(p, 90% | D)", "mode(p | D)"]
    for n in 20, 1000, 1_000_000:
        seen = {"k": int(n * _chance(random))}
        variables = grid | {"k": f"Binomial({n}, p)"}
        yield f"10,001 biases and {n:,} tosses", _question(variables, answers, seen)
    for n in 1000, 100_000:
        variables = {"a": f"Binomial({n}, 0.31)", "b": f"Binomial({n}, 0.3)"}
        yield f"two binomials of {n:,}", _question(variables, ["P(a > b)", "median(a)", "mode(a)"])
    for mean in 30, 100_000:
        variables = {"n": f"Poisson({mean})", "k": "Binomial(n, 0.31)"}
        answers = ["mean(n | D)", "median(n | D)", "mode(n | D)"]
        yield f"a thinned Poisson({mean:,})", _question(variables, answers, {"k": mean // 3 + 1})
    variables = dict.fromkeys("abcd", "Poisson(40)")
    yield "four Poisson counts", _question(variables, ["P(a * b > c * d)"])
    given = "P(a * b > c * d | a = 38, b = 41, c = 40)"
    yield "the same, with three of them given", _question(variables, [given])
    variables = {"p": "Beta(2, 3)", "k": "Binomial(50000, p)"}
    yield "a beta-binomial of 50,000", _question(variables, ["P(k > 20000)", "median(k)"])
    variables = {f"w{i}": {"from": 0, "to": 10_000} for i in range(60)}
    yield "60 ranges of 10,001", _question(variables, ["mean(w0 + w59)", "P(w1 > 17)"])


def long_data(random):
    def draws(count, one):
        return {"x": [round(one(), 4) for _ in range(count)]}

    answers = ["mean(m | D)", "interval(m, 95% | D)"]
    cauchy = {"density": "1 / (1 + (x - m)^2)", "from": "-inf", "to": "inf"}
    shaped = {"density": "1 / (1 + m^2)", "from": 0, "to": 50}
    for count in 300, 100_000:
        for name, prior, law, one in [
            ("conjugate normal", "Normal(5, sd=2)", "Normal(m, sd=1)", lambda: random.gauss(5, 1)),
            ("exponential", shaped, "Exponential(rate=m)", lambda: random.expovariate(2) + 0.001),
            ("Cauchy", "Normal(5, sd=2)", cauchy, lambda: random.gauss(5, 1)),
        ]:
            question = _question({"m": prior, "x": law}, answers, draws(count, one))
            yield f"{count:,} {name} draws", question
    variables = {"m": {"from": 1, "to": 3, "step": 0.001}, "x": "Exponential(rate=m)"}
    seen = draws(150, lambda: random.expovariate(2) + 0.001)
    yield "2,001 rates and 150 draws", _question(variables, answers, seen)


def continuous(random):
    a, b = random.randint(20, 40), random.randint(20, 40)
    variables = {"p": f"Beta({a}, 50)", "q": f"Beta({b}, 60)"}
    for answer in "P(p > q)", "interval(p - q, 95%)", "hpd(p - q, 95%)", "mode(p - q)":
        yield f"two betas: {answer}", _question(variables, [answer])
    variables = {"m": "Normal(10, sd=5)", "s": "Uniform(0.5, 6)", "x": "Normal(m, sd=s)"}
    seen = {"x": [round(random.gauss(11, 2), 1) for _ in range(12)]}
    for answer in "mean(m | D)", "median(s | D)", "hpd(m, 90% | D)", "P(next x > 12 | D)":
        yield f"a mean and a spread: {answer}", _question(variables, [answer], seen)
    variables |= {"m": "Uniform(-50, 50)", "s": {"density": "1 / s", "from": 0.001, "to": 1000}}
    yield "a flat prior on the mean", _question(variables, ["P(m > 11 | D)"], seen)
    variables = {"a": "Gamma(2, rate=1)", "r": "Gamma(a, rate=2)", "x": "Poisson(r)"}
    answers = ["mean(r | D)", "interval(r, 90% | D)", "sd(a | D)"]
    yield "a prior on a prior", _question(variables, answers, {"x": [3, 5, 2, 4]})
    variables = dict.fromkeys("uvw", "Uniform(0, 1)")
    yield "the later of two", _question(variables, ["mean(max(u, v))", "P(abs(u - v) < 0.2)"])
    yield "three uniforms", _question(variables, ["P(u * v > w)", "median(u + v + w)"])
    variables = {"t": "Uniform(1, 3)", "x": {"density": "exp(-x^t)", "from": 0, "to": "inf"}}
    answers = ["mean(t | D)", "median(x)"]
    yield "a density that uses an unknown", _question(variables, answers, {"x": [0.3, 1.2, 0.8]})


def mixtures(random):
    for kinds in 4, 200:
        variables = {"k": {"from": 1, "to": kinds}, "p": "Beta(k, 3)", "x": "Binomial(40, p)"}
        answers = ["P(k = 2 | D)", "interval(p, 90% | D)", "hpd(p, 90% | D)"]
        yield f"a mixture of {kinds} betas", _question(variables, answers, {"x": 25})
    cases = {f"k = {i}": f"Normal({random.randint(0, 60)}, sd=9)" for i in range(1, 95)}
    variables = {"k": {"from": 1, "to": 95}, "m": {"when": cases | {"else": "Normal(0, sd=9)"}}}
    variables["x"] = "Normal(m, sd=4)"
    yield "95 cases", _question(variables, ["mean(m | D)", "median(m | D)"], {"x": 31.5})
    cases = {f"k = {i}": f"Bernoulli({_chance(random)})" for i in range(1, 2000)}
    variables = {"k": {"from": 1, "to": 2000}, "y": {"when": cases | {"else": "Bernoulli(0.5)"}}}
    yield "2,000 cases", _question(variables, ["P(k = 7 | y)"])
    variables = {"x0": [1, 2]} | {f"x{i + 1}": f"x{i}" + " * 2 / 3" * 70 for i in range(59)}
    yield "59 long formulas, each in the last", _question(variables, ["P(x59 > 0)"])
    variables = {"w": "Beta(2, 2)"}
    for i in range(25):
        variables |= {f"z{i}": "Bernoulli(w)", f"y{i}": f"Normal(3 * z{i}, sd=1)"}
    seen = {f"y{i}": round(random.gauss(1.5, 2), 1) for i in range(25)}
    yield "25 hidden labels", _question(variables, ["mean(w | D)", "P(z0 | D)"], seen)


def densities(_):
    for name, prior in {
        "many steps": {"density": "1 + floor(200 * t) / 7", "from": 0, "to": 1},
        "a saw": {"density": "1 + 300 * t - floor(300 * t)", "from": 0, "to": 1},
        "many kinks": {
            "density": " + ".join(f"abs(t - {i / 31:.3f})" for i in range(1, 31)),
            "from": 0,
            "to": 1,
        },
        "a high power": {"density": "(1 + t + t^2)^20", "from": 0, "to": 1},
        "Beta(1e5, 0.03)": "Beta(1e5, 0.03)",
        "Beta(0.001, 0.001)": "Beta(0.001, 0.001)",
        "Beta(1e9, 1e9)": "Beta(1e9, 1e9)",
    }.items():
        variables = {"t": prior, "x": "Binomial(10, 0.1 + 0.8 * t)"}
        yield name, _question(variables, ["mean(t | D)", "interval(t, 90% | D)"], {"x": 7})


def searches(random):
    target = random.randint(60, 80) / 100
    variables = {"p": "Beta(a, 3)", "x": "Binomial(20, p)"}
    answers = [f"a where P(p > 0.5 | D) = {target}"]
    yield "where, conjugate", _question(variables, answers, {"x": 11}, {"a": 2})
    variables = {"p": {"density": "exp(a * p)", "from": 0, "to": 1}, "x": "Binomial(20, p)"}
    yield "where, by integration", _question(variables, answers, {"x": 11}, {"a": 2})
    variables = {"m": "Normal(a, sd=5)", "s": "Uniform(0.5, 6)", "x": "Normal(m, sd=s)"}
    answers = ["a where mean(m | D) = 11"]
    yield "where, two unknowns", _question(variables, answers, {"x": [9, 12, 13]}, {"a": 10})
    variables = _network(random, 40, 2, 4) | {"x0": "Bernoulli(a)"}
    answers = ["a where P(x0 | x39) = 0.5"]
    yield "where, a network of 40", _question(variables, answers, values={"a": 0.2})
    variables = {"p": {"from": 0, "to": 1, "step": 0.001}, "x": "Binomial(n, p)"}
    answers = ["smallest n where P(p > 0.99 | x = n) > 0.99"]
    yield "smallest, 1,001 biases", _question(variables, answers, values={"n": 5})
    variables = {"p": "Beta(2, 2)", "x": "Binomial(n, p)"}
    answers = ["smallest n where P(x >= 60) > 0.95"]
    yield "smallest, conjugate", _question(variables, answers, values={"n": 5})


def facts(random):
    cells = [*product(*([x, f"not {x}"] for x in "ABCE"))]
    weights = {cell: random.randint(1, 99) for cell in cells}

    def chance(*events):
        return sum(w for cell, w in weights.items() if {*events} <= {*cell})

    def stated(of, given=()):
        bar = " | " + " and ".join(given) if given else ""
        return f"P({' and '.join(of)}{bar}) = {chance(*of, *given)}/{chance(*given)}"

    answers = ["P(A or B | C or not E)", "P(A + B + C + E = 2)", "P(not A and E | B or C)"]
    every = [stated(of) for size in (1, 2, 3, 4) for of in combinations("ABCE", size)]
    yield "15 joint facts", _question(None, answers, events=[*"ABCE"], facts=every)
    sides = ((random.sample(random.choice(cells), random.randint(2, 4))) for _ in range(40))
    every = [stated(side[:1], side[1:]) for side in sides]
    yield "40 conditional facts", _question(None, answers * 5, events=[*"ABCE"], facts=every)


def hard_questions(seed):
    for kind in networks, sums, wide, long_data, continuous, mixtures, densities, searches, facts:
        yield from kind(Random(seed))


def _worst(folder, questions, *command):
    """A whole process for each question, with its launch. Only a refusal may make one fail."""
    found, bank = [], folder / "hard.yaml"
    for name, question in questions:
        bank.write_text(json.dumps({"questions": [question]}))
        done = subprocess.run(
            [sys.executable, "-c", WATCHER, TUTOR, *command, "--bank", bank],
            input="hint\n0.123\npicture\nsolution\n" * len(question["parts"]),
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, (name, done.stderr)
        found.append((*map(float, done.stdout.split()), name, done.returncode))
    refused = sum(status for *_, status in found)
    yield f"{len(found)} questions, {refused} refused; at most {max(f[1] for f in found):.0f} MB"
    for time, memory, name, status in sorted(found, reverse=True)[:8]:
        yield f"{name}: {ms(time)} and {memory:.0f} MB{', refused' if status else ''}"


def solving(folder):
    return _worst(folder, hard_questions(1), "solve", "--json")


def practising(folder):
    """A hint, a wrong answer, a picture and the solution, for each part of half of them."""
    questions = Random(2).sample([*hard_questions(2)], 35)
    return _worst(folder, questions, "practice", "--plain", "--question", "q")
