"""A hand-in kept as a file."""

from pathlib import Path

from tutor.classroom.handin import MAX_HANDIN_BYTES, HandIn, handin_for, within_limit
from tutor.classroom.ids import identity
from tutor.classroom.paper import Paper
from tutor.errors import TutorError, mend_for
from tutor.files import discard_drafts, save


class HandInFile:
    """One student's file. It never replaces anything but their own work."""

    def __init__(self, path: Path) -> None:
        self.path, self._on_disk = path, b""

    def load(self, paper: Paper, student: str) -> HandIn | None:
        self._on_disk = self._read()
        handin = self._resume(paper, student) if self._on_disk else None
        discard_drafts(self.path)
        return handin

    def save(self, handin: HandIn) -> None:
        if self._read() not in (self._on_disk, b""):
            raise TutorError(
                f"{self.path} was changed by something else, perhaps another window; "
                "quit, and run the same command again"
            )
        content = within_limit(handin)
        save({self.path: content})
        self._on_disk = content

    def _read(self) -> bytes:
        if not self.path.is_file():
            return b""
        try:
            with self.path.open("rb") as stream:
                return stream.read(MAX_HANDIN_BYTES + 1)
        except OSError as error:
            mend = mend_for(error)
            raise TutorError(f"{self.path} cannot be read ({error.strerror}); {mend}") from None

    def _resume(self, paper: Paper, student: str) -> HandIn:
        try:
            handin = handin_for(paper, self._on_disk)
            if identity(handin["student"]) != identity(student):
                raise TutorError(f"this is the hand-in of '{handin['student']}'")
        except TutorError as error:
            raise TutorError(
                f"{self.path}: {error}. It is left as it is; pick another name with --out"
            ) from None
        return handin
