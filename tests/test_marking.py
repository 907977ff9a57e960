"""Verdicts, known mistakes and follow-through."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import sample

from tutor.bank.template import Template
from tutor.notation.display import decimal, shown, stated
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.remarks import remark_on

COINS = {
    "prior": ["A", "B", "C"],
    "likelihood": {"heads": {"A": "0.5", "B": "0.6", "C": "0.9"}, "tails": "rest"},
}


def question(*parts, **more):
    return Template(
        {"id": "q", "parts": [{"ask": "?", **part} for part in parts], **more}
    ).as_written


def verdict(key, typed, form="probability", **more):
    asked = question({"answer": key, "as": form, **more})
    return mark(asked, asked.parts[0], typed).verdict


@pytest.mark.parametrize(
    ("key", "verdicts"),
    [
        (
            "98/1093",
            {
                "correct": "98/1093 0.09 9% 0.0897 0.089 0.087 0.0923",
                "close": "0.1 0.0924 0.094 0.0852",
                "wrong": "0.095 0.085 0 0.0",
                "unreadable": "9",
            },
        ),
        (
            "2/3",
            {
                "correct": "0.67 0.66 0.657 67%",
                "close": "0.7 0.65 0.68",
                "wrong": "0.6 0.71 0.33 1",
            },
        ),
        (
            "14999/15009",
            {
                "correct": "0.999 0.9993 0.99933 0.99935",
                "close": "1.0 100% 0.9994 0.99",
                "wrong": "1 0.98 0.9999",
            },
        ),
        (
            "1/15000",
            {
                "correct": "0.000067 6.7e-5 0.000065 0.00007",
                "close": "0.0001 0.0 0.000 0.00006",
                "wrong": "0 0.00005",
            },
        ),
        ("0.0104", {"correct": "0.01 0.0104"}),
        ("0.00524", {"correct": "0.005 0.0052", "close": "0.01"}),
        ("0.0054", {"close": "0.005"}),
        ("0.105", {"correct": "0.11 0.10"}),
        ("1/9", {"correct": "0.1133 0.11", "wrong": "0.125"}),
        ("0", {"correct": "0 0.0", "wrong": "0.001"}),
        ("1", {"correct": "1 100%", "wrong": "0.999"}),
    ],
)
def test_the_bands_for_a_probability(key, verdicts):
    expected = {typed: name for name, answers in verdicts.items() for typed in answers.split()}
    assert {typed: verdict(key, typed) for typed in expected} == expected


def test_numbers_counts_and_tolerances():
    assert [verdict("19.6", t, "number") for t in ("20", "19.1", "19", "18")] == [
        "correct",
        "correct",
        "close",
        "wrong",
    ]
    assert [verdict("490", t, "count") for t in ("490", "491", "500")] == [
        "correct",
        "wrong",
        "wrong",
    ]
    tight, loose = {"tolerance": {"relative": "0.1%"}}, {"tolerance": {"absolute": "0.05"}}
    assert [verdict("1/3", t, **tight) for t in ("0.3333", "0.33")] == ["correct", "wrong"]
    assert [verdict("0.97", t, **loose) for t in ("0.92", "0.91", "1")] == [
        "correct",
        "wrong",
        "wrong",
    ]


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(-300, 300), st.booleans())
def test_a_displayed_value_is_marked_correct(a, b, power, as_probability):
    x = F(a, b) * F(10) ** power
    key, form = (
        (f"1 / (1 + {a}/{b} * 10^{power})", "probability")
        if as_probability
        else (f"{a}/{b} * 10^{power}", "number")
    )
    x = 1 / (1 + x) if as_probability else x
    assert {verdict(key, show(x), form) for show in (decimal, shown, stated)} == {"correct"}


@pytest.mark.parametrize(
    ("id", "part", "typed", "mistake"),
    [
        ("screening", 4, "98%", "inverse"),
        ("screening", 4, "0.0049", "joint"),
        ("screening", 4, "0.005", "prior"),
        ("screening", 4, "0.055", "evidence"),
        ("screening", 4, "0.93", "difference"),
        ("screening", 4, "0.951", "base-rate-neglect"),
        ("screening", 4, "0.91", "complement"),
        ("screening", 4, "0.0985", "odds-for-probability"),
        ("screening", 4, "0.02*0.005/(0.02*0.005+0.05*0.995)", "swapped-sensitivity"),
        ("screening", 4, "0.0049/(0.0049+0.95*0.995)", "swapped-specificity"),
        ("screening", 3, "0.0897", "probability-for-odds"),
        ("screening", 3, "995:98", "inverted-ratio"),
        ("screening", 3, "19.6", "factor-for-odds"),
        ("screening", 2, "0.051", "inverted-ratio"),
        ("marfan", 3, "19/14999", "added-factors"),
        ("marfan", 3, "9/14999", "last-datum"),
        ("marfan", 3, "10/14999", "first-datum"),
        ("three-coins", 2, "2/3", "prior-predictive"),
        ("three-coins", 2, "0.5", "best-hypothesis"),
        ("three-coins", 2, "0.2", "sample-proportion"),
        ("three-coins", 3, "0.2", "sample-proportion"),
        ("suppliers", 1, "0.02", "inverse"),
        ("die-odds", 1, "1/6", "probability-for-odds"),
    ],
)
def test_known_mistakes(id, part, typed, mistake):
    asked = sample(id)
    result = mark(asked, asked.parts[part - 1], typed)
    assert (result.verdict, mistake in result.mistakes) == ("wrong", True)
    assert "That matches" in remark_on(asked.names, result).text


def test_a_mistake_inside_the_band_is_close_but_a_rounded_key_is_correct():
    asked = sample("marfan")
    marks = [mark(asked, asked.parts[0], typed) for typed in ("10/14999", "0.00067", "0.00066")]
    assert [(m.verdict, m.mistakes[:1]) for m in marks] == [
        ("close", ("odds-for-probability",)),
        ("correct", ()),
        ("correct", ()),
    ]


def test_an_authors_own_mistake():
    slip = {"id": "no-two", "answer": "1/0.6", "feedback": "Either could have left either."}
    asked = question({"answer": "1/1.2", "mistakes": [slip]})
    result = mark(asked, asked.parts[0], "1.67")
    assert (result.mistakes, remark_on(asked.names, result).text) == (
        ("no-two",),
        "Not quite. Either could have left either.",
    )


def verdicts(asked, *answers):
    """One answer a part, each following through from those before."""
    found, own = [], ()
    for part, typed in zip(asked.parts, answers, strict=False):
        result = mark(asked, part, typed, own)
        found, own = [*found, result.verdict], own + result.own
    return found


F_T = "follow-through"


def test_one_slip_costs_once():
    asked = sample("screening")
    assert verdicts(asked, "1:99", "19.6", "0.198", "0.165") == ["wrong", "correct", F_T, F_T]
    assert verdicts(asked, "1:199", "0.4", "0.4/199", "0.002", "b") == [
        "correct",
        "wrong",
        F_T,
        F_T,
        F_T,
    ]
    assert verdicts(asked, "1:99", "19.6", "0.0985", "0.3") == [
        "wrong",
        "correct",
        "correct",
        "wrong",
    ]
    assert verdicts(sample("marfan"), "0.7", "0.3") == ["wrong", F_T]


def test_zeros_and_repeats_earn_no_follow_through():
    assert verdicts(sample("screening"), "0", "0", "0", "0") == ["wrong"] * 4
    twice = question({"answer": "P(A | heads)"}, {"answer": "P(A | heads)"}, model=COINS)
    assert verdicts(twice, "0.4", "0.4") == ["wrong", "wrong"]


def test_follow_through_in_predictions_and_plain_arithmetic():
    coins = question({"answer": "P(heads)"}, {"answer": "P(C | heads)"}, model=COINS)
    assert verdicts(coins, "0.5", "0.6") == ["wrong", F_T]
    plain = question({"answer": "0.3 * 0.4"}, {"answer": "(0.3 * 0.4) / 0.5"})
    assert verdicts(plain, "0.2", "0.4") == ["wrong", F_T]


TABLE = question(
    {"table": "D"},
    {"answer": "P(heads | D)"},
    model=COINS,
    data={"D": {"heads": "1", "tails": "4"}},
)
THIRDS, POSTERIOR = "1/3 1/3 1/3", "0.669 0.329 0.0019"


@pytest.mark.parametrize(
    ("columns", "faults"),
    [
        (
            [
                THIRDS,
                "0.15625 0.0768 0.00045",
                "0.0521 0.0256 0.00015",
                "0.0778",
                "0.669 0.329 0.002",
            ],
            {},
        ),
        ([THIRDS, "0.03125 0.01536 0.00009", "0.0104 0.00512 0.00003", "0.0156", POSTERIOR], {}),
        (
            [
                "0.33 0.33 0.33",
                "0.16 0.077 0.00045",
                "0.053 0.025 0.00015",
                "0.078",
                "0.68 0.32 0.0019",
            ],
            {},
        ),
        (
            [
                THIRDS,
                "0.15625 0.01536 0.00045",
                "0.0521 0.00512 0.00015",
                "0.0574",
                "0.908 0.0892 0.0026",
            ],
            {4: "wrong", 7: F_T, 9: F_T, 10: F_T, 11: F_T, 12: F_T},
        ),
        (
            [
                THIRDS,
                "0.15625 0.0768 0.00045",
                "0.0521 0.0256 0.00015",
                "0.2",
                "0.26 0.128 0.00075",
            ],
            {9: "wrong", 10: F_T, 11: F_T, 12: F_T},
        ),
    ],
)
def test_a_table_cell_by_cell(columns, faults):
    result = mark(TABLE, TABLE.parts[0], "; ".join(columns))
    assert {
        i: cell.verdict for i, cell in enumerate(result.cells) if cell.verdict != "correct"
    } == faults


def test_a_later_part_follows_through_from_a_table():
    table = f"{THIRDS}; 0.15625 0.0768 0.00045; 0.0521 0.0256 0.00015; 0.0778; 0.2 0.3 0.5"
    assert verdicts(TABLE, table, "0.73") == ["wrong", F_T]


def test_a_neighbouring_grid_value_is_not_the_interval():
    grid = {
        "hypotheses": {"p": {"from": "0", "to": "1", "step": "0.01"}},
        "prior": "uniform",
        "likelihood": {"h": "p"},
    }
    asked = question({"answer": "interval(p, 90% | 3 h)"}, model=grid)
    assert [verdicts(asked, typed) for typed in ("0.48 to 0.99", "0.47 to 0.99")] == [
        ["correct"],
        ["wrong"],
    ]


def test_follow_through_shares_the_rest_repeats_a_factor_and_rounds_a_count():
    assert verdicts(sample("three-coins"), "0.4", "0.561") == ["wrong", F_T]
    twice = question(
        {"answer": "BF(C vs A | heads)"}, {"answer": "BF(C vs A | 2 heads)"}, model=COINS
    )
    assert verdicts(twice, "4", "16") == ["wrong", F_T]
    count = question(
        {"answer": "P(heads)"}, {"answer": "300 * P(heads)", "as": "count"}, model=COINS
    )
    assert verdicts(count, "0.555", "167") == ["wrong", F_T]


def test_errors_within_the_band_do_not_pile_up_to_a_correct_table():
    model = {"prior": {"a": "0.1", "b": "rest"}, "likelihood": {"x": {"a": "0.9", "b": "0.2"}}}
    typed = ".1029 .9; .9 .1941; .0952 .1696; .2572; .381 .66"
    assert verdicts(question({"table": "x"}, model=model), typed) == [F_T]  # each is 3% off


def test_a_value_that_only_a_tolerance_passes_is_followed_through():
    loose = {"answer": "P(heads)", "tolerance": {"absolute": "0.2"}}
    asked = question(loose, {"answer": "P(C | heads)"}, model=COINS)
    assert verdicts(asked, "0.5", "0.6") == ["correct", F_T]


def test_a_sum_over_a_fine_grid_is_not_redone_from_a_students_value():
    grid = {
        "hypotheses": {"p": {"from": "0", "to": "1", "step": "0.001"}},
        "prior": "uniform",
        "likelihood": {"h": "p"},
    }
    asked = question({"answer": "P(p = 1 | h)"}, {"answer": "mean(p | h)"}, model=grid)
    mean = F(sum(k * k for k in range(1001)), 1000 * sum(range(1001)))
    assert verdicts(asked, "0.2", decimal(mean + F(1, 5))) == ["wrong", "wrong"]


def test_the_coefficient_is_needed_in_a_distribution():
    asked = question({"answer": "distribution(heads in 2 | B)"}, model=COINS)
    assert verdicts(asked, "0.16 0.48 0.36") == ["correct"]
    assert mark(asked, asked.parts[0], "0.16 0.24 0.36").mistakes == ("one-order",)


def test_a_mistake_in_a_negative_loss():
    model = COINS | {"losses": {"bet": {"A": "0", "B": "-2", "C": "-10"}}}
    asked = question({"answer": "loss(bet | heads)"}, model=model)
    assert verdicts(asked, "-5.1") == ["correct"]
    assert mark(asked, asked.parts[0], "-4").mistakes == ("prior",)


def test_the_mistake_that_is_explained_is_the_one_that_is_counted():
    """History and the class report count an answer under its first mistake."""
    model = {"prior": {"a": "0.2", "b": "rest"}, "likelihood": {"x": {"a": "1", "b": "0.5"}}}
    asked = question({"answer": "P(a | x)"}, model=model)
    result = mark(asked, asked.parts[0], "0.2")
    assert result.mistakes == ("prior", "joint")
    assert remark_on(asked.names, result).text.startswith(
        "Not quite. That matches the prior probability"
    )
