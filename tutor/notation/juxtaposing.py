"""Maths as it is handwritten (`4e^-2`, `√2`, `ln 2`, `12θ^2(1-θ)`), with its signs put in."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tutor.notation.syntax import NotationError
from tutor.patterns import lazy_pattern

FUNCTION_WORDS = ("sqrt", "exp", "ln", "log10", "log2", "log")
CONSTANT_WORDS = ("pi", "e")
_KNOWN = {word: word for word in (*FUNCTION_WORDS, *CONSTANT_WORDS)} | {"√": "sqrt", "π": "pi"}
_NUMERAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_USES_ONE = lazy_pattern(r"[√π]|(?<![a-z])(?:sqrt|exp|ln|log|pi|e(?![-+]?\d)|(?<![\d.])e)(?![a-z])")
_UNCLEAR_POWER = "it is unclear how much is in the power; put brackets round it, as in e^(-2*3)"
_UNCLEAR_BELOW = (
    "it is unclear how much is below the line; put brackets round the whole denominator, or write *"
)


class UnknownWord(NotationError):
    def __init__(self, word: str) -> None:
        super().__init__(f"I don't know '{word}' here")
        self.word = word


class _Item(NamedTuple):
    text: str
    kind: str  # number, name, function, word or sign
    is_spaced: bool  # from the one before


def uses_functions(text: str) -> bool:
    return bool(_USES_ONE.search(text))


def with_signs(text: str, names: Mapping[str, str] = {}, calls: Mapping[str, str] = {}) -> str:
    """`names` and `calls` hold further words, each with its spelling in the grammar."""
    if re.search(r"^[\d.]+e$|\d ?e(?: [-+] ?|[-+] )\d", text):
        raise NotationError("that e could mean a power of ten; write it like 2e-3 or 2*e^-3")
    items = list(_bracketed(list(_items(text, names, {"C": "C", **calls}))))
    written: list[str] = []
    below: list[list[str] | None] = [None]  # in each open bracket, the denominator being written
    for i, item in enumerate(items):
        if i and _ends_a_factor(items[i - 1]) and _starts_a_factor(item):
            is_fixed = not set(below[-1] or ()).intersection(names.values())
            if below[-1] is not None and not (item.is_spaced and is_fixed):
                raise NotationError(_UNCLEAR_BELOW)
            _check_product(items[max(i - 4, 0) : i], item, set(names.values()))
            written.append("*")
            below[-1] = None
        if item.text == "/" and _may_go_on(written, set(names.values())):
            raise NotationError(_UNCLEAR_POWER)
        below = [None if each is None else [*each, item.text] for each in below]
        if item.text == "(":
            below.append(None)
        elif item.text == ")":
            below = below[:-1] or [None]
        elif item.kind in ("sign", "word") and item.text not in "^!%":
            is_unary = i and items[i - 1].text in ("^", "/")
            below[-1] = [] if item.text == "/" else below[-1] if is_unary else None
        written.append(f" {item.text} " if item.kind == "word" else item.text)
    return "".join(written)


def _items(text: str, names: Mapping[str, str], calls: Mapping[str, str]) -> Iterator[_Item]:
    spellings = _KNOWN | dict(names)
    words = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    called = "|".join(map(re.escape, sorted(calls, key=len, reverse=True)))
    token = re.compile(
        rf"( *)(?:(?P<number>{_NUMERAL})|(?P<word>(?<![a-z])(?:if|else|and|or|in|to)(?![a-z]))"
        rf"|(?P<call>(?:{called})(?=\())|(?P<name>{words})|(?P<sign>\*\*|[<>]=|\W))"
    )
    at, text = 0, text.strip()
    while at < len(text):
        if not (found := token.match(text, at)) or found["sign"] == " ":
            start = (
                len(re.sub(r"[^\W\d]+$", "", text[: at + 1].rstrip())) if text[at] != " " else at
            )
            raise UnknownWord(re.findall(r"\w+", text[start:])[0])
        at, kind = found.end(), str(found.lastgroup)
        word = {"call": calls, "name": spellings}.get(kind, {"**": "^"}).get(found[kind])
        is_function = kind == "call" or word in FUNCTION_WORDS
        yield _Item(word or found[kind], "function" if is_function else kind, bool(found[1]))


def _bracketed(items: list[_Item]) -> Iterator[_Item]:
    """`ln 2` is `ln(2)`. How far `√2π` or `ln x^2` reaches is anyone's guess."""
    for i, item in enumerate(items):
        if not i or items[i - 1].kind != "function" or item.text == "(":
            yield item
            continue
        after = items[i + 1] if items[i + 1 :] else _Item("", "sign", True)
        goes_on = after.text == "^" or (_starts_a_factor(after) and not after.is_spaced)
        if item.kind not in ("number", "name") or goes_on:
            name = items[i - 1].text
            raise NotationError(f"it is unclear how much {name} covers; write {name}(...)")
        yield from (_Item("(", "sign", False), item, _Item(")", "sign", False))
    if items and items[-1].kind == "function":
        raise NotationError(f"a number is missing after {items[-1].text}; add it")


def _ends_a_factor(item: _Item) -> bool:
    return item.kind in ("number", "name") or item.text in (")", "!")


def _starts_a_factor(item: _Item) -> bool:
    return item.kind in ("number", "name", "function") or item.text == "("


def _may_go_on(written: list[str], variables: set[str]) -> bool:
    """Whether a division after this may be meant for its power, as in `x^1/2` and `e^-x/2`."""
    powers = "|".join(map(re.escape, variables)) or "$^"
    return bool(
        re.search(rf"\^ 1$|\be \^ (?:- )?(?:{powers})(?: \^ \d+)?$", " ".join(written[-6:]))
    )


def _check_product(before: list[_Item], item: _Item, variables: set[str]) -> None:
    """`e^-2x` could be either of two things, but `θ^2(1-θ)` is only ever meant one way."""
    texts, last = [each.text for each in before], before[-1]
    is_negative = texts[-3:-1] == ["^", "-"]
    is_power = is_negative or texts[-2:-1] == ["^"]
    base = texts[-4 if is_negative else -3 :][0]
    if is_power and not item.is_spaced and base not in (*variables, ")"):
        raise NotationError(_UNCLEAR_POWER)
    if is_power and base == "e" and item.text in variables and last.text not in variables:
        raise NotationError(_UNCLEAR_POWER)
    if item.kind == "number" and last.text not in (")", "!") and not (is_power and item.is_spaced):
        raise NotationError("two things stand side by side; put *, ^ or another sign between them")
