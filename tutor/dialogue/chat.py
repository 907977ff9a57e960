"""Anything that a student can talk to: practice, a drill, a paper, exploring."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, Literal, final

from tutor.bank.prompt import choice_named
from tutor.dialogue.commands import Action, Command, Request, recognise
from tutor.messages import Message, Meter, Say
from tutor.notation.typed import MAX_LINE

Saved = dict[str, Any]  # plain JSON data
ChatMode = Literal["practice", "drill", "paper", "mock", "explore", "own", "forecast"]
A_LINE_OF_WORKING = "the prior is 0.5"  # to try it builds the open part's checker ahead of time
COSTLY = frozenset(
    {"solution", "skip", "next", "another", "easier", "harder", "quit", "submit", "clear"}
    | {"done", "reset", "restart"}
)


class Chat(ABC):
    """One may hold another, and pass on its table and its answers. Only the outermost hears."""

    done = False
    mode: ChatMode = "practice"  # whose rules are told
    pending = ""  # the command or answer that a yes would confirm; `saved` keeps it
    meter: Meter = range  # that of the line being answered

    @final
    def hear(self, line: str, meter: Meter = range) -> list[Message]:
        """The one place where a line becomes a command, an answer or talk."""
        focus = self.focus()
        if len(line) > MAX_LINE:
            reason = f"That is over {MAX_LINE:,} characters, so I have not read it. Type less."
            return self.perform(lambda: focus.after_talk([Say(reason)]))
        focus.meter = meter
        pending, focus.pending = focus.pending, ""
        request = None if self.is_answer(line) else recognise(line, self.commands())
        if request and not pending:
            return self.perform(request.carry_out)
        if not pending and (self.is_answer(line) or focus.can_read(line)):
            return self.perform(lambda: self.answer(line))
        return self.perform(self._on_talk(line, request, pending))

    def _on_talk(self, line: str, request: Request | None, pending: str) -> Action:
        # Imported here, since that would add 20 ms to every launch.
        from tutor.dialogue.understanding.responding import agreement, respond

        focus = self.focus()
        confirmed = recognise(pending, self.commands()) if pending else None
        if pending and (agreed := agreement(line, pending, not confirmed)) is not None:
            if agreed:
                return confirmed.carry_out if confirmed else lambda: self.answer(pending)
            return lambda: [Say(f"All right, we'll carry on. {focus.onward()}".strip())]
        if pending and not request and (self.is_answer(line) or focus.can_read(line)):
            action: Action = partial(self.answer, line)
        else:
            action = request.carry_out if request else partial(respond, self, line)
        is_replaced = not request and len(line.split()) == 1 and focus.can_read(line)
        if pending and not confirmed and not is_replaced:
            return lambda: [Say(f"I have left {pending} unmarked.", "aside"), *action()]
        return action

    @final
    def ask_if_answer(self, typed: str) -> list[Message]:
        self.pending = typed
        return [Say(f"I'm not sure: is {typed} your answer? Type `yes` if so, and I'll mark it.")]

    @final
    def take_as_answer(self, typed: str) -> list[Message]:
        return [Say(f"I take {typed} as your answer.", "aside"), *self.answer(typed)]

    @final
    def warm_up(self) -> None:
        """Loads what the first line of talk would otherwise wait for."""
        from tutor.dialogue.understanding.responding import load_talk

        load_talk()
        self.focus().load_replies()
        self.focus().can_read(A_LINE_OF_WORKING)

    @final
    def words(self) -> list[str]:
        """For completion."""
        commands = (command.name for command in self.commands() if not command.refused)
        return list(dict.fromkeys([*commands, *self.choices(), *self.names()]))

    @abstractmethod
    def start(self) -> list[Message]: ...

    @abstractmethod
    def commands(self) -> Sequence[Command]:
        """The table as things stand, in the order of `help`."""

    @abstractmethod
    def answer(self, line: str) -> list[Message]:
        """The reply to a line that is no command."""

    @abstractmethod
    def status(self) -> str:
        """For the bottom bar."""

    @abstractmethod
    def saved(self) -> Saved:
        """All that later replies depend on, apart from what it was made with."""

    @abstractmethod
    def restore(self, saved: Saved) -> None:
        """On a new one, in place of `start`."""

    def prepare(self) -> None:  # noqa: B027
        """Work for while the student reads. It only makes a later reply come sooner."""

    def leave(self) -> list[Message]:
        """The input ended, or the student pressed Ctrl-C, before `done`."""
        return []

    def perform(self, action: Action) -> list[Message]:
        """For what must come before or after every command and answer."""
        return action()

    def is_answer(self, line: str) -> bool:
        """Whether it is one, even though it may look like a command."""
        return choice_named(line, self.choices()) is not None

    def topics(self) -> Mapping[str, str]:
        """The title of each that the `topic` command can go to, by its id."""
        return {}

    def focus(self) -> "Chat":
        """The chat that the student is in. The methods from here to `choices` are asked of it."""
        return self

    def can_read(self, line: str) -> bool:
        """Whether `answer` can make sense of it, so that it is not talk."""
        return not line.strip()

    def wants_name(self) -> bool:
        """Whether almost any words would be an answer."""
        return False

    def takes_every_line(self) -> bool:
        """Whether a line that means nothing still goes to `answer`."""
        return False

    def costly(self) -> Collection[str]:
        """The commands that are confirmed first, unless they are typed as documented."""
        return COSTLY

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        """Its own reply to an intent, ahead of any command or stock reply."""
        return None

    def load_replies(self) -> None:  # noqa: B027
        """Whatever `reply_to` imports."""

    def onward(self) -> str:
        """A sentence that says what to type now."""
        return ""

    def after_talk(self, reply: list[Message]) -> list[Message]:
        """For a line that turned out to do nothing."""
        return reply

    def times_said(self, intent: str) -> int:
        """How often it has had its stock reply, before this time."""
        return 0

    def story(self) -> str:
        """That of the open part, whose words mean what they do there."""
        return ""

    def is_named_in(self, words: str) -> bool:
        """Whether they name a quantity, a hypothesis or an outcome."""
        return False

    def is_on_the_way(self, value: str) -> bool:
        """Whether it is a number of the story, or a step short of the answer."""
        return False

    def choices(self) -> Sequence[str]:
        """Those of the open part."""
        return ()

    def names(self) -> Sequence[str]:
        """Other words to complete."""
        return ()
