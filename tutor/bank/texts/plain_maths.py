"""A formula on one line, as a student would type it: `C(n, k) θ^k (1 − θ)^(n − k)`.

Whatever was grouped by its position gets brackets, so the line means what the formula does.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from tutor.rich import MathTree

_Kind = Literal[
    "number",
    "letter",
    "word",
    "power",
    "fraction",
    "open",
    "close",
    "sign",
    "tight",
    "comma",
    "gap",
]
_SIGNS = "=<>≤≥≠≈∼≃≅≡∝∈∉⊂⊆⊃⊇→←↔⇒⇐⇔⟹⟺↦≪≫⊥+−×·⋅÷±∓*∗∩∪∖∧∨∣"
_KINDS: dict[str, _Kind] = {
    **dict.fromkeys(_SIGNS, "sign"),
    **dict.fromkeys("([{⟨⌊⌈", "open"),
    **dict.fromkeys(")]}⟩⌋⌉", "close"),
    **dict.fromkeys("!%′″/:|.¬", "tight"),
    **dict.fromkeys(",;", "comma"),
    **dict.fromkeys("∑∏∫⋃⋂", "word"),
}
_FAMILIAR = str.maketrans("∣∼⋅∗∖\xa0\u2009\u2006", "|~·*\\   ")
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "˙": "\u0307"}
_ACCENTS |= {"→": "\u20d7", "¨": "\u0308"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_OPERANDS = ("number", "letter", "word", "power", "fraction")


class _Item(NamedTuple):
    text: str
    kind: _Kind


def plain_reading(tree: MathTree, is_display: bool = False) -> str:
    """The rows of a displayed formula have a line each."""
    lines = [line.strip() for line in _whole(tree).split("\n")]
    if is_display:
        return "\n".join(f"    {line}" for line in lines if line)
    return "; ".join(filter(None, lines))


def _items(tree: MathTree) -> Iterator[_Item]:
    tag, attributes, *content = tree
    match tag, content:
        case _, [str(text)]:
            yield _token(tag, text)
        case "mspace", _ if not attributes.get("width", "").startswith(("-", "negative")):
            yield _Item("\n" if "linebreak" in attributes else " ", "gap")
        case "mphantom", _:
            pass
        case "mfrac", [top, bottom]:
            yield _Item(f"{_numerator(_read(top))}/{_term(_read(bottom))}", "fraction")
        case "msqrt", _:
            yield _Item(f"√{_term(list(_row(content)), is_base=True)}", "power")
        case "mroot", [base, index]:
            yield _Item(f"{_term(_read(base), is_base=True)}^(1/{_term(_read(index))})", "power")
        case "mover", [base, [_, _, str(mark)]] if mark in _ACCENTS:
            letters = _whole(base)
            accented = letters + _ACCENTS[mark] if len(letters) == 1 else ""
            name = {"^": "hat", "¯": "bar", "―": "bar", "~": "tilde"}.get(mark, mark)
            yield _Item(accented or f"{name}({letters})", "letter")
        case "mover" | "munder", [base, [_, _, "⏞" | "⏟"]]:
            yield _Item(_term(_read(base)), "letter")
        case "msub" | "munder", [base, below]:
            yield _scripted(base, below, None)
        case "msup" | "mover", [base, above]:
            yield _scripted(base, None, above)
        case "msubsup" | "munderover", [base, below, above]:
            yield _scripted(base, below, above)
        case "mtable", _:
            yield _Item("\n".join(_cells(row[2:], " ") for row in content), "word")
        case _:
            yield from _row(content)


def _row(trees: Sequence[MathTree]) -> Iterator[_Item]:
    at = 0
    while at < len(trees):
        match trees[at : at + 3]:
            case [["mo", _, "("], ["mfrac", {"linethickness": "0"}, n, k], ["mo", _, ")"]]:
                yield _Item(f"C({_whole(n)}, {_whole(k)})", "word")
                at += 3
            case [["mo", _, "{"], ["mtable", _, *cases]]:
                rows = (_cells(case[2:], ", ") for case in cases)
                yield _Item(f"{{{'; '.join(rows)}}}", "word")
                at += 2
            case [["mo", _, "(" | "[" as left], ["mtable", _, *lines], ["mo", _, right]]:
                rows = (_cells(line[2:], ", ") for line in lines)
                yield _Item(f"{left}{'; '.join(rows)}{right}", "word")
                at += 3
            case [["mn", _, ","], *_]:
                yield _Item(",", "tight")
                at += 1
            case _:
                yield from _items(trees[at])
                at += 1


def _token(tag: str, text: str) -> _Item:
    kind = _KINDS.get(text) or (
        "number" if re.match(r"\.?\d", text) else "word" if text[1:] or tag == "mtext" else "letter"
    )
    # Few terminal fonts have the bold and script alphabets.
    text = "".join(unicodedata.normalize("NFKC", c) if c > "\uffff" else c for c in text)
    return _Item(text.translate(_FAMILIAR), kind if text.strip() else "gap")


def _cells(cells: Sequence[MathTree], between: str) -> str:
    return between.join(filter(None, (_whole(cell).rstrip(",") for cell in cells)))


def _scripted(base: MathTree, below: MathTree | None, above: MathTree | None) -> _Item:
    items = _read(base)
    kind = items[0].kind if len(items) == 1 else "letter"
    text = (
        items[0].text
        if len(items) == 1 and kind not in ("fraction", "power")
        else _term(items, is_base=True)
    )
    if below and (index := _script(below)):
        text += index.translate(_LOWERED) if index.isdecimal() and not above else f"_{index}"
    if above and (power := _script(above)):
        text += power if power in "′″‴*" else f"^{power}"
    is_spaced = kind not in ("close", "word", "sign") and re.search(r"[\^_]", text)
    return _Item(text, "power" if is_spaced else "letter" if kind == "fraction" else kind)


def _script(tree: MathTree) -> str:
    whole = _line(items := _read(tree))
    return whole if re.fullmatch(r"−?[\d.]+|.?", whole) else _term(items, is_base=True)


def _whole(tree: MathTree) -> str:
    return _line(_read(tree))


def _read(tree: MathTree) -> list[_Item]:
    return list(_items(tree))


def _outermost(items: Sequence[_Item]) -> list[_Item]:
    """With only the closing bracket of each group."""
    found, depth = [], 0
    for item in items:
        depth += {"open": 1, "close": -1}.get(item.kind, 0)
        if depth <= 0 and item.kind != "gap":
            found.append(item)
    return found


def _numerator(items: Sequence[_Item]) -> str:
    outer = _outermost(items)
    is_sum = any(item.kind in ("sign", "fraction") or item.text == "/" for item in outer)
    is_open_call = any(a.kind == "word" and b.kind != "close" for a, b in pairwise(outer))  # ln x
    return f"({_line(items)})" if is_sum or is_open_call else _line(items)


def _term(items: Sequence[_Item], is_base: bool = False) -> str:
    """In brackets, unless it is one thing already. `P(D)` is, but `p(1 − p)` is a product.

    Under a root or in a power, `is_base`, less counts as one thing.
    """
    whole = _line(items)
    match [item for item in _outermost(items) if item.text not in ("!", "%") or is_base]:
        case [_Item(text, kind)] if kind != "fraction" and not (is_base and "^" in text):
            is_one = kind == "close" or not re.search(r"[ :]", text) or text.startswith("C(")
        case [_Item(name, kind), _Item(")", "close")] if not is_base:
            is_one = kind == "word" or name.isupper() or name == "f"
        case _:
            is_one = bool(re.fullmatch(r"[\d,.]*", whole))
    return whole if is_one else f"({whole})"


def _line(items: Sequence[_Item]) -> str:
    edge = _Item("", "open")
    solid = [edge, *(item for item in items if item.kind != "gap"), _Item("", "close")]
    neighbours = iter(zip(solid, solid[2:], strict=False))
    placed = [edge]
    for item in items:
        before, after = (edge, edge) if item.kind == "gap" else next(neighbours)
        touches = before.kind in (*_OPERANDS, "close") or after.kind in (*_OPERANDS, "open")
        if item.kind == "fraction" and (touches or before.text in ("/", "÷") or after.text == "!"):
            item = _Item(f"({item.text})", "power")
        elif item.text in ("−", "+", "±") and before.kind in ("open", "sign", "comma"):
            item = _Item(item.text, "open")
        placed.append(item)
    text = "".join(_space(a, b) + b.text for a, b in pairwise(placed))
    return re.sub(r"  +", " ", text).strip()


def _space(a: _Item, b: _Item) -> str:
    if a.kind == "open" or b.kind in ("close", "comma", "tight") or b.text[:1] == "\n":
        return ""
    if a.kind in ("sign", "comma") or b.kind == "sign":
        return " "
    if a.kind == "tight":
        return " " if a.text in "!%" else ""
    has_script = re.search(r"[\^_]", a.text)
    if b.kind == "open":
        return " " if a.kind == "power" or has_script or a.text.startswith("C(") else ""
    is_apart = a.kind in ("word", "power", "close") or b.kind == "word"
    return " " if is_apart or (a.kind == "number" and b.text[:1].isdigit()) else ""
