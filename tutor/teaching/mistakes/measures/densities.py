"""Mistakes in reading a distribution: one feature for another, and heights for areas."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import exp, lgamma

from tutor.engine.approximate import Approximate
from tutor.engine.expressions import Op, free, put_in
from tutor.engine.measures import Chance, Feature, FeatureKind, Parameter, all_of, setting_of
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.teaching.mistakes import prediction
from tutor.teaching.mistakes.measures.conjugate import (
    Gained,
    spread_misread,
    unknown_in,
    updates_in,
)
from tutor.teaching.mistakes.measures.posed import (
    MeasureMistake,
    Posed,
    as_chance,
    as_in_tables,
    clause_in,
    is_continuous,
    posed_in,
)
from tutor.teaching.mistakes.measures.rows import likeliest_row
from tutor.teaching.mistakes.record import Case, Led
from tutor.teaching.wording import describe

_NEGLIGIBLE = Fraction(1, 10**9)  # an answer that small would send anyone back to their working


def _features(posed: Posed, kind: FeatureKind) -> list[Feature]:
    found = (step.quantity for step in posed.steps)
    return [q for q in found if isinstance(q, Feature) and q.kind == kind]


def _asked_for(posed: Posed, *kinds: FeatureKind) -> list[Feature]:
    asked = posed.asked
    return [asked] if isinstance(asked, Feature) and asked.kind in kinds else []


def _sd_for_variance(posed: Posed) -> Iterator[Quantity | Led]:
    yield from (replace(asked, kind="sd") for asked in _asked_for(posed, "var"))
    yield from spread_misread("sd", posed)


def _variance_for_sd(posed: Posed) -> Iterator[Led]:
    """In the last sd, if that is found and not read from the story; or in the update."""
    for sd in _features(posed, "sd")[-1:]:
        if not posed.working.step(sd).is_given:
            variance = replace(sd, kind="var")
            yield from posed.again({sd: posed.model.value(variance)}, variance)
    yield from spread_misread("var", posed)


def _precision_for_variance(posed: Posed) -> Iterator[Led]:
    for step in posed.steps:
        if step.rule is Rule.FROM_PRECISION and isinstance(variance := step.quantity, Feature):
            precision = replace(variance, kind="precision")
            yield from posed.again({variance: posed.model.value(precision)}, precision)


def _spread_reply(advice: str, in_update: str, case: Case) -> str:
    if isinstance(case.given, Feature) and case.given.kind == "mean":
        return f"That matches {in_update}, in the update for {unknown_in(case)}. {advice}"
    return f"That matches using {describe(case.names, case.given)}. {advice}"


def _posterior_for_predictive(posed: Posed) -> Iterator[Led]:
    for step in posed.steps:
        if step.rule is Rule.NEXT_VARIANCE:
            for variance in posed.working.inputs(step.quantity):
                yield from posed.again({step.quantity: posed.model.value(variance)}, variance)


def _mode_for_mean(posed: Posed) -> Iterator[Led]:
    means = [mean for mean in _features(posed, "mean") if _has_a_peak(posed, mean)]
    modes = {mean: replace(mean, kind="mode") for mean in means}
    if modes:
        yield from posed.again({q: posed.model.value(modes[q]) for q in means}, modes[means[0]])


def _has_a_peak(posed: Posed, mean: Feature) -> bool:
    """Between its ends, where a formula gives it."""
    if posed.working.step(mean).rule is not Rule.FAMILY_MEAN:
        return False
    law = posed.model.named(mean.of, mean.given)
    shapes = {"Beta": 2, "Gamma": 1}.get(law.family.name, 0) if law else 0
    return bool(law and shapes and min(law.parameters[:shapes]) > 1)


def _plugged_in(posed: Posed, unknown: Feature | Parameter, x: Fraction) -> Iterator[Led]:
    """A prediction, made as if the unknown were known to be x."""
    sure = posed.knowing(posed.before | {Op("is", (unknown.of, x))})
    yield Led(posed.model.value(sure), unknown)


def _single_updates(posed: Posed) -> list[Gained]:
    """One entry if the data bears on one unknown, which is no mixture."""
    found = [u for u in updates_in(posed) if u.posterior[0].given <= posed.given]
    return found if len(found) == len(posed.unknowns) == 1 else []


def _is_prediction(posed: Posed) -> bool:
    return bool(posed.data) and not posed.effects


def _sample_proportion(posed: Posed) -> Iterator[Led]:
    for update in _single_updates(posed):
        (count, other), unknown = update.gains, update.posterior[0]
        whole = count + other if update.family == "Beta" else other
        if update.family == "Normal" or not whole:
            continue
        if _is_prediction(posed):
            yield from _plugged_in(posed, unknown, count / whole)
        for asked in _asked_for(posed, "mean", "mode"):
            if asked.of == unknown.of:
                yield Led(count / whole, unknown)


def _best_guess(posed: Posed) -> Iterator[Led]:
    for update in _single_updates(posed) if _is_prediction(posed) else ():
        unknown = update.posterior[0]
        mean = posed.model.value(Feature("mean", unknown.of, unknown.given))
        yield from _plugged_in(posed, unknown, mean)


def _best_guess_reply(case: Case) -> str:
    if isinstance(case.given, Chance):
        return prediction.about_the_likeliest(clause_in(case, case.given.of))
    return (
        f"That matches being sure that {unknown_in(case)} is its posterior mean. It is still "
        "uncertain, and a prediction averages over every value that it might have."
    )


def _about_an_unknown(posed: Posed) -> list[str]:
    """One entry if the key is about just one continuous variable, and no other is open."""
    names = frozenset[str]().union(*map(free, posed.about))
    is_plain = len(names) == 1 and not posed.is_slow
    return [x for x in names if is_plain and is_continuous(posed.model, x)]


def _height_for_probability(posed: Posed) -> Iterator[Quantity]:
    if not isinstance(asked := posed.asked, Chance) or asked.is_density:
        return
    for name in _about_an_unknown(posed):
        for condition in posed.about:
            match condition:
                case Op(_, (subject, Fraction() as x)) if subject == name:
                    yield Chance(all_of(Op("is", (name, x))), asked.given)


def _never_normalised(posed: Posed) -> Iterator[Led]:
    """Prior × likelihood is taken for the posterior: in full, or just a beta's two powers."""
    is_an_area = isinstance(posed.asked, Chance) or _asked_for(posed, "mean")
    for name in _about_an_unknown(posed) if is_an_area and posed.effects else ():
        law = posed.model.named(name, posed.given)
        if law and law.family.name == "Normal":
            return  # nobody integrates that
        areas = [posed.chance(posed.data, posed.before)]
        if law and law.family.name == "Beta":
            a, b = map(float, law.parameters)
            areas.append(Approximate(exp(lgamma(a) + lgamma(b) - lgamma(a + b))))
        unknown = Feature("mean", name, posed.given)
        yield from (Led(posed.key.value * x, unknown) for x in areas if x > _NEGLIGIBLE)


def _equal_tails(posed: Posed) -> Iterator[Quantity]:
    for asked in _asked_for(posed, "hpd lower", "hpd upper"):
        tail = (1 - (asked.level or Fraction(0))) / 2
        yield replace(asked, kind="quantile", level=tail if asked.kind == "hpd lower" else 1 - tail)


def _prior_weights(posed: Posed) -> Iterator[Led]:
    """Each part of a mixture is updated, but not how likely it is."""
    if not updates_in(posed):
        return
    weights = [
        q
        for step in posed.steps
        if step.rule in (Rule.BAYES, Rule.ADD_POSTERIORS)
        and isinstance(q := step.quantity, Chance)
        and q != posed.asked
        and all(map(setting_of, q.of))
    ]
    if weights:
        priors = {q: posed.chance(q.of, posed.before) for q in weights}
        yield from posed.again(dict(priors.items()), weights[0])


def _rates_for_outcomes(posed: Posed) -> Iterator[Quantity]:
    if not isinstance(asked := posed.asked, Chance) or len(posed.about) != 1:
        return
    (comparison,) = posed.about
    uses = {x: free(posed.model.definitions.get(x, x)) & posed.unknowns for x in free(comparison)}
    rates = {x: min(used) for x, used in uses.items() if len(used) == 1 and x not in used}
    if len(set(rates.values())) == len(uses) == 2:
        yield Chance(all_of(put_in(comparison, rates)), asked.given)


IN_DENSITIES = (
    as_in_tables(
        prediction.SAMPLE_PROPORTION,
        _sample_proportion,
        lambda case: (
            f"That matches taking {unknown_in(case)} to be just what the data shows so far. The "
            "prior still counts: work from the posterior."
        ),
    ),
    MeasureMistake(
        "mode-for-mean",
        "the mode for the mean",
        "The mode is the peak; the mean is the balance point.",
        _mode_for_mean,
        lambda case: (
            f"That matches using the mode of {unknown_in(case)}, where its density peaks. We need "
            "its mean, which is elsewhere when the density is lopsided."
        ),
    ),
    as_in_tables(
        prediction.BEST_HYPOTHESIS,
        lambda posed: chain(likeliest_row(posed), _best_guess(posed)),
        _best_guess_reply,
    ),
    MeasureMistake(
        "sd-for-variance",
        "a standard deviation used as a variance",
        "Square a standard deviation to get the variance.",
        _sd_for_variance,
        lambda case: _spread_reply(
            "A variance is the square of a standard deviation.",
            "using a standard deviation as a variance",
            case,
        ),
    ),
    MeasureMistake(
        "variance-for-sd",
        "a variance used as a standard deviation",
        "Take the square root of a variance to get the standard deviation.",
        _variance_for_sd,
        lambda case: _spread_reply(
            "A standard deviation is the square root of a variance.",
            "squaring a number that is a variance already",
            case,
        ),
    ),
    MeasureMistake(
        "precision-for-variance",
        "a precision used as a variance",
        "Add the precisions, then take 1 ÷ the sum.",
        _precision_for_variance,
        lambda case: (
            f"That matches using the precision of {unknown_in(case)} as its variance. Precisions "
            "add, and the variance is 1 over their sum."
        ),
    ),
    MeasureMistake(
        "posterior-for-predictive",
        "the posterior's spread for the prediction's",
        "Add one reading's own variance to the posterior's.",
        _posterior_for_predictive,
        lambda case: (
            f"That matches using the spread of {unknown_in(case)} alone. A new value also "
            "scatters around that, so the two variances add."
        ),
    ),
    MeasureMistake(
        "height-for-probability",
        "a density's height for a probability",
        "A probability is an area under the density.",
        _height_for_probability,
        lambda case: (
            f"That matches {describe(case.names, case.given)}. That is a height, and a "
            "probability is an area under the curve."
        ),
    ),
    MeasureMistake(
        "never-normalised",
        "a posterior that was never normalised",
        "Divide prior × likelihood by its whole area.",
        _never_normalised,
        lambda case: (
            f"That matches using prior × likelihood as the density of {unknown_in(case)}. Its "
            "whole area is not 1, so divide by that area."
        ),
    ),
    MeasureMistake(
        "equal-tails",
        "equal tails for the shortest interval",
        "The shortest interval has the same height at both ends.",
        _equal_tails,
        lambda case: (
            "That matches the interval that leaves the same area in each tail. The density of "
            f"{unknown_in(case)} is lopsided, so a shorter one lies nearer to its peak."
        ),
    ),
    MeasureMistake(
        "prior-weights",
        "a mixture's prior weights kept",
        "Update the weights too, by how well each part predicted the data.",
        _prior_weights,
        lambda case: (
            "That matches updating within each case, but keeping the prior weights. Knowing that "
            f"{clause_in(case, posed_in(case).data)} also changes how likely it is that "
            f"{clause_in(case, as_chance(case.given).of)}."
        ),
    ),
    MeasureMistake(
        "rates-for-outcomes",
        "rates compared in place of outcomes",
        "Outcomes scatter around their rates, so compare the predictions.",
        _rates_for_outcomes,
        lambda case: (
            f"{case.match} You were asked about the outcomes themselves, which also vary by "
            "chance around those."
        ),
    ),
)
