"""YAML to lists, mappings and text, refusing whatever YAML would silently change."""

import re
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

from tutor.bank.problems import BadFile, Finding, Place, Problem
from tutor.bank.reading.yaml_parser import YamlParser

MAX_NESTING = 30
MAX_NODES = 2_000_000
MAX_QUESTION_NODES = 400_000
MAX_ALIASED = 500_000  # nodes, and tens of characters, that aliases may repeat
QUOTE = "put the text in quotes"

_PROSE = {"title", "story", "ask", "text", "choices", "hints", "feedback", "explanation", "source"}
_PROSE |= {"labels", "lesson", "glossary", "words", "values"}
_COMMENT = re.compile(r"([ \t]+)#+([^\r\n]*)")
_SPLIT_NUMBER = re.compile(r",(?:\d{3}(?!\d)|0\d)")
_TEX = re.compile(
    r"(?<!\\)\\(?:[abefrvLNP][A-Za-z]"
    r"|(?:n(?:abla|e |eg|eq|ot|otin|mid|u)|t(?:au|frac|heta|ilde|imes|o |op|ext\w*))\b)"
)
_DIGIT_COMMA = re.compile(r",\d")
# Text in quotes that YAML does not take as such: curly ones, or any after the first word.
_QUOTATION = re.compile(
    r"«[^«»]*»|(?<!\w)[\"“”„»](?=\S)[^\"“”„«»]*(?<=\S)[\"“”«](?!\w)"
    r"|(?<!\w)['‘’‚](?=\S)(?:[^'‘’‚]|(?<=\w)['’](?=\w))*(?<=\S)['‘’](?!\w)"
)
_QUOTE_MARK = re.compile("[\"“”„«»'‘’‚]")
_REST_OF_FLOW = re.compile(r",[^\]}]{0,1000}")
_MENDS = [
    (r"^\s*```", "this is a Markdown fence, not YAML; delete the line"),
    (r": [“‘]", "curly quotes do not count as quotes; retype them as straight ones"),
    (r"\{[^\"']*;.*:", "entries inside {...} are separated by commas; replace the ;"),
    (
        r"(?::|-)\s+(?=[\[{])[^\"']*(?:\$[^$\"']*[{\[]|[\[,:] *(?:\*|!\[))",
        "inside [...] or {...}, YAML gives braces, * and ! a meaning; use single quotes",
    ),
    (r"^\s*\t", "a tab is used to indent; use spaces"),
    (
        r"(?::|-)\s+\{.*\}[^\s,}\]]|(?::|-)\s+\{[^{}]*\}\s+[^\s#]",
        f"YAML reads a {{ at the start as a mapping; {QUOTE}",
    ),
    (
        r"(?::|-)\s+[\"'].*[\"']\s*[^\s#,\]}:]",
        "text follows a closing quote; write it after `|` on its own lines",
    ),
    (
        r"(?::|^\s*-)\s+(?:[%@`*!]|[>|] ?\w|\[.*\]\s*\w)",
        f"YAML gives the first character a meaning; {QUOTE}",
    ),
    (r"[\[{][^\"']*[\[{][^\"']*:%", f"braces inside [...] or {{...}} start a mapping; {QUOTE}"),
    (r"^[^\[{#]*: [^\[{\"'#]*:(?: |$)", f"YAML reads ': ' inside text as a new key; {QUOTE}"),
]


class Document:
    """One YAML file. Every scalar is text, so `1:5`, `No` and `010` mean what they say."""

    def __init__(self, file: Path | str, content: bytes, is_bank: bool = False) -> None:
        self.file, self._is_bank = str(file), is_bank
        self.findings: list[Finding] = []
        self._positions: dict[Place, tuple[int, int]] | None = None
        try:
            self.text: str = Reader(content).buffer[:-1].removeprefix("\ufeff")
        except ReaderError as error:
            raise BadFile([self._unreadable(content, error)]) from None
        self.data = self._read(None)

    def locate(self, problem: Problem) -> Finding:
        if self._positions is None:  # only a file with problems pays for positions
            self._positions = {}
            self._read(self._positions)
        place = problem.place
        while place and place not in self._positions:
            place = place[:-1]
        line, column = self._positions.get(place, (1, 1))
        return Finding(self.file, line, column, problem.message, problem.warning)

    def _finding(self, mark: Any, message: str) -> Finding:
        return Finding(self.file, mark.line + 1, mark.column + 1, message)

    def _unreadable(self, content: bytes, error: ReaderError) -> Finding:
        line = content[: error.position].count(b"\n") + 1
        if error.encoding == "unicode" and error.character:
            message = f"the file holds a control character (code {error.character}); delete it"
        else:
            message = "this is not UTF-8 text; save the file again with the encoding UTF-8"
        return Finding(self.file, line, 1, message)

    def _read(self, positions: dict[Place, tuple[int, int]] | None) -> Any:
        self._parser = YamlParser(self.text)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._unused: dict[str, Any] = {}
        self._record, self._nodes, self._aliased, self._size = positions, 0, 0, 0
        self._last_node = MAX_NODES
        try:
            self._parser.get_event()
            if isinstance(self._parser.get_event(), yaml.StreamEndEvent):
                return ""
            data = self._node(self._parser.get_event(), (), False)
            self._parser.get_event()
            if not isinstance(event := self._parser.get_event(), yaml.StreamEndEvent):
                self._flag(event, "`---` starts a second document; remove it, or use two files")
        except yaml.MarkedYAMLError as error:
            raise BadFile([*self.findings, self._syntax_error(error)]) from None
        for name, event in self._unused.items():
            self._flag(event, f"YAML takes &{name} as an anchor and drops it; {QUOTE}")
        return data

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> Finding:
        if pasted := re.search(r"^ *(?:- *)?(?:\w+:)?\xa0", self.text, re.MULTILINE):
            line = self.text.count("\n", 0, pasted.start()) + 1
            return Finding(self.file, line, len(pasted[0]), _PASTED_SPACE)
        if "nesting depth" in (error.problem or ""):  # newer parsers have a limit of their own
            return self._finding(error.problem_mark, _TOO_DEEP)
        if re.search("escape|hexdecimal", error.problem or ""):  # libyaml's spelling
            return self._finding(error.problem_mark, _BACKSLASH)
        lines = self.text.splitlines()
        no_colon = error.problem == "could not find expected ':'"
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        for mark in reversed(marks) if no_colon else marks:
            for pattern, mend in _MENDS:
                if mark.line < len(lines) and re.search(pattern, lines[mark.line][:500]):
                    return self._finding(mark, mend)
        if no_colon:
            mend = "this line is neither `key: value` nor indented as text; indent it, or add ': '"
            return self._finding(marks[-1], mend)
        unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
        mend = "close the bracket or quote" if unclosed else "check the indentation and colons"
        return self._finding(
            marks[-1 if unclosed else 0], f"this is not valid YAML ({error.problem}); {mend}"
        )

    def _flag(self, event: Any, message: str) -> None:
        if self._record is None:
            self.findings.append(self._finding(event.start_mark, message))

    def _refuse(self, event: Any, message: str) -> BadFile:
        return BadFile([self._finding(event.start_mark, message)])

    def _node(self, event: Any, place: Place, in_flow: bool) -> Any:
        kind, before = type(event), self._size
        self._nodes += 1
        if self._is_bank and len(place) == 2 and place[0] == "questions":
            self._last_node = min(self._nodes + MAX_QUESTION_NODES, MAX_NODES)
        if self._nodes > self._last_node:
            raise self._refuse(event, _FILE_TOO_LONG if self._nodes > MAX_NODES else _TOO_LONG)
        if self._record is not None and (kind is yaml.ScalarEvent or place not in self._record):
            self._record[place] = _position(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        if event.tag is not None and event.tag != "tag:yaml.org,2002:str":
            self._flag(event, f"YAML takes a ! at the start as a tag and drops it; {QUOTE}")
        if kind is yaml.ScalarEvent:
            result = event.value
            self._size += 1 + len(result) // 10
            if not event.style:
                self._check_plain(event, place, in_flow)
            elif event.style == '"' and _TEX.search(
                self.text, event.start_mark.index, event.end_mark.index
            ):
                self._flag(event, _BACKSLASH)
        elif len(place) >= MAX_NESTING:
            raise self._refuse(event, _TOO_DEEP)
        else:
            self._size += 1
            read = self._mapping if kind is yaml.MappingStartEvent else self._sequence
            result = read(place, bool(event.flow_style))
            if len(place) == 1:
                self._last_node = MAX_NODES
        if event.anchor:
            self._anchors[event.anchor] = result, self._size - before
            if kind is yaml.ScalarEvent and _PROSE.intersection(place):
                self._unused[event.anchor] = event
        return result

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            self._flag(event, f"YAML takes *{event.anchor} as an alias, but none is set; {QUOTE}")
            return event.anchor
        self._unused.pop(event.anchor, None)
        data, size = self._anchors[event.anchor]
        self._size += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise self._refuse(event, f"aliases repeat over {MAX_ALIASED:,} entries; use fewer")
        return data

    def _sequence(self, place: Place, in_flow: bool) -> list[Any]:
        items: list[Any] = []
        tight, spaced = None, False
        while type(event := self._parser.get_event()) is not yaml.SequenceEndEvent:
            items.append(item := self._node(event, (*place, len(items)), in_flow))
            if in_flow and isinstance(item, str):
                end = event.end_mark.index
                spaced = spaced or self.text.startswith(", ", end)
                if item[-1:].isdigit() and _DIGIT_COMMA.match(self.text, end):
                    tight = tight or event
        if tight and spaced:
            self._flag(tight, _COMMA_IN_NUMBER)
        return items

    def _mapping(self, place: Place, in_flow: bool) -> dict[str, Any]:
        items: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while type(event := self._parser.get_event()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise self._refuse(event, f"YAML reads this as a key made of brackets; {QUOTE}")
            key = event.value
            if self._record is not None and key not in items:
                self._record[*place, key] = _position(event)
            inner = (*place, key) if key not in items else (*place, key, "again")
            item = self._node(self._parser.get_event(), inner, in_flow)
            if key == "<<":
                for other in item if isinstance(item, list) else [item]:
                    if not isinstance(other, dict):
                        raise self._refuse(event, "`<<` merges mappings; give it one")
                    merged = other | merged
            elif key in items:
                self._flag(event, f"the key '{key}' is repeated; remove or rename one")
            elif key.startswith("\xa0"):
                self._flag(event, _PASTED_SPACE)
            elif in_flow and item == "" and (joined := re.fullmatch(r"(.+?) ?[:=] ?([^%].*)", key)):
                self._flag(event, f"this needs a colon and a space; write {joined[1]}: {joined[2]}")
                items[joined[1]] = joined[2]
            elif in_flow and item == "" and items:
                self._flag(event, _DECIMAL_COMMA if key[:1].isdigit() else _COMMA_IN_TEXT)
            else:
                items[key] = item
        return merged | items if merged else items

    def _check_plain(self, event: Any, place: Place, in_flow: bool) -> None:
        text, end = event.value, event.end_mark.index
        if in_flow:
            if text.count("(") > text.count(")"):
                self._flag(event, _COMMA_IN_TEXT)
            elif _QUOTE_MARK.search(text) and _cuts_quotation(text, self.text, end):
                self._flag(event, _COMMA_IN_QUOTATION)
            elif _SPLIT_NUMBER.match(self.text, end) and re.search(r"(?<![\d.])\d{1,3}$", text):
                self._flag(event, _COMMA_IN_NUMBER)
        if (comment := _COMMENT.match(self.text, end)) and _cuts_text(text, comment, place):
            self._flag(
                event,
                f"YAML takes ' #' as the start of a comment, which cuts this to '{text[-30:]}'; "
                f"{QUOTE}, or move the comment to a line of its own",
            )


_BACKSLASH = (
    "in double quotes a \\ changes the next letter; use single quotes, or put the text after `|`"
)
_PASTED_SPACE = "this is a non-breaking space, as pasted from a document; retype the spaces here"
_FILE_TOO_LONG = f"the file has over {MAX_NODES:,} entries; split it"
_TOO_LONG = f"this question has over {MAX_QUESTION_NODES:,} entries; use formulas and ranges"
_TOO_DEEP = f"this is nested over {MAX_NESTING} deep; flatten it"
_COMMA_IN_TEXT = f"inside [...] or {{...}} a comma splits this in two; {QUOTE}"
_COMMA_IN_QUOTATION = (
    "a comma splits this quotation in two, as YAML heeds only straight quotes round the whole "
    "text; put \"...\" or '...' round all of it"
)
_DECIMAL_COMMA = "a comma splits this number in two; write numbers like 0.5 and 15000"
_COMMA_IN_NUMBER = (
    "a comma between digits splits a number in two; write numbers like 0.5 and 15000, "
    "with a space after each comma of a list"
)


def _position(event: Any) -> tuple[int, int]:
    return event.start_mark.line + 1, event.start_mark.column + 1


def _cuts_quotation(text: str, source: str, end: int) -> bool:
    """Whether a quotation opens in this entry, and closes only after the comma that ends it."""
    if not (rest := _REST_OF_FLOW.match(source, end)):
        return False
    return any(q.start() < len(text) < q.end() for q in _QUOTATION.finditer(text + rest[0]))


def _cuts_text(text: str, comment: re.Match[str], place: Place) -> bool:
    """A comment is set apart from words before it: by two spaces, or by a sentence's end."""
    gap, remark = comment.groups()
    if not text:
        return remark[:1].isalnum() and bool(_PROSE.intersection(place))
    if not text[-1].isalpha() and not _PROSE.intersection(place[-2:]) - {"values"}:
        return False  # after a number or a formula
    if remark[:1].isdigit() or remark.startswith(" of "):
        return True
    if not _PROSE.intersection(place) or gap != " ":
        return False
    if text[-1] in ".?!" or place[-2:-1] == ("values",):
        return not remark.startswith(" ") and remark != ""
    return True
