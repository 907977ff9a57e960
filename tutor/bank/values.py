"""A question's `values`: what each can be, and what each is in one variant."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tutor.bank.problems import Collector, Consequence, Place
from tutor.effort import spend
from tutor.errors import TutorError
from tutor.notation.arithmetic import Context, number, numbers_along
from tutor.notation.display import exact
from tutor.notation.grammar import parse
from tutor.notation.syntax import (
    KEYWORDS,
    Node,
    NotationError,
    is_literal,
    names_in,
    operator,
    unbracketed,
)

if TYPE_CHECKING:
    from tutor.bank.reading.schema import QuestionSpec, RangeSpec

MAX_VALUES = 200
# Given the name of something that varies and its number of options, which option to take.
Picker = Callable[[str, int], int]


class Values(NamedTuple):
    by_name: Mapping[str, Fraction | str]
    literals: Mapping[str, str]  # numbers as the author wrote them
    drawn: Mapping[str, str]  # the option taken for each value that varies
    sizes: Mapping[str, int]  # the number of options behind each pick that was made
    odds: frozenset[str] = frozenset()  # the values that are written as ratios
    broken: frozenset[str] = frozenset()
    insists_on_exact: bool = False  # even where that takes seconds, as the Python API does

    def node(self, text: str) -> Node:
        node = parse(text)
        if self.broken and self.broken & names_in(node):
            raise Consequence
        return node

    def number(self, text: str, **more: Fraction) -> Fraction:
        """Only a table's formula has `more`."""
        spend(3 + len(text) / 3)
        return number(self.node(text), self._context(more, bool(more)))

    def column(
        self,
        text: str,
        name: str,
        xs: Sequence[Fraction],
        at: Mapping[str, Fraction],
        kept: dict[Node, Sequence[Fraction]],
    ) -> Sequence[Fraction]:
        """A table's formula, when `name` is each of `xs`. Pieces are `kept` for another `at`."""
        return numbers_along(self.node(text), self._context(at, True), name, xs, kept, set(at))

    def _context(self, more: Mapping[str, Fraction], is_in_table: bool) -> Context:
        named = {**self.by_name, **more} if more else self.by_name
        return Context(named, rounds_powers=is_in_table and not self.insists_on_exact)

    def is_odds(self, text: str) -> bool:
        node = unbracketed(parse(text))
        return node in self.odds if isinstance(node, str) else operator(node) == ":"


class _Options(NamedTuple):
    place: Place
    group: str  # values in one group vary together
    options: Sequence[str] | RangeSpec
    words: bool = False


def span(spec: RangeSpec, value_of: Callable[[str], Fraction]) -> tuple[Fraction, Fraction, int]:
    """A range's start, step and length."""
    if "from" not in spec or "to" not in spec or "words" in spec:
        raise TutorError("a range needs both ends; write {from: 1, to: 9, step: 2}")
    start, end, step = map(value_of, (spec["from"], spec["to"], spec.get("step", "1")))
    if step <= 0 or end < start:
        raise TutorError("this range is empty; make `step` positive and `to` at least `from`")
    if "step" not in spec and (end - start).denominator != 1:
        raise TutorError("this range does not go up in ones; add a `step`")
    if start < end < start + step:
        raise TutorError("this `step` goes past the end at once; use a smaller one, such as 1%")
    return start, step, (end - start) // step + 1


def resolve(
    spec: QuestionSpec,
    pick: Picker | None,
    fixed: Mapping[str, str],
    problems: Collector,
    changed: Mapping[str, Fraction] = {},
) -> Values:
    """Take `changed` numbers and `fixed` options, and pick the rest; with no `pick`, as written."""
    slots = _slots(spec, problems)
    spend(20 * len(slots))
    by_name: dict[str, Fraction | str] = {}
    literals: dict[str, str] = {}
    drawn: dict[str, str] = {}
    sizes: dict[str, int] = {}
    odds: set[str] = set()
    broken: set[str] = set()
    waiting: list[str] = []

    def value_of(text: str) -> Fraction:
        if isinstance(node := parse(text), Fraction):
            return node
        for name in sorted(names_in(node) & slots.keys()):
            settle(name)
            if name in broken:
                raise Consequence
        return number(node, Context(dict.fromkeys(slots, "") | by_name))

    def option(name: str) -> str:
        _, group, options, _ = slots[name]
        if isinstance(options, Sequence):
            sizes[group] = len(options)
            return options[pick(group, len(options)) if pick and len(options) > 1 else 0]
        spend(80)
        start, step, sizes[group] = span(options, value_of)
        if pick is None and "first" in options:
            return exact(value_of(options["first"]))
        return exact(start + step * (pick(group, sizes[group]) if pick else 0))

    def evaluate(name: str) -> Fraction | str:
        if name in changed:
            return changed[name]
        text = fixed[name] if name in fixed else option(name)
        if name in fixed or sizes[slots[name].group] > 1:
            drawn[name] = text
        if slots[name].words:
            return text
        if is_literal(node := _parsed(text)):
            literals[name] = text
        if operator(unbracketed(node)) == ":":
            odds.add(name)
        return value_of(text)

    def settle(name: str) -> None:
        if name in waiting:
            raise TutorError(f"'{name}' depends on itself; give one of these values a number")
        if name not in by_name:
            waiting.append(name)
            found = problems.attempt(slots[name].place, evaluate, name)
            by_name[name] = Fraction(1) if found is None else found
            broken.update([name] if found is None else [])
            waiting.pop()

    for name in slots:
        settle(name)
    varying = {group: size for group, size in sizes.items() if size > 1}
    return Values(by_name, literals, drawn, varying, frozenset(odds), frozenset(broken))


def _slots(spec: QuestionSpec, problems: Collector) -> dict[str, _Options]:
    found: list[tuple[str, _Options]] = []
    for name, entry in spec.get("values", {}).items():
        place = ("values", name)
        if isinstance(entry, dict):
            only_words = entry.keys() == {"words"}
            found.append(
                (name, _Options(place, name, entry["words"] if only_words else entry, only_words))
            )
            continue
        options = entry if isinstance(entry, list) else [entry]
        rows = [option if isinstance(option, dict) else {name: option} for option in options]
        for i, row in enumerate(rows):
            if row.keys() != rows[0].keys():
                names = ", ".join(rows[0])
                problems.flag((*place, i), f"this differs from the first entry; give it {names}")
        for key, first in rows[0].items():
            found.append((key, _Options(place, name, [row.get(key, first) for row in rows])))
    if len(found) > MAX_VALUES:
        problems.flag(("values",), f"there are over {MAX_VALUES} values; use fewer")
        problems.finish()
    slots: dict[str, _Options] = {}
    known = {name for name, _ in found}
    for name, slot in found:
        if name in slots:
            problems.flag(slot.place, f"the value '{name}' is defined twice; rename one")
        elif not is_name(name):
            problems.flag(slot.place, f"'{name}' cannot name a value; {NAME_RULE}")
        if isinstance(slot.options, Sequence) and not slot.words:
            spend(5 * len(slot.options))
            others = known - {name}
            slot = slot._replace(words=any(_is_words(o, others) for o in slot.options))
        slots[name] = slot
    return slots


NAME_RULE = (
    "start with a letter, use only letters, digits and _, and avoid words like `to` or `rest`"
)


def is_name(text: str) -> bool:
    return text.isidentifier() and text.lower() not in KEYWORDS and text != "rest"


def _parsed(text: str) -> Node:
    try:
        return parse(text)
    except NotationError as error:
        forms = "A list is written [0.1, 0.2], and words {words: [a, b]}"
        raise NotationError(f"{error}. {forms}") from None


def _is_words(text: str, known: set[str]) -> bool:
    """Words, as opposed to arithmetic, even arithmetic with a slip in it."""
    if span := re.fullmatch(r"(\d+(?:\.\d+)?)%?([-–])(\d+(?:\.\d+)?)%?", text):  # ages 18-24
        return span[2] == "–" or Fraction(span[1]) < Fraction(span[3])
    words = re.findall(r"(?<![\w.])[^\W\d]\w*|\d(?:st|nd|rd|th|s)\b|[$£€]", text)
    if text in known or not words or re.search(r"[*^×]|\s[-+/]\s|\d[-+/]|/\d|\w\(", text):
        return False
    if known.intersection(words) and re.search(r"[-+/:%<>=]| in | to ", text):
        return False
    try:
        return not is_literal(parse(text))
    except NotationError:
        return True
