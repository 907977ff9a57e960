"""A question left open, as data, and back again.

A bookmark keeps what happened in each part, and what that part's key was. So rewording changes
nothing, a finished part stays as it was marked, and an edit takes effect from the first part whose
key it changes.
"""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from tutor.authoring.variants import survey
from tutor.bank.question import ChoicePart, Part, Question
from tutor.bank.template import Template
from tutor.dialogue.turn import Ending, Turn
from tutor.dialogue.walkthrough import FailedStep
from tutor.messages import Message
from tutor.notation.display import as_float
from tutor.teaching.marking.follow_through import Own, carried

SURVEYED = 500


class PartState(NamedTuple):
    key: str
    answers: list[list[str]]  # what was typed, and its verdict
    wrong: int
    hints: int
    ending: Ending | None
    failed_step: FailedStep = FailedStep()


class State(NamedTuple):
    scope: str  # what the run was asked for
    values: str  # a digest of the options that the numbers were drawn from
    drawn: Mapping[str, str]
    parts: list[PartState]
    rungs: int = 0  # hints given for the open blank, without pictures and steps

    @property
    def begun(self) -> bool:
        return any(part.answers or part.hints or part.ending for part in self.parts)


def state_of(template: Template, turns: Sequence[Turn], scope: str) -> State:
    parts = [
        PartState(
            _key(turn.part),
            _answers(turn),
            len(turn.wrong),
            turn.hints,
            turn.ending,
            turn.failed_step,
        )
        for turn in turns
    ]
    return State(
        scope, template.values_digest, dict(turns[0].question.drawn), parts, turns[-1].rungs
    )


def read_state(text: str) -> State | None:
    try:
        scope, values, drawn, parts, rungs = State(*json.loads(text))
        return State(scope, values, dict(drawn), [PartState(*part) for part in parts], int(rungs))
    except (ValueError, TypeError, OverflowError):
        return None


def restored(template: Template, state: State) -> list[Turn]:
    """The parts that still apply, the last of them open; none if the question must start anew."""
    try:
        question = _question(template, state)
        return _turns(question, state.parts) if question else []
    except (ValueError, TypeError):  # the numbers no longer fit, or the bookmark is unsound
        return []


def hints_again(turn: Turn, rungs: int) -> list[Message]:
    """The hints already given, at no new cost, so that the next `hint` goes on from them."""
    cost, given = turn.hints, []
    for _ in range(rungs):
        before, messages = turn.hints, turn.hint()
        if turn.hints == before:  # an edit has left fewer
            break
        given += messages
    turn.hints = cost
    return given


def _question(template: Template, state: State) -> Question | None:
    if state.values != template.values_digest and state.drawn not in survey(template, SURVEYED):
        return None
    return template.with_values(state.drawn)


def _turns(question: Question, saved: Sequence[PartState]) -> list[Turn]:
    turns: list[Turn] = []
    own: Own = {}
    for index, part in enumerate(question.parts):
        if index >= len(saved) or saved[index].key != _key(part):
            return [*turns, Turn(question, index, own)] if turns else []
        turns.append(turn := _turn(question, index, own, saved[index]))
        if not turn.ending:
            return turns
        own = carried(own, turn.carried)
    return []


def _turn(question: Question, index: int, own: Own, saved: PartState) -> Turn:
    """Answers are entered again only to refill a table and to follow through from them."""
    turn = Turn(question, index, own)
    for typed, _ in saved.answers:
        turn.answer(typed)
    if not saved.ending and (turn.ending or _answers(turn) != saved.answers):
        turn = Turn(question, index, own)  # marking has changed, so any answer may be given anew
    if len(turn.wrong) != saved.wrong:
        turn.wrong = set(range(saved.wrong if saved.ending else min(saved.wrong, turn.allowed - 1)))
    turn.hints, turn.ending, turn.offered_steps = int(saved.hints), saved.ending, False
    number, rule = saved.failed_step
    turn.failed_step = FailedStep(int(number), str(rule))
    return turn


def _answers(turn: Turn) -> list[list[str]]:
    return [[answer.typed, answer.mark.verdict] for answer in turn.answers]


def _key(part: Part) -> str:
    numbers = [f"{as_float(key.value):.12g}" for key in part.keys]
    choices = part.choices if isinstance(part, ChoicePart) else ()
    return _digest([part.prompt.kind, numbers, [choice.correct for choice in choices]])


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]
