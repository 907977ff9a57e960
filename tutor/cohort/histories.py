"""From uploads to each student's events, with every event counted once."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple

from pydantic_core import from_json

from tutor.classroom.collecting.uploads import Sought, Upload
from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.ids import MAX_ID, MOST_SUGGESTIONS, identity, lookalikes, read_id, unformatted
from tutor.classroom.troubles import Trouble
from tutor.english import plural
from tutor.errors import TutorError
from tutor.progress.archive import NewerArchive, parse_archive
from tutor.progress.records import HistoryEvent

HISTORIES = Sought("history", 20_000_000, 2_000_000_000)
_ASK = "ask for the file that `bayes-tutor progress --export FILE --student ID` writes"


class SentHistory(NamedTuple):
    student: str  # as typed, or ""
    file: str
    events: dict[str, HistoryEvent]  # by id

    @property
    def stem(self) -> str:
        return PurePath(self.file).stem


@dataclass
class Sender:
    """One student, however many files and spellings they came in."""

    id: str  # the roster's, or as first typed
    files: list[str] = field(default_factory=list)
    events: dict[str, HistoryEvent] = field(default_factory=dict)

    def take(self, sent: SentHistory) -> None:
        self.files.append(sent.file)
        self.events = sent.events | self.events if self.events else sent.events


def read_history(upload: Upload) -> SentHistory | Trouble:
    def left_out(detail: str) -> Trouble:
        return Trouble("", upload.name, "not counted", detail)

    if upload.fault:
        return left_out(upload.fault)
    if len(upload.content) > HISTORIES.most_bytes:
        return left_out(HISTORIES.too_large)
    try:
        archive, student = parse_archive(upload.content, _loads)
    except NewerArchive as error:
        return left_out(f"{error}; upgrade to read it")
    except TutorError as error:
        return left_out(f"{error}; {_ASK}")
    try:
        student = student and read_id(student)
    except TutorError:
        return left_out(f"its student ID is blank or over {MAX_ID} characters; {_ASK}")
    return SentHistory(student, upload.name, {event.id: event for event in archive.events})


def _loads(content: bytes) -> Any:
    """As `json.loads`, in 60% of the time, and with one copy of each repeated string."""
    return from_json(content.decode(json.detect_encoding(content)))


def by_student(
    histories: Iterable[SentHistory], roster: Roster | None
) -> tuple[dict[str, Sender], list[Trouble]]:
    """Those on the roster go by their keys in its `people`."""
    senders: dict[str, Sender] = {}
    unnamed, troubles = [], []
    for sent in sorted(histories, key=lambda sent: sent.file):
        found = roster.find(sent.student or sent.stem) if roster else []
        if roster and len(found) == 1:
            senders.setdefault(found[0], Sender(roster.people[found[0]].id)).take(sent)
            if not sent.student:
                detail = "it names no student, and goes by its file's name"
                troubles.append(Trouble(sent.stem, sent.file, "no ID", detail))
        elif not sent.student:
            unnamed.append(sent)
        elif found:
            detail = (
                f"the roster has this ID for {len(found)} people, so it is counted for none; "
                "mend the roster, or name its column with --id-column"
            )
            troubles.append(Trouble(sent.student, sent.file, "ambiguous ID", detail))
        else:  # no key of the roster has a space
            senders.setdefault(f" {unformatted(sent.student)}", Sender(sent.student)).take(sent)
    troubles.extend(_shared(list(senders.values())))
    troubles.extend(_place_unnamed(unnamed, list(senders.values())))
    if roster:
        troubles.extend(_strangers(senders, roster))
    return senders, troubles


def _shared(senders: Sequence[Sender]) -> Iterator[Trouble]:
    """An event's id is drawn when it happens, so two histories that share one were once one."""
    seen: set[str] = set()
    repeated: set[str] = set()
    for sender in senders:
        repeated |= seen.intersection(sender.events)
        seen.update(sender.events)
    holders: dict[str, list[Sender]] = {id: [] for id in repeated}
    shares = [(sender, sorted(repeated.intersection(sender.events))) for sender in senders]
    for sender, ids in shares:
        for id in ids:
            holders[id].append(sender)
    for sender, ids in shares:
        others = Counter(next(s.id for s in holders[id] if s is not sender) for id in ids)
        for other, count in others.most_common(1):
            detail = (
                f"{count:,} of its {plural(len(sender.events), 'record')} are also in the history "
                f"of '{other}', and are counted for both; it may be a copy, a shared computer or "
                "a mistyped ID"
            )
            yield Trouble(sender.id, sender.files[0], "shared history", detail)


def _place_unnamed(unnamed: Iterable[SentHistory], senders: Sequence[Sender]) -> Iterator[Trouble]:
    """One that overlaps with just one student's is another export of theirs."""
    for sent in unnamed:
        owners = [s for s in senders if not s.events.keys().isdisjoint(sent.events.keys())]
        if len(owners) == 1:
            owners[0].take(sent)
            detail = "it names no student, but overlaps with this one's history, and is merged in"
            yield Trouble(owners[0].id, sent.file, "no ID", detail)
        else:
            detail = f"it names no student; {_ASK}, or name it ID.json and give a --roster"
            yield Trouble("", sent.file, "not counted", detail)


def _strangers(senders: dict[str, Sender], roster: Roster) -> Iterator[Trouble]:
    strangers = [sender for key, sender in senders.items() if key not in roster.people]
    missing = [
        id for key, person in roster.people.items() if key not in senders for id in person.ids
    ]
    candidates = missing if len(missing) * len(strangers) < MOST_SUGGESTIONS else []
    for sender in strangers:
        detail = "counted, but not on the roster"
        if len(strangers) == len(senders) > 1:
            detail += "; nor is anyone else, so check that this is the right roster"
        elif alike := lookalikes(identity(sender.id), candidates):
            detail += f"; with no history, and a similar ID: {', '.join(alike)}"
        yield Trouble(sender.id, sender.files[0], "unknown student", detail)
