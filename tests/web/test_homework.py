import re
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from homework_support import (
    BANK,
    QUIZ,
    SCORE,
    STATE,
    STATUS,
    Sitting,
    chance_in,
    content_of,
    export,
    urn_answers,
)
from support import tutor, write

from tutor.web.app import PageRequest, start_app

URN, FIXED, FEW, SHEET = (f"open {i}" for i in range(4))
TABLE = ["1/4, 3/4", "0.8, 0.4", "0.2, 0.3", "0.5", "0.4, 0.6"]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return export(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def content(package):
    return content_of(package)


@pytest.fixture
def ada(content):
    return Sitting(content)


def test_each_right_part_adds_its_points_until_all_is_completed(ada):
    assert (ada.score, ada.lms[STATUS]) == (None, "incomplete")
    first, second = urn_answers(ada.act(URN))
    assert "earns 1.5 points" in ada.say(first)
    assert (ada.score, ada.lms["cmi.core.score.max"]) == ("15", "100")
    ada.say(second, "", "1/4", "1/8")
    assert (ada.score, ada.lms[STATUS]) == ("80", "incomplete")
    ada.say(str(1 - chance_in(ada.say("next"))), "next", *TABLE)
    assert (ada.score, ada.lms[STATUS]) == ("100", "completed")


def test_help_and_wrong_attempts_cost_no_points(ada):
    answers = urn_answers(ada.act(URN))
    ada.say(*["hint"] * 8, "tree", "example", "steps", "hint", "back", "0.99", "0.98", *answers)
    assert ada.score == "60"


@pytest.mark.parametrize("lines", [["solution"], ["0.9", "0.8", "0.7"], ["skip", "yes"]])
@pytest.mark.parametrize("keeps_details", [True, False])
def test_a_part_that_was_given_up_never_earns(ada, lines, keeps_details):
    ada.act(FIXED)
    assert "No points" in ada.say(*lines)
    if not keeps_details:
        ada.app.state.standings[ada.app.state.current].details = None
        ada.act("questions")
    later = ada.elsewhere()
    assert "Part 2 of 2" in later.act(FIXED)
    assert "no other numbers" in later.say("another")
    later.say("1/8", "another", "1/4")
    later.act(FIXED)
    later.say("1/4")
    assert later.score == "10"


def test_used_attempts_and_filled_cells_come_to_another_device(ada):
    ada.act(FIXED)
    ada.say("0.9", "0.8")
    ada.act(SHEET)
    ada.say(*TABLE[:3])
    later = ada.elsewhere()
    later.say("", *TABLE[3:])
    assert later.score == "10"
    assert "You have tried: 0.9; 0.8" in later.act(FIXED)
    assert "No points" in later.say("0.7")


def test_attempts_are_kept_when_the_details_do_not_fit(ada):
    random = Random(0)
    ada.act(FIXED)
    ada.say("0.9", "0.8")
    noise = "".join(random.choices("0123456789abcdef", k=9000))
    ada.app.state.standings[ada.app.state.current].details["said"] = {noise: 1}
    ada.act("questions")
    later = ada.elsewhere()
    assert "You have tried" not in later.act(FIXED)
    assert "No points" in later.say("0.7")


def test_the_best_go_counts_and_goes_are_not_added(ada):
    ada.say(urn_answers(ada.act(URN))[0], "solution")
    ada.say(urn_answers(ada.say("another"))[0], "solution")
    assert ada.score == "15"
    _, second = urn_answers(ada.say("another"))
    ada.say("solution", second)
    assert ada.score == "45"
    assert "Your best, 4.5, is what counts" in ada.say("another", "solution", "solution")
    assert ada.elsewhere().score == "45"


def test_no_numbers_come_twice_nor_after_their_example(ada):
    seen = [chance_in(ada.act(URN))]
    worked = chance_in(ada.say("example").partition("Now back")[0])
    while "no other numbers" not in (said := ada.say("solution", "solution", "another")):
        seen.append(chance_in(said))
        if len(seen) % 30 == 7:
            ada = ada.elsewhere()
            assert chance_in(ada.act(URN)) == seen[-1]
    assert len(set(seen)) == len(seen) > 60
    assert worked not in seen
    assert ada.score == "0"


def test_numbers_that_were_only_looked_at_are_not_used_up(ada):
    spent = chance_in(ada.act(FEW))
    ada.say("solution")
    looked_at = {chance_in(ada.say("another")) for _ in range(9)}
    assert len(looked_at) == 2
    assert spent not in looked_at
    later = ada.elsewhere()
    later.say(str(1 - chance_in(later.act(FEW))))
    assert later.score == "10"


def test_other_words_with_the_same_answer_are_no_new_go(tmp_path):
    bank = BANK.replace("answer: 1 - n/100", "answer: 0.3")
    ada = Sitting(content_of(export(tmp_path, QUIZ, bank)))
    ada.act(FEW)
    assert "no other numbers" in ada.say("solution", "another")


def test_skipping_the_last_part_keeps_it_open(ada):
    ada.act(FIXED)
    assert "Question 3 of 4" in ada.say("1/4", "skip")
    ada.act(FIXED)
    ada.say("1/8")
    assert ada.score == "20"


def test_a_skip_that_is_for_good_is_confirmed_each_time(ada):
    ada.act(FIXED)
    assert ada.say("skip", "no", "skip", "no").count("for good") == 2
    ada.say("1/4")
    assert ada.score == "10"


@pytest.mark.parametrize("seed", range(4))
def test_the_score_follows_the_stated_rule_through_any_sitting(ada, seed):
    random, answers = Random(seed), urn_answers(ada.act(URN))
    part = wrong = earned = best = 0
    for step in range(40):
        move = random.choice(["right", "wrong", "wrong", "wrong", "solution", "hint", "leave"])
        if part == 2 or random.random() < 0.1:
            answers, part, wrong, earned = urn_answers(ada.say("another")), 0, 0, 0
        elif move == "leave":
            ada = ada.elsewhere()
            assert urn_answers(ada.act(URN)) == answers
        else:
            ada.say({"right": answers[part], "wrong": f"0.00{step + 11}1"}.get(move, move))
            wrong += move == "wrong"
            earned += (15, 45)[part] if move == "right" else 0
            if move in ("right", "solution") or wrong == 3:
                part, wrong = part + 1, 0
        best = max(best, earned)
        assert int(ada.score or 0) == best


def test_a_table_that_carries_a_slip_earns_nothing(ada):
    ada.act(SHEET)
    assert "every cell must be right" in ada.say(*TABLE[:2], "0.2, 0.6")
    assert "No points" in ada.say("0.8", "0.25, 0.75")
    assert ada.score == "0"


def test_exploring_waits_for_the_end_of_the_go(ada):
    answers = urn_answers(ada.act(URN))
    assert "would show the answers" in ada.say("explore")
    assert "This go: 6 of 6" in ada.say(*answers)
    assert "Done" in (ada.say("explore") and ada.reply["buttons"])
    assert "would show the answers" in ada.say("done", "another", "explore")


def test_talk_tells_the_rules_of_homework(ada):
    ada.act(URN)
    assert "earns its points" in ada.say("is this graded")


def test_students_have_their_own_numbers_and_picks_which_a_new_pool_keeps(tmp_path):
    quiz = "{title: T, bank: bank.yaml, questions: [urn, {pick: 1, from: [fixed, few], points: 2}]}"
    content = content_of(export(tmp_path, quiz))
    class_ = [Sitting(content, {"cmi.core.student_id": f"s{i}"}) for i in range(12)]
    assert len({chance_in(each.act(URN)) for each in class_}) > 6
    picks = [re.search(r"2\. (\w+)", each.text)[1] for each in class_]
    assert set(picks) == {"fixed", "few"}
    wider = content_of(export(tmp_path, quiz.replace("few]", "few, sheet]")))
    assert [re.search(r"2\. (\w+)", each.elsewhere(wider).text)[1] for each in class_] == picks


def test_a_new_export_keeps_marks_and_reopens_only_a_mended_part(ada, tmp_path):
    ada.say(*urn_answers(ada.act(URN)))
    ada.act(FIXED)
    ada.say("solution", "solution")
    quiz = "{title: New, bank: bank.yaml, questions: [fixed, {id: urn, points: 2}]}"
    later = ada.elsewhere(content_of(export(tmp_path, quiz, BANK.replace("1/4}", "1/5}", 1))))
    assert "2 of 4 points, which is 50%. Your earlier 60% stands" in later.text
    later.act("open 0")
    assert "This go: 1 of 2" in later.say("1/5", "1/8")
    assert later.score == "75"


@pytest.mark.parametrize(
    "harm",
    [lambda s: s[:-9], lambda s: s.replace(".1.", ".2.", 1), lambda s: '{"é": 1}', lambda s: ""],
)
def test_a_lost_state_keeps_the_score_and_brings_other_numbers(ada, harm):
    before = urn_answers(ada.act(URN))
    ada.say(*before)
    ada.lms[STATE] = harm(ada.lms[STATE])
    later = ada.elsewhere()
    assert "could not read your saved work" in later.text
    assert urn_answers(later.act(URN)) != before
    later.act(FIXED)
    later.say("1/4")
    assert later.score == "60"


def test_another_students_state_is_not_taken(ada, content):
    ada.say(*urn_answers(ada.act(URN)))
    bo = Sitting(content, {"cmi.core.student_id": "bo", STATE: ada.lms[STATE]})
    assert "You have 0 of 10" in bo.text
    assert bo.score is None


@pytest.mark.parametrize(
    "mode", [{"cmi.core.lesson_mode": "review"}, {"cmi.core.credit": "no-credit"}]
)
def test_without_credit_nothing_is_written_or_given_away(ada, content, mode):
    own = urn_answers(ada.act(URN))
    looking = Sitting(content, ada.lms | mode)
    assert "not being recorded" in looking.text
    assert (other := urn_answers(looking.act(URN))) != own
    assert "Right" in looking.say(*other)
    assert "Two heads" not in looking.act(FIXED)
    assert looking.lms == ada.lms | mode


def test_without_an_lms_it_says_so_and_still_tutors(content):
    app = start_app(content)
    assert "not being recorded" in app.reply(PageRequest(act="start", storage="refused"))["html"]
    app.reply(PageRequest(act=FIXED))
    reply = app.reply(PageRequest(line="1/4"))
    assert "Right" in reply["html"]
    assert not reply["entries"]


@pytest.mark.parametrize(("act", "status"), [("stop", "incomplete"), ("hand-in", "completed")])
def test_nothing_is_shown_once_the_sitting_is_closed(ada, act, status):
    ada.act(FIXED)
    assert "Hand in" in ada.say("1/4", "quit")
    ada.act(act)
    assert (ada.lms[STATUS], ada.lms[SCORE]) == (status, "10")
    assert "has ended" in ada.act(FIXED)
    assert "has ended" in ada.say("solution")


def test_the_page_starts_with_the_rules_and_nobodys_numbers(package):
    page = ZipFile(package).read("index.html").decode()
    assert "self-reported" in page
    assert "in 100" not in page


def test_the_manifest_names_its_page_and_keeps_a_title_as_text(tmp_path):
    title = "R&D <b> {x} " + "é" * 300
    package = ZipFile(export(tmp_path, QUIZ.replace("Week 3", f'"{title}"')))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    resource, item = manifest.find(".//{*}resource"), manifest.find(".//{*}item")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.findtext("{*}title") == title[:200]
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") in package.namelist()


def test_a_topic_exports_but_never_over_a_changed_file(tmp_path):
    out = tmp_path / "h.zip"
    command = ["export", "scorm", "--bank", write(tmp_path, BANK), "--topic", "urns", "--out", out]
    assert "self-reported" in tutor(*command).output
    assert "You have 0 of 8 points" in Sitting(content_of(out)).text
    out.write_bytes(b"mine" + out.read_bytes())
    assert "left as it is" in tutor(*command).output


def test_a_quiz_too_big_for_the_state_is_refused(tmp_path):
    many = "".join(f"- {{id: q{i}, parts: [{{ask: Half?, answer: 1/2}}]}}\n" for i in range(200))
    bank = write(tmp_path, "questions:\n" + many.replace("Half?", "Half"))
    result = tutor("export", "scorm", bank, "--out", tmp_path / "h.zip")
    assert "SCORM 1.2 keeps 4,096; split the quiz" in result.output
    assert not (tmp_path / "h.zip").exists()
