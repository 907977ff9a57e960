import json

import pytest
from learner import COURSE, on_file
from support import SAMPLE, tutor

from tutor.progress.report import report
from tutor.terminal.render import Look, render


@pytest.fixture
def exported(student, tmp_path):
    tutor("--bank", student.file, typed=["0.27", "0.9", "1/3", "0.95"])
    file = tmp_path / "out.json"
    assert "4 answers" in tutor("progress", "--export", file).output
    return file


def shown(student):
    return tutor("progress", "--bank", student.file).output


@on_file
def test_an_empty_history(student):
    assert "Answers given so far: 0\n" in shown(student)
    assert "2 questions still to try in Tests" in shown(student)


def test_mistakes_what_is_due_and_the_trend(student):
    student.launch()
    student.say("0.27", "0.9", "1/3", "0.95", "solution")
    student.wait(days=14)
    student.launch()
    student.answer()
    page = student.progress()
    assert "2 reviews due now: Tests (2)." in page
    assert "wrong way round (2 times). Ask which fact you already know" in page
    assert "From 1 Mar: 50% of 4.\n  From 8 Mar: no answers.\n  This week: 100% of 1." in page
    drawn = render(
        report(student.bank, student.history.tallies, student.history.today), Look(60, False)
    )
    assert max(map(len, drawn.splitlines())) <= 60


def test_an_outgrown_mistake_is_no_longer_listed(student):
    student.launch()
    student.say("0.27", "0.9", "1/3", "0.95", "solution")
    for _ in range(2):
        assert "wrong way round" in student.progress()
        student.wait(days=1)
        student.launch()
        student.solve_all()
    assert "wrong way round" not in student.progress()


@on_file
def test_the_count_covers_every_bank_unless_one_is_named(student, exported):
    assert "Answers given so far: 4\n" in tutor("progress").output
    assert "Answers given so far: 0\n" in tutor("progress", "--bank", SAMPLE).output


@on_file
def test_moving_to_another_machine(student, exported, tmp_path, monkeypatch):
    before = shown(student)
    monkeypatch.setenv("BAYES_TUTOR_HOME", str(other := tmp_path / "other"))
    assert "Imported 4 new answers" in tutor("progress", "--import", exported).output
    once = (other / "history.sqlite").read_bytes()
    assert "nothing has changed" in tutor("progress", "--import", exported).output
    assert (other / "history.sqlite").read_bytes() == once
    assert shown(student) == before
    assert "You have tried: 0.95" in tutor("--bank", student.file, typed=["0.0876"]).output
    tutor("progress", "--export", back := tmp_path / "back.json")
    monkeypatch.setenv("BAYES_TUTOR_HOME", str(student.home))
    assert "Imported 1 new answer " in tutor("progress", "--import", back).output
    assert "You have tried" not in tutor("--bank", student.file).output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@on_file
def test_an_export_saved_again_by_an_editor(exported, encoding):
    exported.write_text(exported.read_text(), encoding=encoding, newline="\r\n")
    tutor("progress", "--reset", "--yes")
    assert "Imported 4" in tutor("progress", "--import", exported).output


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda data: data.update(format="other"), "not a whole exported history"),
        (lambda data: data.update(version=3), "newer"),
        (lambda data: data.update(version="2"), "version is damaged"),
        (lambda data: data.pop("reviews"), "no list of reviews"),
        (lambda data: data["reviews"][0].update(rating=9), "entry 1 of its reviews"),
        (lambda data: data["answers"][1].update(day=10**30), "entry 2 of its answers"),
        (lambda data: data["answers"][1].update(at=float("nan")), "entry 2"),
        (lambda data: data["answers"][1].update(typed="\ud800"), "entry 2"),
        (lambda data: data["answers"][1].update(avoided="[1]"), "entry 2"),
        (lambda data: data["answers"][1].pop("id"), "entry 2"),
        (lambda data: data["answers"][1].update(part=0.5), "entry 2"),
        (lambda data: data["answers"].append(None), "entry 5"),
        (lambda data: data.pop("outcomes"), "no list of outcomes"),
        (lambda data: data["outcomes"][0].update(hints=10**30), "entry 1 of its outcomes"),
        (lambda data: data["outcomes"][0].update(skills="bayes"), "entry 1 of its outcomes"),
    ],
)
@on_file
def test_a_bad_import_is_refused_whole(student, exported, harm, said):
    harm(data := json.loads(exported.read_text()))
    exported.write_text(json.dumps(data))
    tutor("progress", "--reset", "--yes")
    result = tutor("progress", "--import", exported)
    assert (result.exit_code, said in result.output) == (1, True)
    assert "so far: 0\n" in shown(student)


@on_file
def test_an_export_never_overwrites(exported):
    assert tutor("progress", "--export", exported).exit_code == 1


@pytest.mark.parametrize(("typed", "left"), [([], 4), ([""], 4), (["no"], 4), (["Yes"], 0)])
@on_file
def test_reset_asks_first(student, exported, typed, left):
    assert "(4 answers)" in tutor("progress", "--reset", typed=typed).output
    assert f"so far: {left}\n" in shown(student)


@on_file
def test_resetting_one_bank_keeps_the_others(student, exported):
    student.use(COURSE.replace("id: mini", "id: other"), "other.yaml")
    tutor("--bank", student.file, typed=["0.27"])
    tutor("progress", "--reset", "--yes", "--bank", student.file)
    assert "so far: 4\n" in tutor("progress").output


@pytest.mark.parametrize("again", ["0.9", "0.90", "90%", "9/10"])
def test_a_mistake_counts_once_in_a_go_at_a_part(student, again):
    student.launch()
    student.say("0.27", "0.9", again, "1/3")
    assert "Mistakes that recur" not in student.progress()
    student.say("0.95")
    assert "wrong way round (2 times)" in student.progress()


def test_so_does_one_that_is_repeated_after_resuming(student):
    for lines in (["0.27", "0.9"], ["0.90"]):
        student.launch()
        student.say(*lines)
    assert "Mistakes that recur" not in student.progress()
