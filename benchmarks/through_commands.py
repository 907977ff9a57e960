"""Whole commands: beside a peer, and beside themselves at ten times the size."""

import os
import shutil
import sys
from pathlib import Path
from statistics import median

from class_fixture import make_class
from cohort_fixture import make_cohort
from history_fixture import fill_history
from measure import TUTOR, cost, ms, processor_seconds, run, side_by_side, versus, write_bank
from text2qti_input import as_text2qti

READ = "import sys, yaml; yaml.safe_load(open(sys.argv[1], 'rb'))"


def _cold(*arguments):
    shutil.rmtree(os.environ["BAYES_TUTOR_HOME"], ignore_errors=True)
    return run(TUTOR, *arguments)


def commands(folder):
    bank = write_bank(folder / "bank.yaml", 2000)
    works = [
        lambda: _cold("solve", "--json", "--bank", bank),
        lambda: run(sys.executable, "-c", READ, bank),
    ]
    ours, peer = side_by_side(works, 3)
    yield versus("solve --json, 2,000 new questions", ours, safe_load=peer)

    run(TUTOR, "list")
    lines = "hint\nhint\n0.3\nsolution\n" * 100
    yield f"400 lines of practice through a pipe: {ms(run(TUTOR, typed=lines))}"
    yield f"mark, one answer: {ms(run(TUTOR, 'mark', 'screening', '1:199'))}"


EXPORTED = """\
questions:
  - id: screening
    story: A condition affects {rate:%} of people. A test flags 93% of them, and 7% of the others.
    values: {rate: {from: 0.05, to: 0.4, step: 0.0001}}
    model:
      prior: {ill: rate, well: rest}
      likelihood: {positive: {ill: 93%, well: 7%}}
    parts: [{ask: "How likely is it after a positive test?", answer: P(ill | positive)}]
"""


def canvas(folder):
    """text2qti gets the content of our own export, with the answers and solutions worked out."""
    (bank := folder / "export.yaml").write_text(EXPORTED)
    package, quiz = folder / "out.zip", folder / "quiz.txt"
    export = [TUTOR, "export", "canvas", "--bank", bank, "--variants", 2000, "--out", package]
    run(*export)
    quiz.write_text(as_text2qti(package), encoding="utf-8")
    both = export, [Path(TUTOR).with_name("text2qti"), quiz]
    rounds = [[processor_seconds(*command) for command in both] for _ in range(3)]
    ours, peer = map(median, zip(*rounds, strict=True))
    yield versus("export to Canvas, 2,000 items", ours, text2qti=peer)


def course(folder):
    yield f"check, the course: {ms(processor_seconds(TUTOR, 'check'))}"
    for target, name in [("canvas", "course.zip"), ("moodle", "course.xml")]:
        used = processor_seconds(TUTOR, "export", target, "--variants", 4, "--out", folder / name)
        yield f"export {target}, the course at 4 variants: {ms(used)}"


PARSE = """
import json, pathlib, sys
for file in pathlib.Path(sys.argv[1]).iterdir():
    json.loads(file.read_bytes())
"""


def class_report(folder):
    uploads, roster = make_cohort(folder, 300)
    size = sum(file.stat().st_size for file in uploads.iterdir()) / 10**6
    command = [TUTOR, "class", uploads, "--roster", roster, "--out", folder / "report"]
    run(*command)  # the first launch checks the bank
    works = [lambda: run(*command), lambda: run(sys.executable, "-c", PARSE, uploads)]
    ours, peer = side_by_side(works, 5)
    yield versus(f"class, 300 histories of {size:.0f} MB in all", ours, json_loads=peer)
    used = median(processor_seconds(*command) for _ in range(5))
    yield f"its processor time and peak memory: {ms(used)}, {cost(*command)[1]:.0f} MB"


def _tenfold(work, small, large):
    (time, memory), (times, memories) = small, large
    return (
        f"{work}: {ms(time)} and {memory:.0f} MB, then {ms(times)} and {memories:.0f} MB "
        f"({times / time:.1f} and {memories / memory:.1f} times)"
    )


def scaling(folder):
    checks = [
        cost(TUTOR, "check", "--bank", write_bank(folder / f"{n}.yaml", n)) for n in (200, 2000)
    ]
    yield _tenfold("check, 200 then 2,000 questions", *checks)

    grades = []
    for students in (300, 3000):
        key, uploads = make_class(folder / f"class{students}", students)
        grades.append(cost(TUTOR, "grade", key, uploads, "--out", folder / f"marks{students}"))
    yield _tenfold("grade, 300 then 3,000 hand-ins of 20 parts", *grades)

    reports = []
    for answers in (10_000, 100_000):
        os.environ["BAYES_TUTOR_HOME"] = str(folder / f"home{answers}")
        fill_history(folder / f"home{answers}", answers)
        run(TUTOR, "progress")
        reports.append(cost(TUTOR, "progress"))
    yield _tenfold("progress, 10,000 then 100,000 answers", *reports)
