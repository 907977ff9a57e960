import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from learner import Learner
from support import ROOT, SAMPLE, tutor

from tutor.progress import schema, sqlite_store
from tutor.progress.records import Answer
from tutor.progress.sqlite_store import FILE

VERSION_1 = ROOT / "tests" / "data" / "history-v1.sqlite"


@pytest.fixture
def student(tmp_path):
    with closing(Learner(tmp_path)) as learner:
        yield learner


@pytest.fixture
def old_file(home):
    home.mkdir()
    return shutil.copyfile(VERSION_1, home / FILE)


def execute(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement).fetchall()


def check_the_fixture_is_whole():
    shown = tutor("progress", "--bank", SAMPLE).output
    assert "Answers given so far: 9\n" in shown
    assert "Odds: 0 of 4 mastered, 1 tried" in shown
    assert "The conditional the wrong way round (2 times)" in shown
    assert "Forecasts made: 2\n" in shown
    assert "Part 2 of 3. How likely is it that they do not" in tutor("--bank", SAMPLE).output


def test_a_version_1_file_opens_whole(old_file):
    check_the_fixture_is_whole()


def test_a_version_1_export_imports_whole():
    tutor("progress", "--import", VERSION_1.with_suffix(".json"))
    check_the_fixture_is_whole()


def test_a_new_version_migrates_once(old_file, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE more (x)",)])
    check_the_fixture_is_whole()
    assert execute(old_file, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert execute(old_file, "SELECT * FROM more") == []


def test_a_failed_migration_changes_nothing(old_file, monkeypatch):
    steps = ("DELETE FROM answers", "DROP TABLE missing")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, steps])
    assert "not saved" in tutor("--bank", SAMPLE).output
    assert old_file.read_bytes() == VERSION_1.read_bytes()


def overwritten(file, start, end):
    content = bytearray(file.read_bytes())
    content[start:end] = b"\xff" * (end - start)
    file.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda file: file.write_bytes(b"my notes\n" * 500), "is damaged"),
        (lambda file: file.write_bytes(b"x"), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (lambda file: overwritten(file, 4096, 8192), "is damaged"),
        (lambda file: execute(file, "PRAGMA application_id = 7"), "is not a history"),
        (lambda file: execute(file, "DROP TABLE cards"), "is damaged"),
        (lambda file: execute(file, "UPDATE cards SET due = 'soon'"), "is damaged"),
        (lambda file: execute(file, "PRAGMA user_version = 99"), "newer bayes-tutor"),
        (lambda file: file.chmod(0o444), "is read-only"),
    ],
)
def test_a_file_in_trouble_is_left_alone_and_practice_goes_on(old_file, harm, said):
    tutor("progress")  # brings it up to date
    harm(old_file)
    before = old_file.read_bytes()
    for command in (["practice", "--question", "die-odds"], ["practice"], ["drill"]):
        result = tutor(*command, "--bank", SAMPLE, typed=["0.2"])
        assert result.exit_code == 0
        assert said in result.output
        assert "> 0.2\n" in result.output
    assert ("so far: 9" if "read-only" in said else said) in tutor("progress").output
    tutor("progress", "--import", VERSION_1.with_suffix(".json"))
    assert old_file.read_bytes() == before


def test_a_home_that_is_a_file_does_not_stop_practice(home):
    home.write_text("")
    result = tutor("practice", "--bank", SAMPLE, "--question", "die-odds", typed=["0.2"])
    assert "BAYES_TUTOR_HOME" in result.output
    assert "1 of 1 part right" in result.output


def test_answers_wait_out_a_lock(student, monkeypatch):
    monkeypatch.setattr(sqlite_store, "PATIENCE", 0.01)
    student.launch()
    with closing(sqlite3.connect(student.home / FILE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "held by another program" in student.say("0.27")
        assert "held by" not in student.say("1/3")
    assert "being saved again" in student.say("22")
    student.launch()
    assert "Answers given so far: 3\n" in student.progress()


def test_a_full_disk_is_reported_and_loses_nothing_stored(student):
    student.launch()
    student.say("0.27")
    student.store.db.execute("PRAGMA max_page_count = 1")
    assert "disk is full" in student.say(*["0.3"] * 60)
    student.store.db.execute("PRAGMA max_page_count = 100000")
    student.say("quit")
    student.launch()
    assert "Answers given so far: 61\n" in student.progress()


def test_two_terminals_both_count_and_do_not_repeat_each_other(student, tmp_path):
    other = Learner(tmp_path)
    student.launch()
    other.launch()
    assert [student.solve(), student.solve(), other.solve()] == ["clinic", "double", "clinic"]
    assert other.talk.template.id == "idea"
    assert "Answers given so far: 5\n" in student.progress()
    other.close()


def test_an_answer_is_stored_before_its_reply_is_shown(student):
    command = [sys.executable, "-m", "tutor", "--bank", student.file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ, **pipes) as process:
        process.stdin.write(b"0.27\n")
        process.stdin.flush()
        assert any(line.startswith(b"Right") for line in process.stdout)
        process.kill()
    assert [answer.typed for answer in student.store.rows(Answer)] == ["0.27"]
    assert "Part 2 of 2" in tutor("--bank", student.file).output


def test_a_repeat_launch_and_progress_load_no_slow_library(student):
    tutor("--bank", student.file, typed=["0.27", "1/3"])
    script = """if True:
        import sys
        from tutor.cli.main import main
        for command in ("practice", "progress"):
            main([command, "--bank", sys.argv[1]], standalone_mode=False)
        slow = {"fsrs", "pydantic", "yaml", "jinja2", "wcwidth"}
        sys.exit(", ".join(slow & set(sys.modules)) or 0)"""
    command = [sys.executable, "-c", script, student.file]
    result = subprocess.run(command, input="", capture_output=True, text=True, cwd=ROOT)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_read_only_file_is_read_and_then_written_once_it_is_mended(student):
    student.launch()
    student.say("0.27")
    (student.home / FILE).chmod(0o444)
    opening = student.launch()
    assert "is read-only" in opening
    assert "Part 2 of 2" in opening
    student.say("1/3")
    (student.home / FILE).chmod(0o644)
    assert "being saved again" in student.say("22")
    assert "Answers given so far: 3\n" in tutor("progress").output


def test_a_file_that_another_program_held_at_launch_is_written_later(student, monkeypatch):
    """While Windows lets a file be read alone, SQLite quietly opens it so."""
    tutor("progress")
    with monkeypatch.context() as held:
        reader = partial(sqlite3.connect, uri=True, isolation_level=None)
        held.setattr(sqlite_store, "_connect", lambda path, *_: reader(f"{path.as_uri()}?mode=ro"))
        assert "close any other program" in student.launch() + student.say("0.27")
    assert "being saved again" in student.say("1/3")
    assert "Answers given so far: 2\n" in tutor("progress").output


def test_a_read_only_version_1_file_is_read_and_not_changed(old_file):
    old_file.chmod(0o444)
    check_the_fixture_is_whole()
    assert old_file.read_bytes() == VERSION_1.read_bytes()


def test_a_history_is_opened_by_its_path_since_a_windows_share_has_no_uri(home, monkeypatch):
    monkeypatch.setattr(type(home), "as_uri", lambda path: f"file://server/share/{path.name}")
    tutor("--bank", SAMPLE, "--question", "die-odds", typed=["0.2"])
    assert "Answers given so far: 1\n" in tutor("progress").output


@pytest.mark.skipif(os.name != "posix", reason="needs fcntl")
def test_a_folder_without_locks_takes_turns_another_way(student, monkeypatch):
    def no_locks(*args):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.lockf", no_locks)
    monkeypatch.setattr(sqlite_store, "PATIENCE", 0.01)
    student.launch()
    assert "saved" not in student.say("0.27")
    (lock := student.home / f"{FILE}.lock").mkdir()
    assert f"if there is none, delete {lock}" in student.say("1/3")
    lock.rmdir()
    assert "being saved again" in student.say("22")
    assert "Answers given so far: 3\n" in tutor("progress").output


@pytest.mark.parametrize("suffix", [".sqlite", ".json"])
def test_version_1_becomes_version_2_with_every_record_as_it_was(home, tmp_path, suffix):
    if suffix == ".json":
        tutor("progress", "--import", VERSION_1.with_suffix(".json"))
    else:
        home.mkdir()
        shutil.copyfile(VERSION_1, home / FILE)
    tutor("progress", "--export", out := tmp_path / "out.json")
    before = json.loads(VERSION_1.with_suffix(".json").read_text())
    assert json.loads(out.read_text()) == before | {"version": 2, "outcomes": []}
    assert execute(home / FILE, "PRAGMA user_version") == [(2,)]
    tutor("--bank", SAMPLE, typed=["solution"])  # the part that version 1 left open
    found = execute(home / FILE, "SELECT question, part, ending, wrong FROM outcomes")
    assert found == [("marfan", 1, "shown", 1)]


def test_a_migration_rebuilds_the_tallies_that_version_1_had(old_file):
    queries = [f"SELECT * FROM {table}" for table in ("slips", "spots", "days")]
    queries.append("SELECT question, due, rating, stability, difficulty, good_days FROM cards")
    before = [execute(old_file, query) for query in queries]
    execute(old_file, "DELETE FROM slips")
    tutor("progress")
    assert [execute(old_file, query) for query in queries] == before


def test_a_reset_leaves_no_answer_in_the_file(student):
    tutor("--bank", student.file, typed=["0.123456789"])
    assert b"0.123456789" in (student.home / FILE).read_bytes()
    tutor("progress", "--reset", "--yes")
    assert b"0.123456789" not in (student.home / FILE).read_bytes()
