"""Playing with a model: ask anything, change a value, simulate."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from tutor.bank.build import build_scope
from tutor.bank.naming import Names
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.dialogue import commands as c
from tutor.dialogue.asking import calculate
from tutor.dialogue.commands import Command, help_for, misspelt, recognise
from tutor.engine.quantities import Probability, Quantity, Role, belief, role
from tutor.engine.table import Update
from tutor.engine.working import Route, usual_route
from tutor.errors import TutorError, suggestion
from tutor.notation.display import equals, exact, shown
from tutor.notation.numerals import as_seen
from tutor.notation.queries import Scope
from tutor.notation.syntax import COMPARISONS, Query, operator, parse
from tutor.notation.typed import read_number
from tutor.teaching.board import Board
from tutor.teaching.focus import first_focus, focus_for, focus_of
from tutor.teaching.ladder import write_up
from tutor.teaching.messages import Message, Say
from tutor.teaching.pictures import PICTURES, draw
from tutor.teaching.plan import asked
from tutor.teaching.what_if import edited, simulation
from tutor.teaching.wording import describe, notation, sentence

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
        self.focus = focus_for(question, question.parts[-1]) or first_focus(question.model)
        found = [key.quantity for part in question.parts for key in asked(question, part)]
        chances = [q for q in found if isinstance(q, Probability) and role(q) is Role.POSTERIOR]
        self.quantity: Quantity | None = next(reversed(chances or found), None)
        if self.quantity is not None:
            self.focus = focus_of(question.model, self.quantity) or self.focus
        self.done = False

    @property
    def board(self) -> Board:
        model = self.scope.model
        route = usual_route(model, self.quantity) if self.quantity else Route.TABLES
        return Board(self.scope, Names(model, self.question.names.labels), route)

    def start(self) -> list[Message]:
        return [*self._table(), Say(self._tips(), "aside")]

    def _tips(self) -> str:
        model, values = self.scope.model, self.scope.values
        first = model.hypotheses[0]
        outcome = next((o for test in model.tests.values() for o in test.columns), "")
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
                return write_up(self.board, [self.quantity])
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
                return [draw(name, self.board, self.focus)]
        return help_for(
            self.commands, "Type a query such as `P(A | B)`, a change such as `P(A) = 10%`, or:"
        )

    def _ask(self, text: str) -> list[Message]:
        node, scope, board = parse(text), self.scope, self.board
        if isinstance(node, Query) and node.function in _SEVERAL:
            several = getattr(scope, _SEVERAL[node.function])(node)
            each = several.values() if isinstance(several, dict) else several
            return [Say(f"  {notation(board.names, q)} {equals(scope.value(q))}") for q in each]
        if operator(node) in (*COMPARISONS, "chain", "and", "or", "not"):
            return [Say("Yes." if scope.truth(node) else "No.")]
        result = Say(f"{text} {equals(scope.number(node))}", "good")
        if not isinstance(node, Query):
            return [result]
        self.quantity = scope.quantity(node)
        self.focus = focus_of(scope.model, self.quantity) or self.focus
        return [Say(f"That is {describe(board.names, self.quantity)}."), result]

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
        scope = build_scope(self.template.spec, fixed)
        for query, chance in edits.items():
            scope = Scope(scope.values, edited(scope, query, chance), scope.data)
        before = self.scope
        self.scope, self.fixed, self.edits = scope, fixed, edits
        return self._table(before)

    def _table(self, before: Scope | None = None) -> list[Message]:
        board, model = self.board, self.scope.model
        messages: list[Message] = []
        try:
            if self.focus and model.prior and not model.has("factor", self.focus.seen):
                update = Update(model, self.focus.seen)
                title = Say(f'The update on "{board.names.data(update.data)}":')
                messages += [title, board.update(update, update.titles)]
            elif self.focus:
                messages.append(draw("odds", board, self.focus))
            if self.quantity:
                now = (
                    f"{notation(board.names, self.quantity)}"
                    f" {equals(self.scope.value(self.quantity))}"
                )
                with suppress(TutorError):
                    now += f" (it was {shown(before.value(self.quantity))})" if before else ""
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
            "Outcomes": [o for test in scope.model.tests.values() for o in test.columns if o],
            "Data": list(scope.data),
            "Actions": list(scope.model.losses),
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
            if self.focus is None:
                raise TutorError("there is nothing to simulate yet; ask for a probability first")
            target = belief(self.focus.rows, self.focus.seen)
        cases = int(read_number(argument.replace(",", ""), "count").value) if argument else None
        return simulation(self.board, target, cases, self.random)
