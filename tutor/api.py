"""The engine for notebooks and scripts. docs/python-api.md is its manual."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

from tutor.bank.building.questions import build_scope
from tutor.bank.phrases import Names
from tutor.bank.problems import Problem, Unsound
from tutor.bank.reading.schema import QuestionSpec
from tutor.bank.reading.schema_errors import check_shape
from tutor.engine.events import Data
from tutor.engine.quantities import total
from tutor.engine.steps import Route
from tutor.engine.update import Update
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.notation.grammar import parse
from tutor.notation.queries import Scope
from tutor.teaching.explaining.outline import write_up
from tutor.teaching.explaining.tables import update_table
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


class Model:
    """Takes the keys of a bank's `model`, and `data`. A float means the decimal it prints as."""

    def __init__(self, data: Mapping[str, Observed] | None = None, **model: object) -> None:
        spec = _as_text(
            {"id": "model", "model": model, "data": data or {}, "parts": [{"ask": "-"}]}
        )
        if problems := check_shape(QuestionSpec, spec)[0]:
            raise _refusal(problems)
        try:
            self._scope = build_scope(spec, {}, insists_on_exact=True)
        except Unsound as error:
            raise _refusal(error.problems) from None

    def query(self, text: str) -> Fraction:
        """The exact value of a query such as `P(sick | positive)`, or of arithmetic on queries."""
        return self._scope.number(parse(text))

    def working(self, text: str) -> str:
        """The tables and sums behind a query."""
        scope, quantities = self._scope, self._scope.quantities(parse(text))
        if not quantities:
            raise TutorError("there is no query to work out; write one such as P(A | B)")
        for quantity in quantities:
            scope.model.value(quantity)  # what has no value, or is too large, is refused at once
        writer = Writer(Working(scope.model, quantities), Names(scope.model, {}))
        return render(write_up(writer), Look())

    def update(self, data: Observed) -> UpdateTable:
        """The update table for an outcome, a list of them in order, or counts in any order."""
        return UpdateTable(self._scope, _data(self._scope, data))

    def predict(self, outcome: Observed, data: Observed = ()) -> Fraction:
        """The prior predictive probability; with data, the posterior predictive."""
        return self.update(data).predict(outcome)


def _data(scope: Scope, data: Observed) -> Data:
    words = scope.vocabulary
    if isinstance(data, str):
        return words.observations([data])
    if isinstance(data, Mapping):
        return words.counts({str(outcome): str(n) for outcome, n in data.items()})
    return words.observations(list(data))


def _as_text(item: object) -> Any:
    if isinstance(item, Mapping):
        return {str(key): _as_text(value) for key, value in item.items()}
    if isinstance(item, Iterable) and not isinstance(item, str):
        return [_as_text(value) for value in item]
    return str(item)


def _refusal(problems: Iterable[Problem]) -> TutorError:
    places = ((".".join(map(str, p.place)).removeprefix("model."), p.message) for p in problems)
    return TutorError("\n".join(f"{place}: {message}" for place, message in places))
