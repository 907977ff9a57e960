"""The engine against brute-force enumeration, through the Python API."""

from fractions import Fraction as F
from itertools import permutations, product
from math import prod

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tutor import Model, TutorError

COINS = {
    "prior": ["A", "B", "C"],
    "likelihood": {"heads": {"A": 0.5, "B": 0.6, "C": 0.9}, "tails": "rest"},
}
OUTCOMES = ["x", "y", "z"]


def shares(weights):
    return [F(weight, sum(weights)) for weight in weights]


@st.composite
def worlds(draw, urn=False):
    """A model, and the probability of every hypothesis with every run of four draws."""
    names = [f"h{i}" for i in range(draw(st.integers(2, 4)))]
    prior = dict(zip(names, shares([draw(st.integers(1, 9)) for _ in names]), strict=True))
    contents = st.lists(st.integers(0, 3), min_size=3, max_size=3).filter(
        lambda c: 4 <= sum(c) <= 6
    )
    counts = {name: draw(contents) for name in names}
    space = {}
    for name in names:
        if urn:
            balls = [o for o, n in zip(OUTCOMES, counts[name], strict=True) for _ in range(n)]
            runs = list(permutations(balls, 4))
            for run in runs:
                space[name, run] = space.get((name, run), 0) + prior[name] / len(runs)
        else:
            chance = dict(zip(OUTCOMES, shares(counts[name]), strict=True))
            for run in product(OUTCOMES, repeat=4):
                space[name, run] = prior[name] * prod(chance[o] for o in run)
    cells = counts if urn else {name: shares(counts[name]) for name in names}
    table = {o: {name: cells[name][i] for name in names} for i, o in enumerate(OUTCOMES)}
    return Model(prior=prior, **{"without_replacement" if urn else "likelihood": table}), space


# Each is data about two draws, and what it says of them.
PAIRS = {
    "x, y": lambda run: run == ("x", "y"),
    "2 x": lambda run: run == ("x", "x"),
    "not x, y or z": lambda run: "x" not in run,
    "1 x in 2": lambda run: run.count("x") == 1,
    "at least 1 y in 2": lambda run: "y" in run,
    "at most 1 z in 2": lambda run: run.count("z") <= 1,
}


@given(st.booleans().flatmap(worlds), st.sampled_from(list(PAIRS)), st.sampled_from(list(PAIRS)))
def test_every_query_agrees_with_the_sample_space(world, data, future):
    model, space = world

    def mass(rows=None, seen=False, then=False):
        return sum(
            p
            for (name, run), p in space.items()
            if (rows is None or rows(name))
            and (not seen or PAIRS[data](run[:2]))
            and (not then or PAIRS[future](run[2:]))
        )

    first, others = (lambda name: name == "h0"), (lambda name: name != "h0")
    assume(mass(others, True))
    expected = {
        f"P({data})": mass(None, True),
        f"P(h0 | {data})": mass(first, True) / mass(None, True),
        f"P(not h0 | {data})": mass(others, True) / mass(None, True),
        f"P({data} | h0)": mass(first, True) / mass(first),
        f"P({data} | not h0)": mass(others, True) / mass(others),
        f"P(h0, {data})": mass(first, True),
        f"P({future} | {data})": mass(None, True, True) / mass(None, True),
        f"O(h0 | {data})": mass(first, True) / mass(others, True),
        f"BF(h0 | {data})": mass(first, True) / mass(others, True) * mass(others) / mass(first),
    }
    assert {query: model.query(query) for query in expected} == expected
    in_floats = model.update(data, exact=False)
    assert in_floats.posterior["h0"] == pytest.approx(expected[f"P(h0 | {data})"])
    assert in_floats.predict(future) == pytest.approx(expected[f"P({future} | {data})"])


def test_floats_keep_ten_digits_over_long_data_and_tiny_chances():
    chances = {"H": {"a": 0.4, "b": 0.6, "c": 1}, "T": "rest"}
    model = Model(prior={"a": "1e-400", "b": 0.5, "c": "rest"}, likelihood=chances)
    after = model.update(["H"] * 40_000 + ["T"] * 42_270, exact=False)
    odds = F(3, 2) ** 2270 * 2 / 10**400
    a = odds / (1 + odds)
    assert after.posterior == pytest.approx({"a": a, "b": 1 - a, "c": 0}, rel=1e-10, abs=0)
    assert after.predict("H") == pytest.approx(0.4 * a + 0.6 * (1 - a), rel=1e-10)


def test_floats_refuse_what_fractions_do():
    model = Model(prior=["a", "b"], likelihood={"H": {"a": 0, "b": 1}, "T": "rest"})
    for data, words in (["H", "T"], "impossible"), (["H"] * 100_001, "100,000 observations"):
        with pytest.raises(TutorError, match=words):
            model.update(data, exact=False)


def test_ten_thousand_tosses_neither_underflow_nor_forget():
    model = Model(
        prior=["low", "high"], likelihood={"heads": {"low": 0.2, "high": 0.8}, "tails": "rest"}
    )
    tosses = ["heads"] * 5000 + ["tails"] * 5000
    assert model.update(tosses).posterior == {"low": F(1, 2), "high": F(1, 2)}
    assert model.predict("heads", [*tosses, "heads"]) == F(17, 25)


def test_counts_have_the_binomial_coefficient_and_sequences_do_not():
    model = Model(**COINS)
    counts, run = model.update({"heads": 1, "tails": 4}), model.update(["heads"] + ["tails"] * 4)
    assert counts.total == F(467, 6000) == 5 * run.total
    assert (
        counts.posterior == run.posterior == {"A": F(625, 934), "B": F(768, 2335), "C": F(9, 4670)}
    )


def test_a_fine_grid_with_many_observations():
    model = Model(
        hypotheses={"bias": {"from": 0, "to": 1, "step": 0.001}},
        prior="uniform",
        likelihood={"heads": "bias", "tails": "rest"},
        data={"D": {"heads": 140, "tails": 110}},
    )
    weights = [k**140 * (1000 - k) ** 110 for k in range(1001)]
    mean = F(sum(k * w for k, w in enumerate(weights)), 1000 * sum(weights))
    assert model.query("mean(bias | D)") == model.predict("heads", "D") == mean
    assert model.query("mode(bias | D)") == F(56, 100)


def test_factors_against_several_hypotheses_do_not_simply_multiply():
    model = Model(**COINS)
    assert model.query("BF(C | heads)") == F(18, 11)
    assert model.query("BF(C | heads, heads)") == F(162, 61)
    assert model.query("BF(C vs A | heads, heads)") == F(81, 25)


def test_joint_probabilities_and_counts():
    table = {"bad": {"a": 2, "b": 6}, "good": {"a": 58, "b": 34}}
    joint = {o: {h: n / 100 for h, n in row.items()} for o, row in table.items()}
    for model in Model(counts=table), Model(joint=joint):
        assert [model.query(q) for q in ("P(a)", "P(bad | b)", "P(a | bad)")] == [
            F(3, 5),
            F(3, 20),
            F(1, 4),
        ]


SURE = {"prior": ["a", "b"], "likelihood": {"x": {"a": 1, "b": 0}, "y": "rest"}}


@pytest.mark.parametrize(
    ("model", "query", "says"),
    [
        (SURE, "P(a | x, y)", "impossible"),
        (SURE, "P(y | a, y)", "impossible"),
        (SURE, "O(a | x)", "infinite"),
        (SURE, "BF(a | x)", "infinite"),
        (SURE, "P(x and y)", "use a comma"),
        (SURE, "P(a or x)", "`or` stays"),
        (SURE, "P(a | 200000 x)", "use fewer"),
        (SURE, "P(a | xx)", "did you mean 'x'"),
        (SURE, "__import__('os')", "not part of arithmetic"),
        ({"likelihood": {"x": {"a": 0.5, "b": 0.1}}}, "P(a | x)", "needs a prior"),
        (
            {"counts": {"x": {"a": 1, "b": 2}, "y": {"a": 3, "b": 4}}},
            "P(x | x)",
            "cannot be repeated",
        ),
        ({"prior": ["a", "b"], "factors": {"x": 3}}, "P(x | a)", "only a Bayes factor"),
        ({"prior": ["a", "b"], "factors": {"x": 3}}, "P(a | not x)", "factor of its own"),
        (
            {"prior": ["a", "b"], "without_replacement": {"x": {"a": 1, "b": 2}}},
            "P(2 x)",
            "draw fewer",
        ),
    ],
)
def test_what_has_no_answer_says_why(model, query, says):
    with pytest.raises(TutorError, match=says):
        Model(**model).query(query)


def test_a_bad_model_names_the_place():
    with pytest.raises(TutorError, match=r"likelihood\.x\.a: this is 7.*7%"):
        Model(prior=["a", "b"], likelihood={"x": {"a": 7, "b": 0.1}})
