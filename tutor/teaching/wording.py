"""Quantities in words and in notation."""

from fractions import Fraction
from typing import assert_never

from tutor.bank.phrases import Names
from tutor.engine.events import CERTAIN, Data, Event
from tutor.engine.measures import Measure
from tutor.engine.model import opposite
from tutor.engine.quantities import (
    Count,
    Factor,
    Loss,
    Odds,
    Probability,
    Quantile,
    Quantity,
    Role,
    SameDraw,
    Summary,
    role,
)
from tutor.notation.display import percent
from tutor.teaching.measure_wording import measure_in_notation, measure_in_words


def observed(names: Names, data: Data, after: Data = ()) -> str:
    """The data as a clause, told apart from earlier data of the same test."""
    clause = names.clause(Event(None, data))
    return _again(clause, data) if _share_a_test(data, after) else clause


def _again(words: str, data: Data) -> str:
    if "next" in words:  # an author's label may say so already
        return words
    return words + (" next time" if sum(o.draws for o in data) == 1 else " from here on")


def describe(names: Names, quantity: Quantity) -> str:
    """A noun phrase: "the probability that the patient is sick, given that …"."""
    if isinstance(quantity, Measure):
        return measure_in_words(names, quantity)
    match quantity:
        case Probability():
            return _describe_probability(names, quantity)
        case SameDraw(of, given):
            return f"the probability that {names.clause(of)}{_given(names, given)} that same time"
        case Odds(of, against, given):
            prior = "prior " if given == CERTAIN and of.hypotheses else ""
            rival = _rival(names, of, against)
            versus = f' (against "{rival}")' if rival else ""
            return f"the {prior}odds that {names.clause(of)}{versus}{_given(names, given)}"
        case Factor(rows, others, data, after):
            sides = f'"{names.hypotheses(rows)}" against "{names.hypotheses(others)}"'
            then = f', after "{names.data(after)}"' if after else ""
            return f'the Bayes factor of "{names.data(data)}" for {sides}{then}'
        case Count(of):
            where = "in all" if of == CERTAIN else f"where {names.clause(of)}"
            return f"how many cases there are {where}"
        case Loss(data, action):
            knowing = _given(names, Event(None, data))
            return f'the expected loss of "{names.action(action)}"{knowing}'
        case Summary(data):
            knowing = _given(names, Event(None, data))
            return f'the {_summary(quantity)} of "{names.variable()}"{knowing}'
    assert_never(quantity)


def notation(names: Names, quantity: Quantity) -> str:
    if isinstance(quantity, Measure):
        return measure_in_notation(names, quantity)
    match quantity:
        case Probability(of, given):
            event = names.name(names.within(of, given))
            if of.hypotheses is None and _share_a_test(of.data, given.data):
                event = _again(event, of.data)
            return f"P({event}{_bar(names, given)})"
        case SameDraw(of, given):
            return f"P(same {names.name(of)}{_bar(names, given)})"
        case Odds(of, against, given):
            return f"O({_versus(names, of, against)}{_bar(names, given)})"
        case Factor(rows, others, data):
            return (
                f"BF({_versus(names, Event(rows), Event(others))}{_bar(names, Event(None, data))})"
            )
        case Count(of):
            return "all cases" if of == CERTAIN else f"cases({names.name(of)})"
        case Loss(data, action):
            return f"loss({names.action(action)}{_bar(names, Event(None, data))})"
        case Quantile():
            return f"the {_summary(quantity)}"
        case Summary(data):
            return f"{quantity.symbol}({names.variable()}{_bar(names, Event(None, data))})"
    assert_never(quantity)


def _describe_probability(names: Names, quantity: Probability) -> str:
    of, given = quantity.of, quantity.given
    if role(quantity) is Role.PRIOR:
        prior = "" if names.model.population else "prior "  # a plain share needs no such word
        return f"the {prior}probability that {names.clause(of)}"
    if role(quantity) is Role.LIKELIHOOD and not given.data:
        who, does = names.label(given).who, names.label(of).does
        if who and does:
            return f"how often {who} {does}"
        return f"the probability that {names.clause(of)} if {names.clause(given)}"
    if of.hypotheses is None:
        event = observed(names, of.data, given.data)
    else:
        event = names.clause(names.within(of, given))
    return f"the probability that {event}{_given(names, given)}"


def _share_a_test(data: Data, earlier: Data) -> bool:
    return not {o.test for o in data}.isdisjoint(o.test for o in earlier)


def _summary(quantity: Summary) -> str:
    if isinstance(quantity, Quantile):
        return "median" if quantity.level == Fraction(1, 2) else f"{percent(quantity.level)} point"
    return quantity.noun


def _given(names: Names, given: Event) -> str:
    return "" if given == CERTAIN else f", given that {names.clause(given)}"


def _bar(names: Names, given: Event) -> str:
    sides = [Event(given.hypotheses), Event(None, given.data)]
    said = [names.name(side) for side in sides if side != CERTAIN]
    return f" | {', '.join(said)}" if said else ""


def _rival(names: Names, of: Event, against: Event | None) -> str:
    """Empty where it is simply the opposite."""
    return "" if against is None or against == opposite(names.model, of) else names.name(against)


def _versus(names: Names, of: Event, against: Event | None) -> str:
    rival = _rival(names, of, against)
    return f"{names.name(of)} vs {rival}" if rival else names.name(of)
