"""The update table that a `table` part asks for."""

from dataclasses import replace

from tutor.bank.condition_phrases import ConditionNames
from tutor.bank.phrases import Names
from tutor.bank.prompt import Blanks, Prompt
from tutor.bank.question import TablePart, key_for
from tutor.engine.layouts import Cases
from tutor.engine.measures import NOTHING
from tutor.engine.steps import Filling, Route
from tutor.engine.update import MOST_ROWS, Update
from tutor.engine.working import Working
from tutor.english import listed
from tutor.notation.event_scope import EventScope
from tutor.notation.queries import Scope
from tutor.notation.syntax import NotationError

_TOO_LONG = (
    f"a table to fill in needs data and at most {MOST_ROWS} hypotheses; "
    "ask for single values instead"
)


def table_part(text: str, prompt: Prompt, scope: Scope, names: Names) -> TablePart:
    if not scope.has_model:
        raise NotationError("a table needs a model; add `model` to the question")
    model = scope.model
    update = _cases(text, scope) if isinstance(scope, EventScope) else _update(text, scope)
    cells = [quantity for _, quantity in update.cells()]
    if isinstance(update, Cases):
        working = Working(model, cells, Filling(update), tables=(update,))
        rows = tuple(ConditionNames(names).row(update.over, values) for values in update.values)
    else:
        working = Working(model, cells, Route.ONE_TABLE)
        rows = tuple(map(names.row, range(len(model.hypotheses))))
    keys = tuple(key_for(working, cell)._replace(value=model.value(cell)) for cell in cells)
    sheet = tuple(Blanks(t, ("total",) if t == "total" else rows) for t in update.titles)
    has_densities = any(key.form == "number" for key in keys)  # which may pass 1
    prompt = prompt._replace(form="number" if has_densities else "probability")
    return TablePart(prompt._replace(kind="table", sheet=sheet), working, keys, update=update)


def _update(text: str, scope: Scope) -> Update:
    data = scope.vocabulary.observations([text])
    if len(scope.model.hypotheses) > MOST_ROWS or not data:
        raise NotationError(_TOO_LONG)
    return Update(scope.model, data)


def _cases(text: str, scope: EventScope) -> Cases:
    """From `D`, or `unknown | D`. A value that cannot happen gets no row."""
    model, (named, _, given) = scope.model, text.rpartition("|")
    data, named = scope.conditions(given), named.strip()
    tables = {table.over[0]: table for table in model.updates_on(data)}
    if not tables:
        raise NotationError(
            "a table needs an unknown with a list of values, on which the data depends; "
            "ask for single values instead"
        )
    if (named or len(tables) > 1) and named not in tables:
        ways = listed([f"`table: {name} | {given.strip()}`" for name in tables], "or")
        raise NotationError(f"say which unknown the rows are for; write {ways}")
    table = tables[named or min(tables)]
    if len(table.values) > MOST_ROWS:
        raise NotationError(_TOO_LONG)
    chances = (model.chance(table.row(row), NOTHING) for row in range(len(table.values)))
    possible = [x for x, prior in zip(table.values, chances, strict=True) if model.value(prior)]
    return replace(table, values=possible)
