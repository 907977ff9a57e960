"""Bad banks get file, line, cause and mend; files as people save them just work."""

import json
import re

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import ROOT, SAMPLE, examples, tutor, write

from tutor.bank.reading.yaml_parser import YamlParser

GOOD = """\
title: Urns
questions:
  - id: urn
    story: A share {share:%} of urns are red.
    values:
      share: [0.2, 0.3]
    model:
      prior: {red: share, blue: rest}
      likelihood:
        hit: {red: 0.9, blue: 0.3}
        miss: rest
    parts:
      - ask: Is it red?
        answer: P(red | hit)
      - ask: Which?
        choices: [Yes, No]
        answer: No
"""


def check(tmp_path, *edits):
    text = GOOD
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return tutor("check", "--bank", write(tmp_path, text))


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("{red: share, blue: rest}", "{red: 0.33, blue: 0.66}", 8, "add up to 0.99.*1/3"),
        ("red: 0.9", "red: 7", 10, "at most 1; did you mean 7%"),
        ("red: 0.9, blue: 0.3", "red: 0.9", 10, "no cell for 'blue'"),
        ("red: 0.9", "rde: 0.9", 10, "did you mean 'red'"),
        ("red: 0.9", "red: 0,9", 10, "comma"),
        ("red: 0.9", "red: rest", 10, "whole outcome"),
        ("miss: rest", "miss: {red: 0.2, blue: 0.7}", 9, "add up to 1.1"),
        ("likelihood:", "liklihood:", 9, "did you mean 'likelihood'"),
        ("red: share", "red: shar", 8, "did you mean 'share'"),
        ("{share:%}", "{shares:%}", 4, "did you mean 'share'"),
        ("{share:%}", "{share/3:.1%}", 4, "rounded"),
        ("{share:%}", "{share:%} of {1, 2}", 4, "double it"),
        ("P(red | hit)", "P(red | hti)", 14, "did you mean 'hit'"),
        ("P(red | hit)", "P(red | hit", 14, "never closed"),
        ("      prior: {red: share, blue: rest}\n", "", 13, "needs a prior"),
        ("P(red | hit)", "P(red | hit)\n        expect: 0.9", 15, "the model gives 3/7"),
        ("P(red | hit)", "P(red | hit)\n        answer: P(red)", 15, "repeated"),
        ("P(red | hit)", "P(red | hit)\n        tolerance: {relative: 5}", 15, "5%"),
        ("P(red | hit)", "1e-9999 * 1e-9999", 13, "key as shown"),
        ("answer: No", "answer: Nope", 17, "did you mean 'No'"),
        ("\n        answer: No", "", 16, "no choice is right"),
        ("[Yes, No]\n        answer: No", "[0.1, 0.3]\n        answer: P(red)", 17, "tie"),
        ("[0.2, 0.3]", "[0.2, 0.3, 1.3]", 8, "when share = 1.3"),
        ("[0.2, 0.3]", "1 - share", 6, "no value|itself"),
        ("[0.2, 0.3]", "{from: 0.2, to: 0.4}", 6, "add a `step`"),
        ("    model:", "    require: share > 0.25\n    model:", 7, "as written"),
        ("id: urn", "id: urn\n    kind: bord", 4, "did you mean 'board'"),
        ("  - id: urn\n    story", "  - story", 3, "`id` is missing"),
        ("Is it red?", "Urn #2 is red", 13, "comment"),
        ("Is it red?", "What is the # of reds?", 13, "comment"),
        ("Is it red?", "Given 3 #reds, what now?", 13, "comment"),
        ("Is it red?", "#1 is red", 13, "comment"),
        ("Is it red?", "Note: it is red", 13, "quotes"),
        ("Is it red?", "{share} is the share", 13, "quotes"),
        ("Is it red?", "{share}", 13, "quotes"),
        ("Is it red?", "'Red' or blue?", 13, "quote"),
        ("Is it red?", "*Red* or blue?", 13, "quotes"),
        ("Is it red?", "!important Is it red?", 13, "tag"),
        ("Is it red?", "&c is red", 13, "anchor"),
        ("Is it red?", "Red?\n        hints:\n          - Hint: use Bayes", 15, "quotes"),
        ("[Yes, No]", "\n          - Hint: yes\n          - No", 17, "quotes"),
        ("[Yes, No]", "[1,000, No]", 16, "comma"),
        ("[0.2, 0.3]", "[0,2, 0,3]", 6, "comma"),
        (
            "ask: Is it red?\n        answer: P(red | hit)",
            "{ask: Red, answer: P(red | hit, hit)}",
            13,
            "comma",
        ),
        (
            "ask: Is it red?\n        answer: P(red | hit)",
            "{ask: Well, is it, answer: P(red)}",
            13,
            "comma",
        ),
        ("    story", "\tstory", 4, "tab"),
        ("      prior", "\xa0 \xa0 \xa0 prior", 8, "non-breaking"),
        ("Is it red?", r'"Find \theta"', 13, "single quotes"),
        ("Is it red?", "Let S = {1}.", 13, "double it"),
        ("{share:%}", "{share%}", 4, "share:%"),
        ("{share:%}", "{share:%}%", 4, "its own % sign"),
        ("{share:%}", "{share}%", 4, "hundred times"),
        ("{share:%}", "{share:odds}", 4, "not written as odds"),
        ("[0.2, 0.3]", "[1:4, 1:9]", 4, "is odds"),
        ("red: 0.9", "red: 9:10", 10, "only a prior can be odds"),
        ("red: 0.9", "red:0.9", 10, "colon and a space"),
        (
            GOOD[GOOD.index("prior") : GOOD.index("    parts")],
            "counts:\n        hit: {red: 3, blue: 4}\n        Total: {red: 5, blue: 9}\n",
            10,
            "leave the totals out",
        ),
        ("Is it red?", "Is it \x1b red?", 13, "control character"),
        ("title: Urns", "title: Urns\n---", 2, "second document"),
    ],
)
def test_a_problem_is_named_at_its_line_with_a_mend(tmp_path, old, new, line, says):
    result = check(tmp_path, old, new)
    assert result.exit_code == 1
    assert re.search(rf"bank\.yaml:{line}:\d+: (?!warning).*(?:{says})", result.output), (
        result.output
    )


def test_every_problem_is_reported_at_once(tmp_path):
    edits = [
        "red: 0.9",
        "red: 7",
        "P(red | hit)",
        "P(rde | hit)",
        "story:",
        "stroy:",
        "answer: No",
        "answer: Maybe",
    ]
    assert re.findall(r"yaml:(\d+):", check(tmp_path, *edits).output) == ["4", "10", "14", "17"]


def test_a_repeated_id_names_both_files(tmp_path):
    write(tmp_path, GOOD, "a.yaml"), write(tmp_path, GOOD, "b b.yml")
    assert re.search(
        r"b b\.yml:3:9: .*already used at .*a\.yaml line 3", tutor("check", tmp_path).output
    )


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        (["[0.2, 0.3]", "0.75"], "`inverse`"),
        (["{share:%}", "some"], "never sees 'share'"),
        (["red: share", "red: 0.2"], "no key depends on"),
        (
            ["[Yes, No]\n        answer: No", "[0.7, 0.8]\n        answer: P(red)"],
            "no choice is near",
        ),
        (["[Yes, No]", "[Yes, it is, No]"], "a comma"),
        (["[0.2, 0.3]", "0"], "prior of 'red' is zero"),
        (["[0.2, 0.3]", "[0.2, 0]", "blue: 0.3", "blue: 0"], "when share = 0: .*impossible"),
    ],
)
def test_warnings_alone_pass(tmp_path, edits, says):
    result = check(tmp_path, *edits)
    assert result.exit_code == 0
    assert re.search(f"warning: .*{says}", result.output), result.output


@pytest.mark.parametrize(
    "edits",
    [
        ["Is it red?", "Is it red?  # a comment"],
        ["Is it red?", "Is it red? # a comment"],
        ["P(red | hit)", "P(red | hit) # 3/7"],
        ["[0.2, 0.3]", "0.2 # 20 per cent"],
        ["id: urn", "id: 2026-13-01"],
        ["[0.2, 0.3]", "[0.2,0.3]"],
        ["[0.2, 0.3]", "[20%, 3e-1]", "red: 0.9", "red: 90 %"],
        ["{red: share, blue: rest}", "{red: 1:4, blue: rest}"],
        ["hit: {red: 0.9, blue: 0.3}", "hit: {<<: {red: 0.9}, blue: 0.3}"],
        ["red", "красный шар", "share", "доля"],
        ["blue", "No", "hit", "010"],
        ["blue", "type-B+", "hit", "T+"],
    ],
)
def test_what_should_just_work(tmp_path, edits):
    assert check(tmp_path, *edits).exit_code == 0
    solved = json.loads(tutor("solve", "--json", "--bank", tmp_path / "bank.yaml").output)
    assert (solved["parts"][0]["exact"], solved["parts"][1]["correct"]) == ("3/7", ["No"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    text = GOOD.replace("A share", "|\n      Zoë’s 壺 😀\n      share").replace("Which?", "Urn #2")
    file = tmp_path / "my bank.yml"
    file.write_text(text, encoding=encoding, newline=newline)
    assert re.search(r"yml:17:14: .*comment", tutor("check", file).output)
    file.write_text(text.replace("Urn #2", "'Urn #2'"), encoding=encoding, newline=newline)
    solved = json.loads(tutor("solve", "--json", "--bank", file).output)
    assert (solved["story"], solved["parts"][1]["ask"]) == (
        "Zoë’s 壺 😀 share 20% of urns are red.",
        "Urn #2",
    )


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (BOMB.encode(), "aliases repeat"),
        (b"a: " + b"[" * 5000 + b"]" * 5000, "nested"),
        (b"a: &a [*a]", "alias"),
        (b"#" * 10_000_001, "over 10 MB"),
        (GOOD.replace("Urns", "Zoë").encode("cp1252"), "UTF-8"),
        (b"", "empty"),
        (b"- 1\n- 2", "wrong shape"),
        (GOOD.replace("[0.2, 0.3]", "9^9^9").encode(), "too large"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_what_is_past_a_limit_or_not_a_bank_is_refused(tmp_path, content, says):
    (file := tmp_path / "bank.yaml").write_bytes(content)
    for command in ("check", "list"):
        result = tutor(command, "--bank", file)
        assert (result.exit_code, says in result.output) == (1, True), result.output


def test_a_banks_text_reaches_the_screen_as_text(tmp_path):
    file = write(tmp_path, GOOD.replace("Is it red?", r'"\e[2J[bold]<b>P < 0.5\x9b\u202e"'))
    for command in ("solve", "practice"):
        assert r"\x1b[2J[bold]<b>P < 0.5\x9b\u202e" in tutor(command, "--bank", file).output


FORMS = examples("docs/bank-reference.md")[0]
SCRAPS = [
    "",
    "0",
    "-1",
    "rest",
    "[]",
    "{}",
    "x",
    "1/0",
    "P(A)",
    "[a, a]",
    "{a: b}",
    "1:0",
    "not",
    "(",
    "2 heads",
    "uniform",
]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(FORMS.split("\n\n")[1:]), st.data())
def test_no_slip_in_a_bank_gives_a_traceback(tmp_path, question, data):
    start, end = data.draw(
        st.sampled_from([m.span() for m in re.finditer(r"[\w./%]+|\{.*\}", question)])
    )
    file = write(
        tmp_path,
        "questions:\n" + question[:start] + data.draw(st.sampled_from(SCRAPS)) + question[end:],
    )
    result = tutor("check", file)
    assert result.exit_code == 0 or re.search(r"bank\.yaml:\d+:\d+: ", result.output)


def test_the_built_in_bank_is_sound():
    *notes, last = tutor("check").output.splitlines()
    assert re.fullmatch(r"Checked \d+ questions: all sound\.", last)
    assert all(" can be dealt." in note for note in notes)


def test_the_schema_accepts_valid_banks_and_not_a_misspelt_key():
    validator = Draft202012Validator(json.loads(tutor("schema").output))
    files = [SAMPLE, *(ROOT / "question_bank").glob("*.yaml")]
    for text in [
        *(file.read_text(encoding="utf-8") for file in files),
        *examples("docs/bank-reference.md"),
    ]:
        validator.validate(json.loads(json.dumps(yaml.load(text, YamlParser))))
    assert not validator.is_valid(yaml.safe_load(GOOD.replace("likelihood", "liklihood")))


@pytest.mark.parametrize("kind", ["bank", "quiz"])
def test_new_writes_a_sound_file_and_never_overwrites(tmp_path, kind):
    file = tmp_path / "mine.yaml"
    assert tutor("new", kind, file).exit_code == 0
    assert "all sound" in tutor("check", file).output
    file.write_text("my work")
    assert (tutor("new", file).exit_code, file.read_text()) == (1, "my work")


def test_the_kept_copy_is_never_stale_and_harmless_when_damaged(tmp_path, home):
    def key():
        return json.loads(tutor("solve", "--json", "--bank", file).output)["parts"][0]["exact"]

    file = write(tmp_path, GOOD)
    assert [key(), key()] == ["3/7", "3/7"]
    (copy,) = (home / "cache").iterdir()
    copy.write_bytes(copy.read_bytes().replace(b"0.9", b"0.1"))
    assert key() == "3/7"
    write(tmp_path, GOOD.replace("0.9", "0.6"))
    assert key() == "1/3"
