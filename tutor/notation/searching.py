"""`where` in a model of variables or of events, which is built again for each value tried."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from tutor.engine.roots import REACH, roots_of
from tutor.english import listed
from tutor.errors import TutorError, Unanswerable
from tutor.notation.display import decimal
from tutor.notation.queries import MAX_SEARCH, Scope
from tutor.notation.syntax import Apply, Node, NotationError, Search, operator, unbracketed


def counts_tried(scope: Scope, search: Search) -> Iterator[tuple[Fraction, Scope, bool]]:
    """From the first that makes sense: 3 heads need 3 tosses. With whether each does it."""
    if search.unknown in scope.values:
        scope.truth(search.condition)  # a fault that is not the count's
    first: TutorError | None = None
    has_begun = False
    for n in map(Fraction, range(1, MAX_SEARCH + 1)):
        try:
            holds = (tried := scope.changed(search.unknown, n)).truth(search.condition)
        except TutorError as error:
            if has_begun:
                raise Unanswerable(
                    f"no {search.unknown} below {n} does it, and at {n} the model has no answer; "
                    "change the target"
                ) from None
            first = first or error
        else:
            has_begun = True
            yield n, tried, holds
    if first and not has_begun:
        raise first


def smallest_count(scope: Scope, search: Search) -> tuple[Fraction, Scope]:
    for n, tried, holds in counts_tried(scope, search):
        if holds:
            return n, tried
    raise Unanswerable(f"no {search.unknown} up to {MAX_SEARCH} does it; change the target")


def equation_in(search: Search) -> tuple[Node, Node, list[Node]]:
    """Its two sides, and any limits that are joined to it by `and`."""
    equation, limits = unbracketed(search.condition), list[Node]()
    while isinstance(equation, Apply) and equation.operator == "and":
        limits.append(equation.operands[1])
        equation = unbracketed(equation.operands[0])
    if not isinstance(equation, Apply) or operator(equation) != "=":
        name = search.unknown
        raise NotationError(f"write '{name} where A = B', or 'smallest {name} where A >= B'")
    return equation.operands[0], equation.operands[1], limits


def solved_value(scope: Scope, search: Search) -> tuple[Fraction, Scope]:
    name, (left, right, limits) = search.unknown, equation_in(search)
    guess = scope.number(name)
    scope.number(left), scope.number(right), list(map(scope.truth, limits))  # any fault as written

    def gap(x: Fraction) -> Fraction | None:
        with suppress(TutorError):
            if all(map((tried := scope.changed(name, x)).truth, limits)):
                return tried.number(left) - tried.number(right)
        return None

    roots = roots_of(gap, guess)
    if len(roots) > 1:
        some = listed([decimal(root) for root in roots[:2]])
        between = sum(roots[:2]) / Fraction(2)
        side = "<" if guess < between else ">"  # that of the value as written
        raise Unanswerable(
            f"several values of '{name}' make this true, such as {some}; add a limit that leaves "
            f"one, as in `… and {name} {side} {decimal(between, 3)}`"
        )
    if not roots:
        reach = decimal(REACH * max(abs(guess), Fraction(1)))
        raise Unanswerable(
            f"no value of '{name}' within ±{reach} makes this true; change the target"
        )
    return roots[0], scope.changed(name, roots[0])
