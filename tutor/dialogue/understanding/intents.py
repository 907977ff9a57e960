"""The intents that a line may have, the likeliest first."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from tutor.dialogue.understanding.similarity import PhrasingIndex
from tutor.dialogue.understanding.words import Lexicon, split_words, stem
from tutor.notation.typed import folded
from tutor.talk_data import entries_in, talk_data

ASKING = ("help", "requests", "questions", "story", "feedback", "rules")
SURE, POSSIBLE = 0.46, 0.31
_SURE_AS_IT_STANDS = 0.72  # so that its words are not those of the story
_FOR_THE_STORY = 0.06  # the benefit of the doubt that a word is meant as the story has it
_FOR_THE_LAST = 0.1
_SURE_OF_A_CLAUSE = 0.6
_LITTLE_MORE = 0.16
_FOR_AGREEING = 0.04  # when a vague intent and a specific one point the same way
_WITHOUT_A_CUE = 0.72  # of its score, for an intent that is seldom meant without certain words
_COMMON = 12  # a word in this many phrasings is the tutor's own, whatever the story
_LONGEST_LINE = 400
_CLAUSE_END = re.compile(r"[,;!?]|\.(?!\d)| - | but | so (?=can|could|what|how|do|is)")


class Guess(NamedTuple):
    intent: str
    score: float


def phrasings_of(name: str) -> dict[str, list[str]]:
    return {intent: entries_in(text) for intent, text in talk_data(name).items()}


class Listener:
    """`social` intents give way to anything else that the same line asks."""

    def __init__(self, asking: Mapping[str, list[str]], social: Mapping[str, list[str]]) -> None:
        words, every = talk_data("words"), {**asking, **social}
        same = {meaning: entries_in(others) for meaning, others in words["same"].items()}
        split = {name: list(map(split_words, lines)) for name, lines in every.items()}
        known = set(chain.from_iterable(chain.from_iterable(split.values())))
        self.lexicon, self.social = Lexicon(same, known, entries_in(words["whole"])), set(social)
        self._preambles = entries_in(words["preambles"])
        self._contented = entries_in(words["contented"])
        self._outranks = {name: entries_in(vaguer) for name, vaguer in words["outranks"].items()}
        meant, read = self.lexicon.meant, self.lexicon.read
        self.index = PhrasingIndex({name: list(map(meant, rows)) for name, rows in split.items()})
        self._kinds, self._cues = (
            {
                name: {word for entry in entries_in(entries) for word in read(entry)}
                for name, entries in words[table].items()
            }
            for table in ("kinds", "cues")
        )

    def guesses(self, line: str, story: str = "") -> list[Guess]:
        text = folded(line[-_LONGEST_LINE:])
        found = self._guesses(text, set())
        is_sure = found and found[0].score >= _SURE_AS_IT_STANDS
        things = set() if is_sure else self.things_in(text, story)
        masked = self._guesses(text, things) if things else []
        is_better = masked and (not found or masked[0].score >= found[0].score - _FOR_THE_STORY)
        is_masked = is_better or not things.isdisjoint(self._kinds["two-faced"])
        return self._specific_first(masked if is_masked else found)

    def _specific_first(self, found: list[Guess]) -> list[Guess]:
        """`show me how to do the grid thing` is for the grid, though it sounds like `solution`."""
        if not found or (best := found[0]).score == 1:
            return found
        for guess in found:
            vaguer = self._outranks.get(guess.intent, ())
            if guess.score >= max(SURE, best.score - _LITTLE_MORE) and (
                best.intent in vaguer or (guess is best and found[1:] and found[1].intent in vaguer)
            ):
                others = [g for g in found if g is not guess and g.intent not in vaguer]
                return [Guess(guess.intent, min(best.score + _FOR_AGREEING, 0.99)), *others]
        return found

    def things_in(self, line: str, story: str) -> set[str]:
        """The stems of those words that the line has from the story."""
        own = set(map(stem, split_words(folded(story))))
        shared = (w for w in split_words(folded(line[-_LONGEST_LINE:])) if stem(w) in own)
        return {stem(word) for word in shared if len(word) > 2 and self._is_a_thing(word)}

    def _is_a_thing(self, word: str) -> bool:
        meant = self.lexicon.read(word) if word in self.lexicon.known else [word]
        is_rare = any(self.index.uses_of(each) < _COMMON for each in meant)
        return word.isalpha() and (is_rare or not self._kinds["two-faced"].isdisjoint(meant))

    def _guesses(self, text: str, things: set[str]) -> list[Guess]:
        parts = _CLAUSE_END.split(text)
        clauses = [words for part in parts if (words := self.lexicon.read(part, things))]
        if not clauses:
            return [Guess("again" if "?" in text else "wait" if ".." in text else "okay", 1.0)]
        first = clauses[0]
        if first[0] in self._kinds["opening"] and (first[2:] or self._asks(first[1:], 1)):
            clauses[:1] = [first[:1], first[1:]]
        if len(clauses) > 1 and len(clauses[0]) == 1 and clauses[0][0] in self._kinds["opening"]:
            rest = self._ranked(clauses[1:])  # "hi, I'm nervous" is more than a greeting
            if rest and rest[0].score >= _SURE_OF_A_CLAUSE and rest[0].intent in self.social:
                return rest
            if len(clauses) == 2 and len(clauses[1]) == 1 and self._asks(clauses[1], 1):
                return rest  # "wait, why"
        found, wanted = self._ranked(clauses), list(map(self._without_refusal, clauses))
        if wanted == clauses and len(clauses) > 1 and len(clauses[-1]) > 2:
            # People give their reasons first, so the last clause settles a near tie.
            point = self._asks(clauses[-1], _SURE_AS_IT_STANDS)
            found.sort(
                key=lambda guess: -guess.score - (_FOR_THE_LAST if guess.intent == point else 0)
            )
        if wanted == clauses or (found and found[0].score == 1):
            return found
        left = list(chain(*wanted))
        refused = set(chain(*clauses)).difference(left) | self.social
        is_apart = len(left) > 1 or len(clauses) > 1 or " just " in text
        if is_apart and (text.endswith("?") or any(map(self._is_outright, wanted))):
            for guess in self._ranked([words for words in wanted if words])[:1]:
                if guess.intent not in refused and guess.score >= SURE:
                    return [guess]
        return [Guess("decline", 1.0)]

    def _is_outright(self, words: list[str]) -> bool:
        """Whether a clause is a request or a question, and no mere remark."""
        kinds = self._kinds
        own = [word for word in words if word not in kinds["opening"]]
        is_only_its_name = len(own) <= 2 and not kinds["refusable"].isdisjoint(own)
        asks = not (kinds["questioning"] | kinds["wanting"]).isdisjoint(own)
        return is_only_its_name or asks or not kinds["requesting"].isdisjoint(own[:1])

    def _asks(self, words: list[str], least: float) -> str:
        """The intent of these words by themselves, if it is that sure and is no small talk."""
        best = next(iter(self._ranked([words])), Guess("", 0))
        return best.intent if best.score >= least and best.intent not in self.social else ""

    def has(self, kind: str, line: str) -> bool:
        """Whether it has a word of one of the kinds in words.toml."""
        return not self._kinds[kind].isdisjoint(self.lexicon.read(folded(line[-_LONGEST_LINE:])))

    def _ranked(self, clauses: Sequence[list[str]]) -> list[Guess]:
        whole = [word for words in clauses for word in words]
        scores = self.index.scores(whole) if whole else {}
        small_talk = max((scores.get(name, 0) for name in self._preambles), default=0)
        for words in clauses if len(clauses) > 1 else ():
            share = 0.55 + 0.45 * len(words) / len(whole)
            for name, score in self.index.scores(words).items():
                if name not in self.social:
                    is_the_point = score >= _SURE_OF_A_CLAUSE and len(words) > 2 and small_talk < 1
                    least = min(score, small_talk + 0.01) if is_the_point else 0
                    scores[name] = max(scores.get(name, 0), score * share, least)
        for name, cues in self._cues.items():
            if 0 < scores.get(name, 0) < 1 and cues.isdisjoint(whole):
                scores[name] *= _WITHOUT_A_CUE
        for name in () if self._kinds["denying"].isdisjoint(whole) else self._contented:
            if 0 < scores.get(name, 0) < _SURE_AS_IT_STANDS:
                scores[name] *= _WITHOUT_A_CUE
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
