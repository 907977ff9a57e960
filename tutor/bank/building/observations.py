"""The data of a model of variables: single values, lists of draws, and summaries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import chain, islice, repeat
from typing import Any

from tutor.bank.building.variables import constant_in
from tutor.bank.problems import Collector
from tutor.bank.values import NAME_RULE, Values, is_name
from tutor.effort import spend
from tutor.engine.event_model import EventModel
from tutor.engine.events import MAX_OBSERVATIONS
from tutor.engine.expressions import Constant, Op, Word, free, head, made
from tutor.engine.laws import is_drawn
from tutor.engine.measures import NEXT, NOTHING, Condition, Conditions, Sample, all_of, total_of
from tutor.engine.models.variables.factors import cases_of
from tutor.engine.operations import whole
from tutor.errors import TutorError, suggestion
from tutor.notation.display import exact
from tutor.notation.event_scope import EventScope, observed_as

_TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_SUMMARY_KEYS = ("n", "mean", "total")
_SUMMARY = "write {n: 9, mean: 4.2} or {n: 7, total: 31}"


def build_observations(
    written: Mapping[str, Any], model: EventModel, values: Values, problems: Collector
) -> dict[str, Conditions]:
    observed: dict[str, Conditions] = {}
    scope = EventScope(values.by_name, model, observed)

    def read(name: str) -> Conditions:
        if not is_name(name):
            raise TutorError(f"'{name}' cannot name data; {NAME_RULE}")
        if name in (*model.names, *scope.meanings.words, *values.by_name):
            raise TutorError(f"'{name}' is already a name in the question; rename this data")
        if not isinstance(entry := written[name], dict):
            return scope.conditions(entry if isinstance(entry, str) else ", ".join(entry))
        each = [
            problems.attempt(("data", name, key), observation, name, key, seen, model, values)
            for key, seen in entry.items()
        ]
        return all_of(*(condition for condition in each if condition is not None))

    for name in written:
        observed[name] = problems.attempt(("data", name), read, name) or NOTHING
    return observed


def observation(
    name: str, variable: str, seen: Any, model: EventModel, values: Values
) -> Condition:
    """`name` is the data's."""
    if variable not in (model.definitions or model.names):
        raise TutorError(f"there is no variable '{variable}'; {suggestion(variable, model.names)}")
    if isinstance(seen, str):
        (value,) = _values(variable, [seen], model, values)
        return observed_as(model, made("=", variable, value), NOTHING)
    _check_repeatable(variable, model)
    nature = model.support(variable).nature
    if isinstance(seen, dict) and _is_a_tally(variable, seen, model):
        tally = {text: whole(values.number(n), "a count") for text, n in seen.items()}
        each = (repeat(text, min(n, MAX_OBSERVATIONS + 1)) for text, n in tally.items())
        if not (seen := list(islice(chain(*each), MAX_OBSERVATIONS + 1))):
            raise TutorError("every count is 0; give at least one observation")
    if isinstance(seen, dict):
        size, total = _summary(variable, seen, model, values)
        return Sample(variable, name, size, total, (), nature == "continuous")
    if len(seen) > MAX_OBSERVATIONS:
        raise TutorError(f"more than {MAX_OBSERVATIONS:,} observations; use fewer, or a summary")
    spend(len(seen) / 4)
    times = Counter(seen)
    read = dict(zip(times, _values(variable, times, model, values), strict=True))
    counts: dict[Constant, int] = {}
    for text, x in read.items():
        counts[x] = counts.get(x, 0) + times[text]
    draws, pairs = tuple(map(read.__getitem__, seen)), tuple(counts.items())
    return Sample(variable, name, len(draws), total_of(pairs), draws, nature == "continuous", pairs)


def _is_a_tally(variable: str, seen: Mapping[str, str], model: EventModel) -> bool:
    """How often each value came up, and not a summary."""
    return model.support(variable).nature == "words" or seen.keys().isdisjoint(_SUMMARY_KEYS)


def _values(
    variable: str, texts: Iterable[str], model: EventModel, values: Values
) -> Iterator[Constant]:
    (nature, low, high, listed), is_event = model.support(variable), model.is_event(variable)
    for text in texts:
        spend(20)
        if is_event and text.lower() in _TRUTHS:
            yield Fraction(_TRUTHS[text.lower()])
        elif nature == "words":
            if (word := constant_in(text, values)) not in (words := listed() or ()):
                mend = suggestion(text, map(str, words))
                raise TutorError(f"'{variable}' is never '{text}'; {mend}")
            yield Word(word)
        elif low <= (x := values.number(text)) <= high:
            yield x
        else:
            end, limit = ("least", low) if x < low else ("most", high)
            raise TutorError(
                f"this is {exact(x)}, but '{variable}' is at {end} {exact(limit)}; "
                "change one of them"
            )


def _check_repeatable(variable: str, model: EventModel) -> None:
    definition = model.definitions.get(variable, variable)
    if not all(map(is_drawn, cases_of(definition))) or variable.startswith(NEXT):
        raise TutorError(
            f"'{variable}' is not drawn from a distribution of its own, so it cannot be drawn "
            "again; give it one value, or declare a variable for each time"
        )
    if user := next((x for x in model.names if variable in free(model.definitions[x])), None):
        raise TutorError(
            f"'{user}' uses '{variable}', and it is not clear which of these draws it would use; "
            f"give '{variable}' one value, or declare a variable for each draw"
        )
    if model.support(variable).nature == "mixed":
        raise TutorError(f"'{variable}' is continuous in only some cases; make them all alike")


def _summary(
    variable: str, seen: Mapping[str, str], model: EventModel, values: Values
) -> tuple[int, Fraction]:
    if set(seen) not in ({"n", "mean"}, {"n", "total"}):
        raise TutorError(f"a summary has `n`, and `mean` or `total`; {_SUMMARY}")
    cases = [case for case in cases_of(model.definitions[variable]) if isinstance(case, Op)]
    families = set(map(head, cases))
    spreads = {case.operands[-1] for case in cases}
    is_normal = families == {"Normal"} and len(spreads) == 1 and not free(spreads.pop())
    if not is_normal and families not in ({"Poisson"}, {"Exponential"}):
        raise TutorError(
            "a summary is enough only for a Poisson or exponential variable, or a normal one of "
            "known spread; list the values, or count successes with a Binomial"
        )
    if not (size := whole(values.number(seen["n"]), "`n`")):
        raise TutorError("`n` is 0; give at least one observation")
    total = values.number(seen["total"]) if "total" in seen else size * values.number(seen["mean"])
    if (total < 0 and not is_normal) or (total % 1 and families == {"Poisson"}):
        raise TutorError(f"the total would be {exact(total)}, which cannot be; give the `total`")
    return size, total
