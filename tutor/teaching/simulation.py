"""Simulating a model, to set frequencies beside its exact answer."""

from fractions import Fraction
from itertools import islice
from random import Random

from tutor.bank.phrases import Names
from tutor.engine.quantities import Probability
from tutor.engine.simulate import trials
from tutor.errors import TutorError
from tutor.messages import Message, Say, TextTable
from tutor.notation.display import decimal

MAX_DRAWS = 1_000_000
USUAL_CASES = 100_000


def simulation(
    names: Names, target: Probability, cases: int | None, random: Random
) -> list[Message]:
    """The frequency after 10, 100, 1,000… random cases, beside the exact value."""
    exact = decimal(names.model.value(target))
    most = MAX_DRAWS // max(1, sum(o.draws for o in target.of.data + target.given.data))
    cases = min(most, USUAL_CASES) if cases is None else cases
    if not 1 <= cases <= most:
        raise TutorError(f"I can simulate from 1 to {most:,} cases of this; pick a number between")
    results, rows = list(islice(trials(names.model, target, random), cases)), []
    for size in [*(10**power for power in range(1, 7) if 10**power < cases), cases]:
        kept, hits = size - results[:size].count(None), results[:size].count(True)
        share = decimal(Fraction(hits, kept)) if kept else "–"
        rows.append((f"{size:,}", f"{kept:,}", f"{hits:,}", share))
    keep = f", keep those where {names.clause(target.given)}," if any(target.given) else ""
    opening = f"I draw random cases{keep} and count a hit when {names.clause(target.of)}."
    header = ("cases", "kept", "hits", "frequency")
    return [Say(opening), TextTable(header, tuple(rows), ("exact", "", "", exact))]
