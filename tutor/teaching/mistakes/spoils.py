"""The kinds of derived mistake, and what to say about one, in the story's words."""

from typing import assert_never

from tutor.bank.phrases import Names
from tutor.engine.event_model import EventModel
from tutor.engine.quantities import Quantity
from tutor.engine.steps import Step
from tutor.english import sentence
from tutor.teaching.mistakes.record import Spoil, SpoilKind
from tutor.teaching.wording import describe

# A summary, and advice.
SPOILS: dict[SpoilKind, tuple[str, str]] = {
    "other-quantity": (
        "a different quantity from the one asked for",
        "Say in words what is asked before you calculate.",
    ),
    "left-out": ("a piece left out of one step", "Write each step out in full."),
    "wrong-input": (
        "the wrong number put into one step",
        "Label each number with what it stands for.",
    ),
    "wrong-operation": (
        "one operation for another",
        "Write each rule down before you put the numbers in.",
    ),
}
_DOING = {"+": "adding", "−": "subtracting", "×": "multiplying", "÷": "dividing"}
_TO_DO = {"+": "add", "−": "subtract", "×": "multiply", "÷": "divide", "^": "raise to a power"}


def about_spoil(names: Names, spoil: Spoil, asked: Quantity | None) -> str:
    step, needed, used = spoil.step, spoil.needed, spoil.used
    match spoil.kind:
        case "other-quantity":
            assert used is not None
            wanted = (
                f"We want {describe(names, asked)}." if asked else "The question asks for more."
            )
            return f"That matches {describe(names, used)}. {wanted}"
        case "left-out":
            assert step is not None
            what = describe(names, needed) if needed else "one piece"
            if spoil.throughout:
                what += _likewise(names)
            how = (
                sentence(step.rule.how) if step.quantity == asked else f"For that, {step.rule.how}"
            )
            return f"That matches a slip {_where(names, step, asked)}: it leaves out {what}. {how}."
        case "wrong-input":
            assert needed is not None
            instead = describe(names, used) if used else "1 minus it"
            also = _likewise(names) if spoil.throughout else ""
            return (
                f"That matches one slip: where the working needs {describe(names, needed)}, "
                f"it has {instead}{also}."
            )
        case "wrong-operation":
            assert step is not None
            done, wanted = spoil.signs
            slip = f"{_DOING[done]} where you should {_TO_DO[wanted]}"
            if done == wanted:
                slip = "dividing the wrong way up" if done == "÷" else "using one factor twice"
            return f"That matches {slip}, {_where(names, step, asked)}. {step.rule.why}"
    assert_never(spoil.kind)


def _likewise(names: Names) -> str:
    is_a_table = not isinstance(names.model, EventModel)
    return f", and likewise {'in the other rows' if is_a_table else 'in the steps like it'}"


def _where(names: Names, step: Step, asked: Quantity | None) -> str:
    if step.quantity == asked:
        return "in the last step"
    return f"in finding {describe(names, step.quantity)}"
