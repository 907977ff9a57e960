"""One run at a time in a folder. A run that is killed holds nobody up."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tutor.long_jobs import long_job

_WAITING = "Waiting for another run in this folder"

if sys.platform == "win32":
    from time import sleep

    from tutor.files import UNFINISHED, discard

    _SHARING_VIOLATION = 32

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Windows cannot lock a folder, but it removes no file that is open."""
        lock = folder / f".lock{UNFINISHED}"
        with long_job(_WAITING):
            while (handle := _claim(lock)) is None:
                sleep(0.1)
        try:
            yield
        finally:
            os.close(handle)
            discard(lock)

    def _claim(lock: Path) -> int | None:
        lock.parent.mkdir(exist_ok=True)  # a run that writes nothing removes the folder it made
        try:
            lock.unlink(missing_ok=True)
            return os.open(lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY)
        except OSError as error:
            if isinstance(error, FileExistsError) or error.winerror == _SHARING_VIOLATION:
                return None
            raise

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        handle = os.open(folder, os.O_RDONLY)
        try:
            with long_job(_WAITING), suppress(OSError):  # some network folders have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
