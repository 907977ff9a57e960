"""A table's cells in a sentence: `0.4 for willow and 0.6 for marsh`."""

import re

from tutor.dialogue.turn import Turn
from tutor.notation.hesitation import without_reason
from tutor.notation.loose_sums import loose_values
from tutor.talk_data import entries_in, talk_data
from tutor.teaching.claims.mentions import FILLER, words_in

_ROUND_A_CELL = FILLER | set(entries_in(talk_data("words")["working"]["round-a-cell"]))


def cells_in_words(turn: Turn, line: str) -> str:
    """One cell, or the rest of a column. Values go by their rows' names, if they have those."""
    if not turn.sheet or turn.part.prompt.kind != "table" or turn.open_steps:
        return ""
    blanks = turn.part.prompt.blanks[turn.sheet.in_reach :]
    values = loose_values(without_reason(line))
    rows = [set(words_in(row)) for column, row in blanks if column == blanks[0][0]]
    if not values or len(values) not in (1, len(rows)) or any(x.is_worked_out for x in values):
        return ""
    if any(x.text.isdigit() or re.match(r" *(?:of|have|has|are|get)\b", x.trail) for x in values):
        return ""  # "part 1", or "15% have it"
    said = words_in(" ".join([*(x.lead for x in values), values[-1].trail]))
    labels = set().union(*rows) if values[1:] else set()
    if not set(said) <= _ROUND_A_CELL | labels:
        return ""
    places = []
    for at, x in enumerate(values):
        own = set(words_in(f"{x.before} {x.after}"))
        named = [place for place, row in enumerate(rows) if values[1:] and row <= own]
        if named[1:]:
            return ""
        places.append(named[0] if named else at)
    if len(set(places)) < len(places):
        return ""
    return " ".join(
        values[places.index(place)].text.replace(" ", "") for place in range(len(values))
    )
