"""A paper behind a page. It is given what paper.json holds, and so no key."""

from collections.abc import Callable

from tutor.classroom.handin import HandIn, handin_for, stamped, time_of
from tutor.classroom.ids import read_id, unformatted
from tutor.classroom.paper import Paper, PaperData
from tutor.classroom.paper_markup import restore_markup
from tutor.dialogue.commands import recognise
from tutor.errors import TutorError
from tutor.messages import Say
from tutor.progress.records import Clock, local_time
from tutor.sessions.quiz.session import PRECISION
from tutor.web.app import PageApp, PageRequest, Writes
from tutor.web.handin_log import HandInLog, answers_in, with_answers
from tutor.web.page_desk import NOT_STORED, PageDesk, PageSitting
from tutor.web.showing import Button, Buttons, Item, TextField

_ID = TextField("Student ID", "sit", "Start")
_SAVE, _LOAD = Button("Save a copy", act="save"), Button("Load a saved copy", act="load")
_MORE = Button("More", act="more")
# With the slash, a command cannot be taken for a choice that has the same words.
_BACK, _REVIEW = Button("Back", "/back"), Button("Review", "/review")
_FINISH = Button("Finish and download", "/submit")


class SittingInPage(PageApp):
    """Every visit starts with the ID, since the last one may have been another student's."""

    chat: PageSitting | None = None

    def __init__(self, paper: PaperData, clock: Clock = local_time) -> None:
        super().__init__()
        restore_markup(paper)
        self.paper, self.clock = Paper(paper), clock
        self.log = HandInLog(self.paper)
        self.transcript.send = "Save"
        self._is_stored = True
        self._loaded: HandIn | None = None  # a file that waits for a decision
        self._told: set[str] = set()  # about the browser's storage

    def take_in(self, request: PageRequest) -> None:
        self.log.take_in(request.log)
        self._is_stored = request.storage != "refused"
        if self.chat:
            self.chat.desk.is_stored = self._is_stored
            self.chat.catch_up()

    def writes(self) -> Writes:
        return self.log.writes()

    def hear(self, line: str, request: PageRequest) -> list[Item]:
        if not (chat := self.chat):
            return self.act("sit", "", request._replace(value=line))
        chat.done = False  # in a page, `quit` and `submit` leave the paper where it was
        if chat.is_overtaken and not _only_looks(chat, line):
            said = "This part was changed in another tab, so I have not taken that. It now stands:"
            return [Say(said, "close"), *chat.hear("/repeat")]
        return self._with_news([*chat.hear(line)])

    def act(self, name: str, argument: str, request: PageRequest) -> list[Item]:
        acts: dict[str, Callable[[], list[Item]]] = {
            "start": self._welcome,
            "sit": lambda: self._sit(read_id(request.value)),
            "leave": self._leave,
            "more": self._more,
            "save": lambda: [*self.chat.desk.copy()] if self.chat else [_ID],
            "download": lambda: [*self.chat.desk.hand_over()] if self.chat else [_ID],
            "load": lambda: self._load(request.value),
            "prefer": lambda: self._prefer(argument == "file"),
        }
        return self._with_news(acts[name]())

    def buttons(self) -> list[Button]:
        if not (chat := self.chat):
            return [_LOAD]
        if chat.pending:
            return super().buttons()
        if chat.done and chat.handin["finished"]:
            return [Button("Download again", act="download"), _REVIEW, _MORE]
        if chat.done:
            return [Button("Carry on", "/repeat", is_main=True), _SAVE, _MORE]
        if chat.warned:
            return [Button("Finish anyway", "/submit", is_main=True), _REVIEW, _MORE]
        if not chat.item:
            return [_FINISH._replace(is_main=True), _BACK, _MORE]
        if chat.is_reviewing:
            return [Button(f"Back to {chat.item.label}", "/repeat"), _FINISH]
        back = [Button("Undo", "/back")] if chat.draft else [_BACK] if chat.at else []
        onward = Button("Next" if chat.is_answered else "Skip", "/skip")
        again = [Button("Finish again", "/submit", is_main=True)] if chat.handin["finished"] else []
        return [*again, *back, onward, _REVIEW, _MORE]

    def links(self) -> dict[str, Button]:
        links = super().links().items()
        return {name: link._replace(line=f"/{link.line}") for name, link in links if link.line}

    def _welcome(self) -> list[Item]:
        steps = (
            "1. Give your student ID. Your questions depend on it, so check it.\n"
            "2. Answer in any order, and change what you like. Nothing is marked here.\n"
            "3. Finish, and upload the file that you get."
        )
        back = "Been here before? The same ID in the same browser brings your answers back."
        return [
            Say("Before you start", "heading"),
            Say(steps),
            _ID,
            Say(back),
            Say(PRECISION, "aside"),
        ]

    def _sit(self, student: str) -> list[Item]:
        desk = PageDesk(self.log, student, self.clock)
        desk.is_stored = self._is_stored
        self.chat, self._loaded = PageSitting(self.paper, desk), None
        greeting, *rest = self.chat.start()
        return [greeting, Buttons([Button("That is not my ID", act="leave")]), *rest]

    def _leave(self) -> list[Item]:
        self.chat = self._loaded = None
        return [Say("Each ID has its own questions and its own answers. Which is yours?"), _ID]

    def _more(self) -> list[Item]:
        commands = (
            [Button("Clear this answer", "/clear")]
            if self.chat and self.chat.item and not self.chat.done
            else []
        )
        commands += [Button("Question again", "/repeat"), _FINISH]
        others = [
            _SAVE,
            _LOAD,
            Button("Change ID", act="leave"),
            Button("What I can type", "/help"),
        ]
        return [Buttons([*commands, *others])]

    def _load(self, text: str) -> list[Item]:
        loaded = handin_for(self.paper, text.encode())
        student = loaded["student"]
        if self.chat and unformatted(student) != unformatted(self.chat.handin["student"]):
            raise TutorError(f"this is the hand-in of '{student}'; if that is you, change ID first")
        self._loaded, theirs = loaded, answers_in(loaded)
        ours = answers_in(here) if (here := self.log.load(self.paper, student)) else {}
        clashes = [
            place
            for place, text in ours.items()
            if text and theirs.get(place) not in (None, "", text)
        ]
        if not clashes:
            return self._prefer(the_file=True)
        rows = (
            f"- {q + 1}.{p + 1}: {ours[q, p]} here, and {theirs[q, p]} in the file"
            for q, p in clashes
        )
        either = [
            Button("Use the file's", act="prefer file"),
            Button("Keep these", act="prefer here"),
        ]
        return [
            Say("\n".join(["The file's answers differ from this browser's:", *rows])),
            Buttons(either),
        ]

    def _prefer(self, the_file: bool) -> list[Item]:
        """Either way, each fills the other's blanks."""
        if not (loaded := self._loaded):
            return [Say("That is settled. To choose again, load the file again.")]
        here = self.log.load(self.paper, loaded["student"]) or loaded
        first, second = map(answers_in, (loaded, here) if the_file else (here, loaded))
        answers = {place: first.get(place) or second.get(place, "") for place in {*first, *second}}
        # `grade` takes the latest copy of one attempt, so keep the attempt that may be uploaded.
        kept = here if here["finished"] and not loaded["finished"] else loaded
        merged = with_answers({**kept, "time": max(here, loaded, key=time_of)["time"]}, answers)
        self.log.save(stamped(merged, self.clock()))
        return self._sit(loaded["student"])

    def _with_news(self, shown: list[Item]) -> list[Item]:
        """Each warning comes once a visit."""
        if chat := self.chat:
            self.download, chat.desk.download = chat.desk.download, None
        damaged = "Some of what this browser stored is damaged. Check your answers with `review`."
        due = {NOT_STORED: not self._is_stored, damaged: self.log.unreadable}
        news = [text for text, is_due in due.items() if is_due and text not in self._told]
        self._told.update(news)
        warnings = [Say(text, "close") for text in news]
        # The page keeps its first screen, and an ID typed there, only if the reply begins with it.
        return [*warnings, *shown] if self.chat else [*shown, *warnings]


def _only_looks(chat: PageSitting, line: str) -> bool:
    """Whether the line is sure to leave the open part's answer alone."""
    request = None if chat.is_answer(line) else recognise(line, chat.commands())
    return request is not None and request.command.name not in ("clear", "back")
