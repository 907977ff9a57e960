"""The engine for notebooks and scripts. docs/python-api.md is its manual."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import exp
from operator import mul
from typing import Any, NamedTuple

from tutor.bank.building.distributions import distribution_part
from tutor.bank.building.observations import build_observations
from tutor.bank.building.questions import build_scope
from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.problems import Collector, Problem, Unsound
from tutor.bank.prompt import Prompt
from tutor.bank.reading.schema import QuestionSpec
from tutor.bank.reading.schema_errors import check_shape
from tutor.bank.values import resolve
from tutor.engine.events import Data
from tutor.engine.in_floats import FloatUpdater
from tutor.engine.measures import NOTHING, Chance, Conditions, Sample
from tutor.engine.quantities import total
from tutor.engine.steps import Route
from tutor.engine.update import Update
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.event_scope import EventScope
from tutor.notation.grammar import parse
from tutor.notation.queries import Scope
from tutor.notation.syntax import Query, unbracketed
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
from tutor.teaching.explaining.whole_distributions import curve_working
from tutor.teaching.explaining.writer import Writer
from tutor.terminal.render import Look, render

Observed = str | Iterable[object] | Mapping[Any, int]


class UpdateTable:
    """Each column maps hypotheses to exact fractions, and is worked out when it is read."""

    def __init__(self, scope: Scope, data: Data) -> None:
        self._scope, self._model, self._data = scope, scope.model, data
        self._posterior = scope.model.distribution(data)  # impossible data is an error at once

    def predict(self, outcome: Observed) -> Fraction:
        """The posterior predictive probability."""
        return self._model.value(total(_data(self._scope, outcome), self._data))

    @cached_property
    def total(self) -> Fraction:
        return self._model.value(total(self._data))

    @cached_property
    def prior(self) -> dict[str, Fraction]:
        return self._named(map(self._model.distribution(()).at, self._rows))

    @cached_property
    def likelihood(self) -> dict[str, Fraction]:
        return self._named(self._model.likelihoods(self._data))

    @cached_property
    def numerator(self) -> dict[str, Fraction]:
        return self._named(map(mul, self.prior.values(), self.likelihood.values()))

    @cached_property
    def posterior(self) -> dict[str, Fraction]:
        return self._named(map(self._posterior.at, self._rows))

    @property
    def _rows(self) -> range:
        return range(len(self._model.hypotheses))

    def _named(self, column: Iterable[Fraction]) -> dict[str, Fraction]:
        return dict(zip(self._model.hypotheses, column, strict=True))

    def __repr__(self) -> str:
        update = Update(self._model, self._data)
        writer = Writer(Working(self._model, route=Route.ONE_TABLE), Names(self._model, {}))
        return render([update_table(writer, update, update.titles)], Look()).rstrip()


class FloatPosterior:
    """What an update comes to, in floats."""

    def __init__(self, scope: Scope, updater: FloatUpdater, data: Data) -> None:
        self._scope, self._updater, self._data = scope, updater, data
        self._shares = updater.posterior(data)
        self.posterior = dict(zip(scope.model.hypotheses, self._shares, strict=True))

    def predict(self, outcome: Observed) -> float:
        return self._updater.prediction(_data(self._scope, outcome), self._data, self._shares)


class NamedDistribution(NamedTuple):
    """`Beta` has `a` and `b`, `Gamma` has `shape` and `rate`, and `Normal` has `mean` and `var`."""

    family: str
    parameters: dict[str, Fraction]


class Model:
    """Takes the keys of a bank's `model`, and `data`. A float means the decimal it prints as."""

    def __init__(self, data: Mapping[str, Observed] | None = None, **model: object) -> None:
        written = _as_text(
            {"id": "model", "model": model, "data": data or {}, "parts": [{"ask": "-"}]}
        )
        self._written, self._scope = written, _scope_of(written)

    def query(self, text: str) -> Any:
        """The value of a query such as `P(sick | positive)`, or of arithmetic on queries.

        A `Fraction`; but a pair for an interval, the actions for `best`, a function for a whole
        `density`, and a dictionary or a `NamedDistribution` for a `distribution`.
        """
        scope, node = self._scope, unbracketed(parse(text))
        if not isinstance(node, Query):
            return scope.number(node)
        if isinstance(scope, EventScope) and _is_a_curve(scope, node):
            return _whole_curve(scope, node)
        found = list(map(scope.model.value, scope.several(node)))
        match node.function:
            case "interval" | "hpd":
                return tuple(found)
            case "distribution":
                return dict(zip(_outcomes(scope, node), found, strict=True))
            case "best":
                losses = dict(zip(scope.model.actions, found, strict=True))
                return [action for action, x in losses.items() if x == min(losses.values())]
        return scope.number(node)

    def working(self, text: str) -> str:
        """The tables and sums behind a query."""
        scope, node = self._scope, unbracketed(parse(text))
        names = Names(scope.model, {})
        if part := distribution_part(scope, node, Prompt("")):
            return render(curve_working(part, names), Look())
        quantities = scope.several(node) if isinstance(node, Query) else scope.quantities(node)
        if not quantities:
            raise TutorError("there is no query to work out; write one such as P(A | B)")
        for quantity in quantities:
            scope.model.value(quantity)  # what has no value, or is too large, is refused at once
        return render(write_up(Writer(Working(scope.model, quantities), names)), Look())

    def update(self, data: Observed, exact: bool = True) -> Any:
        """The `UpdateTable` for an outcome, a list of them in order, or counts in any order.

        If not `exact`, a `FloatPosterior`, which is far quicker.
        With `variables` or `events`, a `Model` in which every query is given this data.
        """
        if not isinstance(self._scope, EventScope):
            seen = _data(self._scope, data)
            if exact:
                return UpdateTable(self._scope, seen)
            return FloatPosterior(self._scope, self._in_floats, seen)
        if not exact:
            raise TutorError("`exact=False` is for tables; leave it out, and use float(x)")
        after = copy(self)
        after._scope = scope = self._scope.assuming(self._conditions(self._scope, data))
        scope.model.value(Chance(NOTHING, scope.assumed))  # impossible data is an error at once
        return after

    def predict(self, outcome: Observed, data: Observed = ()) -> Fraction:
        """The prior predictive probability; with data, the posterior predictive."""
        if not isinstance(self._scope, EventScope):
            return UpdateTable(self._scope, _data(self._scope, data)).predict(outcome)
        scope = self.update(data)._scope
        return self._scope.model.value(scope.foretold(self._conditions(scope, outcome)))

    @cached_property
    def _in_floats(self) -> FloatUpdater:
        return FloatUpdater(self._scope.model)

    def _conditions(self, scope: EventScope, data: Observed) -> Conditions:
        """Equal lists of draws are told apart by their names, so each gets a new one."""
        if not data:
            return NOTHING
        taken = {c.name for c in scope.assumed if isinstance(c, Sample)} | scope.observed.keys()
        name = next(new for n in count(1) if (new := f"data{n}") not in taken)
        written = self._written | {"data": self._written["data"] | {name: _as_text(data)}}
        _check(written)
        values = resolve(written, None, {}, problems := Collector())
        observed = build_observations(written["data"], scope.model, values, problems)
        if problems.failures:
            raise _refusal(problems.problems)
        return observed[name]


def _check(written: Any) -> None:
    if problems := check_shape(QuestionSpec, written)[0]:
        raise _refusal(problems)


def _scope_of(written: Any) -> Scope:
    _check(written)
    try:
        return build_scope(written, {}, insists_on_exact=True)
    except Unsound as error:
        raise _refusal(error.problems) from None


def _is_a_curve(scope: EventScope, query: Query) -> bool:
    return query.function in ("distribution", "density") and scope.is_about_a_curve(query)


def _whole_curve(scope: EventScope, query: Query) -> NamedDistribution | Callable[[float], float]:
    model, (target, given) = scope.model, scope.subject(query)
    if query.function == "density":
        model.value(Chance(NOTHING, given))
        return lambda x: exp(model.log_heights(target, given, [Fraction(x)])[0])
    if not model.parameters(target, given) or not (law := model.named(target, given)):
        raise TutorError(f"this is not beta, gamma or normal; ask for density({query.inside})")
    parameters = zip(law.family.parameters, law.parameters, strict=True)
    return NamedDistribution(law.family.name, dict(parameters))


def _outcomes(scope: Scope, query: Query) -> list[object]:
    """The values of one variable as numbers or words; anything else by its name."""
    model, names, found = scope.model, Names(scope.model, {}), list[object]()
    if isinstance(scope, EventScope) and (values := scope.values_of(query)):
        return [str(x) if isinstance(x, str) else x if x % 1 else int(x) for x in values]
    for chance in scope.distribution(query):
        if isinstance(chance, Chance):
            found.append(ConditionNames(names).name(chance.of))
        elif chance.of.hypotheses in model.rows and not chance.of.data:
            found.append(model.hypotheses[model.rows.index(chance.of.hypotheses)])
        else:
            found.append(names.name(chance.of))
    return found


def _data(scope: Scope, data: Observed) -> Data:
    words = scope.vocabulary
    if isinstance(data, str):
        return words.observations([data])
    if isinstance(data, Mapping):
        return words.counts({str(outcome): str(n) for outcome, n in data.items()})
    return words.observations(list(data))


def _as_text(item: object) -> Any:
    if isinstance(item, (str, int, float)):  # first, since abstract types are slow to tell
        return str(item)
    if isinstance(item, Mapping):
        return {str(key): _as_text(value) for key, value in item.items()}
    if isinstance(item, Iterable):
        items = list(item)
        is_flat = set(map(type, items)) <= {str, int, float}  # as long data is
        return list(map(str if is_flat else _as_text, items))
    return str(item)


def _refusal(problems: Iterable[Problem]) -> TutorError:
    places = ((".".join(map(str, p.place)).removeprefix("model."), p.message) for p in problems)
    return TutorError("\n".join(f"{place}: {message}" for place, message in places))
