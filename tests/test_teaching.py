"""Hints, solutions, pictures and replies, for every part of the course and every form of model."""

import re
from contextlib import suppress

import pytest
from support import ROOT, SAMPLE, sample, write

from tutor.bank.load import load_bank
from tutor.errors import Unanswerable
from tutor.messages import Say, TextTable
from tutor.notation.display import decimal, exact
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution, typed_key
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.foreseen import mistakes
from tutor.teaching.marking.remarks import remark
from tutor.teaching.pictures.catalogue import PICTURES, draw_picture, picture_writer
from tutor.teaching.pictures.subject import subject_for
from tutor.terminal.layout import width_of
from tutor.terminal.render import Look, render

FORMS = load_bank(ROOT / "tests" / "data" / "model-forms.yaml").select()
QUESTIONS = [t.as_written for t in (*load_bank().select(), *load_bank(SAMPLE).select(), *FORMS)]
every_question = pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)


def pictures(question, part):
    for name in PICTURES:
        with suppress(Unanswerable):
            yield draw_picture(name, picture_writer(question, part), subject_for(question, part))


@every_question
def test_everything_fits_sixty_columns_and_the_shown_key_is_correct(question):
    for part in question.parts:
        messages = [m for rung in hints(question, part) for m in rung.messages]
        messages += [*solution(question, part), *pictures(question, part)]
        for plain in (True, False):
            lines = render(messages, Look(60, plain)).splitlines()
            assert max(map(width_of, lines)) <= 60, part.prompt.ask
            assert not plain or not re.search("[─│█▁]", "".join(lines))
        assert mark(question, part, typed_key(part)).verdict == "correct"


@every_question
def test_no_reply_to_a_mistake_gives_the_answer_or_blames(question):
    for part in (part for part in question.parts if part.prompt.kind == "number"):
        x = part.keys[0].value
        for mistake in mistakes(question, part):
            result = mark(question, part, exact(mistake.value))
            if result.verdict in ("wrong", "close") and result.read == mistake.value:
                reply = remark(question, part, result).text
                assert "you did" not in reply.lower()
                assert mistake.feedback or x.denominator == 1 or decimal(x) not in reply


def test_every_part_of_the_course_has_a_hint():
    course = [template.as_written for template in load_bank().select()]
    assert [q.id for q in course for part in q.parts if next(hints(q, part), None) is None] == []


def ladder(question, index):
    return [render(rung.messages, Look()) for rung in hints(question, question.parts[index])]


def test_hints_fill_the_table_column_by_column_and_stop_before_the_last_sum():
    rungs = ladder(sample("marfan"), 0)
    firsts = [
        next(i for i, text in enumerate(rungs) if cell in text)
        for cell in ("hypothesis", "1/15000", "0.07\n", "0.00004667", "0.070042", "÷")
    ]
    assert firsts == [0, 1, 2, 3, 4, 5]
    assert rungs[5].endswith("= 0.00004667 ÷ 0.070042\n")


def test_the_sum_in_the_last_hint_has_enough_digits_to_be_marked_correct():
    question = sample("marfan")
    setup = next(text for text in ladder(question, 1) if "÷" in text).rpartition("= ")[2]
    assert mark(question, question.parts[1], setup).verdict == "correct"


def test_a_sequence_is_one_table_after_another(tmp_path):
    text = SAMPLE.read_text(encoding="utf-8").replace("P(A | D)", "P(A | heads, tails)")
    question = load_bank(write(tmp_path, text)).template("three-coins").as_written
    (second,) = [text for text in ladder(question, 0) if "becomes the prior" in text]
    assert re.findall(r"[ABC] +([\d.]+)", second) == ["0.25", "0.3", "0.45"]


def test_factors_alone_invent_no_likelihoods():
    (question,) = [template.as_written for template in FORMS if template.id == "factors"]
    said = "".join(ladder(question, 0)) + render(solution(question, question.parts[0]), Look())
    assert "BF(guilty | witness) = 4" in said
    assert not re.search(r"likelihood|P\((fibres|witness)", said)


def test_a_long_table_is_abbreviated_and_plotted():
    (question,) = [template.as_written for template in FORMS if template.id == "grid"]
    lines = render(solution(question, question.parts[0]), Look(60, plain=False)).splitlines()
    assert len(lines) < 35
    assert "  …" in lines
    assert any("█" in line for line in lines)


def test_the_tree_of_people():
    question = sample("screening")
    part = question.parts[3]
    picture = draw_picture("people", picture_writer(question, part), subject_for(question, part))
    counts = re.findall(r"[\d,]+", render([picture], Look(60, plain=False)))
    assert counts == ["100,000", "100,000", "500", "490", "10", "99,500", "4,975", "94,525"]


def test_wide_characters_are_measured_in_columns():
    table = TextTable(("仮説", "prior"), (("病気の人" * 9, "0.5"),))
    lines = render([Say("確率" * 50), table], Look(60, plain=False)).splitlines()
    assert (
        50 < max(len(line) + len(re.findall("[仮-説確率病気の人]", line)) for line in lines) <= 60
    )


def test_working_backwards_sets_the_equation_up(tmp_path):
    text = """
        questions:
          - id: q
            values: {p: 0.5}
            model:
              prior: {ice: p, dry: rest}
              likelihood: {cold: {ice: 0.9, dry: 0.3}, mild: rest}
              losses: {grit: {ice: 3, dry: 2}, leave: {ice: 12, dry: 0}}
            parts:
              - {ask: Where, answer: p where loss(grit) = loss(leave)}
              - {ask: How many, answer: "smallest n where P(ice | mild, n cold) >= 0.9"}
    """
    question = load_bank(write(tmp_path, text)).template("q").as_written
    assert [str(part.keys[0].value) for part in question.parts] == ["2/11", "4"]
    assert ladder(question, 0)[-1].endswith("2 + 1 × x = 12 × x\n")
    assert ladder(question, 1)[-1].endswith("1/7 × 3^n ≥ 9\n")
