"""How like each intent's phrasings a list of words is, from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log, sqrt

_Feature = str | tuple[str, str]
PAIR = 0.7  # what two words in a row count for, against one word
STRANGE = 1.8  # the weight of a word that no phrasing has
NEAREST, SECOND, COVERED = 0.3, 0.2, 0.5


def _features(words: Sequence[str]) -> list[_Feature]:
    return list(dict.fromkeys([*words, *pairwise(words)]))


class PhrasingIndex:
    """A word weighs more, the fewer intents it is spread over.

    An intent scores for its two nearest phrasings, by cosine, and for the share of the line that
    its phrasings cover between them, which is what carries over to a new way of putting it.
    """

    def __init__(self, phrasings: Mapping[str, Sequence[Sequence[str]]]) -> None:
        self._exact = {tuple(words): name for name, every in phrasings.items() for words in every}
        self._intents = [name for name, every in phrasings.items() for _ in every]
        self._rows = [_features(words) for every in phrasings.values() for words in every]
        self._places: dict[_Feature, list[int]] = defaultdict(list)
        for place, row in enumerate(self._rows):
            for feature in row:
                self._places[feature].append(place)
        self._size = len(phrasings)
        self._weights: dict[_Feature, float] = {}

    def scores(self, words: Sequence[str]) -> dict[str, float]:
        features = _features(words)
        length = self._length(features)
        shared, covered = defaultdict[int, float](float), defaultdict[str, float](float)
        for feature in features:
            square = self._weight(feature) ** 2
            for place in self._places.get(feature, ()):
                shared[place] += square
            for name, uses in self._uses(feature).items():
                covered[name] += square * uses / (uses + 1) / length**2
        cosines = defaultdict[str, list[float]](lambda: [0.0])
        for place in sorted(shared, key=shared.__getitem__, reverse=True)[:150]:
            cosine = shared[place] / length / self._length(self._rows[place])
            cosines[self._intents[place]].append(cosine)
        scores = {}
        for name, found in cosines.items():
            nearest, second, *_ = sorted(found, reverse=True)
            scores[name] = NEAREST * nearest + SECOND * second + COVERED * covered[name]
        if exact := self._exact.get(tuple(words)):
            scores[exact] = 1.0
        return scores

    def _uses(self, feature: _Feature) -> Counter[str]:
        return Counter(map(self._intents.__getitem__, self._places.get(feature, ())))

    def _length(self, features: Sequence[_Feature]) -> float:
        return sqrt(sum(self._weight(feature) ** 2 for feature in features))

    def _weight(self, feature: _Feature) -> float:
        """Worked out when first needed: a line meets few of them, and all would take 20 ms."""
        if (weight := self._weights.get(feature)) is None:
            uses = self._uses(feature).values()
            spread = sum(uses) ** 2 / sum(n * n for n in uses) if uses else 0
            weight = log(self._size / (spread + 1)) if uses else STRANGE
            weight *= 1 if isinstance(feature, str) else PAIR
            if uses:
                self._weights[feature] = weight
        return weight
