"""The engine's model and data, from what the author wrote."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.bank.building.cells import (
    CellKind,
    CellReader,
    amount_cell,
    beside_one,
    chance_cell,
    count_cell,
    fix_total,
    likelihood_cell,
    loss_cell,
)
from tutor.bank.building.priors import hypotheses, numbers
from tutor.bank.problems import Collector, Place
from tutor.bank.values import Values
from tutor.effort import length_of, reducing, spend
from tutor.engine.approximate import without_noise
from tutor.engine.distribution import exact_sum
from tutor.engine.events import UNNAMED, Data
from tutor.engine.model import Model, Test, TestKind
from tutor.engine.models.table.model import TableModel
from tutor.errors import TutorError, suggestion
from tutor.notation.display import as_float, exact, last_place
from tutor.notation.vocabulary import Vocabulary

if TYPE_CHECKING:
    from tutor.bank.reading.schema import ModelSpec

MAX_CELLS = 100_000
Written = Mapping[str, str | dict[str, str]]
_EXCLUSIVE = [("prior", "weights"), ("likelihood", "tests"), ("joint", "counts")]
_EXCLUSIVE += [("hypotheses", "then")]
_NOT_WITH_JOINT = ["prior", "weights", "then", "outcomes", "likelihood", "tests", "total"]
_NOT_WITH_JOINT += ["without_replacement", "factors"]
_EXCLUSIVE += [(table, key) for table in ("joint", "counts") for key in _NOT_WITH_JOINT]


class _Source(NamedTuple):
    """One test as it is read, before the outcomes of all the tests are told apart."""

    cells: dict[str, list[Fraction]]
    kind: TestKind = "repeatable"
    variable: str = ""
    values: Mapping[str, Fraction] = {}
    inferred: Mapping[str, int] = {}


def build_model(spec: ModelSpec, values: Values, problems: Collector) -> TableModel | None:
    """With bad cells the model still has its names, so that the parts can be checked too."""
    cells = CellReader(values, problems)
    for first, second in _EXCLUSIVE:
        if first in spec and second in spec:
            cells.flag((second,), f"`{first}` and `{second}` cannot go together; keep one")
            return None
    if "then" in spec and "prior" not in spec and "weights" not in spec:
        cells.flag(("then",), "`then` follows a first stage; add its `prior`")
        return None
    start = next((key for key in ("hypotheses", "then", "prior", "weights") if key in spec), "")
    if (model := cells.attempt((start,), hypotheses, spec, cells)) is None:
        return None
    if "joint" in spec or "counts" in spec:
        model = _joint(model, spec, cells)
    else:
        start = next((key for key in ("outcomes", "likelihood", "tests") if key in spec), "")
        if (tests := cells.attempt((start,), _tests, model, spec, cells)) is None:
            return None
        model = _with_tests(model, tests)
    if "losses" in spec:
        before = problems.failures
        cells.attempt(("losses",), _check_orientation, model, spec["losses"], ("losses",), "action")
        if problems.failures > before:
            return None
        model = replace(
            model, losses=_columns(model, spec["losses"], ("losses",), cells, loss_cell)
        )
    _check_names(model, cells)
    return model


def build_data(
    written: Mapping[str, Any],
    model: Model,
    values: Values,
    problems: Collector,
) -> dict[str, Data]:
    data: dict[str, Data] = {}
    words = Vocabulary(model, data, values.by_name)

    def read(name: str) -> Data:
        entry = written[name]
        if name in words.names:
            raise TutorError(f"'{name}' is already a name in the model; rename this data")
        if isinstance(entry, dict):
            if not all(isinstance(count, str) for count in entry.values()):
                raise TutorError("each outcome has one count; write {heads: 3, tails: 2}")
            return words.counts(entry)
        return words.observations(entry if isinstance(entry, list) else [entry])

    for name in written:
        data[name] = problems.attempt(("data", name), read, name) or ()
    return data


def _tests(model: TableModel, spec: ModelSpec, cells: CellReader) -> dict[str, _Source]:
    tables: dict[str, tuple[Place, Written]] = {
        name: (("tests", name), table) for name, table in spec.get("tests", {}).items()
    }
    if "likelihood" in spec:
        tables["likelihood"] = ("likelihood",), spec["likelihood"]
    variable, values = numbers(spec["outcomes"], cells) if "outcomes" in spec else ("", ())
    if len(values) * len(model.hypotheses) > MAX_CELLS:
        raise TutorError(
            f"the table would have over {MAX_CELLS:,} cells; list only the outcomes that are seen"
        )
    outcomes = [outcome for _, table in tables.values() for outcome in table]
    if variable and (variable not in outcomes or variable == model.variable):
        raise TutorError(f"'{variable}' has no likelihood of its own; add `{variable}: formula`")
    totals = spec.get("total", {})
    for name in totals:
        if name not in outcomes:
            cells.flag(
                ("total", name), f"there is no outcome '{name}'; {suggestion(name, outcomes)}"
            )
    tests = {
        name: _likelihoods(model, table, place, cells, variable, values, totals)
        for name, (place, table) in tables.items()
    }
    if "without_replacement" in spec:
        urn = _columns(
            model, spec["without_replacement"], ("without_replacement",), cells, count_cell
        )
        tests["without_replacement"] = _Source(urn, "urn")
    if "factors" in spec and len(model.hypotheses) != 2:
        cells.flag(("factors",), "`factors` compare two hypotheses; use `likelihood` for more")
    for name, text in spec.get("factors", {}).items():
        strength = cells.attempt(("factors", name), cells.cell, text, amount_cell)
        ratio = [Fraction(1) if strength is None else strength]
        ratio += [Fraction(1)] * (len(model.hypotheses) - 1)
        tests[f"factor {name}"] = _Source({name: ratio}, "factor")
    return tests


def _check_orientation(model: TableModel, table: Written, place: Place, rows: str) -> None:
    if model.prior is not None and set(table) == set(model.hypotheses):
        raise TutorError(
            f"`{place[0]}` is written by hypothesis; write it by {rows}, "
            f"as in `name: {{{model.hypotheses[0]}: 0.9, ...}}`"
        )


def _stand_in(model: TableModel, outcomes: int) -> list[Fraction]:
    return [Fraction(1, outcomes + 1)] * len(model.hypotheses)


def _columns(
    model: TableModel, table: Written, place: Place, cells: CellReader, kind: CellKind
) -> dict[str, list[Fraction]]:
    ones = [Fraction(1)] * len(model.hypotheses)
    return {
        name: cells.row(model, row, (*place, name), kind) or ones for name, row in table.items()
    }


def _likelihoods(
    model: TableModel,
    table: Written,
    place: Place,
    cells: CellReader,
    variable: str,
    values: tuple[Fraction, ...],
    totals: Mapping[str, str],
) -> _Source:
    _check_orientation(model, table, place, "outcome")
    before = cells.problems.failures
    rest = [name for name, row in table.items() if row == "rest"]
    if len(rest) > 1:
        cells.flag((*place, rest[1]), "only one outcome can be `rest`; give this one numbers")
    valued = {f"{variable} = {exact(x)}": x for x in values} if variable in table else {}
    inferred: dict[str, int] = {}
    rows: dict[str, list[Fraction] | None] = {}
    for name, row in table.items():
        here = (*place, name)
        if name == variable:
            for outcome, x in valued.items():
                sound = cells.problems.failures == before
                at = {variable: x}
                rows[outcome] = cells.row(model, row, here, likelihood_cell, at) if sound else None
        elif name in totals:
            found = cells.attempt(
                ("total", name), _from_total, model, row, here, totals[name], cells
            )
            rows[name], inferred[name] = found or (None, 0)
        elif row != "rest":
            rows[name] = cells.row(model, row, here, likelihood_cell)
    columns = {name: row or _stand_in(model, len(rows)) for name, row in rows.items()}
    named = [*columns.values()] or [_stand_in(model, 0)]
    sums = [exact_sum(row) for row in zip(*named, strict=True)]
    spend(sum(1 + reducing(length_of(x), 1) for x in sums))
    left = [1 - x if x.numerator <= x.denominator else without_noise(1 - x) for x in sums]
    if over := [x for x in left if x.numerator < 0]:
        least = min(over, key=as_float)
        if cells.problems.failures == before:
            mend = "lower them, make one `rest`, or put signs that can come together under `tests`"
            if least > -Fraction(1, 100):
                mend = "if that is from rounding, lower one, make one `rest`, or leave one out"
            cells.flag(
                place,
                f"the outcomes add up to {beside_one(1 - least)} for "
                f"'{model.hypotheses[left.index(least)]}', but they exclude each other; {mend}",
            )
        left = [x if x.numerator > 0 else Fraction(0) for x in left]
    if rest or any(left):
        columns |= dict.fromkeys(rest or [UNNAMED], left)
    columns = {name: columns[name] for name in table if name in columns} | columns
    return _Source(columns, "repeatable", variable if valued else "", valued, inferred)


def _from_total(
    model: TableModel, row: str | dict[str, str], place: Place, written: str, cells: CellReader
) -> tuple[list[Fraction], int] | None:
    """The law of total probability, solved for the one likelihood that was left out."""
    placed = cells.placed(model, row, place)
    if model.prior is None or isinstance(row, str) or placed.count(None) != 1:
        raise TutorError(
            "a total stands in for one likelihood; give a prior and leave one cell out"
        )
    i, prior = placed.index(None), model.prior
    chances = cells.row(model, row | {model.hypotheses[i]: "0"}, place, chance_cell)
    total = cells.cell(written, chance_cell)
    if chances is None:
        return None
    known = exact_sum([p * x for p, x in zip(prior, chances, strict=True)])
    if not prior[i] or not known <= total <= known + prior[i]:
        raise TutorError(
            f"this total contradicts the prior and likelihoods; make it between {exact(known)} "
            f"and {exact(known + prior[i])}"
        )
    chances[i] = (total - known) / prior[i]
    return chances, i


def _joint(model: TableModel, spec: ModelSpec, cells: CellReader) -> TableModel:
    key = "joint" if "joint" in spec else "counts"
    table = spec.get("joint") or spec["counts"]
    rest = [
        (outcome, name)
        for outcome, row in table.items()
        for name, text in (row.items() if isinstance(row, dict) else ())
        if text == "rest" and key == "joint"
    ][:1]
    before = cells.problems.failures
    for name in (*table, *model.hypotheses):
        if re.fullmatch(r"(?i)(?:row |column |grand )?(?:totals?|sum|overall)|all", name):
            cells.flag(
                (key, name), f"'{name}' would be counted as more cases; leave the totals out"
            )
    rows: dict[str, list[Fraction]] = {}
    for outcome, row in table.items():
        if rest and rest[0][0] == outcome and isinstance(row, dict):
            row = row | {rest[0][1]: "0"}
        kind = chance_cell if key == "joint" else count_cell
        rows[outcome] = cells.row(model, row, (key, outcome), kind) or _stand_in(model, 0)
    every = [x for row in rows.values() for x in row]
    size = exact_sum(every)
    if cells.problems.failures == before and key == "joint":
        if rest and size <= 1:
            rows[rest[0][0]][min(cells.rows_named(model, rest[0][1]))], size = 1 - size, Fraction(1)
        elif size != 1:
            scale = exact(Fraction(10) ** -min(last_place(x) or 0 for x in every))
            ends = all(last_place(x) is not None for x in every)
            scaling = f"multiply each by {scale} and call them `counts`" if ends else ""
            mend = fix_total(every, bool(rest), scaling)
            cells.flag(
                (key,), f"the joint probabilities add up to {beside_one(size)}, not 1; {mend}"
            )
    margins = [exact_sum(row) for row in zip(*rows.values(), strict=True)]
    if not all(margins):
        name = model.hypotheses[margins.index(Fraction(0))]
        cells.flag((key,), f"every cell for '{name}' is 0; remove that hypothesis")
        margins, size = [Fraction(1)] * len(margins), Fraction(len(margins))
    chances = {
        outcome: [x / margin for x, margin in zip(row, margins, strict=True)]
        for outcome, row in rows.items()
    }
    prior = [margin / size for margin in margins]
    model = replace(model, prior=prior, population=int(size) if key == "counts" else None)
    return _with_tests(model, {key: _Source(chances, "joint")})


def _with_tests(model: TableModel, sources: Mapping[str, _Source]) -> TableModel:
    """An outcome that two tests share goes by `test.outcome`."""
    uses = Counter(outcome for source in sources.values() for outcome in source.cells if outcome)
    tests, cells, inferred = {}, {}, dict[str, int]()
    for name, source in sources.items():
        full = {o: f"{name}.{o}" if uses[o] > 1 else o for o in source.cells}
        tests[name] = Test(tuple(full.values()), source.kind, source.variable, source.values)
        cells[name] = {full[outcome]: row for outcome, row in source.cells.items()}
        inferred |= {full[outcome]: row for outcome, row in source.inferred.items()}
    return replace(model, tests=tests, cells=cells, inferred=inferred)


def _check_names(model: TableModel, cells: CellReader) -> None:
    outcomes = [o for test in model.tests.values() for o in test.outcomes if o != UNNAMED]
    names = {*model.hypotheses, *model.groups}
    for name in names.intersection(outcomes):
        cells.flag((), f"'{name}' names both a hypothesis and an outcome; rename one")
    for name in (*sorted(names), *outcomes, *model.losses):
        if "|" in name or "," in name or not name.strip():
            cells.flag((), f"'{name}' cannot be used in a query; name it with no comma or bar")
