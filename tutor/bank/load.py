"""Load a bank. A copy of the checked text is kept, so that a repeat launch skips the checks."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from tutor.bank.files import BUILT_IN, bank_files
from tutor.bank.problems import BadFile
from tutor.bank.template import Bank, assemble, templates_in
from tutor.errors import TutorError
from tutor.files import save
from tutor.version import __version__


def load_bank(path: Path = BUILT_IN, cache: Path | None = None) -> Bank:
    """Raises `BadFile` with every problem. `cache` is a folder for the kept copy."""
    files = bank_files(path)
    source = _digest(part for file, text in files.items() for part in (os.fsencode(file), text))
    copy = cache and cache / f"{_digest([os.fsencode(path.resolve())]).decode()[:20]}.checked"
    if copy and (kept := _kept(copy, source)):
        specs, skills = kept
        templates = [
            t for f, spec in specs.items() for t in templates_in(spec, Path(f).stem, skills)
        ]
        return assemble(list(specs.values()), templates)

    from tutor.bank.reading.inspection import inspect

    checked, entries, findings = inspect(files)
    if findings:
        raise BadFile(findings)
    if copy:
        # With its skills, or a launch would have to build every question to choose one.
        skills = {entry.template.id: entry.template.part_skills for entry in entries}
        _keep(copy, source, json.dumps([checked, skills]).encode())
    return assemble(list(checked.values()), [entry.template for entry in entries])


def _digest(parts: Iterable[bytes]) -> bytes:
    digest = sha256(__version__.encode())
    for part in parts:
        digest.update(b"%d:" % len(part) + part)
    return digest.hexdigest().encode()


def _kept(copy: Path, source: bytes) -> Any:
    """The seal covers the source and the copy, so a stale or damaged copy is simply not used."""
    with suppress(OSError):
        seal, _, payload = copy.read_bytes().partition(b"\n")
        if seal == _digest([source, payload]):
            return json.loads(payload)
    return None


def _keep(copy: Path, source: bytes, payload: bytes) -> None:
    with suppress(OSError, TutorError):
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        save({copy: _digest([source, payload]) + b"\n" + payload})


def built_in_glossary() -> dict[str, str]:
    from tutor.bank.reading.document import Document

    ((file, content),) = bank_files(BUILT_IN / "00-glossary.yaml").items()
    return dict(assemble([Document(file, content).data], []).glossary)
