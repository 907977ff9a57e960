"""One part, from being asked to being settled: attempts, hints and the reply to each answer."""

from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple, get_args

from tutor.bank.question import ChoicePart, ListPart, NumberPart, Question, TablePart
from tutor.dialogue.asking import ask_part
from tutor.dialogue.chat import Saved
from tutor.dialogue.step_by_step import FailedStep, StepByStep
from tutor.dialogue.table_entry import TableEntry
from tutor.engine.quantities import Quantity
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.notation.typed import Unreadable
from tutor.teaching.explaining.hints import cell_hints, hints
from tutor.teaching.explaining.passages import Hint
from tutor.teaching.explaining.solutions import answer_text, last_reason, solution
from tutor.teaching.explaining.withholding import needed_by
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.own import NO_OWN, Own
from tutor.teaching.marking.remarks import FOLLOWS, reading_note, remark
from tutor.teaching.pictures.catalogue import picture_writer

ATTEMPTS = 3
Ending = Literal["correct", "follow-through", "shown", "skipped"]


class MarkedLine(NamedTuple):
    typed: str
    mark: Mark


def how_it_was_read(result: Mark) -> list[Message]:
    return [Say(reading_note(result.echo), "aside")] if result.echo else []


class Turn:
    """Once a solution has `corrected` an earlier value, building on it is free but not right."""

    def __init__(self, question: Question, index: int, own: Own, corrected: bool = False) -> None:
        self.question, self.index, self.own, self.corrected = question, index, own, corrected
        self.part = part = question.parts[index]
        choices = part.choices if isinstance(part, ChoicePart) else ()
        wrong_choices = sum(not choice.correct for choice in choices)
        self.allowed = min(ATTEMPTS, wrong_choices or ATTEMPTS)
        self.wrong = 0  # attempts used
        self.hints = 0  # with pictures and steps
        self.next_hint = 0  # each cell of a table has its own hints, so this starts again there
        self.ending: Ending | None = None
        self.reason = ""  # what `why` would say
        self.offered_steps = False
        self.saw_working = False  # in a picture, the steps or the solution
        self.given_away = False  # by help with an earlier part
        self.walkthrough: StepByStep | None = None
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
        self.ending, self.wrong = saved["ending"], max(int(saved["wrong"]), 0)
        if not self.ending:
            self.wrong = min(self.wrong, self.allowed - 1)
        self.hints, self.next_hint = int(saved["hints"]), max(int(saved["next_hint"]), 0)
        self.reason = str(saved.get("reason", self.reason))
        self.offered_steps = bool(saved["offered_steps"])
        self.saw_working = bool(saved.get("saw_working"))
        number, rule = saved["failed_step"]
        self.failed_step, self.walkthrough = FailedStep(int(number), str(rule)), None
        if saved["steps"] and (steps := self._steps()):
            steps.restore(saved["steps"])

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
        return list(dict.fromkeys(id for answer in self.answers for id in answer.mark.mistakes))

    @property
    def carried(self) -> Own:
        """The student's own values that later parts may follow through from."""
        last = (
            self.sheet.result() if self.sheet else self.answers[-1].mark if self.answers else None
        )
        return last.own if last else NO_OWN

    @property
    def open_steps(self) -> StepByStep | None:
        """The steps, while the student is going through them."""
        steps = self.walkthrough
        return steps if steps and steps.active and not self.ending else None

    def writer(self) -> Writer:
        if self.ending:
            return Writer(self.part.working, self.question.names)
        return picture_writer(self.question, self.part, self.sheet.filled if self.sheet else 0)

    def ask(self) -> list[Message]:
        parts = len(self.question.parts)
        label = f"Part {self.index + 1} of {parts}. " if parts > 1 else ""
        return ask_part(self.part.prompt, label) + (self.sheet.prompt() if self.sheet else [])

    def answer(self, line: str) -> list[Message]:
        """Raises `Unreadable`."""
        cells = self.sheet.read(line) if self.sheet else None
        result = cells.mark if cells else mark(self.question, self.part, line, self.own)
        if result.verdict == "unreadable":
            raise Unreadable(self._said(result))
        if self.corrected and result.verdict == "follow-through" and not self.sheet:
            result = mark(self.question, self.part, line)
            if not result.mistakes and result.choice is None:
                return [Say(f"{FOLLOWS} Now try it with the value from the solution.", "close")]
        if not result.accepted and self.walkthrough and self.walkthrough.mends(line):
            mended = "Yes, that mends the step. Now the question itself, or `steps` to go on."
            return [Say(mended, "good")]
        if self.sheet and cells:
            blank = self.sheet.filled
            self.sheet.enter(cells)
            if isinstance(self.part, TablePart) and self.sheet.filled != blank:
                self.next_hint = 0
        self.answers.append(MarkedLine(line, result))
        self.reason = ""
        return how_it_was_read(result) + self._after(result)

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
        self.hints += 1
        self.saw_working = True
        return steps.start()

    def step(self, steps: StepByStep, line: str | None) -> list[Message]:
        """An answer to the current step; None to have it shown."""
        reply = steps.reveal() if line is None else steps.hear(line)
        self.reason = steps.reason
        if not self.failed_step.number:  # one may have failed before the question was resumed
            self.failed_step = steps.failed
        return reply

    def method(self) -> str:
        """The reason for the last step, where that does not settle the answer."""
        derived = self.part.keys and self.part.keys[-1].quantity is not None
        return last_reason(self.part) if derived else ""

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
        if not (self.walkthrough or isinstance(self.part, TablePart) or self.part.has_own_method):
            found = StepByStep(self.question, self.part)
            self.walkthrough = found if found.steps else None
        return self.walkthrough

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
            return [*reply, Say(part.explanation)] if part.explanation else reply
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
        held = self.sheet.held if self.sheet else None
        slips = {(i, held.readings[i].value) for i in held.faults} if held else set()
        given = frozenset(slips) if held else (result.choice, result.read)
        known = {
            slip for earlier in self._charged if isinstance(earlier, frozenset) for slip in earlier
        }
        verdict = Say(self._said(result), "bad")
        if given in self._charged or (slips and slips <= known):
            return [
                verdict,
                Say("That is the same answer as before, so it costs nothing.", "aside"),
            ]
        self._charged.add(given)
        self.wrong += 1
        if (left := self.allowed - self.wrong) <= 0:
            return [verdict, Say("Let's see how it goes."), *self.show_solution()]
        if self.sheet:
            onward = ", or carry on from your own value" if self.sheet.can_carry_on else ""
            offer = f"Try it again{onward}."
        elif not result.mistakes and result.choice is None and self._steps():
            offer, self.offered_steps = "Type `steps`, and we'll find where it goes off.", True
        else:
            offer = "Try again, or ask for a `hint`."
        return [verdict, Say(f"{plural(left, 'attempt')} left. {offer}", "aside")]
