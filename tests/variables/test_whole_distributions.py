"""Answers that are a named distribution or a formula, wherever a part is asked."""

import json
import re
import sys
from fractions import Fraction as F
from math import e, log, pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special
from support import ROOT, tutor, write
from variable_cases import question

from tutor.bank.problems import Unsound
from tutor.notation.typed import Unreadable, read_number
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution, typed_key
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.remarks import remark

sys.path += [str(ROOT / "tests" / folder) for folder in ("classroom", "export")]
from classroom_support import Week
from lms import Shown, export, read_canvas, read_moodle

CURES = '{rate: "Beta(5, 5)", cured: "Binomial(10, rate)", patient: Bernoulli(rate)}'
THROWS = '{career: "Normal(75, var=36)", season: "Normal(career, var=16)"}'
CALLS = '{rate: "Gamma(10, rate=2)", calls: Poisson(rate)}'
COIN = "{theta: {density: 2 * theta, from: 0, to: 1}, a: Bernoulli(theta), b: Bernoulli(theta)}"
TENT = '{t: {density: "t if t < 0.5 else 1 - t", from: 0, to: 1}, y: Bernoulli(t)}'
MIXED = (
    '{kind: [low, high], t: {when: {kind = low: "Beta(1, 2)", else: "Beta(2, 1)"}},'
    " y: Bernoulli(t)}"
)
DATA = {CALLS: "{D: {calls: [6, 2, 2, 1]}}"}
# For each model and query, what may be typed, by its verdict or by a ground for it.
TYPED = {
    (CURES, "distribution(rate | cured = 6)"): {
        "correct": "Beta(11, 9)#beta(5+6, 5+4)#Be(11,9)#theta ~ Beta(a=11, b=9)#11, 9#11 9#(11, 9)"
        "#um i think Beta(11,9)?#b=9, a=11#Beta(β=9, α=11)#The posterior is Beta(11, 9)."
        "#Beta(5+6,5+4) = Beta(11,9)#f(θ|x) = Beta(11,9)#beta with a = 11 and b = 9"
        r"#\text{Beta}(11,9)#alpha 11 beta 9",
        "wrong": "Beta(9, 11)#Beta(10, 9)#Beta(11, 10)#Beta(6, 4)#Beta(5, 5)#Beta(-1, 0)",
        "family": "Gamma(11, 9)#N(11, 9)#Binomial(10, 0.5)#Uniform(9, 11)",
        "unreadable": "Beta(11)#beta#0.55#Beta(11,9) or Beta(9,11)#not Beta(11,9)#Beta(11,9"
        "#the prior is Beta(5, 5)#Beta(a, b)#Beta(11, 9, 2)#Beta(a=11, a=9)"
        "#Beta(9,11) = Beta(11,9)",
    },
    (THROWS, "distribution(career | season = 85)"): {
        "correct": "N(81.9, 11.1)#Normal(81.9, 3.33^2)#N(81.9, sd=3.33)#N(μ=81.92, σ²=11.08)"
        "#mean 81.9, sd 3.33#N(81,9; 11,1)#N(1065/13, sd=sqrt(144/13))#N(81.9, precision=0.0903)"
        "#N(81.923076923, 11.076923076)#N(81.9, 11.09)",
        "close": "N(82, 11.1)#N(81.9, sd=3.3)",
        "wrong": "N(81.9, 3.33)#N(81.9, sd=11.1)#N(80, 11.1)#N(81.9, sd=-3.33)#N(81.9, 11.3)",
        "unreadable": "N(81,9,11,1)#sd=3.33#N(81.9, rate=2)",
    },
    (THROWS.replace("var=36", "sd=6"), "distribution(career | season = 85)"): {
        "correct": "N(81.9, 3.33)#N(81.9, 3.33²)#N(81.9, var=11.1)",
        "wrong": "N(81.9, 11.1)",
    },
    (THROWS, "distribution(next season | season = 85)"): {
        "correct": "N(81.9, 27.1)",
        "wrong": "N(81.9, 11.1)",
    },
    (CALLS, "distribution(rate | D)"): {
        "correct": "Gamma(21, 6)#Gamma(21, scale=1/6)#Ga(21, θ=0.167)#Gamma(α=21, β=6)",
        "wrong": "Gamma(21, 1/6)#Gamma(21, scale=6)#Gamma(20, 6)",
    },
    ('{r: "Exponential(rate=2)"}', "distribution(r)"): {
        "correct": "Exponential(rate=2)#Exp(mean=0.5)#Gamma(1, 2)",
        "unreadable": "Exponential(2)",
    },
    ('{r: "Uniform(0, 1)"}', "distribution(r)"): {"correct": "Uniform(0,1)#U[0, 1]#Beta(1, 1)"},
    (COIN, "density(theta | a, not b)"): {
        "correct": "12theta^2(1-theta)#12θ²(1−θ)#f(theta) = 12 theta^2 - 12theta^3#θ^2(1-θ)/0.0833"
        "#12θ^2(1-θ), 0<θ<1#12θ^2(1-θ) for θ in [0,1]#θ^2(1-θ)/B(3,2)#um 12θθ(1-θ) i think"
        r"#12\theta^{2}(1-\theta)#2θ^2(1-θ)/(1/6) = 12θ^2(1-θ)#12θ^2(1-θ) dθ#4!/(2!1!) θ^2(1-θ)"
        "#12*theta**2*(1-theta)#12 x theta^2 x (1-theta)#f(θ|D) = 12(1-θ)θ^2",
        "constant": "θ^2(1-θ)#∝ 12θ^2(1-θ)#f(θ) ∝ θ^2(1-θ)#c θ^2(1-θ)#12.05θ^2(1-θ)#11θ^2(1-θ)"
        "#(49/4)θ^2(1-θ)",
        "prior-alone": "2θ#theta",
        "likelihood-alone": "θ(1-θ)#6θ(1-θ)",
        "range": "12θ^2(1-θ) for 0<θ<0.5",
        "shape": "12θ(1-θ)^2#1#0#1/0#e^e^e^e^e^θ#θ^999999999999#-12θ^2(1-θ)#12θ^2(1-θ) + 0.01",
        "unreadable": "12x^2(1-x)#Beta(3,2)#hint#k#total = 1/6#P(a) = 2/3#mean(theta) = 2/3#θ = 0.5"
        "#1/2θ#θ^1/2#1/θ(1-θ)#likelihood = θ(1-θ)#prior = 2θ#12θ^2(1-θ#θ!#1,5θ#θ > 0.5#",
    },
    (COIN, "density(theta)"): {"correct": "2theta#prior = 2θ", "constant": "θ"},
    (CURES, "density(rate | cured = 6)"): {
        "correct": "831402 rate^10 (1-rate)^8#831000θ^10(1-θ)^8#19!/(10!8!) θ^10(1-θ)^8",
        "constant": "832000θ^10(1-θ)^8",
    },
    (THROWS, "density(career | season = 85)"): {
        "correct": "1/sqrt(2pi*11.1) e^(-(career-81.9)^2/22.2)#0.12exp(-(θ-81.9)^2/(2*11.1))",
        "shape": "0.12exp(-(θ-81.7)^2/22.2)#0.12exp(-(θ-81.9)^2/23.1)",
    },
    ('{x: "Exponential(rate=2)"}', "density(x)"): {
        "correct": "2e^(-2x)#2exp(-2x)#2/e^(2x)#2e^(-2x) for x > 0",
        "unreadable": "2e^-2x#2e^-x/2",
    },
    ('{t: "Uniform(0, 10)", y: "Uniform(0, t)"}', "density(t | y = 7)"): {
        "correct": "1/(t ln(10/7))#2.80/t for t > 7",
        "range": "2.80/t for 0 < t < 10#2.80/t for 7.5 < t < 10",
    },
    (TENT, "density(t | y)"): {
        "correct": "8t^2 if t<0.5 else 8t(1-t)#8t min(t,1-t)#8t^2 for t<0.5, 8t(1-t) for t>0.5",
        "shape": "8t^2#8t(1-t)#8t^2 if t<0.6 else 8t(1-t)",
    },
    (MIXED, "density(t | y)"): {"correct": "2t"},
    ("{t: {density: 1/t, from: 0, to: inf}, y: Poisson(t)}", "density(t | y = 3)"): {
        "correct": "t^2 e^(-t)/2"
    },
    ('{pi: "Beta(0.5, 0.5)", y: Bernoulli(pi)}', "density(pi | y)"): {
        "correct": "0.637 √(π/(1-π))"
    },
    ('{m: "Normal(1000.123, sd=0.001)"}', "density(m)"): {
        "correct": "399 exp(-(m - 1000.123)^2 / 2e-6)",
        "shape": "399 exp(-(m - 1000)^2 / 2e-6)",
    },
}


@pytest.mark.parametrize(("model", "query"), TYPED)
def test_what_students_type(model, query):
    asked = question(model, query, data=DATA.get(model, "{}"))
    (part,) = asked.parts
    for wanted, texts in TYPED[model, query].items():
        for typed in texts.split("#"):
            result = mark(asked, part, typed)
            assert wanted in (result.verdict, result.ground), (typed, result)
            assert remark(asked, part, result).text
    assert mark(asked, part, key := typed_key(part)).verdict == "correct"
    assert solution(asked, part)[-1].text == f"Answer: {key}"
    assert not any(key in repr(vars(m)) for hint in hints(asked, part) for m in hint.messages[1:])


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(2, 20_000), st.integers(2, 400))
def test_a_power_that_is_one_off_is_wrong_however_large(a, b):
    asked = question(f'{{t: "Beta({a}, {b})"}}', "density(t)")

    def verdict(a, b):
        size = -special.betaln(a, b)
        return mark(asked, asked.parts[0], f"exp({size:.9f}) t^{a - 1} (1-t)^{b - 1}").verdict

    assert [verdict(a, b), verdict(a + 1, b), verdict(a, b + 1)] == ["correct", "wrong", "wrong"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"θe()^-/*,;=<!|√ 2%", "0.5", "for ", "if ", "Beta", "ln"])))
def test_any_line_gets_a_mark(pieces):
    for part in BOTH.parts:
        assert remark(BOTH, part, mark(BOTH, part, "".join(pieces))).text


BOTH = question(CURES, "distribution(rate | cured = 6)", "density(rate | cured = 6)")


def test_a_prompt_gives_only_the_range_that_the_story_does():
    cut = question('{t: "Uniform(0, 10)", y: "Uniform(0, t)"}', "density(t | y = 7)", "density(t)")
    assert [part.prompt.span for part in cut.parts] == [
        "wherever it is not 0",
        "for t from 0 to 10",
    ]


def test_later_parts_follow_through_from_own_parameters():
    asked = question(CURES, "distribution(rate | cured = 6)", "P(patient | cured = 6)")
    own = mark(asked, asked.parts[0], "Beta(11, 15)").own
    verdicts = [mark(asked, asked.parts[1], text, own).verdict for text in ("11/26", "11/27")]
    assert verdicts == ["follow-through", "wrong"]


@pytest.mark.parametrize(
    ("query", "mend"),
    [("distribution(theta | a)", "ask for density"), ("2 * density(theta)", "the whole answer")],
)
def test_what_cannot_be_asked_says_why(query, mend):
    with pytest.raises(Unsound, match=mend):
        question(COIN, query)


@pytest.mark.parametrize(
    "typed", ["-6.96 -3.04", "−6.96 −3.04", "-6.96 to -3.04", "[-6.96, -3.04]", "-6.96 - -3.04"]
)
def test_an_interval_may_lie_below_zero(typed):
    asked = question('{x: "Normal(-5, sd=1)"}', "interval(x, 95%)")
    assert mark(asked, asked.parts[0], typed).verdict == "correct"


def test_a_quoted_parameter_is_hidden_even_if_negative(tmp_path):
    parts = '[{ask: A, answer: distribution(x)}, {ask: "From {mean(x)}", answer: P(x > 0)}]'
    model = '{variables: {y: "Normal(-4.321, sd=3)", x: y - 1}}'
    bank = write(tmp_path, f"questions: [{{id: q, model: {model}, parts: {parts}}}]")
    ((text, _), *_), _ = exported(tmp_path, "moodle", bank)
    assert "5.321" not in text and "the first parameter in part 1" in text


def test_a_drill_takes_them(tmp_path):
    bank = write(tmp_path, "    questions:\n" + BANK[BANK.index("      - id: coin") :])
    assert "Right." in tutor("drill", "--bank", bank, typed=["f(θ) = 12θ²(1-θ)"]).output


NUMBERS = {
    "4e^-2": 4 / e**2,
    "√2": sqrt(2),
    "π/4": pi / 4,
    "2pi": 2 * pi,
    "2e-3": 0.002,
    "2sqrt(3)": sqrt(12),
    "3 ln 2": log(8),
    "log10(50) + log2(8)": log(50, 10) + 3,
    "e^-2 * 2^3/3!": 8 / 6 / e**2,
    "1 - exp(-0.5)": 1 - e**-0.5,
    "about 4 x e⁻²": 4 / e**2,
    "(1/3)^(1/2)": 3**-0.5,
    r"\sqrt{2}": sqrt(2),
}


@pytest.mark.parametrize("typed", NUMBERS)
def test_arithmetic_has_functions(typed):
    assert float(read_number(typed, "number").value) == pytest.approx(NUMBERS[typed], rel=1e-12)


@pytest.mark.parametrize(
    "typed", ["log(2)", "1/2π", "√2π", "2e", "2e - 3", "e^e^e^e^e", "exp(10^9)", "ln(0)", "pie"]
)
def test_unclear_or_huge_arithmetic_is_asked_again(typed):
    with pytest.raises(Unreadable):
        read_number(typed, "number")


BANK = f"""
    questions:
      - id: cures
        story: A Beta(5, 5) prior, and 6 cures in 10.
        model: {{variables: {CURES}}}
        parts:
          - {{ask: The posterior, answer: "distribution(rate | cured = 6)"}}
          - {{ask: The next patient, answer: "P(patient | cured = 6)"}}
      - id: coin
        story: The prior is twice theta. Heads, then tails.
        model: {{variables: {COIN}}}
        parts:
          - {{ask: The density, answer: "density(theta | a, not b)"}}
"""


@pytest.fixture
def bank(tmp_path):
    return write(tmp_path, BANK)


def test_practice_takes_them_as_answers(bank):
    lines = ["Beta(11)", "Beta(1, 1)", "Beta(2, 2)", "theta ~ Beta(a=11, b=9)", "0.55"]
    cures = tutor("practice", "--question", "cures", "--bank", bank, typed=lines).output
    assert [cures.count(said) for said in ("attempts left", "attempt left", "Right.")] == [1, 1, 2]
    lines = ["θ^2(1-θ)", "2θ", "2 theta", "f(θ) = 12θ^2(1-θ)"]
    coin = " ".join(
        tutor("practice", "--question", "coin", "--bank", bank, typed=lines).output.split()
    )
    for said in ("not the constant", "prior's shape", "same answer as before", "Right."):
        assert said in coin


def test_a_cell_of_the_one_row_is_checked_and_is_no_answer(bank):
    lines = ["prior is Beta(5,5)", "prior ~ Beta(5, 6)", "the likelihood is θ^6(1-θ)^4"]
    lines += ["numerator = θ^11(1-θ)^9", "Beta(11, 9), because 6 were cured"]
    said = tutor("practice", "--question", "cures", "--bank", bank, typed=lines).output
    openings = re.findall(r"^(Yes|That is not|Right|Not quite)", said, re.MULTILINE)
    assert openings == ["Yes", "That is not", "Yes", "That is not", "Right"]


def test_a_paper_is_sat_and_graded(tmp_path):
    week = Week(tmp_path, "[cures, coin]", bank=BANK)
    assert "11" not in json.dumps(json.loads(week.paper.read_bytes())["questions"])
    week.sit("right", ["Beta(11, 9)", "0.55", "12theta^2(1-theta)"])
    week.sit("slips", ["Beta(11)", "Beta(11, 15)", "11/26", "θ^2(1-θ)"])
    for n in range(4):
        week.sit(f"lost{n}", ["N(0.55, 0.01)", "0.9", "3θ^2"])
    scores = week.scores()
    assert [scores[name] for name in ("right", "slips", "lost0")] == ["3/3", "2/3", "0/3"]
    pages = " ".join(
        Shown(page.decode()).text for name, page in week.files().items() if ".html" in name
    )
    assert "not the right family" in pages and "3 × θ^2" in pages


def test_solve_gives_them_as_json(bank):
    cures, coin = map(json.loads, tutor("solve", "--bank", bank, "--json").output.splitlines())
    assert [cell["exact"] for cell in cures["parts"][0]["cells"]] == ["11", "9"]
    assert coin["parts"][0]["formula"] == "12 × θ^2 × (1 − θ)"


def exported(folder, target, bank):
    out, said = export(folder, target, "--bank", bank, "--variants", 1)
    if target == "moodle":
        return [(q.text, box) for q in read_moodle(out) for box in q.boxes], said
    return [(item.text, item) for group in read_canvas(out) for item in group.items], said


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_an_lms_asks_for_numbers_and_the_export_says_so(tmp_path, bank, target):
    ((named, a), (_, b), _, (formula, height)), said = exported(tmp_path, target, bank)
    assert "Beta(a, b)" in named and "at θ = 0.8" in formula
    assert [a.passes(x) for x in (10, 11, F("11.2"))] == [False, True, False] and b.passes(9)
    assert height.passes(F("1.536")) and not height.passes(F("0.128"))
    assert "family is given" in said and "one height" in said


@pytest.mark.parametrize("target", ["moodle", "canvas"])
@pytest.mark.parametrize(
    ("mean", "sd"), [("101.57", "2"), ("-101.57", "2"), ("-0.512345", "0.0002"), ("-1/3", "50")]
)
def test_an_lms_keeps_to_a_tenth_of_the_sd(tmp_path, target, mean, sd):
    model = f'{{variables: {{x: "Normal({mean}, sd={sd})"}}}}'
    text = f"questions: [{{id: q, model: {model}, parts: [{{ask: M, answer: mean(x)}}]}}]"
    ((_, box),), _ = exported(tmp_path, target, write(tmp_path, text))
    x = F(mean)
    limit = min(F(sd) / 10, abs(x) * F(3, 100))
    offsets = [F(n, 97) * limit for n in (-300, -120, -80, 0, 80, 120, 300)]
    assert [box.passes(x + offset) for offset in offsets] == [abs(d) < limit for d in offsets]
    assert box.passes(F(f"{float(x):.3g}"))
