"""Models of variables through the Python API, beside pgmpy, pyAgrum and scipy.stats.

Every round has new numbers, so nothing that either side remembers can help it.
"""

from itertools import product
from math import isclose, sqrt
from random import Random
from statistics import median
from time import process_time

from measure import versus

from tutor import Model


def _compared(work, problems, ours, **peers):
    """The median processor time of each side, which must all give the same numbers."""
    times = []
    for problem in problems:
        answers, row = [], []
        for side in (ours, *peers.values()):
            start = process_time()
            answers.append([float(x) for x in side(*problem)])
            row.append(process_time() - start)
        for theirs in answers[1:]:
            pairs = zip(answers[0], theirs, strict=True)
            assert all(isclose(a, b, rel_tol=1e-8) for a, b in pairs), (work, answers)
        times.append(row)
    mine, *others = map(median, zip(*times, strict=True))
    for name, time in zip(peers, others, strict=True):
        yield versus(work, mine, **{name: time})


def networks(_):
    """Each side builds a network from its tables, and finds one cause's chance from two effects."""
    import pyagrum
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    def by_pgmpy(tables, asked, seen):
        network = DiscreteBayesianNetwork()
        network.add_nodes_from(tables)
        for x, (parents, chances) in tables.items():
            network.add_edges_from((parent, x) for parent in parents)
            rows = [[1 - p for p in chances], chances]
            network.add_cpds(TabularCPD(x, 2, rows, parents, [2] * len(parents)))
        found = VariableElimination(network).query([asked], seen, show_progress=False)
        return [found.values[1]]

    def by_agrum(tables, asked, seen):
        network = pyagrum.BayesNet()
        for x, (parents, chances) in tables.items():
            network.add(x, 2)
            for parent in reversed(parents):
                network.addArc(parent, x)
            network.cpt(x).fillWith([each for p in chances for each in (1 - p, p)])
        inference = pyagrum.VariableElimination(network)
        inference.setEvidence(seen)
        return [inference.posterior(asked)[1]]

    for size in (5, 8, 15):
        random = Random(size)
        problems = (_network(size, random) for _ in range(101))
        yield from _compared(
            f"{size} variables", problems, _our_network, pgmpy=by_pgmpy, pyAgrum=by_agrum
        )


def _network(size, random):
    """After the first two, each variable has one or two parents among those before it."""
    tables = {}
    for i in range(size):
        parents = random.sample([*tables], random.randint(1, 2) if i > 1 else 0)
        tables[f"x{i}"] = parents, [random.randint(1, 999) / 1000 for _ in range(2 ** len(parents))]
    return tables, "x0", {x: random.randint(0, 1) for x in [*tables][-2:]}


def _our_network(tables, asked, seen):
    variables = {}
    for x, (parents, chances) in tables.items():
        rows = product(*([f"not {parent}", parent] for parent in parents))
        cases = [" and ".join(row) for row in rows]
        cases[-1] = "else"
        laws = [f"Bernoulli({p})" for p in chances]
        variables[x] = {"when": dict(zip(cases, laws, strict=True))} if parents else laws[0]
    given = ", ".join(f"{x} = {value}" for x, value in seen.items())
    return [Model(variables=variables).query(f"P({asked} | {given})")]


def conjugates(_):
    """From a prior and a list of draws to a tail probability and a 95% interval.

    Our model is built beforehand, as scipy is given the update's formula.
    """
    from scipy import stats

    families = {"beta": _beta, "gamma": _gamma, "normal": _normal}
    for (name, problem), size in product(families.items(), (10, 10_000)):
        family, random = getattr(stats, name[:4] if name == "normal" else name), Random(size)

        def frozen(_, draws, point, update, family=family):
            posterior = family(**update(draws))
            return posterior.cdf(point), *posterior.interval(0.95)

        def unfrozen(_, draws, point, update, family=family):
            parameters = update(draws)
            return family.cdf(point, **parameters), *family.interval(0.95, **parameters)

        drawn = (problem(size, random) for _ in range(101))
        problems = ((Model(variables=variables), *rest) for variables, *rest in drawn)
        yield from _compared(
            f"{name}, {size:,} draws", problems, _our_posterior, frozen=frozen, unfrozen=unfrozen
        )


def _our_posterior(model, draws, point, _):
    after = model.update({"x": draws})
    return after.query(f"P(theta < {point})"), *after.query("interval(theta, 95%)")


def _beta(size, random):
    a, b, p = random.randint(10, 90) / 10, random.randint(10, 90) / 10, random.uniform(0.2, 0.8)
    return (
        {"theta": f"Beta({a}, {b})", "x": "Bernoulli(theta)"},
        [int(random.random() < p) for _ in range(size)],
        round(p, 4),
        lambda draws: {"a": a + (hits := sum(draws)), "b": b + len(draws) - hits},
    )


def _gamma(size, random):
    shape, rate, p = random.randint(10, 90) / 10, random.randint(5, 30) / 10, random.uniform(1, 3)
    return (
        {"theta": f"Gamma({shape}, rate={rate})", "x": "Poisson(theta)"},
        [sum(random.random() < p / 20 for _ in range(20)) for _ in range(size)],
        round(p, 4),
        lambda draws: {"a": shape + sum(draws), "scale": 1 / (rate + len(draws))},
    )


def _normal(size, random):
    mean, sd, noise = random.randint(400, 600) / 10, random.randint(4, 12), random.randint(2, 6)
    truth = random.gauss(mean, sd)

    def update(draws):
        precision = 1 / sd**2 + len(draws) / noise**2
        centre = (mean / sd**2 + sum(draws) / noise**2) / precision
        return {"loc": centre, "scale": sqrt(1 / precision)}

    return (
        {"theta": f"Normal({mean}, sd={sd})", "x": f"Normal(theta, sd={noise})"},
        [round(random.gauss(truth, noise), 1) for _ in range(size)],
        round(truth, 4),
        update,
    )
