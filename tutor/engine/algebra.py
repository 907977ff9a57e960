"""Rearranging a formula in one of its variables."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import islice, product, zip_longest
from math import comb, inf

from tutor.effort import spend
from tutor.engine.expressions import (
    FALSE,
    TRUE,
    Expression,
    Op,
    all_added,
    all_multiplied,
    free,
    is_condition,
    made,
    pieces_of,
    put_in,
)
from tutor.engine.operations import ORDERINGS

MOST_DEGREE = 40  # of a polynomial that is integrated exactly
_MOST_BRANCHES = 64
Coefficients = list[Expression]  # the constant term first


def coefficients(formula: Expression, x: str, degree: int = MOST_DEGREE) -> Coefficients | None:
    """None unless it is a polynomial in x, of at most this degree."""
    return _expanded(formula, x) if _degree(formula, x) <= degree else None


def is_no_polynomial(formula: Expression, x: str) -> bool:
    """Neither a short one, nor made of pieces that might be."""
    return _degree(formula, x) > MOST_DEGREE and not any(map(free, differences(formula)))


def _degree(formula: Expression, x: str) -> float:
    """As it is written; infinite if it is no polynomial."""
    if type(formula) is not Op or x not in formula.names:
        return int(x in free(formula))
    match formula.operator, formula.operands:
        case "negative" | "+" | "-", operands:
            return max([_degree(each, x) for each in operands])
        case "*", (a, b):
            return _degree(a, x) + _degree(b, x)
        case "/", (a, below) if x not in free(below):
            return _degree(a, x)
        case "^", (a, Fraction() as n) if n.denominator == 1 and 0 < n <= MOST_DEGREE:
            return _degree(a, x) * n.numerator
    return inf


def _expanded(formula: Expression, x: str) -> Coefficients:
    if x not in free(formula):
        return [formula]
    if not isinstance(formula, Op):
        return [FALSE, TRUE]
    a, b = _expanded(formula.operands[0], x), formula.operands[-1]
    match formula.operator, b:
        case "negative", _:
            return [made("negative", c) for c in a]
        case "*", _:
            return _convolved(a, _expanded(b, x))
        case "/", _:
            return [c if c == 0 else made("/", c, b) for c in a]
        case "^", Fraction() as n:
            match a, int(n):
                case [Fraction() as start, Fraction() as slope], m:  # the binomial theorem
                    spend(12 * m)
                    return [comb(m, k) * start ** (m - k) * slope**k for k in range(m + 1)]
            return reduce(_convolved, [a] * int(n))
    pairs = zip_longest(a, _expanded(b, x), fillvalue=FALSE)
    return [made(formula.operator, c, d) for c, d in pairs]


def _convolved(a: Coefficients, b: Coefficients) -> Coefficients:
    terms: Coefficients = [FALSE] * (len(a) + len(b) - 1)
    each = ([(i, c) for i, c in enumerate(side) if c != 0] for side in (a, b))
    for (i, c), (j, d) in product(*each):
        term = made("*", c, d)
        terms[i + j] = term if terms[i + j] is FALSE else made("+", terms[i + j], term)
    return terms


def straight_line(formula: Expression, x: str) -> tuple[Expression, Expression] | None:
    """Its value at 0 and its slope, if it is linear in x."""
    match coefficients(formula, x, 1):
        case [start, slope] if slope != 0:
            return start, slope
    return None


def zero_of(formula: Expression, x: str) -> Expression | None:
    line = straight_line(formula, x)
    return line and made("/", made("negative", line[0]), line[1])


def antiderivative(polynomial: Expression, x: str) -> Expression | None:
    if (found := coefficients(polynomial, x)) is None:
        return None
    powers = enumerate(found, 1)
    return all_added(
        made("*", made("/", c, Fraction(n)), made("^", x, Fraction(n))) for n, c in powers
    )


def differences(formula: Expression) -> Iterator[Expression]:
    """Where one of these passes 0, the formula may jump or bend."""
    for piece in pieces_of(formula):
        match piece:
            case Op("abs", (inner,)):
                yield inner
            case Op(sign, (left, right)) if sign in ORDERINGS or sign in ("min", "max"):
                yield made("-", left, right)


def zeros_of(difference: Expression, x: str) -> list[Expression] | None:
    """Every x at which it could change sign; None unless it is made of straight pieces."""
    branches = list(islice(_branches(difference, x), _MOST_BRANCHES + 1))
    if len(branches) > _MOST_BRANCHES or any(coefficients(b, x, 1) is None for b in branches):
        return None
    return [zero for branch in branches if (zero := zero_of(branch, x)) is not None]


def _branches(formula: Expression, x: str) -> Iterator[Expression]:
    if not isinstance(formula, Op) or x not in formula.names:
        yield formula
    elif is_condition(formula):
        yield from (FALSE, TRUE)
    elif formula.operator in ("if", "min", "max"):
        for side in formula.operands[-2:]:
            yield from _branches(side, x)
    elif formula.operator == "abs":
        for branch in _branches(formula.operands[0], x):
            yield from (branch, made("negative", branch))
    else:
        each = [list(islice(_branches(e, x), _MOST_BRANCHES + 1)) for e in formula.operands]
        yield from (made(formula.operator, *operands) for operands in product(*each))


def piece_at(formula: Expression, x: str, point: Fraction) -> Expression:
    """The smooth piece of a formula in x alone that holds at this point."""
    if not isinstance(formula, Op) or x not in formula.names:
        return formula
    if is_condition(formula):
        return put_in(formula, {x: point})
    operator, parts = formula.operator, [piece_at(e, x, point) for e in formula.operands]
    if operator == "abs":
        operator, parts = "max", [parts[0], made("negative", parts[0])]
    if operator in ("min", "max"):
        is_first = made("<" if operator == "min" else ">", *parts)
        return made("if", put_in(is_first, {x: point}), *parts)
    return made(operator, *parts)


def powers_in(
    formula: Expression, power: Expression = TRUE
) -> Iterator[tuple[Expression, Expression]]:
    """A product, as bases and their powers."""
    match formula:
        case Op("*" | "/" as sign, (left, right)):
            yield from powers_in(left, power)
            yield from powers_in(right, power if sign == "*" else made("negative", power))
        case Op("^", (base, exponent)) if isinstance(exponent, Fraction):
            yield from powers_in(base, made("*", power, exponent))
        case _:
            yield formula, power


def collected(formula: Expression, x: str) -> tuple[Expression, Expression]:
    """A product as its constant and the rest, in which powers of one base are put together."""
    constants, powers, decay = [], dict[Expression, Expression](), FALSE
    for base, power in powers_in(formula):
        line = (
            isinstance(base, Op) and base.operator == "exp" and coefficients(base.operands[0], x, 1)
        )
        if x not in free(base):
            constants.append(made("^", base, power))
        elif line and isinstance(slope := made("*", line[1], power), Fraction):
            constants.append(made("exp", made("*", line[0], power)))
            decay += slope
        else:
            powers[base] = made("+", powers.get(base, FALSE), power)
    above = {b: n for b, n in powers.items() if not (isinstance(n, Fraction) and n < 0)}
    top = [made("^", b, n) for b, n in sorted(above.items(), key=lambda pair: pair[0] != x)]
    top += [made("exp", made("*", decay, x))] if decay else []
    below = [made("^", b, made("negative", n)) for b, n in powers.items() if b not in above]
    return all_multiplied(constants), made("/", all_multiplied(top), all_multiplied(below))
