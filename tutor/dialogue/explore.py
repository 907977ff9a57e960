"""Playing with a model: ask anything, change a value, simulate."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from tutor.bank.phrases import Names
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.dialogue import commands as c
from tutor.dialogue.asking import calculate
from tutor.dialogue.commands import Command, help_for, misspelt, recognise
from tutor.engine.model import involves
from tutor.engine.quantities import Probability, Quantity, Role, belief, role
from tutor.engine.update import Update
from tutor.engine.working import Working
from tutor.english import sentence
from tutor.errors import TutorError, suggestion
from tutor.messages import Equation, Message, Say
from tutor.notation.display import equals, exact, shown
from tutor.notation.grammar import parse
from tutor.notation.numerals import as_seen
from tutor.notation.queries import Scope
from tutor.notation.syntax import COMPARISONS, Query, operator
from tutor.notation.typed import read_number
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import PICTURES, draw_picture
from tutor.teaching.pictures.subject import first_subject, subject_for, subject_of
from tutor.teaching.simulation import simulation
from tutor.teaching.wording import describe, notation

_SEVERAL = {"distribution": "distribution", "interval": "interval", "best": "actions"}
COMMANDS = (
    Command("table", "the update table", "repeat"),
    Command("working", "how the last result comes about", "why, solution, steps"),
    Command("simulate", "try many random cases", "sim, simulation", "N"),
    Command("names", "the names and values you can use", "values"),
    Command("reset", "undo your changes", "undo"),
    *(c.CALC, *c.DRAWINGS, c.HELP),
    Command("done", "stop exploring", f"back, stop, next, quit, {c.QUIT.phrases}"),
)
_CHANGE = re.compile(r"(?:set |let )?([^\W\d]\w*|P\([^=]*(?:=[^=()]*)*?\))\s*=\s*([^=]+)", re.I)


class Explorer:
    def __init__(
        self, template: Template, question: Question, random: Random, extra: Sequence[Command] = ()
    ) -> None:
        if not question.scope.has_model:
            raise TutorError(f"'{question.id}' has no model to explore; pick a board question")
        self.template, self.question, self.random = template, question, random
        self.commands = (*extra, *COMMANDS)
        self.scope = question.scope
        self.fixed = dict(question.drawn)
        self.edits: dict[Query, Fraction] = {}
        self.subject = subject_for(question, question.parts[-1]) or first_subject(question.model)
        found = [goal for part in question.parts for goal in part.working.goals]
        chances = [q for q in found if isinstance(q, Probability) and role(q) is Role.POSTERIOR]
        self.quantity: Quantity | None = next(reversed(chances or found), None)
        if self.quantity is not None:
            self.subject = subject_of(question.model, self.quantity) or self.subject
        self.done = False

    @property
    def writer(self) -> Writer:
        model = self.scope.model
        working = Working(model, [self.quantity] if self.quantity else [])
        return Writer(working, Names(model, self.question.names.labels))

    def start(self) -> list[Message]:
        return [*self._table(), Say(self._tips(), "aside")]

    def _tips(self) -> str:
        model, values = self.scope.model, self.scope.values
        first = model.hypotheses[0]
        outcome = next((o for test in model.tests.values() for o in test.outcomes), "")
        query = f"P({first} | {outcome})" if outcome else f"P({first})"
        numbers = (
            f"{name} = {exact(x / 2)}"
            for name, x in values.items()
            if isinstance(x, Fraction) and x.denominator > 1
        )
        change = next(numbers, f"P({first}) = 10%")
        return (
            f"Ask something like `{query}`, change something like `{change}`, or type `simulate`. "
            "`help` has more, and `done` ends."
        )

    def status(self) -> str:
        return f"exploring {self.question.id} · help · done"

    def words(self) -> list[str]:
        names = [*self.scope.values, *list(self.scope.vocabulary.names)[:50], *self.scope.data]
        return [*(command.name for command in self.commands), *names]

    def leave(self) -> list[Message]:
        return []

    def hear(self, line: str) -> list[Message]:
        try:
            if request := recognise(line, self.commands):
                return self._do(*request)
            text = re.sub(r"(?i)^what(?: is|['’]?s) |\?$", "", as_seen(line).strip())
            text = re.sub(r"(?i)\b(?:p|o|bf)(?=\()", lambda name: name[0].upper(), text)
            if change := _CHANGE.fullmatch(text):
                return self._change(change[1], change[2].strip())
            if text in self.scope.vocabulary.names or text in self.scope.data:
                text = f"P({text})"
            if not re.search(r"[()=*/+<>^-]", text) and text not in self.scope.values:
                return [Say(misspelt(line, self.commands) or self._tips())]
            return self._ask(text)
        except TutorError as error:
            reason = sentence(str(error)).rstrip(".")
            stop = "" if reason.endswith("?") else "."
            return [Say(misspelt(line, self.commands) or reason + stop)]

    def _do(self, name: str, argument: str) -> list[Message]:
        match name:
            case "done":
                self.done = True
                return []
            case "table":
                return self._table()
            case "working" if self.quantity:
                return write_up(self.writer)
            case "simulate":
                return self._simulate(argument)
            case "names":
                return self._names()
            case "reset":
                self.scope, self.fixed, self.edits = (
                    self.question.scope,
                    dict(self.question.drawn),
                    {},
                )
                return self._table()
            case "calc":
                return calculate(argument)
            case _ if name in PICTURES:
                return [draw_picture(name, self.writer, self.subject)]
        return help_for(
            self.commands, "Type a query such as `P(A | B)`, a change such as `P(A) = 10%`, or:"
        )

    def _ask(self, text: str) -> list[Message]:
        node, scope, writer = parse(text), self.scope, self.writer
        if isinstance(node, Query) and node.function in _SEVERAL:
            several = getattr(scope, _SEVERAL[node.function])(node)
            return [
                Equation((notation(writer.names, q),), equals(scope.model.value(q)))
                for q in several
            ]
        if operator(node) in (*COMPARISONS, "chain", "and", "or", "not"):
            return [Say("Yes." if scope.truth(node) else "No.")]
        result = Say(f"{text} {equals(scope.number(node))}", "good")
        if not isinstance(node, Query):
            return [result]
        self.quantity = scope.quantity(node)
        self.subject = subject_of(scope.model, self.quantity) or self.subject
        return [Say(f"That is {describe(writer.names, self.quantity)}."), result]

    def _change(self, name: str, text: str) -> list[Message]:
        fixed, edits = dict(self.fixed), dict(self.edits)
        if isinstance(target := parse(name), Query):
            edits.pop(target, None)
            edits[target] = read_number(text, "probability").value
        elif isinstance(self.scope.values.get(name), Fraction):
            x = read_number(text, "number").value
            fixed[name] = f"{exact(x)}:1" if self.question.values.is_odds(name) else exact(x)
        else:
            mend = suggestion(name, self.scope.values, "change a prior with `P(name) = 10%`")
            raise TutorError(f"there is no number called '{name}'; {mend}")
        scope = self.template.scope_with(fixed)
        for query, chance in edits.items():
            if not isinstance(quantity := scope.quantity(query), Probability):
                raise TutorError(
                    "that follows from the model; change a value, a prior or a single likelihood"
                )
            scope = Scope(scope.values, scope.model.with_chance(quantity, chance), scope.data)
        before = self.scope
        self.scope, self.fixed, self.edits = scope, fixed, edits
        return self._table(before)

    def _table(self, before: Scope | None = None) -> list[Message]:
        writer, model = self.writer, self.scope.model
        messages: list[Message] = []
        try:
            if (
                self.subject
                and model.has_prior
                and not involves(model, "factor", self.subject.seen)
            ):
                update = Update(model, self.subject.seen)
                title = Say(f'The update on "{writer.names.data(update.data)}":')
                messages += [title, update_table(writer, update, update.titles)]
            elif self.subject:
                messages.append(draw_picture("odds", writer, self.subject))
            if self.quantity:
                now = (
                    f"{notation(writer.names, self.quantity)}"
                    f" {equals(self.scope.model.value(self.quantity))}"
                )
                with suppress(TutorError):
                    now += f" (it was {shown(before.model.value(self.quantity))})" if before else ""
                messages.append(Say(now, "good"))
        except TutorError as error:
            messages.append(Say(f"{sentence(str(error))}. `reset` undoes your changes."))
        return messages

    def _names(self) -> list[Message]:
        scope = self.scope
        values = [
            f"{name} = {exact(x)}" for name, x in scope.values.items() if isinstance(x, Fraction)
        ]
        kinds = {
            "Hypotheses": [*scope.model.groups] or scope.model.hypotheses,
            "Outcomes": [o for test in scope.model.tests.values() for o in test.outcomes if o],
            "Data": list(scope.data),
            "Actions": list(scope.model.actions),
            "Values": values,
        }
        return [
            Say(f"{kind}: {', '.join(names[:20])}{', …' if len(names) > 20 else ''}")
            for kind, names in kinds.items()
            if names
        ]

    def _simulate(self, argument: str) -> list[Message]:
        target = self.quantity
        if not isinstance(target, Probability):
            if self.subject is None:
                raise TutorError("there is nothing to simulate yet; ask for a probability first")
            target = belief(self.subject.rows, self.subject.seen)
        cases = int(read_number(argument.replace(",", ""), "count").value) if argument else None
        return simulation(self.writer.names, target, cases, self.random)
