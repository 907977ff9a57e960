"""How near is near enough: the marking rules that compare one number with another."""

from fractions import Fraction

from tutor.bank.question import Key
from tutor.notation.display import as_float, decimal, last_place, magnitude, rounded, stated
from tutor.notation.typed import Reading, Unreadable, read_number

CORRECT_WITHIN = Fraction(3, 100)
MANY_DIGITS = 99
MOST_DIGITS_COMPARED = 6
CLOSE_PARTS = 20  # within one part in 20


def band(key: Key) -> tuple[Fraction, Fraction]:
    """Everything from the first to the second is correct, unless it is a known mistake."""
    x = key.value
    if key.tolerance is not None:
        margin = key.tolerance
    elif key.form == "count":
        margin = Fraction(0)
    else:
        margin = CORRECT_WITHIN * (1 - x if _is_likely(key) else abs(x))
        margin = margin if key.limit is None else min(margin, key.limit)
    return x - margin, x + margin


def in_band(typed: Fraction, key: Key) -> bool:
    if key.tolerance is None and not _within(typed, key.value, CLOSE_PARTS):
        return False  # as whole numbers say far sooner
    low, high = band(key)
    return low <= typed <= high and not _claims_certainty(typed, key)


def is_exact_or_rounded(typed: Fraction, key: Key) -> bool:
    """Correct whatever mistake it also matches."""
    x = key.value
    if typed == x:
        return True
    # A whole number keeps three digits, since 130 for 126 is likelier to be another hypothesis.
    if key.is_on_grid and x and _rounds_to(x, typed, magnitude(x) - (2 if x % 1 == 0 else 1)):
        return not _claims_certainty(typed, key)
    if key.tolerance is not None:
        return in_band(typed, key)
    if key.form == "count" or _claims_certainty(typed, key) or not _within(typed, x, CLOSE_PARTS):
        return False
    if key.limit is not None and abs(typed - x) > key.limit:
        return _rounds_to(x, typed, magnitude(x) - 2)
    return _rounds_to(x, typed, max(magnitude(x) - 1, -3))


def is_correct(typed: Fraction, key: Key) -> bool:
    return is_exact_or_rounded(typed, key) or in_band(typed, key)


def digits_in(reading: Reading) -> int:
    """Significant ones, as they were typed; many, if the decimal never ends."""
    if not reading.value or (place := last_place(reading.value)) is None:
        return MANY_DIGITS
    return magnitude(reading.value) - place + 1 + reading.zeros


def written_from(reading: Reading, or_cut_off: bool) -> tuple[float, float]:
    """The values that are typed as this when they are rounded, to two digits or more."""
    typed, digits = reading.value, min(max(digits_in(reading), 2), MOST_DIGITS_COMPARED)
    if not typed:
        return 0, 0
    x = abs(as_float(typed))
    unit = 10.0 ** min(magnitude(typed) - digits + 1, 300)
    low, high = (x - unit / 2) * (1 - 1e-12), (x + (unit if or_cut_off else unit / 2)) * (1 - 1e-12)
    return (low, high) if typed > 0 else (-high, -low)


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
    x = key.value
    if key.tolerance is not None or key.form == "count" or typed.numerator * x.numerator <= 0:
        return False
    short = abs(x.numerator) * typed.denominator - abs(typed.numerator) * x.denominator
    if short <= 0 or (place := last_place(typed)) is None:
        return False
    place, scale = min(place, max(magnitude(x) - 1, -2)), x.denominator * typed.denominator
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
    return typed != key.value and (
        (key.form == "probability" and typed in (0, 1)) or (key.form == "odds" and not typed)
    )


def _within(typed: Fraction, x: Fraction, parts: int) -> bool:
    """No further from x than one part in so many."""
    a, b = typed.numerator * x.denominator, x.numerator * typed.denominator
    return parts * abs(a - b) <= abs(b)


def _rounds_to(x: Fraction, typed: Fraction, coarsest: int) -> bool:
    """Whether x, rounded at the place 10^coarsest or finer, gives typed. A half goes either way."""
    if not typed or (place := last_place(typed)) is None:
        return False
    place = min(place, coarsest)
    error = 2 * abs(typed.numerator * x.denominator - x.numerator * typed.denominator)
    unit: int = 10 ** abs(place)
    scale = x.denominator * typed.denominator
    return error * unit <= scale if place < 0 else error <= unit * scale
