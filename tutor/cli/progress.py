"""`progress`."""

import sys
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

import click

from tutor.classroom.ids import read_id
from tutor.cli.options import PATH, bank_option, home, open_bank, plain_option
from tutor.english import plural
from tutor.errors import TutorError
from tutor.files import write_new
from tutor.long_jobs import long_job
from tutor.messages import Say
from tutor.progress.archive import exported, read_archive
from tutor.progress.records import AnyTally, Day, local_time
from tutor.progress.report import identities, report
from tutor.progress.sqlite_store import SqliteStore
from tutor.progress.store import Store, erase, merge
from tutor.progress.tallies import as_of
from tutor.terminal.screen import show


@click.command(epilog="Example: bayes-tutor progress --export history.json")
@bank_option
@click.option("--export", "target", type=PATH, metavar="FILE", help="Write the whole history out.")
@click.option("--student", metavar="ID", help="Say in the export whose it is, for an instructor.")
@click.option("--import", "source", type=PATH, metavar="FILE", help="Merge an exported history in.")
@click.option("--reset", is_flag=True, help="Erase the history; with --bank, only that bank's.")
@click.option("--yes", is_flag=True, help="Reset without asking.")
@plain_option
@click.pass_context
def progress_command(
    ctx: click.Context,
    bank_path: Path,
    target: Path | None,
    student: str | None,
    source: Path | None,
    reset: bool,
    yes: bool,
    plain: bool,
) -> None:
    """Where you stand: mastery, reviews, mistakes and trend."""
    if (target is not None) + (source is not None) + reset > 1:
        raise click.UsageError("--export, --import and --reset cannot go together; keep one")
    if yes and not reset:
        raise click.UsageError("--yes only answers --reset; add that, or leave it out")
    if student is not None and not target:
        raise click.UsageError("--student only goes into an export; add --export FILE")
    every_bank = ctx.get_parameter_source("bank_path") is click.core.ParameterSource.DEFAULT
    with closing(SqliteStore(home(), local_time)) as store:
        if target:
            said = _export(store, target, "" if student is None else read_id(student))
        elif source:
            said = _import(store, source)
        elif reset:
            said = _reset(store, None if every_bank else identities(open_bank(bank_path)), yes)
        else:
            today = local_time().toordinal()

            def tallies(kind: type[AnyTally]) -> list[AnyTally]:
                return [as_of(tally, today) for tally in store.rows(kind)]

            return show(report(open_bank(bank_path), tallies, today, every_bank), plain)
    return show([Say(said)], plain)


def _answers(store: Store, banks: Collection[str] | None = None) -> int:
    return sum(day.answers for day in store.rows(Day) if banks is None or day.bank in banks)


def _export(store: Store, file: Path, student: str) -> str:
    with long_job("Exporting"):
        write_new(file, exported(store, local_time(), student))
    whose = f", as {student}" if student else ""
    return f"Exported {plural(_answers(store), 'answer')} to {file}{whose}."


def _import(store: Store, file: Path) -> str:
    before = _answers(store)
    with long_job("Importing"):
        added = merge(store, *read_archive(file), local_time())
    if not added:
        return f"Everything in {file} is already here, so nothing has changed."
    return f"Imported {plural(_answers(store) - before, 'new answer')} from {file}."


def _reset(store: Store, banks: Collection[str] | None, yes: bool) -> str:
    what = "your whole history" if banks is None else "your history for this bank"
    what += f" ({plural(_answers(store, banks), 'answer')})"
    if not yes:
        warning = Say(f"This erases {what} for good; `--export FILE` keeps a copy.")
        show([warning, Say("Type `yes` to erase it.", "ask")], plain=True)
        if not sys.stdin or sys.stdin.readline().strip().lower() not in ("yes", "y"):
            raise TutorError("Nothing was erased.")
    with long_job("Erasing"):
        erase(store, banks)
    return f"Erased {what}."
