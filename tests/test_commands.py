"""The command line, in this process and through real pipes."""

import json
import os
import subprocess
import sys

import pytest
from support import SAMPLE, tutor, write

from tutor import __version__
from tutor.cli.main import COMMANDS


def lines_of(*args):
    return [json.loads(line) for line in tutor(*args).stdout.splitlines()]


def test_solve_as_json():
    screening, coins, *_ = lines_of("solve", "--bank", SAMPLE, "--json")
    assert screening["story"].startswith("A disease affects 0.5% of people. A test misses 2% of")
    assert screening["parts"][3] == {
        "ask": "And the probability?",
        "exact": "98/1093",
        "value": 98 / 1093,
    }
    assert [part["correct"] for part in coins["parts"][2:]] == [["0.5"], ["No"]]


def test_a_key_past_a_thousand_digits_has_a_value_but_no_exact_text(tmp_path):
    text = SAMPLE.read_text(encoding="utf-8").replace(
        "heads: 1, tails: 4", "heads: 5500, tails: 4500"
    )
    file = write(tmp_path, text)
    part = lines_of("solve", "three-coins", "--bank", file, "--json")[0]["parts"][0]
    assert (part["exact"], round(part["value"], 3)) == (None, 0.799)
    assert "Answer: 0.7986" in tutor("solve", "three-coins", "--bank", file).output


def test_solve_previews_the_key_the_mistakes_and_the_variants():
    output = tutor("solve", "screening", "--bank", SAMPLE).output
    for expected in ("Answer: 98/1093", "inverse", "12 combinations", "prevalence: 0.005 to 0.1"):
        assert expected in output


def test_mark_as_json():
    marks = lines_of(
        "mark", "screening", "--bank", SAMPLE, "--part", 4, "--json", "--", "9%", "0.98", "-0.2"
    )
    assert [(m["typed"], m["verdict"], m["read"], m["mistakes"]) for m in marks] == [
        ("9%", "correct", "9/100", []),
        ("0.98", "wrong", "49/50", ["inverse"]),
        ("-0.2", "unreadable", None, []),
    ]


def test_solve_mark_and_practice_agree_on_a_seed():
    seeded = ["--bank", SAMPLE, "--seed", 2]
    (solved,) = lines_of("solve", "screening", *seeded, "--json")
    key = solved["parts"][0]["exact"]
    assert key != "1/199"
    assert lines_of("mark", "screening", *seeded, "--json", key)[0]["verdict"] == "correct"
    assert solved["story"] in tutor("practice", "--question", "screening", *seeded).output


def test_list_and_lesson():
    assert "marfan" in tutor("list", "--bank", SAMPLE, "--topic", "odds").output
    assert "suppliers" not in tutor("--bank", SAMPLE, "list", "--topic", "odds").output
    assert "Bayes factor" in tutor("lesson", "odds").output


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["--version"], 0, f"bayes-tutor {__version__}"),
        (["--help"], 0, "Examples"),
        (["solve", "screning", "--bank", SAMPLE], 1, "did you mean 'screening'"),
        (["list", "--topic", "ods", "--bank", SAMPLE], 1, "did you mean 'odds'"),
        (["list", "--bank", "nowhere.yaml"], 1, "nowhere.yaml: cannot be read"),
        (["mark", "die-odds", "--part", 2, "--bank", SAMPLE, "1"], 1, "no part 2"),
        (["explore", "die-odds", "--bank", SAMPLE], 1, "no model"),
        (["mark", "screening"], 2, "Missing argument"),
        (["practise"], 2, "did you mean 'practice'"),
    ],
)
def test_exit_status_and_message(args, status, says):
    result = tutor(*args)
    assert (result.exit_code, says in result.output) == (status, True), result.output


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(command):
    assert f"bayes-tutor {command}" in tutor(command, "--help").output


def process(*args, typed=b"", **environment):
    command = [sys.executable, "-m", "tutor", *map(str, args)]
    return subprocess.run(
        command, input=typed, capture_output=True, env=os.environ | environment, check=False
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_a_pipe_in_any_encoding_with_crlf_stray_bytes_and_no_last_newline(encoding):
    typed = b"hint\r\n\xff\xfe\r\nsolution\r\n19.6"
    result = process(
        "--bank", SAMPLE, "--question", "screening", typed=typed, PYTHONIOENCODING=encoding
    )
    output = result.stdout.decode(encoding)
    assert (result.returncode, result.stderr) == (0, b"")
    assert ("1/199 ≈ 0.005025" if encoding == "utf-8" else "1/199 ~ 0.005025") in output
    assert "1 of 2 parts right" in output
    assert "\x1b" not in output


def test_a_closed_output_pipe_ends_quietly():
    command = [sys.executable, "-m", "tutor", "solve", "--json", "--bank", SAMPLE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
