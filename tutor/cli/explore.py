"""`explore`."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from tutor.bank.load import built_in_glossary
from tutor.cli.options import (
    bank_option,
    glossary_of,
    open_bank,
    plain_option,
    question_at,
    seed_option,
)
from tutor.dialogue.explore_events import explorer_for
from tutor.dialogue.own_problem import OwnProblem
from tutor.files import write_new
from tutor.terminal.loop import run_chat

if TYPE_CHECKING:
    from tutor.bank.reading.schema import BankSpec


@click.command(epilog="Example: bayes-tutor explore screening")
@click.argument("id", required=False)
@bank_option
@seed_option
@plain_option
def explore_command(id: str | None, bank_path: Path, seed: int | None, plain: bool) -> None:
    """Play with a question's model, or set up your own."""
    if id is None:
        run_chat(OwnProblem(Random(seed), _save, cache(built_in_glossary)), plain)
    else:
        bank = open_bank(bank_path)
        template, glossary = bank.template(id), glossary_of(bank, bank_path)
        run_chat(
            explorer_for(template, question_at(template, seed), Random(seed), (), glossary), plain
        )


def _save(file: str, bank: BankSpec) -> None:
    import yaml

    write_new(Path(file), yaml.safe_dump(bank, sort_keys=False, allow_unicode=True))
