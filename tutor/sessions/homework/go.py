"""One go at a homework question: practice's conversation, with a mark for each part."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.bank.question import ChoicePart
from tutor.dialogue.commands import Action, Command
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.glossary import Glossary
from tutor.dialogue.saving import key_digest
from tutor.dialogue.turn import Turn
from tutor.messages import Message, Say
from tutor.sessions.homework.dealing import SetQuestion
from tutor.sessions.homework.standing import FINEST_SHARE, short_digest
from tutor.sessions.practice.examples import first_safe_example
from tutor.sessions.recap import recap, where_we_were
from tutor.talk_data import talk_data
from tutor.teaching.marking.own import NO_OWN

# A part that is still open has a digit for its mark: the attempts that it has used.
EARNED, FOLLOWED, LOST, UNTOUCHED = "r", "f", "x", "0"
_NO_POINTS = "No points for this part in this go."
_FOR_GOOD = Say(
    "There are no other numbers, so skipping gives up this part's points for good. "
    "`next` would keep it open. Skip it?",
    "close",
)


def points_text(x: Fraction) -> str:
    return f"{float(round(x, 2)):.2f}".rstrip("0").removesuffix(".")


def in_points(x: Fraction) -> str:
    return f"{points_text(x)} {'point' if x == 1 else 'points'}"


class Go(Conversation):
    """It carries on from the question's standing, and keeps that up to date.

    `extra` has `next`.
    """

    def __init__(
        self,
        set_question: SetQuestion,
        follow_through: Fraction,
        glossary: Glossary,
        extra: Sequence[Command],
    ) -> None:
        example = Command("example", self._example, "a question like this one, worked out")
        super().__init__(set_question.question, glossary, [example, *extra])
        self.set_question, self.standing = set_question, set_question.standing
        self._credit = {EARNED: Fraction(1), FOLLOWED: follow_through}
        self._tags = [short_digest(key_digest(part), 2) for part in self.question.parts]
        self.marks = [UNTOUCHED for _ in self._tags]
        self._is_warned = False  # of what a skip costs, by the last reply
        self._resume()

    @property
    def is_untouched(self) -> bool:
        return set(self.marks) == {UNTOUCHED}

    @property
    def earned(self) -> Fraction:
        return sum(map(self._earned_by, range(len(self.marks))), Fraction(0))

    def opening(self) -> list[Message]:
        """The story, what is settled, and the part that is open."""
        if not self.done:
            return where_we_were(self)
        story = self.question.story
        return [*([Say(story)] if story else []), *recap(self.question.parts)]

    def perform(self, action: Action) -> list[Message]:
        turn, attempts, numbers = self.turn, self.turn.wrong, self.standing.numbers
        was_open, reply = not turn.ending, super().perform(action)
        self._is_warned = _FOR_GOOD in reply
        if was_open and self.marks[turn.index].isdigit():
            self.marks[turn.index] = _mark(turn)
        if was_open and turn.ending:
            at = len(reply) - (0 if self.turn is turn else len(self.turn.ask()))
            earned = self._earned_by(turn.index)
            news = Say(f"That earns {in_points(earned)}." if earned else _NO_POINTS, "aside")
            reply = [*reply[:at], *([news] if self.set_question.worth else []), *reply[at:]]
        elif turn.wrong > attempts and turn.sheet and turn.sheet.can_carry_on:
            reply.append(Say("For the points, mend it: every cell must be right.", "close"))
        # With other numbers, the standing is that of the next go by now.
        if (self.begun or self.standing.marks) and self.standing.numbers == numbers:
            self._record()
        return reply

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        if told := talk_data("homework").get(intent):
            self.turn.offered_steps = intent == "discouraged" and not self.done
            return [Say(told)]
        return super().reply_to(intent, line)

    def _skip(self) -> list[Message]:
        """Later parts may quote a skipped one, so it is given up. The last can stay open."""
        turn = self.turn
        if turn.open_steps:
            return super()._skip()
        if turn.index + 1 == len(self.marks):
            onward = next(command.handler for command in self.extra if command.name == "next")
            assert callable(onward)
            return [Say("That part stays open, so you can come back to it.", "aside"), *onward()]
        if not self._is_warned and not self.set_question.has_new_numbers:
            self.pending = "skip"
            return [_FOR_GOOD]
        return super()._skip()

    def _example(self) -> list[Message]:
        """Never from another question, which may be one that is still to be answered."""
        index, is_choice = self.turn.index, isinstance(self.turn.part, ChoicePart)
        others = (q for q in self.set_question.examples if q.drawn != self.question.drawn)
        siblings = () if is_choice else ((other, index) for other in others)
        open_from = index + 1 if self.done else index
        if not (worked := first_safe_example(siblings, self.question.id, self.question, open_from)):
            return [Say("I have no example that would not give an answer away. Try a `hint`.")]
        self.example = worked.question, worked.number
        back = [] if self.done else [Say("Now back to your question", "heading"), *self.opening()]
        return [*worked.messages, *back]

    def _earned_by(self, index: int) -> Fraction:
        return self.set_question.points[index] * self._credit.get(self.marks[index], Fraction(0))

    def _resume(self) -> None:
        """A part whose key has been edited is asked anew. The others keep their marks."""
        try:
            self.restore(self.standing.details or {"parts": []})
        except (LookupError, TypeError, ValueError):  # another release may have saved them
            self.turns = [Turn(self.question, 0, NO_OWN)]
        for i, (tag, kept) in enumerate(zip(self._tags, self.standing.marks, strict=False)):
            if kept.startswith(tag):
                self.marks[i] = kept.removeprefix(tag)
        self._move_on()

    def _move_on(self) -> bool:
        """Past every part that has its mark, and with the attempts that the next has used."""
        has_moved = False
        while True:
            turn, mark = self.turn, self.marks[self.turn.index]
            if not turn.ending and mark.isdigit():
                turn.wrong = max(turn.wrong, min(int(mark), turn.allowed - 1))
            elif not turn.ending:
                turn.ending = "shown" if mark == LOST else "correct"
            if not super()._move_on():
                return has_moved
            has_moved = True

    def _record(self) -> None:
        standing, worth = self.standing, self.set_question.worth
        standing.marks = [tag + mark for tag, mark in zip(self._tags, self.marks, strict=True)]
        standing.details = None if self.done else self.saved()
        share = self.earned / worth if worth else Fraction(self.done)
        standing.best = max(standing.best, share.limit_denominator(FINEST_SHARE))


def _mark(turn: Turn) -> str:
    if not turn.ending:
        return str(turn.wrong)
    # A table that was carried on from a slip ends well, but still has the slip in it.
    whole = turn.sheet.result() if turn.sheet else None
    if not turn.right or (whole and not whole.accepted):
        return LOST
    return EARNED if turn.ending == "correct" else FOLLOWED
