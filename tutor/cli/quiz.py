"""`quiz`."""

import sys
from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex

import click

from tutor.bank.files import read_bytes
from tutor.characters import on_one_line
from tutor.classroom.formats import is_paper_page
from tutor.classroom.handin import default_name
from tutor.classroom.handin_file import HandInFile
from tutor.classroom.ids import identity, read_id
from tutor.classroom.paper import read_paper
from tutor.cli.options import PATH, home, plain_option, say, seed_option
from tutor.errors import TutorError
from tutor.files import save
from tutor.long_jobs import long_job
from tutor.progress.records import local_time
from tutor.sessions.quiz.desk import HandInDesk
from tutor.sessions.quiz.session import Sitting
from tutor.terminal.loop import run_chat
from tutor.terminal.screen import is_terminal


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
        from tutor.classroom.setting.quiz_file import load_quiz
        from tutor.sessions.quiz.mock_exam import MockDesk

        with long_job("Setting the exam"):
            desk = MockDesk(load_quiz(file, home("cache")), _mock_seed(seed, student), local_time)
        if out:
            say(f"warning: a mock exam has no hand-in, so {out} is not written", err=True)
        run_chat(Sitting(desk.key.paper, desk, piped), plain)
        return
    paper = read_paper(file, folder := home("cache").absolute() / "images")
    _unpack(paper.data.get("images", {}), folder)
    student = _ask_id(piped) if student is None else read_id(student)
    if out is None or out.is_dir():
        out = (out or Path()) / default_name(paper, student)
    out.parent.mkdir(parents=True, exist_ok=True)
    run_chat(Sitting(paper, HandInDesk(HandInFile(out), paper, student, local_time), piped), plain)
    say(str(out.absolute()))  # never wrapped, so that it can be copied


def _unpack(images: Mapping[str, str], folder: Path) -> None:
    """A terminal cannot draw them, so it names files to open."""
    for name, packed in images.items():
        file, content = folder / name, b64decode(packed)
        if not file.is_file() or file.read_bytes() != content:  # it may be open in a viewer
            folder.mkdir(parents=True, exist_ok=True)
            save({file: content})


def _is_paper(file: Path) -> bool:
    """By content too, since a download may have been renamed."""
    if file.suffix.lower() == ".html" or is_paper_page(content := read_bytes(file)):
        raise TutorError(f"{file}: this is a web page; open it in a browser, or give paper.json")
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
            print(on_one_line(line.strip()[:100]))
        try:
            return read_id(line.removeprefix("\ufeff"))
        except TutorError:
            if piped:
                raise
