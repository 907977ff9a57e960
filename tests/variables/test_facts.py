"""Facts about events, against a linear program and against textbook workings."""

from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from tutor.bank.building.questions import build
from tutor.engine.rules import Rule
from tutor.errors import TutorError
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.explaining.steps import small_questions
from tutor.teaching.marking.answers import mark
from tutor.teaching.pictures.catalogue import draw_picture, picture_writer
from tutor.terminal.render import Look, render

UNION = "P(A) = 0.4; P(B) = 0.3; P(A or B) = 0.58"
TEST = "P(A) = 0.1; P(B | A) = 0.9; P(B | not A) = 0.2"
THREE = (
    "P(A) = P(B) = 0.5; P(C) = 0.4; P(A, B) = 0.2; P(A, C) = 0.15; P(B, C) = 0.1; P(A, B, C) = 0.05"
)


def asked(facts, *answers, events="ABC", **more):
    model = {"events": list(events), "facts": facts.split("; ")}
    parts = [{"ask": "?", "answer": answer} for answer in answers]
    return build({"id": "q", "model": model, "parts": parts, **more})


def text(messages):
    return " ".join(render(list(messages), Look()).split())


@pytest.mark.parametrize(
    ("facts", "query", "key", "laws"),
    [
        (UNION, "P(A ∩ B)", "0.12", "OVERLAP"),
        (UNION, "P(A' ∩ B^c)", "0.42", "DE_MORGAN"),
        (UNION, "P((A ∪ B)')", "0.42", "DE_MORGAN"),
        (UNION, "P(A | A or B)", "20/29", "CONDITIONING"),
        (UNION, "P(A and not B)", "0.28", "OTHER_PART"),
        (UNION, "P(A + B = 1)", "0.46", "OVERLAP OTHER_PART"),
        (UNION, "O(A)", "2/3", "COMPLEMENT ODDS"),
        ("P(A) = 0.4; P(B) = 0.3; P(A, B) = 0.1", "P(A or B)", "0.6", "ADDITION_LAW"),
        ("P(A) = 0.4; P(B) = 0.3; disjoint(A, B)", "P(A or B)", "0.7", "DISJOINT"),
        ("P(A) = 0.4; P(B) = 0.3; independent(A, B)", "P(A | B)", "0.4", "NO_BEARING"),
        ("independent(A, B); P(A | B) = 0.4", "P(A)", "0.4", "SAME_IF_GIVEN"),
        (
            "independent(A, B); P(A) = 0.4; P(A or B) = 0.7",
            "P(B)",
            "0.5",
            "OTHER_PART COMPLEMENT OTHER_FACTOR",
        ),
        ("P(A) = 0.1; P(B) = 0.3; P(B | A) = 0.9", "P(A | B)", "0.3", "TURN_ROUND"),
        (TEST, "P(B)", "0.27", "MULTIPLICATION_RULE COMPLEMENT SPLIT"),
        (TEST, "BF(A | B)", "4.5", "LIKELIHOOD_RATIO"),
        (THREE, "P(A or B or C)", "1", "INCLUSION_EXCLUSION"),
        ("P(A) = 2 * P(B); P(A) = 0.5", "P(B)", "0.25", "USE_FACT"),
        ("P(A) = 2 * P(B); disjoint(A, B); P(A or B) = 0.6", "P(A)", "0.4", "SOLVE_CELLS"),
        (
            "P(A) = P(B) = 0.5; P(C) = 0.2; independent(A, B); independent(A and B, C)",
            "P(A and B and not C)",
            "0.2",
            "MULTIPLICATION COMPLEMENT",
        ),
        (
            "P(A) = P(B); independent(A, B); P(B) = 0.3",
            "P(A, B)",
            "0.09",
            "USE_FACT MULTIPLICATION",
        ),
        ("P(A) = 0", "P(A and B)", "0", "SOLVE_CELLS"),
        ("P(A, B) = 3 * P(not A, B)", "P(A | B)", "0.75", "SOLVE_CELLS"),
        ("P(A) = 3 * P(B)", "O(A vs B)", "3", "SOLVE_CELLS"),
    ],
)
def test_the_key_comes_by_the_textbook_laws(facts, query, key, laws):
    question = asked(facts, query)
    (part,) = question.parts
    assert part.key.value == F(key)
    used = {step.rule for step in part.working.steps() if not step.is_given}
    assert used == {Rule[name] for name in laws.split()}
    assert list(hints(question, part))
    assert mark(question, part, key).verdict == "correct"


@pytest.mark.parametrize(
    ("facts", "query", "message"),
    [
        ("P(A) = 0.4; P(not A) = 0.5", "P(A)", "contradict each other"),
        ("P(A) = 0.4; P(B) = 0.3; P(A or B) = 0.8", "P(A)", r"P\(A and B\) = -0.1"),
        ("P(A) = 0.4; P(A and B and C) = 0.5", "P(A)", "would be negative"),
        ("P(B) = 0; P(A | B) = 0.5", "P(A)", "would be impossible"),
        ("P(A) = 0.8; P(B) = 0.3", "P(A and B)", "not settle this.* between 0.1 and 0.3"),
        ("P(A) = 0.8; P(B) = 0.3", "P(A | B)", "do not settle"),
        ("P(B) = 0", "P(A | B)", "impossible"),
        ("P(A) = 1", "O(A)", "infinite"),
        ("independent(A, B); P(A or B) = 0.5", "P(A)", "one of the two"),
        ("independent(A, B, C)", "P(A)", "two events"),
        ("P(A and B) = P(A) * P(B)", "P(A)", r"write independent\(A, B\)"),
        ("P(A | B) = P(A)", "P(A)", "same condition"),
        ("P(A) > 0.5", "P(A)", "is an equation"),
        ("P(A) = 40", "P(A)", "from 0 to 1"),
        ("P(A) = 1:4", "P(A)", "as odds"),
        ("P(D) = 0.5", "P(A)", "nothing called 'D'"),
        ("A and B are independent", "P(A)", "not a fact"),
        ("P(A) = 0.5", "mean(A)", "use `variables`"),
    ],
)
def test_what_has_no_key_says_why(facts, query, message):
    with pytest.raises(TutorError, match=message):
        asked(facts, query)


def test_a_later_part_builds_on_an_earlier_answer_however_that_is_spelt():
    question = asked(UNION, "P(not (not A or not B))", "P(A and not B)")
    first, second = question.parts
    assert first.key.quantity in second.working.inputs(second.key.quantity)


def test_a_slip_is_followed_into_the_next_part():
    question = asked(UNION, "P(A and B)", "P(A and not B)")
    first, second = question.parts
    own = mark(question, first, "0.15").own
    assert mark(question, second, "0.25").verdict == "wrong"
    assert mark(question, second, "0.25", own).verdict == "follow-through"


def venn_of(question):
    table = draw_picture("venn", picture_writer(question, question.parts[0]), None).drawing
    return [" ".join(row[1:]) for row in (*table.rows, table.footer)]


def test_the_venn_diagram_withholds_answers_and_their_opposites():
    question = asked(UNION, "P(A or B)", "P(B and not A)", events="AB")
    assert venn_of(question) == ["0.12 0.28 0.4", "? ? 0.6", "0.3 0.7 1"]


def test_the_venn_diagram_has_a_dash_for_what_is_open():
    question = asked("P(A) = 0.4; P(B | A) = 0.5", "P(A and B)", events="AB")
    assert venn_of(question) == ["? 0.2 0.4", "– – 0.6", "– – 1"]


def test_no_venn_diagram_shows_a_stand_in_for_the_unknown():
    facts = "P(A) = 0.4; P(B) = x; disjoint(A, B)"
    with pytest.raises(TutorError, match="no picture"):
        venn_of(asked(facts, "x where P(A or B) = 0.9", events="AB", values={"x": "0.1"}))


def test_the_table_of_cells_is_written_out():
    question = asked("P(A) = 2 * P(B); disjoint(A, B); P(A or B) = 0.9", "P(A)", events="AB")
    said = text(solution(question, question.parts[0]))
    for line in "p + q + r + s = 1", "q = p + 2 × r", "p + q + r = 0.9", "P(A) = p + q = 0.6":
        assert line in said
    assert "0.6" not in text(
        m for each in hints(question, question.parts[0]) for m in each.messages
    )


@st.composite
def problems(draw):
    """Facts that hold in a hidden table, but for one that may be spoilt; and a query."""
    names = "ABCD"[: draw(st.integers(2, 4))]
    cells = [dict(zip(names, way, strict=True)) for way in product((1, 0), repeat=len(names))]
    counts = [draw(st.integers(0, 3)) + (i == 0) for i in range(len(cells))]
    singles = st.sampled_from([*names, *(f"not {name}" for name in names)])
    events = st.recursive(
        singles,
        lambda e: st.tuples(e, st.sampled_from(["and", "or"]), e).map(lambda t: f"({' '.join(t)})"),
        max_leaves=3,
    ).filter(lambda event: not all(eval(event, {}, cell) for cell in cells))

    def chance():
        of, knowing = draw(events), draw(st.none() | st.none() | events)
        sides = f"({of}) and ({knowing or 1})", knowing or "1"
        top, bottom = ([int(bool(eval(side, {}, cell))) for cell in cells] for side in sides)
        return f"P({of} | {knowing})" if knowing else f"P({of})", top, bottom

    facts = []
    for _ in range(draw(st.integers(1, 8))):
        written, *sides = chance()
        top, bottom = (sum(n * x for n, x in zip(counts, side, strict=True)) for side in sides)
        x = F(top, bottom) if bottom and draw(st.integers(0, 9)) < 9 else F(1, 3)
        facts.append((f"{written} = {x}", x, *sides))
    return names, facts, chance()


def extremes(facts, top, bottom):
    """Of top ÷ bottom, with the cells scaled so that the bottom is 1. None if it cannot be."""
    rows = [[float(a - x * b) for a, b in zip(*sides, strict=True)] for _, x, *sides in facts]
    ends = [
        linprog([sign * x for x in top], A_eq=[bottom, *rows], b_eq=[1] + [0] * len(rows))
        for sign in (1, -1)
    ]
    return (ends[0].fun, -ends[1].fun) if ends[0].success else None


@seed(16)
@settings(max_examples=80, deadline=None)
@given(problems())
def test_keys_and_errors_agree_with_a_linear_program(problem):
    names, facts, (query, top, bottom) = problem
    arguments = "; ".join(fact[0] for fact in facts), query
    message = None
    if not all(extremes(facts, fact[3], fact[3]) for fact in facts):
        message = "contradict"
    elif not (ends := extremes(facts, top, bottom)):
        message = "impossible"
    elif ends[1] - ends[0] > 1e-7:
        message = "do not settle"
    if message:
        with pytest.raises(TutorError, match=message):
            asked(*arguments, events=names)
        return
    question = asked(*arguments, events=names)
    (part,) = question.parts
    assert float(part.key.value) == pytest.approx(ends[0], abs=1e-7)
    for working in part.working.by_every_route():
        for step in working.steps():
            assert step.value_from(working.value) == working.value(step.quantity)
    assert solution(question, part)
    assert list(hints(question, part))
    assert all(small.key.quantity != part.key.quantity for small in small_questions(question, part))
