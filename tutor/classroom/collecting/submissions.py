"""From uploads to whose work each one is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tutor.classroom.collecting.uploads import Upload
from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.handin import HandIn, hand_of, read_handin, time_of
from tutor.classroom.ids import MOST_SUGGESTIONS, identity, lookalikes, unformatted
from tutor.classroom.paper import Dealt
from tutor.classroom.setting.key import NOBODY, AnswerKey
from tutor.classroom.troubles import Trouble
from tutor.english import plural
from tutor.errors import TutorError

_NO_MATCH = "no hand-in has it as its ID or attempt; check the spelling, or remove it"


class Submission(NamedTuple):
    student: str  # as typed, unless the key names the owner
    file: str
    handin: HandIn
    hand: list[Dealt]
    fault: str = ""  # why it has no hand

    def __str__(self) -> str:
        return f"{self.file}, saved {time_of(self.handin):%Y-%m-%d %H:%M:%S} UTC"

    @property
    def attempt(self) -> str:
        return self.handin["attempt"]

    @property
    def names(self) -> tuple[str, str, str]:
        """What the key may call it, from the most particular."""
        attempt, typed = identity(self.attempt), identity(self.handin["student"])
        return f"{attempt}/{typed}", attempt, typed


class Pile(NamedTuple):
    entries: dict[str, list[Submission]]  # by student, the latest last
    copies: list[Submission]  # those with the wrong variants
    troubles: list[Trouble]


def read_submission(key: AnswerKey, upload: Upload) -> Submission | Trouble:
    if upload.fault:
        return Trouble("", upload.name, "not graded", upload.fault)
    try:
        handin = read_handin(upload.content)
    except TutorError as error:
        mend = "ask for the file whose name ends in .handin.json"
        return Trouble("", upload.name, "not graded", f"{error}; {mend}")
    if handin["paper"] != key.paper.digest:
        detail = "this answers a different paper from the key's, so it is not graded"
        return Trouble(handin["student"], upload.name, "another paper", detail)
    try:
        return Submission(handin["student"], upload.name, handin, hand_of(handin, key.paper))
    except TutorError as error:
        return Submission(handin["student"], upload.name, handin, [], f"{error}; it is not graded")


def with_owners(
    key: AnswerKey, entries: Sequence[Submission]
) -> tuple[list[Submission], list[Trouble]]:
    """An entry of `owners` that fits no attempt, or several, does nothing and is listed."""
    meant: dict[str, set[str]] = {name: set() for name in key.owners}
    for entry in entries:
        name = next(filter(meant.__contains__, entry.names), None)
        if name and entry.hand:
            meant[name].add(entry.names[0])
    every = {name for entry in entries for name in entry.names}
    troubles = [
        Trouble(name, "", "unclear entry", f"this is in the key's `{field}`, but {_NO_MATCH}")
        for field, names in (("owners", key.owners), ("accept", key.accepted))
        for name in sorted(set(names) - every)
    ]
    for name, fits in meant.items():
        if len(fits) > 1:
            detail = (
                f"this is in the key's `owners`, but fits {plural(len(fits), 'attempt')}, so it "
                f"is ignored; write {' or '.join(sorted(fits)[:4])} in its place"
            )
            troubles.append(Trouble(name, "", "unclear entry", detail))
    owned = []
    for entry in entries:
        name = next(filter(meant.__contains__, entry.names), None)
        if name is None or len(meant[name]) > 1:
            owned.append(entry)
        elif key.owners[name] == NOBODY:
            detail = "the key's `owners` gives it to nobody"
            troubles.append(Trouble(entry.student, entry.file, "set aside", detail))
        else:
            owned.append(entry._replace(student=key.owners[name]))
    return owned, troubles


def sort_submissions(
    key: AnswerKey,
    entries: Iterable[Submission],
    troubles: Iterable[Trouble],
    roster: Roster | None,
) -> Pile:
    pile, spelt = Pile({}, [], list(troubles)), dict[str, str]()
    for entry in sorted(entries, key=lambda e: (time_of(e.handin), e.file)):
        if entry.hand:
            pile.entries.setdefault(_student(key, entry.student, roster, spelt), []).append(entry)
        else:
            pile.copies.append(entry)
            pile.troubles.append(Trouble(entry.student, entry.file, "wrong variants", entry.fault))
    if roster:
        pile.troubles.extend(list(_roll_call(roster, pile.entries, pile.troubles)))
    return pile._replace(entries=dict(sorted(pile.entries.items())))


def _student(key: AnswerKey, id: str, roster: Roster | None, spelt: dict[str, str]) -> str:
    """`spelt` has the first spelling of each ID, which then stands for them all."""
    if roster and (found := roster.find(id)):
        return found[0] if len(found) == 1 else f"{identity(id)}?"  # nobody's own
    if key.paper.version == 1:
        return identity(id)
    return spelt.setdefault(unformatted(id), identity(id))


def _roll_call(
    roster: Roster, grouped: Mapping[str, list[Submission]], troubles: Sequence[Trouble]
) -> Iterator[Trouble]:
    strangers = [entries[-1] for key, entries in grouped.items() if key not in roster.people]
    sent = [(t.student, t.file) for t in troubles] + [(e.student, e.file) for e in strangers]
    files = {key: file for id, file in sent for key in roster.find(id)}
    missing = {key: person.id for key, person in roster.people.items() if key not in grouped}
    for key, id in missing.items():
        detail = f"see {files[key]}" if files.get(key) else "no hand-in"
        yield Trouble(id, "", "missing", f"{detail}; the gradebook gets no score")
    is_small = len(missing) * len(strangers) < MOST_SUGGESTIONS
    candidates = [id for key in missing if is_small for id in roster.people[key].ids]
    for entry in strangers:
        if len(found := roster.find(entry.student)) > 1:
            rows = (roster.rows[roster.people[key].rows[0]] for key in found[:3])
            detail = (
                f"the roster has this ID for {' and '.join(str(row[:4]) for row in rows)}, so "
                "none gets the score; mend the roster, or name its column with --id-column"
            )
            yield Trouble(entry.student, entry.file, "ambiguous ID", detail)
            continue
        mend = "if the ID is mistyped, add `owners: {typed ID: real ID}` to the key"
        if len(strangers) == len(grouped) > 1:
            mend = "nor is anyone else, so check that this is the right roster"
        elif alike := lookalikes(entry.student, candidates):
            mend = f"missing, with a similar ID: {', '.join(alike)}; {mend}"
        detail = f"graded, but not on the roster, so not in the gradebook; {mend}"
        yield Trouble(entry.student, entry.file, "unknown student", detail)
