"""`table` parts, `where` and losses in models of variables and of events."""

from fractions import Fraction as F
from math import comb, log, sqrt

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from support import ROOT, tutor

from tutor.bank.building.questions import build
from tutor.bank.load import load_bank
from tutor.engine.approximate import Approximate
from tutor.engine.roots import roots_of
from tutor.errors import TutorError
from tutor.export.instructions import which_likelihood
from tutor.teaching.explaining.hints import cell_hints, hints
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.explaining.steps import small_questions
from tutor.teaching.marking.answers import mark
from tutor.terminal.render import Look, render

BANK = ROOT / "tests/data/tables-and-searches.yaml"
PRIORS, BIASES = [0.2, 0.5, 0.3], [0.3, 0.5, 0.8]
BINOMIAL = [stats.binom.pmf(3, 5, bias) for bias in BIASES]


def from_bank(id):
    return load_bank(BANK).template(id).as_written


def written(model, part, values="{}"):
    spec = f"{{id: q, values: {values}, model: {{{model}}}, parts: [{{ask: '?', {part}}}]}}"
    question = build(yaml.load(spec, yaml.BaseLoader))
    return question, question.parts[0]


def columns(priors, likelihoods):
    products = [p * x for p, x in zip(priors, likelihoods, strict=True)]
    return priors, likelihoods, products, [sum(products)], [x / sum(products) for x in products]


def typed(sheet):
    return "; ".join(" ".join(f"{x:.5f}" for x in column) for column in sheet)


def text(messages):
    return " ".join(render(list(messages), Look()).split())


def hinted(every):
    return text(message for each in every for message in each.messages)


@pytest.mark.parametrize(
    ("id", "sheet"),
    [
        ("coins", columns(PRIORS, BINOMIAL)),
        ("gauge", columns([0.7, 0.3], stats.norm.pdf(1.05, [1, 1.2], 0.1))),
        ("dice", columns([0.25] * 4, [0, 0.25, 0.5, 0.75])),
        ("lawn", columns([0.5, 0.5], [0.78, 0.42])),
    ],
)
def test_a_table_has_the_textbook_cells(id, sheet):
    question = from_bank(id)
    part = question.parts[0]
    assert [float(key.value) for key in part.keys] == pytest.approx([x for c in sheet for x in c])
    assert mark(question, part, typed(sheet)).verdict == "correct"
    assert len(small_questions(question, part)) == 4


def test_the_coefficient_is_left_out_of_every_row_or_of_none():
    question = from_bank("coins")
    table, prediction, *_ = question.parts
    bare = [x / comb(5, 3) for x in BINOMIAL]
    result = mark(question, table, typed(columns(PRIORS, bare)))
    assert result.verdict == "correct"
    assert mark(question, prediction, "0.554", result.own).verdict == "correct"
    mixed = mark(question, table, typed(columns(PRIORS, [bare[0], *BINOMIAL[1:]])))
    assert mixed.cells[4].ground == "mixed-coefficients"
    assert "binomial coefficient" in which_likelihood(table)


def test_trials_that_differ_by_row_have_no_coefficient_to_leave_out():
    question, part = written("variables: {n: [4, 6], k: 'Binomial(n, 0.5)'}", "table: k = 2")
    assert not mark(question, part, typed(columns([0.5, 0.5], [0.5**4, 0.5**6]))).accepted


@pytest.mark.parametrize(
    ("id", "sheet", "slips", "amounts"),
    [
        ("coins", columns(PRIORS, [0.1323, 0.3125, 0.512]), [5], BIASES),
        ("coins", columns([0.5, 0.3, 0.2], BINOMIAL), [0, 1, 2], BIASES),
        ("gauge", columns([0.7, 0.3], [3.5207, 2.59]), [3], [1, 1.2]),
        ("dice", columns([0.25] * 4, [0, 0.25, 0.5, 0.6]), [7], [0, 0, 0, 1]),
    ],
)
def test_a_slip_is_followed_through_the_table_and_beyond(id, sheet, slips, amounts):
    question = from_bank(id)
    table, later, *_ = question.parts
    result = mark(question, table, typed(sheet))
    faults = [i for i, c in enumerate(result.cells) if c.verdict in ("wrong", "close")]
    assert faults == slips
    onward = f"{sum(p * x for p, x in zip(sheet[-1], amounts, strict=True)):.4f}"
    assert mark(question, later, onward).verdict != "correct"
    assert mark(question, later, onward, result.own).verdict == "follow-through"


def test_a_cell_hint_sets_the_sum_up_and_keeps_its_result():
    question = from_bank("coins")
    said = hinted(cell_hints(question, question.parts[0], 3))
    assert "C(5, 3) × 0.3^3" in said
    assert "0.1323" not in said


@pytest.mark.parametrize(
    ("model", "table", "message"),
    [
        ("variables: {a: [1, 2], b: [1, 2]}", "a + b = 3", r"`table: a \| a \+ b = 3` or"),
        ("variables: {p: 'Beta(1, 1)', x: Bernoulli(p)}", "x", "a list of values"),
        ("variables: {n: {from: 1, to: 13}, x: Poisson(n)}", "x = 2", "at most 12"),
        ("variables: {n: [1, 2], x: 'Binomial(n, 0.5)'}", "x = 3", "impossible"),
        ("events: [A], facts: [P(A) = 0.5]", "A", "a list of values"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(model, table, message):
    with pytest.raises(TutorError, match=message):
        written(model, f"table: '{table}'")


def test_a_table_is_filled_in_practice():
    lines = ["steps", "back", "hint", *typed(columns([0.7, 0.3], [3.5207, 1.2952])).split("; ")]
    output = tutor("--bank", BANK, "--question", "gauge", typed=[*lines, "1.027"]).output
    assert "0.8638" in output
    assert "2 of 2" in output


COIN = "variables: {heads: 'Binomial(3, x)'}"
FACTS = "events: [A, B], facts: [P(A) = 0.4, P(B) = 0.3, P(A and B) = x]"
UPDATE = "variables: {p: 'Beta(x, 2)', k: 'Binomial(10, p)'}"


@pytest.mark.parametrize(
    ("model", "start", "condition", "root"),
    [
        (COIN, 0.5, "P(heads = 3) = 8/343", F(2, 7)),
        (COIN, 0.5, "P(heads = 3) = 0", F(0)),
        (COIN, 0.5, "P(heads = 1) = 4/9", F(1, 3)),  # where it only touches
        (COIN, 0.5, "P(heads > 0) = 0.5", 1 - 0.5 ** (1 / 3)),
        (COIN, 0.1, "P(heads = 1) = 3/8 and x > 0.4", F(1, 2)),
        (FACTS, 0.1, "P(A | A or B) = 7/9", F(13, 70)),
        (FACTS, 0.1, "P(not A, B) = 0", F(3, 10)),
        (FACTS.replace("0.3", "0.37"), 0.1, "P(A | B) = 1", F(37, 100)),
        (UPDATE, 1, "mean(p | k = 7) = 0.9", F(38)),
        ("variables: {k: 'Binomial(x, 0.5)'}", 10, "mean(k) = 18.5", F(37)),
        ("variables: {k: Poisson(x)}", 1, "P(k = 0) = 1%", log(100)),
        ("variables: {y: 'Normal(0, sd=x)'}", 1, "P(y > 50) = 0.1", 50 / stats.norm.isf(0.1)),
        ("variables: {y: 'Normal(-7, sd=2)'}", 1, "P(y < x) = 0.3", stats.norm.ppf(0.3, -7, 2)),
        (
            "variables: {p: 'Beta(x, 2)'}",
            1,
            "median(p) = 0.7",
            optimize.brentq(lambda a: stats.beta.cdf(0.7, a, 2) - 0.5, 1, 9, xtol=1e-14),
        ),
    ],
)
def test_where_is_exact_or_has_ten_digits(model, start, condition, root):
    question, part = written(model, f"answer: 'x where {condition}'", f"{{x: {start}}}")
    if isinstance(root, F):
        assert (part.key.value, type(part.key.value)) == (root, F)
    else:
        assert isinstance(part.key.value, Approximate)
        assert float(part.key.value) == pytest.approx(root, rel=2e-10)
    assert "Check it by working forwards" in text(solution(question, part))
    if (shown := f"{float(root):.4g}") not in model + condition:
        assert shown not in hinted(hints(question, part)).split()
        assert all(small.key.value != root for small in small_questions(question, part))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("x where P(heads = 1) = 0.3", "several values"),
        ("x where P(heads = 1) = 0.4444", "several values"),  # close together
        ("x where P(heads < 9) = 1", "several values"),
        ("x where P(heads = 1) = 0.5", "no value of 'x'"),
        ("x where median(heads) = 1.5", "no value of 'x'"),  # it jumps over
        ("x where P(heads = 1) > 0.3", "where A = B"),
        ("x where P(haeds = 1) = 0.3", "nothing called 'haeds'"),
        ("smallest n where P(haeds > n) < 0.3", "nothing called 'haeds'"),
        ("smallest n where P(heads > n) > 0.9", "no n up to 500"),
    ],
)
def test_a_search_without_one_answer_says_why(answer, message):
    with pytest.raises(TutorError, match=message):
        written(COIN, f"answer: '{answer}'", "{x: 0.5}")


@seed(16)
@settings(max_examples=60, deadline=None)
@given(st.fractions(0, 1, max_denominator=10**6), st.integers(1, 6), st.integers(2, 50))
def test_a_rational_root_is_found_exactly(root, power, weight):
    def posterior(x):
        return x**power / (x**power + weight * (1 - x))

    found = roots_of(lambda x: posterior(x) - posterior(root) if 0 <= x <= 1 else None, F(1, 2))
    assert [(x, type(x)) for x in found] == [(root, F)]


@pytest.mark.parametrize(
    ("id", "equation"),
    [
        ("screening", "0.9 × x ÷ (0.05 + 0.85 × x) = 0.5"),
        ("marks", "1 − Φ((x − 60) ÷ 12) = 0.1"),
        ("union", "0.4 + 0.6 × x = 0.7"),
    ],
)
def test_the_hints_end_in_an_equation_in_x(id, equation):
    question = from_bank(id)
    assert hinted(hints(question, question.parts[0])).endswith(equation)


@pytest.mark.parametrize(
    ("model", "condition", "holds"),
    [
        ("k: 'Binomial(n, 0.3)'", "P(k >= 3) > 0.9", lambda n: stats.binom.sf(2, n, 0.3) > 0.9),
        (
            "p: 'Beta(1, 1)', k: 'Binomial(n, p)'",
            "sd(p | k = 3) < 0.1",
            lambda n: n >= 3 and sqrt(stats.beta.var(4, n - 2)) < 0.1,
        ),
    ],
)
def test_the_smallest_count(model, condition, holds):
    answer = f"answer: 'smallest n where {condition}'"
    question, part = written(f"variables: {{{model}}}", answer, "{n: 5}")
    assert part.key.value == next(filter(holds, range(1, 99)))
    assert "Here is how it goes for n = 3." in hinted(hints(question, part))
    assert f"Answer: {part.key.value}" in text(solution(question, part))


KINDS = "variables: {kind: {good: 0.7, bad: rest}, fails: 'Bernoulli(0.1 if good else 0.6)'}"
RATE = "variables: {p: 'Beta(2, 3)', fails: Bernoulli(p)}"


@pytest.mark.parametrize(
    ("model", "loss", "expected"),
    [
        (KINDS, "{good: 1, bad: 20}", F(7 + 18 * 20, 25)),
        (KINDS, "{kind = bad: 20, else: -1}", F(18 * 20 - 7, 25)),
        (KINDS, "50 * next fails", 50 * (F(7, 25) / 10 + F(18, 25) * F(6, 10))),
        (KINDS, "10 * fails", 10),
        (RATE, "100 * (p - 0.5)^2", 100 * stats.beta.var(3, 3)),
        (RATE, "{p > 0.8: 100, else: 0}", 100 * stats.beta.sf(0.8, 3, 3)),
        (RATE, "abs(p - 0.2)", stats.beta(3, 3).expect(lambda p: abs(p - 0.2), points=[0.2])),
    ],
)
def test_expected_losses_and_the_best_action(model, loss, expected):
    model += f", losses: {{keep: {loss}, scrap: 6}}"
    question, part = written(model, "answer: 'loss(keep | fails)'")
    assert float(part.key.value) == pytest.approx(float(expected))
    assert list(hints(question, part))
    question, part = written(model, "answer: 'best(action | fails)'")
    assert part.right == (int(expected > 6),)
    assert "loss(scrap | fails) = 6" in text(solution(question, part))


@pytest.mark.parametrize(
    ("losses", "message"),
    [
        ("{keep: {good: 1}, scrap: 6}", "some case has no loss"),
        ("{keep: {7: 1, else: 2}, scrap: 6}", "no variable lists"),
        ("{keep: {god: 1, bad: 2}, scrap: 6}", "nothing called 'god'"),
        ("{keep: {1: 1}, scrap: 6}", "some case has no loss"),
        ("{keep: 6, scrap: 6}", "tie"),
    ],
)
def test_losses_that_settle_nothing_say_why(losses, message):
    with pytest.raises(TutorError, match=message):
        written(f"{KINDS}, losses: {losses}", "answer: 'best(action | fails)'")


def test_a_number_names_a_value_of_the_one_variable_that_can_take_it():
    variables = "variables: {n: [1, 2], m: [1, 3], bias: [0.3, 0.8], k: 'Binomial(n, bias)'}"
    _, part = written(f"{variables}, losses: {{bet: {{0.3: 10, else: 0}}}}", "answer: loss(bet)")
    assert part.key.value == 5
    with pytest.raises(TutorError, match="write n = 1 or m = 1"):
        written(f"{variables}, losses: {{bet: {{1: 10, else: 0}}}}", "answer: loss(bet)")


@pytest.mark.parametrize(("kind", "file"), [("moodle", "q.xml"), ("worksheet", "q.html")])
def test_exports_have_the_cells_and_say_which_likelihood(tmp_path, kind, file):
    assert tutor("export", kind, "--bank", BANK, "--out", tmp_path / file).exit_code == 0
    content = "".join(each.read_text(encoding="utf-8") for each in tmp_path.glob("q*"))
    for words in "the binomial coefficient", "is the density, with all its constants", "3.52":
        assert words in content
