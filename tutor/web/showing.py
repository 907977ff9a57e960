"""Messages as the page's HTML, with buttons and cells wherever an answer can be given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tutor.bank.prompt import LETTERS
from tutor.export import markup
from tutor.messages import (
    HIDDEN,
    Ask,
    Bar,
    CommandList,
    Equation,
    Message,
    Picture,
    Say,
    TextTable,
    lettered,
)
from tutor.web.pictures import (
    attribute,
    bar_html,
    column_titles,
    picture_html,
    scrolling,
    table_html,
)
from tutor.web.typesetting import equation_html
from tutor.web.wording import for_a_page

_IN_PROSE = re.compile(
    r"<(math|svg|button|pre|code)\b.*?</\1>|<[^>]*>"  # passed over
    r"|`(?P<typed>[^`<>]{1,80})`|(?P<query>\b(?:P|O|BF)\([^()<>`]{1,24}\))"
    r"|(?<=[\w)])\^(?:(?P<power>\d+(?:\.\d+)?|[a-z])(?![\w(^]|\.\d)|\((?P<sum>[^()<>]{1,20})\)(?!\^))",
    re.DOTALL,
)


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


class Menu(NamedTuple):
    """Acts to pick from, each shown as a bar of progress."""

    each: Mapping[str, Bar]


class Slider(NamedTuple):
    label: str
    reading: str
    at: int
    stops: int


class Panel(NamedTuple):
    """Sliders, which ask for the act `slide N`, and what they move."""

    result: Sequence[Message]
    picture: Sequence[Message]
    sliders: Sequence[Slider]
    rest: Sequence[Message]
    trouble: str = ""


Item = Message | Buttons | TextField | Menu | Panel


def buttons_html(buttons: Iterable[Button]) -> str:
    return "".join(button.html for button in buttons)


class Transcript:
    """Only the latest group of controls is live, so an old button cannot answer a new part."""

    def __init__(self) -> None:
        self.live, self._groups, self._has_choices = 0, 0, False
        self.takes_several = self.wants_yes_or_no = False
        self.send = "Check"  # on the button under cells or boxes

    def html(self, messages: Sequence[Item], links: Mapping[str, Button] = {}) -> str:
        pieces = []
        for before, message, after in zip(
            [None, *messages], messages, [*messages[1:], None], strict=False
        ):
            if isinstance(message, Ask):
                pieces.append(self._ask(message, before if _is_sheet(before, message) else None))
            elif isinstance(message, Panel):
                pieces.append(self._panel(message))
            elif not _is_sheet(message, after):
                pieces.append(_plain(message))
        return _dressed("".join(pieces), links)

    def swaps(self, panel: Panel) -> dict[str, str]:
        """What the live panel holds, by the IDs of its elements."""
        return {id: _dressed(html, {}) for id, html in self._held(panel).items()}

    def _held(self, panel: Panel) -> dict[str, str]:
        trouble = [Say(panel.trouble, "close")] if panel.trouble else []
        moved = {"result": panel.result, "picture": panel.picture, "rest": panel.rest}
        held = {name: "".join(map(_plain, x)) for name, x in (moved | {"trouble": trouble}).items()}
        held["result"] = held["result"].replace("≈ ", "≈&nbsp;")
        held |= {str(i): markup.text(slider.reading) for i, slider in enumerate(panel.sliders)}
        return {f"panel-{self.live}-{name}": html for name, html in held.items()}

    def _panel(self, panel: Panel) -> str:
        """A screen reader hears the result as it moves, and not the whole picture again."""
        self._groups += 1
        self.live, self._has_choices = self._groups, False
        swaps = self._held(panel)

        def holder(name: object, more: str = "", tag: str = "div") -> str:
            id = f"panel-{self.live}-{name}"
            return f'<{tag} id="{id}" {more}>{swaps[id]}</{tag}>'

        sliders = "".join(
            f'<label class="slider"><span>{markup.text(label)}</span>'
            + holder(i, 'aria-hidden="true"', "b")
            + f'<input type="range" min="0" max="{stops - 1}" value="{at}" data-slide="slide {i}" '
            f'aria-valuetext="{attribute(reading)}"></label>'
            for i, (label, reading, at, stops) in enumerate(panel.sliders)
        )
        return (
            f'<div class="answer panel" data-group="{self.live}" aria-live="off">'
            + holder("result", 'class="result" role="status"')
            + holder("picture")
            + f'<fieldset aria-label="Numbers to change">{sliders}</fieldset>'
            + holder("trouble", 'role="status"')
            + f"{holder('rest')}</div>"
        )

    def settle(self, has_choices: bool, is_open: bool) -> None:
        """After a reply, by what the chat is waiting for now."""
        self.wants_yes_or_no &= is_open
        if not is_open or (self._has_choices and not has_choices):
            self.live = 0

    def _ask(self, ask: Ask, sheet: Item | None) -> str:
        question, self.wants_yes_or_no = _plain(Say(ask.text, "ask")), ask.kind == "yes-no"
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


def _dressed(html: str, links: Mapping[str, Button]) -> str:
    """Words between backticks become their button, or else code; and powers are raised."""

    def dress(found: re.Match[str]) -> str:
        if words := found["typed"]:
            return links[words].html if words in links else f"<code>{words}</code>"
        if power := found["power"] or found["sum"]:
            return f'<sup><span class="unseen">^(</span>{power}<span class="unseen">)</span></sup>'
        return f'<span class="unbroken">{found[0]}</span>' if found["query"] else found[0]

    return _IN_PROSE.sub(dress, html)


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
    header = column_titles(table)
    grid = markup.grid(header, lines[: len(table.rows)], lines[-1] if table.footer else ())
    return scrolling(grid) + f'<button class="main" data-between="; ">{send}</button>'


def _plain(message: Message | Buttons | TextField | Menu) -> str:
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
        case Menu(acts):
            rows = (
                f'<button type="button" class="choice" data-act="{attribute(act)}">'
                f"{bar_html(bar)}</button>"
                for act, bar in acts.items()
            )
            return f'<div class="bars">{"".join(rows)}</div>'
        case Say(text, tone) if text.startswith("- "):  # one line alone would not be a list
            return markup.prose(for_a_page(text) + "\n", tone)
        case Say():
            return markup.messages([Say(for_a_page(message.text), message.tone)])
        case Equation():
            return equation_html(message)
        case CommandList(entries):
            return f'<dl class="commands">{"".join(_command(*entry) for entry in entries)}</dl>'
        case TextTable():
            return scrolling(table_html(message))
        case Picture():
            return picture_html(message)
    return markup.messages([message])


def _command(name: str, argument: str, about: str) -> str:
    usage = (
        f"<code>{markup.text(f'{name} {argument}')}</code>" if argument else Button(name, name).html
    )
    return f"<dt>{usage}</dt><dd>{markup.text(about)}</dd>"
