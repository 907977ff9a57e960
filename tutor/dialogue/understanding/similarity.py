"""How like each intent's phrasings a list of words is, from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from heapq import nsmallest
from itertools import chain, pairwise
from math import log, prod, sqrt

_Feature = str | tuple[str, str]
# Chosen by cross-validation on the phrasings: see benchmarks/understanding.py.
PAIR = 0.5  # what two words in a row count for, against one word
STRANGE = 1.3  # the weight of a word that no phrasing has
NEAREST, SECOND, COVERED, TELLING = 0.26, 0.17, 0.42, 0.15
USES_PER_PHRASING = 1 / 60  # an intent that uses a word this often half covers it
SHORTLIST = 80


def _features(words: Sequence[str]) -> list[_Feature]:
    return list(dict.fromkeys([*words, *pairwise(["", *words, ""])]))


class PhrasingIndex:
    """A word weighs more, the fewer intents it is spread over.

    An intent scores for its two nearest phrasings, by cosine; for the share of the line that its
    phrasings cover between them; and for words that few other intents use.
    """

    def __init__(self, phrasings: Mapping[str, Sequence[Sequence[str]]]) -> None:
        self._rows = [(name, words) for name, every in phrasings.items() for words in every]
        self._sizes = [sqrt(len(words) + 1) for _, words in self._rows]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, (_, words) in enumerate(self._rows):
            for word in words:
                self._places[word].append(place)
        self._uses: dict[str, Counter[_Feature]] = {}
        for name, every in phrasings.items():
            run = ["", *chain.from_iterable([*words, ""] for words in every)]
            self._uses[name] = Counter(chain(run, pairwise(run)))
        self._halves = {name: len(every) * USES_PER_PHRASING for name, every in phrasings.items()}
        self._weights: dict[_Feature, float] = {}
        self._measures: dict[int, tuple[set[_Feature], float]] = {}

    def scores(self, words: Sequence[str]) -> dict[str, float]:
        squares = {feature: self._square(feature) for feature in _features(words)}
        whole, cosines = sum(squares.values()), defaultdict[str, list[float]](lambda: [0.0])
        places = self._shortlist(words)
        shortlist = [self._rows[place] for place in places]
        for place in places:
            features, size = self._measured(place)
            shared = sum([x for feature, x in squares.items() if feature in features])
            cosines[self._rows[place][0]].append(shared / sqrt(whole * size))
        scores = {}
        for name, found in cosines.items():
            nearest, second, *_ = sorted(found, reverse=True)
            uses, half = self._uses[name], self._halves[name]
            covered = sum(x * uses[f] / (uses[f] + half) for f, x in squares.items()) / whole
            shares = (uses[w] / (len(self._places[w]) + 2) for w in dict.fromkeys(words) if uses[w])
            telling = 1 - prod(1 - share for share in shares)
            scores[name] = (
                NEAREST * nearest + SECOND * second + COVERED * covered + TELLING * telling
            )
        if exact := next((name for name, phrasing in shortlist if phrasing == words), None):
            scores[exact] = 1.0
        return scores

    def uses_of(self, word: str) -> int:
        return len(self._places.get(word, ()))

    def _shortlist(self, words: Sequence[str]) -> list[int]:
        """The phrasings that share most with these words, for their length."""
        shared = defaultdict[int, float](float)
        for word in dict.fromkeys(words):
            square = self._square(word)
            for place in set(self._places.get(word, ())):
                shared[place] += square
        ranked = [(-total / self._sizes[place], place) for place, total in shared.items()]
        return [place for _, place in nsmallest(SHORTLIST, ranked)]

    def _measured(self, place: int) -> tuple[set[_Feature], float]:
        """A phrasing's features and their size. Kept, since short phrasings keep coming up."""
        if place not in self._measures:
            features = _features(self._rows[place][1])
            self._measures[place] = set(features), sum(map(self._square, features))
        return self._measures[place]

    def _square(self, feature: _Feature) -> float:
        """Of its weight; worked out when first needed, since a line meets few of them."""
        if (weight := self._weights.get(feature)) is None:
            share = 1 if isinstance(feature, str) else PAIR
            uses = [counts[feature] for counts in self._uses.values() if feature in counts]
            if not (total := sum(uses)):
                return (STRANGE * share) ** 2
            spread = total**2 / sum(n * n for n in uses)
            rarity = sqrt(log(len(self._uses) / (spread + 1)))
            weight = self._weights[feature] = rarity * total / (total + 1) * share
        return weight**2
