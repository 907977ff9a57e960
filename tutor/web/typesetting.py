"""The tutor's own equations with stacked fractions and raised powers, in pieces that can wrap.

Whatever could be read in two ways, or is too wide for a phone when stacked, stays as it is written.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.export.markup import text
from tutor.messages import Equation

WIDEST = 30  # letters above or below a fraction's line
DEEPEST = 8  # brackets within brackets
_SIGN = re.compile(r" [-+−×÷=≈<>≤≥∝] ")
_POWER = re.compile(r"\^")
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
_FRACTION = re.compile(r"(\d+)/(\d+)")
_NAME = re.compile(r"[^\W\d]\w*")


class _Term(NamedTuple):
    written: str
    inner: str  # as MathML, without any brackets of its own
    is_bracketed: bool = False
    is_whole: bool = True  # so a sign beside it applies to all of it
    is_tall: bool = False

    @property
    def mathml(self) -> str:
        if not self.is_bracketed:
            return self.inner
        stretchy = f'stretchy="{str(self.is_tall).lower()}"'
        return f"<mrow><mo {stretchy}>(</mo>{self.inner}<mo {stretchy}>)</mo></mrow>"

    @property
    def html(self) -> str:
        if self.is_tall and len(self.written) <= 2 * WIDEST:
            return f'<math displaystyle="true">{self.mathml}</math>'
        return text(self.written)


def equation_html(equation: Equation) -> str:
    first, *rest = equation.sides
    sides = [_side(first), *(f"=&nbsp;{_side(side)}" for side in rest)]
    if equation.result:
        sign, _, value = equation.result.partition(" ")
        sides.append(f"<b>{text(sign)}&nbsp;{_side(value)}</b>")
    return f'<p class="equation">{" ".join(f"<span>{side}</span>" for side in sides)}</p>'


def _side(written: str) -> str:
    return " ".join(term.html for term in _terms(written, 0))


def _outside_brackets(pattern: re.Pattern[str], written: str) -> Iterator[str]:
    """As `re.split` does when it keeps what it splits at."""
    start = depth = at = 0
    for found in pattern.finditer(written):
        passed, at = written[at : found.start()], found.start()
        depth += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
        if not depth:
            yield from (written[start:at], found[0].strip())
            start = found.end()
    yield written[start:]


def _terms(written: str, depth: int) -> list[_Term]:
    """With the signs between them."""
    first, *rest = _outside_brackets(_SIGN, written)
    terms = [_term(first, depth)]
    for sign, operand in zip(rest[::2], rest[1::2], strict=True):
        above, below = terms[-1], _term(operand, depth)
        is_divisor = len(terms) > 1 and terms[-2].written == "÷"
        fits = max(len(above.written), len(below.written)) <= WIDEST + 2
        if sign == "÷" and above.is_whole and below.is_whole and fits and not is_divisor:
            fraction = f"<mfrac>{above.inner}{below.inner}</mfrac>"
            terms[-1] = _Term(f"{above.written} ÷ {operand}", fraction, is_tall=True)
        else:
            terms += [_Term(sign, f"<mo>{text(sign)}</mo>"), below]
    return terms


def _term(written: str, depth: int) -> _Term:
    if _NUMBER.fullmatch(written):
        return _Term(written, f"<mn>{written}</mn>")
    if _NAME.fullmatch(written):
        return _Term(written, f"<mi>{text(written)}</mi>")
    if found := _FRACTION.fullmatch(written):
        fraction = f"<mfrac><mn>{found[1]}</mn><mn>{found[2]}</mn></mfrac>"
        return _Term(written, fraction, is_whole=False, is_tall=True)
    head, bracket, tail = written.partition("(")
    is_closed = bool(bracket) and _closes_at_the_end(tail)
    if is_closed and not head and depth < DEEPEST:
        terms = _terms(tail[:-1], depth + 1)
        inner = f"<mrow>{''.join(term.mathml for term in terms)}</mrow>"
        is_tall = any(term.is_tall for term in terms)
        is_fraction = len(terms) == 1 and terms[0].inner.startswith("<mfrac>")
        return _Term(written, inner, not is_fraction, is_tall=is_tall)
    if len(pieces := list(_outside_brackets(_POWER, written))) == 3 and depth < DEEPEST:
        base, power = _term(pieces[0], depth + 1), _term(pieces[2], depth + 1)
        if base.is_whole and power.is_whole:
            base = base._replace(is_bracketed=base.written.startswith("("))
            return _Term(written, f"<msup>{base.mathml}{power.inner}</msup>", is_tall=True)
    is_call = is_closed and bool(_NAME.fullmatch(head))
    return _Term(written, f"<mtext>{text(written)}</mtext>", is_whole=is_call)


def _closes_at_the_end(after_opening: str) -> bool:
    depth = 1
    for i, letter in enumerate(after_opening, 1):
        depth += {"(": 1, ")": -1}.get(letter, 0)
        if not depth:
            return i == len(after_opening)
    return False
