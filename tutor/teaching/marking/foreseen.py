"""The answers that can be foreseen for one key: mistakes, and right work that was rounded."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial

from tutor.bank.question import Key, NumberPart, Part, Question, TablePart
from tutor.caching import once_for_each
from tutor.engine.calculation import Calculation, calculations
from tutor.engine.formulas import Formula, Operator, Term
from tutor.engine.quantities import Quantity, Role
from tutor.engine.rules import Rule
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.display import as_float
from tutor.notation.queries import Scope
from tutor.notation.syntax import Apply, Node, Query, is_literal, unbracketed
from tutor.teaching.marking.rounding import Rounded, honest_values, rounding_reach
from tutor.teaching.mistakes.derived import Derived, derived_mistakes
from tutor.teaching.mistakes.finding import known_for_sum, known_mistakes
from tutor.teaching.mistakes.record import Mistake

_OPERATORS: dict[str, Operator] = {"+": "+", "-": "−", "*": "×", "·": "×", "/": "÷", "^": "^"}
_NORMAL = frozenset([Rule.PRECISIONS_ADD, Rule.NORMAL_AREA, Rule.NORMAL_POINT])


class Foreseen:
    """Each kind is worked out when an answer first needs it; a right answer needs none."""

    def __init__(
        self,
        working: Working,
        key: Key,
        known: Callable[[], list[Mistake]] | None = None,
        goal: Term | None = None,
        nearby: Sequence[Quantity] = (),
        derives: bool = True,
    ) -> None:
        self.key, self._working, self._goal = key, working, goal or key.quantity
        self._known = known or partial(known_mistakes, working.model, key)
        self._nearby, self._derives = nearby, derives

    @cached_property
    def known(self) -> list[Mistake]:
        """The likeliest first. With any that equal the key: `check` and draws look for those."""
        return self._known()

    @cached_property
    def derived(self) -> Derived:
        if not self._derives or not self._working.goals:
            return Derived(self.key, ())
        return derived_mistakes(self._working, self.key, self._ways, self.known, self._nearby)

    @cached_property
    def rounded_throughout(self) -> list[Rounded]:
        return self._rounded(every_step=True)

    @cached_property
    def honest(self) -> list[Rounded]:
        """Work that is rounded throughout comes first."""
        return self.rounded_throughout + self._rounded(every_step=False)

    @cached_property
    def reach(self) -> tuple[float, float]:
        """Of right work with any of its steps rounded, where a normal distribution enters."""
        rules = (o.step.rule for way in self._ways for o in way.operations if o.step)
        is_normal = self.key.tolerance is None and not _NORMAL.isdisjoint(rules)
        return rounding_reach(self._ways if is_normal else [])

    def _rounded(self, every_step: bool) -> list[Rounded]:
        """An author's tolerance replaces all such allowances, and a count is exact."""
        is_fixed = self.key.tolerance is not None or self.key.form == "count"
        return [] if is_fixed else honest_values(self._ways, every_step)

    def divided_by(self, scale: int) -> "Foreseen":
        """For a cell that leaves out the binomial coefficient. No mistake is foreseen there."""
        key = self.key._replace(value=self.key.value / scale)
        goal = None if self._goal is None else Formula("÷", (self._goal, scale))
        return Foreseen(self._working, key, list, goal, derives=False)

    def past_one(self) -> list[Mistake]:
        """Known mistakes that give no probability, which `known` therefore leaves out."""
        unbounded = known_mistakes(self._working.model, self.key._replace(form="number"))
        return [mistake for mistake in unbounded if mistake.value > 1]

    def known_near(self, typed: Fraction) -> list[Mistake]:
        """Rounding to two digits moves a number by less than a tenth, so only those need a look."""
        low, high = sorted((0.9 * (x := as_float(typed)), 1.1 * x))
        return [mistake for size, mistake in self._known_sizes if low <= size <= high]

    @cached_property
    def _ways(self) -> list[Calculation]:
        return calculations(self._working, self._goal) if self._goal is not None else []

    @cached_property
    def _known_sizes(self) -> list[tuple[float, Mistake]]:
        return [(as_float(m.value), m) for m in self.known if m.value != self.key.value]


def foresee(question: Question, part: Part) -> None:
    """Works out ahead of time what a wrong answer would be compared with."""
    if isinstance(part, NumberPart):
        ahead = foreseen(question, part)
        _ = ahead.known, ahead.derived, ahead.honest


def foreseen(question: Question, part: Part, blank: int = 0) -> Foreseen:
    if blank not in (kept := _kept_for(part)):
        key, nearby = part.keys[blank], _asked_in(question)
        if isinstance(part, NumberPart):
            scope, working, answer = question.scope, part.working, part.answer
            known = partial(known_for_sum, scope, working.goals, key, answer, part.mistakes)
            goal = key.quantity or _as_formula(scope, answer)
            kept[blank] = Foreseen(working, key, known, goal, nearby)
        else:
            # A table shows its own working, so a slip in it is found cell by cell.
            is_cell = isinstance(part, TablePart)
            is_shown = is_cell and key.quantity and part.working.role(key.quantity) in _WORKED
            kept[blank] = Foreseen(part.working, key, nearby=nearby, derives=not is_shown)
    return kept[blank]


def forget(part: Part) -> None:
    """For a caller who has marked all its answers, and would have the memory back."""
    _kept_for(part).clear()
    part.working.forget_other_routes()


def mistakes(question: Question, part: Part, blank: int = 0) -> list[Mistake]:
    return foreseen(question, part, blank).known


_WORKED = (Role.NUMERATOR, Role.TOTAL, Role.POSTERIOR)


@once_for_each
def _kept_for(part: Part) -> dict[int, Foreseen]:
    """A class's answers ask about the same part over and over."""
    return {}


def _asked_in(question: Question) -> list[Quantity]:
    numbers = (part for part in question.parts if not isinstance(part, TablePart))
    return [goal for part in numbers for goal in part.working.goals]


def _as_formula(scope: Scope, node: Node) -> Term | None:
    """An author's arithmetic, as far as it is plain sums, products and quotients."""
    node = unbracketed(node)
    with suppress(TutorError):
        if isinstance(node, Query):
            return scope.quantity(node)
        if not isinstance(node, Apply) or node.operator not in _OPERATORS or is_literal(node):
            return scope.number(node)
        left, right = (_as_formula(scope, operand) for operand in node.operands)
        if left is not None and right is not None:
            return Formula(_OPERATORS[node.operator], (left, right))
    return None
