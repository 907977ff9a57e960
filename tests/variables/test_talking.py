"""Lines of working, and talk, about models of variables."""

import pytest
from support import tutor, write

BANK = """
questions:
  - id: cures
    story: A cure rate has a Beta(5, 5) prior. Of 10 patients, 6 are cured.
    model:
      variables:
        rate: Beta(5, 5)
        cured: Binomial(10, rate)
    parts:
      - ask: How likely is it that the rate is above a half?
        answer: P(rate > 0.5 | cured = 6)
  - id: grass
    story: It rains on 20% of days. The grass is wet on 90% of those, and on 10% of the rest.
    model:
      variables:
        rain: Bernoulli(0.2)
        wet: Bernoulli(0.9 if rain else 0.1)
    parts:
      - ask: The grass is wet. How likely is rain?
        answer: P(rain | wet)
"""


def reply(tmp_path, id, *lines):
    said = tutor("practice", "--bank", write(tmp_path, BANK), "--question", id, typed=lines).output
    return " ".join(said.partition(f"> {lines[-1]}")[2].partition("Summary")[0].split())


@pytest.mark.parametrize(
    ("id", "line"),
    [
        ("cures", "a = 11"),
        ("cures", "alpha is 11 and beta is 9"),
        ("cures", "there were 4 failures"),
        ("cures", "the prior mean is 0.5"),
        ("cures", "mean(rate | cured = 6) = 11/20"),
        ("grass", "P(wet | rain) = 0.9"),
        ("grass", "P(wet) = 0.18 + 0.08 = 0.26"),
        ("grass", "the numerator is 0.18"),
        ("grass", "the prior is 0.2"),
    ],
)
def test_a_true_line_gets_a_yes(tmp_path, id, line):
    assert reply(tmp_path, id, line).startswith("Yes")


@pytest.mark.parametrize(
    ("id", "line"), [("cures", "b = 15"), ("grass", "the total is 0.9"), ("grass", "P(wet) = 0.5")]
)
def test_a_false_step_costs_nothing(tmp_path, id, line):
    said = reply(tmp_path, id, line)
    assert said.startswith("Not quite")
    assert "costs no attempt" in said


@pytest.mark.parametrize(
    "line", ["P(rate >= 0.5 | cured = 6) = 0.2", "P(rate < 0.5 | cured = 6) = 0.9"]
)
def test_another_name_for_the_answer_is_an_attempt(tmp_path, line):
    assert "2 attempts left" in reply(tmp_path, "cures", line)


def test_a_quantity_next_to_the_answer_is_no_free_guess(tmp_path):
    right, wrong = (
        reply(tmp_path, "cures", f"P(rate > 0.50001 | cured = 6) = {x}") for x in (0.676, 0.2)
    )
    assert right == wrong


def test_setup_asks_for_the_storys_numbers(tmp_path):
    assert "That is the setup" in reply(tmp_path, "cures", "setup", "5", "6", "5", "4")


@pytest.mark.parametrize("id", ["cures", "grass"])
def test_every_sample_of_talk_gets_a_reply(tmp_path, id):
    lines = [
        "whats the formula",
        "do i multiply or add",
        "where did 0.9 come from",
        "simpler please",
    ]
    lines += ["which is A and which is B", "what is the likelihood", "example", "i dont get it"]
    assert all(reply(tmp_path, id, line) for line in lines)
