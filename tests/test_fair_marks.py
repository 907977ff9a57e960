"""Honest rounding, derived mistakes and the limits of follow-through, against sums done by hand."""

import random

import pytest

from tutor.bank.load import load_bank
from tutor.bank.question import NumberPart
from tutor.bank.template import Template
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.remarks import remark

LABELS = {"sick": {"is": "Ann is sick"}, "pos": {"is": "the test is positive"}}


def question(model, *answers, **more):
    parts = [{"ask": "?", **(a if isinstance(a, dict) else {"answer": a})} for a in answers]
    return Template({"id": "q", "model": model, "parts": parts, **more}).as_written


def screening(prior, hit, false_alarm, *answers):
    model = {
        "prior": {"sick": prior, "well": "rest"},
        "likelihood": {"pos": {"sick": hit, "well": false_alarm}, "neg": "rest"},
    }
    return question(model, *answers or ["P(sick | pos)"], labels=LABELS)


def reply(asked, typed):
    result = mark(asked, asked.parts[0], typed)
    return result, remark(asked, asked.parts[0], result).text


def marks(asked, *answers):
    found, own = [], ()
    for part, typed in zip(asked.parts, answers, strict=True):
        found.append(result := mark(asked, part, typed, own))
        own += result.own
    return found


def verdicts(asked, *answers):
    return [result.verdict for result in marks(asked, *answers)]


def test_right_work_with_rounded_steps_is_correct_where_a_number_as_near_is_not():
    asked = screening("0.0011", "0.95", "0.02")  # 0.001045 / 0.021023 = 0.04971
    assert verdicts(asked, "0.0476") == ["correct"]  # 0.0010 / (0.0010 + 0.0200)
    assert verdicts(asked, "0.0479") == ["close"]
    assert verdicts(screening("0.004", "0.92", "0.07"), "0.0507") == ["correct"]  # 0.0037 / 0.073


def test_rounding_that_cost_accuracy_is_close_and_the_step_is_named():
    result, said = reply(screening("0.0014", "0.95", "0.01"), "0.0909")  # 0.001 / 0.011, for 0.1175
    assert result.verdict == "close"
    assert "Ann is sick and the test is positive" in said and "round" in said


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        ("0.1099", "0.10", "close"),
        ("0.0189", "0.018", "close"),
        ("0.6189", "0.61", "correct"),
        ("0.9989", "0.99", "close"),
        ("0.1099", "0.099", "wrong"),
    ],
)
def test_a_decimal_that_was_cut_off(key, typed, verdict):
    asked = Template({"id": "q", "parts": [{"ask": "?", "answer": key, "as": "probability"}]})
    assert verdicts(asked.as_written, typed) == [verdict]


@pytest.mark.parametrize(
    ("typed", "id", "words"),
    [
        ("0.26/(0.26 + 0.17)", "prior-as-odds", "leaving out the other side's prior"),
        ("0.26/(0.8 + 0.675*0.17)", "left-out", "the prior probability that Ann is sick"),
        ("0.26/(0.8 + 0.17)", "left-out", "and likewise in the other rows"),
        ("0.26/(0.26 + 0.325*0.17)", "base-rate-neglect", "equally"),
        ("0.26/(0.26 + 0.675*0.8)", "prior", "prior"),
        ("0.11475", "other-quantity", "We want the probability that Ann is sick"),
        ("0.26/(0.675*0.17)", "", "odds"),
    ],
)
def test_a_wrong_method_gets_one_diagnosis_without_the_answer(typed, id, words):
    result, said = reply(screening("0.325", "0.8", "0.17"), typed)  # 0.26 / 0.37475 = 0.6938
    assert not result.accepted and words in said and "0.69" not in said
    assert said.count("That matches") == 1
    assert not id or result.mistakes[0] == id


def test_a_probability_times_a_factor_is_named_even_past_1():
    model = {"prior": {"ill": "0.25", "well": "rest"}, "factors": {"scan": "6"}}
    result, _ = reply(question(model, "P(ill | scan)"), "0.25 * 6")
    assert result.mistakes == ("probability-times-factor",)


def test_missing_brackets_are_named():
    assert "Brackets" in reply(screening("0.005", "0.99", "0.05"), "0.00495/0.00495+0.04975")[1]


def test_a_mean_for_a_mode_and_an_intervals_other_end_are_named():
    model = {
        "hypotheses": {"p": {"from": "0", "to": "1", "step": "0.1"}},
        "prior": "uniform",
        "likelihood": {"hit": "p", "miss": "rest"},
    }
    # The posterior is in proportion to p: its mean is 3.85 / 5.5, and its mode is 1.
    assert "mean" in reply(question(model, "mode(p | hit)"), "0.7")[1]
    # In 55ths, the running totals pass a quarter at 0.5 and three quarters at 0.9.
    assert "75%" in reply(question(model, "quantile(p, 25% | hit)"), "0.9")[1]


@pytest.mark.parametrize(
    ("typed", "verdict"), [("0.586", "correct"), ("0.59", "correct"), ("0.5858", "wrong")]
)
def test_a_mode_on_a_fine_grid_may_be_rounded_but_its_neighbour_is_wrong(typed, verdict):
    model = {
        "hypotheses": {"p": {"from": "0", "to": "1", "step": "0.0001"}},
        "prior": "uniform",
        "likelihood": {"hit": "p", "miss": "rest"},
    }
    assert verdicts(question(model, "mode(p | 41 hit in 70)"), typed) == [verdict]  # 0.5857


MACHINES = {
    "prior": {"A": "0.5", "B": "0.3", "C": "0.2"},
    "likelihood": {"bad": {"A": "0.01", "B": "0.02", "C": "0.05"}, "fine": "rest"},
}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("0.026 0.577 0.192", "wrong follow-through follow-through"),  # C's prior read as 0.3
        ("0.026 0.9 0.192", "wrong wrong follow-through"),
        ("0.026 0.59 0.21", "wrong wrong wrong"),
    ],
)
def test_a_misread_number_costs_one_step_though_no_part_asks_for_it(typed, found):
    asked = question(MACHINES, "P(bad)", "P(C | bad)", "P(A | bad)")
    assert verdicts(asked, *typed.split()) == found.split()


def test_a_likelihood_copied_from_the_other_row_costs_one_cell():
    asked = screening("0.4", "0.97", "0.12", {"table": "pos"})
    (table,) = marks(asked, "0.4 0.6; 0.12 0.12; 0.048 0.072; 0.12; 0.4 0.6")
    assert [i for i, cell in enumerate(table.cells) if not cell.accepted] == [2]


def test_a_prediction_may_use_ones_own_posterior_with_the_storys_likelihoods():
    asked = question(MACHINES, {"table": "bad"}, "P(bad | bad)")
    table = "0.5 0.3 0.2; 0.1 0.02 0.05; 0.05 0.006 0.01; 0.066; 50/66 6/66 10/66"
    for chance in ("0.1", "0.01"):  # A's, miscopied again or not
        typed = f"(50 * {chance} + 6 * 0.02 + 10 * 0.05) / 66"
        assert verdicts(asked, table, typed)[1] == "follow-through"


def test_few_arbitrary_numbers_get_a_diagnosis():
    dice = random.Random(7)
    named = [
        bool(mark(asked, part, f"{dice.uniform(0.01, 0.99):.{places}f}").mistakes)
        for asked in (template.as_written for template in load_bank().select())
        for part in asked.parts
        if isinstance(part, NumberPart) and part.key.form == "probability"
        for places in (2, 3, 4) * 6
    ]
    assert len(named) > 1000 and sum(named) < len(named) / 12


CHAIN = "O(sick)", "BF(sick | pos)", "O(sick | pos)", "P(sick | pos)", "P(sick | 2 pos)"


def test_constants_earn_nothing_in_a_chain():
    asked = screening("0.02", "0.9", "0.05", *CHAIN)
    assert set(verdicts(asked, "1", "1", "1", "0.5", "0.5")) == {"wrong"}


def test_one_slip_that_no_mistake_explains_costs_one_step():
    asked = screening("0.02", "0.9", "0.05", *CHAIN)
    found = verdicts(asked, "1/49", "13", "13/49", "13/62", "169/218")
    assert found == ["correct", "wrong", *["follow-through"] * 3]


def test_nothing_follows_from_two_slips():
    asked = screening("0.02", "0.9", "0.05", *CHAIN[:3])
    assert verdicts(asked, "1/7", "13", "13/7") == ["wrong"] * 3


def test_an_invented_table_earns_nothing_and_one_slip_in_it_costs_one_cell():
    model = {
        "weights": {"fair": "3", "bent": "1"},
        "likelihood": {"heads": {"fair": "0.4", "bent": "0.8"}, "tails": "rest"},
    }
    asked = question(model, {"table": "heads"}, "P(fair | heads)")
    table, after = marks(asked, "0.5 0.5; 0.7 0.7; 0.35 0.35; 0.7; 0.5 0.5", "0.5")
    assert not any(cell.accepted for cell in (*table.cells, after))
    table, after = marks(asked, "0.75 0.25; 0.4 0.6; 0.3 0.15; 0.45; 2/3 1/3", "2/3")
    assert [i for i, cell in enumerate((*table.cells, after)) if not cell.accepted] == [3]


@pytest.mark.parametrize(
    ("typed", "verdict"), [("0.9", "wrong"), ("0.83", "wrong"), ("0.9/0.95", "follow-through")]
)
def test_a_choice_follows_only_from_an_answer_that_took_work(typed, verdict):
    choices = [
        {"text": "Sick", "correct": "P(sick | pos) > 1/2"},
        {"text": "Well", "correct": "P(sick | pos) < 1/2"},
    ]
    asked = screening("0.02", "0.9", "0.05", "P(sick | pos)", {"choices": choices})
    assert verdicts(asked, typed, "a") == ["wrong", verdict]
