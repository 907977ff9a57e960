"""What a student sees of a part, and how their typing is read. None of it needs the key."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from string import ascii_lowercase
from typing import Literal, NamedTuple

from tutor.notation.display import stated
from tutor.notation.grammar import parse
from tutor.notation.hesitation import without_hesitation
from tutor.notation.numerals import as_seen
from tutor.notation.syntax import names_in
from tutor.notation.typed import EXAMPLES, MAX_LINE, Form, Reading, Unreadable, folded, read_number
from tutor.notation.typed_laws import laws_wanted
from tutor.patterns import lazy_pattern

Kind = Literal[
    "number", "choice", "selection", "table", "interval", "distribution", "named", "formula"
]
LETTERS = ascii_lowercase


class Blanks(NamedTuple):
    """One column of numbers to fill in."""

    title: str
    rows: tuple[str, ...]


class Prompt(NamedTuple):
    ask: str
    kind: Kind = "number"
    form: Form = "number"
    choices: tuple[str, ...] = ()
    sheet: tuple[Blanks, ...] = ()  # for a table, an interval or a distribution
    precision: str = ""  # a sentence that states the part's own tolerance, if it has one
    unnamed: str = ""  # `sd` or `scale`, if that is what a distribution's second number means
    variable: str = ""  # that a formula is in
    span: str = ""  # where that formula is to hold, in words

    @property
    def is_whole_distribution(self) -> bool:
        return self.kind in ("named", "formula")

    @property
    def blanks(self) -> list[tuple[Blanks, str]]:
        """Column by column, the order in which they are typed."""
        return [(column, row) for column in self.sheet for row in column.rows]

    @property
    def wanted(self) -> str:
        if self.kind == "choice":
            return f"a letter from a to {LETTERS[len(self.choices) - 1]}"
        if self.kind == "selection":
            last = LETTERS[len(self.choices) - 1]
            return f"the letter of every right choice, from a to {last}, with commas between them"
        if self.kind == "table":
            return "one cell, or a whole column with spaces between its cells"
        if self.kind == "interval":
            return "both ends, such as 0.2 to 0.7"
        if self.kind == "distribution":
            return f"{len(self.blanks)} probabilities in order, with spaces between them"
        if self.kind == "named":
            return laws_wanted(self.unnamed)
        if self.kind == "formula":
            return f"the density as a formula in {self.variable}, {self.span}"
        return EXAMPLES[self.form]


def stated_tolerance(tolerance: Mapping[str, object]) -> str:
    """Never a tolerance worked out from values, which could be a share of the key."""
    text = str(tolerance.get("relative") or tolerance["absolute"])
    if names_in(parse(text)):
        return "Give this one exactly, or to as many digits as you can."
    if "relative" not in tolerance:
        return f"This one must be within {text}."
    share = "" if text.endswith("%") else ", as a share of it"
    return f"This one must be within {text} of the true value{share}."


_SPACE_BY_A_SIGN = lazy_pattern(r"(?<![\w.,]) | (?![\w.,])|(?<=\D,) | (?=,)")
_LETTER = lazy_pattern(r"[(\[]?([a-z])(?:[)\].:]+\s*(.*)|,? because .*)?")
_PICKING = lazy_pattern(
    r"^(?:(?:i|i'd|think|guess|pick|choose|say|it's|its|it|is|the|answer|option|choice|maybe):? )+"
)
_YES_NO = dict.fromkeys(["y", "yeah", "yep"], "yes") | dict.fromkeys(["n", "nope"], "no")


def choice_named(text: str, choices: Sequence[str]) -> int | None:
    """The choice whose text this is, give or take case, a full stop, quotes and spacing."""
    for same in (str.strip, _tight, _words, _bare) if choices else ():
        typed = same(text)
        matches = [i for i, choice in enumerate(choices) if same(choice) == typed]
        if len(matches) == 1:
            return matches[0]
    return None


def _tight(text: str) -> str:
    """`P(S | +)` is `P(S|+)`, but `1 2` is not `12`, nor `1, 2` `1,2`."""
    return _SPACE_BY_A_SIGN.sub("", " ".join(as_seen(text).split()))


def _words(text: str) -> str:
    return folded(text).rstrip(".!")


def _bare(text: str) -> str:
    return _tight(_words(text).strip("\"'“”„«»").rstrip(".!"))


def read_choice(text: str, choices: Sequence[str]) -> int:
    """As it stands first, since a choice may itself be "Maybe" or "Not sure"."""
    try:
        return _choice(text, choices)
    except Unreadable:
        if (bare := without_hesitation(as_seen(text).strip())) in ("", text):
            raise
    return _choice(bare, choices)


def _choice(text: str, choices: Sequence[str]) -> int:
    if text.strip() in choices:
        return choices.index(text.strip())
    tight = _tight(text)
    if len(same := [i for i, choice in enumerate(choices) if _tight(choice) == tight]) == 1:
        return same[0]
    typed = re.sub(r",? (?:i (?:guess|think)|maybe)$", "", folded(text).rstrip(".!?"))
    if (by_text := choice_named(typed, choices)) is None:
        by_text = choice_named(typed := _PICKING.sub("", typed), choices)
    lettered = _LETTER.fullmatch(typed)
    if lettered and (index := LETTERS.index(lettered[1])) < len(choices):
        if lettered[2] and choice_named(lettered[2], choices) != index:
            raise Unreadable("That letter and those words differ. Type just the letter.")
        capital = typed.upper() in text.replace("?", "").replace(".", "").split()
        named = [i for i, c in enumerate(choices) if capital and c.endswith(f" {typed.upper()}")]
        if (
            other := by_text if by_text is not None else min(named, default=index)
        ) != index and index not in named:
            raise Unreadable(
                f"That could be choice ({typed}) or the choice '{choices[other]}'. "
                "Type the letter in brackets."
            )
        return index
    if by_text is not None:
        return by_text
    if len(matches := _near_choices(_YES_NO.get(typed, typed), choices)) == 1:
        return matches[0]
    last = LETTERS[len(choices) - 1]
    raise Unreadable(f"I can't tell which choice that is. Type a letter from a to {last}.")


def choice_value(text: str) -> Fraction | None:
    with suppress(Unreadable):
        return read_number(text, "odds" if _scale(text) == "odds" else "number").value
    return None


def _scale(text: str) -> str:
    if re.search(r"(?i):|\bto\b|against", text):
        return "odds"
    return "share" if re.search(r"(?i)%|\b(?:in|out of|per ?cent)\b", text) else ""


def _near_choices(typed: str, choices: Sequence[str]) -> list[int]:
    """Choices with this value, or whose first clause this is: `no` for `No, it does not`."""
    if (x := choice_value(typed)) is not None:
        # 1:5 and 1 in 5 are different things, and a bare 0.2 could be either.
        scales = {_scale(choice) for choice in choices if re.search(r"\d", choice)}
        if not _scale(typed) and {"odds", "share"} <= scales:
            return []
        same = [i for i, choice in enumerate(choices) if choice_value(choice) == x]
        return [i for i in same if {_scale(typed), _scale(choices[i])} != {"odds", "share"}]
    openings = [re.split(r"[,:;]| because ", folded(choice))[0] for choice in choices]
    found = [i for i, words in enumerate(openings) if typed in (words, _without_article(words))]
    # A word of a short choice will do, as `grit` for `Grit the roads`, if nothing can negate it.
    short = all(
        len(c.split()) <= 4 and not re.search(r"\b(?:no|not)\b|n't", folded(c)) for c in choices
    )
    if not found and short and len(typed) > 2 and typed not in ("the", "and"):
        return [i for i, choice in enumerate(choices) if typed in folded(choice).split()]
    return found


def _without_article(words: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", words)


def read_cells(text: str, prompt: Prompt, start: int = 0) -> list[Reading]:
    """The cells on one line, from blank `start` on: one, a column, or columns between `;`."""
    if len(text) > MAX_LINE:
        raise Unreadable(f"That is over {MAX_LINE:,} characters. Type {prompt.wanted}.")
    blanks = prompt.blanks
    readings: list[Reading] = []
    for piece in filter(str.strip, re.split(r"[;\n]", as_seen(text))):
        at = start + len(readings)
        if at >= len(blanks):
            raise Unreadable(f"That is more numbers than there are blanks. Type {prompt.wanted}.")
        room = sum(column is blanks[at][0] for column, _ in blanks[at:])
        readings += _read_column(without_hesitation(" ".join(piece.split())), prompt, room)
    if not readings:
        raise Unreadable(f"I don't see a number there. Type {prompt.wanted}.")
    return readings


def read_sheet(text: str, prompt: Prompt) -> list[Reading]:
    """Every blank at once."""
    readings = read_cells(text, prompt)
    if len(readings) != len(prompt.blanks):
        columns = "; ".join(column.title for column in prompt.sheet)
        wanted = f"every column in turn ({columns})" if prompt.kind == "table" else prompt.wanted
        raise Unreadable(
            f"That fills {len(readings)} of {len(prompt.blanks)} blanks. Type {wanted}."
        )
    return readings


def _read_column(text: str, prompt: Prompt, room: int) -> list[Reading]:
    if each := re.fullmatch(r"(?i)all (.+)|(.+) each", text):
        return [read_number(each[1] or each[2], prompt.form)] * room
    if prompt.kind == "interval" and room == 2 and len(halves := _EITHER_WAY.split(text)) == 2:
        centre, margin = (read_number(half, "number").value for half in _alike(*halves))
        return [Reading(end, stated(end)) for end in (centre - margin, centre + margin)]
    if prompt.kind == "interval" and not _BOTH_NEGATIVE.fullmatch(text):
        text = _BETWEEN_ENDS.sub(" ", text)
    if room > 1 and (bracketed := re.fullmatch(r"[\[(]([^\[\]()]*)[\])][.?]*", text)):
        text = bracketed[1]
    pieces = _pieces(re.sub(r",? and ", ", ", text.strip().rstrip(",")), room)
    if len(pieces) not in (1, room):
        needed = "one number is" if room == 1 else f"{room} are"
        raise Unreadable(f"I count {len(pieces)} numbers, and {needed} needed here.")
    if len(pieces) > 1 and pieces[-1].endswith("%") and re.fullmatch(r"[\d.]+", pieces[0]):
        first, last = (read_number(piece, "number").value for piece in (pieces[0], pieces[-1]))
        if prompt.kind == "interval" and first > last:  # 20 to 60%
            pieces[0] += "%"
    return [read_number(piece, prompt.form) for piece in pieces]


def _alike(centre: str, margin: str) -> tuple[str, str]:
    """40 ± 5% could be 35% to 45%, or 38 to 42."""
    if centre.endswith("%") != margin.endswith("%"):
        raise Unreadable("Put a % sign on both numbers or on neither, or type the two ends.")
    return centre, margin


_EITHER_WAY = lazy_pattern(r"(?i)\s*(?:±|\+/?[-−]|\\pm|plus or minus|give or take)\s*")
_BOTH_NEGATIVE = lazy_pattern(r"[\[(]?-\S+ +-\S+")  # so that is no dash between them
_BETWEEN_ENDS = lazy_pattern(
    r"(?i)^(?:from|between) | (?:to|and) |\s*(?:\.\.+|(?<=[\d%¹²³⁰⁴-⁹]) ?[-–] ?(?=-?[\d.]))\s*"
    r"|\s*(?:<=?|≤)\s*[^\W\d]\w*\s*(?:<=?|≤)\s*"
)


def _pieces(text: str, room: int) -> list[str]:
    """The cells of a line. A space splits it only if every piece is a number by itself."""
    if len(pieces := re.split(r", +(?![^()]*\))", text)) > 1:
        return pieces
    divided = re.sub(" /|/ ", "÷", text)  # a spaced line is looser than a fraction's
    pieces = re.sub(r" *([*×·÷+^=]) *| +(?=%)", lambda m: m[1] or "", divided).split()
    numerals = all(re.search(r"\d", p) and not re.fullmatch(r"\([^()]*\)", p) for p in pieces)
    if len(pieces) > 1 and numerals:
        with suppress(Unreadable):  # 33 1/3%, or 1 000
            return pieces if len(pieces) == room else _one_cell(text)
        return pieces
    pieces = text.split(",")
    return (
        pieces if all(re.search(r"[./%]", p) for p in pieces) or len(pieces) == room > 2 else [text]
    )


def _one_cell(text: str) -> list[str]:
    """Raises `Unreadable` unless the whole text is one number."""
    read_number(text, "number")
    return [text]
