"""A model's hypotheses and their priors, from what the author wrote."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from tutor.bank.building.cells import CellReader, amount_cell, beside_one, fix_total, prior_cell
from tutor.bank.problems import Place
from tutor.bank.values import NAME_RULE, is_name, span
from tutor.effort import length_of, reducing, spend
from tutor.engine.distribution import exact_sum
from tutor.engine.events import Hypotheses
from tutor.engine.models.table.model import TableModel
from tutor.errors import TutorError, suggestion
from tutor.notation.display import exact

if TYPE_CHECKING:
    from tutor.bank.reading.schema import ModelSpec, RangeSpec

MAX_HYPOTHESES = 10_001
UNIFORM = ("uniform", "equal")
Prior = list[Fraction] | None


def hypotheses(spec: ModelSpec, cells: CellReader) -> TableModel:
    """The model with no tests yet."""
    key = "weights" if "weights" in spec else "prior"
    written = spec.get("weights") or spec.get("prior")
    if "hypotheses" in spec:
        variable, values = numbers(spec["hypotheses"], cells)
        names = tuple(f"{variable} = {exact(x)}" for x in values)
        model = TableModel(names, variable=variable, values=values)
    else:
        model = TableModel(_names(spec, written))
    if cells.values.insists_on_exact:
        model = replace(model, insists_on_exact=True)
    if not 2 <= len(model.hypotheses) <= MAX_HYPOTHESES:
        raise TutorError(
            f"a model needs 2 to {MAX_HYPOTHESES:,} hypotheses; list every possibility"
        )
    if written is None:
        return model
    prior = _prior(model, written, (key,), cells, scaled=key == "weights")
    as_odds = isinstance(written, dict) and cells.any_odds(written.values())
    model = replace(model, prior=prior or _uniform(len(model.hypotheses)))
    if "then" in spec:
        return _second_stage(model, spec["then"], cells)
    uniform = isinstance(written, list) or written in UNIFORM
    return replace(model, prior_as_odds=as_odds, uniform=uniform)


def numbers(
    spec: Mapping[str, list[str] | RangeSpec], cells: CellReader
) -> tuple[str, tuple[Fraction, ...]]:
    """A variable and its values, in increasing order."""
    ((variable, written),) = spec.items()
    if not is_name(variable) or variable in cells.values.by_name:
        raise TutorError(f"'{variable}' cannot name this; take an unused name ({NAME_RULE})")
    if isinstance(written, list):
        values = sorted(map(cells.values.number, written))
        if len(set(values)) < len(values):
            raise TutorError(f"a value of '{variable}' is listed twice; remove one")
        return variable, tuple(values)
    start, step, size = span(written, cells.values.number)
    if size > MAX_HYPOTHESES:
        raise TutorError(f"'{variable}' has over {MAX_HYPOTHESES:,} values; use a larger step")
    length = length_of(start) + length_of(step)
    spend(size * (8 + 2 * reducing(length, length)))  # with the writing of their names
    return variable, tuple(start + step * i for i in range(size))


def _names(spec: ModelSpec, prior: str | list[str] | dict[str, str] | None) -> tuple[str, ...]:
    if isinstance(prior, list | dict):
        if len(set(prior)) < len(prior):
            raise TutorError("a hypothesis is listed twice in `prior`; remove or rename one")
        return tuple(prior)
    tables = [spec.get(key, {}) for key in ("likelihood", "without_replacement", "joint", "counts")]
    for table in (*tables, *spec.get("tests", {}).values()):
        if isinstance(table, dict) and (rows := [r for r in table.values() if isinstance(r, dict)]):
            fullest: dict[str, str] = max(rows, key=len)
            return tuple(fullest)
    raise TutorError("the model names no hypotheses; add `prior: {first: 0.3, second: rest}`")


def _uniform(size: int) -> list[Fraction]:
    return [Fraction(1, size)] * size


def _prior(
    model: TableModel,
    written: str | list[str] | dict[str, str],
    place: Place,
    cells: CellReader,
    scaled: bool = False,
) -> Prior:
    if isinstance(written, list) and model.variable:
        cells.flag(place, "a list here would name hypotheses; write `uniform`, or {value: prior}")
        return None
    if isinstance(written, list) or written in UNIFORM:
        return _uniform(len(model.hypotheses))
    rest = [k for k, text in written.items() if text == "rest"] if isinstance(written, dict) else []
    if rest and (scaled or len(rest) > 1):
        mend = "use `prior`, or give a number" if scaled else "give the others a number"
        cells.flag((*place, rest[-1]), f"`rest` works for one entry of `prior` alone; {mend}")
        return None
    if isinstance(written, dict):
        written = written | dict.fromkeys(rest, "0")
    found = cells.row(model, written, place, amount_cell if scaled else prior_cell)
    if found is None:
        return None
    if scaled and (shares := cells.shares(found)):
        return shares
    total = exact_sum(found)
    if rest and total <= 1:
        found[min(cells.rows_named(model, rest[0]))] = 1 - total
    elif total != 1:
        scaling = "use `weights`" if place == ("prior",) else ""
        mend = "make one of them positive" if scaled else fix_total(found, bool(rest), scaling)
        what = place[0] if scaled else "priors"
        cells.flag(place, f"the {what} add up to {beside_one(total)}, not 1; {mend}")
        return None
    return found


def _second_stage(
    first: TableModel, then: Mapping[str, list[str] | dict[str, str]], cells: CellReader
) -> TableModel:
    """One hypothesis for each path through the two stages."""
    assert first.prior is not None
    known = set(first.hypotheses)
    for name in then:
        if name not in known:
            raise TutorError(f"`then` names '{name}'; {suggestion(name, first.hypotheses)}")
    paths: list[tuple[str, str]] = []
    prior: list[Fraction] = []
    for name, chance in zip(first.hypotheses, first.prior, strict=True):
        if name not in then:
            raise TutorError(f"`then` does not say what follows '{name}'; add it")
        # A list may repeat a name, as a box may hold two coins of a kind.
        written = then[name]
        spend(100 + 10 * len(written))
        stage = TableModel(tuple(dict.fromkeys(written)))
        if isinstance(written, list):
            written = {h: f"{n}/{len(written)}" for h, n in Counter(written).items()}
        shares = _prior(stage, written, ("then", name), cells) or _uniform(len(written))
        paths += [(name, second) for second in stage.hypotheses]
        prior += [chance * share for share in shares]
    if both := known & {second for _, second in paths}:
        raise TutorError(f"'{min(both)}' is a name in both stages; rename one")
    names = tuple(f"{a} and {b}" for a, b in paths)
    groups = _groups(paths)
    return replace(
        first, hypotheses=names, prior=prior, groups=groups, first_stage=first.hypotheses
    )


def _groups(paths: Sequence[tuple[str, str]]) -> dict[str, Hypotheses]:
    groups: dict[str, list[int]] = {}
    for stage in zip(*paths, strict=True):
        for row, name in enumerate(stage):
            groups.setdefault(name, []).append(row)
    return {name: frozenset(rows) for name, rows in groups.items()}
