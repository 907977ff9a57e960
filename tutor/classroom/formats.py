"""Files that outlive a release: versioned JSON."""

import json
from typing import Any

from tutor.errors import TutorError

# The version that is written. Every earlier one is still read.
VERSIONS = {"paper": 2, "key": 2, "hand-in": 1, "record": 1}
PAPER_PAGE = "bayes-tutor paper page"  # how a paper.html names itself, near its start
OPENING = 2000  # bytes, which are enough to tell what a file is


def heading(kind: str) -> dict[str, Any]:
    return {"format": f"bayes-tutor {kind}", "version": VERSIONS[kind]}


def check_heading(data: Any, kind: str) -> None:
    found = data.get("format") if isinstance(data, dict) else None
    if found != heading(kind)["format"]:
        other = next((k for k in VERSIONS if found == heading(k)["format"]), None)
        raise TutorError(f"this is a {other}, not a {kind}" if other else f"this is not a {kind}")
    version = str(data.get("version"))
    if not version.isdecimal():
        raise TutorError(f"this {kind} is damaged at `version`")
    if version not in map(str, range(1, VERSIONS[kind] + 1)):
        raise TutorError(f"this {kind} has a format version that needs a newer bayes-tutor")


def is_paper_page(content: bytes) -> bool:
    return f'<meta name="application-name" content="{PAPER_PAGE}'.encode() in content[:OPENING]


def headed_json(content: bytes, kind: str) -> dict[str, Any]:
    """The error says what is wrong; the caller knows the file and the mend."""
    try:
        data: dict[str, Any] = json.loads(content)
    except (ValueError, RecursionError):
        ours = heading(kind)["format"].encode() in content
        raise TutorError(f"this {kind} is damaged" if ours else f"this is not a {kind}") from None
    check_heading(data, kind)
    return data


def read_json(content: bytes, kind: str, spec: Any, strict: bool = True) -> Any:
    # Sitting a paper needs the formats but not these, which a browser would have to download.
    from pydantic import ValidationError

    from tutor.bank.reading.schema_errors import adapter

    try:
        return adapter(spec).validate_python(headed_json(content, kind), strict=strict)
    except ValidationError as error:
        raise TutorError(f"this {kind} is damaged at `{error.errors()[0]['loc'][0]}`") from None
