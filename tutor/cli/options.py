"""Options and folders that several commands share."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import click

from tutor.authoring.variants import draw_variant
from tutor.bank.files import BUILT_IN
from tutor.bank.load import built_in_glossary, load_bank
from tutor.bank.question import Question
from tutor.bank.template import Bank, Template
from tutor.long_jobs import long_job
from tutor.terminal.layout import printable

PATH = click.Path(path_type=Path, readable=False)
bank_option = click.option(
    "--bank",
    "bank_path",
    type=PATH,
    default=BUILT_IN,
    metavar="PATH",
    help="A YAML file or a folder of them. Default: the built-in course.",
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="Draw the same numbers every time."
)
plain_option = click.option(
    "--plain", is_flag=True, help="Plain lines, for screen readers and pipes."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="One line of JSON for each result."
)
runtime_option = click.option(
    "--runtime",
    type=PATH,
    metavar="PATH",
    help="Embed Python from the folder of the npm package pyodide, so the page needs no network.",
)
id_column_option = click.option(
    "--id-column", default="", metavar="NAME", help="The roster's column of IDs, if it is unclear."
)
topic_option = click.option("--topic", metavar="TOPIC", help="Only this topic; `list` names them.")


def say(text: str, err: bool = False) -> None:
    """One line, never wrapped, whatever a file name or a bank holds."""
    print(printable(text).replace("\n", "\\n"), file=sys.stderr if err else sys.stdout)


def say_some(lines: Sequence[str], most: int = 20) -> None:
    for line in lines[:most]:
        say(f"  {line}")
    if len(lines) > most:
        say(f"  and {len(lines) - most:,} more")


def home(kind: str = "data") -> Path:
    """Where the program keeps its `data` or its `cache`."""
    if moved := os.environ.get("BAYES_TUTOR_HOME"):
        return Path(moved).expanduser() / ("cache" if kind == "cache" else "")
    from platformdirs import user_cache_path, user_data_path  # 6 ms

    return (user_cache_path if kind == "cache" else user_data_path)("bayes-tutor", appauthor=False)


def open_bank(path: Path, for_study: bool = True) -> Bank:
    with long_job("Reading the bank"):
        return load_bank(path, home("cache"), for_study)


def title_of(path: Path, bank: Bank, topic: str | None) -> str:
    if topic:
        return bank.topic(topic).title
    if path == BUILT_IN:
        return "Bayes' theorem"
    return path.resolve().name if path.is_dir() else bank.select()[0].bank


def glossary_of(bank: Bank, path: Path) -> Callable[[], Mapping[str, str]]:
    """A bank's own terms add to the built-in ones, which are read only if someone asks."""
    built_in = cache(built_in_glossary)  # a reply looks at it several times, at 10 ms each
    return lambda: bank.glossary if path == BUILT_IN else {**built_in(), **bank.glossary}


def question_at(template: Template, seed: int | None) -> Question:
    return template.as_written if seed is None else draw_variant(template, seed)


def is_built_in(bank: Path) -> bool:
    return bank.resolve().is_relative_to(BUILT_IN)


def warn_of_public_solutions() -> None:
    say(
        "warning: these are built-in questions, and any student can print their worked solutions "
        "with `solve`; for graded work, give the quiz a `bank` of your own",
        err=True,
    )
