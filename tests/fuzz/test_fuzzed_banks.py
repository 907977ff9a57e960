"""Any question is either refused, with the place and the mend, or can be asked and marked."""

from pathlib import Path
from random import Random

import pytest
import yaml
from fuzz.every_chat import conversation
from fuzz.generated_banks import spoilt, with_facts, with_markup, with_variables

from tutor.bank.reading.inspection import inspect
from tutor.characters import controls_spelt_out
from tutor.teaching.explaining.solutions import typed_key
from tutor.teaching.marking.answers import mark
from tutor.terminal.render import Look, render
from tutor.web.showing import Transcript


def refusal_or_use(question):
    """Its first error; or None, once it has been used."""
    text = yaml.safe_dump({"questions": [{"id": "q", **question}]}, sort_keys=False)
    _, entries, findings = inspect({Path("b.yaml"): text.encode()}, Path("b.yaml"))
    if errors := [finding for finding in findings if not finding.warning]:
        assert all(error.line > 1 for error in errors), text
        return errors[0].message
    talk = conversation(entries[0].template)
    (part,) = talk.question.parts
    assert mark(talk.question, part, typed_key(part)).verdict == "correct", text
    said = talk.start()
    for line in ("0.37", "hint", "steps", "back", "draw it", "solution"):
        said += talk.hear(line)
    shown, html = render(said, Look(width=80)), Transcript().html(said)
    assert controls_spelt_out(shown + html) == shown + html, text
    assert "<script" not in html and 'href="javascript' not in html, text
    return None


@pytest.mark.parametrize(
    ("generate", "count"), [(with_variables, 20), (with_facts, 60), (with_markup, 80)]
)
def test_a_generated_question_is_refused_or_works(generate, count):
    randoms = map(Random, range(count))
    questions = (spoilt(r, generate(r)) if r.random() < 0.15 else generate(r) for r in randoms)
    refusals = list(map(refusal_or_use, questions))
    assert 3 < refusals.count(None) < count - 3


@pytest.mark.parametrize(
    ("model", "answer", "says"),
    [
        ("variables: {x: 'Beta(1e400, 3)'}", "median(x)", "too large"),
        ("variables: {x: Bernoulli(1e400)}", "P(x)", "too large"),
        ("variables: {x: 'Beta(2, 2)', y: {from: 1, to: x}}", "sd(y)", "whole numbers"),
        ("variables: {x: 'Beta(2, 2)', y: x * x}", "density(y)", "a formula of other"),
        ("variables: {x: [0], y: x / x}", "interval(y, 90%)", "no value"),
        ("variables: {x: 'Beta(2, 2)', y: x + x}", "mean(x | y = 0.5)", None),
        ("variables: {x: [0, 1]}", "P(x < 0.5^20000)", None),
        ("variables: {x: [2]}", "sd(x)", None),
        ("events: [A], facts: [P(A) = 0.5]", "O(A + A = 1)", "never true"),
        ("events: [A, B], facts: [P(A / B > 0) = 0.5]", "P(A)", "has no value"),
    ],
)
def test_models_at_the_edge(model, answer, says):
    parts = [{"ask": "Well?", "answer": answer}]
    refusal = refusal_or_use({"model": yaml.safe_load(f"{{{model}}}"), "parts": parts})
    assert says in refusal if says else refusal is None


def test_a_table_for_a_count_seen_through_noise():
    variables = {"count": "Binomial(3, 0.2)", "noise": "Normal(0, sd=3)", "seen": "noise + count"}
    question = {"model": {"variables": variables}, "data": {"D": {"seen": 2}}}
    assert refusal_or_use(question | {"parts": [{"ask": "Well?", "table": "D"}]}) is None
