"""What a front end needs from anything that it can hold a conversation with."""

from collections.abc import Sequence
from typing import Protocol

from tutor.messages import Message


class Talk(Protocol):
    @property
    def done(self) -> bool: ...

    def start(self) -> list[Message]: ...

    def hear(self, line: str) -> list[Message]: ...

    def leave(self) -> list[Message]:
        """The input ended, or the student pressed Ctrl-C, before `done`."""

    def status(self) -> str:
        """For the bottom bar."""

    def words(self) -> Sequence[str]:
        """For completion."""
