"""Lines of working, each taken apart into the name of something and its value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tutor.notation.hesitation import without_hesitation
from tutor.notation.numerals import as_seen
from tutor.notation.typed import MAX_TYPED, Reading, Unreadable, agree, read_number

MOST_STATEMENTS = 40
MOST_EDGES = 8  # places at which a value is tried, so that a long line is still quick
_EQUALS = r"=>|-+>|→|(?<![<>!])=+|≈|~(?= ?[\d.])"
_BETWEEN = r"[,;.] +(?:(?:and|so|then) )*|;| (?:and|so|then|but)(?: so| then)? "
_VALUE_START = (
    r"(?i)(?:^|(?<=[\s:]))(?=[-(]*[$£€]?\.?\d|[¼-¾⅐-⅞]|C\(|\\frac"
    r"|(?:a half|half|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b)"
)
_VALUE_END = (
    r"(?i) (?=(?:is|was|are|for|as|the|my|on|of|right|which|chance|probability)\b|\([a-z ]+\))"
)
_BULLET = r"(?i)^(?:(?:step \d+[.:)]|\d\d?[.)]) +|[-*·] +(?=[^\W\d]|\d.*=))"
_NEW_START = (
    r"(?i)[-(]*\.?\d[^a-z]*(?:$|and\b|so\b|then\b)|[^,;]*?\w\(|\S+ ?="
    r"|[^\W\d]+ is [\d.]+%?(?:$|,| and )"
    r"|(?:\S+ ){0,3}?(?:prior|li[kl]|n[uo]m\w+r|den[ou]m|top|bottom|total|post|prob|chance|odds"
    r"|bayes|lr\b|bf\b|answer|sensitiv|specific|false)"
)
_ENDS_A_CLAIM = r"[-(]*\.?\d(?!.*\w\().*[\s,;&].*\d|[-(]*\.?\d[^a-z]*[\s,;][a-z]{2}"
_COLUMN = r"(?i)\b(?:prior|likelihood|numerator|posterior|product)s?\b"


class Statement(NamedTuple):
    text: str
    name: str = ""
    sides: tuple[str, ...] = ()  # those that are arithmetic, and said to be equal
    place: int | None = None  # in a list, as in `the priors are 0.3 and 0.7`
    formula: str = ""  # in place of a value, as in `P(A and B) = P(A) P(B | A)`

    @property
    def is_worked_out(self) -> bool:
        """Shown as the result of a sum, on this line or the one before."""
        is_sum = len(self.sides) > 1 and re.search(r"[-+*/×÷·x^(]|times|plus", self.sides[0])
        return bool(is_sum) or self.text.startswith("=")

    @property
    def is_undivided(self) -> bool:
        """A sum or a product that is written out, with no division in it."""
        return len(self.sides) > 1 and self.is_worked_out and not re.search("[/÷]", self.text)


def statements(text: str) -> list[Statement]:
    """One for each line, or more where a line names several things. Raises `Unreadable`."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, as_seen(text).splitlines())):
        is_carried_on = lines and line[0] in "=≈" and len(lines[-1]) + len(line) < MAX_TYPED
        lines.append(f"{lines.pop()} {line}" if is_carried_on else line)
    if len(lines) > MOST_STATEMENTS:
        raise Unreadable(f"That is over {MOST_STATEMENTS} lines. Give me fewer at a time.")
    return [statement for line in lines for statement in _on_one_line(line)]


def uneven_side(statement: Statement) -> tuple[str, Reading, str] | None:
    """The first side that does not come to the next, with its value and that next side."""
    for side, after in zip(statement.sides, statement.sides[1:], strict=False):
        # People also run on from a result, as in `2 × 3 = 6 + 1 = 7`.
        # And they leave the sign off percentages until the end, as in `30 + 20 = 50%`.
        bare = after if "%" in side else after.removesuffix("%")
        onward = map(_value, (after, bare, re.split(r"[-+*/×÷x]", after)[0]))
        if (left := _value(side)) and not any(x and agree(left.value, x.value) for x in onward):
            return side, left, after
    return None


def outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    for found in re.finditer(pattern, text):
        if text.count("(", 0, found.start()) <= text.count(")", 0, found.start()):
            yield found


def _split(pattern: str, text: str) -> list[str]:
    cuts = [0, *(at for found in outside_brackets(pattern, text) for at in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _on_one_line(line: str) -> list[Statement]:
    if len(line) > MAX_TYPED:
        return [Statement(line)]
    line = re.sub(_BULLET, "", line)
    text = without_hesitation(line.replace("\\mid", "|"))
    text = re.sub(r"(?<=[\d%]) +(?=[Pp]r? ?\([^()]*\) ?=)", ", ", text)  # P(A)=0.1 P(B)=0.2
    if is_list := bool(re.search(_COLUMN, text)):
        text = re.sub(r"(?<=[\d%]) +(?=\.?\d)", ", ", text)
    found: list[Statement] = []
    start, gap = 0, ""
    for cut in (*outside_brackets(_BETWEEN, text), None):
        piece = text[start : cut.start() if cut else None]
        rest = text[cut.end() :] if cut else ""
        if cut and not re.match(_NEW_START, rest) and not ("=" in piece and "=" in rest):
            continue
        if not (each := _statement(piece)).sides and not each.formula:
            if cut:
                continue
            return [_statement(text)._replace(text=line)]
        is_result = bool(re.search("so|then", gap))
        if found and not each.name and is_list and not is_result:
            found[-1] = last = found[-1]._replace(text=line, place=found[-1].place or 0)
            each = last._replace(sides=each.sides, place=(last.place or 0) + 1)
        elif found and not (each.name or each.is_worked_out or (found[-1].name and is_result)):
            return [Statement(line)]  # a second number, and no telling what for
        found.append(each)
        start, gap = (cut.end(), cut[0]) if cut else (0, "")
    return found if len(found) > 1 else [found[0]._replace(text=line)]


def _statement(piece: str) -> Statement:
    text = without_hesitation(piece).rstrip("?!.,; ")
    head, *rest = _split(_EQUALS, text)
    sides = tuple(side for side in rest if _value(side))
    if any(re.match(_ENDS_A_CLAIM, side) for side in rest[:-1] if side not in sides):
        return Statement(piece)  # several claims, with no telling where each begins
    if rest and not _value(rest[-1]):
        *before, last = (head, *rest)
        if (tail := _named_value(last)) and before and _value(head) and tail[0]:
            return Statement(piece, tail[0], (*before, tail[1]))  # 2 × 3 = 6 is the total
        if sides and not re.search(r"\d", last):
            return Statement(piece, last if _value(head) else head, sides)
        if not sides and re.search(r"(?i)p ?\(", last):
            return Statement(piece, head, formula=last)
        return Statement(piece)
    if not rest and (said := re.fullmatch(r"(?i)(.+ is) (\(?p ?\(.*\))", head)):
        return Statement(piece, said[1], formula=said[2])
    name, value = _named_value(head) or (head, "")
    if (
        not rest
        and (sum_ := re.fullmatch(r"([\d.(].*) (?:is|gives|equals)", name))
        and _value(sum_[1])
    ):
        return Statement(piece, "", (sum_[1], value))
    if rest and value and name and not re.search(r"(?i)(?:\bis|\bare|\bas|\bbe|:|got)$", name):
        name, value = head, ""  # the number is part of the name, as in `numerator 2 = 0.1`
    return Statement(piece, name + (" =" if rest and name else ""), (value, *sides)[not value :])


def _named_value(text: str) -> tuple[str, str] | None:
    """The longest stretch that is arithmetic, with the words round it."""
    starts, ends = (
        [found.start() for found in outside_brackets(edge, text)][:MOST_EDGES]
        for edge in (_VALUE_START, _VALUE_END)
    )
    for start in starts:
        if _value(text[start:]):
            return text[:start].strip(), text[start:]
    for start in starts:
        for end in ends:
            if start < end and len(text[:start].split()) < 4 and _value(text[start:end]):
                return f"{text[:start]}{text[end:]} is".strip(), text[start:end]
    return None


def _value(text: str) -> Reading | None:
    for form in ("number", "odds"):
        with suppress(Unreadable):
            return read_number(text, form)
    return None
