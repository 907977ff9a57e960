"""A student with a miniature course, and a clock that tests can move."""

from datetime import datetime, timedelta, timezone
from random import Random

import pytest
from support import write

from tutor.bank.load import load_bank
from tutor.progress.history import History
from tutor.progress.records import place_of
from tutor.progress.report import report
from tutor.progress.sqlite_store import SqliteStore
from tutor.sessions.drill.items import Dealer, usual_pool, weak_pool
from tutor.sessions.drill.session import Drill
from tutor.sessions.practice.next_question import Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.teaching.explaining.solutions import typed_key
from tutor.terminal.render import Look, render

# For a test that also reaches the history through the command line.
on_file = pytest.mark.parametrize("student", ["file"], indirect=True)
COURSE = """
id: mini
topics:
  tests: {title: Tests, lesson: A test can mislead.}
  sums: {title: Sums, lesson: Sums add up.}
questions:
  - id: clinic
    topic: tests
    story: A disease affects {rate:%} of people.
    values: {rate: [0.1, 0.2, 0.3, 0.05]}
    model:
      prior: {sick: rate, well: rest}
      likelihood:
        positive: {sick: 0.9, well: 0.2}
    parts:
      - {ask: How likely is a positive?, answer: P(positive)}
      - {ask: And sickness after one?, answer: P(sick | positive)}
  - id: double
    topic: sums
    story: Take {n}.
    values: {n: {from: 11, to: 99}}
    parts:
      - {ask: What is twice that?, answer: 2 * n}
  - id: idea
    topic: sums
    parts:
      - {ask: Does order matter?, choices: [Always, Sometimes, Never], answer: Never}
  - id: alarm
    topic: tests
    story: An alarm rings.
    model:
      prior: {fire: 0.01, calm: rest}
      likelihood:
        rings: {fire: 0.95, calm: 0.1}
    parts:
      - {ask: How likely is a fire?, answer: P(fire | rings)}
"""


def text(messages):
    return render(messages, Look())


class Learner:
    """The history is the command line's own file, unless a `store` is given."""

    def __init__(self, folder, store=None):
        self.folder, self.home = folder, folder / "home"
        self.now = datetime(2027, 3, 1, 20, tzinfo=timezone(timedelta(hours=-8)))
        self.store = store or SqliteStore(self.home, lambda: self.now)
        self.use(COURSE)

    def close(self):
        if isinstance(self.store, SqliteStore):
            self.store.close()

    def use(self, course, name="bank.yaml"):
        self.file = write(self.folder, course, name)
        self.bank = load_bank(self.file)

    def wait(self, **time):
        self.now += timedelta(**time)

    def open(self):
        """The last session is dropped without a goodbye, as a kill would drop it."""
        self.close()
        self.history = History(self.store, lambda: self.now)
        return Recorder(self.history, self.bank)

    def launch(self, seed=None, attended=False):
        self.talk = Practice(
            self.bank,
            Planner(self.bank.select(), self.open(), seed, "course"),
            dict,
            pause=attended,
        )
        return text(self.talk.start())

    def drill(self, count, seconds=None, *, only=None, weak=False, patient=False):
        templates = [self.bank.template(only)] if only else self.bank.select()
        recorder = self.open()
        dealer = Dealer((weak_pool if weak else usual_pool)(templates, recorder), Random(1))
        self.talk = Drill(dealer, recorder, count, seconds, patient=patient)
        return text(self.talk.start())

    def say(self, *lines):
        return "".join(text(self.talk.hear(line)) for line in lines)

    def answer(self):
        at = self.talk.item if isinstance(self.talk, Drill) else self.talk.conversation.turn
        return self.say(typed_key(at.part))

    def solve(self):
        """Finish the open question, and give its id."""
        id, conversation = self.talk.template.id, self.talk.conversation
        while not conversation.done:
            self.answer()
        return id

    def solve_all(self):
        ids = []
        while not self.talk.done:
            ids.append(self.solve())
        return ids

    def card(self, id):
        return self.history.cards()[place_of(self.bank.template(id))]

    def progress(self):
        return text(report(self.bank, self.history.tallies, self.history.today))
