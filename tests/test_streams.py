"""Pipes, consoles and Ctrl-C, with stand-ins for what only Windows does."""

import ctypes
import os
import subprocess
import sys
from ctypes import wintypes
from types import SimpleNamespace

import pytest
from support import SAMPLE

from tutor.terminal import screen

PRACTISE = ("--bank", SAMPLE, "--question", "die-odds")


def launch(before, *args, typed=b"", **environment):
    script = f"{before}\nfrom tutor.cli.main import run\nrun()"
    command = [sys.executable, "-c", script, *map(str, args)]
    return subprocess.run(command, input=typed, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_piped_text_arrives_intact_under_a_code_page(encoding):
    result = launch("", *PRACTISE, typed="José\n1÷5\n".encode(encoding), PYTHONIOENCODING="cp1252")
    assert "> José" in result.stdout.decode("cp1252")
    assert b"1 of 1 part right" in result.stdout


def test_the_null_device_is_no_terminal():
    command = [sys.executable, "-m", "tutor", *map(str, PRACTISE)]
    null = subprocess.DEVNULL
    result = subprocess.run(command, stdin=null, stdout=null, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


CLOSED_ON_WINDOWS = """
import io, os, stat, sys
class Closed(io.FileIO):
    def write(self, data):
        if stat.S_ISFIFO(os.fstat(1).st_mode):
            raise OSError(22, "Invalid argument")
        return super().write(data)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed(1, "w", closefd=False)), "utf-8")
"""


@pytest.mark.parametrize(
    "args", [PRACTISE, ["--help"], ["list", "--bank", SAMPLE], ["solve", "--json"], ["schema"]]
)
def test_a_closed_pipe_is_quiet_on_windows_too(args):
    result = launch(CLOSED_ON_WINDOWS, *args)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize(
    "module", ["click", "tutor.terminal.render", "tutor.sessions.practice.session"]
)
def test_control_c_during_launch_is_quiet(module):
    interrupt = f"""
import sys
def interrupt(event, args):
    if event == "import" and args[0] == {module!r}:
        raise KeyboardInterrupt
sys.addaudithook(interrupt)"""
    result = launch(interrupt, *PRACTISE)
    assert result.returncode
    assert (result.stdout, result.stderr) == (b"", b"")


def test_any_other_error_is_still_reported():
    assert b"ZeroDivisionError" in launch("import tutor.cli\n1 / 0").stderr


@pytest.mark.parametrize("modern", [True, False])
def test_a_windows_console_gets_colour_only_once_it_takes_escape_codes(monkeypatch, modern):
    asked = []
    kernel = SimpleNamespace(
        GetConsoleMode=lambda console, mode: 1,
        SetConsoleMode=lambda console, mode: asked.append(mode) or modern,
    )
    windows = {
        "sys": SimpleNamespace(platform="win32", stdout=SimpleNamespace(fileno=lambda: 1)),
        "windll": SimpleNamespace(kernel32=kernel),
        "wintypes": wintypes,
        "byref": ctypes.byref,
        "get_osfhandle": int,
        "is_terminal": lambda stream: False,
        "is_capable": lambda: True,
    }
    for name, value in windows.items():
        monkeypatch.setattr(screen, name, value, raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert screen.look().colour is modern
    assert asked[0] & 4
