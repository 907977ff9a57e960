"""A drill: short items, each marked at once, then a score and a chance to redo the misses."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from tutor.bank.question import NumberPart
from tutor.dialogue.asking import can_be_read, how_it_was_read
from tutor.dialogue.chat import Chat, ChatMode, Saved
from tutor.dialogue.commands import Action, Command, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    GIVING_UP,
    SKIPPING,
    calculate_in,
    help_command,
    quit_command,
    repeat_command,
)
from tutor.dialogue.own_work import OwnWork
from tutor.dialogue.saving import restored_question, saved_question
from tutor.dialogue.turn import MarkedLine
from tutor.english import plural, sentence
from tutor.messages import Ask, Message, Say
from tutor.progress.records import AGAIN, GOOD, Card, PartEnding, place_of
from tutor.progress.schedule import load_scheduler
from tutor.sessions.drill.items import Dealer, DrillItem
from tutor.sessions.recording import Effort, Recorder, new_mistake
from tutor.teaching.explaining.solutions import answer_text, solution
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.foreseen import foresee
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.remarks import last_word, remark
from tutor.teaching.mistakes.catalogue import advice, summary

_NO_HINTS = "A drill has no hints. Have a go, or `skip` to see the answer."


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    if not minutes:
        return f"{rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def _is_working(item: DrillItem, line: str) -> bool:
    is_no_choice = item.part.prompt.choices and not can_be_read(line, item.part.prompt)
    may_be = isinstance(item.part, NumberPart) or bool(is_no_choice)
    return may_be and OwnWork(item.question, item.part).names_another(line)


class Drill(Chat):
    """`patient` asks again after a line that is unreadable or close; a pipe cannot answer that."""

    mode: ChatMode = "drill"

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
        self.item: DrillItem | None = None  # None while the redo is on offer
        self.before: DrillItem | None = None
        self._upcoming: DrillItem | None = None
        self.tries: list[MarkedLine] = []  # at this item: a close answer gets a second go
        self.redo: list[tuple[str, int]] = []  # the items of a redo: a question's id, and a part
        self._begin(count)

    def start(self) -> list[Message]:
        size = plural(self.count, "short question") if self.count else "as many as you can"
        limit = f" in {duration(self.seconds)}" if self.seconds else ""
        opening = f"{self.note} Drill: {size}{limit}, one try each. `help` lists the commands."
        return [*self.history.save(), Say(opening.strip(), "aside"), *self._next()]

    def status(self) -> str:
        timed = self.seconds and self.item
        left = f" · {duration((self.seconds or 0) - self._elapsed())} left" if timed else ""
        return f"drill · score {self.right}/{self.right + len(self.missed)}{left}"

    def choices(self) -> Sequence[str]:
        return self.item.part.prompt.choices if self.item else ()

    def commands(self) -> list[Command]:
        if not (item := self.item):
            return [
                Command("yes", self._redo, "", "y, ok, okay, sure, yeah, yep, redo, again"),
                Command("no", self._leave, "", "n, nope, no thanks"),
                Command("why", lambda: [*self._working(), self._offer()]),
                quit_command(self._leave),
            ]
        return [
            Command(
                "skip",
                lambda: self._settle(item, Mark("wrong"), "shown"),
                "show the answer and go on",
                f"{SKIPPING}, solution, {GIVING_UP}",
            ),
            Command(
                "why",
                lambda: [*self._working(), Say("Back to this one.", "heading"), *item.shown()],
                "the working for the item before",
            ),
            Command("hint", lambda: [Say(_NO_HINTS)], "", "steps, setup", refused=True),
            CALC,
            repeat_command(item.shown),
            help_command(self, f"Type {item.part.prompt.wanted}. Or:"),
            quit_command(self._leave),
        ]

    def prepare(self) -> None:
        load_scheduler()
        if self.item:
            foresee(self.item.question, self.item.part)
            self._upcoming = self._upcoming or self._deal()

    def perform(self, action: Action) -> list[Message]:
        reply = action()
        return reply + (self.history.finish() if self.done else self.history.save())

    def can_read(self, line: str) -> bool:
        if not self.item:
            return not self.patient or not line.strip()
        is_read = not line.strip() or can_be_read(line, self.item.part.prompt)
        return is_read or _is_working(self.item, line)

    def takes_every_line(self) -> bool:
        return not self.patient

    def onward(self) -> str:
        return f"Type {self.item.part.prompt.wanted}." if self.item else self._offer().text

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        if intent == "calc":
            return calculate_in(line)
        if not self.item and intent in ("hint", "skip", "solution", "repeat", "help"):
            return [self._offer()]
        if intent == "length" and self.item:
            number = f"This is question {self.right + len(self.missed) + 1}"
            return [
                Say(
                    f"{number} of {self.count}."
                    if self.count
                    else f"{number}, and there are as many as fit in the time."
                )
            ]
        if intent == "time" and self.seconds and self.item:
            return [Say(f"You have {duration(self.seconds - self._elapsed())} left.")]
        if intent == "progress":
            return [Say(f"So far: {self.right} of {self.right + len(self.missed)} right.")]
        return None

    def answer(self, line: str) -> list[Message]:
        if not (item := self.item):
            return [self._offer()] if self.patient else self._leave()
        if _is_working(item, line):
            return [Say(f"A drill checks no working, only answers. {self.onward()}")]
        result, earlier = mark(item.question, item.part, line), self._marks()
        if result.verdict == "unreadable" and self.patient:
            return [
                Say(
                    misspelt(line, self.commands()) or remark(item.question, item.part, result).text
                )
            ]
        if line.strip():
            self.recorder.answer(*item, line, result, result.accepted and not earlier, earlier)
        if mistake := new_mistake(result, earlier):
            self.mistakes[mistake] += 1
        self.tries.append(MarkedLine(line, result))
        if result.verdict == "close" and self.patient and not earlier:
            return [Say(remark(item.question, item.part, result).text, "close")]
        self._rate(item, result)
        missed: PartEnding = "out-of-attempts" if line.strip() else "skipped"
        return self._settle(item, result, "correct" if result.accepted else missed)

    def leave(self) -> list[Message]:
        return self._leave() + self.history.finish()

    def saved(self) -> Saved:
        items = self.item, self.before, self._upcoming
        return {
            "dealer": self.dealer.saved(),
            "items": [item and [saved_question(item.question), item.number] for item in items],
            "tries": [given.typed for given in self.tries] if self.item else [],
            "count": self.count,
            "dealt": self._dealt,
            "seconds": self.seconds,
            "began": self.began.isoformat(),
            "right": self.right,
            "missed": [list(place) for place in self.missed],
            "redo": [list(place) for place in self.redo],
            "mistakes": [list(pair) for pair in self.mistakes.items()],
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        """Raises `TutorError` if the bank no longer has these questions."""
        templates = self.recorder.bank.templates
        self.dealer.restore(saved["dealer"], templates)
        self.item, self.before, self._upcoming = (
            DrillItem(*restored_question(templates, item[0]), item[1]) if item else None
            for item in saved["items"]
        )
        if item := self.item:
            self.tries = [MarkedLine(t, mark(item.question, item.part, t)) for t in saved["tries"]]
        self.count, self._dealt, self.seconds = saved["count"], saved["dealt"], saved["seconds"]
        self.began, self.right = datetime.fromisoformat(saved["began"]), saved["right"]
        self.pending = saved["pending"]
        self.missed = [(id, number) for id, number in saved["missed"]]
        self.redo = [(id, number) for id, number in saved["redo"]]
        self.mistakes, self.done = Counter(dict(saved["mistakes"])), saved["done"]

    def _begin(self, count: int | None) -> None:
        self.count, self._dealt, self.began = count, 0, self.history.clock()
        self._upcoming = None
        self.right, self.missed, self.mistakes = 0, list[tuple[str, int]](), Counter[str]()

    def _deal(self) -> DrillItem | None:
        if self._dealt == self.count:
            return None
        self._dealt += 1
        if not self.redo:
            return self.dealer.next()
        id, number = self.redo[self._dealt - 1]
        return self.dealer.deal(self.recorder.bank.template(id), number)

    def _marks(self) -> list[Mark]:
        return [given.mark for given in self.tries]

    def _elapsed(self) -> float:
        return (self.history.clock() - self.began).total_seconds()

    def _rate(self, item: DrillItem, result: Mark) -> None:
        """One right part says too little about a question; a miss brings a known one back."""
        place = place_of(item.template)
        if result.accepted and len(item.question.parts) == 1 and not self.redo:
            self.recorder.review(item.template, item.question, GOOD)
        elif result.verdict == "wrong" and self.history.cards().get(place, Card(*place)).tried:
            self.recorder.review(item.template, item.question, AGAIN)

    def _settle(self, item: DrillItem, result: Mark, ending: PartEnding) -> list[Message]:
        self.before = item
        marks = self._marks()
        wrong = sum(given.verdict == "wrong" for given in marks)
        self.recorder.outcome(*item, Effort("drill", ending, marks, wrong))
        reply = how_it_was_read(result.echo)
        verdict = "Skipped." if ending == "shown" else last_word(item.question, item.part, result)
        if result.accepted:
            reply.append(Say(verdict, "good"))
        else:
            answer = f"The answer is {answer_text(item.part).rstrip('.')}. `why` shows the working."
            reply += [Say(verdict, "close" if result.verdict == "close" else "bad"), Say(answer)]
        self._upcoming = self._upcoming or self._deal()  # late or not, as `prepare` may have
        if self.seconds and self._elapsed() > self.seconds:
            late = Say("Time was up before that one, so it is not in the score.", "aside")
            return [*reply, late, *self._end()]
        if result.accepted:
            self.right += 1
        else:
            self.missed.append((item.template.id, item.number))
        return reply + self._next()

    def _next(self) -> list[Message]:
        item, self._upcoming = self._upcoming or self._deal(), None
        if item is None:
            return self._end()
        self.item, self.tries = item, []
        total = f" of {self.count}" if self.count else ""
        heading = f"{'Redo' if self.redo else 'Question'} {self.right + len(self.missed) + 1}"
        return [Say(heading + total, "heading"), *item.shown()]

    def _end(self) -> list[Message]:
        self.item, self.done = None, not self.missed
        return [*self._score(), self._offer()] if self.missed else self._score()

    def _leave(self) -> list[Message]:
        self.done = True
        answered = self.right or self.missed
        return self._score() if self.item and (answered or not self.redo) else []

    def _score(self) -> list[Message]:
        asked = self.right + len(self.missed)
        title = "Redone" if self.redo else "Score"
        lines = [
            f"- {sentence(summary(id))} (×{n}). {advice(id)}"
            for id, n in self.mistakes.most_common()
        ]
        score: list[Message] = [
            Say(f"{title}: {self.right} of {asked} right.", "heading"),
            Say(f"Time taken: {duration(self._elapsed())}."),
        ]
        return [*score, Say("\n".join(["Mistakes that came up:", *lines]))] if lines else score

    def _offer(self) -> Ask:
        which = "the one" if len(self.missed) == 1 else f"the {len(self.missed)}"
        return Ask(f"Redo {which} you missed? Type `yes` or `no`.", "yes-no")

    def _redo(self) -> list[Message]:
        self.redo, self.seconds = self.missed, None
        self._begin(len(self.redo))
        return self._next()

    def _working(self) -> list[Message]:
        if self.before is None:
            return [Say("There is nothing to explain yet.")]
        return solution(self.before.question, self.before.part, with_later_open=True)
