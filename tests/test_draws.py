"""Which variants are dealt, and which observation a query means."""

from fractions import Fraction

import pytest
import yaml
from support import tutor, write

from tutor.authoring.variants import variants
from tutor.bank.key_entries import QuestionEntry
from tutor.bank.load import load_bank

D_DIMER = """
questions:
  - id: q
    story: The pre-test probability is {pre:%}, and a negative test has a factor of {ratio}.
    values:
      pre: [0.15, 0.005, 0.2, 0.3]
      ratio: [0.08, 0.05, 0.5]
    model:
      prior: {clot: pre, clear: rest}
      factors: {negative: ratio}
    parts:
      - {ask: How likely is a clot now?, answer: P(clot | negative)}
"""
ROLL = """
questions:
  - id: q
    story: A 4-sided or a 6-sided die is picked at random and rolled.
    model:
      hypotheses: {sides: [4, 6]}
      prior: uniform
      outcomes: {roll: {from: 1, to: 6}}
      likelihood:
        roll: 1/sides if roll <= sides else 0
    parts:
      - ask: How likely?
        answer: P(@roll = 6 | roll > 4)
"""


def test_every_value_is_dealt_and_check_says_what_is_not(tmp_path):
    bank = write(tmp_path, D_DIMER)
    dealt = [q.drawn for q in variants(load_bank(bank).select()[0], 1)]
    assert len({drawn["pre"] for drawn in dealt}) == 4
    assert len({drawn["ratio"] for drawn in dealt}) == 3
    # At 0.005 the odds always pass for the probability. At 0.15 they do so only for some factors.
    assert len(dealt) < 12
    said = tutor("check", bank).output
    assert f"q: {len(dealt)} of 12 variants can be dealt." in said
    assert "`odds-for-probability`" in said


@pytest.mark.parametrize(("word", "key"), [("same ", Fraction(1, 2)), ("next ", Fraction(1, 6))])
def test_one_roll_or_two(tmp_path, word, key):
    (template,) = load_bank(write(tmp_path, ROLL.replace("@", word))).select()
    assert template.as_written.parts[0].key.value == key


def test_a_query_that_could_mean_either_is_refused(tmp_path):
    result = tutor("check", write(tmp_path, ROLL.replace("@", "")))
    assert result.exit_code == 1
    assert "P(next roll = 6 | roll > 4)" in result.output
    assert "P(same roll = 6 | roll > 4)" in result.output


def test_a_version_1_key_keeps_the_answer_that_it_was_assigned_with():
    (spec,) = yaml.load(ROLL.replace("@", ""), yaml.BaseLoader)["questions"]
    assert QuestionEntry(spec).build({}, version=1).parts[0].key.value == Fraction(1, 6)
