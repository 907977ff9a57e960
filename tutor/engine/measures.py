"""What can be asked of a model of random variables or of events. Equal meanings are equal."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.engine.expressions import Constant, Expression, Op, free, head, made
from tutor.frozen import by_value


class Sample(NamedTuple):
    """Further draws of a variable, with all that it uses held the same."""

    variable: str
    name: str  # of its data, since two samples may have equal values
    size: int
    total: Fraction  # 0 for words
    values: tuple[Constant, ...] = ()  # none if only their summary is known
    is_continuous: bool = False
    counts: tuple[tuple[Constant, int], ...] = ()  # each distinct value, and how often it came

    def __hash__(self) -> int:
        return hash(self[:3])  # the values may be very many


def total_of(counts: Iterable[tuple[Constant, int]]) -> Fraction:
    """Of the numbers among values that came so many times each."""
    tops: dict[int, int] = defaultdict(int)  # by denominator, since adding fractions is slow
    total = Fraction(0)
    for x, n in counts:
        if type(x) is Fraction:
            tops[x.denominator] += n * x.numerator
        elif isinstance(x, Fraction):
            total += n * x
    return sum((Fraction(top, bottom) for bottom, top in tops.items()), total)


Condition = Expression | Sample
Conditions = frozenset[Condition]  # which all hold
NOTHING: Conditions = frozenset()
NEXT = "next "  # before a variable's name, for one more draw of it


def all_of(*conditions: Condition) -> Conditions:
    parts = (c.operands if isinstance(c, Op) and c.operator == "and" else [c] for c in conditions)
    return frozenset(c for each in parts for c in each if not (isinstance(c, Fraction) and c))


def taking(variable: Expression, value: Expression) -> Conditions:
    return all_of(made("=", variable, value))


def setting_of(condition: Condition) -> tuple[str, Constant] | None:
    """The variable and its value, for `name = value`. `is` observes a continuous one."""
    match condition:
        case Op("=" | "is", (str() as name, value)) if free(name) and isinstance(value, Constant):
            return name, value
    return None


def variables_in(condition: Condition) -> frozenset[str]:
    return frozenset([condition.variable]) if isinstance(condition, Sample) else free(condition)


@by_value
class Chance:
    """P(of | given); a density, if `of` observes something continuous."""

    of: Conditions
    given: Conditions = NOTHING

    @property
    def is_density(self) -> bool:
        return any(c.is_continuous if isinstance(c, Sample) else head(c) == "is" for c in self.of)


@by_value
class ChanceOdds:
    of: Conditions
    against: Conditions
    given: Conditions = NOTHING


@by_value
class ChanceFactor:
    """The Bayes factor of what is `given`."""

    of: Conditions
    against: Conditions
    given: Conditions


FeatureKind = Literal[
    "mean", "mean square", "var", "sd", "precision", "mode", "quantile", "hpd lower", "hpd upper"
]


@by_value
class Feature:
    """One number that describes the distribution of a variable, or of a formula."""

    kind: FeatureKind
    of: Expression
    given: Conditions = NOTHING
    level: Fraction | None = None


@by_value
class Parameter:
    """Of a variable's named distribution. A normal one's are its `Feature`s."""

    name: str
    of: str
    given: Conditions = NOTHING


StatisticKind = Literal["successes", "failures", "events", "exposure", "estimate", "precision"]


@by_value
class Statistic:
    """What some data says about an unknown with a conjugate prior."""

    kind: StatisticKind
    about: str
    data: Conditions
    given: Conditions = NOTHING  # the values of other variables that it depends on


@by_value
class Score:
    """How many standard deviations a point lies above the mean."""

    of: Expression
    point: Fraction
    given: Conditions = NOTHING


@by_value
class Ways:
    """How many equally likely outcomes of these variables meet the conditions."""

    of: Conditions
    over: tuple[str, ...]


@by_value
class ActionLoss:
    """An action's expected loss."""

    action: str
    given: Conditions = NOTHING


Measure = (
    Chance | ChanceOdds | ChanceFactor | Feature | Parameter | Statistic | Score | Ways | ActionLoss
)
