"""Which hypotheses and outcomes a student's own words may mean."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tutor.bank.question import Question
from tutor.engine.events import Event
from tutor.engine.model import opposite
from tutor.engine.update import MOST_ROWS
from tutor.errors import TutorError
from tutor.notation.typed import folded
from tutor.teaching.pictures.subject import Subject

_FILLER = (
    "a an the my our your i im we you it its that thats this these there they theyre them he she "
    "their is are was were be been being am do does did has have had having get gets got getting "
    "of for to in on at as from with by so then now here just also and would should will must can "
    "think found find make work worked out calculated come comes came gives equal equals about "
    "around roughly approximately approx exactly really actually truly still value number part "
    "bit who which what someone somebody person people ppl patient one case row next time true "
    "right correct up back result overall first s re ve d ll m"
)
FILLER = frozenset(_FILLER.split())
_NEGATIONS = frozenset(["not", "no", "non", "without", "dont", "doesnt", "isnt", "arent", "nor"])
_ALIKE = (
    {"sick", "ill", "disease", "diseased", "infected", "illness", "condition"},
    {"healthy", "well"},
)
_FOR_HYPOTHESIS = frozenset(["a", "h", "hypothesis", "hyp"])
_FOR_DATA = frozenset(["b", "d", "e", "t", "x", "data", "evidence", "test", "observation"])


class _Entry(NamedTuple):
    event: Event
    name: frozenset[str]
    label: frozenset[str]
    is_negative: bool


def words_in(text: str) -> list[str]:
    text = re.sub(r"['’](?=[a-z])", "", folded(text))
    return re.findall(r"\d*\.?\d+|[^\W\d_]+", text)


def is_alike(typed: str, word: str) -> bool:
    """The same but for an ending: `pos` and `positive`, `tests` and `testing`."""
    stems = [re.sub(r"(?<=...)(?:ing|ed|e?s|e)$", "", each) for each in (typed, word)]
    is_start = len(typed) > 2 and typed.isalpha() and word.startswith(typed)
    return stems[0] == stems[1] or is_start or any({typed, word} <= group for group in _ALIKE)


class Lexicon:
    """`subject` is what a bare letter or "the data" stands for."""

    def __init__(self, question: Question, subject: Subject | None) -> None:
        self.model, self.subject = question.model, subject
        self._vocabulary = question.scope.vocabulary
        is_long = len(self.model.hypotheses) > MOST_ROWS
        data = {name: Event(None, data) for name, data in question.scope.data.items()}
        self._entries = []
        for name, event in (self._vocabulary.names | data).items():
            label = () if is_long and event.hypotheses else question.names.label(event)
            own, said = words_in(" ".join((name, *label[:1]))), words_in(" ".join(label[1:]))
            negative = not _NEGATIONS.isdisjoint(own)
            kept = frozenset(said) - FILLER - _NEGATIONS
            self._entries.append(_Entry(event, frozenset(own) - _NEGATIONS, kept, negative))
        self._known = {word for entry in self._entries for word in entry.name | entry.label}

    def knows(self, word: str) -> bool:
        is_general = word in _NEGATIONS or word in _FOR_HYPOTHESIS or word in _FOR_DATA
        return is_general or any(is_alike(word, known) for known in self._known)

    def events(self, phrase: str) -> list[Event]:
        """Every one that fits it best; none if it names nothing here."""
        if phrase.strip() not in self._vocabulary or len(phrase.strip()) > 1:
            with suppress(TutorError):
                return [self._vocabulary.event(phrase)]
        elif not self.subject:
            return [self._vocabulary.event(phrase)]
        words = words_in(_signs_in_words(phrase))
        is_negative = sum(word in _NEGATIONS for word in words) % 2 == 1
        words = [word for word in words if word not in _NEGATIONS]
        found = (
            opposite(self.model, event) if negative != is_negative else event
            for event, negative in self._fitting(words)
        )
        return list(dict.fromkeys(e for e in found if e and e.hypotheses != frozenset()))

    def halves(self, phrase: str) -> list[str]:
        """Cut where it turns from hypotheses to data, or back: "sick people|test positive"."""
        words, first, cut = phrase.split(), None, 0
        for at, word in enumerate(words):
            if set(words_in(word) or word) <= FILLER | _NEGATIONS:
                continue
            kinds = {event.hypotheses is None for event in self.events(word)}
            if len(kinds) == 1 and first not in (None, kinds):
                return [" ".join(words[:cut]), " ".join(words[cut:])]
            if len(kinds) == 1:
                first, cut = kinds, at + 1
        return [phrase]

    def _fitting(self, words: list[str]) -> Iterator[tuple[Event, bool]]:
        """Each with whether its own name is a denial, as `no spot` is."""
        is_letter = len(words) == 1 and len(words[0]) == 1 and words[0].isalpha()
        scores = [_score(words, entry, is_letter) for entry in self._entries]
        best = max(scores, default=0)
        fits = [e for e, score in zip(self._entries, scores, strict=True) if score == best > 0]
        content = set(words) if is_letter else set(words) - FILLER
        if self.subject and len(content) == 1 and best < _NAMED:
            if content <= _FOR_HYPOTHESIS:
                yield Event(self.subject.rows), False
            elif content <= _FOR_DATA:
                yield from ((e.event, e.is_negative) for e in fits if e.event.hypotheses)
                yield Event(None, self.subject.data), False
                return
        yield from ((entry.event, entry.is_negative) for entry in fits)


_NAMED, _INITIAL, _LABELLED = 4, 2, 1


def _score(words: list[str], entry: _Entry, is_letter: bool) -> int:
    if is_letter:
        initials = (any(w.startswith(words[0]) for w in each) for each in (entry.name, entry.label))
        points = zip(
            (words[0] in entry.name, *initials), (_NAMED, _INITIAL, _LABELLED), strict=True
        )
        return next((worth for fits, worth in points if fits), 0)
    score = 0
    for word in set(words):
        if word in FILLER:
            score += _NAMED if word in entry.name else 0
        elif any(is_alike(word, own) for own in entry.name):
            score += _NAMED
        elif any(is_alike(word, own) for own in entry.label):
            score += _LABELLED
    return score


def _signs_in_words(phrase: str) -> str:
    phrase = re.sub(
        r"(?i)\b([a-su-z])([-+])", lambda m: m[1] if m[2] == "+" else f"~{m[1]}", phrase
    )
    phrase = re.sub(r"(?i)[~¬!]|(?<=\w)(?:'(?![a-z])|\^\W?c\b|ᶜ|[\u0304\u0305])", " not ", phrase)
    phrase = re.sub(r"(?i)(?:\bt)?\+(?:ve)?", " positive ", phrase)
    return re.sub(r"(?i)(?:\bt)?-(?:ve\b|(?![\w.]))", " negative ", phrase)
