"""One number from what a student typed."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from tutor.errors import TutorError
from tutor.notation.arithmetic import Context, number
from tutor.notation.chatter import QUERY, without_chatter, without_times
from tutor.notation.display import decimal, last_place, magnitude, stated
from tutor.notation.grammar import parse, read_decimal
from tutor.notation.hesitation import without_hesitation
from tutor.notation.juxtaposing import (
    CONSTANT_WORDS,
    FUNCTION_WORDS,
    UnknownWord,
    uses_functions,
    with_signs,
)
from tutor.notation.numerals import (
    AmbiguousNumber,
    as_seen,
    in_digits,
    plain_signs,
    without_currency,
)
from tutor.notation.syntax import (
    Apply,
    Node,
    NotationError,
    is_literal,
    operator,
    unbracketed,
    walk,
)
from tutor.patterns import lazy_pattern

MAX_TYPED = 300  # characters of one value, or one line of working
MAX_LINE = 3000  # of all that is sent at once
Form = Literal["probability", "odds", "number", "count"]

EXAMPLES: dict[Form, str] = {
    "probability": "a probability, such as 0.35, 35% or 7/20",
    "odds": "odds, such as 2:7, 2/7 or 0.29",
    "number": "a number, such as 2.5 or 5/2",
    "count": "a whole number",
}
MISSING_BRACKETS = "Brackets are missing: put them round everything that goes below the line."


class Unreadable(TutorError):
    """No single number of the form asked for. The message says what to type."""


class NoProbability(Unreadable):
    """A number that was read, but lies outside 0 to 1."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.reading = reading


class Reading(NamedTuple):
    value: Fraction
    echo: str = ""  # how it was read, unless it was a plain decimal
    bare: bool = False  # a whole number with no decimal places: `1`, not `1.0`
    bracketed: Fraction | None = None  # of `a/b+c`, what `a/(b+c)` comes to
    zeros: int = 0  # at the end of a plain decimal, which its value does not keep
    is_sum: bool = False  # typed as arithmetic, and so not a stab at a number


_PLAIN = lazy_pattern(r"[0-9]{0,30}\.[0-9]{1,30}|[0-9]{1,30}")
_LONG_FRACTION = lazy_pattern(r"[0-9]{1,1000}/[1-9][0-9]{99,999}")
_STATED = lazy_pattern(r"(?:\d[\d,]*(?:\.\d+)?|(?<![\w.])\.\d+)(?:%|(?:/| in )\d[\d,]*)?")
_EVEN = lazy_pattern(r"(?:fifty|50) ?[-/ ] ?(?:fifty|50)|evens?(?: money)?")
_RESTATED = lazy_pattern(r"(.*[\d%])( ?)\((?:about |approx\.? |or |[≈~=] ?)?([\d./: ]+%?)\)")
_GRAMMAR_WORDS = lazy_pattern(r"(?<=[\d.])e(?=[-+]?\d)| in | to |C\(")
_FUNCTIONS = lazy_pattern(rf"(?<![a-z])(?:{'|'.join(FUNCTION_WORDS + CONSTANT_WORDS)}|π)(?![a-z])")
_BOUND = lazy_pattern(
    r"[<>≤≥≠±]|\+/?-|\b(?:less|more|fewer|greater|smaller|bigger|larger|higher|lower|under|above"
    r"|below|least|most|between|up to|not|nearly|almost)\b|^over\b"
)


def read_number(text: str, form: Form) -> Reading:
    text = as_seen(text).strip()
    if _PLAIN.fullmatch(text):
        reading = Reading(read_decimal(text), "", "." not in text, None, _final_zeros(text))
    elif _LONG_FRACTION.fullmatch(text):  # an exact key, as `solve` prints it
        reading = Reading(x := Fraction(text), stated(x))
    else:
        try:
            reading = _read_hesitant(text, form)
        except (NotationError, AmbiguousNumber) as error:
            raise Unreadable(f"I can't read that: {error}.") from None
    x = reading.value
    if form == "probability" and not 0 <= x.numerator <= x.denominator:
        raise NoProbability(_not_a_probability(text, reading), reading)
    if form == "odds" and x < 0:
        raise Unreadable(f"Odds are never negative. Type {EXAMPLES[form]}.")
    if form == "count" and x.denominator != 1:
        raise Unreadable("This one is a count, so type a whole number.")
    return reading


def _final_zeros(text: str) -> int:
    _, _, decimals = text.partition(".")
    return len(decimals) - len(decimals.rstrip("0"))


def _not_a_probability(text: str, reading: Reading) -> str:
    if reading.bracketed is not None and 0 <= reading.bracketed <= 1:
        return f"That comes to {decimal(reading.value)}, more than 1. {MISSING_BRACKETS}"
    if reading.echo:
        return f"A probability lies between 0 and 1, and that comes to {decimal(reading.value)}."
    as_percent = f" For a percentage, type {text}%." if reading.value <= 100 else ""
    return f"A probability lies between 0 and 1.{as_percent} If that is odds, convert them."


def _read_hesitant(typed: str, form: Form) -> Reading:
    try:
        return _read(typed, form)
    except (Unreadable, NotationError, AmbiguousNumber):
        has_number = len(typed) <= MAX_TYPED and re.search(r"\d", in_digits(typed.lower()))
        if not has_number or (bare := without_hesitation(typed)) in ("", typed):
            raise
    return _read(bare, form)


def _read(typed: str, form: Form) -> Reading:
    if len(typed) > MAX_TYPED:
        raise Unreadable(f"That is over {MAX_TYPED} characters. Type {EXAMPLES[form]}.")
    text, side, scale = without_chatter(without_currency(plain_signs(typed)))
    if text == "one" and re.search(r"(?i)\bth\w+ one", typed):  # "is it this one"
        raise Unreadable(f"I don't see a number there. Type {EXAMPLES[form]}.")
    text = without_times(text) if form == "number" else text
    if _EVEN.fullmatch(text) and form != "count" and not (form == "number" and "/" in text):
        x = Fraction(1, 2) if form == "probability" else Fraction(1)
        return Reading(x, stated(x))
    if QUERY.search(text) and not re.search(r"=|≈", text):
        raise Unreadable("That names the quantity; the working is yours. Type its value.")
    if _BOUND.search(text):
        raise Unreadable(f"I need one value, not a bound or a range. Type {EXAMPLES[form]}.")
    if re.search(r"\.\d(?:\.\.\.|…)$", typed):
        raise Unreadable("I can't tell how those digits go on. Type more of them, or a fraction.")
    x, last = _one_value(text, form)
    if form == "probability" and (side or scale == "odds"):
        raise Unreadable(_ODDS_FOR_PROBABILITY)
    if form == "odds" and scale == "probability":
        raise Unreadable(_PROBABILITY_FOR_ODDS)
    if side == "against":
        if form != "odds" or not x:
            raise Unreadable(f"I can't tell what that is against. Type {EXAMPLES[form]}.")
        return Reading(1 / x, f"odds of {stated(1 / x)} in favour")
    node = _arithmetic(last.strip(), form)
    is_sum = not is_literal(unbracketed(node))
    return Reading(x, stated(x), last.isdigit(), _with_brackets(node), 0, is_sum)


def _with_brackets(node: Node) -> Fraction | None:
    """The value if all that follows the first division had been below the line."""
    rest = []
    while isinstance(node, Apply) and node.operator in ("+", "*", "·"):
        rest.append(node)
        node = node.operands[0]
    if operator(node) != "/" or not any(later.operator == "+" for later in rest):
        return None
    assert isinstance(node, Apply)
    top, bottom = node.operands
    for later in reversed(rest):
        bottom = Apply(later.operator, (bottom, later.operands[1]))
    with suppress(NotationError):
        return number(Apply("/", (top, bottom)), Context())
    return None


_ODDS_FOR_PROBABILITY = f"That is written as odds. Type {EXAMPLES['probability']}."
_PROBABILITY_FOR_ODDS = f"That is written as a probability. Type {EXAMPLES['odds']}."


def _one_value(text: str, form: Form) -> tuple[Fraction, str]:
    """A number may be given more than once, as in `2/3 = 0.67`, so long as it is the same one."""

    def value(version: str) -> Fraction:
        return number(_arithmetic(version.strip(), form), Context())

    versions = re.split(r" ?[=≈~] ?| or ", text)
    if restated := _RESTATED.fullmatch(text):
        first, space, second = restated.groups()
        if space:
            versions = [first, second]
        elif (
            first != second
            and re.fullmatch(r"[\d./%]+", first)
            and agree(value(first), value(second))
        ):
            raise Unreadable(
                "That could be a product or the same number twice. Type one, or use *."
            )
    values = list(map(value, versions))
    # With `or`, a near value is a second guess; only another spelling is the same number.
    same = (lambda a, b: a == b) if " or " in text else agree
    if len(set(versions)) < len(versions) or not all(same(x, values[-1]) for x in values):
        product = " To multiply, use *." if restated else ""
        raise Unreadable(f"I see more than one number there. Type just one.{product}")
    return values[-1], versions[-1]


def _arithmetic(text: str, form: Form) -> Node:
    if not text:
        raise Unreadable(f"I don't see a number there. Type {EXAMPLES[form]}.")
    digits = in_digits(text)
    if uses_functions(digits):
        with suppress(UnknownWord):  # which is refused below, as any other word is
            _check_form(node := parse(signed := with_signs(digits)), signed, form)
            return node
    if word := re.search(r"[^\W\d_]+", _FUNCTIONS.sub("1", _GRAMMAR_WORDS.sub(" ", digits))):
        if not re.search(r"\d", digits):
            raise Unreadable(f"I don't see a number there. Type {EXAMPLES[form]}.")
        if word[0] in ("or", "and"):
            raise Unreadable("I see more than one number there. Type just one.")
        raise Unreadable(f"I can't tell what '{word[0]}' does to it. Type only {EXAMPLES[form]}.")
    if re.search(r"[\d%] +\.?\d|\d\.\d*\.\d|\d, ", re.sub(r"C\([^()]*\)", "1", digits)):
        raise Unreadable("I see more than one number there. Type just one.")
    node = parse(digits)
    _check_form(node, digits, form)
    return node


def _check_form(node: Node, text: str, form: Form) -> None:
    signs = {operator(part) for part in walk(node)}
    top = unbracketed(node)
    if ":" in signs and form == "probability":
        raise Unreadable(_ODDS_FOR_PROBABILITY)
    if form == "odds" and operator(top) in ("in", "%"):
        raise Unreadable(_PROBABILITY_FOR_ODDS)
    if not isinstance(top, Apply) or len(top.operands) != 2:
        return
    left, right = top.operands
    goes_on = is_literal(left) and operator(right) in ("*", "·", "+", "-")
    is_a_complement = top.operator == "in" and re.match(r"1 ?- ?[\d.]+ in ", text)
    if top.operator in (":", "in") and (goes_on or is_a_complement):
        raise Unreadable("I can't tell how far that ratio reaches. Put brackets round it.")
    if top.operator == "-" and is_literal(left) and is_literal(right):
        a, b = number(left, Context()), number(right, Context())
        odds_like = form == "odds" and a.denominator == b.denominator == 1
        if a < b or odds_like or (operator(right) == "%" and a > 1):
            raise Unreadable(f"That looks like a range or a score. Type {EXAMPLES[form]}.")
    if " to " in text and form != "odds" and (form == "count" or 1 not in (left, right)):
        raise Unreadable(f"That looks like a range. Type {EXAMPLES[form]}.")


def agree(a: Fraction, b: Fraction) -> bool:
    """Whether one is the other to two digits or more, rounded or cut off."""
    for full, short in (a, b), (b, a):
        if full and short and (place := last_place(short)) is not None:
            unit = Fraction(10) ** min(place, magnitude(short) - 1)
            if -unit / 2 <= abs(full) - abs(short) < unit and full * short > 0:
                return True
    return abs(a - b) * 200 <= min(abs(a), abs(1 - a))


@lru_cache(maxsize=64)  # every hint and line of working looks at its story again
def numbers_in(text: str) -> frozenset[Fraction]:
    """The numbers that a story states."""
    found = set()
    for written in _STATED.findall(text):
        with suppress(Unreadable):
            found.add(read_number(written.replace(",", ""), "number").value)
    return frozenset(found)


def folded(text: str) -> str:
    """For comparing words: no case, no doubled spaces, one spelling of each sign."""
    return " ".join(unicodedata.normalize("NFKC", as_seen(text)).casefold().split())


def reading_note(echo: str) -> str:
    """How a number was read; empty if it was typed plainly."""
    return f"I read that as {echo}." if echo else ""
