"""What the story itself says about the things that a line mentions."""

import re
from fractions import Fraction

from tutor.english import joined
from tutor.messages import Message, Say
from tutor.notation.typed import MAX_TYPED, numbers_in
from tutor.talk_data import any_wording, talk_data
from tutor.teaching.claims.mentions import FILLER, is_alike, words_in


def from_the_story(story: str, line: str) -> list[Message]:
    """The sentence that shares most words with the line; rarer words count for more."""
    sentences = {s: set(words_in(s)) for s in _sentences(story)}
    scores = dict.fromkeys(sentences, 0.0)
    for word in set(words_in(line[:MAX_TYPED])) - FILLER - {"not", "if", "or", "than", "no"}:
        having = [s for s, own in sentences.items() if any(_is_same(word, w) for w in own)]
        for sentence in having:
            scores[sentence] += 1 / len(having)
    best = max(scores, key=lambda sentence: (scores[sentence], len(sentence)))
    if not scores[best]:
        return []
    meanings = plain_meanings(line) or plain_meanings(best, "numbers")[:1]
    return [Say(joined(f'The story says: "{best}"', *meanings))]


def about_a_letter(story: str, line: str) -> list[Message]:
    """Where the story brings in a letter, such as D for an event, that the line asks about."""
    letters = {word.upper() for word in words_in(line[:MAX_TYPED]) if len(word) == 1} - {"A", "I"}
    found = [s for s in _sentences(story) if not letters.isdisjoint(re.findall(r"\w+", s))]
    return [Say(f'The story says: "{sentence}"') for sentence in found[:1]]


def sentence_with(story: str, x: Fraction) -> str:
    """Quoted; empty if the story does not give that number."""
    return next((f'The story says: "{s}"' for s in _sentences(story) if x in numbers_in(s)), "")


def _sentences(story: str) -> list[str]:
    return re.split(r'(?:(?<=[.?!])|(?<=[.?!]")) +', " ".join(story.split()))


def plain_meanings(text: str, kind: str = "") -> list[str]:
    """Of the everyday words in it that a problem uses in a set sense."""
    kinds, text = talk_data("plain-words"), text[:MAX_TYPED]
    meanings = kinds[kind] if kind else kinds["numbers"] | kinds["others"]
    return [said for words, said in meanings.items() if re.search(_pattern(words), text)][:2]


def _pattern(words: str) -> str:
    return rf"(?i)\b{any_wording(words)}\b"


def _is_same(typed: str, word: str) -> bool:
    return typed == word or ((len(typed) > 3 or typed == "ill") and is_alike(typed, word))
