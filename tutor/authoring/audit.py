"""What `check` looks for in a question that can be asked, but may not be sound."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from tutor.authoring.variants import Surveyed, passing, surveyed, unavoidable
from tutor.bank.problems import Problem, Unsound
from tutor.bank.prompt import choice_value
from tutor.bank.question import ChoicePart, Key, NumberPart, Part, Question, TablePart
from tutor.bank.template import Template
from tutor.bank.value_checks import check_values
from tutor.errors import TutorError, suggestion
from tutor.notation.display import decimal, rounded
from tutor.teaching.explaining.solutions import answer_text, typed_key
from tutor.teaching.marking import bands
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.bands import is_correct
from tutor.teaching.marking.foreseen import foreseen
from tutor.teaching.mistakes.catalogue import CATALOGUE, FAIR_IF_RARE, summary
from tutor.teaching.mistakes.record import Mistake

RARE = Fraction(1, 10)
_SCALES = ("odds-for-probability", "probability-for-odds")
# With equal priors, or an even chance, these are not mistakes at all.
_NEED_A_DIFFERENCE = (
    "base-rate-neglect",
    "factor-for-odds",
    "odds-for-factor",
    "inverted-ratio",
    "complement",
)


def audit(template: Template, variants: Sequence[Surveyed] | None = None) -> list[Problem]:
    try:
        question = template.as_written
    except Unsound:
        return []  # loading has said why
    return [
        *_keys(question),
        *_too_narrow(question),
        *_expectations(question),
        *_passing_mistakes(template, question),
        *check_values(template, question),
        *_doubtful_choices(question),
        *_broken_variants(surveyed(template) if variants is None else variants),
    ]


def _keys(question: Question) -> Iterator[Problem]:
    for i, part in enumerate(question.parts):
        if (result := mark(question, part, typed_key(part))).verdict != "correct":
            message = (
                f"the key as shown, {typed_key(part)[:40]}, would be marked {result.verdict}; "
                "widen the tolerance, or ask for a less extreme number"
            )
            yield Problem(("parts", i), message)


def _expectations(question: Question) -> Iterator[Problem]:
    for i, part in enumerate(question.parts):
        if not (typed := (expected := part.expected)):
            continue
        if isinstance(part, TablePart) and ";" not in expected:  # the posterior column
            typed = f"{typed_key(part).rpartition(';')[0]}; {expected}"
        if (result := mark(question, part, typed)).verdict == "correct":
            continue
        aim, own = _aimed_at(question, part), choice_value(expected)
        if aim is not None and own is not None and is_correct(own, Key(aim, "number")):
            continue
        if result.verdict == "unreadable" and aim is None:
            message = f"`expect` cannot be read. {result.refusal} Write it as a student would"
        else:
            because = f" (that is {summary(result.mistakes[0])})" if result.mistakes else ""
            actual = answer_text(part)
            if isinstance(part, TablePart):
                actual = actual.rpartition("; ")[2]
            message = (
                f"`expect` is {expected}{because}, but the model gives {actual}; "
                "mend the model, the query or `expect`"
            )
        yield Problem(("parts", i, "expect"), message)


def _passing_mistakes(template: Template, question: Question) -> Iterator[Problem]:
    for i, part in enumerate(question.parts):
        allowed, own = part.allowed, part.mistakes if isinstance(part, NumberPart) else ()
        known = [*CATALOGUE, *(mistake.id for mistake in own)]
        for id in allowed:
            if id not in known:
                yield Problem(
                    ("parts", i, "allow"), f"there is no mistake '{id}'; {suggestion(id, known)}"
                )
        for mistake, digits in _passing(template, i).items():
            if mistake.id not in allowed:
                value, key = decimal(mistake.value), decimal(part.keys[0].value)
                how = f"it rounds to the same as the key, {answer_text(part)}"
                if digits == 2:
                    short = decimal(rounded(mistake.value, 2))
                    how = (
                        f"it gives {value} against the key's {key}, but only if rounded to {short}"
                    )
                message = (
                    f"the mistake `{mistake.id}` ({summary(mistake.id)}) would be marked correct "
                    f"here{', as' if digits == 3 else ':'} {how}; change the numbers, or accept it "
                    f"with `allow: {mistake.id}`"
                )
                yield Problem(("parts", i, "answer"), message, True)


def _passing(template: Template, index: int) -> dict[Mistake, int]:
    """In the question as written, each with the most digits at which it passes."""
    question = template.as_written
    if not isinstance(part := question.parts[index], NumberPart):
        return {}
    found: dict[str, tuple[Mistake, int]] = {}
    for digits in (3, 2):
        for mistake in passing(foreseen(question, part), digits):
            # For a rare event the odds and the probability agree, and that is worth a question.
            is_rare = mistake.id in FAIR_IF_RARE or (
                mistake.id in _SCALES and part.key.value < RARE
            )
            is_level = mistake.id in _NEED_A_DIFFERENCE and mistake.value == part.key.value
            is_no_mistake = is_level and (index, mistake.id) in unavoidable(template)
            is_rounding = bands.is_exact_or_rounded(rounded(mistake.value, digits), part.key)
            if is_rounding and not is_rare and not is_no_mistake:
                found.setdefault(mistake.id, (mistake, digits))
    return dict(found.values())


def _too_narrow(question: Question) -> Iterator[Problem]:
    """Students are told that three digits are enough, so those always pass."""
    for i, part in enumerate(question.parts):
        for key in (key for key in part.keys if key.tolerance is None):
            if key.limit and abs((short := rounded(key.value, 3)) - key.value) > 5 * key.limit:
                message = (
                    f"{decimal(short)} would be marked correct for {bands.displayed(key)}, though "
                    "it is over half a standard deviation away; set a `tolerance`, and ask for "
                    "the digits that it needs"
                )
                yield Problem(("parts", i, "answer"), message, True)
                break


def _doubtful_choices(question: Question) -> Iterator[Problem]:
    for i, part in enumerate(question.parts):
        if not isinstance(part, ChoicePart):
            continue
        texts, place = part.prompt.choices, ("parts", i, "choices")
        values = sorted(x for text in texts if (x := choice_value(text)) is not None)
        if all(choice.correct for choice in part.choices):
            yield Problem(place, "every choice is right; make one wrong", True)
        if (x := _aimed_at(question, part)) is not None and len(values) > 1:
            low, high = 2 * values[0] - values[1], 2 * values[-1] - values[-2]
            if not low <= x <= high:
                message = f"no choice is near the answer, {decimal(x)}; add one, or mend the model"
                yield Problem(place, message, True)
        for before, text in pairwise(texts):
            if before in ("Yes", "No") and text[0].islower() and " " in text:
                message = (
                    f"a comma may have split '{before}, {text}' in two; if so, put it in quotes"
                )
                yield Problem(place, message, True)


def _aimed_at(question: Question, part: Part) -> Fraction | None:
    """The number that numeric choices are measured against."""
    if isinstance(part, ChoicePart) and part.answer is not None:
        with suppress(TutorError):
            return question.scope.number(part.answer)
    return None


def _broken_variants(variants: Sequence[Surveyed]) -> Iterator[Problem]:
    """One report for each place. Draws pass over numbers with no key, so those only warn."""
    reported = set()
    for drawn, _, built in variants:
        if isinstance(built, TutorError):  # which is no fault if `require` bars it
            problems = built.problems if isinstance(built, Unsound) else []
        else:
            problems = list(_keys(built))
        when = ", ".join(f"{name} = {text}" for name, text in drawn.items())
        for problem in problems:
            if problem.place not in reported:
                reported.add(problem.place)
                fault = problem.message.partition("; ")[0]
                mend = "draws skip these, so you may" if problem.unanswerable else "change them, or"
                message = f"when {when}: {fault}; {mend} rule them out with `require`"
                yield Problem(problem.place, message, problem.unanswerable)
