"""`assign` and `quiz`."""

import os
import sys
from pathlib import Path
from secrets import token_hex

import click

from tutor.bank.files import BUILT_IN, MAX_BYTES, read_bytes
from tutor.bank.problems import BadFile
from tutor.classroom.handin import HandInFile, default_name
from tutor.classroom.ids import identity, read_id, visible
from tutor.classroom.paper import read_paper
from tutor.classroom.saving import save
from tutor.cli.options import PATH, home, plain_option, say, seed_option
from tutor.english import plural
from tutor.errors import TutorError
from tutor.sessions.quiz import Sitting
from tutor.sessions.quiz_desk import FileDesk
from tutor.terminal import chat
from tutor.terminal.screen import is_terminal

MOST_COUNTED = 10**12  # papers
BUILT_IN_WARNING = (
    "warning: these are built-in questions, and any student can print their worked solutions "
    "with `solve`; for graded work, give the quiz a `bank` of your own"
)


@click.command(epilog="Example: bayes-tutor assign quiz.yaml --out week-3")
@click.argument("file", metavar="QUIZ", type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A folder for both files.")
@click.option(
    "--variants",
    type=click.IntRange(1, 500),
    default=25,
    show_default=True,
    metavar="N",
    help="The most variants of each question.",
)
@seed_option
def assign_command(file: Path, out: Path, variants: int, seed: int | None) -> None:
    """Write a quiz's paper for students, and its key for you."""
    from tutor.classroom.assign import assign, audit_quiz
    from tutor.classroom.keyfile import key_text
    from tutor.classroom.quiz import load_quiz

    paper_file, key_file = out / "students" / "paper.json", out / "instructor" / "key.yaml"
    for taken in filter(os.path.lexists, (key_file, paper_file)):
        raise TutorError(
            f"{taken} already exists, and is left as it is, since hand-ins may depend on it; "
            "pick another folder with --out"
        )
    quiz = load_quiz(file, home("cache"))
    findings = audit_quiz(quiz)
    if not all(finding.warning for finding in findings):
        raise BadFile(findings)
    assignment = assign(quiz, token_hex(16) if seed is None else seed, variants)
    contents = {key_file: key_text(assignment).encode(), paper_file: assignment.paper.to_bytes()}
    _write_both(contents)
    built_in = quiz.bank.resolve().is_relative_to(BUILT_IN)
    for warning in [*findings, BUILT_IN_WARNING] if built_in else findings:
        say(str(warning), err=True)
    count, is_all = assignment.paper.distinct()
    papers = plural(min(count, MOST_COUNTED), "distinct paper")
    say(f"{quiz.title}: {papers if is_all and count <= MOST_COUNTED else f'at least {papers}'}.")
    for template, drawn in zip(quiz.templates, assignment.paper.data["questions"], strict=True):
        say(f"  {template.id}: {plural(len(drawn), 'variant')}")
    if assignment.hidden:
        parts = ", ".join(assignment.hidden)
        say(f"Students can go back, so the paper hides the earlier answers quoted in: {parts}.")
    say(f"Give students {paper_file}. They run: bayes-tutor quiz paper.json")
    say(f"Keep {key_file} to yourself, and keep it safe: only it can mark this paper.")


def _write_both(contents: dict[Path, bytes]) -> None:
    """Or neither. Nothing is written that could not be read back."""
    if max(map(len, contents.values())) > MAX_BYTES // 2:
        raise TutorError(f"the paper would be over {MAX_BYTES // 2 // 10**6} MB; lower --variants")
    for file in contents:
        file.parent.mkdir(parents=True, exist_ok=True)
    save(contents)


@click.command(epilog="Example: bayes-tutor quiz paper.json --student s1234567")
@click.argument("file", type=PATH)
@click.option("--student", metavar="ID", help="Your student ID. Without it, you are asked.")
@click.option("--out", type=PATH, metavar="HANDIN", help="The file to save your answers in.")
@seed_option
@plain_option
def quiz_command(
    file: Path, student: str | None, out: Path | None, seed: int | None, plain: bool
) -> None:
    """Take a paper and write a hand-in, or take a quiz file as a mock exam."""
    piped = not is_terminal(sys.stdin)
    if not _is_paper(file):
        from tutor.classroom.quiz import load_quiz
        from tutor.sessions.mock import MockDesk

        desk = MockDesk(load_quiz(file, home("cache")), _mock_seed(seed, student))
        if out:
            say(f"warning: a mock exam has no hand-in, so {out} is not written", err=True)
        chat.run(Sitting(desk.key.paper, desk, piped), plain)
        return
    paper = read_paper(file)
    student = _ask_id(piped) if student is None else read_id(student)
    if out is None or out.is_dir():
        out = (out or Path()) / default_name(paper, student)
    out.parent.mkdir(parents=True, exist_ok=True)
    chat.run(Sitting(paper, FileDesk(HandInFile(out, paper, student)), piped), plain)
    say(str(out.absolute()))  # never wrapped, so that it can be copied


def _is_paper(file: Path) -> bool:
    """By content too, since a download may have been renamed."""
    content = read_bytes(file)
    if b"bayes-tutor key" in content[:2000]:
        raise TutorError(f"{file}: this is a key, not a paper; give the paper.json beside it")
    return file.suffix.lower() == ".json" or b'"bayes-tutor ' in content[:200]


def _mock_seed(seed: int | None, student: str | None) -> int | str:
    return seed if seed is not None else identity(student) if student else token_hex(16)


def _ask_id(piped: bool) -> str:
    while True:
        print("Your student ID: ", end="", flush=True)
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            print()
            raise TutorError("a paper needs your student ID; give it with --student")
        if piped:
            print(visible(line.strip()[:100]))
        try:
            return read_id(line.removeprefix("\ufeff"))
        except TutorError:
            if piped:
                raise
