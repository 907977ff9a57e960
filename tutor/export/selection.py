"""What goes into an export: the questions, their variants, and notes on what does not fit."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from math import prod
from typing import NamedTuple

from tutor.authoring.variants import for_a_class
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.classroom.setting.quiz_file import Slot
from tutor.errors import TutorError
from tutor.long_jobs import counted

MOST_DRAWS = 50_000
Worth = Callable[[Question], list[Fraction]]


def own_points(question: Question) -> list[Fraction]:
    return [part.points for part in question.parts]


class Seat(NamedTuple):
    """One place in a quiz. Each student gets one of its questions, which sit nowhere else."""

    templates: list[Template]
    worth: Worth = own_points


class Selection(NamedTuple):
    title: str
    seats: list[Seat]
    variants: int
    seed: int = 0
    close: Fraction = Fraction(1, 2)  # the share of the points for a close answer


class Notes:
    """What the instructor should know: headings, the places each applies to, and their details."""

    def __init__(self) -> None:
        self.headings: dict[str, dict[str, dict[str, None]]] = {}

    def add(self, heading: str, place: str = "", *details: str) -> None:
        places = self.headings.setdefault(heading, {})
        if place:
            places.setdefault(place, {}).update(dict.fromkeys(details))

    def lines(self) -> Iterator[str]:
        for heading, places in self.headings.items():
            yield heading + (":" if places else ".")
            if any(places.values()):
                yield from (f"  {place}: {', '.join(more)}" for place, more in places.items())
            elif places:
                yield "  " + ", ".join(places)


def seats_for(picks: Iterable[Slot], seed: int) -> list[Seat]:
    """An LMS draws for each seat separately, so pools are dealt out until none overlap."""
    seats: list[tuple[Seat, list[Template]]] = []
    taken: set[Template] = set()
    for entry in picks:
        pool = sorted(entry.pool, key=lambda t: sha256(f"{seed}/{t.id!a}".encode()).digest())
        for template in [t for t in pool if t not in taken][: entry.pick]:
            taken.add(template)
            seats.append((Seat([template], entry.part_points), pool))
    for template in dict.fromkeys(t for _, pool in seats for t in pool if t not in taken):
        fitting = (seat.templates for seat, pool in seats if template in pool)
        min(fitting, key=len).append(template)
    return [seat for seat, _ in seats]


def check_size(selection: Selection) -> None:
    draws = sum(
        selection.variants
        if template.as_written.shuffles
        else min(selection.variants, prod(template.as_written.values.sizes.values()))
        for seat in selection.seats
        for template in seat.templates
    )
    if draws > MOST_DRAWS:
        raise TutorError(
            f"that is {draws:,} variants in all, and the most is {MOST_DRAWS:,}; "
            "lower --variants, or export one topic at a time"
        )


def draw_variants(template: Template, wanted: int, seed: int, notes: Notes) -> Iterator[Question]:
    found = 0
    for name in (name for name, image in template.images.items() if image is None):
        notes.add("Images that cannot be read, so their descriptions are shown", template.id, name)
    for question in counted(islice(for_a_class(template, seed), wanted), template.id, wanted):
        found += 1
        yield question
    if template.as_written.shuffles:
        notes.add("Choices shuffled once for each variant, and not for each student", template.id)
    elif found < wanted and template.varies:
        notes.add("Fewer sound variants than you asked for", f"{template.id} ({found})")
    elif found < wanted:
        notes.add("The same for everyone, having no values that vary", template.id)


def part_name(question: Question, index: int) -> str:
    return question.id + (f" part {index + 1}" if len(question.parts) > 1 else "")
