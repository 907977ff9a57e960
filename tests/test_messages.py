import json
from typing import get_args

from tutor.bank.load import load_bank
from tutor.bank.template import Template
from tutor.dialogue.conversation import Conversation
from tutor.export import markup
from tutor.message_json import message_from_json, message_to_json
from tutor.messages import (
    Ask,
    CommandList,
    Curves,
    Drawing,
    Graph,
    Message,
    OutcomeGrid,
    Picture,
    Plot,
    Say,
)
from tutor.terminal.render import Look, render

LINES = ["help", "hint", "hint", "tree", "counts", "bars", "belief", "steps", "back", "solution"]


def test_all_that_the_course_says_goes_to_json_and_back():
    said = [Picture("A curve", Plot((0.0, 0.5, 1.0), "0", "1"), "It rises.")]
    for template in load_bank().select():
        said += (conversation := Conversation(template.as_written)).start()
        while not conversation.done:
            said += [message for line in LINES for message in conversation.hear(line)]
    assert [message_from_json(json.loads(json.dumps(message_to_json(m)))) for m in said] == said
    assert {type(message) for message in said} == set(get_args(Message))
    assert {type(m.drawing) for m in said if isinstance(m, Picture)} >= set(get_args(Drawing)) - {
        Curves,
        Graph,
        OutcomeGrid,
    }


def test_the_json_is_tagged():
    assert message_to_json(Say("Right.", "good")) == {
        "type": "Say",
        "text": "Right.",
        "tone": "good",
    }


def test_a_prompt_and_a_list_of_commands_as_text_and_as_html():
    asking = Ask("Which?", "choice", ("<this>", "that"))
    commands = CommandList((("calc", "SUM", "a sum"), ("quit", "", "leave")))
    assert render([asking, commands], Look()) == (
        "Which?\n  (a) <this>\n  (b) that\n\n  calc SUM  a sum\n  quit      leave\n"
    )
    assert "(a) &lt;this&gt;<br>(b) that" in markup.messages([asking])
    assert "calc SUM  a sum" in markup.messages([commands])


def test_a_table_asks_for_the_rest_of_its_column():
    model = {"prior": ["A", "B", "C"], "likelihood": {"red": {"A": "0.1", "B": "0.2", "C": "0.3"}}}
    template = Template({"id": "t", "model": model, "parts": [{"ask": "Fill.", "table": "red"}]})
    asking = Conversation(template.as_written).hear("1/3")[-1]
    assert (asking.kind, asking.blanks) == ("table", (("prior", "B"), ("prior", "C")))
