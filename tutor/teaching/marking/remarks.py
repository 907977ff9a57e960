"""A mark in words."""

from typing import NamedTuple, assert_never

from tutor.bank.phrases import Names
from tutor.bank.question import ChoicePart, NamedPart, Part, Question
from tutor.english import joined, listed
from tutor.notation.typed import MISSING_BRACKETS
from tutor.teaching.marking.marks import Mark
from tutor.teaching.marking.named import parameter_names
from tutor.teaching.mistakes.catalogue import advice, diagnosis, summary
from tutor.teaching.mistakes.record import Case
from tutor.teaching.wording import describe

FOLLOWS = "That follows from your own earlier value, so it costs nothing more."
# The same for every wrong selection: a count, or one choice's feedback, would lead to the answer.
NOT_THAT_SELECTION = "A right choice is missing, or a wrong one is in. Judge each by itself."
MOST_OTHER_FAULTS = 4


class Remark(NamedTuple):
    opening: str  # the verdict in a word or two, with no full stop
    comment: str = ""
    inviting: str = ""  # in place of the comment, where the student may try again

    @property
    def text(self) -> str:
        """For an answer that may be followed by another."""
        return joined(self.opening and f"{self.opening}.", self.inviting or self.comment)


def remark(question: Question, part: Part, mark: Mark) -> Remark:
    if part.prompt.kind == "selection" and mark.verdict == "wrong":
        return Remark("Not quite", NOT_THAT_SELECTION)
    if isinstance(part, ChoicePart) and mark.picked and part.prompt.kind == "choice":
        said, feedback = remark_on(question.names, mark), part.choices[mark.picked[0]].feedback
        return said._replace(comment=said.comment or feedback)
    if not mark.cells:
        return remark_on(question.names, mark)
    said = _on_cells(question.names, part, mark)
    if mark.ground != "unfinished":
        return said
    count = f"{len(mark.cells)} of {len(part.keys)} cells are filled in."
    all_accepted = all(cell.accepted for cell in mark.cells)
    return Remark("", count if all_accepted else joined(count, said._replace(inviting="").text))


def last_word(question: Question, part: Part, mark: Mark) -> str:
    """For an answer that gets no other try."""
    if mark.verdict == "unreadable":
        return "I can't read that."
    if mark.verdict == "close" and not mark.mistakes and mark.ground != "constant":
        return "Close, but not near enough."
    return remark(question, part, mark).text


def remark_on(names: Names, mark: Mark) -> Remark:
    """For one number."""
    match mark.verdict:
        case "correct" if mark.ground == "rounded-early":
            return Remark(
                "Right", f"It is a little off, from rounding {_rounded(names, mark)} early."
            )
        case "correct":
            return Remark("Right")
        case "follow-through":
            return Remark("", FOLLOWS)
        case "unreadable" if mark.matched:
            said = diagnosis(Case(names, mark.matched[0]))
            return Remark("", f"A probability lies between 0 and 1. {said}")
        case "unreadable":
            return Remark("", mark.refusal)
        case "close" | "wrong":
            return _on_a_miss(names, mark)
    assert_never(mark.verdict)


def _on_a_miss(names: Names, mark: Mark) -> Remark:
    match mark.ground:
        case "mistake":
            is_near = mark.verdict == "close"
            said = diagnosis(Case(names, mark.matched[0], quoted=not is_near))
            return Remark("Very near" if is_near else "Not quite", said)
        case "rounded-early":
            cause = (
                f"That matches the right working with {_rounded(names, mark)} rounded too early."
            )
            keep = "Keep four digits until the end"
            return Remark("Close", f"{cause} {keep}.", f"{cause} {keep}, and try again.")
        case "cut-off":
            return Remark("Close", "That is cut off too soon. Round it, to three digits.")
        case "brackets":
            return Remark("Not quite", MISSING_BRACKETS)
        case "too-rounded":
            wanted = "two significant digits or more"
            if mark.read == 1:
                wanted = "enough digits to show that it is not certain"
            return Remark("Close", f"That is rounded too far: give {wanted}.")
        case "under-three-digits":
            return Remark("Close", "That is rounded too far: give three significant digits.")
        case "near":
            keep = "Keep more digits in your working"
            return Remark("Close", f"{keep}.", f"{keep} and try again.")
        case "mixed-coefficients":
            comment = "Keep the binomial coefficient in every likelihood, or in none."
            return Remark("Not quite", comment)
        case "other-numbers":
            return Remark("Not quite", "That is the answer for other numbers than yours.")
        case "nearer-choice":
            return Remark("Not quite", "Another choice is nearer.")
        case "family":
            family = "That is not the right family of distributions."
            return Remark("Not quite", f"{family} Look at the shape of the density.")
        case "other-spelling":
            other = "That number gives the spread in another way than the one asked for."
            return Remark("Not quite", f"{other} Convert it, or name it, as in sd=2 or scale=2.")
        case "constant":
            scaled = "That has the right shape, but not the constant that makes its area 1."
            return Remark("Close", scaled, f"{scaled} Divide the shape by the area under it.")
        case "range":
            return Remark("Not quite", "That is the right shape, but not where it holds.")
        case "prior-alone":
            return Remark("Not quite", "That is the prior's shape. Multiply it by the likelihood.")
        case "likelihood-alone":
            return Remark("Not quite", "That is the likelihood's shape. Multiply it by the prior.")
        case "shape":
            return Remark("Not quite", "No constant would make that the right density.")
        case "" | "unfinished":
            return Remark("Not quite")
    assert_never(mark.ground)


def _rounded(names: Names, mark: Mark) -> str:
    return describe(names, mark.rounded) if mark.rounded else "a piece of the sum"


def _on_cells(names: Names, part: Part, mark: Mark) -> Remark:
    """One idea a message: the first fault, by the mistake that they all share if there is one."""
    blanks = cell_names(part)[mark.first_blank :]
    faults = [
        (name, cell) for name, cell in zip(blanks, mark.cells, strict=False) if not cell.accepted
    ]
    if not faults:
        return Remark("", FOLLOWS) if mark.verdict == "follow-through" else Remark("Right")
    if isinstance(part, NamedPart):  # neither rests on the other, so the worse comes first
        faults.sort(key=lambda fault: fault[1].verdict != "wrong")
    (name, first), *others = faults
    shared = [id for id in first.mistakes if all(id in cell.mistakes for _, cell in others)]
    if others and shared:
        return Remark("Not quite", f"Those match {summary(shared[0])}. {advice(shared[0])}")
    said, where = remark_on(names, first), [other for other, _ in others[:MOST_OTHER_FAULTS]]
    also = f"Check {listed(where)} too." if where else ""
    return Remark(
        "",
        joined(f"{said.opening}, in {name}.", said.comment, also),
        joined(f"{said.opening}, in {name}.", said.inviting or said.comment, also),
    )


def cell_names(part: Part) -> list[str]:
    if isinstance(part, NamedPart):
        return [blank_name("parameter", name) for name in parameter_names(part)]
    return [blank_name(column.title, row) for column, row in part.prompt.blanks]


def blank_name(title: str, row: str) -> str:
    if title == row:
        return f"the {title}"
    if title == "parameter":
        return f"the {row}" if row[1:] else f"the parameter {row}"
    return f"the {row} {title}" if title == "end" else f'the {title} for "{row}"'
