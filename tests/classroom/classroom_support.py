"""A quiz's week, run through the real commands."""

import csv
import json

import yaml
from support import tutor, write

BANK = """
    title: Secret bank
    questions:
      - id: screening
        topic: odds
        story: "{prevalence:%} are sick. The test flags 90% of them and 20% of others."
        values: {prevalence: PREVALENCE}
        require: prevalence < 0.5
        model:
          prior: {sick: prevalence, healthy: rest}
          likelihood:
            positive: {sick: 0.9, healthy: 0.2}
            negative: rest
        parts:
          - ask: How likely is a positive?
            answer: P(positive)
            hints: Whisper one
          - ask: How likely is sickness after a positive?
            answer: P(sick | positive)
            explanation: Whisper two
          - ask: Does a positive point to sickness?
            choices:
              - {text: Yes, correct: true, feedback: Whisper three}
              - {text: No}
              - {text: It says nothing}
      - id: urns
        topic: tables
        story: Urn A (picked 1 time in 4) is 80% red; urn B is 40% red. You draw red.
        model:
          prior: {A: 0.25, B: 0.75}
          likelihood:
            red: {A: 0.8, B: 0.4}
        parts:
          - ask: Fill in the table.
            table: red
"""
TABLE = "0.25 0.75; 0.8 0.4; 0.2 0.3; 0.5; 0.4 0.6"
RIGHT = ["0.27", "1/3", "a", TABLE]  # at a prevalence of 0.1


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


class Week:
    def __init__(self, folder, questions="[screening, urns]", prevalence="0.1", more="", bank=BANK):
        self.folder, self.uploads, self.out = folder, folder / "uploads", folder / "marks"
        self.uploads.mkdir(parents=True)
        write(folder, bank.replace("PREVALENCE", prevalence))
        text = f"title: Quiz 1\nbank: bank.yaml\nquestions: {questions}\n{more}"
        self.quiz = write(folder, text, "quiz.yaml")
        self.assigned = tutor("assign", self.quiz, "--out", folder, "--seed", 1)
        self.paper, self.key = folder / "students/paper.json", folder / "instructor/key.yaml"

    def sit(self, student, lines=RIGHT, name=None):
        file = self.uploads / (name or f"{len(list(self.uploads.iterdir()))}.json")
        self.sat = tutor("quiz", self.paper, "--student", student, "--out", file, typed=lines)
        return file

    def grade(self, *more):
        self.graded = tutor("grade", self.key, self.uploads, "--out", self.out, *more)
        return self.graded

    def scores(self, *more):
        self.grade(*more)
        rows = table(self.out / "grades.csv")
        return {row["student"]: f"{row['score']}/{row['possible']}" for row in rows}

    def problems(self):
        return [(row["student"], row["problem"]) for row in table(self.out / "problems.csv")]

    def details(self, problem):
        rows = table(self.out / "problems.csv")
        return [row["detail"] for row in rows if row["problem"] == problem]

    def add(self, line):
        """To the key's top level."""
        self.edit("\nquestions:", f"\n{line}\nquestions:")

    def book(self, roster=None, *more):
        """The gradebook's rows, after grading with a roster of this content."""
        if roster is not None:
            content = roster.encode() if isinstance(roster, str) else roster
            (file := self.folder / "roster.csv").write_bytes(content)
            more = "--roster", file, *more
        self.grade(*more)
        if not (book := self.out / "gradebook.csv").exists():
            return None
        with book.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream))

    def files(self):
        found = (file for file in self.out.rglob("*") if file.is_file())
        return {file.relative_to(self.out).as_posix(): file.read_bytes() for file in found}

    def edit(self, old, new):
        text = self.key.read_text(encoding="utf-8")
        assert old in text
        self.key.write_text(text.replace(old, new), encoding="utf-8")

    def rewrite(self, change):
        """As a script would, which also sorts every mapping."""
        data = yaml.safe_load(self.key.read_text(encoding="utf-8"))
        change(data["questions"])
        self.key.write_text(yaml.safe_dump(data), encoding="utf-8")


def attempt_of(file):
    return json.loads(file.read_bytes())["attempt"]


def answers(file):
    sheets = json.loads(file.read_bytes())["questions"]
    return [text for sheet in sheets for text in sheet["answers"]]
