"""A mock exam: a quiz file sat like a paper, and marked at the end."""

from tutor.classroom.grading.feedback import asked, given, verdict, working
from tutor.classroom.grading.scoring import Script, marked, out_of
from tutor.classroom.handin import HandIn, begin
from tutor.classroom.setting.assignment import assign
from tutor.classroom.setting.key import build_key
from tutor.classroom.setting.quiz_file import Quiz
from tutor.dialogue.chat import ChatMode
from tutor.messages import Message, Say
from tutor.progress.records import Clock


class MockDesk:
    mode: ChatMode = "mock"

    def __init__(self, quiz: Quiz, seed: int | str, clock: Clock) -> None:
        self.key = build_key(assign(quiz, seed, count=1))
        self.handin = begin(self.key.paper, "mock", clock())

    def opening(self) -> list[Message]:
        return [Say("This is a mock exam: it is marked at the end, and nothing is saved or sent.")]

    def keep(self, handin: HandIn) -> str:
        self.handin = handin
        return "Noted."

    def closing(self, handin: HandIn) -> list[Message]:
        if not handin["finished"] and not any(any(s["answers"]) for s in handin["questions"]):
            return [Say("Nothing to mark. Come back any time.")]
        (result,) = marked(self.key, [Script("", handin, self.key.paper.deal(handin["student"]))])
        messages: list[Message] = []
        for number, answered in enumerate(result.questions, 1):
            variant, story = answered.variant, answered.variant.shown["story"]
            messages.append(Say(f"Question {number}: {out_of(answered)}", "heading"))
            messages += [Say(story)] if story else []
            for i, scored in enumerate(answered.parts):
                messages += asked(variant, i, f"{number}.{i + 1}")
                messages += (
                    [Say(f"Your answer: {given(variant, i, scored)}")] if scored.typed else []
                )
                messages += [verdict(variant, i, scored), *working(variant, i)]
        return [*messages, Say(f"Score: {out_of(result)}", "heading")]
