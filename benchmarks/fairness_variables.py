"""How fair the marks are on models of variables and of events.

python benchmarks/fairness_variables.py [--variants 40] [--seed 1] [--show N]

Students work each problem by its textbook formulas, with scipy for their tables. The numbers are
drawn freely, so no variant has been passed over for a clash. Figures are percentages.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import floor, isfinite, log10
from random import Random
from typing import NamedTuple

from fairness_variable_problems import KINDS, Answer, Problem, Student

from tutor.bank.building.questions import build
from tutor.bank.question import Question
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.marks import Mark


def digits(n: int) -> Callable[[float], float]:
    return lambda x: float(f"{x:.{n}g}")


def decimals(n: int) -> Callable[[float], float]:
    """Nobody writes 0 for what is not."""
    return lambda x: round(x, n) or digits(1)(x)


HABITS = {"exact": float, "4 decimals": decimals(4), "3 decimals": decimals(3)}
HABITS |= {"4 digits": digits(4), "3 digits": digits(3)}


class Marked(NamedTuple):
    kind: str
    about: str
    mark: Mark
    is_as_key: bool = False  # the key reads the same, to these digits
    is_named: bool = False


def typed(answer: Answer, n: int) -> str:
    def number(x: float) -> str:
        extra = -floor(log10(1 - x)) - 1 if 0.99 < x < 1 else 0  # or it would read as certain
        return f"{x:.{n + extra}g}"

    if isinstance(answer, float | int):
        return number(answer)
    return answer[0].format(*map(number, answer[1:]))


def built(problem: Problem) -> Question:
    parts = [{"ask": "?", "answer": query} for query in problem.queries]
    return build({"id": "q", "model": problem.model, "data": problem.data, "parts": parts})


def sat(question: Question, lines: list[str]) -> Iterator[Mark]:
    """Each part with the student's earlier values, as a quiz marks it."""
    own = ()
    for part, line in zip(question.parts, lines, strict=True):
        yield (result := mark(question, part, line, own))
        own += result.own


def is_typable(answer: Answer) -> bool:
    return all(isfinite(x) for x in ([answer] if isinstance(answer, float | int) else answer[1:]))


def measure(variants: int, seed: int) -> dict[str, list[Marked]]:
    found: dict[str, list[Marked]] = defaultdict(list)
    for kind, draw in KINDS.items():
        random = Random(f"{seed}/{kind}")
        for _ in range(variants):
            question = built(problem := draw(random))
            for group, case in _cases(kind, problem, question, random):
                found[group].append(case)
    return found


def _cases(
    kind: str, problem: Problem, question: Question, random: Random
) -> Iterator[tuple[str, Marked]]:
    keys = problem.solve(Student())

    def about(i: int, line: str, how: str) -> str:
        facts = f"{problem.model} {problem.data}"
        return f"{problem.queries[i]}: {line} for {typed(keys[i], 6)} [{how}] {facts}"

    for name, habit in HABITS.items():
        n = random.choice((3, 4))
        student = Student(habit, style=random.randrange(6))
        lines = [typed(x, n) for x in problem.solve(student)]
        for i, (part, line) in enumerate(zip(question.parts, lines, strict=True)):
            how = f"{name}, style {student.style}"
            yield "right", Marked(kind, about(i, line, how), mark(question, part, line))
    for method in problem.methods:
        with suppress(ArithmeticError, ValueError):
            answers, n = problem.solve(Student(method=method)), random.choice((3, 4))
            spoilt = [typed(x, 9) != typed(key, 9) for x, key in zip(answers, keys, strict=True)]
            if not any(spoilt) or not all(map(is_typable, answers)):
                continue
            lines = [typed(x, n) for x in answers]
            for i in (i for i, is_spoilt in enumerate(spoilt) if is_spoilt):
                result = mark(question, question.parts[i], lines[i])
                is_named = bool({method, f"{method}-predictive"} & {*result.mistakes})
                is_as_key = lines[i] == typed(keys[i], n)
                yield "wrong", Marked(kind, about(i, lines[i], method), result, is_as_key, is_named)
    for method in problem.slips:
        with suppress(ArithmeticError, ValueError):
            answers = problem.solve(Student(method=method))
            skipped = random.randrange(problem.may_skip + 1)
            lines = ["?" if i < skipped else typed(x, 4) for i, x in enumerate(answers)]
            marks = list(sat(question, lines)) if all(map(is_typable, answers)) else []
            lost = [i for i, m in enumerate(marks) if m.verdict in ("wrong", "close")]
            for i in range(lost[0] + 1, len(marks)) if lost else ():
                if isinstance(x := answers[i], float) and min(abs(x), abs(1 - x)) < 1e-4:
                    continue  # past the end of any table
                how = f"{method} after {lines[:i]}"
                yield "later", Marked(kind, about(i, lines[i], how), marks[i])
    for _ in range(4):
        lines = [typed(_invented(key, random), 3) for key in keys]
        for i, result in enumerate(sat(question, lines)):
            yield "guess", Marked(kind, about(i, lines[i], f"after {lines[:i]}"), result)
        for n in (2, 3):
            for i, (part, key) in enumerate(zip(question.parts, keys, strict=True)):
                if isinstance(key, float):
                    line = typed(_invented(key, random), n)
                    if not (result := mark(question, part, line)).accepted:
                        yield f"chance {n}", Marked(kind, about(i, line, ""), result)


def _invented(key: Answer, random: Random) -> Answer:
    """Within a factor of 3 of the key, and a probability if that might be one."""

    def near(x: float) -> float:
        y = x * 3 ** random.uniform(-1, 1)
        return near(x) if 0 < x < 1 <= y else y

    return near(key) if isinstance(key, float | int) else (key[0], *map(near, key[1:]))


# The title, the group of answers, which of those count, and whether one is a fault worth showing.
FIGURES: list[tuple[str, str, Callable[[Marked], bool], bool]] = [
    (
        "Right method, marked wrong",
        "right",
        lambda c: c.mark.verdict in ("wrong", "unreadable"),
        True,
    ),
    ("Right method, short of full marks", "right", lambda c: not c.mark.accepted, True),
    ("Wrong method, full marks", "wrong", lambda c: c.mark.accepted, False),
    (
        "… though the key reads otherwise",
        "wrong",
        lambda c: c.mark.accepted and not c.is_as_key,
        True,
    ),
    (
        "Wrong method, not accepted and not named",
        "wrong",
        lambda c: not (c.mark.accepted or c.is_named or c.mark.verdict == "unreadable"),
        True,
    ),
    (
        "Right work after one slip, not accepted",
        "later",
        lambda c: c.mark.verdict in ("wrong", "close"),
        True,
    ),
    (
        "Invented numbers, followed through",
        "guess",
        lambda c: c.mark.verdict == "follow-through",
        True,
    ),
    (
        "Arbitrary number of two digits, diagnosed",
        "chance 2",
        lambda c: bool(c.mark.matched),
        False,
    ),
    ("Of three digits", "chance 3", lambda c: bool(c.mark.matched), False),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=0, help="so many of each fault, for each kind")
    options = parser.parse_args()
    found = measure(options.variants, options.seed)
    print("| Answers |", " | ".join(KINDS), "| All | Of |")
    for title, group, counts, is_fault in FIGURES:
        columns = [[c for c in found[group] if c.kind == kind] for kind in KINDS] + [found[group]]
        shares = (f"{100 * sum(map(counts, c)) / len(c):.1f}" if c else "" for c in columns)
        print(f"| {title} |", " | ".join(shares), f"| {len(found[group]):,} |")
        for column in columns[:-1] if is_fault else ():
            faults = list(filter(counts, column))
            for case in Random(0).sample(faults, min(options.show, len(faults))):
                print("     ", case.mark.verdict, *case.mark.mistakes, case.about)


if __name__ == "__main__":
    main()
