"""A Venn diagram as its table: a cell for each way that the events can fall, with totals."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from tutor.bank.condition_phrases import ConditionNames
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE, TRUE, made
from tutor.engine.measures import NOTHING, Chance, Conditions, all_of
from tutor.errors import Unanswerable
from tutor.messages import HIDDEN, Picture, TextTable, spoken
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
        return name(row), *(_entry(writer, cell) for cell in cells)

    table = TextTable(("", *map(name, columns), "total"), tuple(map(line, rows)), line(NOTHING))
    said = [
        f'Row "{first}", column "{title}": {"not settled" if cell == "–" else cell}.'
        for first, *cells in (*table.rows, table.footer)
        for title, cell in zip(table.header[1:], cells, strict=True)
    ]
    return Picture("The Venn diagram, as a table", table, spoken(said))


def _entry(writer: Writer, cell: Chance) -> str:
    """Where A and B never both happen, "A and not B" would give P(A) away."""
    if not cell.of:
        return "1"
    secrets = (q.of for q in writer.withheld.meanings if isinstance(q, Chance) and not q.given)
    model = writer.events
    is_secret = any(
        _is_within(model, x, cell.of) and _is_within(model, cell.of, x) for x in secrets
    )
    return HIDDEN if is_secret else writer.cell(cell)


def _is_within(model: EventModel, inner: Conditions, outer: Conditions) -> bool:
    with suppress(Unanswerable):
        outside = model.negation(outer)
        return outside is not None and not model.value(model.chance(inner | outside, NOTHING))
    return False


def _ways(events: Sequence[str]) -> list[Conditions]:
    each = ([made("=", event, truth) for truth in (TRUE, FALSE)] for event in events)
    return [all_of(*way) for way in product(*each)]
