"""Variables that can be taken out of a sum by a formula, with no adding up."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.engine.algebra import coefficients
from tutor.engine.expressions import (
    OWN,
    TRUE,
    Expression,
    Op,
    all_added,
    free,
    head,
    is_condition,
    made,
    put_in,
)
from tutor.engine.families import FAMILIES
from tutor.engine.laws import Listed, is_drawn, law_of
from tutor.engine.models.variables.conjugates import as_conjugate, link
from tutor.engine.models.variables.factors import bare, by_cases, filled
from tutor.engine.models.variables.simplifying import Laws, is_improper
from tutor.engine.models.variables.stretches import turns_of


def without_a_prior(laws: Laws, factors: list[Expression]) -> Laws | None:
    """An unknown that only one variable uses gives that variable its predictive distribution."""
    for unknown, law in laws.items():
        if (prior := as_conjugate(law)) and not any(unknown in free(f) for f in factors):
            match [name for name, other in laws.items() if unknown in free(other)]:
                case [child] if how := link(prior, laws[child], unknown):
                    if (prediction := how.predicted(prior)) is not None:
                        return _without(unknown, laws) | {child: prediction}
    return None


def without_a_leaf(laws: Laws, factors: list[Expression]) -> tuple[Laws, list[Expression]] | None:
    """One that only conditions use leaves their chance; one that is only averaged, its mean."""
    for x in _leaves(laws):
        using = [factor for factor in factors if x in free(factor)]
        others = [factor for factor in factors if x not in free(factor)]
        if all(map(is_condition, using)):
            condition = put_in(made("and", *using), {x: OWN})
            if turns_of(condition, OWN) is not None:
                return _without(x, laws), [*others, Op("within", (laws[x], condition))]
        elif [head(factor) for factor in using] == ["amount"]:
            mean = _averaged(bare(using[0]), x, laws[x])
            if mean is not None:
                return _without(x, laws), [*others, Op("amount", (mean,))]
    return None


def _without(x: str, laws: Laws) -> Laws:
    return {name: law for name, law in laws.items() if name != x}


def _leaves(laws: Laws) -> Iterator[str]:
    """The widest first: its chance changes gently across the others, so no peak is missed."""
    used = set[str]().union(*map(free, laws.values()))
    leaves = [x for x in reversed(laws) if x not in used and not is_improper(laws[x])]
    yield from sorted(leaves, key=lambda x: -_width(laws[x])) if len(leaves) > 1 else leaves


def _width(definition: Expression) -> float:
    if free(definition) or isinstance(law := law_of(definition), Listed):
        return 0
    marks = law.landmarks()
    return marks[-1] - marks[0] if marks else float("inf")


def _averaged(amount: Expression, x: str, law: Expression) -> Expression | None:
    """By the law's mean and variance, if the amount is at most a quadratic in x."""
    if (terms := coefficients(amount, x, 2)) is None:
        return None

    def of_case(case: Expression) -> Expression | None:
        if not isinstance(case, Op) or not is_drawn(case):
            return put_in(amount, {x: case})
        if case.operator not in FAMILIES:
            return None
        if not case.names:
            law_of(case)  # which refuses parameters that make no sense
        family = FAMILIES[case.operator]
        mean, variance = filled(family.mean, case), filled(family.variance, case)
        powers = TRUE, mean, made("+", variance, made("^", mean, Fraction(2)))
        return all_added(made("*", c, power) for c, power in zip(terms, powers, strict=False))

    return by_cases(law, of_case)
