"""The course asks every worked problem of the two lectures, and has its exact value as the key."""

from fractions import Fraction

import pytest
from support import ROOT

from tutor.bank.load import load_bank
from tutor.teaching.marking.answers import mark

# question, part, exact value, and the value as the lecture prints it
WORKED = [
    ("three-coins", 1, "2/3", "0.6667"),
    ("three-coins", 2, "1/4", "0.25"),
    ("three-coins", 3, "3/10", "0.3"),
    ("three-coins", 4, "9/20", "0.45"),
    ("three-coins", 5, "71/100", "0.71"),
    ("three-coins-five-tosses", 1, "467/6000", "0.0778"),
    ("three-coins-five-tosses", 2, "625/934", "0.669"),
    ("three-coins-five-tosses", 3, "768/2335", "0.329"),
    ("three-coins-five-tosses", 4, "9/4670", "0.002"),
    ("three-coins-five-tosses", 5, "12461/23350", "0.53366"),
    ("three-coins-best-guess", 3, "52889/74350", None),
    ("die-odds", 1, "1", "1 to 1"),
    ("die-odds", 2, "1/5", "5 to 1 against"),
    ("marfan", 1, "1/14999", "0.000067"),
    ("marfan", 2, "10", "10"),
    ("marfan", 3, "10/14999", "0.000667"),
    ("marfan", 4, "10/15009", "0.00066"),
    ("marfan", 5, "90/14999", "6/1000"),
    ("marfan", 6, "90/15089", "0.596%"),
    ("screening", 1, "1/199", "0.00503"),
    ("screening", 2, "98/5", "19.6"),
    ("screening", 3, "98/995", "0.0985"),
    ("screening", 4, "1093/20000", "0.05474"),
    ("screening", 5, "98/1093", "0.0897"),
    ("blood-types", 1, "5/6", "0.83"),
    ("blood-types", 3, "50", "50"),
    ("suppliers", 1, "61/2000", None),
    ("suppliers", 2, "26/61", None),
    ("two-dice", 2, "1/6", None),
    ("late-for-work", 1, "50/71", "0.7042"),
    ("wedding", 1, "1/9", "0.111"),
    ("blood-test", 1, "99/1094", "0.0905"),
]


@pytest.fixture(scope="module")
def course():
    return load_bank(ROOT / "question_bank")


def marked(course, id, number, typed):
    question = course.template(id).as_written
    return mark(question, question.parts[number - 1], typed)


@pytest.mark.parametrize(("id", "number", "exact", "printed"), WORKED)
def test_a_worked_value_is_the_key_of_its_own_part(course, id, number, exact, printed):
    template = course.template(id)
    part = template.as_written.parts[number - 1]
    assert part.prompt.kind == "number"
    assert part.keys[0].value == Fraction(exact)
    assert Fraction(template.spec["parts"][number - 1]["expect"]) == Fraction(exact)
    assert "18.05" in template.spec["source"] or "slides" in template.spec["source"]
    assert marked(course, id, number, printed or exact).verdict == "correct"


@pytest.mark.parametrize(
    ("id", "number", "typed"),
    [
        ("wedding", 1, "0.1133"),
        ("wedding", 1, "0.014*0.9 / (0.014*0.9 + 0.986*0.1)"),
        ("screening", 1, "0.00504"),
        ("screening", 3, "19.6 * 0.00504"),
        ("three-coins-best-guess", 1, "0.5"),
        ("three-coins-best-guess", 2, "0.7"),
    ],
)
def test_a_student_who_follows_the_lecture_is_right(course, id, number, typed):
    assert marked(course, id, number, typed).verdict == "correct"


@pytest.mark.parametrize(("number", "typed"), [(1, "1/0.6"), (3, "100")])
def test_the_missing_factor_of_two_is_named(course, number, typed):
    result = marked(course, "blood-types", number, typed)
    assert result.verdict == "wrong"
    assert "only one way" in result.matched[0].feedback


def test_the_blood_types_have_no_prior(course):
    assert course.template("blood-types").as_written.model.prior is None
