"""Messages as the page's HTML, with buttons and cells wherever an answer can be given."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from tutor.bank.prompt import LETTERS
from tutor.characters import controls_spelt_out
from tutor.export import markup
from tutor.messages import (
    HIDDEN,
    Ask,
    CommandList,
    Equation,
    Message,
    Picture,
    Say,
    TextTable,
    lettered,
)

_TO_TYPE = re.compile(r"`([^`<>\"]{1,80})`")


class Button(NamedTuple):
    """It sends a `line` as if typed, or else asks the page's app to `act`."""

    label: str
    line: str | None = None
    act: str = ""
    is_main: bool = False

    @property
    def html(self) -> str:
        does = f'data-act="{attribute(self.act)}"'
        if self.line is not None:
            does = f'data-line="{attribute(self.line)}"'
        kind = ' class="main"' if self.is_main else ""
        return f'<button type="button" {does}{kind}>{markup.line(self.label)}</button>'


class Buttons(NamedTuple):
    """In the conversation itself. With a title, they are folded away under it."""

    each: Sequence[Button]
    title: str = ""


class TextField(NamedTuple):
    """Asks for a few words, and gives them to an act."""

    label: str
    act: str
    button: str


Item = Message | Buttons | TextField


def attribute(text: str) -> str:
    return escape(controls_spelt_out(text))


def buttons_html(buttons: Iterable[Button]) -> str:
    return "".join(button.html for button in buttons)


class Transcript:
    """Only the latest group of controls is live, so an old button cannot answer a new part."""

    def __init__(self) -> None:
        self.live, self._groups, self._has_choices = 0, 0, False
        self.takes_several = False
        self.send = "Check"  # on the button under cells or boxes

    def html(self, messages: Sequence[Item]) -> str:
        pieces = []
        for before, message, after in zip(
            [None, *messages], messages, [*messages[1:], None], strict=False
        ):
            if isinstance(message, Ask):
                pieces.append(self._ask(message, before if _is_sheet(before, message) else None))
            elif not _is_sheet(message, after):
                pieces.append(_plain(message))
        return "".join(pieces)

    def settle(self, has_choices: bool, is_open: bool) -> None:
        """After a reply, by what the chat is waiting for now."""
        if not is_open or (self._has_choices and not has_choices):
            self.live = 0

    def _ask(self, ask: Ask, sheet: Item | None) -> str:
        question = _plain(Say(ask.text, "ask"))
        is_one_column = len({column for column, _ in ask.blanks}) == 1
        if not ask.choices and not is_one_column:
            self.live = self.live if ask.kind in ("choice", "selection") else 0
            return question
        self._groups += 1
        self.live, self._has_choices = self._groups, bool(ask.choices)
        self.takes_several = ask.kind == "selection"
        inner = _choices(ask, self.send) if ask.choices else _cells(ask, sheet, self.send)
        name = "Choices" if ask.choices else "Cells to fill in"
        return (
            f'{question}<form class="answer" data-group="{self.live}">'
            f'<fieldset aria-label="{name}">{inner}</fieldset></form>'
        )


def _is_sheet(table: Item | None, ask: Item | None) -> bool:
    """A table that is followed by a call for one of its columns is where that column is typed."""
    if not isinstance(table, TextTable) or not isinstance(ask, Ask):
        return False
    return ask.kind == "table" and any(HIDDEN in row for row in (*table.rows, table.footer))


def _choices(ask: Ask, send: str) -> str:
    each = [
        (lettered(i), f"<b>{lettered(i)}</b> <span>{markup.line(text)}</span>")
        for i, text in enumerate(ask.choices)
    ]
    if ask.kind != "selection":
        return "".join(
            f'<button type="button" class="choice" data-line="{letter}">{text}</button>'
            for letter, text in each
        )
    boxes = (
        f'<label class="choice"><input type="checkbox" value="{LETTERS[i]}">{text}</label>'
        for i, (_, text) in enumerate(each)
    )
    return (
        "".join(boxes) + f'<button class="main" data-between=", " data-empty="none">{send}</button>'
    )


def _cells(ask: Ask, sheet: Item | None, send: str) -> str:
    column, wanted = ask.blanks[0][0], [row for _, row in ask.blanks]

    def cell(row: str) -> str:
        label = attribute(column if row == column else f"{column}: {row}")
        return f'<input type="text" aria-label="{label}" autocomplete="off" autocapitalize="off">'

    table = (
        sheet
        if isinstance(sheet, TextTable)
        else TextTable(("", column), tuple((r, "") for r in wanted))
    )
    lines = [[markup.text(text) for text in row] for row in (*table.rows, table.footer) if row]
    if column == "total" and table.footer:
        lines[-1][table.footer.index(HIDDEN)] = cell(column)
    else:
        for line, row in zip(lines[len(table.rows) - len(wanted) :], wanted, strict=False):
            line[table.header.index(column)] = cell(row)
    header = [markup.text(title) or '<span class="unseen">row</span>' for title in table.header]
    grid = markup.grid(header, lines[: len(table.rows)], lines[-1] if table.footer else ())
    return _scrolling(grid) + f'<button class="main" data-between="; ">{send}</button>'


def _plain(message: Item) -> str:
    match message:
        case Buttons(each, title):
            row = f'<div class="buttons">{buttons_html(each)}</div>'
            return (
                f"<details><summary>{markup.line(title)}</summary>{row}</details>" if title else row
            )
        case TextField(label, act, button):
            field = f'<label>{markup.text(label)} <input type="text" required></label>'
            send = f'<button class="main">{markup.text(button)}</button>'
            return f'<form class="named buttons" data-act="{attribute(act)}">{field}{send}</form>'
        case Say(text, "heading"):
            return f"<h2>{markup.line(text)}</h2>"
        case Say():
            return _TO_TYPE.sub(r"<code>\1</code>", markup.messages([message]))
        case Equation(sides, result):
            pieces = [sides[0], *(f"= {side}" for side in sides[1:]), result]
            spans = " ".join(f"<span>{markup.text(piece)}</span>" for piece in pieces if piece)
            return f'<p class="equation">{spans}</p>'
        case CommandList(entries):
            return f'<dl class="commands">{"".join(_command(*entry) for entry in entries)}</dl>'
        case TextTable() | Picture():
            return _scrolling(markup.messages([message]))
    return markup.messages([message])


def _command(name: str, argument: str, about: str) -> str:
    usage = (
        f"<code>{markup.text(f'{name} {argument}')}</code>" if argument else Button(name, name).html
    )
    return f"<dt>{usage}</dt><dd>{markup.text(about)}</dd>"


def _scrolling(html: str) -> str:
    """What is wider than a phone scrolls by itself, and the keyboard can reach it."""
    return f'<div class="wide" tabindex="0">{html}</div>'
