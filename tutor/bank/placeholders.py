"""An author's text with its `{placeholders}` filled in."""

import re
from fractions import Fraction
from itertools import pairwise

from tutor.bank.values import Values
from tutor.effort import length_of, reducing, spend
from tutor.notation.display import decimal, exact, percent
from tutor.notation.grammar import parse
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, NotationError, Query, walk

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_FORMAT = re.compile(r"(.*?)(?::\s*(%|,|/|odds|\.\d[f%]))?\s*", re.DOTALL)
_OWN_LINE = re.compile(r"\s|[-*•] |\d+[.)] |\(?[a-h]\) |.*\S(?:   +|\t)\S|\|")
_LIST_ITEM = re.compile(r"[-*•] |\d+[.)] ")
_BRACES = "for a plain brace, double it: {{ or }}"


def fill(text: str, values: Values, scope: Scope, may_round: bool = False) -> str:
    """Numbers are shown exactly. Only with `may_round` are the results of queries rounded."""

    def replace(match: re.Match[str]) -> str:
        if match[1] is None:
            if len(match[0]) == 1:
                raise NotationError(f"a '{match[0]}' has no partner; {_BRACES}")
            return match[0][0]
        source, style = _parts(match[1])
        try:
            _check_meaning(node := values.node(source), style, values)
            written = _written(node, style, values, scope, may_round)
            if written.endswith("%") and text.startswith("%", match.end()):
                raise NotationError("the value brings its own % sign; remove the one after it")
            return written
        except NotationError as error:
            aside = f" ({_BRACES})" if "," in source or not source else ""
            raise NotationError(f"in {match[0][:60]}, {error}{aside}") from None

    return paragraphs(PLACEHOLDER.sub(replace, text))


def placeholders(text: str) -> list[Node]:
    return [parse(_parts(m[1])[0]) for m in PLACEHOLDER.finditer(text) if m[1] is not None]


def paragraphs(text: str) -> str:
    """Join wrapped lines. Blank lines, list items and lines laid out with spaces stay."""
    lines = [line.rstrip() for line in text.strip("\n").split("\n")]
    joined = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        in_list = re.match(r"  +[^\s\-*•]", line) and _LIST_ITEM.match(" ".join(joined[-1][:2]))
        if in_list or (
            before and line and not _OWN_LINE.match(line) and not _OWN_LINE.match(before)
        ):
            joined[-1].append(line.lstrip())
        else:
            joined.append([line])
    return "\n".join(map(" ".join, joined))


def _parts(inside: str) -> tuple[str, str]:
    match = _FORMAT.fullmatch(inside)
    assert match
    return match[1].strip(), match[2] or ""


def _check_meaning(node: Node, style: str, values: Values) -> None:
    """Refuse what would show the student one number while the key uses another."""
    if not style and not any(isinstance(part, str | Query) for part in walk(node)):
        raise NotationError(f"there is no value to show; {_BRACES}")
    if isinstance(node, Apply) and node.operator == "%" and isinstance(node.operands[0], str):
        raise NotationError(
            f"% divides by 100; to show a percentage, write {{{node.operands[0]}:%}}"
        )
    if not isinstance(node, str) or not isinstance(values.by_name.get(node), Fraction):
        return
    if node in values.odds and style.endswith("%"):
        mend = f"write {{{node}}}, or {{{node} / (1 + {node}):%}} for the probability"
        raise NotationError(f"'{node}' is odds, not a probability; {mend}")
    if node not in values.odds and style == "odds":
        mend = f"write {{{node} / (1 - {node}):odds}} if it is a probability, or else {{{node}:/}}"
        raise NotationError(f"'{node}' is not written as odds; {mend}")


def _written(node: Node, style: str, values: Values, scope: Scope, may_round: bool) -> str:
    if isinstance(node, str) and not style:
        found = values.literals.get(node) or values.by_name.get(node)
        if isinstance(found, str):
            return found
        style = "odds" if node in values.odds else ""
    x = scope.number(node)
    spend(20 + reducing(length_of(x), length_of(x)) / 10)
    rounds = may_round and any(isinstance(part, Query) for part in walk(node))
    if not may_round and any(getattr(part, "operator", "") == "round" for part in walk(node)):
        raise NotationError(_ROUNDED)
    match style:
        case "":
            return decimal(x, 3) if rounds else exact(x)
        case "%":
            return percent(x) if rounds else _exact_percent(x)
        case ",":
            return re.sub(r"^-?\d+", lambda whole: f"{int(whole[0]):,}", exact(x))
        case "/" | "odds":
            top, bottom = (exact(Fraction(n)) for n in x.as_integer_ratio())
            return f"{top}/{bottom}" if style == "/" else f"{top}:{bottom}"
    places, unit = int(style[1]), style[2].replace("f", "")
    scaled = x * 10**places * (100 if unit else 1)
    if scaled.denominator != 1 and not may_round:
        raise NotationError(_ROUNDED)
    whole, _, part = exact(
        Fraction(int(scaled + Fraction(1, 2) * (1 if x > 0 else -1)), 10**places)
    ).partition(".")
    return f"{whole}.{part.ljust(places, '0')}".rstrip(".") + unit


_ROUNDED = (
    "the student would see a rounded number while the key uses the exact one; "
    "round it under `values`, as in `x: round(a / b, 2)`, and use that in the model too"
)


def _exact_percent(x: Fraction) -> str:
    if "/" not in (text := exact(100 * x)):
        return text + "%"
    whole, part = divmod(100 * x, 1)
    return f"{whole} {part}%" if whole > 0 and part.denominator <= 12 else exact(x)
