"""Putting a part to a student, and doing their arithmetic. Neither needs the key."""

from collections.abc import Sequence

from tutor.bank.prompt import LETTERS, Prompt
from tutor.messages import Message, Say, Table
from tutor.notation.display import equals
from tutor.notation.typed import Unreadable, read_number


def ask(prompt: Prompt, index: int, parts: int) -> list[Message]:
    number = f"Part {index + 1} of {parts}. " if parts > 1 else ""
    messages: list[Message] = [Say(number + prompt.ask, "ask")]
    if prompt.choices:
        options = (f"  ({LETTERS[i]}) {text}" for i, text in enumerate(prompt.choices))
        messages.append(Say("\n".join(options)))
    elif prompt.kind == "distribution":
        order = "; ".join(prompt.sheet[0].rows)
        messages.append(Say(f"Type {prompt.wanted}: {order}.", "aside"))
    elif prompt.kind == "interval":
        messages.append(Say(f"Type {prompt.wanted}.", "aside"))
    if prompt.precision:
        messages.append(Say(prompt.precision, "aside"))
    return messages


def sheet_table(prompt: Prompt, cells: Sequence[str] = ()) -> Table:
    """A table to fill in, with the cells so far in the order they are typed."""
    filled = dict(zip(((column.title, row) for column, row in prompt.blanks), cells, strict=False))
    columns = [column for column in prompt.sheet if column.title != "total"]
    rows = tuple(
        (row, *(filled.get((column.title, row), "") for column in columns))
        for row in columns[0].rows
    )
    sums = (filled.get(("total", "total"), "") if c.title == "numerator" else "" for c in columns)
    return Table(("hypothesis", *(column.title for column in columns)), rows, ("total", *sums))


def next_blank(prompt: Prompt, filled: int) -> str:
    """What to type next in a sheet that is partly filled."""
    column, row = prompt.blanks[filled]
    left = column.rows[column.rows.index(row) :]
    if column.title == "total":
        return "What do the numerators add up to?"
    if column.title == "end":
        return f"What is the {row} end?"
    if len(left) == 1:
        return f'What is the {column.title} for "{row}"?'
    rest = "the whole column" if left == column.rows else "the rest of the column"
    return f'Type the {column.title} for "{row}", or {rest} on one line.'


def calculate(text: str) -> list[Message]:
    if not text:
        return [Say("Type a sum after it, such as `calc 0.3 * 0.2 + 0.1`.")]
    try:
        x = read_number(text, "number").value
    except Unreadable as error:
        return [Say(str(error))]
    return [Say(f"{text} {equals(x)}")]
