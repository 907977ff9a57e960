"""A named distribution or a density as text, and the working that normalises a density."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import inf

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.question import FormulaPart, NamedPart
from tutor.engine.densities import SmoothPiece
from tutor.engine.expressions import TRUE, Expression, Op, made
from tutor.engine.layouts import Portion, Shape
from tutor.engine.measures import Chance, Feature, Parameter
from tutor.english import joined
from tutor.messages import Equation, Message, Say
from tutor.notation.display import decimal, equals, shown
from tutor.notation.formula_text import formula_text
from tutor.notation.typed import Unreadable
from tutor.notation.typed_formulas import symbol_for
from tutor.notation.typed_laws import PARAMETERS, POWERS
from tutor.teaching.explaining.curve_passages import (
    Letter,
    OneRowPassage,
)
from tutor.teaching.explaining.outline import outline, write_up
from tutor.teaching.explaining.passages import Hint, Passage, hint
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking import bands
from tutor.teaching.marking.named import respelt
from tutor.teaching.marking.shapes import mark_formula

_WHY_DIVIDE = "Some value must be the true one, so the area under a density is 1."
_WHY_MIX = "Just one case is true, so densities add over the cases as probabilities do."
_AREAS = {
    "Beta": "For a beta shape that is Γ(a) Γ(b) ÷ Γ(a + b), where Γ(n) is (n − 1)!.",
    "Gamma": "For a gamma shape that is Γ(shape) ÷ rate^shape, where Γ(n) is (n − 1)!.",
    "Normal": "For a normal shape that is √(2π × variance).",
}


def law_text(part: NamedPart) -> str:
    """With its second parameter as the prompt asks for it."""
    (first, second), name = part.keys, PARAMETERS[part.family][1]
    if power := POWERS.get(part.family, {}).get(part.prompt.unnamed):
        name, second = part.prompt.unnamed, respelt(second, power)
    label = "" if name == "b" else f"{name}="
    return f"{part.family}({bands.displayed(first)}, {label}{bands.displayed(second)})"


def naming(writer: Writer, part: NamedPart) -> Say:
    asked = part.keys[0].quantity
    assert isinstance(asked, Parameter | Feature)
    is_posterior = writer.events.is_updated(asked.of, asked.given)
    return Say(f"So the {'posterior' if is_posterior else 'distribution'} is {law_text(part)}.")


def curve_working(part: NamedPart | FormulaPart, names: Names) -> list[Message]:
    writer = Writer(part.working, names)
    if isinstance(part, FormulaPart):
        return NormalisingPassage(writer, part).solution()
    return [*write_up(writer), naming(writer, part)]


def density_text(part: FormulaPart) -> str:
    return _by_stretches(part, _digits_for(part), symbol_for(part.prompt.variable))


def _digits_for(part: FormulaPart) -> int:
    """As many as its own marking needs."""
    for digits in (4, 6, 9):
        with suppress(Unreadable):
            if mark_formula(part, _by_stretches(part, digits, "θ")).accepted:
                return digits
    return 12


def _number(digits: int, x: Fraction) -> str:
    is_simple = type(x) is Fraction and x.denominator <= 12 and abs(x.numerator) < 100
    return str(x) if is_simple and "." in shown(x) and len(shown(x)) > 4 else decimal(x, digits)


def _by_stretches(part: FormulaPart, digits: int, x: str) -> str:
    density, number = part.density, partial(_number, digits)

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
        self.is_mixture = any(isinstance(need, Chance) for need in part.density.needs)
        shape = row.shapes()[2] if row else None
        self.is_whole = bool(shape and Letter.is_simple(shape.constant))
        size = shape.constant if shape and shape.constant and self.is_whole else TRUE
        self.total = size / self.density.stretches[0].constant
        self.spans = [
            Portion(low, high, Shape(constant * self.total, kernel))
            for low, high, constant, kernel in self.density.stretches
        ]

    def hints(self) -> Iterator[Hint]:
        yield from (each for passage in self._before() for each in passage.hints())
        if self.is_mixture:
            yield hint(self._opening(), why=_WHY_MIX)
            return
        yield hint(
            self._opening(), Equation(("total", self.x.integral(self.spans))), why=_WHY_DIVIDE
        )
        yield hint("Work out that total, and divide the formula inside it by it.", why=_WHY_DIVIDE)

    def solution(self) -> list[Message]:
        words, given, letter = ConditionNames(self.writer.names), self.density.given, self.x.letter
        name = f"f({letter} | {words.name(given)})" if given else f"f({letter})"
        said = [message for passage in self._before() for message in passage.solution()]
        said.append(Say(self._opening()))
        if not self.is_mixture:
            sides = filter(
                None, ("total", self.x.integral(self.spans), self.x.antiderivative(self.spans))
            )
            said.append(Equation(tuple(sides), equals(self.total)))
            said.append(Say("Divide by the total, so that the area is 1."))
        return [*said, Equation((name, _by_stretches(self.part, _digits_for(self.part), letter)))]

    def _before(self) -> Sequence[Passage]:
        """The working for parameters has the one row in it."""
        row = self.density.row
        is_bare = row and not self.density.needs
        return [OneRowPassage(self.writer, row)] if row and is_bare else outline(self.writer)

    def _opening(self) -> str:
        over, x = self.density.averaged_over, self.x
        over = over and ConditionNames(self.writer.names).variable(over)
        if self.is_mixture:
            each = (
                f"Find the density for each value of {over}, weigh it by that value's probability"
            )
            return f"{each}, and add.{x.note}"
        if self.density.row:
            dropped = "" if self.is_whole else " Its constant would cancel, so leave that out."
            opening = f"The total is the area under the numerator.{dropped}"
        elif self.density.averaged_over:
            averaged = f"Averaging the density of {x.words} over {over} leaves the shape below."
            opening = f"{averaged} Find the area under it.{x.note}"
        else:
            opening = f"Take the density's shape, and find the area under it.{x.note}"
        law = self.writer.events.named(x.unknown, self.density.given)
        return joined(opening, _AREAS.get(law.family.name, "") if law else "")
