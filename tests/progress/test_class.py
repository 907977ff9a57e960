"""`progress --export --student` and `class`."""

import csv
import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime
from zipfile import ZipFile

import pytest
from cohort_fixture import make_cohort
from learner import COURSE, Learner, on_file
from support import ROOT, SAMPLE, tutor, write

from tutor.bank.load import load_bank
from tutor.progress.archive import exported, read_archive
from tutor.progress.memory_store import MemoryStore
from tutor.progress.records import Card, local_time
from tutor.progress.report import standing_in
from tutor.progress.store import merge
from tutor.progress.summary import work_done

VERSION_1 = ROOT / "tests" / "data" / "history-v1.json"


class Class:
    def __init__(self, folder):
        self.folder, self.out, self.inbox = folder, folder / "out", folder / "inbox"
        self.inbox.mkdir()
        self.bank = write(folder, COURSE)

    def device(self, *wrong, day=2):
        """Those answers to `alarm`, where 0.95 is the inverse, and then the right one."""
        learner = Learner(self.folder, MemoryStore())
        learner.now = datetime(2025, 9, day, 12).astimezone()
        self.work(learner, *wrong)
        return learner

    def work(self, learner, *wrong):
        learner.bank = replace(learner.bank, templates={"alarm": learner.bank.template("alarm")})
        learner.launch()
        learner.say(*wrong)
        learner.solve()

    def send(self, learner, student, name):
        (file := self.inbox / name).parent.mkdir(exist_ok=True)
        file.write_text(exported(learner.store, learner.now, student))
        return file

    def run(self, *args, roster=None, paths=None):
        more = ["--roster", write(self.inbox, roster, "roster.csv")] if roster else []
        given = paths or [self.inbox]
        return tutor("class", *given, "--bank", self.bank, "--out", self.out, *more, *args)

    def rows(self, *columns, name="practice.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: [row[c] for c in columns] for row in csv.DictReader(file)}

    @property
    def html(self):
        return (self.out / "report.html").read_text(encoding="utf-8")

    @property
    def page(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self.html.partition("<body>")[2]).split())


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path)


@on_file
def test_an_export_says_whose_it_is_and_still_imports(student, tmp_path):
    student.launch()
    student.solve()
    tutor("progress", "--export", file := tmp_path / "me.json", "--student", " Zoë 1 ")
    assert json.loads(file.read_text())["student"] == "Zoë 1"
    tutor("progress", "--reset", "--yes")
    assert "Imported 2 new answers" in tutor("progress", "--import", file).output


def test_a_student_needs_an_export_and_an_id(tmp_path):
    assert "add --export" in tutor("progress", "--student", "a").output
    result = tutor("progress", "--export", tmp_path / "me.json", "--student", " ")
    assert "1 to 200 characters" in result.output and not (tmp_path / "me.json").exists()


def test_a_history_is_exported_and_read_without_sqlite_pydantic_or_yaml():
    code = """if True:
        import datetime, sys
        sys.modules.update(sqlite3=None, pydantic=None, pydantic_core=None, yaml=None, click=None)
        from tutor.progress.archive import exported, parse_archive
        from tutor.progress.memory_store import MemoryStore
        print(parse_archive(exported(MemoryStore(), datetime.datetime.now(), "ada").encode())[1])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "ada\n"


def test_who_has_practised_and_what_to_tell_them(room):
    room.send(room.device("0.95"), "1001", "a.json")
    room.send(room.device(day=9), "#01002", "b.json")
    room.send(Learner(room.folder, MemoryStore()), "1003", "c.json")
    result = room.run(roster="Name,ID\nAda L,1001\nBo M,1002\nCy N,1003\nDi O,1004\n")
    assert result.exit_code == 0 and "2 of 4 students practised" in result.output
    assert room.rows("name", "status", "answers", "right", "days", "last_day") == {
        "1001": ["Ada L", "practised", "2", "1", "1", "2025-09-02"],
        "1002": ["Bo M", "practised", "1", "1", "1", "2025-09-09"],
        "1003": ["Cy N", "no answers", "0", "0", "0", ""],
        "1004": ["Di O", "no history", "0", "0", "0", ""],
    }
    assert "self-reported" in room.page
    assert re.search(r"50% 1 [^%]*likelihood", room.page)
    assert "Bayes&#39; theorem 1 1 0" in room.page
    assert "from 2025-09-01 1 from 2025-09-08 1" in room.page
    assert re.search(r"No history \(1\).* 1004 Di O Who has practised", room.page)


def test_one_students_files_are_merged_and_nothing_counts_twice(room):
    laptop, phone = room.device("0.95"), room.device("0.95", day=3)
    early = room.send(laptop, "Ada1", "early.json")
    room.send(laptop, "", "forgot the id.json")
    laptop.wait(days=30)
    room.work(laptop)
    room.send(laptop, "ada1 ", "late.json")
    room.send(phone, "ADA1", "phone.json")
    assert room.run(paths=[room.inbox, early]).exit_code == 0
    assert room.rows("answers", "right", "days", "files") == {"Ada1": ["5", "3", "3", "4"]}
    assert "100% 1 " in room.page


def test_an_lms_zip_with_long_histories_and_a_students_own_zip(room):
    text = room.send(room.device(), "ada", "a.json").read_text()
    with ZipFile(inner := room.folder / "inner.zip", "w") as zip:
        zip.write(room.send(room.device(), "bo", "b.json"), "b.json")
    with ZipFile(download := room.folder / "all.zip", "w") as zip:
        zip.writestr("Ada_1_assignsubmission_file/h.json", (text + " " * 10**6).encode("utf-16"))
        zip.writestr("Ada_1_assignsubmission_onlinetext/onlinetext.html", "<p>Here it is</p>")
        zip.write(inner, "Bo_2_assignsubmission_file/h.zip")
    assert room.run(paths=[download]).exit_code == 0
    assert room.rows("answers") == {"ada": ["1"], "bo": ["1"]}


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda text: text[:300], "not a whole exported history"),
        (lambda text: "%PDF-1.7", "not a whole exported history"),
        (lambda text: "[" * 10**5, "not a whole exported history"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "upgrade"),
        (lambda text: text.replace('"part": 0', '"part": 0.5'), "entry 1 of its answers"),
        (lambda text: text.replace('"skills": [', '"skills": [1, '), "entry 1 of its outcomes"),
        (lambda text: text.replace('"reviews": [', '"reviews": [[],'), "entry 1 of its reviews"),
        (lambda text: text.replace('"bo"', "[1]"), "its student is damaged"),
        (lambda text: text.replace('"bo"', '" "'), "ID is blank"),
        (lambda text: text.replace('"student": "bo",', ""), "names no student"),
        (lambda text: text + " " * 20_000_000, "over 20 MB"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_counted(room, harm, said):
    room.send(room.device(), "ada", "a.json")
    file = room.send(room.device(), "bo", "b.json")
    file.write_text(harm(file.read_text()))
    result = room.run()
    assert result.exit_code == 1 and re.search(f"b.json: .*{said}", result.output)
    assert said in room.page and room.rows("answers") == {"ada": ["1"]}


def test_a_version_1_history_goes_by_its_files_name(room):
    (room.inbox / "s17.json").write_bytes(VERSION_1.read_bytes())
    room.bank = SAMPLE
    assert "nothing is written" in room.run().output and not room.out.exists()
    assert room.run(roster="s17\ns18\n").exit_code == 0
    assert room.rows("answers", "right", "questions_tried")["s17"] == ["9", "6", "1"]


def test_a_files_name_is_not_taken_for_a_heading_and_the_roster_is_no_upload(room):
    room.send(room.device(), "", "student.json")
    room.send(room.device(), "s1", "a.json")
    roster = write(room.inbox, "student\ns1\ns2\n", "roster.csv")
    result = room.run("--roster", roster, paths=list(room.inbox.iterdir()))
    assert "1 problem:" in result.output and room.rows("answers") == {"s1": ["1"], "s2": ["0"]}


def test_another_banks_work_is_kept_apart(room):
    room.send(room.device("0.95"), "ada", "a.json")
    room.bank = write(room.folder, COURSE.replace("id: mini", "id: other"), "other.yaml")
    assert "2 answers to questions of 'mini'" in room.run().output
    assert room.rows("status", "answers", "other_answers") == {
        "ada": ["other banks only", "0", "2"]
    }


def test_an_authors_mistake_comes_with_its_feedback(room):
    slip = "mistakes: [{id: my-slip, answer: 0.77, feedback: Count *all* fires.}]"
    course = COURSE.replace("P(fire | rings)}", f"P(fire | rings), {slip}}}")
    (learner := Learner(room.folder, MemoryStore())).use(course)
    room.work(learner, "0.77")
    room.send(learner, "ada", "a.json")
    room.run()
    assert "my slip As in alarm: Count all fires." in room.page


def test_a_copy_and_a_mistyped_id_are_pointed_out(room):
    room.send(ada := room.device(), "s1001", "a.json")
    room.send(ada, "s1020", "b.json")
    result = room.run(roster="s1001\ns1002\n")
    assert result.exit_code == 1
    assert "also in the history of 's1001'" in result.output
    assert "a similar ID: 's1002'" in result.output


def test_hostile_ids_stay_text(room):
    for n, id in enumerate(["<script>x</script>", "=cmd()", "a\x1b[2J\nb", "../../up"]):
        room.send(room.device(), id, f"{n}.json")
    result = room.run(roster="s1\ns2\n")
    assert "\x1b" not in result.output + room.html and "<script" not in room.html
    assert {"'=cmd()", "a\\x1b[2J b", "../../up"} < room.rows().keys()


def test_a_wrong_clock_gives_no_date(room):
    learner = room.device()
    learner.now = learner.now.replace(year=date.today().year + 5)
    room.work(learner)
    room.send(learner, "ada", "a.json")
    room.run()
    assert room.rows("answers", "last_day") == {"ada": ["2", "2025-09-02"]}


def test_later_runs_into_a_folder_among_the_histories(room):
    room.out = room.inbox / "out"
    room.send(room.device(), "ada", "a.json")
    room.run()
    first = room.html
    assert (room.run().exit_code, room.html) == (0, first)
    late = room.send(room.device(), "bo", "b.json")
    assert room.run().exit_code == 0 and list(room.rows()) == ["ada", "bo"]
    assert "such as ada" in room.run(paths=[late]).output
    assert list(room.rows()) == ["bo"]
    assert list(room.rows(name="practice-before.csv")) == ["ada", "bo"]


@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_file_that_is_not_as_we_wrote_it_is_never_replaced(room, is_first_run):
    room.send(room.device(), "ada", "a.json")
    room.out.mkdir() if is_first_run else room.run()
    (room.out / "practice.csv").write_text("my notes")
    before = {file: file.read_bytes() for file in room.out.iterdir()}
    room.send(room.device(), "bo", "b.json")
    assert "is left as it is" in room.run().output
    assert {file: file.read_bytes() for file in room.out.iterdir()} == before


def test_skills_and_mastery_are_those_that_the_student_sees(tmp_path):
    bank, now = load_bank(), local_time()
    for file in make_cohort(tmp_path, 4)[0].iterdir():
        events = read_archive(file).events
        merge(store := MemoryStore(), events, (), now)
        skills = standing_in(bank, store.rows).skills
        work = work_done(bank, {"bayes-tutor"}, events[::-1], now)
        assert work.skills == {name: skill.secure for name, skill in skills.items()}
        assert work.mastered == sum(card.mastered for card in store.rows(Card))
