"""Hypotheses, outcomes and data in the story's own words, or in neutral ones without labels."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.events import UNNAMED, Data, Event, Hypotheses, Observation, Outcomes, seen
from tutor.engine.measures import Conditions
from tutor.engine.model import Model
from tutor.english import how_often, listed
from tutor.notation.display import exact

MOST_LISTED = 4
Labelled = Event | Conditions | str  # a `str` is a variable, an action or `all`
Labels = Mapping[Labelled, "Label"]


class Label(NamedTuple):
    name: str = ""  # for tables: "sick"
    clause: str = ""  # "the patient is sick"
    who: str = ""  # "sick people"
    does: str = ""  # "test positive"


NO_LABEL = Label()


class Names:
    def __init__(self, model: Model, labels: Labels) -> None:
        self.model, self.labels = model, labels

    def label(self, subject: Labelled) -> Label:
        own, general = self.labels.get(subject, NO_LABEL), self._by_value(subject)
        return Label(*(a or b for a, b in zip(own, general, strict=True))) if any(general) else own

    def _by_value(self, subject: Labelled) -> Label:
        """A variable's label, with the values that this event picks out in its place."""
        model, chosen = self.model, []
        if not isinstance(subject, Event) or not self.labels:
            return NO_LABEL
        rows, data = subject
        if rows and not data and model.variable:
            variable, every = model.variable, list(model.values)
            chosen = [model.values[i] for i in rows]
        elif rows is None and len(data) == 1 == data[0].draws:
            test, outcomes = model.tests[data[0].test], data[0].outcomes or frozenset()
            variable, every = test.variable, list(test.values.values())
            chosen = [test.values[o] for o in outcomes] if outcomes <= test.values.keys() else []
        if not chosen or variable not in self.labels:
            return NO_LABEL
        among = _among(chosen, every)
        return Label(
            "", *(text.replace(f"{{{variable}}}", among) for text in self.labels[variable][1:])
        )

    def does(self, data: Data) -> str:
        """What those with this data do: "test positive", or failing that, "where …"."""
        each = [self.label(Event(None, (o,))).does for o in data]
        joined = listed(each) if all(each) and len(set(each)) == len(each) <= 3 else ""
        return (
            self.label(Event(None, data)).does
            or joined
            or f"where {self.clause(Event(None, data))}"
        )

    def action(self, action: str) -> str:
        return self.label(action).name or spaced(action)

    def variable(self) -> str:
        return self.label(self.model.variable).name or spaced(self.model.variable)

    def name(self, event: Event) -> str:
        """Short, for tables and notation."""
        if name := self.label(event).name:
            return name
        if event.hypotheses is not None and event.data:
            return f"{self.hypotheses(event.hypotheses)} and {self.data(event.data)}"
        if event.hypotheses is not None:
            return self._hypotheses(event.hypotheses)
        return ", ".join(map(self._observation, event.data))

    def hypotheses(self, rows: Hypotheses) -> str:
        return self.name(Event(rows))

    def data(self, data: Data) -> str:
        return self.name(Event(None, data))

    def clause(self, event: Event) -> str:
        """What can follow "the probability that"."""
        if clause := self.label(event).clause:
            return clause
        rows, data = event
        if rows is not None and data:
            return f"{self.clause(Event(rows))} and {self.clause(Event(None, data))}"
        if rows is not None:
            return self._hypotheses_clause(rows)
        if len(data) > 1 and len({o.test for o in data}) == len(data) <= MOST_LISTED:
            return listed([self.clause(Event(None, (o,))) for o in data])
        if len(data) == 1 and data[0].draws == 1:
            test, outcomes = self.model.tests[data[0].test], data[0].outcomes or frozenset()
            if UNNAMED in outcomes and (others := test.other_than(outcomes)):
                return f'the result is not "{self._outcomes(data[0].test, others)}"'
            return f'the result is "{self.data(data)}"'
        if len(data) == 1:
            return self._counts_clause(data[0])
        return f'the results are "{self.data(data)}"'

    def _counts_clause(self, observation: Observation) -> str:
        test, tallies = observation
        if len(tallies) > 1:
            counted, among = _range(observation)
            return (
                f'"{self._outcomes(test, counted)}" comes up in {among} of {observation.draws}'
                " tries"
            )
        if (only := observation.outcomes) and (
            said := self.label(Event(None, (seen(test, only),))).clause
        ):
            return f"{said} {how_often(observation.draws)} in a row"
        (name, times), *others = [(self._outcomes(test, o), how_often(n)) for o, n in tallies[0]]
        opening = f'"{name}" comes up {times}' + ("" if others else " in a row")
        return listed([opening, *(f'"{other}" {n}' for other, n in others)])

    def within(self, event: Event, given: Event) -> Event:
        """Given the tin, "tin and bent" is just "bent"."""
        for group in self.model.groups.values() if given.hypotheses else ():
            if group & (given.hypotheses or group) == event.hypotheses:
                return event._replace(hypotheses=group)
        return event

    def _hypotheses_clause(self, rows: Hypotheses) -> str:
        model = self.model
        if model.variable:
            among = _among([model.values[i] for i in rows], model.values)
            return f'"{self.variable()}" is {among}'
        stages = [g for g in model.groups.values() if rows <= g]
        if len(rows) == 1 and len(stages) == 2 and rows not in stages:
            return " and ".join(self.clause(Event(stage)) for stage in stages)
        pieces = self._pieces(rows)
        if 1 < len(pieces) <= 3 and all(self.label(Event(piece)).clause for piece in pieces):
            return listed([self.clause(Event(piece)) for piece in pieces], "or")
        if len(pieces) > 1 and len(others := self._pieces(model.everything - rows)) == 1:
            return f'"{self.hypotheses(others[0])}" is false'
        return f'"{self.hypotheses(rows)}" is true'

    def _pieces(self, rows: Hypotheses) -> list[Hypotheses]:
        """The fewest named sets that make up these rows."""
        pieces = []
        for group in sorted(self.model.groups.values(), key=len, reverse=True):
            if group <= rows:
                pieces.append(group)
                rows -= group
        return pieces + [self.model.rows[i] for i in sorted(rows)]

    def _hypotheses(self, rows: Hypotheses) -> str:
        model = self.model
        if model.variable:
            among = _among([model.values[i] for i in rows], model.values)
            return _compared(self.variable(), among)
        stages = [name for name, group in model.groups.items() if rows <= group]
        if len(rows) == 1 and len(stages) == 2:
            return " and ".join(map(self._stage, stages))
        if len(rows) == 1:
            return spaced(model.hypotheses[min(rows)])
        if same := [name for name in stages if model.groups[name] == rows]:
            return spaced(same[0])
        if len(others := self._pieces(model.everything - rows)) == 1:
            return f"not {self.hypotheses(others[0])}"
        return " or ".join(map(self.hypotheses, self._pieces(rows)))

    def _stage(self, name: str) -> str:
        return self.label(Event(self.model.groups[name])).name or spaced(name)

    def row(self, row: int) -> str:
        """A hypothesis as the first cell of its row."""
        model = self.model
        if model.variable and not self.label(Event(model.rows[row])).name:
            return exact(model.values[row])
        if model.groups:
            return ", ".join(self._stage(name) for name, g in model.groups.items() if row in g)
        return self.hypotheses(model.rows[row])

    def _outcomes(self, name: str, outcomes: Outcomes) -> str:
        test = self.model.tests[name]
        if label := self.label(Event(None, (seen(name, outcomes),))).name:
            return label
        if outcomes <= test.values.keys():
            among = _among([test.values[o] for o in outcomes], list(test.values.values()))
            return _compared(spaced(test.variable), among)
        others = test.other_than(outcomes)
        if others and (UNNAMED in outcomes or (len(others) == 1 < len(outcomes) and min(others))):
            return f"not {self._outcomes(name, others)}"
        if len(outcomes) == 1:
            return spaced(min(outcomes))
        return " or ".join(
            self._outcomes(name, frozenset([o])) for o in test.outcomes if o in outcomes
        )

    def _observation(self, observation: Observation) -> str:
        test, tallies = observation
        if observation.draws == 1 and observation.outcomes:
            return self._outcomes(test, observation.outcomes)
        if len(tallies) == 1:
            counts = [(self._outcomes(test, outcomes), times) for outcomes, times in tallies[0]]
            return listed(
                [f"{n} × ({name})" if "=" in name else f"{n} × {name}" for name, n in counts]
            )
        counted, among = _range(observation)
        return f"{among} × {self._outcomes(test, counted)} in {observation.draws}"


def _range(observation: Observation) -> tuple[Outcomes, str]:
    """What is counted, and how many times it may come up."""
    counted = max(observation.tallies, key=len)[0][0]
    hits = sorted(dict(tally).get(counted, 0) for tally in observation.tallies)
    # Of all the other counts, only whether there are any on either side matters.
    every = sorted({0, *range(hits[0], hits[-1] + 1), observation.draws})
    return counted, _among(list(map(Fraction, hits)), list(map(Fraction, every)))


def _compared(variable: str, among: str) -> str:
    signed = among.replace("at least", "≥").replace("at most", "≤")
    return f"{variable} = {signed}" if among[0] in "-0123456789" else f"{variable} {signed}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _among(chosen: Sequence[Fraction], every: Sequence[Fraction]) -> str:
    """Some of a variable's values: "6", "at least 8", "between 0.4 and 0.6"."""
    chosen = sorted(chosen)
    low, high = exact(chosen[0]), exact(chosen[-1])
    if len(chosen) == 1:
        return low
    if _is_run(chosen, every):
        if chosen[-1] == every[-1]:
            return f"at least {low}"
        return f"at most {high}" if chosen[0] == every[0] else f"between {low} and {high}"
    if len(chosen) <= MOST_LISTED:
        return listed([exact(x) for x in chosen], "or")
    if _is_run(others := sorted(set(every) - set(chosen)), every):
        return f"not {_among(others, every)}"
    return f"one of {len(chosen)} values from {low} to {high}"


def _is_run(chosen: Sequence[Fraction], every: Sequence[Fraction]) -> bool:
    return len(chosen) == every.index(chosen[-1]) - every.index(chosen[0]) + 1
