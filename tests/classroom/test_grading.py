import json
import re
import shutil
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from classroom_support import RIGHT, TABLE, Week, attempt_of, table
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, tutor

from tutor.classroom.collecting.submissions import Submission, read_submission, sort_submissions
from tutor.classroom.collecting.uploads import Upload, uploads
from tutor.classroom.grading.whole_class import grade
from tutor.classroom.paper import digest_of
from tutor.classroom.setting.key_file import read_key
from tutor.export.pages.class_report import FeedbackPages, report_page

DATA = ROOT / "tests" / "data"
KEY, HANDIN = DATA / "key-v1.yaml", DATA / "handin-v1.json"
VARIED = "{from: 0.05, to: 0.4, step: 0.01}"


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_each_verdict_earns_its_credit(week):
    week.sit("right")
    week.sit("follows", ["0.36", "0.25", "a", TABLE])
    week.sit("close", ["0.36", "0.9", "b", TABLE.replace("0.4 0.6", "0.4 0.1")])
    week.sit("near", ["0.26"])
    assert week.grade().exit_code == 0
    assert (week.out / "grades.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "student,score,possible,screening.1,screening.2,screening.3,urns.1",
        "close,0.8889,4,0,0,0,0.8889",
        "follows,3,4,0,1,1,1",
        "near,0.5,4,0.5,0,0,0",
        "right,4,4,1,1,1,1",
    ]


def test_points_and_credit_come_from_the_quiz(tmp_path):
    week = Week(tmp_path, "[{id: screening, points: 10}]", more="credit: {follow-through: 50%}")
    week.sit("ada", ["0.36", "0.25", "a"])
    assert week.scores() == {"ada": "5/10"}


def test_two_picks_may_price_one_question_differently(tmp_path):
    week = Week(tmp_path, "[{pick: 1, points: 2}, {pick: 1, points: 5}]")
    for n in range(6):
        week.sit(f"s{n}", [])
    assert set(week.scores().values()) == {"0/7"}


def test_each_student_is_marked_on_their_own_numbers(tmp_path):
    week = Week(tmp_path, "[screening]", VARIED)
    for n in range(8):
        week.sit(f"s{n}", [], f"{n}.json")
        p = re.search(r"(\d+%) are sick", week.sat.output)[1]
        total = f"({p} * 0.9 + (1 - {p}) * 0.2)"
        week.sit(f"s{n}", [total, f"{p} * 0.9 / {total}", "yes"], f"{n}.json")
    assert list(week.scores().values()) == ["3/3"] * 8


def test_grading_goes_on_past_bad_uploads(tmp_path):
    week, other = Week(tmp_path / "a", prevalence=VARIED), Week(tmp_path / "b")
    good = week.sit("ada", ["0.9"]).read_bytes()
    shutil.copy(other.sit("bob"), week.uploads / "other.json")
    shutil.copy(week.paper, week.uploads)
    files = {
        "copied.json": good.replace(b'"ada"', b'"cheat"'),
        "cut.json": good[:100],
        "future.json": good.replace(b'"version": 1', b'"version": 2'),
        "essay.pdf": b"%PDF-1.4",
        "essay.docx": zipped({"[Content_Types].xml": ""}),
        "empty": b"",
        "deep.json": b"[" * 100_000,
        "huge.json": good + b" " * 300_000,
        "cut.zip": zipped({"a": good})[:50],
    }
    for name, content in files.items():
        (week.uploads / name).write_bytes(content)
    assert list(week.scores(tmp_path / "absent.json")) == ["ada"] and week.graded.exit_code == 1
    copied = [("cheat", "shared attempt"), ("cheat", "wrong variants")]
    assert week.problems() == [("bob", "another paper"), *[("", "not graded")] * 10, *copied]


def test_an_lms_zip_is_read_by_content_and_bombs_are_not(week):
    ada, bob = week.sit("ada"), week.sit("bob")
    members = {
        "../../Bob_123_assignsubmission_file_/notes.txt": ada.read_bytes(),
        "bob.zip": zipped({"x.json": bob.read_bytes(), "__MACOSX/._x.json": "litter"}),
        "bomb.json": b"0" * 5_000_000,
        "bombs.zip": zipped({str(n): b"0" * 200_000 for n in range(10)}),
        "deep.zip": zipped({"a.zip": zipped({"b": ""})}),
        "bzip.zip": zipped({"a": "0"}, ZIP_BZIP2),
    }
    ada.unlink()
    bob.write_bytes(zipped(members))
    assert week.scores() == {"ada": "4/4", "bob": "4/4"}
    assert week.problems() == [("", "not graded")] * 4


def test_the_latest_copy_of_an_attempt_counts(week):
    shutil.copy(week.sit("ada", RIGHT[:1], "a.json"), week.uploads / "z.json")
    week.sit("ada", RIGHT[1:], "a.json")
    assert week.scores() == {"ada": "4/4"} and week.graded.exit_code == 0
    assert week.problems() == [("ada", "resubmission")]


def test_two_attempts_are_flagged_until_the_key_settles_them(week):
    week.sit("ada")
    assert week.scores() == {"ada": "4/4"}
    attempt = attempt_of(week.sit("ADA", ["0.27"]))
    assert week.scores() == {} and not list(week.out.glob("feedback/*"))
    assert week.graded.exit_code == 1 and week.problems() == [("ada", "different attempts")]
    week.edit("\nquestions:", f"\nowners: {{{attempt}: adam}}\nquestions:")
    assert week.scores() == {"ada": "4/4", "adam": "1/4"} and week.problems() == []
    week.edit(": adam}", ": nobody}")
    assert week.scores() == {"ada": "4/4"} and week.problems() == [("ADA", "set aside")]
    assert [file.name for file in (week.out / "feedback").iterdir()] == ["ada.html"]


def test_no_zero_is_silent(week):
    week.sit("blank", [])
    week.sit("paused", ["0.27", "quit"])
    file = week.sit("edited")
    file.write_text(file.read_text().replace("1/3", "9^9^9^9"))
    week.grade()
    expected = [("blank", "no answers"), ("paused", "unfinished"), ("edited", "unreadable answer")]
    assert week.problems() == expected


def test_students_text_stays_text(week):
    ids = ["=1+1", "@x;=2", "<script>x</script>", "../../up", "a\x1b[2Jb", "con", "a/b", "a\\b"]
    for id in ids:
        file = week.sit(id)
        file.write_text(file.read_text().replace("1/3", "<img src=x>"))
    week.sit("a\x1b[2Jc")
    week.sit("a\x1b[2Jc")
    scores = week.scores()
    assert {"'=1+1", "'@x;'=2", "a\\x1b[2Jb"} < scores.keys() and "\x1b" not in week.graded.output
    pages = list((week.out / "feedback").iterdir())
    assert len(pages) == len(ids) and all("+" in page.name for page in pages)
    for page in [*pages, week.out / "report.html"]:
        assert not re.search("<script|<img|\x1b", page.read_text(encoding="utf-8"))


def test_results_may_be_written_among_the_uploads(week):
    week.sit("ada")
    week.out = week.uploads
    week.grade()
    assert week.scores() == {"ada": "4/4"} and week.problems() == []


def test_the_report_names_mistakes_and_doubts_the_key(week):
    for n in range(6):
        week.sit(f"s{n}", ["0.61" if n else "0.27", "0.9" if n < 2 else "", "ab"[n > 0], ""])
    week.grade()
    report = (week.out / "report.html").read_text(encoding="utf-8")
    assert "<b>33%</b> (2) gave P(positive | sick)" in report
    assert ">0.61</td>" in report and '"discrimination">1.00</td>' in report
    assert re.findall(r"Check the key of <a[^>]*>(.*?)<", report) == ["screening.1", "screening.3"]
    page = (week.out / "feedback" / "s0.html").read_text(encoding="utf-8")
    assert "2 of 4" in page and "Whisper two" in page and "1/3" in page


@pytest.mark.parametrize(
    ("version", "row"),
    [(1, ["Ada 1", "3", "4", "0", "1", "1", "1"]), (2, ["0042", "2", "4", "0", "1", "0", "1"])],
)
def test_stored_files_still_open(tmp_path, version, row):
    key, handin = DATA / f"key-v{version}.yaml", DATA / "handin-v1.json"
    if version > 1:
        handin = DATA / f"handin-v1-for-paper-v{version}.json"
    assert read_key(key)[0].version == version
    assert tutor("grade", key, handin, "--out", tmp_path).exit_code == 0
    assert [list(found.values()) for found in table(tmp_path / "grades.csv")] == [row]
    file, student = shutil.copy(handin, tmp_path / "h.json"), row[0].lower().replace(" ", "")
    resumed = tutor("quiz", DATA / f"paper-v{version}.json", "--student", student, "--out", file)
    assert resumed.exit_code == 0 and "Welcome back" in resumed.output


@pytest.fixture(scope="module")
def key():
    return read_key(KEY)[0]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
TYPED = st.text("0123456789./*^!-e%:;() ab\ud800", max_size=20)


@st.composite
def spliced(draw, content):
    at = draw(st.integers(0, len(content)))
    return content[:at] + draw(st.binary(max_size=4)) + content[at + draw(st.integers(0, 4)) :]


@st.composite
def altered(draw):
    data = json.loads(HANDIN.read_bytes())
    for sheet in data["questions"]:
        sheet["answers"] = [draw(TYPED | st.just(text)) for text in sheet["answers"]]
    if target := draw(st.sampled_from([None, data, data["questions"][0]])):
        target[draw(st.sampled_from(sorted(target)))] = draw(JSON | TYPED)
    return json.dumps(data).encode()


@given(st.binary() | spliced(HANDIN.read_bytes()) | altered())
def test_any_bytes_are_graded_or_listed(key, content):
    found = read_submission(key, Upload("x", content))
    entries, troubles = ([found], []) if isinstance(found, Submission) else ([], [found])
    graded = grade(key, sort_submissions(key, entries, troubles, None))
    assert graded.results or graded.troubles
    assert report_page(key, graded).encode()
    for result in graded.results.values():
        assert 0 <= result.earned <= result.possible == 4
        assert FeedbackPages("").page(result).encode()


@given(spliced(zipped({"a.json": HANDIN.read_bytes()})))
def test_any_damaged_zip_is_listed(tmp_path_factory, content):
    (file := tmp_path_factory.getbasetemp() / "damaged.zip").write_bytes(content)
    assert list(uploads([file], lambda _: False))


def test_a_mistyped_path_leaves_earlier_results_alone(tmp_path):
    week = Week(tmp_path)
    week.sit("ada")
    week.grade()
    before = {file: file.read_bytes() for file in week.out.rglob("*.*")}
    result = tutor("grade", week.key, tmp_path / "uplaods", "--out", week.out)
    assert result.exit_code == 1 and "uplaods does not exist" in result.output
    assert {file: file.read_bytes() for file in week.out.rglob("*.*")} == before


def test_what_an_lms_adds_to_a_download_is_passed_over(week):
    file = week.sit("ada")
    members = {
        "Ada_1_assignsubmission_file_/ada.json": file.read_bytes(),
        "Ada_1_assignsubmission_onlinetext_/onlinetext.html": "<p>Here it is</p>",
        "Quiz 1_ada_attempt_2026-03-01-10-20-30.txt": "Name: Ada (ada)",
    }
    file.write_bytes(zipped(members))
    assert week.scores() == {"ada": "4/4"} and week.problems() == []
    assert week.graded.exit_code == 0


def test_an_empty_zip_and_a_pasted_hand_in_are_listed(week):
    file = week.sit("ada")
    file.write_bytes(zipped({"Ada/onlinetext.html": b"<p>" + file.read_bytes()}))
    (week.uploads / "empty.zip").write_bytes(zipped({}))
    week.grade()
    pasted, empty = week.details("not graded")
    assert "damaged" in pasted and "is empty" in empty


def test_only_equal_answers_are_counted_together(week):
    for n, typed in enumerate(["0.9956", "0.9983", "0.612", "0.614", "0.614"]):
        week.sit(f"s{n}", [typed])
    week.grade()
    report = (week.out / "report.html").read_text(encoding="utf-8")
    counts = dict(re.findall(r'"unexplained">(0\.\d+)</td><td[^>]*>(\d)', report))
    assert counts == {"0.9956": "1", "0.9983": "1", "0.612": "1", "0.614": "2"}


def test_excel_is_told_that_the_tables_are_utf_8(week):
    week.sit("José")
    week.book("José\nZoë\n")
    for name, word in [("grades", "José"), ("gradebook", "José"), ("problems", "Zoë")]:
        content = week.files()[f"{name}.csv"]
        assert content.startswith(b"\xef\xbb\xbf") and word.encode() in content


@pytest.mark.parametrize(
    ("owners", "scores"),
    [("{adda: ada}", {"ada": "4/4"}), ("{bob: nobody}", {"ada": "4/4"})],
)
def test_an_owner_that_fits_no_attempt_or_two_is_listed(week, owners, scores):
    for student in ("ada", "bob", "bob"):
        week.sit(student)
    week.add(f"owners: {owners}")
    assert week.scores() == scores and week.graded.exit_code == 1
    assert (owners[1:].partition(":")[0], "unclear entry") in week.problems()


def test_a_hand_in_with_no_version_is_damaged_and_not_newer(tmp_path):
    week = Week(tmp_path)
    file = week.sit("ada")
    file.write_bytes(file.read_bytes().replace(b'"version": 1,', b""))
    assert "damaged at `version`" in week.grade().output


@pytest.mark.parametrize(
    "damage",
    [
        lambda paper: paper["slots"].clear(),
        lambda paper: paper["slots"][0].update(pool=[9]),
        lambda paper: paper["slots"][0].update(points=["1/0"]),
        lambda paper: paper["questions"][0].clear(),
        lambda paper: paper["questions"][1][0]["parts"][0].update(sheet=[]),
    ],
)
def test_a_damaged_paper_is_refused_even_with_a_matching_digest(tmp_path, damage):
    week = Week(tmp_path)
    damage(paper := json.loads(week.paper.read_bytes()))
    week.paper.write_text(json.dumps(paper | {"digest": digest_of(paper)}), encoding="utf-8")
    week.sit("ada")
    assert week.sat.exit_code == 1 and "this paper is damaged" in week.sat.output
