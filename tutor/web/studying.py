"""The whole tutor behind a page: practice, drills, forecasting, exploring and progress."""

import json
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from tutor.bank.portable import Portable, from_portable
from tutor.classroom.ids import read_id
from tutor.dialogue.chat import Chat
from tutor.dialogue.explore import Explorer
from tutor.dialogue.explore_events import explorer_for
from tutor.english import plural
from tutor.messages import Say, Tone
from tutor.progress.archive import archive_in, exported
from tutor.progress.history import History
from tutor.progress.records import Answer, Clock, local_time
from tutor.progress.report import mastery_by_topic, report, standing_in
from tutor.progress.store import merge
from tutor.sessions.practice.next_question import planner_for
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.web.app import Download, PageApp, PageRequest, Writes
from tutor.web.keeping import PageStore
from tutor.web.showing import Button, Buttons, Item, Menu, TextField
from tutor.web.sliders import Sliders

if TYPE_CHECKING:
    from tutor.bank.reading.schema import BankSpec

DRILL_LENGTH = 10
TABS = {"practice": "Practice", "topics": "Topics", "drill": "Drill"}
TABS |= {"explore": "Explore", "progress": "Progress"}
_SAVE = Button("Save a copy", act="save")
_STORAGE = {
    "evictable": "Your answers are kept in this browser, which may clear them if you stay away or "
    "run short of space. A copy is safe, and moves to any other device.",
    "refused": "This browser is not letting me store anything, so your answers will be gone when "
    "you close this page. Save a copy before you do.",
}


class Studying(PageApp):
    def __init__(self, bank: Portable, seed: int | None = None, clock: Clock = local_time) -> None:
        super().__init__()
        self.bank, self.seed, self.store = from_portable(bank), seed, PageStore()
        self.history = History(self.store, clock)
        self.recorder = Recorder(self.history, self.bank)
        self._told: set[str] = set()  # about the browser's storage
        self._sliders: Sliders | None = None
        self._home = ""  # the tab of the chat, which a menu or a report only interrupts

    def take_in(self, request: PageRequest) -> None:
        entries = None if request.storage == "refused" else request.entries
        self.store.take_in(request.log, entries, self.history.clock())

    def writes(self) -> Writes:
        return self.store.writes()

    def hear(self, line: str, request: PageRequest) -> list[Item]:
        if self.chat and self.chat.done:
            return self.act("practice", "", request)
        self.place = self._home
        return [*super().hear(line, request), *self._about_storage(request)]

    def act(self, name: str, argument: str, request: PageRequest) -> list[Item]:
        acts: dict[str, Callable[[], list[Item]]] = {
            "start": lambda: [*self._linked(request.value), *self._about_storage(request)],
            "practice": lambda: self._practice(argument),
            "topics": self._topics,
            "drill": lambda: self._drill(argument),
            "forecast": self._forecast,
            "explore": lambda: self._explore(argument),
            "slide": lambda: self._slide(int(argument), int(request.value)),
            "progress": self._progress,
            "save": lambda: self._save(request.value),
            "save-as": lambda: [TextField("Your student ID", "save", "Save")],
            "load": lambda: self._load(request.value),
        }
        self.place = name if name in TABS else self.place
        return acts[name]()

    def links(self) -> dict[str, Button]:
        acts = {label: act for act, label in TABS.items()} | {"My weak spots": "drill weak"}
        return super().links() | {label: Button(label, act=act) for label, act in acts.items()}

    def arranged(self, shown: list[Item]) -> list[Item]:
        focus = self.chat.focus() if self.chat and not self.chat.done else None
        if self._sliders and not (isinstance(focus, Explorer) and self._sliders.is_about(focus)):
            self._sliders, self.transcript.live = None, 0
        if isinstance(focus, Explorer) and not self._sliders:
            self._sliders = Sliders(focus)
            return self._sliders.among(shown)
        return shown

    def _slide(self, index: int, stop: int) -> list[Item]:
        if self._sliders:
            self.swaps = self.transcript.swaps(self._sliders.slide(index, stop))
        return []

    def buttons(self) -> list[Button]:
        onward = [Button("Practise", act="practice", is_main=True), Button("Drill", act="drill")]
        return super().buttons() or onward

    def _begin(self, place: str, chat: Chat) -> list[Item]:
        """An open question keeps its bookmark, so leaving it costs nothing."""
        self.history.finish()
        self.place, self._home, self.chat = place, place, chat
        return [*chat.start()]

    def _practice(self, topic: str = "", question: str | None = None) -> list[Item]:
        planner = planner_for(self.recorder, self.seed, topic or None, question)
        chat = Practice(self.bank, planner, lambda: self.bank.glossary, pause=True)
        return self._begin("practice", chat)

    def _linked(self, name: str) -> list[Item]:
        """What follows the # of the page's address: a topic, or a question."""
        if not name or name in self.bank.topics:
            return self._practice(name)
        if name in self.bank.templates:
            return self._practice(question=name)
        return [Say(f"This page has no topic or question '{name}'."), *self._practice()]

    def _topics(self) -> list[Item]:
        topics = mastery_by_topic(standing_in(self.bank, self.history.tallies))
        menu = Menu({f"practice {id}": topic.bar for id, topic in topics.items() if topic.size})
        about = Say("Pick one to practise. Each shows the questions you have mastered.", "aside")
        return [Say("Topics", "heading"), about, menu]

    def _drill(self, kind: str) -> list[Item]:
        # These modes are imported when they are opened: a page compiles whatever it imports.
        from tutor.sessions.drill.items import Dealer, drill_pool
        from tutor.sessions.drill.session import Drill

        if not kind:
            kinds = [Button(f"{DRILL_LENGTH} quick questions", act="drill mixed", is_main=True)]
            kinds += [Button("My weak spots", act="drill weak"), Button("Forecast", act="forecast")]
            about = "Short questions with new numbers, marked at once. Or forecast against Bayes."
            return [Say("Drills", "heading"), Say(about), Buttons(kinds)]
        pool, note = drill_pool(self.bank.select(), self.recorder, weak=kind == "weak")
        dealer = Dealer(pool, Random(self.seed))
        drill = Drill(dealer, self.recorder, DRILL_LENGTH, None, patient=True, note=note)
        return self._begin("drill", drill)

    def _forecast(self) -> list[Item]:
        from tutor.sessions.forecast.game import COINS, find_game
        from tutor.sessions.forecast.session import Forecasting

        game = find_game([COINS], DRILL_LENGTH, random := Random(self.seed))
        assert game is not None
        chat = Forecasting(game, self.history, DRILL_LENGTH, random, lambda: self.bank.glossary)
        return self._begin("drill", chat)

    def _explore(self, what: str) -> list[Item]:
        from tutor.dialogue.own_problem import OwnProblem

        kind, _, id = what.partition(" ")
        random, glossary = Random(self.seed), lambda: self.bank.glossary
        if kind == "own":
            return self._begin("explore", OwnProblem(random, self._offer_bank, glossary))
        if kind == "question":
            template = self.bank.template(id)
            chat = explorer_for(template, template.as_written, random, (), glossary)
            story = [Say(template.as_written.story)] if template.as_written.story else []
            return [Say(f"Explore: {id}", "heading"), *story, *self._begin("explore", chat)]
        shown: list[Item] = [Say("Explore", "heading")]
        shown.append(
            Say("Change a question's numbers and watch its answer move, or bring your own.")
        )
        shown.append(Buttons([Button("My own problem", act="explore own", is_main=True)]))
        for topic in self.bank.topics.values():
            ids = [t.id for t in self.bank.select(topic.id) if t.has_model]
            each = [Button(id.replace("-", " "), act=f"explore question {id}") for id in ids]
            shown += [Buttons(each, topic.title)] if each else []
        return shown

    def _offer_bank(self, file: str, bank: "BankSpec") -> None:
        """JSON is YAML too."""
        self.download = Download(file, json.dumps(bank, indent=2, ensure_ascii=False))

    def _progress(self) -> list[Item]:
        told = report(self.bank, self.history.tallies, self.history.today)
        copies = [
            _SAVE,
            Button("Save one to hand in", act="save-as"),
            Button("Load a copy", act="load"),
        ]
        return [*told, Buttons(copies)]

    def _save(self, student: str) -> list[Item]:
        store = self.store
        copy = exported(store, self.history.clock(), student and read_id(student))
        self.download = Download("bayes-tutor-history.json", copy)
        answers = plural(len(store.rows(Answer)), "answer")
        return [Say(f"Your copy has {answers}. It loads here, and in the terminal.", "good")]

    def _load(self, text: str) -> list[Item]:
        before = len(self.store.rows(Answer))
        events, bookmarks = archive_in(text, "that file")[:2]
        if not merge(self.store, events, bookmarks, self.history.clock()):
            return [Say("Everything in that copy is already here, so nothing has changed.")]
        added = plural(len(self.store.rows(Answer)) - before, "new answer")
        return [Say(f"I took in {added}.", "good"), *self._practice()]

    def _about_storage(self, request: PageRequest) -> list[Item]:
        """Once a visit; and of eviction only when there is something to lose, at a pause."""
        news: list[Item] = []
        if self.store.unreadable and "unreadable" not in self._told:
            self._told.add("unreadable")
            said = (
                "Part of your stored history is damaged, or from a newer page. I left it as it is."
            )
            news.append(Say(said, "close"))
        is_due = request.storage == "refused" or (self.chat and self.chat.focus().done)
        if is_due and request.storage in _STORAGE and request.storage not in self._told:
            self._told.add(request.storage)
            tone: Tone = "close" if request.storage == "refused" else "aside"
            news += [Say(_STORAGE[request.storage], tone), Buttons([_SAVE])]
        return news
