"""Prior, likelihood and posterior on one axis, with the area that is asked for shaded."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, pairwise
from math import exp, inf

from tutor.bank.condition_phrases import ConditionNames, value_text
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE, TRUE, Expression, Op, free, made, pieces_of, put_in
from tutor.engine.measures import (
    NEXT,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Conditions,
    Feature,
    Measure,
    Sample,
)
from tutor.engine.operations import ORDERINGS
from tutor.english import sentence
from tutor.errors import TutorError, Unanswerable
from tutor.messages import Curves, Picture
from tutor.notation.display import decimal, magnitude, percent
from tutor.notation.formula_text import formula_text
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.axes import Axis, axis_for
from tutor.teaching.pictures.subject import MOST_BRANCHES
from tutor.teaching.pictures.topic import (
    InQuestion,
    asked_of,
    evidence_about,
    is_mode_of,
    with_ancestors,
)

_X = "the axis"  # in a region's condition, and no variable's name
_Series = tuple[str, tuple[float, ...]]


def has_a_shape(writer: Writer) -> bool:
    """Whether what is asked rests on something with too many values for a tree."""
    with suppress(TutorError):
        target, _ = _target(writer.events, asked_of(writer))
        values = writer.events.support(target).listed()
        return values is None or len(values) > MOST_BRANCHES
    return False


def curves(writer: Writer) -> Picture:
    model, asked, words = writer.events, asked_of(writer), ConditionNames(writer.names)
    (target, region), given = _target(model, asked), asked.given
    shading = words.name(asked.event)
    if asked.target is not None:
        region, shading = _up_to_quantiles(writer)
    evidence = _evidence(model, target, given)
    axis = axis_for(model, target, given, given - evidence, _bounds(region))
    open_ones = [q for q in writer.withheld.meanings if isinstance(q, Measure)]
    series, shaded = _series(model, target, given, evidence, axis), _stretches(region, axis)
    is_sharp = axis.is_discrete or _peaks_at_an_edge(series[-1][1])
    if is_sharp and any(is_mode_of(target, q) for q in open_ones):
        raise Unanswerable("the answer could be read off it")
    drawing = Curves(
        series,
        formula_text(target),
        tuple(axis.ticks),
        shaded,
        shading if shaded else "",
        axis.is_discrete,
    )
    # Where a curve peaks is often its mean or median too, or a parameter in disguise.
    is_coy = any(not isinstance(q, Chance | ChanceOdds | ChanceFactor) for q in open_ones)
    said = [f"The axis runs from {value_text(axis.ends[0])} to {value_text(axis.ends[1])}."]
    said += [sentence(f"the {name} {_shape(ys, axis, is_coy)}.") for name, ys in series]
    if shaded:
        part = "bars that are shaded are" if axis.is_discrete else "area that is shaded is"
        said.append(f"In the {series[-1][0]}, the {part} for {shading}.")
    knowing = f", given that {words.clause(given)}" if given else ""
    title = f"The distribution of {words.formula(target)}{knowing}"
    return Picture(title, drawing, " ".join(said))


def _target(model: EventModel, asked: InQuestion) -> tuple[Expression, Expression]:
    """What goes along the axis, and the condition on `_X` that is asked about."""
    options = [(asked.target, FALSE)] if asked.target is not None else _compared(model, asked)
    behind = with_ancestors(model, asked.variables or model.names)
    causes = [name for name in reversed(behind) if name not in asked.variables]
    for target, region in [*options, *((name, FALSE) for name in causes)]:
        if model.definitions and not (isinstance(target, str) and model.is_event(target)):
            support = model.support(target, asked.given)
            if support.nature in ("discrete", "continuous") and support.low < support.high:
                return target, region
    raise Unanswerable("nothing to put on an axis")


def _compared(model: EventModel, asked: InQuestion) -> list[tuple[Expression, Expression]]:
    event = [c for c in model.ordered(asked.event) if not isinstance(c, Sample)]
    if not event or len(event) < len(asked.event):
        return []
    if len(asked.variables) == 1:
        (name,) = asked.variables
        return [(name, put_in(made("and", *event), {name: _X}))]
    sides: dict[Expression, list[Expression]] = {}
    for condition in event:
        match condition:
            case Op(sign, (left, Fraction() as right)) if sign in ORDERINGS:
                sides.setdefault(left, []).append(made(sign, _X, right))
            case Op(sign, (left, right)) if sign in ORDERINGS and _are_numbers(model, left, right):
                sides.setdefault(made("-", left, right), []).append(made(sign, _X, FALSE))
            case _:
                return []
    return [(left, made("and", *each)) for left, each in sides.items() if len(sides) == 1]


def _are_numbers(model: EventModel, *sides: Expression) -> bool:
    return all(model.support(side).nature != "words" for side in sides)


def _up_to_quantiles(writer: Writer) -> tuple[Expression, str]:
    """Nothing while one is withheld, since the shading would end at it."""
    ends = [q for q in writer.working.goals if isinstance(q, Feature) and q.level]
    if not ends or len({(q.of, q.given) for q in ends}) > 1 or any(map(writer.hides, ends)):
        return FALSE, ""
    *lower, upper = sorted(map(writer.working.value, ends))
    region = made("and", *(made(">=", _X, x) for x in lower[:1]), made("<=", _X, upper))
    if lower:
        return region, f"the interval from {decimal(lower[0])} to {decimal(upper)}"
    return region, f"values up to the {percent(ends[0].level or FALSE)} point, {decimal(upper)}"


def _peaks_at_an_edge(heights: Sequence[float]) -> bool:
    peak, padded = heights.index(max(heights)), [0, *heights, 0]
    return not padded[peak] or not padded[peak + 2]


def _evidence(model: EventModel, target: Expression, given: Conditions) -> Conditions:
    """On it, or on what it is drawn from."""
    sources = with_ancestors(model, free(target))
    return given & frozenset().union(*(evidence_about(model, x, given) for x in sources))


def _series(
    model: EventModel, target: Expression, given: Conditions, evidence: Conditions, axis: Axis
) -> tuple[_Series, ...]:
    after = model.log_heights(target, given, axis.points)
    if not -inf < max(after) < inf:
        raise Unanswerable("nothing to see")
    if not evidence:
        return (("distribution", _heights(after)),)
    is_forecast = any(x.startswith(NEXT) for x in free(target)) or not model.is_updated(
        target, given
    )
    first, last = ("prior prediction", "prediction") if is_forecast else ("prior", "posterior")
    try:
        before = model.log_heights(target, given - evidence, axis.points)
    except Unanswerable:  # an improper prior predicts nothing
        return ((last, _heights(after)),)
    if is_forecast or not isinstance(target, str):
        return (first, _heights(before)), (last, _heights(after))
    # Bayes' theorem, solved for the likelihood. It has no scale of its own.
    fits = [b - a if abs(a) < inf else -inf for a, b in zip(before, after, strict=True)]
    lift = max(after) - max(fits)
    likelihood = _heights([y + lift for y in fits])
    return (first, _heights(before)), ("likelihood", likelihood), (last, _heights(after))


def _heights(logs: Sequence[float]) -> tuple[float, ...]:
    return tuple(float(f"{exp(min(y, 700)):.5g}") for y in logs)


def _bounds(region: Expression) -> list[Fraction]:
    found = (p.operands[1] for p in pieces_of(region) if isinstance(p, Op) and p.operands[0] == _X)
    return [x for x in found if isinstance(x, Fraction)] if _is_plain(region) else []


def _is_plain(region: Expression) -> bool:
    signs = {piece.operator for piece in pieces_of(region) if isinstance(piece, Op)}
    return signs <= {*ORDERINGS, "and", "or", "not"}


def _stretches(region: Expression, axis: Axis) -> tuple[tuple[float, float], ...]:
    size, (low, high) = len(axis.points), axis.ends
    if axis.is_discrete:
        slices = [(i / size, (i + 1) / size, x) for i, x in enumerate(axis.points)]
    else:
        cuts = {low + (high - low) * Fraction(i, 4 * size) for i in range(4 * size + 1)}
        cuts.update(x for x in _bounds(region) if low < x < high)
        slices = [(axis.place(a), axis.place(b), (a + b) / 2) for a, b in pairwise(sorted(cuts))]
    runs = groupby(slices, lambda each: put_in(region, {_X: each[2]}) == TRUE)
    inside = [list(run) for holds, run in runs if holds]
    return tuple((run[0][0], run[-1][1]) for run in inside)


def _shape(heights: Sequence[float], axis: Axis, is_coy: bool) -> str:
    top, size = max(heights), len(heights)
    if min(heights) >= 0.9 * top:
        return "is flat, or nearly so"
    peak, high = heights.index(top), [i for i, y in enumerate(heights) if 2 * y >= top]
    width = ("narrow", "fairly wide", "wide")[(len(high) > size / 5) + (len(high) > size / 2)]
    if is_coy:
        third = ("lower", "middle", "upper")[3 * peak // size]
        return f"is {width}, and highest in the {third} third"
    x = axis.points[peak]
    if axis.is_discrete:
        return f"is {width}, and highest at {value_text(x)}"
    unit = Fraction(10) ** magnitude((axis.ends[1] - axis.ends[0]) / 20)
    return f"is {width}, and highest near {value_text(round(x / unit) * unit)}"
