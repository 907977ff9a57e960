"""Drawing sound variants. A seed gives the same one on every machine: the draws are hashes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count, islice, product
from math import prod

from tutor.bank.question import Key, NumberPart, Question
from tutor.bank.template import Template
from tutor.bank.values import Picker
from tutor.caching import once_for_each
from tutor.errors import TutorError
from tutor.notation.display import as_float, rounded
from tutor.teaching.marking import bands
from tutor.teaching.mistakes.finding import mistakes
from tutor.teaching.mistakes.record import Mistake

MOST_REPEATS = 2000  # draws in a row that bring nothing new, before the search ends
MOST_UNSOUND = 300
PROBES = 24
Drawn = Mapping[str, str]
Clash = tuple[int, str]  # a part's index, and a mistake that its key cannot be told from


def draw_variant(template: Template, seed: int | str, other_than: Drawn | None = None) -> Question:
    """One variant; a different one from `other_than` if there is any."""
    found = variants(template, seed)
    first = next(found)
    return next(found, first) if first.drawn == other_than else first


def variants(template: Template, seed: int | str) -> Iterator[Question]:
    """Distinct sound variants, always at least one, until they run out."""
    if not template.varies:
        yield template.as_written
        return
    best, fewest, misses = template.as_written, None, 0
    for drawn in _distinct(template, (_hashed(f"{seed}/{template.id}/{n}") for n in count())):
        misses += 1
        with suppress(TutorError):
            question = template.with_values(drawn)
            found = clashes(question)
            if found and (found := found - unavoidable(template)):
                if fewest is None or len(found) < fewest:
                    best, fewest = question, len(found)
            else:
                fewest, misses = 0, 0
                yield question
        if misses > (MOST_UNSOUND if fewest is not None else 10 * MOST_UNSOUND):
            break
    if fewest != 0:
        yield best


def survey(template: Template, size: int) -> Iterator[Drawn]:
    """Every combination if there are few; otherwise the corners, every option, and a scatter."""
    sizes = template.as_written.values.sizes

    def at(indices: tuple[int, ...]) -> Picker:
        chosen = dict(zip(sizes, indices, strict=True))
        return lambda name, options: chosen.get(name, 0) % options

    def along(step: int, steps: int) -> Picker:
        return lambda _, options: step % options if options <= steps else step * options // steps

    if prod(sizes.values()) <= size:
        return _distinct(template, map(at, product(*map(range, sizes.values()))))
    steps = min(max(sizes.values()), size)
    picks = chain(
        map(at, islice(product(*[(0, -1)] * len(sizes)), size // 2)),
        (along(step, steps) for step in range(steps)),
        (_hashed(f"survey/{n}") for n in range(size // 2)),
    )
    return _distinct(template, picks)


def clashes(question: Question) -> set[Clash]:
    return {
        (i, mistake.id)
        for i, part in enumerate(question.parts)
        if isinstance(part, NumberPart)
        for mistake in mistakes(question, part)
        if _clash(mistake, part.key)
    }


def _clash(mistake: Mistake, key: Key) -> bool:
    size = as_float(key.value)
    if key.tolerance is None and abs(as_float(mistake.value) - size) > 0.15 * abs(size):
        return False  # most mistakes are far off, and floats say so quickly
    return would_pass(mistake, key) or bands.in_band(mistake.value, key)


def would_pass(mistake: Mistake, key: Key) -> bool:
    """Whether a student who makes this mistake, and perhaps rounds, is marked correct."""
    typed = (mistake.value, rounded(mistake.value, 3), rounded(mistake.value, 2))
    return any(bands.is_exact_or_rounded(x, key) for x in typed)


@once_for_each  # every draw that clashes asks for them
def unavoidable(template: Template) -> set[Clash]:
    """The clashes that no numbers avoid, and those that the author allows."""
    always = clashes(template.as_written)
    for drawn in survey(template, PROBES):
        with suppress(TutorError):
            always = always and always & clashes(template.with_values(drawn))
    parts = enumerate(template.as_written.parts)
    return always | {(i, id) for i, part in parts for id in part.allowed}


def _hashed(label: str) -> Picker:
    def pick(name: str, options: int) -> int:
        digest = sha256(f"{label}/{name}".encode(errors="surrogatepass")).digest()
        return int.from_bytes(digest) % options

    return pick


def _distinct(template: Template, picks: Iterator[Picker]) -> Iterator[Drawn]:
    seen: set[tuple[tuple[str, str], ...]] = set()
    space = prod(template.as_written.values.sizes.values())
    repeats = 0
    for pick in picks:
        drawn = template.picked(pick)
        if (identity := tuple(drawn.items())) not in seen:
            seen.add(identity)
            repeats = 0
            yield drawn
        elif (repeats := repeats + 1) > (MOST_REPEATS if len(seen) < space else 20):
            return
