import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from learner import COURSE, text
from support import SAMPLE, tutor

from tutor.bank.load import load_bank
from tutor.progress.records import AGAIN
from tutor.progress.store import erase
from tutor.sessions.drill.items import DrillItem, weak_pool
from tutor.sessions.forecast.game import COINS, find_game
from tutor.sessions.forecast.session import Forecasting


@pytest.mark.parametrize("line", ["0.5", "b", "", "gibberish"])
def test_a_pipe_gets_exactly_count_items_at_one_line_each(line):
    output = tutor("drill", "--bank", SAMPLE, "--count", 14, typed=[line] * 30).output
    assert re.findall(r"^Question (\d+) of 14", output, re.M) == [str(n + 1) for n in range(14)]
    assert re.search(r"Score: \d+ of 14 right.\nTime taken", output)


def test_a_seed_repeats_a_drill():
    runs = [tutor("drill", "--bank", SAMPLE, "--seed", 3, typed=[""] * 4).output for _ in "ab"]
    assert runs[0].split("Time")[0] == runs[1].split("Time")[0]


def test_numbers_are_new_each_time(student):
    output = student.drill(20, only="double") + "".join(student.answer() for _ in range(20))
    assert len(set(re.findall(r"Take (\d+)", output))) == 20
    assert "Score: 20 of 20 right" in output
    assert student.talk.done
    assert "so far: 20\n" in student.progress()


def test_topic_and_kind_narrow_it(student):
    output = tutor("drill", "--bank", student.file, "--topic", "sums", typed=[""] * 10).output
    assert "Take" in output
    assert "How likely" not in output
    assert "Take" not in tutor("drill", "--bank", student.file, "--kind", "board").output
    assert (
        tutor("drill", "--bank", student.file, "--topic", "sums", "--kind", "board").exit_code == 1
    )


def test_the_ending_names_mistakes_and_offers_the_misses_again(student):
    student.drill(2, only="alarm")
    student.answer()
    student.wait(seconds=75)
    ending = student.say("0.95")
    assert "Score: 1 of 2 right.\nTime taken: 1 min 15 s." in ending
    assert "The conditional the wrong way round (×1)" in ending
    assert student.card("alarm").rating == AGAIN
    assert "Redo 1 of 1" in student.say("yes")
    assert "Redone: 1 of 1 right" in student.answer()
    assert student.talk.done


def test_an_answer_after_the_time_limit_is_marked_and_not_scored(student):
    student.drill(None, 60)
    for _ in range(3):
        student.wait(seconds=25)
        reply = student.answer()
    assert "Right." in reply
    assert "Score: 2 of 2 right" in reply
    assert student.talk.done


def test_a_terminal_asks_again_after_a_typo_or_a_near_miss(student):
    student.drill(1, only="alarm", patient=True)
    assert "Score" not in student.say("0..0x", "hint", "calc 1/3", "0.1")
    assert "Score: 1 of 1" in student.say("0.0876")


def test_weak_asks_what_was_missed_and_stories_with_the_same_trap(student):
    student.drill(1, only="alarm")
    student.say("0.95")
    output = student.drill(6, weak=True) + student.say(*["skip"] * 6)
    assert "How likely is a fire?" in output
    assert "\nAnd sickness after one?" in output
    assert "Take" not in output
    assert "\nHow likely is a positive?" not in output


def test_a_bank_of_tables_can_be_drilled(student):
    student.use(COURSE.replace("answer: P(fire | rings)", "table: rings"))
    student.drill(1, only="alarm")
    assert "Score: 1 of 1" in student.answer()


@pytest.mark.parametrize(
    "options", ["--count 0", "--time-limit soon", "--time-limit 0", "--forecast --weak"]
)
def test_wrong_usage(options):
    assert tutor("drill", *options.split()).exit_code == 2


def test_forecasts_are_scored_beside_the_exact_bayesian(student):
    args = ("--bank", SAMPLE, "--question", "three-coins", "--count", 8, "--seed", 5)
    output = tutor("drill", "--forecast", *args, typed=["70", *["70%"] * 8]).output
    heads = [result == "heads" for result in re.findall(r"Result: (\w+)", output)]
    weights, penalties = {Fraction(p): Fraction(1) for p in ("0.5", "0.6", "0.9")}, []
    for head in heads:
        penalties.append(
            (sum(p * w for p, w in weights.items()) / sum(weights.values()) - head) ** 2
        )
        weights = {p: w * (p if head else 1 - p) for p, w in weights.items()}
    assert len(heads) == 8
    assert re.search(rf"\n  Bayes +{float(sum(penalties) / 8):.3f}\n", output)
    assert re.search(rf"\n  You +{sum((0.7 - head) ** 2 for head in heads) / 8:.3f}\n", output)
    assert output.index("Forecast 8 of 8") < output.index("The reveal")
    assert f"Your forecasts: {', '.join(['0.70'] * 8)}. Bayes's forecasts: 0.67, " in output
    assert re.search(r'Forecast 2 of 8. So far: "(heads|tails)" once\.', output)
    assert "Forecasts made: 8\n" in tutor("progress").output


def test_the_tosses_come_from_the_coin_that_is_revealed(student):
    student.open()
    truths = Counter()
    for seed in range(30):
        game = find_game([COINS], 400, random := Random(seed))
        play = Forecasting(game, student.history, 400, random)
        assert abs(play.outcomes.count("heads") / 400 - game.chance(play.truth)) < 0.1
        truths[play.truth] += 1
    assert len(truths) == 3


def test_an_outcome_with_no_name_can_be_seen():
    args = ("--bank", SAMPLE, "--question", "marfan", "--seed", 1)
    assert "Result: not eye signs" in tutor("drill", "--forecast", *args, typed=["0.1"] * 10).output


@pytest.mark.parametrize("id", ["suppliers", "blood-types", "die-odds"])
def test_a_model_that_cannot_be_repeated_is_refused(id):
    result = tutor("drill", "--forecast", "--bank", SAMPLE, "--question", id)
    assert (result.exit_code, "can be repeated" in result.output) == (1, True)


def test_a_drill_keeps_to_the_topics_that_practice_has_reached(student):
    asks = ("early", "late")
    rows = (
        f"- {{id: {a}{n}, topic: {a}, parts: [{{ask: {a}, answer: 1}}]}}"
        for a in asks
        for n in range(7)
    )
    student.use("\n".join(["questions:", *rows]))
    for _ in range(2):
        assert "\nlate\n" in student.drill(8) + student.say("1", *["skip"] * 7)
    erase(student.store)
    student.launch()
    assert "\nlate\n" not in student.drill(20) + student.say(*["skip"] * 20)


def test_a_nearly_certain_belief_is_not_shown_as_certain():
    output = tutor(
        "drill", "--forecast", "--count", 200, "--seed", 1, typed=["0.99999"] * 200
    ).output
    assert "You said 0.99999," in output
    assert re.search(r"a probability of (0\.99|1 − )", output)


def test_the_recap_keeps_back_an_answer_that_is_the_one_asked_for(student):
    template = load_bank(SAMPLE).template("three-coins")
    nearest = text(DrillItem(template, template.as_written, 2).shown())
    assert "0.6692" in nearest and "next toss?\n" in nearest and "0.5337" not in nearest
    student.use(COURSE.replace("answer: P(positive)", "table: positive"))
    template = student.bank.template("clinic")
    assert "Answer:" not in text(DrillItem(template, template.as_written, 1).shown())


@pytest.mark.parametrize("command", ["practice", "drill"])
@pytest.mark.parametrize(
    ("tolerance", "stated"),
    [
        ("{relative: 0.01%}", "must be within 0.01% of the true value."),
        ("{relative: 0.02}", "within 0.02 of the true value, as a share of it."),
        ("{absolute: 0.5}", "must be within 0.5."),
        ("{absolute: n / 100}", "Give this one exactly"),
    ],
)
def test_a_parts_own_tolerance_is_stated(student, command, tolerance, stated):
    student.use(COURSE.replace("answer: 2 * n", f"answer: 2 * n, tolerance: {tolerance}"))
    assert stated in tutor(command, "--bank", student.file, "--question", "double").output


def test_a_weak_spot_takes_two_right_answers_to_mend(student):
    template = student.bank.template("double")
    student.drill(1, only="double")
    student.say("1")
    for still_weak in True, False:
        student.drill(1, only="double")
        student.answer()
        assert (template in weak_pool([template], student.open())) is still_weak
