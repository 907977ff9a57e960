"""A sign of life during a long job, which Ctrl-C stops without ending the conversation."""

import signal
from collections.abc import Iterator
from time import monotonic

from tutor.terminal.screen import is_capable

PAUSE = 0.25  # seconds before the first sign, and between later ones


def with_progress(total: int, plain: bool) -> Iterator[int]:
    """A screen reader would read out every change, so `plain` has one line that stays."""
    interrupts: list[object] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    is_live, due, line = is_capable() and not plain, monotonic() + PAUSE, ""
    try:
        for done in range(total):
            if interrupts:
                return
            if monotonic() > due and (is_live or not line):
                line = f"Working{f': {done / total:.0%}' if is_live else ''}. Ctrl-C stops."
                print(line, end="\r" if is_live else "\n", flush=True)
                due = monotonic() + PAUSE
            yield done
    finally:
        signal.signal(signal.SIGINT, usual)
        if line or interrupts:  # the terminal has echoed ^C
            print(f"\r{'':{len(line) + 2}}", end="\r", flush=True)
