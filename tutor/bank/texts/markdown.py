"""Markdown, by markdown-it, held to what cannot be mistaken for a sum or a price.

Lines keep the layout that `paragraphs` gives plain text, so only tables and what lies within a
paragraph are parsed here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from tutor.bank.placeholders import PLACEHOLDER, paragraphs
from tutor.bank.texts.pieces import FIRST_STAND_IN, STAND_IN, TextPiece
from tutor.errors import TutorError
from tutor.rich import LINK_SCHEMES

MOST_HELD = 10_000  # formulas and placeholders in one text
DEEPEST_EMPHASIS = 20
_WITHIN = r"(?:\\[^(]|[^\\$\n]|\n(?! *\n))"
_MATHS = re.compile(
    rf"\$\$(?P<display>{_WITHIN}+)\$\$(?!\$)|\$(?P<inline>{_WITHIN}+)\$(?![\d{{])"
    r"|\\\((?P<round>(?s:.)+?)\\\)|\\\[(?P<square>(?s:.)+?)\\\]"
)
_SPECIAL = re.compile(
    r"(?P<code>(?<!`)(?P<ticks>`+)(?!`)(?:.|\n(?! *\n))+?(?<!`)(?P=ticks)(?!`))"
    r"|\\(?P<escaped>[$*_`])|(?P<maths>\$+|\\[(\[])|(?P<command>\\[A-Za-z]+(?=\{(?!\{)))"
    rf"|(?P<private>{STAND_IN.pattern})|[{{}}]"
)
_VALUE = re.compile(rf"(?:{PLACEHOLDER.pattern})%?")
_COMMAND = re.compile(r"\\[A-Za-z]")
_RULE = re.compile(r" *+\|? *+:?-+:? *+(?:\| *+:?-+:? *+)*\|? *")
_GIVEN = re.compile(r"(?<=\w)\([^()|]*\|[^()|]*\)|\\\|")  # a bar that parts no cells
_NEW_ITEM = re.compile(r"(\n(?=\n| *(?:[-*•]|\d+[.)]) ))")
# As in `0.5 *0.3 + 0.2* 0.1`. The range is that of the stand-ins.
_TIMES = re.compile(r"(?<=[\d)%\U000f0000-\U0010ffff])\* +(?:[\d(\U000f0000-\U0010ffff]|\w\()")
_FILE = re.compile(r".*\.[A-Za-z]{3,4}")


def parse_text(text: str, has_values: bool) -> list[TextPiece] | None:
    """None if it turns out to have no markup."""
    parser = _Parser(has_values)
    pieces = list(parser.blocks(parser.with_stand_ins(text)))
    return pieces if parser.has_markup else None


class _Parser:
    def __init__(self, has_values: bool) -> None:
        self.has_values, self.has_markup = has_values, False
        self.held: list[TextPiece] = []

    def hold(self, piece: TextPiece) -> str:
        if len(self.held) == MOST_HELD:
            raise TutorError(f"this text has over {MOST_HELD:,} formulas and values; shorten it")
        self.held.append(piece)
        return chr(FIRST_STAND_IN + len(self.held) - 1)

    def with_stand_ins(self, text: str, is_code: bool = False) -> str:
        """For formulas, placeholders and escaped signs."""
        out, at = [], 0
        while found := _SPECIAL.search(text, at):
            shown, end = self._special(text, found, is_code)
            out += [text[at : found.start()], shown]
            at = end
        return "".join([*out, text[at:]])

    def _special(self, text: str, found: re.Match[str], is_code: bool) -> tuple[str, int]:
        if found["private"]:
            return self.hold(found[0]), found.end()
        if found[0] in "{}" and self.has_values and (value := _VALUE.match(text, found.start())):
            return self.hold(["value", value[0]]), value.end()
        if ticks := found["ticks"]:
            inside = self.with_stand_ins(found[0][len(ticks) : -len(ticks)], is_code=True)
            return ticks + inside + ticks, found.end()
        if is_code:
            return found[0], found.end()
        if found["escaped"]:
            self.has_markup = True
            return self.hold(found["escaped"]), found.end()
        if found["maths"] and (maths := _maths_at(text, found.start())):
            return self._maths(maths), maths.end()
        if found["command"] and self.has_values:
            from tutor.bank.texts.latex import takes_arguments

            if takes_arguments(found[0]):
                raise TutorError(f"{found[0]} is LaTeX, outside any maths; put it between $ and $")
        return found[0], found.end()

    def _maths(self, found: re.Match[str]) -> str:
        from tutor.bank.texts.latex import parse_formula  # 45 ms, which only maths should cost

        self.has_markup, kind = True, found.lastgroup or ""
        formula = parse_formula(found[kind], self.has_values)
        return self.hold(["maths", formula, kind in ("display", "square")])

    def blocks(self, text: str) -> Iterator[TextPiece]:
        lines: list[str] = []
        for has_bars, group in groupby(text.split("\n"), lambda line: "|" in line):
            rows = list(group)
            at = next((i for i, row in enumerate(rows) if i and _RULE.fullmatch(row)), 0)
            if has_bars and at and (table := self._table(rows[at - 1 :])):
                rows[at - 1 :] = [self.hold(table)]
            lines += rows
        for chunk in _NEW_ITEM.split(paragraphs("\n".join(lines))):
            (inline,) = _nodes(_MARKDOWN.parseInline(chunk))
            yield from self._inline(inline.children)

    def _table(self, lines: Sequence[str]) -> TextPiece:
        """None where Markdown would drop a cell, so that the lines stay as they were typed."""
        lines = [_GIVEN.sub(self._with_bar_held, line.strip()) for line in lines]
        bars = [line.removeprefix("|").removesuffix("|").count("|") for line in lines]
        table, *rest = _nodes(_MARKDOWN.parse("\n".join(lines)))
        if table.type != "table" or rest or max(bars) > bars[0]:
            return None
        self.has_markup = True
        rows = [row.children for section in table.children for row in section.children]
        cells = [[self._inline(cell.children[0].children) for cell in row] for row in rows]
        sides = [str(cell.attrs.get("style", "left")).split(":")[-1] for cell in rows[0]]
        return ["table", cells, sides]

    def _with_bar_held(self, found: re.Match[str]) -> str:
        return re.sub(r"\\?\|", self.hold("|"), found[0])

    def _inline(self, nodes: Sequence[SyntaxTreeNode]) -> list[TextPiece]:
        pieces: list[TextPiece] = []
        for node in nodes:
            self.has_markup |= node.type != "text"
            inner = self._inline(node.children)
            match node.type:
                case "em" | "strong":
                    pieces.append(["emphasis" if node.type == "em" else "strong", inner])
                case "code_inline":
                    pieces.append(["code", self._restored(f"`{node.content}`")])
                case "image" if not str(node.attrs["src"]).lower().startswith(LINK_SCHEMES):
                    pieces.append(["image", inner, _file_name(str(node.attrs["src"]))])
                case "link" | "image":
                    address = str(node.attrs.get("href") or node.attrs["src"])
                    pieces.append(["link", inner, self._restored(address)])
                case _:
                    pieces += self._restored(node.content)
        return pieces

    def _restored(self, text: str) -> list[TextPiece]:
        parts = enumerate(STAND_IN.split(text))
        return [self.held[ord(p) - FIRST_STAND_IN] if i % 2 else p for i, p in parts if p]


def _nodes(tokens: Sequence[Token]) -> list[SyntaxTreeNode]:
    for token in tokens:
        if max(accumulate(t.nesting for t in token.children or ()), default=0) > DEEPEST_EMPHASIS:
            raise TutorError(r"emphasis is nested too deeply here; write \* for a plain star")
    return SyntaxTreeNode(tokens).children


def _file_name(address: str) -> str:
    if STAND_IN.search(address):
        raise TutorError("an image's file name cannot hold a placeholder; name one file")
    return unquote(address)


def _maths_at(text: str, start: int) -> re.Match[str] | None:
    found = _MATHS.match(text, start)
    if found and (found[0][0] == "\\" or not _is_about_money(found)):
        return found
    if unclosed := re.compile(r"\\[(\[]|\$+(?=\\[A-Za-z])").match(text, start):
        end = {"\\(": "\\)", "\\[": "\\]"}.get(unclosed[0], unclosed[0])
        opening = " ".join(text[start : start + 30].split())
        raise TutorError(f"the maths that starts {opening} has no end; close it with {end}")
    return None


def _is_about_money(found: re.Match[str]) -> bool:
    """Pandoc's rule that a formula hugs its dollars, with what else a price can look like."""
    inside, before = (
        found["inline"] or found["display"],
        found.string[found.start() - 1 : found.start()],
    )
    if _COMMAND.search(inside):
        return False
    has_words = re.search(r"(?:^|\s)[^\W\d_]{2,}", re.sub(r"\{[^{}]*\}", "0", inside))
    if found["display"]:
        return bool(has_words) and not re.search(r"[=^_]", inside)
    return bool(
        (inside != inside.strip() and not re.search(r"[\^_]\{", inside))
        or re.match(r"[\w}]", before)
        or inside[-1] in "(/-–"
        or (inside[-1] in "+*=,;:" and found.string[found.end() : found.end() + 1].isalnum())
        or (re.match(r"[\d{.]", inside) and (has_words or re.search(r"\d \d+$", inside)))
    )


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Only round whole words, so that `6*7*8` and `(1-p)*(1-q)*r` stay as they are."""
    start, count = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    opens = re.fullmatch(r"[\s(\[\"'“‘—–/*_-][^\s)\],;:]", before + after)
    closes = re.fullmatch(r"[^\s(\[][\s)\].,;:!?\"'”’—–/*_-]", before + after)
    is_times = _TIMES.match(state.src, start)
    for delimiter in state.delimiters[count:]:
        delimiter.open &= bool(opens)
        delimiter.close &= bool(closes) and not is_times
    return True


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """`E[X](1-p)` is no link."""
        return url.lower().startswith(LINK_SCHEMES) or bool(_FILE.fullmatch(url))

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


_MARKDOWN = _Markdown("zero").enable(
    ["table", "emphasis", "backticks", "link", "image", "autolink"]
)
_MARKDOWN.inline.ruler.at("emphasis", _emphasis)
