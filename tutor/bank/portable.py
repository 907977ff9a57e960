"""A checked bank as plain JSON, for a host that has neither its files nor their readers."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from tutor.bank.template import Bank, assemble, templates_in
from tutor.bank.texts.reader import TextReader
from tutor.rich import Image

Portable = list[dict[str, Any]]  # an entry for each file


def as_portable(path: Path, ids: Collection[str], glossary: Mapping[str, str] = {}) -> Portable:
    """With just these questions, of a bank that loads. Its own terms add to `glossary`."""
    from tutor.bank.files import bank_files, folders_of  # a page has none of these
    from tutor.bank.reading.document import Document

    found: Portable = []
    for file, content in ({Path(): b""} | bank_files(path)).items():
        spec: Any = Document(file, content).data if content else {"glossary": dict(glossary)}
        questions = spec.get("questions", [])
        spec["questions"] = [q for q in questions if isinstance(q, dict) and q["id"] in ids]
        reader = TextReader(folders_of(file, path) if content else None)
        templates = templates_in(spec, file.stem, reader)
        found.append({"spec": spec, "stem": file.stem, "reader": reader, "templates": templates})
    used = {template.topic for entry in found for template in entry["templates"]}
    for entry in found:
        topics = entry["spec"].get("topics", {})
        entry["spec"]["topics"] = {id: topic for id, topic in topics.items() if id in used}
    # A text is parsed when it is first read, and the host has no parser.
    every = [template for entry in found for template in entry["templates"]]
    bank = assemble([(entry["spec"], entry["reader"]) for entry in found], every)
    _ = bank.glossary, [topic.lesson for topic in bank.topics.values()]
    for entry in found:
        entry["skills"] = {t.id: t.part_skills for t in entry.pop("templates")}
        reader = entry.pop("reader")
        entry["parsed"] = reader.parsed
        entry["images"] = {name: image._replace(file="") for name, image in reader.images.items()}
    return found


def from_portable(files: Portable) -> Bank:
    read, templates = [], []
    for entry in files:
        images = {name: Image(*fields) for name, fields in entry["images"].items()}
        reader = TextReader(None, entry["parsed"], images)
        read.append((entry["spec"], reader))
        templates += templates_in(entry["spec"], entry["stem"], reader, entry["skills"])
    return assemble(read, templates)
