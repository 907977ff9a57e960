"""What the numbers and sums amid a line's words are, when the words themselves say too little.

A withheld value is passed over like a wrong one, so this tests no guess.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.dialogue.about_working import open_working
from tutor.dialogue.turn import Turn
from tutor.engine.events import CERTAIN
from tutor.engine.quantities import Probability, Quantity
from tutor.english import joined
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.notation.display import decimal, percent, rounded
from tutor.notation.loose_sums import LooseValue, loose_numbers, loose_sums
from tutor.notation.typed import numbers_in
from tutor.teaching.claims.checking import AS_AN_ANSWER, uneven
from tutor.teaching.explaining.steps import open_to_tell
from tutor.teaching.wording import describe

MOST_TOLD = 3
CROWDS = tuple(Fraction(10**power) for power in range(3, 7))
_EVERYDAY = 10  # a whole number up to this is seldom a percentage or a crowd's count


def about_numbers(turn: Turn, line: str) -> list[Message] | None:
    """None if there is nothing to say of any of them."""
    numbers, sums, known = loose_numbers(line), loose_sums(line), _Known(turn)
    for _, claim in sums:
        if slip := uneven(claim):
            return [Say(slip.text, "bad"), Say("That costs no attempt.", "aside")]
    if steps := [f"{x.text} is {what}." for x, _ in sums if (what := known.step(x.value))]:
        rest = "" if len(steps) == len(sums) else "I can't confirm the rest."
        is_claimed = not rest and all(claim.is_worked_out for _, claim in sums)
        return [Say(joined("Yes." if is_claimed else "", *steps[:MOST_TOLD], rest))]
    told = {x: said for x in numbers if (said := known.share(x, is_in_a_sum=bool(sums)))}
    counts = known.counts([x for x in numbers if not x.text.endswith("%")])
    if len(counts) > len(told) or not told.keys() >= counts.keys():
        told |= counts
    if not told:
        return None
    lines = [told[x] for x in numbers if x in told][:MOST_TOLD]
    if sums:
        lines.append(f"I can't confirm {sums[-1][0].text} as a step.")
    onward = [] if turn.ending else [Say(AS_AN_ANSWER, "aside")]
    return [Say(joined(*lines)), *onward]


class _Known:
    def __init__(self, turn: Turn) -> None:
        self.writer = writer = turn.writer()
        self.printed = numbers_in(f"{turn.question.story} {turn.part.prompt.ask}")
        is_open = open_to_tell(turn.question, turn.part, writer)
        self.values: dict[Quantity, Fraction] = {}
        for step in open_working(turn):
            with suppress(TutorError):
                if is_open(step.quantity):
                    self.values[step.quantity] = writer.working.value(step.quantity)

    def step(self, x: Fraction) -> str:
        """In words, unless the value is that of several steps or none."""
        fits = [
            quantity
            for quantity, value in self.values.items()
            if x in (value, *(rounded(value, digits) for digits in range(3, 7) if value))
        ]
        return describe(self.writer.names, fits[0]) if len(fits) == 1 else ""

    def share(self, x: LooseValue, is_in_a_sum: bool) -> str:
        is_whole = x.text.isdigit()
        if said := "" if is_whole and x.value <= 1 else self._step_or_rest(x.text, x.value):
            return said
        if x.text.endswith("%"):
            return ""
        if is_in_a_sum and not is_whole and x.value / 100 in self.printed:
            return f"The story's {x.text}% is {decimal(x.value / 100)}, not {x.text}."
        if x.value > _EVERYDAY:
            return self._step_or_rest(f"{x.text}%", x.value / 100)
        return ""

    def _step_or_rest(self, text: str, x: Fraction) -> str:
        if what := self.step(x):
            return f"{text} is {what}."
        is_rest = 0 < x < 1 and 1 - x in self.printed and not self.writer.withheld.hides_number(x)
        if is_rest and (what := self.step(1 - x)):
            other = percent(1 - x)
            return f"{text} is the rest, or the chance of the opposite: {other} is {what}."
        return ""

    def counts(self, numbers: Sequence[LooseValue]) -> Mapping[LooseValue, str]:
        """In the crowd that explains most of them; one that the line names comes first."""
        crowds = [*(x.value for x in numbers if x.value >= 100 and x.value % 100 == 0), *CROWDS]
        found = max((self._in_a_crowd(numbers, crowd) for crowd in crowds), key=len)
        return found if any(x.value > _EVERYDAY for x in found) else {}

    def _in_a_crowd(self, numbers: Sequence[LooseValue], crowd: Fraction) -> dict[LooseValue, str]:
        counts = {
            quantity: value * crowd
            for quantity, value in self.values.items()
            if isinstance(quantity, Probability) and quantity.given == CERTAIN
        }
        found = {}
        for x in numbers if counts else ():
            nearest = min(counts, key=lambda each: abs(counts[each] - x.value))
            gap = abs(counts[nearest] - x.value)
            if x.value > 1 and (
                not gap or (x.text.isdigit() and gap <= min(x.value, Fraction(25)) / 50)
            ):
                what = describe(self.writer.names, nearest)
                found[x] = f"{x.text} in {int(crowd):,} is {'about ' if gap else ''}{what}."
        return found
