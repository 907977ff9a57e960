"""The mark for a named distribution: its family, and then each parameter as a number."""

from tutor.bank.question import Key, NamedPart, Question
from tutor.engine.approximate import Approximate, square_root
from tutor.notation.display import rounded
from tutor.notation.typed import Reading, Unreadable
from tutor.notation.typed_laws import PARAMETERS, POWERS, read_law
from tutor.teaching.marking import bands
from tutor.teaching.marking.follow_through import followed, own_value
from tutor.teaching.marking.foreseen import Foreseen, foreseen
from tutor.teaching.marking.marks import Mark, as_read
from tutor.teaching.marking.numbers import fits_any, judge
from tutor.teaching.marking.own import Own, is_modest
from tutor.teaching.marking.sheets import whole_sheet


def mark_named(question: Question, part: NamedPart, text: str, own: Own) -> Mark:
    law, unnamed = read_law(text, part.prompt.unnamed), part.prompt.unnamed
    if not all(is_modest(each.reading.value) for each in law.parameters):
        raise Unreadable("A number there has far too many digits.")
    law = law._replace(family=law.family or part.family)
    if law.family != part.family:
        return as_read(Mark("wrong", "family"), law.text(unnamed), text)
    powers = POWERS.get(part.family, {})
    power, (location, spread) = powers.get(law.second_name(part.family, unnamed), 1), law.parameters
    is_square = law.second_name(part.family, unnamed) == "var" and spread.root
    reading, power = (spread.root, 2) if spread.root and is_square else (spread.reading, power)
    first = _parameter(part, foreseen(question, part, 0), location.reading, 1, own)
    second = _parameter(part, foreseen(question, part, 1), reading, power, own)
    others = {1, *powers.values()} - {power}
    is_unexplained = second.verdict == "wrong" and not second.is_known_mistake
    if is_unexplained and any(_gives(reading, part.keys[1], other) for other in others):
        second = second._replace(ground="other-spelling", matched=())
    return as_read(whole_sheet([first, second]), law.text(unnamed), text)


def parameter_names(part: NamedPart) -> tuple[str, str]:
    first, second = PARAMETERS[part.family]
    second = part.prompt.unnamed if part.prompt.unnamed in POWERS.get(part.family, ()) else second
    return first, "variance" if second == "var" else second


def respelt(key: Key, power: int) -> Key:
    """The key for an sd, a scale or a precision, which to this power is the parameter."""
    if power == 1 or key.value <= 0:
        return key
    x = square_root(key.value) if power == 2 else key.value**power
    tolerance, limit = (
        size and size * x / key.value / abs(power) for size in (key.tolerance, key.limit)
    )
    return key._replace(value=x, tolerance=tolerance, limit=limit)


def _parameter(part: NamedPart, cell: Foreseen, reading: Reading, power: int, own: Own) -> Mark:
    """An sd of 3.33 stands for whichever foreseen variance has that root."""
    key, typed = cell.key, reading
    own_keys = followed(part.working, key, own)
    if (power != 1 and typed.value > 0) or isinstance(typed.value, Approximate):
        known = (key._replace(value=mistake.value) for mistake in cell.known)
        meant = (each.value for each in (key, *own_keys, *known) if _gives(typed, each, power))
        reading = Reading(next(meant, typed.value**power if typed.value > 0 else typed.value))
    result = judge(reading, cell)
    if not result.accepted and fits_any(reading, own_keys):
        result = Mark("follow-through", "", reading.value)
    elif (
        not result.accepted and power != 1 and typed.value == rounded(respelt(key, power).value, 2)
    ):
        result = Mark("close", "under-three-digits", reading.value)
    return result._replace(own=(own_value(key, result),))


def _gives(reading: Reading, key: Key, power: int) -> bool:
    key = respelt(key, power)
    is_same = abs(reading.value - key.value) <= abs(key.value) / 10**12
    return is_same or bands.is_correct(reading.value, key)
