"""Timing, and the inputs that several sections share."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

TUTOR = str(Path(sys.executable).with_name("bayes-tutor"))


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def side_by_side(works, rounds):
    """The median time of each. They take turns, so that a busy moment slows them all."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def run(*command, typed=""):
    """The seconds that a whole process takes."""
    options = {"input": typed.encode(), "stdout": subprocess.DEVNULL, "check": True}
    return seconds(lambda: subprocess.run(list(map(str, command)), **options))


def processor_seconds(*command):
    """What a whole process uses, however busy the machine is."""
    before = os.times()
    run(*command)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


# A child's peak counts its parent's memory at the fork, so a small process starts it.
WATCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def cost(*command):
    """The seconds and peak megabytes of a whole process, on Linux."""
    output = subprocess.check_output([sys.executable, "-c", WATCHER, *map(str, command)])
    return tuple(map(float, output.split()))


def ms(time):
    return f"{time * 1000:.3g} ms" if time < 1 else f"{time:.3g} s"


def versus(work, ours, **peers):
    others = ", ".join(f"{name} {ms(time)}" for name, time in peers.items())
    return f"{work}: {ms(ours)}; {others}; {min(peers.values()) / ours:.3g} times as fast"


QUESTION = """\
  - id: q{n}
    kind: board
    topic: topic{topic}
    story: |
      In town {n}, a condition affects {{rate:%}} of people. A test for it catches {{catches:%}} of
      the cases, and wrongly flags {{alarm:%}} of those who are well. A resident takes the test.
    values:
      rate: [{rate}, 0.{n:05}7, 0.25]
      catches: {catches}
      alarm: [{alarm}, 0.125]
    model:
      prior: {{ill: rate, well: rest}}
      likelihood:
        positive: {{ill: catches, well: alarm}}
        negative: rest
    labels:
      ill: {{who: people who are ill, is: the resident is ill}}
      positive: {{who: people who test positive, is: the test is positive, does: test positive}}
    parts:
      - ask: The test is positive. How likely is it that the resident is ill?
        answer: P(ill | positive)
      - ask: What is the Bayes factor of that result?
        answer: BF(ill | positive)
      - ask: How likely is the condition after two positive tests?
        answer: P(ill | positive, positive)
"""


def write_bank(file, size):
    """Questions of about 1 KB, each with its own numbers."""
    random = Random(size)
    questions = (
        QUESTION.format(
            n=n,
            topic=n * 8 // size,
            rate=random.randint(50, 300) / 1000,
            catches=random.randint(700, 990) / 1000,
            alarm=random.randint(10, 200) / 1000,
        )
        for n in range(size)
    )
    file.write_text("title: Benchmark\nquestions:\n" + "".join(questions), encoding="utf-8")
    return file
