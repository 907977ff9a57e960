"""A mark: the facts about one answer. `remarks` puts them into words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.engine.quantities import Quantity
from tutor.teaching.marking.own import NO_OWN, Own
from tutor.teaching.mistakes.record import Mistake

Verdict = Literal["correct", "follow-through", "close", "wrong", "unreadable"]
Ground = Literal[
    "",  # nothing more can be said
    "mistake",  # it is what `matched` leads to
    "rounded-early",  # the right working gives it, when its steps are rounded
    "cut-off",
    "too-rounded",
    "under-three-digits",  # where two would be too far from the key
    "brackets",  # it would be right with brackets round the denominator
    "near",
    "mixed-coefficients",  # some likelihoods have the binomial coefficient, and some do not
    "nearer-choice",
    "other-numbers",  # it follows from a value that is the key to another variant
    "unfinished",  # a sheet with cells still empty
    "family",  # a distribution of another family
    "other-spelling",  # an sd for a variance, a scale for a rate, or the other way round
    "constant",  # a formula with the right shape, whose area is not 1
    "range",  # the right formula, said to hold in the wrong place
    "prior-alone",
    "likelihood-alone",
    "shape",
]
_WORST_FIRST: tuple[Verdict, ...] = ("wrong", "close", "follow-through", "correct")


class Mark(NamedTuple):
    verdict: Verdict
    ground: Ground = ""
    read: Fraction | None = None
    echo: str = ""  # the number as it was read, unless it was typed as a plain decimal
    matched: tuple[Mistake, ...] = ()  # the likeliest first
    rounded: Quantity | None = None  # the step that was rounded too early
    picked: tuple[int, ...] | None = None  # places among the choices
    cells: tuple["Mark", ...] = ()
    first_blank: int = 0  # of those cells
    own: Own = NO_OWN  # what later parts may follow through from
    refusal: str = ""  # the reader's message, if it is unreadable
    whole: str = ""  # a distribution or a formula, as it was read

    @property
    def accepted(self) -> bool:
        return self.verdict in ("correct", "follow-through")

    @property
    def is_known_mistake(self) -> bool:
        """As opposed to a derived one, which is likelier to match by chance."""
        return any(mistake.spoil is None for mistake in self.matched)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple({m.id: None for mark in (self, *self.cells) for m in mark.matched})


def unreadable(reason: object) -> Mark:
    return Mark("unreadable", refusal=str(reason))


def as_read(mark: Mark, whole: str, typed: str) -> Mark:
    is_as_typed = "".join(whole.lower().split()) == "".join(typed.lower().split())
    return mark._replace(whole=whole, echo="" if is_as_typed else whole)


def unfollowed(mark: Mark) -> Mark:
    """The mark with no follow-through, for answers that belong to another variant."""
    if mark.cells:
        cells = tuple(map(unfollowed, mark.cells))
        return mark._replace(verdict="wrong" if mark.ground else worst(cells), cells=cells)
    if mark.verdict == "follow-through":
        return mark._replace(verdict="wrong", ground="other-numbers")
    return mark


def worst(marks: Sequence[Mark]) -> Verdict:
    return min((mark.verdict for mark in marks), key=_WORST_FIRST.index)
