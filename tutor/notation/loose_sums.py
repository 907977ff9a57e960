"""The numbers and sums in a line of ordinary words, each with the words round it."""

import re
from collections.abc import Container
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.notation.numerals import on_the_line
from tutor.notation.statements import Statement
from tutor.notation.typed import MAX_TYPED, Unreadable, folded, read_number

MOST_NUMBERS = 8
# A negative number, or a piece of a power, is passed over rather than misread.
_NUMBER = (
    r"(?<![\w.^])(?<!\d,|\^\(|\^-)(?<![^\d%)] -)(?:\d+(?:\.\d+)?|\.\d+)%?"
    r"(?![\w%^]|[.,]\d| (?:min|minute|hour)s?\b)"
)
_TERM = r"\(*+(?:(?<!\d)\d++(?:\.\d++)?|\.\d++)%?\)*"
_SUM = rf"(?<![\w.,]){_TERM}(?: ?[-+×/:] ?{_TERM})+"
_COMES_TO = (
    r",? ?(?:=|(?:and |which |that |to |so )?(?:i |it )?"
    r"(?:is|gives|gave|equals|makes|got|get|comes to|thats|that's|would be))(?: me| about)? ?"
)
_VALUE = rf"({_SUM})(?:{_COMES_TO}({_SUM}|{_NUMBER}))?|({_NUMBER})"
_PERCENT_AS_DECIMAL = (
    r"([\d.]+%) ?(?:=|is|means|becomes|as a decimal is) ?(0?\.\d+)\b(?!%| ?[-+×/])"
)
_BREAK = r"[,;?]|\.(?!\d)|\b(?:and|so|then|but|because|cos|cuz|since)\b"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_HOW_MANY = {None: 1, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_FRACTION = rf"\b(?:(a|one|two|three|four) )?({'|'.join(_PARTS)})s?\b"
_A_FRACTION_ALONE = (
    rf"(?<!the )(?<!and ){_FRACTION}"
    r"(?= ?(?:$|[,.?!=\d])| (?:each|right|chance|is|the same|as|in|into|then|so|or)\b)"
)
_AND_THEN = rf"({_SUM}|{_TERM}),? (?:and |then |i )+"
_IN_SIGNS = {
    r"(?<=\d),(?=\d{3}\b)": "",
    r"\bhalf (?:a|of a|of one) (?=per ?cent)": "0.5",
    r"(?<![\w./-])(?:50|fifty)[- /](?:50|fifty)(?![\w%]|\.\d| ?[-+*×/=])": "50%",
    r"(?<=\d)k\b": "000",
    r"(?<=\d) ?(?:%|per ?cent)": "%",
    rf"\b(?:multipl|times)\w* ({_TERM}) (?:by|and|with) (?=[\d.(])": r"\1 × ",
    rf"\bdivid\w+ ({_TERM}) by (?=[\d.(])": r"\1 / ",
    rf"\badd\w* ({_TERM}) (?:and|to) (?=[\d.(])": r"\1 + ",
    r"(?<=[\d%)]) ?(?:[x*·]|times|multiplied by|(?<=[%)] )of(?: the)?) ?(?=[\d.(])": " × ",
    r"(?<=[\d%)]) ?(?:÷|over|divided by|out of(?: the)?|in|of the) ?(?=[\d.(])": " / ",
    r"(?<=[\d%)]) plus (?=[\d.(])": " + ",
    r"(?<=[\d%)]) minus (?=[\d.(])": " - ",
    rf"{_AND_THEN}divid\w+ (?:it |that )?by (?=[\d.(])": r"(\1) / ",
    rf"{_AND_THEN}(?:multipl|times)\w* (?:it |that )?by (?=[\d.(])": r"(\1) × ",
    rf"{_AND_THEN}add\w* (?=[\d.(])": r"\1 + ",
}


class LooseValue(NamedTuple):
    text: str
    value: Fraction
    before: str = ""  # the words of its clause
    after: str = ""
    claim: Statement | None = None  # of a sum: `i did 2 times 3 and got 6` claims `2 × 3 = 6`
    lead: str = ""  # all the words since the value before it
    trail: str = ""  # and all those up to the next

    @property
    def is_worked_out(self) -> bool:
        return self.claim is not None and len(self.claim.sides) > 1


def loose_values(line: str, names: Container[Fraction] = ()) -> list[LooseValue]:
    """A whole number among `names` is a word, as in "the 6 sided die"."""
    text = _in_signs(line)
    found = [
        match
        for match in re.finditer(_VALUE, text)
        if not (match[0].isdigit() and Fraction(match[0]) in names)
    ][:MOST_NUMBERS]
    edges = [0, *(at for match in found for at in match.span()), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # As in "A 0.1 B 0.3", where each label comes before its value.
    is_labelled = found[1:] and all(re.fullmatch(r" ?\w+[ :=]+", gap) for gap in gaps[:-1])
    values = []
    for at, match in enumerate(found):
        lead, trail = re.split(_BREAK, gaps[at]), gaps[at + 1]
        if at + 1 < len(found) and (breaks := list(re.finditer(_BREAK, trail))):
            trail = trail[: breaks[-1].start()]
        before = lead[-1] if len(lead) > 1 or not at else ""
        after = re.split(r"[;?]|\b(?:so|but|because|cos)\b", trail)[0]
        if is_labelled and not re.search(_BREAK, "".join(gaps[:-1])):
            before, after = gaps[at], ""
        sides = tuple(filter(None, match.groups()))
        # In "2+6, 3+5 and 4+4 makes 3", the result is that of the whole list.
        is_listed = at and found[at - 1][1] and not found[at - 1][2] and "=" not in match[0]
        with suppress(Unreadable):
            if is_listed and match[2] and re.fullmatch(r",? ?(?:and )?", gaps[at]):
                values.append(LooseValue(match[2], _value_of(match[2]), "", after, None, "so"))
                continue
            claim = Statement(sides[0], sides=sides) if match[1] else None
            x = _value_of(sides[0])
            if "%" not in sides[0] and _value_of(sides[-1]) * 100 == x:  # `100 - 30 = 70%`
                x /= 100 if "%" in sides[-1] else 1
            values.append(LooseValue(sides[-1], x, before, after, claim, *gaps[at : at + 2]))
    return values


def converted_percentage(line: str) -> Statement | None:
    """`5% = 0.5`, where the digits show that it is meant as the same number."""
    for left, right in re.findall(_PERCENT_AS_DECIMAL, _in_signs(line)):
        if left.strip("0.%") == right.strip("0."):
            return Statement(line, sides=(left, right))
    return None


def words_round_values(line: str) -> list[str]:
    return re.findall(r"[^\W\d]+", re.sub(r"['’]", "", _in_signs(line)))


def _in_signs(line: str) -> str:
    text = folded(on_the_line(line)) if len(line) <= MAX_TYPED else ""
    # "The third one" and "half a person" are no numbers, so there must be a sum in sight.
    if re.search(rf"{_FRACTION} (?:of [\d.]|times|divided|over|plus|x )", text):
        text = re.sub(_FRACTION, lambda m: f"({_HOW_MANY[m[1]]}/{_PARTS[m[2]]})", text)
    text = re.sub(_A_FRACTION_ALONE, lambda m: f"{_HOW_MANY[m[1]]}/{_PARTS[m[2]]}", text)
    for words, signs in _IN_SIGNS.items():
        text = re.sub(words, signs, text)
    return text


def _value_of(text: str) -> Fraction:
    return read_number(text, "odds" if ":" in text else "number").value
