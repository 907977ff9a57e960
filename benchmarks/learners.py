"""The pace of the course for simulated learners, each in one long sitting.

python benchmarks/learners.py [LEARNERS]
"""

import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from random import Random
from statistics import median
from typing import NamedTuple

from tutor.bank.load import load_bank
from tutor.bank.template import Bank, Template
from tutor.messages import Say
from tutor.progress.history import History
from tutor.progress.memory_store import MemoryStore
from tutor.sessions.practice.next_question import Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.teaching.explaining.solutions import typed_key

MOST_QUESTIONS = 600
Knows = Callable[[Template], bool]


class Asked(NamedTuple):
    template: Template
    opening: str  # the prose that led up to it
    right: bool


def sitting(bank: Bank, knows: Knows, attended: bool = True) -> Iterator[Asked]:
    """Until only extra practice is left. The learner answers unaided, or asks for each solution."""
    start, ticks = datetime(2027, 3, 1, 1, tzinfo=UTC), count()
    history = History(MemoryStore(), lambda: start + timedelta(milliseconds=next(ticks)))
    planner = Planner(bank.select(), Recorder(history, bank), None, "course")
    practice = Practice(bank, planner, dict, pause=attended)
    reply = practice.start()
    while not practice.done:
        opening = "\n".join(message.text for message in reply if isinstance(message, Say))
        if "extra practice" in opening:
            return
        conversation, right = practice.conversation, knows(practice.template)
        yield Asked(practice.template, opening, right)
        while not conversation.done:
            if practice.current.wants_guess:
                practice.hear("")
            reply = practice.hear(typed_key(conversation.turn.part) if right else "solution")
        if attended:
            reply = practice.hear("")


def learner(at_first: float, seed: int) -> Knows:
    """Each go at a skill takes away a third of the chance of failing at it."""
    random, goes = Random(seed), dict[str, int]()

    def knows(template: Template) -> bool:
        least = min(goes.get(skill, 0) for skill in template.skills)
        goes.update({skill: goes.get(skill, 0) + 1 for skill in template.skills})
        return random.random() >= (1 - at_first) * (2 / 3) ** least

    return knows


def main(learners: int) -> None:
    bank = load_bank()
    print(f"{len(bank.templates)} questions; the median of {learners} learners, and the range")
    for at_first in (1, 0.8, 0.5, 0.2):
        rows = []
        for seed in range(learners):
            run = list(islice(sitting(bank, learner(at_first, seed)), MOST_QUESTIONS))
            bayes = next(n for n, asked in enumerate(run, 1) if "bayes" in asked.template.skills)
            examples = sum("A worked example" in asked.opening for asked in run)
            rows.append((bayes, len(run), examples))
        bayes, total, examples = (
            f"{median(column):g} ({min(column)} to {max(column)})"
            for column in zip(*rows, strict=True)
        )
        print(f"{at_first:.0%} at first: Bayes at {bayes}, done in {total}, examples {examples}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
