"""Working backwards in a model of variables or of events.

Such a model holds only numbers. So it is worked at a few values beside the answer, and whatever
differs between those workings is written in terms of x.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.bank.phrases import Names
from tutor.bank.question import NumberPart, Question
from tutor.engine.approximate import Approximate
from tutor.engine.formulas import Formula, Special, Term, compute
from tutor.engine.quantities import Quantity
from tutor.engine.working import Working
from tutor.errors import TutorError, Unanswerable
from tutor.messages import Equation
from tutor.notation.display import exact, spelt
from tutor.notation.queries import Scope
from tutor.notation.searching import counts_tried, equation_in
from tutor.notation.syntax import Node, Query, Search, walk
from tutor.teaching.explaining.outline import outline, write_up
from tutor.teaching.explaining.passages import Hint, hint, step_reason
from tutor.teaching.explaining.withholding import withheld_in_solution
from tutor.teaching.explaining.writer import USUAL_DIGITS, Writer
from tutor.teaching.wording import notation

_SAMPLES = 4
_MOST_LINES = 12
_LONGEST, _LONGEST_NUMBERS = 160, 24


def forward_writer(question: Question, search: Search, tried: Scope) -> Writer:
    working = Working(tried.model, tried.quantities(search.condition))
    return Writer(working, Names(tried.model, question.names.labels))


def first_try(question: Question, search: Search) -> tuple[Fraction, Scope]:
    """The first count that shows the method, as one that is simply too few does not."""
    return next(
        (n, tried)
        for n, tried, holds in counts_tried(question.scope, search)
        if holds or all(map(tried.model.value, tried.quantities(search.condition)))
    )


def trial_hints(question: Question, search: Search, is_open: bool) -> Iterator[Hint]:
    """Once the part is settled, the working for that count comes all at once."""
    n, tried = first_try(question, search)
    writer = forward_writer(question, search, tried)
    if not writer.working.goals:
        return
    opening = f"Here is how it goes for {search.unknown} = {n}."
    why = writer.working.step(writer.working.goals[0]).rule.why
    if is_open:
        part = next(p for p in question.parts if isinstance(p, NumberPart) and p.answer == search)
        writer.withheld = withheld_in_solution(question, part)
        first, *rest = (each for passage in outline(writer) for each in passage.hints())
        yield from (hint(opening, *first.messages, why=first.why), *rest)
    else:
        yield hint(opening, *write_up(writer), why=why)
    yield hint(f"If that falls short, do the same for each larger {search.unknown}.", why=why)


def _beside_the_answer(question: Question, search: Search) -> dict[Fraction, Scope]:
    """Never the answer itself, so that nothing made from these can give it away."""
    root, found = question.scope.solution(search)[0], dict[Fraction, Scope]()
    small = Fraction(10) ** (len(str(int(abs(root) * 10**12))) - 15 if root else -3)
    for step in small, -small, Fraction(1), Fraction(-1):
        with suppress(TutorError):
            start = round(root / step) * step
            for x in (start + step * i for i in range(1, _SAMPLES + 1)):
                (tried := question.scope.changed(search.unknown, x)).truth(search.condition)
                found[x] = tried
            return found
        found.clear()
    return found


def fixed_whatever_x(question: Question, search: Search) -> Callable[[Quantity], bool]:
    """Its value is the same, and so is its name, which P(score > x) is not."""
    samples = _beside_the_answer(question, search).values()
    workings = [forward_writer(question, search, tried).working for tried in samples]
    each = [{(s.quantity, w.value(s.quantity)) for s in w.steps()} for w in workings]
    return {q for q, _ in set.intersection(*each or [set()])}.__contains__


class _InX(Fraction):
    """A number that is written as a formula in x."""

    text: str
    binding: int  # how tightly its outermost sign binds

    @staticmethod
    def of(value: Fraction, text: str, binding: int) -> "_InX":
        number = _InX(value)
        number.text, number.binding = text, binding
        return number


class _Algebra(Writer):
    def __init__(self, question: Question, search: Search) -> None:
        self.samples = _beside_the_answer(question, search)
        writers = [forward_writer(question, search, tried) for tried in self.samples.values()]
        if not writers:
            raise Unanswerable("there is no value beside the answer")
        super().__init__(writers[0].working, writers[0].names)
        self.workings = [writer.working for writer in writers]
        self.lines: dict[Quantity, Hint] = {}

    def text(self, term: Term) -> str:
        return self._written(term, USUAL_DIGITS, 0)

    def _written(self, term: Term, digits: int, outer: int, within: Quantity | None = None) -> str:
        if isinstance(term, _InX):
            return f"({term.text})" if term.binding < outer else term.text
        return super()._written(term, digits, outer, within)

    def in_x(self, terms: Sequence[Term]) -> Term:
        """One term, as it is in each sample. Raises `Unanswerable` if no formula gives it."""
        if not all(isinstance(term, type(terms[0])) for term in terms):
            raise Unanswerable("the workings differ")
        values = [compute(t, w.value) for t, w in zip(terms, self.workings, strict=True)]
        if quantities := [term for term in terms if isinstance(term, Quantity)]:
            return self._quantity(quantities, values)
        if formulas := [term for term in terms if isinstance(term, Formula)]:
            sign = formulas[0].operator
            shapes = {(getattr(f.operator, "name", f.operator), len(f.terms)) for f in formulas}
            is_unwritten = isinstance(sign, Special) and sign.name in ("rising", "pick")
            if len(shapes) > 1 or (is_unwritten and len(set(values)) > 1):
                raise Unanswerable("the workings differ")
            columns = zip(*(formula.terms for formula in formulas), strict=True)
            return Formula(sign, tuple(map(self.in_x, columns)))
        if (line := self._line(values)) is None:
            raise Unanswerable("this is not a line")
        return line

    def _quantity(self, each: Sequence[Quantity], values: Sequence[Fraction]) -> Term:
        steps = [working.step(q) for working, q in zip(self.workings, each, strict=True)]
        plain, found = self._line(values), None
        if len(set(values)) > 1 and all(isinstance(step.formula, Formula) for step in steps):
            with suppress(Unanswerable):
                found = self.in_x([s.formula for s in steps if isinstance(s.formula, Formula)])
        is_named = len(set(each)) == 1  # if not, its own name holds x, and it gets no line
        if (result := plain if plain is not None and (is_named or not found) else found) is None:
            raise Unanswerable("no formula gives this")
        if is_named and each[0] not in self.lines:
            is_fixed = len(set(values)) == 1
            sides = [self.sum(each[0])] if is_fixed else [self.text(found)] if found else []
            sides = [notation(self.names, each[0]), *sides, self.text(result)]
            line = Equation(tuple(dict.fromkeys(filter(None, sides))))
            reason = step_reason(self.names, steps[0])
            self.lines[each[0]] = hint(reason, line, why=steps[0].rule.why)
        return result

    def _line(self, values: Sequence[Fraction]) -> Fraction | None:
        """As level + slope × x, if it is that."""
        if len(set(values)) == 1:
            return values[0]
        points = list(zip(self.samples, values, strict=True))
        (a, p), (b, q) = points[:2]
        slope = (q - p) / (b - a)
        level = p - slope * a
        if isinstance(p, Approximate) or any(y != level + slope * x for x, y in points):
            return None
        size = exact(abs(slope))
        if len(size + exact(level)) > _LONGEST_NUMBERS:
            return None
        term = "x" if abs(slope) == 1 else f"{f'({size})' if '/' in size else size} × x"
        if not level and slope < 0:
            return _InX.of(p, f"−{term}", 0)
        if not level:
            return _InX.of(p, term, 4 if slope == 1 else 2)
        if level < 0 < slope:
            return _InX.of(p, f"{term} − {exact(-level)}", 1)
        return _InX.of(p, f"{exact(level)} {'+' if slope > 0 else '−'} {term}", 1)

    def side(self, node: Node) -> str:
        def leaf(each: Node) -> str:
            if not isinstance(each, Query):
                numbers = [tried.number(each) for tried in self.samples.values()]
                return self._written(self.in_x(numbers), USUAL_DIGITS, 0 if each is node else 3)
            term = self.in_x([tried.quantity(each) for tried in self.samples.values()])
            return self._written(term, USUAL_DIGITS, 0 if each is node else 3)

        return spelt(node, leaf)


def algebra_hints(question: Question, search: Search) -> list[Hint]:
    """The working with x in it, and the equation that it ends in."""
    left, right, _ = equation_in(search)
    with suppress(Unanswerable):
        algebra = _Algebra(question, search)
        sides = tuple(map(algebra.side, (left, right)))
        if len("".join(sides)) <= _LONGEST:
            lines = list(algebra.lines.values())[-_MOST_LINES:]
            return [*lines, hint("That makes this equation. Solve it for x.", Equation(sides))]
    said = hint(
        "No short formula in x gives this. Work it out for a value of x, and then for others, "
        "closing in on the target from both sides."
    )
    return [said] if any(isinstance(node, Query) for node in walk(search.condition)) else []
