"""Long replies, a screen at a time."""

import pytest

from tutor.bank.load import load_bank
from tutor.messages import Say
from tutor.terminal.paging import screens
from tutor.terminal.render import Look, render


@pytest.mark.parametrize("height", [5, 12, 21])
def test_no_line_is_lost_and_no_screen_is_too_tall(height):
    topics, look = load_bank().topics.values(), Look(80, False)
    messages = [m for topic in topics for m in (Say(topic.title, "heading"), Say(topic.lesson))]
    pages = screens(messages, look, height)
    assert max(page.count("\n") for page in pages) <= height
    assert "".join(pages).split() == render(messages, look).split()


def test_it_cuts_before_a_heading_or_else_between_paragraphs():
    messages = [Say("a\nb\n\nc\nd\ne\nf"), Say("Next", "heading"), Say("g\n\nh")]
    assert screens(messages, Look(), 6) == ["a\nb\n", "c\nd\ne\nf\n", "Next\ng\n\nh\n"]
    assert screens(messages, Look(), 12) == [render(messages, Look())]
