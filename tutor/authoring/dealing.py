"""For an author: how many of a question's variants are dealt, and what can pass in those."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from tutor.authoring.variants import (
    SURVEY,
    Clash,
    Drawn,
    Surveyed,
    affordable,
    clashes,
    passed_over_for,
    surveyed,
    unfair_clashes,
)
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.english import listed, plural
from tutor.teaching.mistakes.catalogue import FAIR_IF_RARE


class Dealing(NamedTuple):
    summary: str  # empty if every variant is dealt, and no known mistake passes in any
    reasons: list[str]  # one example of each


def dealing(template: Template, variants: Sequence[Surveyed] | None = None) -> Dealing:
    """Variants that `require` bars are the author's own wish, and are not counted."""
    built = [
        (variant.drawn, variant.pick, variant.built)
        for variant in (surveyed(template) if variants is None else variants)
        if isinstance(variant.built, Question)
    ]
    # All of them first, or the probes for each value would build them again.
    unfair = [unfair_clashes(template, drawn, question) for drawn, _, question in built]
    dealt, tried = 0, len(built)
    passed_over: dict[Clash, Drawn] = {}
    standing: dict[Clash, Drawn] = {}
    parts = template.as_written.parts
    for (drawn, pick, question), found in zip(built, unfair, strict=True):
        reasons = passed_over_for(template, question, pick)
        dealt += not reasons
        met = {id for _, id in standing}
        fair = set() if reasons else clashes(question, (set(FAIR_IF_RARE) - met).__contains__)
        for part, id in sorted(reasons or fair | {c for c in found if c[1] not in met}):
            if id not in parts[part].allowed:
                (passed_over if reasons else standing).setdefault((part, id), drawn)
    lines = [f"Passed over, as {_example(*pair)}." for pair in passed_over.items()]
    lines += [f"Dealt, though {_example(*pair)}." for pair in standing.items()]
    is_sample = prod(template.as_written.values.sizes.values()) > affordable(template, SURVEY)
    among = f"a sample of {tried} variants" if is_sample else plural(tried, "variant")
    said = [f"{dealt} of {among} can be dealt."] if lines else []
    if passed_over:
        said.append(f"The rest would give full marks to {_named(passed_over)}.")
    if standing:
        said.append(f"In some, {_named(standing)} can pass.")
    return Dealing(" ".join(said), lines)


def _named(found: Iterable[Clash]) -> str:
    parts: dict[str, list[str]] = {}
    for part, id in sorted(found):
        parts.setdefault(id, []).append(str(part + 1))
    return listed([f"`{id}` (part {', '.join(numbers)})" for id, numbers in parts.items()])


def _example(clash: Clash, drawn: Drawn) -> str:
    values = ", ".join(f"{name} = {text}" for name, text in drawn.items())
    return f"`{clash[1]}` gets full marks in part {clash[0] + 1} at {values}"
