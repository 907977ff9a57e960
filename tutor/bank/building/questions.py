"""A whole question, from its spec and a choice of values."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING

from tutor.bank.building.models import build_data, build_model
from tutor.bank.building.parts import PartBuilder, as_list
from tutor.bank.phrases import Label, Labelled, Names
from tutor.bank.problems import Collector, Place, Problem, Unsound
from tutor.bank.question import Question
from tutor.bank.texts.reader import TextReader, may_be_markup
from tutor.bank.values import Values, resolve
from tutor.caching import start_afresh
from tutor.effort import OVER_THE_LIMIT, TooMuchWork, limited_to, spend, spent_so_far
from tutor.engine.event_model import EventModel
from tutor.engine.model import Model
from tutor.errors import TutorError
from tutor.notation.event_scope import EventScope
from tutor.notation.queries import Scope
from tutor.notation.syntax import QUERIES

if TYPE_CHECKING:
    from tutor.bank.reading.schema import QuestionSpec

_LESS_WORK: dict[str | int, str] = {
    "values": "use smaller numbers, or fewer options",
    "model": "use a larger step or a shorter formula, or list only the outcomes that are seen",
    "story": "shorten the story",
    "parts": "use a larger step, less data or smaller numbers, or split it into several questions",
}


class Excluded(TutorError):
    """These values do not meet the question's `require`."""


def build(
    spec: QuestionSpec,
    fixed: Mapping[str, str] = {},
    assumes_next: bool = False,
    reader: TextReader | None = None,
    like: Question | None = None,
    most_effort: float = inf,
) -> Question:
    """Raises `Unsound` with every problem, or `Excluded` for values that `require` bars.

    `like` is another variant, whose model is shared if no value in it differs.
    """
    problems = Collector()
    start_afresh()
    try:
        with limited_to(most_effort):
            return _built(spec, fixed, problems, assumes_next, reader or TextReader(), like)
    except TooMuchWork as error:
        where = error.place[0] if error.place else "parts"
        mend = _LESS_WORK.get(where, _LESS_WORK["parts"])
        if "variables" in spec.get("model", {}) and where in ("model", "data", "parts"):
            mend = "use fewer variables, values or draws, or split it into several questions"
        too_long = Problem(
            error.place, f"by here the question is {OVER_THE_LIMIT}; {mend}", unanswerable=True
        )
        raise Unsound(problems.problems or [too_long]) from None


def _built(
    spec: QuestionSpec,
    fixed: Mapping[str, str],
    problems: Collector,
    assumes_next: bool,
    reader: TextReader,
    like: Question | None,
) -> Question:
    start = spent_so_far()
    values = resolve(spec, None, fixed, problems)
    conditions = list(enumerate(as_list(spec.get("require", []))))
    for i, text in conditions:  # those on values alone come first: they may guard the model
        if not _asks_model(text):
            _require(text, ("require", i), values, Scope(values.by_name), problems, bool(fixed))
    if swallowed := re.search(
        r"^ *(values|model|data|labels|parts):$", spec.get("story", ""), re.M
    ):
        problems.flag(
            ("story",), f"`{swallowed[1]}:` is inside the story; indent it as `story:` is"
        )
        problems.finish()
    scope = _scope(spec, values, problems, assumes_next, like)
    labels: dict[Labelled, Label] = {}
    names = Names(scope.model, labels)
    builder = PartBuilder(values, scope, names, problems, not problems.failures, reader)
    for i, text in conditions:
        if builder.sound and _asks_model(text):
            _require(text, ("require", i), values, scope, problems, bool(fixed))
    labels |= _labels(spec, builder)
    story = builder.text(("story",), spec.get("story", ""), may_round=False)
    # Hints read each of its numbers, to keep keys back.
    problems.attempt(("story",), spend, 40 * len(re.findall(r"\d+", story)))
    parts = [builder.part(part, ("parts", i)) for i, part in enumerate(spec["parts"])]
    problems.finish()
    return Question(
        spec["id"], story, tuple(filter(None, parts)), scope, names, values, spent_so_far() - start
    )


def build_scope(
    spec: QuestionSpec,
    fixed: Mapping[str, str],
    changed: Mapping[str, Fraction] = {},
    assumes_next: bool = False,
    insists_on_exact: bool = False,
) -> Scope:
    problems = Collector()
    values = resolve(spec, None, fixed, problems, changed)
    values = values._replace(insists_on_exact=insists_on_exact)
    scope = _scope(spec, values, problems, assumes_next)
    problems.finish()
    return scope


def _asks_model(text: str) -> bool:
    return re.search(rf"\b(?:{'|'.join(QUERIES)})\s*\(", text) is not None


def _require(
    text: str, place: Place, values: Values, scope: Scope, problems: Collector, drawn: bool
) -> None:
    if problems.attempt(place, lambda: scope.truth(values.node(text))) is False:
        if drawn:
            raise Excluded(text)
        problems.flag(place, "the question as written fails this; put values that meet it first")


def _scope(
    spec: QuestionSpec,
    values: Values,
    problems: Collector,
    assumes_next: bool,
    like: Question | None = None,
) -> Scope:
    def remake(name: str, x: Fraction) -> Scope:
        return build_scope(spec, values.drawn, {name: x}, assumes_next)

    if spec.get("model", {}).keys() & {"variables", "events", "facts"}:
        return _event_scope(spec, values, problems, remake)
    model: Model | None = None
    if like and "model" in spec and _has_same_model(spec, values, like.values):
        model = like.model
    elif "model" in spec:
        model = build_model(spec["model"], values, problems)
    if "data" in spec and "model" not in spec:
        problems.flag(("data",), "data needs a model; add `model`, or remove `data`")
    data = build_data(spec.get("data", {}), model, values, problems) if model else {}
    return Scope(values.by_name, model, data, remake, assumes_next)


def _has_same_model(spec: QuestionSpec, values: Values, other: Values) -> bool:
    """A name that only seems to be in the model merely has it built again."""
    written = repr(spec["model"])
    used = (
        name for name in values.by_name if re.search(re.escape(name) + "(?![A-Za-z_])", written)
    )
    return all(_as_read(values, name) == _as_read(other, name) for name in used)


def _as_read(values: Values, name: str) -> tuple[Fraction | str, bool]:
    return values.by_name[name], name in values.odds


def _event_scope(
    spec: QuestionSpec,
    values: Values,
    problems: Collector,
    remake: Callable[[str, Fraction], Scope],
) -> Scope:
    # Imported here, as inference adds a fifth to the launch of a question that has no need of it.
    from tutor.bank.building.facts import build_facts
    from tutor.bank.building.observations import build_observations
    from tutor.bank.building.variables import build_variables

    read = build_variables if "variables" in spec["model"] else build_facts
    if (model := read(spec["model"], values, problems)) is None:
        return Scope(values.by_name)
    observed = build_observations(spec.get("data", {}), model, values, problems)
    return EventScope(values.by_name, model, observed, remake)


def _labels(spec: QuestionSpec, builder: PartBuilder) -> dict[Labelled, Label]:
    scope = builder.scope
    variables = {scope.model.variable, *(test.variable for test in scope.model.tests.values())}
    variables.update(scope.model.names if isinstance(scope.model, EventModel) else ())
    read: Callable[[str], Labelled] = scope.vocabulary.event
    if isinstance(scope, EventScope):
        read = scope.conditions
    labels: dict[Labelled, Label] = {}
    for key, entry in spec.get("labels", {}).items():
        place = ("labels", key)
        is_action = key in scope.model.actions and key not in scope.vocabulary.names
        plain = (
            key in variables or is_action or (key == "all" and key not in scope.vocabulary.names)
        )
        subject = key if plain else builder.attempt(place, read, key)
        words = entry if isinstance(entry, dict) else {"name": entry}
        # A variable's own placeholder is filled later, with whichever values are meant.
        kept = (f"{{{key}}}", f"{{{{{key}}}}}") if key in variables else ("", "")
        texts = (
            str(words.get(field, "")).replace(*kept) for field in ("name", "is", "who", "does")
        )
        label = Label(
            *(
                str(builder.text(place, t)) if "{" in t or may_be_markup(t) else t.strip()
                for t in texts
            )
        )
        if subject is not None:
            labels[subject] = label
    return labels
