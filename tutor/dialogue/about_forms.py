"""Questions about the forms of one number: percentage, decimal and fraction. They are computed."""

import re
from fractions import Fraction

from tutor.messages import Message, Say
from tutor.notation.display import decimal, last_place, percent
from tutor.notation.loose_sums import LooseValue, loose_values, words_round_values
from tutor.notation.typed import agree
from tutor.talk_data import entries_in, talk_data

_EQUATING, _CONVERTING = (
    frozenset(entries_in(talk_data("words")["working"][kind]))
    for kind in ("equating", "converting")
)
_WANTED = r"(?i)\b(?:to|into|as|in|it|that|this) (?:an? )?(percent|%|decimal|fraction)"
_TO_PERCENT = "For a percentage, multiply by 100"


def about_forms(line: str, last_typed: str = "") -> list[Message]:
    """`last_typed` is the student's last answer, which "that" may mean."""
    words, values = set(words_round_values(line)), loose_values(line)
    wanted = [*re.findall(_WANTED, line.lower()), ""][-2:][0]
    if any(":" in x.text for x in values) or not words - {"it"} <= _EQUATING | _CONVERTING:
        return []
    if len(values) == 1 and values[0].is_worked_out and values[0].claim:  # "1/4 is 25%"
        values = [x for side in values[0].claim.sides for x in loose_values(side)]
    if not all(re.fullmatch(r"[\d.]+(?:%| ?/ ?[\d.]+)?", x.text) for x in values):
        return []
    if values[1:]:
        is_choice = len(values) == 2 and "or" in words
        is_asked = words & _EQUATING and not (is_choice or words & {"it", "my", "that", "this"})
        return [_compared(*values)] if is_asked else []
    if values:
        return [Say(_converted(values[0], wanted))] if wanted and "it" not in words else []
    if wanted in ("percent", "%") and words & {"how", "turn", "convert", "change", "make"}:
        own = [x for x in loose_values(last_typed) if "%" not in x.text]
        x = own[-1] if own and "that" in words else LooseValue("0.35", Fraction(35, 100))
        return [Say(_converted(x, wanted))]
    return []


def _compared(x: LooseValue, y: LooseValue, *others: LooseValue) -> Say:
    if others:
        return Say(_converted(x, ""))
    x, y = (y, x) if "%" in y.text else (x, y)
    if x.value == y.value:
        return Say(f"Yes, {x.text} and {y.text} are the same number.", "good")
    if agree(x.value, y.value):
        return Say(f"Yes, once rounded. {_converted(x, '')}", "good")
    other = percent(y.value) if "%" in x.text and "%" not in y.text else decimal(y.value)
    instead = f" {y.text} would be {other}." if other != y.text else ""
    return Say(f"No. {_converted(x, 'decimal')}{instead}")


def _converted(x: LooseValue, wanted: str) -> str:
    about = "" if last_place(x.value) is not None else "about "
    if wanted == "fraction":
        return f"{x.text} is {x.value}."
    if "%" in x.text:
        return f"{x.text} is {x.text.rstrip('%')} ÷ 100, which is {decimal(x.value)}."
    steps = f"{about}{decimal(x.value)}, which is " if "/" in x.text else ""
    said = f"{x.text} is {steps}{about}{percent(x.value)}."
    return f"{_TO_PERCENT}: {said}" if wanted in ("percent", "%") else said
