"""Passages about a continuous unknown: the update table's one row, and integrals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import inf

from tutor.bank.condition_phrases import ConditionNames, value_text
from tutor.engine.algebra import antiderivative, coefficients, powers_in
from tutor.engine.expressions import FALSE, Expression, Op, made
from tutor.engine.layouts import Integration, OneRow, Portion, Shape
from tutor.engine.measures import Chance, Feature, all_of
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.errors import Unanswerable
from tutor.messages import Equation, Message, Say, TextTable
from tutor.notation.display import decimal, magnitude, shown
from tutor.notation.formula_text import formula_text
from tutor.teaching.explaining.measure_steps import measure_reason
from tutor.teaching.explaining.passages import Hint, hint
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.wording import notation

_WIDEST_CELLS = 64  # the three together, so that the row fits a line
_LONGEST_INTEGRAL = 140
_MOST_SPANS = 3
_MOST_TERMS = 6  # of an antiderivative that is written out
_STRIPS = 6
_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "theta": "θ", "lambda": "λ"}
_GREEK |= {"mu": "μ", "nu": "ν", "rho": "ρ", "sigma": "σ", "tau": "τ", "phi": "φ"}
_WHY_ONE_ROW = (
    "There are endlessly many hypotheses, but one formula covers them all. So the usual table "
    "needs a single row, and its total is an integral in place of a sum."
)


class Letter:
    """An unknown goes by one letter in a formula, as in a textbook."""

    def __init__(self, writer: Writer, unknown: str) -> None:
        self.unknown, self.words = unknown, ConditionNames(writer.names).variable(unknown)
        own = _GREEK.get(unknown) or (unknown if len(unknown) <= 2 and unknown != "c" else "")
        self.letter = own or "θ"
        self.note = "" if own else f" Write θ for {self.words}."

    def formula(self, formula: Expression) -> str:
        return formula_text(formula, lambda name: self.letter if name == self.unknown else name)

    @staticmethod
    def is_simple(constant: Fraction | None) -> bool:
        return type(constant) is Fraction and len(shown(constant)) <= 2

    def shape(self, shape: Shape, in_full: bool = True) -> str:
        """A constant that is not simple is called c, unless it is wanted in full."""
        constant = shape.constant
        is_simple = self.is_simple(constant)
        factor = constant if constant is not None and (is_simple or in_full) else "c"
        match shape.kernel:
            case Op("if", (limits, kernel, otherwise)) if otherwise == FALSE:
                inside = self.shape(Shape(constant, kernel), in_full)
                return f"{inside} if {self.formula(limits)}"
            case Op("/", (Fraction() as top, below)):
                return self.formula(made("/", made("*", factor, top), below))
        return self.formula(made("*", factor, shape.kernel))

    def integral(self, spans: Sequence[Portion]) -> str:
        return " + ".join(
            f"∫ {_limits(span)} of {self.shape(span.integrand)} d{self.letter}" for span in spans
        )

    def antiderivative(self, spans: Sequence[Portion]) -> str:
        """With its limits. Empty unless each span has a short one."""
        found = []
        for span in spans:
            size, kernel = span.integrand
            if size is None or (area := _short_antiderivative(size, kernel, self.unknown)) is None:
                return ""
            found.append(f"[{self.formula(area)}] {_limits(span)}")
        return " + ".join(found)


class OneRowPassage:
    def __init__(self, writer: Writer, row: OneRow) -> None:
        self.row, self.x = row, Letter(writer, row.unknown)
        words = ConditionNames(writer.names)
        self.data = words.clause(row.data)
        is_a_case = row.before and not row.follows_an_update
        self.case = f"Suppose that {words.clause(row.before)}. " if is_a_case else ""

    def hints(self) -> Iterator[Hint]:
        opening = f"Every value of {self.x.words} is a hypothesis, and one row serves them all."
        prior = "Start with the prior's density."
        if self.row.follows_an_update:
            prior = "The posterior so far is now the prior."
        yield hint(f"{self.case}{opening}{self.x.note} {prior}", *self._table(1), why=_WHY_ONE_ROW)
        likelihood = f"The likelihood asks: for each value, how likely is it that {self.data}?"
        yield hint(likelihood, *self._table(2), why=Rule.READ_LIKELIHOOD.why)
        product = "Multiply across. The posterior has this shape, scaled to an area of 1."
        yield hint(product, *self._table(3), why=Rule.PRODUCT.why)

    def solution(self) -> list[Message]:
        opening = "Update on the data:"
        if self.row.follows_an_update:
            opening = "The posterior becomes the prior. Next,"
        return [Say(f"{self.case}{opening} {self.data}.{self.x.note}"), *self._table(3)]

    def quantities(self) -> list[Quantity]:
        return []

    def _table(self, filled: int) -> list[Message]:
        """A formula too long for its cell is named there, and written out below."""
        letter, below = self.x.letter, list[Message]()
        names = (f"f({letter})", f"f(data | {letter})", "prior × likelihood")
        texts = [self.x.shape(shape, False) if shape else "" for shape in self.row.shapes()]
        cells = [text.replace(" × ", " ") for text in texts]
        for i in (2, 1, 0):
            if not cells[i] or sum(map(len, cells)) > _WIDEST_CELLS:
                is_useful = i < min(filled, 2) and 0 < len(texts[i]) <= _LONGEST_INTEGRAL
                below[:0] = [Equation((names[i], texts[i]))] if is_useful else []
                cells[i] = names[i]
        row = (letter, *cells[:filled], *[""] * (3 - filled))
        table = TextTable(("hypothesis", "prior", "likelihood", "numerator"), (row,))
        if any(text.startswith("c ") for text in texts[:filled]):
            below.append(Say(f"Each c is some constant, with no {letter} in it.", "aside"))
        return [table, *below]


class IntegralPassage:
    """The integral set up; then its antiderivative, or failing that, a few wide strips."""

    def __init__(self, writer: Writer, step: Step, integral: Integration) -> None:
        self.writer, self.step, self.integral = writer, step, integral
        self.x = Letter(writer, integral.unknown)
        self.is_an_area = bool(integral.of) or integral.amount is not None

    def hints(self) -> Iterator[Hint]:
        writer, why = self.writer, self.step.rule.why
        is_open = writer.hides(self.step.quantity)
        yield hint(self._opening(), *self._set_up(), why=why)
        said, shown = self._worked(is_open)
        result = [] if is_open else [writer.equation(self.step.quantity)]
        if said or result:
            yield hint(said or "That comes to:", *shown, *result, why=why)

    def solution(self) -> list[Message]:
        said, shown = self._worked(self.writer.hides(self.step.quantity))
        worked = [Say(said), *shown] if said else []
        result = self.writer.equation(self.step.quantity)
        return [Say(self._opening()), *self._set_up(), *worked, result]

    def quantities(self) -> list[Quantity]:
        return [self.step.quantity]

    def _opening(self) -> str:
        return measure_reason(self.writer, self.step) + self.x.note

    def _set_up(self) -> list[Message]:
        integral, x, words = self.integral, self.x, ConditionNames(self.writer.names)
        spans = integral.spans() or []
        spans = spans if len(spans) <= _MOST_SPANS else []
        density = f"f({x.letter}{f' | {words.name(integral.given)}' if integral.given else ''})"
        if not self.is_an_area:
            pieces = "; ".join(f"{x.shape(span.integrand)} {_limits(span)}" for span in spans)
            return [Equation((density, pieces))] if spans else []
        text = x.integral(spans)
        if not 0 < len(text) <= _LONGEST_INTEGRAL:
            text = f"∫ {self._inner()} × {density} d{x.letter}"
        return [Equation((notation(self.writer.names, self.step.quantity), text))]

    def _inner(self) -> str:
        if self.integral.amount is not None:
            return f"mean({self.x.formula(self.integral.amount)} | {self.x.letter})"
        return f"P({ConditionNames(self.writer.names).name(self.integral.of)} | {self.x.letter})"

    def _worked(self, is_open: bool) -> tuple[str, list[Message]]:
        spans = (self.integral.spans() or []) if self.is_an_area else []
        if len(spans) <= _MOST_SPANS and (exactly := self.x.antiderivative(spans)):
            said = "Integrate term by term, and subtract the lower end's value from the upper's."
            return said, [Equation((exactly,))]
        with suppress(Unanswerable):
            return self._strips(is_open) if self.is_an_area else self._heights()
        return "", []

    def _middles(self) -> list[Fraction]:
        """Of even strips across nearly all of the area, within the integral's own limits."""
        integral, model, spans = self.integral, self.writer.model, self.integral.spans()
        given = integral.given | integral.of if spans or integral.row else integral.given
        levels = (Fraction(1, 400), Fraction(399, 400))
        low, high = (model.value(Feature("quantile", integral.unknown, given, p)) for p in levels)
        if low == high:
            raise Unanswerable("the data leaves it one value, so there is no curve")
        unit = Fraction(10) ** (magnitude(high - low) - 1)
        low, high = Fraction(low // unit * unit), Fraction(-(-high // unit) * unit)
        if spans:
            low, high = max(low, spans[0].low), min(high, spans[-1].high)
        edges = (low + (high - low) * i / _STRIPS for i in range(_STRIPS + 1))
        return [(a + b) / 2 for a, b in pairwise(edges)]

    def _density(self, x: Fraction) -> Fraction:
        there = all_of(Op("is", (self.integral.unknown, x)))
        return self.writer.model.value(Chance(there, self.integral.given))

    def _strips(self, is_open: bool) -> tuple[str, list[Message]]:
        middles = self._middles()
        width = middles[1] - middles[0]
        densities, amounts = map(self._density, middles), map(self.integral.strip, middles)
        cells = [
            (x, f, g, f * g * width) for x, f, g in zip(middles, densities, amounts, strict=True)
        ]
        total = sum((row[-1] for row in cells), FALSE)
        what = "chance there" if self.integral.amount is None else "value there"
        header = [self.x.letter, "density", what, "× width"]
        rows = [[_point(row[0], width), *(decimal(y, 3) for y in row[1:])] for row in cells]
        footer = ["total", "", "", decimal(total, 3)]
        kept = [i for i in range(3 if is_open else 4) if i != 2 or any(r[2] != 1 for r in cells)]

        def cut(row: Sequence[str]) -> tuple[str, ...]:
            return tuple(row[i] for i in kept)

        said = (
            f"To find it, cut the range into strips, multiply across and by the width, and add. "
            f"These {_STRIPS}, each {decimal(width, 3)} wide, give a rough value. Thinner ones, "
            "as software uses, close in on the true one."
        )
        return said, [TextTable(cut(header), tuple(map(cut, rows)), () if is_open else cut(footer))]

    def _heights(self) -> tuple[str, list[Message]]:
        x, given, middles = self.integral.unknown, self.integral.given, self._middles()

        def row(t: Fraction) -> tuple[str, ...]:
            left = self.writer.model.value(Chance(all_of(made("<", x, t)), given))
            return (
                _point(t, middles[1] - middles[0]),
                decimal(self._density(t), 3),
                decimal(left, 3),
            )

        header = (self.x.letter, "density", "area to its left")
        table = TextTable(header, tuple(map(row, middles)))
        return "A few points show roughly where to look.", [table]


def _short_antiderivative(size: Fraction, kernel: Expression, x: str) -> Expression | None:
    """Of a polynomial with few terms, of one power, or of one exponential."""
    if terms := coefficients(kernel, x):
        is_short = sum(c != 0 for c in terms) <= _MOST_TERMS
        return antiderivative(made("*", size, kernel), x) if is_short else None
    match [pair for pair in powers_in(kernel) if pair[0] != 1]:
        case [(base, Fraction() as n)] if base == x:
            power = made("ln", x) if n == -1 else made("^", x, n + 1)
            return made("*", size / (n + 1 or 1), power)
        case [(Op("exp", (Op("*", (Fraction() as rate, inner)),)), n)] if inner == x and n == 1:
            return made("*", size / rate, kernel)
    return None


def _point(x: Fraction, width: Fraction) -> str:
    """With digits enough to tell it from the next."""
    return decimal(x, max(3, magnitude(x) - magnitude(width) + 2) if x else 1)


def _limits(span: Portion) -> str:
    low, high = ({inf: "∞", -inf: "−∞"}.get(end) or value_text(end) for end in span[:2])
    return f"from {low} to {high}"
