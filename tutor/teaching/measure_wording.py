"""The quantities of a model of variables, in words and in notation."""

from fractions import Fraction
from typing import assert_never

from tutor.bank.condition_phrases import ConditionNames, value_text
from tutor.bank.phrases import Names
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Expression, free
from tutor.engine.measures import (
    NEXT,
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Conditions,
    Feature,
    Measure,
    Parameter,
    Sample,
    Score,
    Statistic,
    Ways,
    setting_of,
)
from tutor.notation.display import percent
from tutor.notation.formula_text import formula_text

_SHORT = 50  # characters in a clause that is said again although it is understood
_NOUNS = {"var": "variance", "sd": "standard deviation"}
_PARAMETERS = {"a": "first parameter, a,", "b": "second parameter, b,", "rate": "rate parameter"}
_STATISTICS = {
    "successes": ("the number of successes", "successes"),
    "failures": ("the number of failures", "failures"),
    "events": ("the number of events", "events"),
    "exposure": ("the exposure (how long, or how much, was watched)", "exposure"),
    "estimate": ("the data's own estimate", "data's mean"),
    "precision": ("the precision of the data", "data's precision"),
}


def measure_in_words(names: Names, q: Measure, understood: Conditions = NOTHING) -> str:
    """What is `understood` to be given need not be said again."""
    words = ConditionNames(names)

    def knowing(given: Conditions) -> str:
        clause = words.clause(given) if given else ""
        if given == understood and given and isinstance(q, Chance | ChanceOdds):
            return f", given {f'that {clause}' if len(clause) <= _SHORT else 'all that we know'}"
        return f", given that {clause}" if given and given != understood else ""

    match q:
        case Chance(of, given) if q.is_density:
            is_point = len(of) == 1 and not any(isinstance(c, Sample) for c in of)
            what = "density where" if is_point else "likelihood (a density) that"
            return f"the {what} {words.clause(of)}{knowing(given)}"
        case Chance(of, given):
            return f"the probability that {words.clause(of)}{knowing(given)}"
        case ChanceOdds(of, against, given):
            rival = _rival(names, of, against)
            versus = f' (against "{rival}")' if rival else ""
            return f"the odds that {words.clause(of)}{versus}{knowing(given)}"
        case ChanceFactor(of, against, given):
            sides = f'"{words.name(of)}" against "{words.name(against)}"'
            return f'the Bayes factor of "{words.name(given)}" for {sides}'
        case Feature(_, of, given):
            is_plain = _is_a_result(names, of, given) or not (
                understood or (not given and _is_an_unknown(names, of))
            )
            when = "" if is_plain else f"{_when(names, of, given)} "
            return f"the {when}{feature_noun(q)} of {words.formula(of)}{knowing(given)}"
        case Parameter(name, of, given):
            which = _when(names, of, given) if _is_an_unknown(names, of) else "distribution"
            what = _PARAMETERS.get(name, name)
            return f"the {what} of the {which} for {words.variable(of)}{knowing(given)}"
        case Statistic(kind, _, data):
            when = "" if data == understood else f" when {words.clause(data)}"
            return _STATISTICS[kind][0] + when
        case Score(of, point, given):
            return (
                f"the standard score of {value_text(point)} for {words.formula(of)}{knowing(given)}"
            )
        case Ways(of):
            where = f"in which {words.clause(of)}" if of else "in all"
            return f"the number of outcomes {where}"
        case ActionLoss(action, given):
            return f'the expected loss of "{names.action(action)}"{knowing(given)}'
    assert_never(q)


def measure_in_notation(names: Names, q: Measure) -> str:
    words = ConditionNames(names)

    def bar(given: Conditions) -> str:
        return f" | {words.name(given)}" if given else ""

    match q:
        case Chance(of, given):
            joiner = ", " if len(of) > 2 or not all(map(setting_of, of)) else " and "
            return f"{'f' if q.is_density else 'P'}({words.name(of, joiner)}{bar(given)})"
        case ChanceOdds(of, against, given) | ChanceFactor(of, against, given):
            rival = _rival(names, of, against)
            sides = f"{words.name(of)} vs {rival}" if rival else words.name(of)
            return f"{'O' if isinstance(q, ChanceOdds) else 'BF'}({sides}{bar(given)})"
        case Feature(_, _, _, Fraction()):
            return f"the {feature_noun(q)}"
        case Feature(kind, of, given):
            return f"{kind}({formula_text(of)}{bar(given)})"
        case Parameter(name, of, given) if not given and not _is_an_unknown(names, of):
            return f"{name} for {of}"
        case Parameter(name, of, given):
            whose = f" for {of}" if _has_two_unknowns(names) else ""
            which = _when(names, of, given)
            is_plain = len(given) == (which == "posterior")
            return f"{which} {name}{whose}" + ("" if is_plain else f" ({words.name(given)})")
        case Statistic(kind):
            return _STATISTICS[kind][1]
        case Score():
            return "z"
        case Ways(of):
            return f"outcomes({words.name(of)})" if of else "all outcomes"
        case ActionLoss(action, given):
            return f"loss({names.action(action)}{bar(given)})"
    assert_never(q)


def feature_noun(q: Feature) -> str:
    if q.level is None:
        return _NOUNS.get(q.kind, q.kind)
    if q.kind == "quantile":
        return "median" if 2 * q.level == 1 else f"{percent(q.level)} point"
    return f"{q.kind.removeprefix('hpd ')} end of the shortest {percent(q.level)} interval"


def _when(names: Names, target: Expression, given: Conditions) -> str:
    assert isinstance(names.model, EventModel)
    return "posterior" if names.model.is_updated(target, given) else "prior"


def _is_a_result(names: Names, target: Expression, given: Conditions) -> bool:
    """Whether it is something to be seen, which has neither a prior nor a posterior."""
    model = names.model
    assert isinstance(model, EventModel)
    if any(name.startswith(NEXT) for name in free(target)):
        return True
    used = frozenset[str]().union(*map(free, model.definitions.values()))
    is_an_effect = all(name not in used and free(model.definitions[name]) for name in free(target))
    return is_an_effect and not model.is_updated(target, given)


def _rival(names: Names, of: Conditions, against: Conditions) -> str:
    """Empty where it is simply the opposite."""
    assert isinstance(names.model, EventModel)
    return "" if against == names.model.negation(of) else ConditionNames(names).name(against)


def _is_an_unknown(names: Names, target: Expression) -> bool:
    """Whether it is a continuous variable that others use."""
    model = names.model
    assert isinstance(model, EventModel)
    is_used = any(target in free(law) for law in model.definitions.values())
    return is_used and model.support(target).nature == "continuous"


def _has_two_unknowns(names: Names) -> bool:
    assert isinstance(names.model, EventModel)
    return sum(_is_an_unknown(names, name) for name in names.model.names) > 1
