"""How a step's function is written, where it is not one of the plain signs."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from tutor.engine.formulas import Special, Term
from tutor.messages import GAP
from tutor.notation.display import percent, shown

_TIGHT = 4  # binds so that any sum or fraction inside gets brackets
_MOST_FACTORS = 3


def special_text(
    special: Special, terms: Sequence[Term], written: Callable[[Term, int], str]
) -> tuple[str, bool]:
    """The text, and whether it needs brackets inside a longer formula."""
    name, plain = special.name, [written(term, 0) for term in terms]
    if special.family:
        return _of_a_family(special, terms[0], plain), True
    match name:
        case "pick":
            return "", False
        case "below" | "above":
            return (f"Φ({plain[0]})", False) if name == "below" else (f"1 − Φ({plain[0]})", True)
        case "negative":
            return "−" + written(terms[0], 2), False
        case "!":
            return written(terms[0], _TIGHT) + "!", False
        case "rising":
            return f"{plain[0]} × ({plain[0]} + 1) × {GAP}, with {plain[1]} factors", True
    return f"{name}({', '.join(plain)})", False


def _of_a_family(special: Special, first: Term, plain: list[str]) -> str:
    point, *parameters = plain
    if special.family == "Gamma":
        parameters[1] = f"rate={parameters[1]}"
    law = f"{special.family}({', '.join(parameters)})"
    if special.name in ("below", "above"):
        up_to = f"the share of {law} up to {point}"  # which is what a table gives
        return up_to if special.name == "below" else f"1 − {up_to}"
    assert isinstance(first, Fraction)
    if special.name == "quantile":
        return f"the point with {percent(first)} of {law} below it"
    return f"that end for {law}"


def rising_text(start: Fraction, count: int) -> str:
    """start × (start + 1) × …, with so many factors."""
    if count > _MOST_FACTORS:
        return " × ".join([shown(start), shown(start + 1), GAP, shown(start + count - 1)])
    return " × ".join(shown(start + i) for i in range(count)) or "1"
