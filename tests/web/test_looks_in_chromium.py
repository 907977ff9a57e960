from looks_support import EVERY_KIND, HOSTILE
from support import tutor, write

WIDTHS = "[document.documentElement.scrollWidth, document.getElementById('log').scrollWidth]"


def check(student):
    """The log holds every screen so far, and axe judges contrast only in what is on show."""
    page = student.page
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": 360, "height": page.evaluate("log.scrollHeight + 300")})
        assert student.violations() == []
        assert page.evaluate(WIDTHS) == [360, 360]
        page.set_viewport_size({"width": 360, "height": 700})


def explore(student, question):
    student.tap("Explore")
    student.page.get_by_role("log").locator("summary").last.click()
    return student.tap(question)


def test_every_screen_suits_a_phone_a_keyboard_and_a_screen_reader(tmp_path, visit):
    out = tmp_path / "tutor.html"
    bank = write(tmp_path, EVERY_KIND)
    assert tutor("export", "web", "--bank", bank, "--out", out).exit_code == 0
    student = visit(out)
    page = student.page
    assert "Not quite" in student.say("0.123")
    student.tap("Hint")
    for line in ("tree", "people", "bars", "counts", "help", "steps", "back", HOSTILE, "solution"):
        student.say(line)
    assert page.locator(".equation mfrac").count() and HOSTILE in student.everything

    student.tap("next")
    for cell, text in zip(page.locator("td input:enabled").all(), ("1/4", "3/4"), strict=True):
        cell.fill(text)
    page.keyboard.press("Enter")
    student.ready()
    assert page.locator(":focus").get_attribute("aria-label") == "likelihood: red"

    student.say("next")
    student.page.get_by_role("button", name="The chance before the data").click()
    student.ready()
    page.keyboard.press("Tab")  # on from the reply, and not from the top of the conversation
    assert page.locator(":focus").get_attribute("type") == "checkbox"
    for name in ("a fifth", "a third"):
        page.get_by_role("checkbox", name=name).check()
    assert "Right" in student.tap("Check")
    for label in ("Topics", "Progress", "Drill", "Forecast"):
        student.tap(label)
    for question in ("rate", "alarm", "dice", "grid", "test"):
        explore(student, question)

    replies, slider = page.locator("#log > *").count(), page.get_by_role("slider", name="rate")
    top = slider.bounding_box()["y"] - page.locator(".panel").last.bounding_box()["y"]
    slider.focus()
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert "P(sick | positive) = 0.9\n" in student.ready().last  # 0.45 ÷ (0.45 + 0.05)
    assert slider.get_attribute("aria-valuetext") == "0.5"
    assert slider.bounding_box()["y"] - page.locator(".panel").last.bounding_box()["y"] == top
    assert page.locator("#log > *").count() == replies
    check(student)
    assert student.errors == [] and not page.locator("#log img").count()
