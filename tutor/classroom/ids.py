"""Students' IDs: reading them, comparing them, and naming files after them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from hashlib import sha256

from tutor.characters import well_formed
from tutor.errors import TutorError
from tutor.files import is_reserved

MAX_ID = 200
MOST_SUGGESTIONS = 100_000  # pairs of IDs to compare
_INVISIBLE = re.compile("[\\s\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


def identity(id: str) -> str:
    """What picks the questions of a version 1 paper, so it must never change."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", id).casefold())


def unformatted(id: str) -> str:
    """Without what a spreadsheet or an LMS does to a number: `#1001`, `'01001`, `1,001.0`."""
    text = identity(id)
    text = text.lstrip("#") or text
    if grouped := re.fullmatch(r"([1-9]\d{0,2}(?:[,.'’]\d{3})+)(?:[.,]00?)?", text):
        text = re.sub(r"\D", "", grouped[1])
    number = re.fullmatch(r"(?:'|=\")?(\d{1,200})(?:\.0+|\")?", text)
    return str(int(number[1])) if number else text


def gist(id: str) -> str:
    """What picks the questions of a version 2 paper, so it must never change; nor may
    `unformatted`, by which every spelling that a roster takes for one ID has the same gist."""
    name = unformatted(id).partition("@")[0]
    name = "".join(str(unicodedata.decimal(c, c)) for c in name if c.isalnum())
    return re.sub(r"(?<![0-9])0+", "", name)


def lookalikes(typed: str, ids: Iterable[str]) -> list[str]:
    """The nearest, with ties. Swapped characters are a likelier slip than other ones."""
    word = unformatted(typed)[:80]

    def nearness(id: str) -> tuple[bool, float]:
        other = unformatted(id)[:80]
        return sorted(word) == sorted(other), SequenceMatcher(None, word, other).ratio()

    near = {id: score for id in ids if (score := nearness(id))[1] >= 0.6}
    best = max(near.values(), default=None)
    return [f"'{id}'" for id, score in near.items() if score == best][:5]


def read_id(text: str) -> str:
    id = well_formed(text).strip()
    if not identity(id) or len(id) > MAX_ID:
        raise TutorError(f"a student ID has 1 to {MAX_ID} characters; type yours")
    return id


def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:40].strip("-")


def file_stem(id: str) -> str:
    """Safe on any system, and different for different students."""
    name = identity(id)
    if re.fullmatch(r"[a-z0-9][a-z0-9_.@-]{0,79}", name) and not is_reserved(f"{name}.html"):
        return name
    return f"{slug(name) or 'student'}+{sha256(name.encode()).hexdigest()[:12]}"
