"""`practice`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from tutor.cli.options import (
    bank_option,
    glossary_of,
    home,
    open_bank,
    plain_option,
    seed_option,
    topic_option,
)
from tutor.progress.history import History
from tutor.progress.records import local_time
from tutor.progress.sqlite_store import SqliteStore
from tutor.sessions.practice.next_question import planner_for
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.terminal.loop import run_chat
from tutor.terminal.screen import is_terminal


@click.command(epilog="Example: bayes-tutor practice --question screening --seed 3")
@bank_option
@click.option("--question", "id", metavar="ID", help="Ask this one and end.")
@topic_option
@seed_option
@plain_option
def practice_command(
    bank_path: Path, id: str | None, topic: str | None, seed: int | None, plain: bool
) -> None:
    """Be asked, marked and hinted in a conversation."""
    if id is not None and topic is not None:
        raise click.UsageError("--question and --topic cannot go together; keep one")
    bank = open_bank(bank_path)
    with closing(SqliteStore(home(), local_time)) as store:
        planner = planner_for(Recorder(History(store, local_time), bank), seed, topic, id)
        session = Practice(
            bank, planner, glossary_of(bank, bank_path), pause=is_terminal(sys.stdin)
        )
        run_chat(session, plain, lessons=id is None)
