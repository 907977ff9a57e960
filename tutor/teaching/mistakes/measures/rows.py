"""The update table behind a probability, odds or a Bayes factor, and mistakes in its columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from math import prod

from tutor.engine.expressions import FALSE, TRUE, Op, free
from tutor.engine.measures import (
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Conditions,
    Feature,
    Sample,
    setting_of,
    taking,
    variables_in,
)
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.update import MOST_ROWS
from tutor.frozen import by_value
from tutor.teaching.mistakes import conditioning, inputs, odds, prediction
from tutor.teaching.mistakes.measures.posed import (
    MeasureMistake,
    Posed,
    as_chance,
    as_in_tables,
    clause_in,
    is_continuous,
    posed_in,
)
from tutor.teaching.mistakes.record import Case, Led

_MOST_PIECES = 8  # of evidence, that anyone would weigh one by one
_AVERAGES = (Rule.MEAN, Rule.EXPECTED_LOSS, Rule.TOTAL_EXPECTATION)


@by_value
class Rivals:
    """The rows of a table, and how the key is read from it."""

    posed: Posed
    rows: Sequence[Conditions]
    data: Conditions
    before: Conditions
    ours: Sequence[int] = ()  # none, where the key is the table's total
    theirs: Sequence[int] = ()

    def prior(self, row: int) -> Chance:
        return self.posed.model.chance(self.rows[row], self.before)

    def likelihood(self, row: int, data: Conditions = NOTHING) -> Chance:
        return self.posed.model.chance(data or self.data, self.before | self.rows[row])

    def priors(self) -> list[Fraction]:
        return [self.posed.model.value(self.prior(row)) for row in range(len(self.rows))]

    def likelihoods(self, data: Conditions = NOTHING) -> list[Fraction]:
        return [
            self.posed.model.value(self.likelihood(row, data)) if prior else prior
            for row, prior in enumerate(self.priors())
        ]

    def sides(self, column: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
        ours, theirs = (sum(column[row] for row in side) for side in (self.ours, self.theirs))
        return Fraction(ours), Fraction(theirs)

    def factor(self, likelihoods: Sequence[Fraction]) -> Fraction:
        priors = self.priors()
        top, bottom = self.sides([p * x for p, x in zip(priors, likelihoods, strict=True)])
        ours, theirs = self.sides(priors)
        return top * theirs / (bottom * ours)

    def key_from(self, priors: Sequence[Fraction], likelihoods: Sequence[Fraction]) -> Fraction:
        if isinstance(self.posed.asked, ChanceFactor):
            return self.factor(likelihoods)
        numerators = [p * x for p, x in zip(priors, likelihoods, strict=True)]
        if not self.ours:
            return sum(numerators, Fraction()) / sum(priors)
        ours, theirs = self.sides(numerators)
        return ours / (theirs if isinstance(self.posed.asked, ChanceOdds) else ours + theirs)

    def key_from_odds(self, x: Fraction) -> Fraction:
        return x if isinstance(self.posed.asked, ChanceOdds) else x / (1 + x)


def weighed(posed: Posed, *kinds: type) -> list[Rivals]:
    """One entry if the key is of such a kind, and weighs hypotheses that can be listed."""
    model, asked = posed.model, posed.asked
    if not isinstance(asked, Chance | ChanceOdds | ChanceFactor) or not posed.effects:
        return []
    if kinds and not isinstance(asked, kinds):
        return []
    names = frozenset[str]().union(*map(variables_in, asked.of))
    other = model.negation(asked.of) if isinstance(asked, Chance) else asked.against
    if other is None or posed.is_slow or any(is_continuous(model, name) for name in names):
        return []
    rows = _rows_of(posed, min(names)) if len(names) == 1 else []
    if asked.of in rows and (other in rows or other == model.negation(asked.of)):
        ours = rows.index(asked.of)
        theirs = [
            i for i, row in enumerate(rows) if i != ours and (row == other or other not in rows)
        ]
        return [Rivals(posed, rows, posed.data, posed.before, [ours], theirs)]
    return [Rivals(posed, [asked.of, other], posed.data, posed.before, [0], [1])]


def _rows_of(posed: Posed, name: str) -> list[Conditions]:
    values = posed.model.support(name).listed() or ()
    return [taking(name, x) for x in values] if len(values) <= MOST_ROWS else []


def _summed(posed: Posed, is_prediction: bool | None = None) -> list[Rivals]:
    """One entry if the key is a total, or a prediction, over the values of one variable."""
    if not isinstance(asked := posed.asked, Chance) or posed.effects or posed.is_slow:
        return []
    step = posed.working.step(asked)
    if step.rule not in (Rule.TOTAL_PROBABILITY, Rule.PREDICTION, Rule.SPLIT):
        return []
    if is_prediction not in (None, bool(posed.data)):
        return []
    terms = (term for term in posed.working.inputs(asked) if isinstance(term, Chance))
    rows = [
        (term.of | term.given) - asked.of - asked.given for term in terms if asked.of <= term.of
    ]
    is_plain = 1 < len(rows) <= MOST_ROWS and all(len(row) == 1 for row in rows)
    return [Rivals(posed, rows, asked.of, asked.given)] if is_plain else []


def _equal_priors(posed: Posed) -> Iterator[Led]:
    for table in weighed(posed, Chance, ChanceOdds) or _summed(posed):
        firsts = [posed.model.chance(row, posed.before) for row in table.rows]
        rates = list(map(posed.model.value, firsts))
        if all(rates) and len(set(rates)) > 1:
            priors = [p / rate for p, rate in zip(table.priors(), rates, strict=True)]
            rarest = firsts[rates.index(min(rates))]
            yield Led(table.key_from(priors, table.likelihoods()), rarest)


def _weights(posed: Posed) -> list[Chance]:
    """Of the rows, if the key is an average over them after some data."""
    asked = posed.asked
    if not isinstance(asked, Feature | ActionLoss) or not posed.data or posed.continuous:
        return []
    if posed.working.step(asked).rule not in _AVERAGES:
        return []
    weights = [q for q in posed.working.inputs(asked) if isinstance(q, Chance)]
    return weights if len(weights) <= MOST_ROWS else []


def _equal_priors_in_average(posed: Posed) -> Iterator[Led]:
    firsts = [posed.model.chance(weight.of, posed.before) for weight in _weights(posed)]
    rates = list(map(posed.model.value, firsts))
    if all(rates) and len(set(rates)) > 1:
        scaled = {q: posed.model.value(q) / x for q, x in zip(_weights(posed), rates, strict=True)}
        whole, rarest = sum(scaled.values()), firsts[rates.index(min(rates))]
        yield from posed.again({q: x / whole for q, x in scaled.items()}, rarest)


def _difference(posed: Posed) -> Iterator[Led]:
    for table in weighed(posed, Chance, ChanceFactor):
        ours = _our_likelihood(table)
        x = posed.model.value(ours)
        yield Led(x - x / table.factor(table.likelihoods()), ours)


def _our_likelihood(table: Rivals) -> Chance:
    return table.likelihood(table.ours[0])


def _even_split(posed: Posed) -> Iterator[Led]:
    for table in weighed(posed, Chance):
        alive = [row for row, x in enumerate(table.likelihoods()) if x]
        if 1 < len(alive) < len(table.rows) and table.ours[0] in alive:
            yield Led(Fraction(1, len(alive)))


def _has_two_results(table: Rivals) -> bool:
    """Whether it is a test for a condition: two rows, and a result that is one of two."""
    found = [setting_of(condition) for condition in table.data]
    if len(table.rows) != 2 or len(found) != 1 or not found[0]:
        return False
    uses = free(table.posed.model.definitions.get(found[0][0], TRUE))
    return len(uses) <= 1 and len(_rows_of(table.posed, found[0][0])) == 2


def _swapped_rate(of_detection: bool, posed: Posed) -> Iterator[Led]:
    for table in filter(_has_two_results, weighed(posed) or _summed(posed, is_prediction=False)):
        (name,) = variables_in(*table.data)
        results = _rows_of(posed, name)
        flag = taking(name, TRUE) if taking(name, TRUE) in results else results[0]
        flags, rates = table.likelihoods(flag), table.likelihoods()
        for row in (row for row in (0, 1) if (flags[row] > flags[1 - row]) == of_detection):
            if 0 < rates[row] < 1:
                swapped = [1 - x if at == row else x for at, x in enumerate(rates)]
                yield Led(table.key_from(table.priors(), swapped), table.likelihood(row))


def _swapped_reply(case: Case) -> str:
    rate = as_chance(case.given)
    other = posed_in(case).model.negation(rate.of) or rate.of
    return inputs.about_a_swapped_rate(*(clause_in(case, c) for c in (other, rate.of, rate.given)))


def _other_accuracy(posed: Posed) -> Iterator[Quantity]:
    for table in filter(_has_two_results, weighed(posed, Chance)):
        ours, theirs = table.sides(table.likelihoods())
        if ours > theirs and (other := posed.model.negation(table.data)):
            yield table.likelihood(table.theirs[0], other)


def _pieces(posed: Posed, data: Conditions) -> list[Conditions]:
    """Each observation by itself, in order."""
    found: list[Conditions] = []
    for condition in posed.model.ordered(data):
        if isinstance(condition, Sample) and condition.values:
            if condition.size > _MOST_PIECES:
                return []
            each = (
                condition._replace(
                    size=1,
                    total=x if isinstance(x, Fraction) else FALSE,
                    values=(x,),
                    counts=((x, 1),),
                )
                for x in condition.values
            )
            found += (frozenset([one]) for one in each)
        elif isinstance(condition, Op) and not setting_of(condition) and len(data) > 1:
            return []  # the two ends of a range are one observation
        else:
            found.append(frozenset([condition]))
    return found if 1 < len(found) <= _MOST_PIECES else []


def _one_datum(place: int, posed: Posed) -> Iterator[Quantity]:
    if posed.is_slow or (place == 0 and isinstance(posed.asked, ChanceFactor)):
        return
    ends = _pieces(posed, posed.data)
    if len(posed.data) > 1 and all(isinstance(c, Sample) for c in posed.data):
        ends = [frozenset([sample]) for sample in posed.model.ordered(posed.data)]
    if ends and (place or ends[0] != ends[-1]):
        yield posed.knowing(posed.before | ends[place])


def _one_datum_reply(case: Case) -> str:
    data = getattr(case.given, "given", NOTHING) - posed_in(case).before
    return inputs.about_one_datum(clause_in(case, data))


def _added_factors(posed: Posed) -> Iterator[Led]:
    for table in weighed(posed):
        if pieces := _pieces(posed, table.data):
            x = sum((table.factor(table.likelihoods(one)) for one in pieces), Fraction())
            ours, theirs = table.sides(table.priors())
            is_factor = isinstance(posed.asked, ChanceFactor)
            yield Led(x if is_factor else table.key_from_odds(ours / theirs * x))


def _dependent_evidence(posed: Posed) -> Iterator[Led]:
    for table in weighed(posed):
        if columns := list(map(table.likelihoods, _pieces(posed, table.data))):
            products = [prod(row, start=TRUE) for row in zip(*columns, strict=True)]
            yield Led(table.key_from(table.priors(), products))


def _inverted_ratio(posed: Posed) -> Iterator[Led]:
    key = posed.key
    if key.value and (key.form == "odds" or isinstance(key.quantity, ChanceOdds | ChanceFactor)):
        yield Led(1 / key.value)
    for before, strength in _odds_and_factor(posed, ChanceOdds):
        x, y = posed.model.value(before), posed.model.value(strength)
        yield from (Led(x / y, strength), Led(y / x, before))


def _inverted_reply(case: Case) -> str:
    asked, given = case.mistake.asked, case.mistake.given
    top = clause_in(case, asked.of) if isinstance(asked, ChanceOdds | ChanceFactor) else ""
    which = "prior odds" if isinstance(given, ChanceOdds) else "Bayes factor"
    return odds.about_an_inverted_ratio(top, which if given else "")


def _odds_and_factor(posed: Posed, kind: type) -> Iterator[tuple[ChanceOdds, ChanceFactor]]:
    """Where the prior matters."""
    asked = posed.asked
    if isinstance(asked, ChanceOdds | ChanceFactor) and isinstance(asked, kind):
        before = ChanceOdds(asked.of, asked.against)
        if posed.effects and not posed.before and posed.model.value(before) != 1:
            yield before, ChanceFactor(asked.of, asked.against, asked.given)


def _probability_as_odds(posed: Posed, *kinds: type) -> Iterator[tuple[Rivals, Fraction]]:
    """The prior probability times the Bayes factor."""
    for table in weighed(posed, *kinds):
        ours, theirs = table.sides(table.priors())
        if ours + theirs == 1:
            yield table, ours * table.factor(table.likelihoods())


def _one_branch(posed: Posed) -> Iterator[Quantity]:
    for table in _summed(posed, is_prediction=False):
        if len(table.rows) == 2:
            yield from (Chance(row | table.data, table.before) for row in table.rows)


def likeliest_row(posed: Posed) -> Iterator[Led]:
    for table in _summed(posed):
        for row in _favourites(table.priors()):
            yield Led(posed.model.value(table.likelihood(row)), table.prior(row))
    weights = _weights(posed)
    for row in _favourites(list(map(posed.model.value, weights))):
        sure = {q: Fraction(q == weights[row]) for q in weights}
        yield from posed.again(dict(sure.items()), weights[row])


def _favourites(beliefs: Sequence[Fraction]) -> list[int]:
    """The likeliest row, or two that tie."""
    best = [row for row, p in enumerate(beliefs) if p == max(beliefs)]
    return best if len(best) <= 2 and len(best) < len(beliefs) else []


IN_COLUMNS = (
    as_in_tables(conditioning.EVEN_SPLIT, _even_split),
    as_in_tables(
        odds.FACTOR_FOR_ODDS,
        lambda posed: [strength for _, strength in _odds_and_factor(posed, ChanceOdds)],
    ),
    as_in_tables(
        odds.LIKELIHOOD_FOR_FACTOR, lambda posed: map(_our_likelihood, weighed(posed, ChanceFactor))
    ),
    as_in_tables(conditioning.DIFFERENCE, _difference),
    as_in_tables(
        odds.ODDS_FOR_FACTOR,
        lambda posed: [
            replace(before, given=posed.given)
            for before, _ in _odds_and_factor(posed, ChanceFactor)
        ],
    ),
    as_in_tables(odds.INVERTED_RATIO, _inverted_ratio, _inverted_reply),
    as_in_tables(odds.ADDED_FACTORS, _added_factors),
    as_in_tables(
        prediction.ADDED_LIKELIHOODS,
        lambda posed: [Led(sum(t.likelihoods(), Fraction())) for t in _summed(posed, False)],
    ),
    as_in_tables(prediction.ONE_BRANCH, _one_branch),
    as_in_tables(
        inputs.BASE_RATE_NEGLECT,
        lambda posed: chain(_equal_priors(posed), _equal_priors_in_average(posed)),
        lambda case: inputs.about_equal_priors(clause_in(case, as_chance(case.given).of)),
    ),
    as_in_tables(inputs.LAST_DATUM, partial(_one_datum, -1), _one_datum_reply),
    as_in_tables(inputs.FIRST_DATUM, partial(_one_datum, 0), _one_datum_reply),
    as_in_tables(inputs.SWAPPED_SENSITIVITY, partial(_swapped_rate, True), _swapped_reply),
    as_in_tables(inputs.SWAPPED_SPECIFICITY, partial(_swapped_rate, False), _swapped_reply),
    as_in_tables(conditioning.OTHER_ACCURACY, _other_accuracy),
    as_in_tables(
        odds.PRIOR_AS_ODDS,
        lambda posed: [
            Led(table.key_from_odds(x))
            for table, x in _probability_as_odds(posed, Chance, ChanceOdds)
        ],
    ),
    as_in_tables(
        odds.PROBABILITY_TIMES_FACTOR,
        lambda posed: [Led(x) for _, x in _probability_as_odds(posed, Chance)],
    ),
    MeasureMistake(
        "dependent-evidence",
        "dependent evidence multiplied",
        "Weigh the second piece of evidence given the first.",
        _dependent_evidence,
        lambda case: (
            "That matches weighing each piece of evidence by itself, and multiplying. But they "
            "are linked even when the hypothesis is settled. Under each hypothesis, find the "
            f"chance that {clause_in(case, posed_in(case).data)}, all together."
        ),
    ),
)
