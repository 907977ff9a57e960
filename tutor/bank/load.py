"""Load a bank. A copy of the checked text is kept, so that a repeat launch skips the checks."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from tutor.bank.files import BUILT_IN, bank_files, folders_of
from tutor.bank.problems import BadFile
from tutor.bank.template import Bank, assemble, templates_in
from tutor.bank.texts.reader import TextReader
from tutor.errors import TutorError
from tutor.files import save
from tutor.long_jobs import counted
from tutor.version import __version__

_LAYOUT = 2  # of the kept copy


def load_bank(path: Path = BUILT_IN, cache: Path | None = None, for_study: bool = True) -> Bank:
    """Raises `BadFile` with every problem. `cache` is a folder for the kept copy.

    `for_study`, the copy has every part's skills, or a launch would build every question to choose
    one. Other commands are spared working them out.
    """
    files = bank_files(path)
    source = _digest(part for file, text in files.items() for part in (os.fsencode(file), text))
    copy = cache and cache / f"{_digest([os.fsencode(path.resolve())]).decode()[:20]}.checked"
    if copy and (kept := _kept(copy, source)) and (kept[1] or not for_study):
        specs, skills, parsed = kept
        read = {f: (specs[f], TextReader(folders_of(Path(f), path), parsed[f])) for f in specs}
        templates = [
            template
            for file, (spec, reader) in read.items()
            for template in templates_in(spec, Path(file).stem, reader, skills)
        ]
        return assemble(list(read.values()), templates)

    from tutor.bank.reading.inspection import inspect

    read, entries, findings = inspect(files, path)
    if errors := [finding for finding in findings if not finding.warning]:
        raise BadFile(errors)
    if copy:
        studied = counted(entries if for_study else [], "Finding each question's skills")
        skills = {e.template.id: e.template.part_skills for e in studied}
        specs = {file: spec for file, (spec, _) in read.items()}
        parsed = {file: reader.parsed for file, (_, reader) in read.items()}
        _keep(copy, source, json.dumps([specs, skills, parsed]).encode())
    return assemble(list(read.values()), [entry.template for entry in entries])


def _digest(parts: Iterable[bytes]) -> bytes:
    digest = sha256(f"{__version__}/{_LAYOUT}".encode())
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
    return dict(assemble([({"glossary": built_in_terms()}, TextReader())], []).glossary)


def built_in_terms() -> dict[str, str]:
    """As they are written."""
    from tutor.bank.reading.document import Document

    ((file, content),) = bank_files(BUILT_IN / "00-glossary.yaml").items()
    return dict(Document(file, content).data["glossary"])
