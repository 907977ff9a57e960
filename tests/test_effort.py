"""The limit on the work for one question."""

import json
from fractions import Fraction
from math import comb
from random import Random

import pytest
from support import tutor, write

from tutor import Model, TutorError, effort
from tutor.authoring import variants
from tutor.bank import template
from tutor.bank.building.questions import build
from tutor.bank.problems import Unsound
from tutor.bank.reading import document
from tutor.bank.template import Template
from tutor.engine.distribution import exact_sum
from tutor.notation import queries

SMALL = 60_000
GRID = {"hypotheses": {"x": {"from": 0, "to": 1, "step": 0.01}}, "prior": "uniform"}
COIN = GRID | {"likelihood": {"heads": "x", "tails": "rest"}}
SEARCH = "smallest n where P(at least 1 heads in n) = 1"


@pytest.fixture
def small_limit(monkeypatch):
    for module in (template, variants, queries):
        monkeypatch.setattr(module, "MAX_EFFORT", SMALL)


def spec(*answers, **more):
    parts = [{"ask": "?", "answer": answer} for answer in answers]
    text = json.dumps({"id": "q", "parts": parts, **more})
    return json.loads(text, parse_int=str, parse_float=str)


def by_formula(formula, top):
    return GRID | {"outcomes": {"k": {"from": 0, "to": top}}, "likelihood": {"k": formula}}


@pytest.mark.parametrize(
    ("question", "place"),
    [
        (spec("1", model=by_formula("x / (400 + k)", 300)), "model"),
        (spec("1", values={f"v{i}": f"C(20000, 900{i})" for i in range(10)}), "values"),
        (spec("1", story="Some *long* story. " * 1000), "story"),
        (spec("1", model=COIN, require="P(at least 1 heads in 300) > 0"), "require"),
        (spec(SEARCH, model=COIN), "parts"),
        (spec(*["1"] * 70, model=COIN), "parts"),
    ],
)
def test_too_much_work_is_refused_at_its_place(small_limit, question, place):
    with pytest.raises(Unsound, match="over the limit of 1,600,000 units of work; ") as error:
        Template(question).as_written  # noqa: B018
    assert [problem.place[0] for problem in error.value.problems] == [place]


def test_the_real_limit_is_reported_with_its_line(tmp_path):
    bank = """
        questions:
          - id: q
            model:
              hypotheses: {x: {from: 1/7^9000, to: 1 - 1/3^9000, step: 0.0001}}
            parts: [{ask: A, answer: 1}]
    """
    result = tutor("check", write(tmp_path, bank))
    assert result.exit_code == 1
    assert "bank.yaml:4:" in result.output and "units of work; use a larger step" in result.output


def test_a_question_of_too_many_entries_is_refused_as_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_QUESTION_NODES", 30)

    def checked(options):
        two = [spec("1", values={"k": [1] * options}) | {"id": id} for id in "ab"]
        bank = {"questions": two, "glossary": {f"term {i}": "Its meaning." for i in range(40)}}
        return tutor("solve", "--json", "--bank", write(tmp_path, json.dumps(bank)))

    assert checked(20).exit_code == 0
    assert "this question has over 400,000 entries" in checked(30).output


def test_the_count_does_not_depend_on_what_was_built_before():
    question = spec("mean(x | 731 heads in 1900)", model=COIN, story="A *bold* $x^2$.")
    assert len({Template(question).as_written.effort for _ in range(3)}) == 1


def test_what_was_once_dealt_or_assigned_has_no_limit(small_limit):
    question = spec("P(at least 1 heads in n)", model=COIN, values={"n": [1, 300]})
    key = 1 - Fraction(sum(i**300 for i in range(101)), 101 * 100**300)
    for built in Template(question).with_values({"n": "300"}), build(question, {"n": "300"}):
        assert built.effort > SMALL
        assert abs(built.parts[0].key.value - key) < Fraction(1, 10**12)
    drawn = {variants.draw_variant(Template(question), seed).drawn["n"] for seed in range(4)}
    assert drawn == {"1"}


def test_a_draw_gives_up_after_one_questions_work(small_limit):
    values = {"n": {"from": 1, "to": 3000}}
    question = Template(spec("1", model=COIN, values=values, require="P(n heads) > 0.4"))
    start = effort.spent_so_far()
    assert variants.draw_variant(question, 1).drawn == {"n": "1"}
    assert effort.spent_so_far() - start < 2 * SMALL


def test_a_search_outside_a_question_is_limited_too(small_limit):
    with pytest.raises(TutorError, match="this search is over the limit"):
        Model(**COIN).query(SEARCH)


@pytest.mark.parametrize(
    ("formula", "cell"),
    [
        ("C(4, k) * x^k * (1 - x)^(4 - k)", lambda x, k: comb(4, k) * x**k * (1 - x) ** (4 - k)),
        ("(1 - x) * (k + 1)% + (1 - x) / 9", lambda x, k: (1 - x) * Fraction(9 * k + 109, 900)),
        ("(1 / (99 * x) if x > k / 5 else 0) / 9", lambda x, k: 1 / (891 * x) if 5 * x > k else 0),
    ],
)
def test_a_formula_gives_each_cell_its_own_value(formula, cell):
    model = Model(**by_formula(formula, 4))
    for k in range(5):
        column = model.update(f"k = {k}").likelihood
        assert list(column.values()) == [cell(Fraction(i, 100), k) for i in range(101)]


def test_a_bad_formula_names_its_first_bad_cell():
    with pytest.raises(TutorError, match=r"this is 1\.02 when k = 2 and x = 0\.51,"):
        Model(**by_formula("k * x", 4))
    with pytest.raises(TutorError, match="cannot go here"):
        Model(**by_formula("n where n = x", 4))


@pytest.mark.parametrize("size", range(6))
def test_fractions_are_added_exactly(size):
    random = Random(size)
    values = [Fraction(random.randint(-9, 9), random.randint(1, 12)) for _ in range(size)]
    assert exact_sum(values) == sum(values)
