"""A table in a model of variables, and facts about events, from the paper to the grades."""

from classroom_support import Week
from support import ROOT

BANK = (ROOT / "tests/data/tables-and-searches.yaml").read_text(encoding="utf-8")


def test_densities_above_one_are_taken_and_a_slip_in_one_is_followed(tmp_path):
    week = Week(tmp_path, "[gauge, union]", bank=BANK)
    week.sit("ann", ["0.7 0.3; 3.521 1.295; 2.465 0.3885; 2.853; 0.864 0.136", "1.027", "0.5"])
    week.sit("bob", ["0.7 0.3; 3.521 2.59; 2.465 0.777; 3.242; 0.7603 0.2397", "1.048", "0.3"])
    scores = week.scores()
    assert scores["ann"] == "3/3"
    assert 1.5 < float(scores["bob"].removesuffix("/3")) < 2
