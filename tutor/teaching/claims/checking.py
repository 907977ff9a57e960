"""What to make of one line of working.

A line about something withheld is an answer, or it is not checked: its value never decides which.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from tutor.bank.question import Key, Part, Question, key_for
from tutor.engine.equivalents import equivalents
from tutor.engine.events import coefficient
from tutor.engine.quantities import Probability, Quantity
from tutor.engine.update import MOST_ROWS
from tutor.english import joined
from tutor.notation.display import last_place
from tutor.notation.statements import Statement
from tutor.notation.typed import Unreadable, numbers_in, read_number
from tutor.talk_data import entries_in, talk_data
from tutor.teaching.claims.findings import Checked, ClaimStanding, uneven
from tutor.teaching.claims.formulas import check_formula
from tutor.teaching.claims.measure_naming import namer_for
from tutor.teaching.claims.mentions import FILLER, words_in
from tutor.teaching.claims.naming import Meant, kind_named
from tutor.teaching.claims.slips import (
    how_to_find,
    lacks_last_step,
    multiplies_by_the_given,
    one_of,
    percent_slip,
    tells_a_secret,
    what_is_off,
)
from tutor.teaching.claims.spelling import are_among, one_spelling, unadorned
from tutor.teaching.explaining.steps import open_to_tell, search_in, small_questions, step_writer
from tutor.teaching.explaining.withholding import meaning
from tutor.teaching.marking import bands
from tutor.teaching.marking.foreseen import Foreseen
from tutor.teaching.marking.marks import Mark, unreadable
from tutor.teaching.marking.numbers import judge
from tutor.teaching.pictures.subject import subject_for, subject_of
from tutor.teaching.wording import describe, notation

MOST_JUDGED = 4
AS_AN_ANSWER = "To give your answer, type it by itself."
_NO_STEP = (
    "The arithmetic is right, but that is no step here. Along one path, a hypothesis's prior goes "
    "with its own likelihood."
)
_ALREADY_GIVEN = (
    "The arithmetic is right. A prior times a likelihood is the chance that both happen, but here "
    f"the hypothesis is given, so its prior plays no part. {AS_AN_ANSWER}"
)
_OFF_THE_WAY = f"That is no step on the way here, so I haven't checked it. {AS_AN_ANSWER}"
_FOR_THE_ANSWER = frozenset(["answer", "ans", "final", "x", "p", "probability", "prob", "chance"])
_STEPPING = frozenset(entries_in(talk_data("words")["working"]["stepping"]))
# A question about a number, a supposition, a denial or a sum in words states nothing.
_NO_CLAIM = (
    r"(?i)\b(?:why|where|how|what|whats|suppose|say|should i|do i|can (?:i|we|you)|use|need|mean if"
    r"|twice|half of|double|minus|plus|multipl\w+|divid\w+|add\w*|than|under \d|over|least|most)\b"
    r"|^if\b|(?:\bnot|n'?t|\bnever|\bor|\bby|\bbelow|\babove|\bunder)(?: be| just| equal to)?[ =]*$"
    r"|[<>≤≥≠]=?[ =]*$|\b1 ?- ?(?!pr? ?\()[a-z]|[*/×÷+] ?[\d.]+[ =]*$"
    r"|\d.* so$"
)


class Checker:
    """`filled` blanks are behind the student, and a number would go into the one `in_reach`."""

    def __init__(self, question: Question, part: Part, filled: int = 0, in_reach: int = 0) -> None:
        self.question, self.part = question, part
        self.writer = writer = step_writer(question, part, filled)
        self.working = working = writer.working
        self.steps, self._is_open = (
            small_questions(question, part),
            open_to_tell(question, part, writer),
        )
        subject = subject_for(question, part) if part.working.goals else None
        subject = subject or next((subject_of(working.model, g) for g in working.goals), None)
        # With no goal the model may be another part's, as when this one changes the story.
        self.namer = namer_for(question, writer, subject) if working.goals else None
        blanks = part.prompt.blanks[in_reach:] if part.prompt.kind == "table" else ()
        self._column = blanks[0][0].title if blanks else ""
        self.wanted = {
            meaning(key.quantity)
            for blank, key in enumerate(part.keys)
            if key.quantity and blank == in_reach
        }
        self.asked = {
            meaning(twin): x
            for key in part.keys[filled:]
            if key.quantity
            for twin, x in equivalents(working.model, key.quantity, key.value).items()
            if writer.hides(twin)
        }

    def check(self, statement: Statement, may_answer: bool) -> Checked:
        """A number with no name `may_answer`, if nothing comes after it."""
        name = statement.name
        if statement.formula:
            is_claim = not re.search(_NO_CLAIM, name)
            return check_formula(statement, self.namer if is_claim else None, self.writer)
        if statement.sides and name and self.namer and (steps := self._as_printed(name)):
            return uneven(statement) or self._named(statement, Meant(steps))
        if not statement.sides or re.search(_NO_CLAIM, name):
            return Checked(statement, "unread")
        words = set(words_in(name)) - FILLER
        is_a_piece = words <= _STEPPING and _STEPPING & {*words_in(name)}
        if is_a_piece and not self.part.prompt.sheet and re.search(r"\d", statement.sides[-1]):
            return self._only_a_step(statement)
        is_unnamed = words <= _FOR_THE_ANSWER and not re.match("a [=i]", name)
        if is_unnamed and kind_named(name)[0] != "notation":
            return self._nameless(statement, may_answer)
        if not kind_named(name)[0] and not re.search(r"(?:=|:|\bis|\bare)$", name):
            return Checked(statement, "unread")
        if slip := uneven(statement):
            return slip
        if self._names_the_unknown(name):
            return Checked(statement, "answer")
        if self._column and self._names_a_row(name) and not self._by_value(statement):
            name = f"{self._column} for {name}"
        meant = self.namer.meant(name, statement.place) if self.namer else Meant()
        if meant.likely or meant.possible:
            return self._named(statement, meant)
        if meant.is_off_the_way:
            return Checked(statement, "unchecked", _OFF_THE_WAY)
        return self._unknown(statement)

    def is_named_in(self, words: str) -> bool:
        return bool(kind_named(words)[0] or (self.namer and self.namer.mentions.in_passing(words)))

    def is_a_step(self, value: str) -> bool:
        return self._by_value(Statement(value, sides=(value,))) is not None

    def _as_printed(self, name: str) -> list[Quantity]:
        """The steps that the tutor names just so. Case may matter, as in Yy and YY."""
        names, said = self.writer.names, unadorned(name)
        asked = filter(None, (step.key.quantity for step in self.steps))
        return [
            each
            for each in dict.fromkeys((*asked, *self.working.goals[:MOST_ROWS]))
            if said in (unadorned(notation(names, each)), unadorned(describe(names, each)))
        ]

    def _names_a_row(self, name: str) -> bool:
        events = self.namer.mentions.events(name) if self.namer and not kind_named(name)[0] else []
        return len(events) == 1 and not events[0].data

    def _only_a_step(self, statement: Statement) -> Checked:
        """The line says that it is a piece of the working, so it is no answer, right or wrong."""
        found = uneven(statement) or self._by_value(statement) or self._misconverted(statement)
        said = f"I can't match {statement.sides[-1]} to a step that I can check. {AS_AN_ANSWER}"
        return found or Checked(statement, "unchecked", said)

    def _misconverted(self, statement: Statement) -> Checked | None:
        said = statement.is_worked_out and percent_slip(statement, self.question, self.part)
        return Checked(statement, "false", said) if said else None

    def _nameless(self, statement: Statement, may_answer: bool) -> Checked:
        if slip := uneven(statement):
            return slip
        is_sum = statement.is_worked_out
        is_answer = _FOR_THE_ANSWER.intersection(words_in(statement.name))
        may_be_step = (is_sum or not may_answer) and not is_answer and not self._is_a_key(statement)
        if may_be_step and (found := self._by_value(statement)):
            return found
        if slip := self._misconverted(statement):
            return slip
        if is_sum and not is_answer and multiplies_by_the_given(self.part, statement.sides[0]):
            return Checked(statement, "unchecked", _ALREADY_GIVEN)
        if may_be_step and self.stops_short(statement) and self._is_of_known_numbers(statement):
            return Checked(statement, "false", _NO_STEP)
        if not may_answer and not is_answer:
            return Checked(statement, "unread")
        # As typed, so that the words round it are held to the rules for an answer.
        is_chain = len(statement.sides) > 1 or statement.text.count("=") > 1
        return Checked(statement if is_chain else statement._replace(sides=()), "answer")

    def stops_short(self, statement: Statement) -> bool:
        return statement.is_undivided and lacks_last_step(self.part, statement.sides[0])

    def _is_of_known_numbers(self, statement: Statement) -> bool:
        """A sum of any other numbers could be made to try a guess for free."""
        known = {self.working.value(s.quantity) for s in self.working.steps() if s.is_given}
        return numbers_in(statement.sides[0]) <= {*known, *(1 - x for x in known)}

    def _by_value(self, statement: Statement) -> Checked | None:
        """A step that comes to this, for a line that does not say which it means."""
        steps = [step.quantity for step in self.working.steps()]
        if found := self._first_true(statement, [s for s in steps if self._is_open(s)]):
            return self._true(statement, found)
        # `100 - 0.5 = 99.5` is in percentages.
        if re.match(r"100 ?-", statement.sides[0]):
            in_percent = statement._replace(sides=(f"{statement.sides[-1].rstrip('%')}%",))
            if found := self._first_true(in_percent, list(filter(self._is_open, steps))):
                return self._true(in_percent, found)
        for step in () if self.namer else self.steps:
            if self._holds(statement, step.key):
                said = f"{statement.sides[-1]} is a step on the way"
                return Checked(statement, "true", said, value=step.key.value)
        return None

    def _named(self, statement: Statement, meant: Meant) -> Checked:
        likely, every = meant.likely, [*meant.likely, *meant.possible]
        first = every[0]
        is_all_asked = all(meaning(each) in self.asked for each in likely or every)
        is_guess = is_all_asked or (
            meant.is_everyday and not self.wanted.isdisjoint(map(meaning, likely))
        )
        if is_guess:
            checked = [each for each in every if meaning(each) in self.asked or self._is_open(each)]
            checked.sort(key=lambda each: meaning(each) not in self.wanted)
            first = checked[0] if meant.is_everyday or len(likely) != 1 else first
        else:
            checked = [each for each in every if self._is_open(each)]
        if found := self._first_true(statement, checked):
            if meaning(found) in self.wanted and (found in likely or not likely):
                return Checked(statement, "answer")
            if found in likely or statement.place is not None:
                return self._true(statement, found)
            if not is_guess or meaning(found) not in self.wanted:
                that = describe(self.writer.names, found)
                said = f"That is right if you mean {that}."
                return Checked(statement, "unchecked", said, is_unplaced=True)
        if is_guess:
            return self._guess(statement, first)
        if not likely and self._is_in_the_ask(statement.name) and not self._mentions(statement):
            return Checked(statement, "answer")
        if likely and all(map(self._is_open, likely)):
            return self._false(statement, likely[:MOST_JUDGED])
        if len(likely) == 1:
            said = f"I won't check {self._name(first)} yet, since that would give an answer away."
            return Checked(statement, "unchecked", said)
        return self._cannot_tell(statement, likely)

    def _mentions(self, statement: Statement) -> bool:
        """Whether its name has a word of some hypothesis or outcome."""
        words = set(words_in(statement.name)) - FILLER
        return self.namer is not None and any(map(self.namer.mentions.knows, words))

    def _guess(self, statement: Statement, quantity: Quantity) -> Checked:
        if meaning(quantity) in self.wanted:
            return Checked(statement, "answer")
        if (mark := self._judge(statement, quantity)).refusal:
            return Checked(statement, "unchecked", mark.refusal)
        if mark.accepted:
            return self._true(statement, quantity)
        said = self._off(mark, [quantity], statement)
        standing: ClaimStanding = "attempt" if mark.verdict == "wrong" else "unchecked"
        return Checked(statement, standing, said, quantity, mark)

    def _false(self, statement: Statement, likely: Sequence[Quantity]) -> Checked:
        marks = {each: self._judge(statement, each) for each in likely}
        if not (readable := [each for each in likely if not marks[each].refusal]):
            if statement.is_worked_out and self._is_of_known_numbers(statement):
                how = how_to_find(self.writer, likely[0])
                said = f"Not quite. No probability is above 1. {how}"
                return Checked(statement, "false", said, likely[0])
            return Checked(statement, "unchecked", marks[likely[0]].refusal, is_unplaced=True)
        near = [q for q in readable if marks[q].verdict != "wrong" and not marks[q].matched]
        likely = near[:1] or readable
        mark = marks[likely[0]]
        # "That is the posterior, not the likelihood" would confirm a guess at the posterior.
        if tells_a_secret(mark, self.question, self.part):
            mark = mark._replace(ground="", matched=())
        said, value = self._off(mark, likely, statement), self.working.value(likely[0])
        said = joined(said, percent_slip(statement, self.question, self.part, opening=""))
        return Checked(statement, "false", said, likely[0], value=value)

    def _off(self, mark: Mark, quantities: Sequence[Quantity], statement: Statement) -> str:
        return what_is_off(self.writer, self.question.story, mark, quantities, statement.sides[-1])

    def _unknown(self, statement: Statement) -> Checked:
        """The name is none of the model's, so only the question's own words can place it."""
        if found := self._as_the_story_has_it(statement) or self._an_authors_step(statement):
            return found
        if not self._is_a_key(statement) or not self._is_in_the_ask(statement.name):
            if found := self._by_value(statement):
                said = f"I can't tell what that names, but {found.text}."
                is_sure = not self.namer and kind_named(statement.name)[0] in ("numerator", "total")
                return found if is_sure else Checked(statement, "unchecked", said)
            with suppress(Unreadable):
                x = read_number(statement.sides[-1], "number").value
                if x in self.question.printed_numbers(self.part):
                    said = (
                        f"The story does give {statement.sides[-1]}, but I can't check that name."
                    )
                    is_unplaced = not self.namer and "|" in statement.name
                    said = joined(said, AS_AN_ANSWER)
                    return Checked(statement, "unchecked", said, is_unplaced=is_unplaced)
        if self._is_in_the_ask(statement.name):
            return Checked(statement, "answer")
        if not kind_named(statement.name)[0] and not statement.name.endswith("="):
            return Checked(statement, "unread")
        return self._cannot_tell(statement, ())

    def _as_the_story_has_it(self, statement: Statement) -> Checked | None:
        """For a story that itself says `P(M) = 0.4`."""
        name = statement.name.removesuffix(" is").rstrip("= ")
        pattern = rf"(?<![|(]){re.escape(one_spelling(name))}=(\d*\.?\d+%?)"
        if kind_named(name)[0] != "notation" or not (
            found := re.search(pattern, one_spelling(self.question.story))
        ):
            return None
        x = read_number(found[1], "number").value
        if self._holds(statement, Key(x, "number", tolerance=Fraction(0))):
            return Checked(statement, "true", "that is what the story gives", value=x)
        return Checked(statement, "false", f"Not quite. The story gives {name} = {found[1]}.")

    def _an_authors_step(self, statement: Statement) -> Checked | None:
        words = set(words_in(statement.name)) - FILLER - _FOR_THE_ANSWER
        for step in self.steps if self.part.steps and words else ():
            is_named = are_among(words, step.ask) and not self._is_a_key(statement)
            if is_named and self._holds(statement, step.key):
                return Checked(statement, "true", "that is a step on the way", value=step.key.value)
        return None

    def _cannot_tell(self, statement: Statement, likely: Sequence[Quantity]) -> Checked:
        said = "I'm not sure which quantity that names"
        if likely:
            said = f"That could mean {one_of(self.writer.names, likely)}"
        text = f"{said}, so I haven't checked it. {AS_AN_ANSWER}"
        return Checked(statement, "unchecked", text, is_unplaced=True)

    def _is_in_the_ask(self, name: str) -> bool:
        ask, (kind, before, after) = self.part.prompt.ask, kind_named(name)
        if kind == "notation" and "P(" in ask:
            return one_spelling(name.removeprefix(before).removesuffix(after)) in one_spelling(ask)
        if kind == "notation" and re.search(r"\(\W*[A-Z]\W*\|\W*[A-Z]\W*\)", name):
            return not self.namer
        words = set(words_in(name)) - FILLER - _FOR_THE_ANSWER - {"given", "o", "pr", "posterior"}
        return are_among(words, ask)

    def _names_the_unknown(self, name: str) -> bool:
        search = search_in(self.part)
        return search is not None and set(words_in(search.unknown)) <= set(words_in(name))

    def _is_a_key(self, statement: Statement) -> bool:
        """Only to be asked where the line is then marked as an answer."""
        return any(self._holds(statement, key) for key in self.part.keys)

    def _first_true(self, statement: Statement, quantities: Sequence[Quantity]) -> Quantity | None:
        keys = (key_for(self.working, quantity) for quantity in quantities)
        return next((key.quantity for key in keys if self._holds(statement, key)), None)

    def _holds(self, statement: Statement, key: Key) -> bool:
        """Stricter than marking: a step that is 2% off has a slip in it."""
        try:
            typed = read_number(statement.sides[-1], key.form).value
        except Unreadable:
            return False
        quantity = key.quantity
        if quantity and self.working.step(quantity).is_given and last_place(key.value) is not None:
            return typed == key.value
        ways = coefficient(quantity.of.data) if isinstance(quantity, Probability) else 1
        bare = key._replace(value=key.value / ways)
        may_cancel = quantity is not None and self._cancels() and self._is_open(quantity)
        return bands.is_key_as_written(typed, key) or (
            may_cancel and bands.is_key_as_written(typed, bare)
        )

    def _cancels(self) -> bool:
        """Whether the binomial coefficient may be left out on the way."""
        goals = (goal for goal in self.working.goals if isinstance(goal, Probability))
        return all(coefficient(goal.of.data) == 1 for goal in goals)

    def _judge(self, statement: Statement, quantity: Quantity) -> Mark:
        key = key_for(self.working, quantity)
        try:
            reading = read_number(statement.sides[-1], key.form)
        except Unreadable as error:
            return unreadable(error)
        if step := next((step for step in self.steps if step.key.quantity == quantity), None):
            return judge(reading, step.foreseen)
        # Off the usual way, deriving every slip would take a noticeable time.
        return judge(reading, Foreseen(self.working, key, derives=False))

    def _true(self, statement: Statement, quantity: Quantity) -> Checked:
        said = f"{statement.sides[-1]} is {describe(self.writer.names, quantity)}"
        return Checked(statement, "true", said, quantity, value=self.working.value(quantity))

    def _name(self, quantity: Quantity) -> str:
        return notation(self.writer.names, quantity)
