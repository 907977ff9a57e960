"""Practice: question after question, with lessons, new numbers and exploring in between."""

from collections import Counter
from collections.abc import Sequence

from tutor.authoring.variants import draw_variant
from tutor.bank.template import Bank, Template
from tutor.dialogue import commands as c
from tutor.dialogue.commands import Command
from tutor.dialogue.conversation import Conversation, Glossary
from tutor.dialogue.explore import Explorer
from tutor.dialogue.talk import Talk
from tutor.dialogue.turn import Turn
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.progress.records import Card
from tutor.progress.report import cards_in, outlook, report
from tutor.progress.schedule import load_scheduler
from tutor.sessions.planner import LEFT, SINGLE, Pick, Planner
from tutor.sessions.visit import Visit
from tutor.teaching.mistakes.catalogue import advice, summary

WELCOME = (
    "I ask; you answer with 0.35, 35%, 7/20 or a sum.\n"
    "Stuck? `hint` builds the working a step at a time.\n"
    "`help` lists the rest, and `quit` leaves."
)
COMMANDS = (
    Command("next", "on to the next question", "next question, skip question, new question"),
    Command("another", "this question with new numbers", "new numbers, another one, variant"),
    Command("explore", "play with the last question's model"),
    Command("lesson", "this topic's lesson", "teach me"),
    Command("progress", "where you stand", "how am i doing, my progress, stats, score"),
    c.QUIT,
)


class Practice:
    """With `pause`, it waits between questions, so that a reply is not scrolled away."""

    def __init__(
        self, bank: Bank, planner: Planner, glossary: Glossary, *, pause: bool = False
    ) -> None:
        self.bank, self.planner, self.glossary, self.pause = bank, planner, glossary, pause
        self.history, self.random = planner.history, planner.random
        self.single = planner.scope == SINGLE
        self.visits: list[Visit] = []
        self.taught: set[str] = set()
        self.explorer: Talk | None = None
        self.done = self.heard = self.welcome = False

    @property
    def template(self) -> Template:
        return self.visits[-1].template

    @property
    def conversation(self) -> Conversation:
        return self.visits[-1].conversation

    @property
    def turns(self) -> list[Turn]:
        return [turn for visit in self.visits for turn in visit.turns]

    def start(self) -> list[Message]:
        self.welcome = self.history.first_launch()
        opening = self._next()
        return self.history.save() + opening

    def prepare(self) -> None:
        """Work that can be done while the student reads, but need not hold up the first prompt."""
        if self.heard:
            load_scheduler()
            self.planner.prepare()

    def status(self) -> str:
        if self.explorer:
            return self.explorer.status()
        settled = [turn for turn in self.turns if turn.ending]
        score = f"score {sum(turn.right for turn in settled)}/{len(settled)}"
        return f"{self.template.id} · {self.conversation.status()} · {score}"

    def words(self) -> Sequence[str]:
        return (self.explorer or self.conversation).words()

    def hear(self, line: str) -> list[Message]:
        self.heard = True
        reply = self._explore_on(self.explorer, line) if self.explorer else self._hear(line)
        return reply + self.history.finish() if self.done else self.history.save() + reply

    def leave(self) -> list[Message]:
        return self._end() + self.history.finish()

    def _hear(self, line: str) -> list[Message]:
        conversation = self.conversation
        request = conversation.request(line)
        match request.name if request else "":
            case "quit":
                return self._end()
            case "next":
                return self._next()
            case "" | "skip" if conversation.done and (request or line.strip().lower() in _GO_ON):
                return self._next()
            case "" if conversation.done:
                return [*conversation.hear(line), self._what_next()]
            case "another":
                return self._another()
            case "explore":
                return self._explore()
            case "lesson":
                return self._lesson() or [Say("This topic has no lesson.")]
            case "progress":
                return report(self.bank, self.history.tallies, self.history.today)
        was_open, reply = not conversation.done, self.visits[-1].hear(line)
        if was_open and conversation.done:
            reply += [self._what_next()] if self.pause and not self.single else self._next()
        return reply

    def _end(self) -> list[Message]:
        self.done = True
        if self.single and self.visits and self.visits[-1].state.begun:
            self.visits[-1].scope = LEFT
            self.visits[-1].bookmark()
        messages = summarise(self.turns)
        if not self.single and any(turn.ending for turn in self.turns):
            cards = cards_in(self.bank, self.history.tallies(Card))
            messages.append(Say(outlook(self.bank, cards, self.history.today), "aside"))
        return messages

    def _next(self) -> list[Message]:
        if self.visits:
            self.visits[-1].close()
        pick = self.planner.next()
        return self._open(pick) if pick else self._end()

    def _open(self, pick: Pick) -> list[Message]:
        template, planner = pick.template, self.planner
        conversation = Conversation(pick.question, self.glossary, COMMANDS)
        visit = Visit(pick, conversation, planner.recorder, planner.scope)
        self.visits.append(visit)
        if not self.single:
            visit.bookmark()
        lesson = self._lesson() if pick.lesson and template.topic not in self.taught else []
        self.taught.add(template.topic)
        heading = Say(f"{self.bank.topics[template.topic].title}: {template.id}", "heading")
        if self.welcome:  # after the lesson, which would push it off a small screen
            lesson, self.welcome = [*lesson, Say(WELCOME, "aside")], False
        note = [Say(pick.note, "aside")] if pick.note else []
        return [*lesson, heading, *note, *visit.start()]

    def _lesson(self) -> list[Message]:
        topic = self.bank.topics[self.template.topic]
        return [Say(f"Lesson: {topic.title}", "heading"), Say(topic.lesson)] if topic.lesson else []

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
        self.visits[-1].close()
        return self._open(Pick(self.template, question))

    def _explore(self) -> list[Message]:
        talk = self.conversation
        untouched = len(talk.turns) == 1 and not talk.turn.answers and not talk.turn.hints
        recent = self.visits[-2 if untouched and not talk.done else -1 :]
        template, talk = recent[0].template, recent[0].conversation
        if not talk.done:
            return [Say("That would show the answers. Finish or skip this question first.")]
        if not talk.question.scope.has_model:
            return [Say("That question has no model to explore.")]
        self.explorer = Explorer(template, talk.question, self.random)
        return self.explorer.start()

    def _explore_on(self, explorer: Talk, line: str) -> list[Message]:
        if c.recognise(line, [c.QUIT]):
            return self._end()
        reply = explorer.hear(line)
        if explorer.done:
            self.explorer = None
            reply += [self._what_next()] if self.conversation.done else self.conversation.start()
        return reply


_GO_ON = ("", "y", "yes", "ok", "okay", "go", "go on", "continue")


def summarise(turns: Sequence[Turn]) -> list[Message]:
    settled = [turn for turn in turns if turn.ending]
    if not settled:
        return [Say("Summary: no parts finished this time. See you soon.", "heading")]
    right, unaided = sum(turn.right for turn in settled), sum(turn.unaided for turn in settled)
    score = f"Summary: {right} of {plural(len(settled), 'part')} right"
    score += f", {unaided} unaided." if right else "."
    messages: list[Message] = [Say(score, "heading")]
    for id, _ in Counter(id for turn in turns for id in turn.mistakes if advice(id)).most_common(3):
        messages.append(Say(f"Watch for {summary(id)}. {advice(id)}"))
    return messages
