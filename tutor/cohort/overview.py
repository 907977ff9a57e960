"""What the students' histories say about each of them, and about the class."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from tutor.bank.question import NumberPart
from tutor.bank.template import Bank
from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.grading.class_mistake import ClassMistake, commonest_first
from tutor.classroom.ids import identity
from tutor.classroom.spreadsheets import SheetRow
from tutor.classroom.troubles import Trouble
from tutor.cohort.histories import Sender
from tutor.english import joined
from tutor.long_jobs import counted
from tutor.progress.report import identities, skill_in_words
from tutor.progress.summary import WorkDone, work_done

MOST_WEEKS = 16


class Member(NamedTuple):
    id: str
    name: str
    files: int
    work: WorkDone

    @property
    def status(self) -> str:
        if self.work.has_practised:
            return "practised"
        if self.work.elsewhere:
            return "other banks only"
        return "no answers" if self.files else "no history"


class ClassSkill(NamedTuple):
    """Of the students who have practised."""

    name: str
    secure: int
    shaky: int
    unmet: int


class Cohort(NamedTuple):
    bank: Bank
    members: list[Member]
    troubles: list[Trouble]
    has_roster: bool

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if member.work.has_practised]

    @property
    def elsewhere(self) -> Counter[str]:
        """Answers in each other bank."""
        found = Counter[str]()
        for member in self.members:
            found.update(member.work.elsewhere)
        return found


def members_of(
    bank: Bank, senders: Mapping[str, Sender], roster: Roster | None, now: datetime
) -> list[Member]:
    own, names = identities(bank), roster.names() if roster else {}
    found = {
        key: Member(person.id, names[key], 0, WorkDone())
        for key, person in (roster.people.items() if roster else ())
    }
    for key, sender in counted(senders.items(), "Summing up students"):
        work = work_done(bank, own, sender.events.values(), now)
        found[key] = Member(sender.id, names.get(key, ""), len(sender.files), work)
    return sorted(found.values(), key=lambda member: identity(member.id))


def class_skills(cohort: Cohort) -> list[ClassSkill]:
    """Those that somebody has met, with the one that most students have to practise first."""
    active = cohort.active
    counts = Counter(pair for member in active for pair in member.work.skills.items())
    found = []
    for name in dict.fromkeys(name for name, _ in counts):
        secure, shaky = counts[name, True], counts[name, False]
        found.append(ClassSkill(skill_in_words(name), secure, shaky, len(active) - secure - shaky))
    return sorted(found, key=lambda skill: (-skill.shaky, -skill.secure, skill.name))


def practice_mistakes(cohort: Cohort) -> list[ClassMistake]:
    found = commonest_first(member.work.mistakes for member in cohort.members)
    authors = _authors_advice(cohort.bank, {slip.id for slip in found if not slip.advice})
    return [slip._replace(advice=slip.advice or authors.get(slip.id, "")) for slip in found]


def _authors_advice(bank: Bank, ids: set[str]) -> dict[str, str]:
    """The feedback of the first question with each of these mistakes, in its numbers as written."""
    found: dict[str, str] = {}
    for template in bank.templates.values():
        if wanted := (ids & template.own_mistakes) - found.keys():
            parts = (part for part in template.as_written.parts if isinstance(part, NumberPart))
            for mistake in (m for part in parts for m in part.mistakes if m.id in wanted):
                found.setdefault(mistake.id, joined(f"As in {template.id}:", mistake.feedback))
    return found


def students_by_week(members: Iterable[Member]) -> dict[date, int]:
    """By each week's Monday, up to the last week in which anybody practised."""
    counts = Counter[int]()
    for member in members:
        counts.update({day - date.fromordinal(day).weekday() for day in member.work.days})
    last = max(counts, default=0)
    first = min((monday for monday in counts if monday > last - 7 * MOST_WEEKS), default=1)
    return {date.fromordinal(monday): counts[monday] for monday in range(first, last + 1, 7)}


def practice_rows(members: Sequence[Member]) -> list[SheetRow]:
    rows = [_cells(member) for member in members]
    return [list(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]


def _cells(member: Member) -> dict[str, object]:
    work = member.work
    shaky = [skill_in_words(name) for name, secure in work.skills.items() if not secure]
    return {
        "student": member.id,
        "name": member.name,
        "status": member.status,
        "answers": work.answers,
        "right": work.right,
        "questions_tried": work.tried,
        "questions_mastered": work.mastered,
        "forecasts": work.forecasts,
        "days": len(work.days),
        "first_day": date.fromordinal(work.days[0]) if work.days else "",
        "last_day": date.fromordinal(work.days[-1]) if work.days else "",
        "skills_secure": sum(work.skills.values()),
        "skills_to_practise": ", ".join(shaky),
        "other_answers": sum(work.elsewhere.values()),
        "files": member.files,
    }
