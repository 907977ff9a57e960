"""Launches and replies, as a pseudo-terminal sees them."""

import os
import pty
import subprocess
import sys
from contextlib import contextmanager
from itertools import product
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from history_fixture import fill_history
from measure import TUTOR, ms, write_bank

BARE = [sys.executable, "-c", "from prompt_toolkit import prompt; prompt('you › ')"]
PROMPT = "you ›"


@contextmanager
def terminal(command, **environment):
    """Gives a function that types some keys and returns when a text has appeared."""
    ours, theirs = pty.openpty()
    settings = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
    child = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings)
    os.close(theirs)
    seen = bytearray()

    def wait(text, keys=""):
        os.write(ours, keys.encode())
        while (at := seen.find(text.encode())) < 0:
            seen.extend(os.read(ours, 65536))
        del seen[: at + len(text.encode())]
        return perf_counter()

    try:
        yield wait
    finally:
        child.kill()
        child.wait()
        os.close(ours)


def _launch(command, texts, **environment):
    start = perf_counter()
    with terminal(command, **environment) as wait:
        return [wait(text) - start for text in texts]


def launch(folder):
    bank = write_bank(folder / "bank.yaml", 200)
    fill_history(folder / "old", 100_000)
    cases = {
        "200 questions": ([TUTOR, "--bank", str(bank)], "new"),
        "the course": ([TUTOR], "new"),
        "the course, after 100,000 answers": ([TUTOR], "old"),
    }
    for name, (command, home) in cases.items():
        where = {"BAYES_TUTOR_HOME": str(folder / home)}
        first, _ = _launch(command, ["\x1b[1m", PROMPT], **where)
        rounds = [
            _launch(BARE, [PROMPT]) + _launch(command, ["\x1b[1m", PROMPT], **where)
            for _ in range(21)
        ]
        bare, question, prompt = map(median, zip(*rounds, strict=True))
        yield (
            f"{name}: question {ms(question)} ({question / bare:.2f}), live prompt {ms(prompt)} "
            f"({prompt / bare:.2f}), bare prompt {ms(bare)}; first ever launch {ms(first)}"
        )


SCRIPT = [
    *("hint", "what does the prior mean here", "hint", "the prior is 0.2", "people", "tree"),
    *("0.31", "why do we divide by the total", "hint", "i think its 2/7", "why", "bars"),
    *("solution", "solution", "next"),
]


def _replies(options, home):
    with terminal([TUTOR, *options], BAYES_TUTOR_HOME=str(home)) as wait:
        wait(PROMPT)
        sleep(1)  # to read the first question
        for line in SCRIPT * 40:
            wait(line[-1], line)
            sleep(0.02)  # no one types faster than this
            start = perf_counter()
            yield wait("\r\n\r\n", "\r") - start  # a reply is written in one piece
            wait(PROMPT)


def reply(folder):
    """A history in /dev/shm leaves out the disk flush."""
    banks = {"200 questions": ["--bank", str(write_bank(folder / "bank.yaml", 200))], "course": []}
    places = {"in memory": "/dev/shm", "on disk": folder}
    for (name, options), (kept, place) in product(banks.items(), places.items()):
        with TemporaryDirectory(dir=place) as home:
            cuts = quantiles(times := list(_replies(options, home)), n=100)
        yield (
            f"{name}, history {kept}, {len(times)} replies: median {ms(cuts[49])}, "
            f"99th percentile {ms(cuts[98])}, slowest {ms(max(times))}"
        )
