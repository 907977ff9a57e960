import json
import re
from collections import Counter
from math import perm

import pytest
from classroom_support import BANK, Week
from support import ROOT, examples, tutor, write

from tutor.bank.load import load_bank
from tutor.classroom.paper import read_paper
from tutor.classroom.setting.assignment import assign
from tutor.classroom.setting.key_file import key_text, read_key
from tutor.classroom.setting.quiz_file import load_quiz

MANY = "questions:\n" + "".join(
    f"  - {{id: q{n}, topic: {topic}, values: {{x: [1, 2]}},"
    f" parts: [{{ask: 'Double {{x}}, add {n}.', answer: 2 * x + {n}}}]}}\n"
    for n, topic in enumerate("aaab")
)


def test_the_paper_holds_nothing_of_the_key(tmp_path):
    text = Week(tmp_path).paper.read_text()
    for secret in ("screening", "urns", "Secret", "Whisper", "P(", "0.27", "correct", "seed"):
        assert secret not in text


def test_another_key_gives_the_same_paper(tmp_path):
    other = BANK.replace("sick: 0.9", "sick: 0.7").replace("correct: true", "correct: false")
    other = other.replace("{text: No}", "{text: No, correct: true}")
    assert (
        Week(tmp_path / "a").paper.read_bytes()
        == Week(tmp_path / "b", bank=other).paper.read_bytes()
    )


def test_a_key_is_never_overwritten(tmp_path):
    week = Week(tmp_path)
    before = week.key.read_bytes(), week.paper.read_bytes()
    again = tutor("assign", week.quiz, "--out", tmp_path)
    assert again.exit_code == 1 and "already exists" in again.output
    assert before == (week.key.read_bytes(), week.paper.read_bytes())


@pytest.mark.parametrize(
    ("questions", "count"),
    [
        ("[q0, q3]", 4),
        ("[{pick: 2, topic: a}]", 12),
        ("[q0, {pick: 1, topic: a}]", 8),
        ("[{pick: 1, topic: a}, {pick: 1}]", 36),
    ],
)
def test_the_count_of_papers_is_the_number_that_are_dealt(tmp_path, questions, count):
    week = Week(tmp_path, questions, bank=MANY)
    assert f"{count} distinct papers" in week.assigned.output
    paper = read_paper(week.paper)
    hands = Counter(tuple(paper.deal(f"s{n}")) for n in range(1000))
    assert len(hands) == count
    assert all(len({dealt.question for dealt in hand}) == 2 for hand in hands)


@pytest.mark.parametrize("pool", ["", ", from: [POOL]"])
def test_many_picks_are_counted_or_bounded(tmp_path, pool):
    bank = "questions:\n" + "".join(
        f"  - {{id: q{n}, parts: [{{ask: 'Double {n}.', answer: 2 * {n}}}]}}\n" for n in range(40)
    )
    others = (", ".join(f"q{n}" for n in range(40) if n != i) for i in range(20))
    picks = ", ".join(f"{{pick: 1{pool.replace('POOL', ids)}}}" for ids in others)
    week = Week(tmp_path, f"[{picks}]", bank=bank)
    assert "at least 1,000,000,000,000 distinct papers" in week.assigned.output
    count, is_all = read_paper(week.paper).distinct()
    assert (count == perm(40, 20)) == is_all == (not pool)


def test_the_edition_does_not_come_from_the_seed_alone(tmp_path):
    def edition(folder, bank):
        return json.loads(Week(tmp_path / folder, "[{pick: 1}]", bank=bank).paper.read_bytes())

    ours, same = edition("a", MANY), edition("b", MANY)
    guessed = edition("c", MANY.replace("id: q", "id: r"))
    assert ours == same and ours["edition"] != guessed["edition"]


QUOTING = """
    questions:
      - id: q
        story: A fifth of mail is spam. "Prize" is in 30% of spam and 10% of other mail.
        model:
          prior: {spam: 0.2, other: rest}
          likelihood:
            prize: {spam: 30%, other: 10%}
        parts:
          - {ask: "How likely is the word?", answer: P(prize)}
          - ask: The word turns up in {P(prize):%} of mail. How likely is spam, given the word?
            answer: P(spam | prize)
          - ask: You found about 0.43. What does it mean?
            choices:
              - {text: "About {P(spam | prize):%} of mail with the word is spam", correct: true}
              - {text: Most spam has the word}
"""


def test_quoted_answers_are_hidden_and_the_paper_still_regrades(tmp_path):
    week = Week(tmp_path, "[q]", bank=QUOTING)
    assert "quoted in: q.2, q.3." in week.assigned.output
    mock = tutor("quiz", week.quiz, typed=["", "", "quit"]).output
    for text in (week.paper.read_text(encoding="utf-8"), mock):
        assert not re.search(r"14%|0\.43|42\.\d+%|43%", text) and "[the answer to part 1]" in text
    week.sit("ada", ["0.14", "3/7", "a"])
    assert week.scores() == {"ada": "3/3"} and week.graded.stderr == ""
    week.rewrite(lambda questions: questions[0]["parts"][2]["choices"].reverse())
    week.edit("answer: P(prize)", "answer: 1 - P(prize)")
    assert week.scores() == {"ada": "2/3"}


def test_an_id_ignores_case_and_spaces(tmp_path):
    paper = read_paper(Week(tmp_path, "[{pick: 3}]", bank=MANY).paper)
    assert all(paper.deal(f" AB {n}\u00a0c") == paper.deal(f"ab{n}C") for n in range(20))


@pytest.mark.parametrize(
    ("questions", "more", "message"),
    [
        ("[screenin]", "", "quiz.yaml:3:13: there is no question 'screenin'; did you mean"),
        ("[urns, urns]", "", "already in the quiz"),
        ("[{pick: 2, topic: odds}]", "", "picks 2 from 1 question"),
        ("[screening, {pick: 1, topic: odds}]", "", "picks 1 from 0 questions"),
        ("[{id: urns, points: -1}]", "", "points go from 0"),
        ("[{id: urns, point: 2}]", "", "did you mean 'points'"),
        ("[urns]", "credit: {close: 50}", "quiz.yaml:4:17: credit is a share"),
    ],
)
def test_a_faulty_quiz_is_not_set(tmp_path, questions, more, message):
    week = Week(tmp_path, questions, more=more)
    assert week.assigned.exit_code == 1 and message in week.assigned.output
    assert not week.key.exists() and not week.paper.exists()


def test_questions_are_audited(tmp_path):
    bank = BANK.replace("hints: Whisper one", "expect: 0.5")
    week = Week(tmp_path, bank=bank)
    assert week.assigned.exit_code == 1 and "bank.yaml:16:" in week.assigned.output


def test_only_built_in_questions_are_warned_of(tmp_path):
    starter = tutor(
        "assign", ROOT / "tutor/cli/starters/quiz.yaml", "--out", tmp_path / "a", "--variants", 1
    )
    assert starter.exit_code == 0 and "built-in" in starter.stderr
    example = tutor("assign", ROOT / "examples/quiz.yaml", "--out", tmp_path / "b")
    assert example.exit_code == 0 and example.stderr == ""


def test_every_built_in_question_survives_the_key_file(tmp_path):
    ids = list(load_bank().templates)
    quiz = load_quiz(write(tmp_path, f"title: All\nquestions: {json.dumps(ids)}", "quiz.yaml"))
    (file := tmp_path / "key.yaml").write_text(key_text(assign(quiz, 1, 1)), encoding="utf-8")
    key, warnings = read_key(file)
    assert [q.id for q in key.questions] == ids and not key.edited and not warnings


def test_the_quiz_in_the_docs_loads(tmp_path):
    write(tmp_path, (ROOT / "examples/bank.yaml").read_text(encoding="utf-8"))
    quiz = load_quiz(write(tmp_path, examples("docs/quizzes.md")[0], "quiz.yaml"))
    assert [len(slot.pool) for slot in quiz.slots] == [1, 1, 2]


def test_check_takes_for_a_quiz_whatever_assign_does(tmp_path):
    quiz = write(tmp_path, "title: Week 1\nquestions: [{id: screening}]\n", "quiz.yaml")
    assert tutor("assign", quiz, "--out", tmp_path, "--variants", 1).exit_code == 0
    assert tutor("check", quiz).output.endswith("Checked 1 question: all sound.\n")
