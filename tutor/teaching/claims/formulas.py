"""Whether a formula in notation holds: for any events at all, or else in the model at hand."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from typing import Literal

from tutor.english import joined
from tutor.errors import TutorError
from tutor.notation.arithmetic import Context, number
from tutor.notation.grammar import parse
from tutor.notation.numerals import plain_signs
from tutor.notation.statements import Statement
from tutor.notation.typed import MAX_TYPED
from tutor.teaching.claims.findings import Checked
from tutor.teaching.claims.naming import Namer
from tutor.teaching.claims.slips import DIFFERENT_GROUPS, one_of
from tutor.teaching.explaining.writer import Writer

Holds = Literal["always", "if independent", "if exclusive", "if opposite", "seldom", "unknown"]
_World = dict[str, bool]
MOST_EVENTS = 3
_CHANCE = r"(?i)(?<![a-wyz])pr? ?\(([^()]+)\)"
_DENIAL = r"^(?:not |no |[~¬!])\s*|(?:'|ᶜ|\^c)$"
_AND, _OR, _GIVEN = r" and |[∩&,]| n ", r" or |∪", r"\|| given "
# Unrelated weights, so that two different formulas do not agree by accident.
_PRIMES = (101, 211, 307, 457, 563, 691, 857, 997)
_WEIGHTS: dict[Holds, Callable[[int, Sequence[bool]], int]] = {
    "always": lambda place, _: _PRIMES[place],
    "if independent": lambda _, world: prod(_PRIMES[2 * i + x] for i, x in enumerate(world)),
    "if exclusive": lambda place, world: _PRIMES[place] if sum(world) < 2 else 0,
    "if opposite": lambda place, world: _PRIMES[place] if sum(world) == 1 else 0,
}


def check_formula(statement: Statement, namer: Namer | None, writer: Writer) -> Checked:
    if not namer:
        return Checked(statement, "unread")
    likely, values = namer.meant(statement.name).likely, namer.values_of(statement.formula)
    is_so_here = any(writer.working.value(each) in values for each in likely)
    if is_so_here or when_it_holds(f"{statement.name} = {statement.formula}") == "always":
        return Checked(statement, "true", "that formula holds here")
    if not likely or not values:
        return Checked(statement, "unread")
    said = f"Not quite. That formula does not give {one_of(writer.names, likely)}."
    is_turned = re.fullmatch(_CHANCE, statement.formula) and "|" in statement.formula
    return Checked(
        statement, "false", joined(said, DIFFERENT_GROUPS if is_turned else ""), likely[0]
    )


def when_it_holds(line: str) -> Holds:
    """Of the equation in a line, taking each name for an event of which nothing is known."""
    insides = [inside.lower() for inside in re.findall(_CHANCE, line[:MAX_TYPED])]
    pieces = (piece for text in insides for piece in re.split(f"{_AND}|{_OR}|{_GIVEN}", text))
    events = sorted({re.sub(_DENIAL, "", piece.strip()) for piece in pieces})
    places = iter(range(len(insides)))
    text = plain_signs(re.sub(_CHANCE, lambda _: f"(v{next(places)})", line[:MAX_TYPED]))
    text = re.sub(r"(?i)^(?:(?:so|is|isnt|does|ok)\b\W*? )*|[\s,]*(?:right)?[?.!\s]*$", "", text)
    sides = text.replace("x", "*").split("=")
    if len(sides) < 2 or not 0 < len(events) <= MOST_EVENTS or re.search(r"[^\W\dvx]", text):
        return "unknown"
    rows = list(product((False, True), repeat=len(events)))
    verdict: Holds = "unknown"
    for holds, weight in _WEIGHTS.items():
        worlds = [(dict(zip(events, r, strict=True)), weight(i, r)) for i, r in enumerate(rows)]
        with suppress(TutorError, ZeroDivisionError):
            names = {f"v{i}": _chance(inside, worlds) for i, inside in enumerate(insides)}
            values = {number(parse(side), Context(names)) for side in sides}
            if len(values) == 1 and (holds == "always" or values != {0}):
                return holds
            verdict = "seldom"
        if len(events) != 2:  # a third name may be the opposite of another
            return "unknown"
    return verdict


def _chance(inside: str, worlds: Sequence[tuple[_World, int]]) -> Fraction:
    of, *given = re.split(_GIVEN, inside)
    kept = [(w, weight) for w, weight in worlds if all(_is_so(each, w) for each in given)]
    return Fraction(sum(x for w, x in kept if _is_so(of, w)), sum(x for _, x in kept))


def _is_so(event: str, world: _World) -> bool:
    def is_true(text: str) -> bool:
        name, denials = re.subn(_DENIAL, "", text.strip())
        return world.get(name, False) != bool(denials % 2)

    return any(all(map(is_true, re.split(_AND, way))) for way in re.split(_OR, event))
