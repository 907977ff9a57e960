"""One part, from being asked to being settled: attempts, hints and the reply to each answer."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from tutor.bank.question import ChoicePart, ListPart, NumberPart, Question, TablePart
from tutor.dialogue.asking import ask_part, how_it_was_read
from tutor.dialogue.chat import Saved
from tutor.dialogue.own_work import OwnWork
from tutor.dialogue.saving import saved_count
from tutor.dialogue.step_by_step import FailedStep, StepByStep
from tutor.dialogue.table_entry import TableEntry
from tutor.engine.quantities import Quantity
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.notation.typed import Unreadable
from tutor.teaching.explaining.hints import cell_hints, hints
from tutor.teaching.explaining.passages import Hint
from tutor.teaching.explaining.solutions import (
    answer_text,
    authors_last_words,
    last_reason,
    solution,
)
from tutor.teaching.explaining.withholding import needed_by
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.own import NO_OWN, Own
from tutor.teaching.marking.remarks import FOLLOWS, remark
from tutor.teaching.pictures.catalogue import picture_writer

if TYPE_CHECKING:
    from tutor.teaching.claims.findings import Checked

ATTEMPTS = 3
Ending = Literal["correct", "follow-through", "shown", "skipped"]


class MarkedLine(NamedTuple):
    typed: str
    mark: Mark


class Turn:
    """Once a solution has `corrected` an earlier value, building on it is free but not right."""

    def __init__(self, question: Question, index: int, own: Own, corrected: bool = False) -> None:
        self.question, self.index, self.own, self.corrected = question, index, own, corrected
        self.part = part = question.parts[index]
        guesses = part.fair_guesses if isinstance(part, ChoicePart) else ATTEMPTS
        self.allowed = min(ATTEMPTS, guesses or ATTEMPTS)
        self.wrong = 0  # attempts used
        self.hints = 0  # with pictures and steps
        self.next_hint = 0  # each cell of a table has its own hints, so this starts again there
        self.ending: Ending | None = None
        self.reason = ""  # what `why` would say
        self.offered_steps = False
        self.saw_working = False  # in a picture, the steps or the solution
        self.given_away = False  # by help with an earlier part
        self.walkthrough: StepByStep | None = None
        self.setup: StepByStep | None = None
        self.own_work = OwnWork(question, part)
        self.failed_step = FailedStep()
        self._forget_answers()

    def _forget_answers(self) -> None:
        self.answers: list[MarkedLine] = []  # those that could be read
        self._charged: set[object] = set()  # each costs one attempt, however often it is given
        part = self.part
        self.sheet: TableEntry | None = None
        if isinstance(part, TablePart | ListPart):
            self.sheet = TableEntry(self.question, part, self.own)

    def saved(self) -> Saved:
        return {
            "answers": self._verdicts(),
            "wrong": self.wrong,
            "hints": self.hints,
            "next_hint": self.next_hint,
            "ending": self.ending,
            "reason": self.reason,
            "saw_working": self.saw_working,
            "offered_steps": self.offered_steps,
            "steps": self.walkthrough and self.walkthrough.saved(),
            "setup": self.setup and self.setup.saved(),
            "own_work": self.own_work.saved(),
            "failed_step": list(self.failed_step),
        }

    def restore(self, saved: Saved) -> None:
        """Answers are marked again to refill a table and to follow through from them.

        What they cost, and how the part ended, stay as they were, even if marking has changed.
        """
        if saved["ending"] not in (None, *get_args(Ending)):
            raise ValueError("no part ends that way")
        for typed, _ in saved["answers"]:
            with suppress(Unreadable):
                self.answer(typed)
        if not saved["ending"] and (self.ending or self._verdicts() != saved["answers"]):
            self._forget_answers()  # marking has changed, so any answer may be given anew
        self.ending = saved["ending"]
        counts = (saved_count(saved[name]) for name in ("wrong", "hints", "next_hint"))
        self.wrong, self.hints, self.next_hint = counts
        if not self.ending:
            self.wrong = min(self.wrong, self.allowed - 1)
        self.reason = str(saved.get("reason", self.reason))
        self.offered_steps = bool(saved["offered_steps"])
        self.saw_working = bool(saved.get("saw_working"))
        number, rule = saved["failed_step"]
        self.failed_step, self.walkthrough = FailedStep(saved_count(number), str(rule)), None
        if saved["steps"] and (steps := self._steps()):
            steps.restore(saved["steps"])
        if saved.get("setup") and (setup := self._setup()):
            setup.restore(saved["setup"])
        self.own_work.restore(saved.get("own_work", {}))

    @property
    def right(self) -> bool:
        return self.ending in ("correct", "follow-through")

    @property
    def unaided(self) -> bool:
        return self.ending == "correct" and not (self.wrong or self.hints or self.given_away)

    @property
    def shown(self) -> set[Quantity]:
        """What help with this part has shown, which a later part may ask for."""
        hinted = {quantity for hint in self._hints(0, self.next_hint) for quantity in hint.shown}
        return hinted | (needed_by(self.part) if self.saw_working else set())

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(id for a in self.answers for id in a.mark.mistakes[:1]))

    @property
    def carried(self) -> Own:
        """The student's own values that later parts may follow through from."""
        last = (
            self.sheet.result() if self.sheet else self.answers[-1].mark if self.answers else None
        )
        return last.own if last else NO_OWN

    @property
    def open_steps(self) -> StepByStep | None:
        """The steps or the setup, while the student is going through them."""
        active = (steps for steps in (self.setup, self.walkthrough) if steps and steps.active)
        return None if self.ending else next(active, None)

    def writer(self) -> Writer:
        if self.ending:
            return Writer(self.part.working, self.question.names)
        return picture_writer(self.question, self.part, self.sheet.filled if self.sheet else 0)

    def ask(self) -> list[Message]:
        parts = len(self.question.parts)
        label = f"Part {self.index + 1} of {parts}. " if parts > 1 else ""
        return ask_part(self.part.prompt, label) + (self.sheet.prompt() if self.sheet else [])

    def is_working(self, line: str) -> bool:
        """Whether the line states a step or gives an answer, and so is no request."""
        if self.ending:
            return False
        if (steps := self.open_steps) and steps.judge(line).verdict != "unreadable":
            return True
        with suppress(Unreadable):
            found = self.own_work.read(line, self.sheet)
            if any(finding.standing != "answer" for finding in found):
                return True
            typed = found[-1].typed if found else line
            if self.sheet:
                return bool(self.sheet.read(typed))
            return mark(self.question, self.part, typed).verdict != "unreadable"
        return False

    def answer(self, line: str) -> list[Message]:
        """To an answer, or to lines of working that may end in one. Raises `Unreadable`."""
        self.own_work.slip = ""
        if not (found := self.own_work.read(line, self.sheet)):
            return self._marked(line)
        last = [finding for finding in found if finding.standing in ("answer", "attempt")][-1:]
        reply = self.own_work.reply(found, goes_on=bool(last))
        if self.sheet and last:
            reply += self._cells(found)
        elif last:
            reply += self._attempt(last[0])
        elif steps := self.open_steps:
            reply += steps.prompt()
        elif all(finding.standing in ("true", "unread") for finding in found):
            reply += self._onward()
        # A slip that is pointed out for nothing is help. A true line is the student's own work.
        if not self.ending and any(f.standing == "false" and f.quantity for f in found):
            self.hints += 1
        return reply

    def _onward(self) -> list[Message]:
        if self.sheet and isinstance(self.part, TablePart):
            return self.sheet.prompt(with_table=False)
        return [self.own_work.nudge()]

    def _attempt(self, finding: Checked) -> list[Message]:
        if not finding.mark:
            return self._marked(finding.typed, finding.statement.text if not self.sheet else "")
        self.answers.append(MarkedLine(finding.statement.text, finding.mark))
        self.reason = ""
        is_repeat = (given := (finding.quantity, finding.mark.read)) in self._charged
        return [Say(finding.text, "bad"), *self._charge(given, is_repeat, finding.mark)]

    def _cells(self, found: list[Checked]) -> list[Message]:
        """Each line is read as the table stands by then. The reply is to the last that is taken."""
        assert self.sheet
        reply: list[Message] = []
        for earlier in found:
            if self.ending:
                break
            now = earlier  # a number with no name goes into the next blank
            if earlier.statement.sides:
                now = self.own_work.check(earlier.statement, self.sheet, earlier is found[-1])
            if now.standing in ("answer", "attempt"):
                reply = self._attempt(now)
                if not self.answers[-1].mark.accepted:
                    break
        return reply

    def _marked(self, line: str, as_typed: str = "") -> list[Message]:
        cells = self.sheet.read(line) if self.sheet else None
        result = cells.mark if cells else mark(self.question, self.part, line, self.own)
        if not result.accepted and self.walkthrough and self.walkthrough.mends(line):
            mended = "Yes, that mends the step. Now the question itself, or `steps` to go on."
            return [Say(mended, "good")]
        if result.verdict == "unreadable":
            raise Unreadable(self._said(result))
        if self.corrected and result.verdict == "follow-through" and not self.sheet:
            result = mark(self.question, self.part, line)
            if not result.mistakes and result.picked is None:
                return [Say(f"{FOLLOWS} Now try it with the value from the solution.", "close")]
        if not as_typed and not result.accepted and self.own_work.takes(line):
            return [Say("Yes, that is the step.", "good"), *self._onward()]
        if self.sheet and cells:
            blank = self.sheet.filled
            self.sheet.enter(cells)
            if isinstance(self.part, TablePart) and self.sheet.filled != blank:
                self.next_hint = 0
        self.answers.append(MarkedLine(as_typed or line, result))
        self.reason = ""
        return how_it_was_read(result.echo) + self._after(result)

    def hint(self) -> list[Message]:
        if not (found := self._hints(self.next_hint, self.next_hint + 1)):
            opening = "That was my last hint." if self.hints else "I have no hint for this one."
            return [Say(f"{opening} Have a go, or type `solution` to see it worked out.")]
        self.hints += 1
        self.next_hint += 1
        self.reason = found[0].why
        return list(found[0].messages)

    def hints_so_far(self) -> list[Message]:
        return [message for given in self._hints(0, self.next_hint) for message in given.messages]

    def start_steps(self) -> list[Message]:
        if not (steps := self._steps()):
            return [Say("This one has no separate steps to check.", "aside"), *self.hint()]
        return self._start(steps)

    def start_setup(self) -> list[Message]:
        if not (setup := self._setup()):
            return [
                Say("This one has no priors or likelihoods to set up.", "aside"),
                *self.start_steps(),
            ]
        return self._start(setup)

    def step(self, steps: StepByStep, line: str | None) -> list[Message]:
        """An answer to the current step; None to have it shown."""
        if line is not None and steps.wants_a_number:
            try:
                if (value := self.own_work.for_the_step(steps, line, self.sheet)) is None:
                    return self.answer(line)
            except Unreadable as error:
                return [Say(str(error))]
            line = value
        reply = steps.reveal() if line is None else steps.hear(line)
        if self.sheet and not steps.active and isinstance(self.part, TablePart):
            reply += self.sheet.prompt()
        self.reason = steps.reason
        if not self.failed_step.number:  # one may have failed before the question was resumed
            self.failed_step = steps.failed
        return reply

    def show_solution(self) -> list[Message]:
        self._end(self.ending or "shown")
        return self._solution()

    def skip(self) -> list[Message]:
        self.ending, self.reason = "skipped", ""
        return [Say("Skipped.", "aside")]

    def _solution(self) -> list[Message]:
        self.saw_working = True
        return solution(self.question, self.part, with_later_open=True)

    def _said(self, result: Mark) -> str:
        return remark(self.question, self.part, result).text

    def _end(self, ending: Ending) -> None:
        self.ending, self.reason = ending, last_reason(self.part)

    def _verdicts(self) -> list[list[str]]:
        return [[answer.typed, answer.mark.verdict] for answer in self.answers]

    def _hints(self, start: int, stop: int) -> list[Hint]:
        if self.sheet and isinstance(self.part, TablePart):
            every = cell_hints(self.question, self.part, self.sheet.filled)
        else:
            every = hints(self.question, self.part)
        return list(islice(every, start, stop))

    def _steps(self) -> StepByStep | None:
        """None if the part has no steps."""
        if not self.walkthrough:
            found = StepByStep(self.question, self.part)
            self.walkthrough = found if found.steps else None
        return self.walkthrough

    def _setup(self) -> StepByStep | None:
        """None if the part has nothing to set up."""
        from tutor.dialogue.setup import Setup  # not at launch, as in `own_work`

        if not self.setup:
            found = Setup(self.question, self.part)
            self.setup = found if found.steps else None
        return self.setup

    def _start(self, steps: StepByStep) -> list[Message]:
        if other := self.open_steps:
            other.active = False
        self.hints += 1
        self.saw_working = self.saw_working or steps is self.walkthrough
        return steps.start()

    def _after(self, result: Mark) -> list[Message]:
        if result.verdict == "wrong":
            return self._after_wrong(result)
        if result.verdict == "close":
            return [Say(self._said(result), "close")]
        if self.sheet and not self.sheet.complete:
            return [Say(self._said(result), "good"), *self.sheet.prompt(with_table=False)]
        return self._after_right(result)

    def _after_right(self, result: Mark) -> list[Message]:
        part, whole = self.part, self.sheet.result() if self.sheet else result
        if whole and whole.verdict == "correct":
            self._end("correct")
            exactly = isinstance(part, NumberPart) and result.read != part.key.value
            more = f" It is {answer_text(part)}." if exactly else ""
            reply: list[Message] = [Say(self._said(result) + more, "good")]
            if isinstance(part, TablePart):
                return reply + self._solution()
            return reply + authors_last_words(part)
        self._end("follow-through")
        if self.sheet:
            ending = Say("With the right values all through, it comes to this.")
            return [Say(self._said(result), "good"), ending, *self._solution()]
        return [
            Say(
                f"{self._said(result)} With the right one, the answer is {answer_text(part)}.",
                "good",
            )
        ]

    def _after_wrong(self, result: Mark) -> list[Message]:
        slips = self.sheet.slips if self.sheet else frozenset()
        given = slips or (result.picked, result.read, result.whole)
        known = frozenset().union(*(each for each in self._charged if isinstance(each, frozenset)))
        is_repeat = slips <= known if slips else given in self._charged
        return [Say(self._said(result), "bad"), *self._charge(given, is_repeat, result)]

    def _charge(self, given: object, is_repeat: bool, result: Mark) -> list[Message]:
        if is_repeat:
            return [Say("That is the same answer as before, so it costs nothing.", "aside")]
        self._charged.add(given)
        self.wrong += 1
        if (left := self.allowed - self.wrong) <= 0:
            return [Say("Let's see how it goes."), *self.show_solution()]
        if self.sheet:
            onward = ", or carry on from your own value" if self.sheet.can_carry_on else ""
            offer = f"Try it again{onward}."
        elif not result.mistakes and result.picked is None and self._steps():
            offer, self.offered_steps = "Type `steps`, and we'll find where it goes off.", True
        else:
            offer = "Try again, or ask for a `hint`."
        return [Say(f"{plural(left, 'attempt')} left. {offer}", "aside")]
