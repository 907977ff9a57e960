"""The intents that a line may have, the likeliest first."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tutor.bank.files import BUILT_IN
from tutor.dialogue.understanding.similarity import PhrasingIndex
from tutor.dialogue.understanding.words import Lexicon, split_words
from tutor.notation.typed import folded

SURE, POSSIBLE = 0.38, 0.22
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
        known = set(split_words(" ".join(" ".join(lines) for lines in every.values())))
        self.lexicon, self.social = Lexicon(same, known, _entries(words["whole"])), set(social)
        read = self.lexicon.read
        self.index = PhrasingIndex({name: list(map(read, lines)) for name, lines in every.items()})
        self._negating, self._between, self._refusable, self._talking = (
            {word for entry in _entries(words[kind]) for word in read(entry)}
            for kind in ("negating", "between", "refusable", "talking")
        )

    def guesses(self, line: str) -> list[Guess]:
        text = folded(line[-_LONGEST_LINE:])
        clauses = [words for part in _CLAUSE_END.split(text) if (words := self.lexicon.read(part))]
        wanted = list(map(self._without_refusal, clauses))
        if not clauses:
            return [Guess("again" if "?" in text else "okay", 1.0)]
        found = self._ranked([words for words in wanted if words])
        if wanted == clauses:
            return found
        refused = {word for words in clauses for word in words}.difference(*wanted)
        instead = [g for g in found[:1] if g.intent not in refused | self.social and g.score > 0.6]
        return instead or [Guess("decline", 1.0)]

    def is_talk(self, line: str) -> bool:
        """Whether it speaks to someone, as a name for a hypothesis does not."""
        return "?" in line or not self._talking.isdisjoint(self.lexicon.read(folded(line)))

    def _ranked(self, clauses: Sequence[list[str]]) -> list[Guess]:
        whole = [word for words in clauses for word in words]
        scores = self.index.scores(whole)
        for words in clauses if len(clauses) > 1 else ():
            share = 0.7 + 0.3 * len(words) / len(whole)
            for name, score in self.index.scores(words).items():
                if name not in self.social:
                    scores[name] = max(scores.get(name, 0), score * share)
        ranked = sorted(scores.items(), key=lambda pair: (-pair[1], pair[0]))
        return [Guess(name, score) for name, score in ranked[:3] if score >= POSSIBLE]

    def _without_refusal(self, words: list[str]) -> list[str]:
        """Without `dont show me the solution`; but `dont get the solution` refuses nothing."""
        for start, word in enumerate(words):
            if word in self._negating:
                for end in range(start + 1, len(words)):
                    if words[end] in self._refusable:
                        return words[:start] + self._without_refusal(words[end + 1 :])
                    if words[end] not in self._between or word == "no":  # "no, give me a hint"
                        break
        return words


@cache
def listener() -> Listener:
    """Made once, since that takes longer than a hundred replies."""
    asking = phrasings_of("requests") | phrasings_of("questions") | phrasings_of("rules")
    return Listener(asking, phrasings_of("social"))
