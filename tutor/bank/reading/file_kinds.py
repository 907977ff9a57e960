"""Is this file a bank or a quiz? Both have `questions`, and may share a folder."""

from pathlib import Path
from typing import Any, Literal

from tutor.bank.files import read_bytes
from tutor.bank.reading.document import Document

FileKind = Literal["bank", "quiz", "unclear"]  # a command reads the last as the kind it expects


def kind_at(path: Path) -> FileKind:
    return "bank" if path.is_dir() else kind_of_document(Document(path, read_bytes(path)))


def kind_of_document(document: Document) -> FileKind:
    """A bank holds whole questions; a quiz has a title, and only names or picks them."""
    data: dict[str, Any] = document.data if isinstance(document.data, dict) else {}
    if not isinstance(questions := data.get("questions"), list) or not questions:
        return "unclear"
    keys = {key for entry in questions if isinstance(entry, dict) for key in entry}
    if keys & {"parts", "story", "model", "ask"}:
        return "bank"
    has_bare_id = not all(isinstance(entry, dict) for entry in questions)
    is_list_of_ids = keys == {"id"} and data.keys() - {"credit"} == {"title", "questions"}
    if "bank" in data or keys & {"pick", "points"} or has_bare_id or is_list_of_ids:
        return "quiz"
    return "unclear"
