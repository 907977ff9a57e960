"""The images that a bank's texts show."""

from binascii import b2a_base64
from hashlib import sha256
from pathlib import Path

from tutor.errors import TutorError
from tutor.rich import IMAGE_TYPES, Image

LARGEST_IMAGE = 1_000_000  # bytes


def read_image(written: str, folder: Path, bank_folder: Path) -> Image | None:
    """None if it cannot be read. Exports hand the file on, so it must be the bank's."""
    try:
        file = (folder / written).resolve()
        if not file.is_relative_to(bank_folder.resolve()):
            raise TutorError(f"the image {written} is outside the bank's folder; copy it into that")
        if (kind := file.suffix.lower()) not in IMAGE_TYPES:
            raise TutorError(f"{written} is no image; use one of {', '.join(IMAGE_TYPES)}")
        if not file.is_file():
            return None
        with file.open("rb") as stream:
            content = stream.read(LARGEST_IMAGE + 1)
    except TutorError:
        raise
    except (OSError, ValueError, RuntimeError):  # the last is a loop of links
        return None
    if len(content) > LARGEST_IMAGE:
        raise TutorError(f"the image {written} is over {LARGEST_IMAGE // 10**6} MB; shrink it")
    name = sha256(content).hexdigest()[:16] + kind
    return Image("", "", name, b2a_base64(content, newline=False).decode(), str(file))
