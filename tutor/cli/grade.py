"""`grade`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import click

from tutor.classroom.grading.whole_class import Graded
from tutor.classroom.results.grade_tables import Change
from tutor.classroom.results.grading_run import Job, grade_into_folder
from tutor.classroom.setting.key_file import read_key
from tutor.cli.options import PATH, id_column_option, say, say_some
from tutor.english import plural
from tutor.export.pages.class_report import pages
from tutor.long_jobs import long_job


def _maximum(text: str) -> Fraction:
    if not 0.001 <= (x := float(text)) <= 10**6:
        raise ValueError("give the column's maximum, such as 10")
    return Fraction(str(x))


@click.command(
    epilog="Example: bayes-tutor grade week-3/instructor/key.yaml uploads.zip --out marks"
)
@click.argument("key_file", metavar="KEY", type=PATH)
@click.argument("paths", metavar="[HANDIN]...", nargs=-1, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A folder for the results.")
@click.option(
    "--roster",
    type=PATH,
    metavar="FILE",
    help="Your LMS's gradebook export, or a list of IDs: CSV or .xlsx.",
)
@click.option(
    "--column", default="", metavar="NAME", help="The roster's column to fill. Default: the title."
)
@id_column_option
@click.option(
    "--out-of", type=_maximum, metavar="N", help="The column's maximum, if the roster lacks it."
)
def grade_command(
    key_file: Path,
    paths: tuple[Path, ...],
    out: Path,
    roster: Path | None,
    column: str,
    id_column: str,
    out_of: Fraction | None,
) -> None:
    """Mark hand-ins (files, folders or zips), and write grades and a report.

    A later run with the same --out adds to the results there, and marks everyone afresh.
    """
    # Everything is written before anything is said, so a closed pipe loses nothing.
    with long_job("Grading"):
        key, warnings = read_key(key_file)
        job = Job(key, key_file, paths, out, roster, column, id_column, out_of)
        graded, changes, notes = grade_into_folder(job, pages)
    for warning in warnings:
        say(str(warning), err=True)
    _summarise(key.paper.title, graded, out)
    if changes is not None:
        _list_changes(changes, out)
    for note in notes:
        say(note)
    if not graded.results or any(trouble.is_serious for trouble in graded.troubles):
        raise SystemExit(1)


def _summarise(title: str, graded: Graded, out: Path) -> None:
    shares = [result.share for result in graded.results.values() if result.possible]
    mean = f"; the mean is {sum(shares) / len(shares):.0%}" if shares else ""
    say(f"{title}: graded {plural(len(graded.results), 'student')}{mean}.")
    say(f"Wrote grades.csv, problems.csv, report.html and feedback/ in {out}")
    if counts := Counter(trouble.problem for trouble in graded.troubles):
        say(f"In problems.csv: {', '.join(f'{name} ({n})' for name, n in counts.items())}.")
    lines = []
    for student, file, problem, detail in (t for t in graded.troubles if t.is_serious):
        place = f"{file} ({student})" if file and student else file or student
        lines.append(f"{place}: {problem if file and student else detail}")
    say_some(lines)


def _list_changes(changes: Sequence[Change], out: Path) -> None:
    if not changes:
        say("No score changed.")
        return
    say(f"{plural(len(changes), 'score')} changed ({out / 'changes.csv'}):")
    say_some(
        [
            f"{student}: {before} -> {after}" + (f" ({parts})" if parts else "")
            for student, before, after, parts in changes
        ]
    )
