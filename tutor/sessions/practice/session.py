"""Practice: question after question, with lessons, new numbers and exploring in between."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tutor.authoring.variants import draw_variant
from tutor.bank.question import Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Bank, Template
from tutor.dialogue.chat import Chat, Saved
from tutor.dialogue.commands import Action, Command, Taking
from tutor.dialogue.common_commands import SKIPPING, quit_command
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.explore import Explorer
from tutor.dialogue.explore_events import explorer_for
from tutor.dialogue.glossary import Glossary
from tutor.dialogue.saving import restored_question, saved_question
from tutor.dialogue.topics import topic_named
from tutor.messages import Message, Say
from tutor.notation.typed import Unreadable, read_number
from tutor.progress.records import place_of
from tutor.progress.report import outlook, report, standing_in
from tutor.progress.schedule import load_scheduler
from tutor.sessions.practice.examples import WorkedExample
from tutor.sessions.practice.next_question import LEFT, SINGLE, NextQuestion, Planner, planner_for
from tutor.sessions.practice.open_question import OpenQuestion
from tutor.sessions.practice.score import RunningScore
from tutor.sessions.recap import lesson_asked_for, lesson_on

WELCOME = (
    "I ask; you answer with 0.35, 35%, 7/20 or a sum.\n"
    "Stuck? `hint` builds the working a step at a time.\n"
    "`help` lists the rest, and `quit` leaves."
)
_GO_ON = ("", "y", "yes", "ok", "okay", "go", "go on", "continue")


class _Asked(NamedTuple):
    question: Question
    finished: bool


class Practice(Chat):
    """`pause` says that a person is there, so it waits between questions.

    Only then does it ask what a script would not expect: a guess, or a failed question again.
    """

    current: OpenQuestion  # from `start` or `restore` on

    def __init__(
        self, bank: Bank, planner: Planner, glossary: Glossary, *, pause: bool = False
    ) -> None:
        self.bank, self.planner, self.glossary, self.pause = bank, planner, glossary, pause
        self.history, self.random = planner.history, planner.random
        planner.setbacks.may_repeat = pause
        self.single = planner.scope == SINGLE
        self.previous: _Asked | None = None
        self.earlier_score = RunningScore()
        self.taught: set[str] = set()
        self.explorer: Explorer | None = None
        self.chosen_topic = ""  # with `topic`, in place of the planner that it began with
        self.heard = False
        self.said: dict[str, int] = {}  # shared by its conversations

    @property
    def template(self) -> Template:
        return self.current.template

    @property
    def conversation(self) -> Conversation:
        return self.current.conversation

    @property
    def score(self) -> RunningScore:
        return self.earlier_score.with_turns(self.current.turns)

    @property
    def _guessing(self) -> bool:
        return not self.explorer and self.current.wants_guess

    def start(self) -> list[Message]:
        welcome = self.history.first_launch()
        if not (first := self.planner.next()):
            self.done = True
            return self.history.save() + self.earlier_score.summary()
        opening = self._open(first, welcome)
        return self.history.save() + opening

    def prepare(self) -> None:
        if self.heard and not self.explorer:  # the first prompt is not held up
            load_scheduler()
            self.conversation.prepare()
            self.planner.prepare()

    def status(self) -> str:
        if self.explorer:
            return self.explorer.status()
        score = f"score {self.score.right}/{self.score.finished}"
        state = "a free guess" if self.current.wants_guess else self.conversation.status()
        return f"{self.template.id} · {state} · {score}"

    def focus(self) -> Chat:
        return self.explorer or self.conversation

    def is_answer(self, line: str) -> bool:
        if self._is_guess(line):
            return True
        is_waiting = self.conversation.done and not self.explorer
        return super().is_answer(line) or (is_waiting and line.strip().lower() in _GO_ON)

    def topics(self) -> Mapping[str, str]:
        return {} if self.explorer else {id: t.title for id, t in self.bank.topics.items()}

    def choices(self) -> Sequence[str]:
        return (self.explorer or self.conversation).choices()

    def names(self) -> Sequence[str]:
        return (self.explorer or self.conversation).names()

    def commands(self) -> list[Command]:
        if self.explorer:
            return [quit_command(self._end), *self.explorer.commands()]
        if self.conversation.done:
            return [Command("skip", self._next, "", SKIPPING), *self.conversation.commands()]
        if self._guessing:  # "no idea" asks for a hint elsewhere, but here it must cost nothing
            declining = [
                Command(name, partial(self.current.guess, "")) for name in ("skip", "hint")
            ]
            return [*declining, *self.conversation.commands()]
        return self.conversation.commands()

    def _session_commands(self) -> list[Command]:
        return [
            Command(
                "next",
                self._next,
                "on to the next question",
                "next question, skip question, new question",
            ),
            Command(
                "another",
                self._another,
                "this question with new numbers",
                "new numbers, another one, variant",
            ),
            Command("example", self._example, "a question like this one, worked out"),
            Command("easier", self._easier, "an easier question instead"),
            Command("harder", self._harder, "a harder question instead"),
            Command("explore", self._explore, "play with the last question's model"),
            Command("lesson", self._teach, "this topic's lesson", "teach me"),
            Command(
                "topic",
                Taking("NAME", self._switch, lambda name: topic_named(name, self.topics())),
                "go to another topic; `topics` names them",
            ),
            Command("topics", self._list_topics),
            Command(
                "progress",
                self._progress,
                "where you stand",
                "how am i doing, my progress, stats, score",
            ),
            quit_command(self._end),
        ]

    def perform(self, action: Action) -> list[Message]:
        self.heard = True
        reply = self._exploring(self.explorer, action) if self.explorer else self._asking(action)
        return reply + self.history.finish() if self.done else self.history.save() + reply

    def answer(self, line: str) -> list[Message]:
        if self._is_guess(line):
            return self.current.guess(line.strip())
        if self.explorer or not self.conversation.done:
            return (self.explorer or self.conversation).answer(line)
        if line.strip().lower() in _GO_ON:
            return self._next()
        return [*self.conversation.answer(line), self._what_next()]

    def leave(self) -> list[Message]:
        return self._end() + self.history.finish()

    def saved(self) -> Saved:
        previous, example = self.previous, self.conversation.example
        return {
            "planner": self.planner.saved(),
            "current": self.current.saved(),
            "previous": previous and [saved_question(previous.question), previous.finished],
            "example": example and [saved_question(example[0]), example[1]],
            "score": {**self.earlier_score._asdict(), "mistakes": [*self.earlier_score.mistakes]},
            "taught": sorted(self.taught),
            "explorer": self.explorer and self.explorer.saved(),
            "topic": self.chosen_topic,
            "done": self.done,
        }

    def restore(self, saved: Saved) -> None:
        """Raises `TutorError` if the bank no longer has these questions; a bookmark then serves."""
        templates = self.bank.templates
        if topic := saved.get("topic"):
            self._plan_with(self._planner_on(topic), topic)
        template, question = restored_question(templates, saved["current"]["question"])
        self.current = self._opened(NextQuestion(template, question))
        self.current.restore(saved["current"])
        if saved["example"]:
            worked, number = saved["example"]
            self.conversation.example = restored_question(templates, worked)[1], number
        if saved["previous"]:
            asked, finished = saved["previous"]
            self.previous = _Asked(restored_question(templates, asked)[1], finished)
        self.earlier_score, self.taught = RunningScore(**saved["score"]), set(saved["taught"])
        if saved["explorer"]:
            self._start_exploring(self._last_worked_on().question).restore(saved["explorer"])
        self.planner.restore(saved["planner"])
        self.done = saved["done"]

    def _planner_on(self, topic: str) -> Planner:
        return planner_for(self.planner.recorder, self.planner.seed, topic)

    def _is_guess(self, line: str) -> bool:
        if not self._guessing:
            return False
        with suppress(Unreadable):
            read_number(line, self.conversation.turn.part.keys[0].form)
            return True
        return not line.strip()

    def _asking(self, action: Action) -> list[Message]:
        conversation = self.conversation
        was_open, reply = not conversation.done, self.current.perform(action)
        if was_open and conversation.done:
            reply += [self._what_next()] if self.pause and not self.single else self._next()
        return reply

    def _exploring(self, explorer: Explorer, action: Action) -> list[Message]:
        reply = explorer.perform(action)
        if explorer.done:
            self.explorer = None
            reply += [self._what_next()] if self.conversation.done else self.conversation.start()
        return reply

    def _end(self) -> list[Message]:
        self.done = True
        if self.single and self.conversation.begun:
            self.current.scope = LEFT
            self.current.bookmark()
        messages = self.score.summary()
        if not self.single and self.score.finished:
            standing = standing_in(self.bank, self.history.tallies)
            messages.append(Say(outlook(standing, self.history.today), "aside"))
        return messages

    def _next(self) -> list[Message]:
        self.current.close()
        upcoming = self.planner.next()
        return self._move_to(upcoming) if upcoming else self._end()

    def _move_to(self, upcoming: NextQuestion) -> list[Message]:
        self.previous = _Asked(self.conversation.question, self.conversation.done)
        self.earlier_score = self.score
        return self._open(upcoming)

    def _opened(self, upcoming: NextQuestion) -> OpenQuestion:
        question = upcoming.question
        if question.shuffles and not (question.order or upcoming.so_far):
            question = shuffled(question, str(self.random.getrandbits(48)))
        conversation = Conversation(question, self.glossary, self._session_commands())
        conversation.said = self.said
        if upcoming.so_far:
            conversation.restore(upcoming.so_far)
        return OpenQuestion(upcoming.template, conversation, self.planner, bool(upcoming.so_far))

    def _open(self, upcoming: NextQuestion, welcome: bool = False) -> list[Message]:
        template, self.current = upcoming.template, self._opened(upcoming)
        if not self.single:
            self.current.bookmark()
            card = self.history.cards().get(place_of(template))
            self.current.takes_guesses = self.pause and not (card and card.tried)
        topic = self.bank.topics[template.topic]
        lesson = lesson_on(topic) if upcoming.lesson and topic.id not in self.taught else []
        self.taught.add(template.topic)
        heading = Say(f"{topic.title}: {template.id}", "heading")
        if welcome:  # after the lesson, which would push it off a small screen
            lesson.append(Say(WELCOME, "aside"))
        note = [Say(upcoming.note, "aside")] if upcoming.note else []
        self.current.started = upcoming.started
        return [*self._shown(upcoming.example), *lesson, heading, *note, *self.current.start()]

    def _shown(self, example: WorkedExample | None) -> list[Message]:
        """It is kept, since the student may ask about its numbers."""
        if example:
            self.conversation.example = example.question, example.number
        return example.messages if example else []

    def _teach(self) -> list[Message]:
        return lesson_asked_for(self.bank.topics[self.template.topic])

    def _what_next(self) -> Say:
        options = ["`another`"] if self.template.varies else []
        if self.conversation.question.scope.has_model:
            options.append("`explore`")
        words = ", ".join([*options, "`why`"])
        return Say(f"Press Enter for the next question, or type {words} or `quit`.", "aside")

    def _another(self) -> list[Message]:
        before = self.conversation.question
        question = draw_variant(self.template, self.random.getrandbits(48), before.drawn)
        if question.drawn == before.drawn:
            return [Say("This question has only the one set of numbers.")]
        self.current.close()
        return self._move_to(NextQuestion(self.template, question))

    def _example(self) -> list[Message]:
        conversation, turn = self.conversation, self.conversation.turn
        open_from = turn.index + 1 if conversation.done else turn.index
        worked = self._shown(
            self.planner.example(self.template, turn.index, turn.question, open_from)
        )
        if not worked:
            return [Say("I have no example that would not give this one away. Try a `hint`.")]
        if conversation.done:
            return [*worked, self._what_next()]
        turn.hints += 1
        return [*worked, Say("Now back to your question", "heading"), *self.current.start()]

    def _easier(self) -> list[Message]:
        if not (upcoming := self.planner.easier_than(self.template)):
            return [Say("I have nothing easier. Try `example`, or `steps` to do it together.")]
        self.current.close()
        return self._move_to(upcoming)

    def _harder(self) -> list[Message]:
        if not (upcoming := self.planner.harder_than(self.template)):
            return [Say("I have nothing harder here. `another` gives new numbers.")]
        self.current.close()
        self.planner.setbacks.forget()
        return self._move_to(upcoming)

    def _progress(self) -> list[Message]:
        standing = report(self.bank, self.history.tallies, self.history.today)
        return [*self.score.so_far(), *standing]

    def _list_topics(self) -> list[Message]:
        lines = [
            f"{place}. {title}{' (you are here)' if id == self.template.topic else ''}"
            for place, (id, title) in enumerate(self.topics().items(), 1)
        ]
        own = "For a problem of your own, run `bayes-tutor explore`."
        return [Say("\n".join(lines)), Say(f"Type `topic` and a name or number. {own}", "aside")]

    def _switch(self, name: str) -> list[Message]:
        if not (id := topic_named(name, self.topics())):
            return self._list_topics()
        if id == self.template.topic:
            return [Say(f"This is {self.topics()[id]} already. `next` gives another question.")]
        planner = self._planner_on(id)
        if not (upcoming := planner.next()):
            return [Say(f"Nothing in {self.topics()[id]} is new or due today, so we stay here.")]
        self._plan_with(planner, id)
        return self._move_to(upcoming)

    def _plan_with(self, planner: Planner, topic: str) -> None:
        planner.setbacks.may_repeat = self.pause
        self.planner, self.random, self.single = planner, planner.random, False
        self.chosen_topic = topic

    def _last_worked_on(self) -> _Asked:
        if self.previous and not self.conversation.begun:
            return self.previous
        return _Asked(self.conversation.question, self.conversation.done)

    def _explore(self) -> list[Message]:
        question, finished = self._last_worked_on()
        if not finished:
            return [Say("That would show the answers. Finish or skip this question first.")]
        if not question.scope.has_model:
            return [Say("That question has no model to explore.")]
        return self._start_exploring(question).start()

    def _start_exploring(self, question: Question) -> Explorer:
        self.explorer = explorer_for(
            self.bank.template(question.id), question, self.random, (), self.glossary
        )
        return self.explorer
