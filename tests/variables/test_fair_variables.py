"""Follow-through and honest rounding in models of variables. Students' values come from scipy."""

from math import sqrt

import pytest
from scipy.stats import beta, norm
from support import tutor, write
from test_facts import asked
from variable_cases import CASES, question

from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.bands import displayed

BETA = (
    "p: Beta(3, 8)\nk: Binomial(12, p)\nx: Bernoulli(p)\nmore: Binomial(30, p)",
    "D: {k: 9}\nE: {x: [1, 1, 0]}",
)  # to Beta(12, 11) after D
NORMAL = "m: Normal(10, sd=3)\nx: Normal(m, sd=8)", "D: {x: {n: 4, mean: 20}}"  # to 13.6 and 2.4
DIE = "s: {4: 0.5, 6: 0.3, 8: rest}\nx: Bernoulli(1 / s)\ny: Bernoulli(2 / s)", "{}"
SCREENING = "sick: Bernoulli(0.15)\npos: Bernoulli(0.7 if sick else 0.2)", "{}"
CURVE = CASES["a polynomial density"][:2]


def verdicts(built, lines):
    own, found = (), []
    for part, line in zip(built.parts, lines, strict=True):
        result = mark(built, part, line if isinstance(line, str) else f"{line:.4g}", own)
        own += result.own
        found.append(result.verdict)
    return found


def sat(model, answers):
    return verdicts(question(model[0], *answers, data=model[1]), answers.values())


def ends(law, level):
    return "{:.4g} to {:.4g}".format(*law.interval(level))


@pytest.mark.parametrize(
    ("model", "answers"),
    [
        (
            BETA,
            {
                "distribution(p | D)": "Beta(14, 9)",
                "mean(p | D)": 14 / 23,
                "P(p > 0.4 | D)": beta.sf(0.4, 14, 9),
                "interval(p, 90% | D)": ends(beta(14, 9), 0.9),
                "distribution(p | D, E)": "Beta(16, 10)",
            },
        ),
        # The later data first.
        (BETA, {"distribution(p | E)": "Beta(6, 11)", "mean(p | D, E)": 15 / 29}),
        # n for n − y, in parameters that no part asks to see.
        (BETA, {"mean(p | D)": 12 / 32, "P(p > 0.4 | D)": beta.sf(0.4, 12, 20)}),
        # Seven successes read for nine.
        (BETA, {"mean(p | D)": 10 / 23, "interval(p, 90% | D)": ends(beta(10, 13), 0.9)}),
        (BETA, {"P(x | D)": 0.613, "mean(p | D)": 0.613, "mean(more | D)": 18.39}),
        (BETA, {"var(p | D)": 0.0147, "sd(p | D)": sqrt(0.0147)}),
        (NORMAL, {"mean(m | D)": 14.7, "P(m > 16 | D)": norm.sf(16, 14.7, 2.4)}),
        (NORMAL, {"sd(m | D)": 4.3, "sd(next x | D)": sqrt(4.3**2 + 64)}),
        (NORMAL, {"var(m | D)": 6.3, "mean(m | D)": 6.3 * (10 / 9 + 20 / 16)}),
        # Six readings for four.
        (NORMAL, {"var(m | D)": 1 / (1 / 9 + 6 / 64), "mean(m | D)": 14.576}),
        (
            NORMAL,
            {
                "distribution(m | D)": "Normal(12.2, var=7.3)",
                "interval(m, 95% | D)": ends(norm(12.2, sqrt(7.3)), 0.95),
            },
        ),
        (
            ("m: Normal(0, sd=3)\nx: Normal(m, sd=4)", "D: {x: -5}"),
            {"mean(m | D)": "0", "P(m > 2 | D)": norm.sf(2, 0, 2.4)},
        ),
        (SCREENING, {"P(sick | pos)": 0.46, "P(next pos | pos)": 0.46 * 0.7 + 0.54 * 0.2}),
        (SCREENING, {"P(pos)": 0.33, "P(sick | pos)": 0.105 / 0.33}),
        # What is left is shared as 0.3/6 to 0.2/8.
        (DIE, {"P(s = 4 | x)": 0.46, "mean(s | x)": 0.46 * 4 + 0.36 * 6 + 0.18 * 8}),
        (
            DIE,
            {"P(s = 4 | y)": 0.46, "P(s = 4 | x, y)": 0.115 / (0.115 + 0.36 / 6 + 0.18 / 8)},
        ),
        (CURVE, {"P(first)": 0.58, "mean(theta | first)": 0.5 / 0.58}),
    ],
)
def test_one_slip_costs_one_step(model, answers):
    assert sat(model, answers) == ["wrong"] + ["follow-through"] * (len(answers) - 1)


def test_an_overlap_is_followed_by_any_law():
    built = asked("P(A) = 0.4; P(B) = 0.3; P(B | A) = 0.55", "P(A, B)", "P(A or B)", "P(A | B)")
    assert verdicts(built, [0.12, 0.58, 0.4]) == ["wrong", "follow-through", "follow-through"]


@pytest.mark.parametrize(
    ("model", "answers"),
    [
        (BETA, {"distribution(p | D)": "Beta(1, 1)", "P(p > 0.4 | D)": 0.6}),
        (BETA, {"distribution(p | D)": "Beta(100, 100)", "P(p > 0.5 | D)": 0.5}),
        (BETA, {"distribution(p | D)": "Beta(1, 3)", "mean(p | D)": 0.25}),  # a guess, restated
        (BETA, {"mean(p | D)": 0.9, "P(x | D)": 0.9}),
        # Ignoring the data is no wrong update to go on from.
        (BETA, {"mean(p | D)": 3 / 11, "P(p > 0.4 | D)": beta.sf(0.4, 3, 8)}),
        (SCREENING, {"P(sick | pos)": 0.5, "P(next pos | pos)": 0.45}),
        (SCREENING, {"BF(sick | pos)": "1", "O(sick | pos)": 0.15 / 0.85}),
        (
            SCREENING,
            {"P(pos | sick)": 0.62, "P(pos | not sick)": 0.11, "P(pos)": 0.093 + 0.0935},
        ),
    ],
)
def test_nothing_follows_from_no_work_or_from_two_slips(model, answers):
    assert set(sat(model, answers)) == {"wrong"}


NEAR_ZERO = "m: Normal(4.7, sd=2.4)", "{}"  # its 95% interval starts at −0.0039


@pytest.mark.parametrize(
    ("model", "query", "typed"),
    [
        (NORMAL, "P(m > 21.9 | D)", "0.0003"),  # z = 3.46, for 0.000272
        (NORMAL, "P(13.61 < m < 13.7 | D)", "0.0160"),  # z from 0.00 to 0.04, for 0.01495
        (NEAR_ZERO, "interval(m, 95%)", "-0.004 to 9.404"),
        (NEAR_ZERO, "interval(m, 95%)", "-0.1 to 9.5"),  # two standard deviations
        (("m: Normal(4, sd=2.4)", "{}"), "interval(m, 90%)", "0.04 to 7.96"),  # 1.65
        (("m: Normal(4, sd=2.4)", "{}"), "interval(m, 90%)", "0.064 to 7.936"),  # 1.64
    ],
)
def test_a_normal_table_is_accurate_enough(model, query, typed):
    assert sat(model, {query: typed}) == ["correct"]


def test_two_standard_deviations_are_not_a_90_percent_interval():
    assert sat(NEAR_ZERO, {"interval(m, 90%)": "-0.1 to 9.5"}) == ["wrong"]


def test_a_variance_rounded_on_the_way_to_a_large_mean_is_not_wrong():
    model = "m: Normal(1000, sd=3)\nx: Normal(m, sd=4)", "D: {x: {n: 9, mean: 1004}}"
    variance = round(1 / (1 / 9 + 9 / 16), 2)
    mean = variance * (1000 / 9 + 9 * 1004 / 16)  # over two standard deviations out
    assert sat(model, {"mean(m | D)": f"{mean:.2f}"}) == ["close"]
    assert sat(model, {"mean(m | D)": "1002"}) == ["wrong"]  # the plain average


def test_a_narrow_posterior_is_shown_to_its_spread_and_check_says_that_three_digits_fail(tmp_path):
    variables, data = "{m: 'Normal(100, sd=1)', x: 'Normal(m, sd=0.005)'}", "{D: {x: 100.3712}}"
    (part,) = question(variables, "mean(m | D)", data=data).parts
    assert abs(float(displayed(part.key)) - 100.3712) < 0.0001
    text = f"questions:\n- id: q\n  model: {{variables: {variables}}}\n  data: {data}\n"
    file = write(tmp_path, text + "  parts: [{ask: '?', answer: 'mean(m | D)'}]\n")
    assert "over half a standard deviation" in " ".join(tutor("check", file).output.split())
