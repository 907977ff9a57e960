"""Read a bank's files and find everything that stops a question being asked as written."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.bank.files import folders_of
from tutor.bank.problems import BadFile, Finding, Place, Problem, Unsound
from tutor.bank.reading.document import Document
from tutor.bank.reading.file_kinds import kind_of_document
from tutor.bank.reading.schema import BankSpec
from tutor.bank.reading.schema_errors import check_shape
from tutor.bank.template import Template, templates_in
from tutor.bank.texts.reader import TextReader
from tutor.effort import MAX_EFFORT, OVER_THE_LIMIT, TooMuchWork, limited_to
from tutor.errors import TutorError
from tutor.long_jobs import counted


class Entry(NamedTuple):
    """A question and where it stands."""

    template: Template
    document: Document
    number: int

    def locate(self, problems: Iterable[Problem]) -> list[Finding]:
        return [self.document.locate(p.within(("questions", self.number))) for p in problems]


class Inspection(NamedTuple):
    files: dict[str, tuple[BankSpec, TextReader]]
    entries: list[Entry]  # the questions whose shape is right
    findings: list[Finding]


def inspect(files: Mapping[Path, bytes], bank: Path) -> Inspection:
    result = Inspection({}, [], [])
    for file, content in files.items():
        try:
            document = Document(file, content, is_bank=True)
        except BadFile as error:
            result.findings.extend(error.findings)
            continue
        if kind_of_document(document) != "quiz":
            _inspect_file(document, TextReader(folders_of(file, bank)), result)
        elif len(files) == 1:
            message = "this lists question ids, as a quiz does; give the bank that holds them"
            result.findings.append(document.locate(Problem(("questions",), message)))
    first: dict[str, Entry] = {}
    for entry in counted(result.entries, "Reading questions"):
        id = entry.template.id
        if (earlier := first.setdefault(id, entry)) is not entry:
            (place,) = earlier.locate([Problem(("id",), "")])
            message = f"the id '{id}' is already used at {place.file} line {place.line}; rename one"
            result.findings.extend(entry.locate([Problem(("id",), message)]))
        try:
            entry.template.as_written  # noqa: B018  building it is the check
        except Unsound as error:
            result.findings.extend(entry.locate(error.problems))
    if not result.entries and not result.findings:
        message = "the bank has no questions; add some under `questions`"
        result.findings.append(Finding(str(next(iter(files))), 1, 1, message))
    return result


def _inspect_file(document: Document, reader: TextReader, result: Inspection) -> None:
    problems, unusable = check_shape(BankSpec, document.data)
    result.findings.extend([*document.findings, *map(document.locate, problems)])
    if () in unusable or ("questions",) in unusable:
        return
    result.files[document.file] = document.data, reader
    if all(place[0] == "questions" for place in unusable):
        result.findings.extend(map(document.locate, _in_lessons_and_terms(document.data, reader)))
    broken = {place[1] for place in unusable if place[0] == "questions"}
    for i, template in enumerate(templates_in(document.data, Path(document.file).stem, reader)):
        if i not in broken:
            result.entries.append(entry := Entry(template, document, i))
            with suppress(TooMuchWork), limited_to(MAX_EFFORT):  # building it then says so
                result.findings.extend(entry.locate(template.image_problems()))


def _in_lessons_and_terms(spec: BankSpec, reader: TextReader) -> Iterator[Problem]:
    texts: dict[Place, str] = {
        ("glossary", t): text for t, text in spec.get("glossary", {}).items()
    }
    for id, topic in spec.get("topics", {}).items():
        texts["topics", id, "lesson"] = topic.get("lesson", "")
    for place, text in texts.items():
        try:
            with limited_to(MAX_EFFORT):
                reader.fixed(text)
        except TooMuchWork:
            yield Problem(place, f"this text is {OVER_THE_LIMIT}; shorten it")
            continue
        except TutorError as error:
            yield Problem(place, str(error))
        yield from reader.image_problems(place, text, has_values=False)
