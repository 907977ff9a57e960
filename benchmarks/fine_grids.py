"""The largest models that a bank may have, and a hunt for the slowest question within the limits.

python benchmarks/fine_grids.py [SEED]    # every corner and 40 mixtures, in about 15 minutes
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from corner_banks import REASONABLE, corners, mixture
from measure import TUTOR

COMMANDS = {
    "solve": ["solve", "--json"],
    "a draw": ["solve", "--json", "--seed", "1"],
    "check": ["check"],
    "mark": ["mark", "q", "0.123"],
    "practice": ["practice"],
}
TYPED = b"hint\nhint\n0.123\npicture\ntable\nsolution\nyes\nquit\n"
# A child's peak counts its parent's memory at the fork, so a small process starts it.
WATCHER = """
import os, resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, status)
"""


def costs(folder, question, commands=COMMANDS):
    """For each command in a new home: processor seconds, megabytes, and whether it was refused."""
    (bank := folder / "corner.yaml").write_text(json.dumps({"questions": [question]}))
    for name in commands:
        home = {"BAYES_TUTOR_HOME": tempfile.mkdtemp(dir=folder)}
        command = [sys.executable, "-c", WATCHER, TUTOR, *COMMANDS[name], "--bank", bank]
        output = subprocess.check_output(command, input=TYPED, env=os.environ | home)
        time, memory, status = map(float, output.split())
        yield name, time, memory, (is_refused := name == "solve" and status)
        if is_refused:
            return


def row(name, time, memory, is_refused):
    return f"{name}: {'refused in ' if is_refused else ''}{time:.1f} s and {memory:.0f} MB"


def grids(folder):
    for name, question in REASONABLE.items():
        ((_, *cost),) = costs(folder, question, ["solve"])
        yield row(name, *cost)


def worst(folder, seed=7, how_many=30, mixtures=10):
    """The three slowest for each command, among a seeded sample of the corners and mixtures."""
    random, named = Random(seed), list(corners().items())
    cases = random.sample(named, min(how_many, len(named)))
    cases += [(f"mixture {n}", mixture(random)) for n in range(mixtures)]
    found = [(*cost, case) for case, question in cases for cost in costs(folder, question)]
    for command in COMMANDS:
        runs = sorted((run[1:] for run in found if run[0] == command), reverse=True)
        quick = sum(time <= 2 and memory <= 200 for time, memory, *_ in runs)
        yield f"{command}: {quick} of {len(runs)} within 2 s and 200 MB"
        yield from ("  " + row(case, *cost) for *cost, case in runs[:3])
    yield "the most memory: " + row((most := max(found, key=lambda run: run[2]))[4], *most[1:4])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*worst(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1, 1000, 40), sep="\n")
