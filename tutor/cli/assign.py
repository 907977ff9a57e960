"""`assign`."""

import os
from pathlib import Path
from secrets import token_hex

import click

from tutor.bank.files import MAX_BYTES
from tutor.bank.problems import BadFile
from tutor.classroom.formats import PAPER_PAGE
from tutor.classroom.setting.assignment import assign, audit_quiz
from tutor.classroom.setting.key_file import key_text
from tutor.classroom.setting.quiz_file import load_quiz
from tutor.cli.options import (
    PATH,
    home,
    is_built_in,
    runtime_option,
    say,
    seed_option,
    warn_of_public_solutions,
)
from tutor.english import plural
from tutor.errors import TutorError
from tutor.files import save
from tutor.long_jobs import long_job
from tutor.web.page import web_page
from tutor.web.runtime import runtime_in
from tutor.web.sitting import SittingInPage

MOST_COUNTED = 10**12  # papers
LARGE_PAGE = 10**6  # bytes, without the runtime


@click.command(epilog="Example: bayes-tutor assign quiz.yaml --out week-3")
@click.argument("file", metavar="QUIZ", type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A folder for the files.")
@click.option(
    "--variants",
    type=click.IntRange(1, 500),
    default=25,
    show_default=True,
    metavar="N",
    help="The most variants of each question.",
)
@seed_option
@runtime_option
def assign_command(
    file: Path, out: Path, variants: int, seed: int | None, runtime: Path | None
) -> None:
    """Write a quiz's paper for students, and its key for you."""
    paper_file, key_file = out / "students" / "paper.json", out / "instructor" / "key.yaml"
    page_file = paper_file.with_suffix(".html")
    for taken in filter(os.path.lexists, (key_file, paper_file, page_file)):
        raise TutorError(
            f"{taken} already exists, and is left as it is, since hand-ins may depend on it; "
            "pick another folder with --out"
        )
    with long_job("Setting the paper"):
        embedded = runtime_in(runtime)
        quiz = load_quiz(file, home("cache"))
        findings = audit_quiz(quiz)
        if not all(finding.warning for finding in findings):
            raise BadFile(findings)
        assignment = assign(quiz, token_hex(16) if seed is None else seed, variants)
        contents = {
            key_file: key_text(assignment).encode(),
            paper_file: assignment.paper.to_bytes(),
        }
        _check_size(contents)
        paper, name = assignment.paper, f"{PAPER_PAGE} {assignment.paper.digest}"
        page = web_page(
            paper.title, SittingInPage, {"paper": paper.data}, {}, embedded, name
        ).encode()
        _write_all(contents | {page_file: page})
    for warning in findings:
        say(str(warning), err=True)
    if is_built_in(quiz.bank):
        warn_of_public_solutions()
    count, is_all = assignment.paper.distinct()
    papers = plural(min(count, MOST_COUNTED), "distinct paper")
    say(f"{quiz.title}: {papers if is_all and count <= MOST_COUNTED else f'at least {papers}'}.")
    for template, drawn in zip(quiz.templates, assignment.paper.data["questions"], strict=True):
        say(f"  {template.id}: {plural(len(drawn), 'variant')}")
    if assignment.hidden:
        parts = ", ".join(assignment.hidden)
        say(f"Students can go back, so the paper hides the earlier answers quoted in: {parts}.")
    if len(page) > LARGE_PAGE and not embedded:
        size = f"The page is {len(page) / 10**6:.1f} MB, so it is slower to download"
        say(f"{size}; fewer --variants or smaller images would shrink it.")
    needs = "nothing else" if embedded else "the internet to load Python"
    say(f"Give students {page_file}. They open it in a browser, and it needs {needs}.")
    say(f"For a terminal, give them {paper_file}. They run: bayes-tutor quiz paper.json")
    say(f"Keep {key_file} to yourself, and keep it safe: only it can mark this paper.")


def _check_size(contents: dict[Path, bytes]) -> None:
    """Nothing is written that could not be read back."""
    if max(map(len, contents.values())) > MAX_BYTES // 2:
        mend = "lower --variants, or shrink any images"
        raise TutorError(f"the paper would be over {MAX_BYTES // 2 // 10**6} MB; {mend}")


def _write_all(contents: dict[Path, bytes]) -> None:
    """Or none."""
    for file in contents:
        file.parent.mkdir(parents=True, exist_ok=True)
    save(contents)
