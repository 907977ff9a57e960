"""An author's own arithmetic, with its numbers in."""

import re
from fractions import Fraction

from tutor.notation.display import exact, shown, spelt
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query, is_literal, operator, walk
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.wording import notation


def authors_sum(writer: Writer, scope: Scope, answer: Node) -> str:
    """Empty if there is no sum to show, or if showing it would simply give the answer."""
    if not isinstance(answer, Apply) or is_literal(answer) or "if" in map(operator, walk(answer)):
        return ""
    shows_answer = False

    def leaf(node: Node) -> str:
        nonlocal shows_answer
        if isinstance(node, Query) and writer.hides(quantity := scope.quantity(node)):
            return notation(writer.names, quantity)
        x = scope.number(node)
        shows_answer |= x not in (0, 1) and any(x == key.value for key in writer.withheld.keys)
        return exact(x) if isinstance(node, Fraction) else shown(x)

    text = spelt(answer, leaf)
    return "" if shows_answer or re.fullmatch(r"\d+[/:]\d+", text) else text
