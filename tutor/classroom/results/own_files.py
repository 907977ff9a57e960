"""A command replaces only the files that it wrote, and only while they are as it left them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from tutor.classroom.results.all_or_nothing import Replacement, fingerprint, fingerprint_of
from tutor.errors import TutorError

File = tuple[str, bytes]  # its name within the folder, and its content
_KEPT = ("grades-before.csv", "practice-before.csv")  # until there is a later copy


def stage(
    change: Replacement, old: Mapping[str, str], files: Iterable[File], command: str
) -> dict[str, str]:
    """Put `files` in place of those with the `old` fingerprints, and give the new ones."""
    new, foreign = {}, []
    for name, content in files:
        found, new[name] = fingerprint_of(change.folder / name), fingerprint(content)
        if found is None or (found == old.get(name) != new[name]):
            change.put(name, content)
        elif new[name] not in (found, old.get(name)):
            foreign.append(name)
    for name in old.keys() & _KEPT:
        new.setdefault(name, old[name])
    for name in sorted(old.keys() - new.keys()):
        if (found := fingerprint_of(change.folder / name)) == old[name]:
            change.remove(name)
        elif found is not None:
            foreign.append(name)
    if foreign:
        raise TutorError("\n".join(_in_the_way(change.folder, foreign, old, f"`{command}`")))
    return new


def _in_the_way(
    folder: Path, names: Sequence[str], ours: Collection[str], command: str
) -> Iterator[str]:
    for name in names[:10]:
        edited = f"has been edited since {command} wrote it"
        why = edited if name in ours else f"is not from {command}"
        yield f"{folder / name} {why}, so it is left as it is"
    if names[10:]:
        yield f"and {len(names) - 10:,} more"
    them = "them" if names[1:] else "it"
    yield f"No result has changed. Move or rename {them}, or pick another folder with --out."
