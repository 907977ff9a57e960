"""What would give a wrong or a rough key is an error that says how to mend it."""

import pytest
from variable_cases import question

from tutor.errors import TutorError
from tutor.teaching.marking.answers import mark

COIN = "p: Beta(2, 2)\nk: Binomial(10, p)\nwait: Exponential(rate=p)\ntwice: 2 * k"
PLAIN = "p: Beta(2, 2)\nk: Binomial(10, p)\nx: Normal(0, sd=p)"


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ("x: {from: 0, to: 1}", r"Uniform\(0, 1\).*\[0, 1\]"),
        ("x: Normal(0, 4)", r"books differ.*sd=….*var=…"),
        ("x: Gamma(2, 3)", r"rate=….*scale=…"),
        ("x: Exponential(2)", r"rate=….*mean=…"),
        ("x: Normal(0, precision=4)", "not its parameters"),
        ("x: Normal(0, sd=-2)", "must be positive"),
        ("x: Bernoulli(30)", "a probability from 0 to 1"),
        ("x: Bernoulli(1:4)", "written as odds"),
        ("x: Binomial(0.5, 10)", "whole number of trials"),
        ("x: Binomal(10, 0.5)", "did you mean 'Binomial'"),
        ("x: Uniform(3, 1)", "lower end"),
        ("x: Bernoulli(y)\ny: Beta(1, 1)", "not declared yet"),
        ("x: Bernoulli(x)", "not declared yet"),
        ("x: 2 * Beta(1, 1)", "must be a whole variable"),
        ("x: {1: 0.3, 2: 0.3}", "add up to 0.6"),
        ("x: {1: 0.7, 2: 0.7, 3: rest}", "add up to 1.4"),
        ("x: {1: rest, 2: rest}", "only one"),
        ("x: [1, two]", "words and some numbers"),
        ("y: [x, z]\nx: [1, 2]", "both a value in words and another name"),
        ("y: [1, 2]\nx: {when: {y = 1: 3}}", "ending in `else:`"),
        ("y: [a, b]\nx: {when: {y = c: 3, else: 4}}", "nothing called 'c'"),
        ("y: [a, b]\nx: y + 1", "in words"),
        ("y: Beta(1, 1)\nx: 1 if y = 0.5 else 0", "probability 0"),
        ("y: [1, 2]\nx: 1 if y else 0", "not true or false"),
        ("y: Normal(0, sd=1)\nx: Bernoulli(y)", "can lie outside"),
        ("y: Uniform(0, 2)\nx: Bernoulli(y)", "0 to 1"),
        ("y: [1, 2]\nx: Bernoulli(y)", "0 to 1"),
        ("y: Normal(0, sd=1)\nx: Poisson(y)", "0 or more"),
        ("x: {density: x - 0.5, from: 0, to: 1}", "negative"),
        ("x: {density: t, from: 0, to: 1}", "nothing called 't'"),
        ("x: {density: 1, from: 0, to: inf}", "infinite"),
        ("x: {density: 1 / (1 + x^2), from: -inf, to: inf}", "does not exist"),
        ("x: {density: x, to: 1}", "two ends"),
        ("x: {from: 1, to: 100000}", "over 10,001"),
    ],
)
def test_a_bad_variable(variables, said):
    with pytest.raises(TutorError, match=said):
        question(variables, "mean(x)")


@pytest.mark.parametrize(
    ("variables", "data", "said"),
    [
        (COIN, "D: {twice: [2, 4]}", "cannot be drawn again"),
        (COIN, "D: {k: [2, 4]}", "'twice' uses 'k'"),
        (COIN, "D: {k: 11}", "at most 10"),
        (COIN, "D: {k: 2.5}", "impossible"),
        (COIN, "D: {twice: 3}", "impossible"),
        (COIN, "D: {kk: 1}", "did you mean 'k'"),
        (COIN, "D: {wait: {n: 3}}", "`mean` or `total`"),
        (PLAIN, "D: {k: {n: 3, total: 4}}", "list the values"),
        (PLAIN, "D: {x: {n: 3, mean: 4}}", "known spread"),
        (PLAIN, "D: {k: 1}\np: {k: 2}", "already a name"),
    ],
)
def test_bad_data(variables, data, said):
    with pytest.raises(TutorError, match=said):
        question(variables, "mean(p | D)", data=data)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("P(k = 3 | D)", "`next k`"),
        ("mean(k | k = 6)", "`next k`"),
        ("P(wait > 1 | L)", "`next wait`"),
        ("P(next twice = 2 | D)", "has no next"),
        ("P(p = 0.5 | D)", "probability 0"),
        ("P(k = 1 | p = 0.5 or p = 0.6)", "probability 0"),
        ("P(k = 1 | not p = 0.5)", "probability 0"),
        ("P(k = 1 | 2 * p = 1)", "probability 0"),
        ("P(L)", "use density"),
        ("P(p > 0.5 | not D)", "comma or `and`"),
        ("P(p > 0.5 | k = 6, k = 7)", "impossible"),
        ("P(k = 1 | p > 2)", "impossible"),
        ("P(p)", "not true or false"),
        ("density(k = 1)", "write P"),
        ("hpd(k, 90%)", "needs a density"),
        ("interval(p | D)", "needs a level"),
        ("mode(floor(2 * p))", "tie"),
        ("mean(1 / p^3)", "does not exist"),
    ],
)
def test_a_bad_query(query, said):
    with pytest.raises(TutorError, match=said):
        question(COIN, query, data="D: {k: 6}\nL: {wait: [1, 2]}")


@pytest.mark.parametrize(
    ("variables", "query", "said"),
    [
        ("x: Uniform(0, 1)", "mode(x)", "tie"),
        ("x: Beta(0.5, 0.5)", "hpd(x, 50%)", "split"),
        ("x: Beta(2, 3)", "hpd(x, exp(-9999))", "level between 0 and 1"),
        ("x: Poisson(3)", "mode(x)", "tie"),
        ("a: Beta(2, 3)\nb: Beta(2, 3)\nc: Beta(2, 3)", "P(a^2 + b^2 + c^2 < 1)", "more than 2"),
        ("f: Bernoulli(0.5)\nx: 0 if f else Beta(2, 3)", "P(f | x = 0)", "say which case"),
    ],
)
def test_what_has_no_key(variables, query, said):
    with pytest.raises(TutorError, match=said):
        question(variables, query)


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [("101.5", True), ("102", True), ("101.45", True), ("100", False), ("103", False)],
)
def test_a_mean_is_marked_by_the_spread(typed, is_right):
    """The posterior is Normal(101.5, var=2), so the prior mean is within 3% of the key."""
    asked = question("m: Normal(100, var=4)\nx: Normal(m, var=4)", "mean(m | x = 103)")
    assert (mark(asked, asked.parts[0], typed).verdict == "correct") == is_right
