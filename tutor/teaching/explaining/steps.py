"""A working as small questions, for a student to go through."""

from contextlib import suppress
from typing import NamedTuple

from tutor.bank.question import Key, key_for
from tutor.engine.quantities import Quantity, Role, role
from tutor.engine.rules import Rule
from tutor.errors import Unanswerable
from tutor.messages import Message, Say
from tutor.teaching.explaining.outline import outline
from tutor.teaching.explaining.passages import step_reason
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.marking.foreseen import Foreseen
from tutor.teaching.wording import describe


class SmallQuestion(NamedTuple):
    foreseen: Foreseen
    what: str  # completes "Tell me …"
    rule: Rule
    worked: tuple[Message, ...]

    @property
    def key(self) -> Key:
        return self.foreseen.key


def small_question(writer: Writer, quantity: Quantity) -> SmallQuestion:
    step, names = writer.working.step(quantity), writer.names
    worked = Say(step_reason(names, step), "hint"), writer.equation(quantity)
    foreseen = Foreseen(writer.working, key_for(writer.working, quantity))
    return SmallQuestion(foreseen, describe(names, quantity), step.rule, worked)


def on_the_way(writer: Writer, goals: tuple[Quantity, ...]) -> list[Quantity]:
    """The values to ask for: not the answer itself, and of equal priors only the first."""
    every = (quantity for passage in outline(writer, goals) for quantity in passage.quantities())
    found, priors = [], set()
    for quantity in dict.fromkeys(every):
        with suppress(Unanswerable):  # a row that is ruled out has no odds
            x, is_prior = writer.working.value(quantity), role(quantity) is Role.PRIOR
            if not writer.hides(quantity) and not (is_prior and x in priors):
                found.append(quantity)
                if is_prior:
                    priors.add(x)
    return found
