"""Queries, resolved against a model of variables or of events."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import Constant, Expression, Op, free, made, pieces_of
from tutor.engine.measures import (
    NEXT,
    NOTHING,
    ActionLoss,
    Chance,
    ChanceFactor,
    ChanceOdds,
    Condition,
    Conditions,
    Feature,
    FeatureKind,
    Sample,
    all_of,
    setting_of,
    taking,
    variables_in,
)
from tutor.engine.quantities import Quantity
from tutor.errors import Unanswerable
from tutor.notation.conditions import Meanings
from tutor.notation.display import as_float
from tutor.notation.formula_text import formula_text
from tutor.notation.queries import MAX_DISTRIBUTION, TOO_MANY_TO_TYPE, Scope
from tutor.notation.searching import smallest_count, solved_value
from tutor.notation.syntax import Apply, Node, NotationError, Query, Search, unbracketed

_KINDS: dict[str, FeatureKind] = {"mean": "mean", "var": "var", "sd": "sd", "mode": "mode"}


class EventScope(Scope):
    model: EventModel
    assumed: Conditions = NOTHING  # given in every query, besides what follows its bar

    def __init__(
        self,
        values: Mapping[str, Fraction | str],
        model: EventModel,
        observed: Mapping[str, Conditions] = {},
        remake: Callable[[str, Fraction], Scope] | None = None,
    ) -> None:
        super().__init__(values, model, None, remake)
        self.observed, self.meanings = observed, Meanings(model, values)

    def changed(self, name: str, x: Fraction) -> Scope:
        if name in self.values and self.remake:
            return self.remake(name, x)
        return EventScope({**self.values, name: x}, self.model, self.observed)

    def _smallest(self, search: Search) -> tuple[Fraction, Scope]:
        return smallest_count(self, search)

    def _root(self, search: Search) -> tuple[Fraction, Scope]:
        return solved_value(self, search)

    def assuming(self, given: Conditions) -> "EventScope":
        scope = EventScope(self.values, self.model, self.observed)
        scope.assumed = self.assumed | given
        return scope

    def foretold(self, of: Conditions) -> Chance:
        """The probability of these, given what is assumed."""
        return Chance(self._checked_event(of, self.assumed), self.assumed)

    def conditions(self, text: str) -> Conditions:
        """An event, or data, by itself."""
        subject, rival, given = self.meanings.parser(text).sides()
        if rival or given:
            raise NotationError("this names one event; remove the bar or the `vs`")
        return self._observations(subject)

    def subject(self, query: Query) -> tuple[Expression, Conditions]:
        """The variable or formula that a query describes, and what is given."""
        (node, *_), _, given = self._parsed(query)
        target = self.meanings.formula(node, may_be_words=query.function == "distribution")
        if not free(target):
            raise NotationError(f"'{formula_text(target)}' is fixed; name a variable")
        self._check_open([target], given)
        return target, given

    def is_about_a_curve(self, query: Query) -> bool:
        """Whether its subject is one continuous thing, and no event or data."""
        nodes, _, given = self._parsed(query)
        with suppress(NotationError):
            target = self.meanings.formula(nodes[0])
            return len(nodes) == 1 and self.model.support(target, given).nature == "continuous"
        return False

    def interval(self, query: Query) -> tuple[Feature, Feature]:
        (target, given), level = self.subject(query), self._level_in(query)
        if query.function == "hpd":
            return Feature("hpd lower", target, given, level), Feature(
                "hpd upper", target, given, level
            )
        lower, upper = ((1 + side * level) / 2 for side in (-1, 1))
        return Feature("quantile", target, given, lower), Feature("quantile", target, given, upper)

    def actions(self, query: Query) -> list[ActionLoss]:
        if not self.model.actions:
            raise NotationError("best(...) compares expected losses; add `losses` to the model")
        given = self._given_alone(query)
        return [ActionLoss(action, given) for action in self.model.actions]

    def distribution(self, query: Query) -> list[Chance]:
        """Of something with a few values, or of several events."""
        nodes, _, given = self._parsed(query)
        if len(nodes) > 1:
            return [Chance(self._event([node], given), given) for node in nodes]
        target, _ = self.subject(query)
        return [Chance(taking(target, value), given) for value in self.values_of(query)]

    def values_of(self, query: Query) -> Sequence[Constant]:
        """Those of a `distribution`, in order; none if it is of several events."""
        if len(self._parsed(query)[0]) > 1:
            return ()
        target, given = self.subject(query)
        support = self.model.support(target, given)
        if support.nature in ("continuous", "mixed"):
            text = formula_text(target)
            raise NotationError(
                f"'{text}' is not beta, gamma or normal here; ask for density({text} | …)"
            )
        if (values := support.listed()) is None or len(values) > MAX_DISTRIBUTION:
            raise NotationError(TOO_MANY_TO_TYPE)
        is_event = isinstance(target, str) and self.model.is_event(target)
        return values if support.nature == "words" or is_event else sorted(values)

    def _resolve(self, query: Query) -> Quantity:
        function = query.function
        if function == "loss":
            action = self._action(query.inside.partition("|")[0].strip())
            return ActionLoss(action, self._given_alone(query))
        subject, rival, given = self._parsed(query)
        if rival and function not in ("O", "BF"):
            raise NotationError("`vs` belongs in O(...) or BF(...); use `or`, `and` or a comma")
        match function:
            case "P":
                return Chance(self._event(subject, given), given)
            case "O" | "BF":
                return self._comparison(function, subject, rival, given)
            case "density":
                return self._density(query, subject, given)
            case "median" | "quantile":
                level = Fraction(1, 2) if function == "median" else self._level_in(query)
                return Feature("quantile", *self.subject(query), level)
            case _ if function in _KINDS and len(subject) == 1:
                return Feature(_KINDS[function], *self.subject(query))
            case _ if function in _KINDS:
                raise NotationError(f"{function}(...) takes one variable; put data after a bar")
        raise NotationError(f"{function}(...) is not one number; make it the whole answer")

    def _comparison(
        self, function: str, subject: list[Node], rival: list[Node], given: Conditions
    ) -> ChanceOdds | ChanceFactor:
        of = self._event(subject, given)
        if (against := self._event(rival, given) if rival else self.model.negation(of)) is None:
            raise NotationError("data has no plain opposite; name the other side after `vs`")
        if not against:
            raise NotationError("that is never true; name an event")
        if function == "O":
            return ChanceOdds(of, against, given)
        if not given:
            raise NotationError("a Bayes factor needs data; write BF(event | data)")
        return ChanceFactor(of, against, given)

    def _density(self, query: Query, subject: list[Node], given: Conditions) -> Chance:
        if self.is_about_a_curve(query):
            raise NotationError("this is a formula and not one number; make it the whole answer")
        of = self._observations(subject, given)
        self._check_open(list(of), given)
        if not (found := Chance(of, given)).is_density:
            raise NotationError("a density is of something continuous; for this, write P(...)")
        return found

    def _parsed(self, query: Query) -> tuple[list[Node], list[Node], Conditions]:
        subject, rival, given = self.meanings.parser(query.inside).sides()
        return subject, rival, self._observations(given, self.assumed) | self.assumed

    def _given_alone(self, query: Query) -> Conditions:
        _, bar, given = query.inside.partition("|")
        return (self.conditions(given) if bar else NOTHING) | self.assumed

    def _level_in(self, query: Query) -> Fraction:
        (variable, *rest), _, _ = self._parsed(query)
        levels = [self.number(node) for node in rest]
        if len(levels) != 1 or not 0 < as_float(levels[0]) < 1:
            example = (
                f"{query.function}({variable if isinstance(variable, str) else 'x'}, 90% | data)"
            )
            raise NotationError(f"this needs a level between 0 and 1; write {example}")
        return levels[0]

    def conjuncts(self, nodes: Sequence[Node]) -> Conditions:
        found: list[Condition] = []
        for node in map(unbracketed, nodes):
            if isinstance(node, str) and node in self.observed:
                found += self.observed[node]
            elif isinstance(node, Apply) and node.operator == "and":
                found += self.conjuncts(node.operands)
            else:
                self._refuse_data_in(node)
                found.append(self.meanings.condition(node))
        return self.model.respelt(all_of(*found))

    def _refuse_data_in(self, node: Node) -> None:
        if isinstance(node, str) and node in self.observed:
            raise NotationError(f"the data '{node}' can only be joined by a comma or `and`")
        for operand in node.operands if isinstance(node, Apply) else ():
            self._refuse_data_in(operand)

    def _observations(self, nodes: Sequence[Node], given: Conditions = NOTHING) -> Conditions:
        """Here `name = number` may observe something continuous."""
        conditions = self.conjuncts(nodes)
        known = given | conditions
        return frozenset(observed_as(self.model, each, known - {each}) for each in conditions)

    def _event(self, nodes: Sequence[Node], given: Conditions) -> Conditions:
        return self._checked_event(self.conjuncts(nodes), given)

    def _checked_event(self, of: Conditions, given: Conditions) -> Conditions:
        for condition in of:
            if not isinstance(condition, Sample):
                refuse_continuous_equality(self.model, condition, given)
        if Chance(of, given).is_density:
            raise NotationError(
                "this data is continuous, so its probability is 0; use density(...)"
            )
        if not of:
            raise NotationError("that is always true; name an event")
        self._check_open(list(of), given)
        return of

    def _check_open(self, asked: Sequence[Condition], given: Conditions) -> None:
        """What is given may already say what is asked, where a new draw was meant."""
        listed = {c.variable for c in given if isinstance(c, Sample)}
        fixed = {found[0] for c in given if (found := setting_of(c))}
        for each in asked if self.model.definitions else ():
            names = variables_in(each)
            if isinstance(each, Sample):
                if each in given:
                    raise NotationError(f"'{each.name}' is on both sides of the bar; remove one")
            elif names and (names & listed or names <= fixed):
                name = min(names & listed or names)
                is_new = NEXT + name in self.model.definitions
                mend = f"write `next {name}` for one more draw" if is_new else "ask about another"
                raise NotationError(f"what follows the bar already gives '{name}'; {mend}")


def observed_as(model: EventModel, condition: Condition, given: Conditions) -> Condition:
    """`x = 2.5` is a density's `is`, where x is continuous."""
    if isinstance(condition, Sample):
        return condition
    if (setting := setting_of(condition)) and model.definitions:
        nature = model.support(setting[0], given).nature
        if nature == "continuous":
            return Op("is", setting)
        if nature == "mixed":
            raise Unanswerable(
                f"'{setting[0]}' is continuous in some cases and not in others, so one value of "
                "it has no likelihood; say which case holds, or use a range"
            )
        return made("=", *setting)
    refuse_continuous_equality(model, condition, given)
    return condition


def refuse_continuous_equality(model: EventModel, formula: Expression, given: Conditions) -> None:
    for piece in pieces_of(formula) if model.definitions else ():
        if isinstance(piece, Op) and piece.operator in ("=", "!="):
            for side in (side for side in piece.operands if not isinstance(side, Constant)):
                if model.support(side, given).nature in ("continuous", "mixed"):
                    raise NotationError(
                        f"'{formula_text(side)}' is continuous, so it equals any one value with "
                        "probability 0; use < or >, or ask for a density"
                    )
