"""A drill: short items, each marked at once, then a score and a chance to redo the misses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from tutor.bank.prompt import choice_named
from tutor.dialogue import commands as c
from tutor.dialogue.asking import calculate
from tutor.dialogue.commands import Command, help_for, misspelt, recognise
from tutor.english import plural, sentence
from tutor.messages import Message, Say
from tutor.progress.records import AGAIN, GOOD, Card, PartEnding, place_of
from tutor.progress.schedule import load_scheduler
from tutor.sessions.drill_items import Dealer, Item
from tutor.sessions.recording import Effort, Recorder, new_mistake
from tutor.teaching.explaining.solutions import answer_text, solution
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.remarks import remark
from tutor.teaching.mistakes.catalogue import advice, summary

COMMANDS = (
    Command(
        "skip", "show the answer and go on", f"{c.SKIP.phrases}, solution, {c.SOLUTION.phrases}"
    ),
    c.WHY._replace(help="the working for the item before"),
    Command("hint", "", f"{c.HINT.phrases}, steps"),
    *(c.CALC, c.REPEAT, c.HELP, c.QUIT),
)
_YES = Command("yes", "", "y, ok, okay, sure, yeah, yep, redo, again")
_NO = Command("no", "", "n, nope, no thanks")


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    if not minutes:
        return f"{rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


class Drill:
    """`patient` asks again after a line that is unreadable or close; a pipe cannot answer that."""

    def __init__(
        self,
        dealer: Dealer,
        recorder: Recorder,
        count: int | None,
        seconds: float | None = None,
        *,
        patient: bool = False,
        note: str = "",
    ) -> None:
        self.dealer, self.recorder, self.history = dealer, recorder, recorder.history
        self.seconds, self.patient, self.note = seconds, patient, note
        self.item: Item | None = None  # None while the redo is on offer
        self.before: Item | None = None
        self._upcoming: Item | None = None
        self.marks: list[Mark] = []  # for this item: a close answer gets a second go
        self.done = self.redoing = False
        self._begin(islice(dealer.items(), count), count)

    def start(self) -> list[Message]:
        size = plural(self.count, "short question") if self.count else "as many as you can"
        limit = f" in {duration(self.seconds)}" if self.seconds else ""
        opening = f"{self.note} Drill: {size}{limit}, one try each. `help` lists the commands."
        return [*self.history.save(), Say(opening.strip(), "aside"), *self._next()]

    def status(self) -> str:
        timed = self.seconds and self.item
        left = f" · {duration((self.seconds or 0) - self._elapsed())} left" if timed else ""
        return f"drill · score {self.right}/{self.right + len(self.missed)}{left}"

    def words(self) -> Sequence[str]:
        choices = self.item.part.prompt.choices if self.item else ("yes", "no")
        return [*(command.name for command in COMMANDS if command.help), *choices]

    def prepare(self) -> None:
        """Work that can be done while the student reads."""
        load_scheduler()
        if self.item and not self._upcoming:
            self._upcoming = next(self._items, None)

    def hear(self, line: str) -> list[Message]:
        reply = self._hear(self.item, line) if self.item else self._hear_offer(line)
        return reply + (self.history.finish() if self.done else self.history.save())

    def leave(self) -> list[Message]:
        return self._leave() + self.history.finish()

    def _begin(self, items: Iterator[Item], count: int | None) -> None:
        self._items, self.count, self.began = items, count, self.history.clock()
        self._upcoming = None
        self.right, self.missed, self.mistakes = 0, list[Item](), Counter[str]()

    def _elapsed(self) -> float:
        return (self.history.clock() - self.began).total_seconds()

    def _hear(self, item: Item, line: str) -> list[Message]:
        prompt = item.part.prompt
        named = choice_named(line, prompt.choices) is not None
        request = None if named else recognise(line, COMMANDS)
        match request:
            case ("quit", _):
                return self._leave()
            case ("skip", _):
                return self._settle(item, Mark("wrong"), "shown")
            case ("why", _):
                return [*self._working(), Say("Back to this one.", "heading"), *item.shown()]
            case ("hint", _):
                return [Say("A drill has no hints. Have a go, or `skip` to see the answer.")]
            case ("calc", argument):
                return calculate(argument)
            case ("repeat", _):
                return item.shown()
            case ("help", _):
                return help_for(COMMANDS, f"Type {prompt.wanted}. Or:")
        result = mark(item.question, item.part, line)
        if result.verdict == "unreadable" and self.patient:
            return [Say(misspelt(line, COMMANDS) or result.refusal)]
        if line.strip():
            unaided = result.accepted and not self.marks
            self.recorder.answer(*item, line, result, unaided, self.marks)
        if mistake := new_mistake(result, self.marks):
            self.mistakes[mistake] += 1
        self.marks.append(result)
        if result.verdict == "close" and self.patient and len(self.marks) == 1:
            return [Say(remark(item.question, item.part, result).text, "close")]
        self._rate(item, result)
        missed: PartEnding = "out-of-attempts" if line.strip() else "skipped"
        return self._settle(item, result, "correct" if result.accepted else missed)

    def _rate(self, item: Item, result: Mark) -> None:
        """One right part says too little about a question; a miss brings a known one back."""
        place = place_of(item.template)
        if result.accepted and len(item.question.parts) == 1 and not self.redoing:
            self.recorder.review(item.template, item.question, GOOD)
        elif result.verdict == "wrong" and self.history.cards().get(place, Card(*place)).tried:
            self.recorder.review(item.template, item.question, AGAIN)

    def _settle(self, item: Item, result: Mark, ending: PartEnding) -> list[Message]:
        self.before = item
        wrong = sum(given.verdict == "wrong" for given in self.marks)
        self.recorder.outcome(*item, Effort("drill", ending, self.marks, wrong))
        reply: list[Message] = []
        if result.echo:
            reply.append(Say(f"I read that as {result.echo}.", "aside"))
        text = "Skipped." if ending == "shown" else remark(item.question, item.part, result).text
        if result.accepted:
            reply.append(Say(text, "good"))
        else:
            # These messages ask for another try, which there will not be.
            said = {"close": "Close, but not near enough.", "unreadable": "I can't read that."}
            verdict = text if result.mistakes else said.get(result.verdict, text)
            answer = f"The answer is {answer_text(item.part).rstrip('.')}. `why` shows the working."
            reply += [Say(verdict, "close" if result.verdict == "close" else "bad"), Say(answer)]
        if self.seconds and self._elapsed() > self.seconds:
            late = Say("Time was up before that one, so it is not in the score.", "aside")
            return [*reply, late, *self._end()]
        if result.accepted:
            self.right += 1
        else:
            self.missed.append(item)
        return reply + self._next()

    def _next(self) -> list[Message]:
        item, self._upcoming = self._upcoming or next(self._items, None), None
        if item is None:
            return self._end()
        self.item, self.marks = item, []
        total = f" of {self.count}" if self.count else ""
        heading = f"{'Redo' if self.redoing else 'Question'} {self.right + len(self.missed) + 1}"
        return [Say(heading + total, "heading"), *item.shown()]

    def _end(self) -> list[Message]:
        self.item, self.done = None, not self.missed
        return [*self._score(), self._offer()] if self.missed else self._score()

    def _leave(self) -> list[Message]:
        self.done = True
        answered = self.right or self.missed
        return self._score() if self.item and (answered or not self.redoing) else []

    def _score(self) -> list[Message]:
        asked = self.right + len(self.missed)
        title = "Redone" if self.redoing else "Score"
        lines = [
            f"- {sentence(summary(id))} (×{n}). {advice(id)}"
            for id, n in self.mistakes.most_common()
        ]
        score: list[Message] = [
            Say(f"{title}: {self.right} of {asked} right.", "heading"),
            Say(f"Time taken: {duration(self._elapsed())}."),
        ]
        return [*score, Say("\n".join(["Mistakes that came up:", *lines]))] if lines else score

    def _offer(self) -> Say:
        which = "the one" if len(self.missed) == 1 else f"the {len(self.missed)}"
        return Say(f"Redo {which} you missed? Type `yes` or `no`.", "ask")

    def _hear_offer(self, line: str) -> list[Message]:
        match recognise(line, [_YES, _NO, c.WHY, c.QUIT]):
            case ("yes", _):
                missed, self.seconds, self.redoing = self.missed, None, True
                self._begin((self.dealer.deal(i.template, i.number) for i in missed), len(missed))
                return self._next()
            case ("why", _):
                return [*self._working(), self._offer()]
            case None if self.patient:
                return [self._offer()]
        return self._leave()

    def _working(self) -> list[Message]:
        if self.before is None:
            return [Say("There is nothing to explain yet.")]
        return solution(self.before.question, self.before.part)
