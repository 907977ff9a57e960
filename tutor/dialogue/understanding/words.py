"""A line as the words that matter: spelt right, one word for each meaning, and no padding."""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from tutor.patterns import lazy_pattern

MOST_WORDS = 60
THING = "wombat"  # in a phrasing, it stands for any word of the story
_WORD = lazy_pattern(r"\d+(?:[./:]\d+)*%?|[^\W\d_]+|[|∩∪]")
_ENDING = lazy_pattern(r"(?<=...)(?:ing|ed|e|(?<!s)e?s)$")
_LONGEST_SAYING = 4


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.replace("'", "").replace("’", ""))


class Lexicon:
    """`same` maps a word to others that mean it; those under "" mean nothing. `whole` words keep
    their endings, as `quite` must.
    """

    def __init__(
        self, same: Mapping[str, Sequence[str]], known: Collection[str], whole: Collection[str]
    ) -> None:
        sayings = {
            tuple(split_words(saying)): meaning
            for meaning, others in same.items()
            for saying in (meaning, *others)
        }
        self.known = {*known, *(word for saying in sayings for word in saying)}
        self._stems = {word: stem(word) for word in self.known} | {w: w for w in whole}
        self._roots = set(self._stems.values())
        self._meanings = {
            tuple(self._stems[word] for word in saying): [
                self._stems[w] for w in split_words(meaning)
            ]
            for saying, meaning in sayings.items()
        }
        self._singles = {key[0]: meant for key, meant in self._meanings.items() if len(key) == 1}
        self._openers = {key[:2] for key in self._meanings if len(key) > 1}
        # A line is read many times over, and respelling one word takes up to 2 ms.
        self._mended = lru_cache(maxsize=256)(self._strange)

    def read(self, text: str, things: Container[str] = ()) -> list[str]:
        """Any run of words whose stems are among `things` is the one word `THING`."""
        words = [THING if stem(w) in things else w for w in split_words(text)[-MOST_WORDS:]]
        found = self.meant(words)
        return [w for before, w in pairwise(["", *found]) if not before == w == THING]

    def meant(self, words: Sequence[str]) -> list[str]:
        stems = [self._stems.get(word) or self._mended(word) for word in words]
        found: list[str] = []
        taken = 0
        for at, pair in enumerate(pairwise([*stems, ""])):
            if at < taken:
                continue
            if pair in self._openers and (saying := self._saying(stems[at:])):
                found += self._meanings[saying]
                taken = at + len(saying)
            else:
                found += self._singles.get(pair[0], pair[:1])
        return found

    def _saying(self, stems: Sequence[str]) -> tuple[str, ...]:
        """The longest that these begin with."""
        for size in range(_LONGEST_SAYING, 1, -1):
            if (saying := tuple(stems[:size])) in self._meanings:
                return saying
        return ()

    def _strange(self, word: str) -> str:
        respelt = self._respelt(word)
        return self._stems.get(respelt) or stem(respelt)

    def _respelt(self, word: str) -> str:
        if stem(word) in self._roots or word[0].isdigit():
            return word
        for letters in (r"\1\1", r"\1"):  # sooooo
            if (shorter := re.sub(r"(.)\1+", letters, word)) in self.known:
                return shorter
        swaps = (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))
        if swapped := next((swap for swap in swaps if swap in self.known), None):
            return swapped
        alike = (k for k in self.known if k[0] == word[0] and abs(len(k) - len(word)) < 3)
        return next(iter(get_close_matches(word, alike, n=1, cutoff=0.8)), word)


def stem(word: str) -> str:
    if word[0].isdigit():
        return "1" if word in ("1", "100", "100%") else "2" if word.isdigit() else "0"
    return _ENDING.sub("", word)
