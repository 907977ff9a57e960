"""The simulated class's only contact with the tutor: `assign`, `quiz`, `grade` and `mark`."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import yaml
from click.testing import CliRunner

from tutor.cli.main import main

Numbers = dict[str, Fraction]
Script = dict[str, list[str]]  # what a student types, by question and then part


@dataclass(frozen=True)
class Question:
    id: str
    values: dict[str, list[str]]
    body: dict[str, Any]  # `model`, and any `data`
    parts: list[dict[str, str]]

    def entry(self, values: dict[str, Any]) -> dict[str, Any]:
        """The question as a bank holds it. Its story prints every value, for `Paper.read`."""
        printed = ", ".join(f"{name} is {{{name}}}" for name in values)
        return {
            "id": self.id,
            "story": f"In case {self.id}, {printed}. That is all.",
            "values": values,
            **self.body,
            "parts": [{"ask": "Work it out.", **part} for part in self.parts],
        }


class Paper:
    """A quiz of all the questions, assigned in a new folder."""

    def __init__(
        self, folder: Path, questions: Sequence[Question], variants: int, seed: int
    ) -> None:
        folder.mkdir()
        self.folder, self.questions = folder, questions
        self.refused = 0
        _write(folder / "bank.yaml", {"questions": [q.entry(q.values) for q in questions]})
        quiz = {"title": "Fairness", "bank": "bank.yaml", "questions": [q.id for q in questions]}
        _write(folder / "quiz.yaml", quiz)
        options = ("--out", folder, "--variants", variants, "--seed", seed)
        _command("assign", folder / "quiz.yaml", *options)

    def read(self, student: str) -> dict[str, Numbers]:
        """The numbers that this student sees on leafing through the paper, by question."""
        blanks = [""] * sum(len(q.parts) for q in self.questions)
        screen = " ".join(self._sit(student, blanks, self.folder / "blank.json").split())
        return {
            id: {name: Fraction(x) for name, x in re.findall(r"(\w+) is ([\d./]+)", printed)}
            for id, printed in re.findall(r"In case ([\w-]+), (.*?)\. That is all", screen)
        }

    def credits(self, name: str, scripts: dict[str, Script]) -> dict[str, dict[str, list[float]]]:
        """Each student's share of each part's point, as grades.csv gives it."""
        (uploads := self.folder / f"{name}-uploads").mkdir()
        for student, script in scripts.items():
            lines = [line for q in self.questions for line in script[q.id]]
            self._hand_in(student, lines, uploads / f"{student}.json")
        out = self.folder / f"{name}-marks"
        _command("grade", self.folder / "instructor" / "key.yaml", uploads, "--out", out)
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {
                row["student"]: {
                    q.id: [float(row[f"{q.id}.{n + 1}"]) for n in range(len(q.parts))]
                    for q in self.questions
                }
                for row in csv.DictReader(file)
            }

    def _hand_in(self, student: str, lines: list[str], out: Path) -> None:
        """A refused line would put the rest on the wrong parts, so it is left blank instead."""
        while True:
            self._sit(student, lines, out)
            sheets = json.loads(out.read_bytes())["questions"]
            saved = [answer or "" for sheet in sheets for answer in sheet["answers"]]
            if saved == lines:
                return
            first = next(n for n, line in enumerate(lines) if line and line != saved[n])
            lines[first] = ""
            self.refused += 1

    def _sit(self, student: str, lines: list[str], out: Path) -> str:
        out.unlink(missing_ok=True)
        paper, typed = self.folder / "students" / "paper.json", "\n".join(lines) + "\n"
        return _command("quiz", paper, "--student", student, "--out", out, typed=typed)


def marks(
    folder: Path, question: Question, numbers: Numbers, answers: Sequence[str]
) -> list[dict[str, Any]]:
    """What `mark --json` says of each answer, with the question fixed at these numbers."""
    fixed = {
        name: next(text for text in question.values[name] if Fraction(text) == x)
        for name, x in numbers.items()
    }
    bank = folder / f"{question.id}-{'-'.join(fixed.values())}.yaml"
    _write(bank, {"questions": [question.entry(fixed)]})
    output = _command("mark", question.id, "--bank", bank, "--json", "--", *answers)
    return [json.loads(line) for line in output.splitlines()]


def _write(path: Path, content: dict[str, Any]) -> None:
    path.write_text(yaml.safe_dump(content, sort_keys=False, width=1000), encoding="utf-8")


def _command(*arguments: object, typed: str = "") -> str:
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
    if result.exit_code:
        raise SystemExit(f"`{words[0]}` failed:\n{result.output}")
    return result.stdout
