"""The intents that a line may have, the likeliest first."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from tutor.bank.files import BUILT_IN
from tutor.dialogue.understanding.similarity import PhrasingIndex
from tutor.dialogue.understanding.words import Lexicon, split_words
from tutor.notation.typed import folded

ASKING = ("help", "requests", "questions", "feedback", "rules")
SURE, POSSIBLE = 0.46, 0.31
_SURE_INSTEAD = 0.7  # of what is left of a line that refuses something
_LONGEST_LINE = 400
_CLAUSE_END = re.compile(r"[,;!?]|\.(?!\d)| - | but | so (?=can|could|what|how|do|is)")


class Guess(NamedTuple):
    intent: str
    score: float


def talk_data(name: str) -> dict[str, Any]:
    return tomllib.loads((BUILT_IN / "talk" / f"{name}.toml").read_text(encoding="utf-8"))


def _entries(text: str) -> list[str]:
    return [entry for piece in re.split(r"[;\n]", text) if (entry := piece.strip())]


def phrasings_of(name: str) -> dict[str, list[str]]:
    return {intent: _entries(text) for intent, text in talk_data(name).items()}


class Listener:
    """`social` intents give way to anything else that the same line asks."""

    def __init__(self, asking: Mapping[str, list[str]], social: Mapping[str, list[str]]) -> None:
        words, every = talk_data("words"), {**asking, **social}
        same = {meaning: _entries(others) for meaning, others in words["same"].items()}
        split = {name: list(map(split_words, lines)) for name, lines in every.items()}
        known = set(chain.from_iterable(chain.from_iterable(split.values())))
        self.lexicon, self.social = Lexicon(same, known, _entries(words["whole"])), set(social)
        self._questions = set(_entries(words["despite-a-refusal"]))
        meant, read = self.lexicon.meant, self.lexicon.read
        self.index = PhrasingIndex({name: list(map(meant, rows)) for name, rows in split.items()})
        self._kinds = {
            kind: {word for entry in _entries(entries) for word in read(entry)}
            for kind, entries in words["kinds"].items()
        }

    def guesses(self, line: str) -> list[Guess]:
        text = folded(line[-_LONGEST_LINE:])
        clauses = [words for part in _CLAUSE_END.split(text) if (words := self.lexicon.read(part))]
        if not clauses:
            return [Guess("again" if "?" in text else "okay", 1.0)]
        if len(first := clauses[0]) > 2 and first[0] in self._kinds["opening"]:
            clauses[:1] = [first[:1], first[1:]]
        found, wanted = self._ranked(clauses), list(map(self._without_refusal, clauses))
        if wanted == clauses or (found and found[0].score == 1):
            return found
        left = list(chain(*wanted))
        refused = set(chain(*clauses)).difference(left) | self.social
        enough = _SURE_INSTEAD if self._kinds["refusable"].isdisjoint(left) else SURE
        for guess in self._ranked([words for words in wanted if words])[:1]:
            is_question = guess.intent in self._questions and len(left) > 3
            is_sure = guess.score >= (SURE if is_question else enough)
            if guess.intent not in refused and is_sure and len(left) > 1:
                return [guess]
        return [Guess("decline", 1.0)]

    def has(self, kind: str, line: str) -> bool:
        """Whether it has a word of one of the kinds in words.toml."""
        return not self._kinds[kind].isdisjoint(self.lexicon.read(folded(line[-_LONGEST_LINE:])))

    def _ranked(self, clauses: Sequence[list[str]]) -> list[Guess]:
        whole = [word for words in clauses for word in words]
        scores = self.index.scores(whole) if whole else {}
        for words in clauses if len(clauses) > 1 else ():
            share = 0.55 + 0.45 * len(words) / len(whole)
            for name, score in self.index.scores(words).items():
                if name not in self.social:
                    scores[name] = max(scores.get(name, 0), score * share)
        ranked = sorted(scores.items(), key=lambda pair: (-pair[1], pair[0]))
        return [Guess(name, score) for name, score in ranked[:3] if score >= POSSIBLE]

    def _without_refusal(self, words: list[str]) -> list[str]:
        """Without `dont show me the solution`; but `dont get the solution` refuses nothing."""
        kinds = self._kinds
        for start, word in enumerate(words):
            if word in kinds["questioning"]:
                break
            if word in kinds["negating"]:
                between = kinds["after-no" if word == "no" else "between"]  # "no give me a hint"
                for end in range(start + 1, len(words)):
                    if words[end] in kinds["refusable"]:
                        return words[:start] + self._without_refusal(words[end + 1 :])
                    if words[end] not in between:
                        break
        return words


@cache
def listener() -> Listener:
    """Made once, since that takes longer than a hundred replies."""
    asking = {name: lines for file in ASKING for name, lines in phrasings_of(file).items()}
    return Listener(asking, phrasings_of("social"))
