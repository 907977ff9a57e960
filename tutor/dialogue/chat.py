"""Anything that a student can talk to: practice, a drill, a paper, exploring."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, final

from tutor.bank.prompt import choice_named
from tutor.dialogue.commands import Action, Command, recognise
from tutor.messages import Message

Saved = dict[str, Any]  # plain JSON data


class Chat(ABC):
    """One may hold another, and pass on its table and its answers. Only the outermost hears."""

    done = False

    @final
    def hear(self, line: str) -> list[Message]:
        """The one place where a line becomes a command or an answer."""
        request = None if self.is_answer(line) else recognise(line, self.commands())
        return self.perform(request.carry_out if request else lambda: self.answer(line))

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

    def leave(self) -> list[Message]:
        """The input ended, or the student pressed Ctrl-C, before `done`."""
        return []

    def perform(self, action: Action) -> list[Message]:
        """For what must come before or after every command and answer."""
        return action()

    def is_answer(self, line: str) -> bool:
        """Whether it is one, even though it may look like a command."""
        return choice_named(line, self.choices()) is not None

    def choices(self) -> Sequence[str]:
        """Those of the open part."""
        return ()

    def names(self) -> Sequence[str]:
        """Other words to complete."""
        return ()
