import json
import signal
from fractions import Fraction as F
from random import Random

import pytest
import yaml
from scipy import stats
from variable_cases import CASES, question

from tutor import Model, TutorError
from tutor.bank.template import Template
from tutor.dialogue.explore_events import explorer_for
from tutor.engine.measures import Feature
from tutor.sessions.forecast.game import find_game
from tutor.teaching.simulation import simulation
from tutor.terminal.meter import until_interrupted
from tutor.terminal.render import Look, render

SEEDS = """
values: {k: 7}
model:
  variables: {share: "Beta(3, 2)", sprouted: "Binomial(12, share)", sprouts: Bernoulli(share)}
data: {D: {sprouted: k}}
parts: [{ask: a, answer: P(sprouts | D)}]
"""
PETS = """
model: {events: [A, B, C], facts: [P(A) = 0.4, P(B) = 0.3, P(A or B) = 0.6, P(C) = 0.5]}
parts: [{ask: a, answer: P(A | B)}]
"""
COINS = """
model:
  hypotheses: {p: [0.2, 0.5, 0.6]}
  prior: uniform
  likelihood: {heads: p, tails: rest}
data: {D: {heads: 550, tails: 450}}
parts: [{ask: a, answer: mean(p | D)}]
"""


def template(text):
    return Template({"id": "q", **yaml.load(text, yaml.BaseLoader)})


def explorer(text):
    return explorer_for(found := template(text), found.as_written, Random(1))


def say(talk, *lines):
    return [render(talk.hear(line), Look()) for line in lines][-1]


def last_row(messages):
    return [float(cell.replace(",", "")) for cell in messages[1].rows[-1]]


def test_values_variables_and_data_change_the_last_result():
    talk = explorer(SEEDS)
    assert "10/17" in render(talk.start(), Look())
    assert "12/17" in say(talk, "k = 9")
    assert "5/7" in say(talk, "share ~ Uniform(0, 1)")
    assert "P(sprouts | D, D1) = 0.5 " in say(talk, "observe sprouted = 3")  # 13 of 26
    assert "Beta(13, 13)" in say(talk, "distribution(share | D, D1)")
    assert "Beta(13, 13)" in say(talk, "working")
    assert "10/17" in say(talk, "reset")


def test_a_query_is_said_in_words():
    talk = explorer(SEEDS)
    assert say(talk, "sd(share)").startswith('That is the prior standard deviation of "share".\nsd')
    assert "= 7.2" in say(talk, "next sprouted")


def test_a_change_that_is_refused_leaves_all_as_it_was():
    talk = explorer(SEEDS)
    assert "at most 12" in say(talk, "k = 13")
    assert "positive parameters" in say(talk, "share ~ Beta(0, 1)")
    assert "no variable 'sprout'" in say(talk, "observe sprout = 1")
    assert "10/17" in say(talk, "table")


def test_an_exploration_is_restored():
    talk, again = explorer(SEEDS), explorer(SEEDS)
    say(talk, "k = 2", "observe sprouted = 3, 4", "share = Beta(1, 1)")
    again.restore(json.loads(json.dumps(talk.saved())))
    assert "5/19" in say(again, "table")  # (1 + 9) of (2 + 36)
    assert say(again, "simulate 50") == say(talk, "simulate 50")
    assert {"share", "D1", "k", "observe", "curves"} <= set(again.words())


def test_facts_are_changed_and_simulated_where_they_are_settled():
    talk = explorer(PETS)
    assert last_row(talk.hear("simulate 20000"))[-1] == pytest.approx(1 / 3, abs=0.02)
    assert "2/3" in say(talk, "P(B or A) = 0.5")


def test_facts_that_leave_a_cell_open_are_not_simulated():
    talk = explorer(
        "model: {events: [A, B], facts: [P(A | B) = 0.4]}\nparts: [{ask: a, answer: P(A | B)}]"
    )
    assert "leave open how A and B" in say(talk, "simulate")


def test_a_table_is_weighted_by_rare_data():
    fits = stats.binom.pmf(550, 1000, [0.2, 0.5, 0.6])
    reply = explorer(COINS).hear("simulate 5000")
    assert "weight each case" in reply[0].text
    assert last_row(reply)[-1] == pytest.approx(fits @ [0.2, 0.5, 0.6] / sum(fits), abs=0.004)


SIMULATED = [
    (name, query, float(value))
    for name, (_, _, queries) in CASES.items()
    for query, value in queries.items()
    if query.startswith(("P(", "mean(")) and value > 0.02
    if name not in ("an improper prior", "Cauchy data", "an unknown mean and spread")
    if not query.startswith(("mean(n |", "mean(south /"))
]


@pytest.mark.parametrize(("name", "query", "value"), SIMULATED)
def test_a_simulation_is_within_its_standard_error(name, query, value):
    q = question(CASES[name][0], query, data=CASES[name][1])
    (goal,) = q.parts[0].working.goals
    _, worth, *_, found = last_row(simulation(q.names, goal, 3000, Random(1)))
    if isinstance(goal, Feature):
        spread = float(q.model.value(Feature("sd", goal.of, goal.given)))
    else:
        spread = (value * (1 - value)) ** 0.5
    assert abs(found - value) < 4 * spread / worth**0.5 + value / 1000


def test_decimals_add_up_exactly_in_a_simulation():
    q = question("a: [0.1, 0.5]\nb: [0.2, 0.6]", "P(a + b = 0.3)")
    found = last_row(simulation(q.names, q.parts[0].working.goals[0], 4000, Random(1)))[-1]
    assert found == pytest.approx(0.25, abs=0.03)


def test_an_improper_prior_is_not_simulated():
    variables, data, _ = CASES["an improper prior"]
    q = question(variables, "mean(rate | D)", data=data)
    with pytest.raises(TutorError, match="infinite area"):
        simulation(q.names, q.parts[0].working.goals[0], 10, Random(1))


def test_ctrl_c_stops_a_simulation_and_nothing_else():
    def meter(total):
        for done in until_interrupted(total):
            if done == 499:
                signal.raise_signal(signal.SIGINT)
            yield done

    talk, usual = explorer(SEEDS), signal.getsignal(signal.SIGINT)
    assert talk.hear("simulate 1000000", meter)[-1].text == "Stopped after 500 of 1,000,000 cases."
    assert signal.getsignal(signal.SIGINT) is usual
    assert not talk.done


def test_the_forecast_game_passes_over_these_models():
    assert find_game([template(SEEDS), template(PETS)], 10, Random(1)) is None


def test_the_api_gives_intervals_and_distributions():
    model = Model(variables={"p": "Beta(2, 2)", "k": "Binomial(2, p)"}, data={"D": {"k": 2}})
    assert model.query("interval(p, 80% | D)") == pytest.approx(stats.beta.interval(0.8, 4, 2))
    assert model.query("distribution(p | D)") == ("Beta", {"a": 4, "b": 2})
    assert model.query("distribution(k)") == {0: F(3, 10), 1: F(2, 5), 2: F(3, 10)}
    density = model.query("density(p | D)")
    assert [density(0.3), density(2)] == pytest.approx([stats.beta.pdf(0.3, 4, 2), 0])
    assert "Beta(4, 2)" in model.working("distribution(p | D)")
    table = Model(prior=["A", "B"], likelihood={"red": {"A": 0.1, "B": 0.3}, "blue": "rest"})
    assert table.query("distribution(hypothesis | red)") == {"A": F(1, 4), "B": F(3, 4)}


def test_the_api_updates_again_and_again():
    coin = Model(variables={"p": "Uniform(0, 1)", "heads": "Bernoulli(p)"})
    twice = coin.update({"heads": [1, 1]}).update({"heads": [True, 1]})
    assert twice.query("mean(p)") == twice.predict("next heads") == F(5, 6)
    assert coin.predict({"heads": [1, 1]}, {"heads": [1, 1]}) == F(3, 5)
    assert coin.query("mean(p)") == F(1, 2)
    with pytest.raises(TutorError, match="write `next heads`"):
        twice.predict("heads")
    with pytest.raises(TutorError, match="impossible"):
        coin.update("heads").update("not heads")


def test_the_api_takes_facts():
    pets = Model(events=["A", "B"], facts=["P(A) = 0.4", "P(B) = 0.3", "P(A or B) = 0.6"])
    assert pets.update("B").query("P(A)") == pets.predict("A", "B") == F(1, 3)
    with pytest.raises(TutorError, match="impossible"):
        pets.update("A and not A")
