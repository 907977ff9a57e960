"""A long history, for timing launch and `progress`.

python benchmarks/history_fixture.py FOLDER ANSWERS [BANK]
"""

import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

from tutor.bank.files import BUILT_IN
from tutor.bank.load import load_bank
from tutor.progress.records import AGAIN, GOOD, Answer, HistoryEvent, Review, local_time, stamp
from tutor.progress.sqlite_store import SqliteStore
from tutor.progress.store import merge
from tutor.teaching.mistakes.catalogue import CATALOGUE


def fill_history(home: Path, answers: int, bank: Path = BUILT_IN, days: int = 1000) -> None:
    """Add this many answers, spread over the last `days`, to the history in a BAYES_TUTOR_HOME."""
    random, templates = Random(answers), list(load_bank(bank).templates.values())
    now, mistakes = local_time(), ["", *CATALOGUE]
    events: list[HistoryEvent] = []
    given = 0
    while given < answers:
        template, rating = random.choice(templates), GOOD
        for part in range(min(template.part_count, answers - given)):
            when = now - timedelta(days=days * (1 - given / answers))
            verdict, mistake = "correct", ""
            if random.random() < 0.2:
                verdict, mistake, rating = "wrong", random.choice(mistakes), AGAIN
            events.append(Answer(*stamp(when, template), part, "{}", "0.25", verdict, mistake))
            given += 1
        events.append(Review(*stamp(when, template), "{}", rating))
    with closing(SqliteStore(home, local_time)) as store:
        merge(store, events, (), now)


if __name__ == "__main__":
    folder, count, *bank = sys.argv[1:]
    fill_history(Path(folder), int(count), Path(bank[0]) if bank else BUILT_IN)
