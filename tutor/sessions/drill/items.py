"""The short items of a drill: one part of a question, with numbers not used before."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from tutor.authoring.variants import Drawn, variants
from tutor.bank.prompt import choice_value
from tutor.bank.question import ChoicePart, Part, Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Template
from tutor.dialogue.asking import ask_part, sheet_table
from tutor.dialogue.chat import Saved
from tutor.dialogue.saving import restore_random, saved_random, saved_template
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.progress.records import GOOD, WeakSpot, place_of
from tutor.sessions.mistake_targets import exposing, exposing_part
from tutor.sessions.recap import recap
from tutor.sessions.recording import Recorder

MOST_BEFORE = 3  # earlier parts, which have to be shown for a part to make sense
STORIES_A_SLIP = 2
SMALL_BANK = 12  # questions: too few to leave any out
Pool = Mapping[Template, Sequence[int]]  # the parts to ask; none named means any short one


class DrillItem(NamedTuple):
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
        messages = [*([Say(story)] if story else []), *earlier, *ask_part(prompt)]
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


class _Run:
    """One seed's variants of a question, in turn."""

    def __init__(self, template: Template, seed: int, used: int = 0) -> None:
        self.seed, self.used = seed, used
        # Drawing from the start for each item would take time in the square of a drill's length.
        self._rest = islice(variants(template, seed), used, None)

    def take(self) -> Question | None:
        self.used += 1
        return next(self._rest, None)


class Dealer:
    def __init__(self, pool: Pool, random: Random) -> None:
        self.pool, self.random = pool, random
        self._round: list[Template] = []  # still to come before any comes again
        self._unasked: dict[str, list[int]] = {}  # these three are by id
        self._runs: dict[str, _Run] = {}
        self._last: dict[str, Drawn] = {}

    def next(self) -> DrillItem:
        """A part with fixed numbers comes twice only when nothing else is left."""
        if not self._round:
            hand = [t for t in self.pool if self._unasked.get(t.id, True) or t.varies]
            hand = hand or list(self.pool)
            self._round = self.random.sample(hand, len(hand))
        template = self._round.pop(0)
        if not self._unasked.get(template.id):
            parts = list(self.pool[template] or short_parts(template.as_written))
            # Forwards from anywhere, since a part shows the answers to those before it.
            start = self.random.randrange(len(parts))
            self._unasked[template.id] = parts[start:] + (parts[:start] if template.varies else [])
        return self.deal(template, self._unasked[template.id].pop(0))

    def deal(self, template: Template, number: int) -> DrillItem:
        run = self._runs.get(template.id)
        if not (question := run.take() if run else None):
            run = self._runs[template.id] = _Run(template, self.random.getrandbits(48))
            question = run.take() or template.as_written
            if question.drawn == self._last.get(template.id, template.as_written.drawn):
                question = run.take() or question
        self._last[template.id] = question.drawn
        if question.shuffles:
            question = shuffled(question, str(self.random.getrandbits(48)))
        return DrillItem(template, question, number)

    def saved(self) -> Saved:
        return {
            "pool": [[template.id, list(parts)] for template, parts in self.pool.items()],
            "random": saved_random(self.random),
            "round": [template.id for template in self._round],
            "unasked": {id: list(parts) for id, parts in self._unasked.items()},
            "runs": {id: [run.seed, run.used] for id, run in self._runs.items()},
            "last": {id: dict(drawn) for id, drawn in self._last.items()},
            "sizes": {template.id: template.part_count for template in self.pool},
        }

    def restore(self, saved: Saved, templates: Mapping[str, Template]) -> None:
        at = {id: saved_template(templates, id, size) for id, size in saved["sizes"].items()}
        self.pool = {at[id]: parts for id, parts in saved["pool"]}
        restore_random(self.random, saved["random"])
        self._round = [at[id] for id in saved["round"]]
        self._unasked = {id: list(parts) for id, parts in saved["unasked"].items()}
        self._runs = {id: _Run(at[id], *run) for id, run in saved["runs"].items()}
        self._last = dict(saved["last"])


def short_parts(question: Question) -> list[int]:
    """Numbers and choices near the start; failing that, the first part, whatever it is."""
    near = enumerate(question.parts[: MOST_BEFORE + 1])
    return [i for i, part in near if not part.prompt.sheet] or [0]


def drill_pool(templates: Sequence[Template], recorder: Recorder, weak: bool) -> tuple[Pool, str]:
    """With a note for the student, if it is not what they asked for."""
    if weak and (pool := weak_pool(templates, recorder)):
        return pool, ""
    note = "I know of no weak spots here, so this is a mix." if weak else ""
    return usual_pool(templates, recorder), note


def usual_pool(templates: Sequence[Template], recorder: Recorder) -> Pool:
    """What practice has taught, if it has been used; no question that is all tables."""
    cards = recorder.history.cards()
    on_course = len(templates) > SMALL_BANK and recorder.history.has_practised()
    seen = [t for t in recorder.bank.templates.values() if place_of(t) in cards] or templates[:1]
    topics, skills = {t.topic for t in seen}, {skill for t in seen for skill in t.skills}
    taught = [t for t in templates if t.topic in topics and skills.issuperset(t.skills)]
    met = taught if taught and on_course else templates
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
