"""Working, results and questions as a beginner words them."""

import json

import pytest
from support import tutor
from test_talk import COURSE, about, say

from tutor.teaching.claims.formulas import when_it_holds


def on_part(id, part):
    talk = about(id)
    for _ in range(part - 1):
        say(talk, "skip")
    return talk


# The suppliers send 65% and 35% of the parts, and 2% and 5% of theirs are bad.
@pytest.mark.parametrize("between", [" and the other is ", ", ", " then ", " & ", " ", "; "])
def test_each_claim_in_a_line_is_checked_by_itself(between):
    talk = about("suppliers")
    assert "Yes" in say(talk, f"0.65 x 0.02 = 0.013{between}0.35 x 0.05 = 0.0175")
    assert (talk.turn.wrong, talk.turn.hints) == (0, 0)
    assert "comes to 0.0175" in say(talk, f"0.65 x 0.02 = 0.013{between}0.35 x 0.05 = 0.175")


def test_a_true_formula_is_true_in_setup():
    said = say(on_part("suppliers", 2), "setup", "P(first|bad) = P(bad|first) x P(first) / P(bad)")
    assert "Yes, that formula holds" in said and "Name each one" in said


@pytest.mark.parametrize(
    ("formula", "holds"),
    [
        ("P(D|F) = P(F|D)P(D)/P(F)", "always"),
        ("is P(not D | F) = 1 - P(D | F)?", "always"),
        ("P(A or B) = P(A) + P(B) - P(A and B)", "always"),
        ("P(A and B) = P(A) x P(B)", "if independent"),
        ("P(A ∪ B) = P(A) + P(B)", "if exclusive"),
        ("P(sick) = 1 - P(healthy)", "if opposite"),
        ("P(A and B) = P(A) + P(B)", "seldom"),
        ("P(A|B) = P(B|A)", "seldom"),
        ("P(pos) = P(pos and sick) + P(pos and healthy)", "unknown"),
        ("P(A) = P(B) = ", "unknown"),
    ],
)
def test_a_formula_is_judged_with_no_model(formula, holds):
    assert when_it_holds(formula) == holds


@pytest.mark.parametrize("count", ["2+6, 3+5, 4+4 so 3 ways", "2+6 3+5 and 4+4 which makes 3"])
def test_a_step_may_come_with_its_working(count):
    talk = about("two-dice")
    assert "Step 2 of 2" in say(talk, "steps", "6 times 6 so 36")
    assert "It is 5" in say(talk, count)
    assert "mends the step" in say(talk, "5")
    assert talk.turn.wrong == 0


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("first one is 0.65 x 0.2 = 0.13", "2% is 0.02, not 0.2"),
        ("i did 0.35 times 0.5 and got 0.175", "5% is 0.05, not 0.5"),
        ("second is 100-65 = 35%", "Yes, 35% is"),
        ("the other bit is 0.4", "can't match 0.4"),
        ("the other bit is 0.0305", "can't match 0.0305"),
        ("0.65 x 0.05 = 0.0325", "no step here"),
        ("is 0.3 the same as 30%?", "Yes, 30% and 0.3 are the same"),
        ("isnt 2% 0.2?", "No. 2% is 2 ÷ 100, which is 0.02. 0.2 would be 20%"),
        ("does 2% mean 0.02", "Yes, 2% and 0.02"),
        ("is a third 33%?", "Yes, once rounded"),
        ("whats 3/8 as a percentage", "37.5%"),
        ("how do i turn that into a percent", "multiply by 100"),
        ("do i need to simplify", "no need to simplify"),
        ("does 2 and 6 count different to 6 and 2?", "both are counted"),
    ],
)
def test_steps_and_questions_about_numbers_cost_no_attempt(line, says):
    assert says in say(talk := about("suppliers"), line)
    assert not talk.turn.answers


def test_a_percentage_without_its_sign_gets_no_diagnosis():
    talk = on_part("links-in-email", 2)
    assert "Yes, 70%" in say(talk, "genuine is 100-30 = 70%")
    assert say(talk, "7").replace("7", "13") == say(talk, "13")


def test_a_general_passage_gives_way_to_the_problem():
    said = say(on_part("suppliers", 2), "why isnt it 65%")
    assert "65% is the prior" in said and "dogs" not in said
    for line in ("each one is a third right?", "theyre all 1/3", "arent they all equally likely"):
        said = say(about("late-for-work"), line)
        assert "yes" in said.lower() and "lottery" not in said
    assert "other way round" in say(about("links-in-email"), "P(spam|link) = 0.8")


@pytest.mark.parametrize(
    ("id", "part", "line", "right", "wrong"),
    [
        ("animal-shelter", 1, "i did 20 divided by {}", "50 and got 0.4", "80 and got 0.25"),
        ("suppliers", 1, "i added them and got {}", "0.0305", "0.0405"),
        ("suppliers", 2, "0.013/{}", "0.0305 = 0.426 so about 43%", "0.05 = 0.26 so about 26%"),
        ("suppliers", 2, "oops upside down. 0.013/{}", "0.0305", "0.0375"),
        ("two-dice", 2, "the blue has to be a 2 so 1 in {}", "6", "12"),
        ("links-in-email", 2, "huh? i did multiply. {} out of the 100", "7", "9"),
    ],
)
def test_a_reported_result_is_marked_right_or_wrong(id, part, line, right, wrong):
    for value, expected in (right, (True, 0)), (wrong, (False, 1)):
        say(talk := on_part(id, part), line.format(value))
        turn = talk.turns[part - 1]
        assert (turn.right, turn.wrong) == expected


@pytest.mark.parametrize(
    "line", ["my friend got 0.3", "in the exam i got 45%", "why do i get 0.3", "i dont get 0.3"]
)
def test_other_results_are_not_marked(line):
    say(talk := about("suppliers"), line)
    assert not talk.turn.answers


DOUBTFUL = "i multiplied 0.65 by 0.05 and got 0.0325"


@pytest.mark.parametrize(
    "yes", ["yeah i think so", "yes i believe so", "yep thats my final answer"]
)
def test_any_yes_confirms(yes):
    say(talk := about("suppliers"), DOUBTFUL, yes)
    assert [answer.typed for answer in talk.turn.answers] == ["0.0325"]


@pytest.mark.parametrize("line", ["skip", "hint", "yeah no", "whats a prior"])
def test_an_answer_is_not_dropped_in_silence(line):
    assert "left 0.0325 unmarked" in say(talk := about("suppliers"), DOUBTFUL, line)
    assert not talk.turns[0].answers


def test_the_false_line_is_named_again_after_a_break():
    say(talk := about("suppliers"), "P(first) = 0.65\n0.35 x 0.05 = 0.175")
    (later := about("suppliers")).restore(json.loads(json.dumps(talk.saved())))
    assert '"0.35 x 0.05 = 0.175"' in say(later, "which line is wrong?")


def test_wait_why_explains():
    talk = on_part("animal-shelter", 2)
    assert say(talk, "14/50", "wait why") == say(talk, "why")


def test_one_sign_is_explained_alone():
    assert "∪" not in (said := say(about("reading-notation"), "whats the upside down u"))
    assert '∩ reads "and"' in said
    assert 'reads "not"' in say(about("reading-notation"), "whats the tiny c")


def test_row_names_fill_the_open_column():
    say(talk := about("bird-at-the-feeder"), "marsh is 60% and willow is 40%")
    assert (talk.turn.sheet.filled, talk.turn.wrong) == (2, 0)


def last_reply(*lines):
    return tutor("practice", "--seed", "1", typed=lines).output.split("\n> ")[len(lines)]


@pytest.mark.parametrize(
    "lines",
    [
        ["topic bayes"],
        [f"topic {list(COURSE.topics).index('bayes-theorem') + 1}"],
        ["can we move on to bayes theorem", "yes"],
        ["when do we get to bayes? thats whats on my exam", "yeah pls"],
        ["topic bayes-theorem", "next"],
    ],
)
def test_a_topic_is_gone_to_by_name(lines):
    assert "Bayes' theorem: " in last_reply(*lines)


def test_a_loose_request_is_confirmed_first():
    assert "Bayes' theorem: " not in last_reply("can we move on to bayes theorem")
    assert "Did you mean `easier`" in last_reply("i guessed tbh, can i have something easier")
    assert ". Bayes' theorem\n" in last_reply("what topics are there")


def test_progress_leads_with_this_run():
    talk = ["practice", "--question", "animal-shelter", "--seed", "1"]
    reply = tutor(*talk, typed=["skip", "progress"]).output.split("> progress")[1]
    assert reply.strip().startswith("This time: 0 of 1 part right")


def untouched(talk):
    return not talk.turns[0].answers and not talk.turns[0].hints


# 30% of the email is spam, and 80% of that has a link, as has 10% of the rest.
@pytest.mark.parametrize(
    "line",
    [
        "genuine with a link is 0.7 x {} = {}",
        "for genuine ones with links i did 0.7 x {} and got {}",
        "not spam and link: 0.7 * {} = {}",
    ],
)
def test_working_that_names_something_else_costs_no_attempt_and_tests_no_guess(line):
    replies = set()
    for factor, product in ("0.1", "0.07"), ("0.6", "0.42"):
        said = say(talk := about("links-in-email"), line.format(factor, product))
        assert untouched(talk) and "Check that" not in said
        replies.add(said.replace(product, ""))
    assert len(replies) == 1


def test_working_that_names_what_was_asked_is_marked():
    assert "Right" in say(about("links-in-email"), "spam with a link is 0.3 x 0.8 = 0.24")


# The test misses 2% of the sick, and is positive for 5% of the healthy.
@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ("so the test catches 98% of sick people", "Yes"),
        ("it misses 2% of the sick", "Yes"),
        ("it flags 5% of healthy people", "Yes"),
        ("the test works on 98% of sick people", "98% is how often"),
        ("so the test catches 2% of sick people", "Check that"),
        ("so 98% of people are sick", "Check that"),
    ],
)
def test_a_loose_name_is_wrong_only_if_no_reading_fits(line, opening):
    assert say(talk := about("screening"), line).startswith(opening)
    assert talk.turn.wrong == 0


@pytest.mark.parametrize("line", ["1/5 * 1/12 = 1/60", "0.2 x 0.25 = 0.05"])
def test_only_a_percentage_can_be_misconverted(line):
    said = say(talk := about("five-dice"), line)
    assert "The story's" not in said and "is given" in said
    assert untouched(talk)
    assert "The story's" not in say(about("suppliers"), "0.65 x 1/5 = 0.13")


@pytest.mark.parametrize("name", ["no condition", "not ill", "without the disease"])
def test_a_true_line_in_the_students_own_words_gets_a_yes(name):
    assert say(about("healthy-sibling"), f"P({name}) = 3/4").startswith("Yes")
    assert not say(about("healthy-sibling"), f"P({name}) = 3/5").startswith("Yes")


@pytest.mark.parametrize(
    "line",
    [
        "{} maybe? since its wrong 5% of the time",
        "ok so roughly {}, dont laugh",
        "{} or have i got it backwards",
        "{} unless im missing something",
        "um {} assuming my arithmetic is any good",
        "{} (be gentle)",
    ],
)
def test_an_answer_that_opens_a_line_is_marked_right_or_wrong(line):
    for value, expected in ("9%", (True, 0)), ("95%", (False, 1)), ("2/5", (False, 1)):
        say(talk := about("blood-test"), line.format(value))
        assert (talk.turns[0].right, talk.turns[0].wrong) == expected


@pytest.mark.parametrize(
    "rest",
    [
        ", dont mark that yet",
        " or 0.4",
        ", thats the prior",
        ", can i have a hint",
        ", then i divide",
        " if they are healthy",
        ", no that cant be it",
    ],
)
def test_an_opening_number_that_is_qualified_is_not_marked(rest):
    say(talk := about("blood-test"), f"0.3{rest}")
    assert not talk.turn.answers


@pytest.mark.parametrize(
    ("id", "line", "says"),
    [
        ("three-coins", "ive been staring at this for ten minutes and nothing", "Start with"),
        ("links-in-email", "been at this for 30 mins with no luck", "From the story"),
        ("three-coins", "do you swap coins between tosses", "every toss with it"),
        ("reading-notation", "honestly id just be guessing", "no need to guess"),
        ("reading-notation", "what can i type here apart from answers", "solution"),
        ("links-in-email", "is spam and link the same as spam given link", "share of all"),
        ("blood-test", "is sick given positive different to sick and positive", "share of all"),
        ("links-in-email", "can i put the sum in without working it out", "I work it out"),
        ("five-dice", "he already said 5 so isnt it certain", "certain now"),
        ("healthy-sibling", "so its none, mum only, dad only or both", "those cases count"),
        ("healthy-sibling", "can you have one copy and not be ill", "only in people with two"),
    ],
)
def test_everyday_questions_are_understood(id, line, says):
    said = say(talk := about(id), line)
    assert says in said and "not sure" not in said
    assert not talk.turn.answers


def test_a_remark_on_a_number_of_the_story_is_not_marked():
    say(talk := about("blood-test"), "99%, wow thats accurate")
    assert untouched(talk)


def test_asking_to_narrow_the_choices_gets_a_hint():
    asked = say(about("reading-notation"), "can you get rid of two of the options")
    assert asked == say(about("reading-notation"), "hint")
