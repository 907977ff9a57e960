"""A sign of life during a long job: one line on a terminal's standard error, gone at the end."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic

from tutor.long_jobs import ONLOOKER, LongJob, counted
from tutor.terminal.screen import is_screen, is_terminal

PAUSE = 0.1  # seconds before the first sign
PLAIN_PAUSE = 0.5  # before one that stays
BEAT = 0.2  # between later ones


def show_long_jobs(plain: bool) -> None:
    """A screen reader would read out every change, so `plain` has one line that stays."""
    if is_terminal(sys.stderr):
        ONLOOKER.set(_Sign(is_live=is_screen(sys.stderr) and not plain).during)


def until_interrupted(total: int) -> Iterator[int]:
    """A `Meter`: Ctrl-C ends the count, and not the conversation."""
    interrupts: list[object] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        for done in counted(range(total), "Working"):
            if interrupts:
                print(end="\r  \r")  # the terminal has echoed ^C
                return
            yield done
    finally:
        signal.signal(signal.SIGINT, usual)


class _Sign:
    """A thread draws it, so that it moves even while a job has no steps to count."""

    def __init__(self, is_live: bool) -> None:
        self._is_live = is_live
        self._jobs: list[LongJob] = []  # the outermost first

    @contextmanager
    def during(self, job: LongJob) -> Iterator[None]:
        if self._jobs:
            jobs = self._jobs
            jobs.append(job)
            try:
                yield
            finally:
                jobs.remove(job)
            return
        self._jobs, over = [job], Event()
        thread = Thread(target=self._draw, args=(self._jobs, over), daemon=True)
        try:
            thread.start()
            yield
        finally:
            self._jobs = []
            over.set()
            if thread.is_alive():  # Ctrl-C may have come before it started
                thread.join()

    def _draw(self, jobs: Sequence[LongJob], over: Event) -> None:
        start, width = monotonic(), 0
        with suppress(OSError):  # the terminal may have gone
            while not over.wait(BEAT if width else PAUSE if self._is_live else PLAIN_PAUSE):
                if not self._is_live:
                    print(f"{jobs[0].label}. Ctrl-C stops.", file=sys.stderr, flush=True)
                    return
                room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
                line = f"{_standing(list(jobs))} ({monotonic() - start:.0f} s). Ctrl-C stops."
                width = min(max(width, len(line)), room)
                # One write, or an echoed ^C could land past the line's end and outlast it.
                print(f"{line:{width}.{width}}\r", end="", file=sys.stderr, flush=True)
            if width:
                print(f"\r{'':{width}}", end="\r", file=sys.stderr, flush=True)


def _standing(jobs: Sequence[LongJob]) -> str:
    """The outermost count says most about how long is left."""
    for job in jobs:
        if job.total > 1:
            return f"{job.label}: {job.done:,} of {job.total:,}"
    return jobs[-1].label
