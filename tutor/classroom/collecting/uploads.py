"""Finding uploads among files, folders and zips. Nothing is unpacked to disk."""

import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tutor.classroom.formats import OPENING, is_paper_page
from tutor.classroom.handin import MAX_HANDIN_BYTES
from tutor.files import UNFINISHED
from tutor.long_jobs import counted

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
# What an LMS adds to a download: Moodle's and Canvas's text box, Blackboard's receipt, an index.
_COVER_NOTE = re.compile(
    r"(?:onlinetext\.html|_\d+_text\.html|_attempt_\d{4}(?:-\d\d){5}\.txt|[/\\]index\.html)$"
)
_ZIP_ERRORS = (BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError)


class Sought(NamedTuple):
    """The kind of file that students were asked for."""

    noun: str  # as in its `format`
    most_bytes: int
    most_zipped_bytes: int

    @property
    def zip_limits(self) -> list[tuple[int, int]]:
        """The most files and bytes in an LMS's zip, and in a student's zip in that."""
        return [(50_000, self.most_zipped_bytes), (20, 4 * self.most_bytes)]

    @property
    def too_large(self) -> str:
        size = self.most_bytes // 1000
        limit = f"{size} KB" if size < 1000 else f"{size // 1000} MB"
        return f"this is over {limit}, too large for a {self.noun}"


HANDINS = Sought("hand-in", MAX_HANDIN_BYTES, 500_000_000)


class Upload(NamedTuple):
    name: str
    content: bytes = b""  # cut off just past the most that is sought
    fault: str = ""
    source: Path = Path()  # the file on disk


def uploads(
    paths: Iterable[Path], ours: Callable[[Path], bool], sought: Sought = HANDINS
) -> Iterator[Upload]:
    """Each file once. `ours` picks out files in a folder that are not students' work."""
    seen: set[Path] = set()
    for path in counted(paths, "Reading files"):
        for file in counted(_below(path), "Reading files") if path.is_dir() else [path]:
            real = Path(os.path.realpath(file))
            if real not in seen and (file == path or not (ours(real) or _is_litter(file.name))):
                seen.add(real)
                for upload in _file(file, sought):
                    if upload.name == str(path) or not _is_cover_note(upload, sought):
                        yield upload._replace(source=file)


def _is_cover_note(upload: Upload, sought: Sought) -> bool:
    """Unless a student has pasted their file into it."""
    heading = f"bayes-tutor {sought.noun}".encode()
    return bool(_COVER_NOTE.search(upload.name)) and heading not in upload.content


def _below(folder: Path) -> list[Path]:
    """With the folders that cannot be entered, so that they are reported."""
    found: list[Path] = []
    for root, folders, files in os.walk(folder, onerror=lambda e: found.append(Path(e.filename))):
        found.extend(Path(root, name) for name in files)
        found.extend(link for name in folders if (link := Path(root, name)).is_symlink())
    return sorted(found)


def _is_litter(name: str) -> bool:
    """What systems and office programs leave beside a file."""
    return (
        name in (".DS_Store", "Thumbs.db", "desktop.ini")
        or name.startswith(("._", "~$", ".~lock."))
        or (name.startswith(".") and name.endswith(UNFINISHED))
    )


def _file(file: Path, sought: Sought) -> Iterator[Upload]:
    try:
        if file.exists() and not file.is_file():
            yield Upload(str(file), fault="this is not a file that can be read")
            return
        with file.open("rb") as stream:
            content = stream.read(sought.most_bytes + 1)
            if content.startswith(_ZIP):
                yield from _archive(str(file), stream, 0, sought)
            else:
                yield Upload(str(file), content)
    except OSError as error:
        yield Upload(str(file), fault=f"this cannot be read ({error.strerror})")


def _archive(name: str, stream: IO[bytes], depth: int, sought: Sought) -> Iterator[Upload]:
    try:
        archive = ZipFile(stream)
    except _ZIP_ERRORS:
        yield Upload(name, fault="this zip is damaged")
        return
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not _is_litter(member.filename.split("/")[-1])
    ]
    most_files, most_bytes = sought.zip_limits[depth]
    size = sum(member.file_size for member in members if member.file_size <= sought.most_bytes)
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        yield Upload(name, fault=f"this is an office document, not a {sought.noun}")
    elif not members:
        yield Upload(name, fault="this zip is empty")
    elif len(members) > most_files or size > most_bytes:
        limit = f"{most_files:,} files or {most_bytes // 10**6} MB"
        yield Upload(name, fault=f"this zip holds over {limit}, so it was not opened")
    else:
        for member in counted(members, "Reading the zip"):
            upload = _member(f"{name}/{member.filename[:300]}", archive, member, sought)
            if not upload.content.startswith(_ZIP):
                yield upload
            elif depth + 1 < len(sought.zip_limits) and member.file_size <= sought.most_bytes:
                yield from _archive(upload.name, BytesIO(upload.content), depth + 1, sought)
            else:
                yield Upload(
                    upload.name, fault=f"this is a large or nested zip, not a {sought.noun}"
                )


def _member(name: str, archive: ZipFile, member: ZipInfo, sought: Sought) -> Upload:
    # Python cannot stop the other methods part way, so a tiny file could fill the memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
        return Upload(name, fault="this is encrypted or unusually packed; unzip it yourself")
    try:
        with archive.open(member) as stream:
            if member.file_size <= sought.most_bytes:
                return Upload(name, stream.read(sought.most_bytes + 1))
            start = stream.read(OPENING)
            if start.startswith((b"%PDF", *_ZIP)) or is_paper_page(start):
                return Upload(name, start)
    except _ZIP_ERRORS:
        return Upload(name, fault="this is damaged inside the zip")
    return Upload(name, fault=sought.too_large)
