"""What Moodle and Canvas are given, beyond the ranges."""

import json
import re
from xml.etree import ElementTree

import moodle_xml_parser.parser
import pytest
import qti2latex
from lms import Shown, export, quiz_xml, read_canvas, read_moodle
from support import SAMPLE, write

HOSTILE = r"<script>a</script> &amp; &#125; ]]> {1:SA:=x} {#1} ~ # \} %50% $$ é \x1b end\ ".strip()
TABLES = """
questions:
  - id: coins
    story: A coin is fair, or lands heads 90% of the time.
    model:
      prior: [fair, bent]
      likelihood: {heads: {fair: 0.5, bent: 0.9}, tails: rest}
    data: {counts: {heads: 1, tails: 2}, run: [heads, tails, tails]}
    parts:
      - {ask: Three tosses give one head., table: counts, points: 2}
      - {ask: The head came first., table: run}
      - {ask: How likely is heads next?, answer: P(heads | counts), points: 0.5}
"""
QUOTING = """
questions:
  - id: quoting
    story: A test flags 90% of the sick and 10% of the well. One in four is sick.
    model:
      prior: {sick: 1/4, well: rest}
      likelihood: {flag: {sick: 0.9, well: 0.1}}
    parts:
      - {ask: How likely is a flag if sick?, answer: P(flag | sick)}
      - {ask: How likely is sickness after a flag?, answer: P(sick | flag)}
      - ask: Why is that 75% below 90%?
        choices: [0.75 allows for the prior, It is a slip]
        answer: 0.75 allows for the prior
"""


def hostile_bank(folder):
    words = HOSTILE.replace("\\x1b", "\x1b").replace("{", "{{").replace("}", "}}")
    quoted = words.replace("\\", "\\\\").replace("\x1b", "\\e")
    choice = (
        f'{{ask: "{quoted}", choices: [{{text: "={quoted}", feedback: "{quoted}"}},'
        " {text: fine, correct: true}]}"
    )
    number = (
        f'{{ask: "{quoted}", answer: 2, explanation: "{quoted}",'
        f' mistakes: [{{id: slip, answer: 3, feedback: "{quoted}"}}]}}'
    )
    return write(
        folder,
        f"""
        questions:
          - {{id: both, story: "{quoted}", parts: [{choice}, {number}]}}
          - {{id: choice, parts: [{choice}]}}
          - {{id: number, parts: [{number}]}}
        """,
    )


def is_intact(page):
    shown = Shown(page)
    return HOSTILE in shown.text and "script" not in shown.tags


def test_moodle_has_a_category_of_distinct_variants_for_each_question(tmp_path):
    out, said = export(tmp_path, "moodle", "--bank", SAMPLE, "--variants", 4)
    questions = read_moodle(out)
    path = r"\$course\$/top/Sample bank \[\w{8}\]/1 screening"
    screening = [q for q in questions if re.fullmatch(path, q.category)]
    assert len({q.text for q in screening}) == len(screening) == 4
    assert {q.kind for q in screening} == {"cloze"}
    assert len({q.category for q in questions}) == 6
    assert "no values that vary:\n  three-coins, marfan" in said


def test_moodle_names_a_mistake_and_gives_the_working(tmp_path):
    out, _ = export(tmp_path, "moodle", "--bank", SAMPLE, "--topic", "bayes-theorem")
    (suppliers,) = read_moodle(out)
    (box,) = suppliers.boxes
    assert suppliers.kind == "numerical" and "not as fractions or percentages" in suppliers.text
    assert box.answers[0][0].startswith("0.4262")
    credit, feedback = box.match("0.57")
    assert credit == 0 and "opposite event" in feedback
    assert box.match("0.445")[0] == 50
    assert box.match("0.9") == (0, "Not quite.")
    assert "<table" in suppliers.solution and "26/61" in suppliers.solution


def test_a_moodle_table_settles_the_coefficient_and_keeps_the_points_in_proportion(tmp_path):
    (question,) = read_moodle(export(tmp_path, "moodle", "--bank", write(tmp_path, TABLES))[0])
    counts, run = question.text.split("Part 2.")
    assert "include the number of orders" in counts and "no binomial coefficient" in run
    assert question.boxes[1].passes("0.375") and question.boxes[10].passes("0.125")
    credit, feedback = question.boxes[1].match("0.125")
    assert credit == 0 and "order" in feedback
    assert [box.weight for box in question.boxes] == [4] * 9 + [2] * 9 + [9]
    assert "out of 63 (36 for part 1, 18 for part 2, 9 for part 3)" in question.text
    assert "scaled to 3.5 points" in question.text


def test_whole_points_are_the_marks_that_moodle_shows(tmp_path):
    parts = "[{ask: A, answer: 2, points: 1500}, {ask: B, answer: 3, points: 2}]"
    bank = write(tmp_path, f"questions: [{{id: q, parts: {parts}}}]")
    (question,) = read_moodle(export(tmp_path, "moodle", bank)[0])
    assert [box.weight for box in question.boxes] == [1500, 2] and "scaled" not in question.text


def test_the_solution_names_a_choice_as_it_is_shown(tmp_path):
    bank = write(
        tmp_path, QUOTING.replace("answer: 0.75 allows for the prior", "answer: It is a slip")
    )
    (question,) = read_moodle(export(tmp_path, "moodle", bank)[0])
    item = read_canvas(export(tmp_path, "canvas", bank)[0])[2].items[0]
    assert question.boxes[2].answers[1][0] == item.choices[1][0] == "(b) It is a slip"
    assert all("Answer: (b) It is a slip" in shown.solution for shown in (question, item))


def test_moodle_gives_a_hint_only_for_the_part_that_is_wrong(tmp_path):
    parts = [
        {"ask": "A?", "answer": "3/7", "hints": ["First.", "More."]},
        {"ask": "B?", "answer": "6/7", "hints": ["Double {3/7:/}."]},
        {"ask": "C?", "choices": ["Up", "Down"], "answer": "Up", "hints": ["Third."]},
    ]
    entries = [{"id": "several", "parts": parts}, {"id": "one", "parts": parts[:1]}]
    out, said = export(tmp_path, "moodle", write(tmp_path, json.dumps({"questions": entries})))
    several, one = read_moodle(out)
    first, second, choice = several.boxes
    assert first.match("0.429") == (100, "Right.")
    assert first.match("-5") == (0, "Not quite. Hint: First.")
    assert second.match("0.2") == (0, "Not quite. Hint: Double [the answer to part 1].")
    assert [answer[3] for answer in choice.answers] == ["Right.", "Not quite. Hint: Third."]
    assert len(several.hints) == 2 and not re.search("First|More|Double|Third", str(several.hints))
    assert one.hints == ["<p>First.</p>", "<p>More.</p>"]
    assert "only the first hint:\n  several part 1\n" in said


def test_no_text_turns_into_a_moodle_emoticon(tmp_path):
    faces = ":-) :) :-D ;-) :-/ V-. :-P :-p B-) ^-) 8-) :o) :-( :( 8-. :-I :-X 8-o P-| 8-[ (grr)"
    faces = [
        *faces.split(),
        "xx-P",
        "|-.",
        "}-]",
        "(h)",
        "(heart)",
        "(y)",
        "(n)",
        "(martin)",
        "( )",
    ]
    words = f"P{' P'.join(faces)} >-) :)-) end"
    text = words.replace("}", "}}")
    wrong = [{"text": f"{n} {text}", "feedback": text} for n in range(8)]
    choice = {"ask": text, "choices": [*wrong, {"text": "ok", "correct": True}], "hints": [text]}
    slip = {"id": "slip", "answer": "3", "feedback": text}
    number = {"ask": text, "answer": "2", "explanation": text, "mistakes": [slip], "hints": [text]}
    entries = [
        {"id": f"q{n}", "story": text, "source": words, "parts": parts}
        for n, parts in enumerate([[choice], [number], [choice, number]])
    ]
    out, _ = export(tmp_path, "moodle", write(tmp_path, json.dumps({"questions": entries})))
    for question in read_moodle(out):
        answers = [answer[n] for box in question.boxes for answer in box.answers for n in (0, 3)]
        for page in (question.text, question.solution, *question.hints, *answers):
            assert not [face for face in faces if face in page]
        assert words in Shown(question.text).text and words in Shown(" ".join(answers)).text


def test_canvas_feedback_has_a_wrapper_that_canvas_does_not_strip(tmp_path):
    choices = "[{text: Up, feedback: 0.2 < 0.5}, {text: Down, correct: true}]"
    bank = write(tmp_path, f"questions: [{{id: q, parts: [{{ask: A, choices: {choices}}}]}}]")
    (item,) = read_canvas(export(tmp_path, "canvas", bank)[0])[0].items
    wrapper = ElementTree.fromstring(item.choices[0][2])
    assert wrapper.attrib and wrapper.text == "Not quite. 0.2 < 0.5"


def test_bank_text_stays_text_in_moodle(tmp_path):
    both, choice, number = read_moodle(
        export(tmp_path, "moodle", "--bank", hostile_bank(tmp_path))[0]
    )
    assert len(both.boxes) == 2 and "{" not in both.text
    for question, box in ((both, both.boxes[0]), (choice, choice.boxes[0])):
        (words, _, credit, feedback), right = box.answers
        assert is_intact(question.text) and is_intact(words) and is_intact(feedback)
        assert (credit, right[2]) == (0, 100)
    for question in (both, number):
        assert is_intact(question.boxes[-1].match(3)[1]) and is_intact(question.solution)


def test_bank_text_stays_text_in_canvas(tmp_path):
    groups = read_canvas(export(tmp_path, "canvas", "--bank", hostile_bank(tmp_path))[0])
    choice, number = (group.items[0] for group in groups[:2])
    words, _, feedback = choice.choices[0]
    assert all(map(is_intact, [choice.text, words, feedback, number.text, number.solution]))


def test_bank_text_stays_text_on_paper(tmp_path):
    out, _ = export(tmp_path, "worksheet", "--bank", hostile_bank(tmp_path))
    assert is_intact(out.read_text("utf-8"))
    assert is_intact((tmp_path / "out-key.html").read_text("utf-8"))


def test_a_canvas_part_carries_the_story_and_the_parts_before_it(tmp_path):
    groups = read_canvas(export(tmp_path, "canvas", "--bank", SAMPLE, "--variants", 3)[0])
    assert [len(group.items) for group in groups[:6]] == [3, 3, 3, 3, 3, 1]
    text = Shown(groups[3].items[0].text).text
    assert re.search("may differ.*A disease.*The test is positive.*And the probability", text)
    assert "Which way" not in text


def test_marfans_small_odds_survive_canvas(tmp_path):
    bank = write(tmp_path, "questions: [{id: marfan, parts: [{ask: Odds, answer: '1:14999'}]}]")
    ((_, _, (item,)),) = read_canvas(export(tmp_path, "canvas", "--bank", bank)[0])
    assert "multiply your answer by 100,000" in item.text
    assert [tuple(map(str, span)) for span in item.ranges] == [("6.467", "6.8672"), ("7", "7")]


def test_canvas_asks_a_tables_posteriors_and_says_so(tmp_path):
    out, said = export(tmp_path, "canvas", "--bank", write(tmp_path, TABLES))
    groups = read_canvas(out)
    assert [group.points for group in groups] == [1, 1, 0.5, 0.5, 0.5]
    assert 'only the posterior for "bent"' in groups[1].items[0].text
    assert "only the posterior column:\n  coins part 1, coins part 2" in said


@pytest.mark.parametrize("target", ["moodle", "canvas", "worksheet"])
def test_a_later_part_does_not_quote_an_earlier_answer(tmp_path, target):
    out, _ = export(tmp_path, target, "--bank", write(tmp_path, QUOTING))
    if target == "moodle":
        (question,) = read_moodle(out)
        page = question.text + question.boxes[2].answers[0][0]
    elif target == "canvas":
        item = read_canvas(out)[2].items[0]
        page = item.text + item.choices[0][0]
    else:
        page = out.read_text("utf-8")
    text = Shown(page).text
    assert "Why is that [the answer to part 2] below 90%?" in text and "75" not in text


def test_a_round_number_that_happens_to_equal_an_answer_is_left_alone(tmp_path):
    parts = "[{ask: Half of 1, answer: 1/2}, {ask: A third of 0.5, answer: 1/6}]"
    bank = write(tmp_path, f"questions: [{{id: q, parts: {parts}}}]")
    assert "A third of 0.5" in read_moodle(export(tmp_path, "moodle", bank)[0])[0].text


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_what_an_lms_cannot_hold_is_listed(tmp_path, target):
    bank = write(
        tmp_path,
        """
        questions:
          - {id: huge, parts: [{ask: How many, answer: 10^20 + 1, as: count}]}
          - {id: fine, parts: [{ask: How many, answer: 3, as: count}]}
        """,
    )
    _, said = export(tmp_path, target, "--bank", bank)
    assert f"1 {target.title()} question." in said
    assert "more digits than the LMS keeps:\n  huge variant 1" in said


def test_a_third_party_reads_the_moodle_file(tmp_path):
    out, _ = export(tmp_path, "moodle", "--bank", SAMPLE, "--variants", 1)
    screening, coins, _ = moodle_xml_parser.parser.parse_file(str(out))["cloze"]
    assert [gap.sub_type for gap in screening.gaps] == ["NUMERICAL"] * 4 + ["MCV"]
    key = coins.gaps[0].options[0]
    centre = float(key.answer.split(":")[0])
    assert key.score == 100 and abs(centre - 625 / 934) < 1e-6
    bands = [option.answer.split(":") for option in coins.gaps[0].options if option.score == 100]
    widest = max(float(tolerance) for _, tolerance in bands)
    assert widest == pytest.approx(0.03 * (1 - centre), rel=0.001)
    assert [option.answer for option in coins.gaps[2].options if option.score] == ["(e) 0.5"]


def test_a_third_party_reads_the_canvas_package(tmp_path):
    out, _ = export(tmp_path, "canvas", "--bank", SAMPLE, "--variants", 2)
    root = qti2latex.child_anyns(qti2latex.child_anyns(quiz_xml(out), "assessment"), "section")
    groups = [qti2latex.get_group(section) for section in root]
    assert [(pick, points, len(items)) for pick, points, items in groups[:5]] == [(1, 1, 2)] * 5
    number, choice = groups[0][2][0], groups[4][2][0]
    assert qti2latex.get_qti_metadata(number)["question_type"] == "numerical_question"
    assert "prior odds" in qti2latex.get_item_stem(number)
    choices = dict(qti2latex.get_choices(choice))
    assert list(choices.values()) == ["(a) Towards the disease", "(b) Away from it"]
