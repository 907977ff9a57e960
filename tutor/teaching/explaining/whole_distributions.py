"""A named distribution or a density as text, and the working that normalises a density."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import inf

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.question import FormulaPart, Key, NamedPart
from tutor.engine.approximate import square_root
from tutor.engine.densities import SmoothPiece
from tutor.engine.expressions import TRUE, Expression, Op, made
from tutor.engine.layouts import Portion, Shape
from tutor.engine.measures import Feature, Parameter
from tutor.messages import Equation, Message, Say
from tutor.notation.display import decimal, equals, shown
from tutor.notation.formula_text import formula_text
from tutor.notation.typed import Unreadable
from tutor.notation.typed_formulas import symbol_for
from tutor.notation.typed_laws import PARAMETERS, POWERS
from tutor.teaching.explaining.curve_passages import (
    Letter,
    OneRowPassage,
    limits_text,
    short_antiderivative,
)
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import Hint, hint
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking import bands
from tutor.teaching.marking.shapes import mark_formula

_WHY_DIVIDE = "Some value must be the true one, so the area under a density is 1."


def asked_parameters(part: NamedPart) -> list[tuple[str, Key]]:
    """Each by the name that the prompt gives it, with its key in those terms."""
    (first, second), key, unnamed = PARAMETERS[part.family], part.keys[1], part.prompt.unnamed
    if power := POWERS.get(part.family, {}).get(unnamed):
        x = square_root(key.value) if power == 2 else key.value**power
        tolerance = key.tolerance and key.tolerance * abs(x / key.value / power)
        second, key = unnamed, key._replace(value=x, quantity=None, tolerance=tolerance)
    return [(first, part.keys[0]), (second, key)]


def law_text(part: NamedPart) -> str:
    (_, first), (name, second) = asked_parameters(part)
    label = "" if name == "b" else f"{name}="
    return f"{part.family}({bands.displayed(first)}, {label}{bands.displayed(second)})"


def naming(writer: Writer, part: NamedPart) -> Say:
    asked = part.keys[0].quantity
    assert isinstance(asked, Parameter | Feature)
    is_posterior = writer.events.is_updated(asked.of, asked.given)
    return Say(f"So the {'posterior' if is_posterior else 'distribution'} is {law_text(part)}.")


def density_text(part: FormulaPart) -> str:
    """With as many digits as its own marking needs."""
    texts = (_by_stretches(part, partial(_number, digits)) for digits in (4, 6, 9, 12))
    for text in texts:
        with suppress(Unreadable):
            if mark_formula(part, text).accepted:
                return text
    return _by_stretches(part, shown)


def _number(digits: int, x: Fraction) -> str:
    is_simple = type(x) is Fraction and x.denominator <= 100 and abs(x.numerator) < 1000
    return str(x) if is_simple and "." in shown(x) and len(shown(x)) > 4 else decimal(x, digits)


def _by_stretches(part: FormulaPart, number: Callable[[Fraction], str]) -> str:
    density, x = part.density, symbol_for(part.prompt.variable)

    def piece(stretch: SmoothPiece) -> str:
        low, high, constant, kernel = stretch
        text = formula_text(_times(constant, kernel), lambda _: x, number=number)
        if density.fills_its_range and len(density.stretches) == 1:
            return text
        if high == inf:
            return f"{text} for {x} > {number(low)}"
        return f"{text} for {'' if low == -inf else f'{number(low)} < '}{x} < {number(high)}"

    return "; ".join(map(piece, density.stretches))


def _times(constant: Fraction, kernel: Expression) -> Expression:
    match kernel:
        case Op("/", (Fraction() as top, below)):
            return made("/", constant * top, below)
    return made("*", constant, kernel)


class NormalisingPassage:
    """The one row, the area under its numerator, and the division by that."""

    def __init__(self, writer: Writer, part: FormulaPart) -> None:
        self.writer, self.part, self.density = writer, part, part.density
        self.x, row = Letter(writer, part.density.unknown), part.density.row
        shape = row.shapes()[2] if row else None
        self.is_whole = bool(shape and Letter.is_simple(shape.constant))
        size = shape.constant if shape and shape.constant and self.is_whole else TRUE
        self.total = size / self.density.stretches[0].constant
        self.spans = [
            Portion(low, high, Shape(constant * self.total, kernel))
            for low, high, constant, kernel in self.density.stretches
        ]

    def hints(self) -> Iterator[Hint]:
        if self.density.row:
            yield from OneRowPassage(self.writer, self.density.row).hints()
        elif self.part.working.goals:
            yield from (each for passage in outline(self.writer) for each in passage.hints())
        yield hint(self._opening(), Equation(("total", self._integral())), why=_WHY_DIVIDE)
        yield hint("Work out that total, and divide the formula inside it by it.", why=_WHY_DIVIDE)

    def solution(self) -> list[Message]:
        row, writer = self.density.row, self.writer
        before = [OneRowPassage(writer, row)] if row else outline(writer)
        given = f" | {ConditionNames(writer.names).name(row.data | row.before)}" if row else ""
        sides = filter(None, ("total", self._integral(), self._antiderivatives()))
        name = f"f({symbol_for(self.part.prompt.variable)}{given})"
        return [
            *(message for passage in before for message in passage.solution()),
            Say(self._opening()),
            Equation(tuple(sides), equals(self.total)),
            Say("Divide by the total, so that the area is 1."),
            Equation((name, density_text(self.part))),
        ]

    def _opening(self) -> str:
        if not self.density.row:
            return f"Take the density's shape, and find the area under it.{self.x.note}"
        dropped = "" if self.is_whole else " Its constant would cancel, so leave that out."
        return f"The total is the area under the numerator.{dropped}"

    def _integral(self) -> str:
        x = self.x
        return " + ".join(
            f"∫ {limits_text(s)} of {x.shape(s.integrand)} d{x.letter}" for s in self.spans
        )

    def _antiderivatives(self) -> str:
        found = []
        for span in self.spans:
            constant, kernel = span.integrand
            if (area := short_antiderivative(constant or TRUE, kernel, self.x.unknown)) is None:
                return ""
            found.append(f"[{self.x.formula(area)}] {limits_text(span)}")
        return " + ".join(found)
