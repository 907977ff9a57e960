"""Characters that are not text. Each kind of output makes them harmless from these rules."""

import re

# Controls but for tab and new line, the marks that reorder or break a line, lone surrogates (which
# stand for bytes that could not be decoded), and the two code points that XML forbids.
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def controls_spelt_out(text: str) -> str:
    """As `\\x1b`."""
    return _CONTROL.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def on_one_line(text: str) -> str:
    """For a cell or a label that holds what somebody typed."""
    return controls_spelt_out(re.sub(r"\s", " ", text))


def well_formed(text: str) -> str:
    """For a hand-in: a lone surrogate becomes `?`. An ID is dealt so, so this must never change."""
    return text.encode(errors="replace").decode()


def storable(text: str) -> str:
    """For a history: a lone surrogate is spelt out, so that two names stay two."""
    return text.encode(errors="backslashreplace").decode()
