"""Each wrong method is worked here with scipy or fractions, and the marker must name it."""

from fractions import Fraction as F

import pytest
import test_known_mistakes as in_tables
from scipy.stats import beta, betabinom, binom, gamma, norm, poisson
from test_facts import TEST, asked
from variable_cases import CASES, area, question

from tutor.authoring.variants import clashes
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.bands import displayed
from tutor.teaching.marking.foreseen import foreseen, mistakes
from tutor.teaching.marking.remarks import remark
from tutor.teaching.mistakes.catalogue import IN_MEASURES, diagnosis
from tutor.teaching.mistakes.record import Case

BETA = "p: Beta(3, 8)\nk: Binomial(12, p)\nx: Bernoulli(p)", "D: {k: 9}"  # to Beta(12, 11)
GAMMA = "r: Gamma(4, scale=2)\nn: Poisson(r)", "D: {n: [6, 2, 3]}"  # to Gamma(15, rate 3.5)
NORMAL = "m: Normal(10, sd=3)\nx: Normal(m, sd=8)", "D: {x: {n: 4, mean: 20}}"
BY_VARIANCE = "m: Normal(10, var=9)\nx: Normal(m, var=64)", NORMAL[1]
MEAN, VAR = 13.6, 5.76
CARDS, GRASS, DICE, MIXTURE = (
    CASES[name][:2] for name in ("cards", "wet grass", "dice", "a mixture of betas")
)
TEAMS = "a: Gamma(9, rate=3)\nb: Gamma(8, rate=4)\nx: Poisson(a)\ny: Poisson(b)", "{}"
LINKED = (
    "ill: Bernoulli(0.2)\none: Bernoulli(0.8 if ill else 0.1)\ntwo: Bernoulli(0.9 if one else 0.2)",
    "{}",
)
DIE = "s: {4: 0.5, 6: 0.3, 8: rest}\nx: Bernoulli(1 / s)", "{}"
SCREENING = "sick: Bernoulli(0.15)\npos: Bernoulli(0.7 if sick else 0.2)"
DOORS = "car: [a, b, c]\nshown: Bernoulli(1/2 if car = a else 0 if car = b else 1)", "{}"


def weighed(prior, data):
    return (10 * prior + 20 * data) / (prior + data)


METHODS = [
    ("trials-for-failures", BETA, "mean(p | D)", F(12, 32)),
    ("trials-for-failures", BETA, "P(x | D)", F(12, 32)),
    ("trials-for-failures", BETA, "P(p > 0.4 | D)", beta.sf(0.4, 12, 20)),
    ("trials-for-failures", BETA, "P(next k = 5 | D)", betabinom.pmf(5, 12, 12, 20)),
    ("trials-for-failures", BETA, "quantile(p, 10% | D)", beta.ppf(0.1, 12, 20)),
    ("data-alone", BETA, "sd(p | D)", beta.std(9, 3)),
    ("flat-prior", BETA, "mean(p | D)", F(10, 14)),
    ("prior", BETA, "P(p > 0.4 | D)", beta.sf(0.4, 3, 8)),
    ("prior-predictive", BETA, "P(x | D)", F(3, 11)),
    ("exponents-for-parameters", BETA, "var(p | D)", beta.var(11, 10)),
    ("counts-exchanged", BETA, "mean(p | D)", F(6, 23)),
    ("sample-proportion", BETA, "P(x | D)", F(3, 4)),
    ("sample-proportion", BETA, "mean(p | D)", F(3, 4)),
    ("best-hypothesis", BETA, "P(next k = 6 | D)", binom.pmf(6, 12, 12 / 23)),
    ("independent-draws", BETA, "P(x, next x | D)", F(12, 23) ** 2),
    ("height-for-probability", BETA, "P(p > 0.75 | D)", beta.pdf(0.75, 12, 11)),
    ("mode-for-mean", GAMMA, "mean(r | D)", 4),
    ("scale-for-rate", GAMMA, "mean(r | D)", 3),
    ("scale-for-rate", GAMMA, "mean(r | D)", 52.5),
    ("scale-for-rate", GAMMA, "mean(r)", 2),
    ("scale-for-rate", GAMMA, "P(r > 4 | D)", gamma.sf(4, 15, scale=1 / 5)),
    ("counts-exchanged", GAMMA, "mean(r | D)", 7 / 11.5),
    ("last-datum", GAMMA, "mean(r | D)", 7 / 1.5),
    ("sample-proportion", GAMMA, "P(next n = 0 | D)", poisson.pmf(0, 11 / 3)),
    ("prior", NORMAL, "mean(m | D)", 10),
    ("data-alone", NORMAL, "mean(m | D)", 20),
    ("sd-for-variance", NORMAL, "mean(m | D)", weighed(1 / 3, 4 / 8)),
    ("sd-for-variance", NORMAL, "var(m | D)", 2.4),
    ("variance-for-sd", NORMAL, "sd(m | D)", VAR),
    ("variance-for-sd", NORMAL, "P(m > 16 | D)", norm.sf(16, MEAN, VAR)),
    ("variance-for-sd", BY_VARIANCE, "mean(m | D)", weighed(1 / 81, 4 / 64**2)),
    ("precision-for-variance", NORMAL, "var(m | D)", 1 / VAR),
    ("precision-for-variance", NORMAL, "sd(m | D)", 1 / 2.4),
    ("sd-for-standard-error", NORMAL, "mean(m | D)", weighed(1 / 9, 1 / 64)),
    ("plain-average", NORMAL, "P(m > 16 | D)", norm.sf(16, 15, 2.4)),
    ("weights-exchanged", NORMAL, "mean(m | D)", weighed(4 / 64, 1 / 9)),
    ("posterior-for-predictive", NORMAL, "P(next x > 16 | D)", norm.sf(16, MEAN, 2.4)),
    ("posterior-for-predictive", NORMAL, "sd(next x | D)", 2.4),
    ("never-normalised", CASES["a polynomial density"][:2], "P(theta < 0.5 | first)", F(1, 12)),
    ("prior-weights", MIXTURE, "mean(p | D)", 0.7 * 13 / 40 + 0.3 * 23 / 40),
    (
        "rates-for-outcomes",
        TEAMS,
        "P(x > y)",
        area(lambda t: gamma.pdf(t, 8, scale=1 / 4) * gamma.sf(t, 9, scale=1 / 3), 0, 40),
    ),
    ("independence-assumed", CARDS, "P(first = ace, second = ace)", F(1, 169)),
    ("independence-assumed", GRASS, "P(rain or sprinkler)", 1 - 0.5 * 0.7),
    ("disjointness-assumed", GRASS, "P(not rain, not sprinkler)", 0.2),
    ("disjointness-assumed", GRASS, "P(rain, sprinkler)", 0),
    ("overlap-twice", DICE, "P(first = 6 or second = 6)", F(1, 3)),
    ("later-cannot-inform", CARDS, "P(first = ace | second = ace)", F(1, 13)),
    ("no-explaining-away", GRASS, "P(sprinkler | wet, rain)", F(2781, 6471)),
    ("dependent-evidence", LINKED, "BF(ill | one, two)", 8 * 0.76 / 0.27),
    ("even-split", DOORS, "P(car = a | shown)", F(1, 2)),
    ("base-rate-neglect", DIE, "mean(s | x)", 3 / (F(1, 4) + F(1, 6) + F(1, 8))),
    ("best-hypothesis", DIE, "mean(s | x)", 4),
    ("best-hypothesis", DIE, "P(next x | x)", F(1, 4)),
]
# The table's own cases, with each query as a model of variables writes it.
REWRITTEN = {
    "P(sick | neg)": "P(sick | not pos)",
    "BF(sick | neg)": "BF(sick | not pos)",
    "P(well | neg)": "P(not sick | not pos)",
    "P(sick | pos, pos)": "P(sick | twice)",
    "BF(sick | pos, pos)": "BF(sick | twice)",
    "P(sick | pos, neg)": "P(sick | mixed)",
    "P(pos | pos)": "P(next pos | pos)",
    "P(pos | pos, pos)": "P(next pos | twice)",
    "P(pos, pos)": "P(pos, next pos)",
}
TESTS = SCREENING, "twice: {pos: [1, 1]}\nmixed: {pos: [1, 0]}"
METHODS += [
    (id, TESTS, REWRITTEN.get(query, query), value)
    for id, query, value, *model in in_tables.CASES
    if not model and id not in ("sample-proportion", "one-order")
]


def asking(model, query):
    built = question(model[0], query, data=model[1])
    return built, built.parts[0]


def test_every_method_has_a_case():
    assert {case[0] for case in METHODS} | {"equal-tails"} == set(IN_MEASURES)


@pytest.mark.parametrize("case", METHODS, ids=lambda case: f"{case[0]} in {case[2]}")
def test_a_wrong_method_is_named_without_the_key(case):
    id, model, query, value = case
    built, part = asking(model, query)
    result = mark(built, part, f"{float(value):.5g}")
    assert not result.accepted and id in result.mistakes
    said = remark(built, part, result).text
    assert "That matches" in said and displayed(part.key) not in said
    assert id not in mark(built, part, f"{float(value) * 1.013 + 1e-5:.5g}").mistakes


UNION = "P(A) = 0.4; P(B) = 0.3; P(A, B) = 0.22"


@pytest.mark.parametrize(
    ("id", "facts", "query", "typed"),
    [
        ("independence-assumed", UNION, "P(A or B)", "0.58"),
        ("independence-assumed", UNION, "P(not A, not B)", "0.42"),
        ("independence-assumed", UNION, "P(A and not B)", "0.28"),
        ("independence-assumed", "P(A) = 0.4; P(B) = 0.3; P(A or B) = 0.5", "P(A, B)", "0.12"),
        ("disjointness-assumed", "P(A) = 0.4; P(B) = 0.3; P(A or B) = 0.5", "P(A, B)", "0"),
        ("disjointness-assumed", UNION, "P(not (A or B))", "0.3"),
        ("overlap-twice", UNION, "P(A or B)", "0.7"),
        ("inverse", UNION, "P(A | B)", "0.55"),
        ("joint", UNION, "P(A | B)", "0.22"),
        ("prior", UNION, "P(A | B)", "0.4"),
        ("base-rate-neglect", TEST, "P(A | B)", "9/11"),
        ("specificity-for-predictive-value", TEST, "P(A | B)", "0.8"),
        ("added-likelihoods", "P(A) = 0.1; P(B | A) = 0.6; P(B | not A) = 0.2", "P(B)", "0.8"),
        ("one-branch", TEST, "P(B)", "0.09"),
        ("likelihood-for-joint", TEST, "P(A, B)", "0.9"),
    ],
)
def test_a_wrong_method_with_facts_is_named(id, facts, query, typed):
    built = asked(facts, query, events="AB")
    result = mark(built, built.parts[0], typed)
    assert result.verdict == "wrong" and id in result.mistakes
    assert "That matches" in remark(built, built.parts[0], result).text


@pytest.mark.parametrize("stated", ["independent(A, B)", "disjoint(A, B)"])
@pytest.mark.parametrize("query", ["P(A or B)", "P(not A, not B)", "P(A | not B)"])
def test_what_the_facts_state_may_be_assumed(stated, query):
    assert clashes(asked(f"P(A) = 0.45; P(B) = 0.2; {stated}", query, events="AB")) == set()


def test_equal_tails_are_not_the_shortest_interval():
    built, part = asking(("p: Beta(1, 1)\nk: Binomial(12, p)", "D: {k: 1}"), "hpd(p, 90% | D)")
    result = mark(built, part, "{:.4f} to {:.4f}".format(*beta.interval(0.9, 2, 12)))
    assert (result.verdict, result.mistakes) == ("wrong", ("equal-tails",))


@pytest.mark.parametrize(
    ("variables", "data", "query"),
    [
        ("p: Uniform(0, 1)\nk: Binomial(10, p)", "D: {k: 8}", "mean(p | D)"),  # it is flat
        ("p: Uniform(0, 1)\nk: Binomial(10, p)", "D: {k: 8}", "mode(p | D)"),  # the share seen
        ("p: Beta(2, 8)\nk: Binomial(10, p)", "D: {k: 8}", "mean(p | D)"),  # the mode too
        ("m: Normal(0, sd=2)\nx: Normal(m, sd=2)", "D: {x: 3}", "mean(m | D)"),  # equal weights
        ("m: Normal(0, sd=2)\nx: Normal(m, sd=3)", "D: {x: 3}", "mean(next x | D)"),
        (*DICE, "P(first = 6, second = 6)"),
        (*DICE, "P(total = 2 or total = 12)"),
        (*DICE, "P(first < 3 | total = 7)"),
        (*CARDS, "P(first = ace | second = ace)"),
        (*TESTS, "O(sick | twice)"),
    ],
)
def test_a_method_that_is_right_here_is_no_clash(variables, data, query):
    assert clashes(question(variables, query, data=data)) == set()


def test_data_that_leaves_the_mean_where_it_was_is_a_clash():
    built = question("p: Beta(2, 8)\nk: Binomial(10, p)", "mean(p | D)", data="D: {k: 2}")
    assert clashes(built) == {(0, "prior")}


@pytest.mark.parametrize("name", ["beta-binomial", "normal-normal", "dice", "a point null"])
def test_every_mistake_has_words(name):
    variables, data, queries = CASES[name]
    for query in queries:
        built, part = asking((variables, data), query)
        for mistake in (*mistakes(built, part), *foreseen(built, part).derived):
            assert diagnosis(Case(built.names, mistake)).startswith("That matches")
