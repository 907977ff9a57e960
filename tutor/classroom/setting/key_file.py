"""The key as a file: YAML that an instructor edits, above a sealed record of what was set."""

import json
import re
import zlib
from base64 import b64decode, encodebytes
from pathlib import Path
from typing import Annotated, Any, Literal, Required

import yaml
from pydantic import with_config
from typing_extensions import TypedDict

from tutor.bank.files import read_bytes
from tutor.bank.problems import BadFile, Finding, Problem, Unsound
from tutor.bank.reading.document import Document
from tutor.bank.reading.schema import SOME, STRICT, PartSpec, QuestionSpec, Text
from tutor.bank.reading.schema_errors import check_shape
from tutor.classroom.formats import check_heading, heading
from tutor.classroom.paper import Paper
from tutor.classroom.paper_markup import restore_markup
from tutor.classroom.setting.assignment import Assignment
from tutor.classroom.setting.key import AnswerKey, build_key
from tutor.classroom.setting.quiz_file import CreditSpec
from tutor.errors import TutorError
from tutor.rich import Image

Regrade = Literal["drop", "full-credit"]
MAX_SEALED = 50_000_000
GUIDE = """\
# Keep this file from students. To regrade, edit it and run `grade` again:
#
#   mend a question     edit its `model`, or a part's `answer` or `correct`, as in a bank
#   widen a tolerance   add to the part     tolerance: {relative: 10%}
#   drop it             add to the part or the question     regrade: drop
#   give full credit    add to the part or the question     regrade: full-credit
#   mend a mistyped ID  add at the top level                owners: {typed-id: real-id}
#
# `variants` are the numbers that students were given. Leave them as they are.
"""
SEAL_NOTE = "# The paper and this key as they were assigned. Leave this as it is.\n"


@with_config(STRICT)
class KeyPart(PartSpec, total=False):
    regrade: Regrade


@with_config(STRICT)
class KeyQuestion(QuestionSpec, total=False):
    parts: Required[Annotated[list[KeyPart], SOME]]  # type: ignore[misc]
    regrade: Regrade
    variants: dict[str, dict[str, Text]]


@with_config(STRICT)
class KeySpec(TypedDict, total=False):
    format: Required[Text]
    version: Required[Text]
    title: Text
    credit: CreditSpec
    owners: dict[str, Text]
    accept: list[Text]
    questions: Required[list[KeyQuestion]]
    assigned: Required[Text]


def key_text(assignment: Assignment) -> str:
    top = {key: str(value) for key, value in heading("key").items()}
    top |= {"title": assignment.paper.title, "credit": assignment.key["credit"]}
    questions = "\n".join(_yaml([question]) for question in assignment.key["questions"])
    record = json.dumps(
        {"paper": assignment.paper.data, "key": assignment.key} | _images(assignment)
    ).encode()
    # Packed, so that a search and replace over the key cannot rewrite what students saw.
    packed = "".join(f"  {line}\n" for line in encodebytes(zlib.compress(record)).decode().split())
    return f"{GUIDE}{_yaml(top)}\nquestions:\n{questions}\n{SEAL_NOTE}assigned: |\n{packed}"


def _images(assignment: Assignment) -> dict[str, Any]:
    """Feedback is written far from the bank, and may show images that the paper does not."""
    used = {id: images for id, images in assignment.images.items() if images}
    on_paper = assignment.paper.data.get("images", {})
    others = (i for images in used.values() for i in images.values() if i.name not in on_paper)
    names = {id: {written: i.name for written, i in images.items()} for id, images in used.items()}
    return {"image names": names, "images": {i.name: i.content for i in others}} if used else {}


def read_key(file: Path) -> tuple[AnswerKey, list[Finding]]:
    """The key and any warnings. Raises `BadFile` if it cannot mark every hand-in."""
    content = read_bytes(file)
    try:
        document = Document(file, content)
        check_heading(document.data, "key")
    except BadFile:
        raise
    except TutorError as error:
        raise TutorError(f"{file}: {error}; give the key.yaml that `assign` wrote") from None
    shape, _ = check_shape(KeySpec, document.data)
    if findings := [*document.findings, *map(document.locate, shape)]:
        raise BadFile(findings)
    try:
        assigned = _unsealed(document.data["assigned"], int(document.data["version"]))
        key = build_key(assigned, document.data)
    except Unsound as error:
        raise BadFile(map(document.locate, error.problems)) from None
    return key, [document.locate(problem) for problem in key.warnings]


def _unsealed(text: str, version: int) -> Assignment:
    try:
        unpacker = zlib.decompressobj()
        record = json.loads(unpacker.decompress(b64decode(text), MAX_SEALED))
        if unpacker.eof and restore_markup(record["paper"]):  # so its checksum has been checked
            contents = record["paper"].get("images", {}) | record.get("images", {})
            images = {
                id: {written: Image("", "", name, contents[name]) for written, name in used.items()}
                for id, used in record.get("image names", {}).items()
            }
            return Assignment(Paper(record["paper"]), record["key"], version, images=images)
    except (ValueError, zlib.error, KeyError, TypeError):
        pass
    message = "`assigned` is damaged; undo the edit, or copy it from an earlier copy of this key"
    raise Unsound([Problem(("assigned",), message)])


def _yaml(data: Any) -> str:
    return yaml.serialize(_node(data), Dumper=yaml.SafeDumper, allow_unicode=True, width=10**6)


def _node(data: Any) -> yaml.Node:
    if isinstance(data, str):
        return _scalar(data)
    inner = [*data, *data.values()] if isinstance(data, dict) else data
    one_line = all(isinstance(x, str) and re.fullmatch(r"[\w .%/*+-]{1,24}", x) for x in inner)
    if isinstance(data, dict):
        pairs = [(_scalar(key), _node(value)) for key, value in data.items()]
        one_line = one_line and not data.keys() & {"ask", "text"}  # room to add a line
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=one_line)
    return yaml.SequenceNode("tag:yaml.org,2002:seq", list(map(_node, data)), flow_style=one_line)


def _scalar(text: str) -> yaml.Node:
    """Bare wherever any YAML tool would write it back the same; `No` and `1:5` get quotes."""
    tag = "str"
    if re.fullmatch(r"0|[1-9][0-9]{0,14}", text):
        tag = "int"
    elif re.fullmatch(r"[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        tag = "float"
    elif text in ("true", "false"):
        tag = "bool"
    style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
    return yaml.ScalarNode(f"tag:yaml.org,2002:{tag}", text, style=style)
