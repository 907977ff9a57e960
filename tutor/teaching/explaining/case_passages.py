"""Passages that go through the values of finite variables, one to a row."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate

from tutor.bank.condition_phrases import ConditionNames, value_text
from tutor.bank.phrases import spaced
from tutor.engine.expressions import Constant
from tutor.engine.layouts import Cases, Listing, Weighing
from tutor.engine.measures import NOTHING, Chance, Feature, Ways, taking
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.update import MOST_ROWS, Title
from tutor.english import listed
from tutor.errors import Unanswerable
from tutor.messages import GAP, Message, Say, TextTable
from tutor.notation.formula_text import formula_text
from tutor.teaching.explaining.measure_steps import measure_reason
from tutor.teaching.explaining.passages import (
    COLUMN_RULES,
    MOST_ROWS_ASKED,
    WHY_HYPOTHESES,
    Hint,
    hint,
    posterior_reason,
    reading_reason,
)
from tutor.teaching.explaining.tables import with_gaps
from tutor.teaching.explaining.writer import Writer

_MOST_NAMED = 3  # rows that a sentence lists
_PROBES = 21  # rows of a long table that are tried, to find where its weight lies


def telling_row(writer: Writer, cases: Cases) -> int:
    """The first that can happen; in a long table, one near the heaviest."""

    def weight(row: int) -> Fraction:
        with suppress(Unanswerable):
            return writer.model.value(cases.cell("numerator", row))
        return Fraction(0)

    if (size := len(cases.values)) <= MOST_ROWS:
        return next((row for row in range(size) if weight(row)), 0)
    return max((i * (size - 1) // (_PROBES - 1) for i in range(_PROBES)), key=weight)


def rows_around(size: int, centre: int) -> list[int | None]:
    """Every row; or in a long table the ends and those near one, with None for a gap."""
    if size <= MOST_ROWS:
        return list(range(size))
    return with_gaps(size, range(centre - 2, centre + 3))


def _corner(writer: Writer, over: Sequence[str]) -> str:
    return "case" if all(map(writer.events.is_event, over)) else ", ".join(map(spaced, over))


def cases_table(
    writer: Writer, cases: Cases, filled: Sequence[Title], is_update: bool = True
) -> TextTable:
    """With these columns filled in. Short of an update, it stops at the total."""
    titles = [t for t in cases.titles if t != "total" and (is_update or t != "posterior")]
    names: dict[Title, str] = {}
    if not is_update:
        names = {"prior": "weight", "numerator": "joint" if cases.is_joint else "product"}
    body = tuple(
        (GAP, *[""] * len(titles))
        if row is None
        else (
            ConditionNames(writer.names).row(cases.over, cases.values[row]),
            *(writer.cell(cases.cell(t, row)) if t in filled else "" for t in titles),
        )
        for row in rows_around(len(cases.values), telling_row(writer, cases))
    )
    sums = {"prior": "1", "posterior": "1"}
    sums["numerator"] = writer.cell(cases.cell("total", 0)) if "total" in filled else ""
    footer = [sums.get(title, "") if title in filled else "" for title in titles]
    header = (_corner(writer, cases.over), *(names.get(title, title) for title in titles))
    return TextTable(header, body, ("total", *footer) if any(footer) else ())


def cases_reason(writer: Writer, cases: Cases, title: Title) -> str:
    words = ConditionNames(writer.names)
    data = words.clause(cases.data)
    if title == "prior":
        knowing = f", given that {words.clause(cases.before)}" if cases.before else " to begin with"
        return f"First, how likely is each row{knowing}?"
    if title == "likelihood":
        height = " (as a density)" if cases.cell(title, 0).is_density else ""
        return f"Each likelihood asks: if this row is true, how likely{height} is it that {data}?"
    if title == "numerator":
        how = "For each row, find" if cases.is_joint else "Multiply across, for"
        return f"{how} the chance that the row is true and {data}."
    if title == "total":
        return f"Those add up to the overall chance that {data}."
    return posterior_reason(data)


class CasesPassage:
    """A table that ends in its total, or else in its posteriors. `step` is what it is for."""

    def __init__(self, writer: Writer, cases: Cases, step: Step | None, is_update: bool) -> None:
        self.writer, self.cases, self.step, self.is_update = writer, cases, step, is_update

    def hints(self) -> Iterator[Hint]:
        cases, step = self.cases, self.step
        yield hint(self._opening(), self._table(()), why=WHY_HYPOTHESES)
        needs_posteriors = self.is_update and (step is None or step.rule is not Rule.BAYES)
        titles = cases.titles if needs_posteriors else cases.titles[:-1]
        for filled, title in enumerate(titles, 1):
            rule = (
                Rule.CHAIN_RULE if cases.is_joint and title == "numerator" else COLUMN_RULES[title]
            )
            shown = [*self._example(title), self._table(titles[:filled])]
            if title == "total" and step and not self.is_update:
                shown = [self.writer.equation(step.quantity)]
            yield hint(cases_reason(self.writer, cases, title), *shown, why=rule.why)

    def solution(self) -> list[Message]:
        cases = self.cases
        examples = [line for title in cases.titles for line in self._example(title)]
        said: list[Message] = [Say(self._opening()), *examples, self._table(cases.titles)]
        is_finished = self.step and not self.is_update
        return (
            [*said, self.writer.equation(self.step.quantity)] if self.step and is_finished else said
        )

    def quantities(self) -> list[Quantity]:
        cases = self.cases
        rows: Sequence[int] = range(len(cases.values))
        if len(rows) > MOST_ROWS_ASKED:
            rows = [telling_row(self.writer, cases)]
        return [cases.cell(title, row) for title in cases.titles[:-1] for row in rows]

    def _opening(self) -> str:
        words = ConditionNames(self.writer.names)
        over = listed(list(map(words.variable, self.cases.over)))
        data = words.clause(self.cases.data)
        before, goals = self.cases.before, self.writer.working.goals
        is_told = any(before <= getattr(goal, "given", NOTHING) for goal in goals)
        lead = "We are given" if is_told else "Suppose"
        given = f"{lead} that {words.clause(before)}. " if before else ""
        if self.is_update:
            return f"{given}{self._rows(words, over)} The data is that {data}."
        return f"{given}To find the chance that {data}, split it by {over}."

    def _rows(self, words: ConditionNames, over: str) -> str:
        name, *others = self.cases.over
        if not others and len(self.cases.values) <= _MOST_NAMED:
            rows = [taking(name, x) for (x,) in self.cases.values]
            if all(self.writer.names.label(row).clause for row in rows):
                return f"Each hypothesis gets a row: {listed(list(map(words.clause, rows)), 'or')}."
        return f"Each possibility for {over} gets a row."

    def _table(self, filled: Sequence[Title]) -> TextTable:
        return cases_table(self.writer, self.cases, filled, self.is_update)

    def _example(self, title: Title) -> list[Message]:
        """One cell of each kind, where it fits on a line and is not simply in the story."""
        writer, cases = self.writer, self.cases
        if title != ("numerator" if cases.is_joint else "likelihood"):
            return []
        few = range(len(cases.values)) if len(cases.values) <= MOST_ROWS_ASKED else ()
        by_rule: dict[Rule, Message] = {}
        for row in (telling_row(writer, cases), *few):
            with suppress(Unanswerable):
                rule = writer.working.step(cell := cases.cell(title, row)).rule
                is_short = all(writer.working.step(q).is_given for q in writer.working.inputs(cell))
                if rule not in by_rule and is_short and writer.sum(cell):
                    by_rule[rule] = writer.equation(cell)
        return list(by_rule.values())


class WeighingPassage:
    """An average, a mode or a quantile, read from a column of probabilities."""

    def __init__(self, writer: Writer, step: Step, weighing: Weighing) -> None:
        self.writer, self.step, self.weighing = writer, step, weighing

    def hints(self) -> Iterator[Hint]:
        writer, why = self.writer, self.step.rule.why
        yield hint(self._reason(), self._table(finished=False), why=why)
        if writer.sum(self.step.quantity):
            yield hint(
                measure_reason(writer, self.step), writer.equation(self.step.quantity), why=why
            )

    def solution(self) -> list[Message]:
        return [
            Say(self._reason()),
            self._table(finished=True),
            self.writer.equation(self.step.quantity),
        ]

    def quantities(self) -> list[Quantity]:
        few = self.weighing.values if len(self.weighing.values) <= MOST_ROWS_ASKED else ()
        return [*map(self._weight, few), self.step.quantity]

    def _weight(self, value: Constant) -> Chance:
        return self.writer.events.chance(taking(self.weighing.of, value), self.weighing.given)

    @property
    def _level(self) -> Fraction | None:
        return self.step.quantity.level if isinstance(self.step.quantity, Feature) else None

    @property
    def _amount(self) -> str:
        return {Rule.EXPECTED_LOSS: "loss", Rule.MEAN_SQUARE: "square"}.get(self.step.rule, "")

    def _reason(self) -> str:
        if self.weighing.amounts:
            return f"Weigh each {self._amount or 'value'} by the probability of its row."
        return reading_reason(self._level)

    def _table(self, finished: bool) -> TextTable:
        writer, weighing = self.writer, self.weighing
        of, values, amounts = weighing.of, weighing.values, weighing.amounts
        weights = weighing.weights()
        columns = {self._amount: amounts} if self._amount else {}
        if amounts and finished:
            columns["product"] = [p * x for p, x in zip(weights, amounts, strict=True)]
        if self._level is not None:
            columns["running total"] = list(accumulate(weights))

        def cells(row: int) -> Iterable[str]:
            yield (
                ConditionNames(writer.names).row([of], [values[row]])
                if isinstance(of, str)
                else value_text(values[row])
            )
            yield writer.cell(self._weight(values[row]))
            yield from (writer.number(column[row]) for column in columns.values())

        header = (
            _corner(writer, [of]) if isinstance(of, str) else formula_text(of),
            "probability",
            *columns,
        )
        rows = self._rows(weights, finished)
        return TextTable(
            header,
            tuple((GAP, *[""] * (len(header) - 1)) if r is None else tuple(cells(r)) for r in rows),
        )

    def _rows(self, weights: Sequence[Fraction], finished: bool) -> list[int | None]:
        """While the answer is open, a long table points at no one value."""
        if finished and not self.weighing.amounts:
            centre = list(self.weighing.values).index(self.writer.working.value(self.step.quantity))
        elif finished or self.weighing.amounts:
            centre = weights.index(max(weights))
        else:
            totals = enumerate(accumulate(weights))
            centre = next(
                row for row, up_to in totals if up_to >= (self._level or 1) / Fraction(20)
            )
        return rows_around(len(weights), centre)


class OutcomesPassage:
    """The outcomes that fit, written down."""

    def __init__(self, writer: Writer, step: Step, listing: Listing) -> None:
        assert isinstance(step.quantity, Ways)
        self.writer, self.listing = writer, listing
        self.ways, self.why = step.quantity, step.rule.why

    def hints(self) -> Iterator[Hint]:
        yield hint(f"Write down every outcome {self._which()}, and count them.", why=self.why)
        yield hint(f"They are {self._outcomes()}.", self.writer.equation(self.ways), why=self.why)

    def solution(self) -> list[Message]:
        return [
            Say(f"List the outcomes {self._which()}: {self._outcomes()}."),
            self.writer.equation(self.ways),
        ]

    def quantities(self) -> list[Quantity]:
        return [self.ways]

    def _which(self) -> str:
        over = ", ".join(map(spaced, self.ways.over))
        of = f"({over}) " if len(self.ways.over) > 1 else ""
        return f"{of}in which {ConditionNames(self.writer.names).clause(self.ways.of)}"

    def _outcomes(self) -> str:
        each = [", ".join(map(value_text, faces)) for faces in self.listing.outcomes()]
        return listed([f"({text})" for text in each] if len(self.ways.over) > 1 else each)


class Likewise:
    """More values that are found just as the last one was."""

    def __init__(self, writer: Writer, others: Sequence[Quantity]) -> None:
        self.writer, self.others = writer, others

    def hints(self) -> Iterator[Hint]:
        why = self.writer.working.step(self.others[0]).rule.why
        yield hint("The others go in the same way.", *self.solution(), why=why)

    def solution(self) -> list[Message]:
        return list(map(self.writer.equation, self.others))

    def quantities(self) -> list[Quantity]:
        return list(self.others[: MOST_ROWS_ASKED - 1])
