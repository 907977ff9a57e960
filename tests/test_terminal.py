"""The tutor in a real terminal, read off an emulated screen."""

import os
import signal
import sys
import time

import pytest
from support import SAMPLE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
SCREENING = ("--bank", str(SAMPLE), "--question", "screening")


class Terminal:
    def __init__(self, *args, asking=SCREENING, size=(50, 60), **environment):
        import pexpect
        import pyte

        self.pexpect, self.screen, self.raw = pexpect, pyte.Screen(*size[::-1]), ""
        self.stream = pyte.Stream(self.screen)
        settings = {
            "TERM": "xterm",
            "PYTHONIOENCODING": "utf-8",
            "NO_COLOR": "",
        }
        command = ["-m", "tutor", *asking, *args]
        self.child = pexpect.spawn(
            sys.executable,
            command,
            env=os.environ | settings | environment,
            dimensions=size,
            encoding="utf-8",
            # A suite started in the background ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, keys, until):
        self.child.send(keys)
        deadline = time.monotonic() + 30
        while until not in self.text:
            assert time.monotonic() < deadline, f"no {until!r} on the screen:\n{self.text}"
            try:
                self.raw += (chunk := self.child.read_nonblocking(10_000, timeout=0.05))
                self.stream.feed(chunk)
            except self.pexpect.TIMEOUT:
                pass
            except self.pexpect.EOF:
                deadline = 0

    def status(self):
        self.child.expect(self.pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


def test_bar_history_completion_and_control_c():
    terminal = Terminal()
    terminal.type("", "screening · part 1/5 · attempts 3/3 · score 0/0")
    terminal.type("0.3\r", "attempts 2/3")
    terminal.type("\x1b[A\r", "same answer as before")
    terminal.type("solu\t", "› solution")
    terminal.type("\x031:199\r", "part 2/5 · attempts 3/3 · score 1/1")
    terminal.type("\x03", "1 of 1 part right")
    assert "\x1b[32m" in terminal.raw
    assert "\x1b[6n" not in terminal.raw  # this terminal would never say where its cursor is
    assert terminal.status() == 0


def test_typing_ahead_no_color_and_control_d():
    terminal = Terminal(NO_COLOR="1")
    terminal.type("1:199\r19.6\r", "part 3/5")
    terminal.type("\x04", "2 of 2 parts right")
    assert {char.fg for row in terminal.screen.buffer.values() for char in row.values()} == {
        "default"
    }
    assert terminal.status() == 0


@pytest.mark.parametrize(("args", "environment"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_plain_mode_has_no_escape_codes(args, environment):
    terminal = Terminal(*args, **environment)
    terminal.type("", "\n>")
    terminal.type("tree\rquit\r", "Summary")
    assert "The branch" in terminal.text
    assert "\x1b" not in terminal.raw
    assert terminal.status() == 0


def test_a_lesson_waits_to_be_read_on_a_small_screen():
    terminal = Terminal(asking=["--topic", "estimation"], size=(24, 80))
    terminal.type("", "Press Enter for more")
    assert "Lesson: Estimating a number" in terminal.text
    terminal.type("quit\r", "Summary")
    assert terminal.status() == 0


def test_a_long_reply_to_one_question_waits_but_drops_no_line():
    terminal = Terminal(asking=["--question", "blood-test"], size=(24, 80))
    terminal.type("example\r", "Press Enter for more")
    assert "A worked example" in terminal.text
    terminal.type("0.0905\r", "part 2/2")


def test_a_long_job_shows_its_count_and_control_c_leaves_nothing(tmp_path):
    (out := tmp_path / "out").mkdir()
    terminal = Terminal(asking=["export", "canvas", "--variants", "400", "--out", f"{out}/a.zip"])
    terminal.type("", " of 400 (")
    terminal.child.sendintr()
    terminal.stream.feed(terminal.child.read())
    assert (terminal.status(), terminal.text.strip(), list(out.iterdir())) == (130, "", [])


@pytest.mark.parametrize("args", [[], ["--plain"]])
def test_progress_moves_unless_the_output_is_plain(args):
    terminal = Terminal(*args, asking=["explore", "screening", "--bank", str(SAMPLE)])
    terminal.type("simulate 1000000\r", "Working. Ctrl-C stops." if args else " of 1,000,000 (")
    terminal.type("\x03", "Stopped after")
    assert ("Ctrl-C stops" in terminal.text) == bool(args)
