"""Questions that push a bank's limits: each limit by itself, and seeded mixtures of them."""


def grid(size, start=0, end=1):
    return {"x": {"from": start, "to": end, "step": f"({end} - {start}) / {size - 1}"}}


def coin(size, chance="x", **more):
    likelihood = {"heads": chance, "tails": "rest"}
    return {"hypotheses": grid(size), "weights": "1", "likelihood": likelihood, **more}


def sizes(size, **more):
    return {"hypotheses": grid(size, 200, 199 + size), "weights": "1", **more}


def lake(size, tagged=100):
    return sizes(size, without_replacement={"heads": tagged, "tails": f"x + {tagged} - 200"})


def by_formula(size, outcomes, formula):
    numbers = {"k": {"from": 0, "to": outcomes - 1}}
    return coin(size, outcomes=numbers) | {"likelihood": {"k": formula}}


def binomial(size, n):
    return by_formula(size, n + 1, f"C({n}, k) * x^k * (1 - x)^({n} - k)")


def named(size, outcomes=1):
    """With every cell written out."""
    names = [f"h{i}" for i in range(size)]
    row = {name: f"1/{outcomes + i + 2}" for i, name in enumerate(names)}
    table = {"heads": row} | {f"o{j}": row for j in range(1, outcomes)} | {"tails": "rest"}
    return {"prior": names, "likelihood": table}


def stages(first, second):
    then = {f"h{i}": [f"c{j}" for j in range(second)] for i in range(first)}
    heads = {f"c{j}": f"{j + 1}/{second + 2}" for j in range(second)}
    return {"prior": list(then), "then": then, "likelihood": {"heads": heads, "tails": "rest"}}


def pair(first="0.213", prior="0.3"):
    likelihood = {"heads": {"h0": first, "h1": "0.787"}, "tails": "rest"}
    return {"prior": {"h0": prior, "h1": "rest"}, "likelihood": likelihood}


def tosses(n):
    return {"heads": n * 3 // 5, "tails": n * 2 // 5}


def question(model, data, *answers, **more):
    parts = [a if isinstance(a, dict) else {"answer": a} for a in answers]
    entry = {"id": "q", "parts": [{"ask": "?", **part} for part in parts], **more}
    return entry | ({"model": model} if model else {}) | ({"data": {"D": data}} if data else {})


def sums(*answers, **more):
    return question(None, None, *answers, **more)


def plus(term, times):
    return " + ".join(term.replace("#", str(i + 1)) for i in range(times))


def each(term, times):
    return [term.replace("#", str(i + 1)) for i in range(times)]


SUMMARIES = ["mean(x | D)", "sd(x | D)", "median(x | D)"]
MEAN, FIRST = "mean(x | D)", "P(h0 | D)"
K = {"k": {"from": 1, "to": 10_000}}
HUGE = {"v": "(7/3)^20000", "w": "(11/5)^17000"}
RUN = "smallest n where P(x > 0.99 | n heads) >= 95%"

# What a lecturer might really ask.
REASONABLE = {
    "10,001 biases, 200 tosses": question(coin(10_001), tosses(200), *SUMMARIES),
    "10,001 biases, 100,000 tosses": question(coin(10_001), tosses(100_000), *SUMMARIES),
    "10,001 biases, a search to n = 298": question(coin(10_001), None, RUN),
    "mark and recapture, 9,801 sizes": question(lake(9801), {"heads": 10, "tails": 50}, *SUMMARIES),
    "the same, with a range of 11 counts": question(
        lake(9801), "at most 10 heads in 60", *SUMMARIES
    ),
    "a serial number, 9,801 sizes": question(
        sizes(9801, outcomes={"k": [260]}, likelihood={"k": "1/x if k <= x else 0"}),
        "k = 260",
        *SUMMARIES,
    ),
    "50,050 cells by the binomial formula": question(binomial(1001, 49), "k = 20", *SUMMARIES),
    "99,099 cells by the binomial formula": question(binomial(1001, 98), "k = 20", *SUMMARIES),
}


def corners():
    """Each pushes one limit, or two that multiply."""
    fine, long = coin(10_001), tosses(100_000)
    chain = {"v0": "1/3"} | {f"v{i + 1}": f"v{i} + 1/{i + 2}" for i in range(199)}
    return REASONABLE | {
        "`require` never holds": question(
            fine, tosses(200), MEAN + " * k", values=K, require=MEAN + " * k < 1"
        ),
        "`require` rarely holds, and the model varies": question(
            coin(10_001, "x / k"), tosses(200), MEAN, values=K, require="P(heads) > 0.4"
        ),
        "`require` rarely holds, on 500 rows of long data": question(
            coin(500, "x / k"), long, MEAN, values=K, require=MEAN + " < 0.7"
        ),
        "`require` rarely holds, on two rows of long data": question(
            pair("1 / (k + 1)"), long, FIRST, values=K, require=FIRST + " > 0.5"
        ),
        "variants of a wide table": question(
            by_formula(100, 1000, "x / (1000 + j)"), "k = 2", MEAN, values={"j": K["k"]}
        ),
        "variants of a search": question(
            coin(401, "x / k"), None, RUN, values={"k": {"from": 1, "to": 2, "step": 0.01}}
        ),
        "cells by a long formula": question(
            by_formula(1001, 99, f"({plus('x / (k + #)', 35)}) / 10000"), "k = 2", MEAN
        ),
        "cells by roots and logarithms": question(
            by_formula(1001, 99, "exp(-x * k) * sqrt(x + k) / ln(9 + k + x) / 99"), "k = 2", MEAN
        ),
        "cells by a Poisson formula": question(
            by_formula(1001, 99, "exp(-9 * x) * (9 * x)^k / k! / 2"), "k = 2", MEAN
        ),
        "cells by factorials": question(coin(10_001, "x * 4999! / 5000!"), "heads", MEAN),
        "cells by C(20000, k)": question(
            sizes(10_001, likelihood={"heads": "C(19999, x) / C(20000, x)"}), "heads", MEAN
        ),
        "cells by long powers": question(coin(10_001, "(x / 3 + 1/7)^3000"), "heads", MEAN),
        "cells of long fractions": question(coin(10_001, "x / v"), "heads", MEAN, values=HUGE),
        "a prior of unlike fractions": question(
            coin(10_001, weights="1 / (1 + x)^40"), tosses(200), *SUMMARIES
        ),
        "a prior that does not add up": question(
            {"hypotheses": grid(10_001, 1, 10_001), "prior": "1 / x^9"}, None, "mean(x)"
        ),
        "a grid of long fractions": question(
            fine | {"hypotheses": grid(10_001, "1/7^9000", "1 - 1/3^9000")}, "heads", MEAN
        ),
        "10,001 outcomes": question(by_formula(9, 10_001, "1 / (10001 + k + x)"), "k > 5", MEAN),
        "500 outcomes by name": question(
            coin(10_001) | {"likelihood": dict.fromkeys(each("o#", 500), "x / 500")}, "o1", MEAN
        ),
        "300 tests": question(
            {"hypotheses": grid(10_001), "prior": "uniform"}
            | {"tests": {t: {f"{t}y": "x"} for t in each("t#", 300)}},
            each("t#y", 300),
            MEAN,
        ),
        "300 actions": question(
            coin(10_001, losses={f"a{i}": f"(x - {i}/301)^2" for i in range(300)}),
            "heads",
            "loss(a1 | D)",
        ),
        "26 actions": question(
            coin(1001, losses={f"a{i}": f"(x - {i}/27)^2" for i in range(26)}),
            long,
            "best(action | D)",
        ),
        "10,001 hypotheses by name": question(named(10_001), tosses(200), FIRST),
        "100,000 cells by name": question(named(1000, 100), tosses(200), FIRST),
        "10,001 priors by value": question(
            coin(10_001, weights={f"{i}/10000": i for i in range(10_001)}), "heads", MEAN
        ),
        "3,000 misspelt cells": question(
            named(3000) | {"prior": each("hh#", 3000)}, "heads", "P(hh1 | D)"
        ),
        "two stages of 100": question(stages(100, 100), tosses(200), FIRST, "P(c1 | D)"),
        "two stages of 2 and 5,000": question(stages(2, 5000), tosses(200), FIRST),
        "two stages of 1,000": question(stages(1000, 200), tosses(200), FIRST),
        "a joint table of 300 by 300": question(
            {"counts": {o: dict.fromkeys(each("h#", 300), 7) for o in each("o#", 300)}},
            None,
            "P(h1 | o1)",
        ),
        "100,000 tosses in a list": question(pair(), ["heads", "tails"] * 50_000, FIRST),
        "100,000 tosses of two coins": question(pair(), long, FIRST, "O(h0 | D)", "P(D)"),
        "a table of 100,000 tosses": question(coin(12), long, {"table": "D"}),
        "a table of 1,000 tosses": question(coin(12), tosses(1000), {"table": "D"}),
        "5,000 unlike observations": question(
            by_formula(10, 5000, "1 / (5000 + k + x)"), each("k = #", 4999), MEAN
        ),
        "60 ranges in a list": question(coin(41), each("at least # heads in 70", 60), MEAN),
        "2,000 counts": question(coin(51), "at least 1 heads in 2000", *SUMMARIES),
        "2,000 counts in 100,000": question(coin(51), "at most 1999 heads in 100000", MEAN),
        "2,000 counts of two coins": question(pair(), "at most 1999 heads in 100000", FIRST),
        "a distribution on a fine grid": question(
            fine, tosses(99_000), "distribution(heads in 19 | D)"
        ),
        "urns of 3,000,000": question(lake(10_001, 1_400_000), tosses(50_000), MEAN),
        "urns with a range": question(lake(60, 5000), "at least 1 heads in 1999", MEAN),
        "two urns, 50,000 draws": question(lake(2, 10**9), tosses(50_000), MEAN),
        "urns of 200 kinds": question(
            sizes(1000, without_replacement=dict.fromkeys(each("o#", 200), "x")),
            ["o1 or o2 or o3 or o4"] * 16,
            MEAN,
        ),
        "a search that fails": question(fine, None, "smallest n where P(x > 0.5 | n heads) > 1"),
        "a search after long data": question(
            pair(), tosses(99_000), "smallest n where P(h0 | D, n heads) > 1"
        ),
        "a search that rebuilds the model": question(
            by_formula(100, 100, "x / (100 + n)"),
            None,
            "smallest n where P(k = 1) < 0",
            values={"n": 1},
        ),
        "a search through sums": sums(f"smallest n where {plus('C(19000 + n, 900#)', 9)} < 0"),
        "ten searches": question(coin(5001), None, *each(RUN + " - #/1000", 10)),
        "`where` on a fine grid": question(
            coin(10_001, "x * p"), None, "p where P(heads) = 1/4", values={"p": 0.3}
        ),
        "`where` with long data": question(
            pair(prior="p"), tosses(40_000), "p where P(h0 | D) = 1/2", values={"p": 0.3}
        ),
        "`where` with a high power": sums("p where (p / p)^60000 * p = 1", values={"p": 1}),
        "comparisons on a fine grid": question(fine, long, plus("P(x > #/100 | D)", 90)),
        "a long comparison": question(fine, "heads", f"P({plus('x^2/#', 40)} > 1 | D)"),
        "sums of tiny keys": question(pair(), tosses(90_000), plus("P(D, # heads)", 80)),
        "sums of long fractions": sums(plus("v / w / #", 50), values=HUGE),
        "sums of binomial coefficients": sums(plus("C(20000, 9000 + #)", 30)),
        "a logarithm and a root": sums(plus("log2(v * #) + sqrt(w + #)", 20), values=HUGE),
        "200 values in a chain": sums("v199", values=dict(reversed(chain.items()))),
        "200 long values": sums(
            "v1", values={f"v{i}": plus(f"C(20000, 9000 + {i} + #)", 20) for i in range(200)}
        ),
        "200 values that vary": question(
            pair("1 / (v1 + 1)"), "heads", FIRST, values=dict.fromkeys(each("v#", 200), K["k"])
        ),
        "100,000 options": sums("k", values={"k": list(range(100_000))}, story="{k}"),
        "1,900,000 options": sums("1", values={"k": ["a"] * 1_900_000}),
        "5,000 parts": sums(*each("1/#", 5000)),
        "300 parts of two coins": question(pair(), None, *each("P(h0 | # heads)", 300)),
        "50 parts on a fine grid": question(fine, long, *each("quantile(x, #% | D)", 50)),
        "50 parts that vary": question(
            pair("1 / (k + 1)"), None, *each("P(h0 | # heads, tails)", 50), values=K
        ),
        "1,000 named data": question(pair(), None, "P(h0 | D1)")
        | {"data": dict.fromkeys(each("D#", 1000), long)},
        "5,000 labels": question(
            named(5000), "heads", FIRST, labels=named(5000)["likelihood"]["heads"]
        ),
        "5,000 mistakes": sums(
            {
                "answer": "1/3",
                "mistakes": [{"id": "m", "answer": a, "feedback": "No."} for a in each("#", 5000)],
            }
        ),
        "20,000 choices": sums({"choices": each("#", 20_000), "answer": "1"}),
        "20,000 hints": sums({"answer": "1", "hints": each("Hint {#:,}", 20_000)}),
        "5,000 bad parts": sums(*each("nothing#", 5000), values=dict.fromkeys(each("v#", 200), 1)),
        "deep brackets": question(pair(), "heads", "(" * 29 + FIRST + ")" * 29),
        "a chain of comparisons": sums(f"1 if {' < '.join(each('#', 140))} else 0"),
        "a story of 9 MB": sums("1", story="A long story goes on.\n" * 400_000),
        "a story of one long line": sums("1", story="a  b " * 400_000),
        "a story of 200,000 placeholders": sums("1", story="{v} " * 200_000, values={"v": "1/3"}),
        "a story of long numbers": sums("1", story="{v * w} " * 2000, values=HUGE),
        "a story of 1 MB of Markdown": sums("1", story="Some *emphasis* and `code`.\n" * 35_000),
        "a story of open brackets": sums("1", story="*a [b](" * 20_000),
        "a story of 9,000 formulas": sums("1", story=" ".join(each(r"$\frac{a^#}{b}$", 9000))),
    }


def mixture(random):
    """A model, some data and a few parts, each of any size up to its limit."""

    def up_to(most, least=2):
        return round(least * (most / least) ** random.random() ** 0.5)

    size, draws, j = up_to(10_001), up_to(100_000, 5), "(1 + j / 100)"
    chance = random.choice(["x", "x^2", "1 / (2 + x)", "exp(-x)", f"(x / 2)^{up_to(900)}"])
    weights = random.choice(["1", "x + 1", "1 / (x + 1)", "exp(-x^2)", f"(1 + x)^{up_to(200)}"])
    model = random.choice(
        [coin(size, f"{chance} / {j}", weights=weights), coin(size), lake(size, up_to(10**6, 100))]
    )
    hits = min(up_to(2000), draws)
    data = random.choice(
        [tosses(draws), f"at most {hits} heads in {draws}", ["heads", "tails"] * min(draws, 40)]
    )
    queries = [*SUMMARIES, "mode(x | D)", "interval(x, 90% | D)", "P(heads | D)", "P(D)"]
    queries += ["O(x > 0.55 and x < 201 | D)", "BF(x > 0.55 and x < 201 | D)"]
    queries += [f"P(at least 1 heads in {up_to(50)} | D)", "distribution(heads in 6 | D)"]
    queries += ["smallest n where P(heads | D, n heads) > 0.7"]
    values = {"j": random.choice([0, {"from": 0, "to": up_to(1000)}])}
    more = random.choice([{}, {}, {"require": "j * P(heads) < 0.001"}])
    return question(model, data, *random.sample(queries, up_to(6, 1)), values=values, **more)
