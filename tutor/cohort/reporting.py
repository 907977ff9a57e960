"""One run of `class`: the histories given, to a folder with a report and a table."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tutor.bank.template import Bank
from tutor.classroom.collecting.uploads import uploads
from tutor.classroom.gradebooks.id_columns import is_code
from tutor.classroom.gradebooks.roster import Roster, read_roster
from tutor.classroom.ids import unformatted
from tutor.classroom.results.all_or_nothing import WORK, fingerprint_of, replacing
from tutor.classroom.results.own_files import stage
from tutor.classroom.spreadsheets import safe_csv
from tutor.classroom.troubles import Trouble
from tutor.cohort.histories import HISTORIES, SentHistory, by_student, read_history
from tutor.cohort.overview import Cohort, members_of, practice_rows
from tutor.errors import TutorError

_PAGE, _TABLE, _BEFORE = _OURS = "report.html", "practice.csv", "practice-before.csv"
_RECORD = ".class-record.json"  # what was written, and for whom


def read_cohort(
    bank: Bank,
    paths: Sequence[Path],
    out: Path,
    roster_file: Path | None,
    id_column: str,
    now: datetime,
) -> Cohort:
    for path in [*paths, *filter(None, [roster_file])]:
        if not path.exists():
            raise TutorError(f"{path} does not exist, so nothing is written; check the name")
    ours = {out.resolve() / name for name in (*_OURS, _RECORD)}
    ours |= {roster_file.resolve()} if roster_file else set()

    def is_ours(file: Path) -> bool:  # also an earlier report, in whatever folder
        is_report = file.name in (*_OURS, _RECORD) and file.with_name(_RECORD).exists()
        return file in ours or is_report or file.parent.name == WORK

    given = [path for path in paths if path.resolve() not in ours]  # a shell's `*` names them
    found = [read_history(upload) for upload in uploads(given, is_ours, HISTORIES)]
    histories = [sent for sent in found if isinstance(sent, SentHistory)]
    roster = None
    if roster_file:
        typed = {sent.student for sent in histories if sent.student}
        typed = typed or set(filter(is_code, (sent.stem for sent in histories)))
        roster = Roster(str(roster_file), read_roster(roster_file, typed), typed, id_column)
    senders, troubles = by_student(histories, roster)
    troubles += [trouble for trouble in found if isinstance(trouble, Trouble)]
    troubles.sort(key=lambda trouble: trouble.order)
    return Cohort(bank, members_of(bank, senders, roster, now), troubles, bool(roster))


def write_cohort(cohort: Cohort, out: Path, page: Callable[[Cohort], str]) -> list[str]:
    """Returns those whose histories the folder's last report had, and this one lacks."""
    senders = [member.id for member in cohort.members if member.files]
    files = {_PAGE: page(cohort).encode(), _TABLE: safe_csv(practice_rows(cohort.members))}
    with replacing(out) as change:
        old, earlier = _last_run(out)
        present = set(map(unformatted, senders))
        dropped = [id for id in earlier if unformatted(id) not in present]
        if dropped and fingerprint_of(out / _TABLE):
            files[_BEFORE] = (out / _TABLE).read_bytes()
        record = {"version": 1, "files": stage(change, old, files.items(), "class")}
        change.put(_RECORD, json.dumps(record | {"students": senders}).encode())
        change.commit()
    return dropped


def _last_run(out: Path) -> tuple[dict[str, str], list[str]]:
    """With no record that can be read, no file there is taken for ours."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads((out / _RECORD).read_bytes())
        files = {name: record["files"][name] for name in _OURS if name in record["files"]}
        return files, list(map(str, record["students"]))
    return {}, []
