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
    "right correct up back result overall first s re ve d ll m him her his"
)
FILLER = frozenset(_FILLER.split())
_NEGATIONS = frozenset(["not", "no", "non", "without", "dont", "doesnt", "isnt", "arent", "nor"])
_ALIKE = (
    {"sick", "ill", "disease", "diseased", "infected", "illness", "condition"},
    {"healthy", "well"},
)
_FOR_HYPOTHESIS = frozenset(["a", "h", "hypothesis", "hyp"])
_FOR_DATA = frozenset(["b", "d", "e", "t", "x", "data", "evidence", "test", "observation"])


MOST_NAMED = 200  # in a longer grid, a row is named exactly or not at all
_NAMED, _INITIAL, _LABELLED = 4, 2, 1


class _Entry(NamedTuple):
    event: Event
    name: frozenset[str]
    label: frozenset[str]


def words_in(text: str) -> list[str]:
    text = re.sub(r"['’](?=[a-z])", "", folded(text))
    return re.findall(r"\d*\.?\d+|[^\W\d_]+", text)


def is_alike(typed: str, word: str) -> bool:
    """The same but for an ending: `pos` and `positive`, `tests` and `testing`."""
    stems = [re.sub(r"(?<=...)(?:ing|ed|i?es|(?<!s)s|e|y)$", "", each) for each in (typed, word)]
    is_start = len(typed) > 2 and typed.isalpha() and word.startswith(typed)
    return stems[0] == stems[1] or is_start or any({typed, word} <= group for group in _ALIKE)


class Mentions:
    """`subject` is what a bare letter or "the data" stands for."""

    def __init__(self, question: Question, subject: Subject | None) -> None:
        self.model, self.subject = question.model, subject
        self._vocabulary = question.scope.vocabulary
        data = {name: Event(None, data) for name, data in question.scope.data.items()}
        self._entries, rows = [], len(self.model.hypotheses)
        self._exact: dict[str, Event] = {}  # with its case, since Yy may not be YY
        for name, event in (self._vocabulary.names | data).items():
            if event.hypotheses and rows > MOST_NAMED:
                continue
            label = () if event.hypotheses and rows > MOST_ROWS else question.names.label(event)
            own, said = words_in(" ".join((name, *label[:1]))), words_in(" ".join(label[1:]))
            self._entries.append(_Entry(event, frozenset(own), frozenset(said) - FILLER))
            self._exact |= {text: event for text in label if len(text) > 1}
        self._known = {word for entry in self._entries for word in entry.name | entry.label}

    def knows(self, word: str) -> bool:
        is_general = word in _NEGATIONS or word in _FOR_HYPOTHESIS or word in _FOR_DATA
        return is_general or bool(self._alike(word))

    def events(self, phrase: str) -> list[Event]:
        """Every one that fits it best; none if it names nothing here, or several things."""
        words = words_in(_signs_in_words(phrase))
        if len(phrase.strip()) > 1 or not self.subject:  # a letter may be the student's own
            if event := self._exact.get(phrase.strip()):
                return [event]
            with suppress(TutorError):
                return [self._vocabulary.event(phrase)]
        is_negative = sum(word in _NEGATIONS for word in words) % 2 == 1
        words = [word for word in words if word not in _NEGATIONS]
        for group, others in (_ALIKE, _ALIKE[::-1]):  # "no condition", where the model has "well"
            content = set(words) - FILLER
            if content and content <= group and not any(map(self._alike, content)):
                words, is_negative = [min(others)], not is_negative
                break
        is_letter = len(words) == 1 and len(words[0]) == 1 and words[0].isalpha()
        found = (
            opposite(self.model, event) if negative != is_negative else event
            for event, negative in self._fitting(words, is_letter)
        )
        return list(dict.fromkeys(e for e in found if e and e.hypotheses != frozenset()))

    def in_passing(self, text: str) -> list[Event]:
        """In order, each that a single word of a sentence picks out. "Have it" is the subject."""
        found, is_denied, words = [], False, words_in(text)
        for before, word in zip(["", *words], words, strict=False):
            events: list[Event] = []
            if word == "it" and before in ("have", "has", "got") and self.subject:
                events = [Event(self.subject.rows)]
            elif word in _NEGATIONS:
                is_denied = not is_denied
            elif word == "a" and (words == ["a"] or before in self._known - FILLER):  # "coin A"
                events = [entry.event for entry in self._entries if entry.name == {"a"}]
            elif word not in FILLER and self._alike(word) and word not in ("test", "data"):
                fits = set(self._fitting([word], is_letter=False))
                events = [
                    e for each, no in fits if (e := opposite(self.model, each) if no else each)
                ]
            if len(set(events)) == 1:
                event = opposite(self.model, events[0]) if is_denied else events[0]
                found += [event] if event else []
                is_denied = False
        if words and words[-1] in _NEGATIONS and not found and self.subject:  # "and the rest don't"
            return [Event(self.model.everything - self.subject.rows)]
        return found

    def halves(self, phrase: str) -> list[str]:
        """Cut where it turns from hypotheses to data, or back: "sick people|test positive"."""
        if self.events(phrase):
            return [phrase]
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

    def _alike(self, word: str) -> set[str]:
        if not word.isalpha() or word in FILLER:
            return {word} & self._known
        return {known for known in self._known if known.isalpha() and is_alike(word, known)}

    def _fitting(self, words: list[str], is_letter: bool) -> Iterator[tuple[Event, bool]]:
        """Each with whether the words that fit it hold a denial, as `no spot` does."""
        alike = {word: self._alike(word) for word in words}
        scores = [_initial(words[0], e) if is_letter else _score(alike, e) for e in self._entries]
        best = max(scores, default=0)
        fits = [e for e, score in zip(self._entries, scores, strict=True) if score == best > 0]
        seen = Event(None, self.subject.data) if self.subject else None
        if is_letter and any(entry.event == seen for entry in fits):  # W, for what the witness said
            fits = [entry for entry in fits if entry.event == seen or entry.event.hypotheses]
        content = set(words) if is_letter else set(words) - FILLER
        if self.subject and len(content) == 1 and best < _NAMED:
            if content <= _FOR_HYPOTHESIS:
                yield Event(self.subject.rows), False
            elif content <= _FOR_DATA:
                fits = [entry for entry in fits if entry.event.hypotheses]
        for entry in fits:
            is_named = (
                best >= _INITIAL if is_letter else any(entry.name & w for w in alike.values())
            )
            yield entry.event, not _NEGATIONS.isdisjoint(entry.name if is_named else entry.label)
        if self.subject and len(content) == 1 and best < _NAMED and content <= _FOR_DATA:
            yield Event(None, self.subject.data), False


def _initial(letter: str, entry: _Entry) -> int:
    if letter in entry.name:
        return _NAMED
    for words, worth in ((entry.name, _INITIAL), (entry.label, _LABELLED)):
        if any(word.startswith(letter) for word in words - _NEGATIONS):
            return worth
    return 0


def _score(alike: dict[str, set[str]], entry: _Entry) -> int:
    """Nothing if a number is missing on either side, or a word belongs to something else."""
    if all(map(str.isalpha, alike)) and not all(map(str.isalpha, entry.name)):
        return 0
    score = 0
    for word, known in alike.items():
        if known & entry.name:
            score += _LABELLED if word in FILLER else _NAMED
        elif known & entry.label:
            score += _LABELLED
        elif word not in FILLER | _FOR_DATA and (known or not word.isalpha()):
            return 0
    return score


def _signs_in_words(phrase: str) -> str:
    phrase = re.sub(
        r"(?i)\b([a-su-z])([-+])", lambda m: m[1] if m[2] == "+" else f"~{m[1]}", phrase
    )
    phrase = re.sub(r"(?i)[~¬!]|(?<=\w)(?:'(?![a-z])|\^\W?c\b|ᶜ|[\u0304\u0305])", " not ", phrase)
    phrase = re.sub(r"(?i)(?:\bt)?\+(?:ve)?", " positive ", phrase)
    return re.sub(r"(?i)(?:\bt)?-(?:ve\b|(?![\w.]))", " negative ", phrase)
