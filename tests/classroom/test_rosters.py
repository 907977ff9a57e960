"""Finding the students in a roster, however it was saved."""

from io import BytesIO

import pytest
from classroom_support import Week
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tutor.classroom.gradebooks.roster import read_roster


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.sit("1001")
    week.sit("1002", ["0.27"])
    return week


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := BytesIO())
    return content.getvalue()


def scores(rows):
    return [row[-1] for row in rows[1:]]


@pytest.mark.parametrize(
    ("content", "heading"),
    [
        ("1000\n1001\n1002\n", "student"),
        ("1000\r01001 \r\r1002.0", "student"),
        ("Matrikelnummer\n1000\n1001\n1002\n", "Matrikelnummer"),
        ("Class list\n学号\n1000\n1001\n1002\n", "学号"),
        ("STAT101,\nNom,Numéro\nCy,1000\nAda,1001\nBo,1002\n", "Nom"),
        ("\ufeffsep=;\r\nClass;\r\n;\r\nName;Nr\r\nC;1000\r\nA, L;1001\r\nB;1002\r\n;\r\n", "Name"),
        ("Roe, Cy, Jr;1000\nLee, Ada, BSc;1001\nKim, Bo, MA;1002\n", ""),
        ("registration;name;id\n1000;Cy Roe;croe\n1001;Ada Lee;alee\n1002;Bo;bo\n", "registration"),
        ("Name,SID,Email\nCy,1000,c@x.edu\nAda,1001,a@x.edu\nBo,1002,b@x.edu\n", "Name"),
        ("Vorname:ID-Nummer\nCy:1000\nAda:1001\nBo:1002\n", "Vorname"),
        ('Name,Nr\nCy,1000\nAda,"1,001"\nBo,1.002\n', "Name"),
        ("No,ID\n1,1000\n2,1001\n3,1002\n", "No"),
        ("Name\tNr\nZoë\t1000\nAda\t1001\nBo\t1002\n".encode("utf-16"), "Name"),
        ("Año;Nr\nMuñoz;1000\nJosé;1001\nBo;1002\n".encode("cp1252"), "Año"),
        (workbook([["Notes"]], [["Name", "Nr"], ["C", 1000], ["A", 1001], ["B", "1002"]]), "Name"),
    ],
    ids=range(15),
)
def test_the_column_that_holds_the_ids_is_found(week, content, heading):
    rows = week.book(content)
    assert scores(rows) == ["", "4", "1"] and rows[0][0] == heading
    assert week.problems() == [("1000", "missing")] and week.graded.exit_code == 0


def test_a_hash_sign_and_a_row_of_totals(week):
    rows = week.book("OrgDefinedId,Essay\n#1001,7\n#1002,8\nSumme,15\n")
    assert [row[0] for row in rows[1:3]] == ["#1001", "#1002"]
    assert scores(rows) == ["4", "1", ""] and week.problems() == []


@pytest.mark.parametrize("top", ["", "id\n", "username\n", "Kennung\n", "Course list\nLogin\n"])
def test_a_list_of_logins_may_have_a_heading_or_not(tmp_path, top):
    week = Week(tmp_path)
    week.sit("bkim")
    assert scores(week.book(f"{top}alee\nbkim\nroe\n")) == ["", "4", ""]
    assert week.problems() == [("alee", "missing"), ("roe", "missing")]


NAMES = ["Muñoz", "José", "Müller", "Zoë", "Éloïse", "Þór", "Šimon", "O’Neil", "Ægir", "Bo", "€5"]


@given(
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
)
def test_names_survive_each_encoding(tmp_path_factory, names, encoding, separator):
    rows = [[str(1001 + n), name] for n, name in enumerate(names)]
    file = tmp_path_factory.getbasetemp() / "names.csv"
    file.write_bytes("\r\n".join(map(separator.join, rows)).encode(encoding))
    assert read_roster(file, ["1001"]) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF\x00\x81", "CSV UTF-8"),
        (b"PK\x03\x04\x14\x00\x00\x00", "CSV UTF-8"),
        ("id\n1.23457E+11\n", "rounded an ID"),
        ('id\n"1001\n1002\n', "never closed"),
        ('Name,ID\n"Ada,1001\nCy,1003\n"Bo,1002\n', "never closed"),
        ('Name,ID\r"Ada,1001\rBo,1002\r', "never closed"),
        ("id\n\n", "no students"),
        ("", "no students"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(week, content, message):
    assert week.book(content) is None
    assert week.graded.exit_code == 1 and message in week.graded.output


@pytest.mark.parametrize(
    "content",
    [
        "Name,ID\nAda,1001\nCy,1001\nBo,1002\n",
        "Name,ID\nAda,01001\nCy,001001\nBo,1002\n",
        "Name,ID,Card\nAda,1001,2001\nCy,1003,1001\nBo,1002,2002\n",
    ],
)
def test_an_id_that_fits_two_students_goes_to_neither(week, content):
    assert scores(week.book(content)) == ["", "", "1"]
    assert week.problems()[0] == ("1001", "ambiguous ID") and week.graded.exit_code == 1
    assert "feedback/1001.html" not in week.files()


def test_a_stray_quotation_mark_beside_a_note_of_two_lines_is_no_fault(week):
    assert scores(week.book('ID,Note\n1001,"one\ntwo"\n1002,6" tall\n')) == ["4", "1"]


def test_a_column_of_partners_gives_nobody_their_partner_s_mark(week):
    """1002 has left the class, but is still down as Di's partner."""
    content = "Name,Partner,ID\nAda,1003,1001\nCy,1001,1003\nDi,1002,1004\nEd,,1005\n"
    assert week.book(content) is None
    assert "'Partner' and 'ID'" in week.graded.output and week.graded.exit_code == 1
    assert scores(week.book(content, "--id-column", "ID")) == ["4", "", "", ""]
    assert week.problems()[0] == ("1002", "unknown student")


def test_the_id_column_can_be_named_and_is_remembered(week):
    content = "Card,Reg\n1002,1001\n1001,1002\n"
    assert scores(week.book(content)) == ["", ""]
    assert scores(week.book(content, "--id-column", "reg")) == ["4", "1"]
    assert scores(week.book()) == ["4", "1"]
    assert "did you mean 'Reg'" in week.grade("--id-column", "Regg").output
    week.book("Reg,Reg\n1002,1001\n1001,1002\n", "--id-column", "Reg")
    assert week.graded.exit_code == 1 and "two columns" in week.graded.output


def test_the_very_spelling_settles_leading_zeros(week):
    assert scores(week.book("01001\n1001\n1002\n")) == ["", "4", "1"]


@pytest.mark.parametrize("slip", ["13", "7", "Roe", "B"])
def test_a_slip_lands_on_no_name_group_score_or_number_of_canvas_s(week, slip):
    week.sit(slip)
    rows = "Lee,11,1001,A,9\nKim,12,1002,A,8\nRoe,13,1003,B,7\n"
    for header in ("Student,ID,SIS User ID,Section,Essay\n", "Name,Seat,Nr,Group,Essay\n"):
        assert week.book(header + rows)[-1][-1] == ""
        assert week.problems() == [(slip, "unknown student"), ("1003", "missing")]


def test_canvas_s_test_student_is_passed_over_under_any_name(week):
    content = (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\nLee,Ada,11,1001,a,S\n"
        f"Kim,Bo,12,1002,b,S\nStudent,Test,98,,x,S\nTeilnehmer,Test,99,,{'0a' * 20},S\n"
    )
    assert scores(week.book(content)) == ["4", "4", "1", "", ""] and week.problems() == []
    assert week.files()["gradebook.csv"].startswith(b"LastName,")  # as its importer requires


def test_canvas_is_known_in_any_order_and_with_a_total(week):
    content = "ID,Section,Student,SIS Login ID\n,,Points Possible,\n"
    content += "1,A,T,1002\n2,A,L,1001\nTotal,,,2\n"
    assert scores(week.book(content)) == ["4", "1", "4", ""] and week.problems() == []


def test_swapped_digits_are_the_likeliest_slip(tmp_path):
    week = Week(tmp_path)
    week.sit("s1070")
    week.book("ID\ns1009\ns1007\n")
    (detail,) = week.details("unknown student")
    assert "'s1007'" in detail and "s1009" not in detail
