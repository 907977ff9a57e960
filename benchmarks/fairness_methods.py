"""How the simulated students calculate, rightly and wrongly. Nothing here uses the tutor.

A right method takes `r`, which rounds a step as that student does. A wrong one is worked exactly.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import prod

Column = Sequence[Fraction]
Rounding = Callable[[Fraction], Fraction]
Results = dict[str, Fraction]  # by method
ONE = Fraction(1)


@dataclass(frozen=True)
class Precision:
    n: int
    unit: str  # "decimals" or "digits"
    cut: bool = False

    def __str__(self) -> str:
        return f"{self.n} {self.unit}" + (", cut off" if self.cut else "")

    def text(self, x: Fraction, least_digits: int = 1) -> str:
        """Nobody rounds to 0 or to 1: they keep another place."""
        value = Decimal(x.numerator) / x.denominator
        lead = value.adjusted()
        places = self.n if self.unit == "decimals" else self.n - 1 - lead
        if least_digits > 1:
            places = max(places, least_digits - 1 - lead)
        while True:
            unit = Decimal(1).scaleb(-places)
            shown = value.quantize(unit, ROUND_DOWN if self.cut else ROUND_HALF_UP)
            if shown == value or shown not in (0, 1):
                return f"{shown:f}"
            places += 1

    def __call__(self, x: Fraction) -> Fraction:
        return Fraction(self.text(x))


PRECISIONS = [
    Precision(3, "decimals"),
    Precision(4, "decimals"),
    Precision(2, "digits"),
    Precision(3, "digits"),
]


def exact(x: Fraction) -> Fraction:
    return x


def over(a: Fraction, b: Fraction) -> Fraction:
    """A wrong method may divide by zero; its result is then 0, which nobody hands in."""
    return a / b if b else Fraction(0)


def add(terms: Iterable[Fraction]) -> Fraction:
    return sum(terms, Fraction(0))


def times(a: Column, b: Column) -> list[Fraction]:
    return [x * y for x, y in zip(a, b, strict=True)]


def shares(column: Column) -> list[Fraction]:
    total = add(column)
    return [over(x, total) for x in column]


def chance(odds: Fraction) -> Fraction:
    return over(odds, 1 + odds)


@dataclass(frozen=True)
class Update:
    """What a story gives. The first hypothesis is the one asked about."""

    prior: Column
    seen: Sequence[Column]  # the likelihoods of each observation
    ways: int = 1  # the binomial coefficient, for counts
    misread: dict[str, Column] = field(default_factory=dict)  # wrong likelihoods of all the data

    @property
    def likelihood(self) -> list[Fraction]:
        return [prod(row, start=ONE) for row in zip(*self.seen, strict=True)]

    @property
    def posterior(self) -> list[Fraction]:
        return shares(times(self.prior, self.likelihood))


def _written(column: Column, r: Rounding) -> list[Fraction]:
    """Short decimals, such as the story's and their complements, are copied and not rounded."""
    return [x if (1000 * x).denominator == 1 else r(x) for x in column]


def numerators(prior: Column, likelihood: Column, r: Rounding) -> list[Fraction]:
    return [r(x) for x in times(_written(prior, r), _written(likelihood, r))]


def _table(prior: Column, likelihood: Column, r: Rounding) -> list[Fraction]:
    column = numerators(prior, likelihood, r)
    total = r(add(column))
    return [x / total for x in column]


def right_posteriors(u: Update, r: Rounding) -> dict[str, Column]:
    routes: dict[str, Column] = {"table": _table(u.prior, u.likelihood, r)}
    if u.ways > 1:
        routes["table with C(n, k)"] = _table(u.prior, [u.ways * x for x in u.likelihood], r)
    if len(u.seen) == 2:
        between = [r(x) for x in _table(u.prior, u.seen[0], r)]
        routes["table, in turn"] = _table(between, u.seen[1], r)
    if len(u.prior) == 2:
        for name, odds in _by_odds(u, r).items():
            routes[name] = [chance(r(odds)), 1 - chance(r(odds))]
    return routes


def _by_odds(u: Update, r: Rounding) -> Results:
    start = r(u.prior[0] / u.prior[1])
    hit, slip = _written(u.likelihood, r)
    routes = {"odds": start * r(hit / slip)}
    if len(u.seen) == 2:
        first, second = (r(a / b) for a, b in u.seen)
        routes["odds, in turn"] = r(start * first) * second
        routes["odds, factors multiplied"] = start * r(first * second)
    return routes


def right_odds(u: Update, r: Rounding) -> Results:
    top, bottom = numerators(u.prior, u.likelihood, r)
    routes = _by_odds(u, r) | {"ratio of numerators": top / bottom}
    if (p := r(_table(u.prior, u.likelihood, r)[0])) < 1:
        routes["from the posterior"] = p / (1 - p)
    return routes


def right_factor(u: Update, r: Rounding) -> Results:
    hit, slip = _written(u.likelihood, r)
    routes = {"ratio of likelihoods": hit / slip}
    if len(u.seen) == 2:
        routes["factors multiplied"] = prod((r(a / b) for a, b in u.seen), start=ONE)
    return routes


def right_total(u: Update, r: Rounding) -> Results:
    return {"table": add(numerators(u.prior, [u.ways * x for x in u.likelihood], r))}


def right_average(u: Update, values: Column, r: Rounding) -> Results:
    """A prediction, a mean or an expected loss: `values` weighted by the posterior."""
    routes = {
        name: add(r(r(p) * x) for p, x in zip(column, _written(values, r), strict=True))
        for name, column in right_posteriors(u, r).items()
    }
    column = numerators(u.prior, u.likelihood, r)
    routes["one division, last"] = r(add(numerators(column, values, r))) / r(add(column))
    return routes


def wrong_likelihoods(u: Update) -> dict[str, Column]:
    def each(change: Callable[[Column], Column]) -> Column:
        return Update(u.prior, [change(column) for column in u.seen]).likelihood

    like = u.likelihood
    wrong = {
        "likelihood rows swapped": [like[1], like[0], *like[2:]],
        "the other outcome's likelihoods": each(lambda c: [1 - x for x in c]),
        "own likelihood complemented": each(lambda c: [1 - c[0], *c[1:]]),
        "a rival's likelihood complemented": each(lambda c: [*c[:-1], 1 - c[-1]]),
    }
    if len(u.prior) == 2:
        wrong["rival's likelihood taken as 1 - own"] = each(lambda c: [c[0], 1 - c[0]])
    if len(u.seen) == 2:
        first, last = u.seen
        wrong |= {
            "last-datum": last,
            "first datum only": first,
            "likelihoods added": [a + b for a, b in zip(first, last, strict=True)],
            "second datum left out of a rival": [*like[:-1], first[-1]],
            "second datum misread": times(first, [1 - x for x in last]),
        }
    return wrong | u.misread


def wrong_columns(u: Update) -> dict[str, Column]:
    """Whole posteriors that are wrong, from which later work can go on."""
    prior, like = u.prior, u.likelihood
    return {name: shares(times(prior, c)) for name, c in wrong_likelihoods(u).items()} | {
        "base-rate-neglect": shares(like),
        "prior rows swapped": shares(times([prior[1], prior[0], *prior[2:]], like)),
        "prior and likelihood added": shares([p + x for p, x in zip(prior, like, strict=True)]),
        "data counted twice": shares(times(u.posterior, like)),
    }


def wrong_posterior(u: Update) -> Results:
    prior, like = u.prior, [u.ways * x for x in u.likelihood]
    joint = times(prior, like)
    b, h, top, total = prior[0], like[0], joint[0], add(joint)
    wrong = {name: column[0] for name, column in wrong_columns(u).items()} | {
        "inverse": h,
        "joint": top,
        "prior": b,
        "evidence": total,
        "complement": 1 - top / total,
        "odds-for-probability": top / (total - top),
        "rivals' priors left out of the total": top / (top + add(like[1:])),
        "own prior left out of the total": top / (h + total - top),
        "no priors in the total": top / add(like),
        "prior left out of the numerator": h / total,
        "likelihood left out of the numerator": b / total,
        "a rival's likelihood left out": top / (total - joint[-1] + prior[-1]),
        "priors swapped in the total": top / add(times(prior[::-1], like)),
        "multiplied by the total": top * total,
        "a decimal point slipped in a rival's term": top / (total + 9 * joint[-1]),
    }
    if len(prior) > 2:
        return wrong | {
            "a term left out of the total": top / (total - joint[-1]),
            "another row's posterior": joint[1] / total,
            "rivals' likelihoods averaged": top / (top + (1 - b) * add(like[1:]) / len(like[1:])),
        }
    f = like[1]
    wrong |= {
        "difference": h - f,
        "probability times factor": b * h / f,
        "prior probability used as odds": chance(b * h / f),
        "one minus the rival's likelihood": 1 - f,
        "odds against, for a probability": joint[1] / top,
    }
    if len(u.seen) == 2:
        first, second = (shares(times(prior, column))[0] for column in u.seen)
        wrong |= {
            "added-factors": chance(b / prior[1] * add(x / y for x, y in u.seen)),
            "single posteriors multiplied": first * second,
            "either single posterior": 1 - (1 - first) * (1 - second),
            "single totals multiplied": top / prod(add(times(prior, c)) for c in u.seen),
            "rival's prior not updated": shares(times([first, prior[1]], u.seen[1]))[0],
        }
    return wrong


def wrong_odds_from_factors(b: Fraction, factors: Column) -> Results:
    start, factor = b / (1 - b), prod(factors, start=ONE)
    wrong = {
        "prior": start,
        "factor-for-odds": factor,
        "inverted-ratio": 1 / (start * factor),
        "prior probability used as odds": b * factor,
        "prior odds upside down": factor / start,
        "divided by the factor": start / factor,
        "factor added to the odds": start + factor,
    }
    if len(factors) > 1:
        wrong |= {
            "added-factors": start * add(factors),
            "last-datum": start * factors[-1],
            "first datum only": start * factors[0],
            "one factor upside down": start * factor / factors[-1] ** 2,
            "prior odds used twice": start * start * factor,
            "factors averaged": start * add(factors) / len(factors),
        }
    return wrong


def wrong_odds(u: Update) -> Results:
    start, (top, bottom) = u.prior[0] / u.prior[1], times(u.prior, u.likelihood)
    return (
        {name: start * over(c[0], c[1]) for name, c in wrong_likelihoods(u).items()}
        | wrong_odds_from_factors(u.prior[0], [a / b for a, b in u.seen])
        | {
            "probability-for-odds": chance(top / bottom),
            "one likelihood for the factor": start * u.likelihood[0],
            "joint": top,
        }
    )


def wrong_factor(u: Update) -> Results:
    (h, f), (top, bottom) = u.likelihood, times(u.prior, u.likelihood)
    wrong = {name: over(c[0], c[1]) for name, c in wrong_likelihoods(u).items()} | {
        "inverted-ratio": f / h,
        "difference": h - f,
        "one likelihood for the factor": h,
        "posterior odds for the factor": top / bottom,
        "likelihood over the total": h / (top + bottom),
        "likelihood over the prior": h / u.prior[0],
        "likelihoods multiplied": h * f,
        "likelihood's share": h / (h + f),
    }
    if len(u.seen) == 2:
        wrong["added-factors"] = add(a / b for a, b in u.seen)
    return wrong


def wrong_total(u: Update) -> Results:
    like = [u.ways * x for x in u.likelihood]
    joint = times(u.prior, like)
    return {n: u.ways * add(times(u.prior, c)) for n, c in wrong_likelihoods(u).items()} | {
        "joint": joint[0],
        "complement": 1 - add(joint),
        "a term left out of the total": add(joint[1:]),
        "no priors in the total": add(like),
        "plain average": add(like) / len(like),
        "rivals' priors left out of the total": joint[0] + add(like[1:]),
        "terms multiplied": prod(joint, start=ONE),
        "posterior for the total": u.posterior[0],
        "no binomial coefficient": add(joint) / u.ways,
    }


def wrong_average(u: Update, values: Column) -> Results:
    posterior = u.posterior
    terms, best = times(posterior, values), posterior.index(max(posterior))
    return {name: add(times(column, values)) for name, column in wrong_columns(u).items()} | {
        "prior-predictive": add(times(u.prior, values)),
        "best-hypothesis": values[best],
        "complement": 1 - add(terms),
        "numerators as weights": u.ways * add(times(times(u.prior, u.likelihood), values)),
        "likelihoods as weights": u.ways * add(times(u.likelihood, values)),
        "plain average": add(values) / len(values),
        "the likeliest term alone": terms[best],
        "last term left out": add(terms[:-1]),
        "weights in reverse order": add(times(posterior[::-1], values)),
        "weighted, then divided by the count": add(terms) / len(terms),
        "posterior for the average": posterior[0],
    }


# The methods that textbooks and studies name. The rest are as real, but on no list.
WELL_KNOWN = {
    "inverse",
    "joint",
    "prior",
    "evidence",
    "difference",
    "base-rate-neglect",
    "complement",
    "odds-for-probability",
    "probability-for-odds",
    "inverted-ratio",
    "factor-for-odds",
    "added-factors",
    "last-datum",
    "prior-predictive",
    "best-hypothesis",
    "sample-proportion",
}
