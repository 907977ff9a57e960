"""Formulas in a model's variables. A condition is a formula that comes to 0 or 1."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce, wraps
from typing import Any, TypeVar

from tutor.effort import spend
from tutor.engine.approximate import Approximate
from tutor.engine.operations import ON_FLOATS, ON_FRACTIONS, ORDERINGS, NoValue, bits

FALSE, TRUE = Fraction(0), Fraction(1)
OWN = "·"  # in a distribution's formula, the value that is drawn
_BINDS_OWN = ("density", "within")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_NO_NAMES: frozenset[str] = frozenset()
_Found = TypeVar("_Found")


class Word(str):
    """A value such as `Alice`. Any other `str` in a formula names a variable."""

    __slots__ = ()


class Op:
    """An operator on its operands. It keeps its hash and its names, as inference asks often."""

    __slots__ = ("_hash", "depth", "found", "names", "operands", "operator", "size")
    __match_args__ = ("operator", "operands")

    def __init__(self, operator: str, operands: tuple[Expression, ...]) -> None:
        self.operator, self.operands = operator, operands
        names, size, depth = _NO_NAMES, 1, 0
        for operand in operands:
            if type(operand) is Op:
                names, size = names | operand.names, size + operand.size
                depth = depth if depth > operand.depth else operand.depth
            elif type(operand) is str:
                names |= {operand}
        self.names: frozenset[str] = names - {OWN} if operator in _BINDS_OWN else names
        self.size: int = size  # its operators, if it were written out
        self.depth: int = depth + 1
        self.found: dict[object, Any] | None = None  # by `kept_in_formula`
        self._hash = 0

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self.operator, self.operands))
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Op) or self.operator != other.operator:
            return False
        if self is other:
            return True
        spend(len(self.operands) / 2)
        return self.operands == other.operands

    def __repr__(self) -> str:
        # Python refuses to write very long whole numbers in decimal.
        each = (hash(x) if type(x) is Fraction and bits(x) > 10_000 else x for x in self.operands)
        return f"{self.operator}({', '.join(map(str, each))})"


Expression = Fraction | str | Op
Constant = Fraction | Word
_NOT_NUMBERS = {Op, str, Word}
Compiled = Callable[[Mapping[str, Any]], Any]


def kept_in_formula(work: Callable[[Op], _Found]) -> Callable[[Op], _Found]:
    """Done once for each object. A cache would compare equal formulas, however long they are."""

    @wraps(work)
    def once(formula: Op) -> _Found:
        if formula.found is None:
            formula.found = {}
        if work not in formula.found:
            formula.found[work] = work(formula)
        return formula.found[work]  # type: ignore[no-any-return]

    return once


def size_of(*expressions: Expression) -> int:
    return sum(each.size for each in expressions if type(each) is Op)


def has_rough_numbers(*expressions: Expression) -> bool:
    """Whether any is approximate, so that exact working would be wasted."""
    return any(
        has_rough_numbers(*each.operands) if type(each) is Op else type(each) is Approximate
        for each in expressions
    )


def free(expression: Expression) -> frozenset[str]:
    """The variables in it."""
    if type(expression) is Op:
        return expression.names
    return frozenset((expression,)) if type(expression) is str else _NO_NAMES


def head(expression: object) -> str:
    return expression.operator if type(expression) is Op else ""


def is_condition(expression: Expression) -> bool:
    return head(expression) in ORDERINGS or head(expression) in ("and", "or", "not")


def pieces_of(expression: Expression) -> Iterator[Expression]:
    """Itself, and all that is inside it and holds a variable."""
    yield expression
    if isinstance(expression, Op):
        for operand in filter(free, expression.operands):
            yield from pieces_of(operand)


def made(operator: str, *operands: Expression) -> Expression:
    """As simple as its constants allow. What has no value is left, since it may never be used."""
    spend(3 + len(operands) / 2)
    if operator == "if":
        condition, then, otherwise = operands
        if isinstance(condition, Fraction):
            return then if condition else otherwise
    elif operator in ("and", "or"):
        return _joined(operator, operands)
    elif operator == "not":
        return _negation(operands[0])
    elif operator in ORDERINGS:
        return _compared(operator, *operands)
    elif operator in ON_FRACTIONS:
        if _NOT_NUMBERS.isdisjoint(map(type, operands)):
            spend(3)
            try:
                return ON_FRACTIONS[operator](*operands)  # type: ignore[no-any-return]
            except NoValue:
                pass
        elif len(operands) == 2:
            return _binary(operator, *operands)
    return Op(operator, operands)


def _joined(operator: str, operands: Iterable[Expression]) -> Expression:
    decisive = TRUE if operator == "or" else FALSE
    kept: dict[Expression, None] = {}
    for operand in operands:
        if isinstance(operand, Op):
            kept |= dict.fromkeys(operand.operands if operand.operator == operator else [operand])
        elif operand == decisive:
            return decisive
    if len(kept) == 1:
        return next(iter(kept))
    return Op(operator, tuple(kept)) if kept else FALSE if decisive else TRUE


def _negation(condition: Expression) -> Expression:
    match condition:
        case Fraction():
            return 1 - condition
        case Op("not", (inner,)):
            return inner
        case Op(sign, sides) if sign in _NEGATED:
            return Op(_NEGATED[sign], sides)
    return Op("not", (condition,))


def _compared(sign: str, left: Expression, right: Expression) -> Expression:
    """With a constant on the right, so that equal conditions look alike."""
    if isinstance(left, Constant):
        if isinstance(right, Constant):
            return TRUE if ORDERINGS[sign](left, right) else FALSE
        sign, left, right = _MIRRORED[sign], right, left
    if isinstance(right, Fraction):
        if is_condition(left):
            holds, fails = ORDERINGS[sign](1, right), ORDERINGS[sign](0, right)
            return Fraction(holds) if holds == fails else left if holds else _negation(left)
        left, constant = _less_constant(left)
        right = right if constant is FALSE else right - constant
    return Op(sign, (left, right))


def _less_constant(expression: Expression) -> tuple[Expression, Fraction]:
    match expression:
        case Fraction():
            return FALSE, expression
        case Op("+", (rest, Fraction() as constant)):
            return rest, constant
    return expression, FALSE


def _binary(operator: str, left: Expression, right: Expression) -> Expression:
    if operator == "+":  # constants go last, so that partial sums that are equal look alike
        (a, c), (b, d) = _less_constant(left), _less_constant(right)
        rest = b if a is FALSE else a if b is FALSE else Op("+", (a, b))
        return Op("+", (rest, c + d)) if c + d else rest
    if isinstance(right, Fraction):
        if right == 1 and operator in ("*", "/", "^", "rising"):
            return left
        if not right and operator in ("*", "^", "-", "rising"):
            return {"*": FALSE, "-": left}.get(operator, TRUE)
    elif isinstance(left, Fraction) and left in (0, 1) and operator == "*":
        return right if left else FALSE
    return Op(operator, (left, right))


def put_in(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    if type(expression) is str:
        return values.get(expression, expression)
    if type(expression) is not Op or expression.names.isdisjoint(values):
        return expression
    if expression.operator in _BINDS_OWN and OWN in values:
        values = {name: value for name, value in values.items() if name != OWN}
    return made(expression.operator, *[put_in(each, values) for each in expression.operands])


def swapped(formula: Expression, old: Expression, new: Expression) -> Expression:
    if formula == old:
        return new
    if not isinstance(formula, Op) or not free(old) <= formula.names:
        return formula
    spend(4)
    return Op(formula.operator, tuple(swapped(each, old, new) for each in formula.operands))


def all_added(terms: Iterable[Expression]) -> Expression:
    return reduce(partial(made, "+"), [FALSE, *terms])


def all_multiplied(factors: Iterable[Expression]) -> Expression:
    return reduce(partial(made, "*"), [TRUE, *factors])


def compiled(expression: Expression, exactly: bool) -> Compiled:
    """A quick function of the variables' values, in fractions or in floats."""
    if type(expression) is str:
        return lambda values: values[expression]
    if not isinstance(expression, Op):
        constant = expression if exactly or isinstance(expression, Word) else float(expression)
        return lambda _: constant
    spend(2 + len(expression.operands) / 2)
    operator, parts = expression.operator, [compiled(e, exactly) for e in expression.operands]
    yes, no = (TRUE, FALSE) if exactly else (1.0, 0.0)
    match operator, parts:
        case "if", [condition, then, otherwise]:
            return lambda values: then(values) if condition(values) else otherwise(values)
        case "not", [condition]:
            return lambda values: no if condition(values) else yes
        case "and" | "or", _:
            joins = all if operator == "and" else any
            return lambda values: yes if joins(part(values) for part in parts) else no
        case _, [left, right] if compare := ORDERINGS.get(operator):
            return lambda values: yes if compare(left(values), right(values)) else no
    function = (ON_FRACTIONS if exactly else ON_FLOATS)[operator]
    if len(parts) == 2:
        left, right = parts
        return lambda values: function(left(values), right(values))
    return lambda values: function(*[part(values) for part in parts])


def evaluated(expression: Expression, values: Mapping[str, Fraction] = {}) -> Fraction:
    """Raises `NoValue`."""
    return compiled(expression, exactly=True)(values)  # type: ignore[no-any-return]


class Symbol:
    """Lets a textbook's formula be written in Python's own signs."""

    def __init__(self, expression: Expression | int) -> None:
        self.written = Fraction(expression) if isinstance(expression, int) else expression

    def __add__(self, other: Symbol | int) -> Symbol:
        return called("+", self, other)

    def __sub__(self, other: Symbol | int) -> Symbol:
        return called("-", self, other)

    def __rsub__(self, other: int) -> Symbol:
        return called("-", other, self)

    def __mul__(self, other: Symbol | int) -> Symbol:
        return called("*", self, other)

    def __rmul__(self, other: int) -> Symbol:
        return called("*", other, self)

    def __truediv__(self, other: Symbol | int) -> Symbol:
        return called("/", self, other)

    def __rtruediv__(self, other: int) -> Symbol:
        return called("/", other, self)

    def __pow__(self, other: Symbol | int) -> Symbol:
        return called("^", self, other)

    def __neg__(self) -> Symbol:
        return called("negative", self)


def called(operator: str, *operands: Symbol | int) -> Symbol:
    written = (x.written if isinstance(x, Symbol) else Fraction(x) for x in operands)
    return Symbol(made(operator, *written))
