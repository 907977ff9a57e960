"""Lines of ordinary words, in every mode."""

import json
import re

import pytest
from support import ROOT, tutor

from tutor.bank.load import built_in_glossary, load_bank
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.understanding.intents import ASKING, listener, phrasings_of
from tutor.notation.display import shown
from tutor.talk_data import talk_data
from tutor.terminal.render import Look, render

COURSE, GLOSSARY = load_bank(), built_in_glossary()
PHRASINGS = {name: lines for f in (*ASKING, "social") for name, lines in phrasings_of(f).items()}
REPLIES = talk_data("replies")
MODES = {
    "practice": ["practice", "--question", "blood-test"],
    "drill": ["drill", "--question", "blood-test", "--count", "2"],
    "forecast": ["drill", "--forecast"],
    "explore": ["explore", "blood-test"],
    "own": ["explore"],
    "mock": ["quiz", ROOT / "examples" / "quiz.yaml", "--seed", "1"],
}


def about(id="blood-test"):
    return Conversation(COURSE.template(id).as_written, lambda: GLOSSARY)


def say(talk, *lines):
    """The reply to the last line."""
    return " ".join([render(talk.hear(line), Look()) for line in lines][-1].split())


def replies(mode, *lines):
    _, *blocks = tutor(*MODES[mode], typed=lines).output.split("\n> ")
    return [" ".join(block.partition("\n")[2].split()) for block in blocks]


def costs(talk):
    return talk.turns[0].wrong, talk.turns[0].hints, talk.turns[0].ending


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("will i lose marks if i take a hint", "Hints use no attempts"),
        ("how many atempts have i got", "3 attempts left"),
        ("how many decimals do u want", "significant digits"),
        ("remind me, whats PPV again", "share of positive results"),
        ("is a likelihood different to a posterior", "once we have seen the data"),
        ("so what are the hypotheses in this one", '"sick" and "healthy"'),
        ("must the likelihoods sum to 1", "The likelihoods need not"),
        ("im so so bad at statistics", "Nearly everyone"),
        ("what does the question want me to find", "P(sick | positive)"),
        ("thanksss", "welcome"),
        ("gimme 5 mins", "Take your time"),
        ("quite hard this", "`steps`"),
        ("i dont want a hint let me think", "leave it with you"),
        ("please do not show me the answer", "leave it with you"),
        ("no more hints", "leave it with you"),
        ("dont skip", "leave it with you"),
        ("zebra kumquat", "I'm not sure"),
    ],
)
def test_talk_that_is_not_help_is_free(line, says):
    talk = about()
    assert says in say(talk, line)
    assert costs(talk) == (0, 0, None)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("where does 0.995 come from??", "1 − 0.005"),
        ("how did u get .0547", "0.00495 + 0.04975"),
        ("which formula should i be using", "P(sick and positive) ÷ P(positive)"),
        ("am i meant to multiply or add these", "add the products"),
        ("dont tell me the answer, just give me a hint", "Start with the hypotheses"),
    ],
)
def test_help_from_the_working_counts_as_a_hint(line, says):
    talk = about()
    assert says in say(talk, line)
    assert costs(talk) == (0, 1, None)


def test_asking_where_a_number_came_from_tests_no_guess():
    key, complement, wrong = (say(about(), f"where did {x} come from") for x in (0.0905, 0.91, 0.4))
    assert key == complement == wrong


@pytest.mark.parametrize("template", COURSE.select(), ids=lambda template: template.id)
def test_no_question_about_a_part_shows_its_key(template):
    talk = about(template.id)
    while not talk.done:
        turn, lines = talk.turn, ["whats the formula", "do i multiply or add", "what is it asking"]
        reply = " ".join(say(talk, line) for line in [*lines, "what is the total"])
        told = " ".join([talk.question.story, turn.part.prompt.ask, *GLOSSARY.values()])
        numbers = set(re.findall(r"\d+[./]\d+", reply)) - set(re.findall(r"\d+[./]\d+", told))
        for key in turn.part.keys[:1] if turn.part.prompt.kind == "number" else ():
            assert shown(key.value) not in numbers
        assert talk.turn is turn
        say(talk, "skip")


def test_the_total_of_a_share_is_its_own_denominator():
    reply = say(about("animal-shelter"), "skip", "what is the total")
    assert "where the animal is a cat" in reply
    assert "likelihood" not in reply


def test_what_went_wrong_is_told_again():
    assert "You were asked the reverse" in say(about(), "0.99", "so what did i do wrong there")


def test_no_phrasing_uses_an_attempt_and_only_documented_ones_end_a_part():
    at_once = {wording for command in about().commands() for wording in command.wordings}
    for intent, lines in PHRASINGS.items():
        for line in lines[::3] if intent != "answering" else ():
            say(talk := about(), line)
            wrong, hints, ending = costs(talk)
            assert not wrong, line
            assert not ending or line in at_once, line
            is_free = intent in ("decline", "hint-cost", "wait", "thanks", "discouraged")
            assert not (is_free and hints), line


@pytest.mark.parametrize(
    ("asking", "ending"), [("just tell me the answer", "shown"), ("lets skip this bit", "skipped")]
)
@pytest.mark.parametrize(
    ("then", "is_confirmed"),
    [
        (["yes"], True),
        (["Yeah, please!"], True),
        (["no"], False),
        ([""], False),
        (["oh i get it now"], False),
        (["hang on", "yes"], False),
    ],
)
def test_what_is_costly_is_confirmed_even_after_a_reload(asking, ending, then, is_confirmed):
    talk = about()
    assert "Did you mean" in say(talk, asking)
    (talk_again := about()).restore(json.loads(json.dumps(talk.saved())))
    say(talk_again, *then)
    assert costs(talk_again) == (0, 0, ending if is_confirmed else None)


def test_a_yes_takes_up_the_steps_offered_to_a_discouraged_student():
    assert "Step 1" in say(about(), "im hopeless at maths", "yes")


def test_an_answer_needs_no_reply_to_a_confirmation():
    assert "Right" in say(about(), "whats the answer", "0.0905")


def test_one_number_amid_unknown_words_is_marked_or_confirmed():
    assert "Right" in say(about(), "my answer is 9.05% fingers crossed")
    say(talk := about(), "i know its not 0.99")
    assert costs(talk) == (0, 0, None)


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_confirms_leaving_through_a_pipe(mode):
    asked, declined, _, _ = replies(mode, "i have to go now", "no", "i have to go now", "yes", "?")
    assert asked.startswith("Did you mean")
    assert "carry on" in declined


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_has_a_reply_to_every_intent(mode):
    lines = [max(lines, key=len) for intent, lines in PHRASINGS.items() if intent != "answering"]
    said = replies(mode, *(line for asked in lines for line in (asked, "no wait")))
    assert len(said) == 2 * len(lines)
    assert all(said)


@pytest.mark.parametrize("mode", ["drill", "mock"])
def test_drills_and_papers_give_no_help(mode):
    asking = ["whats the formula", "what does prior mean", "why do we divide", "draw me a tree"]
    assert all("no hints" in reply for reply in replies(mode, *asking))


@pytest.mark.parametrize(
    ("mode", "says"),
    [("practice", "3 attempts"), ("drill", "One try"), ("mock", "change any answer")],
)
def test_the_rules_are_those_of_the_mode(mode, says):
    assert says in replies(mode, "how many goes do i get at this")[0]


def test_the_forecast_game_explains_its_score():
    assert "squared" in replies("forecast", "what is brier score")[0]


def test_names_in_an_own_problem_are_not_taken_for_talk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["what is a hypothesis", "right, wrong", "equal", "tired", "0.5", "0.25"]
    said = replies("own", *lines, "save it for later")
    assert "could be true" in said[0]
    assert "P(right | tired) = 2/3" in said[5]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("intent", [name for name, entry in REPLIES.items() if "ask" in entry])
def test_a_wording_that_is_offered_is_understood(intent):
    heard = listener().guesses(REPLIES[intent]["ask"])[0]
    assert heard.intent == {"define": "glossary"}.get(intent, intent)
    assert heard.score > 0.6


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hmm i multiplied 0.99 by 0.005 and got 0.0495 so far", "comes to 0.00495, not 0.0495"),
        ("0.995 x 0.05 = 0.04975 good so far?", "healthy and the test is positive"),
        ("0.99 x 0.5 = 0.495 so far so good?", "0.5% is 0.005"),
        ("0.5% of 2000 is 100", "comes to 10,"),
        ("495 true pos and 4975 false pos out of 100k", "495 out of 100,000 is"),
        ("what happens to the other 1%", "1% is how often people with the disease test negative"),
        ("so 99.5% dont have it", "the person is healthy"),
        ("0.9 or wait 0.09 yeah 0.09", "is 0.09 your answer?"),
    ],
)
def test_numbers_amid_words_are_placed_at_no_cost(line, says):
    assert says in say(talk := about(), line)
    assert costs(talk) == (0, 0, None)


@pytest.mark.parametrize(
    "line", ["what happens to the other {}", "is the {} the accuracy", "{} x 1 = {} so far so good"]
)
@pytest.mark.parametrize("withheld", ["0.0905", "0.9095"])
def test_numbers_amid_words_test_no_guess(line, withheld):
    right, wrong = (say(about(), line.format(x, x)).replace(x, "") for x in (withheld, "0.3712"))
    assert right == wrong


@pytest.mark.parametrize("seed", "1234")
def test_a_drill_does_not_mark_a_line_about_another_quantity(seed):
    said = tutor(*MODES["drill"], "--seed", seed, typed=["the prior is 0.3"]).output
    assert "checks no working" in said
    assert "The answer is" not in said


def test_a_drill_marks_a_line_about_what_was_asked():
    said = tutor(*MODES["drill"], "--seed", "1", typed=["the posterior is 0.999"]).output
    assert "The answer is" in said


def test_a_letter_with_two_readings_is_not_taken_for_the_data():
    assert "P(sick)" in say(about(), "p(d) = 0.05")
    assert say(about(), "p(d) = 0.005").startswith("Yes")


@pytest.mark.parametrize(
    ("id", "line", "says"),
    [
        ("blood-test", "495 sick ppl test positive and 4975 healthy", "4975 out of 100,000"),
        ("blood-test", "say theres 2000 people then 10 have it", "10 out of 2,000"),
        ("blood-test", "then i added them and got 0.0547", "the test is positive"),
        ("blood-test", "i got 0.00495 but dont know what to do next", "Next, find"),
        ("animal-shelter", "so theres 20+30 = 50 animals", "in all"),
        ("three-coins", "a third of 0.9 is 0.3", "coin C"),
        ("screening", "100 - 0.5 = 99.5", "99.5% is"),
    ],
)
def test_true_working_in_a_sentence_is_confirmed(id, line, says):
    reply = say(talk := about(id), line)
    assert reply.startswith("Yes")
    assert says in reply
    assert costs(talk) == (0, 0, None)


@pytest.mark.parametrize(
    ("id", "line", "says"),
    [
        ("blood-test", "so 4975 people have the disease", "is not the number"),
        ("blood-test", "top is 495 and bottom is 4975 right", "4975 out of 100,000 is not"),
        ("blood-test", "out of 1000, 50 have it", "50 out of 1,000 is not"),
        ("blood-test", "so 99% of positive people are sick", "Mind the order"),
        ("blood-test", "5% test positive", "Check that"),
        ("blood-test", "0.5% = 0.05", "comes to 0.005"),
        ("blood-test", "the prior is 0.5", "0.5% is 0.005"),
        ("blood-test", "P(positive) = 0.99 + 0.05 = 1.04", "above 1"),
        ("blood-test", "i multiplied 0.995 by 0.99 and got 0.985", "is 0.985 your"),
        ("animal-shelter", "so there are 30 cats", "30 is not"),
        ("animal-shelter", "the total is 30", "30 is not how many"),
        ("healthy-sibling", "1/2 + 1/2 = 1 so she has it for sure", "is 1 your answer"),
    ],
)
def test_false_working_in_a_sentence_gets_no_yes_and_costs_no_attempt(id, line, says):
    reply = say(talk := about(id), line)
    assert not reply.startswith("Yes")
    assert says in reply
    assert talk.turn.wrong == 0


@pytest.mark.parametrize("line", ["so {} of them are sick", "out of 10000, {}0 are sick"])
def test_a_sentence_tests_no_guess(line):
    right, wrong = (say(about(), line.format(x)).replace(x, "") for x in ("9.05%", "3.71%"))
    assert right == wrong


@pytest.mark.parametrize(
    ("id", "lines", "says"),
    [
        ("blood-test", ["which is A and which is B"], "B is that the test is positive"),
        ("blood-test", ["say it more simply"], "Picture a big crowd"),
        ("blood-test", ["so posterior means after?"], "once we have seen"),
        ("links-in-email", ["is the 10% needed here"], "can do without it"),
        ("links-in-email", ["is the 80% needed here"], "uses it"),
        ("animal-shelter", ["skip", "so we only look at the cats right?"], "only those cases"),
        ("animal-shelter", ["skip", "how does this differ from the last part"], "The last part"),
        ("three-coins", ["whats a fair coin"], "every side"),
        ("five-dice", ["could the owner be cheating"], "The owner takes one"),
        ("reading-notation", ["i dont think its a"], "won't say"),
        ("reading-notation", ["either a or d"], "(d) is the probability of F, given D"),
        ("reading-notation", ["whats F"], "there is fog"),
        ("reading-a-tree", ["what about the ones with no lessons"], "The story says"),
    ],
)
def test_talk_about_the_story_and_its_choices_is_free(id, lines, says):
    assert says in say(talk := about(id), *lines)
    assert (talk.turn.wrong, talk.turn.hints) == (0, 0)


def test_ruling_a_choice_out_tests_no_guess():
    right, wrong = (say(about("reading-notation"), f"not {x}").partition(" - ")[0] for x in "cb")
    assert right == wrong


@pytest.mark.parametrize(
    ("id", "line"),
    [
        ("blood-test", "495 sick and 4975 healthy so 495/5470"),
        ("blood-test", "0.09 because it is rare"),
        ("blood-test", "0.09? no idea really, total stab in the dark"),
        ("three-coins", "maybe 2/3, not confident"),
        ("animal-shelter", "20 cats so 20/50 i think"),
        ("reading-notation", "it says and so c?"),
        ("reading-notation", "the third one"),
        ("reading-a-tree", "pass given lessons"),
    ],
)
def test_an_answer_that_is_plainly_given_is_marked(id, line):
    assert "Right." in say(about(id), line)


def test_reassurance_is_not_repeated_even_after_a_reload():
    first = say(talk := about(), "im so stupid")
    (talk_again := about()).restore(json.loads(json.dumps(talk.saved())))
    assert say(talk_again, "im so stupid") != first


def test_a_number_in_an_example_is_explained():
    worked = tutor(*MODES["practice"], typed=["example"]).output
    total = re.search(r"total +1 +([\d.]+)", worked)[1]
    reply = replies("practice", "example", f"where did {total} come from")[1]
    assert reply.startswith("In the example: That is the probability that the test is positive")


@pytest.mark.parametrize("template", COURSE.select()[::4], ids=lambda template: template.id)
def test_every_intent_has_a_reply_in_any_story(template):
    for lines in PHRASINGS.values():
        assert say(about(template.id), lines[0])
