"""The conversation about one question."""

import re
from collections.abc import Callable, Mapping, Sequence

from tutor.bank.prompt import choice_named
from tutor.bank.question import Question
from tutor.dialogue import commands as c
from tutor.dialogue.asking import calculate
from tutor.dialogue.commands import Command, Request, help_for, misspelt, recognise
from tutor.dialogue.glossary import define, terms
from tutor.dialogue.turn import ATTEMPTS, Turn
from tutor.errors import Unanswerable
from tutor.messages import Message, Say
from tutor.notation.typed import folded
from tutor.teaching.marking.answers import mark
from tutor.teaching.marking.follow_through import carried
from tutor.teaching.pictures.catalogue import PICTURES, draw_picture
from tutor.teaching.pictures.subject import subject_for

Glossary = Callable[[], Mapping[str, str]]
BACK = Command("back", "", "stop, cancel, never mind, nevermind, done")
COMMANDS = (
    *(c.HINT, c.STEPS, c.WHY, c.CALC, c.DEFINE, c.GLOSSARY, c.SOLUTION, c.SKIP, c.REPEAT),
    *(c.PICTURE, *c.DRAWINGS, BACK, c.HELP),
)
# For a line that is neither an answer nor a command; none of these gives the part up.
_LOOSELY = [
    (r"\bwhy\b|explain", "why"),
    (r"lost|stuck|confus|no idea|n'?t (?:know|get|underst)|hint", "hint"),
]
_YES = ("yes", "y", "ok", "okay", "sure", "yes please", "please")


class Conversation:
    """`extra` commands are the session's: they are listed and recognised here, and done there."""

    def __init__(
        self,
        question: Question,
        glossary: Glossary = dict,
        extra: Sequence[Command] = (),
        attempts: int = ATTEMPTS,
    ) -> None:
        self.question, self.glossary, self.attempts = question, glossary, attempts
        self.extra, self.commands = extra, (*extra, *COMMANDS)
        self.turns = [Turn(question, 0, {}, attempts)]

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def done(self) -> bool:
        return self.turn.ending is not None

    def start(self) -> list[Message]:
        story = self.question.story
        asking = self.turn.walkthrough.prompt() if self.turn.in_steps else []
        return [*([Say(story)] if story else []), *self.turn.ask(), *asking]

    def status(self) -> str:
        turn = self.turn
        left = turn.allowed - len(turn.wrong)
        state = "done" if self.done else f"attempts {left}/{turn.allowed}"
        return f"part {turn.index + 1}/{len(self.question.parts)} · {state}"

    def words(self) -> list[str]:
        choices = () if self.done else self.turn.part.prompt.choices
        return [*(command.name for command in self.commands), *choices]

    def request(self, line: str) -> Request | None:
        """The command that this line gives, unless it is the text of a choice."""
        if not self.done and choice_named(line, self.turn.part.prompt.choices) is not None:
            return None
        if self.turn.offered_steps and not self.done and folded(line).rstrip(".!") in _YES:
            return Request("steps")
        return recognise(line, self.commands)

    def hear(self, line: str) -> list[Message]:
        turn, was_open = self.turn, not self.done
        request = self.request(line)
        turn.offered_steps = False
        reply = self._do(request) if request else self._answer(line)
        if was_open and turn.ending and turn.index + 1 < len(self.question.parts):
            own = carried(turn.own, turn.carried)
            self.turns.append(Turn(self.question, turn.index + 1, own, self.attempts))
            reply += self.turn.ask()
        return reply

    def _answer(self, line: str) -> list[Message]:
        turn = self.turn
        if self.done:
            return [Say(misspelt(line, self.commands) or "This question is finished.")]
        if not line.strip():
            return [Say(f"Type {turn.part.prompt.wanted}, or `hint`.", "aside")]
        if turn.in_steps and not self._is_early_answer(line):
            typo = not re.search(r"\d", line) and misspelt(line, self.commands)
            return [Say(typo)] if typo else turn.step(line)
        corrected = any(earlier.ending == "shown" and earlier.carried for earlier in self.turns)
        reply = turn.answer(line, corrected)
        if not isinstance(reply, str):
            return reply
        for pattern, name in _LOOSELY if not re.search(r"\d", line) else ():
            if re.search(pattern, folded(line)):
                return self._do(Request(name))
        chatter = "" if re.search(r"\d", line) else " For a nudge, type `hint`."
        return [Say(misspelt(line, self.commands) or reply + chatter)]

    def _is_early_answer(self, line: str) -> bool:
        """In the middle of the steps, the student may see the answer itself."""
        turn = self.turn
        return (
            not turn.walkthrough.judge(line).accepted
            and mark(self.question, turn.part, line).accepted
        )

    def _do(self, request: Request) -> list[Message]:
        turn, (name, argument) = self.turn, request
        match name:
            case "hint" | "skip" if turn.in_steps:
                return turn.step(None)
            case "hint" | "steps" | "skip" | "back" if self.done:
                return [Say("This question is finished. `solution` shows the last part's working.")]
            case "hint":
                return turn.hint()
            case "steps":
                return turn.steps()
            case "skip":
                return turn.skip()
            case "solution":
                return turn.show_solution()
            case "back":
                if not turn.in_steps:
                    return [Say("`repeat` shows the question, `skip` moves on, and `quit` leaves.")]
                turn.walkthrough.active = False
                return turn.ask()
            case "repeat":
                return self.start()
            case "why":
                return self._why()
            case "calc":
                return calculate(argument)
            case "what is" if re.match(r"[\d(.]", argument):
                return calculate(argument.rstrip("?"))
            case "what is" if argument:
                subject = subject_for(self.question, turn.part)
                return define(argument, self.glossary(), turn.writer(), subject)
            case "what is" | "glossary":
                return terms(self.glossary())
            case "help":
                opening = (
                    f"Type {turn.part.prompt.wanted}. Or:" if not self.done else "You can type:"
                )
                return help_for((*COMMANDS, *self.extra), opening)
        return self._picture(name)

    def _why(self) -> list[Message]:
        turn = self.turn
        untouched = not turn.answers and not turn.hints
        if reason := turn.reason or (untouched and len(self.turns) > 1 and self.turns[-2].reason):
            return [Say(reason)]
        if self.done:
            return [Say("`solution` shows the working for the last part.")]
        if not untouched:
            return [
                Say(
                    turn.method() or "I can't say more without giving it away. `solution` explains."
                )
            ]
        return [Say("There is no step to explain yet. `hint` takes one.")]

    def _picture(self, name: str) -> list[Message]:
        turn = self.turn
        subject = subject_for(self.question, turn.part)
        if name not in PICTURES and subject:
            options = "\n".join(f"  {name:6}  {about}" for name, (about, _) in PICTURES.items())
            return [Say("Type the name of a picture:"), Say(options)]
        try:
            picture = draw_picture(name, turn.writer(), subject)
        except Unanswerable as error:
            return [Say(str(error))]
        turn.hints += not self.done
        return [picture]
