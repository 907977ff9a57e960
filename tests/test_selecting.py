"""`select: all` and `shuffle: true`, wherever a part is asked."""

import csv
import json
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from support import tutor, write

from tutor.bank.load import load_bank
from tutor.bank.template import Template
from tutor.classroom.paper import read_paper
from tutor.teaching.marking.answers import mark

BANK = """
    title: Choices
    questions:
      - id: primes
        parts:
          - ask: Which are prime?
            select: all
            choices:
              - {text: seven, correct: true}
              - {text: nine, feedback: Three divides it.}
              - {text: eleven, correct: 11 > 1}
              - fifteen
      - id: mixed
        parts:
          - {ask: What is 2/7?, answer: 2/7}
          - ask: Which is a colour?
            shuffle: true
            choices: [{text: red, correct: true}, {text: loud, feedback: No.}, hot, 0.286 or so]
          - ask: Which are colours?
            select: all
            shuffle: true
            choices: [{text: blue, correct: yes}, {text: green, correct: yes}, soft, sour]
"""


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "title: Q\nbank: bank.yaml\nquestions: [primes, mixed]", "quiz.yaml")
    return write(tmp_path, BANK)


def verdict(question, typed):
    return mark(question, question.parts[-1], typed).verdict


def test_only_the_whole_selection_is_right(bank):
    question = load_bank(bank).template("primes").as_written
    every = [", ".join(some) for n in range(1, 5) for some in combinations("abcd", n)]
    assert [typed for typed in every if verdict(question, typed) != "wrong"] == ["a, c"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["a,c", "C A", "ac", "(a) and (c).", "a; c", "a & c", "a, a, c", "both a and c"],
            "correct",
        ),
        (["seven, eleven", "eleven and a", "I think a and c", "a, c?", "7 and 11"], "correct"),
        (["all", "none", "seven", "only c", "all of them"], "wrong"),
        (
            ["a or c", "a, e", "a, not c", "bad", "1, 3", "", "a, c but not b", "not b"],
            "unreadable",
        ),
    ],
)
def test_how_a_selection_may_be_typed(bank, lines, expected):
    question = load_bank(bank).template("primes").as_written
    assert {line: verdict(question, line) for line in lines} == dict.fromkeys(lines, expected)


def test_choices_that_are_letters_need_brackets():
    choices = [{"text": "B", "correct": "true"}, "A", "A and B"]
    part = {"ask": "?", "select": "all", "choices": choices}
    question = Template({"id": "q", "parts": [part]}).as_written
    lines = ["b", "A and B", "(a)", "(a), (b)"]
    assert [verdict(question, x) for x in lines] == ["unreadable", "unreadable", "correct", "wrong"]


def test_a_selection_follows_through():
    model = {"prior": ["A", "B"], "likelihood": {"x": {"A": "0.2", "B": "0.6"}}}
    conditions = ["P(A | x) > 0.5", "P(A | x) > 0.1", "P(A | x) > 0.9"]
    choices = [{"text": f"claim {i}", "correct": text} for i, text in enumerate(conditions)]
    parts = [{"ask": "?", "answer": "P(A | x)"}, {"ask": "!", "select": "all", "choices": choices}]
    question = Template({"id": "q", "model": model, "parts": parts}).as_written
    own = mark(question, question.parts[0], "0.75").own  # 1 minus the key
    marks = [mark(question, question.parts[1], x, own).verdict for x in ("b", "a, b", "a", "all")]
    assert marks == ["correct", "follow-through", "wrong", "wrong"]


def test_practice_says_the_same_of_every_miss_until_the_end(bank):
    typed = ["a", "I think a, b", "why was that wrong?", "b, a", "all"]
    replies = tutor("--bank", bank, "--question", "primes", typed=typed).output.split("\n> ")
    assert "every right choice" in replies[0]
    assert len({replies[i].split("\n")[1] for i in (1, 2, 4, 5)}) == 1
    assert "same answer as before" in replies[4]
    assert ["Three divides it." in reply for reply in replies] == [False] * 5 + [True]
    assert "Answer: (a) seven and (c) eleven" in replies[5]


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("select: all, answer: 1", "`select: all` needs `choices`"),
        ("select: all, choices: [x, y], answer: x", "remove any `answer`"),
        ("shuffle: true, answer: 1", "`shuffle` goes with choices"),
        ("shuffle: often, choices: [x, y], answer: x", "`shuffle` is true or false"),
    ],
)
def test_a_misplaced_key_is_refused(tmp_path, part, message):
    file = write(tmp_path, f"questions: [{{id: q, parts: [{{ask: a, {part}}}]}}]")
    assert message in tutor("check", file).output


def letter_of(text, output):
    return re.findall(rf"\(([a-d])\) {text}", output)[-1]


def test_a_seed_gives_practice_and_solve_one_order(bank):
    letters = set()
    for seed in range(12):
        solved = json.loads(
            tutor("solve", "mixed", "--bank", bank, "--seed", seed, "--json").output
        )
        letters.add(letter := "abcd"[solved["parts"][1]["choices"].index("red")])
        asked = tutor("--bank", bank, "--question", "mixed", "--seed", seed, typed=["2/7", letter])
        assert (letter_of("red", asked.output), asked.output.count("Right.")) == (letter, 2)
    assert len(letters) > 2


@pytest.mark.parametrize("run", range(3))
def test_a_bookmark_keeps_the_order(bank, run):
    first = tutor("--bank", bank, typed=["a, c", "2/7", "loud", "quit"]).output
    second = tutor("--bank", bank, typed=[letter_of("red", first)]).output
    choices = [re.findall(r"\([a-d]\) (red|loud|hot|0)", shown)[:4] for shown in (first, second)]
    assert (choices[0], "Right." in second) == (choices[1], True)


def test_a_drill_shuffles_and_takes_a_selection(bank):
    bank.write_text(
        BANK[: BANK.index("      - id: mixed")].replace(
            "select:", "shuffle: yes\n            select:"
        )
    )
    runs = [
        tutor("drill", "--bank", bank, "--seed", n, typed=["seven, eleven"]).output
        for n in range(8)
    ]
    assert all("Right." in output for output in runs)
    assert len({letter_of("seven", output) for output in runs}) > 1


def test_papers_deal_orders_and_grade_by_them(bank):
    tutor("assign", "quiz.yaml", "--out", "w", "--seed", 1)
    paper, orders = read_paper(Path("w/students/paper.json")), set()
    for n in range(10):
        _, one, several = paper.variant(paper.deal(f"s{n}")[1])["parts"]
        assert "0.286 or so" not in one["choices"]  # hidden, as it quotes part 1
        orders.add(tuple(one["choices"]))
        right = n < 4
        picks = [
            (one, ["red" if right else "loud"]),
            (several, ["blue", "green" if right else "sour"]),
        ]
        letters = [", ".join("abcd"[p["choices"].index(c)] for c in texts) for p, texts in picks]
        typed = ["c a" if right else "all", "2/7", *letters]
        tutor(
            "quiz",
            "w/students/paper.json",
            "--student",
            f"s{n}",
            "--out",
            f"in/{n}.json",
            typed=typed,
        )
    assert len(orders) > 3
    key = Path("w/instructor/key.yaml")
    for edited in (key.read_text(), key.read_text().replace("shuffle: true", "shuffle: false")):
        key.write_text(edited)
        assert tutor("grade", key, "in", "--out", "marks").exit_code == 0
        rows = csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines())
        scores = [[row[part] for part in ("primes.1", "mixed.2", "mixed.3")] for row in rows]
        assert scores == [["1"] * 3] * 4 + [["0"] * 3] * 6
    assert re.search(
        r"\([a-d]\) loud</td><td[^>]*>6<", Path("marks/report.html").read_text("utf-8")
    )


def test_moodle_gives_nothing_for_picking_everything(bank):
    output = tutor("export", "moodle", bank, "--out", "q.xml", "--variants", 8).output
    quiz = ElementTree.parse("q.xml")
    alone = quiz.find("question[@type='multichoice']")
    assert alone.findtext("single") == "false"
    assert [a.get("fraction") for a in alone.iter("answer")] == ["50", "-100", "50", "-100"]
    assert "Three divides it." in alone.findtext("generalfeedback/text")
    stems = [q.findtext("questiontext/text") for q in quiz.iterfind("question[@type='cloze']")]
    assert len(set(stems)) == 8
    for stem in stems:
        gap = re.search(r"MULTIRESPONSE:(.*?)\}", stem)[1]
        assert set(re.sub(r"\(.\) ", "", gap).split("~")) == {
            "=blue",
            "=green",
            "%-100%soft",
            "%-100%sour",
        }
    assert "shuffled once for each variant" in output


def test_canvas_wants_the_right_choices_and_no_others(bank):
    output = tutor("export", "canvas", bank, "--out", "q.zip").output
    package = ZipFile("q.zip")
    item = ElementTree.fromstring(package.read(package.namelist()[1])).find(".//{*}item")
    assert item.findtext(".//{*}fieldentry") == "multiple_answers_question"
    ticked = [
        [x.text for x in item.iterfind(f".//{{*}}and/{way}{{*}}varequal")]
        for way in ("", "{*}not/")
    ]
    assert ticked == [["1001", "1003"], ["1002", "1004"]]
    assert "adds a share for each right choice" in output


def test_a_worksheet_and_its_key_agree_on_each_versions_letters(bank):
    tutor("export", "worksheet", bank, "--out", "s.html", "--variants", 8)
    sheet, key = (Path(name).read_text("utf-8") for name in ("s.html", "s-key.html"))
    letters = re.findall(r"<li>\((.)\) red", sheet)
    assert (re.findall(r"<td>\((.)\) red", key), len(set(letters)) > 1) == (letters, True)
    assert sheet.count("Select every choice") == 16
