"""A model of random variables, and its data, from what the author wrote."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from tutor.bank.building.cells import CellReader, chance_cell, fix_total
from tutor.bank.building.priors import MAX_HYPOTHESES
from tutor.bank.problems import Collector, Place
from tutor.bank.values import NAME_RULE, Values, is_name, span
from tutor.effort import spend
from tutor.engine.expressions import (
    FALSE,
    OWN,
    TRUE,
    Constant,
    Expression,
    Op,
    Word,
    all_added,
    free,
    made,
    put_in,
)
from tutor.engine.families import FAMILIES, WHOLE_NUMBERS
from tutor.engine.laws import Shaped, law_of, named
from tutor.engine.measures import NOTHING
from tutor.engine.models.variables.factors import cases_of
from tutor.engine.models.variables.model import VariablesModel
from tutor.engine.models.variables.network import shallow
from tutor.engine.models.variables.simplifying import is_improper
from tutor.engine.quadrature import Unbounded
from tutor.errors import TutorError, Unanswerable
from tutor.notation.conditions import SIGNATURES, Meanings, parameters_of
from tutor.notation.display import exact
from tutor.notation.event_scope import refuse_continuous_equality
from tutor.notation.grammar import parse
from tutor.notation.syntax import Apply, Node, NotationError, names_in, unbracketed

if TYPE_CHECKING:
    from tutor.bank.reading.schema import ModelSpec, RangeSpec

MAX_VARIABLES = 60
_Written = str | list[str] | Mapping[str, Any]
_INFINITIES = {"inf": "inf", "+inf": "inf", "-inf": "-inf", "∞": "inf", "-∞": "-inf"}


def build_variables(spec: ModelSpec, values: Values, problems: Collector) -> VariablesModel | None:
    cells, written = CellReader(values, problems), spec["variables"]
    before = problems.failures
    for key in spec.keys() - {"variables", "losses"}:
        cells.flag((key,), f"`{key}` and `variables` cannot go together; keep one")
    if len(written) > MAX_VARIABLES:
        cells.flag(("variables",), f"there are over {MAX_VARIABLES} variables; use fewer")
    above, spellings = VariablesModel({}), dict[str, str]()
    for name, entry in written.items():
        if problems.failures > before:
            return None  # every variable below may use this one
        reader = _Reader(name, above, written.keys(), cells)
        cells.attempt(("variables", name), above.declare, name, reader.variable(entry))
        spellings |= {name: reader.spelling} if reader.spelling else {}
    if problems.failures > before:
        return None
    definitions = {name: above.definitions[name] for name in above.names}
    reader = _Reader("", above, [], cells)
    losses = {
        action: cells.attempt(("losses", action), reader.loss, row) or FALSE
        for action, row in spec.get("losses", {}).items()
    }
    return VariablesModel(definitions, spellings, losses)


def constant_in(text: str, values: Values) -> Constant:
    """A value of a variable: a number, or else words."""
    if isinstance(words := values.by_name.get(text), str):
        return Word(words)
    with suppress(NotationError):
        if names_in(parse(text)) <= values.by_name.keys():
            return values.number(text)
    if not any(letter.isalpha() for letter in text):
        return values.number(text)  # which says what is wrong with it
    return Word(text)


class _Reader:
    """Reads one variable, with the model of those above it."""

    def __init__(
        self, name: str, model: VariablesModel, every: Collection[str], cells: CellReader
    ) -> None:
        self.name, self.model, self.cells, self.values = name, model, cells, cells.values
        self.every, self.spelling, self._is_in_a_case = every, "", False
        self.meanings = Meanings(model, self.values.by_name, every)

    def variable(self, entry: _Written) -> Expression:
        place = ("variables", self.name)
        taken = {*self.values.by_name, *self.meanings.words}
        if not is_name(self.name) or self.name in ("next", "vs", "given"):
            self.cells.flag(place, f"'{self.name}' cannot name a variable; {NAME_RULE}")
        elif self.name in taken:
            self.cells.flag(place, f"'{self.name}' already names a value; rename one")
        found = self._at(place, entry)
        in_words = {isinstance(x, Word) for case in cases_of(found) for x in _values_of(case)}
        if len(in_words) > 1:
            self.cells.flag(place, "some values here are words and some numbers; use one kind")
        self.cells.attempt(place, refuse_continuous_equality, self.model, found, NOTHING)
        return found

    def _at(self, place: Place, entry: _Written) -> Expression:
        found = self.cells.attempt(place, lambda: shallow(self._definition(place, entry)))
        return FALSE if found is None else found

    def _definition(self, place: Place, entry: _Written) -> Expression:
        if isinstance(entry, str):
            return self._drawn(self._parsed(entry))
        if isinstance(entry, list):
            return Op("equally", tuple(map(self._value, entry)))
        if "when" in entry:
            return self._by_cases((*place, "when"), entry)
        if "density" in entry:
            return self._density(entry)
        if entry.keys() & {"from", "to"}:
            return self._range(entry)
        return self._table(place, entry)

    def _parsed(self, text: object) -> Node:
        if not isinstance(text, str):
            raise TutorError("this must be one number or formula; for cases, use `when:`")
        spend(60 + 5 * len(text))
        node = self.meanings.parser(text).whole()
        if self.values.broken:
            self.values.node(" + ".join(names_in(node) & self.values.broken) or "0")
        return node

    def _formula(self, text: object) -> Expression:
        return self.meanings.formula(self._parsed(text))

    def _value(self, text: str) -> Constant:
        spend(20)
        value = constant_in(text, self.values)
        if isinstance(value, Word) and (value in self.every or value in self.values.by_name):
            raise TutorError(f"'{value}' is both a value in words and another name; rename one")
        return value

    def _drawn(self, node: Node) -> Expression:
        node = unbracketed(node)
        if isinstance(node, Apply) and node.operator == "if":
            (condition, *cases), self._is_in_a_case = node.operands, True
            return made("if", self.meanings.condition(condition), *map(self._drawn, cases))
        if not isinstance(node, Apply) or node.operator not in SIGNATURES:
            return self.meanings.formula(node, may_be_words=True)
        given = {name: self._parameter(x) for name, x in parameters_of(node).items()}
        (*first, (name, last)), family = given.items(), FAMILIES[node.operator]
        if name != family.parameters[-1]:
            if isinstance(last, Fraction) and last <= 0:
                raise Unanswerable(f"`{name}` is {exact(last)}, but must be positive; change it")
            self.spelling = name
            last = made("^", last, Fraction(2)) if name == "sd" else made("/", TRUE, last)
        law = Op(family.name, (*(x for _, x in first), last))
        self._check(law)
        return law

    def _parameter(self, node: Node) -> Expression:
        if isinstance(top := unbracketed(node), Apply) and top.operator == ":":
            raise TutorError("this is written as odds; write a probability, such as 1/5 for 1:4")
        return self.meanings.formula(node)

    def _check(self, law: Op) -> None:
        """Its numbers, and parameters that are simply a variable. Others are checked when used."""
        family = FAMILIES[law.operator]
        if not law.names:
            try:
                named(family, law.operands)
            except Unanswerable:
                given = ", ".join(exact(x) for x in law.operands if isinstance(x, Fraction))
                raise TutorError(
                    f"this is {family.name}({given}), but it needs {family.needs}; change it"
                ) from None
        for name, x in zip(family.parameters, law.operands, strict=True):
            is_free = family.name == "Uniform" or (family.name, name) == ("Normal", "mean")
            if type(x) is str and not is_free and not self._is_in_a_case:
                nature, low, high, _ = self.model.support(x)
                if nature == "continuous" and (low < 0 or (name == "p" and high > 1)):
                    raise TutorError(
                        f"{family.name} needs {family.needs}, but '{x}' can lie outside that; "
                        "give it a prior with a narrower range"
                    )

    def _range(self, entry: Mapping[str, Any]) -> Expression:
        if entry.keys() - {"step"} != {"from", "to"}:
            raise TutorError("a range has `from`, `to` and perhaps `step`; write {from: 1, to: 6}")
        ends = {key: self._formula(text) for key, text in entry.items()}
        if any(map(free, ends.values())):
            if ends.get("step", 1) != 1:
                raise TutorError("a range that uses a variable goes up in ones; remove `step`")
            if any(self.model.support(end).nature != "discrete" for end in ends.values()):
                raise TutorError("a range ends at whole numbers; use Uniform(a, b) for any others")
            return Op(WHOLE_NUMBERS, (ends["from"], ends["to"]))
        start, step, size = span(cast("RangeSpec", entry), self.values.number)
        if "step" not in entry and start == 0 and size == 2:
            raise TutorError(
                "this could be two things; write Uniform(0, 1) for any number from 0 to 1, "
                "or [0, 1] for just those two"
            )
        if size > MAX_HYPOTHESES:
            raise TutorError(f"this has over {MAX_HYPOTHESES:,} values; use a larger step")
        spend(3 * size)
        return Op("equally", tuple(start + step * i for i in range(size)))

    def _table(self, place: Place, entry: Mapping[str, Any]) -> Expression:
        values = list(map(self._value, entry))
        if len(set(values)) < len(values):
            raise TutorError("a value is listed twice; remove one")
        rest = [key for key, cell in entry.items() if cell == "rest"]
        if len(rest) > 1:
            raise TutorError("only one value can be `rest`; give the others a number")
        cells = {
            key: self.cells.attempt((*place, key), self._cell, cell)
            for key, cell in entry.items()
            if key not in rest
        }
        chances = {key: chance for key, chance in cells.items() if chance is not None}
        total = all_added(chances.values())
        is_whole = len(chances) == len(cells)
        if (
            is_whole
            and isinstance(total, Fraction)
            and (total > 1 if rest else abs(total - 1) > 1e-25)
        ):
            numbers = [x for x in chances.values() if isinstance(x, Fraction)]
            mend = fix_total(numbers, bool(rest), "a list").partition(", or use")[0]
            raise TutorError(f"these add up to {exact(total)}, not 1; {mend}")
        each = (chances.get(key, made("-", TRUE, total)) for key in entry)
        return Op("table", tuple(x for pair in zip(values, each, strict=True) for x in pair))

    def _cell(self, text: str) -> Expression:
        chance = self._parameter(self._parsed(text))
        return self.cells.cell(text, chance_cell) if isinstance(chance, Fraction) else chance

    def _density(self, entry: Mapping[str, Any]) -> Expression:
        if entry.keys() != {"density", "from", "to"}:
            raise TutorError(
                "a density has just a formula and two ends; write {density: …, from: 0, to: 1}"
            )
        own = VariablesModel({**self.model.definitions, self.name: Op("Normal", (FALSE, TRUE))})
        meanings = Meanings(own, self.values.by_name, self.every)
        formula = put_in(meanings.formula(self._parsed(entry["density"])), {self.name: OWN})
        low, high = (self._end(entry[key]) for key in ("from", "to"))
        law = Op("density", (formula, low, high, FALSE))
        if not law.names and isinstance(shaped := law_of(law), Shaped):
            try:
                shaped.curve  # noqa: B018  finding its area is the check
            except Unbounded:
                return Op("density", (formula, low, high, TRUE))
        return law

    def _end(self, text: str) -> Expression:
        infinite = _INFINITIES.get(str(text).lower().replace("−", "-").replace("infinity", "inf"))
        return Word(infinite) if infinite else self._formula(text)

    def _by_cases(self, place: Place, entry: Mapping[str, Any]) -> Expression:
        cases, self._is_in_a_case = entry["when"], True
        if len(entry) > 1 or not isinstance(cases, dict) or list(cases)[-1:] != ["else"]:
            raise TutorError(
                "under `when:` write `condition: distribution` on each line, ending in `else:`"
            )
        found: Expression = FALSE
        for text, case in reversed(cases.items()):
            here = (*place, text)
            definition = self._at(here, case)
            if any(is_improper(each) for each in cases_of(definition)):
                self.cells.flag(here, "this density's area is infinite; give it finite ends")
            holds = TRUE if text == "else" else self.cells.attempt(here, self._condition, text)
            found = made("if", FALSE if holds is None else holds, definition, found)
        return found

    def _condition(self, text: str) -> Expression:
        spend(40 + 6 * len(text))
        parser = self.meanings.parser(text)
        conditions = parser.listed()
        parser.expect("")
        return made("and", *map(self.meanings.condition, conditions))

    def loss(self, row: str | Mapping[str, str]) -> Expression:
        """A formula; or a loss for each value of the unknown, or for each of some conditions."""
        if isinstance(row, str):
            return self._formula(row)
        cases = list(zip(self._cases([*row]), map(self._formula, row.values()), strict=True))
        uncovered = made("not", made("or", *(case for case, _ in cases)))
        if self.model.after(NOTHING).chance([uncovered]):
            raise TutorError("some case has no loss here; add it, or end with `else`")
        found = cases[-1][1]
        for case, loss in reversed(cases[:-1]):
            found = made("if", case, loss, found)
        return found

    def _cases(self, keys: Sequence[str]) -> list[Expression]:
        values = {key: constant_in(key, self.values) for key in keys}
        numbers = {key: x for key, x in values.items() if isinstance(x, Fraction)}
        found = {key: made("=", self._owner([*numbers.values()]), x) for key, x in numbers.items()}
        found["else"] = TRUE
        return [found[key] if key in found else self._condition(key) for key in keys]

    def _owner(self, numbers: Sequence[Fraction]) -> str:
        """The variable that has these values; of several, the one that uses no other."""
        model, first = self.model, exact(numbers[0])
        owners = [x for x in model.names if {*numbers} <= {*(model.support(x).listed() or ())}]
        owners = [x for x in owners if not free(model.definitions[x])] or owners
        if not owners:
            raise TutorError(f"no variable lists these values; write conditions, as in x = {first}")
        if len(owners) > 1:
            ways = " or ".join(f"{owner} = {first}" for owner in owners)
            raise TutorError(f"'{first}' is ambiguous; write {ways}")
        return owners[0]


def _values_of(case: Expression) -> Sequence[Expression]:
    if isinstance(case, Op) and case.operator in ("equally", "table"):
        return case.operands[:: 1 if case.operator == "equally" else 2]
    return [] if isinstance(case, str) and free(case) else [case]
