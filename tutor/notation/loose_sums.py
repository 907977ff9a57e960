"""The numbers and sums in a line of ordinary words."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.notation.statements import Statement
from tutor.notation.typed import MAX_TYPED, Unreadable, folded, read_number

MOST_NUMBERS = 8
_NUMBER = r"(?<![\w.,])(?:\d+(?:\.\d+)?|\.\d+)%?(?![\w%]|[.,]\d)"
_TERM = r"\(*(?:\d+(?:\.\d+)?|\.\d+)%?\)*"
_SUM = rf"(?<![\w.,]){_TERM}(?: ?[-+×/] ?{_TERM})+"
_COMES_TO = (
    r" ?(?:=|(?:and |which |that |to |so )?(?:i |it )?(?:is|gives|gave|equals|makes|got|get))"
    r"(?: me| about)? ?"
)
_IN_SIGNS = {
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d)k\b": "000",
    r"(?<=\d) ?(?:%|per ?cent)": "%",
    rf"\b(?:multipl|times)\w* ({_TERM}) (?:by|and|with) (?=[\d.(])": r"\1 × ",
    rf"\bdivid\w+ ({_TERM}) by (?=[\d.(])": r"\1 / ",
    rf"\badd\w* ({_TERM}) (?:and|to) (?=[\d.(])": r"\1 + ",
    r"(?<=[\d%)]) ?(?:[x*·]|times|multiplied by|(?<=% )of) ?(?=[\d.(])": " × ",
    r"(?<=[\d%)]) ?(?:÷|over|divided by) ?(?=[\d.(])": " / ",
    r"(?<=[\d%)]) plus (?=[\d.(])": " + ",
    r"(?<=[\d%)]) minus (?=[\d.(])": " - ",
}


class LooseValue(NamedTuple):
    text: str
    value: Fraction


def loose_numbers(line: str) -> list[LooseValue]:
    texts = dict.fromkeys(re.findall(_NUMBER, _in_signs(line)))
    return [found for text in list(texts)[:MOST_NUMBERS] if (found := _written(text))]


def loose_sums(line: str) -> list[tuple[LooseValue, Statement]]:
    """Each with the claim that it makes: `i did 2 times 3 and got 6` is `2 × 3 = 6`."""
    found = re.findall(rf"({_SUM})(?:{_COMES_TO}({_SUM}|{_NUMBER}))?", _in_signs(line))
    return [
        (sum_, Statement(left, sides=(left, right) if right else (left,)))
        for left, right in found[:MOST_NUMBERS]
        if (sum_ := _written(left))
    ]


def _in_signs(line: str) -> str:
    text = folded(line) if len(line) <= MAX_TYPED else ""
    for words, signs in _IN_SIGNS.items():
        text = re.sub(words, signs, text)
    return text


def _written(text: str) -> LooseValue | None:
    with suppress(Unreadable):
        return LooseValue(text, read_number(text, "number").value)
    return None
