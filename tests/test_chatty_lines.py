"""Long lines, with an answer or a request somewhere in the talk."""

import pytest
from test_talk import about, costs, replies, say

FREE = (0, 0, None)


# 0.99 × 0.005 ÷ (0.99 × 0.005 + 0.05 × 0.995) is about 0.09.
@pytest.mark.parametrize(
    "line",
    [
        "i keep getting {} ish, have i messed up",
        "ok ive done it again and im getting {}, does that look ok",
        "i saw a video on this and im pretty sure its {}",
        "going to guess {} ish, dont judge",
    ],
)
def test_one_value_amid_talk_is_marked_whether_right_or_wrong(line):
    say(right := about(), line.format("9%"))
    say(wrong := about(), line.format("40%"))
    assert (costs(right), costs(wrong)) == ((0, 0, "correct"), (1, 0, None))


@pytest.mark.parametrize(
    "line",
    [
        "i got 40% in my mock and im scared",
        "i only got 35% on the homework lol",
        "why do i keep getting 40%",
        "i dont think its 40% at all really",
        "im getting 0.4 for the bottom, does that look ok",
        "im getting 0.4 so far, does that look ok",
        "i worked it out on paper and it came to 0.00495 hopefully, sorry im slow",
        "my friend keeps saying it came to 0.4, is that right",
        "im getting 0.4 for the healthy ones, does that look ok",
        "i get 50% of these wrong",
        "i got 40% last week",
        "im getting 0.00495, does that look ok",
        "i keep getting 99%, have i messed up",
        "i keep getting 0.5², have i messed up",
        "0.4 but thats only the top",
        "0.4, no wait",
        "100%, i agree",
        "what if i get 0.4",
    ],
)
def test_a_value_that_is_not_put_forward_uses_no_attempt(line):
    say(talk := about(), line)
    assert (talk.turn.wrong, talk.turn.index) == (0, 0)


@pytest.mark.parametrize("mode", ["practice", "forecast", "mock"])
def test_every_mode_finds_an_answer_by_one_rule(mode):
    assert "I take" not in replies(mode, "i get 50% of these wrong")[0]
    assert "is 0.4 your answer?" in replies(mode, "last try 0.4")[0]
    assert "I take 0.4 as" in replies(mode, "i saw a video and im pretty sure its 0.4")[0]


@pytest.mark.parametrize(
    "line", ["its either a cat or a dog so 50 50", "so fifty fifty", "i had 50 emails today"]
)
def test_a_stray_number_is_not_confirmed_as_a_count(line):
    assert "Yes" not in say(about("animal-shelter"), line)
    assert "Yes, 50" in say(about("animal-shelter"), "there are 50 animals")


@pytest.mark.parametrize(
    ("rest", "hints"),
    [
        ("im just multiplying them", 0),
        ("im putting the numbers in the formula", 0),
        ("im imagining 1000 people", 0),
        ("im making a table of counts", 0),
        ("just a hint", 1),
        ("i need a hint", 1),
        ("can you draw a tree", 1),
        ("whats the formula", 1),
    ],
)
def test_after_a_refusal_only_an_outright_request_gets_help(rest, hints):
    say(talk := about(), f"dont tell me the answer, {rest}")
    assert costs(talk) == (0, hints, None)


@pytest.mark.parametrize(
    "line", ["is it 0.6 and then 0.4 for willow?", "would it be 0.4 for willow and 0.6 for marsh"]
)
def test_cells_in_a_sentence_go_to_their_rows(line):
    say(talk := about("bird-at-the-feeder"), line)
    assert (talk.turn.sheet.filled, talk.turn.wrong) == (2, 0)


@pytest.mark.parametrize(
    "line", ["so 90% of marsh tits have the spot", "so 15% have it", "ok part 1 then"]
)
def test_a_sentence_about_something_else_fills_no_cell(line):
    say(talk := about("bird-at-the-feeder"), line)
    assert (talk.turn.sheet.filled, talk.turn.wrong) == (0, 0)


@pytest.mark.parametrize(
    ("id", "line", "opening"),
    [
        ("taxi-cab", "so green is 85%", "Yes, 85%"),
        ("late-for-work", "chance of him being late overall is 0.71", "Not quite. P(late)"),
        ("two-dice", "2+6 3+5 4+4 5+3 6+2 so thats five ways", "Yes, 5"),
        ("two-dice", "i count five pairs that make 8", "Yes, 5"),
    ],
)
def test_a_value_said_of_something_else_is_working(id, line, opening):
    assert say(talk := about(id), line).startswith(opening)
    assert (talk.turn.wrong, talk.turn.index) == (0, 0)


@pytest.mark.parametrize(
    ("id", "line"), [("taxi-cab", "so green is 15%"), ("two-dice", "i count six pairs that make 8")]
)
def test_a_false_remark_gets_no_yes(id, line):
    assert "Yes" not in say(about(id), line)


@pytest.mark.parametrize(
    ("id", "line", "says"),
    [
        ("two-dice", "no hints thanks im still counting them up", "leave it with you"),
        ("animal-shelter", "no hints yet please, still counting", "leave it with you"),
        ("two-dice", "can you show me how to do the grid thing", "a row for each way"),
        ("two-dice", "(2,6) (3,5) (4,4) (5,3) (6,2)", "Listing the cases"),
        ("two-children", "GG GB BG BB", "Listing the cases"),
        ("two-children", "only GG and GB are left then", "Listing the cases"),
        ("late-for-work", "i dont see why its not just a third", "prior probability"),
        ("short-trips", "P(crash|short)=0.7", "of crash, given short"),
        ("two-children", "what if theyre twins", "as it stands"),
        ("taxi-cab", "does it matter that it was at night", "at night and drives off"),
        ("two-children", "whats the upside down U in the conditional formula", '∩ reads "and"'),
        ("blood-test", "is P(D|+) the same thing as P(+|D)", "not the same"),
        ("blood-test", "zebra kumquat trombone lighthouse", "We know that the test is positive"),
        ("short-trips", "so 30% of the crashes are on long trips", "does leave 30%"),
    ],
)
def test_a_remark_gets_what_bears_on_it_for_free(id, line, says):
    assert says in say(talk := about(id), line)
    assert costs(talk) == FREE


def test_a_specific_request_goes_ahead_of_a_vague_one():
    assert "healthy people test positive" in say(about(), "whats the 5% of, i dont get this part")
