"""Which numbers in a later part are an earlier answer, and which only look like one."""

import json
from itertools import islice

import pytest
from support import write

from tutor.authoring.variants import variants
from tutor.bank.files import BUILT_IN
from tutor.bank.load import load_bank
from tutor.bank.quoted_answers import side_by_side

# P(prize) = 0.14 and P(spam | prize) = 0.06 / 0.14 = 3/7, or odds of 3:4.
SPAM = """
questions:
  - id: q
    story: Of all mail {s:%} is spam. "Prize" is in 30% of spam and 10% of other mail.
    values: {s: SHARE}
    model:
      prior: {spam: s, other: rest}
      likelihood:
        prize: {spam: 30%, other: 10%}
        link: {spam: LINK, other: 5%}
    parts: PARTS
"""
POSTERIOR = {"ask": "How likely is spam?", "answer": "P(spam | prize)"}
ANSWER = "[the answer to part 1]"


def second(folder, part, first=POSTERIOR, share="0.2", link="65%"):
    if isinstance(part, str):
        part = {"ask": part, "answer": "P(spam | prize, link)"}
    text = SPAM.replace("SHARE", share).replace("LINK", link)
    bank = write(folder, text.replace("PARTS", json.dumps([first, part], ensure_ascii=False)))
    template = load_bank(bank).template("q")
    shown = side_by_side(template, template.as_written)
    assert shown.changed == ((1,) if "[" in str(shown.prompts[1][::3]) else ())
    return shown.prompts[1]


@pytest.mark.parametrize("words", ["You found about {}. Go on.", "Spam has {} now. Go on."])
@pytest.mark.parametrize(
    "quote",
    [
        *["0.43", ".43", "0,43", "0.429", "0.4285", "0.428571", "4.3e-1", "4.29 × 10^-1"],
        *["43%", "42.9 %", "43 per cent", "42 6/7%", "3/7", "6 / 14", "3 in 7", "three in seven"],
        *["429 out of 1,000", "{P(spam | prize)}", "{P(spam | prize):/}"],
    ],
)
def test_a_key_is_hidden_in_any_form(tmp_path, words, quote):
    assert second(tmp_path, words.format(quote)).ask == words.format(ANSWER)


@pytest.mark.parametrize(
    ("ask", "shown"),
    [
        ("You got roughly 0.4.", f"You got roughly {ANSWER}."),
        ("Why is your 40% over 20%?", f"Why is your {ANSWER} over 20%?"),
        ("Spam is at 3:4.", "Spam is at [the answer to part 1, as odds]."),
        ("It is 4 to 3 against.", "It is [the answer to part 1, as odds]."),
        ("The other 57% is fine.", "The other [1 minus the answer to part 1] is fine."),
    ],
)
def test_coarse_roundings_and_restatements_are_hidden(tmp_path, ask, shown):
    assert second(tmp_path, ask).ask == shown


@pytest.mark.parametrize("share", ["0.2", "0.5", "0.15"])
def test_a_placeholder_is_hidden_however_round_it_comes_out(tmp_path, share):
    first = {"ask": "How likely is the word?", "answer": "P(prize)"}
    part = {"ask": "It is in {P(prize):%} of mail.", "choices": ["Yes", "No"], "answer": "Yes"}
    assert second(tmp_path, part, first, share).ask == f"It is in {ANSWER} of mail."


def test_a_round_key_that_is_typed_out_is_hidden_unless_it_is_supposed(tmp_path):
    first = {"ask": "How likely is the word?", "answer": "P(prize)"}
    for ask, is_hidden in ("It is in 20% of mail.", True), ("Suppose 20% is read.", False):
        part = {"ask": ask, "choices": ["Yes", "No"], "answer": "Yes"}
        assert (ANSWER in second(tmp_path, part, first, "0.5").ask) == is_hidden


def test_the_cells_of_a_table_are_hidden_but_not_those_that_the_story_prints(tmp_path):
    ask = "From 20% and 30% came 0.06 of 0.14, so 57.1% is fine."
    assert second(tmp_path, ask, {"ask": "Fill it in.", "table": "prize"}).ask == (
        'From 20% and 30% came [the numerator for "spam" in part 1] of [the total in part 1],'
        ' so [the posterior for "other" in part 1] is fine.'
    )


@pytest.mark.parametrize(
    "part",
    [
        "A link is in 43% of spam. And now?",
        "A link is in about 43% of spam. And now?",
        "Of 43 mails, 3 have 7 links, and 40% are long.",
        {"ask": "Suppose that 42% are read. Half of that?", "answer": "0.42 / 2"},
        {"ask": "A filter stops 42% of mail. Half of that?", "answer": "0.42 / 2"},
        {"ask": "As odds?", "choices": ["3:4", "4:3", "3:7"], "answer": "3:4"},
    ],
)
def test_a_number_that_agrees_by_chance_or_is_needed_stays(tmp_path, part):
    shown = second(tmp_path, part, link="43%")
    assert "[" not in shown.ask + "".join(shown.choices)


def test_a_key_that_the_story_prints_stays(tmp_path):
    first = {"ask": "The likelihood?", "answer": "P(prize | spam)"}
    assert "30%" in second(tmp_path, "You found 30%. Go on.", first).ask


def test_choices_are_hidden_and_stay_distinct(tmp_path):
    choices = ["Write 0.43", "Write 43%", "{P(spam | prize)}", "Write nothing"]
    shown = second(tmp_path, {"ask": "Which?", "choices": choices, "answer": choices[3]}).choices
    assert len(set(shown)) == 4 and shown[3] == choices[3]
    assert all("answer to part 1" in choice and "4" not in choice for choice in shown[:3])


def test_the_course_quotes_no_answers_so_no_variant_of_it_changes():
    for template in load_bank(BUILT_IN).templates.values():
        for question in islice(variants(template, 0), 10 if template.spec["parts"][1:] else 0):
            assert not (shown := side_by_side(template, question)).changed, shown
