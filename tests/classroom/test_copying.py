"""Copying shows."""

import json
import re

import pytest
from classroom_support import TABLE, Week, attempt_of
from support import ROOT

from tutor.classroom.paper import read_paper

VARIED = "{from: 0.05, to: 0.4, step: 0.01}"
DATA = ROOT / "tests" / "data"


@pytest.mark.parametrize(
    "spelling", ["0{}", "0000{}", "{}.0", "#{}", "'{}", '="0{}"', " {}\u200b", "{}@example.edu"]
)
def test_an_id_deals_one_paper_however_it_is_spelt(spelling):
    paper = read_paper(DATA / "paper-v2.json")
    ids = [str(n) for n in range(1000, 1030)]
    assert len({tuple(paper.deal(id)) for id in ids}) > 1
    assert all(paper.deal(spelling.format(id)) == paper.deal(id) for id in ids)
    assert paper.deal("١٠٠١") == paper.deal("１００１") == paper.deal("1,001") == paper.deal("1001")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_papers_deal_as_they_always_did(version):
    paper = read_paper(DATA / "paper-v2.json")
    paper.data["version"] = version
    dealt = json.loads((DATA / "deals.json").read_bytes())[str(version)]
    assert {id: paper.deal(id)[0].variant for id in dealt} == dealt


def test_a_copied_file_is_listed_and_waits_to_be_settled(tmp_path):
    week = Week(tmp_path)
    file = week.sit("1001")
    (week.uploads / "copy.json").write_text(file.read_text().replace('"1001"', '"001002"'))
    assert week.book("1001\n1002\n")[1:] == [["1001", ""], ["1002", ""]]
    assert week.problems() == [("001002", "shared attempt"), ("1001", "shared attempt")]
    assert week.graded.exit_code == 1 and not list(week.out.glob("feedback/*"))
    week.add(re.search("`(owners.*)`", week.details("shared attempt")[0])[1])
    assert week.book()[1:] == [["1001", "4"], ["1002", ""]] and week.graded.exit_code == 0
    week.edit(f"owners: {{{attempt_of(file)}/001002: nobody}}", f"accept: [{attempt_of(file)}]")
    assert week.book()[1:] == [["1001", "4"], ["1002", "4"]]


def test_two_spellings_are_one_student_without_a_roster(tmp_path):
    week = Week(tmp_path)
    week.sit("1001")
    week.sit("01001")
    assert week.scores() == {} and week.problems() == [("1001", "different attempts")]


def prevalence(week, student):
    week.sit(student, [], "look.json").unlink()
    return int(re.search(r"(\d+)% are sick", week.sat.output)[1]) / 100


def solved(p):
    total = 0.9 * p + 0.2 * (1 - p)
    return [f"{total:.3f}", f"{0.9 * p / total:.4f}", "a", TABLE]


@pytest.mark.parametrize("parts", [1, 4])
def test_pasted_answers_are_not_blamed_on_the_key(tmp_path, parts):
    week = Week(tmp_path, prevalence=VARIED)
    given = {f"s{n}": prevalence(week, f"s{n}") for n in range(20)}
    for student in given:
        week.sit(student, solved(given["s0"])[:parts])
    week.grade()
    listed = {student for student, problem in week.problems() if problem == "another variant"}
    assert {s for s, p in given.items() if abs(p - given["s0"]) > 0.025} <= listed
    assert not listed & {s for s, p in given.items() if p == given["s0"]}
    report = week.files()["report.html"].decode()
    assert "the answers to another variant" in report and "Check the key" not in report


def test_one_borrower_is_listed_but_not_a_chance_hit_or_a_wrong_key(tmp_path):
    week = Week(tmp_path, prevalence=VARIED)
    given = {f"s{n}": prevalence(week, f"s{n}") for n in range(8)}
    low, *_, high = sorted(given, key=given.get)
    for student, p in given.items():
        lines = {low: solved(given[high]), high: [solved(given[low])[0][:4]]}
        week.sit(student, lines.get(student, solved(p)))
    week.grade()
    assert week.problems() == [(low, "another variant")]
    week.edit("healthy: 0.2}", "healthy: 0.3}")
    week.grade()
    assert week.problems() == [] and b"Check the key" in week.files()["report.html"]
