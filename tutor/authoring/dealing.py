"""For an author: how many of a question's variants are dealt, and what can pass in those."""

from collections.abc import Iterable
from contextlib import suppress
from math import prod
from typing import NamedTuple

from tutor.authoring.variants import SURVEY, Clash, Drawn, clashes, passed_over_for, survey
from tutor.bank.template import Template
from tutor.english import listed, plural
from tutor.errors import TutorError


class Dealing(NamedTuple):
    summary: str  # empty if every variant is dealt, and no known mistake passes in any
    reasons: list[str]  # one example of each


def dealing(template: Template) -> Dealing:
    """Variants that `require` bars are the author's own wish, and are not counted."""
    dealt = tried = 0
    passed_over: dict[Clash, Drawn] = {}
    standing: dict[Clash, Drawn] = {}
    parts = template.as_written.parts
    for drawn, pick in survey(template, SURVEY) if template.varies else ():
        with suppress(TutorError):
            question = template.with_values(drawn)
            tried += 1
            reasons = passed_over_for(template, question, pick)
            dealt += not reasons
            for part, id in sorted(reasons or clashes(question, but={id for _, id in standing})):
                if id not in parts[part].allowed:
                    (passed_over if reasons else standing).setdefault((part, id), drawn)
    lines = [f"Passed over, as {_example(*pair)}." for pair in passed_over.items()]
    lines += [f"Dealt, though {_example(*pair)}." for pair in standing.items()]
    is_sample = prod(template.as_written.values.sizes.values()) > SURVEY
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
