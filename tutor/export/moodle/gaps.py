"""One Moodle answer box: its answers, of which the first that matches wins, and its cloze code."""

import re
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.prompt import Kind, Prompt
from tutor.bank.question import ChoicePart, Part, Question
from tutor.export.instructions import digits_for
from tutor.export.markup import line, text, with_formulas, without_images
from tutor.export.ranges import Scale, Unfit, note_too_near, ranges, written
from tutor.export.selection import Notes, part_name
from tutor.export.verdicts import WRONG, verdicts
from tutor.messages import lettered
from tutor.notation.display import last_place, percent
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.remarks import remark

# The whole percentages among those that Moodle's importer allows.
CREDITS = (100, 90, 80, 75, 70, 60, 50, 40, 30, 25, 20, 10, 5, 0)
_GAP_TYPES = {"choice": "MCV", "selection": "MULTIRESPONSE"}
MOST_TO_SELECT = 10  # each has an equal share, and Moodle has no percentage for an eleventh
# What starts or ends a gap, or would wake Moodle's TeX filter.
_SYNTAX = {ord(char): f"&#{ord(char)};" for char in "{}~\\$"}
_SYNTAX_OF_GAPS = {ord(char): f"&#{ord(char)};" for char in "{}~"}
_MATHJAX = re.compile(r'(<span class="maths">[^<]*</span>)')
_BY_SHARES = (
    "Parts in which Moodle gives a share for each right choice picked, unless a wrong one is too"
)
# All that Moodle's emoticon filter replaces by default. It looks at the HTML, not at the text.
_EMOTICON = re.compile(
    r"\((?:y|n|h|heart|grr|martin| )\)|:o?\)|:\(|:-[)(/DPpIX]|[;B^8]-\)|[V8|]-\.|8-[o\[]|P-\||xx-P"
)


class GapAnswer(NamedTuple):
    text: str  # a number, or a choice as HTML
    credit: int  # in percent
    feedback: str = ""  # HTML
    tolerance: str = ""


class Gap(NamedTuple):
    answers: list[GapAnswer]
    scale: Scale = Scale()
    digits: int = 3


def plain(html: str) -> str:
    """The same HTML, with nothing in it that Moodle would act on but its formulas."""
    pieces = _MATHJAX.split(with_formulas(html, _for_mathjax))
    html = "".join(piece if i % 2 else piece.translate(_SYNTAX) for i, piece in enumerate(pieces))
    found = 1
    while found:  # an entity's own semicolon can begin a wink
        html, found = _EMOTICON.subn(lambda face: f"{face[0][:-1]}&#{ord(face[0][-1])};", html)
    return html


def _for_mathjax(latex: str, is_display: bool) -> str:
    """The filter looks for the delimiters in the HTML, and MathJax then reads the text."""
    latex = re.sub(r"(?<=[{\d]):|\$", lambda sign: f"&#{ord(sign[0])};", text(latex))
    delimited = rf"\[{latex}\]" if is_display else rf"\({latex}\)"
    return f'<span class="maths">{delimited}</span>'


def cloze(gap: Gap, weight: int, kind: Kind) -> str:
    is_choice = kind in _GAP_TYPES
    alternatives = (
        ("=" if credit == 100 else f"%{credit}%")
        + (_quoted(plain(f"{lettered(n)} ") + shown) if is_choice else f"{shown}:{tolerance}")
        + (feedback and f"#{_quoted(feedback)}")
        for n, (shown, credit, feedback, tolerance) in enumerate(gap.answers)
    )
    return f"{{{weight}:{_GAP_TYPES.get(kind, 'NUMERICAL')}:{'~'.join(alternatives)}}}"


def _quoted(html: str) -> str:
    """Moodle decodes the entities in a gap once, and then shows the result as HTML."""
    html = without_images(html).translate(_SYNTAX_OF_GAPS)
    return html.replace("&", "&amp;").replace("#", "\\#")


def with_hint(gap: Gap, hint: str, is_choice: bool) -> Gap:
    """The hint, as HTML, follows the feedback on every wrong answer."""
    # A gap's `*` has no tolerance for Moodle to store, so a range stands for any other number.
    others = [] if is_choice else [GapAnswer("0", 0, WRONG, str(10**18))]
    answers = [
        answer if answer.credit else answer._replace(feedback=f"{answer.feedback} Hint: {hint}")
        for answer in (*gap.answers, *others)
    ]
    return gap._replace(answers=answers)


def usable_credit(share: Fraction, notes: Notes) -> int:
    credit = next(credit for credit in CREDITS if credit <= 100 * share)
    if credit != 100 * share:
        notes.add(f"A close answer earns {credit}%, since Moodle has no {percent(share)}")
    return credit


def gaps_for(question: Question, index: int, prompt: Prompt, close: int, notes: Notes) -> list[Gap]:
    """`close` is the percentage that a close answer earns."""
    part, where = question.parts[index], part_name(question, index)
    if isinstance(part, ChoicePart) and prompt.kind == "selection":
        notes.add(_BY_SHARES, where)
        return [_selection(part, prompt)]
    if isinstance(part, ChoicePart):
        return [_choice(question, part, prompt)]
    return [_number(question, part, blank, close, where, notes) for blank in range(len(part.keys))]


def _choice(question: Question, part: ChoicePart, prompt: Prompt) -> Gap:
    return Gap(
        [
            GapAnswer(
                plain(line(words)),
                100 * choice.correct,
                plain(line(remark(question, part, mark(question, part, lettered(i))).text)),
            )
            for i, (words, choice) in enumerate(zip(prompt.choices, part.choices, strict=True))
        ]
    )


def _selection(part: ChoicePart, prompt: Prompt) -> Gap:
    """A wrong choice cancels all the right ones. Their feedback is in the solution."""
    if len(part.right) > MOST_TO_SELECT:
        raise Unfit(f"Moodle takes at most {MOST_TO_SELECT} right choices")
    pairs = zip(prompt.choices, part.choices, strict=True)
    return Gap([GapAnswer(plain(line(words)), 100 if c.correct else -100) for words, c in pairs])


def _number(
    question: Question, part: Part, blank: int, close: int, where: str, notes: Notes
) -> Gap:
    found = verdicts(question, part, blank)
    digits = digits_for(ranges(found.key, [], found.place))
    note_too_near(found.too_near, where, notes)
    credits, half = {"correct": 100, "close": close}, Fraction(10) ** found.scale.power / 2
    answers = [
        GapAnswer(
            _decimal((low + high) * half),
            credits.get(verdict, 0),
            plain(line(message)),
            _decimal((high - low) * half),
        )
        for low, high, verdict, message in found.rules
    ]
    return Gap(answers, found.scale, digits)


def _decimal(x: Fraction) -> str:
    place = min(last_place(x) or 0, 0)
    return written(x.numerator * 10**-place // x.denominator, place)
