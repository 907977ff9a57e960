"""Hints, pictures and solutions keep back this part's key, and those of the parts after it."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import islice

import pytest
from support import ROOT, SAMPLE, write

from tutor.authoring.variants import variants
from tutor.bank.load import load_bank
from tutor.dialogue.conversation import Conversation
from tutor.errors import Unanswerable
from tutor.messages import Bars, Equation, Picture, Say, TextTable
from tutor.notation.display import decimal, exact, shown
from tutor.notation.typed import numbers_in
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.explaining.withholding import gives_away, needed_by
from tutor.teaching.pictures.catalogue import PICTURES, draw_picture, picture_writer
from tutor.teaching.pictures.subject import subject_for
from tutor.terminal.render import Look, render

BANKS = load_bank(), load_bank(SAMPLE), load_bank(ROOT / "tests" / "data" / "model-forms.yaml")
every_template = pytest.mark.parametrize(
    "template", [t for bank in BANKS for t in bank.select()], ids=lambda template: template.id
)
# Another quantity has the key's value in every variant, and a `?` in its place would say so.
COINCIDENCES = {
    ("monty-hall", 1, 1),  # the prior of 1/3, and the numerator
    ("monty-hall", 1, 2),  # a likelihood of 1/2
    ("monty-hall", 2, 2),
    ("carrier-mother", 1, 1),  # a carrier's son is as likely healthy as not
    ("drawing-pin", 1, 1),  # the prior is symmetric
    ("marfan", 1, 1),  # to four digits, the prior is its odds
    ("two-neighbours-one-alarm", 1, 2),  # the point is that the second text changes nothing
    ("urns", 1, 1),  # a likelihood of 3/4
    ("factors", 1, 1),  # odds of 3/4 on the way
}


def pictures(question, part):
    for name in PICTURES:
        with suppress(Unanswerable):
            yield draw_picture(name, picture_writer(question, part), subject_for(question, part))


def values_in(message):
    """Every worked-out value in a message: the cells of tables, bars, and the results of sums."""
    drawing = message.drawing if isinstance(message, Picture) else message
    if isinstance(drawing, TextTable):
        return [cell for row in (*drawing.rows, drawing.footer) for cell in row[1:]]
    if isinstance(drawing, Bars):
        return [bar.text for _, bars in drawing.groups for bar in bars]
    if isinstance(drawing, Say | Equation):
        return re.findall(r"[=≈] ([\d./]+)(?= ≈|$)", render([drawing], Look(999)), re.M)
    return re.findall(r"(?::|path) ([\d./]+)", repr(drawing))


def is_shown(question, part, messages):
    key = part.keys[0]
    secrets = {key.value, 1 - key.value} if key.form == "probability" else {key.value}
    if secrets & {*numbers_in(f"{question.story} {part.prompt.ask}"), Fraction(0), Fraction(1)}:
        return False
    texts = {write_as(x) for x in secrets for write_as in (shown, decimal, exact)}
    return any(value in texts for message in messages for value in values_in(message))


def leaks(question):
    """Each pair of a part, and the part whose key its help shows."""
    for i, part in enumerate(question.parts):
        helps = [m for rung in hints(question, part) for m in rung.messages]
        helps += pictures(question, part)
        worked = solution(question, part, with_later_open=True)
        for j, later in enumerate(question.parts[i:], i):
            is_needed = j > i and gives_away(needed_by(part), later)
            is_number = later.prompt.kind == "number" and later.keys[0].form != "count"
            messages = [*helps, *worked] if j > i else helps
            if is_number and not is_needed and is_shown(question, later, messages):
                yield question.id, i + 1, j + 1


@every_template
def test_no_key_is_shown_but_by_a_coincidence_of_the_numbers(template):
    """A leak is there whatever the numbers are, and a coincidence is not."""
    drawn = [question for seed in (1, 2) for question in islice(variants(template, seed), 2)]
    always = set.intersection(*(set(leaks(q)) for q in (template.as_written, *drawn)))
    assert always <= COINCIDENCES


ALARM = """
questions:
  - id: alarm
    story: Fires are 1% of nights. The alarm rings for 95% of fires, and on 10% of calm nights.
    model:
      prior: {fire: 0.01, calm: rest}
      likelihood:
        rings: {fire: 0.95, calm: 0.1}
    parts:
      - {ask: How likely is a fire?, answer: P(fire | rings)}
      - {ask: How likely is it to ring?, answer: P(rings)}
"""


@pytest.mark.parametrize(
    ("help", "is_unaided"), [([], True), (["hint"], True), (["hint"] * 9, False), (["tree"], False)]
)
def test_a_later_part_is_not_unaided_once_its_key_was_shown(tmp_path, help, is_unaided):
    talk = Conversation(load_bank(write(tmp_path, ALARM)).select()[0].as_written)
    for line in (*help, "0.0876", "0.1085"):
        talk.hear(line)
    assert talk.turns[1].ending == "correct"
    assert talk.turns[1].unaided == is_unaided
