"""A page opens on whatever its browser or LMS has stored, and loses none of it."""

import json
from random import Random

import pytest
from fuzz.generated_banks import spoilt
from fuzz.generated_lines import mutated
from support import ROOT, SAMPLE

from tutor.bank.load import load_bank
from tutor.bank.portable import as_portable
from tutor.progress.archive import archive_in
from tutor.web.app import PageRequest
from tutor.web.homework import SCORE, STATE, STUDENT, Homework
from tutor.web.sitting import SittingInPage
from tutor.web.studying import Studying

BANK, OTHER_BANK = (
    json.loads(json.dumps(as_portable(path, load_bank(path).templates)))
    for path in (SAMPLE, ROOT / "examples" / "bank.yaml")
)
BEGUN = ["", "0.31", "hint", "the prior is 0.3", "setup", "sick, healthy", "back", "steps", "0.4"]


class Tab:
    """A page's app, with a list and a dict for what is stored."""

    def __init__(self, app, log=(), entries=(), link=""):
        self.app, self.log, self.entries, self.read = app, list(log), dict(entries), 0
        self.first = self.ask(act="start", value=link)

    def ask(self, **request):
        fresh, self.read = self.log[self.read :], len(self.log)
        reply = self.app.reply(PageRequest(**request, log=fresh, entries=self.entries))
        self.log += reply["log"]
        self.entries = {k: v for k, v in (self.entries | reply["entries"]).items() if v is not None}
        return json.loads(json.dumps(reply))["html"]

    def use(self, script):
        """A step that starts with `@` is an act."""
        for step in script:
            self.ask(**{"act": step[1:]} if step.startswith("@") else {"line": step})
        return self


def damaged(random, text):
    """Cut short, garbled, or as JSON with one entry spoilt, which may itself hold JSON."""
    chance = random.random()
    if chance < 0.2 or not text.startswith("{"):
        return text[: random.randrange(len(text) + 1)] if chance < 0.1 else mutated(random, text)
    data = json.loads(text)
    if chance < 0.85 and (bookmarks := data.get("bookmarks")):
        bookmarks[0]["state"] = json.dumps(spoilt(random, json.loads(bookmarks[0]["state"])))
        return json.dumps(data)
    filled = {name: entry for name, entry in data.items() if isinstance(entry, list) and entry}
    return json.dumps(data | spoilt(random, filled if filled and chance < 0.8 else data))


def studying(log=(), entries=(), bank=BANK):
    return Tab(Studying(bank, seed=1), log, entries, "screening")


def answers_kept(tab):
    """By a saved copy, which must itself be readable."""
    tab.ask(act="save")
    events = archive_in(tab.app.download.text, "the copy").events
    return [event.typed for event in events if hasattr(event, "typed")]


@pytest.fixture(scope="module")
def begun():
    tab = studying().use(BEGUN)
    (name,) = (name for name in tab.entries if name.startswith("bookmark"))
    assert "You have tried: 0.31" in studying(tab.log, tab.entries).first
    return tab, name


def test_a_damaged_bookmark_loses_no_answer(begun):
    tab, name = begun
    for seed in range(25):
        entries = tab.entries | {name: damaged(Random(seed), tab.entries[name])}
        later = studying(tab.log, entries).use(["", "back", "0.77", "hint", "why", "solution"])
        assert "0.31" in answers_kept(later), seed


@pytest.mark.parametrize("count", ["wrong", "hints", "next_hint"])
def test_a_wild_count_in_a_bookmark_goes_no_further(begun, count):
    tab, name = begun
    data = json.loads(tab.entries[name])
    state = json.loads(data["bookmarks"][0]["state"])
    state["conversation"]["parts"][0][count] = 10**30
    data["bookmarks"][0]["state"] = json.dumps(state)
    later = studying(tab.log, tab.entries | {name: json.dumps(data)}).use(["solution"])
    assert answers_kept(later) == ["0.31"]


def test_a_newer_pages_bookmark_is_left_as_it_is(begun):
    tab, name = begun
    newer = {name: tab.entries[name].replace('"version": 2', '"version": 99')}
    later = studying(tab.log, tab.entries | newer).use(["@topics", "@progress"])
    assert "I left it as it is" in later.first
    assert later.entries[name] == newer[name]


def test_a_damaged_piece_of_the_log_spoils_no_other(begun):
    tab, _ = begun
    for seed in range(15):
        log = [*tab.log, damaged(Random(seed), tab.log[0])]
        later = studying(log, tab.entries).use(["@progress", "@drill weak"])
        assert "0.31" in answers_kept(later), seed


def test_another_banks_history_is_kept(begun):
    tab, name = begun
    later = studying(tab.log, tab.entries, OTHER_BANK).use(["", "0.77", "@progress"])
    assert "0.31" in answers_kept(later) and later.entries[name] == tab.entries[name]


def test_a_damaged_piece_of_a_paper_spoils_no_other():
    def sitting(log=()):
        return Tab(SittingInPage(json.loads(paper)), log).use(["ada"])

    paper = (ROOT / "tests" / "data" / "paper-v2.json").read_text(encoding="utf-8")
    log = sitting().use(["0.123", "0.456"]).log
    for seed in range(40):
        later = sitting([*log[:-1], damaged(Random(seed), log[-1])])
        assert "0.123" in later.ask(line="/review"), seed


def test_a_damaged_homework_keeps_its_score():
    def homework(entries, id="screening"):
        points = {id: ["1"] * load_bank(SAMPLE).template(id).part_count}
        return Tab(Homework(BANK, [[1, points]]), (), {STUDENT: "ada"} | entries)

    kept = homework({}).use(["@open 0", "0.31", "hint"]).entries | {SCORE: "62.5"}
    for seed in range(6):
        later = homework(kept | {STATE: damaged(Random(seed), kept[STATE])})
        assert later.use(["@open 0", "0.77"]).entries[SCORE] == "62.5"
    assert homework(kept, "suppliers").use(["@open 0", "0.77"]).entries[SCORE] == "62.5"
    assert homework(kept | {SCORE: "1/0"}).use(["@open 0"]).entries[STATE] == kept[STATE]
