"""The examples in the docs run, and give what they say."""

import doctest
import re
import shlex

import pytest
from support import ROOT, examples, tutor, write

from tutor.teaching.mistakes.catalogue import CATALOGUE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "bank",
    [
        *examples("docs/bank-reference.md"),
        *examples("docs/text.md"),
        *examples("docs/variables.md"),
        *examples("README.md"),
    ],
    ids=lambda text: text[7:20],
)
def test_each_example_bank_is_sound(tmp_path, bank):
    assert "all sound" in tutor("check", write(tmp_path, bank)).output


def test_the_tutorial_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, output = "docs/writing-questions.md", ""
    for bank, commands in zip(examples(page), examples(page, "sh"), strict=True):
        write(tmp_path, bank, "mine.yaml")
        for command in commands.splitlines():
            result = tutor(*shlex.split(command)[1:])
            assert result.exit_code == 0, result.output
            output += result.output
    assert output.count("all sound") == 2
    assert "88%: correct" in output
    assert "0.3: wrong (inverse)" in output


def test_the_python_api_page():
    results = doctest.testfile(
        str(ROOT / "docs/python-api.md"), module_relative=False, encoding="utf-8"
    )
    assert (results.failed, results.attempted > 5) == (0, True)


def test_the_transcript_in_the_readme_is_real():
    (transcript,) = examples("README.md", "text")
    typed = re.findall(r"^> (.*)", transcript, re.MULTILINE)
    output = " ".join(tutor("--question", "blood-test", typed=typed).output.split())
    for passage in transcript.split("\n…\n"):
        assert " ".join(passage.split()) in output


def test_every_mistake_is_documented():
    page = (ROOT / "docs/marking.md").read_text(encoding="utf-8")
    assert [id for id in CATALOGUE if f"`{id}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
