"""The short items of a drill: one part of a question, with numbers not used before."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from tutor.authoring.variants import variants
from tutor.bank.prompt import choice_value
from tutor.bank.question import ChoicePart, Part, Question
from tutor.bank.template import Template
from tutor.dialogue.asking import ask, sheet_table
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.progress.records import GOOD, WeakSpot, place_of
from tutor.sessions.recording import Recorder
from tutor.sessions.traps import exposing, exposing_part
from tutor.sessions.visit import recap

MOST_BEFORE = 3  # earlier parts, which have to be shown for a part to make sense
STORIES_A_SLIP = 2
SMALL_BANK = 12  # questions: too few to leave any out
Pool = Mapping[Template, Sequence[int]]  # the parts to ask; none named means any short one


class Item(NamedTuple):
    template: Template
    question: Question
    number: int  # of the part, from 0

    @property
    def part(self) -> Part:
        return self.question.parts[self.number]

    def shown(self) -> list[Message]:
        """A part may lean on those before it, so they are given with their answers."""
        story, prompt = self.question.story, self.part.prompt
        before, asked = self.question.parts[: self.number], self._answers(self.part)
        earlier = recap(before, withheld=[part for part in before if asked & self._answers(part)])
        messages = [*([Say(story)] if story else []), *earlier, *ask(prompt, 0, 1)]
        if prompt.kind == "table":
            how = "Type it on one line, a column at a time, with `;` between columns."
            messages += [sheet_table(prompt), Say(how, "aside")]
        return messages

    def _answers(self, part: Part) -> set[Fraction | None]:
        """Two parts that share one of these give each other away."""
        if not isinstance(part, ChoicePart):
            return {key.value for key in part.keys}
        values = {choice_value(choice.text) for choice in part.choices if choice.correct} - {None}
        if values and part.answer is not None:  # the number that the right choice is nearest to
            with suppress(TutorError):
                values.add(self.question.scope.number(part.answer))
        return values


class Dealer:
    def __init__(self, pool: Pool, random: Random) -> None:
        self.pool, self.random = pool, random
        self._variants: dict[Template, Iterator[Question]] = {}
        self._last: dict[Template, Question] = {}

    def items(self) -> Iterator[Item]:
        """Without end. A part with fixed numbers comes twice only when nothing else is left."""
        unasked: dict[Template, list[int]] = {}
        while True:
            hand = [t for t in self.pool if unasked.get(t, True) or t.varies] or list(self.pool)
            for template in self.random.sample(hand, len(hand)):
                if not unasked.get(template):
                    parts = list(self.pool[template] or short_parts(template.as_written))
                    # Forwards from anywhere, since a part shows the answers to those before it.
                    start = self.random.randrange(len(parts))
                    unasked[template] = parts[start:] + (parts[:start] if template.varies else [])
                yield self.deal(template, unasked[template].pop(0))

    def deal(self, template: Template, number: int) -> Item:
        question = next(self._variants.get(template, iter(())), None)
        if question is None:
            fresh = self._variants[template] = variants(template, self.random.getrandbits(48))
            question = next(fresh)
            if question.drawn == self._last.get(template, template.as_written).drawn:
                question = next(fresh, question)
        self._last[template] = question
        return Item(template, question, number)


def short_parts(question: Question) -> list[int]:
    """Numbers and choices near the start; failing that, the first part, whatever it is."""
    near = enumerate(question.parts[: MOST_BEFORE + 1])
    return [i for i, part in near if not part.prompt.sheet] or [0]


def usual_pool(templates: Sequence[Template], recorder: Recorder) -> Pool:
    """The topics that practice has reached, if it has been used; no question that is all tables."""
    cards = recorder.history.cards()
    next_new = next((t for t in templates if place_of(t) not in cards), None)
    reached = {t.topic for t in templates if place_of(t) in cards or t is next_new}
    on_course = len(templates) > SMALL_BANK and recorder.history.has_practised()
    met = [t for t in templates if t.topic in reached or not on_course]
    short = [t for t in met if not all(t.tables[: MOST_BEFORE + 1])]
    return dict.fromkeys(short or met, ())


def weak_pool(templates: Sequence[Template], recorder: Recorder) -> Pool:
    """Parts lately missed, questions that needed help, and other stories with the same traps."""
    at = {place_of(template): template for template in templates}
    cards = recorder.history.cards()
    pool: dict[Template, list[int]] = {
        at[place]: [] for place, c in cards.items() if place in at and c.tried and c.rating < GOOD
    }
    for spot in recorder.history.tallies(WeakSpot):
        template = at.get((spot.bank, spot.question))
        if template and spot.owed and spot.part < template.part_count:
            pool.setdefault(template, []).append(spot.part)
    started = {t.topic for place, t in at.items() if place in cards or t in pool}
    for slip in recorder.slips():
        others = (t for t in templates if t.topic in started and t not in pool)
        for template in islice(exposing(others, slip.mistake), STORIES_A_SLIP):
            pool[template] = [exposing_part(template.as_written, slip.mistake) or 0]
    return pool
