"""Each known mistake is made by hand, in plain fractions, and `mark` must name it."""

import json
from fractions import Fraction as F

import pytest
import yaml
from support import tutor, write

from tutor.teaching.mistakes.catalogue import IN_TABLES

SICK, HIT, ALARM = F("0.15"), F("0.7"), F("0.2")
WELL = 1 - SICK
SCREENING = {
    "prior": {"sick": "0.15", "well": "rest"},
    "likelihood": {"pos": {"sick": "0.7", "well": "0.2"}, "neg": "rest"},
}
DOORS = {"prior": ["a", "b", "c"], "likelihood": {"shown": {"a": "1/2", "b": "0", "c": "1"}}}
URNS = {
    "prior": ["first", "second"],
    "without_replacement": {"red": {"first": 4, "second": 2}, "blue": {"first": 1, "second": 3}},
}


def share(ours, theirs):
    return ours / (ours + theirs)


POSITIVE = SICK * HIT + WELL * ALARM
POSTERIOR = SICK * HIT / POSITIVE
ODDS = SICK * HIT / (WELL * ALARM)

# The mistake, the query, the value that the mistake leads to, and the model if not SCREENING.
CASES = [
    ("inverse", "P(sick | pos)", HIT),
    ("inverse", "P(pos | sick)", POSTERIOR),
    ("prior", "P(sick | pos)", SICK),
    ("prior", "O(sick | pos)", SICK / WELL),
    ("complement", "P(sick | pos)", WELL * ALARM / POSITIVE),
    ("prior-as-odds", "P(sick | pos)", SICK * HIT / (SICK * HIT + ALARM)),
    ("prior-as-odds", "O(sick | pos)", SICK * HIT / ALARM),
    ("probability-times-factor", "P(sick | pos)", SICK * HIT / ALARM),
    ("joint", "P(sick | pos)", SICK * HIT),
    ("evidence", "P(sick | pos)", POSITIVE),
    ("difference", "P(sick | pos)", HIT - ALARM),
    ("difference", "BF(sick | pos)", HIT - ALARM),
    ("base-rate-neglect", "P(sick | pos)", share(HIT, ALARM)),
    ("swapped-sensitivity", "P(sick | pos)", share(SICK * (1 - HIT), WELL * ALARM)),
    ("swapped-specificity", "P(sick | pos)", share(SICK * HIT, WELL * (1 - ALARM))),
    ("swapped-specificity", "BF(sick | pos)", HIT / (1 - ALARM)),  # sensitivity ÷ specificity
    ("swapped-sensitivity", "BF(sick | neg)", HIT / (1 - ALARM)),
    ("specificity-for-predictive-value", "P(sick | pos)", 1 - ALARM),
    ("specificity-for-predictive-value", "P(well | neg)", HIT),
    ("odds-for-probability", "P(sick | neg)", SICK * (1 - HIT) / (WELL * (1 - ALARM))),
    ("likelihood-for-joint", "P(sick and pos)", HIT),
    ("posterior-for-joint", "P(sick and pos)", POSTERIOR),
    ("probability-for-odds", "O(sick | pos)", POSTERIOR),
    ("factor-for-odds", "O(sick | pos)", HIT / ALARM),
    ("inverted-ratio", "O(sick | pos)", 1 / ODDS),
    ("inverted-ratio", "O(sick | pos)", SICK / WELL * ALARM / HIT),
    ("inverted-ratio", "O(sick | pos)", WELL / SICK * HIT / ALARM),
    ("inverted-ratio", "BF(sick | pos)", ALARM / HIT),
    ("likelihood-for-factor", "BF(sick | pos)", HIT),
    ("odds-for-factor", "BF(sick | pos)", ODDS),
    ("added-factors", "BF(sick | pos, pos)", 2 * HIT / ALARM),
    ("added-factors", "P(sick | pos, pos)", share(SICK * 2 * HIT / ALARM, WELL)),
    ("first-datum", "P(sick | pos, neg)", POSTERIOR),
    ("last-datum", "P(sick | pos, neg)", share(SICK * (1 - HIT), WELL * (1 - ALARM))),
    ("added-likelihoods", "P(pos)", HIT + ALARM),
    ("one-branch", "P(pos)", SICK * HIT),
    ("one-branch", "P(pos)", WELL * ALARM),
    ("prior-predictive", "P(pos | pos)", POSITIVE),
    ("best-hypothesis", "P(pos | pos)", ALARM),  # well is still the likelier, at 0.17 to 0.105
    ("best-hypothesis", "P(pos | pos, pos)", HIT),  # now sick is, at 0.0735 to 0.034
    ("sample-proportion", "P(pos | pos, pos, neg)", F(2, 3)),
    ("independent-draws", "P(pos, pos)", POSITIVE**2),
    ("one-order", "P(2 pos in 3)", SICK * HIT**2 * (1 - HIT) + WELL * ALARM**2 * (1 - ALARM)),
    ("even-split", "P(a | shown)", F(1, 2), DOORS),
    ("with-replacement", "P(first | red, red)", share(F(4, 5) ** 2, F(2, 5) ** 2), URNS),
]


def marked(folder, query, typed, model=SCREENING):
    bank = {"questions": [{"id": "q", "model": model, "parts": [{"ask": "?", "answer": query}]}]}
    file = write(folder, yaml.safe_dump(bank, sort_keys=False))
    return json.loads(tutor("mark", "q", "--bank", file, "--json", "--", typed).stdout)


def test_every_known_mistake_has_a_case():
    assert {case[0] for case in CASES} == set(IN_TABLES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} in {case[1]}")
def test_a_mistake_made_by_hand_is_named_and_a_value_beside_it_is_not(tmp_path, case):
    id, query, value, *model = case
    result = marked(tmp_path, query, value, *model)
    assert result["verdict"] == "wrong" and id in result["mistakes"]
    beside = marked(tmp_path, query, value * F(1000, 1009), *model)
    assert beside["verdict"] == "wrong" and id not in beside["mistakes"]


@pytest.mark.parametrize("typed", ["0.10", "0.11", "11%"])
def test_a_mistake_rounded_to_two_digits_is_named_however_far_that_moves_it(tmp_path, typed):
    """The joint probability is 0.105, so each of these is 4.8% away."""
    assert marked(tmp_path, "P(sick | pos)", typed)["mistakes"] == ["joint"]


def test_a_mistake_is_not_rounded_to_one_digit(tmp_path):
    """The total is 0.275."""
    assert marked(tmp_path, "P(sick | pos)", "0.28")["mistakes"] == ["evidence"]
    assert "evidence" not in marked(tmp_path, "P(sick | pos)", "0.3")["mistakes"]


def test_a_mistake_is_not_rounded_to_certainty(tmp_path):
    model = SCREENING | {"likelihood": {"pos": {"sick": "0.998", "well": "0.2"}}}
    assert marked(tmp_path, "P(sick | pos)", "0.998", model)["mistakes"] == ["inverse"]
    for typed in ("1", "1.0", "100%"):
        result = marked(tmp_path, "P(sick | pos)", typed, model)
        assert (result["verdict"], result["mistakes"]) == ("wrong", [])
