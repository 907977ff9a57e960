"""A worked example: a sibling of a part, which gives none of a question's answers away."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tutor.authoring.variants import variants
from tutor.bank.question import ChoicePart, Key, Part, Question, key_for
from tutor.bank.template import Bank, Template
from tutor.messages import Ask, Equation, Message, Say, TextTable
from tutor.notation.typed import numbers_in
from tutor.sessions.recap import recap
from tutor.sessions.recording import numbers_of
from tutor.teaching.explaining.solutions import solution
from tutor.teaching.marking import bands

OWN_DRAWS, OTHER_DRAWS, MOST_STORIES = 8, 3, 12  # that are tried


class WorkedExample(NamedTuple):
    question: Question
    number: int  # of the part, from 0
    messages: list[Message]


@lru_cache(maxsize=2)  # holds what a planner rehearses, which can take 100 ms
def worked_example(
    bank: Bank,
    template: Template,
    index: int,
    question: Question,
    open_from: int = 0,
    seed: int = 0,
    besides: str = "",
) -> WorkedExample | None:
    """For a part of `template`, keeping `question`'s open parts secret.

    `besides` are numbers of that template which the student has just seen worked.
    """
    taken = {(question.id, numbers_of(question)), (template.id, besides)}
    siblings = _siblings(bank, template, index, seed)
    fresh = ((each, at) for each, at in siblings if (each.id, numbers_of(each)) not in taken)
    return first_safe_example(fresh, template.id, question, open_from)


def first_safe_example(
    siblings: Iterable[tuple[Question, int]], id: str, question: Question, open_from: int
) -> WorkedExample | None:
    """Each sibling comes with a part's index. `id` is the story that an example is wanted of."""
    secrets = _secrets(question, question.parts[open_from:])
    for sibling, at in siblings:
        part = sibling.parts[at]
        worked: list[Message] = [
            *([Say(sibling.story)] if sibling.story else []),
            *recap(sibling.parts[:at]),
            *Ask(part.prompt.ask, choices=part.prompt.choices).prose,
            *solution(sibling, part),
        ]
        if not any(bands.is_correct(x, key) for x in _numbers(worked) for key in secrets):
            how = "with other numbers" if sibling.id == id else "from another story"
            return WorkedExample(sibling, at, [Say(f"A worked example, {how}", "heading"), *worked])
    return None


def _siblings(
    bank: Bank, template: Template, index: int, seed: int
) -> Iterator[tuple[Question, int]]:
    """The same story first. A choice would be right for the same reason whatever its numbers."""
    if template.varies and not isinstance(template.as_written.parts[index], ChoicePart):
        yield from ((sibling, index) for sibling in islice(variants(template, seed), OWN_DRAWS))
    for story, at in islice(_other_parts(bank, template, index), MOST_STORIES):
        for sibling in islice(variants(story, seed), OTHER_DRAWS):
            # The numbers as written are those that the student will be asked.
            if sibling.drawn != story.as_written.drawn or not story.varies:
                yield sibling, at


def _other_parts(bank: Bank, template: Template, index: int) -> Iterator[tuple[Template, int]]:
    """From this topic and those before it, the nearest in skills first."""
    topics = list(bank.topics)
    taught = topics[: topics.index(template.topic) + 1]
    own = set(template.part_skills[index])
    ranked = [
        (
            (
                -len(shared),
                other.tables[at] != template.tables[index],
                len(set(skills) - own),
                other.topic != template.topic,
                at,
            ),
            other,
        )
        for other in bank.templates.values()
        if other is not template and other.topic in taught
        for at, skills in enumerate(other.part_skills)
        if (shared := own.intersection(skills)) or other.topic == template.topic
    ]
    nearest = [(other, rank[-1]) for rank, other in sorted(ranked, key=lambda found: found[0])]
    # To work a question that has only one set of numbers spoils it, so those come last.
    yield from (found for found in nearest if found[0].varies)
    yield from (found for found in nearest if not found[0].varies)


def _secrets(question: Question, parts: Sequence[Part]) -> list[Key]:
    """Their keys, or the numbers behind a choice. Cells copied from the story are no secret."""
    stated = numbers_in(question.story) | {Fraction(0), Fraction(1)}
    return [
        key
        for part in parts
        for key in part.keys or [key_for(part.working, goal) for goal in part.working.goals]
        if len(part.keys) == 1 or not (key.value in stated or _is_given(part, key))
    ]


def _is_given(part: Part, key: Key) -> bool:
    return key.quantity is not None and part.working.step(key.quantity).is_given


def _numbers(messages: Sequence[Message]) -> Iterator[Fraction]:
    for message in messages:
        if isinstance(message, Say | Equation):
            yield from numbers_in(message.text)
        elif isinstance(message, TextTable):
            yield from numbers_in(" ; ".join(c for r in (*message.rows, message.footer) for c in r))
