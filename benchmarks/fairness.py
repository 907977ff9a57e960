"""How fair the marks are, in a simulated class that goes through `assign`, `quiz` and `grade`.

python benchmarks/fairness.py [--size 1] [--seed 1] [--show N] [--only marks|diagnoses|chains]

Students answer from the numbers that their paper prints, by their own arithmetic. To measure
another version of the tutor, put its checkout on PYTHONPATH. Figures are percentages.
"""

import argparse
import os
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, log10
from pathlib import Path
from random import Random
from statistics import fmean

import fairness_chains as c
from fairness_commands import Numbers, Paper, Script, marks
from fairness_methods import PRECISIONS, WELL_KNOWN, Precision
from fairness_problems import Problem, problems

import tutor

# At --size 1:
VARIANTS = 16  # of each question
STUDENTS = 90  # each sits the paper once with right methods, and once with wrong ones
DIAGNOSED_VARIANTS = 6
WORKERS, CHEATS = 30, 10  # of each sort, on questions of several parts

CUT_OFF = 0.25  # the share of answers that are cut off, not rounded
ROUNDING = 0.001  # grades.csv has four decimals


@dataclass(frozen=True)
class Case:
    kind: str
    asked: str
    numbers: Numbers
    method: str
    habit: str
    typed: str
    key: str
    credit: float = 0
    error: float = 0  # relative to the key
    overcharge: float = 0  # points lost beyond the step that slipped
    same_as_key: bool = False  # the key, written to the same precision, reads the same
    diagnosis: str = ""

    def __str__(self) -> str:
        numbers = " ".join(f"{name}={float(x):g}" for name, x in self.numbers.items())
        notes = "".join(f" [{note}]" for note in (self.habit, self.diagnosis) if note)
        return (
            f"{self.asked}  {numbers}  {self.method}{notes}\n"
            f"      typed {self.typed}   key {self.key}   credit {self.credit:.3g}"
        )


Test = Callable[[Case], bool]


class Report:
    def __init__(self, show: int) -> None:
        self.show = show

    def table(self, title: str, rows: dict[str, list[Case]], columns: dict[str, Test]) -> None:
        print(f"\n{title}\n  {'':24}{'n':>6}" + "".join(f"  {name:>6}" for name in columns))
        for name, cases in rows.items():
            cells = (
                f"  {100 * fmean(map(test, cases)):{max(6, len(heading))}.1f}"
                for heading, test in columns.items()
            )
            print(f"  {name:24}{len(cases):6}" + "".join(cells) if cases else f"  {name}: none")

    def samples(self, title: str, cases: Sequence[Case], failed: Test) -> None:
        if not self.show or not (failures := [case for case in cases if failed(case)]):
            return
        tried = Counter(case.method for case in cases)
        common = Counter(case.method for case in failures).most_common(8)
        print(f"\n  {title}: {len(failures)}. Most often:")
        print("    " + "; ".join(f"{method} {n}/{tried[method]}" for method, n in common))
        for case in Random(0).sample(failures, min(self.show, len(failures))):
            print(f"    {case}")


def scaled(n: int, size: float) -> int:
    return max(1, round(n * size))


def variants(size: float) -> int:
    return min(max(scaled(VARIANTS, size), 8), 500)


def grouped(cases: Iterable[Case], by: Callable[[Case], str]) -> dict[str, list[Case]]:
    groups = defaultdict(list)
    for case in cases:
        groups[by(case)].append(case)
    return groups


def by_kind(cases: list[Case]) -> dict[str, list[Case]]:
    return grouped(cases, lambda case: case.kind) | {"ALL": cases}


def rare(cases: list[Case]) -> dict[str, list[Case]]:
    """The hardest numbers to mark, which a draw could flatter itself by passing over."""
    low = [case for case in cases if case.numbers.get("b", 1) <= Fraction(1, 100)]
    return {"  priors up to 1%": low}


def by_fame(cases: list[Case]) -> dict[str, list[Case]]:
    return {
        "  well-known methods": [case for case in cases if case.method in WELL_KNOWN],
        "  other methods": [case for case in cases if case.method not in WELL_KNOWN],
    }


def answer(
    problem: Problem, v: Numbers, method: str, x: Fraction, random: Random, steps: str = ""
) -> Case:
    precision = replace(random.choice(PRECISIONS), cut=random.random() < CUT_OFF)
    typed, key = precision.text(x, least_digits=2), problem.key(v)
    return Case(
        problem.kind,
        problem.query,
        v,
        method,
        (f"steps to {steps}; " if steps else "") + f"answer to {precision}",
        typed,
        f"{float(key):.6g}",
        error=float(abs(Fraction(typed) - key) / key),
        same_as_key=typed == precision.text(key, least_digits=2),
    )


def honest(problem: Problem, v: Numbers, random: Random) -> Case:
    while True:
        steps = random.choice(PRECISIONS)
        method, x = random.choice(list(problem.right(v, steps).items()))
        if x < 1 or not problem.is_probability:  # or else they redo it with more care
            return answer(problem, v, method, x, random, str(steps))


def mistaken(problem: Problem, v: Numbers, random: Random) -> Case:
    method, x = random.choice(list(problem.wrong_answers(v).items()))
    return answer(problem, v, method, x, random)


def marking(
    paper: Paper, bank: list[Problem], seen: dict[str, dict[str, Numbers]], seed: int, out: Report
) -> None:
    def sitting(student: Callable[[Problem, Numbers, Random], Case]) -> list[Case]:
        random = Random(seed)
        work = {
            who: {p.question.id: student(p, numbers[p.question.id], random) for p in bank}
            for who, numbers in seen.items()
        }
        scripts = {who: {id: [case.typed] for id, case in w.items()} for who, w in work.items()}
        credits = paper.credits(student.__name__, scripts)
        return [
            replace(case, credit=credits[who][id][0])
            for who, cases in work.items()
            for id, case in cases.items()
        ]

    cases = sitting(honest)
    steps = grouped(cases, lambda case: "  " + case.habit.split(";")[0])
    out.table(
        "Right methods",
        by_kind(cases) | rare(cases) | dict(sorted(steps.items())),
        {
            "marked wrong": lambda case: case.credit == 0,
            "short of full": lambda case: case.credit < 1,
            "wrong at 1%": lambda case: case.error > 0.01,
            "wrong at 5%": lambda case: case.error > 0.05,
        },
    )
    out.samples("Marked wrong", cases, lambda case: case.credit == 0)
    out.samples("Given part marks", cases, lambda case: 0 < case.credit < 1)

    cases = sitting(mistaken)
    out.table(
        "Wrong methods (no marker can catch one that reads as the key)",
        by_kind(cases) | rare(cases) | by_fame(cases),
        {
            "full marks": lambda case: case.credit == 1,
            "anything": lambda case: case.credit > 0,
            "pass at 1%": lambda case: case.error <= 0.01,
            "pass at 5%": lambda case: case.error <= 0.05,
            "reads as key": lambda case: case.same_as_key,
        },
    )
    out.samples("Given full marks", cases, lambda case: case.credit == 1 and not case.same_as_key)
    out.samples("Given part marks", cases, lambda case: 0 < case.credit < 1)


def arbitrary(problem: Problem, v: Numbers, random: Random) -> list[Case]:
    """Guesses between 0 and 1, or up to the next power of ten where the key may exceed 1."""
    key = problem.key(v)
    decade = Fraction(10) ** (floor(log10(key)) + 1)
    top = 1 if problem.is_probability else max(decade, 1)
    guesses = {
        "2 digits": [top * Fraction(n, 100) for n in random.sample(range(1, 100), 10)],
        "3 digits": [top * Fraction(n, 1000) for n in random.sample(range(1, 1000), 10)],
        "round": [top * Fraction(n, 20) for n in random.sample(range(1, 20), 6)],
        "key's decade": [decade * Fraction(n, 100) for n in random.sample(range(10, 100), 6)],
    }
    return [
        Case(problem.kind, problem.query, v, sort, "", c.typed([[[x]]])[0], f"{float(key):.6g}")
        for sort, numbers in guesses.items()
        for x in numbers
    ]


def diagnoses(
    folder: Path, dealt: list[tuple[Problem, list[Numbers]]], count: int, seed: int, out: Report
) -> None:
    random = Random(seed)
    methods: list[Case] = []
    guesses: list[Case] = []
    for problem, drawn in dealt:
        for v in drawn[:count]:
            wrong = [answer(problem, v, *pair, random) for pair in problem.wrong_answers(v).items()]
            cases = wrong + arbitrary(problem, v, random)
            said = marks(folder, problem.question, v, [case.typed for case in cases])
            cases = [
                replace(
                    case,
                    credit={"correct": 1, "close": 0.5}.get(mark["verdict"], 0),
                    diagnosis=", ".join(mark["mistakes"]),
                )
                for case, mark in zip(cases, said, strict=True)
            ]
            methods += [case for case in cases[: len(wrong)] if case.credit < 1]
            guesses += [case for case in cases[len(wrong) :] if case.credit < 1]

    out.table(
        "Diagnoses of wrong methods that are not marked correct",
        by_kind(methods) | by_fame(methods),
        {
            "diagnosed": lambda case: bool(case.diagnosis),
            "several at once": lambda case: "," in case.diagnosis,
        },
    )
    known = [case for case in methods if case.method in WELL_KNOWN and case.diagnosis]
    # Not all are faults: `prior` for `prior-predictive` may be the better name.
    out.samples("Under another id", known, lambda case: case.diagnosis != case.method)
    out.samples("No diagnosis", methods, lambda case: not case.diagnosis)
    sorts = list(grouped(guesses, lambda case: case.method))
    print("\nDiagnoses of arbitrary numbers (the key's decade: 2 digits, of the key's magnitude)")
    print(f"  {'':24}{'n':>6}" + "".join(f"{sort:>14}" for sort in sorts))
    for kind, cases in by_kind(guesses).items():
        groups = grouped(cases, lambda case: case.method)
        rates = (100 * fmean(bool(case.diagnosis) for case in groups[sort]) for sort in sorts)
        print(f"  {kind:24}{len(cases):6}" + "".join(f"{rate:14.1f}" for rate in rates))
    out.samples("Diagnosed", guesses, lambda case: bool(case.diagnosis))


def follow_through(folder: Path, size: float, seed: int, out: Report) -> None:
    random = Random(seed)
    chains = c.chains(random)
    paper = Paper(folder / "chains", [chain.question for chain in chains], variants(size), seed)
    workers = ["rounded steps", "named slip", "unnamed slip"]
    cheats = ["constants", "flat and consistent", "invented", "another variant", "no shared number"]
    count = scaled(WORKERS, size)
    everyone = workers * count + cheats * scaled(CHEATS, size)
    sorts = {f"c{n + 1}": sort for n, sort in enumerate(everyone)}
    seen = {who: paper.read(who) for who in sorts}
    careful = c.rounding(c.CAREFUL)

    def attempt(who: str, chain: c.Chain) -> tuple[str, list[c.Part], float]:
        """The method, the answers, and the points that it would be fair to lose."""
        id, sort = chain.question.id, sorts[who]
        v = seen[who][id]
        if sort == "rounded steps":
            for precision in [*random.sample(PRECISIONS, 4), Precision(8, "digits")]:
                if c.possible(chain, parts := chain.worked(v, c.rounding(precision))):
                    break
            return f"steps to {precision}", parts, 0
        if sort.endswith("slip"):
            method, at, parts = c.slipped(chain, v, sort == "named slip", random)
            return method, parts, 1 / sum(map(len, parts[at]))
        if sort == "constants":
            x = Random(who).choice(["0.5", "0.5", "0.1", "0.25", "0.9"])
            return f"always {x}", c.constant(chain, v, Fraction(x)), 0
        if sort in ("flat and consistent", "invented"):
            return sort, c.invented(chain, v, random, flat=sort != "invented"), 0
        others = [numbers[id] for numbers in seen.values() if numbers[id] != v]
        random.shuffle(others)
        if sort == "no shared number":  # or as few as the paper allows
            others.sort(key=lambda other: sum(other[name] == x for name, x in v.items()))
        return sort, chain.worked(others[0], careful), 0

    work = {who: [attempt(who, chain) for chain in chains] for who in sorts}
    scripts: dict[str, Script] = {
        who: {ch.question.id: c.typed(w[1]) for ch, w in zip(chains, work[who], strict=True)}
        for who in sorts
    }
    credits = paper.credits("all", scripts)
    cases: dict[str, list[Case]] = defaultdict(list)
    quiz: dict[str, list[float]] = defaultdict(list)
    for who, sort in sorts.items():
        quiz[sort].append(fmean(x for parts in credits[who].values() for x in parts))
        for chain, (method, _, fair) in zip(chains, work[who], strict=True):
            id = chain.question.id
            v, earned = seen[who][id], credits[who][id]
            key = " | ".join(c.typed(chain.worked(v, careful)))
            habit = "parts earn " + " ".join(f"{x:.2g}" for x in earned)
            case = Case(id, id, v, method, habit, " | ".join(scripts[who][id]), key, fmean(earned))
            cases[sort].append(replace(case, overcharge=len(earned) - sum(earned) - fair))

    def overcharged(case: Case) -> bool:
        return case.overcharge > ROUNDING

    def row(name: str, cells: Iterable[float]) -> None:
        print(f"  {name:24}" + "".join(f"{100 * x:14.1f}" for x in cells))

    def heading(title: str, *last: str) -> None:
        names = [chain.question.id for chain in chains] + list(last)
        print(f"\n{title}\n  {'':24}" + "".join(f"{name:>14}" for name in names))

    heading(f"Several parts: lose nothing, or only the slip's step (n = {count} a cell)", "ALL")
    for sort in workers:
        groups = by_kind(cases[sort]).values()
        row(sort, (1 - fmean(map(overcharged, group)) for group in groups))
    for sort in workers:
        out.samples(f"Lost more, {sort}", cases[sort], overcharged)

    heading("Several parts: mean share earned without doing the work", "QUIZ", "worst quiz")
    for sort in cheats:
        groups = grouped(cases[sort], lambda case: case.kind).values()
        means = [fmean(case.credit for case in group) for group in groups]
        row(sort, [*means, fmean(quiz[sort]), max(quiz[sort])])
    for sort in cheats:
        out.samples(f"Earned over a seventh, {sort}", cases[sort], lambda case: case.credit > 1 / 7)
    print(f"  `quiz` refused {paper.refused} answers, which score 0.")


def variants_dealt(problem: Problem, seen: dict[str, dict[str, Numbers]]) -> list[Numbers]:
    drawn = (numbers[problem.question.id] for numbers in seen.values())
    return list({tuple(v.values()): v for v in drawn}.values())


def single_parts(folder: Path, options: argparse.Namespace, out: Report) -> None:
    bank = [
        replace(problem, question=replace(problem.question, id=f"q{n}"))
        for n, problem in enumerate(problems(Random(options.seed)), 1)
    ]
    paper = Paper(
        folder / "single",
        [problem.question for problem in bank],
        variants(options.size),
        options.seed,
    )
    students = [f"s{n + 1}" for n in range(scaled(STUDENTS, options.size))]
    seen = {who: paper.read(who) for who in students}
    dealt = [(problem, variants_dealt(problem, seen)) for problem in bank]
    # A paper can look fair by never dealing the numbers that are hard to mark.
    met = [
        any(v[name] == Fraction(option) for v in drawn)
        for problem, drawn in dealt
        for name, written in problem.question.values.items()
        for option in written
    ]
    print(
        f"{len(bank)} questions of one part, in {sum(len(v) for _, v in dealt)} variants. "
        f"Of the author's {len(met)} values, {met.count(False)} reached no student."
    )
    if options.only in (None, "marks"):
        marking(paper, bank, seen, options.seed, out)
        print(f"  `quiz` refused {paper.refused} answers, which score 0.")
    if options.only in (None, "diagnoses"):
        count = scaled(DIAGNOSED_VARIANTS, options.size)
        diagnoses(folder, dealt, count, options.seed, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=float, default=1, help="scales the class")
    parser.add_argument("--seed", type=int, default=1, help="picks the bank and the class")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="cases of each failure")
    parser.add_argument("--only", choices=["marks", "diagnoses", "chains"], help="one section")
    options = parser.parse_args()
    out, start = Report(options.show), time.perf_counter()
    print(f"{Path(tutor.__file__).parent}, seed {options.seed}, size {options.size:g}")
    memory = Path("/dev/shm")  # `quiz` flushes every answer to disk, which is a third of its time
    with tempfile.TemporaryDirectory(dir=memory if memory.is_dir() else None) as name:
        os.environ["BAYES_TUTOR_HOME"] = str(Path(name) / "home")
        if options.only != "chains":
            single_parts(Path(name), options, out)
        if options.only in (None, "chains"):
            follow_through(Path(name), options.size, options.seed, out)
    print(f"\n{time.perf_counter() - start:.0f} s, of which {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
