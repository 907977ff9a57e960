"""A quiz file: which questions of a bank are asked, and what they are worth."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Required

from pydantic import Tag, with_config
from typing_extensions import TypedDict

from tutor.bank.building.parts import checked_points
from tutor.bank.files import BUILT_IN, read_bytes
from tutor.bank.load import load_bank
from tutor.bank.problems import BadFile, Collector, Finding, Place, Problem
from tutor.bank.question import Question
from tutor.bank.reading.document import Document
from tutor.bank.reading.file_kinds import kind_of_document
from tutor.bank.reading.schema import BY_SHAPE, SOME, STRICT, OneText, Text, about
from tutor.bank.reading.schema_errors import check_shape
from tutor.bank.template import Bank, Template
from tutor.english import plural
from tutor.errors import TutorError
from tutor.notation.arithmetic import Context, number
from tutor.notation.grammar import parse
from tutor.teaching.marking.marks import Verdict

Credit = Mapping[Verdict, Fraction]  # the share of a part's points that each verdict earns
USUAL_CREDIT: Credit = {
    "correct": Fraction(1),
    "follow-through": Fraction(1),
    "close": Fraction(1, 2),
    "wrong": Fraction(0),
    "unreadable": Fraction(0),
}

CreditSpec = TypedDict(
    "CreditSpec",
    {
        "close": Annotated[Text, about("From 0 to 1; 0.5 unless given.")],
        "follow-through": Annotated[Text, about("From 0 to 1; 1 unless given.")],
        "wrong": Annotated[Text, about("From 0 to 1; 0 unless given.")],
    },
    total=False,
)
with_config(STRICT)(CreditSpec)

SlotSpec = TypedDict(
    "SlotSpec",
    {
        "id": Annotated[Text, about("One question of the bank.")],
        "pick": Annotated[Text, about("In place of `id`: how many questions each student gets.")],
        "topic": Annotated[Text, about("Pick from this topic.")],
        "kind": Literal["board", "concept"],
        "from": Annotated[list[Text], SOME, about("Pick from these ids.")],
        "points": Annotated[Text, about("For each whole question, shared among its parts.")],
    },
    total=False,
)
with_config(STRICT)(SlotSpec)


@with_config(STRICT)
class QuizSpec(TypedDict, total=False):
    title: Required[Text]
    bank: Annotated[Text, about("A file or folder, relative to this file; else the built-in one.")]
    credit: Annotated[CreditSpec, about("The share of a part's points that a verdict earns.")]
    questions: Required[
        Annotated[list[Annotated[OneText | Annotated[SlotSpec, Tag("<mapping>")], BY_SHAPE]], SOME]
    ]


class Slot(NamedTuple):
    """One entry of `questions`. No pool holds a question that the quiz names by id, but two
    picks may share questions: there are always enough for nobody to get one twice."""

    pool: tuple[Template, ...]
    pick: int = 1
    points: Fraction | None = None  # of each question; None leaves them to its parts

    def part_points(self, question: Question) -> list[Fraction]:
        return shared(self.points, [part.points for part in question.parts])


class Quiz(NamedTuple):
    title: str
    credit: Credit
    slots: tuple[Slot, ...]
    bank: Path  # BUILT_IN unless the file names one
    warnings: tuple[Finding, ...] = ()

    @property
    def templates(self) -> list[Template]:
        """Every question that anyone may get, in order."""
        return list(dict.fromkeys(template for slot in self.slots for template in slot.pool))


def load_quiz(path: Path, cache: Path | None = None) -> Quiz:
    """Raises `BadFile` with every problem. `cache` is as for `load_bank`."""
    document = Document(path, read_bytes(path))
    if kind_of_document(document) == "bank":
        message = "this holds whole questions, as a bank does; give a quiz file that lists ids"
        raise BadFile([document.locate(Problem(("questions",), message))])
    shape, unusable = check_shape(QuizSpec, document.data)
    findings = [*document.findings, *map(document.locate, shape)]
    if unusable:
        raise BadFile(findings)
    spec: QuizSpec = document.data
    problems = Collector()
    credit = read_credit(spec.get("credit", {}), problems)
    source = path.parent / spec["bank"].strip().replace("\\", "/") if "bank" in spec else BUILT_IN
    try:
        bank = load_bank(source, cache, for_study=False)
    except BadFile as error:
        raise BadFile([*findings, *error.findings]) from None
    except (TutorError, ValueError) as error:
        raise BadFile([*findings, document.locate(Problem(("bank",), str(error)))]) from None
    slots = _slots(spec, bank, problems)
    if findings := findings + [document.locate(problem) for problem in problems.problems]:
        raise BadFile(findings)
    warnings = tuple(map(document.locate, _unequal(slots)))
    return Quiz(" ".join(spec["title"].split()), credit, tuple(slots), source, warnings)


def shared(total: Fraction | None, weights: Sequence[Fraction]) -> list[Fraction]:
    """A question's points, shared in proportion to its parts' own."""
    if total is None:
        return list(weights)
    whole = sum(weights)
    return [total * weight / whole if whole else total / len(weights) for weight in weights]


def read_credit(spec: Mapping[str, Any], problems: Collector) -> Credit:
    credit = dict(USUAL_CREDIT)
    for verdict in USUAL_CREDIT:
        if verdict in spec:
            share = problems.attempt(("credit", verdict), _share, spec[verdict])
            credit[verdict] = share or Fraction(0)
    return credit


def read_points(text: str) -> Fraction:
    return checked_points(_number(text))


def _number(text: str) -> Fraction:
    return number(parse(text), Context())


def _share(text: str) -> Fraction:
    if not 0 <= (share := _number(text)) <= 1:
        raise TutorError("credit is a share of the points; write it from 0 to 1, or as 50%")
    return share


def _count(text: str) -> int:
    if (count := _number(text)) < 1 or count.denominator != 1:
        raise TutorError("`pick` is a number of questions; write 1 or more")
    return int(count)


def _slots(spec: QuizSpec, bank: Bank, problems: Collector) -> list[Slot]:
    entries: list[SlotSpec] = [{"id": q} if isinstance(q, str) else q for q in spec["questions"]]
    named = [entry.get("id") for entry in entries]
    slots: list[Slot] = []
    for i, entry in enumerate(entries):
        place, points = ("questions", i), None
        if "points" in entry:
            points = problems.attempt((*place, "points"), read_points, entry["points"])
        if ("id" in entry) == ("pick" in entry):
            problems.flag(place, "an entry has an `id` or a `pick`; give it one of them")
        elif "pick" in entry:
            before = problems.failures
            pool = tuple(t for t in _pool(entry, bank, place, problems) if t.id not in named)
            pick = problems.attempt((*place, "pick"), _count, entry["pick"])
            if pick and problems.failures == before:
                problems.attempt((*place, "pick"), _check_enough, pool, pick, slots)
                slots.append(Slot(pool, pick, points))
        elif extra := sorted(entry.keys() - {"id", "points"}):
            problems.flag((*place, extra[0]), f"`{extra[0]}` goes with `pick`; remove it")
        elif entry["id"] in named[:i]:
            problems.flag((*place, "id"), f"'{entry['id']}' is already in the quiz; remove one")
        elif template := problems.attempt((*place, "id"), bank.template, entry["id"]):
            slots.append(Slot((template,), 1, points))
    return slots


def _pool(entry: SlotSpec, bank: Bank, place: Place, problems: Collector) -> list[Template]:
    for i, id in enumerate(entry.get("from", [])):
        problems.attempt((*place, "from", i), bank.template, id)
    found = problems.attempt((*place, "topic"), bank.select, entry.get("topic"), entry.get("kind"))
    return [t for t in found or [] if t.id in entry.get("from", [t.id])]


def _check_enough(pool: Sequence[Template], pick: int, earlier: Sequence[Slot]) -> None:
    taken = sum(min(slot.pick, len(set(slot.pool) & set(pool))) for slot in earlier)
    if (left := max(len(pool) - taken, 0)) < pick:
        raise TutorError(
            f"this picks {pick} from {plural(left, 'question')} not already in the quiz; "
            "pick fewer, or add questions to the bank"
        )


def _unequal(slots: Sequence[Slot]) -> Iterator[Problem]:
    for i, slot in enumerate(slots):
        worth = {sum(slot.part_points(template.as_written)) for template in slot.pool}
        if len(worth) > 1 and slot.pick < len(slot.pool):
            message = (
                "these questions are worth different points, so students' totals will differ; "
                "add `points` to make them equal"
            )
            yield Problem(("questions", i), message, warning=True)
