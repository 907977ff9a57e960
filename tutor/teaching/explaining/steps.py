"""A working as small questions, for a student to go through."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.phrases import Names
from tutor.bank.question import Key, NumberPart, Part, Question, TablePart, key_for
from tutor.effort import MAX_EFFORT
from tutor.engine.formulas import Formula, compute
from tutor.engine.quantities import Factor, Odds, Quantity, Role, role
from tutor.engine.rules import Rule
from tutor.engine.steps import Route
from tutor.engine.unknown import InTermsOfX
from tutor.engine.working import Working
from tutor.errors import TutorError, Unanswerable
from tutor.messages import Equation, Message, Say
from tutor.notation.display import equals, percent, shown, spelt
from tutor.notation.event_scope import EventScope
from tutor.notation.syntax import Apply, Node, Search, is_literal, operator, unbracketed, walk
from tutor.teaching.explaining.hints import goals_to_work, hint_writer
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import MOST_ROWS_ASKED, step_reason
from tutor.teaching.explaining.with_unknown import first_try, fixed_whatever_x, forward_writer
from tutor.teaching.explaining.withholding import withheld_in_solution
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.foreseen import Foreseen
from tutor.teaching.wording import describe


class SmallQuestion(NamedTuple):
    foreseen: Foreseen
    ask: str
    rule: Rule | None  # None for an author's arithmetic
    worked: tuple[Message, ...]

    @property
    def key(self) -> Key:
        return self.foreseen.key


def search_in(part: Part) -> Search | None:
    if isinstance(part, NumberPart) and isinstance(part.answer, Search):
        return part.answer
    return None


def step_writer(question: Question, part: Part, filled: int = 0) -> Writer:
    """For a search it works forwards: from one observation, or from the unknown's true value."""
    if not (search := search_in(part)):
        return hint_writer(question, part, filled)
    scope = question.scope
    if isinstance(scope, EventScope):
        _, at = first_try(question, search) if search.smallest else scope.solution(search)
        writer = forward_writer(question, search, at)
        return Writer(writer.working, writer.names, withheld_in_solution(question, part))
    tried = scope.changed(search.unknown, Fraction(1) if search.smallest else part.keys[0].value)
    working = Working(tried.model, tried.quantities(search.condition), Route.ODDS)
    names = Names(tried.model, question.names.labels)
    return Writer(working, names, withheld_in_solution(question, part))


def open_to_tell(question: Question, part: Part, writer: Writer) -> Callable[[Quantity], bool]:
    """Whether a quantity's value can be told without giving an answer away."""
    if not (search := search_in(part)) or search.smallest:
        return lambda quantity: not writer.hides(quantity)
    if isinstance(question.scope, EventScope):
        is_fixed = fixed_whatever_x(question, search)
        return lambda quantity: is_fixed(quantity) and not writer.hides(quantity)
    _, with_x = question.scope.in_terms_of(search.unknown)

    def is_open(quantity: Quantity) -> bool:
        with suppress(TutorError):
            return not isinstance(with_x.value(quantity), InTermsOfX) and not writer.hides(quantity)
        return False

    return is_open


def small_question(writer: Writer, quantity: Quantity) -> SmallQuestion:
    step, names = writer.working.step(quantity), writer.names
    worked = Say(step_reason(names, step), "hint"), writer.equation(quantity)
    foreseen = Foreseen(writer.working, key_for(writer.working, quantity))
    return SmallQuestion(foreseen, f"Tell me {describe(names, quantity)}.", step.rule, worked)


def small_questions(question: Question, part: Part) -> list[SmallQuestion]:
    """The author's own, or else those of the working. They stop short of the answer."""
    if part.steps:
        return [_arithmetic(question, part, step.ask, step.answer) for step in part.steps]
    if isinstance(part, TablePart):
        return _one_row(question, part)
    writer = step_writer(question, part)
    if search := search_in(part):
        return list(_backwards(question, part, writer, search))
    goals = goals_to_work(part)[: 1 if part.prompt.sheet else None]
    found = _on_the_way(writer, goals) or _inputs(writer, goals)
    if part.has_own_method:  # any method starts from what the story gives
        return [small_question(writer, q) for q in found if writer.working.step(q).is_given]
    return [small_question(writer, q) for q in found] or list(_pieces(question, part, writer))


def table_writer(question: Question, part: TablePart) -> Writer:
    """For help that goes into the table's cells, as far as the total."""
    return hint_writer(question, part, len(part.keys) - len(part.prompt.sheet[-1].rows))


def _on_the_way(writer: Writer, goals: tuple[Quantity, ...]) -> list[Quantity]:
    """The values to ask for: not the answer itself, and of equal priors only the first."""
    every = (quantity for passage in outline(writer, goals) for quantity in passage.quantities())
    found, priors = [], set()
    for quantity in dict.fromkeys(every):
        with suppress(Unanswerable):  # a row that is ruled out has no odds
            x, is_prior = writer.working.value(quantity), role(quantity) is Role.PRIOR
            if not writer.hides(quantity) and not (is_prior and x in priors):
                found.append(quantity)
                if is_prior:
                    priors.add(x)
    return found


def _inputs(writer: Writer, goals: tuple[Quantity, ...]) -> list[Quantity]:
    """Or, if those would all give the answer away, theirs."""
    every = tuple(quantity for goal in goals for quantity in writer.working.inputs(goal))
    safe = [quantity for quantity in every if not writer.hides(quantity)]
    return safe[:MOST_ROWS_ASKED] if safe or not every else _inputs(writer, every)


def _one_row(question: Question, part: TablePart) -> list[SmallQuestion]:
    """Across a row that is not ruled out, and then the total."""
    update, writer = part.update, table_writer(question, part)
    rows = range(len(part.prompt.sheet[-1].rows))
    row = next(row for row in rows if part.working.value(update.cell("numerator", row)))
    cells = (update.cell(title, row) for title in update.titles[:-1])
    return [small_question(writer, cell) for cell in cells if not writer.hides(cell)]


def _backwards(
    question: Question, part: Part, writer: Writer, search: Search
) -> Iterator[SmallQuestion]:
    """What is known whatever the unknown is: in odds if that works, with the target as odds."""
    steps = writer.working.steps()
    known = list(filter(open_to_tell(question, part, writer), (step.quantity for step in steps)))
    ratios = [q for q in known if isinstance(q, Factor) or role(q) is Role.PRIOR_ODDS]
    for quantity in ratios or known[-MOST_ROWS_ASKED:]:
        small = small_question(writer, quantity)
        if search.smallest and isinstance(question.scope, EventScope):
            trial = f"Take {search.unknown} = {first_try(question, search)[0]}."
            small = small._replace(ask=f"{trial} {small.ask}")
        yield small
    if not any(isinstance(step.quantity, Odds) for step in steps):
        return
    with suppress(TutorError):
        if isinstance(search.condition, Apply):
            x = question.scope.number(search.condition.operands[-1])
            if 0 < x < 1 and not question.scope.quantities(search.condition.operands[-1]):
                odds = Apply("/", (x, Apply("()", (Apply("-", (Fraction(1), x)),))))
                ask = f"Tell me the target, {percent(x)}, as odds."
                yield _arithmetic(question, part, ask, odds)


def _pieces(question: Question, part: Part, writer: Writer) -> Iterator[SmallQuestion]:
    """The inner operations of an author's sum; if it has none, the numbers that go into it."""
    if not isinstance(part, NumberPart):
        return
    if goals := part.working.goals:
        if len(goals) == 1 and not part.working.inputs(goals[0]):
            yield from _factors(part, writer, part.working.step(goals[0]).formula)
        return
    whole, *nodes = map(unbracketed, walk(unbracketed(part.answer)))
    is_slow = len(nodes) * question.effort > 2 * MAX_EFFORT  # each piece is worked afresh
    if is_slow or any(operator(node) == "if" for node in (whole, *nodes)):
        return
    if not any(isinstance(node, Apply) and not is_literal(node) for node in nodes):
        yield from _operand(question, part, whole)
    for node in sorted(dict.fromkeys(nodes), key=lambda node: len(list(walk(node)))):
        is_sum = isinstance(node, Apply) and not is_literal(node)
        if is_sum and not writer.withheld.hides_number(question.scope.number(node)):
            ask = f"One piece of the sum is {_with_numbers(question, node)}. What does it come to?"
            yield _arithmetic(question, part, ask, node)


def _factors(part: Part, writer: Writer, formula: object) -> Iterator[SmallQuestion]:
    """Of a formula in the story's numbers, such as the binomial's."""
    if not isinstance(formula, Formula) or formula.operator not in ("×", "÷"):
        return
    for term in (term for term in formula.terms if isinstance(term, Formula)):
        if term.operator in ("×", "÷"):
            yield from _factors(part, writer, term)
        elif not writer.withheld.hides_number(x := compute(term, part.working.value)):
            ask = f"One piece of the formula is {writer.term(term)}. What does it come to?"
            yield _plain_number(part, ask, x, writer.term(term))


def _operand(question: Question, part: NumberPart, whole: Node) -> Iterator[SmallQuestion]:
    asks = {
        "+": "This is a sum of two numbers. One is {}. What is the other?",
        "*": "This is a product of two numbers. One is {}. What is the other?",
        "-": "This takes one number away from {}. Which number?",
        "/": "This divides {} by one number. Which number?",
        "^": "This raises {} to a power. Which power?",
    }
    if isinstance(whole, Apply) and whole.operator in asks and len(whole.operands) == 2:
        first, second = whole.operands
        if part.key.value not in map(question.scope.number, whole.operands):
            ask = asks[whole.operator].format(_with_numbers(question, first))
            yield _arithmetic(question, part, ask, second)


def _arithmetic(question: Question, part: Part, ask: str, answer: Node) -> SmallQuestion:
    return _plain_number(part, ask, question.scope.number(answer), _with_numbers(question, answer))


def _plain_number(part: Part, ask: str, x: Fraction, written: str) -> SmallQuestion:
    worked = Say(f"It is {written}.") if written == shown(x) else Equation((written,), equals(x))
    key = Key(x, "number", tolerance=Fraction(0) if x.denominator == 1 else None)
    foreseen = Foreseen(part.working, key, list, derives=False)
    return SmallQuestion(foreseen, ask, None, (worked,))


def _with_numbers(question: Question, node: Node) -> str:
    return spelt(node, lambda leaf: shown(question.scope.number(leaf)))
