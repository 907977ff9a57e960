"""No result is lost, and no file of the user's is touched."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from classroom_support import TABLE, Week, table
from support import ROOT, tutor

DATA = ROOT / "tests" / "data"
FULL_CREDIT = "table: red\n", "table: red\n    regrade: full-credit\n"


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.sit("ada")
    week.sit("bob", ["0.27"])
    return week


def only_late(week, student, *lines):
    """The earlier uploads are gone, and a new one has taken the first one's name."""
    for file in week.uploads.iterdir():
        file.unlink()
    week.sit(student, *lines)


def test_a_late_hand_in_is_added_and_a_regrade_covers_everyone(week):
    week.book("ada\nbob\ncyd\n")
    only_late(week, "cyd", [])
    assert week.book()[1:] == [["ada", "4"], ["bob", "1"], ["cyd", "0"]]
    assert "cyd: no score -> 0 of 4" in week.graded.output
    assert len(list(week.out.glob("feedback/*"))) == 3
    week.edit(*FULL_CREDIT)
    assert tutor("grade", week.key, "--out", week.out).exit_code == 0
    assert [row["score"] for row in table(week.out / "grades.csv")] == ["4", "2", "1"]


def test_grading_the_same_files_again_changes_nothing(week):
    week.grade()
    week.grade()
    before = week.files()
    assert "No score changed" in week.grade().output
    assert week.files() == before and week.problems() == []


def test_an_earlier_copy_that_comes_late_does_not_replace_a_later_one(week):
    early = (week.uploads / "1.json").read_bytes()
    week.sit("bob", ["1/3"], "1.json")
    week.grade()
    (week.uploads / "1.json").write_bytes(early)
    assert week.scores()["bob"] == "2/4"


def test_a_refused_upload_stays_listed_while_it_is_there(week):
    (pdf := week.uploads / "essay.pdf").write_bytes(b"%PDF")
    week.grade()
    late = week.sit("cyd")
    tutor("grade", week.key, late, "--out", week.out)
    assert week.problems() == [("", "not graded")]
    pdf.unlink()
    assert tutor("grade", week.key, late, "--out", week.out).exit_code == 0


def test_the_wrong_key_changes_nothing(week, tmp_path):
    other = Week(tmp_path / "other", "[urns]")
    assert tutor("grade", other.key, week.uploads, "--out", week.out).exit_code == 1
    assert week.scores() == {"ada": "4/4", "bob": "1/4"}  # an empty result binds no folder
    before = week.files()
    other.sit("ada", [TABLE])
    for uploads in (week.uploads, other.uploads):
        result = tutor("grade", other.key, uploads, "--out", week.out)
        assert result.exit_code == 1 and "another paper" in result.output
        assert week.files() == before


NAMES = ["grades.csv", "gradebook.csv", "report.html", "feedback/bob.html", "grading-record.json"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("edited", [False, True])
def test_the_user_s_own_file_is_never_touched(week, name, edited):
    if edited:
        week.book("ada\nbob\n")
    (week.out / "feedback").mkdir(parents=True, exist_ok=True)
    with (week.out / name).open("a") as stream:
        stream.write("mine\n")
    before = week.files()
    week.edit(*FULL_CREDIT)
    week.book("ada\nbob\n")
    assert week.graded.exit_code == 1 and Path(name).name in week.graded.output
    assert week.files() == before
    (week.out / name).unlink()
    assert week.scores()["bob"] == "2/4" and week.graded.exit_code == 0


def test_the_user_s_files_that_are_not_in_the_way_stop_nothing(week):
    week.grade()
    mine = ["gradebook.csv", "feedback/ada.html", "feedback/notes.html"]
    for name in mine:
        (week.out / name).write_text("mine")
    week.edit("close: 0.5", "close: 1")
    week.sit("cyd")
    assert len(week.scores()) == 3 and [week.files()[name] for name in mine] == [b"mine"] * 3


def regraded(week):
    """Sets up a run that replaces, adds and removes files."""
    week.sit("dee")
    week.book("ada\nbob\ncyd\ndee\n")
    week.sit("cyd")
    week.add("owners: {dee: nobody}")
    week.edit(*FULL_CREDIT)
    return week.files()


@pytest.mark.parametrize("name", [*NAMES, "feedback/cyd.html"])
def test_a_file_that_cannot_be_replaced_leaves_all_as_they_were(week, monkeypatch, name):
    before, replace = regraded(week), os.replace

    def locked(source, target):
        if Path(target) == week.out / name:
            raise PermissionError(errno.EACCES, "Permission denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", locked)
        assert f"{week.out / name} cannot be written" in week.grade().output
    assert week.graded.exit_code == 1 and week.files() == before
    assert "bob: 1 of 4 -> 2 of 4" in week.grade().output


def test_a_full_disk_leaves_all_as_they_were(week, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = regraded(week)
    monkeypatch.setattr(os, "fsync", full)
    assert "gradebook.csv cannot be written (No space" in week.grade().output
    assert week.files() == before


KILLED = """
import os, sys
from tutor.cli.main import run
left, replace = int(sys.argv.pop(1)), os.replace
def dying(source, target):
    global left
    replace(source, target)
    if not (left := left - 1):
        os._exit(9)
os.replace = dying
run()
"""


@pytest.mark.parametrize("renames", [1, 3, 9])
def test_the_run_after_a_kill_gives_what_the_killed_one_would_have(week, renames):
    regraded(week)
    shutil.copytree(week.out, whole := week.folder / "whole")
    arguments = ["grade", week.key, week.uploads, "--out"]
    tutor(*arguments, whole)
    killed = subprocess.run([sys.executable, "-c", KILLED, str(renames), *arguments, week.out])
    assert killed.returncode == 9
    assert "bob: 1 of 4 -> 2 of 4" in week.grade().output
    after, week.out = week.files(), whole
    assert after == week.files()


@pytest.fixture
def old(tmp_path):
    """Results that the first release wrote, for `Ada 1`, who has 3 of 4."""
    week = Week(tmp_path)
    shutil.copytree(DATA / "results-unrecorded", week.out)
    shutil.copy(DATA / "key-v1.yaml", week.key)
    shutil.copy(DATA / "paper-v1.json", week.paper)
    return week


def test_results_with_no_record_are_regraded_and_kept(old):
    before = old.files()
    shutil.copy(DATA / "handin-v1.json", old.uploads)
    old.edit("- id: screening\n", "- id: screening\n  regrade: full-credit\n")
    roster = "Name,ID,Assignment: Quiz 1 (Real)\nAda,ada1,3.00\n"
    assert old.book(roster, "--out-of", 4)[1] == ["Ada", "ada1", "4"]
    assert "Ada 1: 3 of 4 -> 4 of 4" in old.graded.output and old.graded.exit_code == 0
    assert {name: old.files()[f"earlier-results/{name}"] for name in before} == before


def test_results_with_no_record_are_not_replaced_by_fewer(old):
    before = old.files()
    old.sit("late")
    assert old.grade().exit_code == 1 and "give every hand-in" in old.graded.output
    assert old.files() == before


def test_a_stored_record_still_opens(tmp_path):
    shutil.copy(DATA / "record-v1.json", tmp_path / "grading-record.json")
    assert "No score changed" in tutor("grade", DATA / "key-v2.yaml", "--out", tmp_path).output
    assert table(tmp_path / "gradebook.csv") == [{"Nr": "42", "Quiz 1": "5"}]


def test_somebody_else_s_file_in_our_work_folder_stays(tmp_path):
    week = Week(tmp_path)
    week.sit("1001")
    (week.out / ".grading").mkdir(parents=True)
    (week.out / ".grading/notes.txt").write_text("mine")
    assert week.scores() == {"1001": "4/4"}
    assert [file.name for file in (week.out / ".grading").iterdir()] == ["notes.txt"]
