import errno
import json
import os
import subprocess
import sys

import pytest
from classroom_support import RIGHT, TABLE, Week, answers
from support import tutor

from tutor.classroom.handin_file import HandInFile
from tutor.classroom.paper import read_paper
from tutor.progress.records import local_time
from tutor.sessions.quiz.desk import HandInDesk
from tutor.sessions.quiz.session import Sitting
from tutor.terminal.render import Look, render


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


def at_terminal(week, *lines):
    paper = read_paper(week.paper)
    sitting = Sitting(
        paper, HandInDesk(HandInFile(week.uploads / "h.json"), paper, "ada", local_time)
    )
    said = [sitting.start(), *map(sitting.hear, lines)]
    return sitting, [render(messages, Look()) for messages in said]


def test_a_hand_in_holds_what_was_typed_and_is_named_last(week):
    file = week.sit("ada")
    assert answers(file) == RIGHT and "score" not in file.read_text()
    assert week.sat.output.splitlines()[-1] == str(file)
    assert "three significant digits" in week.sat.output


def test_right_and_wrong_answers_get_the_same_replies(week):
    week.sit("ada", ["0.27", "hint", "solution", "0.333"], "h.json").unlink()
    right = week.sat.output
    week.sit("ada", ["0.91", "hint", "solution", "0.777"], "h.json")
    assert week.sat.output == right.replace("0.27", "0.91").replace("0.333", "0.777")


def test_an_unreadable_line_is_asked_again_and_an_empty_one_passes(week):
    assert answers(week.sit("ada", ["27", "0.27", "", "maybe", "a", "0.25", TABLE])) == [
        "0.27",
        "",
        "a",
        TABLE,
    ]
    assert "WARNING" not in week.sat.output


def test_hesitant_answers_are_taken_and_no_working_is_checked(week):
    columns = [f"um {column} i think" for column in TABLE.split("; ")]
    typed = ["ohh 0.27 not sure", "the prior is 0.5", "is it a?", *columns]
    _, said = at_terminal(week, *typed)
    assert "0.27" in said[1] and "Yes," not in said[2] and "You chose (a)" in said[3]
    assert not any("can't" in reply or "don't see" in reply for reply in said[1:])


@pytest.mark.parametrize("earlier", [[], RIGHT])
def test_lines_that_may_have_shifted_are_reported_to_both_sides(week, earlier):
    week.sit("ada", earlier, "0.json")
    week.sit("ada", ["oops", *RIGHT[1:]], "0.json")
    assert "WARNING" in week.sat.output and "`go 1.1`" in week.sat.output
    week.grade()
    assert week.problems() == [("ada", "out of step")]
    week.sit("ada", ["go 1.1", *RIGHT], "0.json")
    assert week.scores() == {"ada": "4/4"} and week.problems() == []


def test_a_pipe_resumes_and_then_starts_over(week):
    attempt = json.loads(week.sit("ada", RIGHT[:2], "h.json").read_bytes())["attempt"]
    assert answers(week.sit("A D A", RIGHT[2:], "h.json")) == RIGHT
    file = week.sit("ada", ["0.5"], "h.json")
    assert answers(file) == ["0.5", *RIGHT[1:]] and attempt in file.read_text()


def test_a_whole_paper_piped_onto_half_of_one_is_reported(week):
    week.sit("ada", RIGHT[:1], "h.json")
    week.sit("ada", [*RIGHT, "0.5"], "h.json")
    assert "answers from 1.2 on may be on the wrong part" in week.sat.output


def test_going_back_reviewing_and_changing(week):
    sitting, said = at_terminal(
        week, "0.1", "back", "0.27", "", "skip", "no", "go 1.2", "1/3", "review"
    )
    assert "Your answer: 0.1." in said[2] and "(b) No" in said[-1]
    assert answers(week.uploads / "h.json") == ["0.27", "1/3", "no", None]
    assert "Not answered: 2.1" in sitting.hear("submit")[0].text and not sitting.done
    sitting.hear("submit")
    assert sitting.done


def test_a_table_is_saved_a_line_at_a_time(week):
    at_terminal(week, "go 2", "0.25 0.75", "0.9", "back", "0.8")
    assert week.scores() == {"ada": "0.3333/4"}
    _, said = at_terminal(week, "go 2", "0.4; 0.2 0.3", "0.5", "0.4 0.6", "2.1", "0.5 0.5")
    assert 'likelihood for "B"' in said[1] and "earlier answer stands" in said[-1]
    assert week.scores() == {"ada": "1/4"}


def test_other_files_are_left_alone(week, tmp_path):
    mine, before = week.sit("ada"), week.paper.read_bytes()
    week.sit("bob", name=mine.name)
    assert week.sat.exit_code == 1 and "hand-in of 'ada'" in week.sat.output
    assert tutor("quiz", week.paper, "--student", "a", "--out", week.paper).exit_code == 1
    assert week.paper.read_bytes() == before and answers(mine) == RIGHT


def test_two_windows_cannot_undo_each_other(week):
    first, _ = at_terminal(week)
    at_terminal(week, "0.27")
    assert "NOT saved" in first.hear("0.5")[0].text
    assert answers(week.uploads / "h.json")[0] == "0.27"


def test_a_paper_may_be_resaved_but_not_changed(week):
    data = json.loads(week.paper.read_bytes())
    week.paper.write_text(json.dumps(data, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert answers(week.sit("ada")) == RIGHT
    week.paper.write_text(json.dumps(data).replace("90%", "99%"))
    week.sit("bob")
    assert week.sat.exit_code == 1 and "has been changed" in week.sat.output


def test_the_id_is_asked_for_and_cannot_steer_the_file(week, monkeypatch):
    monkeypatch.chdir(week.uploads)
    assert tutor("quiz", week.paper, typed=["../../x", *RIGHT]).exit_code == 0
    assert week.scores() == {"../../x": "4/4"}


def test_a_full_disk_is_not_acknowledged(week, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    sitting, _ = at_terminal(week, "0.27")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "NOT saved" in sitting.hear("0.5")[0].text
        week.sit("ada", ["0.5"], "h.json")
    assert week.sat.exit_code == 1 and "No space" in week.sat.output
    sitting.hear("1/3")
    assert [answers(file) for file in week.uploads.iterdir()] == [["0.27", "1/3", None, None]]


def test_an_acknowledged_answer_survives_a_kill(week):
    file = week.uploads / "h.json"
    command = [sys.executable, "-m", "tutor", "quiz", week.paper, "--student", "a", "--out", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"0.27\n1/3\n")
        process.stdin.flush()
        assert any(b"Saved." in line for line in process.stdout)
        process.kill()
    assert answers(file)[0] == "0.27"


def test_a_mock_exam_is_marked_only_at_the_end(week):
    output = tutor("quiz", week.quiz, typed=["0.36", "0.25", "b"]).output
    during, after = output.split("Your answers")
    assert "Wrong" not in during and "Whisper" not in during
    assert "Follow-through: 1 of 1" in after and "Answer: 0.27" in after
    assert "Score: 1 of 4" in after
