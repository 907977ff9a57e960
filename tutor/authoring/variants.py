"""Drawing sound variants. A seed gives the same one on every machine: the draws are hashes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from hashlib import sha256
from itertools import chain, count, cycle, islice, product, takewhile
from math import inf, prod
from typing import NamedTuple

from tutor.bank.problems import Unsound
from tutor.bank.question import NumberPart, Question
from tutor.bank.shuffling import shuffled
from tutor.bank.template import Template
from tutor.bank.values import Picker
from tutor.caching import once_for_each
from tutor.effort import MAX_EFFORT, spent_so_far
from tutor.errors import TutorError
from tutor.notation.display import as_float, rounded
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen, foreseen
from tutor.teaching.marking.numbers import judge
from tutor.teaching.mistakes.catalogue import FAIR_IF_RARE
from tutor.teaching.mistakes.record import Mistake

MOST_REPEATS = 2000  # draws in a row that bring nothing new, before the search ends
MOST_UNSOUND = 300
PROBES = 24
SURVEY_EFFORT = 500_000  # in building its variants; looking for clashes takes a few times that
SURVEY = 64  # variants that `check` builds
Drawn = Mapping[str, str]
_Filter = Callable[[str], bool]
Clash = tuple[int, str]  # a part's index, and a mistake that its key cannot be told from


class Surveyed(NamedTuple):
    """One of the variants that `check` builds, or why it could not be built."""

    drawn: Drawn
    pick: Picker
    built: Question | TutorError


def surveyed(template: Template) -> list[Surveyed]:
    """Empty, if the question does not vary or cannot be built as it is written."""
    try:
        picks = survey(template, affordable(template, SURVEY)) if template.varies else ()
    except Unsound:
        return []
    found = []
    for drawn, pick in picks:
        try:
            is_written = drawn == template.as_written.drawn
            built = template.as_written if is_written else template.with_values(drawn, MAX_EFFORT)
            found.append(Surveyed(drawn, pick, built))
        except TutorError as error:
            found.append(Surveyed(drawn, pick, error))
    return found


def affordable(template: Template, builds: int) -> int:
    """Fewer of a question that is slow to build."""
    return max(min(builds, int(SURVEY_EFFORT / template.as_written.effort)), 1)


def draw_variant(template: Template, seed: int | str, other_than: Drawn | None = None) -> Question:
    """One variant; a different one from `other_than` if there is any."""
    found = variants(template, seed)
    first = next(found)
    return shuffled(next(found, first) if first.drawn == other_than else first, f"seed {seed}")


def for_a_class(template: Template, seed: int | str) -> Iterator[Question]:
    """The variants, each in an order of its own. Then they come again in other orders, if any."""
    if not template.as_written.shuffles:
        yield from variants(template, seed)
        return
    seen, misses = set(), 0
    for n, question in enumerate(cycle(variants(template, seed))):
        # A key holds this, and must not give away the seed that all else was drawn from.
        question = shuffled(
            question, sha256(f"{seed}/{template.id!a}/{n}".encode()).hexdigest()[:12]
        )
        look = (*question.drawn.items(), *(part.prompt.choices for part in question.parts))
        if (misses := misses + 1 if look in seen else 0) > MOST_UNSOUND:
            return
        if not misses:
            seen.add(look)
            yield question


def variants(template: Template, seed: int | str) -> Iterator[Question]:
    """Distinct variants that may be dealt, always at least one, until they run out."""
    if not template.varies:
        yield template.as_written
        return
    misses, has_any, since = 0, False, spent_so_far()
    for drawn, pick in _distinct(template, (_hashed(f"{seed}/{template.id}/{n}") for n in count())):
        misses += 1
        with suppress(TutorError):
            question = template.with_values(drawn, MAX_EFFORT)
            if not passed_over_for(template, question, pick):
                yield question
                misses, has_any, since = 0, True, spent_so_far()
        is_tired = spent_so_far() - since >= MAX_EFFORT
        if is_tired or misses > (MOST_UNSOUND if has_any else 10 * MOST_UNSOUND):
            break
    if not has_any:
        yield template.as_written


def passed_over_for(template: Template, question: Question, pick: Picker) -> set[Clash]:
    """The clashes that keep a variant from being dealt; none, if it is the best for some value."""
    if not (found := _to_avoid(template, question.drawn, question)):
        return set()
    for name, size in template.as_written.values.sizes.items():
        if len(found) <= _fewest_clashes(template, name, pick(name, size)):
            return set()
    return found


def _to_avoid(template: Template, drawn: Drawn, built: Question | None = None) -> set[Clash]:
    """What is a fair approximation for a rare event stands: a low prior is often the lesson."""
    found = unfair_clashes(template, drawn, built)
    return found and found - unavoidable(template)


def unfair_clashes(template: Template, drawn: Drawn, built: Question | None = None) -> set[Clash]:
    """All but those of mistakes that are fair for a rare event."""
    if (at := tuple(drawn.items())) not in (kept := _clashes_so_far(template)):
        kept[at] = clashes(
            built or template.with_values(drawn, MAX_EFFORT), lambda id: id not in FAIR_IF_RARE
        )
    return kept[at]


@once_for_each  # the probes for each value meet the same variants, which doubles `check`'s time
def _clashes_so_far(template: Template) -> dict[tuple[tuple[str, str], ...], set[Clash]]:
    return {}


def _fewest_clashes(template: Template, name: str, option: int) -> float:
    """Among the variants in which one value is held at this option."""
    if (name, option) not in (kept := _fewest_so_far(template)):
        fewest = inf
        for drawn, _ in survey(template, affordable(template, PROBES), held={name: option}):
            with suppress(TutorError):
                found = _to_avoid(template, drawn)
                if not (fewest := min(fewest, len(found))):
                    break
        kept[name, option] = fewest
    return kept[name, option]


@once_for_each
def _fewest_so_far(template: Template) -> dict[tuple[str, int], float]:
    return {}


def survey(
    template: Template, size: int, held: Mapping[str, int] = {}
) -> Iterator[tuple[Drawn, Picker]]:
    """Every combination if there are few; otherwise the corners, every option, and a scatter."""
    sizes = {name: n for name, n in template.as_written.values.sizes.items() if name not in held}

    def holding(pick: Picker) -> Picker:
        return lambda name, options: held[name] % options if name in held else pick(name, options)

    def at(indices: tuple[int, ...]) -> Picker:
        chosen = dict(zip(sizes, indices, strict=True))
        return lambda name, options: chosen.get(name, 0) % options

    def along(step: int, steps: int) -> Picker:
        return lambda _, options: step % options if options <= steps else step * options // steps

    if prod(sizes.values()) <= size:
        every = map(at, product(*map(range, sizes.values())))
        return _until_tired(_distinct(template, map(holding, every)))
    steps = min(max(sizes.values()), size)
    picks = chain(
        map(at, islice(product(*[(0, -1)] * len(sizes)), size // 2)),
        (along(step, steps) for step in range(steps)),
        (_hashed(f"survey/{n}") for n in range(size // 2)),
    )
    return _until_tired(_distinct(template, map(holding, picks)))


def _until_tired(picks: Iterator[tuple[Drawn, Picker]]) -> Iterator[tuple[Drawn, Picker]]:
    """For variants that take far more work than the question as written."""
    start = spent_so_far()
    return takewhile(lambda _: spent_so_far() - start < 2 * MAX_EFFORT, picks)


def clashes(question: Question, is_wanted: _Filter = bool) -> set[Clash]:
    """Only of the mistakes whose ids are wanted, which saves marking the rest."""
    return {
        (i, mistake.id)
        for i, part in enumerate(question.parts)
        if isinstance(part, NumberPart)
        for mistake in passing(foreseen(question, part), 3, is_wanted)
    }


def passing(expected: Foreseen, digits: int, is_wanted: _Filter = bool) -> list[Mistake]:
    """The known mistakes that get full marks when they are typed to so many digits."""
    key = expected.key
    size = as_float(key.value)

    def passes(x: Fraction) -> bool:
        # Most are far off, which floats say quickly; and outside the band none is correct.
        if key.tolerance is None and abs(as_float(x) - size) > 0.1 * abs(size):
            return False
        if x == key.value:
            return True
        typed = _to_digits(x, digits)
        return bands.is_correct(typed.value, key) and judge(typed, expected).accepted

    return [m for m in expected.known if is_wanted(m.id) and passes(m.value)]


def _to_digits(x: Fraction, digits: int) -> Reading:
    """As a student would type it, who would not round an uncertain event to 1."""
    short = next((y for n in range(digits, 20) if (y := rounded(x, n)) != 1), x)
    reading = Reading(short)
    return reading._replace(zeros=max(digits - bands.written_from(reading).digits, 0))


@once_for_each  # every draw that clashes asks for them
def unavoidable(template: Template) -> set[Clash]:
    """The clashes that no numbers avoid, and those that the author allows."""
    always = unfair_clashes(template, template.as_written.drawn, template.as_written)
    for drawn, _ in survey(template, affordable(template, PROBES)):
        if not always:
            break
        with suppress(TutorError):
            always = always & unfair_clashes(template, drawn)
    parts = enumerate(template.as_written.parts)
    return always | {(i, id) for i, part in parts for id in part.allowed}


def _hashed(label: str) -> Picker:
    def pick(name: str, options: int) -> int:
        digest = sha256(f"{label}/{name}".encode(errors="surrogatepass")).digest()
        return int.from_bytes(digest) % options

    return pick


def _distinct(template: Template, picks: Iterator[Picker]) -> Iterator[tuple[Drawn, Picker]]:
    seen: set[tuple[tuple[str, str], ...]] = set()
    space = prod(template.as_written.values.sizes.values())
    repeats = 0
    for pick in picks:
        drawn = template.picked(pick)
        if (identity := tuple(drawn.items())) not in seen:
            seen.add(identity)
            repeats = 0
            yield drawn, pick
        elif (repeats := repeats + 1) > (MOST_REPEATS if len(seen) < space else 20):
            return
