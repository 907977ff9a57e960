"""The one way that files are written, so that a crash or a full disk cannot tear them."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep
from zlib import crc32

from tutor.errors import TutorError, mend_for

UNFINISHED = ".saving"  # ends the name of a file while it is being written
_RETRIES = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()  # seconds before each
_RESERVED = r'(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|[<>:"|?*]|[. ]$'


def save(files: Mapping[Path, bytes]) -> None:
    """All of them or none. Even a kill cannot leave some new ones beside some old."""
    drafts: dict[Path, Path] = {}
    replaced = []
    with ExitStack() as tidying, ExitStack() as undoing:
        for given, content in files.items():
            with _naming(given):
                file = _ordinary(given)
                draft = file.with_name(f"{_stem(file)}{os.urandom(6).hex()}{UNFINISHED}")
                drafts[file] = draft
                tidying.callback(discard, draft)
                create(draft, content)
        if len(drafts) > 1:
            for file in filter(Path.exists, drafts):
                old = drafts[file].with_suffix(f".old{UNFINISHED}")
                undoing.callback(_put_back, old, file)
                with _naming(file):
                    move(file, old)
                replaced.append(old)
            for file in drafts:
                undoing.callback(discard, file)
        for file, draft in drafts.items():
            with _naming(file):
                move(draft, file)
        undoing.pop_all()
    for folder in {file.parent for file in drafts}:
        _sync(folder)
    for old in replaced:
        discard(old)


def write_new(file: Path, text: str) -> None:
    """Never over a file that is already there."""
    with _naming(file):
        if _ordinary(file).exists() or file.is_symlink():
            raise TutorError(f"{file} already exists, and is left as it is; pick another name")
    save({file: text.encode()})


def create(file: Path, content: bytes, flush: bool = True) -> None:
    """A draft, which the caller removes on failure. `flush` waits until the disk has it."""
    with file.open("xb") as stream:
        stream.write(content)
        if flush:
            stream.flush()
            os.fsync(stream.fileno())


def move(file: Path, target: Path) -> None:
    """Windows refuses while either is open, and virus scanners open each new file for a moment."""
    for pause in _RETRIES:
        with suppress(PermissionError):
            file.replace(target)
            return
        sleep(pause)
    file.replace(target)


def discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def discard_drafts(file: Path) -> None:
    """Those that a crash left."""
    for draft in file.parent.glob(f"{_stem(file)}*{UNFINISHED}"):
        discard(draft)


def is_reserved(name: str) -> bool:
    """Windows takes such a name for a device or for another name, or refuses it."""
    return bool(re.search(_RESERVED, name))


def _ordinary(file: Path) -> Path:
    """The file itself, if this is a link to it."""
    if sys.platform == "win32" and is_reserved(file.name):
        raise TutorError(f"Windows does not allow a file named '{file.name}'; pick another name")
    if file.exists() and not file.is_file():
        raise TutorError(f"{file} is not an ordinary file; pick another name")
    return Path(os.path.realpath(file))


def _stem(file: Path) -> str:
    """Of its drafts: as short for the longest name, and shared with no other file."""
    return f".{crc32(os.fsencode(file.name)):08x}."


def _put_back(old: Path, file: Path) -> None:
    with suppress(OSError):
        old.replace(file)


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except TutorError:
        raise
    except (OSError, ValueError) as error:  # the second is for a name that no file can have
        reason = getattr(error, "strerror", error)
        raise TutorError(f"{file} cannot be saved ({reason}); {mend_for(error)}") from None


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
