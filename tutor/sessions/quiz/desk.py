"""Where the answers to a paper go, and what the student is told about that."""

from typing import Protocol

from tutor.classroom.handin import HandIn, HandInStore, begin, stamped
from tutor.classroom.paper import Paper
from tutor.dialogue.chat import ChatMode
from tutor.messages import Message, Say
from tutor.progress.records import Clock


class Desk(Protocol):
    """A hand-in that is stored, or a mock exam's marker."""

    handin: HandIn
    mode: ChatMode

    def opening(self) -> list[Message]: ...

    def keep(self, handin: HandIn) -> str:
        """A word of acknowledgement; or `TutorError`, with the earlier answers still kept."""

    def closing(self, handin: HandIn) -> list[Message]: ...


class HandInDesk:
    mode: ChatMode = "paper"

    def __init__(self, store: HandInStore, paper: Paper, student: str, clock: Clock) -> None:
        self.store, self.clock = store, clock
        earlier = store.load(paper, student)
        self.resumed = earlier is not None
        self.handin = earlier or begin(paper, student, clock())
        if not self.resumed:
            self.keep(self.handin)

    def opening(self) -> list[Message]:
        student = f"Student ID: {self.handin['student']}."
        if self.resumed:
            return [Say(f"{student} Welcome back: your answers so far are kept.")]
        mend = "Your questions depend on it, so if it is wrong, `quit` and start again."
        return [Say(f"{student} {mend} Each answer is saved as you give it, and marked later.")]

    def keep(self, handin: HandIn) -> str:
        handin = stamped(handin, self.clock())
        self.store.save(handin)
        self.handin = handin
        return "Saved."

    def closing(self, handin: HandIn) -> list[Message]:
        again = (
            "To change an answer, run the same command again, and upload the file again."
            if handin["finished"]
            else "Your answers are saved. To carry on, run the same command again."
        )
        upload = "Upload this file" if handin["finished"] else "When you finish, upload this file"
        return [Say(again), Say(f"Nothing has been sent. {upload}:", "ask")]
