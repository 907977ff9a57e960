"""What every store must do."""

import subprocess
import sys

import pytest
from support import ROOT

from tutor.progress.archive import Archive, dumped, read_archive
from tutor.progress.memory_store import MemoryStore
from tutor.progress.records import TABLES, TALLIES, Answer, Bookmark, Day, Flag, PartOutcome
from tutor.progress.store import erase, events_in, merge, rebuild_tallies


def everything(store, kinds=TABLES):
    return {kind: sorted(store.rows(kind)) for kind in kinds}


@pytest.fixture
def store(student):
    for line in ("0.9", "0.09", "22"):
        student.launch()
        student.say(line, "skip", line)
        student.solve_all()
        student.wait(days=3)
    student.launch()
    student.say("0.5")
    return student.store


def test_the_tallies_can_be_rebuilt_from_the_events(student, store):
    kept = everything(store, TALLIES)
    assert all(kept.values())
    with store.writing():
        store.put([Day("mini", 5, answers=99)])
        rebuild_tallies(store, student.now)
    assert everything(store, TALLIES) == kept


def test_a_change_that_fails_leaves_nothing_behind(store):
    before = everything(store)
    with pytest.raises(KeyboardInterrupt), store.writing():
        store.delete(Answer)
        store.put([store.rows(Day)[0]._replace(answers=99), Flag("new")])
        raise KeyboardInterrupt
    assert everything(store) == before


def test_add_keeps_a_row_and_put_replaces_it(student):
    store = student.store
    with store.writing():
        assert store.add([Day("a", 1, 1), Day("a", 1, 2), Day("b", 1, 3)]) == 2
        store.put([Day("b", 1, 4)])
    assert [store.rows(Day, bank=bank)[0].answers for bank in "ab"] == [1, 4]


def test_an_export_carries_everything_to_another_store(student, store, tmp_path):
    with store.writing():
        store.put([store.rows(PartOutcome)[0]._replace(skills=("bayes", "complement"))])
    archive = Archive(events_in(store, student.now), store.rows(Bookmark))
    (file := tmp_path / "out.json").write_text(dumped(archive))
    other = MemoryStore()
    assert merge(other, *read_archive(file), student.now) == len(archive.events)
    assert merge(other, *read_archive(file), student.now) == 0
    assert everything(other) == everything(store) | {Flag: []}
    assert ("bayes", "complement") in [outcome.skills for outcome in other.rows(PartOutcome)]


def test_erasing_goes_by_bank(store):
    before = everything(store)
    erase(store, ["another"])
    assert everything(store) == before
    erase(store, ["mini"])
    assert [kind for kind, rows in everything(store).items() if rows] == [Flag]


def test_sessions_run_without_sqlite_pydantic_or_yaml():
    script = """if True:
        import sys
        sys.modules.update(sqlite3=None, pydantic=None, yaml=None, click=None)
        import tutor.progress.archive, tutor.sessions.drill.session, tutor.message_json
        import tutor.sessions.practice.session, tutor.sessions.quiz.session
        from datetime import datetime
        from random import Random
        from tutor.progress.history import History
        from tutor.progress.memory_store import MemoryStore
        from tutor.progress.records import Forecast
        from tutor.sessions.forecast.session import Forecasting
        from tutor.sessions.forecast.game import COINS, find_game
        history = History(store := MemoryStore(), lambda: datetime(2030, 1, 1))
        Forecasting(find_game([COINS], 1, Random(1)), history, 1, Random(1)).hear("0.25")
        print([(row.said, datetime.fromordinal(row.day).year) for row in store.rows(Forecast)])"""
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (result.stdout, result.stderr) == ("[(0.25, 2030)]\n", "")
