"""Playing with a model: ask anything, change a value, simulate."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from fractions import Fraction
from random import Random

from tutor.bank.phrases import Names
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.dialogue.chat import Chat, ChatMode, Saved
from tutor.dialogue.commands import Action, Command, Taking, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    LEAVING,
    calculate_in,
    help_command,
)
from tutor.dialogue.glossary import Definitions, Glossary, terms
from tutor.dialogue.picture_commands import list_pictures, picture_commands
from tutor.dialogue.saving import restore_random, saved_random
from tutor.engine.model import involves
from tutor.engine.quantities import Mean, Probability, Quantity, Role, belief, role
from tutor.engine.update import Update
from tutor.engine.working import Working
from tutor.english import sentence
from tutor.errors import TutorError, suggestion
from tutor.messages import Equation, Message, Say
from tutor.notation.display import equals, exact, shown
from tutor.notation.grammar import parse
from tutor.notation.numerals import as_seen
from tutor.notation.queries import Scope
from tutor.notation.syntax import COLLECTIONS, COMPARISONS, Query, operator, walk
from tutor.notation.typed import read_number
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.catalogue import draw_picture
from tutor.teaching.pictures.subject import first_subject, subject_for, subject_of
from tutor.teaching.simulation import Simulated, simulation
from tutor.teaching.wording import describe, notation

_CHANGE = re.compile(r"(?:set |let )?([^\W\d]\w*|P\([^=]*(?:=[^=()]*)*?\))\s*=\s*([^=]+)", re.I)


class Explorer(Chat):
    """`extra` commands come from whatever the exploring is part of."""

    mode: ChatMode = "explore"

    def __init__(
        self,
        template: Template,
        question: Question,
        random: Random,
        extra: Sequence[Command] = (),
        glossary: Glossary = dict,
    ) -> None:
        if not question.scope.has_model:
            raise TutorError(f"'{question.id}' has no model to explore; pick a board question")
        self.template, self.question, self.random = template, question, random
        self.extra = extra
        self.definitions = Definitions(glossary, lambda: (self.writer, self.subject))
        self._undo_changes()
        self._begin()

    def _begin(self) -> None:
        """At the question's own last query."""
        question = self.question
        self.subject = subject_for(question, question.parts[-1]) or first_subject(question.model)
        self.quantity: Quantity | None = None  # the last result
        self.queries: dict[str, Saved] = {}  # the last to set the subject, and the very last
        found = [goal for part in question.parts for goal in part.working.goals]
        chances = [q for q in found if isinstance(q, Probability) and role(q) is Role.POSTERIOR]
        if found:
            self.quantity = (chances or found)[-1]
            self.subject = subject_of(question.model, self.quantity) or self.subject
        self._asked = next(self._as_written(), "")  # the last result's query

    def _as_written(self) -> Iterator[str]:
        for answer in self.template.answers:
            for node in walk(self.question.values.node(answer)):
                with suppress(TutorError):
                    if isinstance(node, Query) and self.scope.quantity(node) == self.quantity:
                        yield f"{node.function}({node.inside})"

    def _ask_again(self) -> None:
        """A value may be part of the data, or of the query itself."""
        with suppress(TutorError):
            if self._asked and (quantity := _quantity(self.scope, self._asked)) != self.quantity:
                self.subject = subject_of(self.scope.model, quantity) or self.subject
                self.quantity = quantity

    @property
    def writer(self) -> Writer:
        model = self.scope.model
        working = Working(model, [self.quantity] if self.quantity else [])
        return Writer(working, Names(model, self.question.names.labels))

    def start(self) -> list[Message]:
        return [*self._table(), Say(self._tips(), "aside")]

    def view(self) -> list[Message]:
        """The last result as things stand, with its table or its picture."""
        return self._table()

    def copy(self) -> "Explorer":
        """To try a change on: one replaces what it changes, and so leaves this as it is."""
        return copy(self)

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

    def names(self) -> list[str]:
        return [*self.scope.values, *list(self.scope.vocabulary.names)[:50], *self.scope.data]

    def commands(self) -> list[Command]:
        simulate = Taking("N", self._simulate, lambda cases: re.match(r"[-\d]", cases))
        stop = f"back, stop, next, quit, {LEAVING}"
        opening = "Type a query such as `P(A | B)`, a change such as `P(A) = 10%`, or:"
        return [
            *self.extra,
            Command("table", self._table, "the update table", "repeat"),
            Command(
                "working", self._working, "how the last result comes about", "why, solution, steps"
            ),
            Command("simulate", simulate, "try many random cases", "sim, simulation"),
            Command("names", self._names, "the names and values you can use", "values"),
            Command("reset", self._reset, "undo your changes", "undo"),
            CALC,
            Command("glossary", lambda: terms(self.definitions.glossary())),
            help_command(self, opening),
            Command("done", self.leave, "stop exploring", stop),
            Command("picture", self._list_pictures, "the pictures that fit, such as `tree`"),
            *(command._replace(help="") for command in picture_commands(self._picture)),
        ]

    def _picture(self, name: str) -> list[Message]:
        return [draw_picture(name, self.writer, self.subject)]

    def _list_pictures(self) -> list[Message]:
        return list_pictures(self.writer, self.subject)

    def perform(self, action: Action) -> list[Message]:
        try:
            return action()
        except TutorError as error:
            return [Say(_in_a_sentence(error))]

    def can_read(self, line: str) -> bool:
        text, scope = _without_asking(line), self.scope
        is_name = any(text in names for names in (scope.vocabulary.names, scope.data, scope.values))
        return is_name or not text or bool(re.search(r"\w\(|[=*+<>^]|[\d)] ?[-/]", text))

    def onward(self) -> str:
        return "Ask or change something when you are ready; `help` shows how."

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        if intent in ("define", "compare", "hypotheses"):
            return self.definitions.reply_to(intent, line)
        return calculate_in(line) if intent == "calc" else None

    def answer(self, line: str) -> list[Message]:
        text = _without_asking(line)
        text = re.sub(r"(?i)\b(?:p|o|bf)(?=\()", lambda name: name[0].upper(), text)
        try:
            if change := _CHANGE.fullmatch(text):
                return self.change(change[1], change[2].strip())
            text = self._as_a_query(text)
            if not re.search(r"[()=*/+<>^-]", text) and text not in self.scope.values:
                return [Say(misspelt(line, self.commands()) or self._tips())]
            return self._ask(text)
        except TutorError as error:
            return [Say(misspelt(line, self.commands()) or _in_a_sentence(error))]

    def _as_a_query(self, text: str) -> str:
        """A name by itself asks for its probability."""
        is_name = text in self.scope.vocabulary.names or text in self.scope.data
        return f"P({text})" if is_name else text

    def leave(self) -> list[Message]:
        self.done = True
        return []

    def saved(self) -> Saved:
        return {
            **self._changes(),
            "queries": list(self.queries.values()),
            "random": saved_random(self.random),
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        for query in saved["queries"]:  # each is read in the model that it was asked of
            self._set(query["fixed"], query["edits"])
            self._follow(query["text"])
        self._set(saved["fixed"], saved["edits"])
        restore_random(self.random, saved["random"])
        self.done, self.pending = saved["done"], saved["pending"]

    def _changes(self) -> Saved:
        return {"fixed": dict(self.fixed), "edits": [list(edit) for edit in self.edits]}

    def _undo_changes(self) -> None:
        self.scope = self.question.scope
        self.fixed = dict(self.question.drawn)
        self.edits: list[Sequence[str]] = []  # a query and its new chance, as typed

    def _set(self, fixed: Mapping[str, str], edits: Sequence[Sequence[str]]) -> None:
        scope = self.template.scope_with(fixed)
        for query, typed in edits:
            if not isinstance(quantity := _quantity(scope, query), Probability):
                raise TutorError(
                    "that follows from the model; change a value, a prior or a single likelihood"
                )
            model = scope.model.with_chance(quantity, read_number(typed, "probability").value)
            scope = Scope(scope.values, model, scope.data)
        self.scope, self.fixed, self.edits = scope, dict(fixed), list(edits)
        self._ask_again()

    def _follow(self, text: str) -> Quantity:
        """Make this query the last result, and what the pictures are about if it can be."""
        quantity, query = _quantity(self.scope, text), {"text": text, **self._changes()}
        if subject := subject_of(self.scope.model, quantity):
            self.subject, self.queries = subject, {"subject": query}
        else:
            self.queries["last"] = query
        self.quantity, self._asked = quantity, text
        return quantity

    def _reset(self) -> list[Message]:
        self._undo_changes()
        self._ask_again()
        return self._table()

    def _working(self) -> list[Message]:
        if self.quantity is None:
            return [Say("There is no result yet."), Say(self._tips(), "aside")]
        return write_up(self.writer)

    def _ask(self, text: str) -> list[Message]:
        node, scope, writer = parse(text), self.scope, self.writer
        if isinstance(node, Query) and node.function in COLLECTIONS:
            return [
                Equation((notation(writer.names, q),), equals(scope.model.value(q)))
                for q in scope.several(node)
            ]
        if operator(node) in (*COMPARISONS, "chain", "and", "or", "not"):
            return [Say("Yes." if scope.truth(node) else "No.")]
        result = Say(f"{text} {equals(scope.number(node))}", "good")
        if not isinstance(node, Query):
            return [result]
        return [Say(f"That is {describe(writer.names, self._follow(text))}."), result]

    def change(self, name: str, text: str) -> list[Message]:
        fixed, edits = dict(self.fixed), list(self.edits)
        if isinstance(target := parse(name), Query):
            read_number(text, "probability")  # a fault here is told before any in the query
            edits = [*(edit for edit in edits if parse(edit[0]) != target), (name, text)]
        elif isinstance(self.scope.values.get(name), Fraction):
            fixed[name] = self._value_for(name, text)
        else:
            mend = suggestion(name, self.scope.values, "change a prior with `P(name) = 10%`")
            raise TutorError(f"there is no number called '{name}'; {mend}")
        before = None
        with suppress(TutorError):
            before = self.scope.model.value(self.quantity) if self.quantity else None
        self._set(fixed, edits)
        return self._table(before)

    def _value_for(self, name: str, text: str) -> str:
        x = read_number(text, "number").value
        return f"{exact(x)}:1" if self.question.values.is_odds(name) else exact(x)

    def _table(self, before: Fraction | None = None) -> list[Message]:
        """`before` is the last result's value before a change."""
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
                now += "" if before is None else f" (it was {shown(before)})"
                messages.append(Say(now, "good"))
        except TutorError as error:
            messages.append(Say(f"{sentence(str(error))}. `reset` undoes your changes."))
        return messages

    def _names(self) -> list[Message]:
        scope = self.scope
        values = [
            f"{name} = {exact(x)}" for name, x in scope.values.items() if isinstance(x, Fraction)
        ]
        kinds = {**self._kinds(), "Actions": list(scope.model.actions), "Values": values}
        return [
            Say(f"{kind}: {', '.join(names[:20])}{', …' if len(names) > 20 else ''}")
            for kind, names in kinds.items()
            if names
        ]

    def _kinds(self) -> dict[str, Sequence[str]]:
        model = self.scope.model
        return {
            "Hypotheses": [*model.groups] or model.hypotheses,
            "Outcomes": [o for test in model.tests.values() for o in test.outcomes if o],
            "Data": list(self.scope.data),
        }

    def _simulate(self, argument: str) -> list[Message]:
        target = self.quantity
        if not isinstance(target, Probability | Mean):
            if self.subject is None:
                raise TutorError("there is nothing to simulate yet; ask for a probability first")
            target = belief(self.subject.rows, self.subject.seen)
        return self._simulation(target, argument)

    def _simulation(self, target: Simulated, argument: str) -> list[Message]:
        cases = int(read_number(argument.replace(",", ""), "count").value) if argument else None
        return simulation(self.writer.names, target, cases, self.random, self.meter)


def _without_asking(line: str) -> str:
    return re.sub(r"(?i)^what(?: is|['’]?s) |\?$", "", as_seen(line).strip())


def _quantity(scope: Scope, text: str) -> Quantity:
    if not isinstance(query := parse(text), Query):
        raise TutorError(f"'{text}' is not a query")
    return scope.quantity(query)


def _in_a_sentence(error: TutorError) -> str:
    reason = sentence(str(error)).rstrip(".")
    return reason if reason.endswith("?") else f"{reason}."
