"""What an event means in one model."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce

from tutor.caching import once_for_each
from tutor.engine.events import (
    CERTAIN,
    LONGEST_ORDERED,
    MAX_OBSERVATIONS,
    UNNAMED,
    Data,
    Event,
    Hypotheses,
    Observation,
    Outcomes,
    grouped,
    once,
    seen,
    sequence,
    single_draw,
)
from tutor.engine.model import Model
from tutor.engine.operations import whole
from tutor.errors import suggestion
from tutor.notation.arithmetic import Context, number, truth
from tutor.notation.display import exact, spelt
from tutor.notation.event_grammar import BOUNDS, parse_event
from tutor.notation.grammar import MAX_LENGTH, parse
from tutor.notation.syntax import Apply, Node, NotationError, names_in

MAX_RANGE = 2000
MOST_COMPARISONS_KEPT = 20


class Vocabulary:
    """A model's hypotheses and outcomes, with the data and values named beside it."""

    def __init__(
        self, model: Model, data: Mapping[str, Data], values: Mapping[str, Fraction | str]
    ) -> None:
        self.model, self.data, self.values = model, data, values

    @cached_property
    def names(self) -> dict[str, Event]:
        return _names_of(self.model)

    def __contains__(self, phrase: object) -> bool:
        return phrase in self.names or phrase in self.data or phrase in self.model.actions

    def parse(self, text: str, function: str = "") -> Node:
        if (name := text.strip()) in self:
            return name
        if len(text) > 10 * MAX_LENGTH:
            raise NotationError(f"this is longer than {10 * MAX_LENGTH} characters; use a list")
        return parse_event(text, self, self.values, function)

    def event(self, text: str) -> Event:
        return self.meaning(self.parse(text))

    def meaning(self, node: Node) -> Event:
        if isinstance(node, str):
            return self._named(node)
        assert isinstance(node, Apply)
        match node:
            case ("," | "|" | "()", operands):
                return self._then(list(map(self.meaning, operands)))
            case ("or", operands):
                return self._either(list(map(self.meaning, operands)))
            case ("and", operands):
                return self._both(list(map(self.meaning, operands)))
            case ("not", (operand,)):
                return self._not(self.meaning(operand))
            case (bound, operands) if bound == "count" or bound in BOUNDS:
                return self._counted(bound, *operands)
            case ("next", (operand,)):
                return self.meaning(operand)
            case ("same", _):
                raise NotationError("`same` belongs in P(...), before the bar; move or remove it")
            case ("vs", _):
                raise NotationError("`vs` belongs in O(...) or BF(...); use `or`, `and` or a comma")
        return self._comparison(node)

    def observations(self, items: Sequence[object]) -> Data:
        """A sequence of outcomes. A long one is counted before it is read, which is far quicker."""
        if len(items) <= LONGEST_ORDERED:
            return sequence([o for item in items for o in self._data(str(item))])
        repeats: Counter[Observation] = Counter()
        for item, times in Counter(items).items():
            for observation in self._data(str(item)):
                repeats[observation] += times
        return (
            grouped(repeats, (self._data(str(items[-1])) or list(repeats))[-1]) if repeats else ()
        )

    def counts(self, written: Mapping[str, str]) -> Data:
        """Counts from one test, in any order."""
        counts = {outcome: self.count(parse(text)) for outcome, text in written.items()}
        draws = [self.draw(self.parse(text)) for text in counts]
        if len({test for test, _ in draws}) > 1:
            raise NotationError(
                "counts must come from one test; list outcomes of several tests as [a, b]"
            )
        groups = [outcomes for _, outcomes in draws]
        if sum(map(len, groups)) != len(frozenset().union(*groups)):
            raise NotationError("these outcomes overlap; count each observation once")
        tally = tuple((g, times) for g, times in zip(groups, counts.values(), strict=True) if times)
        return (Observation(draws[0][0], (tally,)),) if tally else ()

    def draw(self, node: Node) -> tuple[str, Outcomes]:
        if found := _single(self.meaning(node)):
            return found
        text = _written(node)
        raise NotationError(f"'{text}' is not an outcome of one observation; name an outcome")

    def count(self, node: Node) -> int:
        times = whole(number(node, Context(self.values)), "a count")
        if times > MAX_OBSERVATIONS:
            raise NotationError(f"more than {MAX_OBSERVATIONS:,} observations; use fewer")
        return times

    def exactly(self, test: str, outcomes: Outcomes, hits: Iterable[int], draws: int) -> Event:
        """The outcome comes up any of these numbers of times in so many draws."""
        others = self.model.tests[test].other_than(outcomes)
        tallies = tuple(
            tuple((o, n) for o, n in ((outcomes, k), (others, draws - k)) if n)
            for k in hits
            if 0 <= k <= draws and (others or k == draws)
        )
        if not draws or not tallies:
            raise NotationError(f"that count cannot happen in {draws} observations; change it")
        if len(tallies) > MAX_RANGE:
            raise NotationError(f"that range holds more than {MAX_RANGE} counts; narrow it")
        return Event(None, (Observation(test, tallies),))

    def _data(self, text: str) -> Data:
        if (event := self.event(text)).hypotheses is not None:
            raise NotationError(f"'{text}' is a hypothesis; data lists outcomes")
        return event.data

    def _counted(self, bound: str, count: Node, what: Node, size: Node | None = None) -> Event:
        times, (test, outcomes) = self.count(count), self.draw(what)
        if size is None:
            if bound in BOUNDS:
                raise NotationError(f"'{bound} {times}' does not say in how many; add 'in 5' or so")
            return Event(None, (seen(test, outcomes, times),)) if times else CERTAIN
        draws = self.count(size)
        low, high = {
            "at least": (times, draws),
            "more than": (times + 1, draws),
            "at most": (0, times),
            "fewer than": (0, times - 1),
        }.get(bound, (times, times))
        return self.exactly(test, outcomes, range(low, high + 1), draws)

    def _comparison(self, node: Node) -> Event:
        text = _written(node)

        def holds(variable: str, x: Fraction) -> bool:
            return truth(node, Context({**self.values, variable: x}))

        model, used = self.model, names_in(node)
        for name, test in model.tests.items():
            if test.variable in used:
                outcomes = frozenset(o for o, x in test.values.items() if holds(test.variable, x))
                return self._nonempty(_one(name, outcomes), text)
        if model.variable in used:
            asked = node, tuple(self.values.get(name) for name in sorted(used))
            if (rows := (kept := _rows_so_far(model)).get(asked)) is None:
                rows = frozenset(i for i, x in enumerate(model.values) if holds(model.variable, x))
                if len(kept) < MOST_COMPARISONS_KEPT:
                    kept[asked] = rows
            return self._nonempty(Event(rows), text)
        variables = [v for v in (model.variable, *(t.variable for t in model.tests.values())) if v]
        mend = suggestion(min(used, default=text), variables, "name a hypothesis or an outcome")
        raise NotationError(f"'{text}' compares nothing that the model gives a value; {mend}")

    def _named(self, text: str) -> Event:
        """A bare 5 stands for `roll = 5`, if only outcomes or only hypotheses have that value."""
        if text in self.names:
            return self.names[text]
        if text in self.data:
            return Event(None, self.data[text])
        if not text:
            raise NotationError("a hypothesis or an outcome is missing; write it as in P(A | B)")
        found = self.values.get(text)
        ending = f" = {exact(found) if isinstance(found, Fraction) else text}"
        matches = [
            name
            for name in self.names
            if name.endswith((ending, f".{text}") if text[0].isalpha() else ending)
        ]
        if len(matches) == 1:
            return self.names[matches[0]]
        if matches:
            raise NotationError(f"'{text}' is ambiguous; write " + " or ".join(matches))
        mend = suggestion(text, [*self.names, *self.data])
        if "/" in text or "\\" in text:
            mend = "for 'given', use the bar |"
        raise NotationError(f"there is no hypothesis, outcome or data called '{text}'; {mend}")

    def _then(self, events: list[Event]) -> Event:
        joined = reduce(Event.also, events)
        return self._nonempty(Event(joined.hypotheses, sequence(joined.data)), "these")

    def _both(self, events: list[Event]) -> Event:
        draws: dict[str, Outcomes] = {}
        rest = []
        for event in events:
            if not (single := _single(event)):
                rest.append(event)
                continue
            test, outcomes = single
            if test in draws and (draws[test] == outcomes or not draws[test] & outcomes):
                raise NotationError(
                    "`and` joins two outcomes of one test; for two observations use a comma"
                )
            draws[test] = draws.get(test, outcomes) & outcomes
        return self._then(rest + [_one(test, outcomes) for test, outcomes in draws.items()])

    def _either(self, events: list[Event]) -> Event:
        if all(e.hypotheses is not None and not e.data for e in events):
            return Event(frozenset().union(*(e.hypotheses or () for e in events)))
        singles = [single for event in events if (single := _single(event))]
        if len(singles) < len(events) or len({test for test, _ in singles}) > 1:
            raise NotationError(
                "`or` stays among hypotheses, or within one observation of one test; "
                "for anything else, add and subtract probabilities"
            )
        return _one(singles[0][0], frozenset().union(*(outcomes for _, outcomes in singles)))

    def _not(self, event: Event) -> Event:
        if event.hypotheses is not None and not event.data:
            return self._nonempty(Event(self.model.everything - event.hypotheses), "this `not`")
        if not (single := _single(event)):
            raise NotationError(
                "`not` applies to hypotheses or to one observation; write 1 - P(...) instead"
            )
        test = self.model.tests[single[0]]
        if test.kind == "factor":
            raise NotationError(
                "a Bayes factor says nothing about that evidence being absent; "
                "give its absence a factor of its own"
            )
        return self._nonempty(_one(single[0], test.other_than(single[1])), "this `not`")

    def _nonempty(self, event: Event, text: str) -> Event:
        single = _single(event)
        if event.hypotheses == frozenset() or (single and not single[1]):
            raise NotationError(f"nothing in the model fits {text}; check the names and values")
        return event


@once_for_each  # a search makes hundreds of scopes for one model, at 5 ms each on a fine grid
def _names_of(model: Model) -> dict[str, Event]:
    names = {name: Event(rows) for name, rows in zip(model.hypotheses, model.rows, strict=True)}
    names |= {name: Event(rows) for name, rows in model.groups.items()}
    for name, test in model.tests.items():
        names |= {o: Event(None, once(name, o)) for o in test.outcomes if o != UNNAMED}
    return names


@once_for_each  # likewise, at 30 ms each
def _rows_so_far(model: Model) -> dict[object, Hypotheses]:
    return {}


def _one(test: str, outcomes: Outcomes) -> Event:
    return Event(None, (seen(test, outcomes),))


def _single(event: Event) -> tuple[str, Outcomes] | None:
    return single_draw(event.data) if event.hypotheses is None else None


def _written(node: Node) -> str:
    return spelt(node, lambda leaf: exact(leaf) if isinstance(leaf, Fraction) else str(leaf))
