"""Going through the working with a student, until the first step that is off."""

from contextlib import suppress
from typing import NamedTuple

from tutor.bank.question import Part, Question
from tutor.dialogue.asking import ask_again
from tutor.dialogue.chat import Saved
from tutor.engine.events import coefficient
from tutor.engine.formulas import Peak, RunningTotal
from tutor.engine.quantities import Probability
from tutor.english import joined
from tutor.messages import Ask, Message, Say
from tutor.notation.typed import Reading, Unreadable, read_number
from tutor.teaching.explaining.backwards import backward_hints
from tutor.teaching.explaining.hints import goals_to_work
from tutor.teaching.explaining.passages import step_reason
from tutor.teaching.explaining.steps import (
    SmallQuestion,
    search_in,
    small_question,
    small_questions,
    step_writer,
)
from tutor.teaching.marking.bands import is_correct
from tutor.teaching.marking.marks import Mark, unreadable
from tutor.teaching.marking.own import NO_OWN
from tutor.teaching.marking.remarks import remark_on
from tutor.teaching.marking.sheets import mark_cells


class FailedStep(NamedTuple):
    number: int = 0  # from 1; 0 if none has failed
    rule: str = ""


class StepByStep:
    opening = "Let's go through it together. This costs no attempts, and `back` ends it."

    def __init__(self, question: Question, part: Part) -> None:
        self.writer, self.asked = step_writer(question, part), part.prompt
        self.question, self.part = question, part
        self.goals = goals_to_work(part)[: 1 if part.prompt.sheet else None]
        self.steps = small_questions(question, part)
        self.typed: list[str] = []  # for each step that is behind us; empty where it was shown
        self.active = False
        self.reason = ""
        self.off: int | None = None  # the step that was just found to be off
        self.failed = FailedStep()  # the first that was

    def saved(self) -> Saved:
        return {
            "typed": [*self.typed],
            "active": self.active,
            "reason": self.reason,
            "off": self.off,
        }

    def restore(self, saved: Saved) -> None:
        """If an edit has changed the steps, they go on from the first that no longer fits."""
        for line in saved["typed"][: len(self.steps)]:
            if line and not self.judge(line).accepted:
                break
            self._advance(line)
        self.active = bool(saved["active"]) and len(self.typed) < len(self.steps)
        self.reason = str(saved["reason"])
        self.off = int(saved["off"]) if saved["off"] in range(len(self.steps)) else None

    def start(self) -> list[Message]:
        if len(self.typed) == len(self.steps):
            self.typed = []
        self.active = True
        return [Say(self.opening), *self.prompt()]

    def prompt(self) -> list[Message]:
        if len(self.typed) == len(self.steps):
            return self._last_step()
        number = f"Step {len(self.typed) + 1} of {len(self.steps)}."
        return [Ask(f"{number} " + self.step.ask)]

    def judge(self, line: str) -> Mark:
        try:
            reading = read_number(line, self.step.key.form)
        except Unreadable as error:
            return unreadable(error)
        keys = [step.key for step in self.steps]
        foreseen = [step.foreseen for step in self.steps]
        cancels = all(coefficient(g.of.data) == 1 for g in self.goals if isinstance(g, Probability))
        earlier = (
            read_number(text, key.form) if text else Reading(key.value)
            for text, key in zip(self.typed, keys, strict=False)
        )
        typed = [*(Reading(before.value) for before in earlier), reading]
        return mark_cells(
            self.writer.working, foreseen, typed, NO_OWN, coefficient_cancels=cancels
        )[-1]

    def hear(self, line: str) -> list[Message]:
        result = self.judge(line)
        said = remark_on(self.writer.names, result)
        if result.read is None or result.verdict == "close":
            return [Say(said.text, "plain" if result.read is None else "close")]
        if result.accepted:
            self._advance(line)
            return [Say("Yes.", "good"), *self.prompt()]
        self.active, self.off = False, len(self.typed)
        self._note_failure()
        slip = joined("This is the step that is off.", said.comment)
        again = "Try the question again from there, or type `steps` to go on."
        return [Say(slip, "bad"), *self._advance().worked, Say(again)]

    def mends(self, line: str) -> bool:
        """Whether the line after a slip is that step put right, and no answer to the question."""
        if self.off is None:
            return False
        key, self.off = self.steps[self.off].key, None
        with suppress(Unreadable):
            return is_correct(read_number(line, key.form).value, key)
        return False

    def reveal(self) -> list[Message]:
        return [*self._advance().worked, *self.prompt()]

    @property
    def wants_a_number(self) -> bool:
        return True

    @property
    def step(self) -> SmallQuestion:
        return self.steps[len(self.typed)]

    def _note_failure(self) -> None:
        if not self.failed.number:
            rule = self.step.rule
            self.failed = FailedStep(len(self.typed) + 1, rule.skill if rule else "")

    def _advance(self, line: str = "") -> SmallQuestion:
        step = self.step
        self.reason = step.rule.why if step.rule else ""
        self.typed.append(line)
        return step

    def _last_step(self) -> list[Message]:
        self.active = False
        if self.asked.kind == "table":
            return [Say("Each posterior is its numerator over that total. Now fill in the table.")]
        return [Say("That leaves only the last step."), *self._last_sum(), ask_again(self.asked)]

    def _last_sum(self) -> tuple[Message, ...]:
        """Set up but not done, unless the author has a way of their own."""
        part, writer = self.part, self.writer
        if part.steps or part.has_own_method:
            return ()
        if search := search_in(part):
            last = [*backward_hints(self.question, search, part.keys)][
                -1 if search.smallest else -2 :
            ]
            self.reason = last[-1].why
            return tuple(message for hint in last for message in hint.messages)
        if not self.goals:
            return ()
        step = writer.working.step(goal := self.goals[0])
        self.reason = step.rule.why
        if writer.withheld.means(goal) and writer.sum(goal):
            return small_question(writer, goal).worked
        is_read_off = isinstance(step.formula, Peak | RunningTotal)
        return (Say(step_reason(writer.names, step), "hint"),) if is_read_off else ()
