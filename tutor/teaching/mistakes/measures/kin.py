"""The quantities that one of a model of variables or events is easily taken for.

Only those that cost no more than a formula: a mistake is not worth an integral.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Op, made
from tutor.engine.measures import (
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Condition,
    Feature,
    FeatureKind,
    Parameter,
    Statistic,
    all_of,
    setting_of,
    taking,
)
from tutor.engine.quantities import Quantity
from tutor.teaching.mistakes.measures.posed import continuous_behind

_MOST_OTHER_VALUES = 4
_SPREADS: tuple[FeatureKind, ...] = ("var", "sd", "precision")
_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_SIBLINGS = {"a": "b", "b": "a", "shape": "rate", "rate": "shape"}


def opposite_chance(model: EventModel, q: Quantity) -> Chance | None:
    other = model.negation(q.of) if isinstance(q, Chance) else None
    return replace(q, of=other) if other and isinstance(q, Chance) else None


def akin_to(model: EventModel, q: Quantity) -> Iterator[tuple[Hashable, Quantity]]:
    """For a step on the way. Each comes with its kind of confusion."""
    match q:
        case Chance(of, given) if not q.is_density and _is_finite(model, of | given):
            if given:
                yield "reverse", model.chance(given, of)
                yield "before", model.chance(of, NOTHING)
                yield "joint", model.chance(of | given, NOTHING)
            yield from _for_other_values(model, q)
        case ChanceOdds(of, against, given):
            yield "scale", model.chance(of, given)
            yield "reverse", ChanceOdds(against, of, given)
        case ChanceFactor(of, against, given):
            yield "reverse", ChanceFactor(against, of, given)
        case Parameter(name):
            yield "sibling", replace(q, name=_SIBLINGS[name])
            yield from [("before", replace(q, given=NOTHING))] if q.given else ()
        case Feature(kind) if _has_formulas(model, q):
            others = [each for each in _SPREADS if each != kind] if kind in _SPREADS else []
            yield from ((each, replace(q, kind=each)) for each in others)
            yield from [("before", replace(q, given=NOTHING))] if q.given and not q.level else ()
        case Statistic("successes"):
            yield "sibling", replace(q, kind="failures")
        case Statistic("failures"):
            yield "sibling", replace(q, kind="successes")


def _for_other_values(model: EventModel, q: Chance) -> Iterator[tuple[Hashable, Chance]]:
    """Of its cause, or else of its own variable."""
    side = q.given if len(q.given) == 1 else q.of
    found = setting_of(*side) if len(side) == 1 else None
    values = list(model.support(found[0]).listed() or ()) if found else []
    if found and found[1] in values and len(values) <= _MOST_OTHER_VALUES + 1:
        for shift in range(1, len(values)):
            row = taking(found[0], values[(values.index(found[1]) + shift) % len(values)])
            yield shift, model.chance(q.of, row) if side is q.given else model.chance(row, q.given)


def other_measures(model: EventModel, asked: Quantity) -> Iterator[Quantity]:
    """For the answer itself."""
    match asked:
        case Feature(kind, _, _, level) if _has_formulas(model, asked):
            if kind == "quantile" and level and 2 * level != 1:
                tail = min(level, 1 - level)  # all that is left out, put into each tail
                levels = (1 - level, 2 * tail if level == tail else 1 - 2 * tail)
                yield from (replace(asked, level=each) for each in levels)
            if kind in ("mean", "mode") or level == Fraction(1, 2):
                yield from (replace(asked, kind=k, level=None) for k in ("mean", "mode"))
                yield replace(asked, kind="quantile", level=Fraction(1, 2))
        case Chance(of) if len(of) == 1:
            match [*of]:
                case [Op(sign, (subject, Fraction() as x))] if sign in _STRICTNESS:
                    if model.support(subject).nature == "discrete":
                        yield replace(asked, of=all_of(made(_STRICTNESS[sign], subject, x)))
                        yield replace(asked, of=taking(subject, x))
        case ActionLoss():
            yield from (replace(asked, action=action) for action in model.actions)


def _is_finite(model: EventModel, conditions: Iterable[Condition]) -> bool:
    return not continuous_behind(model, conditions)


def _has_formulas(model: EventModel, q: Feature) -> bool:
    return _is_finite(model, [q.of]) or model.named(q.of, q.given) is not None
