"""Typed answers, marked against the exported ranges, get the verdict that the tutor gives."""

import html
import re
from fractions import Fraction
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms import export, read_canvas, read_moodle
from support import SAMPLE, examples, write

from tutor.authoring.variants import for_a_class
from tutor.bank.files import BUILT_IN
from tutor.bank.load import load_bank
from tutor.bank.question import ChoicePart, Key, TablePart
from tutor.export.as_numbers import with_numeric_answers
from tutor.export.ranges import TOO_NEAR, ranges
from tutor.export.selection import Notes
from tutor.notation.display import last_place, magnitude, rounded
from tutor.notation.typed import Reading, read_number
from tutor.teaching.marking import bands
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.foreseen import foreseen, mistakes
from tutor.teaching.marking.numbers import judge
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.mistakes.record import Mistake

EXTREMES = [
    ("1/15000", "probability"),
    ("0.0104", "probability"),
    ("0.00104", "probability"),
    ("0.125", "probability"),
    ("0.987", "probability"),
    ("0.995", "probability"),
    ("0.99949", "probability"),
    ("1 - 1/30000", "probability"),
    ("1 - 1/(7 * 10^7)", "probability"),
    ("1 - 1/(3 * 10^20)", "probability"),
    ("1/(3 * 10^12)", "probability"),
    ("1/(3 * 10^400)", "probability"),
    ("0", "probability"),
    ("1", "probability"),
    ("14999", "odds"),
    ("1/199", "odds"),
    ("10^30 / 3", "odds"),
    ("10^10 / 3", "number"),
    ("-2/3", "number"),
    ("-1/70000", "number"),
    ("123456789", "count"),
]


def bank_of(folder, *parts):
    lines = "".join(f"  - {{id: q{i}, parts: [{{ask: What, {p}}}]}}\n" for i, p in enumerate(parts))
    return write(folder, f"questions:\n{lines}")


def reading_order(part):
    rows = [*part.prompt.sheet[0].rows, "total"]
    return sorted(range(len(part.keys)), key=lambda n: rows.index(part.prompt.blanks[n][1]))


def boxes(folder, target, bank, count):
    """Each exported number, with its question, part and blank; and the mistakes listed."""
    out, said = export(folder, target, "--bank", bank, "--variants", count, "--seed", 5)
    listed = dict(
        re.findall(r"^  (.+): (.+)$", said.partition(TOO_NEAR)[2].replace(",\n  ", ","), re.M)
    )
    if target == "moodle":
        exported = {q.name: iter(q.boxes) for q in read_moodle(out)}
    else:
        exported = {item.title: item for group in read_canvas(out) for item in group.items}
    for template in load_bank(bank).templates.values():
        for v, drawn in enumerate(islice(for_a_class(template, 5), count), 1):
            question = with_numeric_answers(drawn, Notes())
            for i, part in enumerate(question.parts, 1):
                where = question.id + (f" part {i}" if question.parts[1:] else "")
                blanks = range(len(part.keys) or 1)
                if target == "moodle":
                    blanks = reading_order(part) if isinstance(part, TablePart) else blanks
                    found = [next(exported[f"{question.id} variant {v}"]) for _ in blanks]
                else:
                    blanks = (
                        blanks[-len(part.prompt.sheet[-1].rows) :]
                        if isinstance(part, TablePart)
                        else blanks
                    )
                    names = [
                        f" blank {n + 1}" if part.prompt.sheet else "" for n in range(len(blanks))
                    ]
                    found = [exported[f"{where}{name} variant {v}"] for name in names]
                for blank, box in zip(blanks, found, strict=True):
                    yield question, part, blank, box, listed.get(where, "")


@pytest.fixture(scope="module", params=["sample", "reference", "extremes", "course"])
def bank(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    if request.param == "reference":
        return write(folder, examples("docs/bank-reference.md")[0])
    if request.param == "extremes":
        return bank_of(folder, *(f"answer: {x}, as: {form}" for x, form in EXTREMES))
    return SAMPLE if request.param == "sample" else BUILT_IN


@pytest.fixture(scope="module")
def two_variants(bank, tmp_path_factory):
    """The boxes for a target, which is exported once."""
    return cache(lambda target: list(boxes(tmp_path_factory.mktemp(target), target, bank, 2)))


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_keys_pass_and_only_listed_mistakes_do(two_variants, target):
    checked = 0
    for question, part, blank, box, listed in two_variants(target):
        if isinstance(part, ChoicePart):
            right = (
                [a[2] > 0 if part.prompt.kind == "selection" else a[2] == 100 for a in box.answers]
                if target == "moodle"
                else [c[1] for c in box.choices]
            )
            assert right == [choice.correct for choice in part.choices]
            continue
        key, checked = part.keys[blank], checked + 1
        x, case = key.value, (question.id, part.prompt.ask, blank)
        assert box.passes(x), case
        assert box.passes(read_number(bands.displayed(key), key.form).value), case
        for typed in (rounded(x, digits) for digits in range(1, 9)):
            assert box.passes(typed) or not bands.is_exact_or_rounded(typed, key), (case, typed)
        if key.form == "probability":
            assert [box.passes(0), box.passes(1)] == [x == 0, x == 1], case
        if x and key.tolerance is None and target == "canvas":
            assert not box.passes(x * Fraction(107, 100)) and not box.passes(x * Fraction(93, 100))
        for mistake in mistakes(question, part, blank):
            typings = [mistake.value, *(rounded(mistake.value, digits) for digits in (2, 3, 4))]
            passing = [t for t in typings if bands.matches(t, mistake.value) and box.passes(t)]
            if mistake.value != x:
                assert not passing or mistake.id in listed, (case, mistake.id, passing)
    assert checked >= 10


CREDIT = {"correct": 100, "close": 50, "wrong": 0, "unreadable": 0}


def sweep(key, known):
    """Typed values in and around every band, and around every mistake."""
    x = key.value
    reaches = {abs(x) / 100, min(abs(x), abs(1 - x)) / 100, (key.tolerance or 0) / Fraction(3)}
    around = [x + reach * Fraction(n, 2) for reach in reaches for n in range(-13, 14)]
    around += [m.value * Fraction(n, 1000) for m in known for n in (996, 1000, 1003)]
    typed = {rounded(y, digits) for y in around for digits in range(1, 5)}
    return {*typed, *(round(x, places) for places in range(5)), Fraction(0), Fraction(1)}


def assert_marked_alike(question, part, blank, box):
    key, seen = part.keys[blank], set()
    for typed in sweep(key, mistakes(question, part, blank)):
        if key.form == "probability" and not 0 <= typed <= 1:
            continue
        if part.prompt.sheet:
            reading = Reading(typed, bare=typed.denominator == 1)
            said = judge(reading, foreseen(question, part, blank))
        else:
            power = last_place(typed) if typed not in (0, 1) else 0
            text = f"{typed / Fraction(10) ** power}e{power}" if power else str(typed)
            said = mark(question, part, text)
        credit, feedback = box.match(typed)
        message = remark_on(question.names, said).text
        case = (question.id, blank, float(key.value), float(typed), message)
        assert credit == CREDIT[said.verdict], case
        if not said.mistakes and (credit or typed == rounded(typed, 2)):
            assert feedback.startswith(("Right.", "Close.", "Not quite. Hint")) or feedback in (
                "",
                "Not quite.",
            ), case
        is_known = said.matched and not said.matched[0].spoil
        if is_known and typed == rounded(typed, 2) and "Before you type" not in box.wording:
            assert html.unescape(feedback).startswith(message), case
        seen.add(said.verdict)
    return seen


def test_moodle_gives_the_tutors_verdict_in_every_band(two_variants, bank):
    seen, first = set(), {}
    firsts = (b for b in two_variants("moodle") if first.setdefault(b[0].id, b[0]) is b[0])
    for n, (question, part, blank, box, _) in enumerate(firsts):
        if part.keys and (bank != BUILT_IN or n % 4 == 0):
            seen |= assert_marked_alike(question, part, blank, box)
    assert seen >= {"correct", "close", "wrong"}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    key=st.integers(1, 9999).map(lambda n: Fraction(n, 10_000))
    | st.fractions(0, 1, max_denominator=999),
    slips=st.lists(st.integers(-90, 90).filter(bool), min_size=1, max_size=3, unique=True),
    form=st.sampled_from(["probability", "odds", "number"]),
)
def test_moodle_gives_the_tutors_verdict_whatever_mistakes_lie_near(
    tmp_path_factory, key, slips, form
):
    folder = tmp_path_factory.mktemp("near")
    values = [key + min(key, 1 - key) * n / 997 for n in slips]
    listed = ", ".join(
        f"{{id: m{i}, answer: {x}, feedback: Oops {i}.}}" for i, x in enumerate(values)
    )
    bank = bank_of(
        folder, f"answer: {key}, as: {form}" + (f", mistakes: [{listed}]" if 0 < key < 1 else "")
    )
    ((question, part, blank, box, _),) = boxes(folder, "moodle", bank, 1)
    assert "correct" in assert_marked_alike(question, part, blank, box)


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_right_work_with_rounded_steps_passes_outside_the_band(tmp_path, target):
    model = "{prior: {ill: 0.0011, well: rest}, likelihood: {pos: {ill: 0.95, well: 0.02}}}"
    part = "{ask: What, answer: P(ill | pos)}"  # 0.04971; and 0.0010 / (0.0010 + 0.0200) is 0.0476
    bank = write(tmp_path, f"questions: [{{id: q, model: {model}, parts: [{part}]}}]")
    ((*_, box, _),) = boxes(tmp_path, target, bank, 1)
    assert [box.passes(typed) for typed in ("0.0475", "0.0476", "0.0479")] == [False, True, False]


def test_a_close_answer_beside_a_mistake_is_close(tmp_path):
    slip = "mistakes: [{id: slip, answer: 0.6538, feedback: Slipped.}]"
    ((*_, box, _),) = boxes(tmp_path, "moodle", bank_of(tmp_path, f"answer: 0.68, {slip}"), 1)
    assert box.match("0.6528") == (50, "Close. Keep more digits in your working.")
    assert {box.match(t) for t in ("0.65", "0.654", "0.6538")} == {(0, "Not quite. Slipped.")}
    assert box.match("0.7")[0] == 100 and box.match("0.6")[0] == 0


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_a_mistake_inside_the_band_is_cut_out_of_it(tmp_path, target):
    slip = "mistakes: [{id: slip, answer: 0.4063, feedback: Slipped.}]"
    bank = bank_of(tmp_path, f"answer: 0.4, as: probability, {slip}")
    ((*_, box, listed),) = boxes(tmp_path, target, bank, 1)
    typed = ["0.39", "0.4", "0.405", "0.406", "0.4063", "0.408", "0.41", "0.413"]
    assert [t for t in typed if box.passes(t)] == ["0.39", "0.4", "0.405", "0.408"]
    assert not listed


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_a_mistake_that_rounds_like_the_key_is_listed(tmp_path, target):
    bank = bank_of(tmp_path, "answer: 1/14999, as: odds")
    ((*_, listed),) = boxes(tmp_path, target, bank, 1)
    assert listed == "probability-for-odds"


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_an_authors_tolerance_is_kept_and_the_wording_asks_for_enough_digits(tmp_path, target):
    bank = bank_of(tmp_path, "answer: 1/3, tolerance: {absolute: 0.00001}")
    ((*_, box, _),) = boxes(tmp_path, target, bank, 1)
    assert [box.passes(t) for t in ("0.3333", "0.33333", "0.33334")] == [False, True, True]
    wording = box.wording if target == "moodle" else box.text
    assert "at least 5 significant digits" in wording and "within 0.00001" in wording


def test_a_worksheet_states_a_tolerance(tmp_path):
    bank = bank_of(tmp_path, "answer: 1/3, tolerance: {absolute: 0.00001}")
    assert "within 0.00001" in export(tmp_path, "worksheet", bank)[0].read_text("utf-8")


@pytest.mark.parametrize("target", ["moodle", "canvas"])
@pytest.mark.parametrize(
    ("answer", "tolerance", "wrong"),
    [
        ("12345678901", "1", "12345678903"),
        ("0.123456789", "0", "0.12345679"),
        ("0", "1e-6", "3e-6"),
    ],
)
def test_a_tight_tolerance_stays_tight(tmp_path, target, answer, tolerance, wrong):
    bank = bank_of(tmp_path, f"answer: {answer}, tolerance: {{absolute: {tolerance}}}")
    ((*_, box, _),) = boxes(tmp_path, target, bank, 1)
    assert box.passes(answer) and not box.passes(wrong)


def test_moodle_credits_a_near_mistake_as_close_but_never_certainty(tmp_path):
    slip = "mistakes: [{id: slip, answer: 0.995, feedback: Slipped.}]"
    bank = bank_of(
        tmp_path, "answer: 10/15009, as: probability", f"answer: 0.9951, as: probability, {slip}"
    )
    rare, likely = (found[3] for found in boxes(tmp_path, "moodle", bank, 1))
    credit, feedback = rare.match("0.000667")
    assert credit == 50 and "the odds" in feedback
    assert likely.match(1)[0] == 0


@given(
    st.fractions(0, 1, max_denominator=10**6).filter(lambda x: 0 < x < 1),
    st.integers(-60, 60).filter(bool),
    st.integers(-60, 60),
)
def test_ranges_agree_with_the_marker_on_any_key_and_mistake(x, slip, error):
    key, reach = Key(x, "probability"), min(x, 1 - x) / 1000
    wrong = x + slip * reach
    found = ranges(key, [Mistake("slip", wrong, float(wrong))], magnitude(reach) - 4)
    for typed in (rounded(y, n) for y in (x, wrong, x + error * reach) for n in (1, 2, 3, 4)):
        caught = bands.matches(typed, wrong)
        right = bands.is_exact_or_rounded(typed, key) or (bands.in_band(typed, key) and not caught)
        if found.too_near:
            assert found.accepts(typed) >= bands.is_exact_or_rounded(typed, key)
        else:
            assert found.accepts(typed) == right
        assert found.too_near or not (caught and right)


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_a_rule_that_gives_the_key_itself_is_not_listed_but_an_authors_mistake_is(tmp_path, target):
    slip = "mistakes: [{id: slip, answer: 2/4, feedback: Slipped.}]"
    bank = bank_of(tmp_path, f"answer: 1/2, as: probability, {slip}")
    ((*_, listed),) = boxes(tmp_path, target, bank, 1)
    assert listed == "slip"


@pytest.mark.parametrize("target", ["moodle", "canvas"])
@pytest.mark.parametrize("key", ["0, as: probability", "1, as: probability", "1, as: count"])
def test_a_mistake_that_only_rounds_to_a_whole_key_is_not_listed(tmp_path, target, key):
    slip = "mistakes: [{id: low, answer: 0.2, feedback: L}, {id: high, answer: 0.8, feedback: H}]"
    ((*_, box, listed),) = boxes(tmp_path, target, bank_of(tmp_path, f"answer: {key}, {slip}"), 1)
    assert not listed and not box.passes(Fraction(1, 5)) and not box.passes(Fraction(4, 5))
