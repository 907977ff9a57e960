"""A Venn diagram as its table: a cell for each way that the events can fall, with totals."""

from collections.abc import Sequence
from itertools import product

from tutor.bank.condition_phrases import ConditionNames
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE, TRUE, made
from tutor.engine.measures import NOTHING, Conditions, all_of
from tutor.errors import Unanswerable
from tutor.messages import Picture, TextTable, spoken
from tutor.teaching.explaining.writer import Writer

_MOST_EVENTS = 4


def venn(writer: Writer) -> Picture:
    """A cell that the facts leave open has a dash."""
    model = writer.model
    events = list(filter(model.is_event, model.names)) if isinstance(model, EventModel) else []
    if not 2 <= len(events) <= _MOST_EVENTS:
        raise Unanswerable("a Venn diagram needs two to four events")
    if not writer.working.goals:  # as with `where`, when the model holds a stand-in
        raise Unanswerable("nothing is asked of this model as it stands")
    half = (len(events) + 1) // 2
    rows, columns = _ways(events[:half]), _ways(events[half:])

    def name(way: Conditions) -> str:
        return ConditionNames(writer.names).name(way) if way else "total"

    def line(row: Conditions) -> tuple[str, ...]:
        cells = (writer.events.chance(row | column, NOTHING) for column in [*columns, NOTHING])
        return name(row), *(writer.cell(cell) if cell.of else "1" for cell in cells)

    table = TextTable(("", *map(name, columns), "total"), tuple(map(line, rows)), line(NOTHING))
    said = [
        f'Row "{first}", column "{title}": {"not settled" if cell == "–" else cell}.'
        for first, *cells in (*table.rows, table.footer)
        for title, cell in zip(table.header[1:], cells, strict=True)
    ]
    return Picture("The Venn diagram, as a table", table, spoken(said))


def _ways(events: Sequence[str]) -> list[Conditions]:
    each = ([made("=", event, truth) for truth in (TRUE, FALSE)] for event in events)
    return [all_of(*way) for way in product(*each)]
