import pytest
from support import tutor, write

from tutor.web.runtime import RUNTIME_ADDRESS

BANK = """
topics: {urns: {title: Urns}}
questions:
- id: urn
  topic: urns
  story: An urn is red or blue, and a marked ball is drawn.
  kind: board
  model:
    prior: {red: 1/4, blue: 3/4}
    likelihood: {marked: {red: 0.6, blue: 0.2}, plain: rest}
  parts:
  - {ask: "How likely is a marked ball?", answer: P(marked)}
  - {ask: "Is it the red urn?", answer: P(red | marked)}
"""


@pytest.fixture
def file(tmp_path):
    out = tmp_path / "tutor.html"
    result = tutor("export", "web", "--bank", write(tmp_path, BANK), "--out", out)
    assert result.exit_code == 0, result.output
    return out


def test_a_linked_page_marks_and_asks_only_for_its_runtime(file, phone, visit):
    student = visit(file)
    assert "Right" in student.say("0.3")  # 0.15 + 0.15
    assert "Right" in student.say("1/2")
    assert {url.rpartition("/")[0] + "/" for url in phone.asked_for} == {RUNTIME_ADDRESS}
