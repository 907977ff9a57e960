"""The working: every equation that it prints is true, on every route."""

import ast
import json
import operator
import re
from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAMPLE, examples, tutor, write

from tutor import Model, TutorError
from tutor.authoring.variants import draw_variant
from tutor.bank.load import load_bank
from tutor.bank.reading.document import Document
from tutor.bank.template import Template, templates_in
from tutor.bank.texts.reader import TextReader
from tutor.engine.approximate import Approximate
from tutor.engine.models.table.derivation import derive
from tutor.engine.models.table.model import TableModel
from tutor.engine.working import Working
from tutor.messages import Equation
from tutor.notation.grammar import parse
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.own import NO_OWN, carried

FORMS = templates_in(
    Document("forms", examples("docs/bank-reference.md")[0].encode()).data, "", TextReader()
)
TEMPLATES = [*load_bank().select(), *load_bank(SAMPLE).select(), *FORMS]
SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**"})
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def arithmetic(text):
    """By Python's own parser, in fractions; None unless the text is numbers and signs alone."""

    def value(node):
        if isinstance(node, ast.BinOp):
            return OPERATORS[type(node.op)](value(node.left), value(node.right))
        return (
            -value(node.operand)
            if isinstance(node, ast.UnaryOp)
            else F(ast.get_source_segment(text, node))
        )

    if text.count("(") != text.count(")"):  # the end of `P(n = 1)`
        return None
    text = re.sub(r"√([\d.]+|\(.*\))", r"\1^0.5", text).translate(SIGNS).strip()
    if not re.fullmatch(r"(?:[\d.]+(?:e-?\d+)?|[-+*/() ])+", text):
        return None
    return value(ast.parse(text, mode="eval").body)


def assert_true(messages):
    """Returns how many equations had two sides to compare. Printed numbers have four digits."""
    checked = 0
    for equation in (message for message in messages if isinstance(message, Equation)):
        values = [
            x for side in re.split(" [=≈] ", equation.text) if (x := arithmetic(side)) is not None
        ]
        for value in values[1:]:
            assert abs(value - values[0]) <= abs(values[0]) / 30, equation.text
        checked += len(values) > 1
    return checked


def assert_same(x, y):
    """Exactly, unless one of them is known only to so many digits."""
    is_exact = not isinstance(x, Approximate) and not isinstance(y, Approximate)
    assert abs(x - y) <= (0 if is_exact else abs(y) / 10**9)


def assert_sound(working, names):
    checked = 0
    for route in working.by_every_route():
        for step in route.steps():
            if isinstance(route.model, TableModel):  # which shares steps between its routes
                assert step == derive(route.model, step.quantity, route.route)
            with suppress(TutorError):  # a side that is ruled out has no odds, and is not printed
                assert_same(step.value_from(route.model.value), route.model.value(step.quantity))
            assert_same(route.value(step.quantity), route.model.value(step.quantity))
        each = [Writer(route, names).equation(step.quantity) for step in route.steps()]
        checked += assert_true([*each, *write_up(Writer(route, names))])
    return checked


def test_every_equation_of_the_course_is_true_on_every_route():
    checked = 0
    for template in TEMPLATES:
        question = draw_variant(template, 1)
        for part in question.parts:
            said = [message for hint in hints(question, part) for message in hint.messages]
            checked += assert_true([*said, *solution(question, part)])
            checked += assert_sound(part.working, question.names)
    assert checked > 2000


CHANCES = st.sampled_from(["0", "1", "0.02", "0.3", "1/3", "0.5", "0.95"])
DATA = ["x", "y", "x, y", "x, x, y", "3 x", "2 x in 3", "at least 1 x in 2", "x, u", "u, y, u"]
QUERIES = ["P({H} | {D})", "O({H} | {D})", "BF({H} | {D})", "P({D} | {H})", "P({H}, {D})", "P({D})"]
QUERIES += ["P({D} | x)", "O(x | {D})", "P({D} | {H}, y)", "P(n = 1 | {H}, {D})", "loss(go | {D})"]
QUERIES += ["mean(n | {D})", "sd(n | {D})", "median(n | {D})", "BF(n = 1 vs n = 2 | {D})"]


@st.composite
def models(draw):
    values = ["1", "2", "4"][: draw(st.integers(2, 3))]

    def cells(strategy):
        return {value: draw(strategy) for value in values}

    counts = st.integers(0, 4).map(str)
    other = draw(st.sampled_from(["tests", "factors"] if len(values) == 2 else ["tests"]))
    model = {"hypotheses": {"n": values}, "weights": cells(counts), "losses": {"go": cells(counts)}}
    model[other] = {"u": "7"} if other == "factors" else {"second": {"u": cells(CHANCES)}}
    if draw(st.booleans()):
        return model | {"without_replacement": {"x": cells(counts), "y": cells(counts)}}
    return model | {
        "tests": {"first": {"x": cells(CHANCES), "y": "rest"}, **model.get("tests", {})}
    }


@settings(max_examples=400)
@given(
    models(), st.sampled_from(QUERIES), st.sampled_from(["n = 1", "n > 1"]), st.sampled_from(DATA)
)
def test_every_equation_of_any_model_is_true_on_every_route(model, query, rows, data):
    part = {"ask": "?", "answer": query.format(H=rows, D=data)}
    try:
        question = Template({"id": "q", "model": model, "parts": [part]}).as_written
    except TutorError:  # it has no value
        return
    assert_sound(question.parts[0].working, question.names)


def test_a_factor_goes_on_from_a_row_that_is_ruled_out():
    question = load_bank().template("numbered-trams").as_written
    asked = question.scope.quantity(parse("BF(fleet = 20 | sightings)"))
    said = write_up(Writer(Working(question.model, [asked]), question.names))
    assert assert_true(said) >= 3
    assert said[-1].result == "= 0"


GRID = {"hypotheses": {"p": ["0.2", "0.5", "0.8"]}, "prior": "uniform", "likelihood": {"h": "p"}}
SIGNS_OF_ILLNESS = {
    "prior": {"ill": "0.1", "well": "rest"},
    "tests": {"t": {"a": {"ill": "0.8", "well": "0.2"}}, "u": {"b": {"ill": "0.9", "well": "0.3"}}},
}


@pytest.mark.parametrize(
    ("model", "first", "slip", "then", "typed", "verdict"),
    [
        (GRID, "distribution(p | h)", "0.7 0.2 0.1", "mean(p | h)", "0.32", "follow-through"),
        (GRID, "distribution(p | h)", "0.7 0.2 0.1", "mode(p | h)", "0.2", "follow-through"),
        (GRID, "distribution(p | h)", "0.7 0.2 0.1", "median(p | h)", "0.2", "follow-through"),
        (GRID, "distribution(p | h)", "0.7 0.2 0.1", "mode(p | h)", "0.5", "wrong"),
        (GRID, "var(p | h)", "0.0625", "sd(p | h)", "0.25", "follow-through"),
        # Odds of 0.4/0.6, times 3, are 2.
        (SIGNS_OF_ILLNESS, "P(ill | a)", "0.4", "P(ill | b, a)", "2/3", "follow-through"),
        (SIGNS_OF_ILLNESS, "P(ill | a)", "0.4", "O(ill | b, a)", "2", "follow-through"),
        (SIGNS_OF_ILLNESS, "P(ill | a)", "0.4", "P(ill | 2 a)", "8/11", "follow-through"),
        (SIGNS_OF_ILLNESS, "P(ill | a, b)", "0.4", "P(ill | b, a)", "0.4", "wrong"),
    ],
)
def test_what_follows_through(model, first, slip, then, typed, verdict):
    parts = [{"ask": "?", "answer": answer} for answer in (first, then)]
    question = Template({"id": "q", "model": model, "parts": parts}).as_written
    own = carried(NO_OWN, mark(question, question.parts[0], slip).own)
    assert mark(question, question.parts[1], typed, own).verdict == verdict


def test_the_variance_and_the_standard_deviation(tmp_path):
    """The posterior is 2/15, 5/15 and 8/15, so the mean is 0.62 and the mean square 0.43."""
    asks = [
        "mode(p | h)",
        "mean(p | h)",
        "var(p | h)",
        "sd(p | h)",
        "2 * sd(p | h)",
        "sd(p | 99 h)",
    ]
    parts = [{"ask": "?", "answer": answer} for answer in asks]
    bank = write(tmp_path, json.dumps({"questions": [{"id": "q", "model": GRID, "parts": parts}]}))
    keys = json.loads(tutor("solve", "--json", "--bank", bank).output)["parts"]
    assert [key["exact"] for key in keys] == ["4/5", "31/50", "57/1250", None, None, None]
    assert [key["value"] for key in keys[3:5]] == pytest.approx([0.0456**0.5, 2 * 0.0456**0.5])
    worked = tutor("solve", "--bank", bank).output
    assert "var(p | h) = 0.43 − 0.62^2 = 0.0456" in worked
    assert "sd(p | h) = √0.0456 ≈ 0.2135" in worked
    assert Model(hypotheses={"x": [1, 4]}, prior="uniform").query("sd(x)") == F(3, 2)


TEST = {"pos": {"a": "h", "b": "f"}, "neg": "rest"}


@pytest.mark.parametrize(
    ("model", "answer", "root"),
    [
        ({"prior": {"a": "p", "b": "rest"}}, "p where P(a | pos) = 1/2", F(1, 10)),
        ({"prior": {"a": "p", "b": "rest"}}, "p where O(a | pos, pos) = 9", F(1, 10)),
        ({"prior": {"a": "p", "b": "rest"}}, "p where P(pos) = 0.5", F(1, 2)),
        ({"prior": {"a": "p", "b": "rest"}}, "f where P(a | neg) = 1/5", F(9, 10)),
        ({"weights": {"a": "p", "b": "1"}}, "p where P(a | pos) = 3/4", F(1, 3)),
        ({"prior": {"a": "p / 2", "b": "rest"}}, "p where P(a | pos) = 1/2", F(1, 5)),
        ({"prior": {"a": "p", "b": "rest"}}, "h where BF(a | pos) = 4", F(2, 5)),
    ],
)
def test_working_backwards_solves_the_working_for_x(model, answer, root):
    spec = {"id": "q", "values": {"p": "0.2", "h": "0.9", "f": "0.1"}}
    spec |= {"model": model | {"likelihood": TEST}, "parts": [{"ask": "?", "answer": answer}]}
    assert Template(spec).as_written.parts[0].key.value == root


def test_an_unknown_that_enters_twice_is_refused():
    spec = {"id": "q", "values": {"h": "0.9", "f": "0.1"}}
    spec |= {"model": {"prior": ["a", "b"], "likelihood": TEST}}
    with pytest.raises(TutorError, match="no single exact value of 'h'"):
        Template(spec | {"parts": [{"ask": "?", "answer": "h where BF(a | 2 pos) = 4"}]}).as_written  # noqa: B018


NAMED = Model(
    prior={"B-": "0.1", "black-and-white": "0.2", "R&D": "0.3", "two heads": "rest"},
    outcomes={"roll": {"from": 1, "to": 4}},
    likelihood={"roll": "1/4"},
)


@pytest.mark.parametrize(
    ("query", "chance"),
    [
        ("P(B-)", F(1, 10)),
        ("P(B- or black-and-white)", F(3, 10)),
        ("P(R&D ∪ two heads)", F(7, 10)),
        ("P(black-and-white and roll = 1)", F(1, 20)),
        ("P(not two heads given roll > 2)", F(6, 10)),
        ("P(B-')", F(9, 10)),
        ("P((B- or R&D)^c)", F(6, 10)),
        ("P(¬(roll = 1 or roll = 2))", F(1, 2)),
        ("P(1 < roll <= 3 ∩ B-)", F(1, 20)),
        ("P(2 roll > 2 in 3)", F(3, 8)),
        ("P(2 of 3 (roll = 1 or roll = 2))", F(3, 8)),
        ("P(at least (1 + 1) roll = 4 out of the next 2)", F(1, 16)),
        ("P(3, 4)", F(1, 16)),
        ("O(B- vs. R&D)", F(1, 3)),
    ],
)
def test_events_may_hold_any_of_a_models_names(query, chance):
    assert NAMED.query(query) == chance


def test_rows_that_are_ruled_out_on_the_way_are_not_worked_by_odds():
    model = {"prior": ["a", "b", "c"], "likelihood": {"x": {"a": "0", "b": "0", "c": "0.5"}}}
    part = {"ask": "?", "answer": "P(a or b | x, x)"}
    question = Template({"id": "q", "model": model, "parts": [part]}).as_written
    assert assert_sound(question.parts[0].working, question.names)
