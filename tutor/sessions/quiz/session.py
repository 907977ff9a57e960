"""Sitting a paper. It never sees a key, so nothing that it says can depend on one."""

import re
from collections.abc import Collection, Sequence
from copy import deepcopy

from tutor.characters import well_formed
from tutor.classroom.handin import HandIn
from tutor.classroom.paper import Paper
from tutor.dialogue.asking import can_be_read
from tutor.dialogue.chat import COSTLY, Chat, Saved
from tutor.dialogue.commands import Action, Command, Taking, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    SKIPPING,
    calculate_in,
    help_command,
    quit_command,
    repeat_command,
)
from tutor.english import joined, plural
from tutor.errors import TutorError
from tutor.messages import Ask, Message, Say
from tutor.notation.typed import Unreadable
from tutor.sessions.quiz.desk import Desk
from tutor.sessions.quiz.parts import PaperPart, parts_of
from tutor.teaching.pictures.names import PICTURE_NAMES

_GO = "go to, goto, change, edit, question, part"
_WITHHELD = ("hint", "steps", "setup", "solution", "why", "picture", "glossary", *PICTURE_NAMES)
PRECISION = (
    "Give numbers exactly (7/20, or a sum such as 0.3 * 0.2) or to at least three significant "
    "digits, and never round a probability to 0 or 1."
)
_PLACE = re.compile(r"(?:q|question )?(\d{1,4})(?:(?:[. ]|,? part )(\d{1,4}))?\.?", re.I)
_NUMBERED = re.compile(r"(?:q|question )?\d", re.I)


class Sitting(Chat):
    """`piped` input cannot see what it is asked, so there every part takes exactly one line."""

    def __init__(self, paper: Paper, desk: Desk, piped: bool = False) -> None:
        self.paper, self.desk, self.piped = paper, desk, piped
        self.mode = desk.mode
        self.items = parts_of(paper, self.handin["student"])
        self.draft: list[str] = []  # the lines of a sheet so far
        self.refused = ""  # the first part at which a piped line was not an answer
        self.warned = False  # of blanks, on `submit`
        self.spare = 0  # piped lines with no part left for them
        self.at = self.first = self._first_open()
        if piped and not self.item:  # every part has had its line, so these are new answers
            self.at = self.first = 0
        if self.item and self._is_begun(self.item) and not piped:
            self.draft = self._typed(self.item).split("; ")

    @property
    def handin(self) -> HandIn:
        return self.desk.handin

    @property
    def item(self) -> PaperPart | None:
        """None at the review, after the last part."""
        return self.items[self.at] if self.at < len(self.items) else None

    def start(self) -> list[Message]:
        moves = (
            "Give one line for each part; an empty line passes, and the end of input hands in."
            if self.piped
            else "You can go `back`, `skip` and `review`; `help` lists the rest."
        )
        opening = [Say(f"{self.size()} {PRECISION}"), Say(moves, "aside")]
        heading = Say(self.paper.title, "heading")
        return [heading, *self.desk.opening(), *opening, *self._show(with_story=True)]

    def size(self) -> str:
        questions = plural(self.items[-1].question + 1, "question")
        return f"{questions}, {plural(len(self.items), 'part')}."

    def leave(self) -> list[Message]:
        return self.perform(self._submit) if self.piped else self._close()

    def status(self) -> str:
        return f"{self.progress()} · back, skip, review, submit, help"

    def progress(self) -> str:
        where = f"part {self.item.label}" if self.item else "review"
        answered = len(self.items) - len(self._blanks())
        return f"{where} · {answered}/{len(self.items)} answered"

    def choices(self) -> Sequence[str]:
        return self.item.prompt.choices if self.item else ()

    def commands(self) -> list[Command]:
        wanted = f"Type {self.item.prompt.wanted}. Or:" if self.item else "You can type:"
        no_help = "A quiz has no hints or solutions. `skip` leaves a part for later."
        return [
            Command(
                "back",
                self._back,
                "the part before, or undo a line of a table",
                "previous, go back, undo",
            ),
            Command(
                "go", Taking("PART", self._go, _NUMBERED.match), "a part, such as `go 2.1`", _GO
            ),
            Command(
                "review", self._review, "all your answers", "answers, my answers, list, summary"
            ),
            Command("skip", self._skip, "leave this part as it is", SKIPPING),
            Command("clear", self._clear, "remove this part's answer", "erase, delete"),
            repeat_command(lambda: self._show(with_story=True)),
            CALC,
            Command(
                "submit",
                self._submit if self.warned or self.piped else self._submit_unless_blanks,
                "finish",
                "hand in, handin, hand it in, finish, done, im done, upload",
            ),
            help_command(self, wanted),
            quit_command(self._close),
            *(Command(name, lambda: self._refuse(no_help), refused=True) for name in _WITHHELD),
        ]

    def can_read(self, line: str) -> bool:
        if not line.strip() or not self.item:
            return not line.strip() or bool(_PLACE.fullmatch(line.strip()))
        return can_be_read("; ".join([*self.draft, line]), self.item.prompt)

    def takes_every_line(self) -> bool:
        return self.piped and not self.item  # where it is counted as one too many

    def costly(self) -> Collection[str]:
        """Through a pipe, a move would put every later line on the wrong part."""
        return {*COSTLY, "back"} if self.piped else COSTLY

    def onward(self) -> str:
        return f"Type {self.item.prompt.wanted}." if self.item else "`submit` finishes."

    def after_talk(self, reply: list[Message]) -> list[Message]:
        """A piped line that is no answer may have been meant as one."""
        if self.piped and self.item:
            self.refused = self.refused or self.item.label
            return [*reply, Say(f"Part {self.item.label} is still open.", "aside")]
        return reply

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        match intent:
            case "calc":
                return self.after_talk(calculate_in(line))
            case "length" | "progress":
                left = f"{len(self._blanks())} of {plural(len(self.items), 'part')}"
                return self.after_talk([Say(f"Still to answer: {left}. `review` lists them.")])
            case "format" if self.item:
                precision = self.item.prompt.precision or PRECISION
                return self._refuse(joined(self.onward(), "" if self.choices() else precision))
        return None

    def perform(self, action: Action) -> list[Message]:
        self.warned = False
        try:
            return action()
        except TutorError as error:
            if self.piped:  # the lines after it would all land on this part
                raise
            return [Say(f"That was NOT saved: {error}. Your earlier answers are safe.", "bad")]

    def saved(self) -> Saved:
        """The answers are not here: the desk keeps those."""
        return {
            "at": self.at,
            "first": self.first,
            "draft": list(self.draft),
            "refused": self.refused,
            "warned": self.warned,
            "spare": self.spare,
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        self.at, self.first, self.draft = saved["at"], saved["first"], list(saved["draft"])
        self.refused, self.warned = saved["refused"], saved["warned"]
        self.spare, self.done, self.pending = saved["spare"], saved["done"], saved["pending"]

    def answer(self, line: str) -> list[Message]:
        line = well_formed(line).strip()
        if not self.item and not self.piped and _PLACE.fullmatch(line):
            return self._go(line)
        if not (item := self.item):
            if not line:
                return [] if self.piped else [Say("Type a part's number, or `submit`.", "aside")]
            self.spare += self.piped
            note = "No part is open, so that is not recorded. To change one, type `go 1.1` first."
            return [Say(misspelt(line, self.commands()) or note)]
        if not line:
            if self.piped or (self._typed(item) and not self.draft):
                return self._skip()
            return [Say(f"Type {item.prompt.wanted}, or `skip`.", "aside")]
        lines = [*self.draft, line]
        try:
            echo = item.echo("; ".join(lines), whole=self.piped, after="; ".join(self.draft))
        except Unreadable as error:
            return self._refuse(misspelt(line, self.commands()) or str(error))
        is_change = bool(self._typed(item)) and not self.piped and not self._is_begun(item)
        reply = self._enter(item, lines, echo)
        if self.draft:
            return reply + item.next_cell("; ".join(self.draft))
        # After a change, go on to whatever is still to do rather than through it all again.
        onward = (i for i in range(self.at + 1, len(self.items)) if self._is_open(self.items[i]))
        step = self.at + 1 if self.piped else next(onward, len(self.items))
        if is_change and self.at + 1 < len(self.items) and self.items[self.at + 1].part:
            step = self.at + 1  # later parts may rest on this one
        return reply + self._move(step)

    def _back(self) -> list[Message]:
        if self.draft and self.item:
            self._enter(self.item, self.draft[:-1])
            return [Say("Undone.", "aside"), *self._show()]
        return self._move(self.at - 1) if self.at else [Say("This is the first part.")]

    def _skip(self) -> list[Message]:
        if not (item := self.item):
            return self._show()
        if self._stored(item) is None:
            self._store(item, "")
        kept = "Left as it was." if self._typed(item) else "Left blank."
        return [Say(kept, "aside"), *self._move(self.at + 1)]

    def _clear(self) -> list[Message]:
        if not self.item:
            return self._show()
        self._store(self.item, "")
        return [Say("Cleared.", "aside"), *self._move(self.at)]

    def _submit_unless_blanks(self) -> list[Message]:
        if not (blanks := self._blanks()):
            return self._submit()
        self.warned = True
        return [Say(f"Not answered: {', '.join(blanks)}. `submit` again to finish anyway.")]

    def _enter(self, item: PaperPart, lines: list[str], echo: str = "") -> list[Message]:
        text = "; ".join(lines)
        whole = item.is_whole(text)
        if whole or self._is_open(item):
            said = self._store(item, text)
        else:
            said = "Your earlier answer stands until this one is complete."
        self.draft = [] if whole else lines
        return [Say(f"{echo} {said}".strip(), "aside")]

    def _refuse(self, reason: str) -> list[Message]:
        return self.after_talk([Say(reason)])

    def _go(self, place: str) -> list[Message]:
        labels = [item.label for item in self.items]
        found = _PLACE.fullmatch(place)
        if found and (label := f"{int(found[1])}.{int(found[2] or 1)}") in labels:
            return self._move(labels.index(label), with_story=True)
        return self._refuse(f"The parts go from 1.1 to {labels[-1]}. `review` lists them.")

    def _move(self, to: int, with_story: bool = False) -> list[Message]:
        before, self.at = self.item, to
        begun = self.item and self._is_begun(self.item) and not self.piped
        self.draft = self._typed(self.items[to]).split("; ") if begun else []
        same = before and self.item and before.question == self.item.question
        return self._show(with_story or not same)

    def _show(self, with_story: bool = False) -> list[Message]:
        if not (item := self.item):
            if self.piped:
                return [Say("That is every part.", "aside")]
            ending = "Type a part's number to change it, or `submit` to finish."
            return [*self._review(), Ask(ending, "text")]
        messages = (item.story() if with_story else []) + item.ask()
        if (typed := self._typed(item)) and not self.draft:
            keep = "An empty line keeps it."
            messages.append(Say(f"Your answer: {item.shown(typed).rstrip('.')}. {keep}", "aside"))
        if self.piped:
            return messages + item.one_line()
        return messages + item.next_cell("; ".join(self.draft), with_table=True)

    def _review(self) -> list[Message]:
        width = len(max((item.label for item in self.items), key=len))
        rows = (f"  {item.label:{width}}  {item.shown(self._typed(item))}" for item in self.items)
        return [Say("Your answers", "heading"), Say("\n".join(rows))]

    def _submit(self) -> list[Message]:
        handin: HandIn = {**self.handin, "finished": True}
        if not self.piped or (not self.item and handin.get("doubt") == self.refused):
            handin.pop("doubt", None)
        if self.spare and self.first:  # probably the whole paper's lines, for the rest of it
            handin["doubt"] = self.items[self.first].label
        self.desk.keep(handin)
        messages = self._review() if self.piped else []
        if doubt := handin.get("doubt"):
            warning = (
                f"WARNING: the lines did not match the parts one for one, so answers from {doubt} "
                f"on may be on the wrong part. To mend it, run this again with `go {doubt}` as "
                "the first line, and then the answers from there."
            )
            messages.append(Say(warning, "bad"))
        elif self.spare:
            messages.append(Say(f"WARNING: no part was left for {plural(self.spare, 'line')}."))
        return messages + self._close()

    def _close(self) -> list[Message]:
        self.done = True
        blanks = self._blanks()
        note: list[Message] = [Say(f"Not answered: {', '.join(blanks)}.")] if blanks else []
        return note + self.desk.closing(self.handin)

    def _store(self, item: PaperPart, text: str) -> str:
        handin = deepcopy(self.handin)
        handin["questions"][item.question]["answers"][item.part] = text
        if handin.get("doubt") == item.label:
            del handin["doubt"]
        if self.refused:  # until the lines are seen to come out even
            handin.setdefault("doubt", self.refused)
        return self.desk.keep(handin)

    def _stored(self, item: PaperPart) -> str | None:
        return self.handin["questions"][item.question]["answers"][item.part]

    def _typed(self, item: PaperPart) -> str:
        return self._stored(item) or ""

    def _is_open(self, item: PaperPart) -> bool:
        return not item.is_whole(self._typed(item))

    def _is_begun(self, item: PaperPart) -> bool:
        return bool(item.cells(self._typed(item))) and self._is_open(item)

    def _blanks(self) -> list[str]:
        return [item.label for item in self.items if self._is_open(item)]

    def _first_open(self) -> int:
        """Where the student stopped; parts that they passed over wait for the review."""
        stops = (self._stored(item) is None or self._is_begun(item) for item in self.items)
        return next((i for i, stop in enumerate(stops) if stop), len(self.items))
