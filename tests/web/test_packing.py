import subprocess
import sys

import pytest

from tutor.web.packing import bare_source, python_for


@pytest.mark.parametrize("app", ["studying", "sitting", "homework"])
def test_what_a_page_carries_runs_with_nothing_installed(app, tmp_path):
    for path, text in python_for(module := f"tutor.web.{app}").items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    program = f"import {module}, tutor.web.bytecode, fsrs"
    subprocess.run([sys.executable, "-SEc", program], cwd=tmp_path, check=True)


def test_source_loses_only_what_is_for_readers():
    source = (
        '"""Top."""\nclass A:\n  x: int  # why\n  def f(self, *y: int) -> str:\n    """Does."""'
    )
    assert bare_source(source).split() == [
        "class",
        "A:",
        "x:",
        "int",
        "def",
        "f(self,",
        "*y):",
        "pass",
    ]
