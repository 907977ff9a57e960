"""A class's hand-ins, to one result a student and a list of everything else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tutor.classroom.collecting.submissions import Pile, Submission
from tutor.classroom.grading.copying import borrowed_answers
from tutor.classroom.grading.scoring import Result, Script, marked, out_of
from tutor.classroom.ids import unformatted
from tutor.classroom.setting.key import NOBODY, AnswerKey
from tutor.classroom.troubles import Trouble
from tutor.english import plural


class Graded(NamedTuple):
    results: dict[str, Result]
    troubles: list[Trouble]
    held: set[str]  # students whose gradebook cell waits for a person to decide
    borrowers: set[str]  # those who gave another variant's answers


def grade(key: AnswerKey, pile: Pile) -> Graded:
    graded = Graded({}, list(pile.troubles), set(), set())
    sharers: dict[str, dict[str, Submission]] = {}
    for student, entries in pile.entries.items():
        for entry in entries:
            sharers.setdefault(entry.attempt, {})[student] = entry
    latest = {s: list({e.attempt: e for e in found}.values()) for s, found in pile.entries.items()}
    scripts = [Script(e.student, e.handin, e.hand) for found in latest.values() for e in found]
    in_turn = iter(marked(key, scripts))
    for student, attempts in latest.items():
        entries, results = pile.entries[student], list(islice(in_turn, len(attempts)))
        disputes = [*_rivals(attempts, results), *_shared(key, student, attempts, sharers)]
        gaps = [] if disputes else list(_gaps(key, attempts[0], results[0]))
        graded.troubles.extend([*_repeats(entries), *disputes, *gaps])
        if not disputes:
            graded.results[student] = results[0]
        if disputes or any(gap.is_serious for gap in gaps):
            graded.held.add(student)
    graded.troubles.extend(_copies(pile.copies, sharers))
    for student, found in borrowed_answers(graded.results).items():
        entry = pile.entries[student][-1]
        places = ", ".join(f"variant {number} of {id}" for id, number in found)
        detail = f"these are the answers to another variant ({places}); marked as they stand"
        graded.troubles.append(Trouble(entry.student, entry.file, "another variant", detail))
        graded.borrowers.add(student)
    return graded


def _repeats(entries: Sequence[Submission]) -> Iterator[Trouble]:
    latest = {entry.attempt: entry for entry in entries}
    for entry in entries:
        if latest[entry.attempt] is not entry:
            detail = f"an earlier copy of one attempt; the latest is {latest[entry.attempt]}"
            yield Trouble(entry.student, entry.file, "resubmission", detail)


def _rivals(attempts: Sequence[Submission], results: Sequence[Result]) -> Iterator[Trouble]:
    if len(attempts) > 1:
        scores = "; ".join(
            f"attempt {entry.attempt} ({entry}) scores {out_of(result)}"
            for entry, result in zip(attempts, results, strict=True)
        )
        detail = (
            f"no score and no page until this is settled: {scores}. One may be a classmate's, "
            "with a mistyped ID: see who uploaded each, then add "
            f"`owners: {{ATTEMPT: real ID or {NOBODY}}}` to the key"
        )
        yield Trouble(attempts[0].student, attempts[0].file, "different attempts", detail)


def _shared(
    key: AnswerKey,
    student: str,
    attempts: Sequence[Submission],
    sharers: Mapping[str, dict[str, Submission]],
) -> Iterator[Trouble]:
    """An attempt's name is drawn when its file is begun, so two that share one were one file."""
    for entry in attempts:
        if len(group := sharers[entry.attempt]) > 1 and key.accepted.isdisjoint(entry.names):
            other = next(e for s, e in group.items() if s != student)
            more = f" and {len(group) - 2} more" if len(group) > 2 else ""
            detail = (
                f"this and the hand-in of '{other.student}' ({other.file}){more} are copies of one "
                "file, so there is no score and no page until it is settled. If this is the copy, "
                f"add `owners: {{{entry.names[0]}: {NOBODY}}}` to the key"
            )
            yield Trouble(entry.student, entry.file, "shared attempt", detail)


def _copies(
    copies: Iterable[Submission], sharers: Mapping[str, dict[str, Submission]]
) -> Iterator[Trouble]:
    """With the wrong variants, it is plain which is the copy, and the other keeps its mark."""
    for entry in copies:
        first = next(iter(sharers.get(entry.attempt, {}).values()), entry)
        if unformatted(first.student) != unformatted(entry.student):
            detail = f"this is a copy of the hand-in of '{first.student}' ({first.file})"
            yield Trouble(entry.student, entry.file, "shared attempt", detail)


def _gaps(key: AnswerKey, entry: Submission, result: Result) -> Iterator[Trouble]:
    """Points lost for some other reason than a wrong answer."""

    def trouble(problem: str, detail: str) -> Trouble:
        return Trouble(entry.student, entry.file, problem, detail)

    if not result.possible:
        detail = (
            "every part of this student's paper is dropped or worth 0, so there is no score; "
            "use `regrade: full-credit` in the key, or enter a mark by hand"
        )
        yield trouble("nothing to mark", detail)
    parts = [(column, part) for column, part in result.by_column() if not part.regrade]
    blank = sum(not part.typed for _, part in parts)
    if parts and blank == len(parts):
        yield trouble("no answers", "every part is blank; it may be an early copy")
    elif blank and not entry.handin["finished"]:
        yield trouble("unfinished", f"never submitted, with {plural(blank, 'part')} blank")
    if (doubt := entry.handin.get("doubt")) and key.accepted.isdisjoint(entry.names):
        detail = (
            f"piped lines did not match the parts, so answers from {doubt} on may be misplaced, "
            "and the gradebook gets no score; ask for a mended file, or take "
            f"{out_of(result)} by adding `accept: [{entry.attempt}]` to the key"
        )
        yield trouble("out of step", detail)
    for column, part in parts:
        if part.verdict == "unreadable":
            yield trouble("unreadable answer", f"{column} earns nothing for: {part.typed[:80]}")
