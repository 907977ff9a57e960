"""The mark for a named distribution: its family, and then each parameter as a number."""

from collections.abc import Iterable
from fractions import Fraction

from tutor.bank.question import Key, NamedPart, Question
from tutor.engine.approximate import Approximate, square_root
from tutor.notation.typed import Reading, Unreadable
from tutor.notation.typed_laws import PARAMETERS, POWERS, TypedParameter, read_law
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
    power = powers.get(law.second_name(part.family, unnamed), 1)
    first = _parameter(part, foreseen(question, part, 0), law.parameters[0], 1, own)
    second = _parameter(
        part, foreseen(question, part, 1), law.parameters[1], power, own + first.own
    )
    others = {1, *powers.values()} - {power}
    if not second.accepted and any(
        _gives(law.parameters[1].reading, part.keys[1], n) for n in others
    ):
        second = second._replace(verdict="wrong", ground="other-spelling")
    return as_read(whole_sheet([first, second]), law.text(unnamed), text)


def parameter_names(part: NamedPart) -> tuple[str, str]:
    first, second = PARAMETERS[part.family]
    return first, "variance" if second == "var" else second


def _parameter(
    part: NamedPart, cell: Foreseen, typed: TypedParameter, power: int, own: Own
) -> Mark:
    key, reading = cell.key, typed.reading
    if typed.root and power == 1 and part.family == "Normal" and key is part.keys[1]:
        reading, power = typed.root, 2
    own_keys = followed(part.working, key, own)
    if power != 1 or isinstance(reading.value, Approximate):
        known = (key._replace(value=mistake.value) for mistake in cell.known)
        reading = _converted(reading, power, [key, *own_keys, *known])
    result = judge(reading, cell)
    if not result.accepted and fits_any(reading, own_keys):
        result = Mark("follow-through", "", reading.value)
    elif result.verdict == "close" and key.value % 1 == reading.value % 1 == 0:
        # 10 for 11 is a miscount, and no rounding.
        result = result._replace(verdict="wrong", ground="mistake" if result.matched else "")
    return result._replace(own=(own_value(key, result),))


def _converted(reading: Reading, power: int, keys: Iterable[Key]) -> Reading:
    """An sd of 3.33 stands for any variance whose root rounds to it."""
    x = reading.value
    if x <= 0 and power != 1:
        return reading
    return Reading(next((key.value for key in keys if _gives(reading, key, power)), x**power))


def _gives(reading: Reading, key: Key, power: int) -> bool:
    if power != 1 and key.value <= 0:
        return False
    x: Fraction = square_root(key.value) if power == 2 else key.value**power
    tolerance = key.tolerance and key.tolerance * abs(x / key.value / power)
    is_same = abs(reading.value - x) <= abs(x) / 10**12
    return is_same or bands.is_correct(reading.value, key._replace(value=x, tolerance=tolerance))
