"""One run of `grade`: the hand-ins given and those graded before, to a folder of results."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tutor.classroom.collecting.submissions import (
    Pile,
    Submission,
    read_submission,
    sort_submissions,
    with_owners,
)
from tutor.classroom.collecting.uploads import Upload, uploads
from tutor.classroom.gradebooks.filling import (
    ScoreColumn,
    fill_gradebook,
    find_column,
    named_column,
    stated_maximum,
)
from tutor.classroom.gradebooks.roster import Roster, read_roster
from tutor.classroom.grading.whole_class import Graded, grade
from tutor.classroom.handin import time_of, to_bytes
from tutor.classroom.ids import identity, unformatted
from tutor.classroom.paper import points
from tutor.classroom.results import unrecorded
from tutor.classroom.results.all_or_nothing import WORK, Replacement, replacing
from tutor.classroom.results.grade_tables import Change, grade_header, grade_rows, score_changes
from tutor.classroom.results.grading_record import (
    RECORD,
    Record,
    new_record,
    publish,
    read_record,
)
from tutor.classroom.results.own_files import File
from tutor.classroom.setting.key import AnswerKey, build_key
from tutor.classroom.spreadsheets import SheetRow, safe_csv
from tutor.classroom.troubles import Trouble
from tutor.errors import TutorError

Pages = Callable[[AnswerKey, Graded], Iterable[File]]


class Job(NamedTuple):
    key: AnswerKey
    key_file: Path
    paths: Sequence[Path]
    out: Path
    roster: Path | None = None
    column: str = ""
    id_column: str = ""
    out_of: Fraction | None = None


class Outcome(NamedTuple):
    graded: Graded
    changes: list[Change] | None  # None if there is nothing to compare with
    notes: list[str]


def grade_into_folder(job: Job, pages: Pages) -> Outcome:
    with replacing(job.out) as change:
        key, notes = job.key, list[str]()
        record, inherited = _record(job)
        pile, roster = _pile(job, change, record, inherited, notes)
        before = record["grades"] or _as_assigned(key, pile, record)
        graded = grade(key, pile)
        del pile  # 3,000 hand-ins take 12 MB, which the pages then reuse
        files = list(_gradebook(job, record, roster, graded, notes)) if roster else []
        graded.troubles.sort(key=lambda trouble: trouble.order)
        rows = grade_rows(key, graded.results.values())
        changed = score_changes(before, rows) if before else None
        files += _tables(record, rows, graded.troubles, changed)
        record["grades"] = rows if rows[1:] else []
        publish(change, record, chain(files, pages(key, graded)))
    return Outcome(graded, changed, notes)


def _pile(
    job: Job, change: Replacement, record: Record, inherited: list[str], notes: list[str]
) -> tuple[Pile, Roster | None]:
    entries, refused = _gather(job, record, [*record["files"], *inherited])
    owned, troubles = with_owners(job.key, entries)
    if inherited:
        students = [entry.student for entry in chain(entries, owned)]
        kept = unrecorded.adopt(change, record, inherited, grade_header(job.key), students)
        notes.append(f"The results that were here before are kept in {kept}.")
    roster = _roster(job, record, {entry.student for entry in owned})
    return sort_submissions(job.key, owned, [*refused, *troubles], roster), roster


def _record(job: Job) -> tuple[Record, list[str]]:
    """The folder's record, or a new one and the names of any results that were written without."""
    paper, record, inherited = job.key.paper, read_record(job.out), []
    if record is None:
        record = new_record(paper.digest, paper.title)
        if unrecorded.holds_results(job.out):
            inherited = unrecorded.our_files(job.out, job.column or paper.title)
    if record["paper"] != paper.digest and record["handins"]:
        raise TutorError(
            f"{job.out} holds the results of another paper ('{record['title']}'), which are left "
            "as they are; check the key, or pick another folder with --out"
        )
    if record["paper"] != paper.digest:
        record = new_record(paper.digest, paper.title) | {"files": record["files"]}
    if not job.paths and not record["handins"]:
        raise TutorError(f"{job.out} has no record of any hand-in; give the files, folders or zips")
    for path in job.paths if record["handins"] or inherited else ():
        if not path.exists():
            raise TutorError(
                f"{path} does not exist, so the results in {job.out} are left as they are; "
                "check the name"
            )
    return record, inherited


def _gather(job: Job, record: Record, names: list[str]) -> tuple[list[Submission], list[Trouble]]:
    """What is given now, and what the record has that this does not replace. Renews the record."""
    out = job.out.resolve()
    ours = {out / name for name in [RECORD, *names]}
    ours |= {file.resolve() for file in (job.key_file, job.roster) if file}

    def is_ours(file: Path) -> bool:
        top = file.relative_to(out).parts[0] if file.parent.is_relative_to(out) else ""
        return file in ours or top == WORK or top.startswith("earlier-results")

    given = [path.resolve() for path in job.paths]
    still_there = [
        file
        for file in map(Path, record["refused"])
        if file.is_file() and not any(map(file.is_relative_to, given))
    ]
    entries, troubles, sources = [], [], dict[str, None]()
    for paths in (job.paths, still_there):  # an upload that was refused stays listed
        for upload in uploads(paths, is_ours):
            found = read_submission(job.key, upload)
            if isinstance(found, Trouble):
                troubles.append(found)
            elif paths is job.paths or not found.hand:
                entries.append(found)
            if isinstance(found, Trouble) or not found.hand:
                sources[os.path.realpath(upload.source)] = None
    fresh: dict[str, list[Submission]] = {}
    for entry in (entry for entry in entries if entry.hand):
        fresh.setdefault(entry.names[0], []).append(entry)
    for name, text in record["handins"]:
        found = read_submission(job.key, Upload(name, text.encode()))
        if isinstance(found, Trouble):
            raise TutorError(f"{job.out / RECORD}: its copy of {name} is damaged: {found.detail}")
        if not any(_replaces(entry, found) for entry in fresh.get(found.names[0], ())):
            entries.append(found)
    record["handins"] = [
        (e.file, to_bytes(e.handin, indent=None).decode()) for e in entries if e.hand
    ]
    record["refused"] = list(sources)
    return entries, troubles


def _replaces(new: Submission, old: Submission) -> bool:
    """Of one attempt: the same copy given again, or a later one saved over it."""
    now, then = time_of(new.handin), time_of(old.handin)
    return now == then or (now > then and new.file == old.file)


def _roster(job: Job, record: Record, typed: Collection[str]) -> Roster | None:
    """The one given, or else the one given last. Options hold for as long as they fit it."""
    kept = record.get("roster")
    if job.roster:
        name, table = str(job.roster), read_roster(job.roster, typed)
    elif kept:
        name, table = kept["name"], kept["table"]
    elif job.column or job.id_column or job.out_of:
        raise TutorError("--column, --id-column and --out-of are about a roster; add --roster")
    else:
        return None
    id_column = job.id_column
    if kept and any(identity(kept["id_column"]) in map(identity, row) for row in table):
        id_column = id_column or kept["id_column"]
    record["roster"] = {"name": name, "table": table, "id_column": id_column}
    return Roster(name, table, typed, id_column)


def _as_assigned(key: AnswerKey, pile: Pile, record: Record) -> list[SheetRow] | None:
    """With an edited key and a new folder, what an earlier run elsewhere will have given."""
    if not key.edited:
        return None
    first = build_key(key.assigned)
    results = grade(first, pile).results.values()
    record["inherited"] += [(r.student, str(r.earned), str(r.possible)) for r in results]
    return grade_rows(first, results)


def _column(job: Job, record: Record, roster: Roster, usual: Fraction) -> ScoreColumn:
    """`usual` is the quiz's own total, which will do only for a column that we add."""
    if job.column:
        at: int | None = named_column(roster, job.column)
        record["column"] = job.column
    else:
        at = find_column(roster, record["column"]) if record["column"] else None
        at = find_column(roster, job.key.paper.title) if at is None else at
    name = job.key.paper.title if at is None else roster.header[at]
    stated = None if at is None else stated_maximum(roster, at)
    if stated and job.out_of and stated != job.out_of:
        raise TutorError(
            f"{roster.name}: '{name}' is out of {points(stated)} there, not {points(job.out_of)}; "
            "leave out --out-of, or change the assignment and export again"
        )
    if job.out_of or at is None:
        record["maxima"][name] = str(job.out_of or record["maxima"].get(name, "0"))
    known = record["maxima"].get(name)
    return ScoreColumn(name, at, stated or (None if known is None else Fraction(known) or usual))


def _gradebook(
    job: Job, record: Record, roster: Roster, graded: Graded, notes: list[str]
) -> Iterator[File]:
    totals = {result.possible for result in graded.results.values() if result.possible}
    column = _column(job, record, roster, max(totals, default=Fraction(0)))
    earlier: dict[str, list[tuple[Fraction, Fraction]]] = {}
    for id, earned, possible in record["inherited"]:
        earlier.setdefault(unformatted(id), []).append((Fraction(earned), Fraction(possible)))
    book = fill_gradebook(roster, column, graded, record["written"], earlier)
    record["written"] = {id: list(scores) for id, scores in book.written.items()}
    graded.troubles.extend(book.troubles)
    if column.out_of:
        scale = "out of" if totals <= {column.out_of} else "scaled to be out of"
        ids = (
            f", matching students by '{roster.header[roster.id_columns[0]]}'"
            if roster.header and not roster.is_canvas
            else ""
        )
        notes.append(
            f"Import {job.out / 'gradebook.csv'} into your LMS{ids}; "
            f"'{column.name}' is {scale} {points(column.out_of)}."
        )
    if not job.roster:
        notes.append(
            f"The roster is {roster.name} as it was when last given; "
            "if your gradebook has changed since, export it again and add --roster."
        )
    if book.left_out:
        names = ", ".join(f"'{name}'" for name in book.left_out)
        notes.append(f"Left out, since a spreadsheet would run some of it as a formula: {names}.")
    yield "gradebook.csv", book.content


def _tables(
    record: Record, rows: list[SheetRow], troubles: Iterable[Trouble], changed: list[Change] | None
) -> Iterator[File]:
    yield "grades.csv", (grades := safe_csv(rows))
    yield "problems.csv", safe_csv([Trouble._fields, *troubles])
    if changed is not None:
        yield "changes.csv", safe_csv([Change._fields, *changed])
    if record["grades"] and (before := safe_csv(record["grades"])) != grades:
        yield "grades-before.csv", before
