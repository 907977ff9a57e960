"""How near is near enough: the marking rules that compare one number with another."""

from fractions import Fraction
from typing import NamedTuple

from tutor.bank.question import Key
from tutor.notation.display import as_float, decimal, last_place, magnitude, rounded, stated
from tutor.notation.typed import Reading, Unreadable, read_number

PERCENT_CORRECT = 3
MANY_DIGITS = 99
MOST_DIGITS_COMPARED = 6
CLOSE_PARTS = 20  # within one part in 20
_JUST_UNDER = 1 - 1e-12


def band(key: Key) -> tuple[Fraction, Fraction]:
    """Everything from the first to the second is correct, unless it is a known mistake."""
    margin = Fraction(*_margin(key))
    return key.value - margin, key.value + margin


def _margin(key: Key) -> tuple[int, int]:
    """As a ratio of whole numbers, which are far quicker than fractions."""
    if key.tolerance is not None:
        return key.tolerance.as_integer_ratio()
    if key.form == "count":
        return 0, 1
    top, bottom = key.value.as_integer_ratio()
    top, bottom = PERCENT_CORRECT * (bottom - top if _is_likely(key) else abs(top)), 100 * bottom
    if key.limit is not None and top * key.limit.denominator > key.limit.numerator * bottom:
        return key.limit.as_integer_ratio()
    return top, bottom


def in_band(typed: Fraction, key: Key) -> bool:
    (gap, scale), (top, bottom) = _gap(typed, key.value), _margin(key)
    return gap * bottom <= top * scale and not _claims_certainty(typed, key)


def is_exact_or_rounded(typed: Fraction, key: Key) -> bool:
    """Correct whatever mistake it also matches."""
    x = key.value
    if typed.as_integer_ratio() == x.as_integer_ratio():
        return True
    # A whole number keeps three digits, since 130 for 126 is likelier to be another hypothesis.
    if key.is_on_grid and x and _rounds_to(x, typed, magnitude(x) - (2 if x % 1 == 0 else 1)):
        return not _claims_certainty(typed, key)
    if key.tolerance is not None:
        return in_band(typed, key)
    if key.form == "count" or not _within(typed, x, CLOSE_PARTS) or _claims_certainty(typed, key):
        return False
    if key.limit is not None and abs(typed - x) > key.limit:
        return _rounds_to(x, typed, magnitude(x) - 2)
    return _rounds_to(x, typed, max(magnitude(x) - 1, -3))


def is_correct(typed: Fraction, key: Key) -> bool:
    return is_exact_or_rounded(typed, key) or in_band(typed, key)


class Digits(NamedTuple):
    """A reading's digits, and the stretches of values that are typed so, to two digits or more."""

    digits: int  # significant ones, as they were typed; many, if the decimal never ends
    rounded: tuple[float, float]
    or_cut_off: tuple[float, float]


def written_from(reading: Reading) -> Digits:
    if not (typed := reading.value):
        return Digits(MANY_DIGITS, (0, 0), (0, 0))
    size, place, x = magnitude(typed), last_place(typed), abs(as_float(typed))
    digits = MANY_DIGITS if place is None else size - place + 1 + reading.zeros
    unit = 10.0 ** min(size - min(max(digits, 2), MOST_DIGITS_COMPARED) + 1, 300)
    low, high, cut = (
        (x - unit / 2) * _JUST_UNDER,
        (x + unit / 2) * _JUST_UNDER,
        (x + unit) * _JUST_UNDER,
    )
    if typed.numerator > 0:
        return Digits(digits, (low, high), (low, cut))
    return Digits(digits, (-high, -low), (-cut, -low))


def matches(typed: Fraction, mistake: Fraction) -> bool:
    """The mistake's own value, or that to two or more digits, though not rounded to 1."""
    if typed == mistake:
        return True
    return typed != 1 and bool(mistake) and _rounds_to(mistake, typed, magnitude(mistake) - 1)


def rounds_alike(typed: Fraction, mistake: Fraction, key: Key) -> bool:
    """Whether a long answer would match this mistake, had it been typed to three digits."""
    if key.limit is not None and in_band(typed, key):  # three digits are too few to tell by
        return False
    short = rounded(typed, 3)
    return short == rounded(mistake, 3) and short not in (rounded(key.value, 3), 1)


def is_cut_off(typed: Fraction, key: Key) -> bool:
    """The key with its later digits dropped, at two digits or two decimals or more."""
    (a, b), (top, bottom) = typed.as_integer_ratio(), key.value.as_integer_ratio()
    if key.tolerance is not None or key.form == "count" or a * top <= 0:
        return False
    if (short := abs(top) * b - abs(a) * bottom) <= 0 or (place := last_place(typed)) is None:
        return False
    place, scale = min(place, max(magnitude(key.value) - 1, -2)), b * bottom
    is_cut = short * 10 ** max(-place, 0) < scale * 10 ** max(place, 0)
    return is_cut and not _claims_certainty(typed, key)


def is_key_as_written(typed: Fraction, key: Key) -> bool:
    return is_exact_or_rounded(typed, key) or (is_cut_off(typed, key) and in_band(typed, key))


def could_be_rounding(typed: Fraction, key: Key) -> bool:
    """Rounded steps seldom move an answer by half of itself, and never to a certainty."""
    is_little = bool(key.limit and abs(typed - key.value) <= 5 * key.limit)  # for a key near 0
    return (is_little or _within(typed, key.value, 2)) and not _claims_certainty(typed, key)


def near_margin(key: Key) -> Fraction:
    """How far from the key an answer is still close."""
    margin = abs(key.value) / CLOSE_PARTS
    margin = margin if key.limit is None else min(max(margin, key.limit / 2), 2 * key.limit)
    return min(margin, (1 - key.value) / 2) if _is_likely(key) else margin


def is_near(typed: Fraction, key: Key) -> bool:
    if key.tolerance is not None or key.form == "count":
        return False
    could_be = key.limit or _within(typed, key.value, CLOSE_PARTS)
    return bool(could_be) and abs(typed - key.value) <= near_margin(key)


def is_accurate_enough(typed: Fraction, key: Key) -> bool:
    """For right work that was rounded on the way."""
    return is_near(typed, key) and (key.limit is None or abs(typed - key.value) <= key.limit)


def is_too_rounded(reading: Reading, key: Key) -> bool:
    typed, x = reading.value, key.value
    if key.tolerance is not None or key.form == "count" or (reading.bare and typed in (0, 1)):
        return False
    if not x or not typed:
        return bool(x) and 20 * abs(x) <= 1
    if key.limit is not None and abs(typed - x) > 2 * key.limit:  # 80 for 81.9 is another answer
        return _rounds_to(x, typed, magnitude(x) - 1)
    return _rounds_to(x, typed, max(magnitude(x), -1))


def displayed(key: Key) -> str:
    """The key as a decimal, with as many digits as its own marking needs."""
    return decimal(key.value, digits_needed(key))


def displayed_in_full(key: Key) -> str:
    text = stated(key.value, digits_needed(key))
    small = max(key.value.numerator, key.value.denominator) < 10**6
    if key.form == "odds" and small and key.value and key.value.denominator != 1:
        ratio = f"{key.value.numerator}:{key.value.denominator}"
        return ratio + (text[text.index(" ≈") :] if " ≈" in text else f" = {text}")
    return text


def digits_needed(key: Key) -> int:
    if key.tolerance is None and key.form != "count":
        # A narrow posterior's mean is shown to a hundredth of its sd.
        return (
            max(4, magnitude(key.value) - magnitude(key.limit) + 2)
            if key.limit and key.value
            else 4
        )
    for digits in range(4, 60):
        try:
            if is_correct(read_number(decimal(key.value, digits), key.form).value, key):
                return digits
        except Unreadable:
            break
    return 4


def _is_likely(key: Key) -> bool:
    return key.form == "probability" and 2 * key.value.numerator > key.value.denominator


def _claims_certainty(typed: Fraction, key: Key) -> bool:
    if key.form == "probability":
        return typed.as_integer_ratio() in ((0, 1), (1, 1)) and typed != key.value
    return key.form == "odds" and not typed and typed != key.value


def _gap(typed: Fraction, x: Fraction) -> tuple[int, int]:
    """How far apart they are, as a ratio."""
    (a, b), (top, bottom) = typed.as_integer_ratio(), x.as_integer_ratio()
    return abs(a * bottom - top * b), b * bottom


def _within(typed: Fraction, x: Fraction, parts: int) -> bool:
    """No further from x than one part in so many."""
    (a, b), (top, bottom) = typed.as_integer_ratio(), x.as_integer_ratio()
    return parts * abs(a * bottom - top * b) <= abs(top * b)


def _rounds_to(x: Fraction, typed: Fraction, coarsest: int) -> bool:
    """Whether x, rounded at the place 10^coarsest or finer, gives typed. A half goes either way."""
    if not typed or (place := last_place(typed)) is None:
        return False
    place, (gap, scale) = min(place, coarsest), _gap(typed, x)
    unit: int = 10 ** abs(place)
    return 2 * gap * unit <= scale if place < 0 else 2 * gap <= unit * scale
