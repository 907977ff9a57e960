"""Ways to run the tutor from a test."""

import re
from copy import deepcopy
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from tutor.bank.load import load_bank
from tutor.cli.main import main

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "tests" / "data" / "sample-bank.yaml"


def tutor(*args, typed=()):
    """Run a command in this process; `typed` lines are its standard input."""
    lines = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(main, list(map(str, args)), input=lines, catch_exceptions=False)


def write(folder, text, name="bank.yaml"):
    (file := folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return file


def sample(id):
    return load_bank(SAMPLE).template(id).as_written


def examples(page, language="yaml"):
    """The fenced examples on a page of the docs."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


class KeptInMemory:
    """A store for one hand-in."""

    handin = None

    def load(self, paper, student):
        return deepcopy(self.handin)

    def save(self, handin):
        self.handin = deepcopy(handin)
