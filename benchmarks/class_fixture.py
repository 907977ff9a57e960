"""A key and a class's hand-ins of 20 parts, for timing `grade`.

python benchmarks/class_fixture.py FOLDER STUDENTS
"""

import sys
from fractions import Fraction
from pathlib import Path
from random import Random

from tutor.bank.prompt import LETTERS
from tutor.bank.question import ChoicePart, Part, Question
from tutor.classroom.handin import begin, to_bytes
from tutor.classroom.setting.assignment import assign
from tutor.classroom.setting.key import build_key
from tutor.classroom.setting.key_file import key_text
from tutor.classroom.setting.quiz_file import load_quiz
from tutor.notation.display import decimal
from tutor.progress.records import local_time
from tutor.teaching.marking.foreseen import mistakes

QUESTION = """
  - id: test-@
    story: "Of all items {base:%} are bad. Test @ flags {hit:%} of those and {slip:%} of others."
    values:
      base: {from: 0.0@, to: 0.3, step: 0.01}
      hit: {from: 0.75, to: 0.98, step: 0.01}
      slip: {from: 0.02, to: 0.15, step: 0.01}
    model:
      prior: {bad: base, good: rest}
      likelihood:
        flagged: {bad: hit, good: slip}
        passed: rest
    parts:
      - {ask: "How likely is a flag?", answer: P(flagged)}
      - {ask: "What is a flag's Bayes factor?", answer: BF(bad | flagged)}
      - {ask: "What are the odds that a flagged item is bad?", answer: O(bad | flagged)}
      - {ask: "And the probability?", answer: P(bad | flagged)}
      - ask: Is a flagged item more likely bad than good?
        choices:
          - {text: Yes, correct: P(bad | flagged) > 1/2}
          - {text: No, correct: P(bad | flagged) <= 1/2}
"""


def make_class(folder: Path, students: int, seed: int = 1) -> tuple[Path, Path]:
    """The key, and the folder of hand-ins: a mix of right answers, known mistakes and noise."""
    (uploads := folder / "uploads").mkdir(parents=True)
    numbers = "1234"
    bank = "questions:" + "".join(QUESTION.replace("@", n) for n in numbers)
    (folder / "bank.yaml").write_text(bank, encoding="utf-8")
    ids = ", ".join(f"test-{n}" for n in numbers)
    quiz = f"title: Benchmark\nbank: bank.yaml\nquestions: [{ids}]\n"
    (folder / "quiz.yaml").write_text(quiz, encoding="utf-8")
    assignment = assign(load_quiz(folder / "quiz.yaml"), seed, 25)
    (folder / "key.yaml").write_text(key_text(assignment), encoding="utf-8")
    key, random = build_key(assignment), Random(seed)
    for n in range(students):
        handin, skill = begin(key.paper, f"s{n:06}", local_time()), random.uniform(0.35, 1)
        handin["finished"] = True
        for sheet in handin["questions"]:
            question = key.questions[sheet["question"]].variants[sheet["variant"]].question
            assert question
            sheet["answers"] = [_answer(question, part, skill, random) for part in question.parts]
        (uploads / f"{n}.json").write_bytes(to_bytes(handin))
    return folder / "key.yaml", uploads


def _answer(question: Question, part: Part, skill: float, random: Random) -> str:
    right = random.random() < skill
    if isinstance(part, ChoicePart):
        return LETTERS[[choice.correct for choice in part.choices].index(right)]
    x, known = part.keys[0].value, mistakes(question, part)
    if not right and known and random.random() < 0.6:
        x = random.choice(known).value
    elif not right:
        x *= Fraction(random.randrange(300, 990), 1000)
    return str(x) if random.random() < 0.15 else decimal(x, random.choice([2, 3, 3, 4]))


if __name__ == "__main__":
    print(*make_class(Path(sys.argv[1]), int(sys.argv[2])))
