"""Replies to a student's own lines of working, and what those have settled so far.

What reads the lines is imported at the first of them, which saves 2% of a launch.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from tutor.bank.prompt import read_choice
from tutor.bank.question import ChoicePart, Part, Question
from tutor.dialogue.asking import can_be_read
from tutor.dialogue.chat import Saved
from tutor.dialogue.step_by_step import StepByStep
from tutor.dialogue.table_entry import TableEntry
from tutor.engine.quantities import Quantity
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.notation.display import decimal
from tutor.notation.typed import MAX_TYPED, Unreadable, read_number
from tutor.teaching.explaining.withholding import meaning
from tutor.teaching.wording import describe, notation

if TYPE_CHECKING:
    from tutor.notation.statements import Statement
    from tutor.teaching.claims.checking import Checker
    from tutor.teaching.claims.findings import Checked

_NAME_IT = "Name each step that you want checked: a number by itself is your answer."
_FREE = f"That costs no attempt. {_NAME_IT}"


class OwnWork:
    def __init__(self, question: Question, part: Part) -> None:
        self.question, self.part = question, part
        self.settled: list[str] = []  # steps found true, and those behind them, by name
        self.expected: list[str] = []  # the name and value of a step that the last reply asked for
        self.slip = ""  # what was said of a false line, until more work comes
        self._checkers: dict[tuple[int, int], Checker] = {}
        self._last_read: tuple[object, list[Checked]] = None, []

    def saved(self) -> Saved:
        return {"settled": [*self.settled], "expected": [*self.expected], "slip": self.slip}

    def restore(self, saved: Saved) -> None:
        self.settled = list(map(str, saved.get("settled", ())))
        self.slip = str(saved.get("slip", ""))
        self.expected = []
        if expected := saved.get("expected"):
            name, value = expected
            self.expected = [str(name), str(value)]

    def takes(self, line: str) -> bool:
        """Whether a bare number is the step that was just asked for, and so no answer."""
        expected, self.expected = self.expected, []
        with suppress(Unreadable):
            if expected:
                typed, right = (read_number(text, "number").value for text in (line, expected[1]))
                if abs(typed - right) <= abs(right) / 500:  # to three digits
                    self.settled = sorted({*self.settled, expected[0]})
                    return True
        return False

    def read(self, line: str, sheet: TableEntry | None = None) -> list[Checked]:
        """Nothing if the line is no working, and so is to be read as a plain answer.

        Raises `Unreadable`.
        """
        if not re.search(r"[^\d\s.,;/%]|\n", line):
            return []
        prompt = self.part.prompt
        if prompt.kind in ("selection", "named", "formula") and can_be_read(line, prompt):
            return []
        at = (line, sheet and (sheet.filled, sheet.in_reach))
        if self._last_read[0] != at:  # one line is asked about up to four times
            self._last_read = at, self._read(line, sheet)
        return self._last_read[1]

    def _read(self, line: str, sheet: TableEntry | None) -> list[Checked]:
        from tutor.notation.statements import statements

        said = statements(line)
        is_plain = not any(each.name or each.is_worked_out for each in said)
        if is_plain and (len(said) < 2 or sheet):
            return []
        checker = self._checker(sheet)
        last = next((each for each in reversed(said) if self._could_answer(each)), None)
        found = [checker.check(each, may_answer=each is last) for each in said]
        if any(finding.standing == "false" for finding in found[:-1]):
            # Work that has gone wrong, and stops before the last step, is not yet an answer.
            found = [
                f for f in found if f.standing != "answer" or not checker.stops_short(f.statement)
            ]
        if isinstance(self.part, ChoicePart):
            found = [self._as_a_choice(finding, finding.statement is last) for finding in found]
        return [] if all(finding.standing == "unread" for finding in found) else found

    def named_in(self, line: str) -> list[Quantity]:
        """What the notation or the term in a question may mean."""
        from tutor.teaching.claims.naming import kind_named

        namer, line = self._checker(None).namer, line[:MAX_TYPED]
        meant = namer.meant(line) if namer and kind_named(line)[0] else None
        return [*meant.likely, *meant.possible[:1]] if meant else []

    def is_named_in(self, words: str) -> bool:
        return self._checker(None).is_named_in(words)

    def is_a_step(self, value: str) -> bool:
        return self._checker(None).is_a_step(value)

    def names_another(self, line: str) -> bool:
        """Whether it gives the value of something other than what was asked, and no answer."""
        if not re.search(r"[^\W\d]", line):
            return False
        from tutor.teaching.claims.naming import kind_named

        with suppress(Unreadable):
            found = self.read(line)
            return all(each.standing != "answer" for each in found) and any(
                (each.quantity and each.statement.name)
                or kind_named(each.statement.name)[0] in ("prior", "numerator", "total")
                for each in found
            )
        return False

    def check(self, statement: Statement, sheet: TableEntry, is_last: bool) -> Checked:
        return self._checker(sheet).check(statement, may_answer=is_last)

    def states_something(self, line: str) -> bool:
        """Whether it has a formula or a value that can be checked, and is no answer."""
        with suppress(Unreadable):
            return any(each.standing in ("true", "false") for each in self.read(line))
        return False

    def for_the_step(self, steps: StepByStep, line: str, sheet: TableEntry | None) -> str | None:
        """The value that the line gives for the open step; None if it is about something else."""
        if len(found := self.read(line, sheet)) != 1:
            return None if found else line
        (only,) = found
        if only.statement.formula or (only.standing == "false" and not only.quantity):
            return None
        if only.quantity and only.quantity == steps.step.key.quantity:
            return only.typed
        is_another = only.standing == "true" and only.quantity
        fits = not only.statement.sides or (steps.judge(only.typed).accepted and not is_another)
        return only.typed if fits else None

    def reply(self, found: list[Checked], goes_on: bool) -> list[Message]:
        """About the steps; one that `goes_on` is followed by the verdict on an answer."""
        true = [finding for finding in found if finding.standing == "true"]
        false = next((finding for finding in found if finding.standing == "false"), None)
        unchecked = [finding for finding in found if finding.standing == "unchecked"]
        for finding in true:
            self._settle(finding)
        self.expected = []
        if false:
            if false.value is not None and not goes_on:
                self._expect(false.quantity, false.value)
            self.slip = f'The line that goes wrong is "{false.statement.text}". {false.text}'
            where = f'The first to go wrong is "{false.statement.text}". ' if found[1:] else ""
            return [Say(where + false.text, "bad"), *([] if goes_on else [Say(_FREE, "aside")])]
        if goes_on and self.part.prompt.sheet:
            return []
        if goes_on:
            return (
                [Say(f"I checked {plural(len(true), 'step')}: no slip.", "aside")] if true else []
            )
        if not true:
            return [Say(finding.text) for finding in unchecked[:1]]
        if doubtful := [f for f in found if f.standing != "true" and f.statement.sides]:
            each = f'"{doubtful[0].statement.text}"'
            rest = doubtful[0].text or "I can't tell what that is."
            return [Say(f"I found no slip in {plural(len(true), 'step')}. As for {each}: {rest}")]
        said = true[0].text if len(true) == 1 else f"those {len(true)} steps are right"
        return [Say(f"Yes, {said}.", "good")]

    def settle(self, quantities: Sequence[Quantity]) -> None:
        """They have been found true in some other way."""
        working = self.part.working
        found = [each for q in quantities for each in (q, *working.behind(q))]
        self.settled = sorted({*self.settled, *(self._name(q, None) for q in found)})

    def nudge(self) -> Say:
        """What to find next, and never how."""
        for step in self._checker(None).steps:
            if self._name(step.key.quantity, step.key.value) not in self.settled:
                quantity, names = step.key.quantity, self.question.names
                self._expect(quantity, step.key.value)
                what = f"Next, find {describe(names, quantity)}." if quantity else step.ask
                return Say(what if self.settled[1:] else f"{what} {_NAME_IT}", "aside")
        return Say("Now use that to answer the question.", "aside")

    def _expect(self, quantity: Quantity | None, value: Fraction) -> None:
        self.expected = [self._name(quantity, value), decimal(value, 12)]

    def _checker(self, sheet: TableEntry | None) -> Checker:
        """Kept, since making one takes longer than checking a line."""
        from tutor.teaching.claims.checking import Checker

        at = (sheet.filled, sheet.in_reach) if sheet else (0, 0)
        if at not in self._checkers:
            self._checkers[at] = Checker(self.question, self.part, *at)
        return self._checkers[at]

    def _could_answer(self, statement: Statement) -> bool:
        return bool(statement.sides) or self._is_a_choice(statement)

    def _is_a_choice(self, statement: Statement) -> bool:
        with suppress(Unreadable):
            if self.part.prompt.kind == "choice":  # one statement may be only part of a selection
                read_choice(statement.text, self.part.prompt.choices)
                return True
        return False

    def _as_a_choice(self, finding: Checked, is_last: bool) -> Checked:
        if finding.quantity:
            return finding
        if is_last and self._is_a_choice(finding.statement):
            return finding._replace(
                statement=finding.statement._replace(sides=()), standing="answer"
            )
        return finding._replace(standing="unread") if finding.standing == "answer" else finding

    def _settle(self, finding: Checked) -> None:
        names = [self._name(finding.quantity, finding.value)]
        if finding.quantity and self.part.working.goals:
            names += [self._name(q, None) for q in self.part.working.behind(finding.quantity)]
        checker = self._checker(None)
        if (
            finding.quantity
            and meaning(finding.quantity) in checker.asked
            and self.part.keys[1:] == ()
        ):
            names += [self._name(step.key.quantity, step.key.value) for step in checker.steps]
        self.settled = sorted({*self.settled, *names})

    def _name(self, quantity: Quantity | None, value: Fraction | None) -> str:
        return notation(self.question.names, quantity) if quantity else str(value)
