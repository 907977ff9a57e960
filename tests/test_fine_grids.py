"""Models whose exact numbers are too long: against closed forms, and against plain fractions."""

import json
from fractions import Fraction
from math import comb, exp, fsum, perm
from random import Random

import pytest

from tutor import Model
from tutor.authoring.variants import surveyed
from tutor.bank.building.questions import build, build_scope
from tutor.bank.problems import Unsound
from tutor.bank.template import Template
from tutor.engine.approximate import Approximate
from tutor.engine.models.table import precision
from tutor.errors import TutorError
from tutor.notation.display import equals
from tutor.notation.grammar import parse


def spec(model, data=None, answer="1", **more):
    entry = {"model": model, "data": {"D": data} if data else {}, **more}
    text = json.dumps({"id": "q", "parts": [{"ask": "?", "answer": answer}], **entry})
    return json.loads(text, parse_int=str, parse_float=str)


def asker(model, data=None):
    scope = build_scope(spec(model, data), {})
    return lambda query: scope.number(parse(query))


def holds(model, data, condition):
    return asker(model, data)(f"1 if {condition} else 0") == 1


def coin(step, start=0, end=1):
    return {
        "hypotheses": {"b": {"from": start, "to": end, "step": step}},
        "prior": "uniform",
        "likelihood": {"heads": "b", "tails": "rest"},
    }


def sizes(start, end, step=1, **keys):
    prior = {} if "weights" in keys else {"prior": "uniform"}
    return {"hypotheses": {"N": {"from": start, "to": end, "step": step}}, **prior, **keys}


SERIAL = {"outcomes": {"serial": [60]}, "likelihood": {"serial": "1/N if serial <= N else 0"}}
LAKE = {"without_replacement": {"tagged": 100, "plain": "N - 100"}}
EVEN = {"heads": 5000, "tails": 5000}


def agree(x, true, digits=12):
    return abs(x - true) <= abs(true) / 10**digits


def test_a_fine_grid_with_much_data_gives_the_beta_posterior():
    ask, a, b = asker(coin("0.0005"), {"heads": 6000, "tails": 3999}), 6001, 4000
    assert isinstance(mean := ask("mean(b | D)"), Approximate)
    assert agree(mean, Fraction(a, a + b))
    assert agree(ask("var(b | D)"), Fraction(a * b, (a + b) ** 2 * (a + b + 1)))
    assert agree(ask("P(2 heads | D)"), Fraction(a * (a + 1), (a + b) * (a + b + 1)))
    assert ask("mode(b | D)") == Fraction(3, 5)


def test_serial_numbers_over_ten_thousand_sizes():
    ask = asker(sizes(1, 10_000, **SERIAL), "serial = 60")
    assert agree(ask("mean(N | D)"), 9941 / fsum(1 / n for n in range(60, 10_001)))
    for query, short in (("P(D | N = 100)", Fraction(1, 100)), ("O(N = 77 vs N = 231 | D)", 3)):
        assert (ask(query), type(ask(query))) == (short, Fraction)


def test_a_prior_whose_total_is_too_long():
    ask = asker(sizes(1, 6000, weights="0.99^N / N", **SERIAL), "serial = 60")
    weights = {n: 0.99**n / n**2 for n in range(60, 6001)}
    assert agree(ask("P(N = 70 | D)"), weights[70] / fsum(weights.values()), 10)


@pytest.mark.parametrize(("start", "end", "step"), [(200, 5000, 1), (5000, 900_000, 1000)])
def test_mark_and_recapture(start, end, step):
    ask = asker(sizes(start, end, step, **LAKE), {"tagged": 10, "plain": 50})
    weights = {n: perm(n - 100, 50) / perm(n, 60) for n in range(start, end + 1, step)}
    mean = fsum(n * weight for n, weight in weights.items()) / fsum(weights.values())
    assert agree(ask("mean(N | D)"), mean)
    assert ask("P(D | N = 5000)") == Fraction(comb(100, 10) * comb(4900, 50), comb(5000, 60))


def test_ties_and_short_fractions_survive():
    grid = coin("0.001", "0.0005", "0.9995")  # symmetric, with no middle row
    ask = asker(grid, EVEN)
    for query in ("mean(b | D)", "P(b > 0.5 | D)", "P(heads | D)"):
        assert (ask(query), type(ask(query))) == (Fraction(1, 2), Fraction)
    assert ask("median(b | D)") == Fraction("0.4995")
    assert ask("P(b > 0.51 | D) - P(b < 0.49 | D)") == 0
    assert ask("floor(10 * P(b > 0.51 | D) / P(b < 0.49 | D))") == 10
    assert holds(grid, EVEN, "P(b > 0.51 | D) = P(b < 0.49 | D)")
    assert not holds(grid, EVEN, "P(b > 0.51 | D) > P(b < 0.49 | D)")
    with pytest.raises(TutorError, match="tie for the mode"):
        ask("mode(b | D)")


def test_equal_expected_losses_are_a_tie():
    model = coin("0.001") | {"losses": {"low": "abs(b - 0.497)", "high": "abs(b - 0.503)"}}
    with pytest.raises(Unsound, match="tie"):
        build(spec(model, EVEN, "best(action | D)"))


def test_what_is_nearly_certain_keeps_the_digits_of_its_opposite():
    model, data = coin("0.01"), {"heads": 9000}
    ask, weights = asker(model, data), [i**9000 for i in range(101)]
    assert agree(ask("1 - P(b > 0.9 | D)"), Fraction(sum(weights[:91]), sum(weights)))
    tails = Fraction(sum(w * (100 - i) for i, w in enumerate(weights)), 100 * sum(weights))
    assert agree(ask("1 - P(heads | D)"), tails)
    assert agree(ask("var(b | D)"), tails / 100)  # all but 0.99 and 1 are negligible
    assert holds(model, data, "P(b > 0.9 | D) < 1")


def test_a_comparison_that_the_digits_cannot_settle_is_refused():
    # The grid's mean is this fraction to hundreds of digits, but is not equal to it.
    with pytest.raises(TutorError, match="too close to call"):
        holds(coin("0.0005"), {"heads": 6000, "tails": 3999}, "mean(b | D) > 6001/10001")


def test_a_fraction_of_under_a_thousand_digits_is_exact_however_long_the_data():
    model = {"prior": ["a", "z"], "likelihood": {"H": {"a": 0.213, "z": 0.787}, "T": "rest"}}
    found = asker(model, {"H": 4300, "T": 4000})("P(z | D)")
    assert (found, type(found)) == (Fraction(787**300, 787**300 + 213**300), Fraction)


def test_the_python_api_stays_exact():
    weights = [(i * (10 - i)) ** 3000 * i for i in range(11)]
    table = Model(**coin(0.1)).update({"heads": 3001, "tails": 3000})
    assert table.posterior["b = 0.3"] == Fraction(weights[3], sum(weights))


@pytest.mark.parametrize("seed", range(12))
def test_rounded_weights_agree_with_exact_ones(seed, monkeypatch):
    random = Random(seed)
    a, b = random.randint(1, 9), random.randint(1, 9)
    model = sizes(120, random.choice([124, 240]), weights=f"1/(N + {a})")
    model |= LAKE if seed % 2 else {"likelihood": {"tagged": "100/N", "plain": "rest"}}
    data = random.choice([{"tagged": a, "plain": b}, f"at least {a} tagged in {a + b}"])
    queries = [f"{name}(N | D)" for name in ("mean", "var", "median", "mode")]
    queries += ["P(D)", "P(N > 121 | D)", "P(plain | D)", "O(N = 121 | D)", "BF(N < 122 | D)"]
    queries += ["P(tagged | N = 122, D)", "P(N = 121 | N < 123, D)", "quantile(N, 10% | D)"]
    exact = list(map(asker(model, data), queries))
    monkeypatch.setattr(precision, "QUICK_BITS", 0)
    rounded = list(map(asker(model, data), queries))
    assert not any(isinstance(x, Approximate) for x in exact)
    for x, true in zip(rounded, exact, strict=True):
        assert agree(x, true, 30) if isinstance(x, Approximate) else x == true


def test_a_search_on_a_fine_grid():
    def chance(n):
        return fsum((i / 1000) ** n for i in range(991, 1001)) / fsum(
            (i / 1000) ** n for i in range(1001)
        )

    found = asker(coin("0.001"))("smallest n where P(b > 0.99 | n heads) >= 95%")
    assert chance(int(found) - 1) < 0.95 <= chance(int(found))


@pytest.mark.parametrize(
    ("model", "query", "words"),
    [
        (coin("0.001"), "P(at least 300 heads in 600)", "301 counts for each of 1,001"),
        (coin("1e-20", 0, "1e-19"), "P(50000 heads)", "600,000 zeros"),
    ],
)
def test_past_a_limit_the_limit_is_named(model, query, words):
    with pytest.raises(TutorError, match=words):
        asker(model)(query)


def test_an_approximate_value_is_never_said_to_equal_a_decimal():
    ask = asker(coin("0.01"), {"heads": 90_000})
    assert equals(ask("O(b = 1 | D)")).startswith("≈ ")
    assert equals(Approximate(1, 2)) == "≈ 0.5"


def test_variants_share_a_model_only_if_it_is_the_same():
    values = {"k": [1, 2], "top": [0.5, 1]}
    template = Template(spec(coin(0.1, 0, "top"), None, "k * mean(b)", values=values))
    assert template.as_written.model is template.with_values({"k": "2", "top": "0.5"}).model
    assert template.with_values({"k": "2", "top": "1"}).parts[0].key.value == 1


def refusal(model):
    with pytest.raises(Unsound) as error:
        asker(model)
    return str(error.value)


def test_a_column_just_over_one_is_shown_as_a_decimal():
    chances = {"x": "1/3 + 1/(7^17)", "y": "0.66667"}
    assert "add up to about 1.0000033 " in refusal({"prior": ["a", "z"], "likelihood": chances})


def test_the_mend_for_a_density_works():
    def model(scale):
        return {
            "prior": ["a", "z"],
            "likelihood": {"x": {"a": f"1.76{scale}", "z": f"0.44{scale}"}},
        }

    assert "If it is a density, divide" in refusal(model(""))
    assert asker(model("/10"))("P(a | x)") == Fraction(4, 5)


def test_the_mend_for_a_rounded_joint_table_works():
    joint = {"x": {"a": 0.1235, "z": 0.3766}, "y": {"a": 0.2143, "z": 0.2857}}
    assert "1.0001, not 1" in (said := refusal({"joint": joint}))
    assert "multiply each by 10000 and call them `counts`" in said
    counts = {o: {h: f"{x} * 10000" for h, x in row.items()} for o, row in joint.items()}
    assert asker({"counts": counts})("P(a | x)") == Fraction(1235, 5001)


def test_a_second_stage_is_not_told_to_use_weights():
    model = {"prior": ["a", "z"], "then": {"a": {"u": 0.31, "v": 0.73}, "z": ["u"]}}
    assert refusal(model).endswith("correct them, or make one of them `rest`")


def test_an_unknown_is_solved_for_exactly_however_long_the_data():
    chances = {"H": {"a": 0.213, "z": 0.787}, "T": "rest"}
    model = {"prior": {"a": "p", "z": "rest"}, "likelihood": chances}
    asked = spec(model, {"H": 1501, "T": 1500}, "p where P(a | D) = 1/2", values={"p": 0.5})
    assert build(asked).parts[0].key.value == Fraction(787, 1000)


def test_fewer_variants_of_a_fine_grid_are_surveyed():
    def built(step):
        return surveyed(Template(spec(coin(step), None, "k", values={"k": {"from": 1, "to": 60}})))

    assert len(built(0.01)) == 60
    assert 2 <= len(built(0.0001)) <= 8


def test_rounded_cells_that_add_up_to_just_over_1_are_taken():
    goals = Model(
        hypotheses={"rate": [0.01, 0.02, 0.03, 0.04, 0.05]},
        prior="uniform",
        outcomes={"goals": {"from": 0, "to": 15}},
        likelihood={"goals": "exp(-rate) * rate^goals / goals!"},
    )
    each = [exp(-n / 100) * n / 100 for n in range(1, 6)]
    assert float(goals.query("P(rate = 0.05 | goals = 1)")) == pytest.approx(each[-1] / sum(each))
