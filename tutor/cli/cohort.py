"""`class`."""

import gc
from pathlib import Path

import click

from tutor.cli.options import PATH, bank_option, id_column_option, open_bank, say, say_some
from tutor.cohort.overview import Cohort
from tutor.cohort.reporting import read_cohort, write_cohort
from tutor.english import plural
from tutor.errors import TutorError
from tutor.export.pages.practice_report import other_banks, practice_page
from tutor.long_jobs import long_job
from tutor.progress.records import local_time


@click.command(
    "class", epilog="Example: bayes-tutor class histories.zip --roster export.csv --out practice"
)
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A folder for the report.")
@click.option(
    "--roster",
    type=PATH,
    metavar="FILE",
    help="The class list, to see who is missing: CSV or .xlsx.",
)
@id_column_option
@bank_option
def class_command(
    paths: tuple[Path, ...], out: Path, roster: Path | None, id_column: str, bank_path: Path
) -> None:
    """Report on a class's practice, from its histories (files, folders or zips).

    Each student makes theirs with `progress --export FILE --student ID`. Histories are
    self-reported. A later run with the same --out replaces the report, so name them all.
    """
    if id_column and not roster:
        raise click.UsageError("--id-column is about a roster; add --roster")
    if out.exists() and not out.is_dir():
        raise TutorError(f"{out} is a file; give --out the name of a folder")
    bank = open_bank(bank_path)
    gc.disable()  # events make no cycles, and searching them for some takes a tenth of the run
    try:
        with long_job("Reading histories"):
            cohort = read_cohort(bank, paths, out, roster, id_column, local_time())
    finally:
        gc.enable()
    if not any(member.files for member in cohort.members):
        _list_troubles(cohort)
        raise TutorError("No student's history is among these files, so nothing is written.")
    # Everything is written before anything is said, so a closed pipe loses nothing.
    with long_job("Writing the report"):
        dropped = write_cohort(cohort, out, practice_page)
    students = plural(len(cohort.members), "student")
    say(f"{len(cohort.active):,} of {students} practised, by their own unchecked histories.")
    say(f"Wrote report.html and practice.csv in {out}")
    if cohort.elsewhere:
        say(other_banks(cohort))
    if dropped:
        say(
            f"The last report had {plural(len(dropped), 'student')} with no history among these "
            f"files, such as {dropped[0]}. Its table is kept as practice-before.csv; to count "
            "everyone, name the earlier files too."
        )
    if _list_troubles(cohort):
        raise SystemExit(1)


def _list_troubles(cohort: Cohort) -> bool:
    if serious := [trouble for trouble in cohort.troubles if trouble.is_serious]:
        say(f"{plural(len(serious), 'problem')}:")
        say_some([f"{t.file}{f' ({t.student})' if t.student else ''}: {t.detail}" for t in serious])
    return bool(serious)
