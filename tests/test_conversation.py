"""Scripted conversations about one question."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE, sample, tutor

from tutor.bank.load import built_in_glossary, load_bank
from tutor.bank.template import Template
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.explore import Explorer
from tutor.terminal.render import Look, render

GLOSSARY = built_in_glossary()
TEST = {
    "id": "test",
    "model": {
        "prior": {"sick": "0.005", "healthy": "rest"},
        "likelihood": {"positive": {"sick": "0.98", "healthy": "0.05"}, "negative": "rest"},
    },
    "labels": {
        "sick": {"who": "sick people", "is": "the patient is sick", "does": "are sick"},
        "positive": {
            "who": "those who test positive",
            "is": "the test is positive",
            "does": "test positive",
        },
    },
}


def about(*parts):
    question = Template({**TEST, "parts": [{"ask": "Well?", **part} for part in parts]}).as_written
    return Conversation(question, lambda: GLOSSARY)


def posterior():
    return about({"answer": "P(sick | positive)"})


def say(talk, *lines):
    """The reply to the last line."""
    return [render(talk.hear(line), Look()) for line in lines][-1]


def test_three_wrong_answers_bring_the_solution():
    talk = posterior()
    assert "1 attempt left" in say(talk, "0.3", "0.1", "nonsense", "65", "30%", "0.4")
    assert "98/1093" in say(talk, "0.5")
    assert (talk.done, talk.turn.ending) == (True, "shown")


def test_a_choice_cannot_be_found_by_trying_them_all():
    talk = about({"choices": ["Yes", "No"], "answer": "No", "explanation": "Order is idle."})
    assert "Order is idle." in say(talk, "a")
    assert talk.done


def test_the_text_of_a_choice_comes_before_a_command():
    talk = about({"choices": ["Skip", "Odds", "Other"], "answer": "Odds"})
    assert "Right" in say(talk, "odds")


@pytest.mark.parametrize(
    "line",
    [
        "hint",
        "/hint",
        "HINT",
        "idk",
        "I'm stuck",
        "I don’t know.",
        "can I have a hint please?",
        "no idea",
    ],
)
def test_ways_to_ask_for_a_hint(line):
    talk = posterior()
    assert "hypotheses" in say(talk, line)
    assert (talk.turn.hints, talk.turn.answers) == (1, [])


def test_the_diagnosis_speaks_in_the_storys_words():
    assert say(posterior(), "0.98").startswith(
        "Not quite. That matches how often sick people test positive (98%). "
        "You were asked the reverse: of those who test positive, how many are sick?"
    )


def test_steps_find_the_first_slip_and_cost_nothing():
    talk = posterior()
    assert "`steps`" in say(talk, "0.3")
    assert "Step 4" in say(talk, "yes", "0.005", "99.5%", "0.98")
    reply = say(talk, "0.95")
    assert "is off" in reply
    assert "P(positive | healthy) = 0.05" in reply
    assert say(talk, "steps", "0.0049", "0.04975", "0.05465").count("0.0049 ÷ 0.05465") == 1
    assert "Right" in say(talk, "0.09")
    assert (talk.turn.wrong, talk.turn.unaided) == (1, False)


def test_a_later_part_follows_through_in_practice():
    talk = about({"answer": "P(positive)"}, {"answer": "P(sick | positive)"})
    assert "your own earlier value" in say(talk, "0.07", "skip", "0.07")
    assert [turn.ending for turn in talk.turns] == ["skipped", "follow-through"]


def test_a_table_by_cells_and_by_columns():
    talk = about({"table": "positive"})
    assert 'likelihood for "healthy"' in say(talk, "0.005 0.995", "98%")
    assert "0.05465" not in say(talk, "0.05", "0.0049, 0.04975", "hint", "hint")
    say(talk, "0.05465", "0.09 0.91")
    assert (talk.turn.ending, talk.turn.wrong) == ("correct", 0)


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["0.98 0.5", "0.98 0.05", "0.0049 0.04975", "0.05465", "0.09 0.91"], "correct"),
        (["0.98 0.5", "0.05", "0.0049 0.04975", "0.05465", "0.09 0.91"], "correct"),
        (["0.98 0.5", "0.98 0.5", "0.0049 0.4975", "0.5024", "0.00975 0.99"], "follow-through"),
        (["0.98", "0.5", "0.0049", "0.4975", "0.5024", "0.00975", "0.99"], "follow-through"),
    ],
)
def test_a_slip_in_a_table_is_mended_or_carried_on_and_costs_once(lines, ending):
    talk = about({"table": "positive"})
    say(talk, "0.005 0.995", *lines)
    assert (talk.turn.ending, talk.turn.wrong) == (ending, 1)


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (["What is a likelihood?"], "how often sick people test positive: 0.98"),
        (["what does posterior mean?"], "given that the test is positive."),
        (["whats the bayes factr"], "one likelihood over the other"),
        (["what is the mean"], "weighs each possible value"),
        (["what is a wombat"], "isn't in my glossary"),
        (["calc .98*.005"], "= 0.0049"),
        (["what is 1/3 + 1/3?"], "2/3"),
        (["calc P(sick | positive)"], "working is yours"),
        (["soluton"], "Did you mean `solution`?"),
        (["/frobnicate"], "`help`"),
        (["hint", "hint", "hint", "why"], "need not add up to 1"),
        (["help"], "calc SUM"),
        (["show me the tree"], "0.04975"),
    ],
)
def test_talk_costs_no_attempt(lines, says):
    talk = posterior()
    reply = say(talk, *lines)
    assert says in reply
    assert "0.089" not in reply
    assert (talk.turn.answers, talk.done) == ([], False)


LINES = [c.name for c in posterior().commands()] + [
    "0.5",
    "0.5 0.5",
    "1:199",
    "a",
    "b",
    "",
    "yes",
    "0.005",
    "what is odds",
]


@given(
    st.sampled_from(list(load_bank().templates.values())),
    st.lists(st.sampled_from(LINES) | st.text(max_size=8), max_size=25),
)
def test_whatever_is_typed_gets_a_reply(template, lines):
    talk = Conversation(template.as_written, lambda: GLOSSARY)
    assert all(render(talk.hear(line), Look(60, plain=False)).strip() for line in lines)


def explorer(id):
    template = load_bank(SAMPLE).template(id)
    return Explorer(template, template.as_written, Random(1))


def test_exploring_asks_changes_and_resets():
    talk = explorer("screening")
    assert "0.99989" in say(talk, "what is p(healthy | negative)?")
    assert "0.6853 (it was 0.08966)" in say(talk, "P(sick | positive)", "prevalence = 10%")
    assert "at most 1" in say(talk, "prevalence = 7")
    assert "0.9159" in say(talk, "P(positive | healthy) = 1%")
    assert "0.08966" in say(talk, "reset")


def test_a_simulation_approaches_the_exact_answer():
    *_, last, exact = say(
        explorer("three-coins"), "P(heads | heads)", "simulate 20000"
    ).splitlines()
    assert exact.split() == ["exact", "0.71"]
    assert last.split()[0] == "20,000"
    assert abs(float(last.split()[-1]) - 0.71) < 0.015


def test_an_own_problem_is_checked_saved_and_practised(tmp_path):
    file = tmp_path / "my problem.yaml"
    lines = [
        "no",
        "No, wet day",
        "0.5",
        "0.6",
        "1/4",
        "rest",
        "dark sky",
        "7",
        "20%",
        "0.6",
        f"save {file}",
        f"save {file}",
    ]
    output = tutor("explore", typed=lines).output
    assert "add up to 1.1" in output
    assert "P(No | dark sky) = 0.1" in output
    assert output.count("already exists") == 1
    assert '"exact": "1/10"' in tutor("solve", "--json", "--bank", file).output


def test_a_question_without_labels_is_still_grammatical():
    talk = Conversation(sample("suppliers"))
    assert 'given that the result is "bad", how likely is it that "first" is true?' in say(
        talk, "0.02"
    )


def test_a_wrong_posterior_cannot_be_carried_on_from():
    talk = about({"table": "positive"})
    say(talk, "0.005 0.995", "0.98 0.05", "0.0049 0.04975", "0.05465", "0.5", "0.5", "0.91")
    assert (talk.done, talk.turn.wrong) == (False, 2)


def test_mending_the_step_that_was_off_costs_no_attempt():
    talk = posterior()
    assert "mends the step" in say(talk, "steps", "0.5", "0.005")
    assert talk.turn.wrong == 0


def test_a_remark_does_not_forfeit_the_part():
    talk = posterior()
    say(talk, "I have the answer", "i see the answer")
    assert not talk.done


def test_after_a_solution_an_answer_built_on_the_old_value_is_free_but_asked_again():
    talk = about({"answer": "P(positive)"}, {"answer": "P(sick | positive)"})
    assert "follows from your own earlier value" in say(talk, "0.07", "solution", "0.07")
    assert (talk.done, talk.turn.wrong) == (False, 0)


def test_a_column_of_the_same_mistake_is_told_once():
    talk = about({"answer": "distribution(hypotheses | positive)"})
    assert say(talk, "0.98 0.05").startswith("Not quite. Those match the conditional the wrong way")


def test_chatter_finds_help():
    assert "hypotheses" in say(posterior(), "im lost, sorry")


def test_steps_in_a_table_of_counts_are_counts():
    talk = Conversation(load_bank().template("animal-shelter").as_written)
    assert "how many cases there are where the animal is a cat." in say(talk, "skip", "steps")
    assert "14 ÷ (14 + 6)" in say(talk, "20", "14")


NOTATION = [
    "P(",
    "O(",
    "BF(",
    ")",
    "|",
    ",",
    "A",
    "D",
    "heads",
    " not ",
    " or ",
    " and ",
    " vs ",
    "2 ",
    "=",
    "0",
    "/",
]


@given(st.lists(st.sampled_from(NOTATION), min_size=1, max_size=10).map("".join))
def test_any_notation_gets_a_value_or_a_reason(text):
    assert say(explorer("three-coins"), f"P({text})", text).strip()
