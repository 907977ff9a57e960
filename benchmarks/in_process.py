"""The Python API and the marker, beside empiricaldist, pyAgrum and math-verify."""

from functools import partial
from random import Random

from measure import ms, seconds, side_by_side, versus, write_bank

from tutor import Model
from tutor.bank.load import load_bank
from tutor.teaching.marking.answers import mark


def engine(_):
    """With its model built, each side takes a list of tosses to a posterior and a prediction.

    All end with both as floats. Between rounds each keeps only its prior and one toss's chances.
    """
    import numpy
    import pyagrum
    from empiricaldist import Pmf

    for size, draws in [(3, 5), (101, 250), (1001, 250), (3, 10_000)]:
        biases = [0.5, 0.6, 0.9] if size == 3 else [i / (size - 1) for i in range(size)]
        random = Random(draws)
        tosses = ["heads" if random.random() < 0.55 else "tails" for _ in range(draws)]
        chances = {"heads": numpy.array(biases), "tails": 1 - numpy.array(biases)}

        model = Model(
            hypotheses={"p": biases}, prior="uniform", likelihood={"heads": "p", "tails": "rest"}
        )
        prior = Pmf(1 / size, biases)
        variable = pyagrum.RangeVariable("p", "", 0, size - 1)
        tensors = {o: pyagrum.Tensor().add(variable).fillWith(list(c)) for o, c in chances.items()}
        start = pyagrum.Tensor().add(variable).fillWith(1).normalize()

        works = [
            partial(_ours, model, tosses),
            partial(_agrum, start, tensors, tosses),
            partial(_pmf, prior, chances, tosses),
            partial(_exactly, model, tosses),
        ]
        wanted, *others = ([*posterior, heads] for posterior, heads in (work() for work in works))
        assert all(numpy.allclose(found, wanted, rtol=1e-9, atol=1e-300) for found in others)
        # empiricaldist takes long enough to empty the processor's caches, so it runs apart.
        ours, agrum = side_by_side(works[:2], 21 if draws > 1000 else 301)
        pmf, exact = side_by_side(works[2:], 3 if draws > 1000 else 11)
        row = versus(
            f"update and predict, {size} x {draws}", ours, empiricaldist=pmf, pyAgrum=agrum
        )
        yield f"{row}; by way of exact fractions {ms(exact)}"


def _ours(model, tosses):
    after = model.update(tosses, exact=False)
    return list(after.posterior.values()), after.predict("heads")


def _exactly(model, tosses):
    table = model._scope.model
    updater = table._updater(())
    for kept in (table._values, updater._likelihoods, updater._numerators, updater._powers):
        kept.clear()  # or every round but the first would be a look-up
    after = model.update(tosses)
    return list(map(float, after.posterior.values())), float(after.predict("heads"))


def _pmf(prior, chances, tosses):
    posterior = prior.copy()
    for toss in tosses:
        posterior *= chances[toss]
        posterior.normalize()
    return posterior.tolist(), float((posterior * chances["heads"]).sum())


def _agrum(prior, tensors, tosses):
    posterior = prior
    for toss in tosses:
        posterior = (posterior * tensors[toss]).normalize()
    return posterior.tolist(), (posterior * tensors["heads"]).sum()


def marking(folder):
    """Every answer is different, so that neither side's cache helps. The key is parsed once."""
    from math_verify import parse, verify

    question = load_bank(write_bank(folder / "bank.yaml", 1)).template("q0").as_written
    part, random = question.parts[0], Random(1)
    gold = parse(f"${part.keys[0].value}$")
    shapes = {
        "decimals": lambda: f"{random.random():.6f}",
        "fractions": lambda: f"{random.randint(1, 999)}/{random.randint(1000, 9999)}",
        "formulas": lambda: "0.{0}*0.{1}/(0.{0}*0.{1}+0.{2}*0.{3})".format(
            *random.sample(range(10, 99), 4)
        ),
    }
    verify(gold, parse("1/2")), mark(question, part, "1/2")
    for name, shape in shapes.items():
        answers = [shape() for _ in range(500)]
        ours = seconds(lambda answers=answers: [mark(question, part, a) for a in answers])
        peer = seconds(
            lambda answers=answers: [
                verify(gold, parse(f"${a}$" if "(" in a else a)) for a in answers
            ]
        )
        yield versus(f"read and mark, {name}", ours / 500, math_verify=peer / 500)
