"""`export`: the same questions on a page, in Moodle, in Canvas or on paper."""

from contextlib import suppress
from pathlib import Path

import click

from tutor.bank.files import BUILT_IN
from tutor.bank.reading.file_kinds import kind_at
from tutor.classroom.setting.quiz_file import USUAL_CREDIT, Quiz, Slot, load_quiz
from tutor.cli.options import (
    PATH,
    bank_option,
    home,
    is_built_in,
    open_bank,
    runtime_option,
    title_of,
    topic_option,
    warn_of_public_solutions,
)
from tutor.cli.page_exports import write_scorm, write_web
from tutor.english import plural
from tutor.errors import TutorError
from tutor.export.canvas.groups import canvas
from tutor.export.moodle.categories import moodle
from tutor.export.pages.worksheet import worksheet
from tutor.export.selection import Notes, Selection, check_size, seats_for
from tutor.export.signatures import (
    check_free,
    is_untouched,
    piece_names,
    pieces_beside,
    signed,
    zipped,
)
from tutor.files import save
from tutor.long_jobs import long_job
from tutor.terminal.layout import printable, wrap

USUAL_VARIANTS = {"moodle": 10, "canvas": 10, "worksheet": 1}
SUFFIXES = {"moodle": [".xml"], "canvas": [".zip"], "worksheet": [".html", ".htm"]}
SUFFIXES |= {"web": SUFFIXES["worksheet"], "scorm": [".zip"]}
MOST_VARIANTS = 10_000
_WIDTH = 100
_EXAMPLES = """\b
Examples:
  bayes-tutor export web --out tutor.html
  bayes-tutor export scorm quiz.yaml --out homework.zip
  bayes-tutor export moodle quiz.yaml --out quiz.xml
  bayes-tutor export canvas --topic odds --variants 20 --out odds.zip
  bayes-tutor export worksheet --bank mine.yaml --variants 3 --out sheet.html
"""


@click.command("export", epilog=_EXAMPLES)
@click.argument("target", type=click.Choice(list(SUFFIXES), case_sensitive=False))
@click.argument("quiz", type=PATH, required=False)
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="FILE",
    help="An .xml file for Moodle, a .zip for Canvas or SCORM, or an .html page or worksheet.",
)
@click.option(
    "--variants",
    type=click.IntRange(1, MOST_VARIANTS),
    metavar="N",
    help="Variants of each question (default 10), or versions of a worksheet (default 1).",
)
@bank_option
@topic_option
@click.option("--seed", type=int, default=0, metavar="N", help="Draw another set of numbers.")
@click.option("--no-tables", is_flag=True, help="Leave a worksheet's blank working tables out.")
@runtime_option
def export_command(
    target: str,
    quiz: Path | None,
    out: Path,
    variants: int | None,
    bank_path: Path,
    topic: str | None,
    seed: int,
    no_tables: bool,
    runtime: Path | None,
) -> None:
    """Write a quiz or a bank as a web page, as SCORM homework, or for Moodle, Canvas or paper.

    A worksheet's key is written beside it, and so are the pieces of a Moodle file over 2 MB.
    """
    if no_tables and target != "worksheet":
        raise click.UsageError("--no-tables goes with a worksheet; an LMS gets no working tables")
    _check_suffix(target, out)
    check_free(out)
    if runtime and target in USUAL_VARIANTS:
        raise click.UsageError("--runtime goes with a page that runs the tutor: `web` or `scorm`")
    notes = Notes()
    if target == "web":
        if variants or seed:
            raise click.UsageError(
                "a web page draws its own numbers; leave out --variants and --seed"
            )
        with long_job("Exporting"):
            done = write_web(quiz, bank_path, topic, out, runtime)
        _report(done, notes)
        return
    if target == "scorm" and variants:
        raise click.UsageError("homework draws each student's own numbers; leave out --variants")
    with long_job("Exporting"):
        asked = _as_quiz(quiz, bank_path, topic, notes)
        if target == "scorm":
            done = write_scorm(asked, seed, out, runtime, notes)
        else:
            seats, count = seats_for(asked.slots, seed), variants or USUAL_VARIANTS[target]
            selection = Selection(asked.title, seats, count, seed, asked.credit["close"])
            check_size(selection)
            if target == "worksheet":
                done = _write_worksheet(selection, out, notes, not no_tables)
            else:
                write = _write_moodle if target == "moodle" else _write_canvas
                done = write(selection, out, notes)
    if is_built_in(asked.bank):
        warn_of_public_solutions()
    _report(done, notes)


def _report(done: list[str], notes: Notes) -> None:
    click.echo("\n".join(map(printable, done)))
    for line in notes.lines():
        click.echo("\n".join(wrap(printable(line), _WIDTH)))


def _check_suffix(target: str, out: Path) -> None:
    if out.suffix.lower() not in ("", *SUFFIXES[target]) and not out.is_dir():
        suffix = SUFFIXES[target][0]
        to_pdf = ", and print that to PDF from a browser" if target == "worksheet" else ""
        raise TutorError(
            f"a {target} export is not a {out.suffix} file; give --out another name, such as "
            f"{out.with_suffix(suffix)}{to_pdf if out.suffix.lower() == '.pdf' else ''}"
        )


def _write_worksheet(selection: Selection, out: Path, notes: Notes, with_tables: bool) -> list[str]:
    check_free(key := out.with_stem(f"{out.stem}-key"))
    save(dict(zip((out, key), map(signed, worksheet(selection, notes, with_tables)), strict=True)))
    sizes = f"{plural(selection.variants, 'version')} of {plural(len(selection.seats), 'question')}"
    return [f"Wrote {out}: {sizes}. The answers are in {key}."]


def _write_canvas(selection: Selection, out: Path, notes: Notes) -> list[str]:
    files, count = canvas(selection, notes)
    _check_some(count, notes)
    save({out: zipped(files)})
    return [f"Wrote {out}: {plural(count, 'Canvas question')}."]


def _write_moodle(selection: Selection, out: Path, notes: Notes) -> list[str]:
    pages, category, count = moodle(selection, notes)
    _check_some(count, notes)
    files = piece_names(out, len(pages))
    for file in files[1:]:
        check_free(file)
    stale = [file for file in pieces_beside(out) if file not in files]
    save(dict(zip(files, map(signed, pages), strict=True)))
    for file in stale:
        _remove_piece(file, notes)
    done = [f"Wrote {', '.join(map(str, files))}: {plural(count, 'Moodle question')}."]
    if files[1:]:
        done.append(f"Import all {len(files)} files: by default, Moodle takes 2 MB at a time.")
    return [*done, f'In your quiz, draw from the categories under "{category}".']


def _remove_piece(file: Path, notes: Notes) -> None:
    with suppress(OSError):
        if is_untouched(file):
            file.unlink()
    if file.exists():
        notes.add("Left as they are, but no part of this export", str(file))


def _check_some(count: int, notes: Notes) -> None:
    if not count:
        raise TutorError("\n".join(["nothing could be exported", *notes.lines()]))


def _as_quiz(file: Path | None, bank_path: Path, topic: str | None, notes: Notes) -> Quiz:
    if file is not None and bank_path != BUILT_IN:
        raise click.UsageError("give QUIZ or --bank, not both: a quiz names its bank under `bank`")
    if file is None or kind_at(file) == "bank":
        path = file or bank_path
        bank = open_bank(path, for_study=False)
        if not (slots := tuple(Slot((template,)) for template in bank.select(topic))):
            raise TutorError(f"{path} has no questions; add some under `questions`")
        return Quiz(title_of(path, bank, topic), USUAL_CREDIT, slots, path)
    if topic is not None:
        raise click.UsageError("--topic goes with a bank; a quiz names its own questions")
    quiz = load_quiz(file, home("cache"))
    for warning in quiz.warnings:
        notes.add(str(warning))
    if quiz.credit["wrong"]:
        notes.add("The quiz's credit for a wrong answer is not exported")
    return quiz
