"""Wrong conjugate updates. Each gives other parameters, and the working goes on from those."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tutor.bank.condition_phrases import ConditionNames
from tutor.caching import once_for_each
from tutor.engine.approximate import square_root
from tutor.engine.measures import (
    NEXT,
    Conditions,
    Feature,
    Parameter,
    Sample,
    Statistic,
    variables_in,
)
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.teaching.mistakes.measures.posed import MeasureMistake, Posed
from tutor.teaching.mistakes.record import Case, Led

_Two = tuple[Fraction, Fraction]
_UPDATES = (Rule.BETA_UPDATE, Rule.GAMMA_UPDATE, Rule.PRECISIONS_ADD, Rule.WEIGHTED_MEAN)


class Gained(NamedTuple):
    """One unknown's update. A normal one's two numbers are a mean and a precision."""

    family: str
    posterior: tuple[Parameter, Parameter] | tuple[Feature, Feature]
    prior: _Two
    gains: _Two
    data: Conditions
    spellings: tuple[str, str]  # in which the story gives the spread of the prior, and of the data

    @property
    def size(self) -> int:
        return sum(c.size if isinstance(c, Sample) else 1 for c in self.data)

    def added(self, prior: _Two | None = None, gains: _Two | None = None) -> _Two:
        (first, second), (more, extra) = prior or self.prior, gains or self.gains
        if self.family != "Normal":
            return first + more, second + extra
        return (first * second + more * extra) / (second + extra), second + extra


@once_for_each  # fifteen mistakes ask
def updates_in(posed: Posed) -> list[Gained]:
    found = (step.quantity for step in posed.steps if step.rule in _UPDATES)
    updated = dict.fromkeys((q.of, q.given) for q in found if isinstance(q, Parameter | Feature))
    return [_gained(posed, str(unknown), given) for unknown, given in updated]


def _gained(posed: Posed, unknown: str, given: Conditions) -> Gained:
    model, inputs = posed.model, posed.working.inputs
    law = model.named(unknown, given)
    assert law is not None
    posterior: tuple[Parameter, Parameter] | tuple[Feature, Feature]
    if law.family.name == "Normal":
        posterior = Feature("mean", unknown, given), Feature("precision", unknown, given)
        second, first, extra, more, _ = inputs(posterior[0])
    else:
        one, other = law.family.parameters
        posterior = Parameter(one, unknown, given), Parameter(other, unknown, given)
        (first, more), (second, extra) = map(inputs, posterior)
    assert isinstance(more, Statistic)
    seen = {
        model.spellings.get(x.removeprefix(NEXT), "var") for c in more.data for x in variables_in(c)
    }
    spellings = model.spellings.get(unknown, "var"), seen.pop() if len(seen) == 1 else ""
    a, b, c, d = map(model.value, (first, second, more, extra))
    return Gained(law.family.name, posterior, (a, b), (c, d), more.data, spellings)


_Method = Callable[[Gained], Iterable[_Two]]


def by_method(method: _Method, families: str, posed: Posed) -> Iterator[Led]:
    """Whoever uses a method uses it for every unknown."""
    updates = [update for update in updates_in(posed) if update.family in families.split()]
    for results in zip(*map(method, updates), strict=False):
        replaced: dict[Quantity, Fraction] = {}
        for update, result in zip(updates, results, strict=True):
            replaced |= zip(update.posterior, result, strict=True)
        if all(x > 0 for q, x in replaced.items() if getattr(q, "kind", "") != "mean"):
            yield from posed.again(replaced, updates[0].posterior[0])


def spread_misread(spelling: str, posed: Posed) -> Iterator[Led]:
    """An sd left unsquared, or a variance squared: the prior's, the data's, or both."""

    def misread(precision: Fraction) -> Fraction:
        return square_root(precision) if spelling == "sd" else precision**2

    def method(update: Gained) -> Iterator[_Two]:
        (mean, prior), (estimate, gain), n = update.prior, update.gains, update.size
        priors = [misread(prior), prior] if update.spellings[0] == spelling else [prior]
        gains = [n * misread(gain / n), gain] if update.spellings[1] == spelling else [gain]
        return (update.added((mean, p), (estimate, g)) for p in priors for g in gains)

    return by_method(method, "Normal", posed)


def _scale_for_rate(posed: Posed) -> Iterator[Led]:
    """In the prior, or in reading the posterior."""
    rates = [s.quantity for s in posed.steps if getattr(s.quantity, "name", "") == "rate"]
    updated = {update.posterior[1] for update in updates_in(posed)}
    for chosen in ([q for q in rates if q not in updated], [q for q in rates if q in updated]):
        if chosen:
            yield from posed.again({q: 1 / posed.model.value(q) for q in chosen}, chosen[0])


def _weighted(update: Gained, prior_weight: Fraction, data_weight: Fraction) -> Iterator[_Two]:
    mean, _ = update.added((update.prior[0], prior_weight), (update.gains[0], data_weight))
    yield mean, update.added()[1]


def unknown_in(case: Case) -> str:
    assert isinstance(case.given, Parameter | Feature)
    return ConditionNames(case.names).formula(case.given.of)


def _wrong_update(
    id: str, summary: str, advice: str, families: str, method: _Method, reply: str
) -> MeasureMistake:
    """`reply` has {} for the unknown."""
    leads_to = partial(by_method, method, families)
    return MeasureMistake(
        id, summary, advice, leads_to, lambda case: reply.format(unknown_in(case))
    )


_ONE = Fraction(1)
IN_UPDATES = (
    _wrong_update(
        "trials-for-failures",
        "all the trials added where the failures belong",
        "Add the successes to a, and only the failures to b.",
        "Beta",
        lambda u: [u.added(gains=(u.gains[0], sum(u.gains, Fraction())))],
        "That matches adding every trial to b, in the posterior for {}. The successes have gone "
        "to a already: b gains only the failures.",
    ),
    _wrong_update(
        "data-alone",
        "the data alone, with no prior",
        "Start from the prior's parameters, and add the data to them.",
        "Beta Gamma Normal",
        lambda u: [u.gains],
        "That matches a posterior for {} made from the data alone. The prior counts too: combine "
        "the two.",
    ),
    _wrong_update(
        "flat-prior",
        "a flat prior in place of the story's",
        "Start from the prior that the story gives.",
        "Beta",
        lambda u: [u.added(prior=(_ONE, _ONE))],
        "That matches starting from a flat prior for {}. The story gives another prior: add the "
        "data to its parameters.",
    ),
    _wrong_update(
        "exponents-for-parameters",
        "a density's exponents read as its parameters",
        "A parameter is 1 more than its exponent.",
        "Beta Gamma",
        lambda u: [(u.added()[0] - 1, u.added()[1] - (u.family == "Beta"))],
        "That matches reading the powers in the posterior density for {} as its parameters. A "
        "power there is 1 less than its parameter.",
    ),
    _wrong_update(
        "counts-exchanged",
        "the data's two numbers added to the wrong parameters",
        "Multiply prior by likelihood to see which parameter gains what.",
        "Beta Gamma",
        lambda u: [u.added(gains=(u.gains[1], u.gains[0]))],
        "That matches adding the data's two numbers to the wrong parameters of the prior for {}. "
        "The first parameter counts the successes, or the events that happened.",
    ),
    MeasureMistake(
        "scale-for-rate",
        "a gamma's scale and its rate confused",
        "The rate is 1 ÷ the scale, and the data adds to the rate.",
        _scale_for_rate,
        lambda case: (
            f"That matches taking a scale for a rate, or the reverse, in the gamma distribution "
            f"for {unknown_in(case)}. Each is 1 over the other: check which one the formula needs."
        ),
    ),
    _wrong_update(
        "sd-for-standard-error",
        "one reading's spread for that of their mean",
        "The mean of n readings has n times the precision of one.",
        "Normal",
        lambda u: [u.added(gains=(u.gains[0], u.gains[1] / u.size))],
        "That matches weighing the data's mean as if it were a single reading. A mean of several "
        "says more about {}: its variance is one reading's, divided by their number.",
    ),
    _wrong_update(
        "plain-average",
        "the plain average of the prior mean and the data",
        "Weigh each by its precision.",
        "Normal",
        lambda u: _weighted(u, _ONE, _ONE),
        "That matches putting {} halfway between the prior mean and the data. One of them is "
        "more precise than the other, and counts for more.",
    ),
    _wrong_update(
        "weights-exchanged",
        "the weights of the prior and the data exchanged",
        "Weigh by precision, not by variance.",
        "Normal",
        lambda u: _weighted(u, u.gains[1], u.prior[1]),
        "That matches giving the prior mean of {} the data's weight, and the data the prior's. "
        "The one with the smaller variance counts for more.",
    ),
)
