"""The package in a frame of a host page, whose LMS is scorm-again."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from shutil import copy
from threading import Thread
from zipfile import ZipFile

import pytest
from homework_support import export, urn_answers
from web_support import NODE_MODULES, Visitor

HOST = """<!doctype html><body style="margin: 0"><script src="scorm12.js"></script>
<script>
  window.API = new Scorm12API({logLevel: 5});
  window.errors = [];
  window.isDown = false;
  for (const name of ["LMSSetValue", "LMSGetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...given) => {
      if (isDown && name === "LMSCommit") return "false";
      const result = call(...given);
      if (API.LMSGetLastError() !== "0") errors.push([name, ...given]);
      if (name === "LMSCommit") window.committed = JSON.parse(JSON.stringify(API.cmi));
      if (name === "LMSFinish") window.isFinished = true;
      return result;
    };
  }
  function launch(cmi) {
    API.loadFromJSON(cmi);
    document.body.insertAdjacentHTML("beforeend",
      '<iframe src="index.html" style="display: block; border: 0; width: 100vw; height: 100vh">');
  }
</script>"""


@pytest.fixture
def host(tmp_path, chromium):
    ZipFile(export(tmp_path)).extractall(site := tmp_path / "site")
    copy(NODE_MODULES / "scorm-again" / "dist" / "scorm12.js", site)
    (site / "host.html").write_text(HOST, encoding="utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/host.html"
        server.shutdown()


def launch(context, host, cmi):
    """The student, in the frame; and the host's page."""
    student = Visitor(context, host)
    (lms := student.page).evaluate("launch", cmi)
    student.page = lms.wait_for_selector("iframe").content_frame()
    return student.ready(), lms


def test_a_score_reaches_the_lms_and_resumes_on_another_device(host, phone, another_phone):
    student, lms = launch(phone, host, {"core": {"student_id": "ada"}})
    assert "self-reported" in student.everything
    assert student.violations() == []
    first, second = urn_answers(student.tap("Start"))
    assert "earns 1.5 points" in student.say(first)
    assert lms.evaluate("committed.core.score") == {"raw": "15", "min": "0", "max": "100"}

    lms.evaluate("isDown = true")
    student.say("0.999")
    assert "not being recorded" in student.page.inner_text("#trouble")
    lms.evaluate("isDown = false")
    student.say("calc 1 + 1")
    assert student.page.inner_text("#trouble") == ""
    kept = [each["name"] for each in student.page.evaluate("indexedDB.databases()")]
    assert kept == ["bytecode of tutor.web.homework"]
    lms.evaluate("document.querySelector('iframe').src = 'about:blank'")
    lms.wait_for_function("window.isFinished")
    kept = lms.evaluate("committed")
    assert (kept["core"]["exit"], kept["core"]["lesson_status"]) == ("suspend", "incomplete")
    assert kept["core"]["session_time"] > "00:00:00"
    assert lms.evaluate("errors") == []

    core = {name: kept["core"][name] for name in ("student_id", "score", "lesson_status")}
    student, lms = launch(another_phone, host, {"core": core, "suspend_data": kept["suspend_data"]})
    assert "1.5 of 10 points" in student.last
    assert "You have tried: 0.999" in student.tap("Carry on")
    assert "This go: 6 of 6" in student.say(second)
    student.tap("Finish")
    assert student.violations() == []
    student.tap("Hand in")
    assert lms.evaluate("[isFinished, committed.core.score.raw]") == [True, "60"]
    assert lms.evaluate("committed.core.lesson_status") == "completed"
    assert "has ended" in student.say("solution")
    assert lms.evaluate("errors") == []
