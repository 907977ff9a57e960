"""Putting answers, parts and whole questions into the history."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from tutor.bank.question import Question
from tutor.bank.template import Bank, Template
from tutor.characters import storable
from tutor.dialogue.step_by_step import FailedStep
from tutor.progress.history import History
from tutor.progress.records import Answer, PartEnding, PartOutcome, Review, SessionKind, Slip, stamp
from tutor.progress.report import OUTGROWN, identities
from tutor.sessions.mistake_targets import avoided
from tutor.teaching.marking.marks import Mark

LONGEST_RECORDED = 3000  # characters of one answer


class Effort(NamedTuple):
    """One go at a part, once it is over."""

    mode: SessionKind
    ending: PartEnding
    marks: Sequence[Mark] = ()
    wrong: int = 0
    hints: int = 0
    failed_step: FailedStep = FailedStep()


def numbers_of(question: Question) -> str:
    return json.dumps(dict(question.drawn), sort_keys=True)


def new_mistake(mark: Mark, earlier: Sequence[Mark]) -> str:
    """A mistake is made once in a go at a part, however often and in whatever form it is typed."""
    if not mark.mistakes or any(other.mistakes[:1] == mark.mistakes[:1] for other in earlier):
        return ""
    return mark.mistakes[0]


class Recorder:
    """A slip made in one file of the bank can be mended in another."""

    def __init__(self, history: History, bank: Bank) -> None:
        self.history, self.bank, self.banks = history, bank, identities(bank)

    def slips(self) -> list[Slip]:
        """Those not yet outgrown, the latest first."""
        found = (s for s in self.history.tallies(Slip) if s.bank in self.banks)
        return sorted((s for s in found if s.avoided < OUTGROWN), key=lambda s: -s.last_day)

    def answer(
        self,
        template: Template,
        question: Question,
        index: int,
        typed: str,
        mark: Mark,
        unaided: bool,
        earlier: Sequence[Mark] = (),
    ) -> None:
        """`earlier` are the marks from this go at the part."""
        # Getting the same story right just after its correction shows little.
        just_made = (template.id, self.history.today)
        slips = (s for s in self.slips() if (s.question, s.last_day) != just_made)
        answer = Answer(
            *stamp(self.history.clock(), template),
            part=index,
            drawn=numbers_of(question),
            typed=storable(typed[:LONGEST_RECORDED]),
            verdict=mark.verdict,
            mistake=storable(new_mistake(mark, earlier)),
            avoided=avoided(slips, question, question.parts[index]) if unaided else "",
        )
        self.history.add(answer)

    def outcome(self, template: Template, question: Question, index: int, effort: Effort) -> None:
        mistakes = dict.fromkeys(mark.mistakes[0] for mark in effort.marks if mark.mistakes)
        outcome = PartOutcome(
            *stamp(self.history.clock(), template),
            part=index,
            drawn=numbers_of(question),
            mode=effort.mode,
            ending=effort.ending,
            wrong=effort.wrong,
            mistakes=tuple(map(storable, mistakes)),
            hints=effort.hints,
            failed_step=effort.failed_step.number,
            failed_rule=storable(effort.failed_step.rule),
            skills=tuple(map(storable, template.part_skills[index])),
        )
        self.history.add(outcome)

    def review(self, template: Template, question: Question, rating: int) -> None:
        now = self.history.clock()
        self.history.add(Review(*stamp(now, template), numbers_of(question), rating))
