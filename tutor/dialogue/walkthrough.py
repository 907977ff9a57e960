"""Going through the working with a student, until the first step that is off."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Key, Part, Question
from tutor.engine.quantities import CERTAIN, Probability, Quantity, Role, role
from tutor.engine.working import Route, counted
from tutor.errors import TutorError
from tutor.notation.typed import Reading, Unreadable, read_number
from tutor.teaching.bands import is_correct
from tutor.teaching.board import Board
from tutor.teaching.follow import NO_OWN
from tutor.teaching.hints import open_board
from tutor.teaching.marking import Mark, mark_cells
from tutor.teaching.messages import Message, Say
from tutor.teaching.mistakes import coefficient
from tutor.teaching.plan import asked, key_for, plan, steps
from tutor.teaching.reasons import WHY_COUNTS, line_reason, why
from tutor.teaching.wording import describe


class Step(NamedTuple):
    key: Key
    what: str
    shown: tuple[Message, ...]
    why: str


class FailedStep(NamedTuple):
    number: int = 0  # from 1; 0 if none has failed
    rule: str = ""


class Walkthrough:
    def __init__(self, question: Question, part: Part) -> None:
        self.question, self.board = question, open_board(question, part)
        goals = [key.quantity for key in asked(question, part) if key.quantity is not None]
        self.goals = goals[:1] if part.prompt.sheet else goals
        find = _counting_steps if self.board.route is Route.COUNTING else _working_steps
        self.steps = list(find(self.board, self.goals))
        self.readings: list[Reading] = []
        self.active = False
        self.reason = ""
        self.off: Key | None = None  # the step that was just found to be off
        self.failed = FailedStep()  # the first that was

    def start(self) -> list[Message]:
        if len(self.readings) == len(self.steps):
            self.readings = []
        self.active = True
        opening = "Let's go through it together. This costs no attempts, and `back` ends it."
        return [Say(opening), *self.prompt()]

    def prompt(self) -> list[Message]:
        if len(self.readings) == len(self.steps):
            return self._last_step()
        number = f"Step {len(self.readings) + 1} of {len(self.steps)}."
        return [Say(f"{number} Tell me {self._step.what}.", "ask")]

    def judge(self, line: str) -> Mark:
        try:
            reading = read_number(line, self._step.key.form)
        except Unreadable as error:
            return Mark("unreadable", str(error))
        keys = [step.key for step in self.steps]
        cancels = all(coefficient(g.of.data) == 1 for g in self.goals if isinstance(g, Probability))
        typed = [*self.readings, reading]
        return mark_cells(self.question, keys, typed, NO_OWN, coefficient_cancels=cancels)[-1]

    def hear(self, line: str) -> list[Message]:
        result = self.judge(line)
        if result.read is None or result.verdict == "close":
            return [Say(result.message, "plain" if result.read is None else "close")]
        if result.accepted:
            self._advance(result.read)
            return [Say("Yes.", "good"), *self.prompt()]
        self.active, self.off = False, self._step.key
        if not self.failed.number:
            rule = "count" if self.off.quantity is None else role(self.off.quantity).value
            self.failed = FailedStep(len(self.readings) + 1, rule)
        slip = f"This is the step that is off. {result.message.removeprefix('Not quite.').strip()}"
        again = "Try the question again from there, or type `steps` to go on."
        return [Say(slip.strip(), "bad"), *self._advance(self.off.value).shown, Say(again)]

    def mends(self, line: str) -> bool:
        """Whether the line after a slip is that step put right, and no answer to the question."""
        key, self.off = self.off, None
        with suppress(Unreadable):
            return key is not None and is_correct(read_number(line, key.form).value, key)
        return False

    def reveal(self) -> list[Message]:
        return [*self._advance(self._step.key.value).shown, *self.prompt()]

    @property
    def _step(self) -> Step:
        return self.steps[len(self.readings)]

    def _advance(self, value: Fraction) -> Step:
        step = self._step
        self.reason = step.why
        self.readings.append(Reading(value))
        return step

    def _last_step(self) -> list[Message]:
        self.active = False
        last = _step_for(self.board, goal := self.goals[0])
        self.reason = last.why
        set_up = last.shown if goal in self.board.meant and self.board.sum(goal) else ()
        return [Say("That leaves only the last step."), *set_up, Say("What is your answer?", "ask")]


def _step_for(board: Board, quantity: Quantity) -> Step:
    formula = board.formula(quantity)
    reason = Say(line_reason(board.names, quantity, formula), "hint")
    shown = reason, Say(f"  {board.worked(quantity)}")
    what = describe(board.names, quantity)
    return Step(key_for(board.scope, quantity), what, shown, why(quantity, formula))


def _working_steps(board: Board, goals: Sequence[Quantity]) -> Iterator[Step]:
    """Not the answer itself, and of equal priors only the first."""
    priors = set()
    stages = plan(board.model, goals, board.route, board.known)
    for quantity in steps(board.model, stages, most_rows=3):
        with suppress(TutorError):  # a row that is ruled out has no odds
            step, is_prior = _step_for(board, quantity), role(quantity) is Role.PRIOR
            if quantity not in board.meant and not (is_prior and step.key.value in priors):
                priors |= {step.key.value} if is_prior else set()
                yield step


def _counting_steps(board: Board, goals: Sequence[Quantity]) -> Iterator[Step]:
    """The cases that are given, and then those of them that fit."""
    if not isinstance(goal := goals[0], Probability):
        return
    for event in goal.given, goal.given.also(goal.of):
        cells = counted(board.model, event)
        where = "in all" if event == CERTAIN else f"where {board.names.clause(event)}"
        added = " + ".join(map(str, cells)) + (f" = {sum(cells)}" if len(cells) > 1 else "")
        what, shown = f"how many cases there are {where}", (Say(f"The cases {where}: {added}."),)
        yield Step(Key(Fraction(sum(cells)), "count"), what, shown, WHY_COUNTS)
