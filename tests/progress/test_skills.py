"""Adapting by skill: what is passed over, reviewed, worked as an example and guessed."""

import json
import shutil

import pytest
from learner import on_file
from support import ROOT, SAMPLE, tutor, write

from tutor.bank.load import load_bank
from tutor.bank.problems import BadFile

SUMS = """
id: sums
topics:
  small: {title: Small, lesson: Add first.}
  large: {title: Large, lesson: Then multiply.}
questions:
""" + "".join(
    f"""
  - id: {id}
    topic: {topic}
    skills: {skills}
    story: Take {{n}}.
    values: {{n: {{from: 11, to: 99}}}}
    parts: [{{ask: 'What is {sum}?', answer: {sum}}}]
"""
    for id, topic, skills, sum in [
        ("add", "small", "adding", "n + 100"),
        ("add-more", "small", "adding", "n + 200"),
        ("both", "small", "[adding, Taking Away]", "n + 500 - 100"),
        ("both-more", "small", "[adding, taking-away]", "n + 700 - 100"),
        ("warm-up", "large", "adding", "n + 900"),
        ("times", "large", "[adding, taking-away, times]", "n * 200"),
    ]
)
ALARM = """
questions:
  - id: alarm
    story: An alarm rings.
    model:
      prior: {fire: 0.1, calm: rest}
      likelihood: {rings: {fire: 0.9, calm: 0.3}}
    parts:
      - {ask: How likely is a fire?, answer: P(fire | rings), guess: Yes, skills: alarms}
      - {ask: How likely was a ring?, answer: P(rings), guess: true}
"""


@pytest.fixture
def sums(student):
    student.use(SUMS)
    return student


def solve(student):
    """And go on, with the clock."""
    id = student.solve()
    student.wait(minutes=1)
    if student.talk.pause:
        student.say("")
    return id


def test_a_parts_skills_are_its_rules_and_its_authors(tmp_path):
    file, total = write(tmp_path, ALARM), ["read-prior", "read-likelihood", "product"]
    total.append("total-probability")
    for _ in range(2):
        template = load_bank(file, tmp_path / "cache").template("alarm")
        assert template.part_skills == [[*total, "bayes", "alarms"], total]
    assert "_built" not in vars(template)  # a repeat launch builds nothing to find them


def test_what_is_known_is_passed_over_but_not_a_topics_first_question(sums):
    sums.launch()
    assert [solve(sums) for _ in range(3)] == ["add", "both", "warm-up"]
    assert "pass over 2 questions" in sums.progress()
    assert "extra practice" in sums.answer()
    assert sums.solve_all() == ["add-more", "both-more"]


@on_file
def test_a_question_tried_by_itself_does_not_cost_its_topic_the_lesson(sums):
    tutor("--bank", sums.file, "--question", "add", typed=["111"])
    assert "Add first.\n" in tutor("--bank", sums.file, typed=["next"]).output
    assert "Add first." not in tutor("--bank", sums.file, "--topic", "small").output


def test_help_keeps_a_student_on_the_skill(sums):
    sums.launch()
    sums.say("example")
    assert [solve(sums), solve(sums)] == ["add", "add-more"]


def test_progress_puts_a_miss_down_to_the_part_and_its_newest_skill(student):
    student.use(ALARM)
    student.launch()
    student.say("0.77", "1/4", "0.36")
    secure = "- Secure: finding the prior; finding a likelihood; multiplying along a path; total"
    assert "To practise: " in student.progress()
    student.launch()
    student.say("0.77", "1/4", "skip")
    assert f"{secure} probability.\n- To practise: Bayes' theorem; alarms." in student.progress()


def test_one_review_serves_for_the_questions_whose_skills_it_has(sums):
    sums.launch()
    while not sums.talk.done:
        solve(sums)
    sums.wait(days=3)
    assert "6 questions due" in sums.launch()
    assert [solve(sums) for _ in range(3)] == ["add", "both", "times"]
    assert "No reviews are due now" in sums.progress()


def test_a_shaky_skill_is_reviewed_first(sums):
    sums.launch()
    solve(sums)
    sums.wait(days=1, hours=12)
    sums.say("solution", "quit")
    sums.wait(days=5)
    assert sums.launch().startswith("Small: both\nReview: 2")


def test_a_version_1_file_counts_towards_skills(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/data/history-v1.sqlite", home / "history.sqlite")
    assert "To practise: finding the prior; odds;" in tutor("progress", "--bank", SAMPLE).output


def test_a_question_that_went_well_in_version_1_makes_its_skills_secure(tmp_path):
    history = json.loads((ROOT / "tests/data/history-v1.json").read_text())
    history["reviews"][0]["rating"] = 3  # of `screening`
    tutor("progress", "--import", write(tmp_path, json.dumps(history), "old.json"))
    output = tutor("progress", "--bank", SAMPLE).output
    assert "Secure: finding the prior; odds;" in output
    assert "To practise" not in output


def test_after_a_solution_the_same_story_comes_with_new_numbers(sums):
    sums.launch(attended=True)
    reply = sums.say("solution", "")
    assert "Small: add\nLike the one that you saw solved" in reply
    assert "Take 11." not in reply


def test_two_failures_bring_an_example_and_then_something_easier(sums):
    sums.launch(attended=True)
    solve(sums)
    sums.say("solution", "")
    reply = sums.say("solution", "")
    assert reply.index("A worked example") < reply.index("Small: add-more\nHere is an easier one")


def test_failures_count_from_one_launch_to_the_next(sums):
    sums.launch(attended=True)
    solve(sums)
    sums.say("solution", "harder")
    sums.wait(minutes=1)
    sums.say("solution", "quit")
    opening = sums.launch(attended=True)
    assert opening.index("A worked example") < opening.index("Here is an easier one")


def test_an_examples_numbers_are_not_asked_next(student):
    for seed in range(6):
        student.use(
            SUMS.replace("sums", f"sums{seed}")
            .replace("to: 99", "to: 13")
            .replace("+ 100", "* 100")
        )
        student.launch(seed, attended=True)
        worked = student.say("example").split("\n")[1]
        assert worked.startswith("Take")
        assert worked not in student.say("solution", "")


def test_a_script_is_asked_each_question_once(sums):
    sums.launch()
    asked = []
    while not sums.talk.done:
        asked.append(sums.talk.template.id)
        sums.say("solution")
    assert sorted(asked) == sorted(sums.bank.templates)


def test_easier_and_harder(sums):
    sums.launch()
    assert "nothing easier" in sums.say("easier")
    assert "Small: both\n" in sums.say("harder")
    reply = sums.say("harder")
    assert reply.index("Then multiply.") < reply.index("Large: times")
    assert "nothing harder" in sums.say("harder")
    assert "Small: both-more\nHere is an easier one" in sums.say("easier")


def test_an_example_hands_back_even_for_one_question_that_does_not_vary():
    output = tutor("--question", "monty-hall", typed=["example", "2/3"]).output
    example, back = output.split("A worked example, from another story")[1].split("Now back")
    assert "Answer:" in example
    assert "three doors" not in example
    assert "three doors" in back
    assert "Right." in back
    assert "gut feeling" not in output


def test_with_no_sibling_an_example_is_refused_at_no_cost(student):
    student.use(ALARM)
    student.launch()
    assert "no example" in student.say("example")
    assert "2 unaided" in student.say("1/4", "0.36")


def test_a_guess_is_free_and_is_set_beside_the_result(student):
    student.use(ALARM)
    assert "gut feeling" in student.launch(attended=True)
    assert "Noted" in student.say("90%")
    saved = json.loads(json.dumps(student.talk.saved()))
    student.launch(attended=True)
    student.talk.restore(saved)
    reply = student.say("0.25")
    assert reply.index("guess was 90%, and the result is 25%") < reply.index("Part 2")
    assert reply.index("Part 2") < reply.index("gut feeling")
    assert "first guess" not in student.say("skip", "0.36")
    assert "2 of 2 parts right, 2 unaided" in student.say("quit")
    assert "gut feeling" not in student.launch(attended=True)


@pytest.mark.parametrize("line", ["", "skip", "no idea", "I don't know"])
def test_declining_to_guess_costs_nothing(student, line):
    student.use(ALARM)
    student.launch(attended=True)
    assert "Now work it out" in student.say(line)
    assert "1 of 1 part right, 1 unaided" in student.say("1/4", "quit")


def test_a_pipe_is_asked_for_no_guess(tmp_path):
    output = tutor("--bank", write(tmp_path, ALARM), typed=["1/4", "0.36"]).output
    assert "2 of 2 parts right, 2 unaided" in output


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("answer: 1 + 1, guess: maybe", "true or false"),
        ("choices: [Up, Down], answer: Up, guess: true", "goes with one number"),
    ],
)
def test_a_guess_that_cannot_be_asked_is_an_error(tmp_path, part, said):
    with pytest.raises(BadFile, match=rf"bank.yaml:1:\d+: .*{said}"):
        load_bank(write(tmp_path, f"questions: [{{id: q, parts: [{{ask: Well, {part}}}]}}]"))


def test_after_a_solution_the_working_is_begun_and_then_left_to_the_student(student):
    varied = ALARM.replace("fire: 0.1", "fire: p").replace("guess: Yes", "guess: false")
    student.use(
        varied.replace(
            "    model:", "    values: {p: {from: 0.1, to: 0.3, step: 0.05}}\n    model:"
        )
    )
    student.launch(attended=True)
    student.say("solution", "skip")
    started = student.say("").partition("I'll start you off")[2]
    assert "P(fire) =" in started
    assert "P(rings) =" not in started
