"""One part, from being asked to being settled: attempts, hints and the reply to each answer."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from tutor.bank.question import ChoicePart, ListPart, NumberPart, Question, TablePart
from tutor.dialogue.asking import ask
from tutor.dialogue.sheet import Sheet
from tutor.dialogue.walkthrough import FailedStep, Walkthrough
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.teaching.explaining.hints import cell_hints, hints
from tutor.teaching.explaining.passages import Hint
from tutor.teaching.explaining.solutions import answer_text, last_reason, solution
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.follow_through import Own
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.remarks import FOLLOWS, remark
from tutor.teaching.pictures.catalogue import picture_writer

ATTEMPTS = 3
Ending = Literal["correct", "follow-through", "shown", "skipped"]


class Answer(NamedTuple):
    typed: str
    mark: Mark


class Turn:
    def __init__(self, question: Question, index: int, own: Own, attempts: int = ATTEMPTS) -> None:
        self.question, self.index, self.own = question, index, own
        self.part = part = question.parts[index]
        choices = part.choices if isinstance(part, ChoicePart) else ()
        wrong_choices = sum(not choice.correct for choice in choices)
        self.allowed = min(attempts, wrong_choices or attempts)
        self.answers: list[Answer] = []  # those that could be read
        self.wrong: set[object] = set()  # each costs one attempt, however often it is given
        self.hints = 0  # with pictures and steps
        self.failed_step = FailedStep()
        self.ending: Ending | None = None
        self.reason = ""  # what `why` would say
        self.offered_steps = False
        self.sheet = Sheet(part, own) if isinstance(part, TablePart | ListPart) else None
        self._ladders: dict[int, Iterator[Hint]] = {}
        self._climbed = Counter[int]()

    @property
    def right(self) -> bool:
        return self.ending in ("correct", "follow-through")

    @property
    def unaided(self) -> bool:
        return self.ending == "correct" and not self.wrong and not self.hints

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(id for answer in self.answers for id in answer.mark.mistakes))

    @property
    def carried(self) -> Own:
        """The student's own values that later parts may follow through from."""
        last = (
            self.sheet.result() if self.sheet else self.answers[-1].mark if self.answers else None
        )
        return last.own if last else {}

    @cached_property
    def walkthrough(self) -> Walkthrough:
        return Walkthrough(self.question, self.part)

    @property
    def in_steps(self) -> bool:
        return "walkthrough" in vars(self) and self.walkthrough.active and not self.ending

    def writer(self) -> Writer:
        if self.ending:
            return Writer(self.part.working, self.question.names)
        return picture_writer(self.question, self.part, self.sheet.filled if self.sheet else 0)

    def ask(self) -> list[Message]:
        messages = ask(self.part.prompt, self.index, len(self.question.parts))
        return messages + (self.sheet.prompt() if self.sheet else [])

    def answer(self, line: str, corrected: bool = False) -> list[Message] | str:
        """The reply; or, if the line cannot be read, just the reason.

        Once a solution has `corrected` an earlier value, building on it is free but not right.
        """
        result = (
            self.sheet.enter(line) if self.sheet else mark(self.question, self.part, line, self.own)
        )
        if result.verdict == "unreadable":
            return result.refusal
        if corrected and result.verdict == "follow-through" and not self.sheet:
            result = mark(self.question, self.part, line)
            if not result.mistakes and result.choice is None:
                return [Say(f"{FOLLOWS} Now try it with the value from the solution.", "close")]
        if not result.accepted and "walkthrough" in vars(self) and self.walkthrough.mends(line):
            return [
                Say(
                    "Yes, that mends the step. Now the question itself, or `steps` to go on.",
                    "good",
                )
            ]
        self.answers.append(Answer(line, result))
        self.reason = ""
        echo: list[Message] = (
            [Say(f"I read that as {result.echo}.", "aside")] if result.echo else []
        )
        if result.verdict == "wrong":
            return echo + self._after_wrong(result)
        if result.verdict == "close":
            return [*echo, Say(self._said(result), "close")]
        if self.sheet and not self.sheet.complete:
            return [*echo, Say(self._said(result), "good"), *self.sheet.prompt(with_table=False)]
        return echo + self._after_right(result)

    @property
    def rungs(self) -> int:
        """The hints given for the open blank, without pictures and steps."""
        return self._climbed[self._blank]

    @property
    def _blank(self) -> int:
        """Each cell of a table has its own hints; -1 stands for a whole part."""
        return self.sheet.filled if self.sheet and isinstance(self.part, TablePart) else -1

    def hint(self) -> list[Message]:
        if (blank := self._blank) not in self._ladders:
            if isinstance(self.part, TablePart):
                self._ladders[blank] = cell_hints(self.question, self.part, blank)
            else:
                self._ladders[blank] = hints(self.question, self.part)
        if (rung := next(self._ladders[blank], None)) is None:
            opening = "That was my last hint." if self.hints else "I have no hint for this one."
            return [Say(f"{opening} Have a go, or type `solution` to see it worked out.")]
        self.hints += 1
        self._climbed[blank] += 1
        self.reason = rung.why
        return list(rung.messages)

    def steps(self) -> list[Message]:
        if not self._has_steps():
            return [Say("This one has no separate steps to check.", "aside"), *self.hint()]
        self.hints += 1
        return self.walkthrough.start()

    def step(self, line: str | None) -> list[Message]:
        """An answer to the current step; None to have it shown."""
        reply = self.walkthrough.reveal() if line is None else self.walkthrough.hear(line)
        self.reason = self.walkthrough.reason
        if not self.failed_step.number:  # one may have failed before the question was resumed
            self.failed_step = self.walkthrough.failed
        return reply

    def method(self) -> str:
        """The reason for the last step, where that does not settle the answer."""
        derived = self.part.keys and self.part.keys[-1].quantity is not None
        return last_reason(self.part) if derived else ""

    def show_solution(self) -> list[Message]:
        self._end(self.ending or "shown")
        return solution(self.question, self.part)

    def skip(self) -> list[Message]:
        self.ending, self.reason = "skipped", ""
        return [Say("Skipped.", "aside")]

    def _said(self, result: Mark) -> str:
        return remark(self.question, self.part, result).text

    def _end(self, ending: Ending) -> None:
        self.ending, self.reason = ending, last_reason(self.part)

    def _has_steps(self) -> bool:
        return not isinstance(self.part, TablePart) and bool(self.walkthrough.steps)

    def _after_right(self, result: Mark) -> list[Message]:
        part, whole = self.part, self.sheet.result() if self.sheet else result
        if whole and whole.verdict == "correct":
            self._end("correct")
            exactly = isinstance(part, NumberPart) and result.read != part.key.value
            more = f" It is {answer_text(part)}." if exactly else ""
            reply: list[Message] = [Say(self._said(result) + more, "good")]
            if isinstance(part, TablePart):
                return reply + solution(self.question, part)
            return [*reply, Say(part.explanation)] if part.explanation else reply
        self._end("follow-through")
        if self.sheet:
            ending = Say("With the right values all through, it comes to this.")
            return [Say(self._said(result), "good"), ending, *solution(self.question, part)]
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
            slip for earlier in self.wrong if isinstance(earlier, frozenset) for slip in earlier
        }
        verdict = Say(self._said(result), "bad")
        if given in self.wrong or (slips and slips <= known):
            return [
                verdict,
                Say("That is the same answer as before, so it costs nothing.", "aside"),
            ]
        self.wrong.add(given)
        if not (left := self.allowed - len(self.wrong)):
            return [verdict, Say("Let's see how it goes."), *self.show_solution()]
        if self.sheet:
            onward = ", or carry on from your own value" if self.sheet.can_carry_on else ""
            offer = f"Try it again{onward}."
        elif not result.mistakes and result.choice is None and self._has_steps():
            offer, self.offered_steps = "Type `steps`, and we'll find where it goes off.", True
        else:
            offer = "Try again, or ask for a `hint`."
        return [verdict, Say(f"{plural(left, 'attempt')} left. {offer}", "aside")]
