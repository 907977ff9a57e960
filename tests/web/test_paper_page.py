"""paper.html: what it holds, and a sitting through the requests that its script makes."""

import gzip
import json
import re
import subprocess
import sys
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import count
from random import Random
from zipfile import ZipFile

import pytest
from classroom.classroom_support import BANK, RIGHT, TABLE, Week, answers, attempt_of
from support import tutor

from tutor.teaching.pictures.catalogue import PICTURES
from tutor.teaching.pictures.names import PICTURE_NAMES
from tutor.web.app import PageRequest
from tutor.web.sitting import SittingInPage

SECONDS = count()


def clock():
    return datetime.now(UTC) + timedelta(seconds=next(SECONDS))


class Tab:
    """`stored` is the browser's log, or None if it refuses to keep one."""

    def __init__(self, week, stored, student=None, clock=clock):
        self.app = SittingInPage(json.loads(week.paper.read_bytes()), clock)
        self.week, self.stored, self.read = week, stored, 0
        self.ask(act="start")
        if student:
            self.say(student)

    def ask(self, **request):
        if self.stored is None:
            self.reply = self.app.reply(PageRequest(**request, storage="refused"))
        else:
            log, self.read = self.stored[self.read :], len(self.stored)
            self.reply = self.app.reply(PageRequest(**request, log=log))
            self.stored += self.reply["log"]
        self.text = unescape(re.sub("<[^>]*>", " ", self.reply["html"]))
        return self.text

    def say(self, *lines):
        return [self.ask(line=line) for line in lines][-1]

    def downloaded(self, name=None):
        download = self.reply["download"]
        (file := self.week.uploads / (name or download["name"])).write_text(download["text"])
        return file

    def copy(self):
        self.ask(act="save")
        return self.reply["download"]["text"]

    def answers(self):
        return [a for sheet in json.loads(self.copy())["questions"] for a in sheet["answers"]]


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


def page_of(week):
    return week.paper.with_suffix(".html")


def unpacked(file):
    html = file.read_text(encoding="utf-8")
    packs = re.findall(r'data-file="([^"]*)">([^<]*)<', html)
    return html, {name: gzip.decompress(b64decode(pack)) for name, pack in packs}


def test_the_page_holds_the_paper_and_nothing_of_the_key(week, tmp_path):
    html, packs = unpacked(page_of(week))
    files = json.loads(packs.pop("python"))
    assert json.loads(packs.pop("content")) == {
        "app": ["tutor.web.sitting", "SittingInPage"],
        "paper": json.loads(week.paper.read_bytes()),
    }
    assert not packs
    assert all(re.search(r"\.py$|^question_bank/talk/.*\.toml$|LICENSE", name) for name in files)
    solvers = ("tutor/engine/models/", "tutor/teaching/marking/", "tutor/classroom/setting/")
    assert not [name for name in files if name.startswith(solvers)]
    assert PICTURE_NAMES.keys() == PICTURES.keys()  # which it knows only to refuse them
    for secret in ("Secret bank", "Whisper", "prevalence < 0.5", "healthy: 0.2", str(tmp_path)):
        assert not any(secret in text for text in (html, *files.values()))
    assert len(html.encode()) < 10**6 and "slower" not in week.assigned.output


def test_the_packed_python_runs_a_sitting_by_itself(week, tmp_path):
    packs = unpacked(page_of(week))[1]
    for name, text in json.loads(packs["python"]).items():
        (file := tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    lines = ["s1", "can you tell me how many are left", "tree", *RIGHT, "submit"]
    script = f"""
import json
from tutor.web.app import start_app
app = start_app(input())
for line in {lines!r}:
    reply = app.handle(json.dumps({{"line": line}}))
    app.prepare()
print(json.loads(reply)["download"]["text"])
"""
    ran = subprocess.run(
        [sys.executable, "-SE", "-c", script],  # with no installed package in sight
        input=packs["content"],
        cwd=tmp_path / "app",
        capture_output=True,
        timeout=100,
    )
    assert ran.stderr.decode() == ""
    (week.uploads / "it.json").write_bytes(ran.stdout)
    assert week.scores() == {"s1": "4/4"}


def test_another_key_gives_the_same_page(tmp_path):
    other = BANK.replace("sick: 0.9", "sick: 0.7").replace("correct: true", "correct: false")
    other = other.replace("{text: No}", "{text: No, correct: true}")
    pages = (page_of(Week(tmp_path / name, bank=b)) for name, b in (("a", BANK), ("b", other)))
    assert len({page.read_bytes() for page in pages}) == 1


def test_a_page_in_the_folder_is_not_overwritten(week, tmp_path):
    (theirs := tmp_path / "new" / "students" / "paper.html").parent.mkdir(parents=True)
    theirs.write_text("mine")
    again = tutor("assign", week.quiz, "--out", tmp_path / "new")
    assert again.exit_code == 1 and "paper.html already exists" in again.output
    assert [file for file in (tmp_path / "new").rglob("*") if file.is_file()] == [theirs]
    assert theirs.read_text() == "mine"


def test_a_large_page_is_written_and_its_size_is_told(tmp_path):
    (tmp_path / "big.png").write_bytes(b"\x89PNG" + Random(1).randbytes(800_000))
    week = Week(tmp_path, bank=BANK.replace("Fill in the table.", "'![big](big.png)'"))
    size = page_of(week).stat().st_size
    assert size > 10**6 and f"The page is {size / 10**6:.1f} MB" in week.assigned.output


def test_a_wrong_runtime_writes_nothing(week, tmp_path):
    result = tutor("assign", week.quiz, "--out", tmp_path / "new", "--runtime", tmp_path)
    assert result.exit_code == 1 and "npm install pyodide" in result.output
    assert not (tmp_path / "new").exists()


def test_the_page_is_named_when_it_is_given_for_another_file(week):
    (week.uploads / "renamed.json").write_bytes(page_of(week).read_bytes())
    with ZipFile(week.uploads / "all.zip", "w") as archive:
        archive.write(page_of(week), "ann/paper.html")
    week.sit("s1")
    assert week.scores() == {"s1": "4/4"}
    assert [detail[:18] for detail in week.details("not graded")] == ["this is paper.html"] * 2
    assert "open it in a browser" in tutor("quiz", page_of(week), "--student", "s1").output


@pytest.mark.parametrize("student", ["s1", "Ann Lee", "007"])
def test_the_same_lines_give_the_terminals_hand_in(tmp_path, student):
    week = Week(tmp_path, prevalence="[0.1, 0.2, 0.3, 0.4]")
    lines = ["27%", "1/3", "No", TABLE]
    expected = json.loads(week.sit(student, lines).read_bytes())
    tab = Tab(week, [], student)
    assert re.search(r"\d+% are sick", week.sat.output)[0] in tab.text
    tab.say(*lines, "submit")
    assert tab.reply["download"]["name"].endswith(".handin.json")
    its_own = {"attempt": "", "time": ""}
    assert json.loads(tab.downloaded().read_bytes()) | its_own == expected | its_own
    assert "Downloading is not handing in" in tab.text


def test_a_reload_carries_on_in_the_middle_of_a_table(week):
    Tab(week, stored := [], "s1").say(*RIGHT[:3], "0.25; 0.75", "0.8")
    tab = Tab(week, stored, " S1")
    assert "Welcome back" in tab.text and "likelihood: B" in tab.reply["html"]
    tab.say("0.4", "0.2; 0.3", "0.5", "0.4; 0.6", "/submit")
    tab.downloaded()
    assert week.scores() == {"s1": "4/4"}


def test_two_tabs_keep_each_others_answers(week):
    one, two = Tab(week, stored := [], "s1"), Tab(week, stored, "s1")
    one.say("0.27")
    two.say("go 1.3", "a")
    one.say("1/3")
    two.say(TABLE, "submit")
    two.downloaded()
    assert week.scores() == {"s1": "4/4"}


def test_two_tabs_that_write_at_one_moment_both_count(week):
    logs = [], []
    Tab(week, logs[0], "s1").say("0.27")
    Tab(week, logs[1], "s1").say("go 1.2", "1/3")
    for stored in (logs[0] + logs[1], logs[1] + logs[0]):
        assert Tab(week, stored, "s1").answers() == ["0.27", "1/3", None, None]


def test_a_stale_tab_shows_the_other_answer_before_it_replaces_it(week):
    one, two = Tab(week, stored := [], "s1"), Tab(week, stored, "s1")
    one.say("0.27")
    two.say("help")
    assert "another tab" in two.say("0.5") and "Your answer: 0.27" in two.text
    assert two.answers()[0] == "0.27"
    two.say("0.5")
    assert one.answers()[0] == "0.5"


def test_a_clock_that_goes_back_does_not_undo_a_change(week):
    Tab(week, stored := [], "s1").say("0.1")
    Tab(week, stored, "s1", lambda: datetime(2001, 1, 1, tzinfo=UTC)).say("back", "0.27")
    assert Tab(week, stored, "s1").answers()[0] == "0.27"


def test_students_and_papers_do_not_mix(week, tmp_path):
    Tab(week, stored := [], "s1").say("0.123")
    second = Tab(week, stored)
    assert "s1" not in second.text
    assert "another ID" in second.say("s2") and "0.123" not in second.say("review")
    second.say("0.9")
    assert Tab(week, stored, "s1").answers()[0] == "0.123"
    other = Week(tmp_path / "other", prevalence="0.2")
    assert Tab(other, stored, "s1").answers()[0] is None
    names = {re.search('"database": "(.*?)"', page_of(w).read_text())[1] for w in (week, other)}
    assert len(names) == 2


def test_a_damaged_piece_loses_only_itself(week):
    Tab(week, stored := [], "s1").say("0.27", "1/3")
    stored[1] = stored[1][:50]
    tab = Tab(week, stored)
    assert "damaged" in tab.text
    tab.say("s1")
    assert tab.answers()[:2] == [None, "1/3"]


def test_without_storage_nothing_is_called_saved_and_a_copy_carries_on(week):
    tab = Tab(week, None)
    said = [tab.text, *map(tab.say, ["s1", "0.27", "will it save", "quit"])]
    assert "not letting me store" in said[0] and "not stored" in said[2]
    assert not any("saved" in text.lower() for text in said)
    later = Tab(week, None)
    later.ask(act="load", value=tab.copy())
    later.say(*RIGHT[1:], "submit")
    later.downloaded()
    assert week.scores() == {"s1": "4/4"}


def test_a_change_after_finishing_is_a_resubmission(week):
    (tab := Tab(week, stored := [], "s1")).say("0.9", "submit")
    assert "Not answered: 1.2, 1.3, 2.1" in tab.text and not tab.reply["download"]
    tab.say("submit")
    first = tab.downloaded("first.json")
    tab.say("1/2")  # no part is open
    tab.ask(act="download")
    assert tab.reply["download"]["text"] == first.read_text()
    later = Tab(week, stored, "s1")
    assert "You have finished" in later.text and "Finish and download" in later.reply["buttons"]
    assert "finish again" in later.say("go 1.1", "0.27")
    later.say(*RIGHT[1:], "submit")
    later.downloaded()
    assert week.scores() == {"s1": "4/4"} and week.problems() == [("s1", "resubmission")]


def test_a_hand_in_moves_between_the_terminal_and_the_page(week):
    file = week.sit("s1", ["0.27", "quit"])
    attempt, tab = attempt_of(file), Tab(week, [], "s1")
    tab.say("skip", "1/3")
    tab.ask(act="load", value=file.read_text())
    file.write_text(tab.copy())
    week.sit("s1", RIGHT[2:], file.name)
    assert answers(file) == RIGHT and attempt_of(file) == attempt


@pytest.mark.parametrize(("choice", "kept"), [("file", "0.1"), ("here", "0.2")])
def test_a_file_that_disagrees_replaces_nothing_unasked(week, choice, kept):
    file = week.sit("s1", ["0.1", "1/3", "quit"])
    (tab := Tab(week, [], "s1")).say("0.2", "go 1.3", "a")
    assert "1.1: 0.2 here, and 0.1 in the file" in tab.ask(act="load", value=file.read_text())
    assert tab.answers() == ["0.2", None, "a", None]
    tab.ask(act=f"prefer {choice}")
    assert tab.answers() == [kept, "1/3", "a", None]


def test_a_wrong_file_is_refused_by_name(week, tmp_path):
    mine = week.sit("s1").read_text()
    wrong = {
        "hand-in of 's2'": week.sit("s2").read_text(),
        "another paper": Week(tmp_path / "other", prevalence="0.2").sit("s1").read_text(),
        "this is a paper": week.paper.read_text(),
        "paper.html": page_of(week).read_text(),
        "questions": mine.replace('"0.27"', "0.27"),
        "finished": mine.replace("true", "1"),
        "empty": "",
    }
    tab = Tab(week, stored := [], "s1")
    for reason, text in wrong.items():
        assert reason in tab.ask(act="load", value=text)
    assert len(stored) == 1
