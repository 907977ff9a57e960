"""Questions of several parts, where later work builds on the student's own earlier values."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import fairness_methods as m
from fairness_commands import Numbers, Question
from fairness_methods import Precision, Update
from fairness_problems import PRIORS, Story, rates, several, tosses, two

# Takes a step's name, its value and its well-known slips. Gives what the student writes down.
Pen = Callable[[str, Fraction, m.Results], Fraction]
Part = list[list[Fraction]]  # columns of cells; a plain number is one column of one
CAREFUL = Precision(4, "digits")


@dataclass(frozen=True)
class Chain:
    question: Question
    story: Story
    work: Callable[[Update, m.Column, Pen], list[Part]]  # from the data and each chance of x

    def worked(self, v: Numbers, pen: Pen) -> list[Part]:
        return self.work(self.story.update(v), rates(v), pen)


def _table(u: Update, pen: Pen) -> Part:
    rows = range(len(u.prior))
    given = [u.ways * x for x in u.likelihood]
    prior = [pen(f"prior {i + 1}", p, {"complement": 1 - p}) for i, p in enumerate(u.prior)]
    like = [
        pen(f"likelihood {i + 1}", x, {"complement": 1 - x, "another row": given[i - 1]})
        for i, x in enumerate(given)
    ]
    tops = [
        pen(f"numerator {i + 1}", prior[i] * like[i], {"added": prior[i] + like[i], "no prior": x})
        for i, x in enumerate(like)
    ]
    total = pen("total", m.add(tops), {"a term short": m.add(tops[1:]), "no priors": m.add(like)})
    posterior = [pen(f"posterior {i + 1}", tops[i] / total, {"joint": tops[i]}) for i in rows]
    return [prior, like, tops, [total], posterior]


def _predict(prior: m.Column, posterior: m.Column, h: m.Column, pen: Pen) -> Part:
    slips = {"prior-predictive": m.add(m.times(prior, h))}
    return [[pen("prediction", m.add(m.times(posterior, h)), slips)]]


def _table_and_prediction(u: Update, h: m.Column, pen: Pen) -> list[Part]:
    table = _table(u, pen)
    prior, like, _, _, posterior = table
    first = pen("P(A | data)", posterior[0], {"inverse": like[0]})
    # After one toss, the chance of x is the likelihood that the student has written down.
    chances = like if len(u.seen) == 1 else h
    return [table, [[first]], _predict(prior, posterior, chances, pen)]


def _odds(u: Update, h: m.Column, pen: Pen) -> list[Part]:
    b, ratio = u.prior[0], h[0] / h[1]
    start = pen("prior odds", b / (1 - b), {"probability": b, "upside down": (1 - b) / b})
    factor = pen("factor", ratio, {"upside down": 1 / ratio, "specificity": h[0] / (1 - h[1])})
    odds = pen("odds", start * factor, {"added": start + factor, "factor alone": factor})
    p = pen("probability", m.chance(odds), {"complement": 1 - m.chance(odds), "odds": odds})
    again = pen("odds after two", odds * factor, {"factors added": 2 * odds})
    last = pen("probability after two", m.chance(again), {"complement": 1 - m.chance(again)})
    return [[[x]] for x in (start, factor, odds, p, again, last)]


def _by_parts(u: Update, h: m.Column, pen: Pen) -> list[Part]:
    top = pen("joint", u.prior[0] * h[0], {"likelihood": h[0], "miss": u.prior[0] * (1 - h[0])})
    total = pen("total", top + u.prior[1] * h[1], {"no prior": top + h[1], "added": m.add(h)})
    p = pen("posterior", top / total, {"inverse": h[0], "joint": top})
    return [[[top]], [[total]], [[p]], _predict(u.prior, [p, 1 - p], h, pen)]


def _distribution(u: Update, h: m.Column, pen: Pen) -> list[Part]:
    posterior = [
        pen(f"posterior {i + 1}", p, {"prior": u.prior[i]}) for i, p in enumerate(u.posterior)
    ]
    mean = pen("mean", m.add(m.times(posterior, h)), {"plain average": m.add(h) / len(h)})
    tail = pen("tail", m.add(posterior[1:]), {"a term short": m.add(posterior[2:])})
    return [[posterior], [[mean]], [[tail]]]


def chains(random: Random) -> list[Chain]:
    def chain(
        id: str, story: Story, work: Callable[[Update, m.Column, Pen], list[Part]], *asks: str
    ) -> Chain:
        parts = [{"answer": ask} if "(" in ask else {"table": ask} for ask in asks]
        return Chain(Question(id, story.values, story.body, parts), story, work)

    table = ("x", "P(A | x)", "P(x | x)")
    odds = ("O(A)", "BF(A | x)", "O(A | x)", "P(A | x)", "O(A | x, x)", "P(A | x, x)")
    parts = ("P(A and x)", "P(x)", "P(A | x)", "P(x | x)")
    spread = ("distribution(bias | D)", "mean(bias | D)", "P(bias > h1 | D)")
    return [
        chain("table-of-2", two(random, priors=PRIORS[5:]), _table_and_prediction, *table),
        chain("table-of-3", several(random, 3, weights=True), _table_and_prediction, *table),
        chain("tosses", tosses(random, 3), _table_and_prediction, "D", "P(A | D)", "P(x | D)"),
        chain("odds", two(random), _odds, *odds),
        chain("by-parts", two(random), _by_parts, *parts),
        chain("distribution", tosses(random, 3, numeric=True), _distribution, *spread),
    ]


def typed(parts: list[Part]) -> list[str]:
    def text(x: Fraction) -> str:
        return f"{float(x):.12f}".rstrip("0").rstrip(".")

    return ["; ".join(" ".join(map(text, column)) for column in part) for part in parts]


def rounding(precision: Precision) -> Pen:
    return lambda step, x, slips: x if (1000 * x).denominator == 1 else precision(x)


def possible(chain: Chain, parts: list[Part]) -> bool:
    """A student who got a probability of 1 or more would go back."""
    return all(
        x > 0 and (x < 1 or ask.get("answer", "").startswith(("O(", "BF(")))
        for ask, part in zip(chain.question.parts, parts, strict=True)
        for column in part
        for x in column
    )


def _unnamed(x: Fraction, random: Random) -> m.Results:
    digits = CAREFUL.text(x)
    lead = next(n for n, digit in enumerate(digits) if digit in "123456789")
    miskeyed = digits[:lead] + random.choice("123456789") + digits[lead + 1 :]
    return {
        "decimal point": x * random.choice([Fraction(1, 10), Fraction(10)]),
        "first digit": Fraction(miskeyed),
        "miscalculated": x * Fraction(random.randrange(400, 1600), 1000),
    }


def slipped(chain: Chain, v: Numbers, named: bool, random: Random) -> tuple[str, int, list[Part]]:
    """Careful work with one value at least 10% out: the slip, its part, and the answers."""
    careful = rounding(CAREFUL)
    options: list[tuple[str, str, Fraction]] = []

    def survey(step: str, x: Fraction, slips: m.Results) -> Fraction:
        slips = slips if named else _unnamed(x, random)
        options.extend((step, how, y) for how, y in slips.items() if y > 0 and abs(y - x) > x / 10)
        return careful(step, x, slips)

    right = chain.worked(v, survey)
    random.shuffle(options)
    for where, how, value in options:

        def pen(
            step: str, x: Fraction, slips: m.Results, where: str = where, value: Fraction = value
        ) -> Fraction:
            return careful(step, value if step == where else x, slips)

        if possible(chain, parts := chain.worked(v, pen)):
            first = next(n for n, part in enumerate(parts) if part != right[n])
            return f"{where}: {how}", first, parts
    raise AssertionError(f"{chain.question.id} has no possible slip at {v}")


def constant(chain: Chain, v: Numbers, x: Fraction) -> list[Part]:
    """One probability everywhere, and the odds that go with it."""
    parts = chain.worked(v, lambda step, value, slips: x)
    return [
        [[CAREFUL(x / (1 - x))]] if ask.get("answer", "").startswith(("O(", "BF(")) else part
        for ask, part in zip(chain.question.parts, parts, strict=True)
    ]


def invented(chain: Chain, v: Numbers, random: Random, flat: bool) -> list[Part]:
    """Right work from numbers made up without a look at the story."""
    n = len(rates(v))
    prior = m.shares([Fraction(1 if flat else random.randrange(1, 10)) for _ in range(n)])
    h = [Fraction(50 if flat else random.randrange(5, 96), 100) for _ in range(n)]
    # Hypotheses that are numbers head the rows, so there is no need to make those up.
    values = rates(v) if "hypotheses" in chain.story.body["model"] else h
    return chain.work(Update(prior, [h]), values, rounding(CAREFUL))
