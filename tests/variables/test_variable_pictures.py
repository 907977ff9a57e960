import json
import xml.etree.ElementTree as ET
from itertools import product

import pytest
from scipy import stats
from variable_cases import CASES, question

from tutor.bank.building.questions import build
from tutor.dialogue.conversation import Conversation
from tutor.engine.working import Working
from tutor.errors import Unanswerable
from tutor.export import markup
from tutor.message_json import message_from_json, message_to_json
from tutor.messages import Curves, Graph, OutcomeGrid, Picture, TextTable
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import draw_picture, picture_names, picture_writer
from tutor.terminal.render import Look, render

SCREENING = "sick: Bernoulli(0.01)\npositive: Bernoulli(0.9 if sick else 0.05)"


def asked(case, *queries):
    variables, data, _ = CASES.get(case, (case, "{}", None))
    return question(variables, *queries, data=data)


def picture(name, case, *queries, is_open=True):
    q = asked(case, *queries)
    part = q.parts[0]
    writer = picture_writer(q, part) if is_open else Writer(part.working, q.names)
    return draw_picture(name, writer, None)


def axis_of(curves):
    (a, low), (b, high) = curves.ticks[0], curves.ticks[-1]
    return lambda place: float(low) + (place - a) / (b - a) * (float(high) - float(low))


def test_the_curves_are_the_densities_and_the_asked_area_is_shaded():
    curves = picture("curves", "beta-binomial", "P(0.43 < rate < 0.6 | D)").drawing
    series, at = dict(curves.series), axis_of(curves)
    xs = [at((i + 0.5) / len(series["prior"])) for i in range(len(series["prior"]))]
    assert series["prior"] == pytest.approx(stats.beta.pdf(xs, 5, 5), rel=1e-4)
    assert series["posterior"] == pytest.approx(stats.beta.pdf(xs, 11, 9), rel=1e-4)
    fits = stats.binom.pmf(6, 10, xs)
    scale = max(series["likelihood"]) / max(fits)
    assert series["likelihood"] == pytest.approx(fits * scale, rel=1e-3)
    assert [at(end) for (ends) in curves.shaded for end in ends] == pytest.approx([0.43, 0.6])


@pytest.mark.parametrize("case", ["very narrow", "narrow, and not conjugate"])
def test_a_narrow_posterior_is_framed(case):
    heights = picture("curves", case, "mean(p | D)").drawing.series[-1][1]
    assert 0.1 < sum(2 * y > max(heights) for y in heights) / len(heights) < 0.4
    assert max(heights[0], heights[-1]) < max(heights) / 1000


def test_a_count_has_a_bar_for_each_value():
    curves = picture("curves", "beta-binomial", "P(next cured >= 8 | D)").drawing
    assert curves.series[-1][1] == pytest.approx(stats.betabinom.pmf(range(11), 10, 11, 9), 1e-4)
    assert curves.shaded == ((8 / 11, 1),)


def test_an_interval_is_shaded_only_once_it_is_known():
    query = "interval(rate, 90% | D)"
    hidden = picture("curves", "beta-binomial", query)
    assert not hidden.drawing.shaded
    assert "near" not in hidden.sentences
    curves = picture("curves", "beta-binomial", query, is_open=False).drawing
    assert [*map(axis_of(curves), *curves.shaded)] == pytest.approx(stats.beta.interval(0.9, 11, 9))


def test_no_peak_is_named_while_this_part_or_a_later_one_asks_for_it():
    assert "near 0.55" in picture("curves", "beta-binomial", "P(rate > 0.5 | D)").sentences
    later = picture("curves", "beta-binomial", "P(rate > 0.5 | D)", "mode(rate | D)")
    assert "near" not in later.sentences
    with pytest.raises(Unanswerable):
        picture("curves", "beta-binomial", "mode(next cured | D)")
    with pytest.raises(Unanswerable):
        picture("curves", "late by a uniform amount", "mode(theta | D)")


def test_the_bars_do_not_show_a_mode_that_is_asked():
    bars = picture("bars", "normal data on three hypotheses", "mode(mu | x = 2.5)").drawing
    assert [bar.share for bar in bars.groups[1][1]] == [None] * 3


def test_a_part_that_works_backwards_has_no_picture_with_numbers():
    model = {"variables": {"sick": "Bernoulli(p)", "positive": "Bernoulli(0.9 if sick else 0.1)"}}
    parts = [{"ask": "?", "answer": "p where P(sick | positive) = 0.5"}]
    q = build({"id": "q", "values": {"p": "0.3"}, "model": model, "parts": parts})
    assert picture_names(picture_writer(q, q.parts[0]), None) == ["network"]


def test_the_network_has_its_arrows_and_what_is_known():
    drawn = picture("network", "wet grass", "P(sprinkler | wet)")
    assert render([drawn], Look(80, plain=False)).splitlines()[2:] == [
        "  ○ cloudy",
        "  ├─▶◆ sprinkler   asked",
        "  └──│─▶○ rain",
        "     └──┴─▶● wet   given: wet",
    ]
    assert '"wet" depends on "sprinkler" and "rain"' in render([drawn], Look())


def test_the_grid_marks_what_is_given_and_what_fits():
    grid = picture("grid", "dice", "P(first = 6 | total >= 10)").drawing
    for a, b in product(range(1, 7), repeat=2):
        mark = "out" if a + b < 10 else "fits" if a == 6 else "given"
        assert grid.cells[a - 1][b - 1] == (mark, str(a + b))


def test_one_finite_unknown_has_the_pictures_of_a_table():
    people = picture("people", SCREENING, "P(sick | positive)").drawing
    counts = [[leaf.label.split()[0] for leaf in limb.branches] for limb in people.branches]
    assert counts == [["90", "10"], ["495", "9,405"]]
    bars = picture("bars", SCREENING, "P(sick | positive)", is_open=False).drawing
    assert bars.groups[1][1][0].share == pytest.approx(90 / 585)


@pytest.mark.parametrize(
    ("queries", "secrets"),
    [
        (["P(sick | positive)"], ["0.1538", "0.8462"]),
        (["O(not sick | positive)"], ["0.1538", "0.8462"]),
        (["P(sick and positive)"], ["0.009", "0.001", " 90 "]),
        (["P(positive)", "P(sick | positive)"], ["0.1538", "0.0585", "585", "9,415"]),
        (["P(positive | not sick)"], ["0.05", "0.95", "495"]),
    ],
)
def test_those_pictures_hide_open_answers(queries, secrets):
    q = asked(SCREENING, *queries)
    writer = picture_writer(q, q.parts[0])
    names = picture_names(writer, None)
    assert "tree" in names
    drawn = [draw_picture(name, writer, None) for name in names if name != "venn"]
    text = render(drawn, Look(80, plain=False)) + render(drawn, Look())
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize(
    ("case", "query", "kind"),
    [
        ("beta-binomial", "P(patient | D)", Curves),
        ("beta-binomial", "distribution(rate | D)", Curves),
        ("late by a uniform amount", "density(theta | D)", Curves),
        ("an improper prior", "mean(rate | D)", Curves),
        ("wet grass", "P(sprinkler | wet)", Graph),
        ("dice", "P(total = 8 | first = 6)", OutcomeGrid),
    ],
)
def test_the_fitting_picture_ends_the_hints_and_goes_everywhere(case, query, kind):
    q = asked(case, query)
    last = list(hints(q, q.parts[0]))[-1].messages[-1]
    assert isinstance(last.drawing, kind)
    assert message_from_json(json.loads(json.dumps(message_to_json(last)))) == last
    assert ET.fromstring(markup.messages([last])).find(".//svg/text") is not None
    lines = render([last], Look(80, plain=False)).splitlines()
    assert len(lines) <= 19
    assert max(map(len, lines)) < 80
    sketch = render([last], Look(80, sketches=True))
    assert len(sketch.splitlines()) == len(lines)
    assert sketch.isascii()


def test_facts_end_with_their_venn_diagram():
    model = {"events": ["A", "B"], "facts": ["P(A) = 0.4", "P(B) = 0.3", "P(A or B) = 0.6"]}
    q = build({"id": "q", "model": model, "parts": [{"ask": "?", "answer": "P(A | B)"}]})
    assert isinstance(list(hints(q, q.parts[0]))[-1].messages[-1].drawing, TextTable)
    assert "tree" in picture_names(
        Writer(Working(q.model, q.parts[0].working.goals), q.names), None
    )


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("curves", Curves),
        ("could you plot the posterior for me", Curves),
        ("network", Graph),
        ("can i see the bayes net please", Graph),
        ("grid", OutcomeGrid),
        ("show me the sample space", OutcomeGrid),
    ],
)
def test_the_pictures_are_asked_for_by_name_and_in_talk(line, kind):
    reply = Conversation(asked("dice", "P(total > 8)")).hear(line)
    assert [type(m.drawing) for m in reply if isinstance(m, Picture)] == [kind]
