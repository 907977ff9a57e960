"""A folder in which our own files are replaced all together or not at all, and no others."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from tutor.classroom.results.folder_lock import locked
from tutor.errors import TutorError, mend_for
from tutor.files import UNFINISHED, create, discard, move, save

WORK = ".grading"  # holds the new files, the old ones and the plan, until the change is whole
_WORK_FILE = re.compile(rf"\d+\.(?:new|old)|\..*{re.escape(UNFINISHED)}")


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()


def fingerprint_of(file: Path) -> str | None:
    """None if nothing is there; "" for a link or a folder, which we never write."""
    if not os.path.lexists(file):
        return None
    return fingerprint(file.read_bytes()) if file.is_file() and not file.is_symlink() else ""


class Replacement:
    """Files are staged, then take their names. The last to do so is the point of no return."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._work = folder, folder / WORK
        self._plan: dict[str, str | None] = {}  # each name's new fingerprint; None removes it

    def put(self, name: str, content: bytes) -> None:
        with self._naming(name):
            (draft := self._draft(len(self._plan))).parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            # Flushing thousands of pages one by one would take seconds.
            create(draft, content, flush="/" not in name)
        self._plan[name] = fingerprint(content)

    def remove(self, name: str) -> None:
        self._plan[name] = None

    def commit(self) -> None:
        if not self._plan:
            return
        for n, name in enumerate(self._plan):
            with self._naming(name):
                if (file := self.folder / name).exists():
                    _duplicate(file, self._backup(n))
        save({self._work / "plan": json.dumps(self._plan).encode()})
        for n, (name, new) in enumerate(self._plan.items()):
            with self._naming(name):
                if new:
                    (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    move(self._draft(n), self.folder / name)
                else:
                    (self.folder / name).unlink(missing_ok=True)
        (self._work / "plan").unlink()

    def settle(self) -> None:
        """Undo a change that stopped part way, in this run or in one that was killed."""
        if (file := self._work / "plan").exists():
            plan = json.loads(file.read_bytes())
            for n, (name, new) in enumerate(plan.items() if self._is_partial(plan) else ()):
                target = self.folder / name
                if self._draft(n).exists() or fingerprint_of(target) != new:
                    continue  # never reached, undone already, or edited since
                with self._naming(name):
                    if self._backup(n).exists():
                        move(self._backup(n), target)
                        self._draft(n).touch()
                    else:
                        target.unlink(missing_ok=True)
            file.unlink()
        for file in self._work.glob("*"):
            if _WORK_FILE.fullmatch(file.name):
                discard(file)
        with suppress(OSError):
            self._work.rmdir()

    def _is_partial(self, plan: Mapping[str, str | None]) -> bool:
        return self._draft(len(plan) - 1).exists()

    def _draft(self, n: int) -> Path:
        return self._work / f"{n}.new"

    def _backup(self, n: int) -> Path:
        return self._work / f"{n}.old"

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise TutorError(
                f"{self.folder / name} cannot be written ({error.strerror}), so no result has "
                f"changed; {mend_for(error)}, and try again"
            ) from None


def _duplicate(file: Path, backup: Path) -> None:
    backup.unlink(missing_ok=True)  # one left behind may be a link to some other file
    if sys.platform != "win32":  # where a link to an open file could not be removed
        with suppress(OSError):  # a memory stick or a network drive
            os.link(file, backup)
            return
    shutil.copyfile(file, backup)


@contextmanager
def replacing(folder: Path) -> Iterator[Replacement]:
    """Nothing changes unless the caller commits, with a `put` as its last step."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with locked(folder):
            (change := Replacement(folder)).settle()
            try:
                yield change
            finally:
                change.settle()
    finally:
        if is_new:  # after the lock, which on Windows is a file in it
            with suppress(OSError):
                folder.rmdir()  # only if it is still empty
