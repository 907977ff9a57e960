"""Messages as the page's HTML, and the sliders, without a browser."""

import re
import tomllib
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from looks_support import EVERY_KIND, HOSTILE
from support import ROOT, write

from tutor.bank.load import load_bank
from tutor.bank.portable import as_portable
from tutor.dialogue.dials import stops_around
from tutor.messages import (
    Ask,
    Bar,
    Bars,
    CommandList,
    Curves,
    Equation,
    Graph,
    OutcomeGrid,
    Picture,
    Plot,
    Say,
    TextTable,
    Tree,
    Vertex,
)
from tutor.web.app import PageRequest
from tutor.web.showing import Button, Buttons, Menu, Panel, Slider, TextField, Transcript
from tutor.web.studying import Studying
from tutor.web.trees import dots_svg
from tutor.web.wording import for_a_page


def parsed(html):
    """Strictly, so that a tag out of place is an error."""
    html = re.sub(r"<(br|input)\b([^>]*)>", r"<\1\2/>", html).replace(" required", "")
    return ElementTree.fromstring(f"<div>{html.replace('&nbsp;', ' ')}</div>")


def shown(*messages):
    return parsed(Transcript().html(messages, {"hint": Button("hint", "hint")}))


def words(element):
    return "".join(element.itertext())


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    path = write(tmp_path_factory.mktemp("looks"), EVERY_KIND)
    return as_portable(path, load_bank(path).templates)


@pytest.fixture
def ask(bank):
    app = Studying(bank, seed=1)
    app.reply(PageRequest(act="start"))
    return lambda line=None, act="", value="": app.reply(PageRequest(line, act, value))


def every_item(x):
    leaf = Tree(x, (), True, x, x)
    drawings = [
        Tree(x, (Tree(x, (leaf,), chance=x),)),
        Tree(x, (Tree(x, (Tree(x, count="9"),), count="9"),), count="9"),
        Bars(((x, (Bar(x, 0.5, x),)),)),
        Plot((1.0,), x, x),
        Curves(((x, (1.0, 2.0)),), x, ((0.5, x),), ((0, 0.5),), x),
        Graph((Vertex(x, note=x),)),
        OutcomeGrid(x, x, (x,), (x,), ((("fits", x),),), (("fits", x),)),
        TextTable((x,), ((x,),)),
    ]
    return [
        *(Picture(x, drawing, x) for drawing in drawings),
        *(Say(x), Say(x, "heading"), Say(f"- {x}"), Say(f"`{x}`"), CommandList(((x, "", x),))),
        *(Ask(x, "choice", (x,)), Ask(x, "selection", (x,)), Ask(x, "table", blanks=((x, x),))),
        Equation((x, f"(1/2 + {x}) ÷ 2", f"f({x})^2"), f"= {x}"),
        *(Buttons([Button(x, x)], x), TextField(x, x, x), Menu({x: Bar(x, 0.5, x)})),
        Panel([Say(x)], [], [Slider(x, x, 0, 2)], [], x),
    ]


@pytest.mark.parametrize("text", [HOSTILE, '" onfocus="x', "<img/>", "a `hint` & P(x) 2^n"])
def test_text_stays_text_in_every_kind_of_item(text):
    for item in every_item(text):
        html = shown(item)
        assert text.split()[0] in words(html)
        for element in html.iter():
            assert element.tag not in ("img", "script")
            assert not any(name.startswith("on") for name in element.attrib)
        assert all(not len(each) for each in html.iter("text")), "no HTML inside a drawing"
        if (drawing := html.find(".//*[@role='img']")) is not None:
            assert drawing.get("aria-label") == text


def test_a_command_can_be_tapped_and_other_typing_is_code():
    html = shown(Say("Try `hint` or `x = 2`."))
    assert (html.find(".//button").get("data-line"), html.find(".//code").text) == ("hint", "x = 2")


def layout(element):
    """Fractions as `[above / below]`, and powers as `{base ^ power}`."""
    inner = [layout(child) for child in element]
    if element.tag in ("mfrac", "msup"):
        return ("[{} / {}]" if element.tag == "mfrac" else "{{{} ^ {}}}").format(*inner)
    tails = (child.tail or "" for child in element)
    return (element.text or "") + "".join(map(str.__add__, inner, tails))


@pytest.mark.parametrize(
    ("written", "typeset"),
    [
        ("0.12 ÷ 0.29", "[0.12 / 0.29]"),
        ("1 + (6 − 1) ÷ (10 − 1) × 2", "1 + [6−1 / 10−1] × 2"),
        ("(1/6) ÷ (1 − 1/6)", "[[1 / 6] / 1−[1 / 6]]"),
        ("8 ÷ 4 ÷ 2", "[[8 / 4] / 2]"),
        ("(1 − 2/3) × 3", "(1−[2 / 3]) × 3"),
        ("(1/2)^n < 1/19", "{([1 / 2]) ^ n} < [1 / 19]"),
        ("P(a ÷ b | c) ÷ P(c)", "[P(a ÷ b | c) / P(c)]"),
        ("1 ÷ 2 x", "1 ÷ 2 x"),
        ("1 ÷ 2/3 ÷ 4", "1 ÷ [2 / 3] ÷ 4"),
        ("1 ÷ (2)(3)", "1 ÷ (2)(3)"),
        (long := f"1 ÷ ({' + '.join(['0.125'] * 6)})", long),
    ],
)
def test_an_equation_is_stacked_only_where_that_keeps_its_meaning(written, typeset):
    assert layout(shown(Equation((written,)))) == typeset


def test_a_power_in_prose_is_raised_whole_or_not_at_all():
    html = shown(Say("p^6 (1 − p)^(n − 1), 2^1.5, but 2^1.5x, 2^f(x) and `2^3`"))
    assert [each[0].tail for each in html.iter("sup")] == ["6", "n − 1", "1.5"]


def people(everyone, *groups):
    limbs = (
        Tree("group", (Tree("fit", (), True, count=hit), Tree("other", count=miss)), count=size)
        for size, hit, miss in groups
    )
    return Tree("people", tuple(limbs), count=everyone)


def dots(tree):
    return [path.get("d").count("M") for path in parsed(dots_svg(tree)).iter("path")][:-2]


def test_there_is_a_dot_for_each_person_or_each_ten():
    assert dots(people("1,000", ("10", "9", "1"), ("990", "99", "891"))) == [9, 1, 99, 891]
    tens = people("10,000", ("100", "90", "10"), ("9,900", "990", "8,910"))
    assert dots(tens) == [9, 1, 99, 891] and "about 10." in dots_svg(tens)


def test_no_dots_give_a_hidden_count_away_or_lose_a_rare_group():
    assert not dots_svg(people("100", ("10", "?", "?"), ("90", "9", "81")))
    assert not dots_svg(people("1,000,000", ("1", "1", "0"), ("999,999", "999", "999,000")))


def test_a_hidden_bar_has_no_length(ask):
    widths = [bar.get("style") for bar in parsed(ask("bars")["html"]).iter("i")]
    assert widths == ["width:20.0%", "width:80.0%"]  # the prior alone


def labels(reply):
    return [words(label[0]) for label in parsed(reply["html"]).iter("label")]


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("test", ["rate", "finds"]),  # not one that follows from others, or is never used
        ("sheet", ["P(red)", "P(marked | red)", "P(marked | blue)"]),
        ("rate", ["a", "hits"]),
        ("alarm", ["P(burglary)", "P(earthquake)"]),
        ("dice", []),
    ],
)
def test_each_number_that_moves_the_result_has_a_slider(ask, question, names):
    assert labels(ask(act=f"explore question {question}")) == names


def result(reply):
    return words(parsed(reply["swaps"][f"panel-{reply['live']}-result"]))


def test_a_slider_moves_the_result_in_place_and_typing_goes_on_from_there(ask):
    first = ask(act="explore question test")
    moved = ask(act="slide 0", value="49")
    assert (moved["html"], moved["live"]) == ("", first["live"])
    assert result(moved) == "P(sick | positive) = 0.9"  # 0.45 ÷ (0.45 + 0.05)
    assert all(f'id="{id}"' in first["html"] for id in moved["swaps"])
    typed = ask("finds = 0.3")
    assert "= 0.75 (it was 0.9)" in typed["html"] and typed["live"] > first["live"]
    assert [x.get("aria-valuetext") for x in parsed(typed["html"]).iter("input")] == ["0.5", "0.3"]
    assert not labels(ask("names")) and ask("done")["live"] == 0
    assert ask(act="slide 0", value="3")["swaps"] == {}


def test_a_value_that_is_part_of_the_data_changes_the_update(ask):
    ask(act="explore question grid")
    assert result(ask(act="slide 0", value="0")).endswith("= 0.5")  # one head and one tail
    assert "3 × heads" in ask("reset")["html"]


def test_a_refused_value_says_why_and_changes_nothing(ask):
    ask(act="explore question rate")
    before = result(ask(act="slide 1", value="4"))
    refused = ask(act="slide 1", value="14")  # 15 of 10
    assert "hits can't be 15" in refused["swaps"][f"panel-{refused['live']}-trouble"]
    assert result(refused) == before


@pytest.mark.parametrize("x", ["0.37", "1/3", "0.00002", "0.9995"])
def test_a_chance_has_stops_on_both_sides_and_never_certainty(x):
    stops = stops_around(Fraction(x), True)
    assert 0 < stops[0] < Fraction(x) < stops[-1] < 1 and Fraction(x) in stops


def test_nothing_sends_a_student_to_a_terminal(ask):
    said = [ask(line)["html"] for line in ("help", "solution", "next", "repeat", "progress")]
    replies = tomllib.loads((ROOT / "question_bank/talk/replies.toml").read_text("utf-8"))
    said += [for_a_page(str(reply)) for reply in replies.values()]
    assert not re.findall(r".{20}(?:Press Enter|bayes-tutor|on one line).{20}", " ".join(said))
