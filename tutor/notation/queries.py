"""Queries, resolved against a model and answered by the engine."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from tutor.effort import MAX_EFFORT, OVER_THE_LIMIT, TooMuchWork, limited_to, spend
from tutor.engine.events import CERTAIN, UNNAMED, Data, Event, Hypotheses, narrowed
from tutor.engine.formulas import Lookup
from tutor.engine.measures import ActionLoss, Chance
from tutor.engine.model import Model, involves, opposite
from tutor.engine.models.table.model import TableModel
from tutor.engine.quantities import (
    SUMMARIES,
    Factor,
    Loss,
    Odds,
    Probability,
    Quantile,
    Quantity,
    SameDraw,
    likelihood,
)
from tutor.engine.steps import IMPOSSIBLE, Route
from tutor.engine.unknown import only_root, unknown
from tutor.engine.working import Working
from tutor.errors import TutorError, Unanswerable, suggestion
from tutor.notation.arithmetic import Context, number, truth
from tutor.notation.event_grammar import OCCASIONS
from tutor.notation.syntax import Apply, Node, NotationError, Query, Search, names_in, walk
from tutor.notation.vocabulary import Vocabulary

MAX_SEARCH = 500
MAX_DISTRIBUTION = 20
TOO_MANY_TO_TYPE = f"nobody will type more than {MAX_DISTRIBUTION} probabilities; ask for a range"
MAX_RESULT_BITS = 1_000_000
_NO_MODEL = TableModel()


class Scope:
    """Everything a query can refer to. `remake` builds the scope again with one value changed."""

    def __init__(
        self,
        values: Mapping[str, Fraction | str],
        model: Model | None = None,
        data: Mapping[str, Data] | None = None,
        remake: "Callable[[str, Fraction], Scope] | None" = None,
        assumes_next: bool = False,
    ) -> None:
        """With `assumes_next`, a bar always starts a new observation, as in a version 1 key."""
        self.values, self.data, self.remake = values, data or {}, remake
        self.assumes_next = assumes_next
        self.has_model = model is not None
        self.model: Model = model or _NO_MODEL
        self.vocabulary = Vocabulary(self.model, self.data, values)
        self._quantities: dict[Query, Quantity] = {}
        self._solutions: dict[Search, tuple[Fraction, Scope]] = {}

    def number(self, node: Node, lookup: Lookup | None = None) -> Fraction:
        return number(node, self._context(lookup or self.model.value))

    def truth(self, node: Node, lookup: Lookup | None = None) -> bool:
        return truth(node, self._context(lookup or self.model.value))

    def quantities(self, node: Node) -> list[Quantity]:
        """What an expression asks of this model."""
        if isinstance(node, Search):
            return []
        return list(dict.fromkeys(self.quantity(q) for q in walk(node) if isinstance(q, Query)))

    def quantity(self, query: Query) -> Quantity:
        if (known := self._quantities.get(query)) is None:
            known = self._quantities[query] = self._resolve(query)
        return known

    def several(self, query: Query) -> Sequence[Quantity]:
        """The numbers that make up its answer, of which most queries have one."""
        match query.function:
            case "interval" | "hpd":
                return self.interval(query)
            case "distribution":
                return self.distribution(query)
            case "best":
                return self.actions(query)
        return [self.quantity(query)]

    def interval(self, query: Query) -> tuple[Quantity, Quantity]:
        if query.function == "hpd":
            raise NotationError("hpd(...) needs a density; use interval(...), or `variables`")
        level, data = self._level(query)
        return Quantile(data, (1 - level) / 2), Quantile(data, (1 + level) / 2)

    def actions(self, query: Query) -> Sequence[Loss | ActionLoss]:
        _, given = self._sides(query)
        if not self.model.actions:
            raise NotationError("best(...) compares expected losses; add `losses` to the model")
        return [Loss(_only_data(given), action) for action in self.model.actions]

    def distribution(self, query: Query) -> Sequence[Probability | SameDraw | Chance]:
        subject, given = self._sides(query)
        occasion, subject = _occasion(subject)
        events = self._alternatives(subject)
        if len(events) > MAX_DISTRIBUTION:
            raise NotationError(TOO_MANY_TO_TYPE)
        return [self._on_occasion(query, occasion, event, given) for event in events]

    def changed(self, name: str, x: Fraction) -> "Scope":
        if name in self.values and self.remake:
            return self.remake(name, x)
        model = self.model if self.has_model else None
        return Scope({**self.values, name: x}, model, self.data, None, self.assumes_next)

    def solution(self, search: Search) -> "tuple[Fraction, Scope]":
        """The unknown's value, and the scope in which it has that value."""
        if search not in self._solutions:
            solve = self._smallest if search.smallest else self._root
            with limited_to(MAX_EFFORT) as is_alone:  # as when it is typed, and in no question
                try:
                    self._solutions[search] = solve(search)
                except TooMuchWork:
                    if not is_alone:
                        raise
                    raise Unanswerable(
                        f"this search is {OVER_THE_LIMIT}; change the target, or use a larger step"
                    ) from None
        return self._solutions[search]

    def in_terms_of(self, name: str) -> "tuple[Scope, Working]":
        """This scope with x for one of its values, and a working that carries the x along."""
        scope = self.changed(name, unknown(self.number(name)))
        return scope, Working(scope.model, (), Route.TABLES, most_inputs=10**6)

    def repeated(self, query: Query, name: str) -> tuple[Data, Data] | None:
        """If the query's data has `name` results of one kind: the other data, and one result."""
        _, *conditions = _between("|", self.vocabulary.parse(query.inside))
        pieces = [piece for condition in conditions for piece in _between(",", condition)]
        before = [self.vocabulary.meaning(p).data for p in pieces if name not in names_in(p)]
        match [piece for piece in pieces if name in names_in(piece)]:
            case [Apply("count", (times, what))] if times == name:
                return sum(before, ()), self.vocabulary.meaning(what).data
        return None

    def _smallest(self, search: Search) -> "tuple[Fraction, Scope]":
        for n in map(Fraction, range(1, MAX_SEARCH + 1)):
            if (scope := self.changed(search.unknown, n)).truth(search.condition):
                return n, scope
        raise Unanswerable(f"no {search.unknown} up to {MAX_SEARCH} does it; change the target")

    def _root(self, search: Search) -> "tuple[Fraction, Scope]":
        """Bayes' theorem is a ratio of linear functions of any one prior or likelihood."""
        name, equation = search.unknown, search.condition
        if not isinstance(equation, Apply) or equation.operator != "=":
            raise NotationError(f"write '{name} where A = B', or 'smallest {name} where A >= B'")
        scope, working = self.in_terms_of(name)
        left, right = (scope.number(side, working.value) for side in equation.operands)
        if (root := only_root(left - right)) is not None:
            try:  # the root may be no probability, or lie past a `min` or an `if`
                if (solved := self.changed(name, root)).truth(equation):
                    return root, solved
            except TutorError:
                pass
        raise Unanswerable(
            f"no single exact value of '{name}' makes this true; solve for one prior or one "
            "likelihood of a single observation, with a target that can be reached"
        )

    def _context(self, lookup: Lookup) -> Context:
        def answer(query: Query | Search) -> Fraction:
            if isinstance(query, Search):
                return self.solution(query)[0]
            return lookup(self.quantity(query))

        return Context(self.values, answer, MAX_RESULT_BITS)

    def _sides(self, query: Query) -> tuple[Node, Event]:
        """What stands before the bar, and what is given after it."""
        if not self.has_model:
            raise NotationError(f"{query.function}(...) needs a model; add `model` to the question")
        spend(30 + 2 * len(query.inside))
        inside = self.vocabulary.parse(query.inside, query.function)
        subject, *conditions = _between("|", inside)
        if not conditions:
            return subject, CERTAIN
        given = self.vocabulary.meaning(Apply(",", tuple(conditions)))
        if len(given.hypotheses or ()) == 1 and not self.model.allows(given):
            raise Unanswerable(IMPOSSIBLE)  # though a table treats such a row as 0
        return subject, given

    def _resolve(self, query: Query) -> Quantity:
        if query.function == "quantile":
            level, data = self._level(query)
            return Quantile(data, level)
        subject, given = self._sides(query)
        match query.function:
            case "P":
                occasion, subject = _occasion(subject)
                return self._on_occasion(query, occasion, self.vocabulary.meaning(subject), given)
            case "O":
                occasion, subject = _occasion(subject)
                if occasion == "same":
                    raise NotationError("`same` works in P(...); write the odds as P / (1 - P)")
                of, against = self._rivals(subject)
                self._on_occasion(query, occasion, of, given)
                return Odds(of, against, given)
            case "BF":
                rows, others = map(_only_hypotheses, self._rivals(subject))
                if not given.data:
                    raise NotationError("a Bayes factor needs data; write BF(hypothesis | data)")
                return Factor(rows, others, _only_data(given))
            case "density":
                raise NotationError("density(...) needs something continuous; use `variables`")
            case "loss":
                return Loss(_only_data(given), self._action(subject))
            case function if function in SUMMARIES:
                self._check_variable(subject)
                return SUMMARIES[function](_only_data(given))
        raise NotationError(f"{query.function}(...) is not one number; make it the whole answer")

    def _on_occasion(
        self, query: Query, occasion: str, of: Event, given: Event
    ) -> Probability | SameDraw:
        """A bar starts a new observation, unless both sides could well be about one."""
        readings = narrowed(given.data, of.data)
        if occasion == "same":
            if len(readings) != 1:
                raise NotationError(
                    "`same` needs one observation of that test on each side of the bar; remove it"
                )
            return SameDraw(of, given)
        is_open = not occasion and not self.assumes_next
        if is_open and any(self._is_uncertain(both, given) for both in readings):
            as_next, as_same = (f"{query.function}({word} {query.inside})" for word in OCCASIONS)
            can_repeat = not involves(self.model, "joint", of.data)
            mends = [f"{as_next} for a new observation"] if can_repeat else []
            mends.append(f"{as_same} for the one after the bar")
            raise NotationError(
                f"it is not clear which observation this is about; write {', or '.join(mends)}"
            )
        return self._probability(of, given)

    def _is_uncertain(self, both: Data, given: Event) -> bool:
        """Whether what is given leaves it open if that observation is also the one asked about."""
        model = self.model
        if both == given.data or any(o.outcomes == frozenset() for o in both):
            return False
        rows = given.hypotheses or (
            model.distribution(()).possible() if model.has_prior else model.everything
        )
        narrow, wide = model.likelihoods(both), model.likelihoods(given.data)
        return 0 < sum(narrow[row] for row in rows) < sum(wide[row] for row in rows)

    def _probability(self, of: Event, given: Event) -> Probability:
        if of == CERTAIN:
            raise NotationError("there is nothing to ask the probability of; name an event")
        if of.hypotheses is None and given.hypotheses is not None:
            self.model.value(Probability(of, given))  # refuses a repeat that cannot be made
            return likelihood(self.model, of.data, given.hypotheses, given.data)
        return Probability(of, given)

    def _rivals(self, subject: Node) -> tuple[Event, Event | None]:
        of, *others = map(self.vocabulary.meaning, _between("vs", subject))
        if len(others) > 1:
            raise NotationError("`vs` compares two things; group the others with `or`")
        against = others[0] if others else opposite(self.model, of)
        if against is not None and against.hypotheses == frozenset():
            raise Unanswerable("that covers every hypothesis, so its odds are infinite; narrow it")
        return of, against

    def _action(self, subject: Node) -> str:
        name = subject if isinstance(subject, str) else ""
        if name not in self.model.actions:
            mend = suggestion(name, self.model.actions, "add `losses` to the model")
            raise NotationError(f"there is no action called '{name}'; {mend}")
        return name

    def _level(self, query: Query) -> tuple[Fraction, Data]:
        subject, given = self._sides(query)
        variable, *rest = _between(",", subject)
        self._check_variable(variable)
        levels = [self.number(node) for node in rest]
        if len(levels) != 1 or not 0 < levels[0] < 1:
            example = f"{query.function}({variable}, 90% | data)"
            raise NotationError(f"this needs a level between 0 and 1; write {example}")
        return levels[0], _only_data(given)

    def _check_variable(self, subject: Node) -> None:
        if not self.model.variable:
            raise NotationError("this needs hypotheses that are numbers; add `hypotheses`")
        if subject != self.model.variable:
            what = f"'{subject}'" if isinstance(subject, str) else "that"
            raise NotationError(f"{what} is not the unknown; use '{self.model.variable}'")

    def _alternatives(self, subject: Node) -> list[Event]:
        model, words = self.model, self.vocabulary
        if subject in ("hypothesis", "hypotheses") or (subject and subject == model.variable):
            return [Event(row) for row in model.rows]
        for name, test in model.tests.items():
            only = subject in ("outcome", "outcomes") and len(model.tests) == 1
            if only or (subject and subject in (name, test.variable)):
                if UNNAMED in test.outcomes:
                    raise NotationError("the outcomes leave some probability over; add a `rest`")
                return [words.event(outcome) for outcome in test.outcomes]
        match subject:
            case Apply("draws", (what, size)):
                draws, draw = words.count(size), words.draw(what)
                most = min(draws, MAX_DISTRIBUTION)
                return [words.exactly(*draw, [k], draws) for k in range(most + 1)]
        return list(map(words.meaning, _between(",", subject)))


def _between(joiner: str, node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, Apply) and node.operator == joiner else (node,)


def _occasion(subject: Node) -> tuple[str, Node]:
    if isinstance(subject, Apply) and subject.operator in OCCASIONS:
        return subject.operator, subject.operands[0]
    return "", subject


def _only_data(given: Event) -> Data:
    if given.hypotheses is not None:
        raise NotationError("only data can follow the bar here; remove the hypothesis")
    return given.data


def _only_hypotheses(event: Event | None) -> Hypotheses:
    if event is None or event.hypotheses is None or event.data:
        raise NotationError("a Bayes factor compares hypotheses; write BF(hypothesis | data)")
    return event.hypotheses
