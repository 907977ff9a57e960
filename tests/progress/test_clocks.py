"""Midnight, and clocks that are wrong."""

import pytest
from learner import on_file
from support import tutor

from tutor.progress.records import GOOD


def right_once(student):
    student.drill(1, only="alarm")
    student.answer()
    return student.card("alarm")


@pytest.mark.parametrize(("hour", "minute", "wait"), [(23, 58, 3), (22, 30, 150)])
def test_one_sitting_is_one_day(student, hour, minute, wait):
    student.now = student.now.replace(hour=hour, minute=minute)
    right_once(student)
    student.wait(minutes=wait)
    assert not right_once(student).mastered
    student.wait(hours=9)
    assert right_once(student).mastered


@pytest.mark.parametrize("year", [1969, 1980, 2031, 9999])
@pytest.mark.parametrize("tried_before", [False, True])
def test_an_answer_under_a_wrong_clock_is_harmless(student, year, tried_before):
    true_time = student.now
    if tried_before:
        right_once(student)
    student.now = true_time.replace(year=year)
    right_once(student)
    student.now = true_time
    assert "1 review due now" in student.progress()
    card = right_once(student)
    assert not card.mastered
    assert 1 <= card.due - student.history.today <= 3
    student.wait(days=2)
    assert right_once(student).mastered


@pytest.mark.parametrize("year", [1969, 9999])
@on_file
def test_it_can_be_exported_and_does_not_have_the_last_word(student, tmp_path, year):
    student.now = student.now.replace(year=2020)
    right_once(student)
    student.now = student.now.replace(year=year)
    student.drill(1, only="alarm")
    student.say("0.5")
    tutor("progress", "--export", file := tmp_path / "out.json")
    tutor("progress", "--reset", "--yes")
    assert "Imported 2 new answers" in tutor("progress", "--import", file).output
    assert student.card("alarm").rating == GOOD


def test_a_question_skipped_in_the_future_does_not_wait_for_it(student):
    student.wait(days=1500)
    student.launch()
    student.say("next")
    student.wait(days=-1500)
    assert "Tests: clinic" in student.launch()
