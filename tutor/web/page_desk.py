"""The terminal's sitting, with what differs in a page: where answers go, and the words for that."""

from tutor.classroom.handin import HandIn, default_name, to_bytes
from tutor.dialogue.commands import Action
from tutor.messages import CommandList, Message, Say
from tutor.progress.records import Clock
from tutor.sessions.quiz.desk import HandInDesk
from tutor.sessions.quiz.session import Sitting
from tutor.web.app import Download
from tutor.web.handin_log import HandInLog

NOT_STORED = (
    "This browser is not letting me store anything, so your answers will be gone if you reload or "
    "close this page. Finish, or save a copy, before you do."
)


class PageDesk(HandInDesk):
    is_stored = True  # by the browser, as far as is known

    def __init__(self, log: HandInLog, student: str, clock: Clock) -> None:
        self.log = log
        self.download: Download | None = None  # for the page to take
        super().__init__(log, log.paper, student, clock)

    def catch_up(self) -> None:
        """With other tabs."""
        self.handin = self.log.load(self.log.paper, self.handin["student"]) or self.handin

    def opening(self) -> list[Message]:
        student = f"Student ID: {self.handin['student']}."
        if self.handin["finished"]:
            again = "If you have changed an answer since, or lost the file, download it again."
            done = "You have finished, but it is handed in only once you upload the file."
            return [Say(f"{student} {done} {again}")]
        if self.resumed and any(any(sheet["answers"]) for sheet in self.handin["questions"]):
            return [Say(f"{student} Welcome back: your answers so far are kept.", "good")]
        saved = " Each answer is saved in this browser as you give it." if self.is_stored else ""
        told: list[Message] = [Say(f"{student}{saved}")]
        if self.log.has_others(self.handin["student"]):
            elsewhere = "This browser has answers under another ID, and none under this one."
            told.append(Say(f"{elsewhere} If they are yours, check the ID.", "close"))
        return told

    def keep(self, handin: HandIn) -> str:
        saved = super().keep(handin)
        if not self.is_stored:
            saved = "Noted, but not stored: keep this page open."
        stale = " A file that you downloaded earlier does not have this: finish again."
        return saved + stale if handin["finished"] else saved

    def closing(self, handin: HandIn) -> list[Message]:
        if handin["finished"]:
            return self.hand_over()
        if not self.is_stored:
            return [Say("Nothing has been handed in.", "ask"), Say(NOT_STORED, "close")]
        again = "To carry on, open this page in the same browser and give the same ID."
        return [
            Say(f"Your answers are saved in this browser. {again}"),
            Say("Nothing has been sent.", "ask"),
        ]

    def hand_over(self) -> list[Message]:
        """The finished hand-in."""
        name = self._offer(default_name(self.log.paper, self.handin["student"]))
        upload = f"Upload the file `{name}` where your instructor asked for it."
        return [
            Say("One step is left", "heading"),
            Say(f"Downloading is not handing in: nothing has been sent. {upload}", "close"),
            Say("Look in your downloads. If there are several, upload the newest.", "aside"),
        ]

    def copy(self) -> list[Message]:
        """Named so that it is not uploaded in place of the finished one."""
        name = self._offer(f"draft-{default_name(self.log.paper, self.handin['student'])}")
        use = "To carry on from it, open this page on any device and load it."
        return [Say(f"Your answers so far are in `{name}`. {use} Nothing has been sent.")]

    def _offer(self, name: str) -> str:
        self.download = Download(name, to_bytes(self.handin).decode())
        return name


class PageSitting(Sitting):
    desk: PageDesk
    is_reviewing = False  # whether the last reply listed the answers
    is_overtaken = False  # whether another tab has changed the open part since it was shown

    def start(self) -> list[Message]:
        """The page has shown the title and the rules already."""
        self._rest_if_finished()
        return [*self.desk.opening(), Say(self.size(), "aside"), *self._show(with_story=True)]

    def status(self) -> str:
        return f"{self.progress()} · {self.handin['student']}"

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        if intent == "saving" and not self.desk.is_stored:
            return [Say(NOT_STORED, "close")]
        return super().reply_to(intent, line)

    def perform(self, action: Action) -> list[Message]:
        self.is_reviewing = False
        return super().perform(action)

    def catch_up(self) -> None:
        """With other tabs."""
        before = self.item and self._typed(self.item)
        self.desk.catch_up()
        if self.item and self._typed(self.item) != before:
            self._move(self.at)
            self.is_overtaken = True

    @property
    def is_answered(self) -> bool:
        """The open part."""
        return bool(self.item and not self._is_open(self.item))

    def _show(self, with_story: bool = False) -> list[Message]:
        self.is_overtaken = False
        return super()._show(with_story)

    def _close(self) -> list[Message]:
        self._rest_if_finished()
        return super()._close()

    def _rest_if_finished(self) -> None:
        """At the review, where a stray line changes no answer."""
        if self.handin["finished"]:
            self.at, self.draft = len(self.items), []

    def _review(self) -> list[Message]:
        self.is_reviewing = True
        rows = ((f"go {item.label}", "", item.shown(self._typed(item))) for item in self.items)
        return [Say("Your answers", "heading"), CommandList(tuple(rows))]
