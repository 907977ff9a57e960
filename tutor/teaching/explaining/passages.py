"""The passages that a working is told in. Each gives its hints, its solution and its steps."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol, assert_never

from tutor.bank.phrases import Names
from tutor.engine.events import CERTAIN, Event
from tutor.engine.formulas import Average, Peak, RunningTotal
from tutor.engine.model import involves
from tutor.engine.quantities import Loss, Probability, Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.engine.update import MOST_ROWS, Title, Update
from tutor.english import listed, sentence
from tutor.messages import Message, Say
from tutor.notation.display import percent
from tutor.teaching.explaining import tables
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.wording import describe, observed

MOST_ROWS_ASKED = 3  # in a longer table, one row stands for them all
WHY_HYPOTHESES = (
    "Exactly one hypothesis is true, so together they cover every way the data could have come "
    "about. That is what lets us share the probability out among the rows."
)
COLUMN_RULES: dict[Title, Rule] = {
    "prior": Rule.READ_PRIOR,
    "likelihood": Rule.READ_LIKELIHOOD,
    "numerator": Rule.PRODUCT,
    "total": Rule.TOTAL_PROBABILITY,
    "posterior": Rule.BAYES,
}


class Hint(NamedTuple):
    messages: tuple[Message, ...]
    why: str = ""
    shown: frozenset[Quantity] = frozenset()  # by this hint and those before it


def hint(text: str, *shown: Message, why: str = "") -> Hint:
    return Hint((Say(text, "hint"), *shown), why)


class Passage(Protocol):
    def hints(self) -> Iterator[Hint]: ...

    def solution(self) -> list[Message]: ...

    def quantities(self) -> list[Quantity]:
        """The single values to ask for, on the way through it."""


class Facts:
    """What the story or an earlier part gives."""

    def __init__(self, writer: Writer, facts: Sequence[Quantity]) -> None:
        self.writer, self.facts = writer, list(facts)

    def hints(self) -> Iterator[Hint]:
        writer = self.writer
        what = listed([describe(writer.names, fact) for fact in self.facts])
        is_recalled = not writer.known.isdisjoint(self.facts)
        source = "So far we know" if is_recalled else "From the story we can get"
        opening = f"{source} {what if len(what) < 150 else 'these'}."
        yield hint(opening, *self.solution(), why=writer.working.step(self.facts[0]).rule.why)

    def solution(self) -> list[Message]:
        return list(map(self.writer.equation, self.facts))

    def quantities(self) -> list[Quantity]:
        return self.facts


def add_fact(passages: list[Passage], writer: Writer, fact: Quantity) -> None:
    """Facts that come together are told together."""
    if passages and isinstance(last := passages[-1], Facts):
        last.facts.append(fact)
    else:
        passages.append(Facts(writer, [fact]))


class _Tabled:
    def __init__(self, writer: Writer, update: Update, is_first: bool) -> None:
        self.writer, self.names, self.update, self.is_first = writer, writer.names, update, is_first

    def _example(self, title: Title) -> list[Message]:
        """How one cell comes about, where it is not simply in the story."""
        model, update = self.writer.model, self.update
        cell = update.cell(title, self._telling_row(title))
        is_staged = title == "prior" and model.groups and not update.earlier
        if (title == "likelihood" or is_staged) and not self.writer.working.step(cell).is_given:
            return [self.writer.equation(cell)]
        return []

    def _telling_row(self, title: Title) -> int:
        """Not one whose cell is simply 0 or 1, nor one far out in a long table."""
        model, update = self.writer.model, self.update
        if len(model.hypotheses) > MOST_ROWS:
            data = update.earlier + update.data
            is_possible = model.allows(Event(None, data))
            return model.distribution(data if is_possible else ()).reaching(Fraction(1, 5)) or 0
        values = (
            self.writer.working.value(update.cell(title, r)) for r in sorted(model.everything)
        )
        return next((row for row, x in enumerate(values) if 0 < x < 1), 0)

    def _cells(self, titles: Sequence[Title], asked: Sequence[int] = ()) -> list[Quantity]:
        model, update = self.writer.model, self.update
        rows: Sequence[int] = range(len(model.hypotheses))
        if len(rows) > MOST_ROWS_ASKED:
            rows = asked if len(asked) == 1 else [self._telling_row("numerator")]
        last = asked if 0 < len(asked) <= MOST_ROWS_ASKED else rows
        return [update.cell(t, row) for t in titles for row in (last if t == "posterior" else rows)]


class UpdatePassage(_Tabled):
    """A whole update table, on the way to the posterior of `rows`."""

    def __init__(
        self, writer: Writer, update: Update, is_first: bool, rows: Sequence[int], is_known: bool
    ) -> None:
        super().__init__(writer, update, is_first)
        self.rows, self.is_known = rows, is_known

    def hints(self) -> Iterator[Hint]:
        titles = self.update.titles
        ends_in_answer = len(self.rows) == 1 and (
            self.update.cell("posterior", self.rows[0]) in self.writer.working.goals
        )
        shown = titles[:-1] if ends_in_answer else titles
        if self.is_known:
            opening = "Start from the update that an earlier part worked out."
            yield hint(opening, self._table(shown), *self._plot(), why=Rule.BAYES.why)
            return
        if self.is_first:
            yield hint(_hypotheses_reason(self.names), self._table(()), why=WHY_HYPOTHESES)
        for filled, title in enumerate(shown, 1):
            reason = column_reason(self.names, self.update, title)
            if not self.is_first and title == "numerator":
                continue  # by the second table, it can come with the total
            if not self.is_first and title == "total":
                reason = f"Multiply across as before. {reason}"
            drawn = [self._table(titles[:filled]), *(self._plot() if title == "posterior" else [])]
            yield hint(reason, *self._example(title), *drawn, why=COLUMN_RULES[title].why)

    def solution(self) -> list[Message]:
        update = self.update
        opening = (
            "The posterior becomes the prior. Next," if update.earlier else "Update on the data:"
        )
        said = Say(f"{opening} {observed(self.names, update.data)}.")
        return [said, self._table(update.titles), *self._plot()]

    def quantities(self) -> list[Quantity]:
        titles = self.update.titles
        return self._cells(titles[-1:] if self.is_known and not self.rows else titles, self.rows)

    def _table(self, filled: Sequence[Title]) -> Message:
        around = self.rows if len(self.rows) == 1 else ()
        return tables.update_table(self.writer, self.update, filled, around)

    def _plot(self) -> list[Message]:
        if len(self.writer.model.hypotheses) <= MOST_ROWS:
            return []
        return [tables.plot(self.writer, self.update.earlier + self.update.data)]


class PredictionPassage(_Tabled):
    """An update table that stops at its total."""

    def hints(self) -> Iterator[Hint]:
        update, titles = self.update, self.update.titles
        if self.is_first:
            yield hint(_hypotheses_reason(self.names), self._table(()), why=WHY_HYPOTHESES)
        for filled, title in enumerate(titles[:-2], 1):
            rule = Rule.PREDICTION if update.earlier and title == "prior" else COLUMN_RULES[title]
            table = self._table(titles[:filled])
            yield hint(self._reason(title), *self._example(title), table, why=rule.why)

    def solution(self) -> list[Message]:
        return [Say(self._weighing()), self._table(self.update.titles[:-1])]

    def quantities(self) -> list[Quantity]:
        return self._cells(self.update.titles[:-1])

    def _table(self, filled: Sequence[Title]) -> Message:
        return tables.prediction_table(self.writer, self.update, filled)

    def _reason(self, title: Title) -> str:
        update = self.update
        data = observed(self.names, update.data, update.earlier)
        if involves(update.model, "joint", update.data):
            return self._weighing()
        if title == "prior":
            weight = tables.weights_title(update.earlier)
            return f"Each row will count as much as we believe in it, which is its {weight}."
        if title == "likelihood":
            return (
                f"Each row makes its own prediction: if it is true, how likely is it that {data}?"
            )
        return f"Multiply across, for the chance that the row is true and {data}."

    def _weighing(self) -> str:
        update = self.update
        data = observed(self.names, update.data, update.earlier)
        if involves(update.model, "joint", update.data):
            return f"Collect every case in which {data}."
        weight = tables.weights_title(update.earlier)
        return f"Under each hypothesis, take the chance that {data}, and weigh it by the {weight}."


class CountingPassage:
    """The cases that fit, out of those that are given."""

    def __init__(self, writer: Writer, asked: Probability) -> None:
        self.writer, self.asked = writer, asked

    def hints(self) -> Iterator[Hint]:
        writer, why = self.writer, self.writer.working.step(self.asked).rule.why
        yield hint(
            "Set the counts out in a table.", tables.counts_table(writer), why=Rule.COUNT.why
        )
        yield hint(self._reason(), why=why)
        last = "Put the cases that fit over the cases that you are looking at."
        yield hint(last, writer.equation(self.asked), why=why)

    def solution(self) -> list[Message]:
        writer = self.writer
        return [Say(self._reason()), tables.counts_table(writer), writer.equation(self.asked)]

    def quantities(self) -> list[Quantity]:
        return [*reversed(self.writer.working.inputs(self.asked)), self.asked]

    def _reason(self) -> str:
        names, asked = self.writer.names, self.asked
        fits = f"count those where {names.clause(asked.of)}"
        if asked.given == CERTAIN:
            return f"Out of all the cases, {fits}."
        return f"Look only at the cases where {names.clause(asked.given)}. Among them, {fits}."


class StepPassage:
    """One step by itself."""

    def __init__(self, writer: Writer, step: Step) -> None:
        self.writer, self.step, self.quantity = writer, step, step.quantity

    def hints(self) -> Iterator[Hint]:
        writer, formula, why = self.writer, self.step.formula, self.step.rule.why
        if isinstance(formula, Peak | RunningTotal):
            table = tables.reading_table(writer, self.quantity, formula)
            yield hint(_reading_reason(formula), table, why=why)
        elif self.step.is_given:
            what = describe(writer.names, self.quantity)
            yield hint(f"No update is needed for {what}. {where_from(writer, self.step)}", why=why)
        else:
            if isinstance(formula, Average):
                table = tables.average_table(writer, self.quantity, formula, finished=False)
                yield hint(self._averaging(formula), table, why=why)
            yield hint(
                step_reason(writer.names, self.step), writer.equation(self.quantity), why=why
            )

    def solution(self) -> list[Message]:
        writer, formula, goals = self.writer, self.step.formula, self.writer.working.goals
        result = writer.equation(self.quantity)
        if self.step.is_given or (len(goals) > 2 and self.quantity in goals):
            return [result]
        if isinstance(formula, Peak | RunningTotal):
            table = tables.reading_table(writer, self.quantity, formula)
            return [Say(_reading_reason(formula)), table, result]
        if isinstance(formula, Average):
            table = tables.average_table(writer, self.quantity, formula, finished=True)
            return [Say(self._averaging(formula)), table, result]
        return [Say(step_reason(writer.names, self.step)), result]

    def quantities(self) -> list[Quantity]:
        return [self.quantity]

    def _averaging(self, average: Average) -> str:
        amount = average.title or "value"
        if isinstance(self.quantity, Loss):
            amount += f' from "{self.writer.names.action(self.quantity.action)}"'
        return f"Weigh each {amount} by the probability of its row."


def where_from(writer: Writer, step: Step) -> str:
    """How to come by a number that the model gives, which the story need not print."""
    x, printed = writer.working.value(step.quantity), writer.withheld.printed
    if step.rule is Rule.READ_PRIOR and writer.model.uniform:
        return "Every hypothesis is as likely as any other, so count them."
    if step.rule in (Rule.DRAWING, Rule.ELIMINATION):
        return f"{sentence(step.rule.how)}."
    if x in printed and x not in (0, 1):
        return "Look for it in the story."
    if 1 - x in printed and 0 < x < 1:
        return "The story gives the chance of the opposite."
    if step.rule is Rule.READ_PRIOR:
        return "Work it out from what the story says of all the hypotheses, which share out 1."
    return "Picture just that case, and work it out from what the story says."


def step_reason(names: Names, step: Step) -> str:
    what = describe(names, step.quantity)
    if step.is_given:
        return f"From the story we can get {what}."
    if step.rule is Rule.FROM_ODDS:
        return f"Turn the odds into {what}: odds ÷ (1 + odds)."
    return f"To find {what}, {step.rule.how}."


def column_reason(names: Names, update: Update, title: Title) -> str:
    data = observed(names, update.data)
    match title:
        case "prior" if update.earlier:
            return f"The posterior so far becomes the prior for the next observation: {data}."
        case "prior":
            return f"The priors say how likely each row is before we learn that {data}."
        case "likelihood":
            return f"Each likelihood asks: if this row is true, how likely is it that {data}?"
        case "numerator" if involves(update.model, "joint", update.data):
            meaning = f"the chance that a row is true and {data}"
            return f"The story gives the numerators directly: {meaning}."
        case "numerator":
            return f"Prior × likelihood is the chance that the row is true and {data}."
        case "total":
            return f"The numerators add up to the overall chance that {data}."
        case "posterior":
            return posterior_reason(data)
    assert_never(title)


def _hypotheses_reason(names: Names) -> str:
    model = names.model
    if len(model.hypotheses) <= 3 and all(names.label(Event(row)).clause for row in model.rows):
        clauses = listed([names.clause(Event(row)) for row in model.rows], "or")
        return f"Start with the hypotheses, one row each: {clauses}."
    what = "each thing that could be true"
    if model.variable:
        what = f'each possible value of "{names.variable()}"'
    return f"Start with the hypotheses: {what} gets a row."


def posterior_reason(data: str) -> str:
    return f"Now that we know {data}, each posterior is that row's share of the total."


def _reading_reason(wanted: Peak | RunningTotal) -> str:
    return reading_reason(None if isinstance(wanted, Peak) else wanted.level)


def reading_reason(level: Fraction | None) -> str:
    """For the quantile at this level, or else for the mode."""
    if level is None:
        return "The mode is the value whose own probability is the largest."
    return (
        "Add up from the smallest value, and stop at the first whose running total reaches "
        f"{percent(level)}."
    )
