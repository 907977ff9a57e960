import pytest
from learner import COURSE, on_file
from support import tutor

from tutor.dialogue import turn
from tutor.progress.records import GOOD, HARD, Bookmark
from tutor.progress.store import erase
from tutor.sessions.practice.next_question import SINGLE, Planner
from tutor.sessions.practice.session import Practice
from tutor.teaching.marking.marks import Mark

# Written by the first release, after `0.45`, `skip`, `hint` and `0.77`.
RELEASED = (
    '["course", "3de903170d62", {"rate": "0.1"}, [["15e90968b0d8", [["0.45", "wrong"]], 1, 0,'
    ' "skipped"], ["e06d972cf299", [["0.77", "wrong"]], 1, 1, null]], 1]'
)


def test_the_same_part_numbers_and_attempts_come_back(student):
    student.launch(seed=2)
    drawn = student.talk.conversation.question.drawn
    assert drawn != {"rate": "0.1"}
    student.answer()
    student.say("0.77")
    student.wait(days=20)
    opening = student.launch()
    assert "How likely is a positive? Answer:" in opening
    assert "You have tried: 0.77" in opening
    assert student.talk.conversation.question.drawn == drawn
    assert "part 2/2 · attempts 2/3" in student.talk.status()
    assert "Answers given so far: 2\n" in student.progress()
    student.solve()
    assert student.card("clinic").rating == HARD


def test_a_review_that_was_only_looked_at_keeps_its_numbers(student):
    student.launch()
    student.solve_all()
    student.wait(days=9)
    student.launch()
    student.solve()
    drawn = student.talk.conversation.question.drawn
    for _ in range(3):
        student.launch()
        assert student.talk.conversation.question.drawn == drawn


def test_follow_through_survives(student):
    student.launch()
    student.say("0.45", "skip")
    student.launch()
    assert "follows from your own" in student.say("0.09/0.45")


def test_a_half_filled_table_survives(student):
    student.use(COURSE.replace("answer: P(positive)", "table: positive"))
    student.launch()
    student.say("0.1 0.9")
    assert 'Type the likelihood for "sick"' in student.launch()


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("How likely is a positive?", "What is the chance of a positive?", 2),
        ("[0.1, 0.2, 0.3, 0.05]", "[0.4, 0.1]", 2),
        ("P(sick | positive)", "P(well | positive)", 2),
        ("sick: 0.9", "sick: 0.8", 1),
        ("[0.1, 0.2, 0.3, 0.05]", "[0.4, 0.5]", 1),
        ("[0.1, 0.2, 0.3, 0.05]", "0.4", 1),
        ("rate", "share", 1),
        ("      - {ask: And sickness after one?, answer: P(sick | positive)}\n", "", 1),
        ("id: clinic", "id: surgery", 1),
    ],
)
def test_after_an_edit_only_what_still_applies_is_resumed(student, old, new, part):
    student.launch()
    student.say("0.27")
    student.use(COURSE.replace(old, new))
    student.launch()
    assert f"part {part}/" in student.talk.status()
    assert "Answers given so far: 1\n" in student.progress()


def test_a_change_in_marking_leaves_the_past_alone(student, monkeypatch):
    student.launch()
    student.say("0.27", "0.3")
    with monkeypatch.context() as patch:
        patch.setattr(turn, "mark", lambda *_: Mark("wrong"))
        student.launch()
    assert "part 2/2 · attempts 3/3" in student.talk.status()
    student.solve()
    assert student.card("clinic").rating == GOOD


def test_moving_and_reordering_a_bank_keeps_its_history(student):
    student.launch()
    student.solve()
    head, clinic, *others = COURSE.split("  - id:")
    student.use("  - id:".join([head, *others, clinic]), "moved.yaml")
    student.wait(days=2)
    assert "Tests: clinic\nReview" in student.launch()


def test_the_same_id_in_two_banks_does_not_mix(student):
    student.launch()
    student.say("0.27")
    student.use(COURSE.replace("id: mini", "id: other"))
    assert "Part 1 of 2" in student.launch()
    assert "Answers given so far: 0\n" in student.progress()


@on_file
def test_one_question_starts_over_unless_it_was_cut_off(student):
    args = ("practice", "--bank", student.file, "--question", "clinic")
    tutor(*args, typed=["0.27"])
    assert "Part 1 of 2" in tutor(*args).output
    assert "Picking up" in tutor("--bank", student.file).output
    planner = Planner([student.bank.template("clinic")], student.open(), None, SINGLE)
    (killed := Practice(student.bank, planner, dict)).start()
    killed.hear("0.27")
    assert "Picking up" in tutor(*args).output


@pytest.mark.parametrize("between", [[], ["tree"], ["steps", "back"], ["0.77"]])
def test_hints_go_on_from_where_they_stopped(student, between):
    student.launch()
    first, second, third = (student.say("hint") for _ in range(3))
    erase(student.store)
    student.launch()
    student.say("hint", *between)
    cost = student.talk.conversation.turn.hints
    for _ in range(2):
        opening = student.launch()
    assert first.strip() in opening and second.strip() not in opening
    assert student.talk.conversation.turn.hints == cost
    assert student.say("hint") == second
    student.launch()
    assert student.say("hint") == third


def test_hints_for_a_finished_part_are_not_carried_into_the_next(student):
    student.launch()
    student.say("hint")
    student.answer()
    assert "Your hints so far" not in student.launch()


def test_steps_go_on_from_where_they_stopped(student):
    student.launch()
    student.say("hint", "steps", "0.1")
    assert student.launch().splitlines()[-1].startswith("Step 2 of")
    assert student.say("0.9").startswith("Yes.")
    assert "attempts 3/3" in student.talk.status()


def test_steps_that_an_edit_has_made_wrong_are_asked_again(student):
    student.launch()
    student.say("steps", "0.1", "0.9", "0.9")
    student.use(COURSE.replace("sick: 0.9, well: 0.2", "sick: 0.45, well: 0.25"))  # the same key
    assert student.launch().splitlines()[-1].startswith("Step 3 of")


def bookmarked(student, state):
    with student.store.writing():
        student.store.put([Bookmark("mini", "clinic", 1.0, 1, state)])
    return student.launch()


def test_a_bookmark_of_the_first_release_resumes(student):
    opening = bookmarked(student, RELEASED)
    assert "Your hints so far" in opening and "You have tried: 0.77" in opening
    assert "part 2/2 · attempts 2/3" in student.talk.status()
    assert "follows from your own" in student.say("0.09/0.45")


@pytest.mark.parametrize(
    ("old", "new"),
    [("[[", "[7, ["), ('"skipped"', '"lost"'), ('"0.77"', "7"), (RELEASED, "{}"), (RELEASED, "7")],
)
def test_a_damaged_bookmark_starts_its_question_anew(student, old, new):
    assert "Picking up" not in bookmarked(student, RELEASED.replace(old, new))
    assert "part 1/2 · attempts 3/3" in student.talk.status()
