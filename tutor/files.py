"""The one way that files are written, so that a crash or a full disk cannot tear them."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tutor.errors import TutorError

UNFINISHED = ".saving"  # ends the name of a file while it is being written


def save(files: Mapping[Path, bytes]) -> None:
    """Every file is on the disk in full before any takes its name."""
    drafts: dict[Path, Path] = {}
    real = {file.resolve(): content for file, content in files.items()}
    try:
        for n, (file, content) in enumerate(real.items()):
            if file.exists() and not file.is_file():
                raise TutorError(f"{file} is not an ordinary file; pick another name")
            drafts[file] = file.with_name(f".{file.name[:50]}.{os.getpid()}-{n}{UNFINISHED}")
            drafts[file].unlink(missing_ok=True)
            create(drafts[file], content)
        for file, draft in drafts.items():
            draft.replace(file)
    except OSError as error:
        raise TutorError(
            f"{file} cannot be saved ({error.strerror}); check the folder and its free space"
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    for folder in {file.parent for file in drafts}:
        _sync(folder)


def write_new(file: Path, text: str) -> None:
    """Never over a file that is already there."""
    try:
        create(file, text.encode())
    except FileExistsError:
        raise TutorError(
            f"{file} already exists, and is left as it is; pick another name"
        ) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise TutorError(
            f"{file} cannot be written ({reason}); check the folder and its free space"
        ) from None


def create(file: Path, content: bytes, flush: bool = True) -> None:
    """A new file, or an `OSError` and no file. `flush` waits until the disk has it."""
    stream = file.open("xb")
    try:
        with stream:
            stream.write(content)
            if flush:
                stream.flush()
                os.fsync(stream.fileno())
    except OSError:
        file.unlink()
        raise


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
