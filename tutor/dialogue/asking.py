"""Putting a part to a student, in practice, a drill or a paper. None of it needs the key."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from tutor.bank.picking import read_picked
from tutor.bank.prompt import Blanks, Prompt, read_cells
from tutor.messages import HIDDEN, Ask, Message, Say, TextTable
from tutor.notation.display import shown
from tutor.notation.typed import Unreadable, read_number, reading_note
from tutor.notation.typed_formulas import read_formula
from tutor.notation.typed_laws import read_law


def can_be_read(line: str, prompt: Prompt) -> bool:
    """As an answer, or as some of its cells."""
    try:
        if prompt.choices:
            read_picked(line, prompt)
        elif prompt.is_whole_distribution:
            whole_as_read(line, prompt)
        elif prompt.sheet:
            read_cells(line, prompt)
        else:
            read_number(line, prompt.form)
    except Unreadable:
        return False
    return True


def whole_as_read(line: str, prompt: Prompt) -> str:
    """A named distribution, or a formula. Raises `Unreadable`."""
    if prompt.kind == "named":
        return read_law(line, prompt.unnamed).text(prompt.unnamed)
    return read_formula(line, prompt.variable).text(prompt.variable)


def how_it_was_read(echo: str) -> list[Message]:
    return [Say(reading_note(echo), "aside")] if echo else []


def ask_part(prompt: Prompt, label: str = "") -> list[Message]:
    messages: list[Message] = [
        Ask(label + prompt.ask, prompt.kind, prompt.choices, _blanks(prompt))
    ]
    if prompt.kind == "distribution":
        order = "; ".join(prompt.sheet[0].rows)
        messages.append(Say(f"Type {prompt.wanted}: {order}.", "aside"))
    elif prompt.kind in ("interval", "selection", "named", "formula"):
        messages.append(Say(f"Type {prompt.wanted}.", "aside"))
    if prompt.precision:
        messages.append(Say(prompt.precision, "aside"))
    return messages


def ask_again(prompt: Prompt) -> Ask:
    """For a part that is still on the screen, so its choices are not listed again."""
    return Ask("What is your answer?", prompt.kind, blanks=_blanks(prompt))


def ask_blank(prompt: Prompt, cells: Sequence[str], with_table: bool) -> list[Message]:
    """What comes after these cells. A table is shown again at the top of each column."""
    if prompt.kind != "table" and not cells:
        return []
    column, row = prompt.blanks[len(cells)]
    left = column.rows[column.rows.index(row) :]
    blanks = tuple((column.title, name) for name in left)
    asking = Ask(_next_blank(column, left), prompt.kind, blanks=blanks)
    if prompt.kind == "table" and (with_table or left == column.rows):
        return [sheet_table(prompt, [*cells, HIDDEN]), asking]
    return [asking]


def sheet_table(prompt: Prompt, cells: Sequence[str] = ()) -> TextTable:
    """A table to fill in, with the cells so far in the order they are typed."""
    filled = dict(zip(((column.title, row) for column, row in prompt.blanks), cells, strict=False))
    columns = [column for column in prompt.sheet if column.title != "total"]
    rows = tuple(
        (row, *(filled.get((column.title, row), "") for column in columns))
        for row in columns[0].rows
    )
    sums = (filled.get(("total", "total"), "") if c.title == "numerator" else "" for c in columns)
    return TextTable(("hypothesis", *(column.title for column in columns)), rows, ("total", *sums))


def by_column(prompt: Prompt, values: Sequence[Fraction]) -> str:
    """A sheet's cells so far, on one line."""
    cells = iter(map(shown, values))
    columns = [(c.title, ", ".join(islice(cells, len(c.rows)))) for c in prompt.sheet]
    named = prompt.kind == "table"
    return "; ".join(f"{title} {text}" if named else text for title, text in columns if text)


def _blanks(prompt: Prompt) -> tuple[tuple[str, str], ...]:
    return tuple((column.title, row) for column, row in prompt.blanks)


def _next_blank(column: Blanks, left: tuple[str, ...]) -> str:
    row = left[0]
    if column.title == "total":
        return "What do the numerators add up to?"
    if column.title == "end":
        return f"What is the {row} end?"
    if len(left) == 1:
        return f'What is the {column.title} for "{row}"?'
    rest = "the whole column" if left == column.rows else "the rest of the column"
    return f'Type the {column.title} for "{row}", or {rest} on one line.'
