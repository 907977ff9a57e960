"""Which choices are right, and whether a list of them can be asked."""

from collections.abc import Sequence
from operator import eq

from tutor.bank.phrases import Names
from tutor.bank.prompt import (
    LETTERS,
    choice_named,
    choice_value,
)
from tutor.bank.question import (
    Choice,
)
from tutor.bank.values import Values
from tutor.engine.bounded import comparable
from tutor.engine.formulas import Lookup
from tutor.errors import Unanswerable, suggestion
from tutor.notation.queries import Scope
from tutor.notation.syntax import (
    Node,
    NotationError,
    Query,
    is_literal,
    operator,
    unbracketed,
)


def right_choices(
    texts: Sequence[str], answer: Node, scope: Scope, names: Names, lookup: Lookup
) -> list[int]:
    """The choices nearest to a number, or the actions with the least expected loss."""
    if isinstance(answer, Query) and answer.function == "best":
        losses = {}
        for expected in scope.actions(answer):
            place = choice_named(names.action(action := expected.action), texts)
            if (place := choice_named(action, texts) if place is None else place) is None:
                raise NotationError(
                    f"no choice is the action '{action}'; add it, or omit `choices`"
                )
            losses[place] = lookup(expected)
    else:
        x = scope.number(answer, lookup)
        losses = {i: abs(y - x) for i, t in enumerate(texts) if (y := choice_value(t)) is not None}
        if len(losses) < len(texts):
            raise NotationError(
                "with a query as `answer`, every choice must be a number; mend them"
            )
    least = min(losses.values())
    return [i for i, loss in losses.items() if loss is least or eq(*comparable(loss, least))]


def choice_by_query(
    text: str, texts: Sequence[str], values: Values, scope: Scope, names: Names
) -> tuple[int, Node]:
    """For an `answer` that is not the text of a choice."""
    numeric = all(choice_value(choice) is not None for choice in texts)
    if (not numeric and "(" not in text) or (text in LETTERS and text not in values.by_name):
        mend = suggestion(text, texts)
        raise NotationError(f"the answer '{text}' is not the text of a choice; {mend}")
    answer = unbracketed(values.node(text))
    right = right_choices(texts, answer, scope, names, scope.model.value)
    if len(right) > 1:
        tied = " and ".join(f"'{texts[i]}'" for i in right)
        raise Unanswerable(f"the choices {tied} tie; change one of them, or the numbers")
    if is_literal(answer) and choice_value(texts[right[0]]) != scope.number(answer):
        raise NotationError(f"the answer '{text}' is not a choice; use one of {', '.join(texts)}")
    return right[0], answer


def check_choices(choices: Sequence[Choice]) -> None:
    if not 2 <= len(choices) <= len(LETTERS):
        raise NotationError(f"a choice needs 2 to {len(LETTERS)} options; change the list")
    texts = [choice.text for choice in choices]
    if repeated := [text for text in texts if texts.count(text) > 1]:
        raise Unanswerable(f"the choice '{repeated[0]}' appears twice; change one")
    if not any(choice.correct for choice in choices):
        varies = any(
            choice.condition and operator(choice.condition) != "false" for choice in choices
        )
        error = Unanswerable if varies else NotationError
        raise error("no choice is right; add `answer`, or make one `correct`")
