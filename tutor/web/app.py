"""What runs behind a page: a request from its script comes in, and a reply goes out, as JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from time import monotonic
from typing import Any, NamedTuple

from tutor.dialogue.chat import Chat
from tutor.errors import TutorError
from tutor.messages import CommandList, Say, lettered
from tutor.web.showing import Button, Buttons, Item, Transcript, buttons_html
from tutor.web.wording import for_a_page

# The commands that get a button, by whether a part is open.
_WHILE_OPEN = {"hint": "Hint", "steps": "Steps", "picture": "Picture", "repeat": "Question"}
_WHILE_OPEN |= {"why": "Why?", "example": "Example", "simulate": "Simulate", "solution": "Solution"}
_WHILE_OPEN |= {"skip": "Skip", "help": "More"}
_AFTERWARDS = {"next": "Next question", "why": "Why?", "another": "New numbers"}
_AFTERWARDS |= {"explore": "Explore", "help": "More"}
_EXPLORING = {"working": "Working", "simulate": "Simulate", "reset": "Reset", "done": "Done"}
_EXPLORING |= {"picture": "Pictures", "restart": "Restart", "help": "More"}


LONGEST_JOB = 2  # seconds


def _for_a_while(total: int) -> Iterator[int]:
    """A `Meter`. Nothing can interrupt a page's worker, so a long count stops by itself."""
    end = monotonic() + LONGEST_JOB
    for done in range(total):
        yield done
        if monotonic() > end:
            return


class PageRequest(NamedTuple):
    """One of `line` and `act`; with what the browser has stored."""

    line: str | None = None
    act: str = ""  # a name, and perhaps a space and more
    value: str = ""  # of the control or the file that asked for the act
    log: Sequence[str] = ()  # since the last request
    entries: Mapping[str, str] = {}
    storage: str = "safe"  # or `evictable`, or `refused`


class Writes(NamedTuple):
    log: Sequence[str] = ()
    entries: Mapping[str, str | None] = {}  # None takes one away


class Download(NamedTuple):
    name: str
    text: str


class PageApp(ABC):
    """The first request is always the act `start`."""

    chat: Chat | None = None
    place = ""  # the tab that is current
    storing = "in-browser.js"  # the script that reads a request's entries, and stores the writes

    def __init__(self) -> None:
        self.transcript = Transcript()
        self.download: Download | None = None
        self.swaps: Mapping[str, str] = {}  # new HTML for elements already shown, by their IDs
        self._chores: list[Callable[[], None]] = []

    @abstractmethod
    def act(self, name: str, argument: str, request: PageRequest) -> list[Item]: ...

    @abstractmethod
    def take_in(self, request: PageRequest) -> None: ...

    @abstractmethod
    def writes(self) -> Writes:
        """The page stores these before it shows the reply."""

    def hear(self, line: str, request: PageRequest) -> list[Item]:
        assert self.chat is not None
        return [*self.chat.hear(line, _for_a_while)]

    def prepare(self) -> bool:
        """A slice of work for while the student reads. True if there is more."""
        if self._chores:
            self._chores.pop(0)()
        return bool(self._chores)

    def buttons(self) -> list[Button]:
        """Beside the text box."""
        if not (chat := self.chat) or chat.done:
            return []
        focus, known = chat.focus(), {c.name for c in chat.commands() if not c.refused}
        if focus.pending or self.transcript.wants_yes_or_no:
            return [Button("Yes", "yes", is_main=True), Button("No", "no")]
        letters = [Button(lettered(i), lettered(i)) for i in range(len(chat.choices()))]
        usual = _AFTERWARDS if focus.done else _WHILE_OPEN
        usual = _EXPLORING if focus.mode in ("explore", "own") else usual
        commands = [
            Button(label, act=name)
            if name == "picture"
            else Button(label, name, is_main=name == "next")
            for name, label in usual.items()
            if name in known
        ]
        return [*([] if self.transcript.takes_several else letters), *commands]

    def links(self) -> dict[str, Button]:
        """What can be tapped where the tutor's words name it."""
        commands = self.chat.commands() if self.chat and not self.chat.done else ()
        named = {c.name: Button(c.name, c.name) for c in commands if not c.refused}
        return named | {"go without": Button("go without", "")}

    def arranged(self, shown: list[Item]) -> list[Item]:
        """A last say on any reply."""
        return shown

    def _first_picture(self, request: PageRequest) -> list[Item]:
        """One tap draws, where the command only lists."""
        shown = self.hear("picture", request)
        if not (listed := next((x for x in shown if isinstance(x, CommandList)), None)):
            return shown
        first, *others = (name for name, _, _ in listed.entries)
        more = [Buttons([Button(name.capitalize(), name) for name in others])] if others else []
        return [*self.hear(first, request), *more]

    def reply(self, request: PageRequest) -> dict[str, Any]:
        self.take_in(request)
        self.download, self.swaps = None, {}
        try:
            if request.line is not None:
                shown = self.hear(request.line, request)
            elif request.act == "picture":
                shown = self._first_picture(request)
            else:
                name, _, argument = request.act.partition(" ")
                shown = self.act(name, argument, request)
        except TutorError as error:
            shown = [Say(f"I can't do that: {error}.", "close")]
        html, chat = self.transcript.html(self.arranged(shown), self.links()), self.chat
        self._chores = [chat.prepare, chat.warm_up] if chat and not chat.done else []
        is_open = bool(chat and not chat.done and not chat.focus().done)
        self.transcript.settle(bool(chat and chat.choices()), is_open)
        return {
            "html": html,
            "swaps": self.swaps,
            "live": self.transcript.live,
            "buttons": buttons_html(self.buttons()),
            "status": for_a_page(chat.status()) if chat and not chat.done else "",
            "place": self.place,
            "download": self.download and self.download._asdict(),
            **self.writes()._asdict(),
        }

    def handle(self, request: str) -> str:
        return json.dumps(self.reply(PageRequest(**json.loads(request))))


def start_app(content: str) -> PageApp:
    """`content` names its app, so that a page imports only its own."""
    given = json.loads(content)
    module, name = given.pop("app")
    app: PageApp = getattr(import_module(module), name)(**given)
    return app
