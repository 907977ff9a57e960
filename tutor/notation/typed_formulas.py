"""A formula in one variable from what a student typed: `f(θ) = 12θ²(1 − θ) for 0 < θ < 1`."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.expressions import FALSE, TRUE, Expression, Op, is_condition
from tutor.engine.operations import CONSTANTS, ON_FRACTIONS, ORDERINGS, NoValue, bits
from tutor.notation.formula_text import formula_text
from tutor.notation.grammar import Parser
from tutor.notation.hesitation import without_hesitation, without_reason
from tutor.notation.juxtaposing import UnknownWord, with_signs
from tutor.notation.numerals import AmbiguousNumber, plain_signs
from tutor.notation.syntax import Apply, Node, NotationError
from tutor.notation.typed import Unreadable
from tutor.patterns import lazy_pattern

MAX_FORMULA = 400
_MOST_NUMBERS = 40  # marking works the formula out again for each
_MOST_BITS = 40_000  # of them all together
_X, _SOME_CONSTANT, _ENDLESS = "variable", "constant", "endless"
_CALLS = {"abs": "abs", "min": "min", "max": "max", "choose": "C", "gamma": "Γ", "γ": "Γ"}
_CALLS |= {"b": "B", "beta": "B"}
_OF_NUMBERS = ("C", "!", "Γ", "B")
_TITLE = r"(?:the )?(?:posterior|prior|density|pdf|answer|[fy])(?: density| pdf)?"
_FUNCTION = r"(?:[fghpqπ](?:_?\w)?|pi|pdf|density|posterior|prior)"
_WHERE = lazy_pattern(
    r"(.+?)(?:,? (?:for|when|where|on|if(?!.* else ))|,(?![^()]*\))(?=.*[<>≤≥])) ?(.+)"
)
_BETWEEN_SIDES = lazy_pattern(r"((?<![<>!])[=≈∝])")
_BETWEEN_CASES = lazy_pattern(r";|(?:,|,? and) (?=[^,<>≤≥]+(?: (?:for|when|if) | otherwise$))")
_ELSEWHERE = lazy_pattern(r"[,;]? (?:and )?(?:\(?0 (?:otherwise|elsewhere)\)?|otherwise 0)$")


class TypedFormula(NamedTuple):
    formula: Expression  # with each number as it was typed
    is_proportional: bool  # it says itself that its constant is left open

    @property
    def states_a_range(self) -> bool:
        last = self.formula
        while isinstance(last, Op) and last.operator == "if":
            last = last.operands[2]
        return last is not self.formula and last == FALSE

    def text(self, variable: str) -> str:
        written = formula_text(self.formula, lambda _: symbol_for(variable))
        return f"∝ {written}" if self.is_proportional else written


def symbol_for(variable: str) -> str:
    """θ for theta; most names are their own."""
    with suppress(KeyError):
        return unicodedata.lookup(f"greek small letter {variable.replace('lambda', 'lamda')}")
    return variable


def read_formula(typed: str, variable: str) -> TypedFormula:
    mend = f"Type a formula in {variable}"
    if len(typed) > MAX_FORMULA:
        raise Unreadable(f"That is over {MAX_FORMULA} characters. {mend}.")
    try:
        return _Reader(variable).whole(
            _plain(without_hesitation(without_reason(typed.strip())).rstrip(".? "))
        )
    except UnknownWord as error:
        raise Unreadable(f"I can't tell what '{error.word}' is. {mend} alone.") from None
    except (NotationError, AmbiguousNumber, NoValue) as error:
        raise Unreadable(f"I can't read that: {error}. {mend}.") from None


def _plain(typed: str) -> str:
    text = re.sub(r"\\(?:left|right|[,;! ])|\$", "", typed).replace("\\propto", "∝")
    text = re.sub(r"\\([lg])eq?\b", lambda m: "≤" if m[1] == "l" else "≥", text)
    text = plain_signs(re.sub(r"\b[Cc]\((?=\d+, ?\d+\))", "choose(", text))
    if re.search(r"\d,\d", re.sub(r"(?:[a-zγ]|(?:on|in|∈) ?)\([^()]*\)", "", text)):
        raise AmbiguousNumber("a comma cannot go in a number; write it like 0.5 or 15000")
    return text.replace("\\", " ").strip()


def _numbers_in(formula: Expression) -> list[Fraction]:
    if isinstance(formula, Op):
        return [x for operand in formula.operands for x in _numbers_in(operand)]
    return [formula] if isinstance(formula, Fraction) else []


class _Reader:
    def __init__(self, variable: str) -> None:
        own = (variable.lower(), plain_signs(symbol_for(variable)), "theta", "θ")
        self.names = dict.fromkeys(["c", "k", "const"], _SOME_CONSTANT)
        self.names |= dict.fromkeys(["inf", "infinity", "∞"], _ENDLESS) | dict.fromkeys(own, _X)
        self.calls = {word: call for word, call in _CALLS.items() if word not in own}
        self.variable, self.has_open_constant = variable, False
        self._own = "|".join(map(re.escape, own))

    def whole(self, text: str) -> TypedFormula:
        """Of several sides, the last counts. `total = 1/6` and `θ = 0.5` are no answers."""
        name = rf"(?:{_FUNCTION} ?\((?:{self._own})(?: ?\|[^()]*)?\)|{_TITLE})"
        opening = re.match(rf"(?:{name} ?(?::|is\b|(?=[=≈∝])) ?|it'?s |it is )*[=≈]?", text)
        text = text[opening.end() if opening else 0 :].replace("proportional to", "∝")
        *working, last = map(str.strip, _BETWEEN_SIDES.split(text))
        earlier = [self._amount(side) for side in working[::2] if side]
        if _X in earlier or not (re.search(r"\d", last) or self._mentions_variable(last)):
            raise Unreadable(f"I don't see a formula there. Type one in {self.variable}.")
        self.has_open_constant = working[-1:] == ["∝"]
        sizes = list(map(bits, _numbers_in(formula := self._by_cases(last))))
        if len(sizes) > _MOST_NUMBERS or sum(sizes) > _MOST_BITS:
            raise NotationError("its numbers are too many or too long; simplify it")
        return TypedFormula(formula, self.has_open_constant)

    def _mentions_variable(self, text: str) -> bool:
        return bool(re.search(rf"(?<![a-z])[ck]?(?:{self._own})(?![a-z])", text))

    def _by_cases(self, text: str) -> Expression:
        """`a for x < 1; b for x > 1`, or `a if x < 1 else b`."""
        formula: Expression | None = None
        for case in reversed(_BETWEEN_CASES.split(_ELSEWHERE.sub("", text))):
            case = case.strip().removesuffix(" otherwise")
            if where := _WHERE.fullmatch(case):
                holds, then = self._condition(where[2]), self._amount(where[1])
                formula = Op("if", (holds, then, FALSE if formula is None else formula))
            elif formula is None:
                formula = self._amount(case)
            else:
                raise NotationError("each piece needs its range; write it like `2 for x < 0.5`")
        assert formula is not None
        return formula

    def _condition(self, text: str) -> Expression:
        ends = re.fullmatch(r"(?:\S+ (?:in|∈) ?)?\((.+), ?(.+)\)", text) or re.fullmatch(
            r"(?:\S+ )?(?:from|between) (.+) (?:to|and) (.+)", text
        )
        found = self._parsed(f"{ends[1]} < θ < {ends[2]}" if ends else text)
        if not is_condition(found):
            raise NotationError("a range is a comparison; write it like 0 < x < 1")
        return found

    def _amount(self, text: str) -> Expression:
        if re.fullmatch(r"(?:beta|b|gamma|normal|n|uniform) ?\([^()]*,[^()]*\)", text):
            raise NotationError("that names a distribution, and this asks for its density")
        text = re.sub(rf"(?<![a-z]) ?d(?:{self._own})$", "", text)  # as some books write a density
        if "x" not in self.names and self._mentions_variable(text):
            text = text.replace(" x ", "*")
        if is_condition(found := self._parsed(text)):
            raise NotationError("that is a comparison; leave just the formula")
        return found

    def _parsed(self, text: str) -> Expression:
        text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
        return self._expression(_FormulaParser(with_signs(text, self.names, self.calls)).whole())

    def _expression(self, node: Node) -> Expression:
        """Nothing is worked out yet, but for functions that only take plain numbers."""
        if isinstance(node, Fraction):
            return node
        if isinstance(node, str):
            self.has_open_constant |= node == _SOME_CONSTANT
            known = {_SOME_CONSTANT: TRUE, _ENDLESS: Fraction(10**300), **CONSTANTS}
            return known.get(node, node)
        assert isinstance(node, Apply)
        sign = {"·": "*", "chain": "and"}.get(node.operator, node.operator)
        operands = tuple(map(self._expression, node.operands))
        if sign == "()" or (sign == "*" and node.operands[0] == _SOME_CONSTANT):
            return operands[-1]
        if sign in _OF_NUMBERS:
            if not all(isinstance(x, Fraction) and x >= 0 for x in operands):
                raise NotationError(f"{sign} takes plain numbers here; work out what is inside it")
            with suppress(ValueError, OverflowError):
                return ON_FRACTIONS[sign](*operands)  # type: ignore[no-any-return]
        elif sign in (*ON_FRACTIONS, *ORDERINGS, "if", "and", "or"):
            return Op(sign, operands)
        raise NotationError(f"'{sign}' cannot go there; remove it")


class _FormulaParser(Parser):
    functions = Parser.functions | {"Γ": 1, "B": 2}
