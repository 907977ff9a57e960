"""What students type, and the one number that it is or is not."""

import csv
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from tutor.bank.prompt import Blanks, Prompt, read_cells, read_choice
from tutor.notation.typed import Unreadable, numbers_in, read_number

with (ROOT / "tests/data/answers.tsv").open(encoding="utf-8", newline="") as table:
    CASES = list(csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]

READ = {
    "probability": {
        "9/100": (
            "9 per cent|9 PERCENT|Nine percent|9pct|It's 9%|a 9% chance|The answer is"
            " 0.09.|0.09?|maybe 0.09 I think|9 in 100|9 out of every 100|9 chances in"
            " 100|~9%|0.09!|0.09 (9%)|9/100 = 0.09|P(sick|positive) ≈ 9%|Pr(A) is .09|probability:"
            " 0.09|0·09|０．０９|9E-2|9*10**-2|9 × 10⁻²|9%ish|the probability that he is sick is"
            " 0.09|90‰|9 over 100|0.3^2|0.3²|[0.3]*{0.3}|.3x.3|1 - 0.91|,09|=0.09"
        ),
        "1/2": (
            "half|a half|one half|One in two|fifty-fifty|50/50|50-50|1⁄2|fifty"
            " percent|0.50|+0.5|1/2."
        ),
        "1/3": "a third|one-third|33 1/3%|33⅓%|1 in 3 people|a one in three chance",
        "2/3": "two thirds|2 divided by 3|2÷3|⅔",
        "1/1000000": (
            "one in a million|1 in 1 million|1 in 1,000,000|1 in 1.000.000|1/1 000 000|1e-6"
        ),
        "1/4": "twenty-five percent|a quarter|25,0%|25,000%",
        "5/32": "5 choose 1 * 0.5^5|5C1 x 0.5^5|binom(5, 1)(0.5)^5|c(5,1)/32|5!/(1!*4!)/32",
        "897/10000": "98/1093 = 0.0897|98/1093 ≈ 8.97%",
        "0": "zero|0%",
    },
    "odds": {
        "1/5": (
            "1-to-5|One to five|odds of 1:5|5/1 against|1:5 in favour|odds against are 5:1|5 TO 1"
            " AGAINST|O = 1∶5"
        ),
        "1": "evens|even odds|1:1|50:50|50/50",
        "98/995": "0.98*0.005 : 0.05*0.995|19.6*(1:199)|19.6 : 199",
        "1/14999": "14,999 to 1 against",
        "1/1000000": "a million to one against",
    },
    "number": {
        "20": "20x|20 times|twenty|BF = 20|20:1|20 to 1|a factor of 20|$20",
        "3/2": "1 1/2|1½|1,5|1,50",
        "-3": "−3|minus 3",
        "2469/2": "1,234.5|1.234,5",
    },
    "count": {"3": "3 tests|n = 3|three|3.0"},
}
REFUSED = {
    "probability": (
        "less than 0.1|under 10%|more than half|at least 0.3|at most 30%|not 0.5|no, 0.5|<0.1|p <"
        " 0.1|>= 0.3|between 0.3 and 0.4|0.3-0.4|0.3 to 0.4|30-40%|0.3 and 0.4|0.3, 0.4|0,3 0,4|0.3"
        " = 0.4|0.3 (0.4)|0.5 (0.5)|0.3 ± 0.1|half of 0.3|twice 0.3|0.3 squared|over 0.5|0.3 or"
        " more|0.3 or less|0.3+|I got 0.2 but maybe 0.3|part 2 is 0.3|5 to 1 against|0.2 against|1"
        " to 5|150%|inf|1e|%|()|1/2%|0.0049/(0.98)(0.005)|0.(3)|0.1(6)|1 in"
        " 15.000|sqrt(-1)|99999!/99999!|C(999999,5000)/2|2^-9999999|0.5^(10^9)|O(sick)|1"
        " - P(sick)|P(A) = P(B)|0.5 0|1/3!|the probability that he is sick is not 0.3|the chance of"
        " rain is less than 0.3|one two|two 3|0.3 x|isn't 0.3|1 in 5 in 6"
    ),
    "odds": "20%|5-1|60-40|1:0|1:2:3|-1:5|1:199*19.6|0:1 against|1,500|1:5 or 1:6|1:5 for against",
    "number": "10!|10 to 20|10-20|2,5/1,500|1,500*2|12 34|1,23,456|5 hundred 3|2 million 5",
    "count": "2.5|3 or 4",
}


def alternatives(text):
    """The cases are between bars, apart from the bar of a conditional."""
    return [case.replace("¦", "|") for case in text.replace("sick|", "sick¦").split("|")]


CASES += [
    (form, t, x) for form, rows in READ.items() for x, ts in rows.items() for t in alternatives(ts)
]
CASES += [(form, t, "unreadable") for form, ts in REFUSED.items() for t in alternatives(ts)]


CASES += [
    ("probability", r"\frac{1}{4}", "1/4"),
    ("probability", "1 in 1,5 million", "1/1500000"),
    ("probability", "10/15009 = 0.00066", "33/50000"),
    ("number", "19.6 times more likely", "98/5"),
    ("number", "-$100,000", "-100000"),
    ("number", "5!/(2!3!)", "10"),
]
CASES += [
    ("probability", typed, "1/4")
    for typed in alternatives(
        r"$0.25$|25\%|**0.25**|0.25 (2dp)|actually 0.25|=> 0.25|0.25 or 1/4|1/4th|%25|P(6)=0.25"
        "|25 people out of 100|1 in about 4|250 in 1k|zero point two five|1 of 4"
    )
]
CASES += [
    (form, typed, "unreadable")
    for form, rows in {
        "probability": "the chance of not being sick is 0.09|10/15.009|2/3 of 3/4|0.2 of 0.5|2·5%"
        "|0.09(9%)|percent = 0.5|0.6...|odds = 0.09|1/2,1/2|0.25 or 0.251|one twenty fifth",
        "odds": "the odds of not rolling a four are 1:5|1:14.999|1,125:1|p = 0.2|6.7x10-5",
    }.items()
    for typed in alternatives(rows)
]


def read(text, form):
    try:
        return str(read_number(text, form).value)
    except Unreadable:
        return "unreadable"


@pytest.mark.parametrize(("form", "typed", "value"), CASES)
def test_reading_in_any_case(form, typed, value):
    assert {read(text, form) for text in (typed, typed.upper(), f"  {typed.lower()} ")} == {value}


def test_only_a_plain_decimal_goes_without_an_echo():
    assert read_number("0.65", "probability").echo == ""
    assert read_number("65%", "probability").echo == "0.65"
    assert read_number("5 to 1 against", "odds").echo == "odds of 0.2 in favour"


decimals = st.integers(1, 999).map(lambda n: f"0.{n:03}")


@given(decimals, decimals, st.from_regex(r" [a-w ]{0,12} ", fullmatch=True))
def test_one_number_is_never_picked_out_of_two(a, b, between):
    assert read(a + between + b, "probability") not in (str(F(a)), str(F(b))) or "of" in between


@given(st.text("0123456789.,:/%^*()-+e !=xinofaC½²", max_size=30) | st.text(max_size=30))
def test_anything_is_a_probability_or_is_refused(text):
    result = read(text, "probability")
    assert result == "unreadable" or 0 <= F(result) <= 1


CHOICES = ["Yes", "No, it does not", "The prior", "0.25"]


@pytest.mark.parametrize(
    ("typed", "index"),
    [
        ("a", 0),
        ("(B)", 1),
        ("c.", 2),
        ("y", 0),
        ("NO", 1),
        ("prior", 2),
        ("1/4", 3),
        ("I think b", 1),
        ("c) the prior", 2),
    ],
)
def test_a_choice_by_letter_text_or_value(typed, index):
    assert read_choice(typed, CHOICES) == index


@pytest.mark.parametrize("typed", ["e", "a or b", "not a", "2", "a) the prior", "", "a b"])
def test_an_unclear_choice_is_refused(typed):
    with pytest.raises(Unreadable):
        read_choice(typed, CHOICES)


def test_choices_that_are_letters_are_not_confused_with_their_own_letters():
    choices = ["B", "C", "A"]
    assert [read_choice(typed, choices) for typed in ("A", "(a)", "B")] == [2, 0, 0]
    with pytest.raises(Unreadable, match="could be"):
        read_choice("a", choices)


COLUMN = Prompt("", "distribution", "probability", (), (Blanks("p", ("A", "B", "C")),))
INTERVAL = Prompt("", "interval", "number", (), (Blanks("end", ("lower", "upper")),))


@pytest.mark.parametrize(
    "typed",
    [
        "0.25 0.3 0.45",
        "0.25, 0.3, 0.45",
        "0.25,0.3,0.45",
        "0,25 0,3 0,45",
        "0,25; 0,3; 0,45",
        "25 % 30 % 45 %",
        "1 / 4  3 / 10  9 / 20",
        "[1 in 4, 0.3, 0.5 * 0.9]",
    ],
)
def test_a_column_on_one_line(typed):
    assert [r.value for r in read_cells(typed, COLUMN)] == [F(1, 4), F(3, 10), F(9, 20)]


@pytest.mark.parametrize(
    "typed", ["0.2 to 0.7", "[0.2, 0.7]", "0.2-0.7", "between 20% and 70%", "0.2..0.7", "(0.2,0.7)"]
)
def test_an_interval(typed):
    assert [r.value for r in read_cells(typed, INTERVAL)] == [F(1, 5), F(7, 10)]


def test_a_column_of_the_wrong_length_is_refused():
    with pytest.raises(Unreadable, match="2 numbers"):
        read_cells("0.25 0.3", COLUMN)


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("1/3,1/3,1/3", "1/3 1/3 1/3"),
        ("1/3 each", "1/3 1/3 1/3"),
        ("0.2, 0.3 and 0.5", "1/5 3/10 1/2"),
        ("1 in 3", "1/3"),
        ("1 - 0.3", "7/10"),
        ("one tenth", "1/10"),
        ("0.1 (10%)", "1/10"),
        ("0,25", "1/4"),
        ("C(5, 1) * 0.5^5", "5/32"),
    ],
)
def test_one_cell_or_several(typed, cells):
    assert " ".join(str(r.value) for r in read_cells(typed, COLUMN)) == cells


@pytest.mark.parametrize("typed", ["20 to 70%", "20-70%", "0.2 < p < 0.7"])
def test_an_interval_with_one_percent_sign_or_as_bounds(typed):
    assert [r.value for r in read_cells(typed, INTERVAL)] == [F(1, 5), F(7, 10)]


def test_a_choice_by_value_keeps_odds_and_chances_apart():
    choices = ["5 to 1 against", "6 to 1 against", "1 chance in 5"]
    assert [read_choice(typed, choices) for typed in ("1:5", "20%", "5:1 against")] == [0, 2, 0]
    for typed, among in ("0.2", choices), ("A", ["Urn B", "Urn A"]), ("A?", ["B", "A"]):
        with pytest.raises(Unreadable):
            read_choice(typed, among)


def test_an_exact_key_of_hundreds_of_digits_can_be_typed_back():
    key = F(3**1000, 7**600)
    assert read_number(str(key), "probability").value == key


@pytest.mark.parametrize(
    "typed",
    [
        "0.36\u202c",
        "\u202d36\u202c%",
        "\u20660.36\u2069",
        "\u20600.3\xad6",
        "0.6•0.6",
        "0.6 ・ 0.6",
        "0.6⨯0.6",
        "0.6 ✖\ufe0f 0.6",
        "0.6ˆ2",
        "1 ‒ 0.64",
        "9\u20620.04",
        "0•36",
        "• 0.36",
    ],
)
def test_a_paste_is_read_as_it_looks(typed):
    assert read(typed, "probability") == "9/25"


def test_a_bullet_between_whole_numbers_is_as_unclear_as_a_raised_dot():
    assert read("2•5", "number") == "unreadable"


def test_a_pasted_column():
    cells = read_cells("\u202d0.25\u202c 0.6 • 0.5 \u200e 0.45\u202c", COLUMN)
    assert [r.value for r in cells] == [F(1, 4), F(3, 10), F(9, 20)]


@pytest.mark.parametrize(
    ("typed", "index"),
    [
        ("P(S | +)", 0),
        ("p ( s ∣ + )", 0),
        ("P(+|S)", 1),
        ("P(S | −)", 2),
        ("P(A,B)", 3),
        ("no", 4),
        ("b\u202c", 1),
    ],
)
def test_a_choice_however_it_is_spaced_or_quoted(typed, index):
    assert read_choice(typed, ["P(S|+)", "P(+ | S)", "P(S|-)", "P(A, B)", "“No”"]) == index


def test_spaces_and_case_still_tell_choices_apart():
    assert read_choice("P(a | B)", ["P(A|B)", "P(a|B)"]) == 1
    for typed, choices in ("1 2", ["12", "13"]), ("1, 2", ["1,2", "1,3"]):
        with pytest.raises(Unreadable):
            read_choice(typed, choices)


def test_a_story_may_leave_out_the_zero_before_a_point():
    assert numbers_in("A rate of .5, or .2%. See fig.3") == {F(1, 2), F(1, 500), F(3)}
