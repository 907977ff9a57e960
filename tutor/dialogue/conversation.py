"""The conversation about one question."""

import re
from collections.abc import Collection, Sequence
from importlib import import_module

from tutor.bank.prompt import choice_value
from tutor.bank.question import Question
from tutor.dialogue.asking import can_be_read
from tutor.dialogue.chat import A_LINE_OF_WORKING, COSTLY, Chat, Saved
from tutor.dialogue.commands import Action, Command, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    GIVING_UP,
    SKIPPING,
    help_command,
    repeat_command,
)
from tutor.dialogue.glossary import Definitions, Glossary, terms
from tutor.dialogue.part_questions import is_only_a_turn_of_phrase
from tutor.dialogue.picture_commands import list_pictures, picture_commands
from tutor.dialogue.row_lines import row_reply
from tutor.dialogue.saving import key_digest
from tutor.dialogue.turn import Turn
from tutor.errors import Unanswerable
from tutor.messages import Message, Say
from tutor.notation.typed import Unreadable
from tutor.teaching.explaining.solutions import last_reason
from tutor.teaching.explaining.withholding import gives_away
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.foreseen import foresee
from tutor.teaching.marking.own import NO_OWN, carried
from tutor.teaching.pictures.catalogue import draw_picture
from tutor.teaching.pictures.subject import subject_for

__all__ = ["Conversation", "Glossary"]
_REMINDING = 4  # of so many replies, one says in full what to type
_TAKING_THE_OFFER = "yes, y, ok, okay, sure, yes please, please"


class Conversation(Chat):
    """`extra` commands come from the session that the question is part of."""

    def __init__(
        self, question: Question, glossary: Glossary = dict, extra: Sequence[Command] = ()
    ) -> None:
        self.question, self.glossary, self.extra = question, glossary, extra
        self.turns = [Turn(question, 0, NO_OWN)]
        self.example: tuple[Question, int] | None = None  # the last one worked, and its part
        self.said: dict[str, int] = {}  # how often each stock reply has been given

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def begun(self) -> bool:
        return any(turn.answers or turn.hints or turn.ending for turn in self.turns)

    def start(self) -> list[Message]:
        self.pending = ""  # from another day, if the question was left open
        story, steps = self.question.story, self.turn.open_steps
        asking = steps.prompt() if steps else []
        return [*([Say(story)] if story else []), *self.turn.ask(), *asking]

    def prepare(self) -> None:
        if not self.done:
            foresee(self.question, self.turn.part)
            self.can_read(A_LINE_OF_WORKING)

    def status(self) -> str:
        turn = self.turn
        state = "done" if self.done else f"attempts {turn.allowed - turn.wrong}/{turn.allowed}"
        return f"part {turn.index + 1}/{len(self.question.parts)} · {state}"

    def choices(self) -> Sequence[str]:
        return () if self.done else self.turn.part.prompt.choices

    def commands(self) -> list[Command]:
        turn, while_open = self.turn, self._while_open
        steps = _TAKING_THE_OFFER if turn.offered_steps else ""
        opening = "You can type:" if self.done else f"Type {turn.part.prompt.wanted}. Or:"
        return [
            Command("hint", while_open(self.hint), "the next step of the working", "im stuck"),
            Command(
                "steps",
                while_open(turn.start_steps),
                "go through it together, one step at a time",
                steps,
            ),
            Command(
                "setup",
                while_open(turn.start_setup),
                "take the numbers from the story, and have them checked",
            ),
            Command("why", self.why, "why the last step works"),
            CALC,
            self.definitions().command,
            Command("glossary", lambda: terms(self.glossary()), "", "terms"),
            Command(
                "solution",
                turn.show_solution,
                "the worked solution, and on to the next part",
                GIVING_UP,
            ),
            Command("skip", while_open(self._skip), "leave this part", SKIPPING),
            repeat_command(self.start),
            Command(
                "picture", self._list_pictures, "the pictures that fit, such as `tree` or `curves`"
            ),
            Command(
                "back", while_open(self._back), "", "stop, cancel, never mind, nevermind, done"
            ),
            help_command(self, opening),
            *self.extra,
            # One line of `help` stands for them all, so that it fits a small screen.
            *(command._replace(help="") for command in picture_commands(self._picture)),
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
        if cell := row_reply(self.question, turn.part, line):
            turn.hints += cell.tone == "bad"  # a slip that is pointed out for nothing is help
            return [cell]
        # In the middle of the steps, the student may see the answer itself.
        steps = turn.open_steps
        if steps and not steps.wants_a_number and not steps.judge(line).accepted:
            steps = None if turn.own_work.states_something(line) else steps
        if steps and (
            steps.judge(line).accepted or not mark(self.question, turn.part, line).accepted
        ):
            typo = not has_digits and misspelt(line, self.commands())
            return [Say(typo)] if typo else turn.step(steps, line)
        try:
            found = turn.own_work.read(line, turn.sheet)
            is_unplaced = found and all(each.is_unplaced for each in found)
            told = self.reply_to("claim", line) if is_unplaced else None
            return told or turn.answer(line)
        except Unreadable as error:
            return [Say(misspelt(line, self.commands()) or str(error))]

    def can_read(self, line: str) -> bool:
        turn = self.turn
        if not self.done and row_reply(self.question, turn.part, line):
            return True
        if is_only_a_turn_of_phrase(line) and not (turn.open_steps or turn.part.prompt.choices):
            return can_be_read(line, turn.part.prompt) and not self.done
        return not line.strip() or (turn.is_working(line) and not self._only_seems_working(line))

    def _only_seems_working(self, line: str) -> bool:
        """Words that name no one quantity are better heard as talk."""
        if "=" in line or self.turn.open_steps:
            return False
        found = self.turn.own_work.read(line, self.turn.sheet)
        if found and all(each.standing == "unchecked" for each in found):
            return all(each.is_unplaced for each in found) or bool(self.reply_to("forms", line))
        return False

    def costly(self) -> Collection[str]:
        return {"quit"} if self.done else COSTLY

    def onward(self) -> str:
        if self.done:
            return "`next` goes on when you are ready."
        if self.times_said("onward") % _REMINDING:
            return "Answer when you are ready."
        wanted = "this step's value" if self.turn.open_steps else self.turn.part.prompt.wanted
        return f"When you are ready, type {wanted}."

    def times_said(self, intent: str) -> int:
        self.said[intent] = self.said.get(intent, 0) + 1
        return self.said[intent] - 1

    def story(self) -> str:
        return f"{self.question.story} {self.turn.part.prompt.ask}"

    def is_named_in(self, words: str) -> bool:
        return self.turn.own_work.is_named_in(words)

    def is_on_the_way(self, value: str) -> bool:
        turn = self.turn
        if turn.open_steps or turn.part.prompt.kind == "table":  # which ask for just such values
            return False
        is_printed = choice_value(value) in self.question.printed_numbers(turn.part)
        return is_printed or turn.own_work.is_a_step(value)

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        from tutor.dialogue.own_replies import own_reply  # not at launch, as in `own_work`

        return own_reply(self, intent, line)

    def load_replies(self) -> None:
        import_module("tutor.dialogue.own_replies")

    def saved(self) -> Saved:
        parts = [{"key": key_digest(turn.part), **turn.saved()} for turn in self.turns]
        rare = {"pending": self.pending, "order": self.question.order, "said": dict(self.said)}
        return {"parts": parts, **{name: value for name, value in rare.items() if value}}

    def restore(self, saved: Saved) -> None:
        """If the question has been edited, it goes on from the first part with a new key."""
        self.pending = str(saved.get("pending", ""))
        self.said.update({str(name): int(n) for name, n in dict(saved.get("said", {})).items()})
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

    def _while_open(self, handler: Action) -> Action:
        finished = "This question is finished. `solution` shows the last part's working."
        return (lambda: [Say(finished)]) if self.done else handler

    def hint(self) -> list[Message]:
        turn = self.turn
        return turn.step(turn.open_steps, None) if turn.open_steps else turn.hint()

    def _skip(self) -> list[Message]:
        return self.hint() if self.turn.open_steps else self.turn.skip()

    def _back(self) -> list[Message]:
        if not (steps := self.turn.open_steps):
            return [Say("`repeat` shows the question, `skip` moves on, and `quit` leaves.")]
        steps.active = False
        return self.turn.ask()

    def definitions(self) -> Definitions:
        turn = self.turn
        return Definitions(
            self.glossary, lambda: (turn.writer(), subject_for(self.question, turn.part))
        )

    def why(self) -> list[Message]:
        turn = self.turn
        if turn.own_work.slip and not self.done and not turn.reason:
            return [Say(turn.own_work.slip)]
        untouched = not turn.answers and not turn.hints
        if reason := turn.reason or (untouched and len(self.turns) > 1 and self.turns[-2].reason):
            return [Say(reason)]
        if self.done:
            return [Say("`solution` shows the working for the last part.")]
        if not untouched:
            # The last step's reason, where that does not settle the answer.
            is_derived = turn.part.keys and turn.part.keys[-1].quantity is not None
            no_more = "I can't say more without giving it away. `solution` explains."
            return [Say((is_derived and last_reason(turn.part)) or no_more)]
        return [Say("There is no step to explain yet. `hint` takes one.")]

    def _list_pictures(self) -> list[Message]:
        return list_pictures(self.turn.writer(), subject_for(self.question, self.turn.part))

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
