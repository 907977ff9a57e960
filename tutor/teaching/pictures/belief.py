"""Pictures of how belief moves: as bars, and as odds times Bayes factors."""

from itertools import pairwise

from tutor.engine.events import Data, Event, seen
from tutor.engine.quantities import Quantity, belief, factor, odds
from tutor.engine.update import MOST_ROWS
from tutor.english import listed, sentence
from tutor.messages import HIDDEN, Bar, Bars, Picture, TextTable, spoken
from tutor.notation.display import as_float
from tutor.teaching.explaining.tables import plot
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject

MOST_MOVES = 12


def _bar(writer: Writer, label: str, quantity: Quantity, hidden: bool = False) -> Bar:
    if hidden or writer.hides(quantity):
        return Bar(label, None, HIDDEN)
    return Bar(label, as_float(writer.working.value(quantity)), writer.cell(quantity))


def before_and_after(writer: Writer, subject: Subject) -> Picture:
    model, names = writer.model, writer.names
    if len(model.hypotheses) > MOST_ROWS:
        return plot(writer, subject.seen)
    groups, said = [], []
    for title, data in (
        ("prior", ()),
        (f"posterior, after {names.data(subject.seen)}", subject.seen),
    ):
        beliefs = [belief(row, data) for row in model.rows]
        # One hidden bar can be read from the others, so they all go.
        hidden = writer.withheld.means(belief(subject.rows, data)) or any(
            writer.withheld.means(q) for q in beliefs
        )
        bars = tuple(_bar(writer, names.row(i), q, hidden) for i, q in enumerate(beliefs))
        groups.append((title, bars))
        said.append(f"The {title}: {listed([f'{bar.label} has {bar.text}' for bar in bars])}.")
    return Picture("Belief before and after", Bars(tuple(groups)), spoken(said))


def _moments(data: Data) -> list[Data]:
    """The data so far, at up to a dozen moments. Counts are taken outcome by outcome."""
    runs = []
    for observation in data:
        if len(observation.tallies) > 1:
            runs.append(observation)
            continue
        for outcomes, times in observation.tallies[0]:
            few = sum(o.draws for o in data) <= MOST_MOVES
            runs += (
                [seen(observation.test, outcomes)] * times
                if few
                else [seen(observation.test, outcomes, times)]
            )
    stride = -(-len(runs) // MOST_MOVES)
    return [tuple(runs[:end]) for end in [*range(0, len(runs), stride), len(runs)]]


def _move(writer: Writer, before: Data, after: Data) -> str:
    new = after[len(before) :]
    return writer.names.data(new) if len(new) == 1 else f"{sum(o.draws for o in new)} more"


def belief_by_observation(writer: Writer, subject: Subject) -> Picture:
    moments = _moments(subject.seen)
    bars = [_bar(writer, "at the start", belief(subject.rows))]
    for before, after in pairwise(moments):
        quantity = belief(subject.rows, subject.seen if after == moments[-1] else after)
        bars.append(_bar(writer, f"after {_move(writer, before, after)}", quantity))
    title = sentence(
        f"the probability that {writer.names.clause(Event(subject.rows))}, step by step"
    )
    said = [sentence(f"{bar.label}, it is {bar.text}.") for bar in bars]
    return Picture(title, Bars((("", tuple(bars)),)), spoken(said))


def odds_by_observation(writer: Writer, subject: Subject) -> Picture:
    model, rows, others = writer.model, subject.rows, writer.model.everything - subject.rows
    start = writer.cell(odds(rows, others)) if model.has_prior else "prior odds"
    table, said = [("at the start", "", start)], [f"They start at {start}."]
    moments = _moments(subject.seen)
    for before, after in pairwise(moments):
        strength = factor(model, rows, others, after[len(before) :], before)
        writer.working.value(strength)  # refuses an infinite factor
        now = odds(rows, others, subject.seen if after == moments[-1] else after)
        move, times = _move(writer, before, after), writer.cell(strength)
        result = writer.cell(now) if model.has_prior else ""
        table.append((f"after {move}", f"× {times}", HIDDEN if times == HIDDEN else result))
        said.append(
            f'"{move}" multiplies them by {times}'
            + (f", giving {table[-1][2]}." if result else ".")
        )
    title = f"The odds that {writer.names.clause(Event(rows))}"
    return Picture(title, TextTable(("", "Bayes factor", "odds"), tuple(table)), spoken(said))
