"""Maths and images on pages, on papers and in an LMS."""

import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from html import unescape
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from support import tutor, write

from tutor.bank.texts.reader import TextReader
from tutor.classroom.paper import digest_of
from tutor.classroom.setting import assignment, key_file
from tutor.export import markup

TREE, KEY = b"\x89PNG a tree", b"\x89PNG the working"
BANK = r"""
    title: Rich
    questions:
      - id: coin
        story: |
          **Take** $\binom{\var{n}}{k} f(y)$ for $3 <b>. ![a tree](img/tree.png)
        values: {n: 12}
        parts:
          - ask: What is $\theta^2$?
            answer: 0.123
            explanation: See ![the working](key.png).
          - ask: You found $\theta^2 = 0.123$. And $\bar{x}$?
            choices:
              - {text: '$\{a\} \sim b~c$', correct: true}
              - '![a tree](img/tree.png)'
"""


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bank" / "img").mkdir(parents=True)
    Path("bank/img/tree.png").write_bytes(TREE)
    Path("bank/key.png").write_bytes(KEY)
    write(tmp_path, "title: Q\nbank: bank\nquestions: [coin]", "quiz.yaml")
    return write(tmp_path / "bank", BANK)


def html_of(text):
    return markup.prose(TextReader().fixed(text))


def test_markdown_as_html():
    assert html_of("*a* `b` [c](https://d.org/?e&f) <i>") == (
        '<p><em>a</em> <code>b</code> <a href="https://d.org/?e&amp;f">c</a> &lt;i&gt;</p>'
    )
    assert html_of("3. a\n   - b\n7. c") == (
        '<ol><li value="3">a<ul><li>b</li></ul></li><li value="7">c</li></ol>'
    )
    assert "<a" not in html_of("[a](javascript:x.abc) [b](notes.pdf)")


def test_maths_as_mathml():
    assert html_of(r"$\frac{x}{2} < \text{<b>}$") == (
        r'<p><math display="inline" alttext="\frac{x}{2} &lt; \text{&lt;b&gt;}"><mrow><mfrac>'
        "<mi>x</mi><mn>2</mn></mfrac><mo>&lt;</mo><mtext>&lt;b&gt;</mtext></mrow></math></p>"
    )


def test_a_worksheet_holds_its_images_and_hides_an_answer_quoted_in_maths(bank):
    tutor("export", "worksheet", bank, "--out", "sheet.html")
    sheet, key = (Path(name).read_text("utf-8") for name in ("sheet.html", "sheet-key.html"))
    assert sheet.count(b64encode(TREE).decode()) == 2
    assert (b64encode(KEY).decode() in sheet, b64encode(KEY).decode() in key) == (False, True)
    assert "0.123" not in sheet
    assert re.findall(r'alttext="([^"]*)"', sheet)[:3] == [
        r"\binom{12}{k} f(y)",
        r"\theta^2",
        r"\bar{x}",
    ]


def test_moodle_gets_mathjax_and_files(bank):
    output = tutor("export", "moodle", bank, "--out", "q.xml").output
    stem = ElementTree.parse("q.xml").find("question[@type='cloze']/questiontext")
    html, file = stem.findtext("text"), stem.find("file")
    assert r"\(\binom{12}{k} f(y&#41;\)</span> for &#36;3 &lt;b&gt;" in html  # (y) is an emoticon
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in html
    assert b64decode(file.text) == TREE
    # As Moodle reads a gap: to the first bare }, split at ~ and #, and decoded once.
    gap = re.search(r"\{1:MCV:(.*?)(?<!\\)\}", html)[1]
    choices = [re.split(r"(?<!\\)#", choice)[0] for choice in gap.split("~")]
    shown = [unescape(re.sub("<.*?>", "", unescape(c).replace("\\#", "#"))) for c in choices]
    assert shown == [r"=(a) \(\{a\} \sim b~c\)", "%0%(b) [image: a tree]"]
    assert "an image's description" in output


def test_canvas_gets_equations_and_files(bank):
    tutor("export", "canvas", bank, "--out", "q.zip")
    package = ZipFile("q.zip")
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    quiz, _, *images = (file.get("href") for file in manifest.iterfind(".//{*}file"))
    assert set(map(package.read, images)) == {TREE, KEY}
    html = "".join(ElementTree.fromstring(package.read(quiz)).itertext())
    assert set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]*)', html)) == set(images)
    assert r'src="/equation_images/%255Ctheta%255E2?scale=1" alt="LaTeX: \theta^2"' in html
    assert "<math" not in html


def sat_and_graded():
    output = tutor(
        "quiz", "w/students/paper.json", "--student", "s1", "--out", "h.json", typed=["1", "a"]
    ).output
    graded = tutor("grade", "w/instructor/key.yaml", "h.json", "--out", "results")
    assert "warning" not in graded.output
    return output, Path("results/feedback/s1.html").read_text("utf-8")


def test_a_paper_and_its_key_need_no_bank(bank, tmp_path):
    tutor("assign", "quiz.yaml", "--out", "w")
    Path("bank").rename("gone")
    paper = Path("w/students/paper.json").read_text("utf-8")
    assert paper.count(b64encode(TREE).decode()) == 1
    assert not any(secret in paper for secret in (b64encode(KEY).decode(), "0.123", "bank"))
    output, feedback = sat_and_graded()
    assert "Take C(12, k) f(y) for $3 <b>." in output
    assert Path(re.search(r"\[image: a tree\] \((.*)\)", output)[1]).read_bytes() == TREE
    assert all(b64encode(image).decode() in feedback for image in (TREE, KEY))
    assert "<strong>Take</strong> <math" in feedback
    assert "<mi>θ</mi>" in Path("results/report.html").read_text("utf-8")


def test_a_version_1_key_has_no_markup(bank, monkeypatch):
    bank.write_text(
        "questions: [{id: coin, story: '*a* $x^{n}$', values: {n: 2}, parts: "
        "[{ask: a, answer: 1}, {ask: b, choices: ['*c*', '$d$'], answer: '*c*'}]}]"
    )
    with monkeypatch.context() as released:
        released.setattr(TextReader, "_pieces", lambda *_: None)
        released.setitem(assignment.VERSIONS, "key", 1)
        released.setitem(assignment.VERSIONS, "paper", 1)
        tutor("assign", "quiz.yaml", "--out", "w")
    assert key_file.read_key(Path("w/instructor/key.yaml"))[0].version == 1
    output, feedback = sat_and_graded()
    assert all("*a* $x^2$" in shown and "(a) *c*" in shown for shown in (output, feedback))
    assert "2 of 2" in feedback


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Maths"', '"Tree"'), ('"strong"', '"script"'), ('.png"', '/../x.png"'), ('"mn",{}', "5")],
)
def test_damaged_markup_in_a_paper_is_refused(bank, old, new):
    tutor("assign", "quiz.yaml", "--out", "w")
    data = json.loads((file := Path("w/students/paper.json")).read_text("utf-8").replace(old, new))
    file.write_text(json.dumps(data | {"digest": digest_of(data)}))
    assert "this paper is damaged" in tutor("quiz", file, "--student", "s1").output


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("../out.png", 1, "outside the bank's folder"),
        ("link.png", 1, "outside the bank's folder"),
        ("bank.yaml", 1, "is no image"),
        ("large.png", 1, "over 1 MB"),
        ("none.png", 0, "warning: the image none.png cannot be read"),
    ],
)
def test_only_the_banks_own_images_are_read(bank, name, status, message):
    Path("out.png").write_bytes(TREE)
    Path("bank/large.png").write_bytes(bytes(1_000_001))
    if name == "link.png":
        with suppress(OSError):
            Path("bank/link.png").symlink_to("../out.png")
        if not Path("bank/link.png").is_symlink():
            pytest.skip("this account may not make links")
    bank.write_text(bank.read_text().replace("key.png", name))
    result = tutor("check", bank)
    assert (result.exit_code, "bank.yaml:10:" in result.output) == (status, True)
    assert message in result.output


def test_an_export_and_a_paper_say_which_image_is_missing(bank):
    Path("bank/key.png").unlink()
    assert "coin: key.png" in tutor("export", "canvas", bank, "--out", "q.zip").output
    assert "key.png cannot be read" in tutor("assign", "quiz.yaml", "--out", "w").output
