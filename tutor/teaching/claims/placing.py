"""Which quantity a number amid ordinary words is, and whether those words say the same.

Only quantities that are open to tell are looked at, so a withheld value is like a wrong one.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Part, Question
from tutor.engine import quantities as q
from tutor.engine.events import CERTAIN, Event
from tutor.engine.model import opposite
from tutor.engine.quantities import Count, Probability, Quantity
from tutor.engine.update import MOST_ROWS
from tutor.errors import TutorError
from tutor.notation.display import rounded
from tutor.notation.loose_sums import LooseValue
from tutor.talk_data import entries_in, talk_data
from tutor.teaching.claims.measure_naming import namer_for
from tutor.teaching.claims.mentions import FILLER, words_in
from tutor.teaching.claims.spelling import are_among
from tutor.teaching.explaining.steps import open_to_tell, search_in
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import subject_for

CROWDS = tuple(Fraction(10**power) for power in range(2, 7))
_EVERYDAY = 10  # a whole number up to this is seldom a percentage, or a count in an unnamed crowd
_NARRATING, _HEDGING, _THOSE, _SUPPOSING = (
    frozenset(entries_in(talk_data("words")["working"][kind]))
    for kind in ("narrating", "hedging", "those", "supposing")
)
_RESULTS = {
    word: result
    for result in ("positive", "negative")
    for word in entries_in(talk_data("words")["working"][result])
}
_VERB = r"\b(?:are|is|have|has|tests?|gets?)\b"
_OF_EVERYONE = rf" ?(?:of (?:all |the )?\w+ |people )?{_VERB}"  # as in "5% of people are sick"


class Placed(NamedTuple):
    said: LooseValue
    quantity: Quantity | None = None  # that has this value
    crowd: Fraction = Fraction(1)  # that it is a count in; 100 for a percentage without its sign
    fits: bool = False  # its words name that quantity too, or it needs none
    instead: Quantity | None = None  # what its words name, which has another value
    is_reversed: bool = False


class _Words(NamedTuple):
    event: Event  # all that they mention
    data_first: bool
    by_name: Sequence[Quantity] | None  # None if they have no term such as "prior"


_NO_WORDS = _Words(CERTAIN, False, None)


def is_hedged(x: LooseValue) -> bool:
    """As in "not 0.5" and "more than 0.5"."""
    return not _HEDGING.isdisjoint(words_in(x.before))


def _covers(quantity: Quantity | None, event: Event) -> bool:
    """Whether the quantity is about all that the event mentions."""
    if not isinstance(quantity, Probability):
        return False
    own = quantity.of.also(quantity.given)
    return all(not theirs or mine == theirs for mine, theirs in zip(own, event, strict=True))


class Placer:
    def __init__(self, question: Question, part: Part, writer: Writer) -> None:
        self.model, self.working = writer.model, writer.working
        self._story = f"{question.story} {part.prompt.ask}"
        self.subject = subject_for(question, part) if part.working.goals else None
        self.namer = namer_for(question, writer, self.subject)
        is_open = open_to_tell(question, part, writer)
        steps = [] if search_in(part) else [step.quantity for step in part.working.steps()]
        self.steps, self.asked = set(steps), [key.quantity for key in part.keys if key.quantity]
        self.facts: dict[Quantity, Fraction] = {}
        for quantity in (*steps, *self._table()):
            with suppress(TutorError):
                if is_open(quantity):
                    self.facts[quantity] = writer.working.value(quantity)

    def place(self, values: Sequence[LooseValue]) -> list[Placed]:
        """In the crowd that explains most of them. A crowd that the line names is left out."""
        if not values:
            return []
        whole = self._words(" , ".join(f"{x.before} {x.after}" for x in values), True).event
        words = {x: self._words_of(x) for x in values}
        largest = max(values, key=lambda x: x.value)
        is_round = largest.value >= 100 and largest.value % 100 == 0 and not largest.claim
        options = [
            [self._placed(x, words[x], whole, crowd, False) for x in values]
            for crowd in (CROWDS if largest.value > _EVERYDAY else CROWDS[:1])
        ]
        if is_round and values[1:] and words[largest] == _NO_WORDS:
            others = (x for x in values if x is not largest)
            in_it = [self._placed(x, words[x], whole, largest.value, True) for x in others]
            if any(each.quantity or each.instead for each in in_it):
                return in_it
        return max(options, key=lambda each: sum(bool(p.quantity) + p.fits for p in each))

    def names_another(self, x: LooseValue) -> bool:
        """Whether the words of its clause name something other than what was asked."""
        words = self._words_of(x)
        if words.by_name:
            return set(words.by_name).isdisjoint(self.asked)
        events = [each for each in self.asked if isinstance(each, Probability | q.Odds)]
        if not events or words.by_name is not None or words.event == CERTAIN:
            return False
        return all(words.event not in (each.of, each.of.also(each.given)) for each in events)

    def names_a_secret(self, x: LooseValue) -> bool:
        """Whether it is said to be the chance of something else, which is not open to tell."""
        event = self._words_of(x).event
        is_given = any(isinstance(each, Probability) and each.given == event for each in self.asked)
        return not (is_given or Probability(event) in self.facts) and self.is_said_of_another(x)

    def is_said_of_another(self, x: LooseValue) -> bool:
        """As in "the chance of rain is 0.7", where rain is not what was asked."""
        is_stated = re.search(r"(?:\bis|\bare|[=:]) ?$", x.before)
        return bool(is_stated) and self._words_of(x).event != CERTAIN and self.names_another(x)

    def _table(self) -> Iterator[Quantity]:
        """Every cell of the tree, whether or not this part needs it."""
        model, subject = self.model, self.subject
        if not subject or len(model.rows) > MOST_ROWS:
            return
        other = opposite(model, Event(None, subject.data))
        results = [subject.data, *([other.data] if other else [])]
        if model.population:
            yield from (Count(Event(h, d)) for h in (None, *model.rows) for d in ((), *results))
        yield from map(q.belief, model.rows)
        for data in results:
            with suppress(TutorError):
                yield from [q.likelihood(model, data, row) for row in model.rows]
            yield from (q.numerator(row, data) for row in model.rows)
            yield q.total(data)

    def _placed(
        self, x: LooseValue, words: _Words, whole: Event, crowd: Fraction, is_named: bool
    ) -> Placed:
        found = list(self._matches(x, crowd, is_named))
        for each, size in found:
            if self._fits(x, each, words, whole):
                return Placed(x, each, size, fits=True)
        is_count = x.value > 1 and "%" not in x.text
        crowd = Fraction(1) if self.model.population else crowd
        found.sort(key=lambda pair: (not _covers(pair[0], words.event), pair[0] not in self.steps))
        quantity, scale = found[0] if found else (None, crowd if is_count else Fraction(1))
        instead = self._named(words, is_count)
        has_a_scale = is_named or not is_count or crowd > 100 or self.model.population
        is_known = instead in self.facts and (found or has_a_scale)
        is_short = not (is_count or words.by_name) and self._may_mean_more(x, words, quantity)
        if not is_known or is_short or any(instead == each for each, _ in found):
            instead = None
        is_likelihood = quantity is not None and q.role(quantity) is q.Role.LIKELIHOOD
        return Placed(x, quantity, scale, False, instead, is_likelihood and words.data_first)

    def _may_mean_more(self, x: LooseValue, words: _Words, quantity: Quantity | None) -> bool:
        """`B 0.2` may be short for the chance of B and the data, or of the data given B."""
        if all(words.event):  # a withheld reading can't be ruled out, whatever the value
            is_a_share = x.after.strip().startswith("of ")
            return not is_a_share and Probability(words.event) not in self.facts
        said = set(words_in(f"{x.before} {x.after}")) - FILLER - _NARRATING
        is_plain = re.match(_OF_EVERYONE, x.after) and all(map(self.namer.mentions.knows, said))
        is_of_a_group = self.namer.mentions.in_passing(re.split(_VERB, x.after)[0])
        return _covers(quantity, words.event) and bool(is_of_a_group or not is_plain)

    def _matches(
        self, x: LooseValue, crowd: Fraction, is_named: bool
    ) -> Iterator[tuple[Quantity, Fraction]]:
        is_bare = "%" not in x.text
        for quantity, value in self.facts.items():
            is_near = abs(x.value - value) * 100 < value
            is_a_match = is_near and x.value in (value, *(rounded(value, n) for n in range(3, 7)))
            if is_a_match and (is_bare if isinstance(quantity, Count) else value not in (0, 1)):
                yield quantity, Fraction(1)
        if not is_bare or self.model.population or x.value <= (1 if is_named else _EVERYDAY):
            return
        for quantity, value in self.facts.items() if is_named or crowd > 100 else ():
            if isinstance(quantity, Probability) and quantity.given == CERTAIN:
                gap = abs(value * crowd - x.value)
                if not gap or (x.text.isdigit() and gap <= min(x.value, Fraction(25)) / 50):
                    yield quantity, crowd
        for quantity, value in self.facts.items():
            if isinstance(quantity, Probability) and value * 100 == x.value and not is_named:
                yield quantity, Fraction(100)

    def _words_of(self, x: LooseValue) -> _Words:
        words = self._words(f"{x.before} {x.after}")
        if words.data_first and x.after.strip().startswith("of "):  # "catches 98% of the sick"
            rows, data = self._words(x.after).event
            return words._replace(data_first=bool(data or not rows))
        return words

    def _words(self, text: str, is_whole_line: bool = False) -> _Words:
        if not self.facts:  # as in a question with no model
            return _NO_WORDS
        mentions = self.namer.mentions
        plain = (w if mentions.knows(w) else _RESULTS.get(w, w) for w in words_in(text))
        events = mentions.in_passing(" ".join(plain))
        rows = [event.hypotheses for event in events if event.hypotheses]
        data = [event.data for event in events if event.data]
        is_turned = bool(rows and data and events[0].data) and _SUPPOSING.isdisjoint(words_in(text))
        is_named = not is_whole_line and self.namer.is_a_name(text)
        by_name = self.namer.meant(text).likely if is_named else None
        if len({*rows}) > 1 and not is_whole_line:
            by_name = by_name or ()
        return _Words(Event(next(iter(rows), None), next(iter(data), ())), is_turned, by_name)

    def _fits(self, x: LooseValue, quantity: Quantity, words: _Words, whole: Event) -> bool:
        said = set(words_in(f"{x.before} {x.after}"))
        if is_hedged(x):
            return False
        if words.by_name is not None:
            return quantity in words.by_name
        if words.event == CERTAIN:
            is_worked = quantity in self.steps and not self.working.step(quantity).is_given
            is_each = (
                bool(said & {"each", "all"})
                and self.model.uniform
                and q.role(quantity) is q.Role.PRIOR
            )
            others = said - FILLER - _NARRATING
            is_everyone = quantity == Count(CERTAIN) and are_among(others, self._story)
            return is_each or is_everyone or x.is_worked_out or (is_worked and not others)
        if not isinstance(quantity, Probability | Count):
            return False
        given = quantity.given if isinstance(quantity, Probability) else CERTAIN
        if given != CERTAIN and (words.data_first or given.data or "and" in said):
            return False
        is_a_path = x.claim is not None and "×" in x.claim.text and quantity in self.steps
        own, is_carried = quantity.of.also(given), is_a_path or not _THOSE.isdisjoint(said)
        return all(
            mine == theirs if theirs else not mine or mine == earlier or is_carried
            for mine, theirs, earlier in zip(own, words.event, whole, strict=True)
        )

    def _named(self, words: _Words, is_count: bool) -> Quantity | None:
        rows, data = words.event
        if words.by_name is not None or words.event == CERTAIN:
            return next(iter(words.by_name or ()), None)
        if is_count:
            return Count(words.event) if self.model.population else Probability(words.event)
        if rows and data:
            return None if words.data_first else q.likelihood(self.model, data, rows)
        return Probability(words.event)
