"""One question in practice: its conversation, kept in step with the history."""

from tutor.bank.question import NumberPart
from tutor.bank.template import Template
from tutor.dialogue.asking import ask_again
from tutor.dialogue.chat import Saved
from tutor.dialogue.commands import Action
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.saving import saved_question
from tutor.dialogue.turn import Turn
from tutor.messages import Message, Say
from tutor.progress.bookmarks import LeftOpen, left_open
from tutor.progress.records import Bookmark, PartEnding, place_of
from tutor.progress.schedule import rate
from tutor.sessions.practice.first_guess import ask_for_guess, beside_the_result
from tutor.sessions.practice.next_question import Planner
from tutor.sessions.recap import where_we_were
from tutor.sessions.recording import Effort
from tutor.teaching.explaining.steps import small_questions


class OpenQuestion:
    """`resumed` says that the conversation came from a bookmark."""

    def __init__(
        self,
        template: Template,
        conversation: Conversation,
        planner: Planner,
        resumed: bool = False,
    ) -> None:
        self.template, self.conversation = template, conversation
        self.recorder, self.scope = planner.recorder, planner.scope
        self._setbacks = planner.setbacks
        self.takes_guesses = False
        self.started: int | None = None  # the part whose working is to be begun for the student
        self._guesses: dict[str, str] = {}  # by the part's index; empty if it was declined
        self._first = conversation.turn.index
        self._kept = self._left_open() if resumed else None
        self._closed = False

    @property
    def turns(self) -> list[Turn]:
        """Those of this run."""
        return self.conversation.turns[self._first :]

    @property
    def wants_guess(self) -> bool:
        turn = self.conversation.turn
        invited = self.takes_guesses and isinstance(turn.part, NumberPart) and turn.part.guess
        untouched = not (turn.answers or turn.hints or turn.ending or turn.given_away)
        return invited and untouched and str(turn.index) not in self._guesses

    def guess(self, line: str) -> list[Message]:
        turn = self.conversation.turn
        self._guesses[str(turn.index)] = line
        noted = "Noted: we'll see how near it was." if line else "No guess, then."
        return [
            Say(f"{noted} Now work it out; `hint` gives you a start."),
            ask_again(turn.part.prompt),
        ]

    def saved(self) -> Saved:
        return {
            "question": saved_question(self.conversation.question),
            "conversation": self.conversation.saved(),
            "first": self._first,
            "closed": self._closed,
            "takes_guesses": self.takes_guesses,
            "started": self.started,
            "guesses": dict(self._guesses),
        }

    def restore(self, saved: Saved) -> None:
        self.conversation.restore(saved["conversation"])
        self._first, self._closed = saved["first"], saved["closed"]
        self.takes_guesses, self._guesses = saved["takes_guesses"], dict(saved["guesses"])
        self.started = saved["started"]

    def start(self) -> list[Message]:
        opening = where_we_were(self.conversation)
        return [*opening, *(ask_for_guess() if self.wants_guess else []), *self._head_start()]

    def perform(self, action: Action) -> list[Message]:
        turn = self.conversation.turn
        before, was_open = len(turn.answers), not turn.ending
        reply = self.conversation.perform(action)
        for typed, mark in turn.answers[before:]:
            unaided = turn.unaided and not turn.mistakes
            earlier = [answer.mark for answer in turn.answers[:before]]
            self.recorder.answer(
                self.template, turn.question, turn.index, typed, mark, unaided, earlier
            )
        if was_open and turn.ending:
            self._record_outcome(turn)
            reply = self._with_guesses(turn, reply) + self._head_start()
        if self.conversation.done:
            self.close()
        elif self.conversation.begun:
            self.bookmark()
        return reply

    def bookmark(self) -> None:
        if not self._closed and (left := self._left_open()) != self._kept:
            history, place = self.recorder.history, place_of(self.template)
            now, self._kept = history.clock(), left
            bookmark = Bookmark(*place, now.timestamp(), now.toordinal(), left.text)
            history.set_bookmark(place, bookmark)

    def close(self) -> None:
        """The question is finished, or the student has moved on from it."""
        if not self._closed:
            self._closed, question = True, self.conversation.question
            if not self.conversation.done:
                self._record_outcome(self.conversation.turn)
            rating = rate(self.conversation.turns, len(question.parts))
            self.recorder.review(self.template, question, rating)
            self.recorder.history.set_bookmark(place_of(self.template), None)
            self._setbacks.take_in(self.template, rating, self.conversation.turns)

    def _head_start(self) -> list[Message]:
        """The first half of the working: less help than a solution, and more than none."""
        turn = self.conversation.turn
        if turn.index != self.started or turn.ending or turn.part.prompt.kind != "number":
            return []
        self.started, steps = None, small_questions(turn.question, turn.part)
        begun = [step for step in steps[: (len(steps) + 1) // 2] if step.key.quantity]
        if not begun:
            return turn.hint()
        turn.hints += 1
        opening, rest = Say("I'll start you off.", "hint"), Say("The rest is yours.", "aside")
        return [opening, *(step.worked[-1] for step in begun), rest]

    def _with_guesses(self, ended: Turn, reply: list[Message]) -> list[Message]:
        """The ended part's guess goes before the next part, and a call for its own after it."""
        typed, following = self._guesses.get(str(ended.index)), self.conversation.turn
        if typed and ended.ending != "skipped" and isinstance(ended.part, NumberPart):
            at = len(reply) - (0 if following is ended else len(following.ask()))
            reply = [*reply[:at], beside_the_result(typed, ended.part), *reply[at:]]
        return reply + ask_for_guess() if self.wants_guess else reply

    def _left_open(self) -> LeftOpen:
        return left_open(self.template, self.conversation, self.scope)

    def _record_outcome(self, turn: Turn) -> None:
        marks, wrong = [answer.mark for answer in turn.answers], turn.wrong
        ending: PartEnding = (
            "out-of-attempts" if wrong >= turn.allowed else turn.ending or "skipped"
        )
        hints = turn.hints + int(turn.given_away and turn.right)
        effort = Effort("practice", ending, marks, wrong, hints, turn.failed_step)
        self.recorder.outcome(self.template, turn.question, turn.index, effort)
