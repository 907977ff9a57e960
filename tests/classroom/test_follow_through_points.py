"""What follow-through earns on a paper, and what it must not."""

import pytest
from classroom_support import Week, table

BANK = """
    questions:
      - id: q
        model:
          prior: {sick: 0.1, well: rest}
          likelihood: {pos: {sick: 0.9, well: 0.2}}
        parts:
          - {ask: First, answer: "FIRST"}
          - {ask: Second, answer: "SECOND"MORE}
"""


def earned(folder, first, second, typed, more=""):
    bank = BANK.replace("FIRST", first).replace("SECOND", second).replace("MORE", more)
    week = Week(folder, "[q]", bank=bank)
    week.sit("1001", typed)
    week.grade()
    (row,) = table(week.out / "grades.csv")
    return row["q.1"], row["q.2"]


@pytest.mark.parametrize(
    ("total", "posterior", "points"),
    [("0.9", "0.1", "1"), ("0.5", "0.18", "1"), ("1", "0.09", "0"), ("100%", "0.09", "0")],
)
def test_a_total_is_carried_forward_unless_it_is_certain(tmp_path, total, posterior, points):
    """The numerator is 0.09. Dividing it by 1 is no work."""
    assert earned(tmp_path, "P(pos)", "P(sick | pos)", [total, posterior]) == ("0", points)


@pytest.mark.parametrize(
    ("total", "posterior", "points"),
    [
        ("0.9", "0.105", "1"),  # 0.1 ± 0.006, as 1/3 is ± 0.02
        ("0.9", "0.107", "0"),
        ("0.15", "0.619", "1"),  # 0.6 ± 0.02: it never grows
        ("0.15", "0.625", "0"),
    ],
)
def test_a_tolerance_shrinks_with_the_value_followed(tmp_path, total, posterior, points):
    more = ", tolerance: {absolute: 0.02}"
    assert earned(tmp_path, "P(pos)", "P(sick | pos)", [total, posterior], more) == ("0", points)


def test_a_classmates_answers_to_other_numbers_earn_nothing(tmp_path):
    bank = BANK.replace("FIRST", "O(sick)").replace("SECOND", "P(sick | pos)").replace("MORE", "")
    bank = bank.replace("sick: 0.1", "sick: p").replace(
        "model:", "story: A share {p} are sick.\n        values: {p: [0.1, 0.4]}\n        model:"
    )
    week = Week(tmp_path, "[q]", bank=bank)
    answers = ["1/9", "1/3"], ["2/3", "3/4"]  # each variant's own
    scores = set()
    for n, typed in enumerate(answers):
        handin = week.sit("1001", typed)
        week.out = tmp_path / f"marks-{n}"
        scores.add(week.scores()["1001"])
        handin.unlink()
    assert scores == {"0/2", "2/2"}
