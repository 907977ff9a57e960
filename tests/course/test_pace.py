"""How the course adapts to simulated learners."""

import re
from fractions import Fraction
from itertools import islice, pairwise

import pytest
from learners import learner, sitting

from tutor.bank.load import load_bank
from tutor.sessions.practice.examples import worked_example
from tutor.terminal.render import Look, render

COURSE = load_bank()


@pytest.mark.parametrize("attended", [True, False])
def test_a_learner_who_is_always_right_moves_on_and_misses_no_skill(attended):
    asked = [item.template for item in sitting(COURSE, lambda _: True, attended)]
    assert "bayes-theorem" in [template.topic for template in asked[:6]]
    assert len(asked) < len(COURSE.templates) / 2
    assert {s for t in asked for s in t.skills} == {s for t in COURSE.select() for s in t.skills}


@pytest.mark.parametrize(("at_first", "seed"), [(1, 0), (0.7, 1), (0.3, 2)])
def test_every_lesson_comes_in_order_and_before_its_questions(at_first, seed):
    taught = []
    for item in sitting(COURSE, learner(at_first, seed)):
        taught += [t.id for t in COURSE.topics.values() if t.lesson in item.opening]
        assert item.template.topic in taught
    assert taught == list(COURSE.topics)


@pytest.mark.parametrize("seed", range(3))
def test_two_failures_bring_an_example_and_never_a_new_idea(seed):
    run = list(islice(sitting(COURSE, learner(0.2, seed)), 40))
    after = [n for n, (a, b) in enumerate(pairwise(run[:-1]), 2) if not (a.right or b.right)]
    assert len(after) > 3
    for n in after:
        met = {skill for item in run[:n] for skill in item.template.skills}
        assert "A worked example" in run[n].opening
        assert met.issuperset(run[n].template.skills)


def test_a_learner_who_cannot_do_bayes_goes_back_to_its_total_and_never_on():
    run = list(islice(sitting(COURSE, lambda t: "bayes" not in t.skills), 20))
    ids = [item.template.id for item in run]
    assert ids[5:8] == ["suppliers", "suppliers", "meadow-seed"]
    assert {item.template.topic for item in run} == set(list(COURSE.topics)[:4])


def test_a_warm_up_waits_after_a_good_start_and_not_after_a_miss():
    strong = [item.template.topic for item in sitting(COURSE, lambda _: True)]
    assert strong[:2] == ["events", "conditional"]
    assert strong[-1] == "events"
    answers = iter([False])
    shaky = islice(sitting(COURSE, lambda _: next(answers, True)), 4)
    assert [item.template.topic for item in shaky] == ["events"] * 4


def test_every_part_has_a_skill():
    assert [t.id for t in COURSE.select() if not all(t.part_skills)] == []


@pytest.mark.parametrize("template", COURSE.select(), ids=lambda template: template.id)
def test_an_example_prints_no_number_that_is_all_but_a_key(template):
    question = template.as_written
    shown = render(worked_example(COURSE, template, 0, question).messages, Look())
    assert "A worked example" in shown
    for number in set(re.findall(r"\d*\.?\d+(?:/\d+|%)?", shown.replace(",", ""))):
        for part in question.parts:
            if part.prompt.kind == "number":
                x = Fraction(number.rstrip("%")) / (100 if "%" in number else 1)
                key = part.key.value
                assert abs(x - key) > min(key, abs(1 - key)) / 50
