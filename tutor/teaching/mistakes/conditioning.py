"""Mistakes about what is given: one cell of the update table taken for another."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.bank.question import Key
from tutor.engine.events import Event, results
from tutor.engine.model import Model, opposite
from tutor.engine.quantities import (
    Factor,
    Loss,
    Mean,
    Probability,
    Quantity,
    Role,
    belief,
    evidence,
    likelihood,
    noun,
    numerator,
    odds,
    total,
    with_evidence,
)
from tutor.engine.update import MOST_ROWS
from tutor.teaching.mistakes.record import Case, KnownMistake, Led, as_probability, asking
from tutor.teaching.wording import describe, observed


def _inverse(model: Model, key: Key) -> Iterator[Quantity]:
    for rows, _, data, _ in asking(model, key, Role.POSTERIOR):
        yield likelihood(model, data, rows)
    for rows, _, data, earlier in asking(model, key, Role.LIKELIHOOD):
        yield belief(rows, earlier + data)


def _inverse_reply(case: Case) -> str:
    names, asked = case.names, as_probability(case.asked)
    who, does = names.label(asked.given).who, names.label(asked.of).does
    if who and does:
        return f"{case.match} You were asked the reverse: of {who}, how many {does}?"
    return about_the_reverse(case, names.clause(asked.given), names.clause(asked.of))


def about_the_reverse(case: Case, given: str, asked: str) -> str:
    return (
        f"{case.match} You were asked the reverse: given that {given}, "
        f"how likely is it that {asked}?"
    )


INVERSE = KnownMistake(
    "inverse",
    "the conditional the wrong way round",
    "Ask which fact you already know: it goes after the bar.",
    _inverse,
    _inverse_reply,
)


def _joint(model: Model, key: Key) -> Iterator[Quantity]:
    for rows, _, data, earlier in asking(model, key, Role.POSTERIOR, Role.LIKELIHOOD):
        yield numerator(rows, data, earlier)


def about_the_joint(case: Case, given: str) -> str:
    return f"{case.match} But we already know that {given}, so what share of those cases is it?"


JOINT = KnownMistake(
    "joint",
    "a joint probability for a conditional one",
    "Divide by the probability of what is given.",
    _joint,
    lambda case: about_the_joint(case, case.names.clause(as_probability(case.asked).given)),
)


def _prior(model: Model, key: Key) -> Iterator[Quantity]:
    for rows, _, _, _ in asking(model, key, Role.POSTERIOR):
        yield belief(rows)
    for rows, others, _, _ in asking(model, key, Role.POSTERIOR_ODDS):
        yield odds(rows, others)
    if isinstance(key.quantity, Mean | Loss) and key.quantity.data:
        yield with_evidence(key.quantity, ())


def _prior_reply(case: Case) -> str:
    match = case.match
    if isinstance(case.given, Mean | Loss):
        match = f"That matches the {noun(case.given)} under the prior."
    return about_the_prior(match, observed(case.names, evidence(case.asked)))


def about_the_prior(match: str, data: str) -> str:
    return f"{match} That was before the evidence: now we know that {data}."


PRIOR = KnownMistake(
    "prior",
    "the prior without an update",
    "Weigh each prior by its likelihood.",
    _prior,
    _prior_reply,
)


def about_the_total(case: Case, asked: str) -> str:
    return (
        f"{case.match} That is the total to divide by. How much of it comes from cases where "
        f"{asked}?"
    )


EVIDENCE = KnownMistake(
    "evidence",
    "the probability of the data",
    "The total goes below the line; one numerator goes above it.",
    lambda model, key: [total(asked.data) for asked in asking(model, key, Role.POSTERIOR)],
    lambda case: about_the_total(case, case.names.clause(as_probability(case.asked).of)),
)


def _difference(model: Model, key: Key) -> Iterator[Led]:
    sides = [asked for asked in asking(model, key, Role.POSTERIOR) if asked.others]
    pairs = [(rows, others, data, earlier) for rows, others, data, earlier in sides]
    if isinstance(asked := key.quantity, Factor):
        pairs.append((asked.of, asked.against, asked.data, asked.after))
    for rows, others, data, earlier in pairs:
        ours, theirs = (likelihood(model, data, side, earlier) for side in (rows, others))
        yield Led(model.value(ours) - model.value(theirs), ours)


DIFFERENCE = KnownMistake(
    "difference",
    "one likelihood minus the other",
    "Compare likelihoods by dividing them.",
    _difference,
    lambda case: (
        f"That matches {describe(case.names, case.given)}, minus the chance of that data "
        "otherwise. Likelihoods are compared by dividing, not by subtracting."
    ),
)


ONE_MINUS = "That matches 1 minus the value asked for. Check which way round the question is."


def one_minus(key: Key) -> list[Led]:
    return [Led(1 - key.value)] if key.form == "probability" else []


def _complement_reply(case: Case) -> str:
    names, asked = case.names, case.mistake.asked
    other = opposite(names.model, asked.of) if isinstance(asked, Probability) else None
    if not isinstance(asked, Probability) or other is None or other.hypotheses == frozenset():
        return ONE_MINUS
    return about_the_opposite(names.clause(other), names.clause(asked.of))


def about_the_opposite(other: str, asked: str) -> str:
    return f"That matches the opposite event, that {other}. The question is whether {asked}."


COMPLEMENT = KnownMistake(
    "complement",
    "the opposite event",
    "Check which event the question names.",
    lambda _, key: one_minus(key),
    _complement_reply,
)


def _even_split(model: Model, key: Key) -> Iterator[Led]:
    size = len(model.hypotheses)
    for rows, _, data, _ in asking(model, key, Role.POSTERIOR) if size <= MOST_ROWS else ():
        alive = set(model.distribution(data).possible())
        if 1 < len(alive) < size and rows & alive and alive - rows:
            yield Led(Fraction(len(rows & alive), len(alive)))


EVEN_SPLIT = KnownMistake(
    "even-split",
    "equal shares for what is not ruled out",
    "Weigh what is left by its likelihood.",
    _even_split,
    "That matches sharing the probability equally among what is not ruled out. Those hypotheses "
    "need not be equally likely: ask how well each one expected this data.",
)


def _other_accuracy(model: Model, key: Key) -> Iterator[Quantity]:
    """The specificity for the positive predictive value, or the sensitivity for the negative."""
    for rows, others, data, _ in asking(model, key, Role.POSTERIOR):
        is_a_test = len(model.hypotheses) == 2 and others and results(data).total() == 1
        if is_a_test and len(model.tests[data[0].test].outcomes) == 2:
            ours, theirs = (model.value(likelihood(model, data, side)) for side in (rows, others))
            if ours > theirs and (other := opposite(model, Event(None, data))):
                yield likelihood(model, other.data, others)


OTHER_ACCURACY = KnownMistake(
    "specificity-for-predictive-value",
    "the test's accuracy in the other group, for its predictive value",
    "A predictive value needs the prior, and both of the test's rates.",
    _other_accuracy,
    lambda case: (
        f"{case.match} That says how good the test is in one group. How far to trust a result "
        "also depends on the other group, and on how common each is."
    ),
)


def about_a_missing_prior(case: Case, cause: str) -> str:
    return (
        f"{case.match} For both things to happen, it must also be true that {cause}: "
        "multiply by the chance of that."
    )


LIKELIHOOD_FOR_JOINT = KnownMistake(
    "likelihood-for-joint",
    "a likelihood for a joint probability",
    "Multiply by the prior.",
    lambda model, key: [
        likelihood(model, data, rows, earlier)
        for rows, others, data, earlier in asking(model, key, Role.NUMERATOR)
        if others
    ],
    lambda case: about_a_missing_prior(
        case, case.names.clause(Event(as_probability(case.given).given.hypotheses))
    ),
)

POSTERIOR_FOR_JOINT = KnownMistake(
    "posterior-for-joint",
    "a posterior for a joint probability",
    "Stop before dividing by the total.",
    lambda model, key: [
        belief(rows, earlier + data)
        for rows, others, data, earlier in asking(model, key, Role.NUMERATOR)
        if others
    ],
    lambda case: (
        f"{case._replace(quoted=False).match} Here nothing is divided by the total: we want the "
        "chance that both things happen."
    ),
)
