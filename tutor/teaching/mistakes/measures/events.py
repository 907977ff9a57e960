"""Mistakes about how events bear on each other, and about what is given."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from tutor.engine.expressions import FALSE, TRUE, Expression, Op, free, head, made
from tutor.engine.measures import (
    Chance,
    ChanceFactor,
    Conditions,
    Feature,
    Sample,
    all_of,
    setting_of,
    variables_in,
)
from tutor.engine.quantities import Quantity
from tutor.teaching.mistakes import conditioning, odds, prediction
from tutor.teaching.mistakes.measures.posed import (
    MeasureMistake,
    Posed,
    as_chance,
    as_in_tables,
    bears_witness,
    clause_in,
    is_continuous,
    posed_in,
)
from tutor.teaching.mistakes.record import Case, Led

_MOST_EVENTS = 6
_PLAINLY_NOT_ZERO = Fraction(1, 20)  # below which a 0 may be a rounding
_Weight = Callable[[Sequence[Fraction], Sequence[bool]], Fraction]


def _of_outcomes(posed: Posed) -> list[Chance]:
    """One entry if the key is a probability, and of nothing continuous."""
    if not isinstance(asked := posed.asked, Chance) or posed.is_slow:
        return []
    names = (name for condition in asked.of for name in variables_in(condition))
    return [] if any(is_continuous(posed.model, name) for name in names) else [asked]


def _conditional(posed: Posed) -> Iterator[tuple[Conditions, Conditions, Conditions]]:
    """For a posterior or a likelihood: the two sides of the bar, and what else is given."""
    for asked in _of_outcomes(posed):
        if (known := posed.effects or posed.causes) and not any(
            head(condition) == "is" for condition in posed.causes
        ):
            yield asked.of, known, asked.given - known


def _are_alike(posed: Posed) -> bool:
    """Whether the two sides say the same of two draws, such as the first and the second card."""
    for of, known, rest in _conditional(posed):
        match [setting_of(c) for c in (*of, *known)]:
            case [(str() as name, _), (str() as other, _)] if posed.model.definitions:
                values = (posed.model.support(x).listed() for x in (name, other))
                return next(values) == next(values) and (
                    posed.chance(of, rest) == posed.chance(known, rest)
                )
    return False


def _inverse(posed: Posed) -> Iterator[Quantity]:
    for of, known, rest in () if _are_alike(posed) else _conditional(posed):
        yield posed.model.chance(known, of | rest)


def _inverse_reply(case: Case) -> str:
    asked = as_chance(case.asked)
    return conditioning.about_the_reverse(
        case, clause_in(case, asked.given), clause_in(case, asked.of)
    )


def _before_the_data(posed: Posed) -> Iterator[Quantity]:
    asked = posed.asked
    is_quick = not posed.is_slow or (isinstance(asked, Feature) and asked.kind == "mean")
    if posed.data and is_quick and not isinstance(asked, ChanceFactor):
        yield posed.knowing(posed.before)


def _prior_reply(case: Case) -> str:
    data = clause_in(case, posed_in(case).data)
    return conditioning.about_the_prior(case.match, data)


def _complement_reply(case: Case) -> str:
    asked = case.mistake.asked
    if isinstance(asked, Chance) and (other := posed_in(case).model.negation(asked.of)):
        return conditioning.about_the_opposite(clause_in(case, other), clause_in(case, asked.of))
    return conditioning.ONE_MINUS


def _two_sides(posed: Posed) -> Iterator[tuple[Conditions, Conditions]]:
    """For a joint probability: a cause, and its effect."""
    for asked in _of_outcomes(posed):
        for cause in posed.model.ordered(asked.of) if len(asked.of) == 2 else ():
            (effect,) = asked.of - {cause}
            if isinstance(cause, Sample) or variables_in(cause) == variables_in(effect):
                continue
            if bears_witness(posed.model, effect, [cause]):
                yield frozenset([cause]), frozenset([effect])


def _joined_events(posed: Posed) -> Iterator[tuple[Expression, list[Expression]]]:
    """What is asked, and the plain events that it is made of, if there are several."""
    if not isinstance(asked := posed.asked, Chance) or len(posed.about) < len(asked.of):
        return
    whole, events = made("and", *posed.about), list[Expression]()
    for event in _plain_events(whole):
        if event not in events and _opposite(posed, event) not in events:
            events.append(event)
    is_a_range = len(set(map(free, events))) == 1 and head(whole) == "and"
    if 1 < len(events) <= _MOST_EVENTS and not is_a_range and not asked.is_density:
        yield whole, events


def _plain_events(condition: Expression) -> Iterator[Expression]:
    if isinstance(condition, Op) and condition.operator in ("and", "or", "not"):
        for operand in condition.operands:
            yield from _plain_events(operand)
    else:
        yield condition


def _opposite(posed: Posed, event: Expression) -> Expression:
    return posed.model.plainest(made("not", event))


def _assuming(posed: Posed, weight: _Weight) -> Iterator[Fraction]:
    """The key, if each way for the events to hold or fail had this weight."""
    for whole, events in _joined_events(posed):
        # "Neither A nor B" is about A and B, and not about their opposites.
        events = [_opposite(posed, e) if _denies(posed, e) else e for e in events]
        chances = [posed.chance(all_of(event), posed.given) for event in events]
        ways = product((True, False), repeat=len(events))
        fitting = (w for w in ways if _holds(posed, whole, dict(zip(events, w, strict=True))))
        yield sum((weight(chances, way) for way in fitting), FALSE)


def _denies(posed: Posed, event: Expression) -> bool:
    found = setting_of(event)
    return head(event) == "!=" or bool(found and found[1] == 0 and posed.model.is_event(found[0]))


def _holds(posed: Posed, condition: Expression, truths: dict[Expression, bool]) -> bool:
    match condition:
        case Op("and" | "or" as joiner, operands):
            return (all if joiner == "and" else any)(_holds(posed, c, truths) for c in operands)
        case Op("not", (inner,)):
            return not _holds(posed, inner, truths)
    return truths[condition] if condition in truths else not truths[_opposite(posed, condition)]


def _if_independent(chances: Sequence[Fraction], way: Sequence[bool]) -> Fraction:
    return prod((p if holds else 1 - p for p, holds in zip(chances, way, strict=True)), start=TRUE)


def _if_disjoint(chances: Sequence[Fraction], way: Sequence[bool]) -> Fraction:
    held = [p for p, holds in zip(chances, way, strict=True) if holds]
    return FALSE if len(held) > 1 else held[0] if held else 1 - sum(chances, FALSE)


def _are_draws(posed: Posed) -> bool:
    """Whether the events are results of one process, which an unknown ties together."""
    names = frozenset[str]().union(*map(free, posed.about))
    laws = {posed.model.definitions.get(name, FALSE) for name in names}
    return len(names) > 1 and len(laws) == 1 and bool(free(laws.pop()))


def _independence(of_draws: bool, posed: Posed) -> Iterator[Quantity | Led]:
    if _are_draws(posed) == of_draws:
        yield from map(Led, _assuming(posed, _if_independent))
    if not of_draws and not posed.model.definitions and posed.effects:
        yield from _before_the_data(posed)  # P(A | B) = P(A)


def _disjointness(posed: Posed) -> Iterator[Led]:
    return (
        Led(x) for x in _assuming(posed, _if_disjoint) if x or posed.key.value > _PLAINLY_NOT_ZERO
    )


def _overlap_twice(posed: Posed) -> Iterator[Led]:
    """The same number as if they were disjoint, but for another reason."""
    for whole, events in _joined_events(posed):
        if whole == made("or", *events):
            yield Led(sum((posed.chance(all_of(e), posed.given) for e in events), FALSE))


def _no_explaining_away(posed: Posed) -> Iterator[Quantity]:
    others = [c for c in posed.before - posed.causes if not isinstance(c, Sample)]
    rivals = {c for c in others if any(bears_witness(posed.model, e, [c]) for e in posed.effects)}
    if rivals and not posed.is_slow:
        yield posed.knowing(posed.given - rivals)


def _no_explaining_away_reply(case: Case) -> str:
    posed = posed_in(case)
    rival = clause_in(case, posed.given - getattr(case.given, "given", posed.given))
    return (
        f"That matches leaving out that {rival}. That is another reason why "
        f"{clause_in(case, posed.effects)}, so it changes how much is left to be explained."
    )


ABOUT_EVENTS = (
    as_in_tables(conditioning.INVERSE, _inverse, _inverse_reply),
    MeasureMistake(
        "later-cannot-inform",
        "a later result taken to say nothing of an earlier one",
        "What you learn counts, whenever it happened.",
        lambda posed: _before_the_data(posed) if posed.effects and _are_alike(posed) else [],
        lambda case: (
            f"{case.match} A later result cannot change an earlier one, but it is still evidence "
            f"about it: now we know that {clause_in(case, posed_in(case).data)}."
        ),
    ),
    as_in_tables(
        conditioning.PRIOR,
        lambda posed: _before_the_data(posed) if posed.effects else [],
        _prior_reply,
    ),
    as_in_tables(
        conditioning.COMPLEMENT,
        lambda posed: conditioning.one_minus(posed.key),
        _complement_reply,
    ),
    as_in_tables(
        conditioning.JOINT,
        lambda posed: [Chance(of | known, rest) for of, known, rest in _conditional(posed)],
        lambda case: conditioning.about_the_joint(
            case, clause_in(case, as_chance(case.asked).given)
        ),
    ),
    as_in_tables(
        conditioning.EVIDENCE,
        lambda posed: [
            posed.model.chance(known, rest)
            for _, known, rest in _conditional(posed)
            if posed.effects and not _are_alike(posed)
        ],
        lambda case: conditioning.about_the_total(case, clause_in(case, as_chance(case.asked).of)),
    ),
    as_in_tables(
        conditioning.LIKELIHOOD_FOR_JOINT,
        lambda posed: [Chance(effect, posed.given | cause) for cause, effect in _two_sides(posed)],
        lambda case: conditioning.about_a_missing_prior(
            case, clause_in(case, as_chance(case.given).given - as_chance(case.asked).given)
        ),
    ),
    as_in_tables(
        conditioning.POSTERIOR_FOR_JOINT,
        lambda posed: [
            Chance(cause, posed.given | effect)
            for cause, effect in _two_sides(posed)
            if (effect, cause) not in _two_sides(posed)  # or neither comes first
        ],
    ),
    as_in_tables(
        prediction.PRIOR_PREDICTIVE,
        lambda posed: [] if posed.effects else _before_the_data(posed),
        lambda case: (
            "That matches the prediction before any data. Knowing that "
            f"{clause_in(case, posed_in(case).data)} changes what to expect, so predict from the "
            "posterior."
        ),
    ),
    as_in_tables(
        prediction.INDEPENDENT_DRAWS,
        lambda posed: _independence(True, posed),
        "That matches multiplying the predictions for single draws. The draws share one unknown, "
        "so each result changes what to expect of the next.",
    ),
    MeasureMistake(
        "independence-assumed",
        "events taken to be independent",
        "Multiply plain probabilities only when the events are independent.",
        lambda posed: _independence(False, posed),
        "That matches multiplying the events' own probabilities, as if they were independent. "
        "Here, knowing one of them changes the chance of another.",
    ),
    MeasureMistake(
        "overlap-twice",
        "the overlap counted twice",
        "After adding, take away what the events share.",
        _overlap_twice,
        "That matches simply adding the events' probabilities. That counts twice the cases where "
        "two of them hold, and each case should count once.",
    ),
    MeasureMistake(
        "disjointness-assumed",
        "events taken to be disjoint",
        "Ask whether the events can happen together.",
        _disjointness,
        "That matches supposing that the events never happen together. Here they can.",
    ),
    MeasureMistake(
        "no-explaining-away",
        "a rival cause left out",
        "Once an effect is seen, its causes bear on each other.",
        _no_explaining_away,
        _no_explaining_away_reply,
    ),
    as_in_tables(odds.ODDS_FOR_PROBABILITY, lambda posed: odds.as_odds_instead(posed.key)),
    as_in_tables(odds.PROBABILITY_FOR_ODDS, lambda posed: odds.as_probability_instead(posed.key)),
)
