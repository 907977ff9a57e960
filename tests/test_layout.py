"""Measuring text in screen columns."""

import pytest
from support import ROOT
from wcwidth import wcwidth

from tutor.terminal.layout import ONE_COLUMN_EACH, width_of


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("0.5 × 2 ≈ 1", 11),
        ("確率", 4),
        ("e\u0301", 1),
        ("👩\u200d🔬", 2),
        ("\u1112\u1161\u11ab", 2),
    ],
)
def test_width(text, width):
    assert width_of(text) == width


def test_the_short_cut_takes_only_characters_of_one_column():
    taken = filter(ONE_COLUMN_EACH.fullmatch, map(chr, range(0x10000)))
    assert {wcwidth(char) for char in taken} == {1}


def test_the_course_needs_no_tables_of_widths_which_are_slow_to_load():
    for file in (ROOT / "question_bank").glob("*.yaml"):
        assert not ONE_COLUMN_EACH.sub("", file.read_text(encoding="utf-8")).strip(), file
