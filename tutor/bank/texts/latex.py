"""A LaTeX formula: which of its braces are placeholders, and its MathML, by latex2mathml.

That library lets most mistakes through, so they are looked for here, before it and after it.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import zip_longest
from xml.etree.ElementTree import Element

from latex2mathml import commands
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import SYMBOLS

from tutor.bank.texts.pieces import FIRST_STAND_IN, STAND_IN, ParsedFormula
from tutor.errors import TutorError, nearest
from tutor.rich import MathTree

LONGEST_FORMULA = 2000
DEEPEST_FORMULA = 50
_TEXT = {rf"\text{kind}" for kind in ("", "bf", "it", "rm", "sf", "tt", "normal")} | {r"\mbox"}
_ARGUMENTS = {
    **dict.fromkeys([*commands.COMMANDS_WITH_ONE_PARAMETER, *commands.LOCAL_FONTS, *_TEXT], 1),
    **dict.fromkeys(["^", "_", r"\sqrt", r"\operatorname", r"\substack", r"\color", r"\var"], 1),
    **dict.fromkeys([r"\hspace", r"\tag", r"\xrightarrow", r"\xleftarrow", r"\begin{array}"], 1),
    **dict.fromkeys([*commands.COMMANDS_WITH_TWO_PARAMETERS, r"\textcolor"], 2),
}
# These act on the page or define commands, here or in the LMS that is handed the formula.
_BARRED = r"\\(?:[gex]?def|let|(?:re)?new(?:command|environment)|href|style|class|unicode|verb)"
_TOKEN = re.compile(r"\\(?:begin|end) *\{[^{}]*\}|\\not *=|\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_GROUP = re.compile(r"\s*\{([^{}]*)\}(?:\\?%)?")
_DOUBLED = re.compile(r"\{\{([^{}]*)\}\}")
_TRIPLED = re.compile(r"\{\{(\{[^{}]*\})\}\}")
_FORMATTED = re.compile(r"[^\\]*:\s*(?:%|,|/|odds|\.\d[f%])\s*")
_SPELLINGS = {"%": r"\%", r"\not=": r"\neq "}  # a bare % would hide the rest as a comment
_AS_THE_LIBRARY_HAS_IT = {"aligned": "align*", "gathered": "matrix", "align": "align*"}
_CHILDREN = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "mover", "munder"], 2)
_CHILDREN |= {"msubsup": 3, "munderover": 3}
_LIMITED = {"lim", "max", "min", "sup", "inf", "mod"}
_NO_ARGUMENT = "a command, a ^ or a _ lacks its argument; add it in braces"
_FAULTS = {
    "ExtraLeftOrMissingRightError": r"\left and \right do not pair up; add the other",
    "DoubleSubscriptsError": "one _ follows another; group them with braces",
    "DoubleSuperscriptsError": "one ^ follows another; group them with braces",
    "MissingEndError": r"a \begin has no \end; add it",
    "MissingSuperScriptOrSubscriptError": _NO_ARGUMENT,
    "NoAvailableTokensError": _NO_ARGUMENT,
    "RecursionError": "it is nested too deeply; simplify it",
}


def takes_arguments(command: str) -> bool:
    return command in _ARGUMENTS


def parse_formula(source: str, has_values: bool) -> ParsedFormula:
    source = " ".join(source.split())
    try:
        if len(source) > LONGEST_FORMULA:
            raise TutorError(f"it is over {LONGEST_FORMULA:,} characters; split it")
        if STAND_IN.search(source):
            raise TutorError("it holds a private-use character; delete that")
        scanner = _Scanner(source, has_values)
        latex = scanner.latex()
        tree = _converted(latex)
    except TutorError as error:
        shown = source if len(source) <= 60 else f"{source[:57]}..."
        raise TutorError(f"in the maths ${shown}$, {error}") from None
    return {"latex": latex, "tree": tree, "values": scanner.values, "scripts": scanner.scripts}


class _Scanner:
    """Follows the braces, counting the arguments that each command is still owed."""

    def __init__(self, source: str, has_values: bool) -> None:
        self.source, self.has_values, self.at = source, has_values, 0
        self.values: list[str] = []
        self.scripts: list[str] = []
        self.owed: list[list[str]] = [[]]  # at each depth, a command for each argument to come
        self.in_text = [""]  # at each depth, the text command whose argument this is

    def latex(self) -> str:
        out = []
        while token := _TOKEN.match(self.source, self.at):
            self.at = token.end()
            out.append(self._rewritten(token[0]))
        if self.owed[1:]:
            raise TutorError(r"a { has no partner; close it, or write \{ for a plain brace")
        if self.owed[0]:
            raise TutorError(f"{self.owed[0][-1]} lacks an argument; add it in braces")
        return "".join(out).replace(r"\text{}", "")

    def _rewritten(self, token: str) -> str:
        owed = self.owed[-1]
        if token.isspace() or (token == "*" and owed[-1:] == [r"\operatorname"]):
            return token
        if token == "}":
            return self._closed()
        if token == "[" and owed[-1:] == [r"\sqrt"]:
            owed += ["]"]
        if owed[-1:] == ["]"] and token != "]":
            owed += [""]
        command = owed.pop() if owed else ""
        if token == "{":
            return self._opened(command)
        if token == r"\var":
            if not self.has_values or not (group := _GROUP.match(self.source, self.at)):
                mend = r"write \var{name}, or \operatorname{var} for a variance"
                raise TutorError(rf"\var shows one of a question's values; {mend}")
            return self._value(group)
        if re.fullmatch(_BARRED, token) or token in ("#", "\\"):
            raise TutorError(f"{token} cannot be used here; write the formula without it")
        if self.in_text[-1] and token in _ARGUMENTS:
            if token[0] != "\\":
                return token
            raise TutorError(f"{token} is inside {self.in_text[-1]}; close that brace before it")
        owed += [token] * _ARGUMENTS.get(token, 0)
        token = _SPELLINGS.get(token.replace(r"\not ", r"\not"), token)
        return self._outside_text(token) if token[0] == "\\" else token

    def _opened(self, command: str) -> str:
        if self.has_values and (tripled := _TRIPLED.match(self.source, self.at - 1)):
            self.at = tripled.end()  # a placeholder within plain braces
            value = self._stand_in(tripled[1])
            return value if command else self._outside_text(rf"\{{{value}\}}")
        group = _GROUP.match(self.source, self.at - 1)
        inside = group[1].strip() if group and self.has_values else ""
        if self.has_values and (doubled := _DOUBLED.match(self.source, self.at - 1)):
            # Plain braces, as in any text.
            end, pair = doubled.end(), ("{", "}") if command else (r"\{", r"\}")
            rest = f"{doubled[1]}{pair[1]}{self.source[end:]}"
            self.source = self.source[: self.at] + rest
            if not command:
                return self._outside_text(pair[0])
        elif group and not command and re.search(r"[^\W\d]", inside) and "\\" not in inside:
            return self._value(group)
        elif command and _FORMATTED.fullmatch(inside):
            raise TutorError(rf"these braces are {command}'s own; write {{\var{{{inside}}}}}")
        elif command in ("^", "_") and inside.isidentifier():
            self.scripts.append(command + inside)
        self.owed.append([])
        self.in_text.append(command if command in _TEXT else self.in_text[-1])
        return "" if self.in_text[-2] else "{"

    def _closed(self) -> str:
        if not self.owed[1:]:
            raise TutorError(r"a } has no partner; delete it, or write \} for a plain brace")
        if owed := self.owed.pop():
            raise TutorError(f"{owed[-1]} lacks an argument; add it in braces")
        self.in_text.pop()
        return "" if self.in_text[-1] else "}"

    def _value(self, group: re.Match[str]) -> str:
        self.at = group.end()
        return self._outside_text(self._stand_in(group[0].strip().replace(r"\%", "%")))

    def _stand_in(self, placeholder: str) -> str:
        self.values.append(placeholder)
        return f"{{{chr(FIRST_STAND_IN + len(self.values) - 1)}}}"

    def _outside_text(self, latex: str) -> str:
        """Neither the library nor MathJax reads a command within `\\text`."""
        return f"}}{latex}{self.in_text[-1]}{{" if self.in_text[-1] else latex


def _converted(latex: str) -> MathTree:
    def environment(found: re.Match[str]) -> str:
        name = _AS_THE_LIBRARY_HAS_IT.get(found[2], found[2])
        if f"\\{name}" not in commands.MATRICES:
            raise TutorError(f"there is no environment '{name}'; use aligned, cases or a matrix")
        return f"\\{found[1]}{{{name}}}"

    # The library takes \sim for the tilde of a keyboard.
    latex = re.sub(r"\\sim(?![A-Za-z])", r"\\thicksim", latex)
    latex = re.sub(r"\\(begin|end) *\{([^{}]*)\}", environment, latex)
    try:
        return _tree(convert_to_element(latex)[0])
    except TutorError:
        raise
    except Exception as error:  # the library's errors share no class
        fault = _FAULTS.get(type(error).__name__, "this is not LaTeX that can be drawn; check it")
        raise TutorError(fault) from None


def _tree(element: Element, depth: int = 0) -> MathTree:
    if depth > DEEPEST_FORMULA:
        raise TutorError(_FAULTS["RecursionError"])
    text, children = unescape(element.text or ""), [_tree(child, depth + 1) for child in element]
    if re.match(r"\\.", text):
        near = nearest(text, sorted({*SYMBOLS, *commands.CONVERSION_MAP, *_ARGUMENTS}))
        mend = f"did you mean {near}?" if near else "check the spelling"
        word = rf"(for a word, write \operatorname{{{text[1:]}}})"
        raise TutorError(f"there is no command {text}; {mend} {word}")
    if element.text == "&":
        raise TutorError(r"& parts columns only after \begin{aligned} or the like; write \&")
    if len(children) != _CHILDREN.get(element.tag, len(children)):
        raise TutorError(_NO_ARGUMENT)
    if element.tag == "mrow" and len(children) == 1:
        return ["mn", {}, ","] if children[0][2:] == [","] else children[0]  # as in 1{,}000
    if element.tag not in _CHILDREN:
        children = list(_spaced(children))
    return [_tag(element.tag, text), dict(element.attrib), *(children or filter(None, [text]))]


def _tag(tag: str, text: str) -> str:
    """A browser spaces by the tag, and the library takes `±` for a name and `Var` for a sign."""
    if text in ("±", "÷", ":"):
        return "mo"
    return "mi" if tag == "mo" and text.isalpha() and text not in _LIMITED else tag


def _spaced(row: list[MathTree]) -> Iterator[MathTree]:
    """`ln x`, and not `lnx`."""
    for tree, following in zip_longest(row, row[1:]):
        yield tree
        is_name = tree[0] == "mi" and tree[2:] and tree[2].isalpha() and tree[2][1:]
        if is_name and following and following[0] in ("mi", "mn", "msub", "msup", "mfrac"):
            yield ["mspace", {"width": "0.167em"}]
