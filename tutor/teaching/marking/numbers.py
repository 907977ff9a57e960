"""The verdict on one number. The first rule that fits gives it."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from tutor.bank.question import Key
from tutor.notation.display import as_float
from tutor.notation.typed import Reading
from tutor.teaching.marking import bands
from tutor.teaching.marking.bands import Digits
from tutor.teaching.marking.foreseen import Foreseen
from tutor.teaching.marking.marks import Ground, Mark, Verdict
from tutor.teaching.marking.rounding import Rounded
from tutor.teaching.mistakes.catalogue import FAIR_IF_RARE
from tutor.teaching.mistakes.derived import is_another_summary
from tutor.teaching.mistakes.odds import ODDS_FOR_PROBABILITY
from tutor.teaching.mistakes.record import Mistake


def judge(reading: Reading, foreseen: Foreseen) -> Mark:
    typed, key = reading.value, foreseen.key

    def marked(verdict: Verdict, ground: Ground = "", *matched: Mistake) -> Mark:
        if verdict == "close" and key.limit == 0 and key.value % 1 == typed % 1 == 0:
            verdict, ground = "wrong", ground if matched else ""  # 10 for 11 is a miscount
        return Mark(verdict, ground, typed, reading.echo, matched)

    if bands.is_exact_or_rounded(typed, key):
        return marked("correct")
    in_band, is_cut_off = bands.in_band(typed, key), bands.is_cut_off(typed, key)
    if in_band and is_cut_off:
        return marked("correct")
    written = bands.written_from(reading)
    known = _known(typed, written, foreseen)
    is_exactly_known = any(m.value == typed and m.id not in FAIR_IF_RARE for m in known)
    if is_cut_off and not is_exactly_known:
        return marked("close", "cut-off")
    # In the band, a known mistake gives way only to work that is rounded throughout.
    only_throughout = in_band and bool(known)
    honest = None if is_exactly_known else rounded_work(typed, written, foreseen, only_throughout)
    if honest and _is_by_the_book(typed, foreseen):
        return marked("correct")
    if honest and (honest.is_throughout or (in_band and not known)):
        matched = []
    else:
        matched = known or _derived(reading, written, foreseen, in_band)
    if matched:
        # A number that may as well be right work keeps the credit that right work would get.
        is_rough = not known and bands.is_too_rounded(reading, key)
        may_be_right = in_band or is_cut_off or honest or is_rough
        may_be_right = may_be_right or (not known and _is_in_reach(typed, written, foreseen))
        return marked("close" if may_be_right else "wrong", "mistake", *matched)
    if honest:
        is_accurate = in_band or (bands.is_accurate_enough(typed, key) and not known)
        verdict: Verdict = "correct" if is_accurate else "close"
        return marked(verdict, "rounded-early")._replace(rounded=honest.costliest_step)
    if in_band:
        return marked("correct")
    if bands.is_too_rounded(reading, key):
        return marked("close", "too-rounded" if key.limit is None else "under-three-digits")
    is_in_reach = _is_in_reach(typed, written, foreseen)
    if is_in_reach and key.limit and bands.is_accurate_enough(typed, key):
        return marked("correct")
    if is_in_reach or bands.is_near(typed, key):
        return marked("close", "near")
    return marked("wrong")


def _is_in_reach(typed: Fraction, written: Digits, foreseen: Foreseen) -> bool:
    key = foreseen.key
    if not bands.could_be_rounding(typed, key) and not _is_a_far_tail(typed, key):
        return False
    (low, high), (least, most) = written.rounded, foreseen.reach
    return low <= most and least < high


def _is_a_far_tail(typed: Fraction, key: Key) -> bool:
    """Under a tenth, and within a factor of ten of the key."""
    (a, b), (top, bottom) = typed.as_integer_ratio(), key.value.as_integer_ratio()
    is_tenfold = top * b < 10 * a * bottom < 100 * top * b
    return key.form == "probability" and 10 * a < b and is_tenfold


def _is_by_the_book(typed: Fraction, foreseen: Foreseen) -> bool:
    values = (work.value for work in foreseen.rounded_throughout if work.is_by_the_book)
    return any(
        bands.is_exact_or_rounded(typed, foreseen.key._replace(value=Fraction(x))) for x in values
    )


def _known(typed: Fraction, written: Digits, foreseen: Foreseen) -> list[Mistake]:
    """Those that give exactly this come before those that round to it."""
    if not (near := foreseen.known_near(typed)):
        return []
    digits, _, (low, high) = written
    return [
        mistake
        for mistake in sorted(near, key=lambda mistake: mistake.value != typed)
        if bands.matches(typed, mistake.value)
        or (digits > 3 and bands.rounds_alike(typed, mistake.value, foreseen.key))
        or (digits > 2 and typed != 1 and low <= as_float(mistake.value) < high)
    ]


def _derived(reading: Reading, written: Digits, foreseen: Foreseen, in_band: bool) -> list[Mistake]:
    """The likeliest alone. A match needs digits enough to mean something."""
    typed, digits = reading.value, bands.MANY_DIGITS if reading.is_sum else written.digits
    may_be_cut_off = digits > 3 or (in_band and digits > 2)
    found = (
        mistake
        for mistake in foreseen.derived.between(
            *written.or_cut_off if may_be_cut_off else written.rounded
        )
        if max(digits, 2) >= mistake.digits
        if typed != 1 and (digits > 2 or mistake.value == typed or _is_kin(mistake))
    )
    return list(islice(found, 1))


def _is_kin(mistake: Mistake) -> bool:
    return mistake.spoil is not None and is_another_summary(mistake.spoil, mistake.asked)


def rounded_work(
    typed: Fraction, written: Digits, foreseen: Foreseen, throughout: bool = False
) -> Rounded | None:
    """Right work, with its steps rounded, that gives this."""
    if not bands.could_be_rounding(typed, foreseen.key):
        return None
    low, high = written.or_cut_off
    found = [rounded for rounded in foreseen.rounded_throughout if low <= rounded.value < high]
    if not found and not throughout:
        found = [rounded for rounded in foreseen.honest if low <= rounded.value < high]
    return found[0] if found else None


def recognised(reading: Reading, foreseen: Foreseen) -> list[Mistake]:
    """The likeliest mistake that gives a number which cannot be the answer."""
    x = foreseen.key.value
    if bands.is_correct(reading.value / 100, foreseen.key):  # only its % sign is missing
        return []
    if 0 < x < 1 and bands.matches(reading.value, odds := x / (1 - x)):
        return [Mistake(ODDS_FOR_PROBABILITY.id, odds, foreseen.key.quantity)]
    known = [m for m in foreseen.past_one() if bands.matches(reading.value, m.value)]
    return known[:1] or _derived(reading, bands.written_from(reading), foreseen, in_band=False)


def fits_any(reading: Reading, keys: Iterable[Key]) -> bool:
    return any(bands.is_correct(reading.value, key) for key in keys)
