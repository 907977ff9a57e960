"""What goes into the gradebook, and what is left as it was."""

import pytest
from classroom_support import TABLE, Week, attempt_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (7),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,(read only)
"Lovelace, Ada",11,0042,ada,A,extra time,9,90
"Bayes, Tom",12,0043,tom,A,,8,80
"Price, Rich",13,0044,rich,A,,7,70
"Student, Test",14,,f00,A,,,
"""
MOODLE = """\
Vorname,Nachname,ID-Nummer,Abteilung,E-Mail-Adresse,Kurs gesamt (Punkte),Test: Quiz 1 (Punkte)
Ada,Lovelace,0042,,ada@example.edu,-,-
Tom,Bayes,,,tom,-,-
Rich,Price,0044,,rich@example.edu,-,-
"""
FULL_CREDIT = "table: red\n", "table: red\n    regrade: full-credit\n"


def export(ada="", tom="", rich="", heading="Quiz 1 (77)"):
    """Canvas's, once the quiz has a column."""
    return (
        f"Student,ID,SIS User ID,SIS Login ID,Section,{heading}\n    Points Possible,,,,,10.00\n"
        f'Ada,11,0042,ada,A,"{ada}"\nTom,12,0043,tom,A,"{tom}"\nRich,13,0044,rich,A,"{rich}"\n'
    )


def last(rows):
    return [row[-1] for row in rows[-3:]]


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.sit("0042")
    week.sit("Tom", ["0.27"])
    return week


def test_canvas_gets_a_new_assignment_after_its_custom_columns(week):
    week.book(CANVAS)
    assert week.files()["gradebook.csv"].decode("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz 1,Essay (7),Current Score",
        ",,,,,,,Manual Posting,",
        "    Points Possible,,,,,,4,10.00,(read only)",
        '"Lovelace, Ada",11,0042,ada,A,extra time,4,9,90',
        '"Bayes, Tom",12,0043,tom,A,,1,8,80',
        '"Price, Rich",13,0044,rich,A,,,7,70',
        '"Student, Test",14,,f00,A,,,,',
    ]
    assert week.problems() == [("0044", "missing")] and week.graded.exit_code == 0


@pytest.mark.parametrize(
    ("others", "place"),
    [("Notes,Room (2),Essay (7)", 7), ("Notes,Homework Final Score,x", 6), ("Notes,A,B", 8)],
)
def test_the_new_column_precedes_the_first_that_canvas_owns(week, others, place):
    content = f"Student,ID,SIS User ID,SIS Login ID,Section,{others}\n"
    content += "Points Possible,,,,,,,10\nAda,11,0042,ada,A,,,\n"
    assert week.book(content)[0].index("Quiz 1") == place


def test_an_existing_canvas_column_keeps_its_scale(week):
    assert last(week.book(export(heading="Essay (7)"), "--column", "essay")) == ["10", "2.5", ""]
    assert "scaled to be out of 10" in week.graded.output
    assert "is out of 10 there, not 5" in week.grade("--out-of", 5).output


@pytest.mark.parametrize("cell", ["EX", "N/A", "7.00", "0", "3", "B+"])
def test_a_cell_that_a_person_filled_is_kept_and_listed(week, cell):
    assert last(week.book(export(tom=cell, rich="EX"))) == ["10", cell, "EX"]
    assert week.problems() == [("0043", "cell kept"), ("0044", "missing")]
    assert week.graded.exit_code == 1 and "the quiz gives 2.5" in week.graded.output


@pytest.mark.parametrize("folder", ["marks", "fresh"])
@pytest.mark.parametrize(
    ("cell", "after"),
    [("9.7222", "10"), ("9.72", "10"), ("9,72", "10"), ("9.7", "10"), ("9.70", "9.70")],
)
def test_a_regrade_replaces_our_own_score_however_the_lms_shows_it(week, folder, cell, after):
    week.sit("rich", ["0.27", "1/3", "a", TABLE.replace("0.4 0.6", "0.4 0.1")])
    assert last(week.book(export())) == ["10", "2.5", "9.7222"]  # (3 + 8/9) of 4
    week.edit(*FULL_CREDIT)
    week.out = week.folder / folder
    assert last(week.book(export("10.00", "2.50", cell))) == ["10", "5", after]


def test_a_score_from_any_earlier_run_is_ours_but_not_a_classmate_s(week):
    week.sit("rich", [])
    week.book(export())
    week.edit(*FULL_CREDIT)
    week.book()
    week.edit("answer: P(positive)\n", "answer: P(positive)\n    regrade: drop\n")
    assert last(week.book(export("2.50", "2.50", "2.50"))) == ["2.50", "3.3333", "3.3333"]


def test_a_column_with_no_stated_maximum_needs_one(week):
    assert last(week.book(MOODLE)) == ["-", "-", "-"]
    assert week.graded.exit_code == 1 and "--out-of" in week.graded.output
    assert "Import" not in week.graded.output
    assert last(week.book(None, "--out-of", 100)) == ["100", "25", "-"]
    assert week.problems() == [("0044", "missing")] and week.graded.exit_code == 0
    week.sit("0044", ["0.27", "1/3"])
    assert last(week.book()) == last(week.book(MOODLE)) == ["100", "25", "50"]


def test_our_own_gradebook_serves_as_the_next_roster(week):
    week.book("0042\ntom\nrich\n")
    week.edit(*FULL_CREDIT)
    rows = week.book(None, "--roster", week.out / "gradebook.csv")
    assert rows == [["student", "Quiz 1"], ["0042", "4"], ["tom", "2"], ["rich", ""]]


@pytest.mark.parametrize("heading", ["Quiz 1 (resit) (5)", "Practice: Quiz 1 (5)", "Quiz 10 (5)"])
def test_a_similar_column_is_not_the_quiz_s(week, heading):
    assert last(week.book(export(heading=heading))) == ["", "", ""]


def test_one_student_under_two_ids_gets_no_score(week):
    week.sit("ada", [])
    assert last(week.book(export())) == ["", "2.5", ""]
    assert ("0042", "different attempts") in week.problems()


def test_our_score_stays_while_in_doubt_and_goes_when_it_is_another_s(week):
    week.book(export())
    attempt = attempt_of(week.sit("tom"))
    assert last(week.book(export("10.00", "2.50"))) == ["10", "2.50", ""]
    assert ("0043", "earlier score") in week.problems()
    week.add(f"owners: {{{attempt}: rich, tom: nobody}}")
    assert last(week.book()) == ["10", "", "10"]


def test_answers_out_of_step_wait_until_they_are_accepted(week):
    attempt = attempt_of(week.sit("rich", ["0.27", "oops", "1/3"]))
    assert last(week.book(export())) == ["10", "2.5", ""] and week.graded.exit_code == 1
    assert f"`accept: [{attempt}]`" in week.details("out of step")[0]
    week.add(f"accept: [{attempt}]")
    assert last(week.book()) == ["10", "2.5", "5"] and week.graded.exit_code == 0


def test_a_paper_with_nothing_left_to_mark_has_no_score(tmp_path):
    week, dropped = Week(tmp_path, "[{pick: 1, points: 1}]"), []
    for n in range(8):
        week.sit(f"s{n}", [])
        dropped.append("Urn A" in week.sat.output)
    week.edit("- id: urns\n", "- id: urns\n  regrade: drop\n")
    rows = week.book("".join(f"s{n}\n" for n in range(8)))
    assert [row[1] for row in rows[1:]] == ["" if gone else "0" for gone in dropped]
    assert 0 < len(week.details("nothing to mark")) == sum(dropped) < 8
    assert week.graded.exit_code == 1


@pytest.mark.parametrize("note", ["two\r\nlines", "علی\u200cرضا", "  spaced ", "-", "-2.5", "a\tb"])
def test_other_cells_come_back_as_they_were(week, note):
    assert week.book(CANVAS.replace("extra time", f'"{note}"'))[3][5] == note


@pytest.mark.parametrize("note", ["- extra time", "=1+1", "a;@b"])
def test_a_column_that_a_spreadsheet_would_run_is_left_out(week, note):
    rows = week.book(CANVAS.replace("extra time", note).replace("Bayes, Tom", "=Tom"))
    assert rows[0][4:7] == ["Section", "Quiz 1", "Essay (7)"] and "'Notes'" in week.graded.output
    assert rows[3][5] == "4" and rows[4][0] == "'=Tom"


def test_a_column_that_canvas_skips_is_listed(week):
    week.book(export(heading="Final Grade check (77)"), "--column", "Final Grade check")
    assert week.graded.exit_code == 1 and "Canvas skips" in week.graded.output


def test_options_about_a_roster_need_one(week):
    assert "add --roster" in week.grade("--out-of", 5).output and not week.out.exists()
    assert week.grade("--out-of", "nan").exit_code == 2
