"""A parsed formula with its values filled in."""

import re
from collections.abc import Callable, Container

from tutor.bank.texts.pieces import FIRST_STAND_IN, STAND_IN, ParsedFormula
from tutor.bank.texts.plain_maths import plain_reading
from tutor.errors import TutorError
from tutor.rich import Maths, MathTree

_NUMBER = re.compile(r"([-−]?)(\d[\d.,]*|\.\d+)(?:/(\d+))?(%?)")
_IN_LATEX = {",": "{,}", "%": r"\%", "\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
_IN_LATEX |= {char: f"\\{char}" for char in "{}$&#_"}


def filled_formula(
    formula: ParsedFormula, is_display: bool, value: Callable[[str], str], names: Container[str]
) -> Maths:
    for script in formula["scripts"]:
        if (name := script[1:]) in names:
            sign, letter = script[0], name if len(name) == 1 else f"{{{{{name}}}}}"
            raise TutorError(
                f"in maths, {sign}{{{name}}} could be the value of {name} or the symbol; write "
                rf"{sign}{{\var{{{name}}}}} for the value, or {sign}{letter} for the symbol"
            )
    latex, trees = formula["latex"], {}
    for i, placeholder in enumerate(formula["values"]):
        before, _, after = latex.partition(stand_in := chr(FIRST_STAND_IN + i))
        written, trees[stand_in] = _set_in_maths(value(placeholder), before[:-1], after[1:])
        if not re.search(r"[\w^}\]]\s*\{$", before[-40:]):  # the braces hold no argument together
            before, after = before[:-1], after[1:]
        latex = before + written + after
    tree = _with_values(formula["tree"], trees)
    return Maths(plain_reading(tree, is_display), latex, tree, is_display)


def _set_in_maths(shown: str, before: str, after: str) -> tuple[str, MathTree]:
    """In brackets where `1/3` or `-2` would otherwise mix with what is beside it."""
    if not (number := _NUMBER.fullmatch(shown)):
        words = re.sub(r"[%\\^~{}$&#_]", lambda c: rf"}}{_IN_LATEX[c[0]]}\text{{", shown)
        return rf"\text{{{words}}}", ["mtext", {}, shown]
    sign, top, bottom, percent = number.groups()
    latex = top.replace(",", _IN_LATEX[","])
    row: list[MathTree] = [["mn", {}, top]]
    if bottom:
        latex, row = rf"\frac{{{latex}}}{{{bottom}}}", [["mfrac", {}, *row, ["mn", {}, bottom]]]
    if sign:
        latex, row = f"-{latex}", [["mo", {}, "−"], *row]
    if percent:
        latex, row = rf"{latex}\%", [*row, ["mi", {}, "%"]]
    is_base = after.lstrip().startswith(("^", "!"))
    is_operand = re.search(r"(?:[-+*/)]|\\(?:times|cdot|div)|(?<![\\\w])\w+) *$", before[-40:])
    if (is_base and (sign or bottom or percent)) or (sign and is_operand):
        latex, row = rf"\left({latex}\right)", [["mo", {}, "("], *row, ["mo", {}, ")"]]
    return latex, ["mrow", {}, *row] if row[1:] else row[0]


def _with_values(tree: MathTree, values: dict[str, MathTree]) -> MathTree:
    tag, attributes, *content = tree
    if content and isinstance(content[0], str):
        return values[content[0]] if STAND_IN.fullmatch(content[0]) else tree
    return [tag, attributes, *(_with_values(child, values) for child in content)]
