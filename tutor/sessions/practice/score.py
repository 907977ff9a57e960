"""How a run of practice has gone."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tutor.dialogue.turn import Turn
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.teaching.mistakes.catalogue import advice, summary


class RunningScore(NamedTuple):
    finished: int = 0  # parts
    right: int = 0
    unaided: int = 0
    mistakes: Sequence[str] = ()  # once for each part that it was made in

    def with_turns(self, turns: Sequence[Turn]) -> "RunningScore":
        return RunningScore(
            self.finished + sum(turn.ending is not None for turn in turns),
            self.right + sum(turn.right for turn in turns),
            self.unaided + sum(turn.unaided for turn in turns),
            [*self.mistakes, *(id for turn in turns for id in turn.mistakes)],
        )

    def summary(self) -> list[Message]:
        if not self.finished:
            return [Say("Summary: no parts finished this time. See you soon.", "heading")]
        commonest = Counter(filter(advice, self.mistakes)).most_common(3)
        watch = (Say(f"Watch for {summary(id)}. {advice(id)}") for id, _ in commonest)
        return [Say(f"Summary: {self._in_words()}", "heading"), *watch]

    def so_far(self) -> list[Message]:
        return [Say(f"This time: {self._in_words()}", "heading")] if self.finished else []

    def _in_words(self) -> str:
        unaided = f", {self.unaided} unaided" if self.right else ""
        return f"{self.right} of {plural(self.finished, 'part')} right{unaided}."
