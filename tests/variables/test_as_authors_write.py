"""Ways of writing a model, an answer or a hint that a textbook has."""

from fractions import Fraction as F

import pytest
import yaml

from tutor.bank.building.questions import build
from tutor.errors import TutorError
from tutor.teaching.explaining.hints import hints
from tutor.teaching.marking.answers import mark
from tutor.terminal.render import Look, render

NORMAL = "variables: {m: 'Normal(100, sd=10)'}"
DIE = "variables: {p: 'Beta(1, 1)', kind: {a: p, b: rest}}"


def written(model, *answers, data="{}"):
    parts = ", ".join(f"{{ask: '?', answer: '{answer}'}}" for answer in answers)
    spec = f"{{id: q, model: {{{model}}}, data: {data}, parts: [{parts}]}}"
    return build(yaml.load(spec, yaml.BaseLoader))


def last_hints(question):
    each = (m for hint in hints(question, question.parts[-1]) for m in hint.messages)
    return " ".join(render(list(each), Look()).split())


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("100 ± 19.6", "correct"),
        ("100 +/- 1.96*10", "correct"),
        ("100 plus or minus 19.6", "correct"),
        ("100 ± 10", "wrong"),
        ("100 ± 5%", "unreadable"),
    ],
)
def test_an_interval_may_be_a_centre_and_a_margin(typed, verdict):
    question = written(NORMAL, "interval(m, 95%)")
    assert mark(question, question.parts[0], typed).verdict == verdict


def test_data_may_count_each_value():
    question = written(DIE, "mean(p | D)", data="{D: {kind: {a: 14, b: 6}}}")
    assert question.parts[0].keys[0].value == pytest.approx(F(15, 22))  # by Laplace's rule
    assert "a 14 times and b 6 times" in last_hints(question)


def test_an_unknown_function_is_met_with_the_known_ones():
    with pytest.raises(TutorError, match="sqrt, exp, ln"):
        written("variables: {x: {density: sin(x), from: 0, to: 1}}", "mean(x)")


def test_a_greek_name_keeps_its_letter():
    model = "variables: {lambda: 'Gamma(3, rate=200)', t: Exponential(rate=lambda)}"
    told = last_hints(written(model, "mean(lambda | D)", data="{D: {t: [80, 120]}}"))
    assert "λ^4" in told
    assert "θ" not in told


def test_the_second_of_two_posteriors_comes_from_the_first():
    model = "variables: {H: [A, B], k: 'Poisson(1) if H = A else Poisson(2)'}"
    told = last_hints(written(model, "P(A | k = 0)", "P(B | k = 0)"))
    assert "= 1 − P(H = A | k = 0)" in told
    assert "0.2689" not in told  # 1 ÷ (1 + e)


def test_an_interval_for_a_difference_goes_by_each_unknown():
    model = "variables: {p: 'Beta(9, 13)', q: 'Beta(15, 9)'}"
    told = last_hints(written(model, "interval(q - p, 95%)"))
    assert "0.2159" in told  # 15/24 − 9/22
    assert "mean − 1.96 × sd" in told


def test_one_of_two_events_is_said_so():
    model = "events: [A, B], facts: ['P(A) = 0.4', 'P(B) = 0.3', 'P(A and B) = 0.1']"
    assert 'exactly one of "A" and "B" happens' in last_hints(written(model, "P(A | A + B = 1)"))
