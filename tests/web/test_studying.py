"""The page's Python, without a browser. A dict and a list stand for what the browser stores."""

import json
import re
import sys
from contextlib import closing
from datetime import UTC, datetime
from itertools import count

import pytest
from support import SAMPLE, tutor, write
from web_support import LINES_FOR_A_QUESTION

from tutor.bank.files import BUILT_IN
from tutor.bank.load import load_bank
from tutor.bank.portable import as_portable
from tutor.progress.history import History
from tutor.progress.sqlite_store import SqliteStore
from tutor.sessions.practice.next_question import SINGLE, Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.web.app import PageRequest
from tutor.web.studying import Studying


def portable(path):
    return json.loads(json.dumps(as_portable(path, load_bank(path).templates)))


@pytest.fixture(scope="module")
def bank():
    return portable(SAMPLE)


class Browser:
    def __init__(self, storage="safe"):
        self.log, self.entries, self.storage = [], {}, storage

    def open(self, bank, link=""):
        app, read = Studying(bank, seed=1), 0

        def tab(line=None, act="", value=""):
            nonlocal read
            fresh, read = self.log[read:], len(self.log)
            reply = app.reply(PageRequest(line, act, value, fresh, self.entries, self.storage))
            self.log += reply["log"]
            self.entries = {
                k: v for k, v in (self.entries | reply["entries"]).items() if v is not None
            }
            return reply

        tab.first = tab(act="start", value=link)
        return tab


def words(reply):
    return " ".join(re.sub("<[^>]*>", " ", reply["html"]).split())


def copy_from(tab, student=""):
    return json.loads(tab(act="save", value=student)["download"]["text"])


def test_the_page_says_what_the_terminal_says_over_the_whole_course(home):
    def clock():
        return datetime(2027, 1, 4, tzinfo=UTC)

    course, app = load_bank(BUILT_IN), Studying(portable(BUILT_IN), 1, clock)
    with closing(SqliteStore(home, clock)) as store:
        recorder = Recorder(History(store, clock), course)
        for id, template in course.templates.items():
            planner = Planner([template], recorder, 1, SINGLE)
            terminal = Practice(course, planner, lambda: course.glossary, pause=True)
            assert app.act("start", "", PageRequest(value=id)) == terminal.start()
            for line in LINES_FOR_A_QUESTION:
                if not terminal.done:
                    assert app.chat.hear(line) == terminal.hear(line), (id, line)
            recorder.history.finish()


def test_a_reload_resumes_at_the_open_part(bank):
    browser = Browser()
    browser.open(bank)("1:199")
    assert "Part 2 of 5" in words(browser.open(bank).first)


def test_two_tabs_keep_each_others_answers(bank):
    browser = Browser()
    one, other = browser.open(bank, "screening"), browser.open(bank, "three-coins")
    one("1:199")
    other("0.6692")
    one("19.6")
    for tab in (one, other, browser.open(bank)):
        asked = sorted(answer["question"] for answer in copy_from(tab)["answers"])
        assert asked == ["screening", "screening", "three-coins"]


def test_a_copy_goes_to_the_terminal_and_back(bank, tmp_path):
    tab, file = Browser().open(bank), tmp_path / "copy.json"
    tab("1:199")
    file.write_text(json.dumps(copy := copy_from(tab, " s042 ")), encoding="utf-8")
    assert copy["student"] == "s042"
    assert tutor("progress", "--import", file).exit_code == 0
    tutor("practice", "--bank", SAMPLE, "--question", "three-coins", typed=["0.6692"])
    tutor("progress", "--export", back := tmp_path / "back.json")
    browser = Browser()
    assert "2 new answers" in words(browser.open(bank)(act="load", value=back.read_text()))
    assert copy_from(browser.open(bank))["answers"] == json.loads(back.read_text())["answers"]


def test_a_file_that_is_no_copy_changes_nothing(bank):
    tab = (browser := Browser()).open(bank)
    assert "that file" in words(tab(act="load", value="name,mark"))
    assert browser.log == []


def test_damage_in_storage_is_told_of_and_costs_no_other_answer(bank):
    (browser := Browser()).open(bank)("1:199")
    browser.log.insert(0, '{"format": "bayes-tu')
    tab = browser.open(bank)
    assert "damaged" in words(tab.first)
    assert len(copy_from(tab)["answers"]) == 1


def test_refused_storage_is_told_of_at_once_and_a_copy_has_the_answers(bank):
    tab = Browser("refused").open(bank)
    assert "Save a copy" in words(tab.first)
    tab("1:199")
    assert len(copy_from(tab)["answers"]) == 1


def test_storage_that_may_be_cleared_is_told_of_once_there_is_work_to_lose(bank):
    tab = Browser("evictable").open(bank)
    told = ["may clear" in words(reply) for reply in [tab.first, *map(tab, ["solution"] * 6)]]
    assert not told[0]
    assert told.count(True) == 1


def test_a_link_to_nothing_says_so_and_starts_the_course(bank):
    said = words(Browser().open(bank, "<b>gone").first)
    assert "no topic or question" in said
    assert "Part 1 of" in said


def test_one_tap_draws_a_picture_and_offers_the_others(bank):
    tab = Browser().open(bank)
    tab("1:199")
    assert 'data-act="picture"' in tab("19.6")["buttons"]
    html = tab(act="picture")["html"]
    assert "<svg" in html
    assert 'data-line="people"' in html


def test_no_screen_speaks_of_a_terminal(bank):
    tab = Browser().open(bank)
    replies = [tab.first, *map(tab, ["help", "what topics are there", *["solution"] * 6, "quit"])]
    for act in ("topics", "progress", "drill mixed", "explore question screening", "explore own"):
        replies += [tab(act=act), tab("help"), tab("how do i get a quiz")]
    said = " ".join(f"{words(reply)} {reply['status']}" for reply in replies)
    assert re.findall(r".{0,60}(?:Press Enter|bayes-tutor |· quit|· help).{0,60}", said) == []


def test_a_long_simulation_stops_by_itself_and_gives_the_cases_so_far(bank, monkeypatch):
    tab = Browser().open(bank)
    tab(act="explore question screening")
    monkeypatch.setattr("tutor.web.app.monotonic", count(step=0.125).__next__)
    assert "Stopped after 17 of 1,000,000 cases." in words(tab("simulate 1000000"))


def test_a_page_needs_no_parser_for_its_lessons_and_terms(tmp_path, monkeypatch):
    written = (
        "topics: {one: {lesson: 'Half is $\\frac{1}{2}$.'}}\nglossary: {half: '**One** in two'}\n"
        "questions: [{id: q, topic: one, parts: [{ask: 'Half?', answer: 1/2}]}]"
    )
    bank = portable(write(tmp_path, written))
    monkeypatch.setitem(sys.modules, "tutor.bank.texts.markdown", None)
    tab = Browser().open(bank)
    assert "<mfrac>" in tab.first["html"]
    assert "<strong>One</strong>" in tab("what is half")["html"]
