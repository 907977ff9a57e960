"""An export's bytes, and where they may go: over nothing but an export that nobody has changed."""

import re
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tutor.errors import TutorError


def _signature(content: bytes) -> bytes:
    """The last bytes of every export: a comment in XML and HTML, and a zip's own comment."""
    return f"<!-- Exported by bayes-tutor {sha256(content).hexdigest()[:16]} -->\n".encode()


SIGNATURE_SIZE = len(_signature(b""))


def signed(page: str) -> bytes:
    return (content := page.encode()) + _signature(content)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """With no date or system in it, so that the same files give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = bytes(SIGNATURE_SIZE)
        for name, text in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED, compresslevel=1)
    content = buffer.getvalue()[:-SIGNATURE_SIZE]
    return content + _signature(content)


def piece_names(file: Path, count: int) -> list[Path]:
    """`quiz.xml`, `quiz-2-of-3.xml`, `quiz-3-of-3.xml`: a `quiz-2.xml` may be another quiz."""
    return [file, *(file.with_stem(f"{file.stem}-{n}-of-{count}") for n in range(2, count + 1))]


def pieces_beside(file: Path) -> list[Path]:
    """Whatever is named like a later piece of this file."""
    name = re.compile(rf"{re.escape(file.stem)}-\d+-of-\d+{re.escape(file.suffix)}")
    return sorted(other for other in file.parent.iterdir() if name.fullmatch(other.name))


def check_free(file: Path) -> None:
    if file.is_dir():
        raise TutorError(f"{file} is a folder; give --out the name of a file")
    if not file.parent.is_dir():
        raise TutorError(f"there is no folder {file.parent}; make it, or change --out")
    if file.exists() and not (is_untouched(file) or (file.is_file() and not file.stat().st_size)):
        raise TutorError(
            f"{file} exists and may hold your own work, since it is not an export as this release "
            "wrote it, so it is left as it is; move it, or give --out another name"
        )


def is_untouched(file: Path) -> bool:
    """Whether this is an export, byte for byte as it was written."""
    if not file.is_file() or (size := file.stat().st_size - SIGNATURE_SIZE) < 0:
        return False
    with file.open("rb") as stream:
        stream.seek(size)
        if not (signature := stream.read()).startswith(b"<!--"):
            return False
        stream.seek(0)
        return signature == _signature(stream.read(size))
