import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support import ROOT, SAMPLE, tutor, write
from web_support import LINES_FOR_A_QUESTION, RUNTIME, Visitor, serve_runtime

from tutor.bank.files import BUILT_IN
from tutor.bank.load import load_bank
from tutor.bank.portable import as_portable
from tutor.web.app import PageRequest
from tutor.web.page import web_page
from tutor.web.runtime import RUNTIME_ADDRESS, RUNTIME_VERSION
from tutor.web.studying import Studying


def export(out, *options):
    result = tutor("export", "web", "--out", out, *options)
    assert result.exit_code == 0, result.output
    return out


@pytest.fixture
def file(tmp_path):
    return export(tmp_path / "tutor.html", "--bank", SAMPLE)


def answers_in_a_copy(student, folder):
    student.tap("Progress")
    return json.loads(student.download("Save a copy", folder).read_text())["answers"]


def test_the_runtime_is_pinned_once():
    assert json.loads((ROOT / "package.json").read_text())["dependencies"] == {
        "pyodide": RUNTIME_VERSION
    }


def test_the_whole_course_is_under_a_megabyte_and_its_first_question_is_in_the_html(tmp_path):
    page = export(tmp_path / "tutor.html").read_text(encoding="utf-8")
    assert len(page.encode()) < 10**6
    assert "Part 1 of" in page.partition('<script id="settings"')[0]


def test_a_folder_that_is_not_the_runtime_is_refused(tmp_path):
    result = tutor("export", "web", "--out", out := tmp_path / "t.html", "--runtime", tmp_path)
    assert f"npm install pyodide@{RUNTIME_VERSION}" in " ".join(result.output.split())
    assert not out.exists()


def test_early_lines_are_answered_and_two_tabs_and_a_newer_export_lose_nothing(
    file, phone, visit, tmp_path
):
    student = Visitor(phone, file)
    student.type("1:199")  # 0.5% of people are sick
    assert "Right" in student.ready().last
    other = visit(f"{file.as_uri()}#three-coins")
    other.say("0.6692")
    assert "Right" in student.say("19.6")  # 0.98 ÷ 0.05
    more = "  - {id: new, kind: concept, topic: odds, parts: [{ask: 'Half?', answer: 1/2}]}\n"
    newer = SAMPLE.read_text(encoding="utf-8").replace("questions:\n", f"questions:\n{more}", 1)
    export(file, "--bank", write(tmp_path, newer))
    assert len(answers_in_a_copy(student.reload(), tmp_path)) == 3
    assert {url.rpartition("/")[0] + "/" for url in phone.asked_for} == {RUNTIME_ADDRESS}
    assert student.errors == other.errors == []


def test_a_killed_browser_loses_nothing_and_a_whole_page_asks_for_nothing(chromium, tmp_path):
    launcher, options = chromium
    file = export(tmp_path / "whole.html", "--bank", SAMPLE, "--runtime", RUNTIME)
    profile = tmp_path / "profile"
    context = serve_runtime(launcher.launch_persistent_context(profile, **options))
    assert "Right" in Visitor(context, file).ready().say("1:199")
    assert context.asked_for == []
    for process in subprocess.check_output(["pgrep", "-f", str(profile)]).split():
        if Path("/proc", process.decode()).exists():
            os.kill(int(process), signal.SIGKILL)
    with launcher.launch_persistent_context(profile, **options) as context:
        student = Visitor(context, file)
        student.type("19.6")
        assert "Right" in student.ready().last
        assert len(answers_in_a_copy(student, tmp_path)) == 2


def test_refused_storage_is_told_of_and_a_copy_can_be_saved(file, phone, visit, tmp_path):
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    student = visit(file)
    assert "not letting me store" in student.everything
    assert "Right" in student.say("1:199")
    assert len(answers_in_a_copy(student, tmp_path)) == 1


@pytest.mark.parametrize("fault", ["blocked", "altered"])
def test_a_runtime_that_cannot_load_is_explained_and_what_was_typed_is_kept(file, phone, fault):
    altered = {"body": "alert(1)", "headers": {"Access-Control-Allow-Origin": "*"}}
    phone.route(
        lambda url: url.endswith("pyodide.mjs"),
        lambda route: route.abort() if fault == "blocked" else route.fulfill(**altered),
    )
    student = Visitor(phone, file)
    student.type("1:199")
    student.ready()
    assert "could not be loaded from" in student.page.get_by_role("alert").inner_text()
    assert student.page.input_value("#line") == "1:199"


ASK_IN_TURN = """async (requests) => {
  const replies = [];
  for (const request of requests) replies.push((await asked(request)).html);
  return replies;
}"""


def test_the_browser_gives_this_pythons_replies_over_the_whole_course(visit, tmp_path):
    ids = load_bank(BUILT_IN).templates
    given = json.loads(json.dumps({"bank": as_portable(BUILT_IN, ids), "seed": 1}))
    (file := tmp_path / "seeded.html").write_text(web_page("All", Studying, given), "utf-8")
    requests = []
    for id in ids:
        requests += [{"act": "start", "value": id}, *({"line": x} for x in LINES_FOR_A_QUESTION)]
    for act in ("topics", "progress", "drill mixed", "forecast", "explore own"):
        requests += [{"act": act}, {"line": "um what's a likelihood"}, {"line": "0.4"}]
    theirs = visit(file).page.evaluate(ASK_IN_TURN, requests)
    app, entries = Studying(**given), {}
    for request, html in zip([{"act": "start"}, *requests], [None, *theirs], strict=True):
        reply = app.reply(PageRequest(**request, entries=entries, storage="evictable"))
        entries = {k: v for k, v in (entries | reply["entries"]).items() if v is not None}
        assert html in (None, reply["html"]), request


def test_what_a_browser_clears_under_an_open_page_is_stored_again(file, phone, visit, tmp_path):
    student = visit(file)
    assert "Right" in student.say("1:199")
    clearing = {"origin": "file://", "storageTypes": "indexeddb"}
    phone.new_cdp_session(student.page).send("Storage.clearDataForOrigin", clearing)
    assert student.page.evaluate("indexedDB.databases()") == []
    assert "Right" in student.say("19.6")
    assert student.page.locator("#trouble").inner_text() == ""
    assert len(answers_in_a_copy(student.reload(), tmp_path)) == 2
