"""The last step to a probability. The first rule that a textbook would reach for gives it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from tutor.engine.comparing import are_rows
from tutor.engine.expressions import FALSE, OWN, Expression, Op, free, head, made, put_in
from tutor.engine.families import FAMILIES
from tutor.engine.formulas import Formula, Found, Term, product_of, quotient, sum_of
from tutor.engine.layouts import Cases
from tutor.engine.measures import (
    NEXT,
    Chance,
    ChanceOdds,
    Conditions,
    Feature,
    Sample,
    all_of,
    setting_of,
    taking,
)
from tutor.engine.models.variables.simplifying import is_improper
from tutor.engine.models.variables.steps.areas import height_step, region_step
from tutor.engine.models.variables.steps.counting import by_counting
from tutor.engine.models.variables.steps.shapes import evidence_for, integral
from tutor.engine.models.variables.steps.updating import Described, described
from tutor.engine.rules import Rule
from tutor.engine.steps import After, AnyRoute, Route, Step, Through
from tutor.engine.working import MOST_INPUTS

if TYPE_CHECKING:
    from tutor.engine.models.variables.model import VariablesModel

MOST_JOINT_CASES = 8  # of several hidden variables, that are summed in one table
MOST_NESTED_CASES = 128  # in all; nobody works more by hand, one sum inside another


def chance_step(model: VariablesModel, q: Chance, route: AnyRoute) -> Step:
    if (plainer := model.chance(q.of, q.given)) != q:
        return Step(q, Rule.NO_BEARING, sum_of([plainer]))
    return _Derivation(model, q, route).step()


def cases(
    model: VariablesModel, over: Sequence[str], data: Conditions, before: Conditions
) -> Cases:
    values = list(product(*(model.support(name, before).listed() or () for name in over)))
    table = Cases(model, tuple(over), values, data, before)
    is_plain = len(over) == 1 and _is_direct(model, data, table.row(0), before)
    return table if is_plain else Cases(model, tuple(over), values, data, before, is_joint=True)


def _is_direct(
    model: VariablesModel, of: Conditions, earlier: Conditions, given: Conditions
) -> bool:
    """Whether P(of | earlier, given) takes no Bayesian update on what came earlier."""
    network = model.knowing(given | earlier)
    hidden = network.behind(of)
    return all(hidden.isdisjoint(network.behind([condition])) for condition in earlier)


class _Derivation:
    def __init__(self, model: VariablesModel, q: Chance, route: AnyRoute) -> None:
        self.model, self.q, self.route, self.of, self.given = model, q, route, q.of, q.given
        self.network = model.knowing(q.given)
        self.asked = frozenset[str]().union(*map(self.network.inside, q.of))
        self.data = model.evidence_on(q.of, q.given)
        self.pivot = route.variable if isinstance(route, Through) else ""

    def step(self) -> Step:
        ways: list[Callable[[], Step | None]] = [
            self._settled,
            self._read,
            self._by_its_formula,
            self._at_least_one,
            self._independent,
            self._either_of_two,
            lambda: by_counting(self.model, self.q),
            self._product,
            self._updated,
            self._chain,
            self._either,
            self._over_cases,
        ]
        return next(filter(None, (way() for way in ways)), None) or self._integral()

    def _chance(self, of: Conditions, also: Conditions = frozenset()) -> Chance:
        return self.model.chance(of, self.given | also)

    @cached_property
    def _groups(self) -> list[Conditions]:
        """The conditions in order, with those on one variable together, as in 0.4 < x < 0.6."""
        groups: dict[object, Conditions] = {}
        for condition in self.model.ordered(self.of):
            inside = self.network.inside(condition)
            about = inside if len(inside) == 1 else condition
            groups[about] = groups.get(about, frozenset()) | {condition}
        return list(groups.values())

    @cached_property
    def _condition(self) -> Expression | None:
        """All of `of`, in the open variables; None if it holds a sample."""
        plain = [
            self.network.plain(c) for c in self.model.ordered(self.of) if not isinstance(c, Sample)
        ]
        return made("and", *plain) if len(plain) == len(self.of) else None

    @cached_property
    def _only(self) -> str:
        """The one variable that it is all about, if there is one."""
        return min(self.asked) if len(self.asked) == 1 and self._condition is not None else ""

    def _settled(self) -> Step | None:
        is_known = isinstance(self._condition, Fraction) or (self.of and self.of <= self.given)
        return Step(self.q, Rule.ELIMINATION, self.model.value(self.q)) if is_known else None

    def _read(self) -> Step | None:
        """From a table, or a chance that the story gives."""
        law = self.network.laws.get(self._only, FALSE)
        if head(law) not in ("equally", "table", "Bernoulli") or free(law) or self.data:
            return None
        assert self._condition is not None
        if setting_of(self._condition):
            is_cause = not free(self.model.network.laws[self._only])
            is_itself = all(self.model.network.inside(c) == {self._only} for c in self.of)
            if is_cause and is_itself and self.given:  # what is given was certain in any case
                return Step(self.q, Rule.NO_BEARING, sum_of([Chance(self.of, frozenset())]))
            rule = Rule.READ_PRIOR if is_cause else Rule.READ_LIKELIHOOD
            return Step(self.q, rule, self.model.value(self.q))
        if head(law) == "equally":
            return by_counting(self.model, self.q) or self._added(Rule.ADDITION)
        return self._added(Rule.ADDITION)

    def _added(self, rule: Rule, table: Cases | None = None) -> Step:
        assert self._condition is not None
        every = self.model.support(self._only, self.given).listed() or ()
        values = [x for x in every if put_in(self._condition, {self._only: x}) == 1]
        if not values:
            return Step(self.q, Rule.ELIMINATION, FALSE)
        if len(values) > MOST_INPUTS:
            return Step(self.q, rule, Found(self.model.value(self.q)), table)
        each = [self._chance(taking(self._only, x)) for x in values]
        return Step(self.q, rule, sum_of(each), table)

    def _by_its_formula(self) -> Step | None:
        if len(self.of) == 1 and isinstance(sample := min(self.of, key=id), Sample):
            return self._sample(sample)
        if self._condition is None or (found := self._subject(self._condition)) is None:
            return None
        target, condition = found
        if step := self._next_trial(target, condition):
            return step
        if not (law := described(self.model, target, self.given)):
            return None
        if (setting := setting_of(condition)) and isinstance(setting[1], Fraction):
            return height_step(self.model, self.q, law, setting[1])
        if self.q.is_density:
            return None
        return region_step(self.model, self.q, law, target, condition)

    def _subject(self, condition: Expression) -> tuple[Expression, Expression] | None:
        """What it is about, and the condition with `OWN` in the place of that."""
        if self._only:
            return self._only, put_in(condition, {self._only: OWN})
        written = [
            c for c in self.model.ordered(self.of) if isinstance(c, Op) and len(c.operands) == 2
        ]
        if len(written) < len(self.of) or any(c.operator in ("and", "or") for c in written):
            return None
        sides = [
            c.operands if not free(c.operands[1]) else (made("-", *c.operands), FALSE)
            for c in written
        ]
        if len({left for left, _ in sides}) > 1:
            return None
        each = (Op(c.operator, (OWN, right)) for c, (_, right) in zip(written, sides, strict=True))
        return sides[0][0], made("and", *each)

    def _next_trial(self, target: Expression, condition: Expression) -> Step | None:
        """A trial whose chance is an unknown succeeds with that unknown's mean."""
        match self.network.laws.get(str(target)), setting_of(condition):
            case Op("Bernoulli", (str() as unknown,)), (_, value) if not self.data:
                is_discrete = self.model.support(unknown, self.given).nature == "discrete"
                if is_discrete or value not in (0, 1):
                    return None
                mean = Feature("mean", unknown, self.model.bearing_on(unknown, self.given))
                formula = sum_of([mean]) if value else Formula("−", (1, mean))
                return Step(self.q, Rule.NEXT_TRIAL, formula)
        return None

    def _sample(self, sample: Sample) -> Step | None:
        law = self.network.laws[sample.variable]
        if free(law):
            return None
        if not sample.values:
            match self.network.factor(sample):
                case Op(_, (Op(family, parameters), Fraction() as summary)):
                    numbers = tuple(x for x in parameters if isinstance(x, Fraction))
                    law_of_summary = Described(FAMILIES[family], numbers)
                    return height_step(self.model, self.q, law_of_summary, summary)
        if len(sample.counts) > MOST_INPUTS:
            return Step(self.q, Rule.INDEPENDENCE, Found(self.model.value(self.q)))
        sign, name = "is" if sample.is_continuous else "=", NEXT + sample.variable
        each = {Chance(all_of(Op(sign, (name, x))), self.given): n for x, n in sample.counts}
        powers: list[Term] = [Formula("^", (p, n)) if n > 1 else p for p, n in each.items()]
        return Step(self.q, Rule.INDEPENDENCE, product_of(powers))

    def _at_least_one(self) -> Step | None:
        """Of three or more, it is easier to find the chance of none."""
        condition = self._condition
        is_long = (
            isinstance(condition, Op) and condition.operator == "or" and len(condition.operands) > 2
        )
        if not isinstance(condition, Op) or self._only or self.data:
            return None
        if not is_long and condition.operator != "not":
            return None
        is_tangled = sum(len(free(each)) for each in condition.operands) > len(condition.names)
        if is_tangled and (counted := by_counting(self.model, self.q)):
            return counted
        none = all_of(self.model.plainest(made("not", condition)))
        return Step(self.q, Rule.COMPLEMENT, Formula("−", (1, self._chance(none))))

    def _independent(self) -> Step | None:
        groups = self._groups
        each = [
            self._chance(group, frozenset().union(*groups[:i])) for i, group in enumerate(groups)
        ]
        if len(each) < 2 or any(not chance.given <= self.given for chance in each):
            return None
        return Step(self.q, Rule.MULTIPLICATION, product_of(each))

    def _product(self) -> Step | None:
        """A cause, and then its effects: prior × likelihood."""
        known = self.network.settings(self.of)
        causes = self.network.in_order(known)
        if len(self._groups) < 2 or not causes:
            return None
        cause = self.pivot if self.pivot in known else causes[0]
        row = frozenset(c for c in self.of if (setting_of(c) or ("",))[0] == cause)
        rest = self.of - row
        is_told = cause in self.network.behind(self.given)
        if cause not in self.network.behind(rest):
            return None
        if not self.model.value(self._chance(row)):
            return Step(self.q, Rule.ELIMINATION, FALSE)
        if self.model.evidence_on(rest, self.given | row) and not self._is_mixture(rest):
            return None
        if not _is_direct(self.model, rest, row, self.given):
            return None
        is_long = len(self._groups) > 2 and cause != self.pivot and not is_told
        if is_long and (chain := self._chain()):
            return chain
        return Step(self.q, Rule.PRODUCT, product_of([self._chance(row), self._chance(rest, row)]))

    def _is_mixture(self, of: Conditions) -> bool:
        """Whether it is about continuous variables alone, which may rest on finite ones."""
        return all(
            (inside := self.network.inside(c)) and inside <= self.network.continuous for c in of
        )

    def _updated(self) -> Step | None:
        if not self.data:
            return None
        model, q, only = self.model, self.q, self._only
        is_overlapping = any(not self.asked.isdisjoint(self.network.inside(c)) for c in self.data)
        if (
            self._is_mixture(self.of)
            and len(self.network.behind(self.of)) > 1
            and not is_overlapping
        ):
            return None  # each unknown is updated by itself first
        data = self.data
        if self.route is Route.TABLES and not is_overlapping:
            data = frozenset(model.ordered(data)[-1:])
        if isinstance(self.route, After) and not is_overlapping:
            data = self.route.rest_of(data)
        before = self.given - data
        if only and not is_overlapping and model.support(only, before).listed():
            assert self._condition is not None
            table = cases(model, [only], data, before)
            if not setting_of(self._condition):
                return self._added(Rule.ADD_POSTERIORS, table)
            if (
                self.route is Route.ODDS
                and self.data == self.given
                and (other := model.negation(q.of))
                and are_rows(q.of, other)
                and 0 < model.value(q) < 1
            ):
                in_favour = ChanceOdds(q.of, other, self.given)
                return Step(q, Rule.FROM_ODDS, quotient(in_favour, sum_of([1, in_favour])))
            formula = quotient(model.chance(q.of | data, before), model.chance(data, before))
            return Step(q, Rule.BAYES, formula, table)
        return self._conditioning(self.data)

    def _conditioning(self, data: Conditions) -> Step:
        model, before = self.model, self.given - data
        if any(is_improper(law) for law in self.network.laws.values()):
            return self._integral(through_data=True)
        formula = quotient(model.chance(self.of | data, before), model.chance(data, before))
        is_density = self.q.is_density and self._only
        return Step(self.q, Rule.BAYES if is_density else Rule.CONDITIONING, formula)

    def _chain(self) -> Step | None:
        groups, links = self._groups, []
        if len(groups) < 2 or self.data:
            return None
        for i, group in enumerate(groups):
            earlier = frozenset().union(*groups[:i])
            link = self._chance(group, earlier)
            if not _is_direct(
                self.model, group, earlier & link.given, self.given
            ) and not self._is_named(link):
                return None
            links.append(link)
            if not self.model.value(link):  # what would follow it has no chance to be given
                break
        return Step(self.q, Rule.CHAIN_RULE, product_of(links))

    def _is_named(self, link: Chance) -> bool:
        """A conjugate update is light enough to do on the way."""
        names = [found[0] for c in link.of if (found := setting_of(c))]
        is_single = len(names) == len(link.of) == 1 and not self.model.evidence_on(
            link.of, link.given
        )
        return is_single and described(self.model, names[0], link.given) is not None

    def _either_of_two(self) -> Step | None:
        """Where the two are about different things, the law is shorter than a count."""
        match self._condition:
            case Op("or", (a, b)) if not self.given and free(a).isdisjoint(free(b)):
                return self._either()
        return None

    def _either(self) -> Step | None:
        condition = self._condition
        if not isinstance(condition, Op) or condition.operator != "or" or self._only:
            return None
        first, *others = condition.operands
        a, b = all_of(first), all_of(made("or", *others))
        both = sum_of([self._chance(a), self._chance(b)])
        return Step(self.q, Rule.ADDITION_LAW, Formula("−", (both, self._chance(a | b))))

    @cached_property
    def _hidden(self) -> list[str]:
        """The open variables behind it that it does not itself fix, the earliest first."""
        network = self.model.knowing(self.given | self.of)
        hidden = network.behind(self.of)
        return network.in_order(hidden) or self.network.in_order(self.asked)

    def _over_cases(self) -> Step | None:
        model, network = self.model, self.network
        sizes = {x: len(model.support(x, self.given).listed() or ()) for x in self._hidden}
        finite = [x for x, size in sizes.items() if size and x not in network.settings(self.of)]
        if not finite or (self._hidden[0] not in finite and self.pivot not in finite):
            return None
        is_told = not network.behind(self.given).isdisjoint(finite)
        causes = [x for x in finite if x not in self.asked] or finite[:-1] or finite
        nearest = [x for x in causes if x in network.behind(self.given)][-1:]
        over = [self.pivot] if self.pivot in causes else nearest or causes[:1]
        if (
            self.pivot not in causes
            and not is_told
            and prod(map(sizes.__getitem__, causes)) <= MOST_JOINT_CASES
        ):
            over = causes
        table = cases(model, over, self.of, self.given)
        rule = Rule.PREDICTION if is_told else Rule.TOTAL_PROBABILITY
        is_deep = len(finite) > 2 and prod(map(sizes.__getitem__, finite)) > MOST_NESTED_CASES
        if len(table.values) > MOST_INPUTS or is_deep:
            return Step(self.q, rule, Found(model.value(self.q)), table)
        each = [table.cell("numerator", row) for row in range(len(table.values))]
        return Step(self.q, rule, sum_of(each), table)

    def _integral(self, through_data: bool = False) -> Step:
        model, value = self.model, Found(self.model.value(self.q))
        hidden = self.network.in_order(self.network.behind(self.of))
        unknown = next((x for x in hidden if x in self.network.continuous), "")
        if not unknown or (self.q.is_density and unknown in self.network.settings(self.of)):
            rule = Rule.DENSITY if self._only and self.q.is_density else Rule.ADDITION
            return Step(self.q, rule, value)
        data = evidence_for(model, unknown, self.given)
        is_its_own = self._only == unknown and not described(model, unknown, self.given)
        if data and not through_data and is_its_own:
            return self._conditioning(data)
        rule = (
            Rule.AREA_UNDER
            if self.asked == {unknown} and len(self._groups) == 1
            else Rule.INTEGRATE
        )
        return Step(self.q, rule, value, integral(model, unknown, self.given, self.of))
