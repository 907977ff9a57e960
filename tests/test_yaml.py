"""YAML as people type it, with PyYAML's parser in C and without."""

import pytest
from support import tutor, write

from tutor.bank.reading import document as reader
from tutor.bank.reading.yaml_parser import PythonParser, YamlParser


@pytest.fixture(autouse=True, params=[YamlParser, PythonParser], ids=["usual", "python"])
def parser(request, monkeypatch):
    monkeypatch.setattr(reader, "YamlParser", request.param)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("{ask: Which one?}", {"ask": "Which one?"}),
        ("[Why? Why not?, No]", ["Why? Why not?", "No"]),
        ("ask:\tone\ttwo\t\n", {"ask": "one\ttwo"}),
        ("{a: 1,\tb: 'x\ty'}", {"a": "1", "b": "x\ty"}),
        ("[“Yes”, “No”]", ["“Yes”", "“No”"]),
        ("[the '80s, the '90s, it's 5\", 6\"]", ["the '80s", "the '90s", "it's 5\"", '6"']),
        ("[Bayes’ rule, ‘the’ prior]", ["Bayes’ rule", "‘the’ prior"]),
        ("['“Yes, surely”', No]", ["“Yes, surely”", "No"]),
    ],
)
def test_text_is_read_as_written(text, data):
    document = reader.Document("bank.yaml", text.encode())
    assert (document.data, document.findings) == (data, [])


@pytest.mark.parametrize(
    "choice",
    ["“Yes, surely”", "‘It’s red, I’d say’", "„Ja, gewiss“", "« Oui, sûr »", 'Say "yes, red, yes"'],
)
def test_a_quotation_that_a_comma_would_split_is_an_error(tmp_path, choice):
    bank = f"questions:\n- id: q\n  parts:\n  - {{ask: Red?, choices: [{choice}, No], answer: No}}"
    result = tutor("check", write(tmp_path, bank))
    assert result.exit_code == 1
    assert "bank.yaml:4:27: a comma splits this quotation" in result.output


def test_a_tab_that_indents_is_an_error(tmp_path):
    result = tutor("check", write(tmp_path, "questions:\n- id: q\n\tstory: Hello"))
    assert "a tab is used to indent" in result.output
