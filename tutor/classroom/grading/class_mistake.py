"""How many students made each mistake, in a quiz or in practice."""

from collections import Counter
from collections.abc import Iterable, Set
from typing import NamedTuple

from tutor.teaching.mistakes.catalogue import advice, summary


class ClassMistake(NamedTuple):
    id: str
    students: int
    what: str
    advice: str


def commonest_first(made: Iterable[Set[str]]) -> list[ClassMistake]:
    """`made` has the ids of each student's mistakes."""
    counts = Counter(id for ids in made for id in ids)
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [ClassMistake(id, count, summary(id), advice(id)) for id, count in ranked]
