"""A student's own working, `setup` and `steps`. Values are worked by hand from the stories."""

import json

import pytest
from support import tutor

from tutor.bank.load import load_bank
from tutor.bank.prompt import read_choice
from tutor.bank.question import ChoicePart
from tutor.bank.template import Template
from tutor.dialogue.turn import Turn
from tutor.notation.typed import Unreadable, read_number
from tutor.teaching.marking.own import NO_OWN
from tutor.teaching.wording import notation

COURSE = load_bank()
# In blood-test: 0.5% are sick, and 99% of them test positive, as do 5% of the others.
SIX_LINES = [
    "P(D) = 0.005",
    "P(+|D) = 0.99",
    "P(+|not D) = 0.05",
    "P(D and +) = 0.005 * 0.99 = 0.00495",
    "P(+) = 0.00495 + 0.04975 = 0.0547",
    "so 0.00495/0.0547 = 0.09",
]


def turn_at(id="blood-test", part=0):
    return Turn(COURSE.template(id).as_written, part, NO_OWN)


def text(reply):
    return " ".join(getattr(message, "text", "") for message in reply)


def say(turn, *lines):
    for line in lines:
        reply = turn.step(turn.open_steps, line) if turn.open_steps else turn.answer(line)
    return text(reply)


def reloaded(turn):
    again = Turn(turn.question, turn.index, NO_OWN)
    again.restore(json.loads(json.dumps(turn.saved())))
    return again


@pytest.mark.parametrize(
    "line",
    [
        *SIX_LINES[:5],
        "the prior is 0.005",
        "so the prior would be 0.5% right?",
        "the likelihood is 0.99",
        "likelihood for healthy is 0.05",
        "the priors are 0.005 and 0.995",
        "prior is 0.005 and likelihood is 0.99",
        "P(B|A) = .99",
        "P(T+|D-) = 5%",
        "P(+ | D') = 0.05",
        "P(no disease) = 0.995",
        "is the numerator 0.00495?",
        "is 0.00495 the top",
        "P(+|D)P(D) = 0.00495",
        "0.005*0.99 = 0.00495",
        "my total is 0.00495 + 0.04975",
        "i got 0.055 for the denominator",
        "the probability that a sick person tests positive is 0.99",
        "healthy ppl who test negative is 95%",
        "false positive rate is 5%",
        "true positives = 0.00495",
        "99% of sick people test positive",
        "0.005 times 0.99 is 0.00495",
        "P(+) = 0.99*0.005 + 0.05*0.995\n= 0.0547",
        "= 0.0547",
        "prior odds 1:199",
        "bayes factor = 19.8",
        "P(D|+) = P(+|D)P(D)/P(+)",
        "numerator is P(+|D)*P(D)",
        "P(healthy|+) = 0.91",
    ],
)
def test_a_true_line_is_confirmed_and_is_no_help(line):
    turn = turn_at()
    assert turn.is_working(line)
    reply = say(turn, line)
    assert reply.startswith("Yes")
    assert "0.090" not in reply
    assert "Right" in say(turn, "0.0905")
    assert turn.unaided


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("the prior is 0.05", "P(sick) is not 0.05"),
        ("the prior is 0.0051", "P(sick) is not"),
        ("P(+|healthy) = 0.95", "the opposite event"),
        ("P(healthy) = 0.99", "P(healthy) is not"),
        ("the total is 0.0537", "P(positive) is not"),
        ("specificity = 5%", "P(negative | healthy) is not"),
        ("P(D|+) = P(+|D)P(+)/P(D)", "does not give P(sick | positive)"),
    ],
)
def test_a_false_line_costs_no_attempt_but_is_help(line, said):
    turn = turn_at()
    reply = say(turn, line)
    assert said in reply
    assert not reply.startswith("Yes")
    assert (turn.wrong, turn.hints, turn.answers) == (0, 1, [])


def test_a_chain_is_held_to_its_own_arithmetic():
    assert "comes to 0.0547, not 0.547" in say(turn_at(), "P(+) = 0.00495 + 0.04975 = 0.547")


@pytest.mark.parametrize(
    "line",
    [
        "the prior is 0.995",
        "P(A|B) = 0.99",
        "P(unicorn) = 0.005",
        "odds = 0.3",
        "q = 0.3",
        "positive = 0.3",
    ],
)
def test_a_doubtful_name_is_neither_charged_nor_confirmed(line):
    turn = turn_at()
    assert not say(turn, line).startswith(("Yes", "Not quite"))
    assert (turn.wrong, turn.hints) == (0, 0)


@pytest.mark.parametrize(
    "line",
    ["P(sick|positive) = 0.3", "P(D|+) = 0.3", "posterior = 0.3", "P(healthy|+) = 0.3", "O(D|+)=3"],
)
def test_a_wrong_line_about_the_answer_costs_one_attempt(line):
    turn = turn_at()
    say(turn, line)
    turn = reloaded(turn)
    assert "costs nothing" in say(turn, line)
    assert turn.wrong == 1


@pytest.mark.parametrize(
    ("id", "key", "name"),
    [
        *(("blood-test", "0.0905", n) for n in ("prior", "likelihood", "P(+|D)", "total", "foo")),
        ("blood-test", "0.9095", "P(+|healthy)"),
        ("blood-test", "0.0995", "odds"),
        *(("suppliers", "0.4262", n) for n in ("P(first|bad)", "P(bad|first)", "posterior")),
        ("suppliers", "0.5738", "P(second|bad)"),
        ("who-to-screen", "0.0667", "prior odds"),
    ],
)
def test_a_free_line_tells_no_key_from_any_other_number(id, key, name):
    replies = [say(turn_at(id), f"{name} = {x}").replace(x, "#") for x in (key, "0.7391")]
    assert replies[0] == replies[1]


@pytest.mark.parametrize(
    "line",
    [
        "why is the prior 0.005",
        "what if the prior is 0.1",
        "the prior is not 0.005",
        "where did 0.995 come from",
        "do i multiply the prior by 0.99",
        "it's not 0.09",
        "give me 2 minutes",
        "is it this one",
        "part 2",
        "is the prior 0.005 or 0.995",
        "i got 0.00495 but dont know what to do next",
    ],
)
def test_a_line_that_states_nothing_is_left_alone(line):
    assert not turn_at().is_working(line)
    with pytest.raises(Unreadable):
        turn_at().answer(line)


def test_pasted_lines_are_one_piece_of_work():
    turn = turn_at()
    assert "Right" in say(turn, "\n".join(SIX_LINES))
    assert turn.unaided
    assert reloaded(turn).unaided
    turn = turn_at()
    reply = say(turn, "1. prior = 0.005\n2. P(+|healthy) = 0.95\n3. total = 0.95\n4. 0.0052")
    assert 'The first to go wrong is "P(+|healthy) = 0.95"' in reply
    assert turn.wrong == 1


def test_only_the_last_of_several_guesses_is_marked():
    turn = turn_at()
    assert "Right" not in say(turn, "P(D|+) = 0.09\n0.09\nP(D|+) = 0.3")
    assert (turn.wrong, turn.ending) == (1, None)


def test_the_lines_also_come_one_by_one_through_a_pipe():
    output = tutor("practice", "--question", "blood-test", typed=SIX_LINES).output
    assert output.count("Yes, ") == 5
    assert "Right." in output
    assert "attempt" not in output


def test_a_bare_number_may_be_the_step_that_was_asked_for():
    turn = turn_at()
    assert "the person is healthy" in say(turn, "the prior is 0.005")
    turn = reloaded(turn)
    assert say(turn, "0.995").startswith("Yes")
    assert turn.wrong == 0


def test_named_columns_fill_in_a_table():
    turn = turn_at("bird-at-the-feeder")
    assert say(turn, "P(spot | willow) = 0.15").startswith("Yes")
    say(turn, "total = 0.7", "priors: 0.6 0.4\nlikelihoods: 0.9 0.15")
    say(turn := reloaded(turn), "0.54 0.06\n0.6\n0.9 0.1")
    assert (turn.ending, turn.wrong) == ("correct", 1)


def test_a_case_in_a_table_of_counts_is_not_drawn_twice():
    assert "haven't checked" in say(turn_at("animal-shelter", 1), "P(young | old) = 0.5")


def test_with_no_model_the_story_and_the_ask_give_the_names():
    turn = turn_at("music-and-film", 1)
    assert say(turn, "P(M and F) = 0.18").startswith("Yes")
    assert "The story gives P(M) = 0.4" in say(turn, "P(M) = 0.7")
    assert "Right" in say(turn, "P(F | M^c) = 0.42/0.6 = 0.7")
    assert turn.wrong == 0


@pytest.mark.parametrize(
    "line",
    [
        "um i think maybe 0.09?",
        "ohh 0.09",
        "0.09 is my guess",
        "0.09 im not sure",
        "im 90% sure its 0.09",
        "could it be 9%",
        "wait no i meant 0.09 not 0.9",
        "prob wrong but 0.09 :(",
    ],
)
def test_hesitation_leaves_the_number(line):
    assert float(read_number(line, "probability").value) == 0.09


def test_hesitation_leaves_the_choice():
    choices = ["Yes", "No", "Maybe"]
    lines = ["is it b", "um b i think, not sure", "no i guess", "maybe", "hmm maybe a?"]
    assert [read_choice(line, choices) for line in lines] == [1, 1, 1, 2, 0]
    with pytest.raises(Unreadable):
        read_choice("it's not b", choices)


def test_setup_marks_each_piece_and_goes_on_after_a_slip():
    turn = turn_at()
    turn.start_setup()
    assert "what is observed" in say(turn, "positive and negative")
    turn = reloaded(turn)
    assert say(turn, "they have the disease or not").startswith("Yes")
    reply = say(turn := reloaded(turn), "0.5%", "the prior for healthy is 0.995", "0.05")
    assert "Not quite" in reply
    assert "P(positive | sick) = 0.99" in reply
    turn = reloaded(turn)
    assert "That is the setup" in say(turn, "0.05")
    assert "Right" in say(turn, "0.09")
    assert (turn.wrong, turn.hints, turn.failed_step) == (0, 1, (3, "read-likelihood"))


@pytest.mark.parametrize(
    ("id", "part", "values", "ending"),
    [
        ("bird-at-the-feeder", 0, ["0.6", "0.9", "0.54", "0.6"], "fill in the table"),
        ("socks-in-the-dark", 0, ["9", "5"], "last step"),
        ("beacon-pings", 0, ["1:99", "8", "19"], "8^n ≥ 19"),
        ("doubting-coach", 0, ["7", "13"], "last step"),
    ],
)
def test_steps_by_kind_of_part(id, part, values, ending):
    turn = turn_at(id, part)
    turn.start_steps()
    for value in values:
        turn = reloaded(turn)
        reply = say(turn, value)
        assert reply.startswith("Yes")
    assert ending in reply


def test_a_plain_sum_with_no_steps_of_its_own_is_taken_in_pieces():
    part = {"ask": "Well?", "answer": "(1 - 0.6) * (1 - 0.8)"}
    turn = Turn(Template({"id": "sum", "parts": [part]}).as_written, 0, NO_OWN)
    assert "1 − 0.6" in text(turn.start_steps())
    assert "last step" in say(turn, "0.4", "0.2")


def test_a_sum_of_one_step_has_a_step():
    part = {"ask": "Well?", "answer": "0.3 * 0.2"}
    turn = Turn(Template({"id": "sum", "parts": [part]}).as_written, 0, NO_OWN)
    assert "product of two numbers. One is 0.3" in text(turn.start_steps())
    assert "last step" in say(turn, "0.2")


@pytest.mark.parametrize("id", COURSE.templates)
def test_every_numeric_part_has_steps_that_can_be_written_back(id):
    question = COURSE.template(id).as_written
    for index, part in enumerate(question.parts):
        if isinstance(part, ChoicePart):
            continue
        turn = Turn(question, index, NO_OWN)
        assert "Step 1 of" in text(turn.start_steps())
        for step in turn.open_steps.steps if part.prompt.kind != "table" else ():
            if quantity := step.key.quantity:
                line = f"{notation(question.names, quantity)} = {float(step.key.value):.9g}"
                assert turn.own_work.read(line)[0].standing == "true", line


def test_a_name_may_hold_a_number():
    # A 5 comes from the dice with 6, 8, 12 and 20 sides: (1/6 + 1/8 + 1/12 + 1/20) / 5.
    reply = say(turn_at("five-dice", 1), "the probability that the roll is 5 is 17/200")
    assert reply.startswith("Yes")


@pytest.mark.parametrize(
    ("line", "attempts"),
    [
        ("0.005 x 0.05 = 0.00025", 0),  # the wrong prior on a path
        ("P(no disease) = 0.995\n0.995 x 0.05 = 0.4975\n0.00495 + 0.4975 = 0.50245", 0),
        ("0.3 + 0.1 = 0.4", 1),  # a guess in the dress of a sum
    ],
)
def test_working_that_stops_before_the_division_is_no_answer(line, attempts):
    turn = turn_at()
    assert not say(turn, line).startswith("Yes")
    assert turn.wrong == attempts


def test_the_count_of_everything_is_not_the_bottom_once_something_is_given():
    assert say(turn_at("animal-shelter", 1), "is the bottom 20?").startswith("Yes")
    assert say(turn_at("animal-shelter", 1), "is the bottom 50?").startswith("Not quite")


def test_a_plain_share_has_nothing_to_set_up():
    assert "no priors or likelihoods" in text(turn_at("animal-shelter").start_setup())


def test_steps_with_only_spaces_between_them_are_read_apart():
    assert say(turn_at(), "P(D)=0.005 P(+|D)=0.99 P(+|no D)=0.05").startswith("Yes, those 3")
