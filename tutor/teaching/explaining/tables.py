"""The tables of a working: updates, predictions, averages, running totals and counts."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from tutor.engine.distribution import Distribution
from tutor.engine.events import Data, Event, once
from tutor.engine.formulas import Average, Peak, RunningTotal
from tutor.engine.model import involves
from tutor.engine.quantities import Count, Quantity, Role, belief, role
from tutor.engine.steps import Route
from tutor.engine.update import MOST_ROWS, Title, Update
from tutor.messages import GAP, Picture, Plot, TextTable
from tutor.notation.display import shown
from tutor.teaching.explaining.writer import Writer


def update_table(
    writer: Writer, update: Update, filled: Sequence[Title], around: Sequence[int] = ()
) -> TextTable:
    """With these columns filled in. A long one shows the rows `around` these."""
    titles = [title for title in update.titles if title != "total"]
    sums = {
        "prior": "1" if "prior" in filled else "",
        "numerator": writer.cell(update.cell("total", 0)) if "total" in filled else "",
        "posterior": "1" if "posterior" in filled else "",
    }
    return _table(
        writer,
        titles,
        _rows_to_show(writer, update.earlier + update.data, around),
        lambda row: (writer.cell(update.cell(t, row)) if t in filled else "" for t in titles),
        [sums.get(title, "") for title in titles],
    )


def prediction_table(writer: Writer, update: Update, filled: Sequence[Title]) -> TextTable:
    """The update table stopped at its total, which is the prediction."""
    table = update_table(writer, update, filled)
    header: tuple[str, ...] = (weights_title(update.earlier), "likelihood", "product")
    if involves(writer.model, "joint", update.data):
        header = ("joint",)
    rows = tuple(row[:-1] for row in table.rows)
    return TextTable((table.header[0], *header), rows, table.footer[:-1])


def average_table(
    writer: Writer, quantity: Quantity, average: Average, finished: bool
) -> TextTable:
    def cells(row: int) -> Iterable[str]:
        weight, amount = belief(average.rows[row], average.data), average.amounts[row]
        yield writer.cell(weight)
        if average.title:
            yield writer.number(amount)
        yield writer.number(writer.working.value(weight) * amount) if finished else ""

    header = [weights_title(average.data), *filter(None, [average.title]), "product"]
    footer = [""] * (len(header) - 1) + [writer.cell(quantity) if finished else ""]
    return _table(writer, header, _rows_to_show(writer, average.data), cells, footer)


def reading_table(writer: Writer, quantity: Quantity, wanted: Peak | RunningTotal) -> TextTable:
    """The rows round a mode; for a quantile, with their running totals."""
    beliefs = writer.model.distribution(wanted.data)
    columns = {weights_title(wanted.data): beliefs.at}
    if isinstance(wanted, RunningTotal):
        columns["running total"] = beliefs.up_to
    answer = wanted.amounts.index(writer.working.value(quantity))
    return _table(
        writer,
        list(columns),
        _rows_to_show(writer, wanted.data, [answer]),
        lambda row: (shown(column(row)) for column in columns.values()),
    )


def counts_table(writer: Writer) -> TextTable:
    """A model of counts, as its story gives them."""
    ((name, test),) = writer.model.tests.items()
    results = [once(name, outcome) for outcome in test.outcomes]

    def cells(row: int) -> Iterable[str]:
        counts = (Count(Event(writer.model.rows[row], result)) for result in results)
        return (writer.number(writer.working.value(count)) for count in counts)

    return _table(writer, list(map(writer.names.data, results)), _rows_to_show(writer, ()), cells)


def plot(writer: Writer, data: Data) -> Picture:
    """The whole of a distribution that is too long for a table."""
    beliefs, names = writer.model.distribution(data), writer.names
    size, peaks = len(writer.model.hypotheses), beliefs.likeliest()
    if len(peaks) == size:
        shape = "is flat"
    elif writer.withheld.meanings or writer.withheld.keys:
        shape = f"is highest in the {('lower', 'middle', 'upper')[3 * peaks[0] // size]} third"
    else:
        shape = f"is highest at {names.row(peaks[0])}"
    start, end = names.row(0), names.row(size - 1)
    return Picture(
        f"The {weights_title(data)}, over all {size:,} hypotheses",
        Plot(tuple(beliefs.heights()), start, end),
        f"From {start} to {end}, it {shape}.",
    )


def weights_title(data: Data) -> str:
    return "posterior" if data else "prior"


def _rows_to_show(writer: Writer, data: Data, around: Sequence[int] = ()) -> list[int | None]:
    """Every row, or in a long table the ends and what matters most, with None for a gap."""
    size = len(writer.model.hypotheses)
    if size <= MOST_ROWS:
        return list(range(size))
    beliefs = writer.model.distribution(data)
    centre = around[0] if around else beliefs.likeliest()[0]
    near = set(range(centre - 2, centre + 3))
    if _hides_a_summary(writer):
        near = _across_the_bulk(beliefs).difference(around)
    return with_gaps(size, near)


def with_gaps(size: int, wanted: Iterable[int]) -> list[int | None]:
    """The two ends of a table and the wanted rows between, with None for each gap."""
    kept = {0, size - 1, *(row for row in wanted if 0 <= row < size)}
    rows: list[int | None] = []
    for row in sorted(kept):
        rows += [row] if row - 1 in kept or not row else [None, row]
    return rows


def _across_the_bulk(beliefs: Distribution) -> set[int]:
    """Evenly spaced rows that have some weight, and that point at no one value."""
    first, last = (beliefs.reaching(Fraction(n, 100)) or 0 for n in (1, 99))
    stride = max((last - first) // 4, 1)
    return set(range(first - first % stride, last + stride, stride))


def _hides_a_summary(writer: Writer) -> bool:
    return any(writer.withheld.means(g) and role(g) is Role.SUMMARY for g in writer.working.goals)


def _table(
    writer: Writer,
    header: Sequence[str],
    rows: Sequence[int | None],
    cells: Callable[[int], Iterable[str]],
    footer: Sequence[str] = (),
) -> TextTable:
    names = writer.names
    corner = "" if writer.working.route is Route.COUNTING else names.variable() or "hypothesis"
    body = tuple(
        (GAP, *[""] * len(header)) if row is None else (names.row(row), *cells(row)) for row in rows
    )
    return TextTable((corner, *header), body, ("total", *footer) if any(footer) else ())
