"""However an answer is spelt, it has one value and one verdict."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from fuzz.every_chat import COURSE, conversation
from fuzz.generated_sums import IN_SUMS, NUMBERS, written_sum
from fuzz.spellings import spelt_answer

from tutor.dialogue.turn import Turn
from tutor.engine.expressions import evaluated
from tutor.notation.typed import Unreadable, read_number
from tutor.notation.typed_formulas import read_formula
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.own import NO_OWN

PARTS = {}
for template in COURSE.select():
    for index, part in enumerate(template.as_written.parts):
        PARTS.setdefault(part.prompt.kind, []).append((template, index))


def outcome(template, index, line):
    talk = conversation(template)
    talk.turns = [turn := Turn(template.as_written, index, NO_OWN)]
    talk.hear(line)
    return turn.ending, turn.wrong, turn.hints


@pytest.mark.parametrize("kind", PARTS)
def test_a_spelling_changes_no_verdict(kind):
    for seed in range(80 if kind == "number" else 15):
        random = Random(seed)
        template, index = random.choice(PARTS[kind])
        question, factor = template.as_written, random.choice([1, 1, Fraction(7, 10)])
        plain, other = spelt_answer(random, part := question.parts[index], factor)
        verdict = mark(question, part, plain).verdict
        assert verdict == "correct" or factor != 1, plain
        if verdict != "unreadable":
            assert mark(question, part, other).verdict == verdict, other
            assert outcome(template, index, other) == outcome(template, index, plain), other


def as_a_number(text):
    return read_number(text, "number").value


def as_a_formula(text):
    return evaluated(read_formula(text, "theta").formula, {"variable": Fraction(37, 100)})


@pytest.mark.parametrize(
    ("read", "leaves"),
    [(as_a_number, IN_SUMS), (as_a_formula, NUMBERS | {"θ": 0.37, "theta": 0.37, "(1-θ)": 0.63})],
)
def test_a_sum_is_refused_or_has_the_value_that_was_meant(read, leaves):
    readings = []
    for seed in range(1500):
        with suppress(ArithmeticError, ValueError, Unreadable):
            written = written_sum(Random(seed), leaves, 1 + seed % 3)
            if 1e-9 < abs(written.value) < 1e9:
                readings.append((written, read(written.text)))
    assert len(readings) > 900
    assert [w for w, x in readings if float(x) != pytest.approx(w.value)] == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, "1/2") for text in ("¼/½", "1/4 ÷ 1/2", "1/4 / 1/2", "1/4 over 1/2", "½ (0.5)")),
        ("½²", "1/4"),
        ("33⅓%", "1/3"),
        ("1 / 4 / 2", "1/8"),
        (r"so $\frac{\frac{1}{4}}{\frac{3}{4}}$?", "1/3"),
        ("2**3**2", "512"),
    ],
)
def test_a_fraction_is_one_number(text, value):
    assert as_a_number(text) == Fraction(value)


def test_calc_takes_a_sum_with_no_plain_digit():
    assert conversation(COURSE.template("blood-test")).hear("calc ¼/½")[0].text == "¼/½ = 0.5"


@pytest.mark.parametrize("text", ["1/4/1/2", "1 over 4 over 1 over 2", "1 - 1 in 4"])
def test_a_fraction_that_could_end_in_two_places_is_refused(text):
    with pytest.raises(Unreadable, match="brackets"):
        as_a_number(text)
