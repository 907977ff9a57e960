"""One question in practice: its conversation, kept in step with the history."""

import json
from collections.abc import Container, Sequence

from tutor.bank.question import Part
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.turn import Turn
from tutor.messages import Message, Say
from tutor.progress.records import Bookmark, PartEnding, place_of
from tutor.progress.resume import State, hints_again, state_of
from tutor.progress.schedule import rate
from tutor.sessions.planner import Pick
from tutor.sessions.recording import Effort, Recorder
from tutor.teaching.explaining.solutions import answer_text


def recap(parts: Sequence[Part], withheld: Container[Part] = ()) -> list[Message]:
    """Earlier parts, with their answers."""
    lines = [
        f"- {part.prompt.ask}" + ("" if part in withheld else f" Answer: {answer_text(part)}")
        for part in parts
    ]
    return [Say("\n".join(["", "So far:", *lines]))] if lines else []


class Visit:
    def __init__(
        self, pick: Pick, conversation: Conversation, recorder: Recorder, scope: str
    ) -> None:
        self.template, self.conversation = pick.template, conversation
        self.recorder, self.scope = recorder, scope
        if pick.turns:
            conversation.turns = list(pick.turns)
        self._hints = hints_again(conversation.turn, pick.rungs)
        self._first = conversation.turn.index
        self._kept = self.state if pick.turns else None
        self._closed = False

    @property
    def state(self) -> State:
        return state_of(self.template, self.conversation.turns, self.scope)

    @property
    def turns(self) -> list[Turn]:
        """Those of this run."""
        return self.conversation.turns[self._first :]

    def start(self) -> list[Message]:
        """A part may lean on those before it, so a resumed question recalls them."""
        opening, question = self.conversation.start(), self.conversation.question
        story, turn = bool(question.story), self.conversation.turn
        tries = "; ".join(dict.fromkeys(a.typed for a in turn.answers if not a.mark.accepted))
        tried: list[Message] = [Say(f"You have tried: {tries}", "aside")] if tries else []
        if self._hints:
            tried = [Say("Your hints so far:", "aside"), *self._hints, *tried]
        return [*opening[:story], *recap(question.parts[: turn.index]), *opening[story:], *tried]

    def hear(self, line: str) -> list[Message]:
        turn = self.conversation.turn
        before, was_open = len(turn.answers), not turn.ending
        reply = self.conversation.hear(line)
        for typed, mark in turn.answers[before:]:
            unaided = turn.unaided and not turn.mistakes
            earlier = [answer.mark for answer in turn.answers[:before]]
            self.recorder.answer(
                self.template, turn.question, turn.index, typed, mark, unaided, earlier
            )
        if was_open and turn.ending:
            self._record_outcome(turn)
        if self.conversation.done:
            self.close()
        elif self.state.begun:
            self.bookmark()
        return reply

    def bookmark(self) -> None:
        if not self._closed and (state := self.state) != self._kept:
            history, place = self.recorder.history, place_of(self.template)
            now, self._kept = history.clock(), state
            bookmark = Bookmark(*place, now.timestamp(), now.toordinal(), json.dumps(state))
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

    def _record_outcome(self, turn: Turn) -> None:
        marks, wrong = [answer.mark for answer in turn.answers], len(turn.wrong)
        ending: PartEnding = (
            "out-of-attempts" if wrong >= turn.allowed else turn.ending or "skipped"
        )
        effort = Effort("practice", ending, marks, wrong, turn.hints, turn.failed_step)
        self.recorder.outcome(self.template, turn.question, turn.index, effort)
