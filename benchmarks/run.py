"""Time each feature beside its peer, in one run. docs/performance.md gives the method.

python benchmarks/run.py [SECTION...]
"""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import every_reply
import fine_grids
import hard_variables
import in_browser
import in_process
import through_commands
import through_terminal
import variable_peers

import tutor

SECTIONS = {
    "engine": in_process.engine,
    "grids": fine_grids.grids,
    "networks": variable_peers.networks,
    "conjugates": variable_peers.conjugates,
    "hard-variables": hard_variables.solving,
    "hard-variables-practice": hard_variables.practising,
    "corners": fine_grids.worst,
    "marking": in_process.marking,
    "launch": through_terminal.launch,
    "reply": through_terminal.reply,
    "replies": every_reply.every_reply,
    "commands": through_commands.commands,
    "canvas": through_commands.canvas,
    "course": through_commands.course,
    "class": through_commands.class_report,
    "scaling": through_commands.scaling,
    "page": in_browser.page,
}


def main():
    compileall.compile_dir(Path(tutor.__file__).parent, quiet=1)  # as an installation does
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BAYES_TUTOR_HOME"] = str(Path(folder) / "home")
            for row in SECTIONS[name](Path(folder)):
                print(f"  {row}", flush=True)


if __name__ == "__main__":
    main()
