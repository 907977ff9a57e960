"""`drill`."""

import re
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

import click

from tutor.bank.files import BUILT_IN
from tutor.bank.load import built_in_glossary
from tutor.bank.template import Template
from tutor.cli.options import bank_option, home, open_bank, plain_option, seed_option, topic_option
from tutor.errors import TutorError
from tutor.progress.history import History
from tutor.progress.records import local_time
from tutor.progress.sqlite_store import SqliteStore
from tutor.sessions.drill.items import Dealer, drill_pool
from tutor.sessions.drill.session import Drill
from tutor.sessions.forecast.game import COINS, find_game
from tutor.sessions.forecast.session import Forecasting
from tutor.sessions.recording import Recorder
from tutor.terminal.loop import run_chat
from tutor.terminal.screen import is_terminal

USUAL_COUNT, MAX_COUNT = 10, 1000
_EXAMPLES = """\b
Examples:
  bayes-tutor drill --count 5 --topic odds
  bayes-tutor drill --weak --time-limit 3m
  bayes-tutor drill --forecast
"""


def _seconds(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(
        r"(\d{1,5}(?:\.\d+)?) *(?:(m|mins?|minutes?)|s|secs?|seconds?)?", text.lower()
    )
    if not match or not float(match[1]):
        raise click.BadParameter("give seconds or minutes, such as 90 or 3m")
    return float(match[1]) * (60 if match[2] else 1)


@click.command(epilog=_EXAMPLES)
@bank_option
@click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    metavar="N",
    help=f"How many to ask. Default: {USUAL_COUNT}, or all that fit in the time limit.",
)
@topic_option
@click.option("--kind", type=click.Choice(["board", "concept"]), help="Only this kind.")
@click.option("--question", "id", metavar="ID", help="Only this question, or its model.")
@click.option("--weak", is_flag=True, help="What you have missed, and traps that caught you.")
@click.option(
    "--time-limit", "--time", "seconds", metavar="TIME", callback=_seconds, help="Seconds, or 3m."
)
@click.option("--forecast", is_flag=True, help="Forecast a hidden coin's tosses, against Bayes.")
@seed_option
@plain_option
def drill_command(
    bank_path: Path,
    count: int | None,
    topic: str | None,
    kind: str | None,
    id: str | None,
    weak: bool,
    seconds: float | None,
    forecast: bool,
    seed: int | None,
    plain: bool,
) -> None:
    """Short questions with new numbers, marked at once."""
    if id is not None and (topic is not None or kind):
        raise click.UsageError("--question cannot go with --topic or --kind; keep one")
    if forecast and (weak or seconds):
        raise click.UsageError("--forecast cannot go with --weak or --time-limit; keep one")
    if forecast and (bank_path, topic, kind, id) == (BUILT_IN, None, None, None):
        return _forecast(None, count or USUAL_COUNT, Random(seed), plain)
    bank = open_bank(bank_path)
    if not (templates := bank.select(topic, kind) if id is None else [bank.template(id)]):
        raise TutorError("no question fits those options; `list` shows the topics and kinds")
    if forecast:
        return _forecast(templates, count or USUAL_COUNT, Random(seed), plain)
    with closing(SqliteStore(home(), local_time)) as store:
        recorder = Recorder(History(store, local_time), bank)
        pool, note = drill_pool(templates, recorder, weak)
        drill = Drill(
            Dealer(pool, Random(seed)),
            recorder,
            count or (None if seconds else USUAL_COUNT),
            seconds,
            patient=is_terminal(sys.stdin),
            note=note,
        )
        return run_chat(drill, plain)


def _forecast(
    templates: Sequence[Template] | None, count: int, random: Random, plain: bool
) -> None:
    if not (game := find_game(templates or [COINS], count, random)):
        raise TutorError(
            "forecasting needs a model with a prior and a test that can be repeated, and there is "
            "none here; pick another question, or use `drill --forecast` alone for a coin"
        )
    with closing(SqliteStore(home(), local_time)) as store:
        history = History(store, local_time)
        run_chat(Forecasting(game, history, count, random, cache(built_in_glossary)), plain)
