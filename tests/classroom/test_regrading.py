import pytest
from classroom_support import BANK, RIGHT, TABLE, Week, table


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.sit("ada")
    week.sit("bob", ["0.36", "0.25", "b", TABLE])
    return week


AS_SET = {"ada": "4/4", "bob": "2/4"}
FIRST = "answer: P(positive)\n"


@pytest.mark.parametrize(
    ("old", "new", "ada", "bob"),
    [
        ("healthy: 0.2}", "healthy: 0.3}", "3/4", "3/4"),
        (FIRST, FIRST + "    tolerance: {relative: 40%}\n", "4/4", "3/4"),
        (FIRST, FIRST + "    regrade: drop\n", "3/3", "2/3"),
        (FIRST, FIRST + "    regrade: full-credit\n", "4/4", "3/4"),
        (FIRST, "answer: P(nonsense)\n    regrade: full-credit\n", "4/4", "2/4"),
        ("- id: screening\n", "- id: screening\n  regrade: full-credit\n", "4/4", "4/4"),
        ("- id: screening\n", "- id: screening\n  require: prevalence > 0.9\n", "4/4", "2/4"),
        ("follow-through: 1", "follow-through: 0", "4/4", "1/4"),
        ("table: red\n    points: 1", "table: red\n    points: 0", "3/3", "1/3"),
        ("{A: 0.25, B: 0.75}", "{B: 0.75, A: 0.25}", "4/4", "2/4"),
        ("text: It says nothing", "text: It tells us nothing", "4/4", "2/4"),
        ("How likely is a positive?", "How likely is a positive test?", "4/4", "2/4"),
    ],
)
def test_edits(week, old, new, ada, bob):
    week.edit(old, new)
    assert week.scores() == {"ada": ada, "bob": bob}
    assert week.graded.exit_code == 0


@pytest.mark.parametrize(
    ("change", "scores"),
    [
        (lambda questions: None, AS_SET),
        (lambda questions: questions.reverse(), AS_SET),
        (lambda questions: questions[0]["parts"].reverse(), AS_SET),
        (lambda questions: questions[0]["parts"][2]["choices"].reverse(), AS_SET),
        (lambda questions: questions[0]["parts"].pop(0), {"ada": "3/3", "bob": "2/3"}),
        (lambda questions: questions.pop(0), {"ada": "1/1", "bob": "1/1"}),
    ],
)
def test_moving_and_deleting_never_shifts_an_answer(week, change, scores):
    week.rewrite(change)
    assert week.scores() == scores


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sick: 0.9", "sick: 1.9", "regrade: full-credit"),
        ("    - text: It says nothing\n", "", "students saw the choices"),
        ("table: red", "answer: P(A | red)", "the paper asked for a table"),
        ("- id: urns", "- id: urn", "did you mean 'urns'"),
        ("  parts:\n", "  parts:\n  - {ask: New, answer: 1}\n", "cannot be matched"),
        (FIRST, FIRST + "    regrade: dropp\n", "did you mean 'drop'"),
        ("assigned: |\n  e", "assigned: |\n  f", "`assigned` is damaged"),
        ("version: 2", "version: 3", "newer bayes-tutor"),
        ("prevalence: 0.1", "prevalence: 0.2", "changes the numbers that students saw"),
        ("\nquestions:", "\nowners: {bob: Nobody}\nquestions:", "write `nobody`"),
        ("\nquestions:", "\nowners: {bob: cy, BOB: di}\nquestions:", "two owners"),
    ],
)
def test_a_key_that_cannot_mark_everyone_changes_nothing(week, old, new, message):
    week.grade()
    week.edit(old, new)
    assert week.scores() == AS_SET
    assert week.graded.exit_code == 1 and message in week.graded.output


def test_a_model_that_fails_for_one_variant_names_it(tmp_path):
    week = Week(tmp_path, prevalence="[0.1, 0.3]", bank=BANK)
    week.sit("ada", RIGHT)
    week.edit("{sick: prevalence,", "{sick: 4 * prevalence,")
    assert "(prevalence = 0.3)" in week.grade().output and not week.out.exists()


@pytest.mark.parametrize("graded_before", [True, False])
def test_changed_scores_are_named(week, graded_before):
    if graded_before:
        assert " changed" not in week.grade().output
    week.edit(FIRST, FIRST + "    regrade: full-credit\n")
    assert "bob: 2 of 4 -> 3 of 4 (screening.1)" in week.grade().output
    assert [row["student"] for row in table(week.out / "changes.csv")] == ["bob"]
    assert (week.out / "grades-before.csv").exists() == graded_before
    assert "No score changed" in week.grade().output


@pytest.mark.parametrize("new", ["{prevalence: 0.4}", "{prevalence: 0.3, spare: 2}"])
def test_nobody_is_marked_on_numbers_that_they_never_saw(tmp_path, new):
    bank = BANK.replace("PREVALENCE}", "PREVALENCE, spare: 1}")
    week = Week(tmp_path, prevalence="[0.1, 0.3]", bank=bank)
    week.sit("ada", RIGHT)
    week.edit("{prevalence: 0.3}", new)
    assert week.grade().exit_code == 1 and "students were given" in week.graded.output
    assert not week.out.exists()


def test_editing_a_list_of_values_redraws_nothing(tmp_path):
    week = Week(tmp_path, prevalence="[0.1, 0.10]")
    week.sit("ada", RIGHT)
    week.edit("prevalence: [0.1, '0.10']", "prevalence: [0.3, 0.4]")
    assert week.scores() == {"ada": "4/4"} and "has no effect" in week.graded.stderr
