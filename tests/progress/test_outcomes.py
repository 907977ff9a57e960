"""The record of how each part ended."""

import pytest

from tutor.progress.records import PartOutcome


def outcomes(student):
    return sorted(student.store.rows(PartOutcome), key=lambda outcome: outcome.part)


def told(student):
    return [(o.ending, o.wrong, o.hints) for o in outcomes(student)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["0.27", "1/3"], [("correct", 0, 0), ("correct", 0, 0)]),
        (["hint", "0.5", "0.50", "what?", "tree", "0.27"], [("correct", 1, 2)]),
        (["0.5", "skip", "0.18"], [("skipped", 1, 0), ("follow-through", 0, 0)]),
        (["0.5", "0.6", "solution"], [("shown", 2, 0)]),
        (["0.5", "0.6", "0.7"], [("out-of-attempts", 3, 0)]),
        (["hint", "next"], [("skipped", 0, 1)]),
        (["0.5", "another"], [("skipped", 1, 0)]),
        (["0.5", "quit"], []),
    ],
)
def test_each_part_of_practice_ends_once(student, lines, expected):
    student.launch()
    student.say(*lines)
    assert told(student) == expected


def test_going_over_a_finished_question_adds_nothing(student):
    student.launch()
    student.talk.pause = True
    student.say("0.27", "0.9", "1/3", "solution", "tree", "why", "next")
    assert told(student) == [("correct", 0, 0), ("correct", 1, 0)]
    last = outcomes(student)[-1]
    assert (last.mode, last.question, last.mistakes) == ("practice", "clinic", ("inverse",))


@pytest.mark.parametrize("resumed", [False, True])
def test_the_first_step_to_fail_is_kept(student, resumed):
    student.launch()
    assert "Step 3 of" in student.say("steps", "0.1", "0.9")  # the two priors
    assert "the step that is off" in student.say("0.77")  # P(positive | sick) is 0.9
    if resumed:
        student.launch()
    assert "the step that is off" in student.say("steps", "0.77")
    student.say("0.27", "1/3")
    found = [(o.failed_step, o.failed_rule, o.hints) for o in outcomes(student)]
    assert found == [(3, "read-likelihood", 2), (0, "", 0)]


@pytest.mark.parametrize(
    ("lines", "ending", "wrong", "mistakes"),
    [
        (["0.0876"], "correct", 0, ()),
        (["0.091", "0.0876"], "correct", 0, ()),
        (["0.95"], "out-of-attempts", 1, ("inverse",)),
        (["skip"], "shown", 0, ()),
    ],
)
def test_a_drill_records_its_items(student, lines, ending, wrong, mistakes):
    student.drill(1, only="alarm", patient=True)
    student.say(*lines)
    found = [(o.mode, o.ending, o.wrong, o.mistakes) for o in outcomes(student)]
    assert found == [("drill", ending, wrong, mistakes)]
