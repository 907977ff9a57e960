"""The student takes the hypotheses, priors and likelihoods from the story, and each is marked."""

import re
from contextlib import suppress

from tutor.bank.question import Part, Question, TablePart
from tutor.dialogue.asking import ask_again
from tutor.dialogue.chat import Saved
from tutor.dialogue.step_by_step import StepByStep
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event, Hypotheses
from tutor.engine.measures import Statistic
from tutor.engine.model import involves
from tutor.engine.quantities import (
    Quantity,
    Role,
    belief,
    factor,
    likelihood,
    numerator,
    odds,
    role,
)
from tutor.engine.rules import Rule
from tutor.english import joined, listed
from tutor.errors import TutorError
from tutor.messages import Ask, Message, Say
from tutor.notation.hesitation import without_hesitation
from tutor.notation.typed import MAX_TYPED
from tutor.teaching.claims.mentions import FILLER, Mentions, is_alike, words_in
from tutor.teaching.explaining.passages import WHY_HYPOTHESES
from tutor.teaching.explaining.steps import open_to_tell, small_question, table_writer
from tutor.teaching.marking.marks import Mark, unreadable
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.pictures.subject import subject_for, subject_of

MOST_ROWS_SET_UP = 5
_MOST_ASKED = 8
_BETWEEN = r"(?i)[,;/\n]| (?:and|or|vs\.?|versus) "


class Setup(StepByStep):
    """A slip does not end it: the right value is shown, and the next one is asked for."""

    opening = "Let's set it up from the story. This costs no attempts, and `back` ends it."

    def __init__(self, question: Question, part: Part) -> None:
        super().__init__(question, part)
        if isinstance(part, TablePart):
            self.writer = table_writer(question, part)
        writer = self.writer
        goals = writer.working.goals
        subjects = (subject_of(writer.model, goal) for goal in reversed(goals))
        self.subject = next(filter(None, subjects), None) or subject_for(question, part)
        self.mentions = Mentions(question, self.subject)
        self.tries = 0  # at naming the hypotheses
        self.named = isinstance(writer.model, EventModel)  # its story names its own variables
        self.steps, is_open = [], open_to_tell(question, part, writer)
        for quantity in self._givens() if goals else ():
            with suppress(TutorError):  # the story may give no prior, or only a Bayes factor
                writer.working.value(quantity)
                if is_open(quantity):
                    self.steps.append(small_question(writer, quantity))

    def saved(self) -> Saved:
        return {**super().saved(), "named": self.named, "tries": self.tries}

    def restore(self, saved: Saved) -> None:
        self.named, self.tries = bool(saved["named"]), int(saved["tries"])
        super().restore(saved)

    @property
    def wants_a_number(self) -> bool:
        return self.named

    def prompt(self) -> list[Message]:
        if self.named:
            return super().prompt()
        if self.writer.model.variable:
            return [Ask("First the hypotheses. What is the unknown that they are about?", "text")]
        return [Ask("First the hypotheses. What could be true? Name each one.", "text")]

    def judge(self, line: str) -> Mark:
        if self.named:
            return super().judge(line)
        is_formula = re.search(r"\) *=.*\w\(", line[:MAX_TYPED])
        events = [] if is_formula else self._events(line)
        rows = [event.hypotheses for event in events if event.hypotheses and not event.data]
        if (self.writer.model.variable and self._names_the_unknown(line)) or (
            len(rows) == len(events) and self._is_complete(rows)
        ):
            return Mark("correct")
        return Mark("wrong") if events else unreadable("I can't match that to the story.")

    def hear(self, line: str) -> list[Message]:
        if not self.named:
            return self._hear_hypotheses(line)
        result = self.judge(line)
        if result.read is None or result.verdict != "wrong":
            return super().hear(line)
        self._note_failure()
        said = joined("Not quite.", remark_on(self.writer.names, result).comment)
        return [Say(said, "bad"), *self._advance().worked[-1:], *self.prompt()]

    def reveal(self) -> list[Message]:
        if self.named:
            return super().reveal()
        self.named, self.reason = True, WHY_HYPOTHESES
        return [Say(self._hypotheses(), "hint"), *self.prompt()]

    def _hear_hypotheses(self, line: str) -> list[Message]:
        if (result := self.judge(line)).accepted:
            self.named, self.reason = True, WHY_HYPOTHESES
            return [Say(f"Yes. {self._hypotheses()}", "good"), *self.prompt()]
        self.tries += 1
        if any(event.data for event in self._events(line)):
            said = "Not quite. That names what is observed. A hypothesis is what stays unknown."
        else:
            said = result.refusal or "Not quite. Between them they must cover every case, once."
        verdict = Say(said, "plain" if result.refusal else "bad")
        return [verdict, *(self.reveal() if self.tries > 1 else self.prompt())]

    def _events(self, line: str) -> list[Event]:
        """A bare "or not" stands for all that the hypothesis before it leaves."""
        model, found = self.writer.model, list[Event]()
        for piece in filter(str.strip, re.split(_BETWEEN, line[:MAX_TYPED])):
            words = words_in(piece)
            if (
                found
                and found[-1].hypotheses
                and words[-1:] in (["not"], ["dont"], ["doesnt"], ["isnt"])
            ):
                found.append(Event(model.everything - found[-1].hypotheses))
                continue
            events = self.mentions.events(without_hesitation(piece.strip()))
            found += [event for event in events if event.hypotheses] or events
        return found

    def _is_complete(self, rows: list[Hypotheses]) -> bool:
        distinct, everything = set(rows), self.writer.model.everything
        is_once = sum(map(len, distinct)) == len(everything)
        return len(distinct) > 1 and is_once and frozenset().union(*distinct) == everything

    def _names_the_unknown(self, line: str) -> bool:
        model, names = self.writer.model, self.writer.names
        said = " ".join((model.variable, *names.label(model.variable)[:2]))
        own = set(words_in(said)) - FILLER or {model.variable}
        return any(is_alike(word, name) for word in words_in(line[:MAX_TYPED]) for name in own)

    def _hypotheses(self) -> str:
        model, names = self.writer.model, self.writer.names
        if model.variable:
            span = f"from {names.row(0)} to {names.row(len(model.rows) - 1)}"
            return f'Each possible value of "{names.variable()}" is a hypothesis, {span}.'
        each = [f'"{names.hypotheses(row)}"' for row in model.rows]
        return f"The hypotheses are {listed(each)}."

    def _givens(self) -> list[Quantity]:
        model, subject, working = self.writer.model, self.subject, self.writer.working
        if isinstance(model, EventModel):
            numbers = (
                step
                for step in working.steps()
                if step.is_given or isinstance(step.quantity, Statistic)
            )
            return [step.quantity for step in numbers if step.rule is not Rule.ELIMINATION][
                :_MOST_ASKED
            ]
        rows = model.rows
        if len(rows) > MOST_ROWS_SET_UP:
            rows = rows[len(rows) // 2 : len(rows) // 2 + 2]
        priors: list[Quantity] = [belief(row) for row in (rows[:1] if model.uniform else rows)]
        data = subject.seen if subject else ()
        if involves(model, "joint", data):
            is_update = any(role(goal) is Role.POSTERIOR for goal in self.writer.working.goals)
            return [numerator(row, data) for row in rows] if is_update else []
        if subject and involves(model, "factor", data):
            sides = subject.rows, model.everything - subject.rows
            each = [factor(model, *sides, (o,)) for o in dict.fromkeys(data)]
            return [odds(*sides), *each[:MOST_ROWS_SET_UP]]
        seen = [(observation,) for observation in dict.fromkeys(data)][:2]
        return [*priors, *(likelihood(model, each, row) for each in seen for row in rows)]

    def _last_step(self) -> list[Message]:
        self.active, self.reason = False, Rule.PRODUCT.why
        facts = [step.worked[-1] for step in self.steps]
        closing = Say("`steps` goes on from here, if you want company.", "aside")
        asking = [] if self.asked.kind == "table" else [ask_again(self.asked)]
        return [Say("That is the setup."), *facts, closing, *asking]
