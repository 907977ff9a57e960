"""The command: quizzes, worksheets, seeds and files."""

import os
import re
import subprocess
import sys

import pytest
from lms import SUFFIXES, Shown, export, pieces, read_canvas, read_moodle
from support import ROOT, SAMPLE, tutor, write

from tutor.export.moodle import categories as moodle
from tutor.export.pages.rendering import messages_html, prose_html
from tutor.messages import Bar, Bars, Picture, Plot, Say, TextTable, Tree


def quiz(folder, questions, more=""):
    write(folder, SAMPLE.read_text("utf-8"))
    text = f"title: 'Week 3/4 <b> \"&\" /'\nbank: bank.yaml\nquestions: {questions}\n{more}"
    return write(folder, text, "quiz.yaml")


def test_moodle_deals_overlapping_picks_into_categories_that_share_nothing(tmp_path):
    picks = "[{pick: 2, topic: odds, points: 4}, {pick: 1, kind: board, points: 2}]"
    questions = read_moodle(export(tmp_path, "moodle", quiz(tmp_path, picks), "--variants", 1)[0])
    paths = [re.split("(?<!/)/(?!/)", q.category) for q in questions]
    assert {path[2].rpartition(" [")[0] for path in paths} == {'Week 3//4 &lt;b&gt; "&amp;" //'}
    assert {path[3][0] for path in paths} == {"1", "2", "3"}
    assert len({q.name for q in questions}) == len(questions) == 6


def test_a_quiz_sets_the_points_and_the_credit(tmp_path):
    file = quiz(tmp_path, "[{id: suppliers, points: 2.5}]", "credit: {close: 0.33}")
    out, said = export(tmp_path, "moodle", file)
    (box,) = read_moodle(out)[0].boxes
    assert (box.weight, box.match("0.445")[0]) == (2.5, 30)
    assert "earns 30%" in said
    assert [group.points for group in read_canvas(export(tmp_path, "canvas", file)[0])] == [2.5]


def test_canvas_pools_one_answer_questions_and_lists_the_rest(tmp_path):
    file = quiz(
        tmp_path,
        "[{pick: 1, from: [suppliers, die-odds]},"
        " {pick: 1, from: [marfan, three-coins], points: 3}]",
    )
    out, said = export(tmp_path, "canvas", file)
    pooled, *parts = read_canvas(out)
    assert {item.title.split()[0] for item in pooled.items} == {"suppliers", "die-odds"}
    (kept,) = {group.title.split()[0] for group in parts}
    assert {kept, re.search(r"picks others:\n  (\S+)", said)[1]} == {"marfan", "three-coins"}
    assert sum(group.points for group in parts) == 3


def test_a_worksheet_has_versions_and_blank_tables_and_no_answers(tmp_path):
    out, said = export(tmp_path, "worksheet", "--bank", SAMPLE, "--variants", 3)
    page, key = out.read_text("utf-8"), (tmp_path / "out-key.html").read_text("utf-8")
    assert "out-key.html" in said
    assert re.findall(r"<p>Version (\w+)", page) == re.findall(r"<p>Version (\w+)", key) == [*"ABC"]
    stories = re.findall(r"A disease affects[^<]*", page)
    assert len(set(stories)) == 3 and stories == re.findall(r"A disease affects[^<]*", key)
    assert set(re.findall(r"<td>(.*?)</td>", page)) == {""}
    for answer in ("0.6692", "0.5337", "0.0006663", "0.8333", "0.4262", "marfan:"):
        assert answer in key and answer not in page
    assert 'class="tree"' in key and "Known mistakes" in key


def test_a_blank_table_does_not_give_away_an_earlier_choice(tmp_path):
    bank = write(
        tmp_path,
        """
        questions:
          - id: naming
            model: {prior: [fair, bent], likelihood: {heads: {fair: 0.5, bent: 0.9}}}
            parts:
              - {ask: What are the hypotheses?, choices: [The coins, The tosses], answer: The coins}
              - {ask: And after a head?, answer: P(fair | heads)}
        """,
    )
    assert "bent" not in export(tmp_path, "worksheet", bank)[0].read_text("utf-8")


def test_worksheet_versions_take_turns_at_a_pick(tmp_path):
    file = quiz(tmp_path, "[{pick: 1, from: [suppliers, die-odds]}]")
    page = export(tmp_path, "worksheet", file, "--variants", 28)[0].read_text("utf-8")
    assert page.count("six-sided") == page.count("Of all parts") == 14 and "Version AB" in page
    assert "in no version" in export(tmp_path, "worksheet", file)[1]


def test_every_kind_of_message_keeps_its_text_as_text():
    words = '<i>"x\x07'
    drawings = [
        Tree(words),
        Bars(((words, (Bar(words, 0.5, words),)),)),
        Plot((1.0,), words, words),
    ]
    said = [Say(f"{words}\n- {words}\n| {words}"), TextTable((words,), ((words,),), (words,))]
    page = messages_html([*said, *(Picture(words, drawing, words) for drawing in drawings)])
    assert Shown(page).text.count('<i>"x\\x07') == 15 and "\x07" not in page


def test_a_table_typed_with_spaces_stays_in_one_piece():
    assert prose_html("Results.  All of them:\n      won lost\nhome  32   15\n\n- one") == (
        "<p>Results.  All of them:</p><pre>      won lost<br>home  32   15</pre>"
        "<ul><li>one</li></ul>"
    )


@pytest.mark.parametrize("target", SUFFIXES)
def test_the_same_seed_gives_the_same_bytes_in_another_process(tmp_path, target):
    args = [quiz(tmp_path, "[screening, {pick: 2}]"), "--variants", "3", "--seed"]
    first = export(tmp_path, target, *args, 7)[0].read_bytes()
    again = tmp_path / "again"
    subprocess.run(
        [sys.executable, "-m", "tutor", "export", target, *args, "7", "--out", again],
        env={**os.environ, "PYTHONHASHSEED": "1", "TZ": "Asia/Tokyo"},
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    assert again.read_bytes() == first != export(tmp_path, target, *args, 8)[0].read_bytes()


def test_a_bank_can_stand_where_the_quiz_does(tmp_path):
    named = export(tmp_path, "moodle", SAMPLE, "--variants", 1)[0].read_bytes()
    assert named == export(tmp_path, "moodle", "--bank", SAMPLE, "--variants", 1)[0].read_bytes()


@pytest.mark.parametrize("name", ["quiz.yaml", "bank.yaml", "link.html", "notes.html", "s.html"])
def test_only_an_earlier_export_is_replaced(tmp_path, name):
    file = quiz(tmp_path, "[screening]")
    (tmp_path / "link.html").hardlink_to(file)
    write(tmp_path, "mine", "notes.html")
    write(tmp_path, "mine", "s-key.html")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    result = tutor("export", "worksheet", file, "--out", tmp_path / name)
    assert result.exit_code == 1 and "another name" in result.output
    assert before == {path: path.read_bytes() for path in tmp_path.glob("*.*")}


@pytest.mark.parametrize(
    ("target", "name", "mend"),
    [("worksheet", "s.PDF", "s.html"), ("moodle", "s.zip", "s.xml"), ("canvas", "s.xml", "s.zip")],
)
def test_a_name_that_promises_another_format_is_refused(tmp_path, target, name, mend):
    result = tutor("export", target, SAMPLE, "--out", tmp_path / name)
    assert result.exit_code == 1 and mend in result.output
    assert not list(tmp_path.glob("s*.*"))


@pytest.mark.parametrize(
    ("target", "name"),
    [*((t, f"out.{s}") for t, s in SUFFIXES.items()), ("worksheet", "out-key.html")],
)
def test_an_export_is_replaced_until_someone_edits_it(tmp_path, target, name):
    file = quiz(tmp_path, "[suppliers]")
    export(tmp_path, target, file)
    out, _ = export(tmp_path, target, file, "--seed", 1)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(b"e", b"E", 1))
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    result = tutor("export", target, file, "--out", out)
    assert result.exit_code == 1 and f"{name} exists" in result.output
    assert before == {path: path.read_bytes() for path in tmp_path.glob("*.*")}


@pytest.mark.parametrize("target", SUFFIXES)
def test_built_in_questions_are_said_to_be_public(tmp_path, target):
    exam = write(tmp_path, "title: Exam\nquestions: [taxi-cab]", "exam.yaml")
    assert "with `solve`" in export(tmp_path, target, exam, "--variants", 1)[1]
    assert "with `solve`" in export(tmp_path, target, "--topic", "odds", "--variants", 1)[1]
    assert "with `solve`" not in export(tmp_path, target, quiz(tmp_path, "[suppliers]"))[1]


def test_an_exam_has_a_line_for_an_id_and_only_the_tables_that_it_asks_for(tmp_path):
    bank = write(
        tmp_path,
        """
        questions:
          - id: q
            model: {prior: [fair, bent], likelihood: {heads: {fair: 0.5, bent: 0.9}, tails: rest}}
            parts: [{ask: Fill it in., table: heads}, {ask: And now?, answer: P(fair | tails)}]
        """,
    )
    for flags, tables in ([], 4), (["--no-tables"], 2):
        page = export(tmp_path, "worksheet", bank, "--variants", 2, *flags)[0].read_text("utf-8")
        assert (page.count("<table"), page.count("Student ID")) == (tables, 2)


def test_a_changed_moodle_export_shares_no_category_with_the_one_before(tmp_path):
    def categories(questions, *args, mend=("", "")):
        file = quiz(tmp_path, questions)
        write(tmp_path, SAMPLE.read_text("utf-8").replace(*mend))
        out, said = export(tmp_path, "moodle", file, "--variants", 2, *args)
        (top,) = {re.search(r"\[\w+\]", q.category)[0] for q in read_moodle(out)}
        assert top in said
        return top

    first = categories("[screening]")
    assert first == categories("[screening]")
    others = [
        categories("[{id: screening, points: 7}]"),
        categories("[screening]", "--seed", 1),
        categories("[screening]", mend=("A disease", "An illness")),
    ]
    assert len({first, *others}) == 4


def test_a_large_moodle_export_comes_in_pieces_that_php_takes(tmp_path):
    story = "Ünïcödé wörds. " * 4000
    parts = "[{ask: 'Twice {n}?', answer: 2 * n}]"
    entry = f"{{id: long, story: {story}, values: {{n: {list(range(3, 33))}}}, parts: {parts}}}"
    out, said = export(
        tmp_path, "moodle", write(tmp_path, f"questions: [{entry}]"), "--variants", 30
    )
    assert [piece.name for piece in pieces(out)] == ["out.xml", "out-2-of-2.xml"]
    assert "out-2-of-2.xml" in said and all(p.stat().st_size < 2 * 10**6 for p in pieces(out))
    last = read_moodle(pieces(out)[1])
    assert len({q.name for q in read_moodle(out)}) == 30
    assert {q.category for q in last} == {read_moodle(out)[0].category}


def test_stale_pieces_go_and_other_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(moodle, "MOST_BYTES", 60_000)
    out, _ = export(tmp_path, "moodle", SAMPLE)
    _, edited, *rest = pieces(out)
    edited.write_bytes(b" " + edited.read_bytes())
    assert tutor("export", "moodle", SAMPLE, "--out", out).exit_code == 1
    assert tutor("export", "moodle", SAMPLE, "--out", tmp_path / "out-2.xml").exit_code == 0
    kept = set(tmp_path.iterdir()) - set(rest)
    _, said = export(tmp_path, "moodle", SAMPLE, "--topic", "bayes-theorem")
    assert rest and set(tmp_path.iterdir()) == kept and edited.name in said


def test_a_full_disk_leaves_the_earlier_worksheet_and_its_key(tmp_path, monkeypatch):
    out, _ = export(tmp_path, "worksheet", "--bank", SAMPLE)
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    flushed = []

    def fsync(descriptor):
        if flushed:
            raise OSError(28, "No space left on device")
        flushed.append(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    result = tutor("export", "worksheet", "--bank", SAMPLE, "--variants", 2, "--out", out)
    assert result.exit_code == 1 and "out-key.html cannot be saved (No space" in result.output
    assert before == {path: path.read_bytes() for path in tmp_path.glob("*.*")}


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["--bank", SAMPLE, "--topic", "ods"], 1, "did you mean 'odds'"),
        (["missing.yaml"], 1, "cannot be read"),
        (["quiz.yaml", "--bank", SAMPLE], 2, "not both"),
        (["quiz.yaml", "--topic", "odds"], 2, "--topic goes with a bank"),
        (["quiz.yaml", "--no-tables"], 2, "goes with a worksheet"),
        (["--variants", 0], 2, "--variants"),
        (["quiz.yaml", "--out", "nowhere/x.xml"], 1, "no folder nowhere"),
        (["quiz.yaml", "--out", "."], 1, "is a folder"),
    ],
)
def test_bad_requests_are_explained(tmp_path, monkeypatch, args, status, words):
    quiz(tmp_path, "[screening]")
    monkeypatch.chdir(tmp_path)
    result = tutor("export", "moodle", "--out", "x.xml", *args)
    assert result.exit_code == status and words in result.output
    assert not (tmp_path / "x.xml").exists()
