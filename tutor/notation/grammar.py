"""The grammar: text to tokens, and tokens to a tree. `event_grammar` adds the rules for events."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from tutor.errors import suggestion
from tutor.notation.syntax import (
    COLLECTIONS,
    COMPARISONS,
    FUNCTIONS,
    KEYWORDS,
    QUERIES,
    Apply,
    Node,
    NotationError,
    Query,
    Search,
    operator,
)

MAX_LENGTH = 2000
MAX_TOKENS = 300
MAX_DEPTH = 60
MAX_EXPONENT = 9999

_NOT_IN_NAMES = r"\s!-/:-@\[-^`{-~∩∪¬’ᶜ"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<sign>\*\*|[<>=!]=|[-+*/^%!():,<>=])"
    rf"|(?P<name>[^0-9{_NOT_IN_NAMES}][^{_NOT_IN_NAMES}]*)|(?P<stray>\S)"
)
_SIGNS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "∙": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/", "∶": ":"}
    | {"−": "-", "–": "-", "—": "-", "≤": "<=", "≥": ">=", "≠": "!="}
)
_ALIASES = {"Pr": "P", "Prob": "P", "LR": "BF", "E": "mean"}
_SPELLINGS = {"**": "^", "==": "=", "to": ":"}
BINDING = {"if": 1, "or": 2, "and": 3, ":": 6, "in": 6, "+": 7, "-": 7, "*": 8, "/": 8, "(": 8}
BINDING |= {"^": 10, "%": 11, "!": 11} | dict.fromkeys(COMPARISONS, 5)
_NOT, _NEGATIVE = 4, 9
_SEARCH = re.compile(r"\s*(smallest\s+)?(\w+)\s+where\s+(.*)", re.DOTALL)


class Token(NamedTuple):
    word: Fraction | str | Query
    start: int
    end: int
    is_stray: bool = False  # no part of arithmetic, though it may be part of an event


@lru_cache(maxsize=8192)  # every variant of a question has the same texts
def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"this is longer than {MAX_LENGTH} characters; shorten it")
    if search := _SEARCH.fullmatch(text):
        return Search(search[2], Parser(search[3]).whole(), bool(search[1]))
    return Parser(text).whole()


def read_decimal(text: str) -> Fraction:
    digits, _, exponent = text.lower().partition("e")
    if abs(power := int(exponent or 0)) > MAX_EXPONENT:
        raise NotationError(f"that exponent is too large; keep it within ±{MAX_EXPONENT}")
    whole, _, part = digits.partition(".")
    power -= len(part)
    return Fraction(int(whole + part) * 10 ** max(power, 0), 10 ** max(-power, 0))


def _tokens(source: str) -> Iterator[Token]:
    at = 0
    while token := _TOKEN.search(source, at):
        text, (start, at) = token[0], token.span()
        function = _ALIASES.get(text, text)
        if token["number"]:
            yield Token(read_decimal(text), start, at)
        elif function in QUERIES + COLLECTIONS and source[at:].lstrip().startswith("("):
            opening = source.index("(", at)
            at = _closing(source, opening) + 1
            yield Token(Query(function, source[opening + 1 : at - 1].strip()), start, at)
        else:
            yield Token(_SPELLINGS.get(text, text), start, at, is_stray=bool(token["stray"]))


def refuse_strays(tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.is_stray:
            bar = token.word == "|"
            mend = "it belongs in P(...), with a capital P and no quotes" if bar else "remove it"
            raise NotationError(f"'{token.word}' is not part of arithmetic; {mend}")


def _closing(text: str, start: int) -> int:
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] == "(") - (text[at] == ")")
        if depth == 0:
            return at
    raise NotationError("a bracket is never closed; add the ')'")


class Parser:
    """Precedence climbing."""

    functions = FUNCTIONS

    def __init__(self, text: str) -> None:
        self.source = text.translate(_SIGNS).rstrip()
        self.tokens = [*_tokens(self.source), Token("", len(self.source), len(self.source))]
        self.at = 0

    def peek(self) -> Fraction | str | Query:
        return self.tokens[self.at].word

    def take(self) -> Fraction | str | Query:
        word = self.peek()
        self.at = min(self.at + 1, len(self.tokens) - 1)
        return word

    def whole(self) -> Node:
        if len(self.tokens) > MAX_TOKENS:
            raise NotationError(f"this has more than {MAX_TOKENS} numbers and signs; shorten it")
        refuse_strays(self.tokens)
        node = self.expression(0, 0)
        self.expect("")
        return node

    def expect(self, wanted: str) -> None:
        found = self.take()
        if isinstance(found, str) and found == wanted:
            return
        if found == "":
            raise NotationError(
                "a bracket is never closed; add the ')'"
                if wanted == ")"
                else f"this stops too soon; add the '{wanted}' part"
            )
        if found == ")":
            raise NotationError("a ')' has no '(' before it; check the brackets")
        if found == ",":
            raise NotationError("a comma cannot go here; write numbers like 0.5 and 15000")
        raise NotationError("two things stand side by side; put +, -, * or / between them")

    def expression(self, floor: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise NotationError("the brackets go too deep; use fewer")
        left = self.operand(depth + 1)
        while isinstance(sign := self.peek(), str) and BINDING.get(sign, 0) > floor:
            if sign != "(":
                self.take()
            left = self.joined(left, sign, depth + 1)
        return left

    def joined(self, left: Node, sign: str, depth: int) -> Node:
        if sign in ("%", "!"):
            return Apply(sign, (left,))
        if sign == "if":
            condition = self.expression(1, depth)
            self.expect("else")
            return Apply("if", (condition, left, self.expression(0, depth)))
        right = self.expression(_NEGATIVE if sign == "^" else BINDING[sign], depth)
        if sign == "(":
            if operator(left) == "/":
                raise NotationError(
                    "it is unclear how much is below the line in a/b(c); "
                    "put brackets round the whole denominator, or write * "
                )
            return Apply("·", (left, right))
        if sign in (":", "in") and operator(left) in (":", "in"):
            raise NotationError("a ratio has just two sides; write one like 1:5")
        if sign in COMPARISONS and isinstance(left, Apply):  # 0.4 < p < 0.6
            last = left.operands[1] if left.operator == "chain" else left
            if isinstance(last, Apply) and last.operator in COMPARISONS:
                return Apply("chain", (left, Apply(sign, (last.operands[1], right))))
        return Apply(sign, (left, right))

    def operand(self, depth: int) -> Node:
        token = self.take()
        if not isinstance(token, str):
            return token
        if token == "(":
            inner = self.expression(0, depth)
            self.expect(")")
            return Apply("()", (inner,))
        if token in ("-", "+"):
            inner = self.expression(_NEGATIVE, depth)
            return Apply("negative", (inner,)) if token == "-" else inner
        if token == "not":
            return Apply("not", (self.expression(_NOT, depth),))
        if token.lower() in ("true", "false"):
            return Apply(token.lower(), ())
        if token in BINDING or token in KEYWORDS or token in ("", ")", ","):
            where = f"before '{token}'" if token else "at the end"
            raise NotationError(f"a number is missing {where}; add it")
        return self.call(token, depth) if self.peek() == "(" else token

    def call(self, name: str, depth: int) -> Node:
        if name not in self.functions:
            mend = suggestion(name, [*QUERIES, *COLLECTIONS, *FUNCTIONS])
            mend = "write ln, log10 or log2" if name == "log" else mend
            raise NotationError(f"there is no function '{name}' (to multiply, write *); {mend}")
        operands: list[Node] = []
        while self.peek() == ("," if operands else "("):
            self.take()
            operands.append(self.expression(0, depth))
        self.expect(")")
        if name in ("min", "max") and len(operands) > 2:
            return reduce(lambda left, right: Apply(name, (left, right)), operands)
        if len(operands) != (wanted := self.functions[name]):
            raise NotationError(f"{name}(...) has {len(operands)} numbers; give it {wanted}")
        return Apply(name, tuple(operands))
