"""Any line, in any kind of chat, gets a reply that is safe to show, and the chat can be saved."""

import json
from random import Random

import pytest
from fuzz.every_chat import CHATS, COURSE, conversation, names_for
from fuzz.generated_lines import any_line, stretched

from tutor.characters import controls_spelt_out
from tutor.terminal.render import Look, render
from tutor.web.showing import Transcript

WITH_MODELS = [template for template in COURSE.select() if template.has_model]


@pytest.mark.parametrize("kind", CHATS)
def test_any_line_gets_a_harmless_reply(kind):
    make, lead = CHATS[kind]
    for seed in range(3):
        random = Random(f"{kind} {seed}")
        chat = make(template := random.choice(WITH_MODELS))
        chat.start()
        for line in lead:
            chat.hear(line)
        for _ in range(15):
            usual = [c.name for c in chat.commands() if c.name not in ("quit", "done", "simulate")]
            line = any_line(random, names_for(template), usual)
            reply = chat.hear(stretched(random, line, random.choice([0, 0, 0, 0, 290, 2900])))
            text, html = render(reply, Look(width=80)), Transcript().html(reply)
            assert controls_spelt_out(text) == text and "<script" not in html, line
            if chat.done:
                break
            assert text.strip(), line
        saved = json.loads(json.dumps(chat.saved()))
        (later := make(template)).restore(saved)
        assert later.words() == chat.words()


@pytest.mark.parametrize("kind", CHATS)
def test_a_line_past_the_limit_changes_nothing(kind):
    make, lead = CHATS[kind]
    (chat := make(COURSE.template("blood-test"))).start()
    for line in lead:
        chat.hear(line)
    before = chat.saved()
    assert "over 3,000 characters" in render(chat.hear("0.5" + " " * 2998), Look())
    assert chat.saved() == before


def test_a_line_at_the_limit_is_read():
    (talk := conversation(COURSE.template("blood-test"))).hear("0.5" + " " * 2997)
    assert talk.turn.wrong == 1
