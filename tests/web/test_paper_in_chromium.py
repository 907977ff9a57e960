from classroom.classroom_support import BANK, Week
from support import tutor
from web_support import RUNTIME

MORE = r"""
      - id: primes
        story: '![a dot](dot.png) Take $\theta^2$ and <b>this</b>.'
        parts:
          - ask: Which are prime?
            select: all
            choices: [{text: seven, correct: true}, nine, {text: eleven, correct: true}]
"""
DOT = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)


def fill(student, *cells):
    form = student.page.locator("form.answer:not(.over)")
    for field, cell in zip(form.get_by_role("textbox").all(), cells, strict=True):
        field.fill(cell)
    return student.tap("Save")


def test_a_paper_is_sat_offline_through_a_reload_and_two_tabs(tmp_path, phone, visit):
    (tmp_path / "dot.png").write_bytes(DOT)
    week = Week(tmp_path, "[screening, urns, primes]", bank=BANK.rstrip() + MORE)
    tutor("assign", week.quiz, "--out", tmp_path / "whole", "--seed", 1, "--runtime", RUNTIME)
    student = visit(file := tmp_path / "whole" / "students" / "paper.html")
    student.page.get_by_label("Student ID").fill("s1")
    assert "10% are sick" in student.tap("Start")
    assert "Saved" in student.say("0.27")  # 0.09 + 0.18
    assert "Welcome back" in student.reload().say("s1")

    other = visit(file)
    other.say("s1")
    other.say("go 1.3")
    other.tap("(b) No")  # wrong
    other.page.close()

    student.say("1/3")
    for column in (("1/4", "3/4"), ("0.8", "0.4"), ("0.2", "0.3"), ("0.5",)):
        fill(student, *column)
    assert student.violations() == []
    assert "<b>this</b>" in fill(student, "0.4", "0.6")
    assert student.page.get_by_alt_text("a dot").evaluate("image => image.naturalWidth") == 1
    assert student.page.locator("math msup").count() == 1
    for choice in ("seven", "eleven"):
        student.page.get_by_label(choice).check()
    assert "(b) No" in student.tap("Save")
    handin = student.download("Finish and download", week.uploads)
    assert "Downloading is not handing in" in student.last
    assert student.violations() == []
    assert week.scores() == {"s1": "4/5"}
    assert student.download("Download again", tmp_path).read_bytes() == handin.read_bytes()

    student.page.set_input_files("#file", week.sit("s2", ["0.5"]))
    student.page.get_by_text("this is the hand-in of 's2'").wait_for()
    assert student.errors == [] and phone.asked_for == []


def test_a_browser_that_stores_nothing_says_so_and_gives_a_copy(tmp_path, phone, visit):
    week = Week(tmp_path, "[screening]")
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    student = visit(week.paper.with_suffix(".html"))
    assert "not letting me store anything" in student.everything
    student.say("s1")
    assert "not stored" in student.say("0.27")
    student.tap("More")
    copy = student.download("Save a copy", tmp_path)
    student.reload().page.set_input_files("#file", copy)
    student.page.get_by_text("Welcome back").wait_for()
    student.say("1/3")
    student.tap("(a) Yes")
    student.download("Finish and download", week.uploads)
    assert week.scores() == {"s1": "3/3"}
