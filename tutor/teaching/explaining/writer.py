"""Writing out the steps of a working as numbers and equations, short of what is withheld."""

from collections.abc import Set
from contextlib import suppress
from fractions import Fraction

from tutor.bank.phrases import Names
from tutor.bank.question import Key, key_for
from tutor.engine.event_model import EventModel
from tutor.engine.events import CERTAIN
from tutor.engine.formulas import Average, Formula, Special, Term, compute, written_out
from tutor.engine.layouts import Cases, Weighing
from tutor.engine.measures import Chance, Feature, Measure, Parameter, Score
from tutor.engine.operations import CONSTANTS
from tutor.engine.quantities import Count, Quantity
from tutor.engine.rules import Rule
from tutor.engine.update import MOST_ROWS
from tutor.engine.working import Working, has_high_power
from tutor.errors import Unanswerable
from tutor.messages import GAP, HIDDEN, Equation
from tutor.notation.display import decimal, equals, rounded, shown
from tutor.teaching.explaining.specials import rising_text, special_text
from tutor.teaching.explaining.withholding import Withheld
from tutor.teaching.marking import bands
from tutor.teaching.wording import notation

MOST_TERMS = 6
USUAL_DIGITS = 4
_LONGEST_IN_SYMBOLS = 130
_BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2, "^": 3, "√": 4}
_SAID_IN_WORDS = (
    Rule.SHARE_OF_ALL,
    Rule.SHARE_OF_GIVEN,
    Rule.COUNT_BY_CASES,
    Rule.INDEPENDENCE,
    Rule.BETA_BINOMIAL,
    Rule.BETA_GEOMETRIC,
    Rule.NEGATIVE_BINOMIAL,
)
_NOTHING = Withheld()


class Writer:
    """What is `known` from earlier parts is stated, and not worked out again."""

    def __init__(
        self,
        working: Working,
        names: Names,
        withheld: Withheld = _NOTHING,
        known: Set[Quantity] = frozenset(),
    ) -> None:
        self.working, self.model, self.names = working, working.model, names
        self.withheld, self.known = withheld, known
        self.shown: set[Quantity] = set()  # those whose values it has written so far

    @property
    def events(self) -> EventModel:
        """The model, where it is known to be one of variables or of events."""
        assert isinstance(self.model, EventModel)
        return self.model

    def hides(self, quantity: Quantity) -> bool:
        return self.withheld.hides(self.working, quantity)

    def has_value(self, quantity: Quantity) -> bool:
        with suppress(Unanswerable):
            self.working.value(quantity)
            return True
        return False

    def cell(self, quantity: Quantity) -> str:
        try:
            return HIDDEN if self.hides(quantity) else shown(self._showing(quantity))
        except Unanswerable:
            return "–"

    def number(self, x: Fraction) -> str:
        return HIDDEN if self.withheld.hides_number(x) else shown(x)

    def sum(self, quantity: Quantity) -> str:
        """The last step with its numbers in: `0.0049 ÷ 0.05465`. Empty if there is none."""
        formula = self.working.step(quantity).formula
        if isinstance(formula, Average):
            formula = written_out(formula)
        if not isinstance(formula, Formula):
            return ""
        try:
            if has_high_power(formula):  # too slow to try out; this many do for any power
                return self._written(formula, USUAL_DIGITS + 6, 0)
            if self.working.inputs(quantity):
                self.working.step(quantity).value_from(self.working.value)
            return self._written(formula, self._digits(quantity, formula), 0)
        except Unanswerable:  # a side with probability 0 has no odds
            return ""

    def term(self, term: Term) -> str:
        return self._written(term, USUAL_DIGITS, 0)

    def equation(self, quantity: Quantity) -> Equation:
        """`P(sick | positive) = 0.0049 ÷ 0.05465 ≈ 0.08966`, short of any withheld result."""
        step = "" if quantity in self.known else self.sum(quantity)
        in_symbols = self._in_symbols(quantity) if step else ""
        sides = tuple(
            dict.fromkeys(filter(None, (notation(self.names, quantity), in_symbols, step)))
        )
        if self.hides(quantity):
            return Equation(sides, "" if step else f"= {HIDDEN}")
        result = equals(x := self._showing(quantity))
        return Equation(sides[:-1] if step == shown(x) else sides, result)

    def _in_symbols(self, quantity: Quantity) -> str:
        """With no table beside it, a formula has to say what its numbers are."""
        _, rule, formula, table = self.working.step(quantity)
        if not isinstance(quantity, Measure) or not isinstance(formula, Formula):
            return ""
        is_clear = (
            rule in _SAID_IN_WORDS or _is_an_area(formula) or isinstance(table, Cases | Weighing)
        )
        if is_clear:
            return ""
        return text if len(text := self.symbols(quantity)) <= _LONGEST_IN_SYMBOLS else ""

    def symbols(self, quantity: Quantity) -> str:
        """The last step with names in place of its numbers. Empty if it has no inputs."""
        formula = self.working.step(quantity).formula
        if not isinstance(formula, Formula) or not self.working.inputs(quantity):
            return ""
        return self._written(formula, USUAL_DIGITS, 0, quantity)

    def _symbol(self, term: Quantity, within: Quantity) -> str:
        """Short, for another feature of the same distribution, or of its prior."""
        if isinstance(term, Parameter) and term.given == getattr(within, "given", None):
            return term.name
        if isinstance(term, Feature) and isinstance(within, Chance) and within.is_density:
            return term.kind
        if (
            isinstance(term, Feature)
            and isinstance(within, Feature | Score)
            and term.of == within.of
            and term.level is None
        ):
            if term.given == within.given:
                return term.kind
            if term.given < within.given:
                return f"prior {term.kind}"
        return notation(self.names, term)

    def _showing(self, quantity: Quantity) -> Fraction:
        self.shown.add(quantity)
        return self.working.value(quantity)

    def _digits(self, quantity: Quantity, formula: Formula) -> int:
        """Enough digits that a student who does the sum as shown is marked correct."""
        if len(formula.terms) > MOST_TERMS:
            return USUAL_DIGITS
        asked = (key for key in self.withheld.keys if key.quantity == quantity)
        key = next(asked, None) or key_for(self.working, quantity)
        enough = (n for n in range(USUAL_DIGITS, 16) if self._comes_out(formula, n, key))
        return next(enough, USUAL_DIGITS)

    def _comes_out(self, formula: Formula, digits: int, key: Key) -> bool:
        with suppress(Unanswerable, ZeroDivisionError):
            x = compute(formula, lambda q: rounded(self.working.value(q), digits))
            return bands.is_correct(x, key)
        return False

    def _written(self, term: Term, digits: int, outer: int, within: Quantity | None = None) -> str:
        """`outer` is how tightly the sign round it binds. `within` a quantity, it is in symbols."""
        if (
            isinstance(term, Count) and term.of != CERTAIN and not within
        ):  # shown as the cells that make it up
            cells = self.working.step(term).formula
            term = cells if isinstance(cells, Formula) else term
        if isinstance(term, Formula):
            return self._written_formula(term, digits, outer, within)
        if term is CONSTANTS["pi"]:
            return "pi"
        if isinstance(term, Quantity) and within:
            return self._symbol(term, within)
        if isinstance(term, Quantity) and self.hides(term):
            return notation(self.names, term)
        x = compute(term, self._showing)
        text = shown(x) if digits == USUAL_DIGITS or "/" in shown(x) else decimal(x, digits)
        return (
            f"({text})" if (outer > 1 and ("/" in text or " " in text)) or x < 0 < outer else text
        )

    def _written_formula(
        self, formula: Formula, digits: int, outer: int, within: Quantity | None
    ) -> str:
        sign, terms = formula
        if isinstance(sign, Special) and sign.name == "rising" and not within:
            start, count = (compute(term, self._showing) for term in terms)
            return f"({rising_text(start, int(count))})"
        if isinstance(sign, Special):
            text, is_loose = special_text(
                sign, terms, lambda term, tight: self._written(term, digits, tight, within)
            )
            return f"({text})" if is_loose and outer else text
        if sign == "√":
            return f"√{self._written(terms[0], digits, _BINDING[sign], within)}"
        if sign == "+" and len(terms) <= MOST_ROWS and not within:  # a 0 adds nothing
            terms = tuple(term for term in terms if compute(term, self.working.value)) or terms[:1]
        if len(terms) == 1:
            return self._written(terms[0], digits, outer, within)
        is_long = len(terms) > MOST_TERMS
        pieces = [
            self._written(
                term, digits, _BINDING[sign] + _needs_brackets(formula, place, term), within
            )
            for place, term in enumerate(terms[:2] + terms[-1:] if is_long else terms)
        ]
        if is_long:
            pieces.insert(2, GAP)
        text = ("^" if sign == "^" else f" {sign} ").join(pieces)
        return f"({text})" if _BINDING[sign] < outer else text


def _is_an_area(formula: Formula) -> bool:
    return isinstance(formula.operator, Special) and bool(formula.operator.family)


def _needs_brackets(whole: Formula, place: int, part: Term) -> bool:
    """Even if it binds as tightly as the whole: what is taken away or divided by, or a ratio."""
    return (
        (place > 0 and whole.operator in ("−", "÷"))
        or (whole.operator == "×" and isinstance(part, Formula))
        or (whole.operator == "^" and isinstance(part, Formula))
    )
