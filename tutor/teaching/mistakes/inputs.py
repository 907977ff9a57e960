"""The right method on the wrong prior, likelihood or data."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from tutor.bank.question import Key
from tutor.engine.events import Data, Event, coefficient, once, results, seen
from tutor.engine.model import Model, involves, opposite
from tutor.engine.quantities import (
    Factor,
    Loss,
    Mean,
    Probability,
    Quantity,
    Role,
    evidence,
    likelihood,
    role,
    with_evidence,
)
from tutor.teaching.mistakes.record import Case, KnownMistake, Led, as_probability, asking
from tutor.teaching.wording import observed


def _updated(model: Model, key: Key) -> list[Quantity]:
    """The quantity asked, if it comes of weighing the hypotheses by their priors."""
    asked, roles = key.quantity, (Role.POSTERIOR, Role.POSTERIOR_ODDS, Role.TOTAL, Role.PREDICTION)
    is_average = isinstance(asked, Mean | Loss) and asked.data
    return [asked] if asked and (is_average or asking(model, key, *roles)) else []


def _data_in(model: Model, key: Key) -> tuple[Data, Data]:
    """What has been seen, and what is asked about."""
    asked = key.quantity
    if isinstance(asked, Factor):
        return asked.after, asked.data
    if asked and (_updated(model, key) or role(asked) is Role.LIKELIHOOD):
        return evidence(asked), asked.of.data if isinstance(asked, Probability) else ()
    return (), ()


def _equal_priors_reply(case: Case) -> str:
    model = case.names.model
    return about_equal_priors(case.names.clause(Event(model.rows[model.distribution(()).rarest()])))


def about_equal_priors(rarest: str) -> str:
    return (
        "That matches starting with every hypothesis equally likely. They are not: before any "
        f"data, it is less likely that {rarest}. Weigh each one by its prior."
    )


BASE_RATE_NEGLECT = KnownMistake(
    "base-rate-neglect",
    "equal priors assumed",
    "Start from how common each hypothesis is.",
    lambda model, key: [
        Led(model.with_equal_priors().value(asked))
        for asked in _updated(model, key)
        if not model.uniform
    ],
    _equal_priors_reply,
)


def _ends(data: Data) -> list[Data]:
    """The first and the last result. Counts of several outcomes have neither."""
    if results(data).total() < 2 or not (data[0].outcomes and data[-1].outcomes):
        return []
    return [(seen(end.test, end.tallies[0][0][0]),) for end in (data[0], data[-1])]


def _last_datum(model: Model, key: Key) -> Iterator[Quantity]:
    if isinstance(key.quantity, Factor):
        yield from (replace(key.quantity, data=last) for last in _ends(key.quantity.data)[1:])
    for asked in _updated(model, key):
        yield from (with_evidence(asked, last) for last in _ends(evidence(asked))[1:])


def _first_datum(model: Model, key: Key) -> Iterator[Quantity]:
    for asked in _updated(model, key):
        if len(set(ends := _ends(evidence(asked)))) == 2:
            yield with_evidence(asked, ends[0])


def _one_datum_reply(case: Case) -> str:
    data = case.given.data if isinstance(case.given, Factor) else evidence(case.given)
    return about_one_datum(observed(case.names, data))


def about_one_datum(datum: str) -> str:
    return (
        f"That matches an update on just one observation, that {datum}. "
        "Every observation counts: each posterior is the prior for the next."
    )


LAST_DATUM = KnownMistake(
    "last-datum",
    "the last observation alone",
    "Carry each posterior forward as the next prior.",
    _last_datum,
    _one_datum_reply,
)

FIRST_DATUM = KnownMistake(
    "first-datum",
    "the first observation alone",
    "Go on to update on each of the others.",
    _first_datum,
    _one_datum_reply,
)


def _swapped_rate(of_detection: bool, model: Model, key: Key) -> Iterator[Led]:
    """A test's error rate taken for its success rate, or the reverse."""
    asked, (earlier, new) = key.quantity, _data_in(model, key)
    if len(model.hypotheses) != 2 or asked is None or role(asked) is Role.LIKELIHOOD:
        return
    if involves(model, "joint", earlier + new) and not isinstance(asked, Factor):
        return  # counting the cases needs no rates
    for name, one in {result.test: result for result in results(earlier or new)}.items():
        test = model.tests[name]
        has_rates = test.kind in ("repeatable", "joint") and len(test.outcomes) == 2
        if not has_rates or len(one.outcomes or ()) != 1:
            continue
        flags = [
            model.value(likelihood(model, once(name, test.outcomes[0]), h)) for h in model.rows
        ]
        for row in (row for row in (0, 1) if (flags[row] > flags[1 - row]) == of_detection):
            rate = likelihood(model, (one,), model.rows[row])
            if (other := 1 - model.value(rate)) not in (0, Fraction(1, 2), 1):
                yield Led(model.with_chance(rate, other).value(asked), rate)


def _swapped_reply(case: Case) -> str:
    names, rate = case.names, as_probability(case.given)
    other = opposite(names.model, rate.of) or rate.of
    return about_a_swapped_rate(*map(names.clause, (other, rate.of, rate.given)))


def about_a_swapped_rate(used: str, needed: str, given: str) -> str:
    return (
        f"That matches using the chance that {used}, where we need the chance that {needed}, for "
        f"the case that {given}. Check which of the two the story gives."
    )


SWAPPED_SENSITIVITY = KnownMistake(
    "swapped-sensitivity",
    "a detection rate and its complement swapped",
    "Check whether a rate counts hits or misses.",
    partial(_swapped_rate, True),
    _swapped_reply,
)

SWAPPED_SPECIFICITY = KnownMistake(
    "swapped-specificity",
    "a false alarm rate and its complement swapped",
    "Check whether a rate counts false alarms or correct all-clears.",
    partial(_swapped_rate, False),
    _swapped_reply,
)


def _one_order(model: Model, key: Key) -> Iterator[Led]:
    _, asked_about = _data_in(model, key)
    if isinstance(key.quantity, Probability) and (ways := coefficient(asked_about)) > 1:
        yield Led(model.value(key.quantity) / ways)


ONE_ORDER = KnownMistake(
    "one-order",
    "one order of the draws",
    "Multiply by the number of orders.",
    _one_order,
    "That matches the chance of one particular order. The counts can come in several orders, and "
    "each of them counts.",
)


def _with_replacement(model: Model, key: Key) -> Iterator[Led]:
    earlier, new = _data_in(model, key)
    from_urn = sum(o.draws for o in earlier + new if model.tests[o.test].kind == "urn")
    if key.quantity and from_urn > 1:
        yield Led(model.with_replacement().value(key.quantity))


WITH_REPLACEMENT = KnownMistake(
    "with-replacement",
    "drawing with replacement",
    "Take each draw out before the next.",
    _with_replacement,
    "That matches putting each draw back. Here a draw stays out, so it changes what is left for "
    "the next.",
)
