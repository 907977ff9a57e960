"""Files that another program has open, and runs that are stopped or overlap."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from classroom_support import Week, answers
from support import SAMPLE, tutor

from tutor.classroom.results.all_or_nothing import replacing
from tutor.errors import TutorError
from tutor.files import discard_drafts, is_reserved, save, write_new

on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows guards an open file")


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.sit("ada")
    return week


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("error", [PermissionError(13, "Access is denied"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", range(5))
def test_files_saved_together_are_never_a_mixture(tmp_path, monkeypatch, step, error):
    old = {"a": b"old", "c": b"old"}
    save({tmp_path / name: content for name, content in old.items()})
    moves, replace = [], os.replace

    def failing(*move):
        if move not in moves:
            moves.append(move)
        if moves.index(move) == step:
            raise error
        replace(*move)
        assert len({file.read_bytes() for file in tmp_path.glob("?")}) <= 1

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises((TutorError, KeyboardInterrupt)):
        save({tmp_path / name: b"new" for name in "abc"})
    assert contents(tmp_path) == old


def test_a_new_file_has_no_name_until_it_is_whole(tmp_path, monkeypatch):
    def interrupted(_):
        assert not (tmp_path / "a").exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_new(tmp_path / "a", "text")
    assert contents(tmp_path) == {}


def test_a_new_file_never_replaces_one(tmp_path):
    write_new(file := tmp_path / "a", "first")
    said = f"{file} already exists, and is left as it is; pick another name\n"
    assert (tutor("new", file).output, contents(tmp_path)) == (said, {"a": b"first"})


def test_only_a_file_s_own_drafts_are_cleared_however_long_its_name(tmp_path, monkeypatch):
    ada, bob = (tmp_path / f"{'week-' * 12}{name}.json" for name in ("ada", "bob"))
    with monkeypatch.context() as crash:
        crash.setattr(os, "replace", lambda *_: None)
        crash.setattr(Path, "unlink", lambda *_: None)
        save({ada: b"ada"})
        save({bob: b"bob"})
    discard_drafts(ada)
    assert list(contents(tmp_path).values()) == [b"bob"]


def test_names_that_windows_reserves():
    assert all(map(is_reserved, ["NUL", "con.html", "Lpt1 .a.b", "a.", "a ", "10:30.xml", "a?"]))
    assert not any(map(is_reserved, ["null", "conrad.html", "a.con", "a..html", ".a"]))


def test_ids_that_windows_would_confuse_get_a_page_each(week):
    for student in ("CON", "nul.x", "ada.", "ADA", "a:b", "a?b"):
        week.sit(student)
    students = week.scores()
    pages = {file.name.casefold() for file in (week.out / "feedback").iterdir()}
    assert len(pages) == len(students) >= 5 and not any(map(is_reserved, pages))


def test_a_second_run_waits_for_the_first(week):
    command = [sys.executable, "-m", "tutor", "grade", week.key, week.uploads, "--out", week.out]
    with replacing(week.out):
        second = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        subprocess.run([*command[:-1], week.folder / "elsewhere"], check=True)
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(0.5)
    assert second.wait(60) == 0 and "feedback/ada.html" in week.files()


def test_an_office_program_s_lock_file_is_not_an_upload(week):
    for name in ("~$roster.xlsx", ".~lock.roster.csv#"):
        (week.uploads / name).write_bytes(b"owner")
    assert week.grade().exit_code == 0


@on_windows
@pytest.mark.parametrize("name", ["grades.csv", "report.html", "grading-record.json"])
def test_an_open_result_is_named_and_nothing_changes(week, name):
    week.grade()
    before = week.files()
    week.sit("bob", ["0.27"])
    with (week.out / name).open("r+b"):
        for _ in range(2):
            assert f"{name} cannot be written" in week.grade().output
            assert week.files() == before
    assert week.scores() == {"ada": "4/4", "bob": "1/4"}


@on_windows
def test_an_open_key_keeps_its_worksheet(tmp_path):
    (out := tmp_path / "out").mkdir()
    command = "export", "worksheet", SAMPLE, "--out", out / "a.html", "--seed"
    tutor(*command, 1)
    before = contents(out)
    with (out / "a-key.html").open("rb"):
        assert "close it if it is open" in tutor(*command, 2).output
    assert contents(out) == before


@on_windows
def test_a_moment_s_hold_on_a_hand_in_is_waited_out(week, monkeypatch):
    with week.sit("bob", ["0.27"], "bob.json").open("rb") as scanner:
        monkeypatch.setattr("tutor.files.sleep", lambda _: scanner.close())
        assert answers(week.sit("bob", ["1/3"], "bob.json"))[:2] == ["0.27", "1/3"]


@on_windows
@pytest.mark.parametrize("name", ["NUL", "nul.yaml", "mine.", "10:30.yaml"])
def test_a_reserved_name_is_refused(tmp_path, name):
    assert "Windows does not allow" in tutor("new", tmp_path / name).output
    assert contents(tmp_path) == {}
