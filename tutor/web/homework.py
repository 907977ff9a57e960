"""Homework in an LMS. A request's entries, and the writes, are SCORM 1.2's own elements."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from tutor.bank.portable import Portable, from_portable
from tutor.dialogue.commands import Command
from tutor.dialogue.common_commands import quit_command
from tutor.dialogue.explore_events import explorer_for
from tutor.messages import Message, Say
from tutor.sessions.homework.dealing import HomeworkPool, SetQuestion, deal
from tutor.sessions.homework.go import Go, in_points, points_text
from tutor.sessions.homework.standing import HomeworkState, lost_state, unpacked_state
from tutor.sessions.recap import lesson_asked_for
from tutor.web.app import PageApp, PageRequest, Writes
from tutor.web.showing import Button, Buttons, Item

HOMEWORK_TABS = {"questions": "Questions", "rules": "How it is marked", "finish": "Finish"}
STUDENT, STATE = "cmi.core.student_id", "cmi.suspend_data"
SCORE, STATUS = "cmi.core.score.raw", "cmi.core.lesson_status"
CLOSED = "closed"  # no element: written, it ends the sitting, and read, it says that it has ended
_EARNING = (
    "A part earns its points when you answer it rightly before its solution is shown. Hints are "
    "free. You can do a question again with new numbers, and your best go counts."
)
_SELF_REPORTED = (
    "Marks are self-reported: this page works them out on your device, and sends them to your "
    "course's gradebook as you go."
)
_FINE_PRINT = (
    "- The solution is shown when you ask for it, or run out of attempts.\n"
    "- Skipping to a later part gives up the open one for that go. Going to another question "
    "costs nothing.\n"
    "- A question with only one set of numbers has only one go.\n"
    "- You can carry on from another device. Keep to one window at a time."
)
_NO_LMS = (
    "Your marks are not being recorded, as this page was not opened from a course. "
    "You can still practise."
)
_NO_CREDIT = (
    "Your course has opened this without credit, as a review or a preview, so your marks are not "
    "being recorded. You can practise with other numbers."
)
_IS_CLOSED = "This sitting has ended. To carry on, open the homework again from your course."
_LOST = "I could not read your saved work, so the questions start again. Your score is kept."


class Homework(PageApp):
    storing = "in-lms.js"

    def __init__(
        self, bank: Portable, pools: Sequence[Any], follow_through: str = "1", seed: int = 0
    ) -> None:
        super().__init__()
        self.bank, self.pools = from_portable(bank), [HomeworkPool(*pool) for pool in pools]
        self.follow_through, self.seed = Fraction(follow_through), seed
        self.lms: Mapping[str, str] = {}
        self.state, self.hand = HomeworkState(), list[SetQuestion]()
        self.go: Go | None = None
        self.student: str | None = None  # whose state was read at the start
        self.recorded = Fraction(0)  # the highest score that the LMS has had
        self._is_handed_in = self._is_closing = False

    @property
    def is_for_credit(self) -> bool:
        is_looking = self.lms.get("cmi.core.lesson_mode") in ("review", "browse")
        return not is_looking and self.lms.get("cmi.core.credit") != "no-credit"

    @property
    def worth(self) -> Fraction:
        return sum((each.worth for each in self.hand), Fraction(0))

    @property
    def earned(self) -> Fraction:
        return sum((each.worth * each.standing.best for each in self.hand), Fraction(0))

    @property
    def percent(self) -> Fraction:
        """SCORM 1.2 takes a score from 0 to 100."""
        return round(100 * self.earned / self.worth, 2) if self.worth else Fraction(0)

    def take_in(self, request: PageRequest) -> None:
        self.lms, self._is_closing = request.entries, False
        with suppress(ValueError, ZeroDivisionError):
            self.recorded = max(self.recorded, Fraction(self.lms.get(SCORE, "")))

    def writes(self) -> Writes:
        wanted: dict[str, str] = {}
        if self.student is not None and self.is_for_credit and CLOSED not in self.lms:
            wanted[STATE] = self.state.packed(self.student)
            is_begun = any(_is_begun(each) for each in self.hand)
            if self.percent > self.recorded or (is_begun and not self.lms.get(SCORE)):
                wanted |= {"cmi.core.score.min": "0", "cmi.core.score.max": "100"}
                wanted[SCORE] = points_text(max(self.percent, self.recorded))
            # Not sooner, since an LMS may open what is completed only for review.
            if self.lms.get(STATUS) not in ("completed", "passed", "failed"):
                is_over = self._is_handed_in or self.earned == self.worth
                wanted[STATUS] = "completed" if is_over else "incomplete"
        changed = {name: text for name, text in wanted.items() if self.lms.get(name) != text}
        return Writes(entries=changed | ({CLOSED: ""} if self._is_closing else {}))

    def act(self, name: str, argument: str, request: PageRequest) -> list[Item]:
        if CLOSED in self.lms:
            self._leave("")
            return [Say(_IS_CLOSED, "close")]
        acts: dict[str, Callable[[], Sequence[Item]]] = {
            "start": lambda: self._start(request),
            "questions": self._list,
            "open": lambda: [*self._open(self.hand[int(argument)]), *self._asked_for(request)],
            "rules": lambda: [Say("How it is marked", "heading"), *self._rules(_FINE_PRINT)],
            "finish": self._offer_to_finish,
            "stop": self._close,
            "hand-in": lambda: self._close(hands_in=True),
        }
        self._leave(name)
        return [*acts[name]()]

    def hear(self, line: str, request: PageRequest) -> list[Item]:
        chat, go = self.chat, self.go
        if CLOSED in self.lms or not chat or not go:
            listed = self.hand if self.place == "questions" else []
            numbered = {str(i + 1): i for i in range(len(listed))}
            return self.act("open", str(numbered.get(line.strip(), self._place_to_go())), request)
        was_open = not go.done
        shown: list[Item] = [
            *super().hear("next" if go is chat and go.done and not line else line, request)
        ]
        if self.go is go and go.done and (was_open or (chat is not go and chat.done)):
            self.chat = go
            shown.append(self._result(go))
        return [*shown, *self._asked_for(request)]

    def _asked_for(self, request: PageRequest) -> list[Item]:
        """The screen that a question has been left for, if it has."""
        return [] if self.go else self.act(self.place, "", request)

    def buttons(self) -> list[Button]:
        if not self.hand or self._is_closing or CLOSED in self.lms:
            return []
        if not (go := self.go):
            label = "Carry on" if any(map(_is_begun, self.hand)) else "Start"
            return [Button(label, act=f"open {self._place_to_go()}", is_main=True)]
        again = [Button("New numbers", "another")] if self._can_go_again(go) else []
        if self.chat is go and go.done:
            explore = [Button("Explore", "explore")] if go.question.scope.has_model else []
            onward = Button("Next question", "next", is_main=True)
            return [onward, *again, Button("Why?", "why"), *explore, Button("More", "help")]
        return [*super().buttons(), *(again if self.chat is go and not go.pending else [])]

    def reply(self, request: PageRequest) -> dict[str, Any]:
        reply = super().reply(request)
        total = f"{points_text(self.earned)}/{points_text(self.worth)} points" if self.hand else ""
        status = [reply["status"], total if self.is_for_credit else "not for credit"]
        return reply | {"status": " · ".join(filter(None, status))}

    def _leave(self, place: str) -> None:
        """A go is all in its standing, so leaving it costs nothing."""
        self.place, self.chat, self.go = place, None, None
        self.transcript.live = 0

    def _rules(self, *more: str) -> list[Item]:
        return [Say(_EARNING), *map(Say, more), Say(_SELF_REPORTED, "aside")]

    def _start(self, request: PageRequest) -> list[Item]:
        if STUDENT not in self.lms and request.storage != "refused":
            return self._rules()  # at export, where there is no student yet
        self.student = self.lms.get(STUDENT)
        student, kept = self.lms.get(STUDENT, ""), self.lms.get(STATE, "").strip()
        news = [_NO_LMS] if STUDENT not in self.lms else [] if self.is_for_credit else [_NO_CREDIT]
        if state := unpacked_state(kept, student):
            self.state = state
        elif kept or self.recorded:
            self.state = lost_state(f"{kept}/{self.recorded}")
            news.append(_LOST)
        self.hand = deal(self.bank, self.pools, self.state, f"{self.seed}/{student}")
        return [*self._rules(), *(Say(text, "close") for text in news), *self._list()]

    def _list(self) -> list[Item]:
        self.place = "questions"
        rows = [
            Buttons([Button(_label(i, each), act=f"open {i}")]) for i, each in enumerate(self.hand)
        ]
        return [Say("Questions", "heading"), Say(self._score()), *rows]

    def _score(self) -> str:
        said = f"You have {points_text(self.earned)} of {in_points(self.worth)}"
        said += f", which is {points_text(self.percent)}%."
        if self.recorded > self.percent:
            said += f" Your earlier {points_text(self.recorded)}% stands until you beat it."
        return said

    def _place_to_go(self) -> int:
        """The question that was left open, or else the first with a part to answer."""
        waiting = [i for i, each in enumerate(self.hand) if not _is_finished(each)]
        return min(waiting, key=lambda i: self.hand[i].tag != self.state.current, default=0)

    def _open(self, asked: SetQuestion) -> list[Message]:
        self.state.current = asked.tag
        heading = Say(f"Question {self.hand.index(asked) + 1} of {len(self.hand)}", "heading")
        if not (dealt := asked if self.is_for_credit else asked.for_practice()):
            self._leave("questions")
            spoils = "Practising this one would show answers that can still earn you points."
            return [heading, Say(spoils)]
        go = Go(dealt, self.follow_through, lambda: self.bank.glossary, self._commands())
        self.chat = self.go = go
        if go.done:
            return [heading, *go.opening(), self._result(go)]
        about = f"Worth {in_points(asked.worth)}." if self.is_for_credit else "Not for credit."
        if asked.standing.best:
            about += f" Your best so far is {points_text(asked.worth * asked.standing.best)}."
        if self.is_for_credit and not asked.has_new_numbers:
            about += " It has no other numbers, so this go is your last."
        return [heading, Say(about, "aside"), *go.opening()]

    def _result(self, go: Go) -> Say:
        asked = go.set_question
        if not self.is_for_credit:
            return Say("That is the end of this question.", "aside")
        best = asked.worth * asked.standing.best
        said = f"This go: {points_text(go.earned)} of {in_points(asked.worth)}."
        if round(best, 2) > round(go.earned, 2):
            said += f" Your best, {points_text(best)}, is what counts."
        if best < asked.worth and asked.has_new_numbers:
            said += " Try it with new numbers for more."
        return Say(said, "answer")

    def _commands(self) -> list[Command]:
        def showing(screen: str) -> Callable[[], list[Message]]:
            def leave() -> list[Message]:
                self._leave(screen)
                return []

            return leave

        return [
            Command("next", self._next, "the next question; this one waits", "next question"),
            Command("another", self._another, "a new go, with new numbers", "new numbers"),
            Command("explore", self._explore, "play with a finished question's model"),
            Command("lesson", self._lesson, "this topic's lesson", "teach me"),
            Command("questions", showing("questions"), "all of them, with your points", "list"),
            Command("progress", showing("questions"), "", "score, my score, points"),
            quit_command(showing("finish")),
        ]

    def _next(self) -> list[Message]:
        at = [each.tag for each in self.hand].index(self.state.current)
        others = [*self.hand[at + 1 :], *self.hand[:at]]
        if upcoming := next((each for each in others if not _is_finished(each)), None):
            return self._open(upcoming)
        self._leave("questions")
        return []

    def _can_go_again(self, go: Go) -> bool:
        return self.is_for_credit and go.set_question.has_new_numbers

    def _another(self) -> list[Message]:
        assert self.go
        if not self._can_go_again(self.go):
            return [Say("I have no other numbers for this question.")]
        self.go.set_question.deal_again(self.go.is_untouched)
        return self._open(self.go.set_question)

    def _explore(self) -> list[Message]:
        go = self.go
        assert go
        if not go.done:
            return [Say("That would show the answers. Finish this question first.")]
        if not go.question.scope.has_model:
            return [Say("This question has no model to explore.")]
        template = go.set_question.template
        self.chat = explorer_for(template, go.question, Random(), (), go.glossary)
        return self.chat.start()

    def _lesson(self) -> list[Message]:
        assert self.go
        return lesson_asked_for(self.bank.topics[self.go.set_question.template.topic])

    def _offer_to_finish(self) -> list[Item]:
        shown: list[Item] = [Say("Finish", "heading"), Say(self._score())]
        if self.student is None:
            return [*shown, Say(_NO_LMS, "close")]
        if not self.is_for_credit:
            return [*shown, Buttons([Button("Close", act="stop")])]
        about = (
            "Your score is sent either way. Handing in also marks the homework as completed, "
            "and your course may then let you only review it."
        )
        ways = [Button("Stop for now", act="stop"), Button("Hand in", act="hand-in")]
        return [*shown, Say(about), Buttons(ways)]

    def _close(self, hands_in: bool = False) -> list[Item]:
        self._is_closing, self._is_handed_in = True, hands_in
        done = "your score is with your course, and " if self.is_for_credit else ""
        return [Say(f"Unless a warning shows below, {done}you can close this window.", "good")]


def _is_begun(asked: SetQuestion) -> bool:
    return bool(asked.standing.marks or asked.standing.best)


def _is_finished(asked: SetQuestion) -> bool:
    return asked.standing.best == 1 or asked.standing.is_go_over


def _label(place: int, asked: SetQuestion) -> str:
    name, best = asked.template.id.replace("-", " "), asked.worth * asked.standing.best
    state = " · done" if _is_finished(asked) else " · begun" if _is_begun(asked) else ""
    return f"{place + 1}. {name} · {points_text(best)}/{points_text(asked.worth)}{state}"
