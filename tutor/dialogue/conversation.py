"""The conversation about one question."""

import re
from collections.abc import Callable, Mapping, Sequence

from tutor.bank.question import Question
from tutor.dialogue import phrasings
from tutor.dialogue.chat import Chat, Saved
from tutor.dialogue.commands import Action, Command, Taking, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    calculate,
    help_command,
    picture_commands,
    repeat_command,
)
from tutor.dialogue.glossary import define, terms
from tutor.dialogue.saving import key_digest
from tutor.dialogue.turn import Turn
from tutor.errors import Unanswerable
from tutor.messages import CommandList, Message, Say
from tutor.notation.typed import Unreadable, folded
from tutor.teaching.explaining.withholding import gives_away
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.own import NO_OWN, carried
from tutor.teaching.pictures.catalogue import PICTURES, draw_picture
from tutor.teaching.pictures.subject import subject_for

Glossary = Callable[[], Mapping[str, str]]
_TAKING_THE_OFFER = "yes, y, ok, okay, sure, yes please, please"
_DEFINE = "whats, what are, what does, what do you mean by, define, explain, meaning of"


class Conversation(Chat):
    """`extra` commands come from the session that the question is part of."""

    def __init__(
        self, question: Question, glossary: Glossary = dict, extra: Sequence[Command] = ()
    ) -> None:
        self.question, self.glossary, self.extra = question, glossary, extra
        self.turns = [Turn(question, 0, NO_OWN)]

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def begun(self) -> bool:
        return any(turn.answers or turn.hints or turn.ending for turn in self.turns)

    def start(self) -> list[Message]:
        story, steps = self.question.story, self.turn.open_steps
        asking = steps.prompt() if steps else []
        return [*([Say(story)] if story else []), *self.turn.ask(), *asking]

    def status(self) -> str:
        turn = self.turn
        state = "done" if self.done else f"attempts {turn.allowed - turn.wrong}/{turn.allowed}"
        return f"part {turn.index + 1}/{len(self.question.parts)} · {state}"

    def choices(self) -> Sequence[str]:
        return () if self.done else self.turn.part.prompt.choices

    def commands(self) -> list[Command]:
        turn, while_open = self.turn, self._while_open
        steps = f"{phrasings.STEPS}, {_TAKING_THE_OFFER}" if turn.offered_steps else phrasings.STEPS
        opening = "You can type:" if self.done else f"Type {turn.part.prompt.wanted}. Or:"
        return [
            Command("hint", while_open(self._hint), "the next step of the working", phrasings.HINT),
            Command(
                "steps",
                while_open(turn.start_steps),
                "go through it together, one step at a time",
                steps,
            ),
            Command("why", self._why, "why the last step works", phrasings.WHY),
            CALC,
            Command(
                "what is",
                Taking("TERM", self._define),
                "a term explained, with this question's example",
                _DEFINE,
            ),
            Command("glossary", lambda: terms(self.glossary()), "", phrasings.GLOSSARY),
            Command(
                "solution",
                turn.show_solution,
                "the worked solution, and on to the next part",
                phrasings.SOLUTION,
            ),
            Command("skip", while_open(self._skip), "leave this part", phrasings.SKIP),
            repeat_command(self.start),
            Command("picture", self._list_pictures, "", phrasings.ANY_PICTURE),
            Command(
                "back", while_open(self._back), "", "stop, cancel, never mind, nevermind, done"
            ),
            help_command(self, opening),
            *self.extra,
            *picture_commands(self._picture),
        ]

    def perform(self, action: Action) -> list[Message]:
        self.turn.offered_steps = False
        reply = action()
        if self._move_on():
            reply += self.turn.ask()
        return reply

    def answer(self, line: str) -> list[Message]:
        turn, has_digits = self.turn, re.search(r"\d", line)
        if self.done:
            return [Say(misspelt(line, self.commands()) or "This question is finished.")]
        if not line.strip():
            return [Say(f"Type {turn.part.prompt.wanted}, or `hint`.", "aside")]
        # In the middle of the steps, the student may see the answer itself.
        steps = turn.open_steps
        if steps and (
            steps.judge(line).accepted or not mark(self.question, turn.part, line).accepted
        ):
            typo = not has_digits and misspelt(line, self.commands())
            return [Say(typo)] if typo else turn.step(steps, line)
        try:
            return turn.answer(line)
        except Unreadable as error:
            if has_digits:
                return [Say(misspelt(line, self.commands()) or str(error))]
            return self._chatter(line, str(error))

    def saved(self) -> Saved:
        return {"parts": [{"key": key_digest(turn.part), **turn.saved()} for turn in self.turns]}

    def restore(self, saved: Saved) -> None:
        """If the question has been edited, it goes on from the first part with a new key."""
        for part in saved["parts"]:
            if part["key"] != key_digest(self.turn.part):
                break
            self.turn.restore(part)
            if not self._move_on():
                break

    def _move_on(self) -> bool:
        """To the next part, if this one has ended and there is another."""
        turn = self.turn
        if turn.ending and turn.index + 1 < len(self.question.parts):
            corrected = turn.corrected or (turn.ending == "shown" and bool(turn.carried))
            own = carried(turn.own, turn.carried)
            self.turns.append(Turn(self.question, turn.index + 1, own, corrected))
            seen = (quantity for before in self.turns[:-1] for quantity in before.shown)
            self.turn.given_away = gives_away(seen, self.turn.part)
        self.done = self.turn.ending is not None
        return self.turn is not turn

    def _chatter(self, line: str, refusal: str) -> list[Message]:
        """For a line that is neither an answer nor a command; nothing here gives the part up."""
        if re.search(r"\bwhy\b|explain", folded(line)):
            return self._why()
        if re.search(r"lost|stuck|confus|no idea|n'?t (?:know|get|underst)|hint", folded(line)):
            return self._hint()
        return [Say(misspelt(line, self.commands()) or f"{refusal} For a nudge, type `hint`.")]

    def _while_open(self, handler: Action) -> Action:
        finished = "This question is finished. `solution` shows the last part's working."
        return (lambda: [Say(finished)]) if self.done else handler

    def _hint(self) -> list[Message]:
        turn = self.turn
        return turn.step(turn.open_steps, None) if turn.open_steps else turn.hint()

    def _skip(self) -> list[Message]:
        return self._hint() if self.turn.open_steps else self.turn.skip()

    def _back(self) -> list[Message]:
        if not (steps := self.turn.open_steps):
            return [Say("`repeat` shows the question, `skip` moves on, and `quit` leaves.")]
        steps.active = False
        return self.turn.ask()

    def _define(self, term: str) -> list[Message]:
        if re.match(r"[\d(.]", term):
            return calculate(term.rstrip("?"))
        if not term:
            return terms(self.glossary())
        subject = subject_for(self.question, self.turn.part)
        return define(term, self.glossary(), self.turn.writer(), subject)

    def _why(self) -> list[Message]:
        turn = self.turn
        untouched = not turn.answers and not turn.hints
        if reason := turn.reason or (untouched and len(self.turns) > 1 and self.turns[-2].reason):
            return [Say(reason)]
        if self.done:
            return [Say("`solution` shows the working for the last part.")]
        if not untouched:
            no_more = "I can't say more without giving it away. `solution` explains."
            return [Say(turn.method() or no_more)]
        return [Say("There is no step to explain yet. `hint` takes one.")]

    def _list_pictures(self) -> list[Message]:
        if not subject_for(self.question, self.turn.part):
            return self._picture(next(iter(PICTURES)))  # which says that there is none
        entries = tuple((name, "", kind.about) for name, kind in PICTURES.items())
        return [Say("Type the name of a picture:"), CommandList(entries)]

    def _picture(self, name: str) -> list[Message]:
        turn = self.turn
        try:
            picture = draw_picture(name, turn.writer(), subject_for(self.question, turn.part))
        except Unanswerable as error:
            return [Say(str(error))]
        if not self.done:
            turn.hints += 1
            turn.saw_working = True
        return [picture]
