"""One part's prompt and key, from what the author wrote."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from tutor.bank.building.choices import check_choices, choice_by_query
from tutor.bank.building.distributions import distribution_part
from tutor.bank.building.tables import table_part
from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.problems import Collector, Consequence, Place
from tutor.bank.prompt import (
    Blanks,
    Kind,
    Prompt,
    choice_named,
    stated_tolerance,
)
from tutor.bank.question import (
    AuthorsMistake,
    AuthorsStep,
    Choice,
    ChoicePart,
    Key,
    ListPart,
    NumberPart,
    Part,
    TablePart,
    limit_for,
)
from tutor.bank.texts.reader import TextReader
from tutor.bank.values import Values
from tutor.effort import spend
from tutor.engine.event_model import EventModel
from tutor.engine.events import Event
from tutor.engine.layouts import Cases
from tutor.engine.measures import Conditions, Feature
from tutor.engine.model import Model
from tutor.engine.quantities import Mode, Quantile, Quantity
from tutor.engine.working import Working
from tutor.errors import TutorError, Unanswerable
from tutor.notation.display import decimal
from tutor.notation.queries import Scope
from tutor.notation.syntax import (
    Node,
    NotationError,
    Query,
    Search,
    operator,
    unbracketed,
    walk,
)
from tutor.notation.typed import Form

if TYPE_CHECKING:
    from tutor.bank.reading.schema import ChoiceSpec, PartSpec

T = TypeVar("T")
MAX_POINTS = 10_000
_SUM_COST = 200
_PART_COST = 1000  # with the known mistakes that a draw looks through
FORMS: dict[str, Form] = {"P": "probability", "O": "odds"}
_BOOLEANS = {"yes": "true", "no": "false"}


def as_list(entry: str | list[str]) -> list[str]:
    return [entry] if isinstance(entry, str) else entry


def checked_points(points: Fraction) -> Fraction:
    if not 0 <= points <= MAX_POINTS:
        raise TutorError(f"points go from 0 to {MAX_POINTS}; change them")
    return points


def _is_on(key: str, text: str) -> bool:
    if (wanted := _BOOLEANS.get(text.lower(), text.lower())) not in ("true", "false"):
        raise TutorError(f"`{key}` is true or false; write one of those")
    return wanted == "true"


def _with_guess(part: Part, text: str) -> Part:
    if not _is_on("guess", text):
        return part
    if not isinstance(part, NumberPart):
        raise TutorError("`guess` goes with one number; remove it from this part")
    return replace(part, guess=True)


def _with_shuffle(part: Part, text: str) -> Part:
    if not _is_on("shuffle", text):
        return part
    if not isinstance(part, ChoicePart):
        raise TutorError("`shuffle` goes with choices; remove it from this part")
    return replace(part, shuffles=True)


class PartBuilder:
    def __init__(
        self,
        values: Values,
        scope: Scope,
        names: Names,
        problems: Collector,
        sound: bool,
        reader: TextReader,
    ) -> None:
        self.reader = reader
        self.values, self.scope, self.names, self.problems = values, scope, names, problems
        self.sound = sound  # if not, the numbers are stand-ins and only names can be judged
        self._asked: list[Quantity] = []  # by the parts so far
        self._tables: tuple[Cases, ...] = ()

    def attempt(self, place: Place, function: Callable[..., T], *arguments: object) -> T | None:
        def judged() -> T:
            try:
                return function(*arguments)
            except TutorError as error:
                if self.sound or (self.scope.has_model and not isinstance(error, Unanswerable)):
                    raise
                raise Consequence from None

        return self.problems.attempt(place, judged)

    def text(self, place: Place, text: str, may_round: bool = True) -> str:
        if not text:
            return text
        filled = self.attempt(place, self.reader.filled, text, self.values, self.scope, may_round)
        return text if filled is None else filled

    def part(self, spec: PartSpec, place: Place) -> Part | None:
        self.problems.attempt(place, spend, _PART_COST if self.scope.has_model else _SUM_COST)
        before = self.problems.failures
        ask = self.text((*place, "ask"), spec["ask"], may_round=False)
        part = self._keyed(spec, place, Prompt(ask))
        if part and "tolerance" in spec:
            part = self.attempt((*place, "tolerance"), self._with_tolerance, part, spec)
        points = self.attempt((*place, "points"), self._points, spec.get("points", "1"))
        hints = enumerate(as_list(spec.get("hints", [])))
        nudges = tuple(self.text((*place, "hints", i), hint) for i, hint in hints)
        explanation = self.text((*place, "explanation"), spec.get("explanation", ""))
        steps, mistakes = self._steps(spec, place), self._mistakes(spec, place)
        if isinstance(part, NumberPart) and mistakes:
            part = replace(part, mistakes=mistakes)
        elif part and "mistakes" in spec and not isinstance(part, NumberPart):
            message = "`mistakes` go with one number; for a choice, use `feedback`"
            self.problems.flag((*place, "mistakes"), message)
        if part and "guess" in spec:
            part = self.attempt((*place, "guess"), _with_guess, part, spec["guess"])
        if part and "shuffle" in spec:
            part = self.attempt((*place, "shuffle"), _with_shuffle, part, spec["shuffle"])
        if part is None or self.problems.failures > before:
            return None
        self._asked += (key.quantity for key in part.keys if key.quantity)
        return replace(
            part,
            hints=nudges,
            steps=steps,
            explanation=explanation,
            has_own_method=spec.get("method") == "own",
            points=points or Fraction(0),
            allowed=tuple(as_list(spec.get("allow", []))),
            expected=", ".join(as_list(spec.get("expect", []))),
        )

    def _keyed(self, spec: PartSpec, place: Place, prompt: Prompt) -> Part | None:
        if spec.get("select") == "all" and ("answer" in spec or "choices" not in spec):
            mend = "give each right one `correct: true` or a comparison, and remove any `answer`"
            self.problems.flag((*place, "select"), f"`select: all` needs `choices`; {mend}")
        elif "table" in spec and ("answer" in spec or "choices" in spec):
            self.problems.flag(place, "a part is a `table` or has an `answer`; keep one")
        elif "table" in spec:
            return self.attempt((*place, "table"), self._table, spec["table"], prompt)
        elif "choices" in spec or spec.get("answer", "").startswith("best("):
            return self._choices(spec, place, prompt)
        elif "answer" in spec:
            return self.attempt((*place, "answer"), self._numbers, spec, prompt)
        else:
            self.problems.flag(place, "this part has no key; add `answer`, `choices` or `table`")
        return None

    def _numbers(self, spec: PartSpec, prompt: Prompt) -> Part:
        scope, answer = self.scope, unbracketed(self.values.node(spec["answer"]))
        if isinstance(answer, str) and answer.lower() in _BOOLEANS and answer not in scope.values:
            raise NotationError("an answer in words needs its options; add `choices: [Yes, No]`")
        if whole := distribution_part(scope, answer, prompt):
            return whole
        function = answer.function if isinstance(answer, Query) else ""
        if isinstance(answer, Query) and function in ("interval", "hpd"):
            ends = Blanks("end", ("lower", "upper"))
            return self._list(
                prompt._replace(kind="interval", sheet=(ends,)), scope.interval(answer)
            )
        if isinstance(answer, Query) and function == "distribution":
            chances = scope.distribution(answer)
            blanks = Blanks("probability", tuple(self._event_name(p.of) for p in chances))
            prompt = prompt._replace(kind="distribution", form="probability", sheet=(blanks,))
            return self._list(prompt, chances)
        counted = isinstance(answer, Search) and answer.smallest
        form: Form = "count" if counted else "odds" if operator(answer) == ":" else "number"
        form = spec.get("as", FORMS.get(function, form))
        if isinstance(answer, Query):
            key = self._quantity_key(scope.quantity(answer), form)
        else:
            key = Key(scope.number(answer), form)
        x = key.value
        fits = {"probability": 0 <= x <= 1, "odds": x >= 0, "count": x.denominator == 1}
        if self.sound and not fits.get(form, True):
            raise NotationError(
                f"the answer is {decimal(x)}, which `as: {form}` rules out; mend one"
            )
        if {function, form} in ({"P", "odds"}, {"O", "probability"}):
            raise NotationError("`as` does not convert; write P(...) or O(...) for what you ask")
        return NumberPart(
            prompt._replace(form=form), self._working([answer]), (key,), answer=answer
        )

    def _event_name(self, event: Event | Conditions) -> str:
        if isinstance(event, Event):
            return self.names.name(event)
        return ConditionNames(self.names).name(event)

    def _list(self, prompt: Prompt, cells: Sequence[Quantity]) -> ListPart:
        keys = tuple(self._quantity_key(cell, prompt.form) for cell in cells)
        return ListPart(prompt, self._towards(cells), keys)

    def _working(self, nodes: Sequence[Node | None]) -> Working:
        """Towards whatever these ask of the model."""
        scope, goals = self.scope, list[Quantity]()
        for node in (node for node in nodes if node is not None and not isinstance(node, Search)):
            for query in (leaf for leaf in walk(node) if isinstance(leaf, Query)):
                with suppress(TutorError):  # a branch that the answer never takes
                    if query.function == "best":
                        goals += scope.actions(query)
                    else:
                        scope.model.value(quantity := scope.quantity(query))
                        goals.append(quantity)
        return self._towards(list(dict.fromkeys(goals)))

    def _towards(self, goals: Sequence[Quantity]) -> Working:
        model = self.scope.model
        route = model.route_after(self._asked) if isinstance(model, EventModel) else None
        return Working(model, goals, route, tables=self._tables)

    def _quantity_key(self, quantity: Quantity, form: Form) -> Key:
        model = self.scope.model
        x = model.value(quantity)
        if form == "count" or not (neighbours := _neighbours(model, quantity, x)):
            return Key(x, form, quantity, limit=limit_for(model, quantity))
        gap = min(abs(other - x) for other in neighbours)
        margin = min(gap * Fraction(49, 100), abs(x) * Fraction(3, 100))
        return Key(x, form, quantity, margin, is_on_grid=True)

    def _table(self, text: str, prompt: Prompt) -> TablePart:
        part = table_part(text, prompt, self.scope, self.names)
        self._tables += part.working.tables
        return part

    def _choices(self, spec: PartSpec, place: Place, prompt: Prompt) -> ChoicePart:
        here, before = (*place, "choices"), self.problems.failures
        written = spec.get("choices") or [self.names.action(a) for a in self.scope.model.actions]
        entries: list[ChoiceSpec] = [{"text": c} if isinstance(c, str) else c for c in written]
        choices = [self._choice(entry, (*here, i)) for i, entry in enumerate(entries)]
        texts, answer = [choice.text for choice in choices], None
        if "answer" in spec and any("correct" in entry for entry in entries):
            self.problems.flag(here, "both `answer` and `correct` say which is right; keep one")
        elif "answer" in spec:
            found = self.attempt((*place, "answer"), self._answered, spec["answer"], texts)
            right, answer = found or (None, None)
            choices = [c._replace(correct=i == right) for i, c in enumerate(choices)]
        if self.problems.failures == before:
            self.attempt(here, check_choices, choices)
        working = self._working([answer, *(choice.condition for choice in choices)])
        kind: Kind = "selection" if spec.get("select") == "all" else "choice"
        placed = tuple(choice._replace(place=i) for i, choice in enumerate(choices))
        prompt = prompt._replace(kind=kind, choices=tuple(texts))
        return ChoicePart(prompt, working, (), choices=placed, answer=answer)

    def _choice(self, entry: ChoiceSpec, place: Place) -> Choice:
        def condition() -> tuple[Node, bool]:
            text = entry["correct"]
            node = self.values.node(_BOOLEANS.get(text.lower(), text))
            return node, self.scope.truth(node)

        found = self.attempt((*place, "correct"), condition) if "correct" in entry else None
        node, correct = found or (None, False)
        feedback = self.text((*place, "feedback"), entry["feedback"]) if "feedback" in entry else ""
        return Choice(self.text((*place, "text"), entry["text"]), correct, feedback, node)

    def _answered(self, text: str, texts: Sequence[str]) -> tuple[int, Node | None]:
        word = self.values.by_name.get(text)
        for said in (
            (text, word)
            if isinstance(word, str)
            else (self.reader.filled(text, self.values, self.scope),)
        ):
            if (named := choice_named(said, texts)) is not None:
                return named, None
        return choice_by_query(text, texts, self.values, self.scope, self.names)

    def _with_tolerance(self, part: Part, spec: PartSpec) -> Part:
        given, prompt = spec["tolerance"], part.prompt
        if len(given) != 1 or not part.keys:
            raise TutorError("give a number one tolerance: {relative: 1%} or {absolute: 0.005}")
        size = self.values.number(given.get("relative") or given["absolute"])
        if size < 0 or (size >= 1 and ("relative" in given or prompt.form == "probability")):
            in_percent = "%" in "".join(map(str, given.values())) or size < 0
            mend = (
                "keep it from 0 to under 100%" if in_percent else f"did you mean {decimal(size)}%?"
            )
            raise TutorError(f"a tolerance of {decimal(size)} makes no sense here; {mend}")
        relative = "relative" in given
        keys = (
            k._replace(tolerance=size * abs(k.value) if relative else size, is_on_grid=False)
            for k in part.keys
        )
        prompt = prompt._replace(precision=stated_tolerance(given))
        return replace(part, prompt=prompt, keys=tuple(keys))

    def _points(self, text: str) -> Fraction:
        return checked_points(self.values.number(text))

    def _steps(self, spec: PartSpec, place: Place) -> tuple[AuthorsStep, ...]:
        found = []
        for i, step in enumerate(spec.get("steps", [])):
            here = (*place, "steps", i)
            ask = self.text((*here, "ask"), step["ask"])
            if self.attempt((*here, "answer"), self._number, step["answer"]) is not None:
                found.append(AuthorsStep(ask, self.values.node(step["answer"])))
        return tuple(found)

    def _mistakes(self, spec: PartSpec, place: Place) -> tuple[AuthorsMistake, ...]:
        found = []
        for i, mistake in enumerate(spec.get("mistakes", [])):
            here = (*place, "mistakes", i)
            x = self.attempt((*here, "answer"), self._number, mistake["answer"])
            feedback = self.text((*here, "feedback"), mistake["feedback"])
            found += [] if x is None else [AuthorsMistake(mistake["id"], x, feedback)]
        return tuple(found)

    def _number(self, text: str) -> Fraction:
        return self.scope.number(self.values.node(text))


def _neighbours(model: Model, quantity: Quantity, x: Fraction) -> list[Fraction]:
    """Where the answer is one of a list of values, the others, which must not pass."""
    values: Sequence[object] = ()
    if isinstance(quantity, Quantile | Mode):
        at = model.values.index(x)
        values = model.values[max(at - 1, 0) : at + 2]
    elif isinstance(quantity, Feature) and quantity.kind in ("quantile", "mode"):
        assert isinstance(model, EventModel)
        if (support := model.support(quantity.of, quantity.given)).nature == "discrete":
            values = support.listed() or [x + 1]
    return [other for other in values if isinstance(other, Fraction) and other != x]
